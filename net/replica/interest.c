#include "net/replica/interest.h"

#include "engine/world/world.h"
#include "net/replica/id_set.h"
#include "rollback/seats.h"

enum {
    FAR_METRES = 1000, /* stands for the distance of a body that is not near at all */
    MAX_TOUCHES = 32,
    CELLS_PER_RADIUS = 4,
    SMALLEST_CELL = (1 << BOUNDS_BITS) / 4, /* so that a cell's number on one axis fits CELL_BITS */
    CELL_BITS = 20,
};

/* A body's verdict is 0 before it is considered, this, or its place among the relevant plus one. */
#define HIDDEN UINT32_MAX

typedef struct query {
    interest_manager *interest;
    const rtk_world *world;
    viewer *client;

    /* The viewpoints in one cell, and the box around them. */
    const view_position *group;
    uint32_t group_size;
    bounds group_box;
} query;

/* Distances, in the format of bounds */

static int32_t to_bounds(fix16_t length) {
    return length / (fix16_one >> BOUNDS_BITS);
}

static int64_t squared_gap(int32_t low_a, int32_t high_a, int32_t low_b, int32_t high_b) {
    int64_t gap = max64(max64((int64_t)low_a - high_b, (int64_t)low_b - high_a), 0);
    return gap * gap;
}

static int64_t squared_distance(const bounds *a, const bounds *b) {
    return squared_gap(a->low.x, a->high.x, b->low.x, b->high.x) +
           squared_gap(a->low.y, a->high.y, b->low.y, b->high.y) +
           squared_gap(a->low.z, a->high.z, b->low.z, b->high.z);
}

static bool is_in_range(const view_position *positions, uint32_t count, const bounds *box,
                        int64_t range) {
    for (uint32_t i = 0; i < count; i++) {
        if (squared_distance(&(bounds){positions[i].at, positions[i].at}, box) <= range * range) {
            return true;
        }
    }
    return false;
}

/* Verdicts */

static bool game_agrees(const rtk_host_def *def, const viewer *client, rtk_id id, bool by_default) {
    const rtk_interest *rules = &def->interest;
    if (client->sees_whole_world || rules->is_relevant == NULL) {
        return by_default || client->sees_whole_world;
    }
    return rules->is_relevant(def->world, def->state, client->seats, id, by_default, rules->user);
}

/* Asks the game once about each body. Gives null for one that is hidden. */
static relevant_body *consider(const query *search, uint32_t slot, uint32_t distance,
                               bool by_default) {
    interest_manager *interest = search->interest;
    uint32_t *verdict = &interest->verdicts.items[slot];
    if (*verdict == 0) {
        const body_entry *entry = body_at(search->world, slot);
        relevant_body body = {.id = entry->id,
                              .slot = slot,
                              .distance = distance,
                              .own = has_seat(search->client->seats, entry->body->owner)};
        *verdict = HIDDEN;
        if (body.own || game_agrees(interest->def, search->client, body.id, by_default)) {
            array_append(&interest->bodies, body);
            *verdict = interest->bodies.count;
        }
    }
    if (*verdict == HIDDEN) {
        return NULL;
    }
    relevant_body *body = &interest->bodies.items[*verdict - 1];
    body->distance = distance < body->distance ? distance : body->distance;
    return body;
}

static bool is_relevant(const query *search, uint32_t slot) {
    return slot != NO_SLOT && search->interest->verdicts.items[slot] != 0 &&
           search->interest->verdicts.items[slot] != HIDDEN;
}

static void consider_list(const query *search, const body_list *list, uint32_t distance) {
    for (uint32_t i = 0; i < list->bodies.count; i++) {
        const listed_body *listed = &list->bodies.items[i];
        bool applies = listed->seats == EVERYONE || (listed->seats & search->client->seats) != 0;
        uint32_t slot = applies ? find_body_slot(search->world, listed->id) : NO_SLOT;
        if (slot != NO_SLOT) {
            (void)consider(search, slot, distance, true);
        }
    }
}

/* Viewpoints */

static bool is_older(const listed_body *a, const listed_body *b) {
    return a->since != b->since ? a->since < b->since : a->id < b->id;
}

