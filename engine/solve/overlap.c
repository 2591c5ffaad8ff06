#include "engine/solve/overlap.h"

#include <string.h>

#include "engine/solve/solver.h"

enum {
    TO_SEPARATION = FINE_BITS - SEPARATION_BITS,
    TOLERANCE = FINE_ONE / 20000, /* an overlap of less is left to the spring */
    MOST_LINK_SAG = FINE_ONE / 500,
    MOST_SWEEPS = 64,
    LEFT_OVER_BITS = 6, /* what a pass may leave of a depth, as bits below it */
    PILE_LEFT_OVER_BITS = 3,
    MOST_TURN_BITS = 3,     /* a pass turns a body by at most an eighth of a radian */
    LINK_SLOWNESS_BITS = 5, /* two links of a figure part so slowly that their joints keep up */
};

/* How deep the spring lies under a point's load, and an eighth more. */
static int64_t sag_of(const point_values *point, softness spring) {
    int64_t stiffness =
        mul32(mul32(point->mass, spring.rate, UNIT_BITS), spring.mass_scale, UNIT_BITS);
    int64_t sag = (int64_t)point->impulse * (UNIT_ONE - spring.mass_scale) / max64(stiffness, 1);
    return sag + sag / 8;
}

/* How far the two move in a pass. In a pile, an overlap of less comes of being knocked about, and
 * the speed that the spring leaves is lost in the rest. */
static int64_t jostle_of(const solver *s, const constraint *c) {
    int64_t sum = 0;
    for (int side = 0; side < SIDES; side++) {
        const solver_velocity *v = &s->context.bodies[side == SIDE_A ? c->body_a : c->body_b].base;
        sum += fine3_taxicab(vec3_widen(v->linear)) + fine3_taxicab(vec3_widen(v->angular));
    }
    return sum * s->timing->substeps;
}

/* Between two links of an assembly the load may come only from their joints, which the spring would
 * push against for ever. So there it is left little depth. */
static int32_t hide_overlap(const solver *s, const constraint *c) {
    softness spring = spring_of(&s->context, c->needs);
    point_values points[MAX_POINTS];
    rtk_read_points(s, c, points);
    int64_t most_sag = is_inner(&s->jointed, c) ? MOST_LINK_SAG : INT64_MAX;
    int64_t depth = 0;
    for (uint32_t i = 0; i < c->points; i++) {
        int64_t sag = min64(sag_of(&points[i], spring), most_sag);
        depth = max64(depth, -shift_up(points[i].separation, TO_SEPARATION) - sag);
    }
    if (depth <= TOLERANCE || (c->in_pile && depth <= jostle_of(s, c))) {
        c->contact->flags &= (uint16_t)~CONTACT_OVERLAPPING;
        return 0;
    }
    rtk_widen_gaps(s, c, saturate32(depth >> TO_SEPARATION));
    return saturate32(depth >> TO_SEPARATION);
}

bool rtk_hide_overlaps(solver *s, const rtk_allocator *allocator) {
    overlap_state *overlaps = &s->overlaps;
    uint32_t count = s->constraints.count;
    if (overlaps->problem == NULL) {
        overlaps->problem = rtk_allocate(allocator, 1, sizeof *overlaps->problem);
    }
    if (overlaps->problem == NULL || !rtk_graph_build(s, allocator) ||
        !array_reserve(allocator, &overlaps->depths, count) ||
        !array_reserve(allocator, &overlaps->taken, count) ||
        !array_reserve(allocator, &overlaps->moved, s->body_count)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        const constraint *c = s->constraints.items[i];
        overlaps->depths.items[i] = (c->needs & NEEDS_PARTING) != 0 ? hide_overlap(s, c) : 0;
    }
    return true;
}

static int32_t most_travel(const solver *s) {
    return s->context.push_speed * s->timing->substeps;
}

/* How far a point must open, or, if that is negative, how far it may close. */
static int32_t target_of(const solver *s, uint32_t number, const point_values *point) {
    int64_t depth = s->overlaps.depths.items[number] - (int64_t)max32(point->separation, 0);
    bool linked = is_inner(&s->jointed, s->constraints.items[number]);
    return (int32_t)clamp64(shift_up(depth, TO_SEPARATION), -FINE_ONE,
                            most_travel(s) >> (linked ? LINK_SLOWNESS_BITS : 0));
}

static void add_contact(solver *s, uint32_t number, const point_values *points) {
    const constraint *c = s->constraints.items[number];
    lcp_contact *contact = add_to_lcp(s->overlaps.problem, s, number);
    s->overlaps.taken.items[number] = true;
    for (; contact->row_count < c->points; contact->row_count++) {
        const point_values *point = &points[contact->point_count++];
        contact->rows[contact->row_count] =
            (lcp_row){.linear = c->manifold->normal,
                      .angular = {point->jacobian[SIDE_A], point->jacobian[SIDE_B]},
                      .target = target_of(s, number, point)};
    }
}

static solver_velocity move_of(const lcp *problem, uint32_t index) {
    uint32_t body = problem->body_count - 1;
    while (body != LCP_FIXED_BODY && problem->bodies[body].index != index) {
        body--;
    }
    return rtk_lcp_change(problem, body, UNIT_ONE);
}

