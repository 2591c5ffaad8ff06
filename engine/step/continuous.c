#include "engine/step/continuous.h"

#include "engine/collide/turning.h"
#include "engine/step/pairing.h"

enum {
    MOST_ROUNDS = 2,     /* each may cut every path once, and a cut may add a leg */
    MOST_OBSTACLES = 64, /* dynamic ones: a body among more is inside a heap, and ignores them */
};

_Static_assert(MOST_LEGS >= 2 + MOST_ROUNDS, "a path must have room for its cuts");

/* At most how far turning has moved a point of the body. */
static rtk_fine turned_by(const body_entry *entry, const motion_record *next) {
    rtk_fine_quat a = entry->motion->rotation;
    rtk_fine_quat b = next->rotation;
    int64_t half_angle = abs64((int64_t)a.x - b.x) + abs64((int64_t)a.y - b.y) +
                         abs64((int64_t)a.z - b.z) + abs64((int64_t)a.w - b.w);
    int32_t angle = (int32_t)(half_angle >> (QUAT_BITS - FIX16_BITS - 1));
    return entry->body->cache.round ? 0
                                    : fine_multiply(entry->body->cache.reach, angle, FIX16_BITS);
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

static bounds bounds_of_stray(const swept_body *swept) {
    bounds start = rtk_shape_bounds(swept->route.entry->motion, swept->route.entry->body);
    return rtk_path_bounds(&swept->route, &start);
}

static bool note_if_far(worker *w, const member *m, const solver_body *solved, rtk_fine astray,
                        rtk_fine harmless) {
    const body_entry *entry = body_at(w->pass->world, m->slot);
    rtk_fine turned = turned_by(entry, m->next);
    rtk_fine expected = shift_up(entry->motion->cache.swing, FINE_BITS - ANCHOR_BITS);
    bool strays = astray + max64(turned - expected, 0) > harmless;
    if (!w->pass->settings->continuous || harmless == 0 ||
        (!strays && 2 * turned <= entry->body->cache.thickness)) {
        return true;
    }
    swept_body noted = {path_through_bend(&w->pass->contact_solver, solved, entry, m->next),
                        index_of_member(w->pass, m), strays, true, false};
    return array_push(pass_allocator(w->pass), &w->swept, noted);
}

bool rtk_note_stray(worker *w, const member *m, const solver_body *solved) {
    const body_entry *entry = body_at(w->pass->world, m->slot);
    const body_cache *body = &entry->body->cache;
    rtk_fine harmless = min64(body->thickness, FINE_MILLI(400)) >> (solved->struck != 0 ? 2 : 1);
    rtk_fine astray = fine3_largest(fine3_sub(vec3_widen(solved->travel.linear),
                                              fine3_from_anchor(entry->motion->cache.travel)));
    rtk_fine most_turned =
        body->round ? 0 : LONGEST_LEVER * fine3_taxicab(vec3_widen(solved->travel.angular));
    return astray + most_turned <= harmless || note_if_far(w, m, solved, astray, harmless);
}

/* Null unless the pass simulates the body. */
static member *member_at(const pass *p, uint32_t slot) {
    const slot_note *note = &p->notes.items[slot];
    return note->is_member ? &p->members.items[note->member] : NULL;
}

/* Null unless the body's real path is known to all: it strays. */
static swept_body *stray_at(const pass *p, uint32_t slot) {
    const member *m = member_at(p, slot);
    swept_body *swept =
        m != NULL && m->swept != 0 ? &p->continuous.bodies.items[m->swept - 1] : NULL;
    return swept != NULL && swept->strays ? swept : NULL;
}

static bool share_an_island(const pass *p, const swept_body *swept, uint32_t slot) {
    const member *other = member_at(p, slot);
    return other != NULL && other->island == p->members.items[swept->member].island;
}

/* Another island's result is not known while it may be reused, so its prediction stands in. */
static path path_of_obstacle(const pass *p, const swept_body *swept, uint32_t slot) {
    if (stray_at(p, slot) != NULL) {
        return stray_at(p, slot)->route;
    }
    return share_an_island(p, swept, slot)
               ? rtk_solved_path(body_at(p->world, slot), NULL, member_at(p, slot)->next)
               : rtk_predicted_path(body_at(p->world, slot), p->settings);
}

typedef struct obstacle_search {
    pass *p;
    const swept_body *swept;
    uint32_t slot;
    uint32_t dynamic_count;
    bool failed;
} obstacle_search;

static bool add_obstacle(obstacle_search *search, uint32_t slot) {
    const body_entry *entry = body_at(search->p->world, slot);
    bool dynamic = entry->type == RTK_BODY_DYNAMIC;
    if (slot == search->slot || (dynamic && !search->swept->strays) ||
        rtk_joint_keeps_apart(search->p->world, search->slot, slot) ||
        (dynamic && ++search->dynamic_count > MOST_OBSTACLES)) {
        return true;
    }
    keyed_slot found = {entry->id, slot};
    search->failed |=
        !array_push(pass_allocator(search->p), &search->p->continuous.obstacles, found);
    return !search->failed;
}

static bool add_unless_stray(void *context, uint32_t slot) {
    obstacle_search *search = context;
    return stray_at(search->p, slot) != NULL || add_obstacle(search, slot);
}

static bool add_stray(void *context, uint32_t leaf) {
    obstacle_search *search = context;
    const pass *p = search->p;
    return add_obstacle(search, p->members.items[p->continuous.bodies.items[leaf].member].slot);
}

static void drop_dynamic_obstacles(pass *p) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < p->continuous.obstacles.count; i++) {
        keyed_slot obstacle = p->continuous.obstacles.items[i];
        if (body_at(p->world, obstacle.slot)->type != RTK_BODY_DYNAMIC) {
            p->continuous.obstacles.items[kept++] = obstacle;
        }
    }
    p->continuous.obstacles.count = kept;
}

