/* Results as the JUnit XML that CI servers read. */
#ifndef RETICK_TOOLS_JUNIT_H
#define RETICK_TOOLS_JUNIT_H

#include "tools/cli/failure.h"

typedef struct test_outcome {
    const char *name;
    int status; /* an exit status */
    double seconds;
    char *message; /* unless the status is EXIT_FINE */
} test_outcome;

/* Says what went wrong, and returns CARRY_ON or EXIT_BAD_INPUT. */
int junit_write(const char *path, const char *suite, const test_outcome *outcomes, int count);

#endif
