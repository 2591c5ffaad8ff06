/* The public number types. Units are metres, kilograms, seconds and radians. */
#ifndef RETICK_TYPES_H
#define RETICK_TYPES_H

#include <stdint.h>

#include <libfixmath/fix16.h>

/* The scalar is libfixmath's fix16_t: Q15.16, from -32,768 to just under 32,768. */

/* Q47.16, for masses, forces, impulses, torques and squared distances. A fix16_t widens to it. */
typedef int64_t rtk_wide;

/* Q35.28, the full precision of a body's position, velocity and spin. */
typedef int64_t rtk_fine;
#define RTK_FINE_BITS 28

typedef struct rtk_vec3 {
    fix16_t x, y, z;
} rtk_vec3;

typedef struct rtk_wide3 {
    rtk_wide x, y, z;
} rtk_wide3;

typedef struct rtk_fine3 {
    rtk_fine x, y, z;
} rtk_fine3;

/* A rotation; none is (0, 0, 0, 1). Calls that take one normalise it. */
typedef struct rtk_quat {
    fix16_t x, y, z, w;
} rtk_quat;

/* A unit quaternion in Q1.30, the full precision of a body's rotation. */
typedef struct rtk_fine_quat {
    int32_t x, y, z, w;
} rtk_fine_quat;
#define RTK_FINE_QUAT_BITS 30

/* A rigid transform: rotate, then translate. */
typedef struct rtk_pose {
    rtk_vec3 position;
    rtk_quat rotation;
} rtk_pose;

#endif