/* A body that only spins must read nothing beyond its swept bounds, or its island could not be
 * reused. */
static bool find_obstacles(pass *p, const swept_body *swept) {
    continuous_state *state = &p->continuous;
    obstacle_search search = {p, swept, p->members.items[swept->member].slot, 0, false};
    bounds box = swept->strays ? bounds_of_stray(swept) : swept->route.entry->reach;
    state->obstacles.count = 0;
    rtk_index_query(&p->world->index, &box, add_unless_stray, &search);
    if (swept->strays) {
        rtk_tree_query(&state->paths, &box, add_stray, &search);
    }
    if (search.dynamic_count > MOST_OBSTACLES) {
        drop_dynamic_obstacles(p);
    }
    rtk_sort_keyed(state->obstacles.items, state->obstacles.count);
    return !search.failed;
}

/* Two shapes, each on its body's path. */
typedef struct shape_sweep {
    const path *routes[SIDES];
    uint32_t slots[SIDES];
    uint32_t shapes[SIDES];
} shape_sweep;

static const constraint *find_owned(const pass *p, const shape_sweep *pair, int owner) {
    const member *m = member_at(p, pair->slots[owner]);
    for (uint32_t i = 0; m != NULL && i < m->constraint_count; i++) {
        const constraint *c = &m->constraints[i];
        if (c->other == pair->slots[1 - owner] && c->contact->shape_a == pair->shapes[owner] &&
            c->contact->shape_b == pair->shapes[1 - owner]) {
            return c;
        }
    }
    return NULL;
}

/* How deep the pair may go, or 0 if it need not be looked at. A contact that the solver has held
 * is trusted, but for the turn and for a path that has changed since. */
static rtk_fine allowed_depth(const pass *p, const shape_sweep *pair, bool rerouted) {
    const constraint *c = find_owned(p, pair, SIDE_A);
    c = c != NULL ? c : find_owned(p, pair, SIDE_B);
    rtk_fine thickness =
        shape_thickness(&pair->routes[SIDE_A]->entry->body->shapes[pair->shapes[SIDE_A]]);
    rtk_fine swing = rtk_path_swing(pair->routes[SIDE_A]) + rtk_path_swing(pair->routes[SIDE_B]);
    if (c == NULL || c->abandoned || rerouted) {
        return min64(slop_of(thickness) + swing / 8, thickness / 2);
    }
    bool held = shift_up(c->gap, FINE_BITS - SEPARATION_BITS) > -thickness / 2;
    return held && swing <= thickness / 2 ? 0 : thickness / 2;
}

/* A shape during one leg. */
typedef struct leg {
    solid whole;
    rtk_fine3 pivot;
    flight flight; /* but for its solid */
} leg;

static void leg_of(const shape_sweep *pair, int side, unit begin, unit end, leg *made) {
    const path *route = pair->routes[side];
    path_leg part = rtk_part_of_leg(route, begin, end);
    motion_record pose;
    rtk_pose_at(route, begin, &pose);
    made->whole = solid_of(&route->entry->body->shapes[pair->shapes[side]], &pose);
    made->pivot = pose.center;
    made->flight = (flight){
        .travel = part.travel, .turn = part.turn, .swing = swing_by(route->entry->body, part.turn)};
}

