#include "engine/collide/polyhedron_flight.h"

#include "engine/collide/surface.h"

/* The room that a triangle may need beside the flight, for the fence to judge it. */
#define FENCE_ROOM fine_from_fix16(RTK_INT(4))

bool rtk_begin_polyhedron_flight(polyhedron_flight *made, const flight *f) {
    const solid *s = f->start;
    if (!is_polyhedron(s) || !fine3_within(f->turn, FINE_ONE / 2)) {
        return false;
    }
    made->flight = f;
    made->shape = polyhedron_of(s, 0);
    made->travel = triple_to_local(&s->axes, triple_from_fine(f->travel, 0));
    made->turn = triple_to_local(&s->axes, triple_from_fine(f->turn, FINE_BITS - UNIT_BITS));
    made->clear = CONTACT_MARGIN + f->bulge + times_unit(f->swing, triple_largest(made->turn));
    const polyhedron shape = made->shape;
    for (uint32_t i = 0; i < shape.surface->vertex_count; i++) {
        made->vertices[i] = polyhedron_vertex(&shape, i);
    }
    return true;
}

/* What the turn adds to a direction, to the first order. */
static ALWAYS_INLINE triple turning_of(const polyhedron_flight *f, triple direction) {
    return triple_of(vec3_cross(triple_narrow(f->turn), triple_narrow(direction), UNIT_BITS));
}

void rtk_trim_flight_bounds(const polyhedron_flight *f, int axis, bounds *box) {
    const solid *s = f->flight->start;
    const triple at_start = {{triple_of(s->axes.x).at[axis], triple_of(s->axes.y).at[axis],
                              triple_of(s->axes.z).at[axis]}};
    const triple at_end = triple_sub(at_start, turning_of(f, at_start));
    const int64_t travel = triple_dot_wide(f->travel, at_start);
    int64_t least = 0;
    int64_t most = 0;
    for (uint32_t i = 0; i < f->shape.surface->vertex_count; i++) {
        int64_t start = triple_dot_wide(f->vertices[i], at_start);
        int64_t end = triple_dot_wide(f->vertices[i], at_end) + travel;
        least = min64(least, min64(start, end));
        most = max64(most, max64(start, end));
    }
    const int shift = FINE_BITS - BOUNDS_BITS;
    const rtk_fine center = triple_from_fine(s->center, 0).at[axis];
    triple low = triple_of(box->low);
    triple high = triple_of(box->high);
    low.at[axis] = max64(low.at[axis], (center + (least >> UNIT_BITS) - f->clear) >> shift);
    high.at[axis] = min64(high.at[axis], ((center + (most >> UNIT_BITS) + f->clear) >> shift) + 1);
    *box = (bounds){triple_narrow(low), triple_narrow(high)};
}

static void find_planes(polyhedron_flight *f) {
    const hull_surface *hull = f->shape.surface;
    for (uint32_t i = 0; i < hull->facet_count; i++) {
        triple normal = polyhedron_normal(&f->shape, i);
        triple corner = f->vertices[hull->sides[hull->facets[i].first_side].from];
        f->planes[i] = (facet_plane){normal, triple_dot(corner, normal)};
    }
}

/* Of the planes of the facets, or of as many as it holds, taken evenly. */
void rtk_put_up_fence(polyhedron_flight *f, const solid *surface) {
    const solid *s = f->flight->start;
    f->is_surface_turned = is_turned(surface);
    f->axes = s->axes;
    if (f->is_surface_turned) {
        mat3 inverse = mat3_transpose(&surface->axes);
        f->axes = mat3_multiply(&inverse, &s->axes);
    }
    f->likeliest = 0;
    find_planes(f);
    const uint32_t count = f->shape.surface->facet_count;
    const uint32_t stride = (count + FENCE_PLANES - 1) / FENCE_PLANES;
    f->fence = open_fence(surface, s->center, solid_span(s) + FENCE_ROOM);
    for (uint32_t i = 0, place = 0; i < count; i += stride, place++) {
        set_fence_plane(&f->fence, place, triple_narrow(f->planes[i].normal),
                        f->planes[i].offset + f->clear);
    }
    rtk_sweep_fence(&f->fence, triple_to_fine(f->travel, 0), triple_narrow(f->turn),
                    fine3_from_fix16(s->half));
    rtk_turn_fence(&f->fence, &f->axes);
}

/* For a plane that the polyhedron lies behind, and that moves with it. */
static bool ends_clear_of(const polyhedron_flight *f, const facet_plane *plane) {
    facet_plane end = {triple_add(plane->normal, turning_of(f, plane->normal)),
                       plane->offset + triple_dot(f->travel, plane->normal)};
    return lowest_of(heights_over(&end, f->triangle.corners)) > f->clear;
}

