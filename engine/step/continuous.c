#include "engine/step/continuous.h"

#include "engine/state/body_box.h"
#include "engine/state/compound.h"
#include "engine/step/contact.h"
#include "engine/step/path_sweep.h"
#include "engine/world/ignored.h"

enum {
    MOST_ROUNDS = 2,     /* each may cut every path once, and a cut may add a leg */
    MOST_OBSTACLES = 64, /* dynamic ones: a body among more is inside a heap, and ignores them */
    LIKE_MASSES = 32,    /* a ratio */
};

_Static_assert(MOST_LEGS >= 2 + MOST_ROUNDS, "a path must have room for its cuts");

/* At most how far turning has moved a point of the body. */
static rtk_fine turned_by(const body_entry *entry, const motion_record *next) {
    if (entry->body->cache.axle != 0) {
        vec3 axle = axle_direction(entry->body);
        mat3 axes = mat3_from_quat(next->rotation);
        vec3 tilt =
            vec3_sub(mat3_to_world(&axes, axle), mat3_to_world(&entry->motion->cache.axes, axle));
        return fine_scale(entry->body->cache.reach, (unit)fine3_taxicab(vec3_widen(tilt)));
    }
    rtk_fine_quat a = entry->motion->rotation;
    rtk_fine_quat b = next->rotation;
    int64_t half_angle = abs64((int64_t)a.x - b.x) + abs64((int64_t)a.y - b.y) +
                         abs64((int64_t)a.z - b.z) + abs64((int64_t)a.w - b.w);
    int32_t angle = (int32_t)(half_angle >> (QUAT_BITS - FIX16_BITS - 1));
    rtk_fine most =
        entry->body->cache.round ? 0 : fine_multiply(entry->body->cache.reach, angle, FIX16_BITS);
    if (!is_compound(entry->body) || most <= CONTACT_MARGIN) {
        return most;
    }
    rtk_fine3 turn = rtk_turn_from_rotation(quat_multiply(b, quat_conjugate(a)));
    return min64(most, rtk_swing_of_box(entry->body, entry->motion, turn));
}

static path path_through_bend(const solver *s, const solver_body *solved, const body_entry *entry,
                              const motion_record *next) {
    const struck_body *struck = struck_of(s, solved);
    if (struck == NULL) {
        return rtk_solved_path(entry, NULL, next);
    }
    path_leg first = {.travel = vec3_widen(struck->bend_travel.linear),
                      .end = struck->bend_time / s->timing->substeps};
    if (!entry->body->cache.round) {
        first.turn = fine3_to_world(&solved->frame.axes,
                                    radians_turned(struck->bend_travel.angular, entry->body));
    }
    return rtk_solved_path(entry, &first, next);
}

/* A compound's exact bounds would cost more than they save. */
static bounds bounds_of_compound(const body_entry *entry) {
    tree_pose pose = rtk_tree_pose(entry->body, entry->motion);
    bounds own = rtk_bounds_of_tree(entry->body);
    return rtk_posed_bounds(&pose, &own);
}

static bounds bounds_of_stray(const swept_body *swept) {
    const body_entry *entry = swept->route.entry;
    bounds start = is_compound(entry->body) ? bounds_of_compound(entry)
                                            : rtk_shape_bounds(entry->motion, entry->body);
    return rtk_path_bounds(&swept->route, &start);
}

static bounds bounds_of_obstacle(const path *route) {
    const body_entry *entry = route->entry;
    bool swings = is_compound(entry->body) && entry->motion->cache.swing > 0;
    bounds start = swings ? bounds_of_compound(entry) : entry->swept_bounds;
    return rtk_path_bounds(route, &start);
}

/* How far a jointed body may go into something. Its core is then still on the near side. */
static rtk_fine jointed_depth(rtk_fine thickness) {
    return min64(thickness, FINE_MILLI(100));
}

/* Whether every point of the body ends near where its contacts expect it. They know of its free
 * flight, and of its turn to the first order. */
