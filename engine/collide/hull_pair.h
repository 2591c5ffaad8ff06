/* A pair in which one solid is a hull, and the other a hull, a box, a capsule or a sphere. Both are
 * seen as polyhedra, and a capsule's or a sphere's radius is added last.
 *
 * GJK (gjk.c) finds the distance between the two, and most shallow overlaps. For any other overlap
 * the separating axis test (hull_overlap.c) tries the features near where GJK ended. The manifold
 * (hull_manifold.c) clips one's face to the other's. */
#ifndef RETICK_ENGINE_COLLIDE_HULL_PAIR_H
#define RETICK_ENGINE_COLLIDE_HULL_PAIR_H

#include "engine/collide/pair.h"
#include "engine/shape/polyhedron.h"

typedef struct hull_pair {
    polyhedron reference;
    polyhedron incident;
    mat3 axes;     /* the incident shape's */
    triple offset; /* of its centre */
    int excess;    /* the low bits that lengths lose in GJK, so that they can be multiplied */
} hull_pair;

enum {
    GJK_BITS = BEARING_BITS - 1, /* the difference of two of its points is no more than a bearing */
    GJK_NOISE = 4,               /* what rounding can add to one of its lengths */
};

/* An axis, with a point of each core that lies on it or near it. */
typedef struct core_axis {
    triple normal;
    int64_t gap;
    triple on_reference;
    triple on_incident; /* from its centre, in the reference shape's axes */
} core_axis;

typedef enum gjk_outcome {
    GJK_TOO_FAR, /* the gap is over the limit, and the axis is unfinished */
    GJK_EXACT,   /* no axis has a greater gap */
    GJK_ROUGH,   /* one may have */
} gjk_outcome;

/* Starts from a bearing towards the incident shape. */
gjk_outcome rtk_gjk(const hull_pair *pair, triple bearing, int64_t limit, core_axis *found);

/* Makes a rough axis the best of all that are square to a facet, or to an edge of each. */
void rtk_refine_overlap(const hull_pair *pair, core_axis *found);

axis_finder rtk_separate_hulls;
manifold_finder rtk_hull_manifold;
closest_finder rtk_closest_of_hulls;

static ALWAYS_INLINE mat3 relative_axes(const solid_pair *pair) {
    if (are_polyhedra(pair)) {
        const triple *axes = pair->incident_axes;
        return (mat3){triple_narrow(axes[0]), triple_narrow(axes[1]), triple_narrow(axes[2])};
    }
    if (pair->incident->kind == RTK_SHAPE_SPHERE) {
        return MAT3_IDENTITY;
    }
    mat3 inverse = mat3_transpose(&pair->reference->axes);
    return mat3_multiply(&inverse, &pair->incident->axes);
}

static ALWAYS_INLINE hull_pair hull_pair_at(const solid_pair *pair, triple offset) {
    rtk_fine spans = solid_span(pair->reference) + solid_span(pair->incident);
    return (hull_pair){polyhedron_of(pair->reference, pair->shift),
                       polyhedron_of(pair->incident, pair->shift), relative_axes(pair), offset,
                       excess_bits(triple_largest(offset) + (spans >> pair->shift), GJK_BITS)};
}

/* A length below which the pair's arithmetic cannot tell two gaps apart. */
static inline int64_t noise_of(const hull_pair *pair) {
    return shift_up(2 * (int64_t)GJK_NOISE, pair->excess);
}

/* From its centre, in the reference shape's axes. */
static ALWAYS_INLINE triple incident_vertex(const hull_pair *pair, uint32_t vertex) {
    return triple_to_world(&pair->axes, polyhedron_vertex(&pair->incident, vertex));
}

/* The incident shape's vertex that lies furthest against a unit or a bearing. */
static ALWAYS_INLINE uint32_t incident_support(const hull_pair *pair, triple normal) {
    return polyhedron_support(&pair->incident, triple_to_local(&pair->axes, triple_negate(normal)));
}

#endif
