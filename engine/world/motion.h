/* The rules of a body's motion: its limits, its locks, and its pose apart from its mass frame. */
#ifndef RETICK_ENGINE_MOTION_H
#define RETICK_ENGINE_MOTION_H

#include "engine/state/placement.h"

#define MAX_POSITION ((rtk_fine)RTK_WORLD_EXTENT * FINE_ONE)
#define MAX_SPEED ((rtk_fine)RTK_MAX_SPEED * FINE_ONE)
#define MAX_ACCELERATION ((rtk_fine)FINE_ONE << 20) /* m/s^2 or rad/s^2 */

enum {
    SPIN_LOCK_SHIFT = 3 /* RTK_LOCK_SPIN_X is RTK_LOCK_X << this */
};

/* Forces and contacts move it. */
static inline bool is_free(const body_record *body) {
    return body->type == RTK_BODY_DYNAMIC && body->enabled;
}

static inline bool is_at_rest(const motion_record *motion) {
    return fine3_is_zero(motion->velocity) && fine3_is_zero(motion->spin);
}

/* Wherever a body's forces are asked for, null stands for none. */
static inline bool has_force(const forces_record *forces) {
    return forces != NULL && !fine3_is_zero(forces->acceleration);
}

static inline bool has_torque(const forces_record *forces) {
    return forces != NULL && !fine3_is_zero(forces->angular_acceleration);
}

static inline rtk_fine3 angular_acceleration_of(const forces_record *forces) {
    return forces != NULL ? forces->angular_acceleration : (rtk_fine3){0, 0, 0};
}

static inline void limit_forces(forces_record *forces) {
    forces->acceleration = fine3_clamp(forces->acceleration, MAX_ACCELERATION);
    forces->angular_acceleration = fine3_clamp(forces->angular_acceleration, MAX_ACCELERATION);
}

static inline void halt(motion_record *motion) {
    motion->velocity = (rtk_fine3){0, 0, 0};
    motion->spin = (rtk_fine3){0, 0, 0};
}

static inline void turn_in_world(motion_record *motion, rtk_fine3 turn) {
    if (!fine3_is_zero(turn)) {
        motion->rotation =
            quat_renormalize(quat_multiply(rtk_rotation_from_turn(turn), motion->rotation));
    }
}

/* How bounds grow to hold a body's shapes throughout the next pass, with half the contact margin.
 */
static inline int32_t margin_in_bounds(const motion_cache *cache) {
    const int32_t margin = (CONTACT_MARGIN / 2 >> (FINE_BITS - BOUNDS_BITS)) + 1;
    return margin + (cache->swing >> (ANCHOR_BITS - BOUNDS_BITS));
}

static inline vec3 travel_in_bounds(const motion_cache *cache) {
    return vec3_scale(cache->travel, 1, ANCHOR_BITS - BOUNDS_BITS);
}

static inline bounds sweep_for_pass(const bounds *shapes, const motion_cache *cache) {
    return bounds_sweep(shapes, margin_in_bounds(cache), travel_in_bounds(cache));
}

static inline uint32_t locks_of(const body_record *body) {
    return body->type == RTK_BODY_DYNAMIC ? body->locks : 0;
}

/* Zeroes the components named by the three lowest bits. */
static inline rtk_fine3 without_locked(rtk_fine3 v, uint32_t locks) {
    return (rtk_fine3){(locks & RTK_LOCK_X) != 0 ? 0 : v.x, (locks & RTK_LOCK_Y) != 0 ? 0 : v.y,
                       (locks & RTK_LOCK_Z) != 0 ? 0 : v.z};
}

/* Gravity and this frame's forces on a free body. */
static inline rtk_fine3 acceleration_of(const forces_record *forces, const body_record *body,
                                        const settings_record *settings) {
    const int shift = 2 * FIX16_BITS - FINE_BITS;
    int64_t scale = body->gravity_scale;
    rtk_fine3 gravity = {shift_down(scale * settings->gravity.x, shift),
                         shift_down(scale * settings->gravity.y, shift),
                         shift_down(scale * settings->gravity.z, shift)};
    return without_locked(forces != NULL ? fine3_add(gravity, forces->acceleration) : gravity,
                          body->locks);
}

/* Nothing but the world's own gravity accelerates it, so the settings' cache applies. */
static inline bool falls_freely(const forces_record *forces, const body_record *body) {
    return body->gravity_scale == RTK_ONE && body->locks == 0 && !has_force(forces);
}

