#include "net/replica/interest.h"

#include <retick/history.h>

#include "engine/world/world.h"
#include "net/checks.h"
#include "net/replica/sample.h"
#include "net/session/terms.h"
#include "net/wire/protocol.h"
#include "net/wire/ticks.h"

enum {
    PULSE_SIZE = 28,         /* bytes, with the inputs of a few players */
    UPDATE_HEADER_SIZE = 20, /* bytes */
    FAR_METRES = 1000,       /* stands for the distance of a body that is not near at all */
    MAX_TOUCHES = 32,
};

/* Lists of ids */

static uint32_t find_id(const id_list *list, rtk_id id) {
    uint32_t at = 0;
    while (at < list->count && list->items[at] != id) {
        at++;
    }
    return at;
}

static bool set_member(id_list *list, const rtk_allocator *allocator, rtk_id id, bool member) {
    uint32_t at = find_id(list, id);
    if (at == list->count) {
        return !member || array_push(allocator, list, id);
    }
    if (!member) {
        list->items[at] = list->items[--list->count];
    }
    return true;
}

static bool is_owned(const body_entry *entry) {
    return entry != NULL && entry->body != NULL && entry->body->owner != RTK_NO_SEAT;
}

static bool find_owned(replicator *bodies) {
    const rtk_world *world = bodies->def->world;
    bodies->owned.count = 0;
    for (uint32_t slot = 0; slot < world->index.bodies.count; slot++) {
        const body_entry *entry = body_at(world, slot);
        if (is_owned(entry) && !array_push(&bodies->allocator, &bodies->owned, entry->id)) {
            return false;
        }
    }
    bodies->owned_is_known = true;
    return true;
}

void rtk_replicator_note_step(replicator *bodies) {
    rtk_world *world = bodies->def->world;
    id_list *changed = &bodies->changed;
    uint64_t before = rtk_world_frame(world) - 1;
    uint32_t count = rtk_world_changed_bodies(world, before, changed->items, changed->capacity);
    if (count > changed->capacity) {
        bodies->owned_is_known &= array_reserve(&bodies->allocator, changed, count);
        (void)rtk_world_changed_bodies(world, before, changed->items, changed->capacity);
    }
    for (uint32_t i = 0; i < count && bodies->owned_is_known; i++) {
        rtk_id id = changed->items[i];
        bodies->owned_is_known =
            set_member(&bodies->owned, &bodies->allocator, id, is_owned(find_body(world, id)));
    }
}

void rtk_replicator_reset(replicator *bodies) {
    bodies->owned_is_known = false;
    bodies->always.count = 0;
}

rtk_status rtk_replicator_set_always_relevant(replicator *bodies, rtk_id body, bool always) {
    if (always && !rtk_body_exists(bodies->def->world, body)) {
        return RTK_UNKNOWN_BODY;
    }
    return done_if(set_member(&bodies->always, &bodies->allocator, body, always));
}

/* Surveys */

typedef struct survey {
    replicator *bodies;
    const rtk_world *world;
    rtk_seats viewer;
    const id_map *held;
    vec3 eye; /* in the format of bounds */
} survey;

/* There is room for every body. */
static void sight(const survey *view, uint32_t slot, uint32_t distance) {
    replicator *bodies = view->bodies;
    uint32_t *index = &bodies->sighting_of.items[slot];
    if (*index != 0) {
        sighting *known = &bodies->sightings.items[*index - 1];
        known->distance = distance < known->distance ? distance : known->distance;
        return;
    }
    const body_entry *entry = body_at(view->world, slot);
    sighting seen = {.body = entry->id,
                     .slot = slot,
                     .distance = distance,
                     .owner = entry->body->owner,
                     .dynamic = entry->type == RTK_BODY_DYNAMIC,
                     .own = has_seat(view->viewer, (uint32_t)entry->body->owner)};
    array_append(&bodies->sightings, seen);
    *index = bodies->sightings.count;
}

static int32_t to_bounds(fix16_t length) {
    return length / (fix16_one >> BOUNDS_BITS);
}

static int64_t squared_gap(int32_t at, int32_t low, int32_t high) {
    int64_t gap = (int64_t)at - clamp32(at, low, high);
    return gap * gap;
}

