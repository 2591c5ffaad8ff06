/* The stages of a pass, for one assembly. In each substep its velocities are made to suit the
 * joints twice: before the bodies move, and again at their new poses. */
#include "engine/solve/assembly_contacts.h"
#include "engine/solve/impact.h"

enum {
    /* A joint in a loop is a spring under which the loop's mass would swing at about 200 Hz. Were
     * it rigid, the rounding of two hinges' frames would jam a door. This is the root of its
     * compliance times that mass. */
    LOOP_GIVE = UNIT_ONE / 6,
    MOST_LEVERAGE = 16,

    DRAWING_SPEED = FINE_ONE / 1024, /* a correction that keeps an assembly awake */
    DRAWING_TURN = FINE_ONE / 256,
};

static void start_body(assembly_body *body, const joint_context *context) {
    const motion_record *motion = context->entries[body->slot].motion;
    body->pose = (mass_pose){motion->center, motion->rotation, motion->cache.axes};
    body->foreseen = body->pose;
    body->tumbles = tumbles(body->record);
    unpack(&body->solver->base, body->flywheel);
}

static void start_joint(const assembly *a, assembly_joint *joint, const joint_context *context) {
    const body_record *bodies[] = {body_of(a, joint, SIDE_A)->record,
                                   body_of(a, joint, SIDE_B)->record};
    joint->mass_bits = mass_bits_of(bodies[SIDE_A], bodies[SIDE_B]);
    if (joint->contact != NULL) {
        joint->surface_slip = rtk_surface_slip(context->contacts, joint->contact->source);
        rtk_start_contact(a, joint);
        return;
    }
    rtk_define_rows(joint, context->timing);
    joint->frames[SIDE_A] = joint->frames[SIDE_B] = (local_frame){.rotation = QUAT_IDENTITY};
    if (joint->source != NULL) {
        const joint_record *record = joint->source->record;
        axis_record twist =
            record->axis_count > 0 ? record->axes[RTK_AXIS_TWIST] : position_axis(record);
        joint->angle = counts_turns(record) ? counted_angle(record) : middle_of(&twist);
        joint->frames[SIDE_A] = local_frame_of(record->frame_a, bodies[SIDE_A]);
        joint->frames[SIDE_B] = local_frame_of(record->frame_b, bodies[SIDE_B]);
    }
    rtk_measure_rows(a, joint, false);
    for (int side = 0; side < SIDES; side++) {
        joint->arm_lengths[side] = saturate32(rtk_length_of(vec3_widen(joint->arms[side])));
        if (joint->source != NULL && joint->source->record->kind == RTK_JOINT_BALL) {
            body_of(a, joint, side)->ball_joints++;
        }
    }
}

static long_unit row_dot(const long_unit *a, const long_unit *b) {
    return long_dot(a, b, SIDES * FREEDOMS);
}

/* Takes from a Jacobian its parts along some orthonormal ones, as in Gram-Schmidt. Returns the
 * square of the length that is left. */
static long_unit orthogonalize(const joint_row *row, long_unit basis[][SIDES * FREEDOMS],
                               uint32_t count) {
    long_unit *rest = basis[count];
    for (int k = 0; k < SIDES * FREEDOMS; k++) {
        rest[k] = row->jacobian[k / FREEDOMS][k % FREEDOMS];
    }
    for (uint32_t i = 0; i < count; i++) {
        long_unit along = row_dot(rest, basis[i]);
        for (int k = 0; k < SIDES * FREEDOMS; k++) {
            rest[k] -= long_scale(along, basis[i][k]);
        }
    }
    return max64(row_dot(rest, rest), LEAST_PIVOT);
}

/* A spring's frequency is that of its two bodies alone, as far as the joint's locks let them move.
 * So a door's spring meets the door's inertia about its hinge. */
