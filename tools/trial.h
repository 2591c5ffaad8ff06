/* The scripted match on a timeline, with a stopwatch on each part of the work. */
#ifndef RETICK_TOOLS_TRIAL_H
#define RETICK_TOOLS_TRIAL_H

#include "match/match.h"

/* Totals, in nanoseconds. */
typedef struct trial_times {
    uint64_t step;     /* new frames, from the start of the tick to the end of the step */
    uint64_t save;     /* the rest of running and confirming them */
    uint64_t restore;  /* corrections, until their first tick */
    uint64_t rollback; /* corrections, whole */
} trial_times;

/* It must not move while it is open. */
typedef struct trial {
    rtk_timeline *timeline;
    rtk_game rules;
    uint32_t seed;
    uint32_t depth;
    trial_times times;
    uint64_t tick_began; /* 0 until the next tick that is timed */
    uint64_t step_ended;
    bool timing_steps;
} trial;

/* The timeline borrows `game`, and keeps its last `depth` frames unconfirmed. */
rtk_status trial_open(match *game, uint32_t seed, uint32_t depth, trial *opened);
void trial_close(trial *opened);

/* Plays one new frame of the script. */
rtk_status trial_advance(trial *run);

/* These replay the unconfirmed frames: with a wrong stick for every player, and with the right. */
rtk_status trial_mispredict(trial *run);
rtk_status trial_correct(trial *run);

/* The mean bytes of history for each unconfirmed frame. */
double trial_history_bytes(const trial *run);

#endif
