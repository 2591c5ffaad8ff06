#include "engine/query/draw_joints.h"

#include <retick/fixed.h>
#include <retick/joint.h>

enum {
    JOINT_COLOR = 0xD070F0,
    LIMIT_COLOR = 0xFFFFFF,
    TARGET_COLOR = 0xFFD040,

    MARK_LENGTH = RTK_ONE / 4, /* of axes, and the radius of arcs */
    ARC_SEGMENTS = 16,
    DIMENSIONS = 3
};

static const rtk_vec3 unit_axes[DIMENSIONS] = {{RTK_ONE, 0, 0}, {0, RTK_ONE, 0}, {0, 0, RTK_ONE}};
static const uint32_t axis_colors[DIMENSIONS] = {0xFF5050, 0x50FF50, 0x5080FF};

/* Draws in one frame's own axes. */
typedef struct pen {
    const rtk_drawer *drawer;
    rtk_pose frame;
    uint32_t color;
} pen;

static void draw_line(pen with, rtk_vec3 from, rtk_vec3 to) {
    with.drawer->line(with.drawer->user, rtk_pose_to_world(with.frame, from),
                      rtk_pose_to_world(with.frame, to), with.color);
}

static void draw_spoke(pen with, rtk_vec3 to) {
    draw_line(with, (rtk_vec3){0, 0, 0}, to);
}

static rtk_vec3 mark_along(int axis) {
    return rtk_vec3_scale(unit_axes[axis], MARK_LENGTH);
}

static rtk_vec3 turned(rtk_vec3 point, int axis, fix16_t angle) {
    return rtk_quat_rotate(rtk_quat_from_axis_angle(unit_axes[axis], angle), point);
}

/* The path of a point that turns about an axis by `angle`. */
static void draw_arc(pen with, rtk_vec3 start, int axis, fix16_t angle) {
    rtk_vec3 from = start;
    for (int i = 1; i <= ARC_SEGMENTS; i++) {
        rtk_vec3 to = turned(start, axis, angle * i / ARC_SEGMENTS);
        draw_line(with, from, to);
        from = to;
    }
}

/* The sector that B's y may sweep in a twist, or its x in a swing. */
static void draw_angle_limit(pen with, int axis, rtk_joint_limit limit) {
    rtk_vec3 hand = mark_along(axis == 0 ? 1 : 0);
    int64_t range = (int64_t)limit.upper - limit.lower;
    draw_spoke(with, turned(hand, axis, limit.lower));
    draw_spoke(with, turned(hand, axis, limit.upper));
    draw_arc(with, turned(hand, axis, limit.lower), axis,
             range < RTK_TWO_PI ? (fix16_t)range : RTK_TWO_PI);
}

/* A limit with equal bounds is a lock, which leaves nothing to show. */
static void draw_limit(pen with, rtk_axis axis, rtk_joint_limit limit) {
    if (!limit.enabled || limit.lower == limit.upper) {
        return;
    }
    if (axis >= RTK_AXIS_TWIST) {
        draw_angle_limit(with, (int)(axis - RTK_AXIS_TWIST), limit);
    } else {
        draw_line(with, rtk_vec3_scale(unit_axes[axis], limit.lower),
                  rtk_vec3_scale(unit_axes[axis], limit.upper));
    }
}

static void draw_cone(pen with, fix16_t angle) {
    rtk_vec3 rim = turned(mark_along(0), 2, angle);
    draw_arc(with, rim, 0, RTK_TWO_PI);
    for (int quarter = 0; quarter < 4; quarter++) {
        draw_spoke(with, turned(rim, 0, quarter * RTK_HALF_PI));
    }
}

static void draw_limits(const rtk_world *world, pen with, const rtk_joint_def *joint) {
    if (joint->kind == RTK_JOINT_BALL || joint->kind == RTK_JOINT_HINGE) {
        draw_limit(with, RTK_AXIS_TWIST, joint->limit);
    } else if (joint->kind == RTK_JOINT_SLIDER) {
        draw_limit(with, RTK_AXIS_X, joint->limit);
    }
    if ((joint->kind == RTK_JOINT_BALL || joint->kind == RTK_JOINT_GENERAL) && joint->cone > 0) {
        draw_cone(with, joint->cone);
    }
    for (int axis = 0; joint->kind == RTK_JOINT_GENERAL && axis < RTK_JOINT_AXES; axis++) {
        rtk_joint_axis settings;
        if (rtk_joint_get_axis(world, joint->id, (rtk_axis)axis, &settings) == RTK_OK) {
            draw_limit(with, (rtk_axis)axis, settings.limit);
        }
    }
}

/* Where a ball joint's spring draws B's x and y. */
static void draw_target(pen with, const rtk_joint_def *joint) {
    rtk_quat q = joint->target;
    if (joint->kind == RTK_JOINT_BALL && joint->spring.hertz > 0 && (q.x | q.y | q.z | q.w) != 0) {
        draw_spoke(with, rtk_quat_rotate(q, mark_along(0)));
        draw_spoke(with, rtk_quat_rotate(q, mark_along(1)));
    }
}

/* The pitch circles: those of two wheels that would touch, and turn in the gear's ratio. */
static void draw_wheels(pen a, pen b, fix16_t ratio) {
    rtk_wide span = rtk_vec3_distance(a.frame.position, b.frame.position);
    rtk_wide radius_b = rtk_wide_div(span, RTK_ONE + (ratio < 0 ? -ratio : ratio));
    draw_arc(a, (rtk_vec3){0, rtk_fix16_from_wide(span - radius_b), 0}, 0, RTK_TWO_PI);
    draw_arc(b, (rtk_vec3){0, rtk_fix16_from_wide(radius_b), 0}, 0, RTK_TWO_PI);
}

/* Draws a frame's axes, and a line to it from its body. Returns a pen for limits in that frame. */
static pen draw_frame(const rtk_world *world, const rtk_drawer *drawer, rtk_id body,
                      rtk_pose on_body) {
    rtk_pose pose = rtk_pose_identity();
    rtk_body_get_pose(world, body, &pose);
    draw_spoke((pen){drawer, pose, JOINT_COLOR}, on_body.position);
    rtk_pose frame = rtk_pose_mul(pose, on_body);
    for (int axis = 0; axis < DIMENSIONS; axis++) {
        draw_spoke((pen){drawer, frame, axis_colors[axis]}, mark_along(axis));
    }
    return (pen){drawer, frame, LIMIT_COLOR};
}

static bool is_enabled(const rtk_world *world, rtk_id body) {
    rtk_body_properties properties;
    return rtk_body_get_properties(world, body, &properties) == RTK_OK && properties.enabled;
}

void rtk_draw_joint(const rtk_world *world, const rtk_drawer *drawer, rtk_id id) {
    rtk_joint_def joint;
    if (rtk_joint_get(world, id, &joint) != RTK_OK || !is_enabled(world, joint.body_a) ||
        !is_enabled(world, joint.body_b)) {
        return;
    }
    pen a = draw_frame(world, drawer, joint.body_a, joint.frame_a);
    pen b = draw_frame(world, drawer, joint.body_b, joint.frame_b);
    draw_limits(world, a, &joint);
    draw_target((pen){drawer, a.frame, TARGET_COLOR}, &joint);
    if (joint.kind == RTK_JOINT_GEAR) {
        draw_wheels(a, b, joint.ratio);
    }
    drawer->line(drawer->user, a.frame.position, b.frame.position, JOINT_COLOR);
}
