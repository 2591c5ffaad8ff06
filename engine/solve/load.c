/* Between a body's records, in physical units, and the solver's units. */
#include "engine/solve/solver.h"
#include "engine/world/motion.h"
#include "engine/world/surface.h"
#include "fixed/turn.h"

/* Times a substep's length. Exact for what per_second() gave. The speed is below twice MAX_SPEED.
 */
static inline int32_t per_substep(rtk_fine speed, const settings_cache *timing) {
    const int spare_bits = 5; /* the substep rate is well above 2^5 */
    return (int32_t)shift_down(shift_down(speed, spare_bits) * timing->substep_time,
                               SUBSTEP_TIME_BITS - spare_bits);
}

static inline vec3 vec3_per_substep(rtk_fine3 v, const settings_cache *timing) {
    return (vec3){per_substep(v.x, timing), per_substep(v.y, timing), per_substep(v.z, timing)};
}

static rtk_fine3 per_second(vec3 v, const settings_cache *timing) {
    return fine3_times(vec3_widen(v), timing->substep_rate);
}

static vec3 solver_spin(const solver_body *loaded, const body_record *body, rtk_fine3 spin,
                        const settings_cache *timing) {
    if (body->cache.axle != 0) {
        spin = fine3_to_local(&loaded->frame.axes, spin);
    } else if (!body->cache.round) {
        spin = small3_to_local(&loaded->frame.axes, spin);
    }
    return unlocked_spin(
        loaded, vec3_per_substep(times_each(spin, body->cache.radii, ANCHOR_BITS), timing));
}

static vec3 turning_of(const solver_body *loaded, const body_record *body, rtk_fine3 acceleration,
                       const settings_cache *timing) {
    vec3 radii = body->cache.radii;
    rtk_fine3 a = fine3_to_local(&loaded->frame.axes, acceleration);
    a = (rtk_fine3){fine_multiply(a.x, radii.x, ANCHOR_BITS),
                    fine_multiply(a.y, radii.y, ANCHOR_BITS),
                    fine_multiply(a.z, radii.z, ANCHOR_BITS)};
    return unlocked_spin(loaded, rtk_substep_gain(a, timing));
}

static solver_velocity limit_of(const body_record *body, const settings_cache *timing) {
    int32_t linear = per_substep(MAX_SPEED, timing);
    rtk_fine3 angular = surface_speed_limits(body);
    return (solver_velocity){{linear, linear, linear}, vec3_per_substep(angular, timing), {0, 0}};
}

void rtk_load_body(solver_body *loaded, const body_entry *entry, const settings_record *settings) {
    const body_record *body = entry->body;
    const motion_record *motion = entry->motion;
    const settings_cache *timing = &settings->cache;
    loaded->frame = (solver_frame){
        solver_axes(body, motion), body->cache.inverse_radii, {0, 0, 0}, (int32_t)locks_of(body)};
    loaded->free_spin =
        symmetric_part(body->locks != 0 ? rtk_free_spin(body, &loaded->frame.axes) : MAT3_IDENTITY);
    loaded->struck = 0;
    loaded->limit = limit_of(body, timing);
    loaded->travel = (solver_velocity){.linear = {0, 0, 0}};

    vec3 linear = vec3_per_substep(motion->velocity, timing);
    vec3 angular = solver_spin(loaded, body, motion->spin, timing);
    vec3 turning = {0, 0, 0};
    if (body->type == RTK_BODY_DYNAMIC) {
        loaded->frame.gravity =
            falls_freely(entry->forces, body)
                ? timing->substep_fall
                : rtk_substep_gain(acceleration_of(entry->forces, body, settings), timing);
        if (has_torque(entry->forces)) {
            turning = turning_of(loaded, body, entry->forces->angular_acceleration, timing);
        }
    }
    loaded->base = (solver_velocity){linear, angular, {0, 0}};
    loaded->velocity = (solver_velocity){
        vec3_add(linear, loaded->frame.gravity), vec3_add(angular, turning), {0, 0}};
}

/* Divides, since a rounded reciprocal would speed up or slow down every free spin. */
static rtk_fine3 per_radius(rtk_fine3 v, vec3 radii) {
    return (rtk_fine3){divide_rounded(shift_up(v.x, ANCHOR_BITS), radii.x),
                       divide_rounded(shift_up(v.y, ANCHOR_BITS), radii.y),
                       divide_rounded(shift_up(v.z, ANCHOR_BITS), radii.z)};
}

static void tumble(const solver *s, const solver_body *solved, vec3 angular,
                   motion_record *motion) {
    const struck_body *struck = struck_of(s, solved);
    attitude pose = struck != NULL ? struck->pose : attitude_at_start(motion);
    rtk_fine3 spin = rtk_tumble(&pose, solved, s->entries[solved->slot].body,
                                s->timing->substeps * UNIT_ONE, solved->travel.angular, angular);
    spin = fine3_shift_down(fine3_times(spin, s->timing->substep_rate), TUMBLE_BITS);
    motion->rotation = pose.rotation;
    motion->spin = fine3_to_world(&pose.axes, spin);
}

