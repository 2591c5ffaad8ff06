#include "engine/solve/impact.h"

#include <string.h>

#include "engine/solve/collision.h"

enum {
    /* Points this near to touching take part in an impact, so rounding cannot tip a flat landing.
     */
    TOUCHING_GAP = FINE_ONE / 2000,

    /* Of one contact in one substep. A body that rattles more than this is brought to rest. */
    MOST_BOUNCES = 32,
    MOST_IMPACTS = MOST_BOUNCES + 8,
    IN_PROGRESS = 0x80, /* in a count: the contact is part of the present impact */

    /* As bits below the speed of the impact: how wrong a speed may be left, and how slow an
     * approach may be left for the lanes to stop, though something is to bounce off it. */
    LONE_TOLERANCE_BITS = 12,
    TOLERANCE_BITS = 10,
    TOLERANCE_BITS_WITHOUT_BOUNCE = 7,
    WALL_TOLERANCE_BITS = 6,
    NEGLIGIBLE_BITS = 6,

    WALL_BODIES = 4,
    WALL_SPARE_CONTACTS = 2, /* beyond one for each body */
    ROUGH_SWEEPS = 3,
    MOST_WORK = 8192, /* sweeps times contacts: enough for 1,000 kg on a stack of 1 kg crates */
    MOST_WORK_WITHOUT_BOUNCE = 512,

    ABANDONED_GAP = 16 << SEPARATION_BITS, /* more than a pass can close */
    NEVER = INT32_MAX,
};

/* How a contact's points move in the present substep. */
typedef struct approach {
    uint32_t count;
    int64_t gaps[MAX_POINTS]; /* at its start, had the bodies always moved as they do now */
    int32_t speeds[MAX_POINTS];
    int32_t least_speed; /* of an impact */
    int64_t load;
} approach;

static const solver_velocity *offset_of(const solver *s, const solver_body *body) {
    static const solver_velocity none = {.linear = {0, 0, 0}};
    return body->struck != 0 ? &struck_of(s, body)->offset : &none;
}

static approach approach_of(const solver *s, const constraint *c) {
    const solver_body *a = &s->context.bodies[c->body_a];
    const solver_body *b = &s->context.bodies[c->body_b];
    vec3 normal = c->manifold->normal;
    point_values points[MAX_POINTS];
    rtk_read_points(s, c, points);
    approach near = {.count = c->points, .least_speed = impact_speed_for(&s->context, c)};
    for (uint32_t i = 0; i < near.count; i++) {
        near.speeds[i] = row_speed(normal, points[i].jacobian, &a->velocity, &b->velocity);
        near.gaps[i] = shift_up(points[i].separation, FINE_BITS - SEPARATION_BITS) +
                       row_speed(normal, points[i].jacobian, offset_of(s, a), offset_of(s, b));
        near.load += points[i].impulse;
    }
    return near;
}

/* When the first fast point closes, from `now` on. */
static unit time_of_impact(const approach *near, unit now) {
    int64_t first = NEVER;
    for (uint32_t i = 0; i < near->count; i++) {
        int64_t closing = -(int64_t)near->speeds[i];
        if (closing > near->least_speed && near->gaps[i] - closing < IMPACT_SKIN) {
            first = min64(first, clamp64(near->gaps[i] * UNIT_ONE / closing, now, UNIT_ONE));
        }
    }
    return (unit)first;
}

/* The points that touch at some time, one bit each, and how fast the fastest of them closes. */
typedef struct touch {
    uint32_t points;
    int32_t closing;
} touch;

static touch touch_at(const approach *near, unit time) {
    touch found = {0, 0};
    for (uint32_t i = 0; i < near->count; i++) {
        if (near->gaps[i] + mul32(near->speeds[i], time, UNIT_BITS) <= TOUCHING_GAP) {
            found.points |= 1U << i;
            found.closing = max32(found.closing, saturate32(-(int64_t)near->speeds[i]));
        }
    }
    return found;
}

static void schedule_impact(solver *s, uint32_t number, const approach *near, unit now) {
    bool spent = s->impacts.counts.items[number] >= MOST_IMPACTS;
    unit time = spent ? NEVER : time_of_impact(near, now);
    if (time == NEVER) {
        rtk_heap_remove(&s->impacts.queue, number);
    } else {
        rtk_heap_put(&s->impacts.queue, number, time);
    }
}

/* The present impact, as it grows from one contact. */
typedef struct growth {
    solver *s;
    collision *hit;
    int32_t speed;
    bool bounces;
    uint32_t searched; /* the bodies whose other impacts at this instant have been added */
} growth;

static bool has_room(const growth *g) {
    return g->hit->problem.contact_count < LCP_CONTACTS;
}

static void add_contact(growth *g, uint32_t number, uint32_t points, unit restitution) {
    rtk_heap_remove(&g->s->impacts.queue, number);
    g->s->impacts.counts.items[number] |= IN_PROGRESS;
    rtk_collision_add(g->hit, g->s, number, points, restitution);
}

