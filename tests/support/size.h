/* How much of a random or swept test to run. */
#ifndef RETICK_TESTS_SIZE_H
#define RETICK_TESTS_SIZE_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static inline bool is_switched_on(const char *variable) {
    const char *value = getenv(variable);
    return value != NULL && strcmp(value, "1") == 0;
}

static inline bool long_tests(void) {
    return is_switched_on("RETICK_LONG_TESTS");
}

/* For the dearest tests, of which RETICK_SHORT_TESTS runs a third. */
static inline int test_size(int usual, int full) {
    if (long_tests()) {
        return full;
    }
    return is_switched_on("RETICK_SHORT_TESTS") ? (usual + 2) / 3 : usual;
}

#endif
