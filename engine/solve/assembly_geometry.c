/* Where an assembly's rows stand, and which ways they push. */
#include "engine/solve/assembly.h"

enum {
    UNIT_TO_ANCHOR = UNIT_BITS - ANCHOR_BITS,
    ROW_ENTRY_BITS = LONG_UNIT_BITS - 2, /* so that thirteen squares add up to less than 1 */
};

/* All that Q7.24 holds. A longer arm keeps the joint's anchors together, but turns too little. */
#define MAX_ARM (127 * (rtk_fine)FINE_ONE)

static const vec3 world_axes[] = {{UNIT_ONE, 0, 0}, {0, UNIT_ONE, 0}, {0, 0, UNIT_ONE}};

static vec3 narrow_arm(rtk_fine3 arm) {
    if (!fine3_within(arm, MAX_ARM / 2)) {
        rtk_fine length = 0;
        vec3 direction = rtk_direction_of(arm, &length);
        arm = length > MAX_ARM ? fine3_along(direction, MAX_ARM) : arm;
    }
    return fine3_narrow(arm, FINE_BITS - ANCHOR_BITS);
}

static coordinate coordinate_of(const assembly_joint *joint, int id, const joint_frame f[SIDES]) {
    const joint_frame *a = &f[SIDE_A];
    const joint_frame *b = &f[SIDE_B];
    if (within(id, ROW_GAP, ROW_GAP + 2)) {
        rtk_fine3 gap = fine3_sub(b->anchor, a->anchor);
        return (coordinate){(rtk_fine[]){gap.x, gap.y, gap.z}[id - ROW_GAP],
                            world_axes[id - ROW_GAP]};
    }
    if (id < RTK_JOINT_AXES) {
        coordinate found = rtk_joint_axis_position((rtk_axis)id, a, b);
        found.value = id == RTK_AXIS_TWIST ? unwrapped(found.value, joint->angle) : found.value;
        return found;
    }
    if (id >= ROW_AIM) {
        return rtk_joint_aim(joint->source->record->target, id - ROW_AIM, a, b);
    }
    if (id >= ROW_TURN) {
        return id >= ROW_LEAN ? rtk_joint_lean(id - ROW_LEAN + 1, a, b)
                              : rtk_joint_turn(id - ROW_TURN, a, b);
    }
    return id == ROW_CONE ? rtk_joint_swing(a, b) : rtk_joint_position(RTK_JOINT_DISTANCE, a, b);
}

static void place_frames(const assembly *a, const assembly_joint *joint, bool foreseen,
                         joint_frame frames[SIDES]) {
    bool prefetches = looks_ahead(joint - a->joints, a->joint_count);
    if (prefetches) {
        prefetch(joint + COLUMNS_AHEAD, sizeof *joint / CACHE_LINE);
    }
    for (int side = 0; side < SIDES; side++) {
        if (prefetches) {
            const assembly_body *coming = body_of(a, joint + COLUMNS_AHEAD / 2, side);
            prefetch(foreseen ? &coming->foreseen : &coming->pose, 2);
        }
        const assembly_body *body = body_of(a, joint, side);
        const mass_pose *pose = foreseen ? &body->foreseen : &body->pose;
        place_anchor(&frames[side], &joint->frames[side], pose);
        if (joint->turns) {
            place_axes(&frames[side], &joint->frames[side], pose);
        }
    }
}

static void point_row(joint_row *row, coordinate found) {
    vec3 axis = vec3_scale(found.axis, 1, UNIT_TO_ANCHOR);
    vec3 none = {0, 0, 0};
    bool angle = measures_angle(row->coordinate);
    row->value = found.value;
    row->push = angle ? none : axis;
    row->twist[SIDE_B] = angle ? axis : none;
    row->twist[SIDE_A] = vec3_negate(row->twist[SIDE_B]);
}

/* A general joint's or a slider's rail turns with A, so it pushes A where B is. */
static bool has_rail(const assembly_joint *joint) {
    const joint_record *record = joint->source != NULL ? joint->source->record : NULL;
    return record != NULL &&
           (record->kind == RTK_JOINT_SLIDER || record->kind == RTK_JOINT_GENERAL);
}

