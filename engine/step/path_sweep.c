#include "engine/step/path_sweep.h"

#include "engine/collide/cast.h"
#include "engine/collide/polyhedron_flight.h"
#include "engine/collide/surface.h"
#include "engine/collide/turning.h"
#include "engine/world/motion.h"
#include "engine/world/surface.h"

/* A shape during one leg. */
typedef struct leg {
    solid whole;
    rtk_fine3 pivot;
    flight flight; /* but for its solid */
} leg;

static void leg_of(const shape_sweep *pair, int side, unit begin, unit end, leg *made) {
    const path *route = pair->routes[side];
    path_leg part = rtk_part_of_leg(route, begin, end);
    motion_record pose;
    rtk_pose_at(route, begin, &pose);
    made->whole = solid_of(&route->entry->body->shapes[pair->shapes[side]], &pose);
    made->pivot = pose.center;
    made->flight = (flight){
        .travel = part.travel, .turn = part.turn, .swing = swing_by(route->entry->body, part.turn)};
}

static flight flight_of_part(const leg *of, const solid *part) {
    flight made = of->flight;
    made.start = part;
    made.arm = fine3_sub(part->center, of->pivot);
    made.swing = min64(made.swing, rtk_swing_of(part, made.arm, made.turn));
    return made;
}

/* Replaces `first` if the flights go into one another by `depth`, and touch before it. `part` is
 * the other's. */
static void sweep_flights(const shape_sweep *pair, uint32_t part, const flight *a, const flight *b,
                          rtk_fine depth, overlap_onset *first) {
    touching_part own = {pair->routes[SIDE_A]->entry, pair->shapes[SIDE_A], 0};
    touching_part other = {pair->routes[SIDE_B]->entry, pair->shapes[SIDE_B], part};
    overlap_onset onset;
    if (rtk_find_overlap_onset(a, b, (overlap_limit){depth, depth / 4}, &onset) &&
        onset.touch_time < first->touch_time &&
        rtk_one_way_allows(own, other, onset.normal, false)) {
        *first = onset;
    }
}

/* A shape that is far from its body's centre flies nearly straight, which is far quicker to sweep
 * than its arc. */
static void sweep_surface(const shape_sweep *pair, const leg *own, const leg *other, rtk_fine depth,
                          overlap_onset *first) {
    flight a = flight_of_part(own, &own->whole);
    flight b = flight_of_part(other, &own->whole);
    flight past = rtk_flight_past(&a, &b);
    if (fine3_taxicab(past.travel) + past.swing <= depth / 2) {
        return;
    }
    bool is_straight = past.bulge <= depth / 4;
    bounds box = rtk_flight_bounds(&past, 0);
    polyhedron_flight quick;
    const bool is_quick = rtk_begin_polyhedron_flight(&quick, &past);
    FOR_EACH_PART (at, &other->whole, &box) {
        if (is_quick) {
            fence_walk(&quick, &at);
        }
        if (rtk_may_go_behind(&past, at.part, depth)) {
            b = is_straight ? (flight){.start = at.part} : flight_of_part(other, at.part);
            sweep_flights(pair, at.number, is_straight ? &past : &a, &b, depth, first);
        }
    }
}

static solid solid_at_end(const shape_sweep *pair, int side) {
    motion_record pose;
    rtk_pose_at(pair->routes[side], UNIT_ONE, &pose);
    return solid_of(&pair->routes[side]->entry->body->shapes[pair->shapes[side]], &pose);
}

/* To stop one jointed body would tear it from the rest. So it may go into a convex shape, as long
 * as it stays short of that one's middle, and the shortest way out is the way that it came. */
static bool may_go_in(const shape_sweep *pair, vec3 way_in) {
    const unit same_way = UNIT_ONE / 10 * 7; /* the cosine of 45 degrees */
    if (pair->routes[SIDE_A]->entry->joint_count == 0) {
        return false;
    }
    solid own = solid_at_end(pair, SIDE_A);
    solid other = solid_at_end(pair, SIDE_B);
    if (is_surface(&other)) {
        return false;
    }
    vec3 way_out;
    rtk_fine depth = -rtk_separation_of(&own, &other, &way_out);
    const shape_record *obstacle = &pair->routes[SIDE_B]->entry->body->shapes[pair->shapes[SIDE_B]];
    return depth <= shape_thickness(obstacle) && vec3_dot(way_out, way_in) > same_way;
}

