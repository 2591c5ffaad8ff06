/* The kernel that turns contact records into rows. */
#ifndef RETICK_ENGINE_SOLVE_ROWS_PREPARE_H
#define RETICK_ENGINE_SOLVE_ROWS_PREPARE_H

#include "engine/solve/rows.h"

enum {
    COUPLING_ONE = 1 << COUPLING_BITS,
    FAR_APART = 1 << 30, /* the separation of a point that is not there */
};

/* One body of each lane, and its part in the contact. */
typedef struct side_lanes {
    lane3 axes[3];
    lane3 inverse_radii;
    lane3 normal;      /* in the solver frame, as frozen */
    lane3 normal_turn; /* how that has changed since */
    lane3 anchor_sum;  /* Q9.22 */
} side_lanes;

/* What only the preparation needs of a batch. */
typedef struct draft {
    const contact_record *contacts[LANES];
    const manifold_record *manifolds[LANES];
    lane normal_impulses[MAX_POINTS];
    side_lanes sides[SIDES];
    lane closing;
    lane twist_lever;
    lane twist_limit;
    lane twist_impulse;
    lane roll_lever;
    lane roll_limit;
    lane3 friction_impulse;
    lane3 roll_impulse;
} draft;

static ALWAYS_INLINE void read_members(view v, const solver_context *context,
                                       const batch_plan *plan, draft *d) {
    int32_t impact_speeds[LANES];
    int32_t counts[LANES];
    int32_t closings[LANES];
    for (int i = 0; i < LANES; i++) {
        const constraint *member = member_in(plan, i);
        d->contacts[i] = member->contact;
        d->manifolds[i] = member->manifold;
        v.rows->offset[SIDE_A][i] = member->body_a * (uint32_t)sizeof(solver_body);
        v.rows->offset[SIDE_B][i] = member->body_b * (uint32_t)sizeof(solver_body);
        impact_speeds[i] = -impact_speed_for(context, member);
        counts[i] = member->points;
        closings[i] = member->closing;
    }
    v.rows->impact_speed = lane_load(impact_speeds);
    v.rows->point_count = lane_load(counts);
    d->closing = lane_load(closings);
}

static ALWAYS_INLINE void gather_contacts(const draft *d, size_t member, lane *words) {
    const void *rows[LANES];
    UNROLLED
    for (int i = 0; i < LANES; i++) {
        rows[i] = (const uint8_t *)d->contacts[i] + member;
    }
    lane_gather(rows, words);
}

static ALWAYS_INLINE void gather_manifolds(const draft *d, size_t member, lane *words) {
    const void *rows[LANES];
    UNROLLED
    for (int i = 0; i < LANES; i++) {
        rows[i] = (const uint8_t *)d->manifolds[i] + member;
    }
    lane_gather(rows, words);
}

static ALWAYS_INLINE void read_contacts(batch *rows, draft *d) {
    lane words[ROW_WORDS];
    gather_manifolds(d, offsetof(manifold_record, normal), words);
    rows->normal = lane3_at(words);
    d->sides[SIDE_A].normal = lane3_at(words + 3);
    rows->share_a = words[6];
    rows->friction.limit = words[7];

    gather_manifolds(d, offsetof(manifold_record, normal_b), words);
    d->sides[SIDE_B].normal = lane3_at(words);
    d->twist_lever = words[4];
    d->twist_limit = words[5];
    d->roll_lever = words[6];
    d->roll_limit = words[7];

    gather_contacts(d, 0, words);
    UNROLLED
    for (size_t i = 0; i < MAX_POINTS; i++) {
        d->normal_impulses[i] = words[FIRST_IMPULSE + i];
    }

    gather_contacts(d, offsetof(contact_record, friction_impulse), words);
    d->friction_impulse = lane3_at(words);
    d->twist_impulse = words[3];
    d->roll_impulse = lane3_at(words + 4);

    lane several = lane_greater(rows->point_count, lane_of(1));
    rows->cap = lane_select(several, lane_of(MOST_IMPULSE), lane_of(MOST_LONE_IMPULSE));
    rows->total = lane_zero();

    /* A row that a lane would not have in a batch of its own must do nothing here either. */
    lane rolls = lane_greater(d->roll_limit, lane_zero());
    d->roll_impulse = lane3_and(d->roll_impulse, (lane3){rolls, rolls, rolls});
    d->twist_limit = lane_and(d->twist_limit, lane_or(several, rolls));
    d->twist_impulse = lane_and(d->twist_impulse, lane_or(several, rolls));
}

