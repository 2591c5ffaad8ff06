/* Each moving body lists the bodies whose leaves overlap its own, so that a pass searches the trees
 * only for the few whose leaves have moved. */
#include <string.h>

#include "engine/step/pass.h"

/* Beyond this a body searches the trees every pass, so that a crowd's lists stay small. */
enum {
    MOST_NEIGHBOURS = 256
};

typedef struct search {
    worker *w;
    uint32_t self;
    bool succeeded;
} search;

static bool note_found(void *context, uint32_t slot) {
    search *s = context;
    keyed_slot found = {body_at(s->w->pass->world, slot)->id, slot};
    if (slot != s->self && !array_push(pass_allocator(s->w->pass), &s->w->found, found)) {
        s->succeeded = false;
    }
    return s->succeeded;
}

static bool find_neighbours(worker *w, uint32_t slot) {
    const world_index *index = &w->pass->world->index;
    search s = {w, slot, true};
    w->found.count = 0;
    for (int kind = 0; kind < TREE_KINDS; kind++) {
        rtk_tree_query(&index->trees[kind], &index->bodies.items[slot].leaf, note_found, &s);
    }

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

static bool renew_list(worker *w, uint32_t slot) {
    body_entry *entry = &w->pass->world->index.bodies.items[slot];
    if (!find_neighbours(w, slot)) {
        return false;
    }
    entry->crowded = w->found.count > MOST_NEIGHBOURS;
    uint32_t count = entry->crowded ? 0 : w->found.count;
    if (!array_reserve(pass_allocator(w->pass), &entry->neighbours, count)) {
        return false;
    }
    entry->neighbours.count = count;
    for (uint32_t i = 0; i < count; i++) {
        entry->neighbours.items[i] = w->found.items[i];
    }
    rtk_sort_keyed(entry->neighbours.items, count);
    return true;
}

/* A crowded body's list is in no order. */
static neighbour_list *list_of(pass *p, uint32_t slot) {
    body_entry *entry = &p->world->index.bodies.items[slot];
    if (!entry->crowded) {
        return &entry->neighbours;
    }
    return find_neighbours(p->workers, slot) ? &p->workers->found : NULL;
}

/* Tells the neighbours that have not renewed their own lists. */
static bool announce(pass *p, uint32_t slot) {
    world_index *index = &p->world->index;
    const neighbour_list *list = list_of(p, slot);
    for (uint32_t i = 0; list != NULL && i < list->count; i++) {
        body_entry *other = &index->bodies.items[list->items[i].slot];
        bool unaware = !bitset_has(&index->unpaired, list->items[i].slot) &&
                       other->type != RTK_BODY_STATIC && !other->crowded;
        if (unaware && !introduce(p, other, (keyed_slot){index->bodies.items[slot].id, slot})) {
            return false;
        }
    }
    return list != NULL;
}

bool rtk_update_neighbours(pass *p) {
    bitset *unpaired = &p->world->index.unpaired;
    p->moved.count = 0;
    FOR_EACH_SLOT (slot, unpaired) {
        if (!array_push(pass_allocator(p), &p->moved, slot)) {
            return false;
        }
    }
    if (!rtk_share_out(p, renew_list, p->moved.items, p->moved.count)) {
        return false;
    }
    for (uint32_t i = 0; i < p->moved.count; i++) {
        if (!announce(p, p->moved.items[i])) {
            return false;
        }
    }
    bitset_clear(unpaired);
    return true;
}

const neighbour_list *rtk_neighbours_of(pass *p, uint32_t slot) {
    neighbour_list *list = list_of(p, slot);
    if (list == &p->workers->found) {
        rtk_sort_keyed(list->items, list->count);
    }
    return list;
}
