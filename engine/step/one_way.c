/* A one-way shape keeps only the contacts on its solid side. One that it kept in the last pass
 * holds a body that has landed; without one, the body may be on its way through. */
#include "engine/step/candidates.h"
#include "engine/world/surface.h"

/* The part is not compared, since a body slides from one triangle onto the next. */
static bool was_held(const motion_record *motion, const contact_record *contact) {
    for (uint32_t i = 0; i < motion->contact_count; i++) {
        const contact_record *old = &contacts_of(motion)[i];
        if (old->other == contact->other && old->shape_a == contact->shape_a &&
            old->shape_b == contact->shape_b) {
            return true;
        }
    }
    return false;
}

static bool is_let_through(const candidate_list *list, const body_entry *owner,
                           const candidate *c) {
    const body_entry *other = body_at(list->world, c->other);
    if ((owner->body->cache.has_one_way | other->body->cache.has_one_way) == 0 ||
        c->recycled.contact != NULL) {
        return false;
    }
    contact_view records = records_of(list, c);
    const contact_record *contact = records.contact;
    return !rtk_one_way_allows((touching_part){owner, contact->shape_a, 0},
                               (touching_part){other, contact->shape_b, contact->part},
                               records.manifold->normal, was_held(owner->motion, contact));
}

void rtk_drop_one_way(candidate_list *list) {
    const body_entry *owner = body_at(list->world, list->owner);
    candidate *all = list->all.items;
    uint32_t kept = 0;
    while (kept < list->all.count && !is_let_through(list, owner, &all[kept])) {
        kept++;
    }
    for (uint32_t i = kept + 1; i < list->all.count; i++) {
        if (!is_let_through(list, owner, &all[i])) {
            all[kept++] = all[i];
        }
    }
    list->all.count = kept;
}