static bool sight_if_near(void *context, uint32_t slot) {
    const survey *view = context;
    const rtk_interest *interest = &view->bodies->def->interest;
    const body_entry *entry = body_at(view->world, slot);
    const bounds *box = &entry->reach;
    int64_t squared = squared_gap(view->eye.x, box->low.x, box->high.x) +
                      squared_gap(view->eye.y, box->low.y, box->high.y) +
                      squared_gap(view->eye.z, box->low.z, box->high.z);
    bool held = rtk_id_map_find(view->held, entry->id) != NO_SLOT;
    int64_t reach = to_bounds(interest->radius) + (held ? to_bounds(interest->hysteresis) : 0);
    if (squared <= reach * reach) {
        sight(view, slot, rtk_sqrt64((uint64_t)squared) >> BOUNDS_BITS);
    }
    return true;
}

static void look_from(survey *view, uint32_t slot) {
    const rtk_interest *interest = &view->bodies->def->interest;
    const body_entry *entry = body_at(view->world, slot);
    sight(view, slot, 0);
    view->eye = fine3_narrow(entry->motion->center, FINE_BITS - BOUNDS_BITS);
    bounds point = {view->eye, view->eye};
    bounds box = bounds_sweep(&point, to_bounds(interest->radius) + to_bounds(interest->hysteresis),
                              (vec3){0, 0, 0});
    rtk_index_query(&view->world->index, &box, sight_if_near, view);

    rtk_contact contacts[MAX_TOUCHES];
    uint32_t count = 0;
    (void)rtk_body_contacts(view->world, entry->id, contacts, MAX_TOUCHES, &count);
    for (uint32_t i = 0; i < earlier(count, MAX_TOUCHES); i++) {
        uint32_t other = find_body_slot(view->world, contacts[i].other.body);
        if (other != NO_SLOT) {
            sight(view, other, 0);
            view->bodies->sightings.items[view->bodies->sighting_of.items[other] - 1].touching =
                true;
        }
    }
}

/* A static body is an end: all that hangs from the ground is not one mechanism. */
static void follow_joints(const survey *view) {
    const world_index *index = &view->world->index;
    for (uint32_t i = 0; i < view->bodies->sightings.count; i++) {
        sighting seen = view->bodies->sightings.items[i];
        const body_entry *entry = body_at(view->world, seen.slot);
        if (entry->type != RTK_BODY_STATIC) {
            FOR_EACH_JOINT_END (end, index, entry) {
                sight(view, joint_partner(index, end), seen.distance);
            }
        }
    }
}

static void ask_game(const survey *view) {
    replicator *bodies = view->bodies;
    const rtk_interest *interest = &bodies->def->interest;
    for (uint32_t slot = 0; slot < view->world->index.bodies.count; slot++) {
        const body_entry *entry = body_at(view->world, slot);
        uint32_t *index = &bodies->sighting_of.items[slot];
        if (entry->body == NULL || (*index != 0 && bodies->sightings.items[*index - 1].own)) {
            continue;
        }
        if (interest->is_relevant(view->world, bodies->def->state, view->viewer, entry->id,
                                  *index != 0, interest->user)) {
            sight(view, slot, FAR_METRES);
        } else if (*index != 0) {
            sighting last = bodies->sightings.items[--bodies->sightings.count];
            bodies->sightings.items[*index - 1] = last;
            bodies->sighting_of.items[last.slot] = *index;
            *index = 0;
        }
    }
}

static bool list_joints(const survey *view) {
    replicator *bodies = view->bodies;
    const world_index *index = &view->world->index;
    bodies->joints.count = 0;
    for (uint32_t i = 0; i < bodies->sightings.count; i++) {
        FOR_EACH_JOINT_END (end, index, body_at(view->world, bodies->sightings.items[i].slot)) {
            if (end % 2 == 0 && bodies->sighting_of.items[joint_partner(index, end)] != 0 &&
                !array_push(&bodies->allocator, &bodies->joints,
                            store_key(&view->world->records, end / 2))) {
                return false;
            }
        }
    }
    rtk_sort_ids(bodies->joints.items, bodies->joints.count);
    return true;
}

