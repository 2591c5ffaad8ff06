/* Two solids, set up for the narrow phase.
 *
 * The one with more sides, or the larger of two of a kind, is the base, and the other the guest.
 * All work is done in the base's frame, where its core is a box about the origin: a flat one for a
 * capsule, a point for a sphere. Lengths are fine lengths less `shift` low bits, and only pairs
 * that span more than 64 m lose any. */
#ifndef RETICK_ENGINE_PAIR_H
#define RETICK_ENGINE_PAIR_H

#include "engine/collide/collide.h"
#include "engine/collide/triple.h"

/* No two solids are this far apart, in any pair's format. */
#define NO_LIMIT (INT64_C(1) << (SPAN_BITS + 1))

typedef struct solid_pair {
    const solid *base;
    const solid *guest;
    bool base_is_a;
    int shift;
    triple offset; /* of the guest's centre */
    triple base_half;
    triple guest_half;
    triple guest_axes[3]; /* a capsule has only the second, and a sphere none */
    int64_t guest_radius;
    int64_t radii;      /* of both */
    int64_t preference; /* what a box's face or edge must gain to displace an earlier one */
} solid_pair;

typedef enum pair_feature {
    FEATURE_ROUND,
    FEATURE_BASE_FACE,
    FEATURE_GUEST_FACE,
    FEATURE_EDGES,
} pair_feature;

/* The direction in which a pair is furthest apart, or overlaps least. For two boxes only the
 * normals of faces and of pairs of edges are tried, so a positive gap can be short of the distance.
 */
typedef struct parting {
    triple offset; /* where the guest's centre was */
    triple normal; /* from the base to the guest */
    int64_t gap;
    int64_t along; /* a capsule's closest point, from its centre */
    pair_feature feature;
    int base_axis;
    int guest_axis;
} parting;

typedef struct patch_point {
    triple anchor; /* on the guest's surface, from its centre; a sphere's follows from the normal */
    int64_t separation;
} patch_point;

/* A manifold in the pair's terms. */
typedef struct patch {
    triple normal;
    uint32_t count;
    patch_point points[MAX_POINTS];
} patch;

/* These fail early, with `found` unfinished, if the gap is over the limit. */
bool rtk_part_sphere(const solid_pair *pair, int64_t limit, parting *found);
bool rtk_part_capsule(const solid_pair *pair, int64_t limit, parting *found);
bool rtk_part_boxes(const solid_pair *pair, int64_t limit, parting *found);

/* The points within the margin, for a gap that is. Boxes that are apart may have none, if neither
 * is in front of the other's face. */
void rtk_capsule_patch(const solid_pair *pair, const parting *at, int64_t margin, patch *result);
void rtk_box_patch(const solid_pair *pair, const parting *at, int64_t margin, patch *result);

/* The closest points of two boxes that do not overlap, or barely. */
void rtk_closest_of_boxes(const solid_pair *pair, triple offset, patch *result);

/* How far from its centre a segment is closest to the box with these half extents. */
int64_t rtk_closest_on_segment(triple center, triple direction, int64_t half_length, triple half);

/* No point of the solid is further than this from its centre. */
static inline rtk_fine solid_reach(const solid *s) {
    return fine_from_fix16((int64_t)s->half.x + s->half.y + s->half.z + s->radius);
}

static inline int solid_rank(const solid *s) {
    return (s->kind == RTK_SHAPE_BOX ? 2 : 0) + (s->kind == RTK_SHAPE_CAPSULE ? 1 : 0);
}

/* A sphere has no need of its own axes, so its frame has the world's. */
static ALWAYS_INLINE triple into_frame(const solid *s, triple v) {
    return s->kind == RTK_SHAPE_SPHERE ? v : triple_to_local(&s->axes, v);
}

static ALWAYS_INLINE triple out_of_frame(const solid *s, triple v) {
    return s->kind == RTK_SHAPE_SPHERE ? v : triple_to_world(&s->axes, v);
}

static ALWAYS_INLINE triple into_guest(const solid_pair *pair, triple v) {
    const triple *axes = pair->guest_axes;
    return (triple){{triple_dot(v, axes[0]), triple_dot(v, axes[1]), triple_dot(v, axes[2])}};
}

static ALWAYS_INLINE triple guest_row(const solid_pair *pair, int axis) {
    const triple *axes = pair->guest_axes;
    return (triple){{axes[0].at[axis], axes[1].at[axis], axes[2].at[axis]}};
}

static ALWAYS_INLINE triple out_of_guest(const solid_pair *pair, triple v) {
    return (triple){{triple_dot(v, guest_row(pair, 0)), triple_dot(v, guest_row(pair, 1)),
                     triple_dot(v, guest_row(pair, 2))}};
}

