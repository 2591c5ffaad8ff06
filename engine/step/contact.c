/* Builds contact records, and recycles them. After Erin Catto, a contact is kept for as long as its
 * bodies stay near the poses that it was built for. That skips most of the narrow phase, and the
 * frozen lever arms are what keeps a tall stack from buckling. */
#include "engine/step/contact.h"

#include "engine/solve/body.h"
#include "engine/step/foot.h"
#include "engine/step/rim_contact.h"
#include "engine/world/materials.h"

enum {
    MOST_TWIST_LIMIT = 4 * UNIT_ONE,
    NEW_OVERLAP = (1 << SEPARATION_BITS) / 4000,
    DEEP_OVERLAP = (1 << SEPARATION_BITS) / 100,
};

#define MOST_DRIFT FINE_MILLI(50)

static coarse_quat coarse(rtk_fine_quat q) {
    const int shift = QUAT_BITS - COARSE_BITS;
    return (coarse_quat){(int16_t)(q.x >> shift), (int16_t)(q.y >> shift), (int16_t)(q.z >> shift),
                         (int16_t)(q.w >> shift)};
}

static ALWAYS_INLINE int32_t coarse_gap(int32_t now, int16_t frozen) {
    int32_t difference = (now >> (QUAT_BITS - COARSE_BITS)) - frozen;
    return max32(difference, -difference);
}

/* A static body may be so large that any turn at all matters. */
static ALWAYS_INLINE uint32_t stamp_of(const shape_pair *pair) {
    uint32_t stamp = stir(pair->a->body->cache.stamp, pair->b->body->cache.stamp * 3) +
                     pair->a->motion->teleports + pair->b->motion->teleports +
                     pair->settings->cache.materials_stamp;
    if (pair->b->type == RTK_BODY_STATIC) {
        rtk_fine_quat q = pair->b->motion->rotation;
        stamp += (uint32_t)q.x + 3 * (uint32_t)q.y + 5 * (uint32_t)q.z;
    }
    return stamp;
}

/* At most how far turning has moved a point of the body, and will by the end of this pass. */
static ALWAYS_INLINE rtk_fine turned_by(const body_entry *entry, const coarse_quat *frozen) {
    if (entry->body->cache.round || entry->type == RTK_BODY_STATIC) {
        return 0;
    }
    const rtk_fine_quat *now = &entry->motion->rotation;
    int64_t half_angle = coarse_gap(now->x, frozen->x) + coarse_gap(now->y, frozen->y) +
                         coarse_gap(now->z, frozen->z) + coarse_gap(now->w, frozen->w);
    return (half_angle * entry->body->cache.reach >> (COARSE_BITS - 1)) +
           shift_up(entry->motion->cache.swing, TO_ANCHOR);
}

bool rtk_is_current(const shape_pair *pair, const manifold_record *record) {
    return record->stamp == stamp_of(pair);
}

static ALWAYS_INLINE bool may_be_recycled(const shape_pair *pair) {
    uint32_t flags = pair->old.contact->flags;
    return (flags & CONTACT_RECYCLABLE) != 0 && pair->old.manifold->stamp == stamp_of(pair) &&
           ((flags & CONTACT_WITH_RIMS) == 0 ||
            !(rtk_rims_have_tilted(pair) || rtk_load_may_shift(pair)));
}

bool rtk_may_be_recycled(const shape_pair *pair) {
    return may_be_recycled(pair);
}

bool rtk_can_recycle(const shape_pair *pair, int32_t *closing) {
    const manifold_record *old = pair->old.manifold;
    if (!may_be_recycled(pair)) {
        return false;
    }
    const motion_record *a = pair->a->motion;
    const motion_record *b = pair->b->motion;
    rtk_fine3 moved = fine3_sub(fine3_sub(b->center, a->center), old->frozen_offset);
    if (!fine3_within(moved, MOST_DRIFT)) {
        return false;
    }
    /* Movement along the normal is followed exactly, so a small body may sink further than slide.
     */
    vec3 shift = {(int32_t)moved.x, (int32_t)moved.y, (int32_t)moved.z};
    int32_t opened = vec3_dot(shift, old->normal);
    vec3 slid = vec3_sub(shift, vec3_scale(old->normal, opened, UNIT_BITS));
    rtk_fine travel = fine3_largest(vec3_widen(vec3_sub(b->cache.travel, a->cache.travel)));
    rtk_fine drift = fine3_largest(vec3_widen(slid)) + shift_up(travel, TO_ANCHOR) +
                     turned_by(pair->a, &old->frozen_a) + turned_by(pair->b, &old->frozen_b);
    rtk_fine thickness = min64(pair->a->body->cache.thickness, pair->b->body->cache.thickness);
    *closing = (int32_t)shift_down(opened, FINE_BITS - SEPARATION_BITS);
    return drift <= MOST_DRIFT && drift * 10 <= thickness && abs64(opened) * 2 <= thickness;
}

