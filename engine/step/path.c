#include "engine/step/path.h"

#include "engine/collide/pair.h"
#include "engine/collide/turning.h"
#include "engine/state/compound.h"
#include "engine/world/contacts.h"
#include "engine/world/motion.h"

enum {
    TO_BOUNDS = FINE_BITS - BOUNDS_BITS,
    GENTLE_TURN = FINE_ONE / 2, /* radians in a pass */
};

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

static int32_t margin_for(rtk_fine length) {
    return saturate32(length >> TO_BOUNDS) + 1;
}

/* A turn moves nothing along its own axis. */
static vec3 swing_on_each_axis(const path *route) {
    const body_record *body = route->entry->body;
    rtk_fine3 swing = {0, 0, 0};
    for (const path_leg *leg = route->legs; leg < route->legs + route->count; leg++) {
        swing.x += swing_by(body, (rtk_fine3){0, leg->turn.y, leg->turn.z});
        swing.y += swing_by(body, (rtk_fine3){leg->turn.x, 0, leg->turn.z});
        swing.z += swing_by(body, (rtk_fine3){leg->turn.x, leg->turn.y, 0});
    }
    return (vec3){margin_for(swing.x), margin_for(swing.y), margin_for(swing.z)};
}

/* The box follows the tangents of the point at `arm` from the body's centre. */
static bounds bounds_along(const path *route, const bounds *start, rtk_fine3 arm, vec3 margin) {
    const bounds grown = {vec3_sub(start->low, margin), vec3_add(start->high, margin)};
    bounds all = grown;
    rtk_fine3 travel = {0, 0, 0};
    for (const path_leg *leg = route->legs; leg < route->legs + route->count; leg++) {
        travel = fine3_add(travel, leg->travel);
        if (!fine3_is_zero(arm)) {
            travel = fine3_add(travel, moved_by_turn(leg->turn, arm));
        }
        bounds swept = bounds_sweep(&grown, 0, fine3_narrow(travel, TO_BOUNDS));
        all = bounds_union(&all, &swept);
    }
    return all;
}

bounds rtk_path_bounds(const path *route, const bounds *start) {
    return bounds_along(route, start, (rtk_fine3){0, 0, 0}, swing_on_each_axis(route));
}

/* In a gentle turn, a compound's shape keeps far closer to its own tangent than the body's swing
 * would say. */
bounds rtk_bounds_on_path(const path *route, uint32_t shape) {
    const body_entry *entry = route->entry;
    const solid placed = solid_of(&entry->body->shapes[shape], entry->motion);
    const bounds start = solid_bounds(&placed);
    rtk_fine angle = 0;
    for (const path_leg *leg = route->legs; leg < route->legs + route->count; leg++) {
        angle += fine3_taxicab(leg->turn);
    }
    if (!is_compound(entry->body) || angle > GENTLE_TURN) {
        return rtk_path_bounds(route, &start);
    }
    const rtk_fine3 arm = fine3_sub(placed.center, entry->motion->center);
    const rtk_fine bulge = fine_multiply(fine3_taxicab(arm), (int32_t)angle, FINE_BITS + 1);
    const int32_t margin =
        margin_for(fine_multiply(solid_span(&placed) + bulge, (int32_t)angle, FINE_BITS));
    return bounds_along(route, &start, arm, (vec3){margin, margin, margin});
}
