#include "engine/joint/frame.h"

#include "fixed/trig.h"

static rtk_fine3 rotate(rtk_fine_quat rotation, rtk_fine3 v) {
    mat3 axes = mat3_from_quat(rotation);
    return fine3_to_world(&axes, v);
}

joint_frame rtk_frame_on(rtk_pose pose, const body_record *body, const motion_record *motion) {
    rtk_fine_quat of_body = quat_multiply(motion->rotation, quat_conjugate(body->cache.axes));
    rtk_quat q = pose.rotation;
    joint_frame frame;
    frame.arm = rotate(of_body, fine3_sub(fine3_from_fix16(pose.position), body->cache.center));
    frame.anchor = fine3_add(motion->center, frame.arm);
    frame.rotation = quat_multiply(of_body, rtk_unit_rotation(q.x, q.y, q.z, q.w));
    frame.axes = mat3_from_quat(frame.rotation);
    return frame;
}

joint_frame rtk_frame_moved(const joint_frame *frame, rtk_fine3 shift, rtk_fine3 turn) {
    joint_frame moved = *frame;
    if (!fine3_is_zero(turn)) {
        rtk_fine_quat rotation = rtk_rotation_from_turn(turn);
        moved.arm = rotate(rotation, frame->arm);
        moved.rotation = quat_multiply(rotation, frame->rotation);
        moved.axes = mat3_from_quat(moved.rotation);
    }
    moved.anchor = fine3_add(fine3_add(frame->anchor, shift), fine3_sub(moved.arm, frame->arm));
    return moved;
}

static rtk_fine twist_angle(const joint_frame *a, const joint_frame *b) {
    rtk_fine_quat q = rotation_between(a, b);
    return 2 * rtk_atan2_fine(q.x, q.w);
}

/* The twist's gradient grows without bound as the axes come to oppose each other, so it is cut off
 * from a swing of 120 degrees. */
static vec3 twist_axis(const joint_frame *a, const joint_frame *b) {
    int64_t divisor = max32(UNIT_ONE + vec3_dot(a->axes.x, b->axes.x), UNIT_ONE / 2);
    unit factor = (unit)(shift_up(UNIT_ONE, UNIT_BITS) / divisor);
    return vec3_scale(vec3_add(a->axes.x, b->axes.x), factor, UNIT_BITS);
}

static coordinate distance_between(const joint_frame *a, const joint_frame *b) {
    rtk_fine distance = 0;
    vec3 direction = rtk_direction_of(fine3_sub(b->anchor, a->anchor), &distance);
    return (coordinate){distance, distance != 0 ? direction : a->axes.x};
}

coordinate rtk_joint_position(rtk_joint_kind kind, const joint_frame *a, const joint_frame *b) {
    switch (kind) {
    case RTK_JOINT_BALL:
    case RTK_JOINT_HINGE:
        return (coordinate){twist_angle(a, b), twist_axis(a, b)};
    case RTK_JOINT_SLIDER:
        return (coordinate){fine3_dot(fine3_sub(b->anchor, a->anchor), a->axes.x), a->axes.x};
    case RTK_JOINT_DISTANCE:
        return distance_between(a, b);
    default:
        return (coordinate){0, {0, 0, 0}};
    }
}

coordinate rtk_joint_swing(const joint_frame *a, const joint_frame *b) {
    int64_t sine = 0;
    vec3 axis = rtk_direction_of(vec3_widen(vec3_cross(a->axes.x, b->axes.x, UNIT_BITS)), &sine);
    return (coordinate){rtk_atan2_fine(sine, vec3_dot(a->axes.x, b->axes.x)),
                        sine != 0 ? axis : a->axes.y};
}

/* The swing is a turn about an axis across A's x. This is its part about `about`, A's y or z. That
 * part changes as the swing opens, and as the swing's axis moves round. The second gradient grows
 * without bound as the axes come to oppose each other, so it is cut off. */
static coordinate swing_about(vec3 about, const joint_frame *a, const joint_frame *b) {
    const unit most_gain = 2 * UNIT_ONE;
    coordinate swing = rtk_joint_swing(a, b);
    vec3 across = vec3_cross(a->axes.x, swing.axis, UNIT_BITS);
    unit sine = -vec3_dot(b->axes.x, across);
    unit gain = UNIT_ONE;
    if (swing.value > FINE_ONE / 1024) {
        gain = (unit)min64(shift_up(swing.value, 2 * UNIT_BITS - FINE_BITS) / max32(sine, 1),
                           most_gain);
    }
    unit opening = vec3_dot(about, swing.axis);
    unit circling = mul32(vec3_dot(about, across), gain, UNIT_BITS);
    vec3 axis =
        vec3_add(vec3_scale(swing.axis, opening, UNIT_BITS),
                 vec3_scale(vec3_cross(b->axes.x, swing.axis, UNIT_BITS), circling, UNIT_BITS));
    return (coordinate){fine_scale(swing.value, opening),
                        swing.value > FINE_ONE / 1024 ? axis : about};
}

coordinate rtk_joint_axis_position(rtk_axis axis, const joint_frame *a, const joint_frame *b) {
    const vec3 axes[] = {a->axes.x, a->axes.y, a->axes.z};
    if (axis < RTK_AXIS_TWIST) {
        return (coordinate){fine3_dot(fine3_sub(b->anchor, a->anchor), axes[axis]), axes[axis]};
    }
    return axis == RTK_AXIS_TWIST ? rtk_joint_position(RTK_JOINT_BALL, a, b)
                                  : swing_about(axes[axis - RTK_AXIS_TWIST], a, b);
}