static void turn_steadily(const solver_body *solved, const body_record *body, rtk_fine3 spin,
                          motion_record *motion) {
    rtk_fine3 turn = radians_turned(solved->travel.angular, body);
    uint32_t spin_locks = (uint32_t)body->locks >> SPIN_LOCK_SHIFT;
    if (spin_locks != 0) {
        turn_in_world(motion,
                      without_locked(fine3_to_world(&solved->frame.axes, turn), spin_locks));
        motion->spin = fine3_to_world(&solved->frame.axes, spin);
    } else if (body->cache.round) {
        if (!fine3_is_zero(turn)) {
            motion->rotation =
                quat_renormalize(quat_multiply(rotation_from_turn(turn), motion->rotation));
        }
        motion->spin = spin;
    } else {
        motion->rotation =
            quat_renormalize(quat_multiply(motion->rotation, rotation_from_turn(turn)));
        motion->spin = body->cache.axle != 0 ? fine3_to_world(&solved->frame.axes, spin)
                                             : small3_to_world(&solved->frame.axes, spin);
    }
}

/* False unless its joints' lanes have followed all of the body's turn. */
static bool turn_as_followed(const solver *s, const solver_body *solved, vec3 angular,
                             motion_record *motion) {
    const lane_pose *pose = lane_pose_of(&s->jointed, (uint32_t)(solved - s->context.bodies));
    if (pose == NULL || solved->struck != 0 ||
        !fine3_is_zero(vec3_widen(vec3_sub(solved->travel.angular, pose->turned)))) {
        return false;
    }
    const body_record *body = s->entries[solved->slot].body;
    rtk_fine3 spin = rtk_precess(body, s->timing->substeps * UNIT_ONE, pose->turned, angular);
    spin = fine3_shift_down(fine3_times(spin, s->timing->substep_rate), TUMBLE_BITS);
    motion->spin = body->cache.round ? spin : fine3_to_world(&pose->axes, spin);
    motion->rotation = quat_renormalize(pose->rotation);
    return true;
}

static bool has_turned(const solver_body *solved) {
    vec3 spin = solved->velocity.angular;
    vec3 turn = solved->travel.angular;
    return (spin.x | spin.y | spin.z | turn.x | turn.y | turn.z) != 0 || solved->struck != 0;
}

void rtk_unload_body(const solver *s, const solver_body *solved, motion_record *motion) {
    const body_record *body = s->entries[solved->slot].body;
    uint32_t index = (uint32_t)(solved - s->context.bodies);
    solver_velocity velocity = velocity_within(solved->velocity, &solved->limit);
    motion->center = fine3_add(motion->center, vec3_widen(solved->travel.linear));
    motion->velocity = fine3_clamp(per_second(velocity.linear, s->timing), MAX_SPEED);
    if (turn_as_followed(s, solved, velocity.angular, motion)) {
        return;
    }
    if (!has_turned(solved)) {
        motion->spin = (rtk_fine3){0, 0, 0};
    } else if (tumbles(body) && rtk_joints_tumbling_axes(&s->jointed, index) == NULL) {
        tumble(s, solved, velocity.angular, motion);
    } else {
        rtk_fine3 spin = per_radius(per_second(velocity.angular, s->timing), body->cache.radii);
        if (tumbles(body)) {
            motion->spin = fine3_to_world(&solved->frame.axes, spin);
        } else {
            turn_steadily(solved, body, spin, motion);
        }
    }
    rtk_joints_steer(&s->jointed, index, motion);
}

vec3 rtk_surface_slip(const solver_context *context, const constraint *c) {
    if ((c->needs & NEEDS_CONVEYOR) == 0) {
        return (vec3){0, 0, 0};
    }
    const body_entry *a = &context->entries[context->bodies[c->body_a].slot];
    rtk_fine3 slip =
        fine3_sub(rtk_surface_velocity(&context->entries[c->other], c->contact->shape_b),
                  rtk_surface_velocity(a, c->contact->shape_a));
    slip = fine3_clamp(slip, MAX_SPEED);
    return fine3_truncate(
        (rtk_fine3){rtk_mul_shift(slip.x, context->substep_time, SUBSTEP_TIME_BITS),
                    rtk_mul_shift(slip.y, context->substep_time, SUBSTEP_TIME_BITS),
                    rtk_mul_shift(slip.z, context->substep_time, SUBSTEP_TIME_BITS)});
}

void rtk_batch_slips(const solver_context *context, const batch_plan *plan,
                     int32_t slips[3][MAX_LANES]) {
    vec3 slip = {0, 0, 0};
    for (int i = 0; i < MAX_LANES; i++) {
        if (i < plan->count) {
            slip = rtk_surface_slip(context, plan->members[i]);
        }
        slips[0][i] = slip.x;
        slips[1][i] = slip.y;
        slips[2][i] = slip.z;
    }
}
