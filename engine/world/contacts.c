#include "engine/world/contacts.h"

#include "engine/world/motion.h"
#include "engine/world/world.h"
#include "fixed/arith_high.h"

rtk_fine3 rtk_contact_arm(const manifold_record *record, const body_entry *owner) {
    /* Of a box that lands on a corner, only that corner counts. */
    int64_t near =
        (int64_t)least_separation(record) + (FINE_MILLI(5) >> (FINE_BITS - SEPARATION_BITS));
    rtk_fine3 sum = {0, 0, 0};
    int64_t count = 0;
    for (uint32_t i = 0; i < record->point_count; i++) {
        if (record->points[i].separation <= near) {
            sum = fine3_add(sum, fine3_from_anchor(record->points[i].anchor_a));
            count++;
        }
    }
    count = max64(count, 1);
    mat3 axes = solver_axes(owner->body, owner->motion);
    return fine3_to_world(&axes, (rtk_fine3){sum.x / count, sum.y / count, sum.z / count});
}

vec3 rtk_centroid(const vec3 *points, uint32_t count) {
    rtk_fine3 sum = {0, 0, 0};
    for (uint32_t i = 0; i < count; i++) {
        sum = fine3_add(sum, vec3_widen(points[i]));
    }
    int64_t divisor = max64(count, 1);
    return fine3_truncate((rtk_fine3){sum.x / divisor, sum.y / divisor, sum.z / divisor});
}

int32_t rtk_spread(const vec3 *points, uint32_t count) {
    vec3 centroid = rtk_centroid(points, count);
    uint64_t squares = 0;
    for (uint32_t i = 0; i < count; i++) {
        vec3 arm = vec3_sub(points[i], centroid);
        squares += (uint64_t)vec3_dot_wide(arm, arm) / MAX_POINTS;
    }
    return saturate32(rtk_sqrt64(squares / (uint64_t)max64(count, 1) * MAX_POINTS));
}

rtk_wide rtk_impulse_between(int64_t impulse, const body_record *a, const body_record *b,
                             const settings_record *settings) {
    rtk_wide mass = a->cache.mass;
    if (b->cache.mass != 0 && a->dominance >= b->dominance) {
        mass = a->dominance > b->dominance ? b->cache.mass
                                           : rtk_mul_div(mass, b->cache.mass, mass + b->cache.mass);
    }
    return rtk_mul_shift(impulse * settings->cache.substep_rate, mass, FINE_BITS);
}

typedef struct listing {
    const rtk_world *world;
    const body_entry *asked;
    rtk_contact *contacts;
    uint32_t capacity;
    uint32_t count;
} listing;

static bool precedes(const rtk_contact *a, const rtk_contact *b) {
    if (a->other.body != b->other.body) {
        return a->other.body < b->other.body;
    }
    if (a->shape != b->shape) {
        return a->shape < b->shape;
    }
    return a->other.shape != b->other.shape ? a->other.shape < b->other.shape
                                            : a->other.part < b->other.part;
}

static void insert(listing *list, const rtk_contact *contact) {
    uint32_t at = list->count < list->capacity ? list->count : list->capacity;
    for (; at > 0 && precedes(contact, &list->contacts[at - 1]); at--) {
        if (at < list->capacity) {
            list->contacts[at] = list->contacts[at - 1];
        }
    }
    if (at < list->capacity) {
        list->contacts[at] = *contact;
    }
    list->count++;
}

static bool has_solid(const body_entry *entry, uint32_t shape) {
    return shape < entry->body->shape_count && is_solid(&entry->body->shapes[shape]);
}

static void list_contact(listing *list, contact_view view, const body_entry *a,
                         const body_entry *b) {
    const contact_record *contact = view.contact;
    vec3 normal = view.manifold->normal;
    if ((contact->flags & CONTACT_TOUCHING) == 0 ||
        !bounds_overlap(&a->swept_bounds, &b->swept_bounds) || !has_solid(a, contact->shape_a) ||
        !has_solid(b, contact->shape_b)) {
        return;
    }
    const settings_record *settings = list->world->index.settings;
    int64_t impulse = normal_impulse_of(contact);
    bool owned = a == list->asked;
    rtk_contact listed = {
        .other = owned ? shape_ref_of(b, contact->shape_b) : shape_ref_of(a, contact->shape_a),
        .force = rescaled(
            rtk_impulse_between(impulse * settings->cache.substep_rate, a->body, b->body, settings),
            impulse_scale(contact)),
        .point = fine3_to_fix16(fine3_add(a->motion->center, rtk_contact_arm(view.manifold, a))),
        .normal = direction_to_fix16(owned ? vec3_negate(normal) : normal),
        .shape = owned ? contact->shape_a : contact->shape_b,
    };
    listed.other.part = owned ? contact->part : 0;
    insert(list, &listed);
}

static void list_owned(listing *list, const body_entry *owner, const body_entry *other) {
    FOR_EACH_CONTACT (each, &list->world->records, slot_of_entry(&list->world->index, owner)) {
        if (each.at.contact->other == other->id) {
            list_contact(list, each.at, owner, other);
        }
    }
}

static bool list_neighbour(void *context, uint32_t slot) {
    listing *list = context;
    list_owned(list, list->asked, body_at(list->world, slot));
    list_owned(list, body_at(list->world, slot), list->asked);
    return true;
}

rtk_status rtk_body_contacts(const rtk_world *world, rtk_id id, rtk_contact *contacts,
                             uint32_t capacity, uint32_t *count) {
    listing list = {world, find_body(world, id), contacts, capacity, 0};
    if (list.asked == NULL || count == NULL || (contacts == NULL && capacity > 0)) {
        return list.asked == NULL ? RTK_UNKNOWN_BODY : RTK_BAD_ARGUMENT;
    }
    rtk_index_query(&world->index, &list.asked->swept_bounds, list_neighbour, &list);
    *count = list.count;
    return RTK_OK;
}
