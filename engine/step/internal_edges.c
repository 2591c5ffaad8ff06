/* Where solids abut, a body can meet an internal edge: one that lies within the surface. Such
 * a solid lies wholly behind the plane of its neighbour's contact. A body that stays in front of
 * that plane cannot reach it, so the contact with it is dropped. The contacts with triangles have
 * been through ghosts.c instead. */
#include "engine/step/candidates.h"

static bool hides(const candidate_list *list, const candidate *front, const candidate *back) {
    const body_entry *owner = body_at(list->world, list->owner);
    contact_view plane = records_of(list, front);
    contact_view hidden = records_of(list, back);
    vec3 normal = plane.manifold->normal;
    unit alignment = vec3_dot(normal, hidden.manifold->normal);
    const body_entry *holder = body_at(list->world, front->other);
    const body_entry *other = body_at(list->world, back->other);
    bool move_as_one =
        holder == other || (holder->type == RTK_BODY_STATIC && other->type == RTK_BODY_STATIC);
    if (!move_as_one || alignment > SAME_SURFACE) {
        return false;
    }
    solid body = solid_of(&owner->body->shapes[plane.contact->shape_a], owner->motion);
    solid surface = other_part(holder, plane.contact);
    solid behind = other_part(other, hidden.contact);
    vec3 up = vec3_negate(normal);
    rtk_fine level = support_along(&surface, up, body.center);
    if (support_along(&behind, up, body.center) > level + LARGEST_STEP) {
        return false;
    }
    if (alignment > GENTLE_BEND && is_on_face(&behind, hidden.manifold->normal)) {
        return false;
    }
    /* The plane holds the body only if the contact has the body's lowest point. */
    rtk_fine lowest = -support_along(&body, normal, body.center) - level;
    rtk_fine held = gap_of_candidate(list, front);
    return lowest >= min64(held, 0) - slop_of(owner->body->cache.thickness);
}

static bool yields(const candidate_list *list, const candidate *c) {
    return body_at(list->world, c->other)->type == RTK_BODY_DYNAMIC;
}

static bool may_be_hidden(const candidate_list *list, const candidate *c) {
    const body_record *other = body_at(list->world, c->other)->body;
    return !yields(list, c) && is_convex(&other->shapes[records_of(list, c).contact->shape_b]);
}

/* Links the unyielding contacts of each of the owner's shapes, and counts them all. */
static uint32_t link_by_shape(candidate_list *list, uint32_t firsts[RTK_MAX_SHAPES]) {
    for (uint32_t i = 0; i < body_at(list->world, list->owner)->body->shape_count; i++) {
        firsts[i] = NO_SLOT;
    }
    uint32_t linked = 0;
    for (uint32_t i = 0; i < list->all.count; i++) {
        candidate *c = &list->all.items[i];
        c->is_internal = false;
        if (!yields(list, c)) {
            uint32_t *first = &firsts[records_of(list, c).contact->shape_a];
            c->next_of_shape = *first;
            *first = i;
            linked++;
        }
    }
    return linked;
}

/* Only a contact that is kept, or is still to be judged, can hide another. */
static bool is_hidden(const candidate_list *list, const candidate *c, uint32_t first) {
    for (uint32_t i = first; i != NO_SLOT; i = list->all.items[i].next_of_shape) {
        const candidate *front = &list->all.items[i];
        if (front != c && !front->is_internal && hides(list, front, c)) {
            return true;
        }
    }
    return false;
}

void rtk_drop_internal_edges(candidate_list *list) {
    uint32_t firsts[RTK_MAX_SHAPES];
    if (link_by_shape(list, firsts) < 2) {
        return;
    }
    candidate *all = list->all.items;
    for (candidate *c = all; c < all + list->all.count; c++) {
        c->is_internal = may_be_hidden(list, c) &&
                         is_hidden(list, c, firsts[records_of(list, c).contact->shape_a]);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->all.count; i++) {
        if (!all[i].is_internal) {
            all[kept++] = all[i];
        }
    }
    list->all.count = kept;
}
