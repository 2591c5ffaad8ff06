/* Contacts for a fast body that static shapes turn aside: one that rides a faceted curve, or is
 * thrown into a corner.
 *
 * Its straight flight goes deep into those shapes, where it meets edges that are not on the
 * surface, and misses all that lies round the bend. So its real course is worked out first, by
 * collide and slide: sweep to the first surface, turn the rest of the move along it, and sweep
 * again. Each surface on that course gets a contact, and any contact that the course would cross is
 * dropped. */
#include "engine/collide/corners.h"
#include "engine/collide/turning.h"
#include "engine/state/compound.h"
#include "engine/step/candidates.h"
#include "engine/world/ignored.h"
#include "engine/world/materials.h"
#include "engine/world/surface.h"

enum {
    MOST_CORNERS = 56,   /* so that their contacts fit beside a few others */
    PRECISION_BITS = 11, /* the course keeps to the surfaces within this share of its length */
};

#define FINEST_PRECISION (FINE_MILLI(1) / 25)

typedef struct course {
    candidate_list *list;
    const body_entry *entry;
    rtk_fine3 start; /* out of the surface that the body lies deepest in */
    rtk_fine precision;
    rtk_fine3 pace; /* the travel of a whole pass, at the present velocity */
    rtk_fine3 remaining;
    uint32_t count;
    rtk_fine3 corners[MOST_CORNERS]; /* the body's travel at the end of each leg */
} course;

/* The first surface on a leg. */
typedef struct surface {
    unit time; /* more than 1 if there is none */
    uint32_t slot;
    contact_key key;
} surface;

typedef struct surface_search {
    const course *c;
    rtk_fine3 from;
    bounds box;
    surface first;
} surface_search;

/* A surface gives no contact with the triangles that the free flight would reach from behind. */
static bool has_bend_ahead(const candidate_list *list) {
    bool any = false;
    for (uint32_t i = 0; i < list->surfaces.passages.count; i++) {
        any = any || list->surfaces.passages.items[i].is_turned_aside;
    }
    return any;
}

/* Whether the free flight is turned by two different planes, or far by one. */
static bool is_turned_aside(course *c) {
    const candidate_list *list = c->list;
    const vec3 *first_normal = NULL;
    bool turned = false;
    rtk_fine deepest = 0;
    for (uint32_t i = 0; i < list->all.count; i++) {
        const candidate *k = &list->all.items[i];
        if (!is_fixed(body_at(list->world, k->other))) {
            continue;
        }
        const vec3 *normal = &records_of(list, k).manifold->normal;
        rtk_fine crossing = fine3_dot(c->remaining, *normal) - max64(gap_of_candidate(list, k), 0);
        if (gap_of_candidate(list, k) < deepest) {
            deepest = gap_of_candidate(list, k);
            c->start = fine3_along(*normal, deepest);
        }
        if (crossing > c->precision) {
            first_normal = first_normal != NULL ? first_normal : normal;
            turned = turned || crossing > c->entry->body->cache.thickness / 2 ||
                     vec3_dot(*normal, *first_normal) < SAME_SURFACE;
        }
    }
    turned = turned || (first_normal != NULL && has_bend_ahead(list));
    return turned && -deepest <= c->entry->body->cache.thickness / 2;
}

static solid own_solid(const course *c, uint32_t shape, rtk_fine3 travel) {
    solid placed = solid_of(&c->entry->body->shapes[shape], c->entry->motion);
    placed.center = fine3_add(placed.center, travel);
    return placed;
}

static bool comes_before(const surface *a, const surface *b) {
    return a->time != b->time ? a->time < b->time : a->key.other < b->key.other;
}

static bool reaches(const flight *moving, const solid *part, rtk_fine depth, overlap_onset *onset) {
    flight fixed = {.start = part};
    return rtk_find_overlap_onset(moving, &fixed, (overlap_limit){depth, depth / 2}, onset);
}

/* An edge or a side may be only a seam, so it must be gone into further than a face ahead. A face
 * that proves to be no seam is met at once, or a corner of the course might lie beyond it. */
static bool is_in_the_way(const course *c, const flight *moving, const solid *part,
                          overlap_onset *onset) {
    if ((is_triangle(part) && !rtk_may_go_behind(moving, part, c->precision / 2)) ||
        !reaches(moving, part, c->precision, onset)) {
        return false;
    }
    const bool on_face = is_on_face(part, onset->normal);
    const bool glancing = 2 * fine3_dot(c->remaining, onset->normal) < fine3_largest(c->remaining);
    if (on_face && glancing) {
        return true;
    }
    overlap_onset deeper;
    if (!reaches(moving, part, c->precision + LARGEST_STEP, &deeper)) {
        return false;
    }
    if (!on_face || (!is_triangle(part) && vec3_dot(deeper.normal, onset->normal) < SAME_SURFACE)) {
        *onset = deeper;
    }
    return true;
}

