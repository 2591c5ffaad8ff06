/* A triangle against a box or a hull, by the separating axis test.
 *
 * The best axis is the triangle's normal, or a facet's, or is square to an edge of each. One of the
 * last kind lies between the normals of the two facets at its edge. So its gap is a blend of the
 * heights of the triangle's corners over those two facets, which are already known. */
#include "engine/collide/polygon.h"
#include "engine/collide/triangle.h"
#include "engine/shape/polyhedron.h"

enum {
    /* What rounding can add to a length, beside a 2^24th of the triangle's size. */
    LEAST_NOISE = 32,
    SIZE_NOISE_BITS = 24,
    /* A face that is steeper than this, about 83 degrees, is too thin to be a window. */
    LEAST_WINDOW_COSINE = UNIT_ONE / 8,
};

/* In the polyhedron's frame. */
typedef struct placed_triangle {
    triple corners[3];
    triple normal;
    int64_t noise;
} placed_triangle;

static ALWAYS_INLINE placed_triangle place(const solid_pair *pair, triple offset) {
    placed_triangle t;
    for (int i = 0; i < 3; i++) {
        triple corner = triangle_corner(pair->incident, i, pair->shift);
        t.corners[i] = triple_add(offset, out_of_incident(pair, corner));
    }
    t.normal = out_of_incident(pair, triple_of(pair->incident->triangle.normal));
    t.noise = LEAST_NOISE + (triple_largest(pair->incident_half) >> SIZE_NOISE_BITS);
    return t;
}

/* The heights of the triangle's corners over one facet. */
typedef struct facet_heights {
    triple of;
    vec3 normal;
    uint32_t rising; /* a bit for each of the triangle's edges that leads up from the facet */
} facet_heights;

static ALWAYS_INLINE int64_t least_of(triple v) {
    return min64(min64(v.at[0], v.at[1]), v.at[2]);
}

static ALWAYS_INLINE facet_heights measure_facet(const polyhedron *p, uint32_t facet,
                                                 const placed_triangle *t) {
    facet_plane plane = polyhedron_plane(p, facet);
    int64_t a = height_over_plane(&plane, t->corners[0]);
    int64_t b = height_over_plane(&plane, t->corners[1]);
    int64_t c = height_over_plane(&plane, t->corners[2]);
    return (facet_heights){{{a, b, c}},
                           triple_narrow(plane.normal),
                           (b > a ? 1U : 0U) | (c > b ? 2U : 0U) | (a > c ? 4U : 0U)};
}

static ALWAYS_INLINE int64_t gap_from_plane(const polyhedron *p, const placed_triangle *t,
                                            triple normal) {
    triple nearest = polyhedron_vertex(p, polyhedron_support(p, normal));
    return triple_dot(triple_sub(t->corners[0], nearest), normal);
}

static void try_triangle(const polyhedron *p, const placed_triangle *t, separating_axis *found) {
    int64_t ahead = triple_dot(t->corners[0], t->normal);
    found->feature = FEATURE_INCIDENT_FACE;
    found->normal = ahead > 0 ? t->normal : triple_negate(t->normal);
    found->gap = gap_from_plane(p, t, found->normal);

    /* A hull may reach less far on the other side of its centre. */
    if (-found->gap > abs64(ahead) / 2) {
        int64_t back = gap_from_plane(p, t, triple_negate(found->normal));
        found->normal = back > found->gap ? triple_negate(found->normal) : found->normal;
        found->gap = max64(back, found->gap);
    }
}

/* Takes the blend of two facets that is square to an edge of the triangle, if its gap is over the
 * bar. Returns the new bar. A blend is shorter than a unit, which hides some of the gap. */
