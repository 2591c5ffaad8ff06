/* Setting where a body is and how it moves. */
#include <string.h>

#include "engine/world/edit.h"

static bool is_at(const body_entry *entry, rtk_vec3 position) {
    rtk_vec3 present = fine3_to_fix16(rtk_origin_of(entry->motion, entry->body).position);
    return memcmp(&present, &position, sizeof position) == 0;
}

rtk_status rtk_body_teleport(rtk_world *world, rtk_id id, rtk_pose pose) {
    uint32_t slot = find_body_slot(world, id);
    fine_pose origin;
    rtk_status status = slot != NO_SLOT ? rtk_widen_pose(pose, &origin) : RTK_UNKNOWN_BODY;
    if (status != RTK_OK) {
        return status;
    }
    const body_record *body = body_at(world, slot)->body;
    motion_record motion = *body_at(world, slot)->motion;
    rtk_place_origin(&motion, body, origin);
    rtk_limit_motion(&motion, body);
    rtk_rouse(&motion, body);
    motion.teleports++;
    motion.still_substeps = 0;
    status = rtk_check_motion(&motion, body);
    if (status != RTK_OK) {
        return status;
    }
    /* To turn a body on the spot takes it nowhere. */
    bool relocated = !is_at(body_at(world, slot), pose.position);
    transaction work = rtk_begin(world);
    status = rtk_put_motion(world, slot, &motion, true);
    if (status == RTK_OK && relocated) {
        status = done_if(rtk_notify_teleported(world, id));
    }
    return rtk_finish(world, work, status);
}

static rtk_status put_velocity(rtk_world *world, uint32_t slot, motion_record *motion) {
    const body_record *body = body_at(world, slot)->body;
    rtk_status status = rtk_check_motion(motion, body);
    if (status != RTK_OK) {
        return status;
    }
    if (!is_at_rest(motion)) {
        rtk_rouse(motion, body);
    }
    if (memcmp(motion, body_at(world, slot)->motion, sizeof *motion) == 0) {
        return RTK_OK;
    }
    return rtk_put_motion(world, slot, motion, false);
}

static rtk_fine3 per_second(rtk_fine3 v, uint32_t hz, uint32_t frames) {
    return (rtk_fine3){divide_rounded(v.x * hz, frames), divide_rounded(v.y * hz, frames),
                       divide_rounded(v.z * hz, frames)};
}

rtk_status rtk_body_move_to(rtk_world *world, rtk_id id, rtk_pose target, uint32_t frames) {
    uint32_t slot = find_body_slot(world, id);
    if (slot == NO_SLOT || body_at(world, slot)->type != RTK_BODY_KINEMATIC) {
        return slot == NO_SLOT ? RTK_UNKNOWN_BODY : RTK_WRONG_BODY_TYPE;
    }
    fine_pose goal;
    rtk_status status =
        within(frames, 1, UINT16_MAX) ? rtk_widen_pose(target, &goal) : RTK_BAD_ARGUMENT;
    if (status != RTK_OK || !fine3_within(goal.position, MAX_POSITION)) {
        return status != RTK_OK ? status : RTK_BAD_POSITION;
    }
    uint32_t hz = world->index.settings->hz;
    motion_record motion = *body_at(world, slot)->motion;
    rtk_fine_quat turn = quat_multiply(goal.rotation, quat_conjugate(motion.rotation));
    motion.velocity = per_second(fine3_sub(goal.position, motion.center), hz, frames);
    motion.spin = per_second(rtk_turn_from_rotation(turn), hz, frames);
    motion.flags |= MOTION_TARGETED;
    motion.frames_to_target = (uint16_t)frames;
    return put_velocity(world, slot, &motion);
}

rtk_status rtk_body_set_velocity(rtk_world *world, rtk_id id, rtk_vec3 velocity, rtk_vec3 spin) {
    uint32_t slot = find_body_slot(world, id);
    if (slot == NO_SLOT || body_at(world, slot)->type == RTK_BODY_STATIC) {
        return slot == NO_SLOT ? RTK_UNKNOWN_BODY : RTK_WRONG_BODY_TYPE;
    }
    uint32_t locks = locks_of(body_at(world, slot)->body);
    motion_record motion = *body_at(world, slot)->motion;
    motion.velocity = without_locked(fine3_from_fix16(velocity), locks);
    motion.spin = without_locked(fine3_from_fix16(spin), locks >> SPIN_LOCK_SHIFT);
    motion.flags &= (uint8_t)~MOTION_TARGETED;
    motion.frames_to_target = 0;
    return put_velocity(world, slot, &motion);
}

/* A quaternion that a step could have left is kept to the bit. */
static rtk_fine_quat as_unit(rtk_fine_quat q) {
    const int64_t tolerance = 16;
    rtk_fine_quat scaled = rtk_unit_rotation(q.x, q.y, q.z, q.w);
    rtk_fine3 change_of_axis =
        fine3_sub((rtk_fine3){q.x, q.y, q.z}, (rtk_fine3){scaled.x, scaled.y, scaled.z});
    bool close =
        fine3_within(change_of_axis, tolerance) && abs64((int64_t)q.w - scaled.w) <= tolerance;
    return close ? q : scaled;
}

static void write_state(motion_record *motion, const body_record *body,
                        const rtk_body_state *state) {
    motion->center = state->center;
    motion->rotation = as_unit(state->rotation);
    motion->cache.axes = mat3_from_quat(motion->rotation);
    motion->velocity = without_locked(state->velocity, locks_of(body));
    motion->spin = without_locked(state->spin, locks_of(body) >> SPIN_LOCK_SHIFT);
    motion->still_substeps = (uint16_t)min64(state->still_substeps, UINT16_MAX);
    motion->teleports = state->teleports;
    if (!body->enabled || body->type == RTK_BODY_STATIC) {
        return;
    }
    if (!state->asleep) {
        motion->flags &= (uint8_t)~MOTION_ASLEEP;
    } else if (body->type == RTK_BODY_DYNAMIC) {
        motion->flags = MOTION_ASLEEP;
    }
}

rtk_status rtk_body_set_state(rtk_world *world, rtk_id id, const rtk_body_state *state) {
    uint32_t slot = find_body_slot(world, id);
    if (slot == NO_SLOT || state == NULL || !reserved_is_zero(state)) {
        return slot == NO_SLOT ? RTK_UNKNOWN_BODY : RTK_BAD_ARGUMENT;
    }
    if ((state->rotation.x | state->rotation.y | state->rotation.z | state->rotation.w) == 0) {
        return RTK_BAD_ROTATION;
    }
    const body_entry *entry = body_at(world, slot);
    motion_record motion = *entry->motion;
    write_state(&motion, entry->body, state);
    rtk_status status = rtk_check_motion(&motion, entry->body);
    if (status != RTK_OK || memcmp(&motion, entry->motion, sizeof motion) == 0) {
        return status;
    }
    bool moved = memcmp(&motion.center, &entry->motion->center, sizeof motion.center) != 0 ||
                 memcmp(&motion.rotation, &entry->motion->rotation, sizeof motion.rotation) != 0;
    bool disturbs = moved && (!state->asleep || entry->type != RTK_BODY_DYNAMIC);
    return rtk_put_motion(world, slot, &motion, disturbs);
}

rtk_status rtk_body_wake(rtk_world *world, rtk_id id) {
    uint32_t slot = find_body_slot(world, id);
    if (slot == NO_SLOT) {
        return RTK_UNKNOWN_BODY;
    }
    transaction work = rtk_begin(world);
    return rtk_finish(world, work, done_if(rtk_wake(world, slot)));
}
