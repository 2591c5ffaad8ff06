/* Forces, torques and impulses. They are divided by mass at once, so the step never needs to. */
#include "engine/world/edit.h"

#define MAX_FORCE ((INT64_C(1) << (40 + FIX16_BITS)) - 1)
#define MAX_ARM ((rtk_fine)FINE_ONE * 256)
#define MAX_TWIST ((rtk_fine)FINE_ONE << 30) /* torque per kilogram */

typedef struct push {
    rtk_wide3 linear;
    rtk_wide3 angular;
    const rtk_vec3 *point; /* where `linear` acts; null for the centre */
    bool sudden;           /* an impulse, not a force */
} push;

static rtk_fine3 per_kilogram(rtk_wide3 v, rtk_wide mass, rtk_fine limit) {
    rtk_fine3 divided = {rtk_mul_div(v.x, FINE_ONE, mass), rtk_mul_div(v.y, FINE_ONE, mass),
                         rtk_mul_div(v.z, FINE_ONE, mass)};
    return fine3_clamp(divided, limit);
}

static rtk_fine3 per_radius(rtk_fine3 v, vec3 radii, rtk_fine limit) {
    const int64_t one = INT64_C(1) << ANCHOR_BITS;
    rtk_fine3 divided = {rtk_mul_div(v.x, one, radii.x), rtk_mul_div(v.y, one, radii.y),
                         rtk_mul_div(v.z, one, radii.z)};
    return fine3_clamp(divided, limit);
}

rtk_fine3 rtk_angular_response(const body_entry *entry, rtk_fine3 twist) {
    if (fine3_is_zero(twist)) {
        return twist;
    }
    const body_record *body = entry->body;
    mat3 axes = solver_axes(body, entry->motion);
    mat3 free_spin = rtk_free_spin(body, &axes);
    rtk_fine3 scaled = per_radius(fine3_to_local(&axes, twist), body->cache.radii, MAX_TWIST);
    scaled = fine3_to_world(&free_spin, scaled);
    return fine3_to_world(&axes, per_radius(scaled, body->cache.radii, MAX_ACCELERATION));
}

static rtk_status check_push(const body_entry *entry, const push *given, rtk_fine3 arm) {
    if (entry->type != RTK_BODY_DYNAMIC) {
        return RTK_WRONG_BODY_TYPE;
    }
    if (!fine3_within((rtk_fine3){given->linear.x, given->linear.y, given->linear.z}, MAX_FORCE) ||
        !fine3_within((rtk_fine3){given->angular.x, given->angular.y, given->angular.z},
                      MAX_FORCE)) {
        return RTK_BAD_FORCE;
    }
    return fine3_within(arm, MAX_ARM) ? RTK_OK : RTK_BAD_ARGUMENT;
}

static void accumulate(rtk_fine3 *sum, rtk_fine3 more) {
    *sum = fine3_clamp(fine3_add(*sum, more), MAX_ACCELERATION);
}

static rtk_status add_velocity(rtk_world *world, uint32_t slot, rtk_fine3 linear,
                               rtk_fine3 angular) {
    const body_entry *entry = body_at(world, slot);
    motion_record motion = *entry->motion;
    accumulate(&motion.velocity, linear);
    accumulate(&motion.spin, angular);
    rtk_limit_motion(&motion, entry->body);
    rtk_rouse(&motion, entry->body);
    return rtk_put_motion(world, slot, &motion, false);
}

static rtk_status add_acceleration(rtk_world *world, uint32_t slot, rtk_fine3 linear,
                                   rtk_fine3 angular) {
    transaction work = rtk_begin(world);
    forces_record *forces = rtk_edit_forces(world, slot);
    if (forces == NULL) {
        return rtk_finish(world, work, RTK_NO_MEMORY);
    }
    accumulate(&forces->acceleration, linear);
    accumulate(&forces->angular_acceleration, angular);
    motion_record motion = *body_at(world, slot)->motion;
    rtk_rouse(&motion, body_at(world, slot)->body);
    return rtk_finish(world, work, rtk_put_motion(world, slot, &motion, false));
}

static rtk_status apply(rtk_world *world, rtk_id id, const push *given) {
    uint32_t slot = find_body_slot(world, id);
    if (slot == NO_SLOT) {
        return RTK_UNKNOWN_BODY;
    }
    const body_entry *entry = body_at(world, slot);
    rtk_fine3 arm = {0, 0, 0};
    if (given->point != NULL) {
        arm = fine3_sub(fine3_from_fix16(*given->point), entry->motion->center);
    }
    rtk_status status = check_push(entry, given, arm);
    if (status != RTK_OK || !entry->body->enabled) {
        return status;
    }
    rtk_fine3 linear = per_kilogram(given->linear, entry->body->cache.mass, MAX_ACCELERATION);
    rtk_fine3 twist = given->point != NULL
                          ? rtk_cross_fine(arm, linear)
                          : per_kilogram(given->angular, entry->body->cache.mass, MAX_TWIST);
    if (fine3_is_zero(linear) && fine3_is_zero(twist)) {
        return RTK_OK;
    }
    rtk_fine3 angular = rtk_angular_response(entry, twist);
    return (given->sudden ? add_velocity : add_acceleration)(world, slot, linear, angular);
}

rtk_status rtk_body_add_force(rtk_world *world, rtk_id id, rtk_wide3 force) {
    return apply(world, id, &(push){.linear = force});
}

rtk_status rtk_body_add_force_at(rtk_world *world, rtk_id id, rtk_wide3 force, rtk_vec3 point) {
    return apply(world, id, &(push){.linear = force, .point = &point});
}

rtk_status rtk_body_add_torque(rtk_world *world, rtk_id id, rtk_wide3 torque) {
    return apply(world, id, &(push){.angular = torque});
}

rtk_status rtk_body_add_impulse(rtk_world *world, rtk_id id, rtk_wide3 impulse) {
    return apply(world, id, &(push){.linear = impulse, .sudden = true});
}

rtk_status rtk_body_add_impulse_at(rtk_world *world, rtk_id id, rtk_wide3 impulse, rtk_vec3 point) {
    return apply(world, id, &(push){.linear = impulse, .point = &point, .sudden = true});
}

rtk_status rtk_body_add_angular_impulse(rtk_world *world, rtk_id id, rtk_wide3 impulse) {
    return apply(world, id, &(push){.angular = impulse, .sudden = true});
}
