/* Sorts a pass's members and joints into islands: the sets that contacts and joints connect. An
 * island is named by its first member. */
#ifndef RETICK_ENGINE_STEP_ISLANDS_H
#define RETICK_ENGINE_STEP_ISLANDS_H

#include "engine/step/drafts.h"
#include "engine/step/selection.h"

typedef struct island_joint {
    uint32_t slot;
    uint32_t member; /* a dynamic one of its bodies */
} island_joint;

typedef struct island_set {
    slot_list island_of;        /* by member */
    slot_list ends;             /* by island: where its members end in `ordered` */
    slot_list ordered;          /* the members, island by island */
    ARRAY(island_joint) joints; /* island by island, in id order */
    slot_list joint_places;     /* by island: working room */
    uint32_t count;
} island_set;

/* False if memory runs out. */
bool rtk_find_islands(island_set *islands, const rtk_world *world, const selection *chosen,
                      const draft_set *drafts);

/* Of the island that starts at that place in `ordered`. */
static inline uint32_t island_size(const island_set *islands, uint32_t place) {
    return islands->ends.items[islands->ordered.items[place]] - place;
}

/* Of the joint at that place in `joints`. */
static inline uint32_t island_of_joint(const island_set *islands, uint32_t place) {
    return islands->island_of.items[islands->joints.items[place].member];
}

static inline void islands_release(const island_set *islands, const rtk_allocator *allocator) {
    RELEASE_ALL(allocator, islands->island_of.items, islands->ends.items, islands->ordered.items,
                islands->joints.items, islands->joint_places.items);
}

#endif
