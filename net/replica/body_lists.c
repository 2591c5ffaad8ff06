#include "net/replica/body_lists.h"

#include "engine/world/world.h"
#include "net/replica/id_set.h"
#include "rollback/seats.h"

static listed_body *find_listed(const body_list *list, rtk_id id) {
    uint32_t place = rtk_id_map_find(&list->places, id);
    return place != NO_SLOT ? &list->bodies.items[place] : NULL;
}

/* Null if memory runs out. */
static listed_body *find_or_add(const body_lists *lists, body_list *list, rtk_id id) {
    const rtk_allocator *allocator = allocator_of(lists->world);
    listed_body *known = find_listed(list, id);
    if (known != NULL || !array_reserve(allocator, &list->bodies, (size_t)list->bodies.count + 1) ||
        !rtk_id_map_insert(&list->places, allocator, id, list->bodies.count)) {
        return known;
    }
    array_append(&list->bodies, ((listed_body){.id = id}));
    return &list->bodies.items[list->bodies.count - 1];
}

static void strike_off(const body_lists *lists, body_list *list, rtk_id id) {
    listed_body *listed = find_listed(list, id);
    if (listed != NULL) {
        *listed = list->bodies.items[--list->bodies.count];
        index_swap_remove(&list->places, allocator_of(lists->world), id, listed->id);
    }
}

bool rtk_list_set_seats(body_lists *lists, body_list *list, rtk_id id, rtk_seats seats, bool add) {
    listed_body *listed = add ? find_or_add(lists, list, id) : find_listed(list, id);
    if (listed == NULL) {
        return !add;
    }
    listed->seats = add ? listed->seats | seats : listed->seats & ~seats;
    if (listed->seats == 0) {
        strike_off(lists, list, id);
    }
    return true;
}

/* The bounds that a body would have if it were enabled, or with no shape its centre. */
static bool measure(body_lists *lists, const body_record *body, const motion_record *motion,
                    bounds *box) {
    lists->scratch.size = 0;
    void *bytes = rtk_record_extend(&lists->scratch, block_size(body));
    if (bytes == NULL) {
        return false;
    }
    body_record *enabled = memcpy(bytes, body, block_size(body));
    enabled->enabled = true;
    motion_record moved = *motion;
    rtk_motion_derive(&moved, NULL, enabled, lists->world->index.settings);
    *box = bounds_is_empty(&moved.cache.swept_bounds)
               ? bounds_around(moved.center, (rtk_fine3){0, 0, 0})
               : moved.cache.swept_bounds;
    return true;
}

static bool note_owner(body_lists *lists, rtk_id id, const body_record *body, uint64_t frame) {
    if (body == NULL || body->owner == RTK_NO_SEAT) {
        strike_off(lists, &lists->owned, id);
        return true;
    }
    listed_body *listed = find_or_add(lists, &lists->owned, id);
    if (listed != NULL && listed->seats != seat_bit(body->owner)) {
        listed->seats = seat_bit(body->owner);
        listed->since = frame;
    }
    return listed != NULL;
}

static bool note_placement(body_lists *lists, rtk_id id, const body_entry *entry) {
    if (entry == NULL || entry->placed) {
        strike_off(lists, &lists->unplaced, id);
        return true;
    }
    listed_body *listed = find_or_add(lists, &lists->unplaced, id);
    return listed != NULL && measure(lists, entry->body, entry->motion, &listed->box);
}

bool rtk_lists_scan(body_lists *lists) {
    const rtk_world *world = lists->world;
    bool done = true;
    if (!lists->scanned) {
        FOR_EACH_SLOT (slot, &world->records.columns[RECORD_BODY].live) {
            const body_entry *entry = body_at(world, slot);
            done = done && note_owner(lists, entry->id, entry->body, 0) &&
                   note_placement(lists, entry->id, entry);
        }
    }
    lists->scanned = done;
    return done;
}

/* One that was destroyed after the step is still there as a retired body. */
static bool note_birth(body_lists *lists, uint32_t slot) {
    const store *records = &lists->world->records;
    bool alive = store_at(records, RECORD_BODY, slot) != NULL;
    const body_record *body = store_at(records, alive ? RECORD_BODY : RECORD_RETIRED_BODY, slot);
    if (body == NULL) {
        return true;
    }
    const void *motion = store_at(records, alive ? RECORD_MOTION : RECORD_RETIRED_MOTION, slot);
    newborn born = {.id = store_key(records, slot), .owner = body->owner};
    return measure(lists, body, motion, &born.box) &&
           array_push(&records->allocator, &lists->newborns, born);
}

static bool follow_change(body_lists *lists, const change *made, uint64_t frame) {
    const store *records = &lists->world->records;
    rtk_id id = store_key(records, made->slot);
    const body_record *body = store_at(records, RECORD_BODY, made->slot);
    if (made->kind == RECORD_MOTION) {
        return note_placement(lists, id, body != NULL ? body_at(lists->world, made->slot) : NULL);
    }
    if (made->kind != RECORD_BODY) {
        return true;
    }
    if (body == NULL) {
        strike_off(lists, &lists->viewpoints, id);
    }
    return note_owner(lists, id, body, frame + 1) &&
           (made->before != NULL || note_birth(lists, made->slot));
}

bool rtk_lists_follow_frame(body_lists *lists, uint64_t frame) {
    const store *records = &lists->world->records;
    const history *past = &lists->world->past;
    lists->newborns.count = 0;
    bool done = rtk_lists_scan(lists);
    journal_position at = past->marks.items[past->marks.count - 1].position;
    for (; done && at < journal_end(records); at++) {
        done = follow_change(lists, journal_at(records, at), frame);
    }
    return done;
}

void rtk_lists_init(body_lists *lists, const rtk_world *world) {
    *lists = (body_lists){.world = world, .scratch.allocator = allocator_of(world)};
}

void rtk_lists_release(body_lists *lists) {
    const body_list *all[] = {&lists->owned, &lists->unplaced, &lists->always_relevant,
                              &lists->viewpoints};
    const rtk_allocator *allocator = allocator_of(lists->world);
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        RELEASE_ALL(allocator, all[i]->bodies.items, all[i]->places.buckets);
    }
    RELEASE_ALL(allocator, lists->newborns.items, lists->scratch.words.items);
}

void rtk_lists_reset(body_lists *lists) {
    rtk_lists_release(lists);
    rtk_lists_init(lists, lists->world);
}
