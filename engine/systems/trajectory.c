/* A body that bounced flew along its first velocity to the first bounce, and along its last from
 * the last bounce. Casts from both ends find those two places. */
#include "engine/systems/trajectory.h"

#include <string.h>

#include "engine/base/triple.h"
#include "engine/collide/surface.h"
#include "engine/query/search.h"

#define LEAST_DEFLECTION FINE_MILLI(10) /* from free flight; gravity alone does less in a pass */
#define LEAST_APPROACH FINE_MILLI(5)    /* to what it bounced off, in a whole pass */
#define GRAZE (FINE_MILLI(1) / 10)

enum {
    INSTANT = UNIT_ONE >> 10, /* the least time between waypoints */
    MAX_HALVINGS = 10,
};

static const pass_span *last_pass(const rtk_world *world) {
    return &world->past.passes.items[world->past.passes.count - 1];
}

static bool poses_differ(const motion_record *a, const motion_record *b) {
    return memcmp(&a->center, &b->center, sizeof a->center) != 0 ||
           memcmp(&a->rotation, &b->rotation, sizeof a->rotation) != 0;
}

void rtk_note_moves(pass_moves *moves) {
    const pass_span *span = last_pass(moves->world);
    for (journal_position at = span->begin; at < span->end; at++) {
        const change *made = journal_at(&moves->world->records, at);
        if (made->kind == RECORD_MOTION && poses_differ(made->before, made->after)) {
            moves->starts.items[made->slot] = made->before;
        }
    }
}

void rtk_forget_moves(pass_moves *moves) {
    const pass_span *span = last_pass(moves->world);
    for (journal_position at = span->begin; at < span->end; at++) {
        moves->starts.items[journal_at(&moves->world->records, at)->slot] = NULL;
    }
}

static const motion_record *start_of(const pass_moves *moves, uint32_t slot) {
    return has_moved(moves, slot) ? moves->starts.items[slot] : body_at(moves->world, slot)->motion;
}

/* How far a body would go in a pass at that motion's velocity. */
static rtk_fine3 flight_of(const pass_moves *moves, const motion_record *motion) {
    return fine3_scale(motion->velocity, moves->world->index.settings->cache.pass_time);
}

static bool was_deflected(const pass_moves *moves, uint32_t slot) {
    const motion_record *start = start_of(moves, slot);
    const motion_record *end = body_at(moves->world, slot)->motion;
    rtk_fine3 travel = fine3_sub(end->center, start->center);
    return !fine3_within(fine3_sub(travel, flight_of(moves, start)), LEAST_DEFLECTION) ||
           !fine3_within(fine3_sub(travel, flight_of(moves, end)), LEAST_DEFLECTION);
}

static bounds stretched(const bounds *box, rtk_fine3 travel) {
    return bounds_sweep(box, 1, fine3_narrow(travel, FINE_BITS - BOUNDS_BITS));
}

/* At least how far an arc strays from its chord: the radius times half the angle. */
static rtk_fine bulge_of(const motion_record *start, const body_entry *entry) {
    rtk_fine_quat a = start->rotation;
    rtk_fine_quat b = entry->motion->rotation;
    int64_t half_angle = abs64((int64_t)a.x - b.x) + abs64((int64_t)a.y - b.y) +
                         abs64((int64_t)a.z - b.z) + abs64((int64_t)a.w - b.w);
    bounds middle = bounds_around(entry->motion->center, (rtk_fine3){0, 0, 0});
    bounds box = bounds_union(&entry->swept_bounds, &middle);
    int64_t radius = fine3_taxicab(vec3_widen(vec3_sub(box.high, box.low)));
    return radius * min64(half_angle, QUAT_ONE) >> (BOUNDS_BITS + QUAT_BITS - FINE_BITS);
}

bounds rtk_trajectory_bounds(const pass_moves *moves, uint32_t slot) {
    const body_entry *entry = body_at(moves->world, slot);
    if (!has_moved(moves, slot) || !entry->placed) {
        return entry->swept_bounds;
    }
    const motion_record *start = start_of(moves, slot);
    bounds first = start->cache.swept_bounds;
    bounds last = entry->swept_bounds;
    if (was_deflected(moves, slot)) {
        first = stretched(&first, flight_of(moves, start));
        last = stretched(&last, fine3_negate(flight_of(moves, entry->motion)));
    }
    bounds both = bounds_union(&first, &last);
    bool turn_matters = !entry->body->cache.round || entry->body->cache.has_sensor;
    return turn_matters ? bounds_grow(&both, bulge_of(start, entry)) : both;
}

