#include "engine/joint/frame.h"
#include "engine/state/describe.h"
#include "engine/world/world.h"

enum {
    HALF_TURN = 205887, /* fix16_t, as are the others */
    MAX_MOTOR_SPEED = RTK_MAX_SPEED << FIX16_BITS,
    MIN_RATIO = (1 << FIX16_BITS) / 64,
    MAX_RATIO = 64 << FIX16_BITS,
    MAX_LENGTH = RTK_WORLD_EXTENT << FIX16_BITS,
};

static rtk_status check_frame(rtk_pose frame) {
    rtk_vec3 p = frame.position;
    if (!fine3_within((rtk_fine3){p.x, p.y, p.z}, MAX_LENGTH)) {
        return RTK_BAD_POSITION;
    }
    return quat_is_zero(frame.rotation) ? RTK_BAD_ROTATION : RTK_OK;
}

static bool is_force(rtk_wide force) {
    return within(force, 0, MAX_JOINT_FORCE);
}

/* The axis's positions may lie from `least` to `most`. */
static rtk_status check_axis(const axis_record *axis, fix16_t least, fix16_t most) {
    if (axis->limited > 1 || axis->lower < least || !within(axis->upper, axis->lower, most)) {
        return RTK_BAD_JOINT_LIMITS;
    }
    bool sound = (axis->spring_hertz == 0 ||
                  within(axis->spring_hertz, MIN_SPRING_HERTZ, MAX_SPRING_HERTZ)) &&
                 within(axis->spring_damping_ratio, 0, MAX_DAMPING_RATIO) &&
                 within(axis->spring_rest, least, most) && is_force(axis->spring_force) &&
                 is_force(axis->motor_force) && axis->spare == 0 &&
                 within(axis->motor_speed, -MAX_MOTOR_SPEED, MAX_MOTOR_SPEED);
    return sound ? RTK_OK : RTK_BAD_JOINT_SETTING;
}

static rtk_status check_axes(const joint_record *joint) {
    bool wraps = position_is_angle((rtk_joint_kind)joint->kind) && !counts_turns(joint);
    fix16_t most = wraps ? HALF_TURN : MAX_LENGTH;
    axis_record position = position_axis(joint);
    rtk_status status = check_axis(&position, joint->kind == RTK_JOINT_DISTANCE ? 0 : -most, most);
    for (uint32_t i = 0; i < joint->axis_count && status == RTK_OK; i++) {
        most = i >= RTK_AXIS_TWIST ? HALF_TURN : MAX_LENGTH;
        status = check_axis(&joint->axes[i], -most, most);
    }
    return status;
}

static bool ratio_is_sound(const joint_record *joint) {
    return within(abs64(joint->ratio), joint->kind == RTK_JOINT_GEAR ? MIN_RATIO : 0, MAX_RATIO);
}

rtk_status rtk_joint_check(const joint_record *joint) {
    const joint_link *link = &joint->link;
    if (joint->kind > RTK_JOINT_GEAR || link->collide > 1 || joint->count_turns > 1 ||
        !is_seat(link->owner) || joint->axis_count != axis_count_of(joint->kind)) {
        return RTK_BAD_ARGUMENT;
    }
    if (link->body_a == link->body_b) {
        return RTK_BAD_JOINT_BODIES;
    }
    rtk_status status =
        within(joint->cone, 0, HALF_TURN) ? check_axes(joint) : RTK_BAD_JOINT_LIMITS;
    if (status != RTK_OK) {
        return status;
    }
    if (!ratio_is_sound(joint) || !is_force(joint->break_force) || !is_force(joint->break_torque)) {
        return RTK_BAD_JOINT_SETTING;
    }
    status = check_frame(joint->frame_a);
    return status != RTK_OK ? status : check_frame(joint->frame_b);
}

