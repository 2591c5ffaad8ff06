/* An allocator that counts what is taken, and fails when it is told to. */
#ifndef RETICK_TESTS_METER_H
#define RETICK_TESTS_METER_H

#include <stdint.h>

#include <retick/allocator.h>

typedef struct meter {
    uint64_t calls;
    uint64_t fail_at; /* the call that fails, from 1; 0 for none */
    uint64_t failures;
    size_t bytes; /* held now */
    size_t peak_bytes;
} meter;

rtk_allocator metered_allocator(meter *memory);

#endif
