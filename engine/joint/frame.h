/* Where a joint's two frames are in the world, and how one stands to the other. */
#ifndef RETICK_ENGINE_JOINT_FRAME_H
#define RETICK_ENGINE_JOINT_FRAME_H

#include "engine/joint/record.h"

enum {
    FINE_PI = 843314857
};

typedef struct joint_frame {
    rtk_fine3 anchor;
    rtk_fine3 arm; /* from the body's centre to the anchor */
    rtk_fine_quat rotation;
    mat3 axes;
} joint_frame;

/* A joint's frame within a body's mass frame. */
typedef struct local_frame {
    rtk_fine3 arm;
    rtk_fine_quat rotation;
} local_frame;

/* Where a body's mass frame is. */
typedef struct mass_pose {
    rtk_fine3 center;
    rtk_fine_quat rotation;
    mat3 axes;
} mass_pose;

static ALWAYS_INLINE rtk_fine3 local_arm(rtk_vec3 anchor, const body_record *body) {
    rtk_fine3 arm = fine3_sub(fine3_from_fix16(anchor), body->cache.center);
    if (quat_is_identity(body->cache.axes)) {
        return arm;
    }
    mat3 axes = mat3_from_quat(body->cache.axes);
    return fine3_to_local(&axes, arm);
}

rtk_fine_quat rtk_local_rotation(rtk_quat rotation, const body_record *body);

static inline local_frame local_frame_of(rtk_pose pose, const body_record *body) {
    return (local_frame){local_arm(pose.position, body), rtk_local_rotation(pose.rotation, body)};
}

static ALWAYS_INLINE rtk_fine3 turned_arm(const mat3 *axes, rtk_fine3 arm) {
    const rtk_fine small = 128 * (rtk_fine)FINE_ONE;
    return fine3_within(arm, small) ? small3_to_world(axes, arm) : fine3_to_world(axes, arm);
}

static inline void place_anchor(joint_frame *frame, const local_frame *local, const mass_pose *on) {
    frame->arm = turned_arm(&on->axes, local->arm);
    frame->anchor = fine3_add(on->center, frame->arm);
}

static inline void place_axes(joint_frame *frame, const local_frame *local, const mass_pose *on) {
    frame->rotation = quat_multiply(on->rotation, local->rotation);
    frame->axes = mat3_from_quat(frame->rotation);
}

/* The frame of a pose on a body. */
joint_frame rtk_frame_on(rtk_pose pose, const body_record *body, const motion_record *motion);

/* One of a joint's degrees of freedom. The axis is in the world. The value changes at the speed of
 * the anchors along it, or the spin of B relative to A about it. */
typedef struct coordinate {
    rtk_fine value;
    vec3 axis; /* unit, of length 2 at most */
} coordinate;

/* What limits, motors and springs act on; zero for a weld. */
coordinate rtk_joint_position(rtk_joint_kind kind, const joint_frame *a, const joint_frame *b);

/* The angle between the two x axes. */
coordinate rtk_joint_swing(const joint_frame *a, const joint_frame *b);

/* One of a general joint's six. */
coordinate rtk_joint_axis_position(rtk_axis axis, const joint_frame *a, const joint_frame *b);

/* These three are about axis 0, 1 or 2, and are zero where they are meant to be held. */

/* B's rotation about A's axes, while it is small. */
coordinate rtk_joint_turn(int axis, const joint_frame *a, const joint_frame *b);

/* The sine of how far B's x axis leans about A's y or z. */
coordinate rtk_joint_lean(int axis, const joint_frame *a, const joint_frame *b);

/* B's rotation from a target in A's frame, about B's axes. */
coordinate rtk_joint_aim(rtk_quat target, int axis, const joint_frame *a, const joint_frame *b);

/* A gear slips at push . (velocity of B's anchor - A's) + twist_a . spin of A + twist_b . spin of
 * B. All are Q7.24. */
typedef struct gear_gradient {
    vec3 push;
    vec3 twist_a;
    vec3 twist_b;
} gear_gradient;

gear_gradient rtk_gear_gradient(fix16_t ratio, const joint_frame *a, const joint_frame *b);

/* The same angle, within half a turn of `near`. */
static inline rtk_fine unwrapped(rtk_fine angle, rtk_fine near) {
    const rtk_fine turn = 2 * (rtk_fine)FINE_PI;
    return abs64(near - angle) <= FINE_PI ? angle
                                          : angle + divide_rounded(near - angle, turn) * turn;
}

/* Within an eighth of a turn of the angle at which the last step left a hinge that counts turns. */
static inline rtk_fine counted_angle(const joint_record *joint) {
    return (rtk_fine)joint->quarter_turns * FINE_PI / 2;
}

static inline int32_t quarter_turns_in(rtk_fine angle) {
    return saturate32(divide_rounded(2 * angle, FINE_PI));
}

static inline bool position_is_angle(rtk_joint_kind kind) {
    return kind == RTK_JOINT_BALL || kind == RTK_JOINT_HINGE;
}

/* B's rotation in A's frame, the short way round. */
static inline rtk_fine_quat rotation_between(const joint_frame *a, const joint_frame *b) {
    rtk_fine_quat q = quat_multiply(quat_conjugate(a->rotation), b->rotation);
    return q.w >= 0 ? q : (rtk_fine_quat){-q.x, -q.y, -q.z, -q.w};
}

#endif
