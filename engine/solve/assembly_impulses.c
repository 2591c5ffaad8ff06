/* Finds an assembly's impulses. Limits only push, and motors have a greatest force, so this is a
 * linear complementarity problem. It is solved by block principal pivoting: guess which rows are
 * within their bounds, solve for those, and mend the guess. The last substep's is usually right.
 * Where the search circles it is cut short, at an answer that adds no energy. */
#include "engine/solve/assembly_contacts.h"

enum {
    /* The search may circle, so its choices narrow. After so many rounds: */
    FRICTION_ROUNDS = 5, /* friction is no longer fitted to its load */
    OPEN_ROUNDS = 12,    /* no row becomes active */
    INERTIA_ROUNDS = 24, /* no flywheel grows */
    LAST_ROUND = 30,     /* only the locks are solved for */
};

void rtk_apply_impulse(const assembly *a, const assembly_joint *joint, const joint_row *row,
                       int64_t impulse) {
    if (impulse == 0) {
        return;
    }
    /* The impulses on a light link can overflow its velocity, but they cancel, so it may wrap. */
    int shift = impulse_shift(joint, row) + 64 - LONG_UNIT_BITS;
    int excess = clamp32(bit_length(magnitude64(impulse)) + shift - LONG_UNIT_BITS, 0, 63);
    shift -= excess;
    int64_t weighted =
        shift >= 0 ? shift_up(impulse, min32(shift, 63)) : impulse >> min32(-shift, 63);
    UNROLLED
    for (int side = 0; side < SIDES; side++) {
        int64_t *velocity = a->nodes[joint->nodes[side]].velocity;
        UNROLLED
        for (int k = 0; k < FREEDOMS; k++) {
            int64_t added = shift_up(mul_high(weighted, row->jacobian[side][k]), excess);
            velocity[k] = wrapping_add64(velocity[k], added);
        }
    }
}

void rtk_set_impulse(const assembly *a, const assembly_joint *joint, joint_row *row,
                     int64_t impulse) {
    rtk_apply_impulse(a, joint, row, impulse - row->impulse);
    row->impulse = impulse;
}

/* The speed that a row wants when it pushes from one side. A limit lets its gap close. A motor
 * eases off at a limit, so as not to fight it. */
static ALWAYS_INLINE rtk_fine wanted_speed(const joint_row *row, int side) {
    rtk_fine least = min64(row->lower - row->value, 0);
    rtk_fine most = max64(row->upper - row->value, 0);
    switch (row->role) {
    case ROW_LIMIT:
        return side > 0 ? least : most;
    case ROW_MOTOR:
        return clamp64(row->speed, least, most);
    default:
        return row->speed;
    }
}

rtk_fine rtk_row_speed(const assembly *a, const assembly_joint *joint, const joint_row *row) {
    int64_t speed = 0;
    for (int end = 0; end < SIDES; end++) {
        const int64_t *velocity = a->nodes[joint->nodes[end]].velocity;
        speed = wrapping_add64(speed, freedom_dot(velocity, row->jacobian[end]));
    }
    return rescaled(speed, row->exponent - ROOT_BITS) + row->outer_speed;
}

/* How much slower a row is than it wants to be, weighted. */
static int64_t shortfall(const assembly *a, const assembly_joint *joint, const joint_row *row,
                         int side) {
    rtk_fine wanted = (row->role == ROW_LOCK ? 0 : wanted_speed(row, side)) - row->outer_speed;
    int64_t lack = wanted != 0 ? weighted_speed(row, wanted) : 0;
    UNROLLED
    for (int end = 0; end < SIDES; end++) {
        const int64_t *velocity = a->nodes[joint->nodes[end]].velocity;
        lack = wrapping_sub64(lack, freedom_dot(velocity, row->jacobian[end]));
    }
    if (row->impulse != row->relaxed) {
        int64_t strain = long_scale(row->impulse - row->relaxed, row->compliance);
        lack = wrapping_sub64(lack, rescaled(strain, impulse_shift(joint, row)));
    }
    return lack;
}

static bool has_acted(const joint_row *row, assembly_stage stage) {
    return stage == AFTER_MOVE && row->role == ROW_SPRING;
}