static void sweep_leg(const shape_sweep *pair, unit begin, unit end, rtk_fine depth,
                      first_touch *first) {
    leg own;
    leg other;
    leg_of(pair, SIDE_A, begin, end, &own);
    leg_of(pair, SIDE_B, begin, end, &other);
    overlap_onset onset = {.touch_time = UNIT_ONE + 1};
    if (is_surface(&other.whole)) {
        sweep_surface(pair, &own, &other, depth, &onset);
    } else {
        flight a = flight_of_part(&own, &own.whole);
        flight b = flight_of_part(&other, &other.whole);
        sweep_flights(pair, 0, &a, &b, depth, &onset);
    }
    if (onset.touch_time <= UNIT_ONE && !may_go_in(pair, onset.normal)) {
        unit time = begin + mul32(end - begin, onset.touch_time, UNIT_BITS);
        *first =
            time < first->time ? (first_touch){time, onset.normal, pair->slots[SIDE_B]} : *first;
    }
}

void rtk_sweep_shapes(const shape_sweep *pair, rtk_fine depth, first_touch *first) {
    for (unit begin = 0; begin < min32(first->time, UNIT_ONE);) {
        unit end = min32(rtk_end_of_leg(pair->routes[SIDE_A], begin),
                         rtk_end_of_leg(pair->routes[SIDE_B], begin));
        sweep_leg(pair, begin, end, depth, first);
        begin = end;
    }
}

departure rtk_departure_of(const path *route, const path *predicted) {
    const mat3 *axes = &route->entry->motion->cache.axes;
    departure off = {.count = route->count};
    path_leg whole = {{0, 0, 0}, {0, 0, 0}, 0};
    for (uint32_t i = 0; i < route->count; i++) {
        const path_leg *next = &route->legs[i];
        whole = (path_leg){fine3_add(whole.travel, next->travel), fine3_add(whole.turn, next->turn),
                           next->end};
        off.angle = max64(off.angle, fine3_taxicab(whole.turn));
        off.travels[i] = fine3_to_local(
            axes, fine3_sub(whole.travel, fine3_scale(predicted->legs[0].travel, whole.end)));
        off.turns[i] = fine3_to_local(
            axes, fine3_sub(whole.turn, fine3_scale(predicted->legs[0].turn, whole.end)));
    }
    return off;
}

rtk_fine rtk_departure_at(const departure *off, const shape_record *shape) {
    rtk_fine furthest = 0;
    for (uint32_t i = 0; i < off->count; i++) {
        rtk_fine3 moved =
            fine3_add(off->travels[i], moved_by_turn(off->turns[i], shape->cache.offset));
        furthest = max64(furthest, fine3_taxicab(moved));
    }
    int32_t angle = (int32_t)min64(off->angle, 2 * (rtk_fine)FINE_ONE);
    rtk_fine bulge = fine_multiply(fine3_taxicab(shape->cache.offset), angle, FINE_BITS);
    return furthest + fine_multiply(fine3_taxicab(fine3_from_fix16(shape->cache.half)) + bulge,
                                    angle, FINE_BITS);
}

/* The push is along their normal, as that turns with the carrier. */
rtk_fine3 rtk_carried_by(const path *carrier, const path *stopped, const first_touch *touch) {
    motion_record at;
    motion_record from;
    motion_record to;
    rtk_pose_at(stopped, touch->time, &at);
    rtk_pose_at(carrier, touch->time, &from);
    rtk_pose_at(carrier, UNIT_ONE, &to);
    mat3 turning = mat3_from_quat(quat_multiply(to.rotation, quat_conjugate(from.rotation)));
    rtk_fine3 arm = fine3_to_world(&turning, fine3_sub(at.center, from.center));
    rtk_fine3 moved = fine3_sub(fine3_add(to.center, arm), at.center);
    vec3 normal = mat3_to_world(&turning, touch->normal);
    return fine3_along(normal, min64(fine3_dot(moved, normal), 0));
}
