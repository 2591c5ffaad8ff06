/* Pairs of bodies that pass through each other, because the game or a joint says so. */
#ifndef RETICK_ENGINE_WORLD_IGNORED_H
#define RETICK_ENGINE_WORLD_IGNORED_H

#include "engine/world/world.h"

/* The bodies that one body ignores, by rising id. Each of a pair lists the other. */
typedef struct ignored_record {
    uint32_t count;
    uint32_t unused;
    rtk_id others[];
} ignored_record;

/* By slot. */
bool rtk_pass_through(const rtk_world *world, uint32_t a, uint32_t b);

/* False if the body surely passes through none. */
static inline bool may_pass_through(const rtk_world *world, const body_entry *entry) {
    return (entry->joint_count | world->records.columns[RECORD_IGNORED].count) != 0;
}

/* Within a transaction: ends all the pairs of a body. False if memory runs out. */
bool rtk_forget_ignored(rtk_world *world, rtk_id id);

#endif
