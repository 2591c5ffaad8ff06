/* The members of a pass: the bodies that it simulates. Some awake bodies are the seeds. Whatever a
 * member may touch, is jointed to or wakes becomes a member too, until there are no more. */
#ifndef RETICK_ENGINE_STEP_SELECTION_H
#define RETICK_ENGINE_STEP_SELECTION_H

#include "engine/step/pairs.h"

typedef struct selection {
    keyed_list members;     /* in id order, once complete */
    ARRAY(slot_note) notes; /* by slot */
    slot_list links;        /* by slot: a union-find of the members that joints and waking join */
    ARRAY(pair_list) pairs; /* by worker */
    pair_list joints;       /* those that act, in id order, once complete */
    bitset found_joints;
} selection;

/* Empties it, and makes room for every body. False if memory runs out. */
bool rtk_selection_reset(selection *chosen, const rtk_world *world);
void rtk_selection_release(selection *chosen, const rtk_allocator *allocator);

static inline void select_body(selection *chosen, const rtk_world *world, uint32_t slot) {
    if (!chosen->notes.items[slot].is_member) {
        slot_note *note = &chosen->notes.items[slot];
        note->is_member = true;
        note->listed = false;
        note->pair_count = 0;
        chosen->links.items[slot] = slot;
        keyed_slot keyed = {body_at(world, slot)->id, slot};
        array_append(&chosen->members, keyed);
    }
}

/* In id order, the bodies whose contacts with a member it would own, of which there must be some. A
 * crowded member's omit the dynamic bodies. */
static inline const uint32_t *pairs_of(const selection *chosen, const slot_note *note) {
    return chosen->pairs.items[note->worker].slots.items + note->first_pair;
}

struct reuse_plan;

/* Goes on from the seeds, and bars from reuse each old island that it reaches. False if memory runs
 * out. */
bool rtk_complete_selection(selection *chosen, const rtk_world *world, crowd_search *crowd,
                            struct reuse_plan *reuse);

#endif
