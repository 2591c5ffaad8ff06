#include "engine/joint/frame.h"

#include <retick/scalar.h>

#include "fixed/trig.h"

enum {
    NEARLY_ALIGNED = UNIT_ONE / 10 * 9, /* a cosine */
};

static rtk_fine_quat unit_rotation_of(rtk_quat q) {
    return (q.x | q.y | q.z) == 0 ? QUAT_IDENTITY : rtk_unit_rotation(q.x, q.y, q.z, q.w);
}

rtk_fine_quat rtk_local_rotation(rtk_quat rotation, const body_record *body) {
    rtk_fine_quat on_body = unit_rotation_of(rotation);
    return quat_is_identity(body->cache.axes)
               ? on_body
               : quat_multiply(quat_conjugate(body->cache.axes), on_body);
}

joint_frame rtk_frame_on(rtk_pose pose, const body_record *body, const motion_record *motion) {
    local_frame local = local_frame_of(pose, body);
    mass_pose on = {motion->center, motion->rotation, motion->cache.axes};
    joint_frame frame;
    place_anchor(&frame, &local, &on);
    place_axes(&frame, &local, &on);
    return frame;
}

static vec3 axis_of(const joint_frame *frame, int axis) {
    return (vec3[]){frame->axes.x, frame->axes.y, frame->axes.z}[axis];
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
    if (axis < RTK_AXIS_TWIST) {
        vec3 along = axis_of(a, (int)axis);
        return (coordinate){fine3_dot(fine3_sub(b->anchor, a->anchor), along), along};
    }
    return axis == RTK_AXIS_TWIST ? rtk_joint_position(RTK_JOINT_BALL, a, b)
                                  : swing_about(axis_of(a, (int)axis - RTK_AXIS_TWIST), a, b);
}

coordinate rtk_joint_turn(int axis, const joint_frame *a, const joint_frame *b) {
    rtk_fine_quat q = rotation_between(a, b);
    int32_t half_sine = (int32_t[]){q.x, q.y, q.z}[axis];
    return (coordinate){shift_down(half_sine, QUAT_BITS - FINE_BITS - 1), axis_of(a, axis)};
}

/* The true gradients let either body spin freely about its own axis. But they vanish at a right
 * angle, so far from the axis A's own axes stand in. */
coordinate rtk_joint_lean(int axis, const joint_frame *a, const joint_frame *b) {
    vec3 towards = axis == 1 ? vec3_negate(a->axes.z) : a->axes.y;
    bool aligned = vec3_dot(a->axes.x, b->axes.x) > NEARLY_ALIGNED;
    return (coordinate){shift_up(vec3_dot(b->axes.x, towards), FINE_BITS - UNIT_BITS),
                        aligned ? vec3_cross(b->axes.x, towards, UNIT_BITS) : axis_of(a, axis)};
}

coordinate rtk_joint_aim(rtk_quat target, int axis, const joint_frame *a, const joint_frame *b) {
    rtk_fine_quat off =
        quat_multiply(quat_conjugate(unit_rotation_of(target)), rotation_between(a, b));
    rtk_fine3 turn = rtk_turn_from_rotation(off);
    return (coordinate){(rtk_fine[]){turn.x, turn.y, turn.z}[axis], axis_of(b, axis)};
}

/* What to take the dot product of a spin with, to find its part about an axle that stands across
 * `line`. Q7.24. False if the axle lies too nearly along the line. */
static bool axle_gradient(vec3 axle, vec3 line, vec3 *gradient) {
    const unit least_square = UNIT_ONE / 4;
    vec3 across = vec3_sub(axle, vec3_scale(line, vec3_dot(axle, line), UNIT_BITS));
    unit square = max32(vec3_dot(across, across), 1);
    *gradient = vec3_scale(across, saturate32(shift_up(UNIT_ONE, ANCHOR_BITS) / square), UNIT_BITS);
    return square >= least_square;
}

/* Each wheel's spin is taken against the line between the two anchors, which turns with whatever
 * carries the axles. So the gear works on a moving vehicle, and in a planetary train. Wheels on one
 * axle have no such line, and their spins are taken against the world. */
gear_gradient rtk_gear_gradient(fix16_t ratio, const joint_frame *a, const joint_frame *b) {
    const int to_anchor = UNIT_BITS - ANCHOR_BITS;
    rtk_fine distance = 0;
    vec3 line = rtk_direction_of(fine3_sub(b->anchor, a->anchor), &distance);
    gear_gradient g = {.push = {0, 0, 0}};
    bool carried = distance >= FINE_ONE / 32 && axle_gradient(a->axes.x, line, &g.twist_a) &&
                   axle_gradient(b->axes.x, line, &g.twist_b);
    if (!carried) {
        g.twist_a = vec3_scale(a->axes.x, 1, to_anchor);
        g.twist_b = vec3_scale(b->axes.x, 1, to_anchor);
    }
    /* The slower wheel has the whole lever, and the faster one a part. */
    if (abs64(ratio) > RTK_ONE) {
        g.twist_a = ratio > 0 ? vec3_negate(g.twist_a) : g.twist_a;
        g.twist_b =
            vec3_scale(g.twist_b, (unit)(shift_up(UNIT_ONE, FIX16_BITS) / abs64(ratio)), UNIT_BITS);
    } else {
        g.twist_a = vec3_scale(g.twist_a, -ratio, FIX16_BITS);
    }
    if (carried) {
        vec3 moment = vec3_cross(line, vec3_add(g.twist_a, g.twist_b), UNIT_BITS);
        g.push = fine3_narrow((rtk_fine3){shift_up(moment.x, FINE_BITS) / distance,
                                          shift_up(moment.y, FINE_BITS) / distance,
                                          shift_up(moment.z, FINE_BITS) / distance},
                              0);
    }
    return g;
}
