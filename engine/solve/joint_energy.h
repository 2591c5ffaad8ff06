/* The energy of jointed bodies, which nothing that happens among them may raise.
 *
 * A loop, or a contact between two links, can wedge their joints. The forces are then huge, and the
 * least error in their directions does work. The impulses of a figure in lanes lag behind a blow,
 * and may overshoot. So such assemblies are audited at the end of the pass: if one has gained
 * energy, and has no motor, spring or moving neighbour to thank for that, its links are slowed by
 * just as much (a projection method: Hairer, Lubich and Wanner, "Geometric Numerical Integration",
 * IV.4).
 *
 * Energies are for each unit of mass, in square metres per substep squared. */
#ifndef RETICK_ENGINE_SOLVE_JOINT_ENERGY_H
#define RETICK_ENGINE_SOLVE_JOINT_ENERGY_H

#include "engine/base/memory.h"
#include "engine/solve/body.h"

enum {
    ENERGY_BITS = 2 * FINE_BITS - 8
};

static inline int64_t energy_product(vec3 a, vec3 b) {
    return vec3_dot_wide(a, b) >> (2 * FINE_BITS - ENERGY_BITS);
}

/* Kinetic, and potential against the start of the pass. A body's position is half a substep ahead
 * of its velocity. */
static inline int64_t body_energy(const solver_body *body, const solver_velocity *velocity) {
    solver_velocity v = velocity_within(*velocity, &body->limit);
    int64_t twice = energy_product(v.linear, v.linear) + energy_product(v.angular, v.angular) +
                    energy_product(v.linear, body->frame.gravity);
    return twice / 2 - energy_product(body->travel.linear, body->frame.gravity);
}

struct joint_solver;

/* Once the joints are scheduled. False if memory runs out. */
bool rtk_open_audits(struct joint_solver *s, const rtk_allocator *allocator);

/* The last thing in a pass. */
void rtk_close_audits(const struct joint_solver *s);

#endif
