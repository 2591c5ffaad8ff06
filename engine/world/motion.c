#include "engine/world/motion.h"

#include "engine/state/body_box.h"
#include "engine/state/compound.h"
#include "engine/world/world.h"

/* Beyond any body's limit, and small enough to compute with. */
#define MAX_SPIN ((rtk_fine)FINE_ONE << 17)

static ALWAYS_INLINE bounds plain_bounds(const motion_record *motion, const body_record *body) {
    solid placed;
    put_solid_at(&placed, body->shapes, &motion->center, &motion->cache.axes);
    return solid_bounds(&placed);
}

bounds rtk_shape_bounds(const motion_record *motion, const body_record *body) {
    solid placed;
    if (body->cache.plain) {
        return plain_bounds(motion, body);
    }
    bounds all = BOUNDS_EMPTY;
    shape_placer placer = placer_for(motion);
    for (uint32_t i = 0; i < body->shape_count; i++) {
        if (body->shapes[i].kind != RTK_SHAPE_NONE) {
            rtk_place_next_solid(&placer, &placed, &body->shapes[i]);
            bounds box = solid_bounds(&placed);
            all = bounds_union(&all, &box);
        }
    }
    return all;
}

/* Beyond 2^16 m/s^2 that is the top speed. */
vec3 rtk_substep_gain(rtk_fine3 acceleration, const settings_cache *timing) {
    const int spare_bits = 8;
    const int square_bits = 42;
    int64_t time = timing->substep_time;
    int64_t square = shift_down(time * time, 2 * SUBSTEP_TIME_BITS - square_bits);
    rtk_fine3 a = fine3_shift_down(fine3_clamp(acceleration, (rtk_fine)FINE_ONE << 16), spare_bits);
    return fine3_truncate(fine3_shift_down(fine3_times(a, square), square_bits - spare_bits));
}

/* Each substep accelerates before it moves. */
rtk_fine3 rtk_mean_gain(rtk_fine3 acceleration, const settings_cache *timing) {
    const int spare_bits = 12;
    unit substep_time = timing->substep_time >> (SUBSTEP_TIME_BITS - UNIT_BITS);
    rtk_fine3 gain = fine3_shift_down(acceleration, spare_bits);
    return fine3_shift_down(fine3_times(gain, timing->pass_time + substep_time),
                            UNIT_BITS - spare_bits + 1);
}

static vec3 free_flight(const motion_record *motion, const forces_record *forces,
                        const body_record *body, const settings_record *settings) {
    const settings_cache *timing = &settings->cache;
    rtk_fine3 velocity = motion->velocity;
    if (body->type == RTK_BODY_DYNAMIC) {
        rtk_fine3 gain = falls_freely(forces, body)
                             ? timing->mean_fall
                             : rtk_mean_gain(acceleration_of(forces, body, settings), timing);
        velocity = fine3_clamp(fine3_add(velocity, gain), MAX_SPEED);
    }
    return fine3_truncate(fine3_shift_down(fine3_times(velocity, timing->pass_time),
                                           UNIT_BITS + FINE_BITS - ANCHOR_BITS));
}

static int32_t swing_of(const motion_record *motion, const forces_record *forces,
                        const body_record *body, unit time) {
    if (body->cache.round) {
        return 0;
    }
    rtk_fine spin = fine3_taxicab(off_axle(body, motion, motion->spin));
    if (forces != NULL) {
        spin += fine_scale(fine3_taxicab(forces->angular_acceleration), time);
    }
    int32_t turn = (int32_t)min64(fine_scale(spin, time), 2 * (rtk_fine)FINE_ONE);
    rtk_fine swing = fine_multiply(body->cache.reach >> TO_ANCHOR, turn, FINE_BITS);
    if (is_compound(body) && swing > CONTACT_MARGIN >> TO_ANCHOR && turn < FINE_ONE &&
        !has_torque(forces) && body->cache.axle == 0) {
        swing = min64(swing,
                      rtk_swing_of_box(body, motion, fine3_scale(motion->spin, time)) >> TO_ANCHOR);
    }
    return saturate32(swing);
}

void rtk_motion_derive(motion_record *motion, const forces_record *forces, const body_record *body,
                       const settings_record *settings) {
    motion_cache *cache = &motion->cache;
    *cache = (motion_cache){BOUNDS_EMPTY, mat3_from_quat(motion->rotation), {0, 0, 0}, 0, 0};
    if (!body->enabled) {
        return;
    }
    if (settings->continuous && body->type != RTK_BODY_STATIC) {
        cache->travel = free_flight(motion, forces, body, settings);
        cache->swing = swing_of(motion, forces, body, settings->cache.pass_time);
    }
    bounds shapes = body->cache.plain ? plain_bounds(motion, body) : rtk_shape_bounds(motion, body);
    if (!bounds_is_empty(&shapes)) {
        cache->swept_bounds = sweep_for_pass(&shapes, cache);
    }
}

