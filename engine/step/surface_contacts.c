#include "engine/collide/point_set.h"
#include "engine/step/candidates.h"
#include "engine/world/surface.h"

enum {
    SAME_POINT_SHARE = 32, /* of a shape's thickness */
};

typedef struct gathering {
    candidate_list *list;
    const passage *of;
} gathering;

static bool list_finding(void *context, const finding *found) {
    const gathering *g = context;
    return array_push(allocator_of(g->list->world), &g->list->surfaces.findings,
                      ((listed_finding){*found, g->of, false, {NULL, NULL}}));
}

static bool gather(candidate_list *list, passage *p) {
    p->is_gathered = true;
    return rtk_meet_triangles(p, list_finding, &(gathering){list, p});
}

/* The findings of one passage, deepest first. */
typedef struct merger {
    const passage *of;
    listed_finding *findings;
    keyed_slot *order;
    uint32_t count;
} merger;

static listed_finding *in_order(const merger *m, uint32_t place) {
    return &m->findings[m->order[place].slot];
}

static contact_view old_of_part(const passage *p, uint32_t part) {
    for (contact_cursor old = p->old; old.left > 0; next_contact(&old)) {
        if (old.at.contact->part == part) {
            return old.at;
        }
    }
    return (contact_view){NULL, NULL};
}

static bool is_level_with(const finding *a, const finding *b) {
    vec3 outward = vec3_negate(a->points.normal);
    return abs64(support_along(&a->triangle, outward, a->triangle.center) -
                 support_along(&b->triangle, outward, a->triangle.center)) <= CONTACT_MARGIN;
}

/* One storey of a one-way surface may hold a shape while another lets it through. */
static bool can_merge(const shape_pair *pair, const finding *a, const finding *b) {
    return vec3_dot(a->points.normal, b->points.normal) > SAME_SURFACE &&
           a->triangle.triangle.material == b->triangle.triangle.material &&
           (!is_one_way(&pair->b->body->shapes[pair->key.shape_b]) || is_level_with(a, b));
}

/* The contact takes a face's normal if it can, and keeps its name while it has that triangle. */
static void absorb(listed_finding *into, const listed_finding *other, point_set *set) {
    rtk_fine3 offset = fine3_sub(other->found.triangle.center, into->of->surface.center);
    for (uint32_t i = 0; i < other->found.points.count; i++) {
        manifold_point point = other->found.points.points[i];
        point.anchor_b = fine3_add(point.anchor_b, offset);
        rtk_add_point(set, &point);
    }
    const unit alignment =
        vec3_dot(into->found.triangle.triangle.normal, other->found.triangle.triangle.normal);
    set->is_curved |= within(alignment, GENTLE_BEND, SAME_SURFACE);
    if (other->found.on_face && !into->found.on_face) {
        into->found.on_face = true;
        set->normal = other->found.points.normal;
    }
    if (into->old.contact == NULL) {
        into->old = old_of_part(into->of, other->found.part);
    }
}

/* Makes a finding the contact of all the later ones that are like it. */
static void merge_into(const merger *m, uint32_t first) {
    listed_finding *into = in_order(m, first);
    const shape_record *shape = &m->of->pair.a->body->shapes[m->of->pair.key.shape_a];
    point_set set;
    begin_point_set(&set, into->found.points.normal,
                    max64(min64(shape_thickness(shape) / SAME_POINT_SHARE, LARGEST_STEP),
                          fine_from_fix16(shape->cache.rolling_radius) / SAME_POINT_SHARE));
    absorb(into, into, &set);
    for (uint32_t i = first + 1; i < m->count; i++) {
        listed_finding *other = in_order(m, i);
        if (!other->is_dropped && can_merge(&m->of->pair, &into->found, &other->found)) {
            absorb(into, other, &set);
            other->is_dropped = true;
        }
    }
    rtk_choose_points(&set, &into->found.points);
    into->found.part = into->old.contact != NULL ? into->old.contact->part : into->found.part;
}

