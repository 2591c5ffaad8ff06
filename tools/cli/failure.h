/* How the command and the demo end: exit statuses, and messages on standard error. */
#ifndef RETICK_TOOLS_FAILURE_H
#define RETICK_TOOLS_FAILURE_H

#include <stddef.h>

enum {
    CARRY_ON = -1, /* not an exit status: the step went well, and the program goes on */
    EXIT_FINE = 0,
    EXIT_DIVERGED = 1,
    EXIT_BAD_INPUT = 2
};

#if defined(__GNUC__) && !defined(_WIN32)
#define CLI_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define CLI_PRINTF(format_at)
#endif

/* What starts each message. It is "retick" until this is called. */
void cli_set_program_name(const char *name);

/* Prints the program's name and a line on standard error. Returns EXIT_BAD_INPUT. */
int cli_fail(const char *format, ...) CLI_PRINTF(1);

/* That line, without the name. It lasts until the next failure. */
const char *cli_last_failure(void);

/* Returns what an allocator gave, or ends the program with a message if that is null. */
void *cli_require(void *memory);

/* Zeroed memory to free(), never null. */
void *cli_allocate(size_t count, size_t size);

#endif
