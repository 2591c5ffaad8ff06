/* One impact, at one instant: the contacts that take part, their rows, and what the impulse does to
 * the bodies. */
#ifndef RETICK_ENGINE_SOLVE_COLLISION_H
#define RETICK_ENGINE_SOLVE_COLLISION_H

#include "engine/solve/lcp.h"
#include "engine/solve/solver.h"

/* A body as it is at the instant. */
typedef struct collision_body {
    const solver_body *solved;
    const body_record *record; /* null for the ground */
    rtk_fine3 center;
    mat3 axes;
    solver_velocity velocity;  /* before the impulse, in those axes */
    solver_velocity in_solver; /* the same, as the solver body had it */
    bool tumbled;              /* those axes are not the solver body's */
    bool spin_capped;          /* by an earlier impact */
} collision_body;

typedef struct collision {
    unit time; /* within the substep */
    lcp problem;
    collision_body bodies[LCP_BODIES];
} collision;

/* Whether a contact whose gap closes at `time` is no longer true, because a body has been knocked
 * off the course that it was made for. */
bool rtk_contact_is_stale(const solver *s, const constraint *c, unit time);

/* Adds the points of a constraint whose bits are set. Those that approach must part at
 * `restitution` times that speed. There must be room in the problem and among the struck bodies. */
void rtk_collision_add(collision *hit, solver *s, uint32_t number, uint32_t points,
                       unit restitution);

/* Adds a joint that is solved directly: its locks, and a limit that it has reached. */
void rtk_collision_add_joint(collision *hit, solver *s, uint32_t number);

/* Counts a fraction of such a joint's impulses towards its reaction. */
void rtk_collision_load_joint(const solver *s, const lcp_contact *contact, unit fraction);

/* Gives the solver's bodies a fraction of the impulses, in place of any that they had before. */
void rtk_collision_apply(collision *hit, solver *s, unit fraction);

#endif
