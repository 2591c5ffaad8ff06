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

/* The frame of a pose on a body. */
joint_frame rtk_frame_on(rtk_pose pose, const body_record *body, const motion_record *motion);

/* The same frame once the body has moved, and turned about its centre; both in world axes. */
joint_frame rtk_frame_moved(const joint_frame *frame, rtk_fine3 shift, rtk_fine3 turn);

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

static inline bool position_is_angle(rtk_joint_kind kind) {
    return kind == RTK_JOINT_BALL || kind == RTK_JOINT_HINGE;
}

/* B's rotation in A's frame, the short way round. */
static inline rtk_fine_quat rotation_between(const joint_frame *a, const joint_frame *b) {
    rtk_fine_quat q = quat_multiply(quat_conjugate(a->rotation), b->rotation);
    return q.w >= 0 ? q : (rtk_fine_quat){-q.x, -q.y, -q.z, -q.w};
}

#endif