static bool deviates_within(const solver *s, const solver_body *solved, const body_entry *entry,
                            rtk_fine most) {
    const body_record *body = entry->body;
    rtk_fine3 turn =
        fine3_to_world(&solved->frame.axes, radians_turned(solved->travel.angular, body));
    rtk_fine3 expected = fine3_scale(entry->motion->spin, s->timing->pass_time);
    int32_t angle = (int32_t)min64(fine3_largest(turn), FINE_ONE);
    rtk_fine arc = fine_multiply(swing_by(body, turn), angle, FINE_BITS + 1);
    rtk_fine spare = most - swing_by(body, fine3_sub(turn, expected)) - arc;
    rtk_fine3 off = off_course(entry, solved);
    return fine3_taxicab(off) <= spare || rtk_length_of(off) <= spare;
}

bool rtk_note_stray(worker_strays *strays, const rtk_world *world, const solver *s,
                    const solver_body *solved, uint32_t member, const motion_record *next) {
    const body_entry *entry = body_at(world, solved->slot);
    rtk_fine thickness = entry->body->cache.thickness;
    bool jointed = entry->joint_count > 0;
    if (!world->index.settings->continuous || thickness == 0 ||
        (jointed && deviates_within(s, solved, entry, jointed_depth(thickness)))) {
        return true;
    }
    rtk_fine turned = turned_by(entry, next);
    rtk_fine expected = shift_up(entry->motion->cache.swing, FINE_BITS - ANCHOR_BITS);
    bool astray = fine3_largest(off_course(entry, solved)) + max64(turned - expected, 0) >
                  (jointed ? jointed_depth(thickness) / 2 : harmless_for(entry, solved));
    if (!astray && 2 * turned <= thickness) {
        return true;
    }
    swept_body noted = {path_through_bend(s, solved, entry, next), member, astray, true, false};
    return array_push(allocator_of(world), &strays->bodies, noted);
}

typedef struct clamping {
    motion_clamp *clamp;
    const rtk_world *world;
    const selection *chosen;
    const island_set *islands;
    draft_set *drafts;
} clamping;

/* NO_SLOT unless the pass simulates the body. */
static uint32_t member_at(const clamping *job, uint32_t slot) {
    const slot_note *note = &job->chosen->notes.items[slot];
    return note->is_member ? note->member : NO_SLOT;
}

static body_draft *draft_of(const clamping *job, uint32_t member) {
    return &job->drafts->bodies.items[member];
}

static swept_body *find_swept(const motion_clamp *clamp, uint32_t member) {
    uint32_t place = member != NO_SLOT ? clamp->places.items[member] : NO_SLOT;
    bool listed = place < clamp->bodies.count && clamp->bodies.items[place].member == member;
    return listed ? &clamp->bodies.items[place] : NULL;
}

/* Null unless the body strays, which makes its real path known to all. */
static swept_body *stray_at(const clamping *job, uint32_t slot) {
    swept_body *swept = find_swept(job->clamp, member_at(job, slot));
    return swept != NULL && swept->strays ? swept : NULL;
}

static bool share_an_island(const clamping *job, const swept_body *swept, uint32_t slot) {
    const uint32_t *island_of = job->islands->island_of.items;
    uint32_t other = member_at(job, slot);
    return other != NO_SLOT && island_of[other] == island_of[swept->member];
}

/* Another island's result is not known while it may be reused, so its prediction stands in. */
static path path_of_obstacle(const clamping *job, const swept_body *swept, uint32_t slot) {
    if (stray_at(job, slot) != NULL) {
        return stray_at(job, slot)->route;
    }
    return share_an_island(job, swept, slot)
               ? rtk_solved_path(body_at(job->world, slot), NULL,
                                 draft_of(job, member_at(job, slot))->motion)
               : rtk_predicted_path(body_at(job->world, slot), job->world->index.settings);
}

typedef struct obstacle_search {
    const clamping *job;
    const swept_body *swept;
    uint32_t slot;
    uint32_t dynamic_count;
    bool failed;
} obstacle_search;

/* A limb and its like in a heap would hold each other back in mid air, while the rest of the figure
 * fell on. A link that its own assembly held back would be torn from it. */