static solid solid_in_pose(const shape_record *shape, rtk_fine3 center, rtk_fine_quat rotation) {
    solid placed = solid_at(shape, center, mat3_from_quat(rotation));
    rtk_offset_solid(shape, &rotation, &placed);
    return placed;
}

static rtk_fine_quat turned_by(rtk_fine_quat rotation, rtk_fine3 turn) {
    return quat_multiply(rtk_rotation_from_turn(turn), rotation);
}

/* A cast of a body from one end of the pass, forward or backward in time. */
typedef struct bounce_search {
    const pass_moves *moves;
    uint32_t slot;
    bool backward;
    rtk_fine_quat rotation; /* of the body at the bounce */
    unit time;              /* of the first impact so far, from that end */
} bounce_search;

static const motion_record *motion_seen(const bounce_search *search, uint32_t slot) {
    return search->backward ? body_at(search->moves->world, slot)->motion
                            : start_of(search->moves, slot);
}

static rtk_fine3 flight_seen(const bounce_search *search, uint32_t slot) {
    rtk_fine3 flight = flight_of(search->moves, motion_seen(search, slot));
    return search->backward ? fine3_negate(flight) : flight;
}

static void cast_at_shape(bounce_search *search, const solid *moving, const solid *obstacle,
                          rtk_fine3 travel) {
    cast_path path = cast_path_of(travel);
    bounds box = solid_bounds(moving);
    box = stretched(&box, travel);
    FOR_EACH_PART (at, obstacle, &box) {
        cast_hit hit;
        if (is_facing(at.part, moving->center) && rtk_cast_solid(at.part, moving, path, &hit) &&
            fine3_dot(travel, hit.normal) < -LEAST_APPROACH) {
            search->time = min32(search->time, cast_fraction(path, &hit));
        }
    }
}

static bool cast_at_body(void *context, uint32_t slot) {
    bounce_search *search = context;
    const body_record *body = body_at(search->moves->world, search->slot)->body;
    const body_record *other = body_at(search->moves->world, slot)->body;
    rtk_fine3 travel = fine3_sub(flight_seen(search, search->slot), flight_seen(search, slot));
    for (uint32_t i = 0; i < body->shape_count && slot != search->slot; i++) {
        for (uint32_t k = 0; k < other->shape_count; k++) {
            const shape_record *a = &body->shapes[i];
            const shape_record *b = &other->shapes[k];
            if (is_solid(a) && is_solid(b) && filters_agree(a, b) && is_convex(a)) {
                solid moving =
                    solid_in_pose(a, motion_seen(search, search->slot)->center, search->rotation);
                solid obstacle = solid_of(b, motion_seen(search, slot));
                cast_at_shape(search, &moving, &obstacle, travel);
            }
        }
    }
    return true;
}

/* Where the body's free flight from one end of the pass ends, with the time from that end. A joint
 * or a force can deflect it as well as a wall, so an impact that comes over a substep later than
 * the estimate is not believed. */
static waypoint find_bounce(const pass_moves *moves, uint32_t slot, bool backward, unit estimate) {
    const world_index *index = &moves->world->index;
    const unit too_late = estimate + UNIT_ONE / index->settings->cache.substeps;
    bounce_search search = {moves, slot, backward, .time = too_late};
    const motion_record *motion = motion_seen(&search, slot);
    unit seconds = mul32(index->settings->cache.pass_time, estimate, UNIT_BITS);
    search.rotation =
        turned_by(motion->rotation, fine3_scale(motion->spin, backward ? -seconds : seconds));
    bounds box = rtk_trajectory_bounds(moves, slot);
    rtk_index_query(index, &box, cast_at_body, &search);
    unit time = search.time < too_late ? search.time : estimate;
    return (waypoint){.time = time,
                      .center =
                          fine3_add(motion->center, fine3_scale(flight_seen(&search, slot), time)),
                      .rotation = search.rotation};
}

/* The time t of one bounce that best fits travel = first * t + last * (1 - t). */
static unit estimate_bounce(rtk_fine3 travel, rtk_fine3 first, rtk_fine3 last) {
    rtk_fine change_size = 0;
    vec3 along = rtk_direction_of(fine3_sub(first, last), &change_size);
    if (change_size < LEAST_DEFLECTION) {
        return UNIT_ONE / 2;
    }
    rtk_fine gained = clamp64(fine3_dot(fine3_sub(travel, last), along), 0, change_size);
    return (unit)rtk_mul_div(gained, UNIT_ONE, change_size);
}

