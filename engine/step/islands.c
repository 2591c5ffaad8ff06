#include "engine/step/islands.h"

#include <string.h>

#include "engine/base/union_find.h"

static void unite_all(uint32_t *parents, const selection *chosen, const draft_set *drafts) {
    const slot_note *notes = chosen->notes.items;
    for (uint32_t i = 0; i < drafts->bodies.count; i++) {
        const body_draft *draft = &drafts->bodies.items[i];
        const constraint *constraints = draft->constraints;
        const uint32_t count = draft->constraint_count;
        uint32_t root = find_root(parents, i);
        for (uint32_t k = 0; k < count; k++) {
            if ((constraints[k].needs & NEEDS_DYNAMIC_B) != 0) {
                root = unite_roots(parents, root,
                                   find_root(parents, notes[constraints[k].other].member));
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

static uint32_t member_of_joint(const rtk_world *world, const selection *chosen, uint32_t slot) {
    const joint_end_entry *ends = &world->index.joint_ends.items[(size_t)2 * slot];
    bool by_a = body_at(world, ends[0].body)->type == RTK_BODY_DYNAMIC;
    return chosen->notes.items[ends[by_a ? 0 : 1].body].member;
}

/* A counting sort too, which keeps each island's joints in id order. */
static bool sort_joints(island_set *islands, const rtk_world *world, const selection *chosen) {
    const slot_list joints = chosen->joints.slots;
    uint32_t members = islands->ordered.count;
    if (!array_reserve(allocator_of(world), &islands->joints, joints.count) ||
        !array_reserve(allocator_of(world), &islands->joint_places, members)) {
        return false;
    }
    const uint32_t *island_of = islands->island_of.items;
    uint32_t *places = memset(islands->joint_places.items, 0, members * sizeof *places);
    for (uint32_t i = 0; i < joints.count; i++) {
        places[island_of[member_of_joint(world, chosen, joints.items[i])]]++;
    }
    for (uint32_t i = 0; i < members; i++) {
        uint32_t size = places[i];
        places[i] = islands->joints.count;
        islands->joints.count += size;
    }
    for (uint32_t i = 0; i < joints.count; i++) {
        uint32_t member = member_of_joint(world, chosen, joints.items[i]);
        islands->joints.items[places[island_of[member]]++] =
            (island_joint){joints.items[i], member};
    }
    return true;
}

bool rtk_find_islands(island_set *islands, const rtk_world *world, const selection *chosen,
                      const draft_set *drafts) {
    const rtk_allocator *allocator = allocator_of(world);
    uint32_t count = drafts->bodies.count;
    if (!array_reserve(allocator, &islands->island_of, count) ||
        !array_reserve(allocator, &islands->ends, count) ||
        !array_reserve(allocator, &islands->ordered, count)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        islands->island_of.items[i] = i;
        islands->ends.items[i] = 0;
    }
    unite_all(islands->island_of.items, chosen, drafts);
    sort_members(islands, count);
    islands->joints.count = 0;
    return chosen->joints.slots.count == 0 || sort_joints(islands, world, chosen);
}
