/* Two convex solids, set up for the narrow phase.
 *
 * One is the reference shape, in whose frame all work is done, and the other is the incident shape.
 * The table of pair routines says which is which; of two of a kind, the larger is the reference.
 * The routines for spheres, capsules and boxes see a solid as a core that is grown by a radius. The
 * core is a box, which for a capsule shrinks to a segment, and for a sphere to a point.
 *
 * Lengths are fine lengths less `shift` low bits, and only pairs that span more than 64 m lose any.
 */
#ifndef RETICK_ENGINE_PAIR_H
#define RETICK_ENGINE_PAIR_H

#include "engine/base/triple.h"
#include "engine/collide/collide.h"

typedef struct solid_pair {
    const struct pair_routines *routines;
    const solid *reference;
    const solid *incident;
    bool reference_is_a;
    int shift;
    triple offset; /* of the incident shape's centre */
    triple reference_half;
    triple incident_half;
    triple incident_axes[3]; /* a capsule has only the second, and a sphere none */
    int64_t incident_radius;
    int64_t radii;      /* of both */
    int64_t preference; /* what a box's face or edge must gain to displace an earlier one */
} solid_pair;

typedef enum pair_feature {
    FEATURE_ROUND,
    FEATURE_REFERENCE_FACE,
    FEATURE_INCIDENT_FACE,
    FEATURE_EDGES,
} pair_feature;

/* The direction in which a pair is furthest apart, or overlaps least. For two boxes only the
 * normals of faces and of pairs of edges are tried, so a positive gap can be short of the distance.
 */
typedef struct separating_axis {
    triple offset; /* where the incident shape's centre was */
    triple normal; /* from the reference shape to the incident shape */
    int64_t gap;
    int64_t along; /* a capsule's closest point, from its centre */
    triple anchor; /* with a hull: the incident shape's closest point, from its centre */
    pair_feature feature;
    int reference_axis;
    int incident_axis;
} separating_axis;

typedef struct local_point {
    triple anchor; /* on the incident shape's surface, from its centre; a sphere's follows from the
                      normal */
    int64_t separation;
} local_point;

/* A manifold in the pair's terms. */
typedef struct local_manifold {
    triple normal;
    uint32_t count;
    local_point points[MAX_POINTS];
} local_manifold;

/* Finds the separating axis for the offset in `found`. Fails early, with `found` unfinished, if the
 * gap is over the limit. */
typedef bool axis_finder(const solid_pair *pair, int64_t limit, separating_axis *found);

/* Finds the points within the margin, for a gap that is. `result` starts with the axis's normal. */
typedef void manifold_finder(const solid_pair *pair, const separating_axis *at, int64_t margin,
                             local_manifold *result);

/* Finds the closest points of two solids that do not overlap, or barely. */
typedef void closest_finder(const solid_pair *pair, triple offset, local_manifold *result);

/* The narrow phase for one pair of kinds. */
typedef struct pair_routines {
    axis_finder *separate;
    manifold_finder *manifold;

    /* Only for two polyhedra. Their gap may be short of their distance, and their manifold is empty
     * if neither is in front of the other's face. */
    closest_finder *closest;
} pair_routines;

/* By the kinds of the reference shape and the incident shape. Of two different convex kinds,
 * exactly one order has an entry. */
extern const pair_routines *const rtk_pair_routines[SHAPE_KINDS][SHAPE_KINDS];

axis_finder rtk_separate_sphere, rtk_separate_capsule, rtk_separate_boxes;
manifold_finder rtk_sphere_manifold, rtk_capsule_manifold, rtk_box_manifold;
closest_finder rtk_closest_of_boxes;

static inline bool are_polyhedra(const solid_pair *pair) {
    return pair->routines->closest != NULL;
}

/* A face of the reference shape stays the reference until another feature is better by half a
 * millimetre, or by a 32nd of a thinner solid. Otherwise rounding would choose anew in every step
 * of a stack. */
static inline int64_t preference_for(int64_t least_half_extent, int shift) {
    const int64_t share = 32;
    return min64(FINE_MILLI(1) / 2 >> shift, least_half_extent / share);
}

/* How far from its centre a segment is closest to the box with these half extents. */
int64_t rtk_closest_on_segment(triple center, triple direction, int64_t half_length, triple half);

/* A sphere has no need of its own axes, so its frame has the world's. */
static ALWAYS_INLINE triple into_frame(const solid *s, triple v) {
    return s->kind == RTK_SHAPE_SPHERE ? v : triple_to_local(&s->axes, v);
}

static ALWAYS_INLINE triple out_of_frame(const solid *s, triple v) {
    return s->kind == RTK_SHAPE_SPHERE ? v : triple_to_world(&s->axes, v);
}

static ALWAYS_INLINE triple into_incident(const solid_pair *pair, triple v) {
    const triple *axes = pair->incident_axes;
    return (triple){{triple_dot(v, axes[0]), triple_dot(v, axes[1]), triple_dot(v, axes[2])}};
}

