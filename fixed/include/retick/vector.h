/* Vectors. Intermediates are wide, so nothing overflows on the way. A result is rounded to the
 * nearest value, and a component that does not fit its type saturates. */
#ifndef RETICK_VECTOR_H
#define RETICK_VECTOR_H

#include <retick/api.h>
#include <retick/types.h>

/* A vector as an expression, in C and C++ alike. */
RTK_API rtk_vec3 rtk_vec3_make(fix16_t x, fix16_t y, fix16_t z);

/* a + b, a - b, -v and v * factor. */
RTK_API rtk_vec3 rtk_vec3_add(rtk_vec3 a, rtk_vec3 b);
RTK_API rtk_vec3 rtk_vec3_sub(rtk_vec3 a, rtk_vec3 b);
RTK_API rtk_vec3 rtk_vec3_negate(rtk_vec3 v);
RTK_API rtk_vec3 rtk_vec3_scale(rtk_vec3 v, fix16_t factor);

/* from + (to - from) * t. A t outside 0 to 1 extrapolates. */
RTK_API rtk_vec3 rtk_vec3_lerp(rtk_vec3 from, rtk_vec3 to, fix16_t t);

/* The dot product, which always fits, and the right-handed cross product. */
RTK_API rtk_wide rtk_vec3_dot(rtk_vec3 a, rtk_vec3 b);
RTK_API rtk_vec3 rtk_vec3_cross(rtk_vec3 a, rtk_vec3 b);

/* Lengths and distances always fit, even between opposite corners of the world. */
RTK_API rtk_wide rtk_vec3_length(rtk_vec3 v);
RTK_API rtk_wide rtk_vec3_length_squared(rtk_vec3 v);
RTK_API rtk_wide rtk_vec3_distance(rtk_vec3 a, rtk_vec3 b);
RTK_API rtk_wide rtk_vec3_distance_squared(rtk_vec3 a, rtk_vec3 b);

/* The unit vector along v, however short v is, or zero if v is zero. */
RTK_API rtk_vec3 rtk_vec3_normalize(rtk_vec3 v);

/* The unit vector that points from one point to another, or zero if they are the same. */
RTK_API rtk_vec3 rtk_vec3_direction(rtk_vec3 from, rtk_vec3 to);

/* v * factor as a wide vector: a direction times a force, or a velocity times a mass. */
RTK_API rtk_wide3 rtk_vec3_scale_wide(rtk_vec3 v, rtk_wide factor);

/* The same vector in another format. */
RTK_API rtk_vec3 rtk_vec3_from_wide3(rtk_wide3 v);
RTK_API rtk_vec3 rtk_vec3_from_fine3(rtk_fine3 v);
RTK_API rtk_wide3 rtk_wide3_from_vec3(rtk_vec3 v);
RTK_API rtk_fine3 rtk_fine3_from_vec3(rtk_vec3 v);

#endif