static bool is_like_of_limb(const obstacle_search *search, uint32_t slot) {
    const clamping *job = search->job;
    const body_entry *limb = search->swept->route.entry;
    if (limb->joint_count == 0 || !share_an_island(job, search->swept, slot)) {
        return false;
    }
    uint32_t own = draft_of(job, search->swept->member)->assembly;
    return body_at(job->world, slot)->body->cache.mass < LIKE_MASSES * limb->body->cache.mass ||
           (own != 0 && own == draft_of(job, member_at(job, slot))->assembly);
}

static bool add_obstacle(obstacle_search *search, uint32_t slot) {
    const body_entry *entry = body_at(search->job->world, slot);
    bool dynamic = entry->type == RTK_BODY_DYNAMIC;
    bool is_lesser = entry->body->dominance < search->swept->route.entry->body->dominance;
    if (slot == search->slot ||
        (dynamic && (!search->swept->strays || is_lesser || is_like_of_limb(search, slot))) ||
        rtk_pass_through(search->job->world, search->slot, slot) ||
        (dynamic && ++search->dynamic_count > MOST_OBSTACLES)) {
        return true;
    }
    keyed_slot found = {entry->id, slot};
    search->failed |=
        !array_push(allocator_of(search->job->world), &search->job->clamp->obstacles, found);
    return !search->failed;
}

static bool add_unless_stray(void *context, uint32_t slot) {
    obstacle_search *search = context;
    return stray_at(search->job, slot) != NULL || add_obstacle(search, slot);
}

static bool add_stray(void *context, uint32_t leaf) {
    obstacle_search *search = context;
    const clamping *job = search->job;
    return add_obstacle(search, draft_of(job, job->clamp->bodies.items[leaf].member)->slot);
}

static void drop_dynamic_obstacles(const clamping *job) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < job->clamp->obstacles.count; i++) {
        keyed_slot obstacle = job->clamp->obstacles.items[i];
        if (body_at(job->world, obstacle.slot)->type != RTK_BODY_DYNAMIC) {
            job->clamp->obstacles.items[kept++] = obstacle;
        }
    }
    job->clamp->obstacles.count = kept;
}

/* A body that only spins must read nothing beyond its swept bounds, or its island could not be
 * reused. */
static bool find_obstacles(const clamping *job, const swept_body *swept) {
    motion_clamp *clamp = job->clamp;
    obstacle_search search = {job, swept, draft_of(job, swept->member)->slot, 0, false};
    bounds box = swept->strays ? bounds_of_stray(swept) : swept->route.entry->swept_bounds;
    clamp->obstacles.count = 0;
    rtk_index_query(&job->world->index, &box, add_unless_stray, &search);
    if (swept->strays) {
        rtk_tree_query(&clamp->paths, &box, add_stray, &search);
    }
    if (search.dynamic_count > MOST_OBSTACLES) {
        drop_dynamic_obstacles(job);
    }
    rtk_sort_keyed(clamp->obstacles.items, clamp->obstacles.count);
    return !search.failed;
}

