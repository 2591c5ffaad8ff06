/* Each moving body lists the bodies whose leaves overlap its own, so that a pass searches the trees
 * only for the few whose leaves have moved. */
#include <string.h>

#include "engine/step/pass.h"

/* Beyond this a body searches the trees every pass, so that a crowd's lists stay small. */
enum {
    MOST_NEIGHBOURS = 256
};

typedef struct short_search {
    uint32_t self;
    uint32_t count;
    uint32_t slots[MOST_NEIGHBOURS + 1];
} short_search;

static void search_trees(const pass *p, const bounds *box, tree_visitor *visit, void *context) {
    for (int kind = 0; kind < TREE_KINDS; kind++) {
        rtk_tree_query(&p->world->index.trees[kind], box, visit, context);
    }
}

static void insert_in_order(uint32_t *slots, uint32_t *count, uint32_t slot) {
    uint32_t at = (*count)++;
    for (; at > 0 && slots[at - 1] > slot; at--) {
        slots[at] = slots[at - 1];
    }
    slots[at] = slot;
}

static bool list_until_crowded(void *context, uint32_t slot) {
    short_search *search = context;
    if (slot != search->self && search->count <= MOST_NEIGHBOURS) {
        insert_in_order(search->slots, &search->count, slot);
    }
    return search->count <= MOST_NEIGHBOURS;
}

static bool renew_list(worker *w, uint32_t slot) {
    body_entry *entry = &w->pass->world->index.bodies.items[slot];
    short_search search;
    search.self = slot;
    search.count = 0;
    search_trees(w->pass, &entry->leaf, list_until_crowded, &search);
    entry->crowded = search.count > MOST_NEIGHBOURS;
    entry->neighbours.count = 0;
    if (entry->crowded || search.count == 0) {
        return true;
    }
    if (!array_reserve(pass_allocator(w->pass), &entry->neighbours, search.count)) {
        return false;
    }
    memcpy(entry->neighbours.items, search.slots, search.count * sizeof *search.slots);
    entry->neighbours.count = search.count;
    return true;
}

static bool mark_found(void *context, uint32_t slot) {
    bitset_add(context, slot);
    return true;
}

/* It looks a little further than it must, so that one search serves a whole heap. */
const slot_list *rtk_search_crowd(worker *w, uint32_t slot) {
    const body_entry *entry = body_at(w->pass->world, slot);
    crowd_search *search = &w->crowd;
    if (bounds_contain(&search->box, &entry->leaf)) {
        return &search->found;
    }
    uint32_t slots = w->pass->world->index.bodies.count;
    if (!bitset_reserve(&search->marks, pass_allocator(w->pass), slots) ||
        !array_reserve(pass_allocator(w->pass), &search->found, slots)) {
        return NULL;
    }
    search->box = bounds_sweep(&entry->leaf, entry->size / 2, (vec3){0, 0, 0});
    search_trees(w->pass, &search->box, mark_found, &search->marks);
    search->found.count = 0;
    FOR_EACH_SLOT (found, &search->marks) {
        array_append(&search->found, found);
    }
    bitset_clear(&search->marks);
    return &search->found;
}

static void drop_strangers(const world_index *index, body_entry *entry) {
    slot_list *list = &entry->neighbours;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        const body_entry *other = &index->bodies.items[list->items[i]];
        if (other->placed && bounds_overlap(&other->leaf, &entry->leaf)) {
            list->items[kept++] = list->items[i];
        }
    }
    list->count = kept;
}

static bool introduce(pass *p, body_entry *entry, uint32_t newcomer) {
    slot_list *list = &entry->neighbours;
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->items[i] == newcomer) {
            return true;
        }
    }
    drop_strangers(&p->world->index, entry);
    entry->crowded = list->count >= MOST_NEIGHBOURS;
    if (entry->crowded || !array_reserve(pass_allocator(p), list, list->count + 1)) {
        return entry->crowded;
    }
    insert_in_order(list->items, &list->count, newcomer);
    return true;
}

/* Tells the neighbours that have not renewed their own lists. */
static bool announce(pass *p, uint32_t slot) {
    world_index *index = &p->world->index;
    const slot_list *list = neighbours_of(p->workers, slot);
    for (uint32_t i = 0; list != NULL && i < list->count; i++) {
        body_entry *other = &index->bodies.items[list->items[i]];
        bool unaware = !bitset_has(&index->unpaired, list->items[i]) &&
                       other->type != RTK_BODY_STATIC && !other->crowded &&
                       bounds_overlap(&other->leaf, &index->bodies.items[slot].leaf);
        if (unaware && !introduce(p, other, slot)) {
            return false;
        }
    }
    return list != NULL;
}

bool rtk_update_neighbours(pass *p) {
    bitset *unpaired = &p->world->index.unpaired;
    for (uint32_t i = 0; i < p->worker_count; i++) {
        p->workers[i].crowd.box = BOUNDS_EMPTY;
    }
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