static void tune_springs(const assembly *a, assembly_joint *joint) {
    int64_t strengths[MAX_JOINT_ROWS] = {0};
    FOR_EACH_ROW (row, joint) {
        strengths[row - joint->rows] = row->give;
        row->give = 0;
    }
    rtk_weigh_rows(a, joint);
    long_unit basis[RTK_JOINT_AXES + 1][SIDES * FREEDOMS];
    uint32_t locks = 0;
    FOR_EACH_ROW (row, joint) {
        if (row->role == ROW_LOCK) {
            inverse_root scale = rtk_inverse_root(orthogonalize(row, basis, locks));
            for (int k = 0; k < SIDES * FREEDOMS; k++) {
                basis[locks][k] = times_inverse_root(basis[locks][k], scale);
            }
            locks++;
        } else if (row->role == ROW_SPRING) {
            int64_t length = rtk_sqrt64((uint64_t)orthogonalize(row, basis, locks));
            int64_t give = shift_up(length, 31) / max64(strengths[row - joint->rows], 1);
            row->give = rescaled(give, WEIGHT_BITS + SPRING_BITS - LONG_UNIT_BITS + row->exponent);
        }
    }
}

/* A load far from a small loop has leverage, so the loop is stiffer by that. */
static void soften_loop(assembly_joint *joint) {
    const loop_load *loop = &joint->loop;
    int64_t root = rtk_sqrt64((uint64_t)loop->mass << FIX16_BITS);
    int64_t give = shift_up(LOOP_GIVE, WEIGHT_BITS + FIX16_BITS - UNIT_BITS) / root;
    int64_t linear = max64(rtk_mul_div(give, loop->size, loop->reach), give / MOST_LEVERAGE);
    int64_t angular = max64(rtk_mul_div(give, FINE_ONE, loop->reach), 1);
    FOR_EACH_ROW (row, joint) {
        if (row->role != ROW_SPRING) {
            row->give = measures_angle(row->coordinate) ? angular : linear;
        }
    }
}

static bool has_spring(const assembly_joint *joint) {
    bool found = false;
    FOR_EACH_ROW (row, joint) {
        found = found || row->role == ROW_SPRING;
    }
    return found;
}

void rtk_assembly_prepare(assembly *a, const joint_context *context) {
    FOR_EACH_BODY (body, a) {
        start_body(body, context);
    }
    rtk_start_masses(a);
    if (a->first_contact < a->joint_count) {
        a->energy = rtk_assembly_energy(a, true);
    }
    FOR_EACH_JOINT (joint, a) {
        start_joint(a, joint, context);
        if (has_spring(joint)) {
            tune_springs(a, joint);
        }
        if (joint->loop.mass != 0) {
            soften_loop(joint);
        }
    }
    rtk_find_stiffness(a);
    rtk_remember_stiffness(a);
    rtk_fit_flywheels(a);
    rtk_weigh_assembly(a);
    if (a->has_loops && !a->cut) {
        rtk_limit_strains(a);
    }
}

void rtk_assembly_before_move(assembly *a, const joint_context *context) {
    FOR_EACH_TAKEN_CONTACT (joint, a) {
        rtk_note_impacts(a, joint, context->contacts->impact_speed);
    }
    rtk_load_velocities(a);
    rtk_calm_links(a);
    FOR_EACH_JOINT (joint, a) {
        FOR_EACH_ROW (row, joint) {
            rtk_apply_impulse(a, joint, row, row->impulse);
        }
    }
    if (a->cut) {
        rtk_average_shares(a);
    }
    rtk_begin_stage(a, BEFORE_MOVE);
    if (a->web_steps > 0) {
        rtk_converge_web(a);
    }
    rtk_solve_stage(a, BEFORE_MOVE, false);
    rtk_store_velocities(a);
}

/* Returns whether an impact of this pass has reached the assembly. */
static bool read_offsets(const assembly *a, const impact_state *impacts) {
    bool any = false;
    FOR_EACH_BODY (body, a) {
        if (body->solver->struck != 0) {
            body->offset = impacts->struck.items[body->solver->struck - 1].offset;
            any = true;
        }
    }
    return any;
}

/* Were the lanes to see the correction, they would push back on it as if it were a load. */
void rtk_assembly_correct(assembly *a, const joint_context *context) {
    rtk_couple_flywheels(a);
    bool struck = read_offsets(a, context->impacts);
    if (struck && a->first_contact < a->joint_count) {
        rtk_load_velocities(a);
        rtk_solve_again(a);
    }
    rtk_add_correction(a);
}

