/* Filling in an rtk_error, which may always be null. */
#ifndef RETICK_ENGINE_BASE_ERROR_H
#define RETICK_ENGINE_BASE_ERROR_H

#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>

#include <retick/status.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))
#else
#define PRINTF_LIKE(text, first)
#endif

PRINTF_LIKE(3, 4)
static inline void report_error(rtk_error *error, rtk_status status, const char *format, ...) {
    if (error == NULL) {
        return;
    }
    error->status = status;
    error->line = 0;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

/* The same as an expression worth `status`, which it evaluates twice. */
#define fail_with(error, status, ...) (report_error((error), (status), __VA_ARGS__), (status))

/* Fills in `error` with the status's own message, and returns the status. */
static inline rtk_status report_status(rtk_error *error, rtk_status status) {
    return fail_with(error, status, "%s", rtk_status_message(status));
}

#endif
