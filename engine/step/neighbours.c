#include "engine/step/neighbours.h"

#include <string.h>

#include "engine/step/workers.h"

/* Beyond this a body searches the trees every pass, so that a crowd's lists stay small. */
enum {
    MOST_NEIGHBOURS = 256
};

enum {
    /* A list is cleared of the bodies that have left whenever its length is a multiple of this. */
    TIDY_INTERVAL = 8,
    RANK_LANES = 8,
};

typedef struct short_search {
    uint32_t self;
    uint32_t count;
    int32_t slots[MOST_NEIGHBOURS + RANK_LANES]; /* signed, which SSE2 can compare */
} short_search;

static void search_trees(const rtk_world *world, const bounds *box, tree_visitor *visit,
                         void *context) {
    for (int kind = 0; kind < TREE_KINDS; kind++) {
        rtk_tree_query(&world->index.trees[kind], box, visit, context);
    }
}

static bool list_until_crowded(void *context, uint32_t slot) {
    short_search *search = context;
    if (slot != search->self && search->count <= MOST_NEIGHBOURS) {
        search->slots[search->count++] = (int32_t)slot;
    }
    return search->count <= MOST_NEIGHBOURS;
}

/* Each slot's place is the number of those below it. Counting has no branch to mispredict, and a
 * compiler does it in SIMD lanes. */
static void write_in_order(short_search *search, uint32_t *sorted) {
    const uint32_t count = search->count;
    int32_t *slots = search->slots;
    for (uint32_t lane = 0; lane < RANK_LANES; lane++) {
        slots[count + lane] = INT32_MAX;
    }
    for (uint32_t first = 0; first < count; first += RANK_LANES) {
        const int32_t *group = &slots[first];
        int32_t places[RANK_LANES] = {0};
        for (uint32_t i = 0; i < count; i++) {
            for (int lane = 0; lane < RANK_LANES; lane++) {
                places[lane] += slots[i] < group[lane];
            }
        }
        for (uint32_t lane = 0; lane < RANK_LANES && first + lane < count; lane++) {
            sorted[places[lane]] = (uint32_t)group[lane];
        }
    }
}

static bool renew_list(void *context, const work_item *work) {
    rtk_world *world = context;
    uint32_t slot = work->item;
    vicinity *around = &world->index.vicinities.items[slot];
    short_search search;
    search.self = slot;
    search.count = 0;
    if (body_at(world, slot)->collides) {
        search_trees(world, &around->leaf, list_until_crowded, &search);
    }
    around->crowded = search.count > MOST_NEIGHBOURS;
    around->neighbours.count = 0;
    if (around->crowded || search.count == 0) {
        return true;
    }
    if (!array_reserve(allocator_of(world), &around->neighbours, search.count)) {
        return false;
    }
    write_in_order(&search, around->neighbours.items);
    around->neighbours.count = search.count;
    return true;
}

static bool mark_found(void *context, uint32_t slot) {
    bitset_add(context, slot);
    return true;
}

/* It looks a little further than it must, so that one search serves a whole heap. */
const slot_list *rtk_search_crowd(crowd_search *search, const rtk_world *world, uint32_t slot) {
    const vicinity *around = vicinity_at(world, slot);
    if (bounds_contain(&search->box, &around->leaf)) {
        return &search->found;
    }
    uint32_t slots = world->index.bodies.count;
    if (!bitset_reserve(&search->marks, allocator_of(world), slots) ||
        !array_reserve(allocator_of(world), &search->found, slots)) {
        return NULL;
    }
    search->box = bounds_sweep(&around->leaf, body_at(world, slot)->size / 2, (vec3){0, 0, 0});
    search_trees(world, &search->box, mark_found, &search->marks);
    search->found.count = 0;
    FOR_EACH_SLOT (found, &search->marks) {
        array_append(&search->found, found);
    }
    bitset_clear(&search->marks);
    return &search->found;
}

static void drop_strangers(const world_index *index, vicinity *around) {
    slot_list *list = &around->neighbours;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        if (bounds_overlap(leaf_at(index, list->items[i]), &around->leaf)) {
            list->items[kept++] = list->items[i];
        }
    }
    list->count = kept;
}

