/* Baking, saving and loading a hull. Its content is its vertices in rising order, and all else is
 * derived from those. */
#include <inttypes.h>

#include "engine/base/error.h"
#include "engine/base/memory.h"
#include "engine/shape/hull.h"

enum {
    LEAST_VERTICES = 4
};

static rtk_status refuse_flat(rtk_error *error) {
    return fail_with(error, RTK_BAD_GEOMETRY,
                     "the points of the hull are flat: each face must be at least 1 mm from the "
                     "centre of mass");
}

static rtk_status refuse_huge(rtk_error *error) {
    return fail_with(error, RTK_BAD_SIZE,
                     "the hull is too large: its points must lie within %d m of its centre of mass",
                     LARGEST_SIZE / RTK_ONE);
}

/* Whether it is small enough for exact arithmetic. */
static bool is_narrow(point_cloud cloud) {
    triple low = {{0, 0, 0}};
    triple high = low;
    for (uint32_t i = 1; i < cloud.count; i++) {
        triple at = steps_between(cloud.points[0], cloud.points[i]);
        for (int axis = 0; axis < 3; axis++) {
            low.at[axis] = min64(low.at[axis], at.at[axis]);
            high.at[axis] = max64(high.at[axis], at.at[axis]);
        }
    }
    return triple_largest(triple_sub(high, low)) <= 2 * (int64_t)LARGEST_SIZE;
}

/* Moves the centre to the origin, and returns the half extents about it. */
static rtk_vec3 center_points(triangulation *hull, rtk_vec3 center) {
    rtk_vec3 half = {0, 0, 0};
    for (uint32_t i = 0; i < hull->point_count; i++) {
        vec3 at = triple_narrow(steps_between(center, hull->points[i]));
        hull->points[i] = (rtk_vec3){at.x, at.y, at.z};
        half = (rtk_vec3){max32(half.x, max32(at.x, -at.x)), max32(half.y, max32(at.y, -at.y)),
                          max32(half.z, max32(at.z, -at.z))};
    }
    return half;
}

static void measure_radii(baked_hull *made) {
    const hull_surface *surface = &made->surface;
    made->inner_radius = INT64_MAX;
    for (uint32_t i = 0; i < surface->facet_count; i++) {
        made->inner_radius = min64(made->inner_radius, projected_length(surface->facets[i].offset));
    }
    for (uint32_t i = 0; i < surface->vertex_count; i++) {
        made->outer_radius =
            max64(made->outer_radius, rtk_length_of(fine3_from_fix16(surface->vertices[i])));
    }
}

/* From a triangulation whose points are all corners, which it spoils. */
static rtk_status derive(triangulation *hull, const rtk_allocator *allocator, rtk_baked **result,
                         rtk_error *error) {
    rtk_vec3 center = rtk_hull_centroid(hull);
    rtk_vec3 half = center_points(hull, center);
    if (max32(max32(half.x, half.y), half.z) > LARGEST_SIZE) {
        return refuse_huge(error);
    }
    baked_hull *made = rtk_build_surface(hull, allocator);
    if (made == NULL) {
        return report_status(error, RTK_NO_MEMORY);
    }
    measure_radii(made);
    if (made->inner_radius < fine_from_fix16(LEAST_HULL_THICKNESS)) {
        rtk_release(allocator, made);
        return refuse_flat(error);
    }
    made->head = (rtk_baked){.kind = RTK_SHAPE_HULL, .center = center, .half = half};
    made->spread = rtk_hull_spread(hull, half);
    *result = &made->head;
    return RTK_OK;
}

/* Keeps only the corners, in rising order, and gives them their triangles. */
static void make_canonical(triangulation *hull) {
    uint32_t count = 0;
    for (uint64_t left = rtk_find_corners(hull); left != 0; left &= left - 1) {
        rtk_vec3 corner = hull->points[lowest_bit(left)];
        uint32_t at = count++;
        for (; at > 0 && comes_first(corner, hull->points[at - 1]); at--) {
            hull->points[at] = hull->points[at - 1];
        }
        hull->points[at] = corner;
    }
    hull->point_count = count;
    rtk_triangulate(hull);
}

static rtk_status check_def(const rtk_hull_def *def, rtk_error *error) {
    if (def == NULL || !reserved_is_zero(def) || (def->points == NULL && def->point_count > 0)) {
        return report_status(error, RTK_BAD_ARGUMENT);
    }
    if (!within(def->max_vertices, LEAST_VERTICES, RTK_MAX_HULL_VERTICES)) {
        return fail_with(error, RTK_BAD_ARGUMENT, "a hull has %d to %d vertices, not %" PRIu32,
                         LEAST_VERTICES, RTK_MAX_HULL_VERTICES, def->max_vertices);
    }
    if (def->point_count > RTK_MAX_HULL_POINTS) {
        return fail_with(error, RTK_LIMIT_REACHED,
                         "a hull is made from at most %d points, not %" PRIu32, RTK_MAX_HULL_POINTS,
                         def->point_count);
    }
    if (def->point_count < LEAST_VERTICES) {
        return fail_with(error, RTK_BAD_GEOMETRY,
                         "a hull needs at least %d points that are not flat, and has %" PRIu32,
                         LEAST_VERTICES, def->point_count);
    }
    return is_narrow((point_cloud){def->points, def->point_count}) ? RTK_OK : refuse_huge(error);
}