static ALWAYS_INLINE lane lanes_that_need(const batch_plan *plan, uint32_t work) {
    int32_t masks[LANES];
    for (int i = 0; i < LANES; i++) {
        masks[i] = (member_in(plan, i)->needs & work) != 0 ? -1 : 0;
    }
    return lane_load(masks);
}

/* A contact that an assembly solves is given no impulses, and no room for any. */
static ALWAYS_INLINE void leave_to_assemblies(batch *rows, const batch_plan *plan, draft *d) {
    lane own = lane_unless(lanes_that_need(plan, NEEDS_ASSEMBLY), lane_of(-1));
    rows->cap = lane_and(rows->cap, own);
    UNROLLED
    for (int i = 0; i < MAX_POINTS; i++) {
        d->normal_impulses[i] = lane_and(d->normal_impulses[i], own);
    }
    d->friction_impulse = lane3_and(d->friction_impulse, (lane3){own, own, own});
    d->twist_impulse = lane_and(d->twist_impulse, own);
    d->roll_impulse = lane3_and(d->roll_impulse, (lane3){own, own, own});
}

static ALWAYS_INLINE lane3 to_local(const lane3 axes[3], lane3 direction) {
    return (lane3){lane3_dot(direction, axes[0]), lane3_dot(direction, axes[1]),
                   lane3_dot(direction, axes[2])};
}

static ALWAYS_INLINE lane is_unlocked(lane locks, int32_t bit) {
    return lane_greater(lane_of(1), lane_and(locks, lane_of(bit)));
}

static ALWAYS_INLINE void read_locks(view v, int side, lane locks) {
    rare_rows *rows = rare_rows_of(v);
    lane words[ROW_WORDS];
    gather_bodies(v, side, offsetof(solver_body, free_spin), words);
    rows->free_spin[side][0] = (lane3){words[0], words[3], words[4]};
    rows->free_spin[side][1] = (lane3){words[3], words[1], words[5]};
    rows->free_spin[side][2] = (lane3){words[4], words[5], words[2]};
    rows->unlocked[side] = (lane3){is_unlocked(locks, RTK_LOCK_X), is_unlocked(locks, RTK_LOCK_Y),
                                   is_unlocked(locks, RTK_LOCK_Z)};
}

static ALWAYS_INLINE void read_side(view v, int side, side_lanes *s) {
    const size_t frame = offsetof(solver_body, frame);
    lane words[2 * ROW_WORDS];
    gather_bodies(v, side, frame, words);
    gather_bodies(v, side, frame + ROW_WORDS * sizeof(int32_t), words + ROW_WORDS);
    s->axes[0] = lane3_at(words);
    s->axes[1] = lane3_at(words + 3);
    s->axes[2] = lane3_at(words + 6);
    s->inverse_radii = lane3_at(words + 9);
    s->normal_turn = lane3_sub(to_local(s->axes, v.rows->normal), s->normal);
    s->anchor_sum = lane3_zero();
    if (rarely_needs(v, NEEDS_LOCKS)) {
        read_locks(v, side, words[15]);
    }
}