static flight flight_of_part(const leg *of, const solid *part) {
    flight made = of->flight;
    made.start = part;
    made.arm = fine3_sub(part->center, of->pivot);
    made.swing = min64(made.swing, rtk_swing_of(part, made.arm, made.turn));
    return made;
}

typedef struct first_touch {
    unit time; /* more than 1 if there is none */
    vec3 normal;
    uint32_t slot;
} first_touch;

static void sweep_leg(const shape_sweep *pair, const bounds *box, unit begin, unit end,
                      rtk_fine depth, first_touch *first) {
    leg own;
    leg other;
    leg_of(pair, SIDE_A, begin, end, &own);
    leg_of(pair, SIDE_B, begin, end, &other);
    flight a = flight_of_part(&own, &own.whole);
    FOR_EACH_PART (at, &other.whole, box) {
        flight b = flight_of_part(&other, at.part);
        overlap_onset onset;
        if (rtk_find_overlap_onset(&a, &b, (overlap_limit){depth, depth / 4}, &onset)) {
            unit time = begin + mul32(end - begin, onset.touch_time, UNIT_BITS);
            *first = time < first->time ? (first_touch){time, onset.normal, pair->slots[SIDE_B]}
                                        : *first;
        }
    }
}

static bounds bounds_on_path(const shape_sweep *pair, int side) {
    const path *route = pair->routes[side];
    solid placed = solid_of(&route->entry->body->shapes[pair->shapes[side]], route->entry->motion);
    bounds start = solid_bounds(&placed);
    return rtk_path_bounds(route, &start);
}

static void sweep_shapes(const shape_sweep *pair, rtk_fine depth, first_touch *first) {
    if (depth == 0) {
        return;
    }
    bounds box = bounds_on_path(pair, SIDE_A);
    bounds other = bounds_on_path(pair, SIDE_B);
    if (!bounds_overlap(&box, &other)) {
        return;
    }
    for (unit begin = 0; begin < min32(first->time, UNIT_ONE);) {
        unit end = min32(rtk_end_of_leg(pair->routes[SIDE_A], begin),
                         rtk_end_of_leg(pair->routes[SIDE_B], begin));
        sweep_leg(pair, &box, begin, end, depth, first);
        begin = end;
    }
}

static void sweep_obstacle(const pass *p, const swept_body *swept, uint32_t slot,
                           first_touch *first) {
    path theirs = path_of_obstacle(p, swept, slot);
    shape_sweep pair = {
        {&swept->route, &theirs}, {p->members.items[swept->member].slot, slot}, {0, 0}};
    const body_record *a = swept->route.entry->body;
    const body_record *b = theirs.entry->body;
    bool rerouted = swept->cut || (stray_at(p, slot) != NULL && stray_at(p, slot)->cut);
    for (uint32_t i = 0; i < a->shape_count; i++) {
        for (uint32_t k = 0; k < b->shape_count; k++) {
            pair.shapes[SIDE_A] = i;
            pair.shapes[SIDE_B] = k;
            if (shapes_can_meet(&a->shapes[i], &b->shapes[k])) {
                sweep_shapes(&pair, allowed_depth(p, &pair, rerouted), first);
            }
        }
    }
}

/* What keeps its course must push the stopped body ahead of it, along their normal as that turns.
 */
static rtk_fine3 carried_by(const path *carrier, const path *route, const first_touch *touch) {
    motion_record stopped;
    motion_record from;
    motion_record to;
    rtk_pose_at(route, touch->time, &stopped);
    rtk_pose_at(carrier, touch->time, &from);
    rtk_pose_at(carrier, UNIT_ONE, &to);
    mat3 turning = mat3_from_quat(quat_multiply(to.rotation, quat_conjugate(from.rotation)));
    rtk_fine3 arm = fine3_to_world(&turning, fine3_sub(stopped.center, from.center));
    rtk_fine3 moved = fine3_sub(fine3_add(to.center, arm), stopped.center);
    vec3 normal = mat3_to_world(&turning, touch->normal);
    return fine3_along(normal, min64(fine3_dot(moved, normal), 0));
}

