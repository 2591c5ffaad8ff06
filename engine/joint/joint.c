/* The calls that make, change and list joints. */
#include <string.h>

#include <retick/rotation.h>

#include "engine/joint/record.h"
#include "engine/world/world.h"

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

static joint_record record_from(const rtk_joint_def *def) {
    return (joint_record){.link = {def->body_a, def->body_b, def->tag, def->collide, def->owner},
                          .frame_a = def->frame_a,
                          .frame_b = def->frame_b,
                          .kind = (uint16_t)clamp64((uint32_t)def->kind, 0, UINT16_MAX),
                          .limited = def->limit.enabled,
                          .lower = def->limit.lower,
                          .upper = def->limit.upper,
                          .cone = def->cone,
                          .spring_hertz = def->spring.hertz,
                          .spring_damping_ratio = def->spring.damping_ratio,
                          .spring_rest = def->spring.rest,
                          .motor_speed = def->motor.speed,
                          .motor_force = def->motor.max_force,
                          .break_force = def->break_force,
                          .break_torque = def->break_torque};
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
        .collide = joint->link.collide != 0};
}

static bool can_hold(const body_entry *body, rtk_pose frame) {
    rtk_vec3 p = frame.position;
    return body->type == RTK_BODY_STATIC ||
           fine3_within((rtk_fine3){p.x, p.y, p.z}, MAX_MOVING_ANCHOR);
}

static rtk_status check_def(const rtk_world *world, const rtk_joint_def *def,
                            const joint_record *joint) {
    if (!reserved_is_zero(def)) {
        return RTK_BAD_ARGUMENT;
    }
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
    joint_record *stored = rtk_edit(world, RECORD_JOINT, id, sizeof *stored);
    if (stored == NULL) {
        return RTK_NO_MEMORY;
    }
    *stored = *joint;
    return done_if(wake_bodies(world, &joint->link));
}

rtk_status rtk_joint_create(rtk_world *world, const rtk_joint_def *def, rtk_id *id) {
    if (def == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    joint_record joint = record_from(def);
    rtk_status status = check_def(world, def, &joint);
    if (status != RTK_OK) {
        return status;
    }
    if (world->records.columns[RECORD_JOINT].count >= RTK_MAX_JOINTS) {
        return RTK_LIMIT_REACHED;
    }
    transaction work = rtk_begin(world);
    rtk_id claimed = def->id;
    status = rtk_claim_id(world, def->owner, &claimed);
    status =
        rtk_finish(world, work, status == RTK_OK ? write_joint(world, claimed, &joint) : status);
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
    bool done =
        wake_bodies(world, &joint->link) && rtk_store_remove(&world->records, RECORD_JOINT, id);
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
    joint_record joint = record_from(def);
    rtk_status status =
        joint.kind == old->kind ? check_def(world, def, &joint) : RTK_BAD_JOINT_SETTING;
    if (status != RTK_OK) {
        return status;
    }
    joint.force = old->force;
    joint.torque = old->torque;
    joint.impulses = old->impulses;
    transaction work = rtk_begin(world);
    bool same = memcmp(&joint, old, sizeof joint) == 0;
    return rtk_finish(world, work, same ? RTK_OK : write_joint(world, id, &joint));
}
