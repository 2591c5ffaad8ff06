#include "tools/trial.h"

#include "tools/cli/clock.h"

static void timed_tick(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    trial *run = user;
    if (run->tick_began == 0) {
        run->tick_began = clock_ns();
    }
    run->rules.tick(world, state, frame, run->rules.user);
}

static void timed_after_step(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)world;
    (void)state;
    (void)frame;
    trial *run = user;
    if (run->timing_steps) {
        run->step_ended = clock_ns();
        run->timing_steps = false;
    }
}

rtk_status trial_open(match *game, uint32_t seed, uint32_t depth, trial *opened) {
    rtk_timeline_def def = match_timeline(game);
    *opened = (trial){.rules = def.game, .seed = seed, .depth = depth};
    def.game.tick = timed_tick;
    def.game.after_step = timed_after_step;
    def.game.user = opened;
    def.depth = depth > 0 ? depth + 1 : 0;
    def.byte_limit = SIZE_MAX;
    return rtk_timeline_create(&def, &opened->timeline);
}

void trial_close(trial *opened) {
    rtk_timeline_destroy(opened->timeline);
    opened->timeline = NULL;
}

rtk_status trial_advance(trial *run) {
    rtk_timeline_frames frames = rtk_timeline_get_frames(run->timeline);
    rtk_status status =
        match_set_inputs(run->timeline, run->rules.seats, run->seed, frames.present);
    run->tick_began = 0;
    run->timing_steps = true;
    uint64_t began = clock_ns();
    status = status == RTK_OK ? rtk_timeline_advance(run->timeline) : status;
    if (status == RTK_OK && frames.present - frames.confirmed >= run->depth) {
        status = rtk_timeline_confirm(run->timeline, frames.present + 1 - run->depth);
    }
    uint64_t step = run->step_ended - run->tick_began;
    run->times.step += step;
    run->times.save += clock_ns() - began - step;
    return status;
}

static rtk_status replay_under(trial *run, uint32_t seed) {
    rtk_timeline_frames frames = rtk_timeline_get_frames(run->timeline);
    /* A scene without players has no input to get wrong, and is rolled back all the same. */
    rtk_status status = rtk_timeline_invalidate(run->timeline, frames.confirmed);
    for (uint64_t frame = frames.confirmed; status == RTK_OK && frame < frames.present; frame++) {
        status = match_set_inputs(run->timeline, run->rules.seats, seed, frame);
    }
    return status == RTK_OK ? rtk_timeline_resimulate(run->timeline, UINT32_MAX, NULL) : status;
}

rtk_status trial_mispredict(trial *run) {
    return replay_under(run, run->seed + MATCH_WRONG_SEED);
}

rtk_status trial_correct(trial *run) {
    run->tick_began = 0;
    uint64_t began = clock_ns();
    rtk_status status = replay_under(run, run->seed);
    run->times.rollback += clock_ns() - began;
    run->times.restore += run->tick_began != 0 ? run->tick_began - began : 0;
    return status;
}

double trial_history_bytes(const trial *run) {
    rtk_timeline_frames frames = rtk_timeline_get_frames(run->timeline);
    uint64_t held = frames.present - frames.oldest;
    return held > 0 ? (double)rtk_timeline_get_stats(run->timeline).history_bytes / (double)held
                    : 0;
}
