/* Whether a joint suits the lanes, and its constants in their formats. */
#include <string.h>

#include <retick/scalar.h>

#include "engine/solve/joint_lanes.h"
#include "fixed/trig.h"

/* What the kernels' formats hold. */
enum {
    LONGEST_LANE_ARM = 16 << ANCHOR_BITS,
    LONGEST_LANE_LEVER = 6, /* an arm over a radius of gyration */
    MAX_RADIUS_RATIO = 11,
    LARGEST_LEVER = 1 << (ANCHOR_BITS - 1),
    MIN_CONE = RTK_MILLI(250),
    MAX_CONE = RTK_MILLI(2500),
    WIDEST_LIMIT = RTK_MILLI(4500),
};

static bool has_cone(const joint_record *joint) {
    return joint->kind == RTK_JOINT_BALL && joint->cone != 0;
}

static bool settings_suit(const joint_record *joint) {
    if ((joint->kind != RTK_JOINT_BALL && joint->kind != RTK_JOINT_HINGE) ||
        joint->spring_hertz != 0 || joint->count_turns ||
        (joint->motor_force != 0 && joint->motor_speed != 0)) {
        return false;
    }
    return (!has_cone(joint) || within(joint->cone, MIN_CONE, MAX_CONE)) &&
           (!joint->limited || joint->upper - joint->lower <= WIDEST_LIMIT);
}

static void fit_masses(lane_joint *fitted, const body_record *a, const body_record *b,
                       const settings_cache *timing) {
    int mass_bits = mass_bits_of(a, b);
    fitted->share_a = share_of(a, b);
    bool by_a = fitted->share_a >= UNIT_ONE / 2;
    int64_t lighter = rescaled((by_a ? a : b)->cache.mass, RATIO_BITS - mass_bits);
    int64_t ratio = fine_scale(lighter, by_a ? fitted->share_a : UNIT_ONE - fitted->share_a);
    fitted->mass_ratio = (int32_t)ratio;
    fitted->inverse_ratio = (INT64_C(1) << 2 * RATIO_BITS) / max64(ratio, 1);
    fitted->force_scale = rescaled(ratio * timing->substep_rate * timing->pass_rate,
                                   mass_bits + SUM_SHIFT + ANCHOR_BITS - RATIO_BITS - FINE_BITS);
}

static int64_t squared(int64_t value) {
    return value * value;
}

/* The square of the longest lever about any of the body's axes, with 28 fractional bits. */
static int64_t squared_lever(vec3 arm, vec3 inverse_radii) {
    rtk_fine3 a = {squared(arm.x), squared(arm.y), squared(arm.z)};
    return max64(max64(mul_high(a.y + a.z, squared(inverse_radii.x)),
                       mul_high(a.z + a.x, squared(inverse_radii.y))),
                 mul_high(a.x + a.y, squared(inverse_radii.z)));
}

/* The pull on an arm is a spring that turns its body, and the lanes are stable only while that is
 * slow: while impulse * arm is well below the radius of gyration squared. */
static int32_t stable_pull(const body_record *body, vec3 arm, unit share) {
    int64_t radius = fine3_largest(vec3_widen(body->cache.radii));
    int64_t moved_arm = fine_scale(fine3_largest(vec3_widen(arm)), share);
    int64_t pull = saturate32(squared(radius) / max64(moved_arm, 1));
    return saturate32(shift_up(pull, FINE_BITS - ANCHOR_BITS));
}

/* A static end has no arm, since its pose is placed at the anchor. */
static bool fit_arms(lane_joint *fitted, const joint_record *joint,
                     const body_record *const bodies[SIDES]) {
    fitted->reach = 0;
    fitted->most_pull = MAX_LANE_IMPULSE;
    for (int side = 0; side < SIDES; side++) {
        const body_record *body = bodies[side];
        fitted->arms[side] = (vec3){0, 0, 0};
        if (body->type == RTK_BODY_STATIC) {
            continue;
        }
        rtk_vec3 anchor = (side == SIDE_A ? joint->frame_a : joint->frame_b).position;
        vec3 arm = fine3_narrow(local_arm(anchor, body), FINE_BITS - ANCHOR_BITS);
        int64_t reach = fitted->reach + fine3_largest(vec3_widen(arm));
        if (reach > LONGEST_LANE_ARM || squared_lever(arm, body->cache.inverse_radii) >
                                            squared(LONGEST_LANE_LEVER) * FINE_ONE) {
            return false;
        }
        unit share = side == SIDE_A ? fitted->share_a : UNIT_ONE - fitted->share_a;
        fitted->arms[side] = arm;
        fitted->reach = (int32_t)reach;
        fitted->most_pull = min32(fitted->most_pull, stable_pull(body, arm, share));
    }
    return true;
}

/* False if the bodies' radii of gyration are too large, or too unlike. */
static bool fit_lever(lane_turning *turning, const body_record *const bodies[SIDES]) {
    int32_t least = INT32_MAX;
    int32_t most = 0;
    for (int side = 0; side < SIDES; side++) {
        vec3 radii = bodies[side]->cache.radii;
        if (bodies[side]->type != RTK_BODY_STATIC) {
            least = min32(least, min32(min32(radii.x, radii.y), radii.z));
            most = max32(most, max32(max32(radii.x, radii.y), radii.z));
        }
    }
    turning->lever = least;
    turning->inverse_lever = saturate32(shift_up(1, ANCHOR_BITS + INVERSE_RADIUS_BITS) / least);
    return least <= LARGEST_LEVER && most <= MAX_RADIUS_RATIO * least;
}

