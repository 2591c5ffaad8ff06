/* A few contacts, solved together and to convergence: a small complementarity problem with Coulomb
 * friction. The lanes only ever take one sweep, and rely on the warm start for the rest. An impact
 * or an overlap has no history to start from, so it comes here.
 *
 * Speeds and impulses are in the solver's units (body.h), and the rows are those of rows.h. */
#ifndef RETICK_ENGINE_SOLVE_LCP_H
#define RETICK_ENGINE_SOLVE_LCP_H

#include "engine/solve/body.h"

enum {
    LCP_CONTACTS = 32,
    LCP_BODIES = LCP_CONTACTS + 2,
    LCP_FIXED_BODY = 0, /* stands for every body that an impulse cannot move */

    /* Of one contact: its points, then two rows against sliding, one against twisting and two
     * against rolling. */
    LCP_RESISTANCES = 3,
    LCP_ROWS = MAX_POINTS + 2 + 1 + 2,
};

typedef struct lcp_row {
    vec3 linear;         /* unit: the direction from A to B, or zero for a row that only turns */
    vec3 angular[SIDES]; /* unit */
    unit mass;           /* of a lock; 0 until it is needed */
    int32_t speed;       /* before any impulse */
    int32_t target;      /* of a point: the least speed that it may end with */
    int64_t impulse;
    int64_t last_impulse; /* before the present sweep */
    int64_t momentum;     /* of the search, not of a body */
} lcp_row;

/* One or two rows whose impulse is limited by the contact's whole normal impulse. */
typedef struct lcp_resistance {
    uint8_t first_row;
    uint8_t row_count;
    unit limit; /* as a ratio to the normal impulse */
    unit mass;
} lcp_resistance;

typedef struct lcp_contact {
    uint32_t constraint; /* its number in the solver, among the joints if it is one */
    bool is_joint;
    uint8_t body[SIDES];
    uint8_t point_count; /* the first rows */
    uint8_t lock_count;  /* the next ones, of a joint, which may pull too */
    uint8_t row_count;
    uint8_t resistance_count;
    unit share[SIDES];
    unit lone_mass; /* of the only point; 0 until it is needed */
    rtk_wide reduced_mass;
    lcp_resistance resistances[LCP_RESISTANCES];
    lcp_row rows[LCP_ROWS];
} lcp_contact;

typedef struct lcp_body {
    uint32_t index; /* of the solver body */
    vec3 unlocked;  /* masks of the linear axes */
    solver_velocity change;
    solver_velocity last_change;
    solver_velocity momentum;
} lcp_body;

typedef struct lcp {
    uint32_t body_count;
    uint32_t contact_count;
    lcp_body bodies[LCP_BODIES];
    lcp_contact contacts[LCP_CONTACTS];
} lcp;

void rtk_lcp_reset(lcp *problem);

/* Adds a contact without rows, and its bodies if they are new. It must share a dynamic body with an
 * earlier one, and there must be room. A null `b` cannot move. */
lcp_contact *rtk_lcp_add_contact(lcp *problem, const solver_body *bodies, const solver_body *a,
                                 const solver_body *b, unit share_a);

/* Makes one resistance of the contact's last `row_count` rows. */
void rtk_lcp_add_resistance(const lcp *problem, lcp_contact *contact, uint8_t row_count,
                            unit limit);

/* Goes on from the impulses so far, until no speed is wrong by more than the tolerance. False if
 * that would take more sweeps. */
bool rtk_lcp_solve(lcp *problem, int32_t tolerance, int most_sweeps);

/* The largest fraction of the impulses that adds no kinetic energy. */
unit rtk_lcp_passive_fraction(const lcp *problem);

/* What the impulses do to a body's velocity. */
solver_velocity rtk_lcp_change(const lcp *problem, uint32_t body, unit fraction);

int64_t rtk_lcp_impulse(const lcp_row *row);

/* The sum of a contact's normal impulses. */
int64_t rtk_lcp_load(const lcp_contact *contact);

#endif
