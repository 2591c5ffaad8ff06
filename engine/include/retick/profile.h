/* Tells a profiler what a step is doing, since the engine itself reads no clock. */
#ifndef RETICK_PROFILE_H
#define RETICK_PROFILE_H

#include <retick/world.h>

/* A step may enter a phase many times. */
typedef enum rtk_step_phase {
    RTK_STEP_OUTSIDE, /* the step has ended */
    RTK_STEP_BROAD,   /* finding which bodies are near each other */
    RTK_STEP_PAIRS,   /* choosing the bodies and pairs to simulate */
    RTK_STEP_NARROW,  /* finding contact points */
    RTK_STEP_ISLANDS, /* grouping bodies, and loading them into the solver */
    RTK_STEP_SOLVER,
    RTK_STEP_MOVE,    /* integration, continuous collision, contact events and sleep */
    RTK_STEP_HISTORY, /* keeping the results, and what they replace */
    RTK_STEP_OTHER    /* kinematic bodies, characters, vehicles, sensors, and sorting events */
} rtk_step_phase;

/* `enter` is called as each phase begins, which ends the one before. It runs on the thread that
 * steps, and must not use the world. */
typedef struct rtk_profiler {
    void (*enter)(void *user, rtk_step_phase phase);
    void *user;
} rtk_profiler;

/* Sets the world's profiler, or removes it if `enter` is null. It never changes a result. */
RTK_API void rtk_world_set_profiler(rtk_world *world, rtk_profiler profiler);

#endif