/* How many of the list's slots are below this one. */
static uint32_t place_for(const slot_list *list, uint32_t slot) {
    uint32_t first = 0;
    for (uint32_t left = list->count; left > 0; left /= 2) {
        first += list->items[first + left / 2] < slot ? left - left / 2 : 0;
    }
    return first;
}

static bool introduce(const rtk_world *world, vicinity *around, uint32_t newcomer) {
    slot_list *list = &around->neighbours;
    uint32_t place = place_for(list, newcomer);
    if (place < list->count && list->items[place] == newcomer) {
        return true;
    }
    if (list->count % TIDY_INTERVAL == 0) {
        drop_strangers(&world->index, around);
        place = place_for(list, newcomer);
    }
    around->crowded = list->count >= MOST_NEIGHBOURS;
    if (around->crowded || !array_reserve(allocator_of(world), list, list->count + 1)) {
        return around->crowded;
    }
    uint32_t *at = &list->items[place];
    memmove(at + 1, at, (list->count++ - place) * sizeof *at);
    *at = newcomer;
    return true;
}

/* Whether a neighbour's list may lack the body: it has not been renewed, and only the body's new
 * leaf reaches it. It has no branch, since the answers defeat prediction. */
static bool is_unaware(const rtk_world *world, const vicinity *moved, uint32_t neighbour) {
    const vicinity *other = vicinity_at(world, neighbour);
    const bool renewed = bitset_has(&world->index.unpaired, neighbour);
    const bool was_near = bounds_overlap(&other->leaf, &moved->announced);
    const bool is_near = bounds_overlap(&other->leaf, &moved->leaf);
    return (is_near & !was_near & !renewed & !other->crowded) != 0;
}

/* Lists first those that must be told, so that their lists are fetched together. */
static bool announce(broad_phase *broad, rtk_world *world, uint32_t slot) {
    vicinity *all = world->index.vicinities.items;
    const slot_list *list = neighbours_of(broad->crowds.items, world, slot);
    if (list == NULL || !array_reserve(allocator_of(world), &broad->unaware, list->count)) {
        return false;
    }
    uint32_t *unaware = broad->unaware.items;
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        uint32_t other = list->items[i];
        unaware[count] = other;
        if (body_at(world, other)->type != RTK_BODY_STATIC) {
            count += is_unaware(world, &all[slot], other);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        prefetch(all[unaware[i]].neighbours.items, 2);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!introduce(world, &all[unaware[i]], slot)) {
            return false;
        }
    }
    return true;
}

static bool announce_all(broad_phase *broad, rtk_world *world) {
    const slot_list moved = broad->moved;
    bool succeeded = true;
    for (uint32_t i = 0; i < moved.count; i++) {
        succeeded = succeeded && announce(broad, world, moved.items[i]);
        vicinity *around = &world->index.vicinities.items[moved.items[i]];
        bool is_known = succeeded && body_at(world, moved.items[i])->collides;
        around->announced = is_known ? around->leaf : BOUNDS_EMPTY;
    }
    return succeeded;
}

bool rtk_update_neighbours(broad_phase *broad, rtk_world *world) {
    bitset *unpaired = &world->index.unpaired;
    slot_list *moved = &broad->moved;
    if (!reserve_workers(world, &broad->crowds)) {
        return false;
    }
    for (uint32_t i = 0; i < broad->crowds.count; i++) {
        broad->crowds.items[i].box = BOUNDS_EMPTY;
    }
    moved->count = 0;
    FOR_EACH_SLOT (slot, unpaired) {
        if (!array_push(allocator_of(world), moved, slot)) {
            return false;
        }
    }
    if (!rtk_share_out(world, renew_list, world, (work_list){moved->items, moved->count, false}) ||
        !announce_all(broad, world)) {
        return false;
    }
    bitset_clear(unpaired);
    return true;
}

void rtk_broad_phase_release(broad_phase *broad, const rtk_allocator *allocator) {
    for (uint32_t i = 0; i < broad->crowds.count; i++) {
        RELEASE_ALL(allocator, broad->crowds.items[i].found.items,
                    broad->crowds.items[i].marks.items);
    }
    RELEASE_ALL(allocator, broad->crowds.items, broad->moved.items, broad->unaware.items);
}
