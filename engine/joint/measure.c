/* The calls that relate a joint to where its bodies are. */
#include <retick/rotation.h>

#include "engine/joint/frame.h"
#include "engine/joint/result.h"
#include "engine/world/motion.h"
#include "engine/world/world.h"

static joint_frame frame_on(const body_entry *body, rtk_pose pose) {
    return rtk_frame_on(pose, body->body, body->motion);
}

/* False if the point is too far from the body to be expressed. */
static bool pose_on(const body_entry *body, rtk_vec3 point, rtk_fine_quat rotation,
                    rtk_pose *pose) {
    joint_frame own = frame_on(body, rtk_pose_identity());
    rtk_fine3 local = fine3_to_local(&own.axes, fine3_sub(fine3_from_fix16(point), own.anchor));
    pose->position = fine3_to_fix16(local);
    pose->rotation = rtk_quat_from_fine_quat(quat_multiply(quat_conjugate(own.rotation), rotation));
    return fine3_within(local, MAX_POSITION);
}

/* Turns x onto a direction the short way; if that is backwards, by way of a half turn about y. */
static rtk_fine_quat rotation_onto(vec3 direction) {
    if (direction.x >= 0) {
        return rtk_unit_rotation(0, -direction.z, direction.y, UNIT_ONE + direction.x);
    }
    return rtk_unit_rotation(direction.y, UNIT_ONE - direction.x, 0, -direction.z);
}

static rtk_status set_frames(const rtk_world *world, rtk_vec3 anchor_a, rtk_vec3 anchor_b,
                             rtk_fine_quat rotation, rtk_joint_def *def) {
    if (def == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    const body_entry *a = find_body(world, def->body_a);
    const body_entry *b = find_body(world, def->body_b);
    if (a == NULL || b == NULL) {
        return RTK_UNKNOWN_BODY;
    }
    rtk_pose frame_a;
    rtk_pose frame_b;
    if (!pose_on(a, anchor_a, rotation, &frame_a) || !pose_on(b, anchor_b, rotation, &frame_b)) {
        return RTK_BAD_POSITION;
    }
    def->frame_a = frame_a;
    def->frame_b = frame_b;
    return RTK_OK;
}

rtk_status rtk_joint_place(const rtk_world *world, rtk_vec3 anchor, rtk_vec3 axis,
                           rtk_joint_def *def) {
    int64_t length = 0;
    vec3 direction = rtk_direction_of(fine3_from_fix16(axis), &length);
    if (length == 0) {
        return RTK_BAD_DIRECTION;
    }
    return set_frames(world, anchor, anchor, rotation_onto(direction), def);
}

rtk_status rtk_joint_span(const rtk_world *world, rtk_vec3 anchor_a, rtk_vec3 anchor_b,
                          rtk_joint_def *def) {
    rtk_fine3 gap = fine3_sub(fine3_from_fix16(anchor_b), fine3_from_fix16(anchor_a));
    rtk_fine length = 0;
    vec3 direction = rtk_direction_of(gap, &length);
    if (length > MAX_POSITION) {
        return RTK_BAD_JOINT_LIMITS;
    }
    rtk_status status = set_frames(world, anchor_a, anchor_b, rotation_onto(direction), def);
    if (status == RTK_OK) {
        def->kind = RTK_JOINT_DISTANCE;
        def->spring.rest = fine_to_fix16(length);
        def->limit = (rtk_joint_limit){def->spring.rest, def->spring.rest, true};
    }
    return status;
}

rtk_status rtk_joint_place_gear(const rtk_world *world, rtk_vec3 anchor_a, rtk_vec3 axis_a,
                                rtk_vec3 anchor_b, rtk_vec3 axis_b, rtk_joint_def *def) {
    if (def == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    rtk_joint_def on_a = *def;
    rtk_status status = rtk_joint_place(world, anchor_a, axis_a, &on_a);
    status = status == RTK_OK ? rtk_joint_place(world, anchor_b, axis_b, def) : status;
    if (status == RTK_OK) {
        def->kind = RTK_JOINT_GEAR;
        def->frame_a = on_a.frame_a;
    }
    return status;
}

/* A joint's two frames, and how B's moves in A's. */
typedef struct joint_motion {
    joint_frame a;
    joint_frame b;
    rtk_fine3 velocity; /* at B's anchor */
    rtk_fine3 spin;
} joint_motion;

static rtk_fine3 velocity_at(const motion_record *motion, rtk_fine3 point) {
    rtk_fine3 arm = fine3_sub(point, motion->center);
    return fine3_add(motion->velocity, rtk_cross_fine(motion->spin, arm));
}

static joint_motion motion_of(const rtk_world *world, const joint_record *joint) {
    const body_entry *a = find_body(world, joint->link.body_a);
    const body_entry *b = find_body(world, joint->link.body_b);
    joint_motion now = {.a = frame_on(a, joint->frame_a),
                        .b = frame_on(b, joint->frame_b),
                        .spin = fine3_sub(b->motion->spin, a->motion->spin)};
    now.velocity =
        fine3_sub(velocity_at(b->motion, now.b.anchor), velocity_at(a->motion, now.b.anchor));
    return now;
}

static fix16_t speed_of(const joint_motion *now, coordinate position, bool is_angle) {
    return fine_to_fix16(fine3_dot(is_angle ? now->spin : now->velocity, position.axis));
}

rtk_status rtk_joint_get_state(const rtk_world *world, rtk_id id, rtk_joint_state *state) {
    const joint_record *joint = store_find(&world->records, RECORD_JOINT, id);
    if (joint == NULL || state == NULL) {
        return joint == NULL ? RTK_UNKNOWN_JOINT : RTK_BAD_ARGUMENT;
    }
    joint_motion now = motion_of(world, joint);
    rtk_joint_kind kind = (rtk_joint_kind)joint->kind;
    coordinate position = rtk_joint_position(kind, &now.a, &now.b);
    int64_t turns = 0;
    if (counts_turns(joint)) {
        position.value = unwrapped(position.value, counted_angle(joint));
        turns = divide_rounded(position.value, 2 * (rtk_fine)FINE_PI);
    }
    static const joint_result unsolved = {.has_extras = false};
    const joint_result *result = store_find(&world->records, RECORD_JOINT_RESULT, id);
    result = result != NULL ? result : &unsolved;
    *state = (rtk_joint_state){.force = result->force,
                               .torque = torque_of(result),
                               .anchor_a = fine3_to_fix16(now.a.anchor),
                               .anchor_b = fine3_to_fix16(now.b.anchor),
                               .position = fine_to_fix16(position.value),
                               .speed = speed_of(&now, position, position_is_angle(kind)),
                               .swing = fine_to_fix16(rtk_joint_swing(&now.a, &now.b).value),
                               .turns = turns};
    return RTK_OK;
}

rtk_status rtk_joint_measure_axis(const rtk_world *world, rtk_id id, rtk_axis axis,
                                  fix16_t *position, fix16_t *speed) {
    const joint_record *joint = store_find(&world->records, RECORD_JOINT, id);
    if (joint == NULL || (uint32_t)axis >= RTK_JOINT_AXES) {
        return joint == NULL ? RTK_UNKNOWN_JOINT : RTK_BAD_ARGUMENT;
    }
    joint_motion now = motion_of(world, joint);
    coordinate measured = rtk_joint_axis_position(axis, &now.a, &now.b);
    if (position != NULL) {
        *position = fine_to_fix16(measured.value);
    }
    if (speed != NULL) {
        *speed = speed_of(&now, measured, axis >= RTK_AXIS_TWIST);
    }
    return RTK_OK;
}
