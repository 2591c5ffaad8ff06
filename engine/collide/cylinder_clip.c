/* The contact points of a cylinder. What faces it is projected along the normal onto a cap, and
 * clipped to that disc; or onto the nearest line of the side, and clipped to that segment. Nothing
 * here depends on how far the cylinder has rolled, so it rolls without bumps. */
#include "engine/collide/cylinder.h"
#include "engine/collide/sweep.h"
#include "engine/shape/ray.h"

/* Points that are closer than this, or than a share of the cylinder's least size, count as one. */
#define SAME_POINT (FINE_MILLI(1) / 2)

enum {
    SAME_POINT_SHARE = 32,
    /* A line lies along the side where it is off it by less than this share of their radii. */
    ALONG_SHARE = 16,
    /* Gaps that differ by this many tolerances of a touch are level. */
    LEVEL_TOLERANCES = 8,
    /* A face that is steeper than this, about 75 degrees, bears a cap only with its outline. */
    STEEP_COSINE = UNIT_ONE / 4,
    RIM_POINTS = 4,
    /* Two for each edge, the rim's or a chord's, and the deepest. */
    MAX_CANDIDATES = 2 * RTK_MAX_HULL_VERTICES + RIM_POINTS + 1,
};

/* A projected point is two coordinates, and the distance that it went. */
enum {
    GAP = 2
};

typedef struct clipping {
    const cylinder *body;
    triple normal;
    triple outward; /* unit: of the cap or the side */
    int64_t depth;  /* of that from the centre */
    triple axes[2]; /* unit: of a projected point's coordinates. On the side, the axis is first */
    rim_points rim;
    int64_t gap;
    int64_t level; /* lengths that differ by no more than this are equal */
    int64_t margin;
    bool has_deepest;
    uint32_t count;
    local_point points[MAX_CANDIDATES];
} clipping;

static triple project(const clipping *clip, triple point) {
    triple from_center = triple_sub(point, clip->body->center);
    int64_t gap = over_unit(triple_dot(from_center, clip->outward) - clip->depth,
                            -triple_dot(clip->normal, clip->outward));
    triple landed = triple_advance(from_center, clip->normal, gap);
    return (triple){{triple_dot(landed, clip->axes[0]), triple_dot(landed, clip->axes[1]), gap}};
}

static triple anchor_of(const clipping *clip, triple projected) {
    triple anchor = triple_along(clip->outward, clip->depth);
    anchor = triple_advance(anchor, clip->axes[0], projected.at[0]);
    return triple_advance(anchor, clip->axes[1], projected.at[1]);
}

/* `aside` is how far the point was moved to lie on the side's line. */
static void add_point(clipping *clip, triple projected, int64_t aside) {
    int64_t gap = max64(projected.at[GAP], clip->gap);
    if (gap <= clip->margin) {
        clip->points[clip->count++] = (local_point){anchor_of(clip, projected), gap};
        clip->has_deepest |= max64(gap - clip->gap, aside) <= clip->level;
    }
}

/* `part` of `whole` of the way. */
static triple between(triple from, triple to, int64_t part, int64_t whole) {
    return part == 0 || whole == 0
               ? from
               : triple_advance(from, triple_sub(to, from), ratio_of(part, whole));
}

/* A segment has one edge, and not two. */
static uint32_t edge_count(const convex_polygon *outline) {
    return outline->count == 2 ? 1 : outline->count;
}

/* Adds the ends of what lies over the cap. Returns a bit for each rim point that is outside the
 * edge. */
static uint32_t clip_edge_to_cap(clipping *clip, triple from, triple to, const triple *rim) {
    triple start = {{from.at[0], from.at[1], 0}};
    int64_t length = 0;
    triple along =
        triple_direction((triple){{to.at[0] - from.at[0], to.at[1] - from.at[1], 0}}, &length);
    int64_t entry = 0;
    if (rtk_enter_ball(start, along, clip->body->radius + clip->level, &entry) && entry <= length) {
        int64_t exit = -2 * triple_dot(start, along) - entry;
        add_point(clip, between(from, to, max64(entry, 0), length), 0);
        add_point(clip, between(from, to, min64(exit, length), length), 0);
    }
    uint32_t outside = 0;
    for (int i = 0; i < RIM_POINTS; i++) {
        outside |= exact_cross(along, triple_sub(rim[i], start)).at[2] < 0 ? 1U << i : 0;
    }
    return outside;
}

/* The overlap of a disc and a polygon, with four points of the rim standing for its arcs. */
static void clip_to_cap(clipping *clip, const facing_part *other, const triple *corners) {
    int64_t r = clip->body->radius;
    int64_t x = times_unit(r, clip->rim.cosine);
    int64_t y = times_unit(r, clip->rim.sine);
    triple rim[RIM_POINTS] = {{{r, 0, 0}}, {{x, y, 0}}, {{-r, 0, 0}}, {{x, -y, 0}}};
    uint32_t count = other->outline.count;
    uint32_t outside = 0;
    for (uint32_t i = 0; i < edge_count(&other->outline); i++) {
        outside |= clip_edge_to_cap(clip, corners[i], corners[(i + 1) % count], rim);
    }
    int64_t cosine = triple_dot(other->normal, clip->normal);
    for (int i = 0; i < RIM_POINTS && count > 2 && cosine > STEEP_COSINE; i++) {
        if ((outside >> i & 1) == 0) {
            triple point = triple_add(clip->body->center, anchor_of(clip, rim[i]));
            rim[i].at[GAP] = over_unit(triple_dot(point, other->normal) - other->offset, cosine);
            add_point(clip, rim[i], 0);
        }
    }
}

