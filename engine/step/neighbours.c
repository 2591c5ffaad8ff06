/* Each moving body lists the bodies whose leaves overlap its own, so that a pass searches the trees
 * only for the few whose leaves have moved. */
#include <string.h>

#include "engine/step/pass.h"

/* Beyond this a body searches the trees every pass, so that a crowd's lists stay small. */
enum {
    MOST_NEIGHBOURS = 256
};

typedef struct search {
    pass *p;
    uint32_t self;
    bool succeeded;
} search;

static bool note_found(void *context, uint32_t slot) {
    search *s = context;
    keyed_slot found = {body_at(s->p->world, slot)->id, slot};
    if (slot != s->self && !array_push(pass_allocator(s->p), &s->p->found, found)) {
        s->succeeded = false;
    }
    return s->succeeded;
}

static bool find_neighbours(pass *p, uint32_t slot) {
    const world_index *index = &p->world->index;
    search s = {p, slot, true};
    p->found.count = 0;
    for (int kind = 0; kind < TREE_KINDS; kind++) {
        rtk_tree_query(&index->trees[kind], &index->bodies.items[slot].leaf, note_found, &s);
    }
    rtk_sort_keyed(p->found.items, p->found.count);
    return s.succeeded;
}

static void drop_strangers(const world_index *index, body_entry *entry) {
    neighbour_list *list = &entry->neighbours;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        const body_entry *other = &index->bodies.items[list->items[i].slot];
        if (other->id == list->items[i].key && bounds_overlap(&other->leaf, &entry->leaf)) {
            list->items[kept++] = list->items[i];
        }
    }
    list->count = kept;
}

static uint32_t place_in(const neighbour_list *list, rtk_id id) {
    uint32_t at = 0;
    while (at < list->count && list->items[at].key < id) {
        at++;
    }
    return at;
}

static bool introduce(pass *p, body_entry *entry, keyed_slot newcomer) {
    neighbour_list *list = &entry->neighbours;
    uint32_t at = place_in(list, newcomer.key);
    if (at < list->count && list->items[at].key == newcomer.key) {
        list->items[at] = newcomer;
        return true;
    }
    drop_strangers(&p->world->index, entry);
    entry->crowded = list->count >= MOST_NEIGHBOURS;
    if (entry->crowded || !array_reserve(pass_allocator(p), list, list->count + 1)) {
        return entry->crowded;
    }
    at = place_in(list, newcomer.key);
    memmove(list->items + at + 1, list->items + at, (list->count++ - at) * sizeof *list->items);
    list->items[at] = newcomer;
    return true;
}

static bool update(pass *p, uint32_t slot) {
    world_index *index = &p->world->index;
    body_entry *entry = &index->bodies.items[slot];
    if (!find_neighbours(p, slot)) {
        return false;
    }
    for (uint32_t i = 0; i < p->found.count; i++) {
        uint32_t other_slot = p->found.items[i].slot;
        body_entry *other = &index->bodies.items[other_slot];
        bool keeps_list = other->type != RTK_STATIC && !other->crowded &&
                          !bitset_has(&index->unpaired, other_slot);
        if (keeps_list && !introduce(p, other, (keyed_slot){entry->id, slot})) {
            return false;
        }
    }
    entry->crowded = p->found.count > MOST_NEIGHBOURS;
    uint32_t count = entry->crowded ? 0 : p->found.count;
    if (!array_reserve(pass_allocator(p), &entry->neighbours, count)) {
        return false;
    }
    for (entry->neighbours.count = 0; entry->neighbours.count < count; entry->neighbours.count++) {
        entry->neighbours.items[entry->neighbours.count] = p->found.items[entry->neighbours.count];
    }
    bitset_remove(&index->unpaired, slot);
    return true;
}

bool rtk_update_neighbours(pass *p) {
    FOR_EACH_SLOT (slot, &p->world->index.unpaired) {
        if (!update(p, slot)) {
            return false;
        }
    }
    return true;
}

const neighbour_list *rtk_neighbours_of(pass *p, uint32_t slot) {
    const body_entry *entry = body_at(p->world, slot);
    if (!entry->crowded) {
        return &entry->neighbours;
    }
    return find_neighbours(p, slot) ? &p->found : NULL;
}
