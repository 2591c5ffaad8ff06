#include "engine/joint/frame.h"
#include "engine/snapshot/descriptions.h"
#include "engine/world/world.h"

enum {
    HALF_TURN = 205887, /* fix16_t, as are the others */
    MIN_HERTZ = (1 << FIX16_BITS) / 20,
    MAX_HERTZ = 120 << FIX16_BITS,
    MAX_DAMPING_RATIO = 100 << FIX16_BITS,
    MAX_MOTOR_SPEED = RTK_MAX_SPEED << FIX16_BITS,
    MAX_LENGTH = RTK_WORLD_EXTENT << FIX16_BITS,
};

static rtk_status check_frame(rtk_pose frame) {
    rtk_vec3 p = frame.position;
    rtk_quat q = frame.rotation;
    if (!fine3_within((rtk_fine3){p.x, p.y, p.z}, MAX_LENGTH)) {
        return RTK_BAD_POSITION;
    }
    return (q.x | q.y | q.z | q.w) != 0 ? RTK_OK : RTK_BAD_ROTATION;
}

static bool is_position(const joint_record *joint, fix16_t value) {
    if (position_is_angle((rtk_joint_kind)joint->kind)) {
        return within(value, -HALF_TURN, HALF_TURN);
    }
    return within(value, joint->kind == RTK_JOINT_DISTANCE ? 0 : -MAX_LENGTH, MAX_LENGTH);
}

static bool limits_are_sound(const joint_record *joint) {
    return joint->limited <= 1 && joint->lower <= joint->upper &&
           is_position(joint, joint->lower) && is_position(joint, joint->upper) &&
           within(joint->cone, 0, HALF_TURN);
}

static bool is_force(rtk_wide force) {
    return within(force, 0, MAX_JOINT_FORCE);
}

static bool drives_are_sound(const joint_record *joint) {
    return (joint->spring_hertz == 0 || within(joint->spring_hertz, MIN_HERTZ, MAX_HERTZ)) &&
           within(joint->spring_damping_ratio, 0, MAX_DAMPING_RATIO) &&
           is_position(joint, joint->spring_rest) && is_force(joint->motor_force) &&
           within(joint->motor_speed, -MAX_MOTOR_SPEED, MAX_MOTOR_SPEED);
}

rtk_status rtk_joint_check(const joint_record *joint) {
    const joint_link *link = &joint->link;
    if (joint->kind > RTK_JOINT_WELD || link->collide > 1 || !is_seat(link->owner)) {
        return RTK_BAD_ARGUMENT;
    }
    if (link->body_a == link->body_b) {
        return RTK_BAD_JOINT_BODIES;
    }
    if (!limits_are_sound(joint)) {
        return RTK_BAD_JOINT_LIMITS;
    }
    if (!drives_are_sound(joint) || !is_force(joint->break_force) ||
        !is_force(joint->break_torque)) {
        return RTK_BAD_JOINT_SETTING;
    }
    rtk_status status = check_frame(joint->frame_a);
    return status != RTK_OK ? status : check_frame(joint->frame_b);
}

static bool is_reaction(rtk_wide3 v) {
    return fine3_within((rtk_fine3){v.x, v.y, v.z}, MAX_JOINT_FORCE);
}

static bool results_are_sound(const joint_record *joint) {
    const joint_impulses *impulses = &joint->impulses;
    bool sound = is_reaction(joint->force) && is_reaction(joint->torque) &&
                 fine3_within(impulses->linear, MAX_JOINT_IMPULSE) &&
                 fine3_within(impulses->angular, MAX_JOINT_IMPULSE);
    for (int i = 0; i < DRIVE_KINDS; i++) {
        sound = sound && within(impulses->drives[i], -MAX_JOINT_IMPULSE, MAX_JOINT_IMPULSE);
    }
    return sound;
}

static record_fault check_stored_joint(const store *records, uint64_t key, void *record) {
    const joint_record *joint = record;
    if (joint->kind > RTK_JOINT_WELD) {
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
    if (status != RTK_OK) {
        return damaged(rtk_status_message(status));
    }
    return results_are_sound(joint) ? no_fault() : damaged("an impulse or force is out of range");
}

static void drop_impulses(const store *records, uint64_t key, void *record) {
    (void)records;
    (void)key;
    ((joint_record *)record)->impulses = (joint_impulses){.drives = {0}};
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
    RTK_FIELD(joint_record, force, RTK_FIELD_WIDE3),
    RTK_FIELD(joint_record, torque, RTK_FIELD_WIDE3),
    RTK_FIELD(joint_record, impulses.linear, RTK_FIELD_FINE3),
    RTK_FIELD(joint_record, impulses.angular, RTK_FIELD_FINE3),
    RTK_SCALED_ARRAY_FIELD(joint_record, impulses.drives, RTK_FIELD_I64, FINE_BITS),
};

const record_description rtk_joint_description = {
    .name = "joint",
    .key_name = "joint",
    .head = {.fields = RTK_FIELDS(joint_record, members)},
    .check = check_stored_joint,
    .drop_solver_state = drop_impulses,
};
