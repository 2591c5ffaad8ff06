/* Where the time of Retick's step goes. Reading the clock slows a small step, so this is measured
 * apart from the step itself, and given in shares. */
#include <math.h>
#include <stdlib.h>

#include <retick/profile.h>
#include <retick/snapshot.h>

#include "tools/cli/clock.h"
#include "tools/compare/measures.h"

enum {
    PHASES = RTK_STEP_OTHER + 1,
    PHASE_HASH = PHASES, /* no part of a step: what a hash of every frame would add */
    TIMED_PHASES
};

static const char *const row_names[TIMED_PHASES] = {
    [RTK_STEP_OUTSIDE] = "game_percent",    [RTK_STEP_BROAD] = "broad_percent",
    [RTK_STEP_PAIRS] = "pairs_percent",     [RTK_STEP_NARROW] = "narrow_percent",
    [RTK_STEP_ISLANDS] = "islands_percent", [RTK_STEP_SOLVER] = "solver_percent",
    [RTK_STEP_MOVE] = "move_percent",       [RTK_STEP_HISTORY] = "history_percent",
    [RTK_STEP_OTHER] = "other_percent",     [PHASE_HASH] = "plus_hash_percent"};

typedef struct phase_times {
    double ns[TIMED_PHASES];
} phase_times;

typedef struct stopwatch {
    phase_times spent;
    uint64_t since_ns;
    int phase;
} stopwatch;

static void switch_to(stopwatch *watch, int phase) {
    uint64_t now = clock_ns();
    watch->spent.ns[watch->phase] += (double)(now - watch->since_ns);
    watch->since_ns = now;
    watch->phase = phase;
}

static void enter(void *user, rtk_step_phase phase) {
    switch_to(user, (int)phase);
}

/* Every round does the same work, so each phase of each frame counts with its best time. */
static void time_round(const heat *played, phase_times *best, bool first) {
    contender runner;
    contender_open(&played->course, NULL, &runner);
    contender_play(&runner, played->from);
    rtk_world *world = runner.stage.game.world;
    rtk_world_hash(world);
    stopwatch watch;
    rtk_world_set_profiler(world, (rtk_profiler){enter, &watch});
    for (phase_times *frame = best; frame < best + (played->to - played->from); frame++) {
        watch = (stopwatch){.since_ns = clock_ns()};
        contender_play(&runner, 1);
        switch_to(&watch, PHASE_HASH);
        rtk_world_hash(world);
        switch_to(&watch, RTK_STEP_OUTSIDE);
        for (int i = 0; i < TIMED_PHASES; i++) {
            frame->ns[i] = first ? watch.spent.ns[i] : fmin(frame->ns[i], watch.spent.ns[i]);
        }
    }
    contender_close(&runner);
}

static phase_times time_phases(const contest *rules, const heat *played) {
    size_t frames = (size_t)(played->to - played->from);
    phase_times *best = cli_allocate(frames, sizeof *best);
    for (uint32_t round = 0; round < rules->rounds; round++) {
        time_round(played, best, round == 0);
    }
    phase_times total = {{0}};
    for (size_t frame = 0; frame < frames; frame++) {
        for (int i = 0; i < TIMED_PHASES; i++) {
            total.ns[i] += best[frame].ns[i];
        }
    }
    free(best);
    return total;
}

void measure_phases(const contest *rules, heat *played) {
    phase_times total = time_phases(rules, played);
    double step_ns = 0;
    for (int phase = 0; phase < PHASES; phase++) {
        step_ns += total.ns[phase];
    }
    for (int phase = 0; phase < TIMED_PHASES; phase++) {
        row share = row_start(row_names[phase], played);
        share.figures[0] = 100 * total.ns[phase] / step_ns;
        row_print(rules, &share);
    }
}
