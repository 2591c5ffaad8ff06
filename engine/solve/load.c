/* Between a body's records, in physical units, and the solver's units. */
#include "engine/solve/solver.h"
#include "engine/world/motion.h"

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

/* What an acceleration adds to a velocity in one substep. Beyond 2^16 m/s^2 that is the top speed.
 */
static inline vec3 gain_of(rtk_fine3 acceleration, const settings_cache *timing) {
    const int spare_bits = 8;
    const int square_bits = 42;
    int64_t time = timing->substep_time;
    int64_t square = shift_down(time * time, 2 * SUBSTEP_TIME_BITS - square_bits);
    rtk_fine3 a = fine3_shift_down(fine3_clamp(acceleration, (rtk_fine)FINE_ONE << 16), spare_bits);
    return fine3_truncate(fine3_shift_down(fine3_times(a, square), square_bits - spare_bits));
}

/* Axis by axis, for products below 2^63. */
static inline rtk_fine3 times_each(rtk_fine3 v, vec3 factors, int bits) {
    return fine3_shift_down((rtk_fine3){v.x * factors.x, v.y * factors.y, v.z * factors.z}, bits);
}

static ALWAYS_INLINE vec3 unlocked_spin(const solver_body *loaded, vec3 scaled) {
    if ((loaded->frame.locks & RTK_LOCK_SPIN) == 0) {
        return scaled;
    }
    mat3 free_spin = free_spin_of(loaded);
    return mat3_to_local(&free_spin, scaled);
}

