/* Conversions to and from floating point, for drawing, tools and statistics. A float that a
 * machine computed for itself must never reach the simulation: convert it first, then send the
 * fixed-point value as an input. */
#ifndef RETICK_FLOATS_H
#define RETICK_FLOATS_H

#include <retick/api.h>
#include <retick/types.h>

/* The nearest double, which for a fix16_t is exact. */
RTK_API double rtk_fix16_to_double(fix16_t value);
RTK_API double rtk_wide_to_double(rtk_wide value);
RTK_API double rtk_fine_to_double(rtk_fine value);

/* The nearest fixed-point value. One that does not fit saturates, and NaN gives 0. */
RTK_API fix16_t rtk_fix16_from_double(double value);
RTK_API rtk_wide rtk_wide_from_double(double value);
RTK_API rtk_fine rtk_fine_from_double(double value);
RTK_API rtk_vec3 rtk_vec3_from_doubles(double x, double y, double z);

/* The components in the order x, y, z and then w. */
RTK_API void rtk_vec3_to_floats(rtk_vec3 v, float xyz[3]);
RTK_API void rtk_quat_to_floats(rtk_quat q, float xyzw[4]);

/* A column-major 4 by 4 matrix, as OpenGL takes it. */
RTK_API void rtk_pose_to_float_matrix(rtk_pose pose, float matrix[16]);

#endif
