#include "engine/step/path.h"

#include "engine/collide/turning.h"
#include "engine/world/contacts.h"
#include "engine/world/motion.h"

path rtk_predicted_path(const body_entry *entry, const settings_record *settings) {
    const motion_record *motion = entry->motion;
    path route = {.entry = entry, .count = 1, .legs = {{.end = UNIT_ONE}}};
    if (!is_asleep(motion)) {
        route.legs[0].travel = fine3_from_anchor(motion->cache.travel);
    }
    if (motion->cache.swing > 0) {
        route.legs[0].turn = fine3_scale(motion->spin, settings->cache.pass_time);
    }
    return route;
}

path rtk_solved_path(const body_entry *entry, const path_leg *first, const motion_record *next) {
    path route = {.entry = entry};
    motion_record pose;
    pose.center = entry->motion->center;
    pose.rotation = entry->motion->rotation;
    if (first != NULL && first->end > 0 && first->end < UNIT_ONE) {
        route.legs[route.count++] = *first;
        pose.center = fine3_add(pose.center, first->travel);
        turn_in_world(&pose, first->turn);
    }
    path_leg *last = &route.legs[route.count++];
    *last = (path_leg){.travel = fine3_sub(next->center, pose.center), .end = UNIT_ONE};
    if (!entry->body->cache.round) {
        last->turn =
            rtk_turn_from_rotation(quat_multiply(next->rotation, quat_conjugate(pose.rotation)));
    }
    return route;
}

static uint32_t leg_after(const path *route, unit time) {
    uint32_t at = 0;
    while (at + 1 < route->count && route->legs[at].end <= time) {
        at++;
    }
    return at;
}

static unit begin_of(const path *route, uint32_t at) {
    return at > 0 ? route->legs[at - 1].end : 0;
}

unit rtk_end_of_leg(const path *route, unit time) {
    return route->legs[leg_after(route, time)].end;
}

path_leg rtk_part_of_leg(const path *route, unit begin, unit end) {
    uint32_t at = leg_after(route, begin);
    const path_leg *whole = &route->legs[at];
    unit duration = whole->end - begin_of(route, at);
    if (end - begin == duration) {
        return *whole;
    }
    unit fraction = (unit)((int64_t)(end - begin) * UNIT_ONE / duration);
    return (path_leg){fine3_scale(whole->travel, fraction), fine3_scale(whole->turn, fraction),
                      end};
}

void rtk_cut_path(path *route, unit time, rtk_fine3 carried) {
    time = min32(time, UNIT_ONE - 1);
    uint32_t at = leg_after(route, time);
    if (time > begin_of(route, at)) {
        route->legs[at] = rtk_part_of_leg(route, begin_of(route, at), time);
        at++;
    }
    route->legs[at] = (path_leg){.travel = carried, .end = UNIT_ONE};
    route->count = at + 1;
}

void rtk_pose_at(const path *route, unit time, motion_record *pose) {
    const motion_record *start = route->entry->motion;
    pose->center = start->center;
    pose->rotation = start->rotation;
    bool turned = false;
    for (uint32_t at = 0; at < route->count && begin_of(route, at) < time; at++) {
        path_leg done =
            rtk_part_of_leg(route, begin_of(route, at), min32(route->legs[at].end, time));
        pose->center = fine3_add(pose->center, done.travel);
        turn_in_world(pose, done.turn);
        turned = turned || !fine3_is_zero(done.turn);
    }
    pose->cache.axes = turned ? mat3_from_quat(pose->rotation) : start->cache.axes;
}

rtk_fine rtk_path_swing(const path *route) {
    rtk_fine swing = 0;
    for (uint32_t at = 0; at < route->count; at++) {
        swing += swing_by(route->entry->body, route->legs[at].turn);
    }
    return swing;
}

rtk_fine rtk_swing_of_shapes(const body_record *body, rtk_fine3 turn) {
    int32_t angle = saturate32(fine3_taxicab(turn));
    rtk_fine furthest = 0;
    for (const shape_record *s = body->shapes; s < body->shapes + body->shape_count; s++) {
        rtk_fine size = fine3_largest(fine3_from_fix16(s->cache.half)) + fine_from_fix16(s->radius);
        furthest = max64(furthest, fine3_largest(moved_by_turn(turn, s->cache.offset)) +
                                       fine_multiply(size, angle, FINE_BITS));
    }
    return furthest;
}

bounds rtk_path_bounds(const path *route, const bounds *start) {
    const int shift = FINE_BITS - BOUNDS_BITS;
    int32_t margin = saturate32(rtk_path_swing(route) >> shift) + 1;
    bounds all = *start;
    rtk_fine3 travel = {0, 0, 0};
    for (uint32_t at = 0; at < route->count; at++) {
        travel = fine3_add(travel, route->legs[at].travel);
        bounds swept = bounds_sweep(start, margin, fine3_narrow(travel, shift));
        all = bounds_union(&all, &swept);
    }
    return all;
}
