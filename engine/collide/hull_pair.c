/* How far apart a hull and another solid are. */
#include "engine/collide/hull_pair.h"

enum {
    LARGE_RATIO = 8, /* of two solids' spans */
    FEW_FACETS = 12,
};

/* A box is most often a floor or a wall. Its face is the best axis if the hull's nearest vertex is
 * over that face, and is no nearer to any other. */
static bool try_box_face(const hull_pair *pair, triple half, core_axis *found) {
    triple beyond = triple_sub(triple_abs(pair->offset), half);
    int axis = beyond.at[1] >= beyond.at[0] ? 1 : 0;
    axis = beyond.at[2] > beyond.at[axis] ? 2 : axis;
    found->normal = triple_on_axis(axis, signed_like(UNIT_ONE, pair->offset.at[axis]));
    found->on_incident = incident_vertex(pair, incident_support(pair, found->normal));
    triple vertex = triple_add(pair->offset, found->on_incident);
    triple heights = triple_sub(triple_abs(vertex), half);
    found->gap = signed_like(vertex.at[axis], pair->offset.at[axis]) - half.at[axis];
    return found->gap == heights.at[axis] &&
           max64(heights.at[next_axis(axis)], heights.at[previous_axis(axis)]) <=
               min64(found->gap, 0);
}

/* The same the other way round, for a box on a plain hull that is far larger. */
static bool try_hull_facet(const hull_pair *pair, core_axis *found) {
    const uint32_t count = pair->incident.surface->facet_count;
    const triple center = triple_to_local(&pair->axes, triple_negate(pair->offset));
    facet_plane planes[FEW_FACETS];
    facet_plane nearest = {{{0, 0, 0}}, 0};
    int64_t highest = INT64_MIN;
    for (uint32_t i = 0; i < count; i++) {
        planes[i] = polyhedron_plane(&pair->incident, i);
        if (height_over_plane(&planes[i], center) > highest) {
            highest = height_over_plane(&planes[i], center);
            nearest = planes[i];
        }
    }
    found->normal = triple_negate(triple_to_world(&pair->axes, nearest.normal));
    triple vertex =
        polyhedron_vertex(&pair->reference, polyhedron_support(&pair->reference, found->normal));
    vertex = triple_add(center, triple_to_local(&pair->axes, vertex));
    found->gap = height_over_plane(&nearest, vertex);
    const triple foot = triple_advance(vertex, nearest.normal, -found->gap);
    found->on_incident = triple_to_world(&pair->axes, foot);
    uint32_t exposed = 0;
    for (uint32_t i = 0; i < count; i++) {
        exposed += height_over_plane(&planes[i], found->gap > 0 ? foot : vertex) >
                   min64(found->gap, 0) - noise_of(pair);
    }
    return exposed == 1;
}

static bool try_face(const solid_pair *pair, const hull_pair *hulls, core_axis *found) {
    bool is_hull_large = solid_span(pair->incident) > LARGE_RATIO * solid_span(pair->reference) &&
                         hulls->incident.surface->facet_count <= FEW_FACETS;
    return is_hull_large ? try_hull_facet(hulls, found)
                         : try_box_face(hulls, pair->reference_half, found);
}

/* From the nearest point of the middle of a box, which is a segment for a rod and a rectangle for a
 * slab. */
static triple from_middle(triple point, triple half) {
    int64_t least = min64(min64(half.at[0], half.at[1]), half.at[2]);
    return triple_beyond(point, triple_sub(half, (triple){{least, least, least}}));
}

/* A guess at the normal, from the middle of the larger shape. */
static triple first_bearing(const solid_pair *pair, const hull_pair *hulls) {
    if (!are_polyhedra(pair) || solid_span(pair->reference) >= solid_span(pair->incident)) {
        return bearing_of(from_middle(hulls->offset, pair->reference_half));
    }
    triple apart = from_middle(triple_to_local(&hulls->axes, hulls->offset), pair->incident_half);
    return bearing_of(triple_to_world(&hulls->axes, apart));
}

/* False if the gap is surely over the limit. */
static bool separate_cores(const solid_pair *pair, const hull_pair *hulls, int64_t limit,
                           core_axis *found) {
    if (pair->reference->kind == RTK_SHAPE_BOX &&
        (try_face(pair, hulls, found) || found->gap > limit)) {
        return true;
    }
    gjk_outcome outcome = rtk_gjk(hulls, first_bearing(pair, hulls), limit, found);
    if (outcome == GJK_ROUGH) {
        rtk_refine_overlap(hulls, found);
    }
    return outcome != GJK_TOO_FAR;
}

bool rtk_separate_hulls(const solid_pair *pair, int64_t limit, separating_axis *found) {
    hull_pair hulls = hull_pair_at(pair, found->offset);
    core_axis cores;
    if (!separate_cores(pair, &hulls, limit + pair->radii, &cores)) {
        return false;
    }
    found->feature = FEATURE_ROUND;
    found->normal = cores.normal;
    found->gap = cores.gap - pair->radii;
    found->anchor = triple_advance(cores.on_incident, cores.normal, -pair->incident_radius);
    return found->gap <= limit;
}

void rtk_closest_of_hulls(const solid_pair *pair, triple offset, local_manifold *result) {
    separating_axis at = {.offset = offset};
    rtk_separate_hulls(pair, NO_LIMIT, &at);
    result->normal = at.normal;
    result->count = 1;
    result->points[0] = (local_point){at.anchor, at.gap};
}
