/* The members of a pass: the bodies that it simulates. Some awake bodies are the seeds. Whatever a
 * member may touch, is jointed to or wakes becomes a member too, until there are no more. */
#ifndef RETICK_ENGINE_STEP_SELECTION_H
#define RETICK_ENGINE_STEP_SELECTION_H

#include "engine/step/neighbours.h"

typedef struct slot_note {
    uint32_t member;     /* its number, once the selection is complete */
    uint32_t first_pair; /* of the bodies whose contacts with this one it would own */
    uint32_t pair_count;
    bool is_member;
    bool kept_apart; /* by a joint, from the member whose pairs are being listed */
} slot_note;

/* Slots, such as those of the bodies that one may touch, and room to sort them by id. */
typedef struct pair_list {
    slot_list slots;
    keyed_list sorting;
} pair_list;

typedef struct selection {
    keyed_list members;     /* in id order, once complete */
    ARRAY(slot_note) notes; /* by slot */
    slot_list links;        /* by slot: a union-find of the members that joints and waking join */
    pair_list pairs;        /* in id order for each owner; a crowded one omits the dynamic bodies */
    pair_list joints;       /* those that act, in id order, once complete */
    bitset found_joints;
} selection;

/* Empties it, and makes room for every body. False if memory runs out. */
bool rtk_selection_reset(selection *chosen, const rtk_world *world);
void rtk_selection_release(selection *chosen, const rtk_allocator *allocator);

static inline void select_body(selection *chosen, const rtk_world *world, uint32_t slot) {
    if (!chosen->notes.items[slot].is_member) {
        chosen->notes.items[slot].is_member = true;
        chosen->links.items[slot] = slot;
        keyed_slot keyed = {body_at(world, slot)->id, slot};
        array_append(&chosen->members, keyed);
    }
}

struct reuse_plan;

/* Goes on from the seeds, and bars from reuse each old island that it reaches. False if memory runs
 * out. */
bool rtk_complete_selection(selection *chosen, const rtk_world *world, crowd_search *crowd,
                            struct reuse_plan *reuse);

/* Lists in id order all the bodies whose contacts with a crowded member it would own. False if
 * memory runs out. */
bool rtk_list_crowded_pairs(pair_list *pairs, const rtk_world *world, crowd_search *crowd,
                            uint32_t slot);

#endif
