#include "engine/step/path_sweep.h"

#include "engine/collide/turning.h"
#include "engine/world/motion.h"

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

static void sweep_leg(const shape_sweep *pair, const bounds *box, unit begin, unit end,
                      rtk_fine depth, first_touch *first) {
    leg own;
    leg other;
    leg_of(pair, SIDE_A, begin, end, &own);
    leg_of(pair, SIDE_B, begin, end, &other);
    flight a = flight_of_part(&own, &own.whole);
    FOR_EACH_PART (at, &other.whole, box) {
        flight b = flight_of_part(&other, at.part);
        overlap_onset onset;
        if (rtk_find_overlap_onset(&a, &b, (overlap_limit){depth, depth / 4}, &onset)) {
            unit time = begin + mul32(end - begin, onset.touch_time, UNIT_BITS);
            *first = time < first->time ? (first_touch){time, onset.normal, pair->slots[SIDE_B]}
                                        : *first;
        }
    }
}

static bounds bounds_on_path(const shape_sweep *pair, int side) {
    const path *route = pair->routes[side];
    solid placed = solid_of(&route->entry->body->shapes[pair->shapes[side]], route->entry->motion);
    bounds start = solid_bounds(&placed);
    return rtk_path_bounds(route, &start);
}

void rtk_sweep_shapes(const shape_sweep *pair, rtk_fine depth, first_touch *first) {
    bounds box = bounds_on_path(pair, SIDE_A);
    bounds other = bounds_on_path(pair, SIDE_B);
    if (!bounds_overlap(&box, &other)) {
        return;
    }
    for (unit begin = 0; begin < min32(first->time, UNIT_ONE);) {
        unit end = min32(rtk_end_of_leg(pair->routes[SIDE_A], begin),
                         rtk_end_of_leg(pair->routes[SIDE_B], begin));
        sweep_leg(pair, &box, begin, end, depth, first);
        begin = end;
    }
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