void rtk_hold_springs(const assembly *a) {
    FOR_EACH_BOUNDED_JOINT (joint, a) {
        FOR_EACH_ROW (row, joint) {
            if (row->role == ROW_SPRING) {
                row->speed = rtk_row_speed(a, joint, row);
                row->relaxed = row->impulse;
            }
        }
    }
}

void rtk_begin_solving(assembly *a) {
    rtk_factor(a);
    FOR_EACH_JOINT (joint, a) {
        matrix_unknown *unknowns = unknowns_of(a, joint);
        for (uint32_t i = 0; i < active_count(a, joint); i++) {
            const joint_row *row = &joint->rows[joint->active[i]];
            unknowns[i].value = shortfall(a, joint, row, row->side);
        }
    }
    rtk_cholesky_forward(&a->matrix);
}

static void guess_limit(joint_row *row) {
    bool below = row->value < row->lower - LIMIT_SLOP;
    row->passed = below || row->value > row->upper + LIMIT_SLOP;
    row->side = (row->passed ? below : row->impulse > 0) ? 1 : -1;
}

static void begin_joint(assembly *a, const assembly_joint *joint, assembly_stage stage) {
    FOR_EACH_ROW (row, joint) {
        row->relaxed = row->role == ROW_SPRING ? 0 : row->impulse;
        if (stage == AFTER_MOVE) {
            continue;
        }
        if (row->role == ROW_SPRING) {
            rtk_fine speed = fine_scale(row->lower - row->value, row->rate);
            row->speed = clamp64(speed, -MAX_RESCALED, MAX_RESCALED);
        }
        if (row->role == ROW_LIMIT) {
            guess_limit(row);
            set_active(a, row, row->passed || row->impulse != 0);
        } else {
            set_active(a, row, row->role == ROW_LOCK || abs64(row->impulse) < row->most);
        }
    }
}

void rtk_begin_stage(assembly *a, assembly_stage stage) {
    FOR_EACH_JOINT (joint, a) {
        prefetch_coming_rows(a, joint);
        if (joint->contact != NULL) {
            rtk_begin_contact(a, joint, stage);
        } else if (stage != BEFORE_MOVE_AGAIN) {
            begin_joint(a, joint, stage);
        }
    }
}

/* A limit only pushes. Before the move one at its bound may seem to pull a little, as a whirled
 * rope does until the correction has added its share. */
static bool is_allowed(const joint_row *row, int64_t impulse, assembly_stage stage) {
    if (row->role == ROW_LIMIT && !row->passed) {
        bool may_pull = stage != AFTER_MOVE && abs64(wanted_speed(row, row->side)) <= LIMIT_SLOP;
        return impulse * row->side >= (may_pull ? -abs64(row->relaxed) / 8 : 0);
    }
    return row->role == ROW_POINT ? impulse > 0 : abs64(impulse) <= row->most;
}

/* Sets each row that the solution would take past a bound at that bound. False if there is none. */
static bool stop_at_bounds(assembly *a, assembly_stage stage, bool every_drive) {
    bool stopped = false;
    FOR_EACH_BOUNDED_JOINT (joint, a) {
        for (uint32_t i = 0; i < active_count(a, joint); i++) {
            joint_row *row = &joint->rows[joint->active[i]];
            if (row->role == ROW_LOCK || row->role == ROW_FRICTION) {
                continue;
            }
            int64_t wanted = row->impulse + solved_impulse(a, joint, i);
            if (!is_allowed(row, wanted, stage) || every_drive) {
                bool drives = row->role == ROW_MOTOR || row->role == ROW_SPRING;
                rtk_set_impulse(a, joint, row, drives ? clamp64(wanted, -row->most, row->most) : 0);
                set_active(a, row, false);
                stopped = true;
            }
        }
    }
    FOR_EACH_TAKEN_CONTACT (joint, a) {
        stopped = rtk_release_friction(a, joint) || stopped;
    }
    return stopped;
}

static void apply_solution(const assembly *a) {
    FOR_EACH_JOINT (joint, a) {
        for (uint32_t i = 0; i < active_count(a, joint); i++) {
            joint_row *row = &joint->rows[joint->active[i]];
            int64_t wanted = row->impulse + solved_impulse(a, joint, i);
            rtk_set_impulse(a, joint, row, clamp64(wanted, -row->most, row->most));
        }
    }
}