/* A gear has no position, so its error is the sum of its slip. */
static void follow_gear(const assembly *a, const assembly_joint *joint) {
    const rtk_fine most_slip = FINE_ONE;
    joint_row *row = joint->rows;
    for (int side = 0; side < SIDES; side++) {
        solver_velocity travel = unfollowed_travel(body_of(a, joint, side));
        row->value += rtk_side_speed(a, joint, row, side, &travel);
    }
    row->value = clamp64(row->value, -most_slip, most_slip);
}

static void follow_bodies(const assembly *a) {
    FOR_EACH_JOINT (joint, a) {
        if (joint->rows->coordinate == ROW_GEAR) {
            follow_gear(a, joint);
        } else if (joint->contact != NULL) {
            rtk_follow_contact(a, joint);
        }
    }
    FOR_EACH_BODY (body, a) {
        solver_velocity travel = unfollowed_travel(body);
        body->pose = rtk_pose_after(body, &travel);
        body->followed = body->solver->travel;
        rtk_precess_body(body);
    }
    FOR_EACH_JOINT (joint, a) {
        if (joint->contact != NULL) {
            rtk_place_contact(a, joint);
        } else {
            rtk_measure_rows(a, joint, false);
        }
    }
}

/* After the move an elastic row has acted as a damper. Its spring is no tighter than it was, and a
 * limit that has just been reached keeps the least impulse that shows so. */
static void unwind(joint_row *row) {
    if (row->role == ROW_LOCK) {
        row->impulse = row->relaxed;
    } else if (row->role < ROW_SPRING && abs64(row->impulse) > abs64(row->relaxed)) {
        row->impulse = row->relaxed != 0 ? row->relaxed : row->side;
    }
}

void rtk_assembly_after_move(assembly *a, const joint_context *context) {
    (void)context;
    follow_bodies(a);
    rtk_load_velocities(a);
    rtk_fit_flywheels(a);
    rtk_weigh_assembly(a);
    rtk_begin_stage(a, AFTER_MOVE);
    rtk_solve_stage(a, AFTER_MOVE, rtk_settle_correction(a));
    rtk_bounce(a);
    rtk_remember_stiffness(a);
    rtk_store_velocities(a);
    FOR_EACH_JOINT (joint, a) {
        FOR_EACH_ROW (row, joint) {
            row->correction = 0;
            if (is_elastic(a, row)) {
                unwind(row);
            }
        }
        joint->force = fine3_add(joint->force, joint->pull);
        joint->torque = fine3_add(joint->torque, joint->twist);
    }
    FOR_EACH_TAKEN_CONTACT (joint, a) {
        joint->contact->total += contact_load(joint);
    }
}

static bool is_drawing(const assembly *a) {
    bool drawing = false;
    FOR_EACH_BODY (body, a) {
        solver_velocity correction = pack(body->correction);
        drawing = drawing || !fine3_within(vec3_widen(correction.linear), DRAWING_SPEED) ||
                  !fine3_within(radians_turned(correction.angular, body->record), DRAWING_TURN);
    }
    return drawing;
}

static void store_joint(const assembly_joint *joint, const settings_cache *timing) {
    const joint_record *record = joint->source->record;
    joint_result *result = joint->source->result;
    FOR_EACH_ROW (row, joint) {
        *row->stored = row->impulse;
    }
    if (record->kind == RTK_JOINT_GEAR) {
        extras_of(result)->drives[GEAR_SLIP] = joint->rows->value;
    }
    if (counts_turns(record)) {
        joint->source->quarter_turns = quarter_turns_in(joint->angle);
    }
    result->force = reaction_of(joint->force, joint->mass_bits, timing);
    if (result->has_extras) {
        extras_of(result)->torque = reaction_of(joint->torque, joint->mass_bits, timing);
    }
}

void rtk_assembly_finish(assembly *a, const joint_context *context) {
    bool drawing = is_drawing(a);
    FOR_EACH_JOINT (joint, a) {
        if (joint->source != NULL) {
            store_joint(joint, context->timing);
        } else if (joint->contact != NULL) {
            rtk_store_contact(a, joint);
        }
    }
    if (a->first_contact < a->joint_count && rtk_part_assembly(a, context)) {
        drawing = drawing || is_drawing(a);
    }
    FOR_EACH_JOINT (joint, a) {
        if (joint->source != NULL) {
            joint->source->drawing = drawing;
        }
    }
}
