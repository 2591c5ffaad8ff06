/* The calls that make, change and list joints. */
#include <string.h>

#include <retick/rotation.h>

#include "engine/joint/record.h"
#include "engine/world/edit.h"

enum {
    MAX_MOVING_ANCHOR = 64 << FIX16_BITS
};

rtk_joint_def rtk_joint_defaults(void) {
    return (rtk_joint_def){
        .owner = RTK_NO_SEAT, .frame_a = rtk_pose_identity(), .frame_b = rtk_pose_identity()};
}

static const joint_record *find_joint(const rtk_world *world, rtk_id id) {
    return store_find(&world->records, RECORD_JOINT, id);
}

/* A record in the making, with room for every axis. */
typedef union joint_room {
    joint_record joint;
    uint8_t bytes[sizeof(joint_record) + RTK_JOINT_AXES * sizeof(axis_record)];
} joint_room;

static joint_record *copy_into(joint_room *room, const joint_record *joint) {
    return memcpy(room, joint, joint_size(joint->axis_count));
}

/* Leaves the axes, and the turns counted so far, as they are. */
static void define(joint_record *joint, const rtk_joint_def *def) {
    joint->link = (joint_link){def->body_a, def->body_b, def->tag, def->collide, def->owner};
    joint->frame_a = def->frame_a;
    joint->frame_b = def->frame_b;
    joint->kind = (uint16_t)clamp64((uint32_t)def->kind, 0, UINT16_MAX);
    joint->limited = def->limit.enabled;
    joint->lower = def->limit.lower;
    joint->upper = def->limit.upper;
    joint->cone = def->cone;
    joint->spring_hertz = def->spring.hertz;
    joint->spring_damping_ratio = def->spring.damping_ratio;
    joint->spring_rest = def->spring.rest;
    joint->motor_speed = def->motor.speed;
    joint->motor_force = def->motor.max_force;
    joint->break_force = def->break_force;
    joint->break_torque = def->break_torque;
    joint->spring_force = def->max_spring_force;
    joint->target = def->target;
    joint->ratio = def->ratio;
    joint->count_turns = def->count_turns;
    joint->quarter_turns = def->count_turns ? joint->quarter_turns : 0;
    joint->axis_count = axis_count_of(joint->kind);
}

static rtk_joint_def def_from(const joint_record *joint, rtk_id id) {
    return (rtk_joint_def){
        .id = id,
        .body_a = joint->link.body_a,
        .body_b = joint->link.body_b,
        .tag = joint->link.tag,
        .kind = (rtk_joint_kind)joint->kind,
        .owner = joint->link.owner,
        .frame_a = joint->frame_a,
        .frame_b = joint->frame_b,
        .limit = {joint->lower, joint->upper, joint->limited != 0},
        .motor = {joint->motor_force, joint->motor_speed},
        .spring = {joint->spring_hertz, joint->spring_damping_ratio, joint->spring_rest},
        .cone = joint->cone,
        .break_force = joint->break_force,
        .break_torque = joint->break_torque,
        .collide = joint->link.collide != 0,
        .target = joint->target,
        .ratio = joint->ratio,
        .count_turns = joint->count_turns != 0,
        .max_spring_force = joint->spring_force};
}

static bool can_hold(const body_entry *body, rtk_pose frame) {
    rtk_vec3 p = frame.position;
    return body->type == RTK_BODY_STATIC ||
           fine3_within((rtk_fine3){p.x, p.y, p.z}, MAX_MOVING_ANCHOR);
}

static rtk_status check_def(const rtk_world *world, const rtk_joint_def *def,
                            const joint_record *joint) {
    const body_entry *a = find_body(world, def->body_a);
    const body_entry *b = find_body(world, def->body_b);
    if (a == NULL || b == NULL) {
        return RTK_UNKNOWN_BODY;
    }
    if (!can_hold(a, def->frame_a) || !can_hold(b, def->frame_b)) {
        return RTK_BAD_JOINT_SETTING;
    }
    return rtk_joint_check(joint);
}

static bool wake_bodies(rtk_world *world, const joint_link *link) {
    return rtk_wake(world, find_body_slot(world, link->body_a)) &&
           rtk_wake(world, find_body_slot(world, link->body_b));
}

static rtk_status write_joint(rtk_world *world, rtk_id id, const joint_record *joint) {
    joint_record *stored = rtk_edit(world, RECORD_JOINT, id, joint_size(joint->axis_count));
    if (stored == NULL) {
        return RTK_NO_MEMORY;
    }
    memcpy(stored, joint, joint_size(joint->axis_count));
    return done_if(wake_bodies(world, &joint->link));
}

static rtk_status change_joint(rtk_world *world, rtk_id id, const joint_record *joint) {
    transaction work = rtk_begin(world);
    bool same = memcmp(joint, find_joint(world, id), joint_size(joint->axis_count)) == 0;
    return rtk_finish(world, work, same ? RTK_OK : write_joint(world, id, joint));
}

