#include "tools/cli/failure.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static const char *program_name = "retick";
static char *last_failure;

void cli_set_program_name(const char *name) {
    program_name = name;
}

int cli_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);

    char *message = cli_allocate(size, 1);
    va_start(arguments, format);
    vsnprintf(message, size, format, arguments);
    va_end(arguments);

    free(last_failure);
    last_failure = message;
    fprintf(stderr, "%s: %s\n", program_name, message);
    return EXIT_BAD_INPUT;
}

const char *cli_last_failure(void) {
    return last_failure;
}

void *cli_require(void *memory) {
    if (memory == NULL) {
        fprintf(stderr, "%s: out of memory\n", program_name);
        exit(EXIT_BAD_INPUT);
    }
    return memory;
}

void *cli_allocate(size_t count, size_t size) {
    /* calloc may give null for no bytes. */
    return cli_require(count > 0 && size > 0 ? calloc(count, size) : calloc(1, 1));
}
