/* Sorts a pass's members and joints into islands. */
#include "engine/step/pass.h"

/* Union-find, in which an island's root is always its first member. */
static uint32_t root_of(member *members, uint32_t index) {
    while (members[index].island != index) {
        members[index].island = members[members[index].island].island;
        index = members[index].island;
    }
    return index;
}

static ALWAYS_INLINE void unite(member *members, uint32_t a, uint32_t b) {
    a = root_of(members, a);
    b = root_of(members, b);
    members[a > b ? a : b].island = a > b ? b : a;
}

static void unite_all(pass *p) {
    member *members = p->members.items;
    const slot_note *notes = p->notes.items;
    for (uint32_t i = 0; i < p->members.count; i++) {
        for (uint32_t k = 0; k < members[i].constraint_count; k++) {
            const constraint *c = &members[i].constraints[k];
            if ((c->needs & NEEDS_DYNAMIC_B) != 0) {
                unite(members, i, notes[c->other].member);
            }
        }
    }
    for (uint32_t i = 0; i < p->members.count; i++) {
        uint32_t linked_to = notes[members[i].slot].linked_to;
        if (linked_to != members[i].slot) {
            unite(members, i, notes[linked_to].member);
        }
    }
}

static bool joint_precedes(const void *first, const void *second) {
    const pass_joint *a = first;
    const pass_joint *b = second;
    return a->island != b->island ? a->island < b->island : a->id < b->id;
}

bool rtk_find_islands(pass *p) {
    if (!array_reserve(pass_allocator(p), &p->ordered, p->members.count)) {
        return false;
    }
    unite_all(p);

    /* A counting sort, with each root's `position` as its island's counter. */
    member *members = p->members.items;
    for (uint32_t i = 0; i < p->members.count; i++) {
        members[i].island = members[members[i].island].island;
        members[members[i].island].position++;
    }
    uint32_t placed = 0;
    for (uint32_t i = 0; i < p->members.count; i++) {
        if (members[i].island == i) {
            uint32_t size = members[i].position;
            members[i].position = placed;
            placed += size;
            p->world->stats.islands++;
        }
        p->ordered.items[members[members[i].island].position++] = i;
    }
    for (uint32_t i = 0; i < p->joints.count; i++) {
        p->joints.items[i].island = members[p->joints.items[i].member].island;
    }
    rtk_sort(p->joints.items, p->joints.count, sizeof(pass_joint), joint_precedes);
    return true;
}