static ALWAYS_INLINE bool is_ruled_out_by_its_plane(polyhedron_flight *f, const solid *triangle) {
    triple normal = triple_of(triangle->triangle.normal);
    f->triangle.normal = triple_to_local(&f->axes, normal);
    triple down = triple_negate(f->triangle.normal);
    f->height = -triple_dot(triple_add(f->offset, triangle_corner(triangle, 0, 0)), normal);
    f->lowest = polyhedron_support(&f->shape, down);
    f->clearance = f->height - triple_dot(f->vertices[f->lowest], down);
    if (f->clearance <= f->clear) {
        return false;
    }
    rtk_fine descent = triple_dot(f->travel, down);
    return f->clearance - descent - f->flight->swing > CONTACT_MARGIN ||
           f->height - descent - extent_along(&f->shape, triple_sub(down, turning_of(f, down))) >
               f->clear;
}

static ALWAYS_INLINE bool is_ruled_out_by_a_facet(polyhedron_flight *f) {
    const uint32_t count = f->shape.surface->facet_count;
    uint32_t i = f->likeliest;
    do {
        triple heights = heights_over(&f->planes[i], f->triangle.corners);
        if (lowest_of(heights) > f->clear && ends_clear_of(f, &f->planes[i])) {
            f->likeliest = i;
            return true;
        }
        note_facet(&f->facets[i], &f->planes[i], heights);
        i = i + 1 < count ? i + 1 : 0;
    } while (i != f->likeliest);
    return false;
}

bool rtk_rule_out(polyhedron_flight *f, const solid *triangle) {
    rtk_fine3 offset = fine3_sub(triangle->center, f->flight->start->center);
    f->is_measured = solid_span(triangle) + fine3_taxicab(offset) < INT64_C(1) << SPAN_BITS;
    if (!f->is_measured) {
        return false;
    }
    f->offset = triple_from_fine(offset, 0);
    if (f->is_surface_turned) {
        f->offset = triple_to_local(&triangle->axes, f->offset);
    }
    if (is_ruled_out_by_its_plane(f, triangle)) {
        return true;
    }
    f->triangle.has_ridge = has_ridge(triangle);
    const bool may_be_ghost = f->triangle.has_ridge && f->height >= 0;
    UNROLLED
    for (int i = 0; i < 3; i++) {
        triple corner = triple_add(f->offset, triangle_corner(triangle, i, 0));
        f->triangle.corners[i] = triple_to_local(&f->axes, corner);
    }
    f->may_span = true;
    return (may_be_ghost && rtk_is_nearer_beyond(f, triangle)) || is_ruled_out_by_a_facet(f);
}

static void publish(const mat3 *axes, const separating_axis *at, const local_manifold *found,
                    manifold *result) {
    result->normal = triple_narrow(triple_to_world(axes, at->normal));
    result->count = found->count;
    triple offset = triple_to_world(axes, at->offset);
    for (uint32_t i = 0; i < found->count; i++) {
        int64_t separation = found->points[i].separation;
        triple on_triangle = triple_to_world(axes, found->points[i].anchor);
        triple on_shape =
            triple_advance(triple_add(offset, on_triangle), triple_of(result->normal), -separation);
        result->points[i] = (manifold_point){triple_to_fine(on_shape, 0),
                                             triple_to_fine(on_triangle, 0), separation};
    }
}

static bool edges_end_clear(const polyhedron_flight *f, const separating_axis *at) {
    facet_plane plane = {at->normal, 0};
    plane.offset = lowest_of(heights_over(&plane, f->triangle.corners)) - at->gap;
    return ends_clear_of(f, &plane);
}

/* The solver looks a little beyond the end of the flight. */
flyby rtk_collide_measured(polyhedron_flight *f, const solid *triangle, rtk_fine touch,
                           manifold *result) {
    const solid *s = f->flight->start;
    int64_t preference =
        preference_for(fine_from_fix16(min32(min32(s->half.x, s->half.y), s->half.z)), 0);
    f->triangle.noise = noise_of_triangle(triangle, 0);
    separating_axis at;
    at.feature = FEATURE_INCIDENT_FACE;
    at.normal = triple_negate(f->triangle.normal);
    at.gap = f->clearance;
    rtk_try_other_axes(&f->shape, f->facets, preference + f->triangle.noise, &at);
    if (at.feature == FEATURE_EDGES && at.gap > f->clear && edges_end_clear(f, &at)) {
        return FLYBY_CLEAR;
    }
    int64_t closing = max64(triple_dot(f->travel, at.normal), 0);
    if (at.gap > touch && at.gap < closing + closing / 2) {
        return FLYBY_SWEEP;
    }
    const bool is_across_ridge =
        at.feature == FEATURE_EDGES && f->triangle.has_ridge && at.gap >= -LARGEST_STEP;
    const flyby kind = is_across_ridge ? rtk_judge_ridge(f, triangle, &at) : FLYBY_NEAR;
    if (kind == FLYBY_CLEAR) {
        return kind;
    }
    at.offset = triple_to_local(&f->axes, f->offset);
    local_manifold found;
    found.normal = at.normal;
    rtk_clip_triangle(&f->shape, &f->triangle, &at, CONTACT_MARGIN + f->flight->swing + closing,
                      preference, &found);
    publish(&s->axes, &at, &found, result);
    return found.count > 0 || at.gap > 0 ? kind : FLYBY_SWEEP;
}