static ALWAYS_INLINE int64_t try_edges(const facet_heights *a, const facet_heights *b, int edge,
                                       int64_t bar, separating_axis *found) {
    int next = next_axis(edge);
    int far = previous_axis(edge);
    bool leads_away = a->of.at[far] >= a->of.at[edge] || b->of.at[far] >= b->of.at[edge];
    if (!leads_away || max64(a->of.at[edge], b->of.at[edge]) <= min64(bar, 0)) {
        return bar;
    }
    int64_t rise_a = abs64(a->of.at[next] - a->of.at[edge]);
    int64_t share = ratio_of(rise_a, rise_a + abs64(b->of.at[next] - b->of.at[edge]));
    triple heights = triple_advance(a->of, triple_sub(b->of, a->of), share);
    if (heights.at[far] < heights.at[edge] || heights.at[edge] <= min64(bar, 0)) {
        return bar;
    }
    triple from = triple_of(a->normal);
    triple blend = triple_advance(from, triple_sub(triple_of(b->normal), from), share);
    int64_t length = 0;
    triple normal = triple_direction(blend, &length);
    int64_t gap = length > 0 ? over_unit(least_of(heights), length) : bar;
    if (gap <= bar) {
        return bar;
    }
    found->feature = FEATURE_EDGES;
    found->normal = normal;
    found->gap = gap;
    return gap;
}

bool rtk_separate_polyhedron_and_triangle(const solid_pair *pair, int64_t limit,
                                          separating_axis *found) {
    polyhedron p = polyhedron_of(pair->reference, pair->shift);
    placed_triangle t = place(pair, found->offset);
    facet_heights facets[MAX_FACETS];
    uint32_t best = 0;
    int64_t best_gap = INT64_MIN;
    for (uint32_t i = 0; i < p.surface->facet_count; i++) {
        facets[i] = measure_facet(&p, i, &t);
        int64_t gap = least_of(facets[i].of);
        if (gap > limit) {
            return false;
        }
        best = gap > best_gap ? i : best;
        best_gap = max64(gap, best_gap);
    }
    try_triangle(&p, &t, found);
    if (best_gap > found->gap + pair->preference + t.noise) {
        found->feature = FEATURE_REFERENCE_FACE;
        found->normal = polyhedron_normal(&p, best);
        found->gap = best_gap;
    }
    int64_t bar = found->gap + pair->preference + t.noise;
    const hull_side *end = p.surface->sides + p.surface->side_count;
    for (const hull_side *side = p.surface->sides; side < end && found->gap <= limit; side++) {
        const facet_heights *a = &facets[side->facet];
        const facet_heights *b = &facets[side->neighbour];
        uint32_t edges = stands_for_its_edge(side) ? a->rising ^ b->rising : 0;
        for (; edges != 0; edges &= edges - 1) {
            bar = try_edges(a, b, (int)lowest_bit(edges), bar, found);
        }
    }
    return found->gap <= limit;
}

/* Anticlockwise about a direction. */
static void outline_triangle(const placed_triangle *t, triple about, convex_polygon *made) {
    bool reversed = triple_dot_wide(t->normal, about) < 0;
    made->count = 3;
    for (int i = 0; i < 3; i++) {
        made->corners[i] = t->corners[reversed ? 2 - i : i];
    }
}

/* Of the triangle and the face that the polyhedron would lie on, the one that is more nearly square
 * to the normal is the window. The other is clipped to it, and measured, along the normal. */
