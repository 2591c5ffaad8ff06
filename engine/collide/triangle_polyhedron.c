/* A triangle against a box or a hull, by the separating axis test.
 *
 * The best axis is the triangle's normal, or a facet's, or is square to an edge of each. One of the
 * last kind lies between the normals of the two facets at its edge. So its gap is a blend of the
 * heights of the triangle's corners over those two facets, which are already known. */
#include "engine/collide/triangle_polyhedron.h"

#include "engine/collide/polygon.h"

static ALWAYS_INLINE placed_triangle place(const solid_pair *pair, triple offset) {
    placed_triangle t;
    for (int i = 0; i < 3; i++) {
        triple corner = triangle_corner(pair->incident, i, pair->shift);
        t.corners[i] = triple_add(offset, out_of_incident(pair, corner));
    }
    t.normal = out_of_incident(pair, triple_of(pair->incident->triangle.normal));
    t.noise = noise_of_triangle(pair->incident, pair->shift);
    t.has_ridge = has_ridge(pair->incident);
    return t;
}

/* A hull may reach less far on the other side of its centre. */
static void try_back(const polyhedron *p, const placed_triangle *t, separating_axis *found) {
    triple normal = triple_negate(found->normal);
    int64_t ahead = triple_dot(t->corners[0], normal);
    if (2 * found->gap < ahead && ahead - extent_along(p, normal) > found->gap) {
        found->normal = normal;
        found->gap = ahead - extent_along(p, normal);
    }
}

/* Whether a gap along a blend, which is shorter than a unit, cannot be over the bar. */
static ALWAYS_INLINE bool falls_short(int64_t gap, triple blend, int64_t bar) {
    int64_t square = triple_dot(blend, blend);
    return bar < 0 ? gap <= times_unit(bar, (UNIT_ONE + square) / 2)
                   : gap <= times_unit(bar, square);
}

/* Takes the blend of two facets that is square to an edge of the triangle, if its gap is over the
 * bar. Returns the new bar. */
static ALWAYS_INLINE int64_t try_edges(const facet_heights *a, const facet_heights *b, int edge,
                                       int64_t bar, separating_axis *found) {
    int next = next_axis(edge);
    int far = previous_axis(edge);
    if (min64(max64(a->of.at[edge], b->of.at[edge]), max64(a->of.at[next], b->of.at[next])) <=
        min64(bar, 0)) {
        return bar;
    }
    int64_t rise_a = abs64(a->of.at[next] - a->of.at[edge]);
    int64_t share = ratio_of(rise_a, rise_a + abs64(b->of.at[next] - b->of.at[edge]));
    triple heights = triple_advance(a->of, triple_sub(b->of, a->of), share);
    triple from = triple_of(a->normal);
    triple blend = triple_advance(from, triple_sub(triple_of(b->normal), from), share);
    if (heights.at[far] < heights.at[edge] || falls_short(heights.at[edge], blend, bar)) {
        return bar;
    }
    int64_t length = 0;
    triple normal = triple_direction(blend, &length);
    int64_t gap = length > 0 ? over_unit(lowest_of(heights), length) : bar;
    if (gap <= bar) {
        return bar;
    }
    found->feature = FEATURE_EDGES;
    found->incident_axis = edge;
    found->normal = normal;
    found->gap = gap;
    return gap;
}

/* A bit for each edge of the triangle that some blend of two facets is square to, unless the far
 * corner is lower under both. */
static ALWAYS_INLINE uint32_t crossing_edges(const facet_heights *a, const facet_heights *b) {
    uint32_t both = a->rising & b->rising;
    return (a->rising ^ b->rising) & ~(both << 1 | both >> 2);
}

