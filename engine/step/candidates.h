/* The contacts that one body may keep in this pass, in the order of their keys, and the rules that
 * choose among them. */
#ifndef RETICK_ENGINE_STEP_CANDIDATES_H
#define RETICK_ENGINE_STEP_CANDIDATES_H

#include "engine/step/surface_contacts.h"

/* A contact in the making, with room for every point. */
typedef struct contact_room {
    contact_record contact;
    uint64_t
        manifold[(sizeof(manifold_record) + MAX_POINTS * sizeof(contact_point)) / sizeof(uint64_t)];
} contact_room;

typedef struct candidate {
    contact_view recycled; /* null if it is in `room` */
    uint32_t room;
    uint32_t other; /* slot */
    int32_t closing;
    uint32_t next_of_shape; /* see internal_edges.c */
    bool is_internal;       /* likewise */
    bool on_course;         /* see curves.c */
} candidate;

typedef struct candidate_list {
    const rtk_world *world;
    uint32_t owner; /* slot */
    ARRAY(candidate) all;
    ARRAY(contact_room) rooms;
    keyed_list ranking;
    surface_work surfaces;
} candidate_list;

static inline contact_view records_of(const candidate_list *list, const candidate *c) {
    if (c->recycled.contact != NULL) {
        return c->recycled;
    }
    const contact_room *room = &list->rooms.items[c->room];
    return (contact_view){&room->contact, (const void *)room->manifold};
}

/* At the start of the pass. */
static inline rtk_fine gap_of_candidate(const candidate_list *list, const candidate *c) {
    return shift_up((int64_t)least_separation(records_of(list, c).manifold) + c->closing,
                    FINE_BITS - SEPARATION_BITS);
}

/* Lists the contacts of the owner with some bodies, which are in id order. False if memory runs
 * out. */
bool rtk_find_candidates(candidate_list *list, const uint32_t *others, uint32_t count);

/* Builds a contact in its place, which replaces any with its key. Null if memory runs out. */
candidate *rtk_insert_candidate(candidate_list *list, const shape_pair *pair,
                                const found_contact *found);

/* The same, but it finds the pair's old contact, and keeps instead any that the two shapes have
 * already with the same normal. */
candidate *rtk_put_candidate(candidate_list *list, shape_pair *pair, const found_contact *found);

/* Keeps no more than the owner may have. False if memory runs out. */
bool rtk_limit_candidates(candidate_list *list);

/* Mends the list of a fast body that static shapes turn aside, and says whether it did. False if
 * memory runs out. */
bool rtk_follow_curves(candidate_list *list, bool *followed);

/* Drops the contacts that a one-way shape lets through. */
void rtk_drop_one_way(candidate_list *list);

/* Drops the contacts with those edges of static or kinematic convex shapes that lie within a
 * surface.
 */
void rtk_drop_internal_edges(candidate_list *list);

static inline bool is_fixed(const body_entry *entry) {
    return entry->type != RTK_BODY_DYNAMIC && is_at_rest(entry->motion);
}

static inline solid other_part(const body_entry *other, const contact_record *contact) {
    return part_of(&other->body->shapes[contact->shape_b], contact->part, other->motion);
}

/* Whether a normal that points into a solid meets one of its faces, and not an edge. */
static inline bool is_on_face(const solid *s, vec3 normal) {
    vec3 outward = vec3_negate(normal);
    shape_face face = type_of(s)->supporting_face(s, outward);
    return face.count > 2 && vec3_dot(face.normal, outward) > SAME_SURFACE;
}

#endif
