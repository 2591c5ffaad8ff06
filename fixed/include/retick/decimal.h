/* Exact conversion between decimal text and fixed point, whatever the locale. `fraction_bits` is
 * 0 to 30: 0 for an integer, 16 for fix16_t and rtk_wide, 28 for rtk_fine, 30 for rtk_fine_quat. */
#ifndef RETICK_DECIMAL_H
#define RETICK_DECIMAL_H

#include <stddef.h>

#include <retick/api.h>
#include <retick/status.h>
#include <retick/types.h>

#define RTK_DECIMAL_MAX_BITS 30

/* Room for any printed number and its terminator. */
#define RTK_DECIMAL_CAPACITY 32

/* Reads all `length` bytes as one number, such as "-2.5", ".5", "5.", "+1" or "1e3", with any
 * count of digits and no spaces. Gives the nearest value; a tie goes away from zero.
 * Fails with RTK_BAD_NUMBER, RTK_NUMBER_TOO_LARGE or RTK_BAD_ARGUMENT. */
RTK_API rtk_status rtk_decimal_parse(const char *text, size_t length, uint32_t fraction_bits,
                                     int64_t *value);

/* The same for a terminated string and a fix16_t. */
RTK_API rtk_status rtk_fix16_parse(const char *text, fix16_t *value);

/* A printed number. It is returned by value, so rtk_decimal_print(...).text can be passed
 * straight to printf. Store the struct, not the pointer, to keep it beyond the statement. */
typedef struct rtk_decimal {
    char text[RTK_DECIMAL_CAPACITY];
} rtk_decimal;

/* The shortest text without an exponent that parses back to the same value, such as "0.1" or
 * "-3". The text is empty if `fraction_bits` is out of range. */
RTK_API rtk_decimal rtk_decimal_print(int64_t value, uint32_t fraction_bits);

#endif
