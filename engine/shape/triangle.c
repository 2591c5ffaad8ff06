#include "engine/shape/triangle.h"

#include "engine/shape/ray.h"

enum {
    /* A ray may miss by this much, in its own format, and by a 2^24th of the triangle's size. That
     * is more than rounding leaves between two neighbours. */
    RAY_TOLERANCE = 16,
    RAY_TOLERANCE_BITS = 24,
};

vec3 rtk_normal_of(const rtk_vec3 corners[3]) {
    rtk_fine3 area = area_vector(corners);
    if ((area.x | area.z) == 0) {
        return (vec3){0, area.y < 0 ? -UNIT_ONE : UNIT_ONE, 0};
    }
    int64_t size = 0;
    return rtk_direction_of(area, &size);
}

void rtk_outline_of(const solid *s, int shift, outline *made) {
    made->normal = triple_of(s->triangle.normal);
    for (int i = 0; i < 3; i++) {
        made->corners[i] = triangle_corner(s, i, shift);
    }
    for (int i = 0; i < 3; i++) {
        triple edge = triple_sub(made->corners[next_axis(i)], made->corners[i]);
        made->along[i] = triple_direction(edge, &made->lengths[i]);
        made->outward[i] =
            triple_of(vec3_cross(triple_narrow(made->along[i]), s->triangle.normal, UNIT_BITS));
    }
}

/* The second test keeps the tolerance from growing at a sharp corner. */
bool rtk_is_over_face(const outline *o, triple point, int64_t tolerance) {
    bool inside = true;
    bool beside = false;
    for (int i = 0; i < 3; i++) {
        int64_t beyond = beyond_edge(o, i, point);
        if (beyond > tolerance) {
            return false;
        }
        if (beyond > 0) {
            int64_t along = triple_dot(triple_sub(point, o->corners[i]), o->along[i]);
            inside = false;
            beside = beside || within(along, -tolerance, o->lengths[i] + tolerance);
        }
    }
    return inside || beside;
}

static shape_measures measures(const solid *s) {
    return (shape_measures){rtk_length_of(fine3_from_fix16(s->half)), 0, 0};
}

static rtk_fine3 corner_in_world(const solid *s, int corner) {
    return fine3_to_world(&s->axes, fine3_from_fix16(s->triangle.corners[corner]));
}

static rtk_fine3 extents(const solid *s) {
    rtk_fine3 most = {0, 0, 0};
    for (int i = 0; i < 3; i++) {
        rtk_fine3 corner = corner_in_world(s, i);
        most = (rtk_fine3){max64(most.x, abs64(corner.x)), max64(most.y, abs64(corner.y)),
                           max64(most.z, abs64(corner.z))};
    }
    return most;
}

/* Only from the front. */
static bool enter(const solid *s, const local_ray *ray, ray_entry *entry) {
    outline o;
    rtk_outline_of(s, ray->shift, &o);
    int64_t descent = -triple_dot(ray->direction, o.normal);
    int64_t height = height_over_face(&o, ray->origin);
    if (descent <= 0 || height < 0 || over_unit(height, descent) >= NO_LIMIT) {
        return false;
    }
    entry->distance = over_unit(height, descent);
    entry->normal = o.normal;
    int64_t tolerance = RAY_TOLERANCE + ((o.lengths[0] + o.lengths[1]) >> RAY_TOLERANCE_BITS);
    return rtk_is_over_face(&o, triple_advance(ray->origin, ray->direction, entry->distance),
                            tolerance);
}

static rtk_fine3 support_point(const solid *s, vec3 direction) {
    vec3 local = mat3_to_local(&s->axes, direction);
    int best = 0;
    int64_t furthest = INT64_MIN;
    for (int i = 0; i < 3; i++) {
        rtk_vec3 corner = s->triangle.corners[i];
        int64_t reach = vec3_dot_wide((vec3){corner.x, corner.y, corner.z}, local);
        best = reach > furthest ? i : best;
        furthest = max64(reach, furthest);
    }
    return corner_in_world(s, best);
}

/* It has no face but its front. */
static shape_face supporting_face(const solid *s, vec3 direction) {
    (void)direction;
    return (shape_face){triangle_normal(s),
                        3,
                        {corner_in_world(s, 0), corner_in_world(s, 1), corner_in_world(s, 2)}};
}

/* It is never a shape of its own, so it has no public form and no mass. */
const shape_type rtk_triangle_type = {
    .is_convex = true,
    .measures = measures,
    .extents = extents,
    .enter = enter,
    .next_part = rtk_only_part,
    .part = rtk_itself,
    .support_point = support_point,
    .supporting_face = supporting_face,
};