static ALWAYS_INLINE vec3 to_solver_frame(const body_entry *entry, vec3 v) {
    bool in_world_axes = entry->body->cache.round || entry->type == RTK_BODY_STATIC;
    return in_world_axes ? v : mat3_to_local(&entry->motion->cache.axes, v);
}

/* From the shape's centre, in world axes, to the body's centre, in its solver frame. */
static ALWAYS_INLINE void set_anchors(manifold_record *record, const manifold *m, int side,
                                      const body_entry *entry, uint32_t shape) {
    if (entry->type == RTK_BODY_STATIC) {
        return;
    }
    vec3 offset =
        fine3_truncate(fine3_shift_down(entry->body->shapes[shape].cache.offset, TO_ANCHOR));
    for (uint32_t i = 0; i < m->count; i++) {
        const manifold_point *from = &m->points[i];
        contact_point *to = &record->points[i];
        vec3 anchor = fine3_narrow(side == SIDE_A ? from->anchor_a : from->anchor_b, TO_ANCHOR);
        *(side == SIDE_A ? &to->anchor_a : &to->anchor_b) =
            vec3_add(to_solver_frame(entry, anchor), offset);
    }
}

static uint32_t nearest_point(const manifold_record *record, vec3 anchor) {
    uint32_t nearest = 0;
    int64_t least = INT64_MAX;
    for (uint32_t i = 0; i < record->point_count; i++) {
        int64_t distance =
            fine3_taxicab(fine3_sub(vec3_widen(record->points[i].anchor_a), vec3_widen(anchor)));
        nearest = distance < least ? i : nearest;
        least = min64(distance, least);
    }
    return nearest;
}

/* Each old point hands its impulse to the nearest new one, so the contact keeps its whole load. */
static void inherit_impulses(contact_record *contact, const manifold_record *record,
                             contact_view old) {
    for (uint32_t i = 0; i < old.manifold->point_count; i++) {
        uint32_t nearest =
            record->point_count > 1 ? nearest_point(record, old.manifold->points[i].anchor_a) : 0;
        int32_t *impulse = &contact->normal_impulses[nearest];
        *impulse = (int32_t)min64((int64_t)*impulse + old.contact->normal_impulses[i], FINE_ONE);
    }
    contact->friction_impulse = old.contact->friction_impulse;
    contact->roll_impulse = old.contact->roll_impulse;
    contact->twist_impulse = old.contact->twist_impulse;
    set_impulse_scale(contact, impulse_scale(old.contact));
}

static int32_t spread_of(const manifold_record *record) {
    vec3 anchors[MAX_POINTS];
    for (uint32_t i = 0; i < record->point_count; i++) {
        anchors[i] = record->points[i].anchor_a;
    }
    return rtk_spread(anchors, record->point_count);
}

static int64_t longest_lever(const body_entry *entry) {
    vec3 radii = entry->body->cache.radii;
    int64_t least = min32(min32(radii.x, radii.y), radii.z);
    return entry->type == RTK_BODY_STATIC ? INT32_MAX : min64(least * LONGEST_LEVER, INT32_MAX);
}

/* The torque that resists rolling is the coefficient times the radius times the load. */
static void set_rolling(manifold_record *record, const shape_pair *pair, const shape_record *a,
                        const shape_record *b) {
    fix16_t resistance = max32(a->rolling_resistance, b->rolling_resistance);
    bool a_rolls = a->cache.rolling_radius > 0;
    fix16_t radius = (a_rolls ? a : b)->cache.rolling_radius;
    if (resistance == 0 || radius == 0 || (!a_rolls && pair->b->type != RTK_BODY_DYNAMIC)) {
        return;
    }
    int64_t lever = shift_up(radius, ANCHOR_BITS - FIX16_BITS);
    record->roll_lever =
        (int32_t)min64(lever, min64(longest_lever(pair->a), longest_lever(pair->b)));
    int64_t limit =
        rtk_mul_div(shift_up(resistance, UNIT_BITS - FIX16_BITS), lever, record->roll_lever);
    record->roll_limit = (unit)min64(limit, MOST_TWIST_LIMIT);
    if (record->point_count == 1) {
        record->twist_lever = record->roll_lever;
        record->twist_limit = record->roll_limit;
    }
}

