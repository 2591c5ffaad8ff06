#include "engine/solve/joint_blow.h"

static int32_t lever_of(const joint_solver *s, const solver_joint *joint) {
    int32_t lever = INT32_MAX;
    for (int side = 0; side < SIDES; side++) {
        vec3 radii = s->context.entries[joint->slots[side]].body->cache.radii;
        if (joint->dynamic[side]) {
            lever = min32(lever, min32(min32(radii.x, radii.y), radii.z));
        }
    }
    return lever;
}

/* `scale` is Q7.24. */
static blow_row blow_along(const assembly_joint *joint, const joint_row *row, int32_t scale) {
    vec3 push = vec3_scale(row->push, scale, ANCHOR_BITS);
    blow_row blow = {.linear = vec3_scale(push, 1 << (UNIT_BITS - ANCHOR_BITS), 0),
                     .torque = vec3_scale(row->twist[SIDE_B], scale, ANCHOR_BITS)};
    blow.moments[SIDE_A] = vec3_sub(vec3_scale(row->twist[SIDE_A], scale, ANCHOR_BITS),
                                    vec3_cross(joint->arms[SIDE_A], push, ANCHOR_BITS));
    blow.moments[SIDE_B] =
        vec3_add(blow.torque, vec3_cross(joint->arms[SIDE_B], push, ANCHOR_BITS));
    return blow;
}

/* 1 at the lower bound, -1 at the upper, and otherwise 0. */
static int bound_reached(const joint_row *row) {
    if (row->role != ROW_LIMIT) {
        return 0;
    }
    return row->value <= row->lower + LIMIT_SLOP ? 1 : -(row->value >= row->upper - LIMIT_SLOP);
}

/* A gear's row has no unit direction, so it is left to the joint's own solve. */
blow_rows rtk_blow_rows(const joint_solver *s, const solver_joint *joint) {
    const assembly_joint *solved = &s->members.items[joint->member];
    int32_t lever = lever_of(s, joint);
    blow_rows rows = {.count = 0};
    FOR_EACH_ROW (row, solved) {
        int32_t scale = measures_angle(row->coordinate) ? lever : 1 << ANCHOR_BITS;
        if (bound_reached(row) != 0 && !rows.has_limit) {
            rows.items[rows.count++] = blow_along(solved, row, bound_reached(row) * scale);
            rows.has_limit = true;
        }
    }
    FOR_EACH_ROW (row, solved) {
        int32_t scale = measures_angle(row->coordinate) ? lever : 1 << ANCHOR_BITS;
        if (row->role == ROW_LOCK && row->coordinate != ROW_GEAR && rows.count < MAX_BLOW_ROWS) {
            rows.items[rows.count++] = blow_along(solved, row, scale);
        }
    }
    return rows;
}

static rtk_fine3 add_times(rtk_fine3 sum, vec3 direction, int64_t amount, int bits) {
    rtk_fine3 added = {rtk_mul_shift(amount, direction.x, bits),
                       rtk_mul_shift(amount, direction.y, bits),
                       rtk_mul_shift(amount, direction.z, bits)};
    return fine3_clamp(fine3_add(sum, fine3_clamp(added, MAX_JOINT_IMPULSE)), MAX_JOINT_IMPULSE);
}

void rtk_take_blow(const joint_solver *s, const solver_joint *joint, const int64_t *impulses,
                   rtk_wide reduced_mass) {
    assembly_joint *solved = &s->members.items[joint->member];
    blow_rows rows = rtk_blow_rows(s, joint);
    for (uint32_t i = 0; i < rows.count; i++) {
        int64_t impulse = rtk_mul_shift(rescaled(impulses[i], JOINT_IMPULSE_BITS - FINE_BITS),
                                        reduced_mass, solved->mass_bits);
        solved->force = add_times(solved->force, rows.items[i].linear, impulse, UNIT_BITS);
        solved->torque = add_times(solved->torque, rows.items[i].torque, impulse, ANCHOR_BITS);
    }
}