void rtk_polyhedron_and_triangle_manifold(const solid_pair *pair, const separating_axis *at,
                                          int64_t margin, local_manifold *result) {
    polyhedron p = polyhedron_of(pair->reference, pair->shift);
    placed_triangle t = place(pair, at->offset);
    uint32_t facet = rtk_supporting_facet(&p, at->normal);
    facet_plane plane = polyhedron_plane(&p, facet);
    int64_t cosine = triple_dot(plane.normal, at->normal);
    int64_t tilt = triple_dot(t.normal, at->normal);
    bool onto_triangle = abs64(tilt) >= cosine;
    if (onto_triangle) {
        plane.normal = tilt > 0 ? triple_negate(t.normal) : t.normal;
        plane.offset = triple_dot(t.corners[0], plane.normal);
        cosine = abs64(tilt);
    }
    result->count = 0;
    if (cosine < LEAST_WINDOW_COSINE) {
        return;
    }
    convex_polygon window;
    convex_polygon room[2];
    convex_polygon *face = onto_triangle ? &room[0] : &window;
    face->count = rtk_face_outline(&p, facet, face->corners);
    outline_triangle(&t, at->normal, onto_triangle ? &window : &room[0]);
    const convex_polygon *clipped = rtk_clip_polygon(&window, at->normal, t.noise, room);

    local_point points[MAX_POLYGON_CORNERS];
    uint32_t count = 0;
    for (const triple *c = clipped->corners; c < clipped->corners + clipped->count; c++) {
        int64_t separation = over_unit(height_over_plane(&plane, *c), cosine);
        if (separation <= margin) {
            triple point = onto_triangle ? triple_advance(*c, at->normal, separation) : *c;
            points[count++] =
                (local_point){triple_sub(point, at->offset), max64(separation, at->gap)};
        }
    }
    if (count > 0) {
        rtk_reduce_points(points, count, t.noise + pair->preference, result);
    }
}

/* Whether a corner of the triangle lies straight over the polyhedron, along the axis. */
static bool find_corner_over_facet(const polyhedron *p, const placed_triangle *t,
                                   const separating_axis *at, triple *corner) {
    *corner = t->corners[0];
    for (int i = 1; i < 3; i++) {
        bool nearer = triple_dot_wide(triple_sub(t->corners[i], *corner), at->normal) < 0;
        *corner = nearer ? t->corners[i] : *corner;
    }
    triple foot = triple_advance(*corner, at->normal, -at->gap);
    for (uint32_t i = 0; i < p->surface->facet_count; i++) {
        facet_plane plane = polyhedron_plane(p, i);
        if (height_over_plane(&plane, foot) > t->noise) {
            return false;
        }
    }
    return true;
}

/* In the triangle's frame. */
static segment edge_of(const solid_pair *pair, const polyhedron *p, const hull_side *side,
                       triple offset) {
    triple from = into_incident(pair, triple_sub(polyhedron_vertex(p, side->from), offset));
    triple to = into_incident(pair, triple_sub(polyhedron_vertex(p, side->to), offset));
    int64_t length = 0;
    triple direction = triple_direction(triple_sub(to, from), &length);
    return (segment){triple_advance(from, direction, length / 2), direction, length / 2};
}

/* One of the closest points is a corner of the triangle, or else is on an edge of the polyhedron.
 */
void rtk_closest_of_polyhedron_and_triangle(const solid_pair *pair, triple offset,
                                            local_manifold *result) {
    polyhedron p = polyhedron_of(pair->reference, pair->shift);
    placed_triangle t = place(pair, offset);
    separating_axis at = {.offset = offset};
    rtk_separate_polyhedron_and_triangle(pair, NO_LIMIT, &at);
    triple corner;
    bool is_over_facet = find_corner_over_facet(&p, &t, &at, &corner);
    result->normal = at.normal;
    result->count = 1;
    result->points[0] = (local_point){triple_sub(corner, offset), at.gap};
    if (is_over_facet) {
        return;
    }
    outline o;
    rtk_outline_of(pair->incident, pair->shift, &o);
    result->points[0].separation = INT64_MAX;
    for (const hull_side *side = p.surface->sides; side < p.surface->sides + p.surface->side_count;
         side++) {
        if (!stands_for_its_edge(side)) {
            continue;
        }
        segment edge = edge_of(pair, &p, side, offset);
        closest_approach closest = rtk_closest_to_outline(&o, &edge);
        if (closest.distance < result->points[0].separation) {
            triple anchor = triple_sub(point_on(&edge, closest.along), closest.apart);
            triple towards = out_of_incident(pair, triple_negate(closest.apart));
            int64_t length = 0;
            result->points[0] = (local_point){out_of_incident(pair, anchor), closest.distance};
            result->normal =
                closest.distance > t.noise ? triple_direction(towards, &length) : at.normal;
        }
    }
}
