/* Filling in an rtk_mismatch. Set its frame first, since the message names it. */
#ifndef RETICK_ROLLBACK_MISMATCH_H
#define RETICK_ROLLBACK_MISMATCH_H

#include <retick/snapshot.h>
#include <retick/trace.h>

#include "engine/base/bytes.h"
#include "engine/base/error.h"

/* A difference in `field` of `whole`, or in all of it if `field` is empty. `values` may be null. */
void rtk_mismatch_place(rtk_mismatch *mismatch, const char *whole, const char *field,
                        const rtk_field_difference *values);

/* The same in a record of the world. */
void rtk_mismatch_in_record(rtk_mismatch *mismatch, uint32_t kind, uint64_t key, const char *field,
                            const rtk_field_difference *values);

/* A difference between two counts, or two hashes. */
void rtk_mismatch_of_numbers(rtk_mismatch *mismatch, const char *what, uint64_t a, uint64_t b);
void rtk_mismatch_of_hashes(rtk_mismatch *mismatch, const char *what, uint64_t a, uint64_t b);

/* Adds to the message. */
PRINTF_LIKE(2, 3)
void rtk_mismatch_remark(rtk_mismatch *mismatch, const char *format, ...);

/* Two encodings of `size` bytes, which differ. Without `fields` it names a byte. False if memory
 * runs out. */
bool rtk_mismatch_in_encodings(rtk_mismatch *mismatch, const char *whole, const rtk_fields *fields,
                               const uint8_t *const encodings[2], size_t size,
                               const rtk_allocator *allocator);

#endif
