/* The next versions of the records that a pass changes. They are built beside the present ones and
 * installed together, so a pass that runs out of memory changes nothing. */
#ifndef RETICK_ENGINE_STEP_DRAFTS_H
#define RETICK_ENGINE_STEP_DRAFTS_H

#include "engine/joint/result.h"
#include "engine/solve/kernels.h"
#include "engine/world/world.h"

typedef struct body_draft {
    motion_record *motion;
    manifold_list *manifolds; /* null if they have not changed, or there are none */
    body_record *body;        /* null unless it left the world */
    constraint *constraints;  /* one for each of the motion's contacts */
    uint32_t slot;
    uint32_t constraint_count;
    uint32_t assembly; /* 0, or a number that within its island only its own links share */
    bool manifolds_changed;
    bool forces_spent;   /* the next pass has none */
    bool followed;       /* the index has caught up with it, once it is installed */
    bool looked_further; /* than its swept bounds */
} body_draft;

typedef struct joint_draft {
    joint_result *result;     /* null if it broke */
    joint_record *definition; /* null unless its count of turns has changed */
} joint_draft;

typedef struct draft_set {
    ARRAY(body_draft) bodies;  /* by member */
    ARRAY(joint_draft) joints; /* in the islands' order */
} draft_set;

/* Fills in the cache of a draft's motion, for the next pass. */
static inline void derive_draft(const rtk_world *world, const body_draft *draft) {
    const body_entry *entry = body_at(world, draft->slot);
    rtk_motion_derive(draft->motion, draft->forces_spent ? NULL : entry->forces,
                      draft->body != NULL ? draft->body : entry->body, world->index.settings);
}

/* A block for a draft, or null. */
static inline void *take_block(rtk_world *world, uint32_t worker, size_t size) {
    return rtk_pool_take_from(&world->records.blocks, worker, allocator_of(world), size);
}

#endif