static rtk_status bake(const rtk_hull_def *def, const rtk_allocator *allocator, rtk_baked **made,
                       rtk_hull_report *report, rtk_error *error) {
    triangulation hull;
    fix16_t shortfall =
        rtk_quickhull((point_cloud){def->points, def->point_count}, def->max_vertices, &hull);
    if (hull.point_count < LEAST_VERTICES) {
        return refuse_flat(error);
    }
    make_canonical(&hull);
    *report = (rtk_hull_report){.vertex_count = hull.point_count, .shortfall = shortfall};
    rtk_status status = derive(&hull, allocator, made, error);
    return status == RTK_OK ? rtk_baked_finish(*made, allocator, error) : status;
}

rtk_hull_def rtk_hull_defaults(void) {
    return (rtk_hull_def){.max_vertices = RTK_MAX_HULL_VERTICES};
}

rtk_status rtk_bake_hull(const rtk_hull_def *def, const rtk_allocator *allocator, rtk_baked **baked,
                         rtk_hull_report *report, rtk_error *error) {
    rtk_baked *made = NULL;
    rtk_hull_report found;
    bool callable = baked != NULL && accept_allocator(&allocator);
    rtk_status status = callable ? check_def(def, error) : report_status(error, RTK_BAD_ARGUMENT);
    if (status == RTK_OK) {
        status = bake(def, allocator, &made, &found, error);
    }
    if (status != RTK_OK) {
        return status;
    }
    *baked = made;
    if (report != NULL) {
        *report = found;
    }
    return RTK_OK;
}

static const hull_surface *surface_of(const rtk_baked *baked) {
    static const hull_surface none = {0};
    return baked != NULL && baked->kind == RTK_SHAPE_HULL ? &hull_of(baked)->surface : &none;
}

uint32_t rtk_hull_vertices(const rtk_baked *hull, rtk_vec3 *vertices, uint32_t capacity) {
    const hull_surface *surface = surface_of(hull);
    for (uint32_t i = 0; vertices != NULL && i < surface->vertex_count && i < capacity; i++) {
        rtk_vec3 at = surface->vertices[i];
        vertices[i] =
            (rtk_vec3){hull->center.x + at.x, hull->center.y + at.y, hull->center.z + at.z};
    }
    return surface->vertex_count;
}

/* Each facet is a fan about its first vertex. */
uint32_t rtk_hull_triangles(const rtk_baked *hull, uint32_t *indices, uint32_t capacity) {
    const hull_surface *surface = surface_of(hull);
    uint32_t count = 0;
    for (uint32_t i = 0; i < surface->side_count; i++) {
        const hull_side *side = &surface->sides[i];
        uint8_t hub = surface->sides[surface->facets[side->facet].first_side].from;
        if (side->from != hub && side->to != hub && count++ < capacity && indices != NULL) {
            *indices++ = hub;
            *indices++ = side->from;
            *indices++ = side->to;
        }
    }
    return count;
}

static void write_hull(const rtk_baked *baked, byte_writer *out) {
    rtk_vec3 vertices[RTK_MAX_HULL_VERTICES] = {{0, 0, 0}};
    uint32_t count = rtk_hull_vertices(baked, vertices, RTK_MAX_HULL_VERTICES);
    write_u8(out, (uint8_t)count);
    for (uint32_t i = 0; i < count; i++) {
        write_u32(out, (uint32_t)vertices[i].x);
        write_u32(out, (uint32_t)vertices[i].y);
        write_u32(out, (uint32_t)vertices[i].z);
    }
}

/* False unless they are in range and in order. */
static bool read_vertices(byte_reader *in, triangulation *hull) {
    hull->point_count = read_u8(in);
    bool sound = within(hull->point_count, LEAST_VERTICES, RTK_MAX_HULL_VERTICES);
    for (uint32_t i = 0; sound && i < hull->point_count; i++) {
        rtk_vec3 *at = &hull->points[i];
        at->x = (fix16_t)read_u32(in);
        at->y = (fix16_t)read_u32(in);
        at->z = (fix16_t)read_u32(in);
        sound = !in->failed && (i == 0 || comes_first(at[-1], *at));
    }
    return sound && is_narrow((point_cloud){hull->points, hull->point_count});
}

static rtk_status read_hull(byte_reader *in, const rtk_allocator *allocator, rtk_baked **made,
                            rtk_error *error) {
    triangulation hull;
    if (!read_vertices(in, &hull)) {
        return fail_with(error, RTK_DAMAGED_DATA, "the hull's vertices are out of range or order");
    }
    rtk_triangulate(&hull);
    if (rtk_find_corners(&hull) != all_points(&hull)) {
        return fail_with(error, RTK_DAMAGED_DATA, "a vertex of the hull is not a corner");
    }
    rtk_status status = derive(&hull, allocator, made, error);
    if (status == RTK_OK || status == RTK_NO_MEMORY) {
        return status;
    }
    return fail_with(error, RTK_DAMAGED_DATA, "the hull is flat or too large");
}

static void destroy_hull(rtk_baked *baked, const rtk_allocator *allocator) {
    rtk_release(allocator, baked);
}

const baked_type rtk_baked_hull_type = {write_hull, read_hull, destroy_hull};
