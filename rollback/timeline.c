/* A timeline's life, and its movement through the frames. */
#include "rollback/timeline.h"

#include <retick/history.h>

enum {
    DEFAULT_DEPTH = 32,
    DEFAULT_BYTE_LIMIT = 256 * 1024 * 1024,
};

rtk_timeline_def rtk_timeline_defaults(void) {
    return (rtk_timeline_def){.depth = DEFAULT_DEPTH, .byte_limit = DEFAULT_BYTE_LIMIT};
}

static rtk_status check_def(const rtk_timeline_def *def) {
    if (def == NULL || def->world == NULL || !reserved_is_zero(def)) {
        return RTK_BAD_ARGUMENT;
    }
    if (def->depth > RTK_MAX_DEPTH || def->past > RTK_MAX_DEPTH || def->frame > MAX_FRAME) {
        return RTK_BAD_ARGUMENT;
    }
    if (def->game.state != NULL && def->state == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    return rtk_game_check(&def->game, NULL);
}

static rtk_status set_up(rtk_timeline *timeline) {
    const rtk_timeline_def *def = &timeline->def;
    const rtk_allocator *allocator = &timeline->allocator;
    /* From the frame before `oldest` to the last one that takes input. */
    uint32_t window = 1 + def->past + 1 + 2 * def->depth + RTK_MAX_INPUT_DELAY;
    if (!rtk_input_log_init(&timeline->inputs, allocator, &def->game, window) ||
        !rtk_pages_init(&timeline->pages, allocator, def->state, state_size(&def->game))) {
        return RTK_NO_MEMORY;
    }
    timeline->frames.present = def->frame;
    return rtk_timeline_start_at(timeline, def->frame);
}

rtk_status rtk_timeline_create(const rtk_timeline_def *def, rtk_timeline **timeline) {
    rtk_status status = timeline != NULL ? check_def(def) : RTK_BAD_ARGUMENT;
    if (status != RTK_OK) {
        return status;
    }
    rtk_timeline *made = rtk_allocate(allocator_of(def->world), 1, sizeof *made);
    if (made == NULL) {
        return RTK_NO_MEMORY;
    }
    made->def = *def;
    made->allocator = *allocator_of(def->world);
    status = set_up(made);
    if (status != RTK_OK) {
        rtk_timeline_destroy(made);
        return status;
    }
    *timeline = made;
    return RTK_OK;
}

void rtk_timeline_destroy(rtk_timeline *timeline) {
    if (timeline == NULL) {
        return;
    }
    while (timeline->visits > 0) {
        rtk_timeline_end_visit(timeline);
    }
    rtk_allocator allocator = timeline->allocator;
    rtk_world_forget(timeline->def.world, UINT64_MAX);
    rtk_pages_release(&timeline->pages, &allocator);
    rtk_input_log_release(&timeline->inputs, &allocator);
    rtk_release(&allocator, timeline->emitted.items);
    rtk_release(&allocator, timeline);
}

rtk_status rtk_timeline_start_at(rtk_timeline *timeline, uint64_t frame) {
    rtk_world *world = timeline->def.world;
    timeline->frames.oldest = frame;
    timeline->frames.confirmed = frame;
    timeline->frames.settled = frame;
    timeline->reached = frame;
    timeline->origin = frame - rtk_world_frame(world);
    rtk_input_log_forget(&timeline->inputs, frame);
    rtk_pages_restart(&timeline->pages);
    rtk_world_forget(world, UINT64_MAX);
    return rtk_world_mark(world);
}

rtk_world *rtk_timeline_world(const rtk_timeline *timeline) {
    return timeline->def.world;
}

void *rtk_timeline_state(const rtk_timeline *timeline) {
    return timeline->def.state;
}

rtk_timeline_frames rtk_timeline_get_frames(const rtk_timeline *timeline) {
    return timeline->frames;
}

static size_t history_bytes(const rtk_timeline *timeline) {
    return rtk_world_history_bytes(timeline->def.world) + pages_bytes(&timeline->pages);
}

rtk_timeline_stats rtk_timeline_get_stats(const rtk_timeline *timeline) {
    rtk_timeline_stats stats = timeline->stats;
    stats.history_bytes = history_bytes(timeline);
    return stats;
}

static void go_back(rtk_timeline *timeline, uint64_t frame) {
    timeline->frames.settled = frame;
    rtk_timeline_notify(timeline, TIMELINE_LEAVING);
    /* This cannot fail: every frame from `oldest` to `reached` has a mark. */
    (void)rtk_world_rewind(timeline->def.world, world_frame(timeline, frame));
    rtk_pages_rewind(&timeline->pages, frame);
    timeline->reached = frame;
    rtk_timeline_notify(timeline, TIMELINE_WENT_BACK);
}

static void filter_events(const rtk_timeline *timeline) {
    for (observer *follower = timeline->observers; follower != NULL; follower = follower->next) {
        if (follower->filter_events != NULL) {
            follower->filter_events(follower);
        }
    }
}

static rtk_status play_rules(rtk_timeline *timeline, rtk_frame *frame) {
    const rtk_timeline_def *def = &timeline->def;
    uint32_t failures = def->world->memory_failures;
    if (def->edit != NULL) {
        def->edit(def->world, def->state, timeline->reached, def->edit_user);
    }
    if (def->game.tick != NULL) {
        def->game.tick(def->world, def->state, frame, def->game.user);
    }
    rtk_status status = rtk_world_step(def->world);
    filter_events(timeline);
    if (status == RTK_OK && def->game.after_step != NULL) {
        def->game.after_step(def->world, def->state, frame, def->game.user);
    }
    /* A call that the game made in vain would have worked on another machine. */
    bool starved = frame->out_of_memory || def->world->memory_failures != failures;
    return starved ? RTK_NO_MEMORY : status;
}

static rtk_status remember_frame(rtk_timeline *timeline) {
    for (observer *follower = timeline->observers; follower != NULL; follower = follower->next) {
        if (follower->take_events != NULL && !follower->take_events(follower)) {
            return RTK_NO_MEMORY;
        }
    }
    if (!rtk_pages_save(&timeline->pages, &timeline->allocator, timeline->reached)) {
        return RTK_NO_MEMORY;
    }
    return rtk_world_mark(timeline->def.world);
}

/* Runs frame `reached`, which must be `settled`. */
static rtk_status run_frame(rtk_timeline *timeline) {
    uint64_t number = timeline->reached;
    timeline->running = true;
    timeline->finished = false;
    timeline->emitted.count = 0;
    rtk_input_log_predict(&timeline->inputs, number);
    rtk_frame frame = {.timeline = timeline};
    frame.taken_before = rtk_input_log_at(&timeline->inputs, number - 1)->taken;
    frame.inputs = rtk_input_log_at(&timeline->inputs, number);
    rtk_status status = play_rules(timeline, &frame);
    status = status == RTK_OK ? remember_frame(timeline) : status;
    timeline->running = false;
    if (status != RTK_OK) {
        rtk_pages_revert(&timeline->pages);
        go_back(timeline, number);
        return status;
    }
    timeline->reached = number + 1;
    timeline->frames.settled = number + 1;
    timeline->frames.present = later(timeline->frames.present, number + 1);
    rtk_timeline_notify(timeline, TIMELINE_STEPPED);
    return RTK_OK;
}

static void start_correction(rtk_timeline *timeline) {
    rtk_timeline_stats *stats = &timeline->stats;
    stats->rollbacks++;
    stats->last_rollback = (uint32_t)(timeline->frames.present - timeline->frames.settled);
    stats->max_rollback = (uint32_t)later(stats->max_rollback, stats->last_rollback);
    go_back(timeline, timeline->frames.settled);
}

static rtk_status resimulate_frame(rtk_timeline *timeline) {
    if (timeline->reached > timeline->frames.settled) {
        start_correction(timeline);
    }
    rtk_status status = run_frame(timeline);
    if (status == RTK_OK) {
        rtk_step_stats step = rtk_world_get_stats(timeline->def.world);
        timeline->stats.resimulated_frames++;
        timeline->stats.simulated_bodies += step.simulated_bodies;
        timeline->stats.reused_bodies += step.reused_bodies;
    }
    return status;
}

rtk_status rtk_timeline_resimulate(rtk_timeline *timeline, uint32_t max_steps, uint32_t *steps) {
    rtk_status status = is_busy(timeline) ? RTK_BAD_STATE : RTK_OK;
    uint32_t taken = 0;
    while (status == RTK_OK && taken < max_steps && !is_settled(timeline)) {
        status = resimulate_frame(timeline);
        taken += status == RTK_OK ? 1 : 0;
    }
    if (steps != NULL) {
        *steps = taken;
    }
    return status;
}

static void forget_before(rtk_timeline *timeline, uint64_t frame) {
    timeline->frames.oldest = frame;
    rtk_timeline_notify(timeline, TIMELINE_FORGETTING);
    rtk_world_forget(timeline->def.world, world_frame(timeline, frame));
    rtk_pages_forget(&timeline->pages, frame);
    rtk_input_log_forget(&timeline->inputs, frame);
}

static bool is_over_limit(const rtk_timeline *timeline) {
    return history_bytes(timeline) > timeline->def.byte_limit;
}

/* Keeps as much of the confirmed past as is asked for and fits. */
static void trim_past(rtk_timeline *timeline) {
    const rtk_timeline_frames *frames = &timeline->frames;
    if (frames->confirmed - frames->oldest > timeline->def.past) {
        forget_before(timeline, frames->confirmed - timeline->def.past);
    }
    while (frames->oldest < frames->confirmed && is_over_limit(timeline)) {
        forget_before(timeline, frames->oldest + 1);
    }
}

/* One frame after a confirmed one is always allowed, so that a match never stalls for good. */
static bool must_stall(const rtk_timeline *timeline) {
    uint64_t ahead = timeline->frames.present - timeline->frames.confirmed;
    return ahead > 0 && (ahead >= timeline->def.depth || is_over_limit(timeline));
}

rtk_status rtk_timeline_advance(rtk_timeline *timeline) {
    if (is_busy(timeline)) {
        return RTK_BAD_STATE;
    }
    trim_past(timeline);
    if (must_stall(timeline)) {
        return RTK_HISTORY_FULL;
    }
    rtk_status status = rtk_timeline_resimulate(timeline, UINT32_MAX, NULL);
    status = status == RTK_OK ? run_frame(timeline) : status;
    if (status == RTK_OK && timeline->def.depth == 0) {
        return rtk_timeline_confirm(timeline, timeline->frames.present);
    }
    return status;
}

rtk_status rtk_timeline_confirm(rtk_timeline *timeline, uint64_t frame) {
    if (is_busy(timeline)) {
        return RTK_BAD_STATE;
    }
    if (frame > timeline->frames.settled) {
        return RTK_FRAME_TOO_FAR;
    }
    while (timeline->frames.confirmed < frame) {
        timeline->frames.confirmed++;
        rtk_timeline_notify(timeline, TIMELINE_CONFIRMED);
    }
    trim_past(timeline);
    return RTK_OK;
}

rtk_status rtk_timeline_rewind(rtk_timeline *timeline, uint64_t frame) {
    if (is_busy(timeline)) {
        return RTK_BAD_STATE;
    }
    if (frame < timeline->frames.confirmed || frame > timeline->frames.present) {
        return RTK_OUTSIDE_HISTORY;
    }
    frame = earlier(frame, timeline->frames.settled);
    if (frame < timeline->frames.present) {
        timeline->frames.present = frame;
        go_back(timeline, frame);
    }
    return RTK_OK;
}

rtk_status rtk_timeline_finish(rtk_timeline *timeline) {
    rtk_status status = rtk_timeline_rewind(timeline, timeline->frames.confirmed);
    timeline->finished = timeline->finished || status == RTK_OK;
    return status;
}