/* The side from which a row at a bound should push harder; or 0. */
static int side_in_need(const assembly *a, const assembly_joint *joint, const joint_row *row) {
    if (row->role == ROW_FRICTION || row->waits) {
        return 0;
    }
    int64_t slop = weighted_speed(row, SPEED_SLOP);
    if (row->impulse < row->most && shortfall(a, joint, row, 1) > slop) {
        return 1;
    }
    bool may_pull = row->role != ROW_POINT && row->impulse > -row->most;
    return may_pull && shortfall(a, joint, row, -1) < -slop ? -1 : 0;
}

/* When one link of a rope goes taut, so do all the others that have no slack. */
static void activate_touching_limits(assembly *a) {
    FOR_EACH_BOUNDED_JOINT (joint, a) {
        FOR_EACH_ROW (row, joint) {
            if (row->coordinate == ROW_DISTANCE && row->role == ROW_LIMIT && !row->active &&
                row->value > row->upper - LIMIT_SLOP) {
                row->side = -1;
                set_active(a, row, true);
            }
        }
    }
}

static bool activate_needed_rows(assembly *a, assembly_stage stage) {
    bool any = false;
    FOR_EACH_BOUNDED_JOINT (joint, a) {
        FOR_EACH_ROW (row, joint) {
            int side = row->active || has_acted(row, stage) ? 0 : side_in_need(a, joint, row);
            if (side != 0) {
                row->side = side;
                set_active(a, row, true);
                any = true;
            }
        }
    }
    return any;
}

/* A drive that is held at its bound, though it needs less, would add energy. False if none is. */
static bool drop_runaways(const assembly *a, assembly_stage stage) {
    bool any = false;
    FOR_EACH_BOUNDED_JOINT (joint, a) {
        FOR_EACH_ROW (row, joint) {
            if (!row->active && row->impulse != 0 && !has_acted(row, stage) &&
                row->impulse * side_in_need(a, joint, row) < 0) {
                rtk_set_impulse(a, joint, row, 0);
                any = true;
            }
        }
    }
    return any;
}

static bool raise_inertia(assembly *a) {
    if (!rtk_raise_flywheels(a)) {
        return false;
    }
    rtk_weigh_assembly(a);
    return true;
}

/* Returns whether any contact changed. */
static bool mend_friction(assembly *a, bool (*mend)(assembly *, assembly_joint *)) {
    bool changed = false;
    FOR_EACH_TAKEN_CONTACT (joint, a) {
        changed = mend(a, joint) || changed;
    }
    return changed;
}

void rtk_solve_stage(assembly *a, assembly_stage stage, bool begun) {
    bool activated = false;
    begun = !mend_friction(a, rtk_renew_friction) && begun;
    for (int round = 1;; round++) {
        if (round > 1 || !begun) {
            rtk_begin_solving(a);
        }
        rtk_cholesky_backward(&a->matrix);
        if (stop_at_bounds(a, stage, round > LAST_ROUND)) {
            continue;
        }
        apply_solution(a);

        /* Friction that drives a body backwards would add energy, so it is never accepted. */
        if (mend_friction(a, rtk_grip_friction) ||
            (round > OPEN_ROUNDS && drop_runaways(a, stage))) {
            continue;
        }
        rtk_gather_nodes(a);
        rtk_find_stiffness(a);
        bool activates = round <= OPEN_ROUNDS && activate_needed_rows(a, stage);
        if (activates && !activated) {
            activate_touching_limits(a);
            activated = true;
        }
        bool changes = (round <= FRICTION_ROUNDS && mend_friction(a, rtk_fit_friction)) ||
                       (round <= INERTIA_ROUNDS && raise_inertia(a));
        if (!changes && !activates) {
            return;
        }
    }
}

void rtk_solve_bounds(assembly *a) {
    bool changed = true;
    for (int round = 1; changed; round++) {
        rtk_begin_solving(a);
        rtk_cholesky_backward(&a->matrix);
        if (!stop_at_bounds(a, AFTER_MOVE, round > LAST_ROUND)) {
            apply_solution(a);
            changed = round <= OPEN_ROUNDS && activate_needed_rows(a, AFTER_MOVE);
        }
    }
    rtk_gather_nodes(a);
}

void rtk_solve_again(assembly *a) {
    rtk_begin_stage(a, BEFORE_MOVE_AGAIN);
    rtk_solve_stage(a, BEFORE_MOVE_AGAIN, false);
    rtk_store_velocities(a);
}
