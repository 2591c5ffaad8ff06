/* Keeps an assembly's joints closed.
 *
 * Bodies move in straight lines and anchors in arcs, so velocities that suit the joints now would
 * open them within the substep. The correction is the least change of velocity that prevents this
 * and removes any old error: one step of Newton's method, as in Andersen's RATTLE (1983). */
#include <string.h>

#include "engine/solve/assembly_contacts.h"

enum {
    ERROR_SHARE = UNIT_ONE / 4 * 3, /* of an old error, that a substep removes */
    UNSEEN_STRAIN = FINE_ONE / 256, /* that a row may claim beyond its error */

    /* Of any body, by one step of Newton's method, which is trusted no further. */
    MAX_TURN = FINE_ONE / 8,
    MAX_SHIFT = FINE_ONE / 2,
    LEAST_TURN = FINE_ONE / 512,
    DAMPING = 8, /* a damped step aims at the trusted turn over this */

    /* A projection ends once its rows miss by this in all, or that has stopped shrinking. */
    CLOSE_ENOUGH = FINE_ONE / 4096,
    MOST_IDLE_ROUNDS = 4,
    MOST_ROUNDS = 16,
};

static void foresee_poses(const assembly *a) {
    FOR_EACH_BODY (body, a) {
        solver_velocity travel = foreseen_travel(body);
        body->foreseen = rtk_pose_after(body, &travel);
    }
}

/* How far a row in a loop gives under its load, which is no error. */
static rtk_fine strain_of(const assembly_joint *joint, const joint_row *row) {
    if (row->give == 0 || row->role > ROW_LIMIT) {
        return 0;
    }
    int shift = impulse_shift(joint, row) + row->exponent - ROOT_BITS;
    return clamp64(rescaled(long_scale(row->impulse, row->softness), shift), -MAX_DRIFT, MAX_DRIFT);
}

/* How far a loop gives depends on what it carries. When that falls, as when a contact is gone,
 * impulses by which its joints oppose each other would stand for a strain that was never there. */
void rtk_limit_strains(const assembly *a) {
    FOR_EACH_JOINT (joint, a) {
        FOR_EACH_ROW (row, joint) {
            rtk_fine strain = abs64(strain_of(joint, row));
            if (strain > UNSEEN_STRAIN) {
                rtk_fine seen = max64(max64(row->lower - row->value, row->value - row->upper), 0);
                row->impulse =
                    rtk_mul_div(row->impulse, min64(2 * seen + UNSEEN_STRAIN, strain), strain);
            }
        }
    }
}

/* The error that a row should have at the end of the substep. One that is opening fast may be
 * closed fast. */
static rtk_fine aim_of(const assembly_joint *joint, const joint_row *row) {
    rtk_fine most =
        measures_angle(row->coordinate) ? MAX_ANGULAR_CORRECTION : MAX_LINEAR_CORRECTION;
    most += 2 * min64(abs64(row->foreseen - row->value), MAX_DRIFT);
    rtk_fine strain = strain_of(joint, row);
    rtk_fine old = error_of(row, row->value + strain);
    if (row->role == ROW_LIMIT && old * row->side > 0) {
        old = 0;
    }
    return old - clamp64(fine_scale(old, ERROR_SHARE), -most, most) - strain;
}

void rtk_find_correction(assembly *a) {
    FOR_EACH_JOINT (joint, a) {
        for (uint32_t i = 0; i < active_count(a, joint); i++) {
            const joint_row *row = &joint->rows[joint->active[i]];
            unknowns_of(a, joint)[i].value = weighted_speed(row, -miss_of(row));
        }
    }
    rtk_cholesky_forward(&a->matrix);
    rtk_cholesky_backward(&a->matrix);
    rtk_clear_nodes(a);
    FOR_EACH_JOINT (joint, a) {
        for (uint32_t i = 0; i < active_count(a, joint); i++) {
            joint_row *row = &joint->rows[joint->active[i]];
            row->correction = solved_impulse(a, joint, i);
            rtk_apply_impulse(a, joint, row, row->correction);
        }
    }
    rtk_gather_nodes(a);
}

