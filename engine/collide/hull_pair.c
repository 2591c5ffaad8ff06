/* How far apart a hull and another solid are. */
#include "engine/collide/hull_pair.h"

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
        (try_box_face(hulls, pair->reference_half, found) || found->gap > limit)) {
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
