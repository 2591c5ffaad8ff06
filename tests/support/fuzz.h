/* What a fuzzer defines. It returns 0, and calls abort() if the input broke a promise. */
#ifndef RETICK_TESTS_FUZZ_H
#define RETICK_TESTS_FUZZ_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