static record_fault check_stored_joint(const store *records, uint64_t key, void *record) {
    const joint_record *joint = record;
    if (joint->kind > RTK_JOINT_GEAR) {
        return too_new("its kind is unknown");
    }
    if (key == 0 || store_find(records, RECORD_BODY, key) != NULL) {
        return damaged("its id is zero or a body's");
    }
    if (store_find(records, RECORD_BODY, joint->link.body_a) == NULL ||
        store_find(records, RECORD_BODY, joint->link.body_b) == NULL) {
        return damaged("one of its bodies does not exist");
    }
    rtk_status status = rtk_joint_check(joint);
    return status == RTK_OK ? no_fault() : damaged(rtk_status_message(status));
}

static const rtk_field axis_members[] = {
    RTK_FIELD(axis_record, motor_force, RTK_FIELD_WIDE),
    RTK_FIELD(axis_record, spring_force, RTK_FIELD_WIDE),
    RTK_FIELD(axis_record, limited, RTK_FIELD_U32),
    RTK_FIELD(axis_record, lower, RTK_FIELD_FIX16),
    RTK_FIELD(axis_record, upper, RTK_FIELD_FIX16),
    RTK_FIELD(axis_record, motor_speed, RTK_FIELD_FIX16),
    RTK_FIELD(axis_record, spring_hertz, RTK_FIELD_FIX16),
    RTK_FIELD(axis_record, spring_damping_ratio, RTK_FIELD_FIX16),
    RTK_FIELD(axis_record, spring_rest, RTK_FIELD_FIX16),
    RTK_FIELD(axis_record, spare, RTK_FIELD_U32),
};

static const record_part axis_part = {.fields = RTK_FIELDS(axis_record, axis_members)};

static uint32_t count_axes(const void *part) {
    return ((const joint_record *)part)->axis_count;
}

static const rtk_field members[] = {
    RTK_FIELD(joint_record, link.body_a, RTK_FIELD_ID),
    RTK_FIELD(joint_record, link.body_b, RTK_FIELD_ID),
    RTK_FIELD(joint_record, link.tag, RTK_FIELD_U64),
    RTK_FIELD(joint_record, link.collide, RTK_FIELD_U32),
    RTK_FIELD(joint_record, link.owner, RTK_FIELD_I32),
    RTK_STRUCT_FIELD(joint_record, frame_a, &rtk_pose_fields),
    RTK_STRUCT_FIELD(joint_record, frame_b, &rtk_pose_fields),
    RTK_FIELD(joint_record, kind, RTK_FIELD_U16),
    RTK_FIELD(joint_record, limited, RTK_FIELD_U16),
    RTK_FIELD(joint_record, lower, RTK_FIELD_FIX16),
    RTK_FIELD(joint_record, upper, RTK_FIELD_FIX16),
    RTK_FIELD(joint_record, cone, RTK_FIELD_FIX16),
    RTK_FIELD(joint_record, spring_hertz, RTK_FIELD_FIX16),
    RTK_FIELD(joint_record, spring_damping_ratio, RTK_FIELD_FIX16),
    RTK_FIELD(joint_record, spring_rest, RTK_FIELD_FIX16),
    RTK_FIELD(joint_record, motor_speed, RTK_FIELD_FIX16),
    RTK_FIELD(joint_record, motor_force, RTK_FIELD_WIDE),
    RTK_FIELD(joint_record, break_force, RTK_FIELD_WIDE),
    RTK_FIELD(joint_record, break_torque, RTK_FIELD_WIDE),
    RTK_FIELD(joint_record, spring_force, RTK_FIELD_WIDE),
    RTK_FIELD(joint_record, target, RTK_FIELD_QUAT),
    RTK_FIELD(joint_record, ratio, RTK_FIELD_FIX16),
    RTK_FIELD(joint_record, count_turns, RTK_FIELD_U32),
    RTK_FIELD(joint_record, quarter_turns, RTK_FIELD_I32),
    RTK_FIELD(joint_record, axis_count, RTK_FIELD_U32),
};

const record_description rtk_joint_description = {
    .name = "joint",
    .key_name = "joint",
    .head = {RTK_FIELDS(joint_record, members), &axis_part, "axes", count_axes, RTK_JOINT_AXES},
    .check = check_stored_joint,
    .first_revision_size = offsetof(joint_record, spring_force),
};