/* A body that is listed already keeps its path. */
static bool add_swept(pass *p, swept_body added) {
    continuous_state *state = &p->continuous;
    member *m = &p->members.items[added.member];
    if (!array_reserve(pass_allocator(p), &state->bodies, state->bodies.count + 1) ||
        !rtk_tree_reserve(&state->paths, pass_allocator(p), state->bodies.count + 1)) {
        return false;
    }
    if (m->swept == 0) {
        array_append(&state->bodies, added);
        m->swept = state->bodies.count;
    }
    swept_body *swept = &state->bodies.items[m->swept - 1];
    swept->strays = added.strays;
    swept->unchecked = true;
    if (swept->strays) {
        bounds box = bounds_of_stray(swept);
        rtk_tree_place(&state->paths, m->swept - 1, &box);
        m->looked_further = true;
    }
    return true;
}

/* What was following the body may now run into it. */
static bool alert_followers(pass *p, uint32_t place) {
    for (uint32_t i = 0; i < p->continuous.obstacles.count; i++) {
        uint32_t slot = p->continuous.obstacles.items[i].slot;
        const swept_body *swept = &p->continuous.bodies.items[place];
        if (stray_at(p, slot) != NULL) {
            stray_at(p, slot)->unchecked = true;
        } else if (share_an_island(p, swept, slot) && !is_asleep(member_at(p, slot)->next) &&
                   !add_swept(p, (swept_body){path_of_obstacle(p, swept, slot),
                                              p->notes.items[slot].member, true, true, false})) {
            return false;
        }
    }
    return true;
}

static bool check_path(pass *p, uint32_t place) {
    swept_body *swept = &p->continuous.bodies.items[place];
    swept->unchecked = false;
    if (!find_obstacles(p, swept)) {
        return false;
    }
    first_touch first = {.time = UNIT_ONE + 1};
    for (uint32_t i = 0; i < p->continuous.obstacles.count; i++) {
        sweep_obstacle(p, swept, p->continuous.obstacles.items[i].slot, &first);
    }
    if (first.time > UNIT_ONE) {
        return true;
    }
    rtk_fine3 carried = {0, 0, 0};
    if (stray_at(p, first.slot) == NULL && !share_an_island(p, swept, first.slot)) {
        path carrier = path_of_obstacle(p, swept, first.slot);
        carried = without_locked(carried_by(&carrier, &swept->route, &first),
                                 swept->route.entry->body->locks);
    }
    rtk_cut_path(&swept->route, first.time, carried);
    swept->cut = true;
    swept->unchecked = !fine3_is_zero(carried);
    return !swept->strays || alert_followers(p, place);
}

static void move_to_end(const pass *p, const swept_body *swept) {
    member *m = &p->members.items[swept->member];
    const body_record *body = swept->route.entry->body;
    rtk_fine_quat rotation = m->next->rotation;
    rtk_pose_at(&swept->route, UNIT_ONE, m->next);
    m->next->center = fine3_clamp(m->next->center, MAX_POSITION);
    if (body->cache.round) {
        m->next->rotation = rotation;
    }
    rtk_limit_motion(m->next, body);
    rtk_motion_derive(m->next, m->next_body != NULL ? m->next_body : body, p->settings);
}

/* In the order of their ids, whichever thread noted them. */
static bool gather_swept(pass *p) {
    keyed_list *order = &p->continuous.obstacles;
    order->count = 0;
    for (const worker *w = p->workers; w < p->workers + p->worker_count; w++) {
        for (uint32_t i = 0; i < w->swept.count; i++) {
            keyed_slot noted = {(uint64_t)w->swept.items[i].member << 32 | w->index, i};
            if (!array_push(pass_allocator(p), order, noted)) {
                return false;
            }
        }
    }
    rtk_sort_keyed(order->items, order->count);
    for (uint32_t i = 0; i < order->count; i++) {
        const keyed_slot *noted = &order->items[i];
        if (!add_swept(p, p->workers[(uint32_t)noted->key].swept.items[noted->slot])) {
            return false;
        }
    }
    return true;
}

static bool check_paths(pass *p) {
    for (int round = 0; round < MOST_ROUNDS; round++) {
        for (uint32_t i = 0; i < p->continuous.bodies.count; i++) {
            if (p->continuous.bodies.items[i].unchecked && !check_path(p, i)) {
                return false;
            }
        }
    }
    return true;
}

bool rtk_clamp_motions(pass *p) {
    continuous_state *state = &p->continuous;
    state->bodies.count = 0;
    bool succeeded = gather_swept(p) && check_paths(p);
    for (uint32_t i = 0; i < state->bodies.count; i++) {
        const swept_body *swept = &state->bodies.items[i];
        if (swept->strays) {
            rtk_tree_remove(&state->paths, i);
        }
        if (succeeded && swept->cut) {
            move_to_end(p, swept);
        }
    }
    return succeeded;
}