/* After Duff and others, "Building an Orthonormal Basis, Revisited". */
static ALWAYS_INLINE void find_tangents(lane3 n, lane3 tangent[2]) {
    const int widen = MANTISSA_BITS - UNIT_BITS;
    lane one = lane_of(UNIT_ONE);
    lane below = lane_greater(lane_zero(), n.z);
    lane inverse = lane_reciprocal(lane_shift_left(lane_add(one, lane_abs(n.z)), widen));
    lane x = lane_mul(n.x, inverse, MANTISSA_BITS);
    lane y = lane_mul(n.y, inverse, MANTISSA_BITS);
    lane xy = lane_negate(lane_scale(x, n.y));
    lane3 facing = {lane_select(below, n.x, lane_negate(n.x)),
                    lane_select(below, n.y, lane_negate(n.y)), lane_zero()};
    tangent[0] = (lane3){lane_sub(one, lane_scale(x, n.x)), xy, facing.x};
    tangent[1] = (lane3){xy, lane_sub(one, lane_scale(y, n.y)), facing.y};
}

/* From a moment arm in Q7.24, in the solver frame. */
static ALWAYS_INLINE lane3 jacobian_of(view v, const draft *d, int side, lane3 moment) {
    const side_lanes *s = &d->sides[side];
    lane3 jacobian = lane3_multiply(moment, s->inverse_radii, JACOBIAN_SHIFT);
    if (rarely_needs(v, NEEDS_LOCKS)) {
        jacobian = to_local(rare_rows_of(v)->free_spin[side], jacobian);
    }
    return side == SIDE_A ? lane3_sub(lane3_zero(), jacobian) : jacobian;
}

/* The linear part of G between two rows: `unlocked`, less what the locks take from it. */
static ALWAYS_INLINE lane linear_coupling(view v, lane3 a, lane3 b, int32_t unlocked) {
    lane coupling = lane_of(unlocked);
    if (rarely_needs(v, NEEDS_LOCKS)) {
        for (int side = 0; side < v.sides; side++) {
            lane3 locked = lane3_sub(a, lane3_and(a, rare_rows_of(v)->unlocked[side]));
            lane lost = narrow(wide_dot(locked, b), 2 * UNIT_BITS - COUPLING_BITS);
            coupling = lane_sub(coupling, share_for(v, side, lost));
        }
    }
    return coupling;
}

static ALWAYS_INLINE lane angular_coupling(view v, const lane3 *a1, const lane3 *a2,
                                           const lane3 *b1, const lane3 *b2) {
    const int shift = 2 * UNIT_BITS - COUPLING_BITS;
    lane of_a = narrow(wide_dot(*a1, *a2), shift);
    if (v.sides < SIDES) {
        return of_a;
    }
    lane of_b = narrow(wide_dot(*b1, *b2), shift);
    return lane_add(of_b, share_for(v, SIDE_A, lane_sub(of_a, of_b)));
}

/* 1 / G as a unit. A weak row is given less mass than it has, which is stable, and a row that
 * cannot move at all is given none. */
static ALWAYS_INLINE lane mass_of(lane coupling) {
    const int shift = 2 * MANTISSA_BITS - COUPLING_BITS - UNIT_BITS;
    lane mantissa =
        lane_min(lane_max(coupling, lane_of(COUPLING_ONE / 8)), lane_of(2 * MANTISSA_ONE - 1));
    lane scale = lane_of(1);
    lane unused = scale;
    lane_normalize(&mantissa, &scale, &unused, 8);
    lane mass = lane_mul(lane_reciprocal(mantissa), scale, shift);
    return lane_and(mass, lane_greater(coupling, lane_of(COUPLING_ONE / 1024)));
}

static ALWAYS_INLINE void read_point(const draft *d, int index, lane *words) {
    static const contact_point absent = {.separation = FAR_APART};
    const void *rows[LANES];
    UNROLLED
    for (int i = 0; i < LANES; i++) {
        const manifold_record *record = d->manifolds[i];
        rows[i] = index == 0 || index < (int)record->point_count ? &record->points[index] : &absent;
    }
    lane_gather(rows, words);
}

