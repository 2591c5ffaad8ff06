/* A directly solved joint's part in an impact (impact.h). */
#ifndef RETICK_ENGINE_SOLVE_JOINT_BLOW_H
#define RETICK_ENGINE_SOLVE_JOINT_BLOW_H

#include "engine/solve/joints.h"

enum {
    MAX_BLOW_ROWS = RTK_JOINT_AXES
};

/* A unit impulse along it pushes B by `linear`, and A the other way. A row that only turns has a
 * lever, the least radius of gyration, so that its impulse is a linear one too. */
typedef struct blow_row {
    vec3 linear;         /* unit */
    vec3 moments[SIDES]; /* on each body about its centre, in world axes; Q7.24 */
    vec3 torque;         /* on B about its anchor, likewise */
} blow_row;

/* A limit that the joint has reached, if there is one, and then its locks. */
typedef struct blow_rows {
    blow_row items[MAX_BLOW_ROWS];
    uint32_t count;
    bool has_limit;
} blow_rows;

blow_rows rtk_blow_rows(const joint_solver *s, const solver_joint *joint);

/* Adds to the joint's reaction an impulse for each of those rows, in a contact's units. */
void rtk_take_blow(const joint_solver *s, const solver_joint *joint, const int64_t *impulses,
                   rtk_wide reduced_mass);

#endif
