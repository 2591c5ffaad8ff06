/* What the pairs with a cylinder share. The cylinder is exact, and is the incident shape unless
 * the other is a sphere.
 *
 * The separating axis is found as for two boxes, by trying one for each pair of features. The
 * cylinder's features are its caps, its side and its rims; the other's are planes, lines and
 * points. Every axis is measured in full, so a gap is never too large, and the best is the true
 * distance or depth. The manifold is then where the two faces that meet overlap, as seen along that
 * axis.
 *
 *   cylinder_axes.c    the axes of a cylinder and a plane, a line or a point
 *   cylinder_clip.c    the manifold
 *   cylinder_flat.c    the pairs with a box, a hull and a triangle
 *   cylinder_round.c   the pairs with a sphere, a capsule and another cylinder */
#ifndef RETICK_ENGINE_COLLIDE_CYLINDER_H
#define RETICK_ENGINE_COLLIDE_CYLINDER_H

#include "engine/collide/polygon.h"
#include "engine/shape/cylinder.h"

axis_finder rtk_separate_sphere_from_cylinder, rtk_separate_cylinder_from_capsule,
    rtk_separate_cylinders, rtk_separate_cylinder_from_polyhedron,
    rtk_separate_cylinder_from_triangle;
manifold_finder rtk_cylinder_capsule_manifold, rtk_cylinders_manifold,
    rtk_cylinder_polyhedron_manifold, rtk_cylinder_triangle_manifold;

/* In the frame and the format of a pair. */
typedef struct cylinder {
    triple center;
    triple axis; /* unit */
    int64_t radius;
    int64_t half_height;
} cylinder;

static inline cylinder incident_cylinder(const solid_pair *pair, triple offset) {
    return (cylinder){offset, pair->incident_axes[1], pair->incident_half.at[0],
                      pair->incident_half.at[1]};
}

/* The axis or its reverse, whichever has the sign of `end`. */
static inline triple cap_normal(const cylinder *c, int64_t end) {
    return end < 0 ? triple_negate(c->axis) : c->axis;
}

/* The point of the side at a height, in the direction of a unit `spoke`. */
static inline triple point_on_side(const cylinder *c, int64_t height, triple spoke) {
    return triple_advance(triple_advance(c->center, c->axis, height), spoke, c->radius);
}

/* The point that lies furthest along a direction. */
triple rtk_cylinder_support(const cylinder *c, triple direction);

/* How a cylinder lies against one feature of another shape. */
typedef struct cylinder_axis {
    triple normal; /* unit, from the feature to the cylinder */
    triple point;  /* the cylinder's closest or deepest */
    int64_t gap;
} cylinder_axis;

/* Against the plane through a point. */
cylinder_axis rtk_axis_of_plane(const cylinder *c, triple point, triple normal);

/* Against a point, which may be inside. */
cylinder_axis rtk_axis_of_point(const cylinder *c, triple point);

enum {
    MAX_LINE_AXES = 4
};

/* Against an endless line: the axes that are better than any near them, except for some whose gap
 * is under `least`. Returns how many. */
int rtk_axes_of_line(const cylinder *c, triple point, triple direction, int64_t least,
                     cylinder_axis axes[MAX_LINE_AXES]);

/* The search for the best axis. The other shape is a core that is grown by a radius. */
typedef struct axis_search {
    cylinder body;
    triple (*support)(const void *core, triple direction); /* the core's furthest point */
    const void *core;
    int64_t radius;
    int64_t noise; /* what rounding can add to a length */
    cylinder_axis best;
    bool is_final; /* it joins two points across a gap, so no other can be better */
} axis_search;

/* What rounding can add to a length, in a pair at that offset. */
static inline int64_t noise_at(const solid_pair *pair, triple offset) {
    const int noise_bits = UNIT_BITS - 1;
    const int64_t roundings = 8;
    int64_t span = (solid_span(pair->reference) + solid_span(pair->incident)) >> pair->shift;
    return roundings + ((span + triple_largest(offset)) >> noise_bits);
}

static inline axis_search begin_search(const solid_pair *pair, triple offset,
                                       triple (*support)(const void *, triple), const void *core) {
    return (axis_search){.body = incident_cylinder(pair, offset),
                         .support = support,
                         .core = core,
                         .radius = pair->radii,
                         .noise = noise_at(pair, offset),
                         .best = {.gap = -NO_LIMIT}};
}

/* Whether another axis could matter, if a gap over the limit does not. */
static inline bool is_open(const axis_search *search, int64_t limit) {
    return !search->is_final && search->best.gap <= limit;
}

static inline bool end_search(const axis_search *search, int64_t limit, separating_axis *found) {
    found->feature = FEATURE_ROUND;
    found->normal = search->best.normal;
    found->gap = search->best.gap;
    found->anchor = triple_sub(search->best.point, search->body.center);
    return found->gap <= limit;
}

/* Whether an axis leads from a point of the other shape to its own, as far as rounding can tell. */
static inline bool leads_from(const axis_search *search, cylinder_axis axis, triple point) {
    const int64_t noises = 64;
    triple astray = triple_sub(triple_advance(point, axis.normal, axis.gap), axis.point);
    return triple_largest(astray) <= noises * search->noise;
}

/* Each keeps an axis if it is the best yet, and no other feature of the core is nearer along it.
 * `on_feature` says that it leads from the feature itself, and not from the line beyond an edge. */
void rtk_try_axis(axis_search *search, cylinder_axis axis, bool on_feature);
void rtk_try_caps(axis_search *search);
void rtk_try_edge(axis_search *search, triple from, triple direction, int64_t length);
void rtk_try_corner(axis_search *search, triple corner);

/* What another shape turns towards a cylinder: a face, a line or a point of its surface. */
typedef struct facing_part {
    triple normal;  /* unit, outward: of a face, whose outline runs anticlockwise about it */
    int64_t offset; /* of a face's plane */
    int64_t radius; /* of the surface on which a line lies */
    convex_polygon outline;
} facing_part;

/* The making of a manifold. */
typedef struct cylinder_contact {
    cylinder body;
    triple spoke;        /* unit: across the axis, and fixed in the cylinder */
    fix16_t real_radius; /* in metres */
    cylinder_axis axis;
} cylinder_contact;

/* For the pair's incident cylinder. */
cylinder_contact rtk_contact_at(const solid_pair *pair, const separating_axis *at);

/* Never empty. The anchors are on the contact's cylinder, from its centre. A margin under the gap
 * asks for the nearest points alone. */
void rtk_clip_cylinder(const solid_pair *pair, const cylinder_contact *contact,
                       const facing_part *other, int64_t margin, local_manifold *result);

#endif
