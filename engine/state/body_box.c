#include "engine/state/body_box.h"

#include "engine/base/triple.h"
#include "engine/collide/turning.h"
#include "engine/state/compound.h"

body_box rtk_box_around(const body_record *body, const motion_record *motion) {
    if (is_compound(body)) {
        const bounds box = rtk_bounds_of_tree(body);
        const int64_t half_step = INT64_C(1) << (FINE_BITS - BOUNDS_BITS - 1);
        const rtk_fine3 low = fine3_times(vec3_widen(box.low), half_step);
        const rtk_fine3 high = fine3_times(vec3_widen(box.high), half_step);
        return (body_box){rtk_tree_pose(body, motion).axes, fine3_add(low, high),
                          fine3_sub(high, low)};
    }
    const solid s = solid_of(body->shapes, motion);
    const rtk_fine radius = fine_from_fix16(s.radius);
    return (body_box){s.axes, fine3_to_local(&s.axes, fine3_sub(s.center, motion->center)),
                      fine3_add(fine3_from_fix16(s.half), (rtk_fine3){radius, radius, radius})};
}

rtk_fine3 rtk_furthest_moves(const body_box *box, rtk_fine3 travel, rtk_fine3 turn) {
    const rtk_fine3 local = small3_to_local(&box->axes, turn);
    const rtk_fine3 moved =
        fine3_add(fine3_to_local(&box->axes, travel), moved_by_turn(local, box->center));
    const vec3 angles = vec3_abs(fine3_truncate(local));
    return (rtk_fine3){
        abs64(moved.x) + fine_scale(box->half.z, angles.y) + fine_scale(box->half.y, angles.z),
        abs64(moved.y) + fine_scale(box->half.x, angles.z) + fine_scale(box->half.z, angles.x),
        abs64(moved.z) + fine_scale(box->half.y, angles.x) + fine_scale(box->half.x, angles.y)};
}

rtk_fine rtk_swing_of_box(const body_record *body, const motion_record *motion, rtk_fine3 turn) {
    const body_box box = rtk_box_around(body, motion);
    return rtk_length_of(rtk_furthest_moves(&box, (rtk_fine3){0, 0, 0}, turn));
}
