/* Lists the bodies that one may touch in this pass. */
#ifndef RETICK_ENGINE_STEP_PAIRS_H
#define RETICK_ENGINE_STEP_PAIRS_H

#include "engine/step/neighbours.h"

/* What a pass knows of a body, while it chooses its members. */
typedef struct slot_note {
    uint64_t claim;      /* see claim_of(); 0 unless it is a dynamic seed */
    uint32_t member;     /* its number, once the selection is complete */
    uint32_t first_pair; /* of the bodies whose contacts with this one it would own */
    uint32_t pair_count;
    uint8_t worker; /* whose list holds those */
    bool listed;    /* they are */
    bool is_member;
    bool kept_apart; /* by a joint, from the member whose pairs are being listed */
} slot_note;

/* Slots, such as those of the bodies that one may touch, and room to sort them by id. */
typedef struct pair_list {
    slot_list slots;
    keyed_list sorting;
    uint8_t apart[CACHE_LINE];
} pair_list;

/* The smaller body owns a pair, so that a cap on what one body owns never drops what a large one
 * carries. Of two of one size, it is the one with the lower id. */
static ALWAYS_INLINE bool owns_pair(const body_entry *a, const body_entry *b) {
    bool smaller = a->size < b->size + (a->id < b->id);
    return ((a->type == RTK_BODY_DYNAMIC) & ((b->type != RTK_BODY_DYNAMIC) | smaller)) != 0;
}

/* The same rule as one number, for dynamic bodies that are ranked by id: the greater claim owns. */
static inline uint64_t claim_of(const body_entry *entry, uint32_t rank) {
    return INT64_MAX - ((uint64_t)entry->size << 32 | rank);
}

typedef struct overlaps {
    uint32_t count;
    bool any_stranger; /* one of them is dynamic, but not a seed */
} overlaps;

/* Writes, after the list's end, those of the `neighbours` whose swept bounds overlap the body's.
 * It leaves out those that the body ignores, and those with a greater claim if it has one. The list
 * must have room for them all. */
overlaps rtk_list_overlapping(pair_list *pairs, const rtk_world *world, const slot_note *notes,
                              uint32_t slot, slot_list neighbours);

/* Sorts the list from `first` on. False if memory runs out. */
bool rtk_sort_by_id(pair_list *pairs, const rtk_world *world, uint32_t first);

/* Lists in id order all the bodies whose contacts with a crowded member it would own. False if
 * memory runs out. */
bool rtk_list_crowded_pairs(pair_list *pairs, const rtk_world *world, crowd_search *crowd,
                            uint32_t slot);

#endif