void rtk_try_other_axes(const polyhedron *p, const facet_heights *facets, int64_t preference,
                        separating_axis *found) {
    const facet_heights *best = facets;
    for (const facet_heights *f = facets + 1; f < facets + p->surface->facet_count; f++) {
        best = lowest_of(f->of) > lowest_of(best->of) ? f : best;
    }
    if (lowest_of(best->of) > found->gap + preference) {
        found->feature = FEATURE_REFERENCE_FACE;
        found->normal = triple_of(best->normal);
        found->gap = lowest_of(best->of);
    }
    int64_t bar = found->gap + preference;
    const hull_side *end = p->surface->sides + p->surface->side_count;
    for (const hull_side *side = p->surface->sides; side < end; side++) {
        if (!stands_for_its_edge(side)) {
            continue;
        }
        const facet_heights *a = &facets[side->facet];
        const facet_heights *b = &facets[side->neighbour];
        for (uint32_t edges = crossing_edges(a, b); edges != 0; edges &= edges - 1) {
            bar = try_edges(a, b, (int)lowest_bit(edges), bar, found);
        }
    }
}

bool rtk_separate_polyhedron_and_triangle(const solid_pair *pair, int64_t limit,
                                          separating_axis *found) {
    polyhedron p = polyhedron_of(pair->reference, pair->shift);
    placed_triangle t = place(pair, found->offset);
    facet_heights facets[MAX_FACETS];
    uint32_t facet = 0;
    do {
        facet_plane plane = polyhedron_plane(&p, facet);
        triple heights = heights_over(&plane, t.corners);
        if (lowest_of(heights) > limit) {
            return false;
        }
        note_facet(&facets[facet], &plane, heights);
    } while (++facet < p.surface->facet_count);

    found->feature = FEATURE_INCIDENT_FACE;
    found->normal = triple_dot(t.corners[0], t.normal) > 0 ? t.normal : triple_negate(t.normal);
    found->gap = triple_dot(t.corners[0], found->normal) - extent_along(&p, found->normal);
    try_back(&p, &t, found);
    rtk_try_other_axes(&p, facets, pair->preference + t.noise, found);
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

static void reduce(const placed_triangle *t, local_point *points, uint32_t count,
                   int64_t preference, local_manifold *result) {
    if (count > MAX_POINTS) {
        rtk_reduce_rough_points(points, count, t->noise + preference,
                                t->has_ridge ? GROUND_CURVED : GROUND_FLAT, result);
    } else if (count > 0) {
        rtk_reduce_points(points, count, t->noise + preference, result);
    }
}

/* Of the triangle and the face that the polyhedron would lie on, the one that is more nearly square
 * to the normal is the window. The other is clipped to it, and measured, along the normal. */
void rtk_clip_triangle(const polyhedron *p, const placed_triangle *t, const separating_axis *at,
                       int64_t margin, int64_t preference, local_manifold *result) {
    uint32_t facet = rtk_supporting_facet(p, at->normal);
    facet_plane plane = polyhedron_plane(p, facet);
    int64_t cosine = triple_dot(plane.normal, at->normal);
    int64_t tilt = triple_dot(t->normal, at->normal);
    bool onto_triangle = abs64(tilt) >= cosine;
    if (onto_triangle) {
        plane.normal = tilt > 0 ? triple_negate(t->normal) : t->normal;
        plane.offset = triple_dot(t->corners[0], plane.normal);
        cosine = abs64(tilt);
    }
    result->count = 0;
    if (cosine < LEAST_WINDOW_COSINE) {
        return;
    }
    convex_polygon window;
    convex_polygon room[2];
    convex_polygon *face = onto_triangle ? &room[0] : &window;
    face->count = rtk_face_outline(p, facet, face->corners);
    outline_triangle(t, at->normal, onto_triangle ? &window : &room[0]);
    const convex_polygon *clipped = rtk_clip_polygon(&window, at->normal, t->noise, room);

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
    if (abs64(tilt) < LEAST_WINDOW_COSINE) {
        count = rtk_drop_shadowed_points(points, count, at->normal, t->noise);
    }
    reduce(t, points, count, preference, result);
}

void rtk_polyhedron_and_triangle_manifold(const solid_pair *pair, const separating_axis *at,
                                          int64_t margin, local_manifold *result) {
    polyhedron p = polyhedron_of(pair->reference, pair->shift);
    placed_triangle t = place(pair, at->offset);
    rtk_clip_triangle(&p, &t, at, margin, pair->preference, result);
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