static unit ratio_within(int64_t size, int64_t most) {
    return size <= most ? UNIT_ONE : (unit)rtk_mul_div(most, UNIT_ONE, size);
}

static rtk_fine turn_by_correction(const assembly_body *body) {
    const int64_t huge = INT64_C(1) << 52;
    rtk_fine turn = 0;
    for (int k = FIRST_ANGULAR; k < FREEDOMS; k++) {
        turn = max64(turn, fine_multiply(min64(abs64(body->change[k]), huge),
                                         inverse_radius(body, k), INVERSE_RADIUS_BITS));
    }
    return turn;
}

unit rtk_trusted_share(const assembly *a) {
    unit share = UNIT_ONE;
    rtk_fine shift = 0;
    FOR_EACH_BODY (body, a) {
        share = min32(share, ratio_within(turn_by_correction(body), body->trusted_turn));
        for (int k = 0; k < FREEDOMS; k++) {
            shift = max64(shift, abs64(body->change[k]));
        }
    }
    return min32(share, ratio_within(shift, MAX_SHIFT));
}

void rtk_take_step(const assembly *a, unit share) {
    FOR_EACH_BODY (body, a) {
        UNROLLED
        for (int k = 0; k < FREEDOMS; k++) {
            int64_t sum = body->correction[k] + fine_scale(body->change[k], share);
            body->correction[k] = (int32_t)clamp64(sum, -FINE_ONE, FINE_ONE);
        }
    }
}

/* A light link that is nearly in line with its load would be flung round, to no purpose. As in the
 * method of Levenberg and Marquardt, the step is found again with more inertia for such links. */
void rtk_damp_turns(assembly *a) {
    FOR_EACH_BODY (body, a) {
        int64_t factor = rtk_mul_div(turn_by_correction(body), DAMPING, body->trusted_turn);
        if (factor > 1) {
            rtk_multiply_inertia(body, factor);
        }
    }
}

/* Takes the rows at the foreseen poses, and with them any limit that would be passed there. */
static void move_rows_ahead(const assembly *a, assembly_joint *joint) {
    rtk_measure_rows(a, joint, true);
    FOR_EACH_ROW (row, joint) {
        row->foreseen = row->value;
        if (row->role == ROW_LIMIT && !row->active && !within(row->value, row->lower, row->upper)) {
            row->active = true;
            row->side = row->value < row->lower ? 1 : -1;
            row->aim = 0;
        }
        if (row->coordinate == ROW_GEAR ||
            (row->role == ROW_LIMIT && miss_of(row) * row->side > 0)) {
            row->foreseen = row->aim + (row->value - error_of(row, row->value));
        }
    }
}

/* Takes the rows at the foreseen poses, and returns the sum of their misses. A contact's count for
 * less, since the joints must hold even where it cannot. */
static rtk_fine look_ahead(const assembly *a) {
    foresee_poses(a);
    rtk_fine sum = 0;
    FOR_EACH_JOINT (joint, a) {
        (joint->contact != NULL ? rtk_move_contact_ahead : move_rows_ahead)(a, joint);
        FOR_EACH_ROW (row, joint) {
            sum += row->active ? abs64(miss_of(row)) / (joint->contact != NULL ? 4 : 1) : 0;
        }
    }
    return sum;
}

static void find_step_anew(assembly *a) {
    rtk_weigh_assembly(a);
    rtk_factor(a);
    rtk_find_correction(a);
}

static void step_ahead(assembly *a) {
    find_step_anew(a);
    if (rtk_trusted_share(a) < UNIT_ONE) {
        rtk_damp_turns(a);
        find_step_anew(a);
    }
    rtk_take_step(a, rtk_trusted_share(a));
}

/* For motion too violent for one step: several, each from where the last one leads. They may lead
 * astray, so the best is remembered, in `carried`. */
