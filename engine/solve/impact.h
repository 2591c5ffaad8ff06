/* Impacts: contacts that close faster than IMPACT_SPEED.
 *
 * The lanes report them and leave them alone. Within the substep they are then taken in order of
 * time, each at the instant when its gap closes, as in an event-driven simulation. An impact is one
 * impulse, found for all the points that touch and for whatever supports the two bodies, under
 * Newton's law of restitution and Coulomb's of friction (collision.c). */
#ifndef RETICK_ENGINE_SOLVE_IMPACT_H
#define RETICK_ENGINE_SOLVE_IMPACT_H

#include "engine/base/heap.h"
#include "engine/solve/tumble.h"

struct solver;

/* A body that has had an impact in this pass. */
typedef struct struck_body {
    uint32_t index; /* of the solver body */

    /* Within the present substep it is at `offset` plus its velocity times the time so far. An
     * impact changes the two together, so that the body does not jump. */
    solver_velocity offset;
    bool spin_capped; /* an impact of this substep took its spin to the limit */

    attitude pose; /* at its last impact, if it tumbles */

    /* Where its path bends most. */
    int32_t bend_sharpness;
    substep_count bend_time;
    solver_velocity bend_travel;
} struck_body;

/* Starts all zero. Its arrays are kept for reuse. */
typedef struct impact_state {
    heap queue;                /* constraints, by the time within the substep at which they close */
    ARRAY(uint8_t) counts;     /* by constraint: its impacts in this substep */
    ARRAY(struck_body) struck; /* in this pass */
    struct collision *collision;
} impact_state;

/* Before the bodies move in a substep: resolves the impacts that the lanes have reported, and all
 * that follow from them. False if memory runs out. */
bool rtk_resolve_impacts(struct solver *s, const rtk_allocator *allocator);

/* After they have moved: corrects that for the part of the substep before each impact. */
void rtk_finish_impacts(struct solver *s);

void rtk_impacts_release(impact_state *impacts, const rtk_allocator *allocator);

#endif
