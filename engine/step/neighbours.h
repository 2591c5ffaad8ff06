/* The broad phase. Each moving body lists its neighbours: the bodies whose leaves in the trees
 * overlap its own. A leaf has slack, so a pass searches the trees only for the few that have moved.
 * A body that collides with nothing does not search, so lists may lack it, and its own is unused.
 */
#ifndef RETICK_ENGINE_STEP_NEIGHBOURS_H
#define RETICK_ENGINE_STEP_NEIGHBOURS_H

#include "engine/world/world.h"

/* A thread's latest search, in this pass, for a body that has too many neighbours to list. */
typedef struct crowd_search {
    bounds box;
    slot_list found;
    bitset marks; /* empty between searches */
    uint8_t apart[CACHE_LINE];
} crowd_search;

typedef struct broad_phase {
    slot_list moved;            /* the bodies whose leaves did */
    slot_list unaware;          /* the neighbours of one of those that have yet to list it */
    ARRAY(crowd_search) crowds; /* by worker */
} broad_phase;

/* Renews the lists in the world's index. False if memory runs out. */
bool rtk_update_neighbours(broad_phase *broad, rtk_world *world);

void rtk_broad_phase_release(broad_phase *broad, const rtk_allocator *allocator);

const slot_list *rtk_search_crowd(crowd_search *search, const rtk_world *world, uint32_t slot);

static inline const vicinity *vicinity_at(const rtk_world *world, uint32_t slot) {
    return &world->index.vicinities.items[slot];
}

/* In slot order, a moving body's neighbours, and perhaps others, or itself. Null if memory runs
 * out. */
static inline const slot_list *neighbours_of(crowd_search *search, const rtk_world *world,
                                             uint32_t slot) {
    const vicinity *around = vicinity_at(world, slot);
    return around->crowded ? rtk_search_crowd(search, world, slot) : &around->neighbours;
}

#endif