/* The named ones, and for each seat that has none its oldest body. */
static void find_viewpoints(interest_manager *interest) {
    const body_lists *lists = &interest->lists;
    rtk_seats named = 0;
    interest->viewpoints.count = 0;
    for (uint32_t i = 0; i < lists->viewpoints.bodies.count; i++) {
        named |= lists->viewpoints.bodies.items[i].seats;
        array_append(&interest->viewpoints, lists->viewpoints.bodies.items[i]);
    }
    const listed_body *oldest[RTK_MAX_SEATS] = {NULL};
    for (uint32_t i = 0; i < lists->owned.bodies.count; i++) {
        const listed_body *body = &lists->owned.bodies.items[i];
        const listed_body **rival = &oldest[lowest_bit(body->seats)];
        *rival = *rival == NULL || is_older(body, *rival) ? body : *rival;
    }
    for (rtk_seat seat = 0; seat < RTK_MAX_SEATS; seat++) {
        if (oldest[seat] != NULL && !has_seat(named, seat)) {
            array_append(&interest->viewpoints, *oldest[seat]);
        }
    }
}

static uint64_t cell_along(int32_t coordinate, int64_t cell_size) {
    const int64_t offset = (int64_t)(RTK_WORLD_EXTENT + 1) << BOUNDS_BITS;
    return (uint64_t)((coordinate + offset) / cell_size);
}

static view_position position_of(const query *search, const body_entry *entry) {
    int64_t size =
        max32(to_bounds(search->interest->def->interest.radius) / CELLS_PER_RADIUS, SMALLEST_CELL);
    vec3 at = fine3_narrow(entry->motion->center, FINE_BITS - BOUNDS_BITS);
    return (view_position){cell_along(at.x, size) << 2 * CELL_BITS |
                               cell_along(at.y, size) << CELL_BITS | cell_along(at.z, size),
                           at};
}

static void consider_touching(const query *search, rtk_id viewpoint) {
    rtk_contact contacts[MAX_TOUCHES];
    uint32_t count = 0;
    (void)rtk_body_contacts(search->world, viewpoint, contacts, MAX_TOUCHES, &count);
    for (uint32_t i = 0; i < count && i < MAX_TOUCHES; i++) {
        uint32_t slot = find_body_slot(search->world, contacts[i].other.body);
        relevant_body *other = slot != NO_SLOT ? consider(search, slot, 0, true) : NULL;
        if (other != NULL) {
            other->touching = true;
        }
    }
}

static void take_positions(const query *search) {
    const interest_manager *interest = search->interest;
    viewer *client = search->client;
    client->positions.count = 0;
    for (uint32_t i = 0; i < interest->viewpoints.count; i++) {
        const listed_body *viewpoint = &interest->viewpoints.items[i];
        const body_entry *entry = find_body(search->world, viewpoint->id);
        if (entry != NULL && (viewpoint->seats & client->seats) != 0) {
            array_append(&client->positions, position_of(search, entry));
            consider_touching(search, entry->id);
        }
    }
}

/* What is near them */

static void consider_if_near(const query *search, uint32_t slot, const bounds *box) {
    const rtk_interest *rules = &search->interest->def->interest;
    bool was_relevant = set_has(&search->client->relevant, body_at(search->world, slot)->id);
    int64_t range = to_bounds(rules->radius) + (was_relevant ? to_bounds(rules->hysteresis) : 0);
    int64_t squared = squared_distance(&search->group_box, box);
    if (squared <= range * range && is_in_range(search->group, search->group_size, box, range)) {
        (void)consider(search, slot, rtk_sqrt64((uint64_t)squared) >> BOUNDS_BITS, true);
    }
}

static bool visit_placed(void *context, uint32_t slot) {
    const query *search = context;
    consider_if_near(search, slot, &body_at(search->world, slot)->swept_bounds);
    return true;
}

