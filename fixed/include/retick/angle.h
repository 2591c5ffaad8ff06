/* Trigonometry in radians, within one unit in the last place for every argument. Use these in
 * place of libfixmath's, whose results depend on earlier calls. */
#ifndef RETICK_ANGLE_H
#define RETICK_ANGLE_H

#include <retick/api.h>
#include <retick/types.h>

/* The sine and cosine of any angle. */
RTK_API fix16_t rtk_sin(fix16_t angle);
RTK_API fix16_t rtk_cos(fix16_t angle);

/* The angle of the point (x, y), from -pi to pi. The origin gives 0. */
RTK_API fix16_t rtk_atan2(fix16_t y, fix16_t x);

/* The angle from -pi/2 to pi/2 with that sine, which is first clamped to -1 to 1. */
RTK_API fix16_t rtk_asin(fix16_t sine);

/* The angle from 0 to pi with that cosine, which is first clamped to -1 to 1. */
RTK_API fix16_t rtk_acos(fix16_t cosine);

#endif