/* Adds the ends of what lies between the caps, if they are within `aside` of the side's line. */
static void clip_edge_to_side(clipping *clip, triple from, triple to, int64_t aside) {
    int64_t half = clip->body->half_height;
    if (min64(from.at[0], to.at[0]) > half || max64(from.at[0], to.at[0]) < -half) {
        return;
    }
    int64_t length = abs64(to.at[0] - from.at[0]);
    const triple ends[2] = {from, to};
    for (int i = 0; i < 2; i++) {
        int64_t overhang = max64(abs64(ends[i].at[0]) - half, 0);
        triple end = between(ends[i], ends[1 - i], overhang, length);
        if (abs64(end.at[1]) <= aside) {
            add_point(clip, (triple){{clamp64(end.at[0], -half, half), 0, end.at[GAP]}},
                      abs64(end.at[1]));
        }
    }
}

/* The edges that run along the side's line, and the chord that this line cuts from a face. */
static void clip_to_side(clipping *clip, const facing_part *other, const triple *corners,
                         int64_t aside) {
    triple chord[2];
    int crossings = 0;
    for (uint32_t i = 0; i < edge_count(&other->outline); i++) {
        triple from = corners[i];
        triple to = corners[(i + 1) % other->outline.count];
        clip_edge_to_side(clip, from, to, aside);
        if ((from.at[1] > 0) != (to.at[1] > 0) && crossings < 2) {
            chord[crossings] = between(from, to, abs64(from.at[1]), abs64(from.at[1] - to.at[1]));
            chord[crossings++].at[1] = 0;
        }
    }
    if (crossings == 2) {
        clip_edge_to_side(clip, chord[0], chord[1], 0);
    }
}

/* Sets the plane to project onto, and returns whether it is a cap. */
static bool choose_plane(clipping *clip, const cylinder_contact *contact, triple other_normal) {
    const cylinder *c = &contact->body;
    int64_t rise = triple_dot(clip->normal, c->axis);
    if (abs64(rise) >= CAP_COSINE) {
        clip->outward = cap_normal(c, -rise);
        clip->depth = c->half_height;
        clip->rim = rtk_rim_points(c->axis, contact->spoke, contact->real_radius,
                                   triple_negate(other_normal));
        clip->axes[0] = clip->rim.spoke;
        clip->axes[1] = unit_cross(clip->axes[0], clip->outward);
        return true;
    }
    int64_t sine = 0;
    clip->outward = rtk_across_axis(c->axis, triple_negate(clip->normal), &sine);
    clip->depth = c->radius;
    clip->axes[0] = c->axis;
    clip->axes[1] = unit_cross(c->axis, clip->outward);
    return false;
}

cylinder_contact rtk_contact_at(const solid_pair *pair, const separating_axis *at) {
    return (cylinder_contact){
        incident_cylinder(pair, at->offset),
        triple_to_local(&pair->reference->axes, triple_of(pair->incident->axes.x)),
        pair->incident->half.x,
        {at->normal, triple_add(at->offset, at->anchor), at->gap}};
}

void rtk_clip_cylinder(const solid_pair *pair, const cylinder_contact *contact,
                       const facing_part *other, int64_t margin, local_manifold *result) {
    const cylinder *c = &contact->body;
    clipping clip; /* its points are many, and few are used */
    clip.body = c;
    clip.normal = contact->axis.normal;
    clip.gap = contact->axis.gap;
    clip.level = LEVEL_TOLERANCES * touch_tolerance(pair) + noise_at(pair, c->center);
    clip.margin = max64(margin, clip.gap + clip.level);
    clip.has_deepest = false;
    clip.count = 0;
    bool on_cap = choose_plane(&clip, contact, other->normal);
    triple corners[RTK_MAX_HULL_VERTICES];
    for (uint32_t i = 0; i < other->outline.count; i++) {
        corners[i] = project(&clip, other->outline.corners[i]);
    }
    if (on_cap) {
        clip_to_cap(&clip, other, corners);
    } else {
        int64_t along = (c->radius + other->radius) / ALONG_SHARE;
        clip_to_side(&clip, other, corners, margin < clip.gap ? clip.level : along);
    }
    if (!clip.has_deepest) {
        /* Clipping can miss a point that only grazes, or one between a rim's four. */
        triple anchor = triple_sub(contact->axis.point, c->center);
        clip.points[clip.count++] = (local_point){anchor, clip.gap};
    }
    clip.count = rtk_drop_shadowed_points(clip.points, clip.count, clip.normal, clip.level);

    /* A leaning cap's points are nearly in line, but each is needed. */
    int64_t size = min64(c->radius, c->half_height);
    int64_t same = min64(SAME_POINT >> pair->shift, size / SAME_POINT_SHARE);
    rtk_reduce_points(clip.points, clip.count, on_cap && clip.count < MAX_POINTS ? 0 : same,
                      result);
}