static vec3 solver_spin(const solver_body *loaded, const body_record *body, rtk_fine3 spin,
                        const settings_cache *timing) {
    if (!body->cache.round) {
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
    return unlocked_spin(loaded, gain_of(a, timing));
}

/* The implicit form, which is stable at any strength. */
static ALWAYS_INLINE vec3 damped(vec3 velocity, fix16_t damping, const settings_cache *timing) {
    if (damping == 0) {
        return velocity;
    }
    int64_t divisor = UNIT_ONE + shift_down((int64_t)damping * timing->pass_time, FIX16_BITS);
    return vec3_scale(velocity, (unit)divide_rounded(shift_up(UNIT_ONE, UNIT_BITS), divisor),
                      UNIT_BITS);
}

static solver_velocity limit_of(const body_record *body, const settings_cache *timing) {
    int32_t linear = per_substep(MAX_SPEED, timing);
    vec3 radii = body->cache.radii;
    rtk_fine3 angular = {surface_speed_limit(body, radii.x), surface_speed_limit(body, radii.y),
                         surface_speed_limit(body, radii.z)};
    return (solver_velocity){{linear, linear, linear}, vec3_per_substep(angular, timing), {0, 0}};
}

void rtk_load_body(solver_body *loaded, const body_record *body, const motion_record *motion,
                   const settings_record *settings) {
    const settings_cache *timing = &settings->cache;
    loaded->frame = (solver_frame){
        solver_axes(body, motion), body->cache.inverse_radii, {0, 0, 0}, (int32_t)locks_of(body)};
    loaded->free_spin =
        symmetric_part(body->locks != 0 ? rtk_free_spin(body, &loaded->frame.axes) : MAT3_IDENTITY);
    loaded->limit = limit_of(body, timing);
    loaded->travel = (solver_velocity){.linear = {0, 0, 0}};

    vec3 linear = vec3_per_substep(motion->velocity, timing);
    vec3 angular = solver_spin(loaded, body, motion->spin, timing);
    vec3 turning = {0, 0, 0};
    if (body->type == RTK_BODY_DYNAMIC) {
        linear = damped(linear, body->linear_damping, timing);
        angular = damped(angular, body->angular_damping, timing);
        loaded->frame.gravity = gain_of(acceleration_of(motion, body, settings), timing);
        if (!fine3_is_zero(motion->angular_acceleration)) {
            turning = turning_of(loaded, body, motion->angular_acceleration, timing);
        }
    }
    loaded->base = (solver_velocity){linear, angular, {0, 0}};
    loaded->velocity = (solver_velocity){
        vec3_add(linear, loaded->frame.gravity), vec3_add(angular, turning), {0, 0}};
}

static vec3 limited(vec3 v, vec3 limit) {
    return (vec3){clamp32(v.x, -limit.x, limit.x), clamp32(v.y, -limit.y, limit.y),
                  clamp32(v.z, -limit.z, limit.z)};
}

/* Divides, since a rounded reciprocal would speed up or slow down every free spin. */
static rtk_fine3 per_radius(rtk_fine3 v, vec3 radii) {
    return (rtk_fine3){divide_rounded(shift_up(v.x, ANCHOR_BITS), radii.x),
                       divide_rounded(shift_up(v.y, ANCHOR_BITS), radii.y),
                       divide_rounded(shift_up(v.z, ANCHOR_BITS), radii.z)};
}

static int32_t shear(int32_t a, int32_t b, unit wobble, int bits) {
    return mul32(mul32(a, b, FINE_BITS), wobble, bits);
}

/* How Euler's equations change a turn over one pass. Taking them as shears, in a symmetric order,
 * keeps the energy; an explicit step multiplies it. */
static vec3 precession(vec3 turn, vec3 wobble) {
    const int half = UNIT_BITS + 1;
    vec3 t = turn;
    t.x = wrapping_add32(t.x, shear(t.y, t.z, wobble.x, half));
    t.y = wrapping_add32(t.y, shear(t.z, t.x, wobble.y, half));
    t.z = wrapping_add32(t.z, shear(t.x, t.y, wobble.z, UNIT_BITS));
    t.y = wrapping_add32(t.y, shear(t.z, t.x, wobble.y, half));
    t.x = wrapping_add32(t.x, shear(t.y, t.z, wobble.x, half));
    return vec3_sub(t, turn);
}

/* `turn` and `spin` are in the body's axes. */
static void turn_freely(motion_record *motion, const body_record *body, rtk_fine3 turn,
                        rtk_fine3 spin, const settings_cache *timing) {
    vec3 wobble = body->cache.wobble;
    vec3 change = {0, 0, 0};
    if ((wobble.x | wobble.y | wobble.z) != 0) {
        change = precession(
            fine3_truncate(fine3_shift_down(fine3_times(spin, timing->pass_time), UNIT_BITS)),
            wobble);
        turn = fine3_add(turn, vec3_widen(vec3_scale(change, 1, 1)));
    }
    motion->rotation =
        quat_renormalize(quat_multiply(motion->rotation, rtk_rotation_from_turn(turn)));
    if ((change.x | change.y | change.z) == 0) {
        motion->spin = small3_to_world(&motion->cache.axes, spin);
        return;
    }
    /* The spin is now in the new axes, as Euler's equations have it. */

    mat3 axes = mat3_from_quat(motion->rotation);
    spin = fine3_add(spin, fine3_times(vec3_widen(change), timing->pass_rate));
    motion->spin = small3_to_world(&axes, spin);
}

void rtk_unload_body(const solver_body *solved, const body_record *body, motion_record *motion,
                     const settings_record *settings) {
    const settings_cache *timing = &settings->cache;
    vec3 linear = limited(solved->velocity.linear, solved->limit.linear);
    vec3 angular = limited(solved->velocity.angular, solved->limit.angular);
    motion->center = fine3_add(motion->center, vec3_widen(solved->travel.linear));
    motion->velocity = fine3_clamp(per_second(linear, timing), MAX_SPEED);

    rtk_fine3 spin = per_radius(per_second(angular, timing), body->cache.radii);
    rtk_fine3 turn = times_each(vec3_widen(solved->travel.angular), body->cache.inverse_radii,
                                INVERSE_RADIUS_BITS);
    uint32_t spin_locks = (uint32_t)body->locks >> SPIN_LOCK_SHIFT;
    if (body->cache.round || spin_locks != 0) {
        if (spin_locks != 0) {
            turn = without_locked(fine3_to_world(&solved->frame.axes, turn), spin_locks);
            spin = fine3_to_world(&solved->frame.axes, spin);
        }
        turn_in_world(motion, turn);
        motion->spin = spin;
    } else {
        turn_freely(motion, body, turn, spin, timing);
    }
}