static ALWAYS_INLINE void prepare_point(view v, draft *d, int index, lane linear) {
    point_row *point = &v.rows->points[index];
    lane words[ROW_WORDS];
    read_point(d, index, words);
    point->impulse = d->normal_impulses[index];
    point->separation = lane_add(words[6], d->closing);
    UNROLLED
    for (int side = 0; side < v.sides; side++) {
        side_lanes *s = &d->sides[side];
        lane3 anchor = lane3_at(side == SIDE_A ? words : words + 3);
        lane3 quarter = {lane_shift_right(anchor.x, 2), lane_shift_right(anchor.y, 2),
                         lane_shift_right(anchor.z, 2)};
        s->anchor_sum = lane3_add(s->anchor_sum, quarter);
        point->jacobian[side] = jacobian_of(v, d, side, lane3_cross(anchor, s->normal));

        lane turned =
            narrow(wide_dot(anchor, s->normal_turn), ANCHOR_BITS + UNIT_BITS - SEPARATION_BITS);
        point->separation = side == SIDE_A ? lane_sub(point->separation, turned)
                                           : lane_add(point->separation, turned);
    }
    UNROLLED
    for (int k = 0; k <= index; k++) {
        const lane3 *own = point->jacobian;
        const lane3 *other = v.rows->points[k].jacobian;
        point->coupling[k] = lane_add(linear, angular_coupling(v, &own[SIDE_A], &other[SIDE_A],
                                                               &own[SIDE_B], &other[SIDE_B]));
    }
    point->mass = lane_and(mass_of(point->coupling[index]), has_point(v, index));
}

static ALWAYS_INLINE lane planar_coupling(view v, const planar_rows *rows, int i, int k,
                                          bool slides) {
    const lane3 *a = rows->jacobian[SIDE_A];
    const lane3 *b = rows->jacobian[SIDE_B];
    lane angular = angular_coupling(v, &a[i], &a[k], &b[i], &b[k]);
    if (!slides) {
        return angular;
    }
    const lane3 *tangent = v.rows->tangent;
    return lane_add(angular, linear_coupling(v, tangent[i], tangent[k], i == k ? COUPLING_ONE : 0));
}

/* One mass for both rows keeps the impulse pointing against the slip. It bounds the larger
 * eigenvalue of their G. */
static ALWAYS_INLINE void finish_planar(view v, planar_rows *rows, lane3 impulse, bool slides) {
    lane larger =
        lane_max(planar_coupling(v, rows, 0, 0, slides), planar_coupling(v, rows, 1, 1, slides));
    rows->mass = mass_of(lane_add(larger, lane_abs(planar_coupling(v, rows, 0, 1, slides))));
    rows->impulse[0] = lane3_dot(impulse, v.rows->tangent[0]);
    rows->impulse[1] = lane3_dot(impulse, v.rows->tangent[1]);
}

/* Four times the reciprocal of the number of points. */
static ALWAYS_INLINE lane centroid_weight(lane count) {
    lane weight = lane_of(4 * UNIT_ONE);
    UNROLLED
    for (int32_t more = 2; more <= MAX_POINTS; more++) {
        weight = lane_select(lane_greater(count, lane_of(more - 1)), lane_of(4 * UNIT_ONE / more),
                             weight);
    }
    return weight;
}

