/* How bodies moved within the pass that has just run, worked out from their motions before and
 * after it. So it is the same whether an island was simulated or reused. */
#ifndef RETICK_ENGINE_SYSTEMS_TRAJECTORY_H
#define RETICK_ENGINE_SYSTEMS_TRAJECTORY_H

#include "engine/world/world.h"

enum {
    MAX_WAYPOINTS = 4 /* the start, the first bounce, the last bounce and the end */
};

typedef struct pass_moves {
    const rtk_world *world;
    ARRAY(const void *) starts; /* motions, by slot; null for a body that did not move */
} pass_moves;

typedef struct waypoint {
    unit time; /* as a fraction of the pass */
    rtk_fine3 center;
    rtk_fine_quat rotation;
    rtk_fine3 turn; /* to the next one, in radians */
} waypoint;

/* The body moves and turns evenly between waypoints, whose times rise from 0 to 1. */
typedef struct trajectory {
    waypoint points[MAX_WAYPOINTS];
} trajectory;

/* Fills in `starts`, which has room for every slot, and empties it again. */
void rtk_note_moves(pass_moves *moves);
void rtk_forget_moves(pass_moves *moves);

static inline bool has_moved(const pass_moves *moves, uint32_t slot) {
    return moves->starts.items[slot] != NULL;
}

/* Of all of a body's shapes throughout the pass. Empty if it is disabled or has none. */
bounds rtk_trajectory_bounds(const pass_moves *moves, uint32_t slot);

trajectory rtk_trajectory_of(const pass_moves *moves, uint32_t slot);

/* Whether two shapes overlapped at any time, by more than a graze. */
bool rtk_trajectories_meet(const trajectory *a, const shape_record *shape_a, const trajectory *b,
                           const shape_record *shape_b);

#endif