static void fit_bounds(lane_turning *turning, const joint_record *joint) {
    int32_t sine = 0;
    int32_t cosine = 0;
    if (joint->limited) {
        rtk_sin_cos_fine(fine_from_fix16((int64_t)joint->upper - joint->lower) / 4,
                         &turning->limit_sine, &turning->limit_cosine);
        rtk_sin_cos_fine(fine_from_fix16((int64_t)joint->upper + joint->lower) / 4, &sine, &cosine);
        turning->frames[SIDE_B] =
            quat_multiply(turning->frames[SIDE_B], (rtk_fine_quat){-sine, 0, 0, cosine});
    }
    if (has_cone(joint)) {
        rtk_sin_cos_fine(fine_from_fix16(joint->cone), &sine, &cosine);
        turning->cone_cosine = (unit)shift_down(cosine, QUAT_BITS - UNIT_BITS);
        turning->cone_cosecant = (unit)(shift_up(UNIT_ONE, QUAT_BITS) / sine);
    }
}

static bool fit_turning(lane_turning *turning, const lane_joint *fitted, const joint_record *joint,
                        const body_record *const bodies[SIDES], const settings_cache *timing) {
    *turning =
        (lane_turning){.frames = {rtk_local_rotation(joint->frame_a.rotation, bodies[SIDE_A]),
                                  rtk_local_rotation(joint->frame_b.rotation, bodies[SIDE_B])},
                       .hinge = joint->kind == RTK_JOINT_HINGE ? -1 : 0};
    if (!fit_lever(turning, bodies)) {
        return false;
    }
    fit_bounds(turning, joint);
    int64_t friction = impulse_of_force(
        joint->motor_force, mass_bits_of(bodies[SIDE_A], bodies[SIDE_B]), timing->substep_rate);
    turning->friction = lane_impulse(friction, turn_factor(fitted, turning));
    return true;
}

static bool is_ball(const body_record *body) {
    return body->cache.round || body->type == RTK_BODY_STATIC;
}

static void fit_joint(lane_joint *fitted, lane_turning *turning, const solver_joint *joint,
                      const joint_context *context) {
    const joint_record *record = joint->record;
    const body_record *const bodies[SIDES] = {context->entries[joint->slots[SIDE_A]].body,
                                              context->entries[joint->slots[SIDE_B]].body};
    fit_masses(fitted, bodies[SIDE_A], bodies[SIDE_B], context->timing);
    bool balls = is_ball(bodies[SIDE_A]) && is_ball(bodies[SIDE_B]);
    int turning_sort = record->kind == RTK_JOINT_HINGE ? SORT_HINGE : FORM_TURNING;
    fitted->sort = (uint8_t)(joint->turns ? turning_sort : balls ? FORM_BALLS : FORM_PIVOT);

    /* A figure's limits keep its joints from turning fast, which the lanes would damp. */
    bool bounded = record->kind == RTK_JOINT_BALL ? has_cone(record) : record->limited != 0;
    fitted->suits = settings_suit(record) && fit_arms(fitted, record, bodies) &&
                    (!joint->turns ||
                     (bounded && fit_turning(turning, fitted, record, bodies, context->timing)));
}

static uint32_t *recent_like(joint_lanes *lanes, const lane_joint *fitted) {
    const uint32_t golden_ratio = 0x9E3779B9U;
    uint32_t hash = (uint32_t)fitted->share_a;
    for (int side = 0; side < SIDES; side++) {
        const int32_t words[] = {fitted->arms[side].x, fitted->arms[side].y, fitted->arms[side].z};
        for (size_t i = 0; i < COUNT_OF(words); i++) {
            hash = (hash ^ hash >> 16 ^ (uint32_t)words[i]) * golden_ratio;
        }
    }
    return &lanes->recent[hash >> (32 - RECENT_BITS)];
}

/* Neither struct has padding. */
static bool is_at(const joint_lanes *lanes, uint32_t place, lane_joint fitted,
                  const lane_turning *turning) {
    const lane_joint *known = &lanes->joints.items[place - 1];
    fitted.turning = known->turning;
    return memcmp(known, &fitted, sizeof fitted) == 0 &&
           (known->turning == NO_TURNING ||
            memcmp(&lanes->turnings.items[known->turning], turning, sizeof *turning) == 0);
}

bool rtk_fit_to_lanes(joint_lanes *lanes, const rtk_allocator *allocator, const solver_joint *joint,
                      const joint_context *context) {
    lane_joint fitted = {.turning = joint->turns ? lanes->turnings.count : NO_TURNING};
    lane_turning turning = {.lever = 0};
    fit_joint(&fitted, &turning, joint, context);
    uint32_t *place = recent_like(lanes, &fitted);
    if (*place == 0 || !is_at(lanes, *place, fitted, &turning)) {
        if ((joint->turns && !array_push(allocator, &lanes->turnings, turning)) ||
            !array_push(allocator, &lanes->joints, fitted)) {
            return false;
        }
        *place = lanes->joints.count;
    }
    lanes->places.items[joint->slot] = *place;
    return true;
}

void rtk_forget_lane_joints(joint_lanes *lanes) {
    for (uint32_t slot = 0; slot < lanes->places.capacity; slot++) {
        lanes->places.items[slot] = 0;
    }
    memset(lanes->recent, 0, sizeof lanes->recent);
    lanes->joints.count = lanes->turnings.count = 0;
}