static mat3 outer_product(vec3 direction) {
    return (mat3){vec3_scale(direction, direction.x, UNIT_BITS),
                  vec3_scale(direction, direction.y, UNIT_BITS),
                  vec3_scale(direction, direction.z, UNIT_BITS)};
}

/* The direction of one world axis in the solver's axes, after scaling each of those. */
static vec3 scaled_axis(const mat3 *axes, uint32_t bit, vec3 scale) {
    rtk_fine3 axis = without_locked((rtk_fine3){UNIT_ONE, UNIT_ONE, UNIT_ONE}, ~bit);
    axis = fine3_to_local(axes, axis);
    int64_t length = 0;
    return rtk_direction_of((rtk_fine3){axis.x * scale.x, axis.y * scale.y, axis.z * scale.z},
                            &length);
}

mat3 rtk_free_spin(const body_record *body, const mat3 *axes) {
    uint32_t locked = locks_of(body) >> SPIN_LOCK_SHIFT;
    uint32_t unlocked = (RTK_LOCK_SPIN >> SPIN_LOCK_SHIFT) & ~locked;
    mat3 identity = MAT3_IDENTITY;
    if (locked == 0) {
        return identity;
    }
    if ((locked & (locked - 1)) != 0) {
        return outer_product(scaled_axis(axes, unlocked, body->cache.radii));
    }
    mat3 barred = outer_product(scaled_axis(axes, locked, body->cache.inverse_radii));
    return (mat3){vec3_sub(identity.x, barred.x), vec3_sub(identity.y, barred.y),
                  vec3_sub(identity.z, barred.z)};
}

/* 1 or less: the ratio that would bring the spin about one axis within its limit. */
static unit allowed_ratio(rtk_fine spin, int32_t radius, rtk_fine limit) {
    rtk_fine speed = abs64(fine_multiply(spin, radius, ANCHOR_BITS));
    return speed <= limit ? UNIT_ONE : (unit)rtk_mul_div(limit, UNIT_ONE, speed);
}

static unit allowed_spin_ratio(const motion_record *motion, const body_record *body) {
    mat3 axes = solver_axes(body, motion);
    rtk_fine3 spin = fine3_to_local(&axes, motion->spin);
    vec3 radii = body->cache.radii;
    rtk_fine3 limits = surface_speed_limits(body);
    return min32(
        min32(allowed_ratio(spin.x, radii.x, limits.x), allowed_ratio(spin.y, radii.y, limits.y)),
        allowed_ratio(spin.z, radii.z, limits.z));
}

void rtk_limit_motion(motion_record *motion, const body_record *body) {
    uint32_t locks = body->type == RTK_BODY_STATIC ? RTK_LOCK_ALL : locks_of(body);
    motion->velocity = without_locked(fine3_clamp(motion->velocity, MAX_SPEED), locks);
    motion->spin = without_locked(fine3_clamp(motion->spin, MAX_SPIN), locks >> SPIN_LOCK_SHIFT);
    motion->spin = fine3_scale(motion->spin, allowed_spin_ratio(motion, body));
}

rtk_status rtk_check_motion(const motion_record *motion, const body_record *body) {
    /* A step may leave a spin a rounding error above its limit. */
    const unit tolerated = UNIT_ONE - UNIT_ONE / 1024;
    if (!fine3_within(motion->center, MAX_POSITION)) {
        return RTK_BAD_POSITION;
    }
    if (!fine3_within(motion->velocity, MAX_SPEED) || !fine3_within(motion->spin, MAX_SPIN) ||
        allowed_spin_ratio(motion, body) < tolerated) {
        return RTK_BAD_SPEED;
    }
    return body->type == RTK_BODY_STATIC && !is_at_rest(motion) ? RTK_WRONG_BODY_TYPE : RTK_OK;
}

fine_pose rtk_origin_of(const motion_record *motion, const body_record *body) {
    fine_pose origin = {motion->center, motion->rotation};
    if (!quat_is_identity(body->cache.axes)) {
        origin.rotation = quat_multiply(motion->rotation, quat_conjugate(body->cache.axes));
    }
    if (!fine3_is_zero(body->cache.center)) {
        mat3 axes = mat3_from_quat(origin.rotation);
        origin.position = fine3_sub(origin.position, fine3_to_world(&axes, body->cache.center));
    }
    return origin;
}

void rtk_place_origin(motion_record *motion, const body_record *body, fine_pose origin) {
    mat3 axes = mat3_from_quat(origin.rotation);
    motion->center = fine3_add(origin.position, fine3_to_world(&axes, body->cache.center));
    motion->rotation = quat_renormalize(quat_multiply(origin.rotation, body->cache.axes));
    motion->cache.axes = mat3_from_quat(motion->rotation);
}

rtk_status rtk_widen_pose(rtk_pose pose, fine_pose *widened) {
    rtk_quat q = pose.rotation;
    *widened = (fine_pose){fine3_from_fix16(pose.position), rtk_unit_rotation(q.x, q.y, q.z, q.w)};
    return (q.x | q.y | q.z | q.w) != 0 ? RTK_OK : RTK_BAD_ROTATION;
}
