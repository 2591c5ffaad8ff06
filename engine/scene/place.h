/* Where in a scene the reader is, for the sake of its messages. */
#ifndef RETICK_ENGINE_SCENE_PLACE_H
#define RETICK_ENGINE_SCENE_PLACE_H

#include <stdbool.h>

#include <retick/status.h>

typedef struct place {
    const char *file;
    uint32_t line;    /* 0 for the file as a whole */
    rtk_error *error; /* never null */
} place;

#if defined(__GNUC__) && !defined(_WIN32)
#define LIKE_PRINTF __attribute__((format(printf, 2, 3)))
#else
#define LIKE_PRINTF
#endif

/* These set the error and return false, so that a check can end in `return rtk_refuse(...)`. */
bool rtk_refuse(const place *at, const char *format, ...) LIKE_PRINTF;
bool rtk_refuse_status(const place *at, rtk_status status);

#endif