static void project_poses(assembly *a) {
    rtk_hold_masses(a);
    rtk_fine least = INT64_MAX;
    for (int round = 0, idle = 0;; round++) {
        rtk_fine miss = look_ahead(a);
        idle = miss < least - least / 16 ? 0 : idle + 1;
        if (miss < least) {
            least = miss;
            FOR_EACH_BODY (body, a) {
                memcpy(body->carried, body->correction, sizeof body->carried);
            }
        }
        if (miss <= CLOSE_ENOUGH || idle == MOST_IDLE_ROUNDS || round == MOST_ROUNDS) {
            break;
        }
        step_ahead(a);
    }
    FOR_EACH_BODY (body, a) {
        memcpy(body->correction, body->carried, sizeof body->carried);
    }
    rtk_restore_masses(a);
}

/* Turning a body must not take a rope's end far round the other. */
static void mind_short_rope(const assembly *a, const assembly_joint *joint) {
    const joint_row *row = joint->rows;
    for (int side = 0; side < SIDES && row->coordinate == ROW_DISTANCE && row->active; side++) {
        assembly_body *body = body_of(a, joint, side);
        rtk_fine turn =
            rtk_mul_div(row->value, 1 << ANCHOR_BITS, 4 * (int64_t)joint->arm_lengths[side] + 1);
        body->trusted_turn = clamp64(turn, LEAST_TURN, body->trusted_turn);
    }
}

/* A rope or a rod whose ends pass each other by a good part of its length in one substep. */
static bool swings_too_far(const joint_row *row) {
    return row->coordinate == ROW_DISTANCE && row->role <= ROW_LIMIT &&
           row->foreseen - max64(row->value, row->upper) > row->upper / 8 + FINE_ONE / 1024;
}

static void find_first_step(assembly *a) {
    FOR_EACH_BODY (body, a) {
        memset(body->correction, 0, sizeof body->correction);
        body->trusted_turn = MAX_TURN;
    }
    foresee_poses(a);
    a->violent = false;
    FOR_EACH_JOINT (joint, a) {
        if (joint->contact != NULL) {
            rtk_foresee_contact(a, joint);
            continue;
        }
        rtk_foresee_rows(a, joint);
        mind_short_rope(a, joint);
        FOR_EACH_ROW (row, joint) {
            row->aim = aim_of(joint, row);
            a->violent = a->violent || swings_too_far(row);
        }
    }
    rtk_find_correction(a);
}

void rtk_forget_correction(const assembly *a) {
    FOR_EACH_JOINT (joint, a) {
        FOR_EACH_ROW (row, joint) {
            row->correction = 0;
        }
    }
}

/* To close a joint of a taut loop takes a great pull. Links that have no inertia for that pull
 * would flap, and seem slack to the other solves, so a weight on them would never be stopped. */
static bool pulls_too_hard(const assembly *a) {
    if (a->has_loops) {
        rtk_find_stiffness(a);
    }
    return a->has_loops && rtk_lacks_inertia(a);
}

/* The flywheels last until the next substep's solve has found the pull for itself. */
static void stiffen(assembly *a) {
    rtk_remember_stiffness(a);
    rtk_forget_correction(a);
    rtk_load_velocities(a);
    rtk_gather_nodes(a);
    if (rtk_raise_flywheels(a)) {
        rtk_weigh_assembly(a);
        rtk_solve_again(a);
    }
}

void rtk_add_correction(assembly *a) {
    find_first_step(a);
    if (pulls_too_hard(a)) {
        stiffen(a);
        find_first_step(a);
    }
    a->violent = a->violent || rtk_trusted_share(a) < UNIT_ONE;
    if (a->violent) {
        project_poses(a);
    } else {
        rtk_take_step(a, UNIT_ONE);
    }
    FOR_EACH_BODY (body, a) {
        if (body->dynamic) {
            rtk_add_velocity(body, body->correction);
        }
    }
}