static ALWAYS_INLINE void prepare_friction(view v, const draft *d) {
    bool rolls = rarely_needs(v, NEEDS_ROLLING);
    lane weight = centroid_weight(v.rows->point_count);
    UNROLLED
    for (int side = 0; side < v.sides; side++) {
        lane3 centroid = lane3_scale(d->sides[side].anchor_sum, weight);
        UNROLLED
        for (int i = 0; i < 2; i++) {
            lane3 tangent = to_local(d->sides[side].axes, v.rows->tangent[i]);
            v.rows->friction.jacobian[side][i] =
                jacobian_of(v, d, side, lane3_cross(centroid, tangent));
            if (rolls) {
                rare_rows_of(v)->roll.jacobian[side][i] =
                    jacobian_of(v, d, side, lane3_scale(tangent, d->roll_lever));
            }
        }
    }
    finish_planar(v, &v.rows->friction, d->friction_impulse, true);
    if (rolls) {
        rare_rows_of(v)->roll.limit = d->roll_limit;
        finish_planar(v, &rare_rows_of(v)->roll, d->roll_impulse, false);
    }
}

static ALWAYS_INLINE void prepare_twist(view v, const draft *d) {
    twist_row *twist = twist_row_of(v);
    UNROLLED
    for (int side = 0; side < v.sides; side++) {
        twist->jacobian[side] =
            jacobian_of(v, d, side, lane3_scale(d->sides[side].normal, d->twist_lever));
    }
    twist->limit = d->twist_limit;
    twist->impulse = d->twist_impulse;
    const lane3 *j = twist->jacobian;
    twist->mass = mass_of(angular_coupling(v, &j[SIDE_A], &j[SIDE_A], &j[SIDE_B], &j[SIDE_B]));
}

static void prepare_conveyors(const batch *rows, rare_rows *rare, const solver_context *context,
                              const batch_plan *plan) {
    int32_t slips[3][MAX_LANES];
    rtk_batch_slips(context, plan, slips);
    lane3 slip = {lane_load(slips[0]), lane_load(slips[1]), lane_load(slips[2])};
    rare->surface_slip[0] = lane3_dot(slip, rows->tangent[0]);
    rare->surface_slip[1] = lane3_dot(slip, rows->tangent[1]);
}

static ALWAYS_INLINE void warm_start(view v) {
    lane_velocity bodies[SIDES];
    load_velocities(v, offsetof(solver_body, velocity), bodies);
    lane impulses[MAX_POINTS];
    UNROLLED
    for (int i = 0; i < v.points; i++) {
        impulses[i] = v.rows->points[i].impulse;
    }
    apply_normal(v, bodies, impulses);
    apply_planar(v, bodies, &v.rows->friction, v.rows->friction.impulse, true);
    if (has_twist(v)) {
        apply_twist(v, bodies, twist_row_of(v)->impulse);
    }
    if (rarely_needs(v, NEEDS_ROLLING)) {
        apply_planar(v, bodies, &rare_rows_of(v)->roll, rare_rows_of(v)->roll.impulse, false);
    }
    store_velocities(v, offsetof(solver_body, velocity), bodies);
}

static ALWAYS_INLINE bool prepare_batch(view v, const solver_context *context,
                                        const batch_plan *plan) {
    batch *rows = v.rows;
    draft d;
    read_members(v, context, plan, &d);
    read_contacts(rows, &d);
    if (rarely_needs(v, NEEDS_ASSEMBLY)) {
        leave_to_assemblies(rows, plan, &d);
    }
    if (rarely_needs(v, NEEDS_LIFTING)) {
        rows->lifted = lanes_that_need(plan, NEEDS_LIFTING);
    }
    find_tangents(rows->normal, rows->tangent);
    read_side(v, SIDE_A, &d.sides[SIDE_A]);
    if (v.sides == SIDES) {
        read_side(v, SIDE_B, &d.sides[SIDE_B]);
    }

    lane linear = linear_coupling(v, rows->normal, rows->normal, COUPLING_ONE);
    UNROLLED
    for (int i = 0; i < v.points; i++) {
        prepare_point(v, &d, i, linear);
    }
    prepare_friction(v, &d);
    if (has_twist(v)) {
        prepare_twist(v, &d);
    }
    if (rarely_needs(v, NEEDS_CONVEYOR)) {
        prepare_conveyors(rows, rare_rows_of(v), context, plan);
    }
    warm_start(v);
    return false;
}

#endif
