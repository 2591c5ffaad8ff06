/* Constants, wide arithmetic and conversions between the number types. A result is rounded to the
 * nearest value, and one that does not fit its type saturates. */
#ifndef RETICK_SCALAR_H
#define RETICK_SCALAR_H

#include <retick/api.h>
#include <retick/types.h>

#define RTK_FIX16_BITS 16

#define RTK_ONE 65536
#define RTK_HALF 32768
#define RTK_PI 205887
#define RTK_HALF_PI 102944
#define RTK_TWO_PI 411775

#define RTK_FINE_ONE INT64_C(268435456)
#define RTK_FINE_PI INT64_C(843314857)
#define RTK_FINE_QUAT_ONE 1073741824

/* Constant expressions made from integers, so that no floating point is involved. The value must
 * fit the type, a denominator must be positive, and arguments are evaluated more than once. */
#define RTK_WIDE_INT(n) (INT64_C(65536) * (int64_t)(n))
#define RTK_WIDE_RATIO(n, d) ((2 * RTK_WIDE_INT(n) / (int64_t)(d) + ((n) < 0 ? -1 : 1)) / 2)
#define RTK_INT(n) ((fix16_t)RTK_WIDE_INT(n))
#define RTK_RATIO(n, d) ((fix16_t)RTK_WIDE_RATIO(n, d))
#define RTK_MILLI(n) RTK_RATIO(n, 1000)
/* Whole degrees as radians. 104348 / 33215 is pi to ten digits. */
#define RTK_DEGREES(n) RTK_RATIO(INT64_C(104348) * (n), INT64_C(33215) * 180)

/* The product a * b. */
RTK_API rtk_wide rtk_wide_mul(rtk_wide a, rtk_wide b);

/* The quotient a / b. Division by zero saturates with the sign of a, and 0 / 0 is 0. */
RTK_API rtk_wide rtk_wide_div(rtk_wide a, rtk_wide b);

/* The square root, or 0 for a negative value. */
RTK_API rtk_wide rtk_wide_sqrt(rtk_wide value);

/* from + (to - from) * t. A t outside 0 to 1 extrapolates. */
RTK_API fix16_t rtk_lerp(fix16_t from, fix16_t to, fix16_t t);

/* The same quantity in another format. */
RTK_API fix16_t rtk_fix16_from_wide(rtk_wide value);
RTK_API fix16_t rtk_fix16_from_fine(rtk_fine value);
RTK_API rtk_wide rtk_wide_from_fine(rtk_fine value);
RTK_API rtk_fine rtk_fine_from_wide(rtk_wide value);
RTK_API rtk_fine rtk_fine_from_fix16(fix16_t value);

#endif
