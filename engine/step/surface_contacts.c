#include "engine/step/candidates.h"
#include "engine/step/path.h"
#include "engine/world/surface.h"

enum {
    SAME_SIDE = UNIT_ONE / 10 * 9, /* a cosine: an old contact may hand its impulses to a new one */
    DRIFT_SHARE = 10,              /* of a body's thickness */
    SAME_POINT_SHARE = 32,         /* of a shape's thickness */
};

/* Moves the cursor past a pair's contacts, and returns them. */
static contact_cursor take_old(contact_cursor *old, contact_key key) {
    key.part = 0;
    while (old->left > 0 && compare_contact(old->at.contact, key) < 0) {
        next_contact(old);
    }
    contact_cursor taken = {old->at, 0};
    for (; old->left > 0 && is_of_shapes(old->at.contact, key); next_contact(old)) {
        taken.left++;
    }
    return taken;
}

/* How far turning has moved a body since it had that rotation, and will by the end of this pass. */
static rtk_fine turned_since(const body_entry *entry, coarse_quat then, unit pass_time) {
    const motion_record *motion = entry->motion;
    if (entry->body->cache.round || entry->type == RTK_BODY_STATIC) {
        return 0;
    }
    const int32_t step = 1 << (QUAT_BITS - COARSE_BITS);
    rtk_fine_quat middle = {then.x * step + step / 2, then.y * step + step / 2,
                            then.z * step + step / 2, then.w * step + step / 2};
    rtk_fine_quat since = quat_multiply(quat_conjugate(middle), motion->rotation);
    rtk_fine3 past =
        fine3_shift_down((rtk_fine3){since.x, since.y, since.z}, QUAT_BITS - FINE_BITS - 1);
    rtk_fine3 coming = fine3_to_local(&motion->cache.axes, fine3_scale(motion->spin, pass_time));
    return rtk_swing_of_shapes(entry->body, past) +
           (fine3_is_zero(motion->angular_acceleration) ? rtk_swing_of_shapes(entry->body, coming)
                                                        : shift_up(motion->cache.swing, TO_ANCHOR));
}

static rtk_fine3 moved_since(const shape_pair *pair, const manifold_record *old) {
    return fine3_sub(fine3_sub(pair->b->motion->center, pair->a->motion->center),
                     old->frozen_offset);
}

/* No triangle is looked at meanwhile, so none may be reached that was beyond the margin. */
static bool has_kept_still(const shape_pair *pair, const manifold_record *old) {
    unit pass_time = pair->settings->cache.pass_time;
    vec3 travel = vec3_sub(pair->b->motion->cache.travel, pair->a->motion->cache.travel);
    rtk_fine spare = min64(CONTACT_MARGIN / 2, pair->a->body->cache.thickness / DRIFT_SHARE) -
                     fine3_largest(moved_since(pair, old)) -
                     fine3_largest(fine3_from_anchor(travel));
    return spare >= 0 && turned_since(pair->a, old->frozen_a, pass_time) +
                                 turned_since(pair->b, old->frozen_b, pass_time) <=
                             spare;
}

/* For all the owner's contacts with the surfaces of one body. They were built in one pass, and so
 * also vouch for the shapes that had none. */
static bool can_recycle_all(shape_pair pair, contact_cursor old) {
    const manifold_record *any = NULL;
    for (; old.left > 0 && old.at.contact->other <= pair.b->id; next_contact(&old)) {
        const contact_record *contact = old.at.contact;
        if (contact->other != pair.b->id) {
            continue;
        }
        pair.key = key_of(contact);
        pair.old = old.at;
        if (!rtk_is_current(&pair, old.at.manifold) ||
            contact->shape_a >= pair.a->body->shape_count ||
            contact->shape_b >= pair.b->body->shape_count) {
            return false;
        }
        const shape_record *shape = &pair.b->body->shapes[contact->shape_b];
        if (is_solid(shape) && !is_convex(shape)) {
            if (!rtk_may_be_recycled(&pair)) {
                return false;
            }
            any = old.at.manifold;
        }
    }
    return any != NULL && has_kept_still(&pair, any);
}

/* An earlier pair of the two bodies may have settled it. */
static bool is_recycled(const candidate_list *list, const shape_pair *pair, contact_cursor old) {
    const surface_work *work = &list->surfaces;
    if (work->passages.count > 0 &&
        work->passages.items[work->passages.count - 1].pair.b == pair->b) {
        return false;
    }
    for (uint32_t i = list->all.count; i-- > 0;) {
        const contact_record *listed = records_of(list, &list->all.items[i]).contact;
        if (listed->other != pair->b->id) {
            break;
        }
        if (!is_convex(&pair->b->body->shapes[listed->shape_b])) {
            return true;
        }
    }
    return can_recycle_all(*pair, old);
}

static bool recycle(candidate_list *list, const shape_pair *pair, contact_cursor old) {
    if (!array_reserve(allocator_of(list->world), &list->all, list->all.count + old.left)) {
        return false;
    }
    for (; old.left > 0; next_contact(&old)) {
        rtk_fine opened = fine3_dot(moved_since(pair, old.at.manifold), old.at.manifold->normal);
        candidate made = {.recycled = old.at,
                          .other = slot_of_entry(&list->world->index, pair->b),
                          .closing = saturate32(shift_down(opened, FINE_BITS - SEPARATION_BITS))};
        array_append(&list->all, made);
    }
    return true;
}

bool rtk_note_surface(candidate_list *list, const shape_pair *pair, contact_cursor *old) {
    surface_work *work = &list->surfaces;
    bool recycles = is_recycled(list, pair, *old);
    contact_cursor own = take_old(old, pair->key);
    if (recycles) {
        return recycle(list, pair, own);
    }
    if (!array_reserve(allocator_of(list->world), &work->passages, work->passages.count + 1)) {
        return false;
    }
    passage *noted = &work->passages.items[work->passages.count++];
    noted->pair = *pair;
    noted->old = own;
    noted->is_gathered = false;
    rtk_begin_passage(noted);
    return true;
}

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
    set.count = 0;
    set.normal = into->found.points.normal;
    set.tolerance = max64(min64(shape_thickness(shape) / SAME_POINT_SHARE, LARGEST_STEP),
                          fine_from_fix16(shape->cache.rolling_radius) / SAME_POINT_SHARE);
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
    for (const passage *p = work->passages.items; p < work->passages.items + work->passages.count;
         p++) {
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