static void search_around_group(query *search) {
    const rtk_interest *rules = &search->interest->def->interest;
    bounds box = bounds_sweep(&search->group_box,
                              to_bounds(rules->radius) + to_bounds(rules->hysteresis), (vec3){0});
    rtk_index_query(&search->world->index, &box, visit_placed, search);
    const body_list *unplaced = &search->interest->lists.unplaced;
    for (uint32_t i = 0; i < unplaced->bodies.count; i++) {
        const listed_body *body = &unplaced->bodies.items[i];
        uint32_t slot =
            bounds_overlap(&body->box, &box) ? find_body_slot(search->world, body->id) : NO_SLOT;
        if (slot != NO_SLOT) {
            consider_if_near(search, slot, &body->box);
        }
    }
}

static bool cell_precedes(const void *a, const void *b) {
    return ((const view_position *)a)->cell < ((const view_position *)b)->cell;
}

/* One search for each cell, so that a crowd of viewpoints does not find each body many times. */
static void search_around_viewpoints(query *search) {
    view_position *positions = search->client->positions.items;
    uint32_t count = search->client->positions.count;
    rtk_sort(positions, count, sizeof *positions, cell_precedes);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        search->group_box = BOUNDS_EMPTY;
        for (; end < count && positions[end].cell == positions[first].cell; end++) {
            bounds point = {positions[end].at, positions[end].at};
            search->group_box = bounds_union(&search->group_box, &point);
        }
        search->group = positions + first;
        search->group_size = end - first;
        search_around_group(search);
    }
}

/* A static body is an end: all that hangs from the ground is not one mechanism. */
static void follow_joints(const query *search) {
    const world_index *index = &search->world->index;
    uint32_t distance = (uint32_t)(search->interest->def->interest.radius / fix16_one);
    for (uint32_t i = 0; i < search->interest->bodies.count; i++) {
        const body_entry *entry = body_at(search->world, search->interest->bodies.items[i].slot);
        if (entry->type != RTK_BODY_STATIC) {
            FOR_EACH_JOINT_END (end, index, entry) {
                (void)consider(search, joint_partner(index, end), distance, true);
            }
        }
    }
}

static bool considers_every_body(const query *search) {
    return search->client->sees_whole_world || search->interest->def->interest.is_relevant != NULL;
}

static void find_relevant(query *search) {
    const body_lists *lists = &search->interest->lists;
    take_positions(search);
    search_around_viewpoints(search);
    consider_list(search, &lists->always_relevant, FAR_METRES);
    follow_joints(search);
    /* These come last, so that a shot or a grappling hook reveals nothing. */
    consider_list(search, &lists->owned, 0);
    if (considers_every_body(search)) {
        FOR_EACH_SLOT (slot, &search->world->records.columns[RECORD_BODY].live) {
            (void)consider(search, slot, FAR_METRES, false);
        }
    }
}

/* The results */

static void list_joints(const query *search) {
    interest_manager *interest = search->interest;
    const world_index *index = &search->world->index;
    interest->joint_slots.count = 0;
    for (uint32_t i = 0; i < interest->bodies.count; i++) {
        FOR_EACH_JOINT_END (end, index, body_at(search->world, interest->bodies.items[i].slot)) {
            if (end % 2 == 0 && is_relevant(search, joint_partner(index, end))) {
                array_append(&interest->joint_slots, end / 2);
            }
        }
    }
}

/* A camera that a seat only looks through says nothing of where its player is. */
static rtk_seats find_visible_seats(const query *search) {
    rtk_seats seats = 0;
    for (uint32_t i = 0; i < search->interest->viewpoints.count; i++) {
        const listed_body *viewpoint = &search->interest->viewpoints.items[i];
        uint32_t slot = find_body_slot(search->world, viewpoint->id);
        rtk_seat owner =
            is_relevant(search, slot) ? body_at(search->world, slot)->body->owner : RTK_NO_SEAT;
        seats |= has_seat(viewpoint->seats, owner) ? seat_bit(owner) : 0;
    }
    return seats;
}

