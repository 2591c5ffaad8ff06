/* Where solids abut, a body can meet an edge or a side that is really buried in the surface. Such
 * a solid lies wholly behind the plane of its neighbour's contact. A body that stays in front of
 * that plane cannot reach it, so the contact with it is dropped. */
#include "engine/step/pairing.h"

enum {
    GENTLE_BEND = UNIT_ONE / 8 * 7 /* a cosine: such a face is the surface going on, not a side */
};

static solid solid_in(const body_entry *entry, uint32_t shape) {
    return solid_of(&entry->body->shapes[shape], entry->motion);
}

static bool hides(const worker *w, const body_entry *owner, const candidate *front,
                  const candidate *back) {
    const contact_record *plane = contact_of(w, front);
    const contact_record *buried = contact_of(w, back);
    const body_entry *holder = body_at(w->pass->world, front->other);
    const body_entry *other = body_at(w->pass->world, back->other);
    bool move_as_one =
        holder == other || (holder->type == RTK_BODY_STATIC && other->type == RTK_BODY_STATIC);
    if (!move_as_one || plane->shape_a != buried->shape_a ||
        vec3_dot(plane->normal, buried->normal) > SAME_SURFACE) {
        return false;
    }
    solid body = solid_in(owner, plane->shape_a);
    solid surface = solid_in(holder, plane->shape_b);
    solid behind = solid_in(other, buried->shape_b);
    vec3 up = vec3_negate(plane->normal);
    rtk_fine level = support_along(&surface, up, body.center);
    if (support_along(&behind, up, body.center) > level + LARGEST_STEP) {
        return false;
    }
    if (vec3_dot(plane->normal, buried->normal) > GENTLE_BEND &&
        is_on_face(&behind, buried->normal)) {
        return false;
    }
    /* The plane holds the body only if the contact has the body's lowest point. */
    rtk_fine lowest = -support_along(&body, plane->normal, body.center) - level;
    rtk_fine held =
        shift_up((int64_t)least_separation(plane) + front->closing, FINE_BITS - SEPARATION_BITS);
    return lowest >= min64(held, 0) - slop_of(owner->body->cache.thickness);
}

static bool yields(const worker *w, const candidate *c) {
    return body_at(w->pass->world, c->other)->type == RTK_BODY_DYNAMIC;
}

void rtk_drop_buried(worker *w, const body_entry *owner) {
    candidate *all = w->candidates.items;
    uint32_t unyielding = 0;
    for (uint32_t i = 0; i < w->candidates.count; i++) {
        unyielding += yields(w, &all[i]) ? 0 : 1;
    }
    if (unyielding < 2) {
        return;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < w->candidates.count; i++) {
        /* Only a contact that is kept, or is still to be judged, can hide another. */
        bool buried = false;
        if (!yields(w, &all[i])) {
            for (uint32_t k = 0; k < w->candidates.count && !buried; k++) {
                buried = (k < kept || k > i) && hides(w, owner, &all[k], &all[i]);
            }
        }
        if (!buried) {
            all[kept++] = all[i];
        }
    }
    w->candidates.count = kept;
}
