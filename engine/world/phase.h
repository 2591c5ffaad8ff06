/* Tells a profiler what a step is doing, since the engine itself reads no clock. */
#ifndef RETICK_ENGINE_PHASE_H
#define RETICK_ENGINE_PHASE_H

#include <retick/world.h>

typedef enum step_phase {
    PHASE_OUTSIDE, /* no step is running */
    PHASE_BROAD,   /* the trees and the neighbour lists */
    PHASE_PAIRS,
    PHASE_NARROW,
    PHASE_ISLANDS, /* with loading the solver, and its colours */
    PHASE_SOLVER,
    PHASE_MOVE, /* integration, walls, contact events and sleep */
    PHASE_HISTORY,
    PHASE_OTHER, /* movers, characters, sensors, and ordering the events */
    PHASES
} step_phase;

typedef struct phase_watcher {
    void (*enter)(step_phase phase, void *user); /* on the thread that steps; may be null */
    void *user;
} phase_watcher;

void rtk_world_watch_phases(rtk_world *world, phase_watcher watcher);

#endif