static void add_if_striking(growth *g, uint32_t number, const approach *near) {
    constraint *c = g->s->constraints.items[number];
    touch found = touch_at(near, g->hit->time);
    if (found.closing > near->least_speed) {
        bool may_bounce = g->s->impacts.counts.items[number] < MOST_BOUNCES;
        unit restitution = may_bounce ? c->manifold->restitution : 0;
        c->impact_speed = max32(c->impact_speed, found.closing);
        g->speed = max32(g->speed, found.closing);
        g->bounces = g->bounces || restitution > 0;
        add_contact(g, number, found.points, restitution);
    }
}

/* A box that lands across four tiles strikes them all at once. */
static void add_simultaneous(growth *g) {
    for (; g->searched < g->hit->problem.body_count; g->searched++) {
        FOR_EACH_CONTACT_OF (end, &g->s->graph, g->hit->problem.bodies[g->searched].index) {
            if (heap_has(&g->s->impacts.queue, end / 2) && has_room(g)) {
                approach near = approach_of(g->s, g->s->constraints.items[end / 2]);
                add_if_striking(g, end / 2, &near);
            }
        }
    }
}

/* A blow goes straight through a contact that bears weight, cannot bounce or cannot give way. Any
 * other has an impact of its own afterwards, which is what makes a Newton's cradle work. */
static bool is_support(const solver *s, const constraint *c, const approach *near) {
    int64_t weight = fine3_largest(vec3_widen(s->context.bodies[c->body_a].frame.gravity));
    return c->manifold->restitution == 0 || (c->needs & NEEDS_DYNAMIC_B) == 0 ||
           (c->needs & NEEDS_ASSEMBLY) != 0 || (weight > 0 && near->load > weight / 4);
}

/* Looks at the struck bodies' other contacts: adds those that must support them, and schedules the
 * impacts of the rest. */
static void add_supports(growth *g) {
    solver *s = g->s;
    int32_t negligible = g->bounces ? g->speed >> NEGLIGIBLE_BITS : s->context.impact_speed;
    for (uint32_t i = 1, count = g->hit->problem.body_count; i < count; i++) {
        FOR_EACH_CONTACT_OF (end, &s->graph, g->hit->problem.bodies[i].index) {
            if ((s->impacts.counts.items[end / 2] & IN_PROGRESS) != 0) {
                continue;
            }
            const constraint *c = s->constraints.items[end / 2];
            if (c->buried && !g->bounces) {
                continue;
            }
            approach near = approach_of(s, c);
            touch found = touch_at(&near, g->hit->time);
            if (found.closing > negligible && is_support(s, c, &near) && has_room(g)) {
                add_contact(g, end / 2, found.points, 0);
            } else {
                schedule_impact(s, end / 2, &near, g->hit->time);
            }
        }
    }
}

static bool has_joint(const lcp *problem, uint32_t number) {
    bool found = false;
    for (uint32_t i = 0; i < problem->contact_count; i++) {
        found =
            found || (problem->contacts[i].is_joint && problem->contacts[i].constraint == number);
    }
    return found;
}

/* A blow on a jointed body meets all that the joints hold to it. */
static void add_joints(growth *g) {
    const joint_solver *jointed = &g->s->jointed;
    const lcp *problem = &g->hit->problem;
    for (uint32_t i = 1; jointed->assemblies.count > 0 && i < problem->body_count; i++) {
        if (jointed->vertices.items[problem->bodies[i].index].member == NO_INDEX) {
            continue;
        }
        FOR_EACH_END (end, jointed, problem->bodies[i].index) {
            if (!has_room(g)) {
                return;
            }
            if (!has_joint(problem, end / 2)) {
                rtk_collision_add_joint(g->hit, g->s, end / 2);
            }
        }
    }
}

/* If the impulses did not settle, the contacts are left to the lanes for the rest of the substep.
 */
static void conclude(const growth *g, unit fraction, bool settled) {
    solver *s = g->s;
    for (uint32_t i = 0; i < g->hit->problem.contact_count; i++) {
        const lcp_contact *contact = &g->hit->problem.contacts[i];
        if (contact->is_joint) {
            rtk_collision_load_joint(s, contact, fraction);
            continue;
        }
        constraint *c = s->constraints.items[contact->constraint];
        int64_t load = fine_scale(rtk_lcp_load(contact), fraction);
        c->impulse = saturate32(c->impulse + (load >> TOTAL_SHIFT));
        uint8_t *count = &s->impacts.counts.items[contact->constraint];
        bool spent = !settled || (i == 0 && load == 0);
        *count = spent ? MOST_IMPACTS : (uint8_t)min32(*count - IN_PROGRESS + 1, MOST_IMPACTS);
        approach near = approach_of(s, c);
        schedule_impact(s, contact->constraint, &near, g->hit->time);
    }
}

/* The ratio of the heaviest struck body to the lightest, as a power of two. */
static int mass_ratio_bits(const growth *g) {
    const lcp *problem = &g->hit->problem;
    int least = INT32_MAX;
    int most = 0;
    for (uint32_t i = 1; i < problem->body_count; i++) {
        uint32_t slot = g->s->context.bodies[problem->bodies[i].index].slot;
        int bits = bit_length((uint64_t)g->s->entries[slot].body->cache.mass);
        least = min32(least, bits);
        most = max32(most, bits);
    }
    return most - least;
}

