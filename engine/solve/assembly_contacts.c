/* The points of a contact that an assembly solves, and the way from its records and back.
 *
 * A point may close its gap and no more. Beyond that it is a spring and a damper, as in the lanes,
 * but tuned to the whole assembly's mass. The spring gives only so far, and is rigid under any
 * greater load. What lies deeper is removed by moving the bodies, which gives them no speed
 * (assembly_parting.c).
 *
 * The lanes keep a contact's arms as they are for a whole pass. Two links of one assembly may turn
 * together, and such arms would then resist that. So in an inner contact both arms end at one
 * point, which makes any rigid motion of the pair leave the gap alone. */
#include "engine/solve/assembly_contacts.h"

#include "engine/world/contacts.h"

enum {
    /* For a substep the damper resists as 2^this times the assembly's mass would. With the spring's
     * rate, that is about 60 Hz and a damping ratio of 20. */
    DAMPER_BITS = 6,
    SPRING_RATE = UNIT_ONE / 26, /* the share of its depth that an unloaded point recovers */
    SUNK_LEAK_BITS = 6,

    STORED_BITS = 26, /* so that a record's four impulses can be merged */
};

static int rows_against(const constraint *source, resistance_kind kind) {
    const manifold_record *geometry = source->manifold;
    switch (kind) {
    case AGAINST_SLIDING:
        return geometry->friction > 0 ? 2 : 0;
    case AGAINST_TWISTING:
        return geometry->twist_limit > 0 && geometry->twist_lever > 0;
    default:
        return geometry->roll_limit > 0 && geometry->roll_lever > 0 ? 2 : 0;
    }
}

uint32_t rtk_count_contact_rows(const constraint *source) {
    uint32_t count = source->points;
    for (int kind = 0; kind < RESISTANCE_KINDS; kind++) {
        count += (uint32_t)rows_against(source, (resistance_kind)kind);
    }
    return count;
}

/* The unit of mass of a record's impulses. */
static rtk_wide reduced_mass(const assembly *a, const assembly_joint *joint) {
    rtk_wide of_a = body_of(a, joint, SIDE_A)->record->cache.mass;
    rtk_wide of_b = body_of(a, joint, SIDE_B)->record->cache.mass;
    return of_b != 0 ? max64(rtk_mul_div(of_a, of_b, of_a + of_b), 1) : of_a;
}

static int64_t from_record(const assembly_joint *joint, rtk_wide mass, int32_t stored) {
    int64_t impulse =
        rtk_mul_shift(shift_up(stored, JOINT_IMPULSE_BITS - FINE_BITS), mass, joint->mass_bits);
    return clamp64(rescaled(impulse, impulse_scale(joint->contact->source->contact)),
                   -MAX_JOINT_IMPULSE / 4, MAX_JOINT_IMPULSE / 4);
}

static rtk_fine3 vector_from_record(const assembly_joint *joint, rtk_wide mass, vec3 stored) {
    return (rtk_fine3){from_record(joint, mass, stored.x), from_record(joint, mass, stored.y),
                       from_record(joint, mass, stored.z)};
}

static void define_rows(const assembly *a, assembly_joint *joint) {
    assembly_contact *contact = joint->contact;
    const manifold_record *geometry = contact->source->manifold;
    contact->give = root_of_ratio(1, a->mass, 2 * WEIGHT_BITS + FIX16_BITS - DAMPER_BITS);
    FOR_EACH_ROW (row, joint) {
        bool is_point = row < joint->rows + contact->source->points;
        *row = (joint_row){.coordinate = ROW_SURFACE,
                           .role = is_point ? ROW_POINT : ROW_FRICTION,
                           .side = 1,
                           .give = contact->give,
                           .most = MAX_JOINT_IMPULSE};
    }
    const unit limits[] = {geometry->friction, geometry->twist_limit, geometry->roll_limit};
    const int32_t levers[] = {0, geometry->twist_lever, geometry->roll_lever};
    joint_row *next = joint->rows + contact->source->points;
    for (int kind = 0; kind < RESISTANCE_KINDS; kind++) {
        int count = rows_against(contact->source, (resistance_kind)kind);
        contact->resistances[kind] = (resistance){
            .rows = next, .row_count = count, .limit = limits[kind], .lever = levers[kind]};
        next += count;
    }
}