static ALWAYS_INLINE triple incident_row(const solid_pair *pair, int axis) {
    const triple *axes = pair->incident_axes;
    return (triple){{axes[0].at[axis], axes[1].at[axis], axes[2].at[axis]}};
}

static ALWAYS_INLINE triple out_of_incident(const solid_pair *pair, triple v) {
    return (triple){{triple_dot(v, incident_row(pair, 0)), triple_dot(v, incident_row(pair, 1)),
                     triple_dot(v, incident_row(pair, 2))}};
}

/* How far an incident box extends along one of the reference shape's axes. */
static ALWAYS_INLINE int64_t incident_extent(const solid_pair *pair, int axis) {
    return triple_dot(pair->incident_half, triple_abs(incident_row(pair, axis)));
}

/* `room` is the sum of the other lengths that will be measured against the pair. */
static ALWAYS_INLINE void pair_up(const solid *a, const solid *b, rtk_fine room, solid_pair *pair) {
    rtk_fine span_a = solid_span(a);
    rtk_fine span_b = solid_span(b);
    pair->reference_is_a =
        a->kind == b->kind ? span_a > span_b : rtk_pair_routines[a->kind][b->kind] != NULL;
    const solid *reference = pair->reference_is_a ? a : b;
    const solid *incident = pair->reference_is_a ? b : a;
    rtk_fine3 offset = fine3_sub(incident->center, reference->center);
    int shift = excess_bits(fine3_largest(offset) + span_a + span_b + room, SPAN_BITS);

    pair->routines = rtk_pair_routines[reference->kind][incident->kind];
    pair->reference = reference;
    pair->incident = incident;
    pair->shift = shift;
    pair->offset = into_frame(reference, triple_from_fine(offset, shift));
    pair->reference_half = triple_from_fine(fine3_from_fix16(reference->half), shift);
    pair->incident_radius = fine_from_fix16(incident->radius) >> shift;
    pair->radii = pair->incident_radius + (fine_from_fix16(reference->radius) >> shift);
    pair->preference = 0;
    if (are_polyhedra(pair) || incident->kind != RTK_SHAPE_SPHERE) {
        pair->incident_half = triple_from_fine(fine3_from_fix16(incident->half), shift);
        pair->incident_axes[1] = triple_to_local(&reference->axes, triple_of(incident->axes.y));
    }
    if (are_polyhedra(pair)) {
        pair->incident_axes[0] = triple_to_local(&reference->axes, triple_of(incident->axes.x));
        pair->incident_axes[2] = triple_to_local(&reference->axes, triple_of(incident->axes.z));
    }
}

static ALWAYS_INLINE bool find_separating_axis(const solid_pair *pair, triple offset, int64_t limit,
                                               separating_axis *found) {
    found->offset = offset;
    return pair->routines->separate(pair, limit, found);
}

static ALWAYS_INLINE void find_manifold(const solid_pair *pair, const separating_axis *at,
                                        int64_t margin, local_manifold *result) {
    result->normal = at->normal;
    pair->routines->manifold(pair, at, margin, result);
}

/* For a pair known to touch: never empty. */
static ALWAYS_INLINE void find_touching_manifold(const solid_pair *pair, const separating_axis *at,
                                                 int64_t margin, local_manifold *result) {
    find_manifold(pair, at, margin, result);
    if (result->count == 0) {
        pair->routines->closest(pair, at->offset, result);
        result->normal = at->normal;
        result->points[0].separation = at->gap;
    }
}

/* Turns a local manifold into a manifold, given how far B has moved against A since the pair was
 * set up. */
static ALWAYS_INLINE void publish_manifold(const solid_pair *pair, const local_manifold *found,
                                           rtk_fine3 moved, manifold *result) {
    rtk_fine3 offset = fine3_sub(pair->incident->center, pair->reference->center);
    offset = pair->reference_is_a ? fine3_add(offset, moved) : fine3_sub(offset, moved);
    triple normal = out_of_frame(pair->reference, found->normal);
    result->normal = triple_narrow(pair->reference_is_a ? normal : triple_negate(normal));
    result->count = found->count;
    for (uint32_t i = 0; i < found->count; i++) {
        int64_t separation = found->points[i].separation;
        triple anchor = pair->incident->kind == RTK_SHAPE_SPHERE
                            ? triple_along(normal, -pair->incident_radius)
                            : out_of_frame(pair->reference, found->points[i].anchor);
        triple across = triple_advance(anchor, normal, -separation);
        rtk_fine3 on_incident = triple_to_fine(anchor, pair->shift);
        rtk_fine3 on_reference = fine3_add(offset, triple_to_fine(across, pair->shift));
        manifold_point *point = &result->points[i];
        *(pair->reference_is_a ? &point->anchor_a : &point->anchor_b) = on_reference;
        *(pair->reference_is_a ? &point->anchor_b : &point->anchor_a) = on_incident;
        point->separation = shift_up(separation, pair->shift);
    }
}

#endif
