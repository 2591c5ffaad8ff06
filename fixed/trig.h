/* The high-precision core of the trigonometry. */
#ifndef RETICK_FIXED_TRIG_H
#define RETICK_FIXED_TRIG_H

#include <retick/types.h>

/* The sine and cosine, in Q1.30, of any angle. They are within 2^-29. */
void rtk_sin_cos_fine(rtk_fine angle, int32_t *sine, int32_t *cosine);

/* The angle of the point (x, y), from -pi to pi and within 2^-27. The two share any one format.
 * The origin gives 0. */
rtk_fine rtk_atan2_fine(int64_t y, int64_t x);

#endif