static void sweep_shape(surface_search *search, surface found, const flight *moving,
                        const bounds *box, const solid *whole) {
    const course *c = search->c;
    FOR_EACH_PART (at, whole, box) {
        overlap_onset onset;
        touching_part theirs = {body_at(c->list->world, found.slot), found.key.shape_b, at.number};
        if (is_in_the_way(c, moving, at.part, &onset) &&
            rtk_one_way_allows((touching_part){c->entry, found.key.shape_a, 0}, theirs,
                               onset.normal, false)) {
            found.time = onset.time;
            found.key.part = at.number;
            search->first = comes_before(&found, &search->first) ? found : search->first;
        }
    }
}

static void sweep_past_body(surface_search *search, uint8_t shape, uint32_t slot) {
    const course *c = search->c;
    const body_entry *other = body_at(c->list->world, slot);
    solid own = own_solid(c, shape, search->from);
    flight moving = {.start = &own, .travel = c->remaining};
    bounds box = rtk_flight_bounds(&moving, 0);
    shape_list nearby;
    list_shapes_in(other->body, other->motion, &box, &nearby);
    for (uint32_t i = 0; i < nearby.count; i++) {
        const shape_record *obstacle = &other->body->shapes[nearby.items[i]];
        if (shapes_can_meet(&c->entry->body->shapes[shape], obstacle)) {
            solid whole = solid_of(obstacle, other->motion);
            sweep_shape(search, (surface){0, slot, {other->id, 0, shape, nearby.items[i]}}, &moving,
                        &box, &whole);
        }
    }
}

static bool sweep_body(void *context, uint32_t slot) {
    surface_search *search = context;
    const course *c = search->c;
    const body_entry *other = body_at(c->list->world, slot);
    if (!is_fixed(other) || rtk_pass_through(c->list->world, c->list->owner, slot)) {
        return true;
    }
    /* As the body sees it, the other one comes towards it. */
    const int shift = FINE_BITS - BOUNDS_BITS;
    bounds seen =
        bounds_moved(&other->swept_bounds, fine3_narrow(fine3_negate(search->from), shift));
    shape_list own;
    list_shapes_along(c->entry->body, c->entry->motion, &seen,
                      fine3_narrow(fine3_negate(c->remaining), shift), &own);
    for (uint32_t i = 0; i < own.count; i++) {
        if (is_solid(&c->entry->body->shapes[own.items[i]])) {
            sweep_past_body(search, own.items[i], slot);
        }
    }
    return true;
}

static surface find_surface(const course *c, const bounds *shapes, rtk_fine3 from) {
    const int shift = FINE_BITS - BOUNDS_BITS;
    bounds start = bounds_moved(shapes, fine3_narrow(from, shift));
    surface_search search = {c,
                             from,
                             bounds_sweep(&start, 2, fine3_narrow(c->remaining, shift)),
                             {.time = UNIT_ONE + 1}};
    rtk_index_query(&c->list->world->index, &search.box, sweep_body, &search);
    return search.first;
}

/* Whether the course goes beyond a plane that is `gap` ahead at the start. */
static bool is_crossed(const course *c, vec3 normal, rtk_fine gap) {
    rtk_fine furthest = fine3_dot(c->start, normal);
    gap = max64(gap, furthest);
    for (uint32_t i = 0; i < c->count; i++) {
        furthest = max64(furthest, fine3_dot(c->corners[i], normal));
    }
    return furthest - gap > 2 * c->precision;
}

/* A triangle stands for all that share its plane, so its face must hold all that the shape lies on.
 * The face also stands in for an edge that is covered. False if it cannot. */
static bool mend_for_surface(const solid *own, const solid *whole, const solid *triangle,
                             rtk_fine margin, manifold *m) {
    bool is_covered = rtk_meets_covered_edge(whole, triangle, own);
    rtk_fine deepest = least_gap(m) * (is_covered ? SHARPEST_TIP : 1) - LARGEST_STEP;
    manifold plane;
    if ((is_covered || is_face_normal(triangle, vec3_negate(m->normal))) &&
        rtk_collide_with_plane(own, triangle, margin, &plane) && least_gap(&plane) >= deepest) {
        *m = plane;
    } else if (is_covered) {
        return false;
    }
    for (uint32_t i = 0; i < m->count; i++) {
        m->points[i].anchor_b =
            fine3_add(m->points[i].anchor_b, fine3_sub(triangle->center, whole->center));
    }
    return true;
}

/* The manifold at a corner of the course, with its separations taken back to the start. */
static bool collide_at(const course *c, const surface *at, rtk_fine3 corner, manifold *m) {
    const body_entry *other = body_at(c->list->world, at->slot);
    solid own = own_solid(c, at->key.shape_a, corner);
    solid whole = solid_of(&other->body->shapes[at->key.shape_b], other->motion);
    solid part = type_of(&whole)->part(&whole, at->key.part);
    rtk_fine margin = CONTACT_MARGIN + shift_up(c->entry->motion->cache.swing, TO_ANCHOR);
    if (!rtk_collide(&own, &part, margin, m) ||
        (is_surface(&whole) && !mend_for_surface(&own, &whole, &part, margin, m))) {
        return false;
    }
    for (uint32_t i = 0; i < m->count; i++) {
        m->points[i].separation += fine3_dot(corner, m->normal);
    }
    return true;
}

