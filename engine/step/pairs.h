/* Lists the bodies that one may touch in this pass. */
#ifndef RETICK_ENGINE_STEP_PAIRS_H
#define RETICK_ENGINE_STEP_PAIRS_H

#include "engine/step/neighbours.h"

/* Slots, such as those of the bodies that one may touch, and room to sort them by id. */
typedef struct pair_list {
    slot_list slots;
    keyed_list sorting;
    uint8_t apart[CACHE_LINE];
} pair_list;

/* The smaller body owns a pair, so that a cap on what one body owns never drops what a large one
 * carries. */
static ALWAYS_INLINE bool owns_pair(const body_entry *a, const body_entry *b) {
    bool smaller = ((a->size < b->size) | ((a->size == b->size) & (a->id < b->id))) != 0;
    return ((a->type == RTK_BODY_DYNAMIC) & ((b->type != RTK_BODY_DYNAMIC) | smaller)) != 0;
}

/* Writes, after the list's end, those of the `neighbours` whose swept bounds overlap the body's and
 * that it does not ignore. Returns how many. The list must have room for them all. */
uint32_t rtk_list_overlapping(pair_list *pairs, const rtk_world *world, uint32_t slot,
                              slot_list neighbours);

/* Sorts the list from `first` on. False if memory runs out. */
bool rtk_sort_by_id(pair_list *pairs, const rtk_world *world, uint32_t first);

/* Lists in id order all the bodies whose contacts with a crowded member it would own. False if
 * memory runs out. */
bool rtk_list_crowded_pairs(pair_list *pairs, const rtk_world *world, crowd_search *crowd,
                            uint32_t slot);

#endif