/* A wall of crates has more contacts than it needs, and is slow to settle how they share a blow.
 * But what is left wrong at a light body grows on its way to a heavy one. */
static int tolerance_bits(const growth *g) {
    const lcp *problem = &g->hit->problem;
    int usual = g->bounces ? TOLERANCE_BITS : TOLERANCE_BITS_WITHOUT_BOUNCE;
    uint32_t bodies = problem->body_count - 1;
    if (bodies >= WALL_BODIES && problem->contact_count >= bodies + WALL_SPARE_CONTACTS) {
        return min32(usual, WALL_TOLERANCE_BITS + mass_ratio_bits(g) / 2);
    }
    if (problem->contact_count == 1) {
        return LONE_TOLERANCE_BITS;
    }
    /* One body that lands across many tiles is quick to solve, and each tile adds its error. */
    return bodies == 1 ? TOLERANCE_BITS : usual;
}

/* Returns whether the impulses settled. Without a bounce, the lanes can finish the work. */
static bool solve(const growth *g, bool roughly) {
    lcp *problem = &g->hit->problem;
    int work = g->bounces ? MOST_WORK : MOST_WORK_WITHOUT_BOUNCE;
    int sweeps = roughly ? ROUGH_SWEEPS : work / (int)problem->contact_count;
    return rtk_lcp_solve(problem, g->speed >> tolerance_bits(g), sweeps);
}

static void resolve(solver *s, uint32_t number, const approach *near, unit time) {
    growth g = {.s = s, .hit = s->impacts.collision, .searched = 1};
    lcp *problem = &g.hit->problem;
    g.hit->time = time;
    rtk_lcp_reset(problem);
    add_if_striking(&g, number, near);
    unit fraction = 0;
    bool settled = true;

    /* A rough answer shows where the blow goes, so it is refined only once that stops growing. */
    for (bool growing = true, finished = problem->contact_count == 0; !finished;) {
        add_simultaneous(&g);
        add_joints(&g);
        uint32_t count = problem->contact_count;
        settled = solve(&g, growing);
        fraction = rtk_lcp_passive_fraction(problem);
        rtk_collision_apply(g.hit, s, fraction);
        add_supports(&g);
        finished = problem->contact_count == count && (settled || !growing);
        growing = problem->contact_count > count;
    }
    conclude(&g, fraction, settled);
}

/* The time was worked out earlier, and a hub's contacts are not kept up to date. A stale contact is
 * left to continuous collision. */
static void take_next(solver *s, uint32_t number, unit time) {
    constraint *c = s->constraints.items[number];
    approach near = approach_of(s, c);
    if (time_of_impact(&near, time) != time) {
        schedule_impact(s, number, &near, time);
    } else if (rtk_contact_is_stale(s, c, time)) {
        c->abandoned = true;
        rtk_widen_gaps(s, c, ABANDONED_GAP);
    } else {
        resolve(s, number, &near, time);
    }
}

static bool reserve(solver *s, const rtk_allocator *allocator) {
    impact_state *impacts = &s->impacts;
    if (impacts->collision == NULL) {
        impacts->collision = rtk_allocate(allocator, 1, sizeof *impacts->collision);
    }
    return impacts->collision != NULL && rtk_graph_build(s, allocator) &&
           rtk_heap_reserve(&impacts->queue, allocator, s->constraints.count) &&
           array_reserve(allocator, &impacts->counts, s->constraints.count) &&
           array_reserve(allocator, &impacts->struck, s->body_count);
}

static void schedule_reported(solver *s) {
    memset(s->impacts.counts.items, 0, s->constraints.count);
    for (uint32_t i = 0; i < s->constraints.count; i++) {
        constraint *c = s->constraints.items[i];
        if (c->strikes) {
            c->strikes = false;
            approach near = approach_of(s, c);
            schedule_impact(s, i, &near, 0);
        }
    }
}

bool rtk_resolve_impacts(solver *s, const rtk_allocator *allocator) {
    if (!reserve(s, allocator)) {
        return false;
    }
    schedule_reported(s);
    heap *queue = &s->impacts.queue;
    while (queue->entries.count > 0) {
        heap_entry next = queue->entries.items[0];
        rtk_heap_remove(queue, next.item);
        take_next(s, next.item, next.key);
    }
    return true;
}

void rtk_finish_impacts(solver *s) {
    for (uint32_t i = 0; i < s->impacts.struck.count; i++) {
        struck_body *struck = &s->impacts.struck.items[i];
        solver_body *body = &s->context.bodies[struck->index];
        body->moved = velocity_add(body->moved, struck->offset);
        body->travel = velocity_add(body->travel, struck->offset);
        struck->offset = (solver_velocity){.linear = {0, 0, 0}};
        struck->spin_capped = false;
    }
}

void rtk_impacts_release(impact_state *impacts, const rtk_allocator *allocator) {
    rtk_heap_release(&impacts->queue, allocator);
    RELEASE_ALL(allocator, impacts->counts.items, impacts->struck.items, impacts->collision);
}
