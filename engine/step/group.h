/* A group is some whole islands, which are solved together. This loads one into a solver, runs it,
 * and, while the group is still in the cache, integrates its members and lets its islands sleep. */
#ifndef RETICK_ENGINE_STEP_GROUP_H
#define RETICK_ENGINE_STEP_GROUP_H

#include "engine/step/integrate.h"
#include "engine/step/islands.h"

/* Islands that follow one another. Each `first` is a place in the islands' order. */
typedef struct island_group {
    uint32_t first;
    uint32_t count; /* of members */
    uint32_t first_joint;
    uint32_t joint_count;
} island_group;

/* What one thread needs to solve groups. */
typedef struct group_worker {
    solver core;
    slot_list solver_indices; /* by slot; only a hint, for a kinematic body */
    uint8_t apart[CACHE_LINE];
} group_worker;

/* What all the groups of a pass have in common. Each writes only its own items of the arrays. */
typedef struct group_job {
    const island_set *islands;
    integration moving; /* but for the solver, which is the worker's */
    group_worker *workers;
} group_job;

/* Stands for a worker: the group's stages are each shared among all the threads. */
#define ALL_WORKERS UINT32_MAX

/* False if memory runs out. */
bool rtk_solve_group(const group_job *job, island_group islands, uint32_t worker);

#endif