/* Leaves the contacts in `order`: no more than a shape may have. */
static void merge(merger *m) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < m->count && kept < MAX_CONTACTS; i++) {
        if (!in_order(m, i)->is_dropped) {
            merge_into(m, i);
            m->order[kept++] = m->order[i];
        }
    }
    m->count = kept;
}

static bool is_taken(const merger *m, const contact_record *old) {
    for (uint32_t i = 0; i < m->count; i++) {
        if (in_order(m, i)->old.contact == old) {
            return true;
        }
    }
    return false;
}

/* A contact that has moved to other triangles takes over the old one that is most like it. */
static void inherit(const merger *m, listed_finding *heir) {
    unit best = SAME_SIDE;
    for (contact_cursor old = m->of->old; old.left > 0; next_contact(&old)) {
        unit likeness = vec3_dot(old.at.manifold->normal, heir->found.points.normal);
        if (likeness > best && !is_taken(m, old.at.contact)) {
            best = likeness;
            heir->old = old.at;
        }
    }
}

static bool are_all_slow(const surface_work *work, const body_entry *other) {
    for (uint32_t i = 0; i < work->passages.count; i++) {
        const passage *p = &work->passages.items[i];
        if (p->pair.b == other && !p->way.is_slow) {
            return false;
        }
    }
    return true;
}

static bool build_contacts(candidate_list *list, const merger *m) {
    bool recyclable = are_all_slow(&list->surfaces, m->of->pair.b);
    for (uint32_t i = 0; i < m->count; i++) {
        listed_finding *merged = in_order(m, i);
        if (merged->old.contact == NULL) {
            inherit(m, merged);
        }
        shape_pair pair = m->of->pair;
        pair.key.part = merged->found.part;
        pair.old = merged->old;
        found_contact found = {merged->found.points, recyclable};
        if (rtk_insert_candidate(list, &pair, &found) == NULL) {
            return false;
        }
    }
    return true;
}

static uint64_t depth_rank(const finding *found, uint32_t place) {
    int32_t gap = saturate32(least_gap(&found->points) >> (FINE_BITS - SEPARATION_BITS));
    return (uint64_t)((int64_t)gap + INT32_MAX) << 32 | place;
}

static bool merge_findings(candidate_list *list) {
    surface_work *work = &list->surfaces;
    if (!array_reserve(allocator_of(list->world), &work->deepest, work->findings.count)) {
        return false;
    }
    listed_finding *findings = work->findings.items;
    for (uint32_t i = 0; i < work->findings.count;) {
        merger m = {findings[i].of, findings, work->deepest.items, 0};
        for (; i < work->findings.count && findings[i].of == m.of; i++) {
            if (!findings[i].is_dropped) {
                m.order[m.count++] = (keyed_slot){depth_rank(&findings[i].found, i), i};
            }
        }
        rtk_sort_keyed(m.order, m.count);
        merge(&m);
        if (!build_contacts(list, &m)) {
            return false;
        }
    }
    return true;
}

/* For the shape of a passage, which is the first that has it. */
static bool collide_shape(candidate_list *list, passage *first) {
    surface_work *work = &list->surfaces;
    work->findings.count = 0;
    for (passage *p = first; p < work->passages.items + work->passages.count; p++) {
        if (p->pair.key.shape_a == first->pair.key.shape_a && !gather(list, p)) {
            return false;
        }
    }
    if (work->findings.count == 0) {
        return true;
    }
    rtk_drop_ghosts(list);
    return merge_findings(list);
}

bool rtk_collide_surfaces(candidate_list *list, const uint32_t *others, uint32_t count) {
    surface_work *work = &list->surfaces;
    work->others = others;
    work->other_count = count;
    bool succeeded = true;
    for (uint32_t i = 0; i < work->passages.count && succeeded; i++) {
        passage *p = &work->passages.items[i];
        succeeded = p->is_gathered || collide_shape(list, p);
    }
    return succeeded;
}