/* A member's constraints are in the order of their keys. */
static const constraint *find_owned(const clamping *job, const shape_sweep *pair, int owner) {
    uint32_t member = member_at(job, pair->slots[owner]);
    if (member == NO_SLOT) {
        return NULL;
    }
    const body_draft *draft = draft_of(job, member);
    contact_key key = {pair->routes[1 - owner]->entry->id, 0, (uint8_t)pair->shapes[owner],
                       (uint8_t)pair->shapes[1 - owner]};
    uint32_t first = 0;
    for (uint32_t end = draft->constraint_count; first < end;) {
        uint32_t middle = (first + end) / 2;
        if (compare_contact(draft->constraints[middle].contact, key) < 0) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    bool found =
        first < draft->constraint_count && is_of_shapes(draft->constraints[first].contact, key);
    return found ? &draft->constraints[first] : NULL;
}

/* How deep the pair may go, or 0 if it need not be looked at. A contact that the solver has held
 * is trusted, but for the turn and for a path that has changed since. */
static rtk_fine allowed_depth(const clamping *job, const shape_sweep *pair, bool rerouted) {
    const constraint *c = find_owned(job, pair, SIDE_A);
    c = c != NULL ? c : find_owned(job, pair, SIDE_B);
    rtk_fine thickness =
        shape_thickness(&pair->routes[SIDE_A]->entry->body->shapes[pair->shapes[SIDE_A]]);
    rtk_fine swing = rtk_path_swing(pair->routes[SIDE_A]) + rtk_path_swing(pair->routes[SIDE_B]);
    rtk_fine least =
        pair->routes[SIDE_A]->entry->joint_count > 0 ? jointed_depth(thickness) * 3 / 4 : 0;
    if (c == NULL || c->abandoned || rerouted) {
        return max64(min64(slop_of(thickness) + swing / 8, thickness / 2), least);
    }
    if (!is_convex(&pair->routes[SIDE_B]->entry->body->shapes[pair->shapes[SIDE_B]])) {
        /* A contact with a floor says nothing of the walls of the same mesh. */
        return min64(FAST_TRAVEL + swing / 2, thickness / 2);
    }
    bool held = shift_up(c->gap, FINE_BITS - SEPARATION_BITS) > -thickness / 2;
    return held && swing <= thickness / 2 ? 0 : max64(thickness / 2, least);
}

/* A swept body and one obstacle. What is not needed for every pair of their shapes is put off. */
typedef struct encounter {
    shape_sweep pair;
    bool rerouted;
    bool has_departure;
    departure off;
    bool has_box;
    bounds box; /* of the swept body's present shape, on its path */
} encounter;

static const bounds *own_box(encounter *e) {
    if (!e->has_box) {
        e->box = rtk_bounds_on_path(e->pair.routes[SIDE_A], e->pair.shapes[SIDE_A]);
        e->has_box = true;
    }
    return &e->box;
}

static bool boxes_overlap(encounter *e) {
    bounds other = rtk_bounds_on_path(e->pair.routes[SIDE_B], e->pair.shapes[SIDE_B]);
    return bounds_overlap(own_box(e), &other);
}

/* The contacts with a surface follow each shape's own flight, however far its body swings it. */
static bool is_held_by_contacts(const clamping *job, encounter *e, const shape_record *shape) {
    const path *route = e->pair.routes[SIDE_A];
    if (!e->has_departure) {
        path predicted = rtk_predicted_path(route->entry, job->world->index.settings);
        e->off = rtk_departure_of(route, &predicted);
        e->has_departure = true;
    }
    return rtk_departure_at(&e->off, shape) <= min64(shape_thickness(shape), FINE_MILLI(400)) / 4;
}

static void sweep_pair(const clamping *job, encounter *e, first_touch *first) {
    const body_record *a = e->pair.routes[SIDE_A]->entry->body;
    const body_record *b = e->pair.routes[SIDE_B]->entry->body;
    const shape_record *own = &a->shapes[e->pair.shapes[SIDE_A]];
    const shape_record *other = &b->shapes[e->pair.shapes[SIDE_B]];
    if (!shapes_can_meet(own, other) || (!is_convex(other) && is_held_by_contacts(job, e, own))) {
        return;
    }
    rtk_fine depth = allowed_depth(job, &e->pair, e->rerouted);
    if (depth > 0 && (!is_convex(other) || boxes_overlap(e))) {
        rtk_sweep_shapes(&e->pair, depth, first);
    }
}

/* The shapes that come into a box somewhere on their body's path, and perhaps others. */
static void list_shapes_passing(const path *route, const bounds *box, shape_list *found) {
    const bounds still = {{0, 0, 0}, {0, 0, 0}};
    bounds moves = rtk_path_bounds(route, &still);
    bounds starts = {vec3_sub(box->low, moves.high), vec3_sub(box->high, moves.low)};
    list_shapes_in(route->entry->body, route->entry->motion, &starts, found);
}

static void sweep_own_shape(const clamping *job, encounter *e, first_touch *first) {
    const path *theirs = e->pair.routes[SIDE_B];
    shape_list others;
    others.count = theirs->entry->body->shape_count;
    others.items[0] = 0;
    e->has_box = false;
    if (is_compound(theirs->entry->body)) {
        list_shapes_passing(theirs, own_box(e), &others);
    }
    for (uint32_t i = 0; i < others.count; i++) {
        e->pair.shapes[SIDE_B] = others.items[i];
        sweep_pair(job, e, first);
    }
}

static void sweep_obstacle(const clamping *job, const swept_body *swept, uint32_t slot,
                           first_touch *first) {
    path theirs = path_of_obstacle(job, swept, slot);
    encounter e; /* its departure is large, and seldom needed */
    e.pair =
        (shape_sweep){{&swept->route, &theirs}, {draft_of(job, swept->member)->slot, slot}, {0, 0}};
    e.rerouted = swept->cut || (stray_at(job, slot) != NULL && stray_at(job, slot)->cut);
    e.has_departure = false;
    bounds box = bounds_of_obstacle(&theirs);
    shape_list own;
    list_shapes_passing(&swept->route, &box, &own);
    for (uint32_t i = 0; i < own.count; i++) {
        e.pair.shapes[SIDE_A] = own.items[i];
        if (is_solid(&swept->route.entry->body->shapes[own.items[i]])) {
            sweep_own_shape(job, &e, first);
        }
    }
}

/* A body that is listed already keeps its path. */
static bool add_swept(const clamping *job, swept_body added) {
    motion_clamp *clamp = job->clamp;
    if (!array_reserve(allocator_of(job->world), &clamp->bodies, clamp->bodies.count + 1) ||
        !rtk_tree_reserve(&clamp->paths, allocator_of(job->world), clamp->bodies.count + 1)) {
        return false;
    }
    if (find_swept(clamp, added.member) == NULL) {
        clamp->places.items[added.member] = clamp->bodies.count;
        array_append(&clamp->bodies, added);
    }
    uint32_t place = clamp->places.items[added.member];
    swept_body *swept = &clamp->bodies.items[place];
    swept->strays = added.strays;
    swept->unchecked = true;
    if (swept->strays) {
        bounds box = bounds_of_stray(swept);
        rtk_tree_place(&clamp->paths, place, &box);
        draft_of(job, added.member)->looked_further = true;
    }
    return true;
}

/* What was following the body may now run into it. */
static bool alert_followers(const clamping *job, uint32_t place) {
    for (uint32_t i = 0; i < job->clamp->obstacles.count; i++) {
        uint32_t slot = job->clamp->obstacles.items[i].slot;
        const swept_body *swept = &job->clamp->bodies.items[place];
        if (stray_at(job, slot) != NULL) {
            stray_at(job, slot)->unchecked = true;
        } else if (share_an_island(job, swept, slot) &&
                   !is_asleep(draft_of(job, member_at(job, slot))->motion) &&
                   !add_swept(job, (swept_body){path_of_obstacle(job, swept, slot),
                                                member_at(job, slot), true, true, false})) {
            return false;
        }
    }
    return true;
}

static bool has_surface(const body_record *body) {
    bool any = false;
    for (uint32_t i = 0; i < body->shape_count; i++) {
        any = any || (is_solid(&body->shapes[i]) && !is_convex(&body->shapes[i]));
    }
    return any;
}

/* Shortens the last leg, on which a body is carried from `start` on. One that is pushed into a
 * solid comes out again, but one that is pushed through a surface would be lost. */
static bool stop_at_surfaces(const clamping *job, swept_body *swept, unit start) {
    if (!find_obstacles(job, swept)) {
        return false;
    }
    first_touch first = {.time = UNIT_ONE + 1};
    for (uint32_t i = 0; i < job->clamp->obstacles.count; i++) {
        uint32_t slot = job->clamp->obstacles.items[i].slot;
        if (has_surface(body_at(job->world, slot)->body) &&
            is_at_rest(body_at(job->world, slot)->motion)) {
            sweep_obstacle(job, swept, slot, &first);
        }
    }
    if (first.time < UNIT_ONE) {
        path_leg *last = &swept->route.legs[swept->route.count - 1];
        last->travel = first.time > start ? rtk_part_of_leg(&swept->route, start, first.time).travel
                                          : (rtk_fine3){0, 0, 0};
    }
    return true;
}

static bool check_path(const clamping *job, uint32_t place) {
    swept_body *swept = &job->clamp->bodies.items[place];
    swept->unchecked = false;
    if (!find_obstacles(job, swept)) {
        return false;
    }
    first_touch first = {.time = UNIT_ONE + 1};
    for (uint32_t i = 0; i < job->clamp->obstacles.count; i++) {
        sweep_obstacle(job, swept, job->clamp->obstacles.items[i].slot, &first);
    }
    if (first.time > UNIT_ONE) {
        return true;
    }
    rtk_fine3 carried = {0, 0, 0};
    if (stray_at(job, first.slot) == NULL && !share_an_island(job, swept, first.slot)) {
        path carrier = path_of_obstacle(job, swept, first.slot);
        carried = without_locked(rtk_carried_by(&carrier, &swept->route, &first),
                                 swept->route.entry->body->locks);
    }
    rtk_cut_path(&swept->route, first.time, carried);
    swept->cut = true;
    swept->unchecked = !fine3_is_zero(carried);
    return (!swept->strays || alert_followers(job, place)) &&
           (fine3_is_zero(carried) ||
            stop_at_surfaces(job, &job->clamp->bodies.items[place], first.time));
}

static void move_to_end(const clamping *job, const swept_body *swept) {
    const body_draft *draft = draft_of(job, swept->member);
    const body_record *body = draft->body != NULL ? draft->body : swept->route.entry->body;
    motion_record *next = draft->motion;
    rtk_fine_quat rotation = next->rotation;
    rtk_pose_at(&swept->route, UNIT_ONE, next);
    next->center = fine3_clamp(next->center, MAX_POSITION);
    if (body->cache.round) {
        next->rotation = rotation;
    }
    rtk_limit_motion(next, body);
    derive_draft(job->world, draft);
}

/* In the order of their ids, whichever thread noted them. */
static bool gather_swept(const clamping *job, const stray_reports *strays) {
    const int worker_bits = 32;
    keyed_list *order = &job->clamp->noted;
    order->count = 0;
    for (uint32_t worker = 0; worker < strays->count; worker++) {
        const swept_list *own = &strays->items[worker].bodies;
        for (uint32_t i = 0; i < own->count; i++) {
            keyed_slot noted = {(uint64_t)own->items[i].member << worker_bits | worker, i};
            if (!array_push(allocator_of(job->world), order, noted)) {
                return false;
            }
        }
    }
    rtk_sort_keyed(order->items, order->count);
    for (uint32_t i = 0; i < order->count; i++) {
        const keyed_slot *noted = &order->items[i];
        if (!add_swept(job, strays->items[(uint32_t)noted->key].bodies.items[noted->slot])) {
            return false;
        }
    }
    return true;
}

static bool check_paths(const clamping *job) {
    for (int round = 0; round < MOST_ROUNDS; round++) {
        for (uint32_t i = 0; i < job->clamp->bodies.count; i++) {
            if (job->clamp->bodies.items[i].unchecked && !check_path(job, i)) {
                return false;
            }
        }
    }
    return true;
}

bool rtk_clamp_motions(motion_clamp *clamp, const rtk_world *world, const selection *chosen,
                       const island_set *islands, const stray_reports *strays, draft_set *drafts) {
    clamping job = {clamp, world, chosen, islands, drafts};
    clamp->bodies.count = 0;
    bool succeeded = array_reserve(allocator_of(world), &clamp->places, drafts->bodies.count) &&
                     gather_swept(&job, strays) && check_paths(&job);
    for (uint32_t i = 0; i < clamp->bodies.count; i++) {
        const swept_body *swept = &clamp->bodies.items[i];
        if (swept->strays) {
            rtk_tree_remove(&clamp->paths, i);
        }
        if (succeeded && swept->cut) {
            move_to_end(&job, swept);
        }
    }
    return succeeded;
}

void rtk_motion_clamp_release(motion_clamp *clamp, const rtk_allocator *allocator) {
    rtk_tree_release(&clamp->paths, allocator);
    RELEASE_ALL(allocator, clamp->bodies.items, clamp->places.items, clamp->noted.items,
                clamp->obstacles.items);
}