static bool matters_more(const void *first, const void *second) {
    const sighting *a = first;
    const sighting *b = second;
    if (a->own != b->own) {
        return a->own;
    }
    return a->distance != b->distance ? a->distance < b->distance : a->body < b->body;
}

static void sight_by_default(survey *view) {
    const replicator *bodies = view->bodies;
    for (uint32_t i = 0; i < bodies->owned.count; i++) {
        uint32_t slot = find_body_slot(view->world, bodies->owned.items[i]);
        if (has_seat(view->viewer, (uint32_t)body_at(view->world, slot)->body->owner)) {
            look_from(view, slot);
        }
    }
    for (uint32_t i = 0; i < bodies->always.count; i++) {
        uint32_t slot = find_body_slot(view->world, bodies->always.items[i]);
        if (slot != NO_SLOT) {
            sight(view, slot, FAR_METRES);
        }
    }
    follow_joints(view);
}

bool rtk_replicator_survey(replicator *bodies, rtk_seats viewer, const id_map *held) {
    survey view = {.bodies = bodies, .world = bodies->def->world, .viewer = viewer, .held = held};
    uint32_t slots = view.world->index.bodies.count;
    if (!(bodies->owned_is_known || find_owned(bodies)) ||
        !array_reserve(&bodies->allocator, &bodies->sighting_of, slots) ||
        !array_reserve(&bodies->allocator, &bodies->sightings, slots)) {
        return false;
    }
    bodies->sightings.count = 0;
    sight_by_default(&view);
    if (bodies->def->interest.is_relevant != NULL) {
        ask_game(&view);
    }
    bool listed = list_joints(&view);
    for (uint32_t i = 0; i < bodies->sightings.count; i++) {
        bodies->sighting_of.items[bodies->sightings.items[i].slot] = 0;
    }
    rtk_sort(bodies->sightings.items, bodies->sightings.count, sizeof(sighting), matters_more);
    return listed;
}

/* Lifetime */

static rtk_status check_interest(const rtk_host_def *def, uint32_t hz) {
    const rtk_interest *interest = &def->interest;
    if (!is_definition(interest) || interest->radius < 0 || interest->hysteresis < 0 ||
        interest->send_rate == 0) {
        return RTK_BAD_ARGUMENT;
    }
    if (rtk_fields_encoded_size(shared_fields(&def->game, &def->sharing)) > RTK_MAX_SHARED_SIZE) {
        return RTK_MESSAGE_TOO_LARGE;
    }
    uint64_t update =
        UPDATE_HEADER_SIZE + TYPICAL_SAMPLE_SIZE + rtk_fields_encoded_size(def->sharing.body);
    uint64_t least = (uint64_t)PULSE_SIZE * hz + update * earlier(interest->send_rate, hz);
    return interest->budget >= least ? RTK_OK : RTK_BUDGET_TOO_SMALL;
}

rtk_status rtk_replicator_create(const rtk_host_def *def, rtk_timeline *timeline,
                                 replicator **result) {
    uint32_t hz = rtk_world_get_settings(def->world).hz;
    rtk_status status = check_interest(def, hz);
    if (status != RTK_OK) {
        return status;
    }
    rtk_allocator allocator = rtk_world_get_allocator(def->world);
    *result = rtk_allocate(&allocator, 1, sizeof **result);
    if (*result == NULL) {
        return RTK_NO_MEMORY;
    }
    **result = (replicator){.def = def, .timeline = timeline, .allocator = allocator, .hz = hz};
    return RTK_OK;
}

void rtk_replicator_destroy(replicator *bodies) {
    if (bodies == NULL) {
        return;
    }
    rtk_allocator allocator = bodies->allocator;
    rtk_release(&allocator, bodies->owned.items);
    rtk_release(&allocator, bodies->always.items);
    rtk_release(&allocator, bodies->sightings.items);
    rtk_release(&allocator, bodies->joints.items);
    rtk_release(&allocator, bodies->changed.items);
    rtk_release(&allocator, bodies->sighting_of.items);
    rtk_release(&allocator, bodies);
}