static void measure_gear(joint_row *row, fix16_t ratio, const joint_frame frames[SIDES]) {
    gear_gradient gradient = rtk_gear_gradient(ratio, &frames[SIDE_A], &frames[SIDE_B]);
    row->push = gradient.push;
    row->twist[SIDE_A] = gradient.twist_a;
    row->twist[SIDE_B] = gradient.twist_b;
}

void rtk_measure_rows(const assembly *a, assembly_joint *joint, bool foreseen) {
    joint_frame frames[SIDES];
    place_frames(a, joint, foreseen, frames);
    rtk_fine3 gap = fine3_sub(frames[SIDE_B].anchor, frames[SIDE_A].anchor);
    joint->arms[SIDE_A] =
        narrow_arm(has_rail(joint) ? fine3_add(frames[SIDE_A].arm, gap) : frames[SIDE_A].arm);
    joint->arms[SIDE_B] = narrow_arm(frames[SIDE_B].arm);
    coordinate found = {0};
    FOR_EACH_ROW (row, joint) {
        if (row->coordinate == ROW_GEAR) {
            measure_gear(row, joint->source->record->ratio, frames);
        } else {
            bool repeats = row > joint->rows && row[-1].coordinate == row->coordinate;
            found = repeats ? found : coordinate_of(joint, row->coordinate, frames);
            point_row(row, found);
        }
    }
    if (joint->source != NULL && counts_turns(joint->source->record)) {
        joint->angle = coordinate_of(joint, RTK_AXIS_TWIST, frames).value;
    }
}

void rtk_foresee_rows(const assembly *a, assembly_joint *joint) {
    joint_frame frames[SIDES];
    place_frames(a, joint, true, frames);
    FOR_EACH_ROW (row, joint) {
        bool holds = row->role <= ROW_LIMIT && row->coordinate != ROW_GEAR &&
                     (row->active || row->coordinate == ROW_DISTANCE);
        row->foreseen = holds ? coordinate_of(joint, row->coordinate, frames).value : row->value;
    }
}

/* In the axes of the body's spin. */
static ALWAYS_INLINE vec3 moment_of(const assembly_body *body, const assembly_joint *joint,
                                    const joint_row *row, int side) {
    vec3 moment = row->twist[side];
    if ((row->push.x | row->push.y | row->push.z) != 0) {
        vec3 of_push = vec3_cross(joint->arms[side], row->push, ANCHOR_BITS);
        moment = side == SIDE_A ? vec3_sub(moment, of_push) : vec3_add(moment, of_push);
    }
    return body->record->cache.round ? moment : mat3_to_local(spin_axes_of(body), moment);
}

rtk_fine rtk_side_speed(const assembly *a, const assembly_joint *joint, const joint_row *row,
                        int side, const solver_velocity *velocity) {
    const assembly_body *body = body_of(a, joint, side);
    vec3 moment = moment_of(body, joint, row, side);
    rtk_fine3 turn = radians_turned(velocity->angular, body->record);
    rtk_fine linear = shift_down(vec3_dot_wide(row->push, velocity->linear), ANCHOR_BITS);
    return (side == SIDE_A ? -linear : linear) + fine_multiply(turn.x, moment.x, ANCHOR_BITS) +
           fine_multiply(turn.y, moment.y, ANCHOR_BITS) +
           fine_multiply(turn.z, moment.z, ANCHOR_BITS);
}

static void project_onto_free_spin(const solver_body *body, int64_t angular[3]) {
    mat3 free_spin = free_spin_of(body);
    rtk_fine3 free = fine3_to_local(&free_spin, (rtk_fine3){angular[0], angular[1], angular[2]});
    angular[0] = free.x;
    angular[1] = free.y;
    angular[2] = free.z;
}

/* The weights are raised by `lift` bits, so that the largest fills its word. The entries then have
 * this many fractional bits, and `lift` more. */
enum {
    JACOBIAN_LIFT = 31,
    ENTRY_BITS = ANCHOR_BITS + JACOBIAN_LIFT + WEIGHT_BITS - 64
};