/* The column acts at the middle of the points, so each point's row has a torque too. As in the
 * lanes, that is the one which the manifold was built with. */
static void place_points(const assembly *a, assembly_joint *joint, int side) {
    const constraint *source = joint->contact->source;
    const manifold_record *geometry = source->manifold;
    const mat3 *axes = &body_of(a, joint, side)->solver->frame.axes;
    vec3 frozen = side == SIDE_A ? geometry->normal_a : geometry->normal_b;
    vec3 turned = vec3_sub(mat3_to_local(axes, geometry->normal), frozen);
    vec3 anchors[MAX_POINTS];
    for (uint32_t i = 0; i < source->points; i++) {
        anchors[i] = side == SIDE_A ? geometry->points[i].anchor_a : geometry->points[i].anchor_b;
    }
    joint->arms[side] = mat3_to_world(axes, rtk_centroid(anchors, source->points));
    vec3 at_middle = vec3_cross(joint->arms[side], geometry->normal, UNIT_BITS);
    for (uint32_t i = 0; i < source->points; i++) {
        joint_row *row = &joint->rows[i];
        vec3 twist =
            vec3_sub(mat3_to_world(axes, vec3_cross(anchors[i], frozen, UNIT_BITS)), at_middle);
        rtk_fine opened =
            shift_down(vec3_dot_wide(anchors[i], turned), ANCHOR_BITS + UNIT_BITS - FINE_BITS);
        row->twist[side] = side == SIDE_A ? vec3_negate(twist) : twist;
        row->value += side == SIDE_A ? -opened : opened;
    }
}

/* The point stays with a ball, whose arm must lie along the normal, or with the quicker to turn. */
static int follower_of(const assembly *a, const assembly_joint *joint) {
    rtk_fine spins[SIDES];
    for (int side = 0; side < SIDES; side++) {
        const assembly_body *body = body_of(a, joint, side);
        rtk_fine3 spin = radians_turned(body->solver->base.angular, body->record);
        spins[side] = body->record->cache.round ? INT64_MAX : fine3_taxicab(spin);
    }
    return spins[SIDE_A] < spins[SIDE_B] ? SIDE_A : SIDE_B;
}

void rtk_place_contact(const assembly *a, assembly_joint *joint) {
    if (joint->contact->inner) {
        int follower = joint->contact->follower;
        int leader = SIDE_B - follower;
        rtk_fine3 point = fine3_add(body_of(a, joint, leader)->pose.center,
                                    fine3_from_anchor(joint->arms[leader]));
        joint->arms[follower] =
            fine3_narrow(fine3_sub(point, body_of(a, joint, follower)->pose.center), TO_ANCHOR);
        FOR_EACH_POINT (row, joint) {
            row->twist[follower] = vec3_negate(row->twist[leader]);
        }
    }
    rtk_follow_friction(a, joint);
}

void rtk_start_contact(const assembly *a, assembly_joint *joint) {
    const constraint *source = joint->contact->source;
    const contact_record *record = source->contact;
    const manifold_record *geometry = source->manifold;
    rtk_wide mass = reduced_mass(a, joint);
    define_rows(a, joint);
    for (uint32_t i = 0; i < source->points; i++) {
        joint_row *row = &joint->rows[i];
        row->push = vec3_scale(geometry->normal, 1, UNIT_BITS - ANCHOR_BITS);
        row->value = shift_up((int64_t)geometry->points[i].separation + source->closing,
                              FINE_BITS - SEPARATION_BITS);
        row->impulse = from_record(joint, mass, record->normal_impulses[i]);
    }
    place_points(a, joint, SIDE_A);
    place_points(a, joint, SIDE_B);
    const rtk_fine3 impulses[RESISTANCE_KINDS] = {
        vector_from_record(joint, mass, record->friction_impulse),
        fine3_along(geometry->normal, from_record(joint, mass, record->twist_impulse)),
        vector_from_record(joint, mass, record->roll_impulse)};
    rtk_start_friction(joint, impulses);
    joint->contact->follower = follower_of(a, joint);
    rtk_place_contact(a, joint);
}