static void add_if_in_the_way(solver *s, uint32_t number, int32_t tolerance) {
    const constraint *c = s->constraints.items[number];
    solver_velocity a = move_of(s->overlaps.problem, c->body_a);
    solver_velocity b = move_of(s->overlaps.problem, c->body_b);
    point_values points[MAX_POINTS];
    rtk_read_points(s, c, points);
    for (uint32_t i = 0; i < c->points; i++) {
        int64_t opened = row_speed(c->manifold->normal, points[i].jacobian, &a, &b);
        if (opened + tolerance < target_of(s, number, &points[i])) {
            add_contact(s, number, points);
            return;
        }
    }
}

/* What cannot give way comes first, in case the problem fills up. */
static void add_neighbours(solver *s, uint32_t kind, int32_t tolerance) {
    const lcp *problem = s->overlaps.problem;
    uint32_t room = kind == NEEDS_DYNAMIC_B ? LCP_CONTACTS * 3 / 4 : LCP_CONTACTS;
    for (uint32_t i = 1, count = problem->body_count; i < count; i++) {
        FOR_EACH_CONTACT_OF (end, &s->graph, problem->bodies[i].index) {
            if (problem->contact_count < room && !s->overlaps.taken.items[end / 2] &&
                (s->constraints.items[end / 2]->needs & NEEDS_DYNAMIC_B) == kind) {
                add_if_in_the_way(s, end / 2, tolerance);
            }
        }
    }
}

static unit fraction_within(int32_t value, int64_t limit) {
    return abs64(value) <= limit ? UNIT_ONE : (unit)(limit * UNIT_ONE / abs64(value));
}

/* Out of a narrow groove, a little depth is a long way. */
static unit gentle_fraction(const solver *s) {
    const lcp *problem = s->overlaps.problem;
    const int turn_shift = FINE_BITS - ANCHOR_BITS - MOST_TURN_BITS;
    unit fraction = UNIT_ONE;
    for (uint32_t i = 1; i < problem->body_count; i++) {
        solver_velocity move = rtk_lcp_change(problem, i, UNIT_ONE);
        vec3 radii = s->entries[s->context.bodies[problem->bodies[i].index].slot].body->cache.radii;
        const unit limits[] = {
            fraction_within(saturate32(fine3_largest(vec3_widen(move.linear))), most_travel(s)),
            fraction_within(move.angular.x, shift_up(radii.x, turn_shift)),
            fraction_within(move.angular.y, shift_up(radii.y, turn_shift)),
            fraction_within(move.angular.z, shift_up(radii.z, turn_shift))};
        for (size_t k = 0; k < COUNT_OF(limits); k++) {
            fraction = min32(fraction, limits[k]);
        }
    }
    return fraction;
}

static void part(solver *s, uint32_t number) {
    lcp *problem = s->overlaps.problem;
    point_values points[MAX_POINTS];
    rtk_read_points(s, s->constraints.items[number], points);
    rtk_lcp_reset(problem);
    add_contact(s, number, points);

    /* The next pass goes on from here, so most of the way is enough. */
    int32_t depth = saturate32(shift_up(s->overlaps.depths.items[number], TO_SEPARATION));
    int bits = s->constraints.items[number]->in_pile ? PILE_LEFT_OVER_BITS : LEFT_OVER_BITS;
    int32_t tolerance = max32(TOLERANCE / 2, min32(depth, most_travel(s)) >> bits);
    for (uint32_t solved = 0; solved < problem->contact_count;) {
        solved = problem->contact_count;
        rtk_lcp_solve(problem, tolerance, MOST_SWEEPS);
        add_neighbours(s, 0, tolerance);
        add_neighbours(s, NEEDS_DYNAMIC_B, tolerance);
    }
    unit fraction = gentle_fraction(s);
    for (uint32_t i = 1; i < problem->body_count; i++) {
        solver_body *body = &s->context.bodies[problem->bodies[i].index];
        body->travel = velocity_add(body->travel, rtk_lcp_change(problem, i, fraction));
        s->overlaps.moved.items[problem->bodies[i].index] = true;
    }
}

/* An overlap of a body that has moved already waits for the next pass, so a heap at one point costs
 * in proportion to its bodies. */
void rtk_part_overlaps(solver *s) {
    overlap_state *overlaps = &s->overlaps;
    memset(overlaps->taken.items, false, s->constraints.count);
    memset(overlaps->moved.items, false, s->body_count);
    for (uint32_t i = 0; i < s->constraints.count; i++) {
        const constraint *c = s->constraints.items[i];
        if (overlaps->depths.items[i] > 0 && !overlaps->moved.items[c->body_a] &&
            !overlaps->moved.items[c->body_b]) {
            part(s, i);
        }
    }
}

void rtk_overlaps_release(overlap_state *overlaps, const rtk_allocator *allocator) {
    RELEASE_ALL(allocator, overlaps->depths.items, overlaps->taken.items, overlaps->moved.items,
                overlaps->problem);
}
