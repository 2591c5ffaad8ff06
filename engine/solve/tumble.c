#include "engine/solve/tumble.h"

#include "engine/base/triple.h"
#include "engine/world/motion.h"
#include "fixed/turn.h"

/* In one step of the integration. Its error falls with the square of this. */
#define MOST_TURN ((rtk_fine)FINE_ONE / 6)

/* How far a wheel's axle may go round its angular momentum in a pass, if something acts on it. */
#define MOST_NUTATION ((rtk_fine)FINE_ONE)

enum {
    FREE_SHARE = 16 /* a tilt that its spin explains to this share has been left alone */
};

/* Divides, since a rounded reciprocal would speed up or slow down every free spin. */
static ALWAYS_INLINE rtk_fine3 radians_of(vec3 scaled, vec3 radii) {
    const int bits = ANCHOR_BITS + TUMBLE_BITS - 1;
    return fine3_times((rtk_fine3){divide_rounded(shift_up(scaled.x, bits), radii.x),
                                   divide_rounded(shift_up(scaled.y, bits), radii.y),
                                   divide_rounded(shift_up(scaled.z, bits), radii.z)},
                       2);
}

/* `a` and `b` are spins about two axes, and `rate` is the third's wobble times a time. */
static rtk_fine shear(rtk_fine a, rtk_fine b, unit rate) {
    int32_t turn = mul32((int32_t)(b >> TUMBLE_BITS), rate, UNIT_BITS);
    return fine_multiply(a, turn, FINE_BITS);
}

/* Taking Euler's equations as shears, in a symmetric order, keeps the energy. An explicit step
 * multiplies it. */
static ALWAYS_INLINE rtk_fine3 precess(rtk_fine3 w, vec3 rates) {
    w.x += shear(w.y, w.z, rates.x / 2);
    w.y += shear(w.z, w.x, rates.y / 2);
    w.z += shear(w.x, w.y, rates.z);
    w.y += shear(w.z, w.x, rates.y / 2);
    w.x += shear(w.y, w.z, rates.x / 2);
    return w;
}

rtk_fine3 rtk_precess_briefly(rtk_fine3 spin, vec3 rates) {
    return precess(spin, rates);
}

static ALWAYS_INLINE rtk_fine3 turn_in(rtk_fine3 spin, substep_count time) {
    const int spare_bits = 3; /* so that the time is below 2 */
    return fine3_shift_down(fine3_scale(spin, time >> spare_bits), TUMBLE_BITS - spare_bits);
}

static ALWAYS_INLINE rtk_fine3 into_attitude(const attitude *pose, const solver_body *solved,
                                             rtk_fine3 v) {
    return pose->time == 0 ? v
                           : fine3_to_local(&pose->axes, fine3_to_world(&solved->frame.axes, v));
}

static int64_t steps_for(rtk_fine3 turn) {
    return 1 + fine3_largest(turn) / MOST_TURN;
}

/* A wheel is a symmetric top, which has a solution in closed form at any speed. It turns steadily
 * about its angular momentum, and back about its axle by as much as that has overdone: this much.
 * In its own axes, its spin goes round the axle by the same.
 *
 * That swings a tilt round too. If a contact asked for the tilt, half a turn would undo it. */
static rtk_fine3 overdone_by(const body_record *body, rtk_fine3 turn, rtk_fine3 free_turn) {
    uint32_t bit = body->cache.axle;
    unit excess = (unit)triple_of(body->cache.wobble).at[previous_axis((int)lowest_bit(bit))];
    rtk_fine roll = fine3_dot(turn, axle_direction(body));
    rtk_fine nutation = roll + fine_scale(roll, excess);
    rtk_fine forced = fine3_largest(without_locked(fine3_sub(turn, free_turn), bit));
    if (forced > fine3_largest(without_locked(free_turn, bit)) / FREE_SHARE) {
        nutation = clamp64(nutation, -MOST_NUTATION, MOST_NUTATION);
    }
    return fine3_along(axle_direction(body), nutation - roll);
}

static rtk_fine3 rotated(rtk_fine_quat rotation, rtk_fine3 v) {
    mat3 axes = mat3_from_quat(rotation);
    return fine3_to_world(&axes, v);
}

static rtk_fine3 turn_wheel(attitude *pose, const body_record *body, substep_count time,
                            rtk_fine3 turn, rtk_fine3 spin) {
    rtk_fine3 overdone = overdone_by(body, turn, turn_in(spin, time - pose->time));
    rtk_fine_quat onward = rtk_rotation_from_turn(overdone);
    rtk_fine_quat turning =
        quat_multiply(rtk_rotation_from_turn(fine3_add(turn, overdone)), quat_conjugate(onward));
    pose->rotation = quat_renormalize(quat_multiply(pose->rotation, turning));
    return rotated(onward, spin);
}

rtk_fine3 rtk_precess(const body_record *body, substep_count time, vec3 turned, vec3 angular) {
    rtk_fine3 spin = radians_of(angular, body->cache.radii);
    if (body->cache.axle != 0 && tumbles(body)) {
        rtk_fine3 overdone = overdone_by(body, radians_turned(turned, body), turn_in(spin, time));
        return rotated(rtk_rotation_from_turn(overdone), spin);
    }
    int32_t steps = tumbles(body) ? (int32_t)steps_for(radians_turned(turned, body)) : 0;
    vec3 rates = vec3_scale(body->cache.wobble, steps > 1 ? time / steps : time, UNIT_BITS);
    for (int32_t step = 0; step < steps; step++) {
        spin = precess(spin, rates);
    }
    return spin;
}

static ALWAYS_INLINE rtk_fine3 turn_by_steps(attitude *pose, const body_record *body,
                                             substep_count time, rtk_fine3 turn, rtk_fine3 first) {
    int64_t steps = steps_for(turn);
    substep_count step_time = time - pose->time;
    if (steps > 1) {
        step_time = (substep_count)(step_time / steps);
        turn = (rtk_fine3){turn.x / steps, turn.y / steps, turn.z / steps};
    }
    vec3 rates = vec3_scale(body->cache.wobble, step_time, UNIT_BITS);
    rtk_fine3 spin = first;
    for (int64_t step = 0; step < steps; step++) {
        rtk_fine3 next = precess(spin, rates);
        rtk_fine3 mean_change = fine3_sub(fine3_shift_down(fine3_add(spin, next), 1), first);
        rtk_fine_quat turning =
            rotation_from_turn(fine3_add(turn, turn_in(mean_change, step_time)));
        pose->rotation = quat_renormalize(quat_multiply(pose->rotation, turning));
        spin = next;
    }
    return spin;
}

rtk_fine3 rtk_tumble(attitude *pose, const solver_body *solved, const body_record *body,
                     substep_count time, vec3 turned, vec3 angular) {
    rtk_fine3 first = into_attitude(pose, solved, radians_of(angular, body->cache.radii));
    rtk_fine3 turn =
        into_attitude(pose, solved, radians_turned(vec3_sub(turned, pose->turned), body));
    rtk_fine3 spin = body->cache.axle != 0 ? turn_wheel(pose, body, time, turn, first)
                                           : turn_by_steps(pose, body, time, turn, first);
    *pose = (attitude){pose->rotation, mat3_from_quat(pose->rotation), time, turned};
    return spin;
}