trajectory rtk_trajectory_of(const pass_moves *moves, uint32_t slot) {
    const motion_record *start = start_of(moves, slot);
    const motion_record *end = body_at(moves->world, slot)->motion;
    trajectory path = {{{.center = start->center, .rotation = start->rotation}}};
    waypoint *next = &path.points[1];
    if (has_moved(moves, slot) && was_deflected(moves, slot)) {
        unit estimate = estimate_bounce(fine3_sub(end->center, start->center),
                                        flight_of(moves, start), flight_of(moves, end));
        waypoint first = find_bounce(moves, slot, false, estimate);
        waypoint last = find_bounce(moves, slot, true, UNIT_ONE - estimate);
        first.time = clamp32(first.time, INSTANT, UNIT_ONE - 2 * INSTANT);
        last.time = clamp32(UNIT_ONE - last.time, first.time + INSTANT, UNIT_ONE - INSTANT);
        *next++ = first;
        *next++ = last;
    }
    *next = (waypoint){.time = UNIT_ONE, .center = end->center, .rotation = end->rotation};
    for (waypoint *at = path.points; at < next; at++) {
        at->turn =
            rtk_turn_from_rotation(quat_multiply(at[1].rotation, quat_conjugate(at->rotation)));
    }
    return path;
}

/* A shape on its way from one waypoint to the next. */
typedef struct leg {
    const waypoint *from;
    const shape_record *shape;
} leg;

/* How much of the leg is done at a time. */
static unit progress_at(leg way, unit time) {
    return (unit)ratio_of(time - way.from->time, way.from[1].time - way.from->time);
}

/* A part of a leg, as a straight move with no turn. */
typedef struct chord {
    solid start;
    rtk_fine3 travel;
    rtk_fine error; /* the furthest that the turn takes any point from that move */
} chord;

static chord chord_of(leg way, unit from, unit to) {
    unit begun = progress_at(way, from);
    unit share = progress_at(way, to) - begun;
    rtk_fine3 travel = fine3_sub(way.from[1].center, way.from->center);
    rtk_fine3 center = fine3_add(way.from->center, fine3_scale(travel, begun));
    rtk_fine_quat midway =
        turned_by(way.from->rotation, fine3_scale(way.from->turn, begun + share / 2));
    solid start = solid_in_pose(way.shape, center, midway);
    rtk_fine radius =
        rtk_length_of(way.shape->cache.offset) +
        (type_of(&start)->is_round ? 0 : type_of(&start)->measures(&start).outer_radius);
    rtk_fine angle = fine_scale(rtk_length_of(way.from->turn), share / 2);
    return (chord){start, fine3_scale(travel, share), rtk_mul_shift(radius, angle, FINE_BITS)};
}

/* Bisection: where the chords' error leaves the answer open, each half of the time is tried, until
 * the error is small beside the shapes. */
static bool meet_between(leg a, leg b, unit from, unit to, int halvings) {
    chord first = chord_of(a, from, to);
    chord second = chord_of(b, from, to);
    rtk_fine error = first.error + second.error;
    sweep_outcome outcome = rtk_closest_approach(
        &first.start, &second.start, fine3_sub(second.travel, first.travel), error, error + GRAZE);
    rtk_fine thickness = shape_thickness(a.shape) + shape_thickness(b.shape);
    if (outcome != SWEEP_GRAZE || halvings == MAX_HALVINGS ||
        error <= min64(thickness / 8, LEAST_APPROACH)) {
        return outcome == SWEEP_HIT;
    }
    unit middle = (from + to) / 2;
    return meet_between(a, b, from, middle, halvings + 1) ||
           meet_between(a, b, middle, to, halvings + 1);
}

bool rtk_trajectories_meet(const trajectory *a, const shape_record *shape_a, const trajectory *b,
                           const shape_record *shape_b) {
    leg first = {a->points, shape_a};
    leg second = {b->points, shape_b};
    for (unit from = 0; from < UNIT_ONE;) {
        unit to = min32(first.from[1].time, second.from[1].time);
        if (meet_between(first, second, from, to, 0)) {
            return true;
        }
        first.from += first.from[1].time == to ? 1 : 0;
        second.from += second.from[1].time == to ? 1 : 0;
        from = to;
    }
    return false;
}