static unit share_in_contact(const shape_pair *pair) {
    const body_record *a = pair->a->body;
    const body_record *b = pair->b->body;
    if (a->dominance != b->dominance && b->type == RTK_BODY_DYNAMIC) {
        return a->dominance > b->dominance ? 0 : UNIT_ONE;
    }
    return share_of(a, b);
}

static void set_material(manifold_record *record, const shape_pair *pair) {
    const shape_record *a = &pair->a->body->shapes[pair->key.shape_a];
    const shape_record *b = &pair->b->body->shapes[pair->key.shape_b];
    combined_material both = rtk_combine_materials(pair->settings, material_of_part(a, 0),
                                                   material_of_part(b, pair->key.part));
    record->share_a = share_in_contact(pair);
    record->restitution = both.restitution;
    record->friction = both.friction;
    if (record->point_count > 1) {
        record->twist_lever = spread_of(record);
        record->twist_limit = record->friction;
    }
    set_rolling(record, pair, a, b);
}

static void build_manifold(const shape_pair *pair, const manifold *m, manifold_record *record) {
    *record = (manifold_record){.point_count = m->count};
    record->frozen_offset = fine3_sub(pair->b->motion->center, pair->a->motion->center);
    record->frozen_a = coarse(pair->a->motion->rotation);
    record->frozen_b = coarse(pair->b->motion->rotation);
    record->stamp = stamp_of(pair);
    record->normal = m->normal;
    record->normal_a = to_solver_frame(pair->a, m->normal);
    record->normal_b = to_solver_frame(pair->b, m->normal);
    for (uint32_t i = 0; i < m->count; i++) {
        int64_t separation = shift_down(m->points[i].separation, FINE_BITS - SEPARATION_BITS);
        record->points[i] = (contact_point){.separation = saturate32(separation)};
    }
    set_anchors(record, m, SIDE_A, pair->a, pair->key.shape_a);
    set_anchors(record, m, SIDE_B, pair->b, pair->key.shape_b);
    set_material(record, pair);
}

static void build_with_rims(const shape_pair *pair, const found_contact *found,
                            manifold_record *record) {
    manifold adapted = found->points;
    if (found->recyclable) {
        rtk_follow_load(pair, &adapted);
    }
    resistances kept = rtk_adapt_to_rims(pair, &adapted);
    build_manifold(pair, &adapted, record);
    record->twist_limit = kept.twisting ? record->twist_limit : 0;
    record->roll_limit = kept.rolling ? record->roll_limit : 0;
}

/* A contact with a surface may gain a point on a bump that it did not know of. */
static bool has_new_depth(const shape_pair *pair, const manifold_record *record) {
    return least_separation(record) < (int64_t)least_separation(pair->old.manifold) - NEW_OVERLAP &&
           !is_convex(&pair->b->body->shapes[pair->key.shape_b]);
}

/* A contact that has borne a load may lie deep, but one that is new has no reason to. */
static bool starts_overlapping(const shape_pair *pair, const manifold_record *record) {
    contact_view old = pair->old;
    bool fresh = old.contact == NULL || old.manifold->stamp != record->stamp ||
                 (old.contact->flags & CONTACT_OVERLAPPING) != 0;
    int32_t least = least_separation(record);
    return least < -NEW_OVERLAP && (fresh || least < -DEEP_OVERLAP || has_new_depth(pair, record));
}

void rtk_build_contact(const shape_pair *pair, const found_contact *found, contact_record *contact,
                       manifold_record *record) {
    contact_view old = pair->old;
    bool is_same = old.contact != NULL && old.contact->part == pair->key.part;
    bool with_rims = has_rims(pair->a, pair->key.shape_a) || has_rims(pair->b, pair->key.shape_b) ||
                     (found->recyclable && rtk_is_on_wide_face(pair, &found->points));
    if (with_rims) {
        build_with_rims(pair, found, record);
    } else {
        build_manifold(pair, &found->points, record);
    }
    *contact = (contact_record){.other = pair->key.other,
                                .part = pair->key.part,
                                .shape_a = pair->key.shape_a,
                                .shape_b = pair->key.shape_b,
                                .flags = is_same ? old.contact->flags & CONTACT_TOUCHING : 0};
    if (starts_overlapping(pair, record)) {
        contact->flags |= CONTACT_OVERLAPPING;
    } else if (found->recyclable && !with_rims) {
        contact->flags |= CONTACT_RECYCLABLE;
    } else if (found->recyclable && old.contact != NULL) {
        /* A cap's first points are not kept: a pass under load shows which way it leans. */
        contact->flags |= CONTACT_RECYCLABLE | CONTACT_WITH_RIMS;
    }
    if (old.contact != NULL && vec3_dot(old.manifold->normal, record->normal) > SAME_SIDE) {
        inherit_impulses(contact, record, old);
    }
}