/* What an acceleration adds to a velocity in one substep, in 2^-28 m per substep. */
vec3 rtk_substep_gain(rtk_fine3 acceleration, const settings_cache *timing);

/* And what it adds to the mean velocity of a pass, in m/s. */
rtk_fine3 rtk_mean_gain(rtk_fine3 acceleration, const settings_cache *timing);

/* The limit of spin times radius of gyration about one axis, in m/s. A body that is not round must
 * turn less than pi/16 in a substep, as its contacts are linear in the turn. */
static inline rtk_fine surface_speed_limit(const body_record *body, int32_t radius) {
    const int64_t turn_limit = 754; /* 15 pi rad/s, scaled from Q7.24 to rtk_fine */
    return body->cache.round ? MAX_SPEED : min64(MAX_SPEED / 2, turn_limit * radius);
}

/* The same about each axis. About its axle, a wheel may make half a turn in a substep. Much faster,
 * it would swerve on its contacts before a pass could correct it. */
static inline rtk_fine3 surface_speed_limits(const body_record *body) {
    const int64_t roll_limit = 12064; /* 240 pi rad/s, scaled likewise */
    vec3 radii = body->cache.radii;
    rtk_fine3 limits = {surface_speed_limit(body, radii.x), surface_speed_limit(body, radii.y),
                        surface_speed_limit(body, radii.z)};
    if (body->cache.axle != 0) {
        rtk_fine3 rolling = fine3_clamp(fine3_times(vec3_widen(radii), roll_limit), MAX_SPEED);
        limits = fine3_add(without_locked(limits, body->cache.axle),
                           without_locked(rolling, ~(uint32_t)body->cache.axle));
    }
    return limits;
}

/* A wheel's axle, in its mass frame. */
static inline vec3 axle_direction(const body_record *body) {
    rtk_fine3 ones = {UNIT_ONE, UNIT_ONE, UNIT_ONE};
    return fine3_truncate(without_locked(ones, ~(uint32_t)body->cache.axle));
}

/* A spin or a turn in world axes, without the part that is about a wheel's axle. */
static inline rtk_fine3 off_axle(const body_record *body, const motion_record *motion,
                                 rtk_fine3 v) {
    if (body->cache.axle == 0) {
        return v;
    }
    vec3 along = mat3_to_world(&motion->cache.axes, axle_direction(body));
    return fine3_sub(v, fine3_along(along, fine3_dot(v, along)));
}

/* A quick test, which holds however the body is turned. The axis of the largest radius has the
 * lowest limit. */
static inline bool may_spin_too_fast(const motion_record *motion, const body_record *body) {
    int32_t radius = max32(max32(body->cache.radii.x, body->cache.radii.y), body->cache.radii.z);
    return fine_multiply(fine3_taxicab(motion->spin), radius, ANCHOR_BITS) >
           surface_speed_limit(body, radius);
}

/* The axes in which the solver keeps the body's spin. */
static inline mat3 solver_axes(const body_record *body, const motion_record *motion) {
    return body->cache.round ? MAT3_IDENTITY : motion->cache.axes;
}

/* At most how far a turn, given as a rotation vector, moves a point of the body. */
static inline rtk_fine swing_by(const body_record *body, rtk_fine3 turn) {
    int32_t angle = (int32_t)min64(fine3_taxicab(turn), 2 * (rtk_fine)FINE_ONE);
    return body->cache.round ? 0 : fine_multiply(body->cache.reach, angle, FINE_BITS);
}

/* Of all the body's shapes, where it stands. */
bounds rtk_shape_bounds(const motion_record *motion, const body_record *body);

/* In the solver's axes, scaled by the radii of gyration: projects onto the spin that is not locked.
 */
mat3 rtk_free_spin(const body_record *body, const mat3 *axes);

/* Brings velocity and spin within the body's type, locks and limits. */
void rtk_limit_motion(motion_record *motion, const body_record *body);

/* RTK_OK if the position, velocity and spin are within the envelope. */
rtk_status rtk_check_motion(const motion_record *motion, const body_record *body);

/* The pose of the body's own frame, at full precision. */
typedef struct fine_pose {
    rtk_fine3 position;
    rtk_fine_quat rotation;
} fine_pose;

fine_pose rtk_origin_of(const motion_record *motion, const body_record *body);

/* Sets the centre, rotation and axes from the pose of the body's own frame. */
void rtk_place_origin(motion_record *motion, const body_record *body, fine_pose origin);

/* RTK_BAD_ROTATION for a zero quaternion. */
rtk_status rtk_widen_pose(rtk_pose pose, fine_pose *widened);

#endif