rtk_status rtk_joint_create(rtk_world *world, const rtk_joint_def *def, rtk_id *id) {
    if (def == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    joint_room room = {.bytes = {0}};
    define(&room.joint, def);
    rtk_status status = check_def(world, def, &room.joint);
    if (status != RTK_OK) {
        return status;
    }
    if (world->records.columns[RECORD_JOINT].count >= RTK_MAX_JOINTS) {
        return RTK_LIMIT_REACHED;
    }
    transaction work = rtk_begin(world);
    rtk_id claimed = def->id;
    status = rtk_claim_id(world, def->owner, &claimed);
    status = rtk_finish(world, work,
                        status == RTK_OK ? write_joint(world, claimed, &room.joint) : status);
    if (status == RTK_OK && id != NULL) {
        *id = claimed;
    }
    return status;
}

rtk_status rtk_joint_destroy(rtk_world *world, rtk_id id) {
    const joint_record *joint = find_joint(world, id);
    if (joint == NULL) {
        return RTK_UNKNOWN_JOINT;
    }
    transaction work = rtk_begin(world);
    bool done = wake_bodies(world, &joint->link) && remove_joint(world, id);
    return rtk_finish(world, work, done_if(done));
}

bool rtk_joint_exists(const rtk_world *world, rtk_id id) {
    return find_joint(world, id) != NULL;
}

uint32_t rtk_world_joints(const rtk_world *world, rtk_id *ids, uint32_t capacity) {
    const column *joints = &world->records.columns[RECORD_JOINT];
    if (capacity == 0) {
        return joints->count;
    }
    return rtk_list_keys(&world->records, &joints->live, ids, capacity);
}

rtk_status rtk_joint_get(const rtk_world *world, rtk_id id, rtk_joint_def *def) {
    const joint_record *joint = find_joint(world, id);
    if (joint == NULL || def == NULL) {
        return joint == NULL ? RTK_UNKNOWN_JOINT : RTK_BAD_ARGUMENT;
    }
    *def = def_from(joint, id);
    return RTK_OK;
}

rtk_status rtk_joint_set(rtk_world *world, rtk_id id, const rtk_joint_def *def) {
    const joint_record *old = find_joint(world, id);
    if (old == NULL || def == NULL) {
        return old == NULL ? RTK_UNKNOWN_JOINT : RTK_BAD_ARGUMENT;
    }
    if (def->body_a != old->link.body_a || def->body_b != old->link.body_b) {
        return RTK_BAD_JOINT_BODIES;
    }
    joint_room room;
    joint_record *joint = copy_into(&room, old);
    define(joint, def);
    rtk_status status =
        joint->kind == old->kind ? check_def(world, def, joint) : RTK_BAD_JOINT_SETTING;
    return status == RTK_OK ? change_joint(world, id, joint) : status;
}

static rtk_status check_axis_call(const joint_record *joint, rtk_axis axis,
                                  const rtk_joint_axis *settings) {
    if (joint == NULL) {
        return RTK_UNKNOWN_JOINT;
    }
    if (settings == NULL || (uint32_t)axis >= RTK_JOINT_AXES) {
        return RTK_BAD_ARGUMENT;
    }
    return joint->kind == RTK_JOINT_GENERAL ? RTK_OK : RTK_BAD_JOINT_SETTING;
}

rtk_status rtk_joint_get_axis(const rtk_world *world, rtk_id id, rtk_axis axis,
                              rtk_joint_axis *settings) {
    const joint_record *joint = find_joint(world, id);
    rtk_status status = check_axis_call(joint, axis, settings);
    if (status == RTK_OK) {
        const axis_record *stored = &joint->axes[axis];
        *settings = (rtk_joint_axis){
            .limit = {stored->lower, stored->upper, stored->limited != 0},
            .motor = {stored->motor_force, stored->motor_speed},
            .spring = {stored->spring_hertz, stored->spring_damping_ratio, stored->spring_rest},
            .max_spring_force = stored->spring_force};
    }
    return status;
}

rtk_status rtk_joint_set_axis(rtk_world *world, rtk_id id, rtk_axis axis,
                              const rtk_joint_axis *settings) {
    const joint_record *old = find_joint(world, id);
    rtk_status status = check_axis_call(old, axis, settings);
    if (status != RTK_OK) {
        return status;
    }
    joint_room room;
    joint_record *joint = copy_into(&room, old);
    joint->axes[axis] = (axis_record){.motor_force = settings->motor.max_force,
                                      .spring_force = settings->max_spring_force,
                                      .limited = settings->limit.enabled,
                                      .lower = settings->limit.lower,
                                      .upper = settings->limit.upper,
                                      .motor_speed = settings->motor.speed,
                                      .spring_hertz = settings->spring.hertz,
                                      .spring_damping_ratio = settings->spring.damping_ratio,
                                      .spring_rest = settings->spring.rest};
    status = reserved_is_zero(settings) ? rtk_joint_check(joint) : RTK_BAD_ARGUMENT;
    return status == RTK_OK ? change_joint(world, id, joint) : status;
}