/* As an impact without friction would turn it. */
static rtk_fine3 deflected(rtk_fine3 move, vec3 normal, unit restitution) {
    rtk_fine into = max64(fine3_dot(move, normal), 0);
    return fine3_sub(move, fine3_along(normal, into + fine_scale(into, restitution)));
}

static void deflect(course *c, const surface *at, vec3 normal) {
    const shape_record *a = &c->entry->body->shapes[at->key.shape_a];
    const shape_record *b = &body_at(c->list->world, at->slot)->body->shapes[at->key.shape_b];
    unit restitution = rtk_combine_materials(c->list->world->index.settings, material_of_part(a, 0),
                                             material_of_part(b, at->key.part))
                           .restitution;
    c->remaining = deflected(fine3_scale(c->remaining, UNIT_ONE - at->time), normal, restitution);
    c->pace = deflected(c->pace, normal, restitution);
}

/* False if memory runs out. */
static bool follow(course *c) {
    bounds shapes = rtk_shape_bounds(c->entry->motion, c->entry->body);
    rtk_fine3 from = c->start;
    while (c->count < MOST_CORNERS) {
        surface at = find_surface(c, &shapes, from);
        from = fine3_add(from, fine3_scale(c->remaining, min32(at.time, UNIT_ONE)));
        found_contact found = {.recyclable = false};
        if (at.time > UNIT_ONE) {
            /* The body may get a little further, and must meet no false edge there either. */
            c->corners[c->count++] = fine3_add(from, fine3_scale(c->pace, UNIT_ONE / 4));
            return true;
        }
        if (!collide_at(c, &at, from, &found.points) ||
            is_crossed(c, found.points.normal, least_gap(&found.points))) {
            return true;
        }
        const rtk_world *world = c->list->world;
        shape_pair pair = {.a = c->entry,
                           .b = body_at(world, at.slot),
                           .key = at.key,
                           .settings = world->index.settings};
        candidate *made = rtk_put_candidate(c->list, &pair, &found);
        if (made == NULL) {
            return false;
        }
        made->on_course = true;
        rtk_fine depth = fine3_dot(from, found.points.normal) - least_gap(&found.points);
        from = fine3_sub(from, fine3_along(found.points.normal, depth));
        c->corners[c->count++] = from;
        deflect(c, &at, found.points.normal);
    }
    return true;
}

/* One that bears a load, or lies deeper than a seam could, is real whatever the course says. So is
 * a touch of a surface, whose seams have been dropped. */
static bool is_false_edge(const course *c, const candidate *k) {
    contact_view records = records_of(c->list, k);
    rtk_fine gap = gap_of_candidate(c->list, k);
    const body_entry *other = body_at(c->list->world, k->other);
    bool may_be_seam = is_convex(&other->body->shapes[records.contact->shape_b]);
    return !k->on_course && is_fixed(other) && normal_impulse_of(records.contact) == 0 &&
           gap > (may_be_seam ? -LARGEST_STEP : LARGEST_STEP) &&
           is_crossed(c, records.manifold->normal, gap);
}

static void drop_crossed(const course *c) {
    candidate_list *list = c->list;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->all.count; i++) {
        candidate k = list->all.items[i];
        if (!is_false_edge(c, &k)) {
            list->all.items[kept++] = k;
        }
    }
    list->all.count = kept;
}

/* A course takes no account of turning. A long body that rolls has little swing, but any blow would
 * turn it about another axis. */
static bool turns_too_far(const course *c) {
    const motion_record *motion = c->entry->motion;
    const body_record *body = c->entry->body;
    const rtk_fine3 turn =
        fine3_scale(motion->spin, c->list->world->index.settings->cache.pass_time);
    return shift_up(motion->cache.swing, TO_ANCHOR) > body->cache.thickness ||
           (is_compound(body) &&
            swing_by(body, off_axle(body, motion, turn)) > body->cache.thickness);
}

bool rtk_follow_curves(candidate_list *list, bool *followed) {
    course c; /* its corners are many, and seldom needed */
    c.list = list;
    c.entry = body_at(list->world, list->owner);
    c.start = (rtk_fine3){0, 0, 0};
    c.remaining = fine3_from_anchor(c.entry->motion->cache.travel);
    c.precision = max64(fine3_largest(c.remaining) >> PRECISION_BITS, FINEST_PRECISION);
    c.pace = c.remaining;
    c.count = 0;
    if (is_slow(c.remaining, list->world->index.settings) || turns_too_far(&c) ||
        !is_turned_aside(&c)) {
        return true;
    }
    *followed = true;
    if (!follow(&c)) {
        return false;
    }
    drop_crossed(&c);
    return true;
}