static ALWAYS_INLINE void weigh_side(const assembly_body *body, const assembly_joint *joint,
                                     joint_row *row, int side, int lift) {
    vec3 push = side == SIDE_A ? vec3_negate(row->push) : row->push;
    vec3 moment = moment_of(body, joint, row, side);
    const int32_t entries[] = {push.x, push.y, push.z, moment.x, moment.y, moment.z};
    UNROLLED
    for (int k = 0; k < FREEDOMS; k++) {
        row->jacobian[side][k] =
            mul_high(shift_up(entries[k], JACOBIAN_LIFT), shift_up(body->weight[k], lift));
    }
    if ((body->solver->frame.locks & RTK_LOCK_SPIN) != 0) {
        project_onto_free_spin(body->solver, row->jacobian[side] + FIRST_ANGULAR);
    }
}

/* The row's give counts as a thirteenth entry. */
static void normalize_row(joint_row *row, int entry_bits) {
    const int least_bits = 16; /* of a row that can move nothing */
    uint64_t all = 0;
    UNROLLED
    for (int side = 0; side < SIDES; side++) {
        UNROLLED
        for (int k = 0; k < FREEDOMS; k++) {
            all |= magnitude64(row->jacobian[side][k]);
        }
    }
    int bits = max32(bit_length(all), least_bits);
    if (row->give != 0) {
        bits = max32(bits, bit_length((uint64_t)row->give) + entry_bits - WEIGHT_BITS);
    }
    int up = max32(ROW_ENTRY_BITS - bits, 0);
    int down = min32(max32(bits - ROW_ENTRY_BITS, 0), 63);
    UNROLLED
    for (int side = 0; side < SIDES; side++) {
        UNROLLED
        for (int k = 0; k < FREEDOMS; k++) {
            row->jacobian[side][k] = shift_up(row->jacobian[side][k], up) >> down;
        }
    }
    row->exponent = LONG_UNIT_BITS - entry_bits - up + down;
    long_unit give =
        row->give != 0 ? rescaled(row->give, LONG_UNIT_BITS - WEIGHT_BITS - row->exponent) : 0;
    row->softness = long_scale(give, give);
}

void rtk_weigh_rows(const assembly *a, assembly_joint *joint) {
    const assembly_body *bodies[] = {body_of(a, joint, SIDE_A), body_of(a, joint, SIDE_B)};
    uint64_t all = 0;
    UNROLLED
    for (int k = 0; k < FREEDOMS; k++) {
        all |= (uint64_t)(bodies[SIDE_A]->weight[k] | bodies[SIDE_B]->weight[k]);
    }
    int lift = LONG_UNIT_BITS - bit_length(all);
    FOR_EACH_ROW (row, joint) {
        row->outer_speed = conveyor_speed(joint, row);
        UNROLLED
        for (int side = 0; side < SIDES; side++) {
            const assembly_body *body = bodies[side];
            if (body->dynamic) {
                weigh_side(body, joint, row, side, lift);
            } else if (body->record->type == RTK_BODY_KINEMATIC) {
                row->outer_speed += rtk_side_speed(a, joint, row, side, &body->solver->velocity);
            }
        }
        normalize_row(row, ENTRY_BITS + lift);
    }
}

void rtk_weigh_assembly(assembly *a) {
    FOR_EACH_JOINT (joint, a) {
        rtk_weigh_rows(a, joint);
    }
    a->factored = false;
}

enum {
    SUM_BITS = 9 /* dropped while a joint's impulses are added, so that they cannot overflow */
};

static ALWAYS_INLINE void add_along(rtk_fine3 *sum, vec3 direction, int64_t amount) {
    const int lift = 64 - ANCHOR_BITS - SUM_BITS;
    sum->x += mul_high(amount, shift_up(direction.x, lift));
    sum->y += mul_high(amount, shift_up(direction.y, lift));
    sum->z += mul_high(amount, shift_up(direction.z, lift));
}

void rtk_sum_impulses(assembly_joint *joint) {
    rtk_fine3 pull = {0, 0, 0};
    rtk_fine3 twist = {0, 0, 0};
    FOR_EACH_ROW (row, joint) {
        add_along(&pull, row->push, row->impulse + row->correction);
        add_along(&twist, row->twist[SIDE_B], row->impulse + row->correction);
    }
    joint->pull = fine3_times(fine3_clamp(pull, MAX_JOINT_IMPULSE >> SUM_BITS), 1 << SUM_BITS);
    joint->twist = fine3_times(fine3_clamp(twist, MAX_JOINT_IMPULSE >> SUM_BITS), 1 << SUM_BITS);
}