rtk_fine rtk_point_opening(const assembly *a, const assembly_joint *joint, const joint_row *row,
                           const solver_velocity moves[SIDES]) {
    rtk_fine opening = rtk_side_speed(a, joint, row, SIDE_A, &moves[SIDE_A]);
    if ((joint->contact->source->needs & NEEDS_B) != 0) {
        opening += rtk_side_speed(a, joint, row, SIDE_B, &moves[SIDE_B]);
    }
    return opening;
}

/* The follower's arm changes as the bodies move. This is what that adds to the travel of B's point
 * against A's, by the midpoint rule. */
static rtk_fine3 bend_of(const assembly *a, const assembly_joint *joint,
                         const solver_velocity travels[SIDES]) {
    if (!joint->contact->inner) {
        return (rtk_fine3){0, 0, 0};
    }
    int follower = joint->contact->follower;
    const assembly_body *body = body_of(a, joint, follower);
    rtk_fine3 turn = radians_turned(travels[follower].angular, body->record);
    rtk_fine3 shift =
        fine3_sub(vec3_widen(travels[SIDE_A].linear), vec3_widen(travels[SIDE_B].linear));
    return fine3_shift_down(rtk_cross_fine(fine3_to_world(spin_axes_of(body), turn), shift), 1);
}

static rtk_fine along_push(const joint_row *row, rtk_fine3 travel) {
    return shift_down(vec3_dot_wide(row->push, fine3_narrow(travel, 0)), ANCHOR_BITS);
}

void rtk_follow_contact(const assembly *a, assembly_joint *joint) {
    const solver_velocity travels[] = {unfollowed_travel(body_of(a, joint, SIDE_A)),
                                       unfollowed_travel(body_of(a, joint, SIDE_B))};
    rtk_fine bend = along_push(joint->rows, bend_of(a, joint, travels));
    FOR_EACH_POINT (row, joint) {
        row->value += rtk_point_opening(a, joint, row, travels) + bend;
    }
}

/* The impulse under which a point's spring has given all that it can. */
static int64_t full_spring_load(const assembly *a, const assembly_joint *joint) {
    int64_t speed = fine_scale(SPRING_TRAVEL, SPRING_RATE);
    return rtk_mul_shift(shift_up(speed, DAMPER_BITS + JOINT_IMPULSE_BITS - FINE_BITS), a->mass,
                         joint->mass_bits);
}

static rtk_fine gap_after_impacts(const assembly *a, const assembly_joint *joint,
                                  const joint_row *row) {
    const solver_velocity offsets[] = {body_of(a, joint, SIDE_A)->offset,
                                       body_of(a, joint, SIDE_B)->offset};
    return row->value + rtk_point_opening(a, joint, row, offsets);
}

/* A sunk contact has no spring, which might never unwind. It holds its load, but lets a little go
 * in each substep, so that it cannot stay braced against the joints. */
void rtk_begin_contact(assembly *a, assembly_joint *joint, assembly_stage stage) {
    int64_t sprung = full_spring_load(a, joint);
    bool sunk = sunk_depth(joint) > 0;
    unit rate = sunk ? 0 : SPRING_RATE;
    FOR_EACH_POINT (row, joint) {
        rtk_fine gap = stage == BEFORE_MOVE_AGAIN ? gap_after_impacts(a, joint, row) : row->value;
        row->foreseen = 0;
        row->speed = min64(-gap, 0);
        row->relaxed = row->impulse;
        if (stage != AFTER_MOVE) {
            row->speed += fine_scale(clamp64(-gap, 0, SPRING_TRAVEL), rate);
            row->relaxed =
                row->impulse - min64(sunk ? row->impulse >> SUNK_LEAK_BITS : row->impulse, sprung);
        }

        /* Braking a point that has yet to arrive would take its impact away. */
        row->waits = stage == AFTER_MOVE && gap >= IMPACT_SKIN && row->impulse <= 0;
        if (row->impulse < 0) {
            rtk_set_impulse(a, joint, row, 0);
        }
        row->relaxed = row->impulse != 0 ? row->relaxed : 0;
        set_active(a, row, row->impulse != 0);
    }
    rtk_begin_friction(a, joint);
}