/* How far a guest box extends along one of the base's axes. */
static ALWAYS_INLINE int64_t guest_extent(const solid_pair *pair, int axis) {
    return triple_dot(pair->guest_half, triple_abs(guest_row(pair, axis)));
}

/* `room` is the sum of the other lengths that will be measured against the pair. */
static ALWAYS_INLINE void pair_up(const solid *a, const solid *b, rtk_fine room, solid_pair *pair) {
    rtk_fine reach_a = solid_reach(a);
    rtk_fine reach_b = solid_reach(b);
    pair->base_is_a = a->kind == b->kind ? reach_a > reach_b : solid_rank(a) > solid_rank(b);
    const solid *base = pair->base_is_a ? a : b;
    const solid *guest = pair->base_is_a ? b : a;
    rtk_fine3 offset = fine3_sub(guest->center, base->center);
    int shift = excess_bits(fine3_largest(offset) + reach_a + reach_b + room, SPAN_BITS);

    pair->base = base;
    pair->guest = guest;
    pair->shift = shift;
    pair->offset = into_frame(base, triple_from_fine(offset, shift));
    pair->base_half = triple_from_fine(fine3_from_fix16(base->half), shift);
    pair->guest_radius = fine_from_fix16(guest->radius) >> shift;
    pair->radii = pair->guest_radius + (fine_from_fix16(base->radius) >> shift);
    pair->preference = 0;
    if (guest->kind != RTK_SHAPE_SPHERE) {
        pair->guest_half = triple_from_fine(fine3_from_fix16(guest->half), shift);
        pair->guest_axes[1] = triple_to_local(&base->axes, triple_of(guest->axes.y));
    }
    if (guest->kind == RTK_SHAPE_BOX) {
        pair->guest_axes[0] = triple_to_local(&base->axes, triple_of(guest->axes.x));
        pair->guest_axes[2] = triple_to_local(&base->axes, triple_of(guest->axes.z));
    }
}

static ALWAYS_INLINE bool find_parting(const solid_pair *pair, triple offset, int64_t limit,
                                       parting *found) {
    found->offset = offset;
    switch (pair->guest->kind) {
    case RTK_SHAPE_SPHERE:
        return rtk_part_sphere(pair, limit, found);
    case RTK_SHAPE_CAPSULE:
        return rtk_part_capsule(pair, limit, found);
    default:
        return rtk_part_boxes(pair, limit, found);
    }
}

static ALWAYS_INLINE void find_patch(const solid_pair *pair, const parting *at, int64_t margin,
                                     patch *result) {
    result->normal = at->normal;
    switch (pair->guest->kind) {
    case RTK_SHAPE_SPHERE:
        result->count = 1;
        result->points[0] = (patch_point){.separation = at->gap};
        break;
    case RTK_SHAPE_CAPSULE:
        rtk_capsule_patch(pair, at, margin, result);
        break;
    default:
        rtk_box_patch(pair, at, margin, result);
    }
}

/* For a pair known to touch: never empty. */
static ALWAYS_INLINE void find_touching_patch(const solid_pair *pair, const parting *at,
                                              int64_t margin, patch *result) {
    find_patch(pair, at, margin, result);
    if (result->count == 0) {
        rtk_closest_of_boxes(pair, at->offset, result);
        result->normal = at->normal;
        result->points[0].separation = at->gap;
    }
}

/* Turns a patch into a manifold, given how far B has moved against A since the pair was set up. */
static ALWAYS_INLINE void publish_patch(const solid_pair *pair, const patch *found, rtk_fine3 moved,
                                        manifold *result) {
    rtk_fine3 offset = fine3_sub(pair->guest->center, pair->base->center);
    offset = pair->base_is_a ? fine3_add(offset, moved) : fine3_sub(offset, moved);
    triple normal = out_of_frame(pair->base, found->normal);
    result->normal = triple_narrow(pair->base_is_a ? normal : triple_negate(normal));
    result->count = found->count;
    for (uint32_t i = 0; i < found->count; i++) {
        int64_t separation = found->points[i].separation;
        triple anchor = pair->guest->kind == RTK_SHAPE_SPHERE
                            ? triple_along(normal, -pair->guest_radius)
                            : out_of_frame(pair->base, found->points[i].anchor);
        triple across = triple_advance(anchor, normal, -separation);
        rtk_fine3 on_guest = triple_to_fine(anchor, pair->shift);
        rtk_fine3 on_base = fine3_add(offset, triple_to_fine(across, pair->shift));
        manifold_point *point = &result->points[i];
        *(pair->base_is_a ? &point->anchor_a : &point->anchor_b) = on_base;
        *(pair->base_is_a ? &point->anchor_b : &point->anchor_a) = on_guest;
        point->separation = shift_up(separation, pair->shift);
    }
}

#endif
