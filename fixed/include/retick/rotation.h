/* Rotations and rigid transforms. Angles are radians, anticlockwise when the axis points at you.
 * Each call normalises the quaternions that it is given, reading zero as no rotation, works in
 * Q1.30 and rounds once. A component that does not fit saturates. */
#ifndef RETICK_ROTATION_H
#define RETICK_ROTATION_H

#include <retick/api.h>
#include <retick/types.h>

/* No rotation. */
RTK_API rtk_quat rtk_quat_identity(void);

/* A rotation about an axis of any length. A zero axis gives no rotation. */
RTK_API rtk_quat rtk_quat_from_axis_angle(rtk_vec3 axis, fix16_t angle);

/* The angle, 0 to pi, and the unit axis of a rotation. No rotation has the zero axis. */
RTK_API fix16_t rtk_quat_angle(rtk_quat q);
RTK_API rtk_vec3 rtk_quat_axis(rtk_quat q);

/* q at unit length. */
RTK_API rtk_quat rtk_quat_normalize(rtk_quat q);

/* The rotation that undoes q. */
RTK_API rtk_quat rtk_quat_inverse(rtk_quat q);

/* The rotation b followed by the rotation a. */
RTK_API rtk_quat rtk_quat_mul(rtk_quat a, rtk_quat b);

/* A blend along the shorter arc. t is clamped to 0 to 1. */
RTK_API rtk_quat rtk_quat_nlerp(rtk_quat from, rtk_quat to, fix16_t t);

/* v turned by q, and by the inverse of q. */
RTK_API rtk_vec3 rtk_quat_rotate(rtk_quat q, rtk_vec3 v);
RTK_API rtk_vec3 rtk_quat_unrotate(rtk_quat q, rtk_vec3 v);

/* The same rotation in the other format. */
RTK_API rtk_fine_quat rtk_fine_quat_from_quat(rtk_quat q);
RTK_API rtk_quat rtk_quat_from_fine_quat(rtk_fine_quat q);

/* At the origin, with no rotation. */
RTK_API rtk_pose rtk_pose_identity(void);

/* A point of the pose's own frame in the world's frame, and the reverse. */
RTK_API rtk_vec3 rtk_pose_to_world(rtk_pose pose, rtk_vec3 local_point);
RTK_API rtk_vec3 rtk_pose_to_local(rtk_pose pose, rtk_vec3 world_point);

/* The transform b followed by the transform a: a child's pose b within its parent's pose a. */
RTK_API rtk_pose rtk_pose_mul(rtk_pose a, rtk_pose b);

/* The transform that undoes a pose. */
RTK_API rtk_pose rtk_pose_inverse(rtk_pose pose);

/* A blend of position and rotation. t is clamped to 0 to 1. */
RTK_API rtk_pose rtk_pose_lerp(rtk_pose from, rtk_pose to, fix16_t t);

#endif