static void foresee_points(const assembly *a, const assembly_joint *joint) {
    const solver_velocity travels[] = {foreseen_travel(body_of(a, joint, SIDE_A)),
                                       foreseen_travel(body_of(a, joint, SIDE_B))};
    rtk_fine bend = along_push(joint->rows, bend_of(a, joint, travels));
    FOR_EACH_POINT (row, joint) {
        row->foreseen = row->value + rtk_point_opening(a, joint, row, travels) + bend;
    }
}

void rtk_foresee_contact(const assembly *a, const assembly_joint *joint) {
    const solver_velocity travels[] = {foreseen_travel(body_of(a, joint, SIDE_A)),
                                       foreseen_travel(body_of(a, joint, SIDE_B))};
    rtk_fine3 bend = bend_of(a, joint, travels);
    FOR_EACH_ROW (row, joint) {
        row->foreseen = along_push(row, bend);
    }
}

bool rtk_contact_is_overdrawn(const assembly *a, const assembly_joint *joint) {
    int64_t most = contact_load(joint) + (full_spring_load(a, joint) >> 3);
    bool overdrawn = false;
    FOR_EACH_ROW (row, joint) {
        overdrawn = overdrawn || abs64(row->correction) > most;
    }
    return overdrawn;
}

void rtk_move_contact_ahead(const assembly *a, assembly_joint *joint) {
    FOR_EACH_ROW (row, joint) {
        row->active = false;
    }
    foresee_points(a, joint);
    FOR_EACH_POINT (row, joint) {
        rtk_fine spare = row->foreseen - min64(row->value, 0);
        row->active = spare < SPRING_TRAVEL / 2;
        row->foreseen = min64(spare, 0);
    }
}

/* In the record's units, before they are scaled. */
static int64_t to_record(const assembly_joint *joint, rtk_wide mass, int64_t impulse) {
    return rtk_mul_div(shift_down(impulse, JOINT_IMPULSE_BITS - FINE_BITS),
                       INT64_C(1) << joint->mass_bits, mass);
}

static vec3 vector_to_record(const assembly_joint *joint, rtk_wide mass, rtk_fine3 v, int scale) {
    return fine3_narrow((rtk_fine3){to_record(joint, mass, v.x), to_record(joint, mass, v.y),
                                    to_record(joint, mass, v.z)},
                        scale);
}

static void store_friction(const assembly_joint *joint, rtk_wide mass, int scale) {
    const constraint *source = joint->contact->source;
    vec3 impulses[RESISTANCE_KINDS];
    for (int kind = 0; kind < RESISTANCE_KINDS; kind++) {
        rtk_fine3 impulse = rtk_friction_impulse(&joint->contact->resistances[kind]);
        impulses[kind] = vector_to_record(joint, mass, impulse, scale);
    }
    source->contact->friction_impulse = impulses[AGAINST_SLIDING];
    source->contact->twist_impulse = vec3_dot(impulses[AGAINST_TWISTING], source->manifold->normal);
    source->contact->roll_impulse = impulses[AGAINST_ROLLING];
}

void rtk_store_contact(const assembly *a, const assembly_joint *joint) {
    constraint *source = joint->contact->source;
    rtk_wide mass = reduced_mass(a, joint);
    int64_t total =
        to_record(joint, mass, joint->contact->total) + shift_up(source->impulse, TOTAL_SHIFT);
    int scale = clamp32(bit_length((uint64_t)total) - STORED_BITS, 0, MAX_IMPULSE_SCALE);
    source->load = saturate32(rescaled(source->load, impulse_scale(source->contact) - scale));
    source->impulse = saturate32(total >> (TOTAL_SHIFT + scale));
    set_impulse_scale(source->contact, scale);
    rtk_fine least = INT64_MAX;
    FOR_EACH_POINT (row, joint) {
        source->contact->normal_impulses[row - joint->rows] = (int32_t)clamp64(
            shift_down(to_record(joint, mass, row->impulse), scale), 0, 1 << STORED_BITS);
        least = min64(least, row->value);
    }
    source->gap = saturate32(shift_down(least, FINE_BITS - SEPARATION_BITS));
    store_friction(joint, mass, scale);
    if (sunk_depth(joint) > 0) {
        source->contact->flags &= (uint16_t)~CONTACT_RECYCLABLE;
        source->contact->flags |= CONTACT_OVERLAPPING;
    } else {
        source->contact->flags &= (uint16_t)~CONTACT_OVERLAPPING;
    }
}
