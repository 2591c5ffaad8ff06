/* What a fuzzer defines, and how it reports that an input broke a promise. */
#ifndef RETICK_TESTS_FUZZ_H
#define RETICK_TESTS_FUZZ_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* Returns 0. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define require(promise) ((promise) ? (void)0 : report_broken(#promise, __FILE__, __LINE__))

static inline _Noreturn void report_broken(const char *promise, const char *file, int line) {
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, promise);
    abort();
}

#endif
