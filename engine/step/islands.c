#include "engine/step/islands.h"

#include "engine/base/union_find.h"

static void unite_all(uint32_t *parents, const selection *chosen, const draft_set *drafts) {
    const slot_note *notes = chosen->notes.items;
    for (uint32_t i = 0; i < drafts->bodies.count; i++) {
        const body_draft *draft = &drafts->bodies.items[i];
        for (uint32_t k = 0; k < draft->constraint_count; k++) {
            if ((draft->constraints[k].needs & NEEDS_DYNAMIC_B) != 0) {
                unite_sets(parents, i, notes[draft->constraints[k].other].member);
            }
        }
        uint32_t linked_to = chosen->links.items[draft->slot];
        if (linked_to != draft->slot) {
            unite_sets(parents, i, notes[linked_to].member);
        }
    }
}

/* A counting sort. A parent comes before its children, so one pass leaves each with its root. */
static void sort_members(island_set *islands, uint32_t count) {
    uint32_t *island_of = islands->island_of.items;
    uint32_t *ends = islands->ends.items;
    for (uint32_t i = 0; i < count; i++) {
        island_of[i] = island_of[island_of[i]];
        ends[island_of[i]]++;
    }
    uint32_t placed = 0;
    islands->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (island_of[i] == i) {
            uint32_t size = ends[i];
            ends[i] = placed;
            placed += size;
            islands->count++;
        }
        islands->ordered.items[ends[island_of[i]]++] = i;
    }
    islands->ordered.count = count;
}

static bool joint_precedes(const void *first, const void *second) {
    const island_joint *a = first;
    const island_joint *b = second;
    return a->island != b->island ? a->island < b->island : a->id < b->id;
}

static void sort_joints(island_set *islands, const selection *chosen) {
    islands->joints.count = 0;
    for (uint32_t i = 0; i < chosen->joints.count; i++) {
        selected_joint joint = chosen->joints.items[i];
        uint32_t member = chosen->notes.items[joint.body].member;
        island_joint placed = {joint.id, joint.slot, member, islands->island_of.items[member]};
        array_append(&islands->joints, placed);
    }
    rtk_sort(islands->joints.items, islands->joints.count, sizeof(island_joint), joint_precedes);
}

bool rtk_find_islands(island_set *islands, const rtk_allocator *allocator, const selection *chosen,
                      const draft_set *drafts) {
    uint32_t count = drafts->bodies.count;
    if (!array_reserve(allocator, &islands->island_of, count) ||
        !array_reserve(allocator, &islands->ends, count) ||
        !array_reserve(allocator, &islands->ordered, count) ||
        !array_reserve(allocator, &islands->joints, chosen->joints.count)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        islands->island_of.items[i] = i;
        islands->ends.items[i] = 0;
    }
    unite_all(islands->island_of.items, chosen, drafts);
    sort_members(islands, count);
    sort_joints(islands, chosen);
    return true;
}
