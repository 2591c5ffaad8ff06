#include "rollback/track.h"

#include <string.h>

#include <retick/fixed.h>

#include "engine/world/world.h"

body_snapshot rtk_snapshot_body(const rtk_world *world, rtk_id id) {
    const body_entry *entry = find_body(world, id);
    if (entry == NULL) {
        return (body_snapshot){0};
    }
    const body_record *body = entry->body;
    body_snapshot seen = {.tag = body->tag, .owner = body->owner, .exists = true};
    seen.first_shape = body->shape_count > 0 ? body->shapes[0].kind : RTK_SHAPE_NONE;
    seen.stamp = body->cache.stamp;
    seen.enabled = body->enabled != 0;
    seen.teleports = entry->motion->teleports;
    (void)rtk_body_get_pose(world, id, &seen.pose);
    return seen;
}

static bool is_same_body(const body_snapshot *a, const body_snapshot *b) {
    return a->exists && b->exists && a->tag == b->tag && a->owner == b->owner &&
           a->first_shape == b->first_shape;
}

static bool is_same_pose(const rtk_pose *a, const rtk_pose *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

static rtk_pose start_pose(const track *body, uint64_t frame) {
    return body->frame == frame ? body->from : body->latest.pose;
}

static rtk_pose true_pose(const track *body, const view_clock *clock) {
    rtk_pose from = start_pose(body, clock->frame);
    if (clock->fraction == RTK_ONE || is_same_pose(&from, &body->latest.pose)) {
        return body->latest.pose;
    }
    return rtk_pose_lerp(from, body->latest.pose, clock->fraction);
}

/* The square makes the error come to rest gently. */
static fix16_t error_weight(const track *body, const view_clock *clock) {
    uint64_t elapsed = clock->now_us - body->error_us;
    if (!body->has_error || elapsed >= clock->smoothing_us) {
        return 0;
    }
    uint64_t left = (clock->smoothing_us - elapsed) * RTK_ONE / clock->smoothing_us;
    return (fix16_t)(left * left / RTK_ONE);
}

rtk_pose rtk_track_pose(const track *body, const view_clock *clock) {
    rtk_pose pose = true_pose(body, clock);
    fix16_t weight = error_weight(body, clock);
    if (weight > 0) {
        rtk_quat turn = rtk_quat_nlerp(rtk_quat_identity(), body->turn, weight);
        pose.position = rtk_vec3_add(pose.position, rtk_vec3_scale(body->shift, weight));
        pose.rotation = rtk_quat_mul(turn, pose.rotation);
    }
    return pose;
}

/* Where no path leads from what was drawn to what is seen, goes straight there. */
static bool snap_if_broken(track *body, const body_snapshot *seen) {
    bool same = is_same_body(&body->latest, seen);
    if (same && body->latest.teleports == seen->teleports) {
        return false;
    }
    if (seen->exists) {
        body->news |= same ? RTK_VIEW_TELEPORTED : RTK_VIEW_REPLACED;
    }
    body->latest = *seen;
    body->from = seen->pose;
    body->has_error = false;
    return true;
}

void rtk_track_advance(track *body, const body_snapshot *seen, uint64_t frame) {
    if (!snap_if_broken(body, seen)) {
        body->from = body->latest.pose;
        body->latest = *seen;
    }
    body->frame = frame;
}

static void hide_correction(track *body, rtk_pose drawn, const view_clock *clock,
                            fix16_t snap_distance) {
    rtk_pose pose = true_pose(body, clock);
    body->shift = rtk_vec3_sub(drawn.position, pose.position);
    body->turn = rtk_quat_mul(drawn.rotation, rtk_quat_inverse(pose.rotation));
    body->error_us = clock->now_us;
    body->has_error = rtk_vec3_length(body->shift) <= snap_distance;
}

void rtk_track_correct(track *body, const body_snapshot *seen, uint64_t frame,
                       const view_clock *clock, fix16_t snap_distance) {
    bool moved = !is_same_pose(&body->latest.pose, &seen->pose);
    bool has_path = is_same_body(&body->before, seen) && body->before.teleports == seen->teleports;
    if (moved && is_same_body(&body->latest, seen)) {
        body->news |= RTK_VIEW_CORRECTED;
    }
    if (snap_if_broken(body, seen)) {
        body->from = has_path ? body->before.pose : seen->pose;
    } else if (moved) {
        rtk_pose drawn = rtk_track_pose(body, clock);
        body->latest = *seen;
        body->from = has_path ? body->before.pose : seen->pose;
        body->frame = clock->frame;
        hide_correction(body, drawn, clock, snap_distance);
    } else {
        body->from = start_pose(body, clock->frame);
        body->latest = *seen;
    }
    body->frame = frame;
}