/* A body that has just been destroyed stays, since the next step ends its contacts. */
static bool renew_relevant_set(const query *search) {
    interest_manager *interest = search->interest;
    const store *records = &search->world->records;
    id_map *relevant = &search->client->relevant;
    interest->retired.count = 0;
    FOR_EACH_SLOT (slot, &records->columns[RECORD_RETIRED_BODY].live) {
        if (store_at(records, RECORD_BODY, slot) == NULL &&
            set_has(relevant, store_key(records, slot))) {
            array_append(&interest->retired, store_key(records, slot));
        }
    }
    set_clear(relevant);
    bool done = true;
    for (uint32_t i = 0; i < interest->retired.count; i++) {
        done = done && set_add(relevant, &records->allocator, interest->retired.items[i]);
    }
    for (uint32_t i = 0; i < interest->bodies.count; i++) {
        done = done && set_add(relevant, &records->allocator, interest->bodies.items[i].id);
    }
    return done;
}

static void forget_verdicts(const query *search) {
    interest_manager *interest = search->interest;
    if (considers_every_body(search)) {
        memset(interest->verdicts.items, 0, interest->verdicts.capacity * sizeof(uint32_t));
    }
    for (uint32_t i = 0; i < interest->bodies.count; i++) {
        interest->verdicts.items[interest->bodies.items[i].slot] = 0;
    }
}

static bool matters_more(const void *first, const void *second) {
    const relevant_body *a = first;
    const relevant_body *b = second;
    if (a->own != b->own) {
        return a->own;
    }
    return a->distance != b->distance ? a->distance < b->distance : a->id < b->id;
}

static bool make_room(interest_manager *interest, viewer *client) {
    const rtk_world *world = interest->def->world;
    const rtk_allocator *allocator = allocator_of(world);
    const column *columns = world->records.columns;
    size_t viewpoints = (size_t)interest->lists.viewpoints.bodies.count + RTK_MAX_SEATS;
    return array_reserve(allocator, &interest->verdicts, (size_t)world->index.bodies.count + 1) &&
           array_reserve(allocator, &interest->bodies, columns[RECORD_BODY].count) &&
           array_reserve(allocator, &interest->joint_slots, columns[RECORD_JOINT].count) &&
           array_reserve(allocator, &interest->retired, columns[RECORD_RETIRED_BODY].count) &&
           array_reserve(allocator, &interest->viewpoints, viewpoints) &&
           array_reserve(allocator, &client->positions, viewpoints);
}

bool rtk_interest_query(interest_manager *interest, viewer *client) {
    if (!rtk_lists_scan(&interest->lists) || !make_room(interest, client)) {
        return false;
    }
    query search = {.interest = interest, .world = interest->def->world, .client = client};
    interest->bodies.count = 0;
    find_viewpoints(interest);
    find_relevant(&search);
    list_joints(&search);
    client->visible_seats = find_visible_seats(&search);
    forget_verdicts(&search);
    rtk_sort(interest->bodies.items, interest->bodies.count, sizeof(relevant_body), matters_more);
    return renew_relevant_set(&search);
}

static bool is_newborn_relevant(const rtk_host_def *def, const viewer *client,
                                const newborn *born) {
    if (client->sees_whole_world || has_seat(client->seats, born->owner)) {
        return true;
    }
    /* The game cannot judge a body that is gone already, and might have hidden it. */
    if (def->interest.is_relevant != NULL && !rtk_body_exists(def->world, born->id)) {
        return false;
    }
    return game_agrees(def, client, born->id,
                       is_in_range(client->positions.items, client->positions.count, &born->box,
                                   to_bounds(def->interest.radius)));
}

bool rtk_interest_add_newborns(const interest_manager *interest, viewer *client) {
    for (uint32_t i = 0; i < interest->lists.newborns.count; i++) {
        const newborn *born = &interest->lists.newborns.items[i];
        if (is_newborn_relevant(interest->def, client, born) &&
            !set_add(&client->relevant, allocator_of(interest->def->world), born->id)) {
            return false;
        }
    }
    return true;
}

void rtk_interest_init(interest_manager *interest, const rtk_host_def *def) {
    *interest = (interest_manager){.def = def};
    rtk_lists_init(&interest->lists, def->world);
}

void rtk_interest_release(interest_manager *interest) {
    rtk_lists_release(&interest->lists);
    RELEASE_ALL(allocator_of(interest->def->world), interest->bodies.items,
                interest->joint_slots.items, interest->viewpoints.items, interest->verdicts.items,
                interest->retired.items);
}
