#include "engine/shape/capsule.h"

#include "engine/shape/ray.h"
#include "engine/shape/sphere.h"

enum {
    /* A direction within this sine, about 3 degrees, of square to the segment faces its side. */
    SIDE_SINE = UNIT_ONE / 20
};

rtk_shape_def rtk_capsule(fix16_t radius, fix16_t half_height) {
    return rtk_default_shape(
        (rtk_geometry){.kind = RTK_SHAPE_CAPSULE, .radius = radius, .half_height = half_height});
}

static void take_geometry(solid *s, const rtk_geometry *geometry) {
    s->half.y = geometry->half_height;
    s->radius = geometry->radius;
}

static rtk_geometry geometry(const solid *s) {
    return rtk_capsule(s->radius, s->half.y).geometry;
}

static bool is_valid(const solid *s, fix16_t largest) {
    return within(s->radius, LEAST_SIZE, largest) && within(s->half.y, 0, largest) &&
           (s->half.x | s->half.z) == 0;
}

static shape_measures measures(const solid *s) {
    rtk_fine tip = rtk_length_of(fine3_from_fix16(s->half)) + fine_from_fix16(s->radius);
    return (shape_measures){tip, s->radius, s->radius};
}

/* A cylinder and two half balls, weighted by their shares of the volume. */
static shape_mass mass(const solid *s) {
    int64_t thirds = (int64_t)6 * s->half.y + (int64_t)4 * s->radius; /* of an equal cylinder */
    unit cylinder = (unit)((int64_t)6 * s->half.y * UNIT_ONE / thirds);
    unit caps = UNIT_ONE - cylinder;
    int64_t r = area_of_sides(s->radius, s->radius);
    int64_t y = area_of_sides(s->half.y, s->half.y);
    int64_t cap_offset = y + 3 * area_of_sides(s->half.y, s->radius) / 4;
    int64_t along = fine_scale(r / 2, cylinder) + fine_scale(2 * r / 5, caps);
    int64_t across = fine_scale(r / 4 + y / 3, cylinder) + fine_scale(2 * r / 5 + cap_offset, caps);
    return (shape_mass){.volume = volume_of_prism(rtk_disc_area(s->radius), thirds) / 3,
                        .moments = {across, along, across}};
}

static rtk_fine3 extents(const solid *s) {
    rtk_fine radius = fine_from_fix16(s->radius);
    return (rtk_fine3){projected_length(abs64(s->axes.y.x) * s->half.y) + radius,
                       projected_length(abs64(s->axes.y.y) * s->half.y) + radius,
                       projected_length(abs64(s->axes.y.z) * s->half.y) + radius};
}

bool rtk_enter_tube(const local_ray *ray, int64_t radius, int64_t *distance) {
    triple origin = {{ray->origin.at[0], 0, ray->origin.at[2]}};
    int64_t sine = 0;
    triple direction =
        triple_direction((triple){{ray->direction.at[0], 0, ray->direction.at[2]}}, &sine);
    int64_t flat = 0;
    if (!rtk_enter_ball(origin, direction, radius, &flat)) {
        return false;
    }
    *distance = flat < 0 ? -1 : over_unit(flat, sine);
    return *distance < NO_LIMIT;
}

/* A line that meets the tube beyond one end can only enter the ball at that end. */
static bool enter(const solid *s, const local_ray *ray, ray_entry *entry) {
    triple half = triple_from_fine(fine3_from_fix16(s->half), ray->shift);
    int64_t radius = fine_from_fix16(s->radius) >> ray->shift;
    int64_t height = 0;
    entry->distance = 0;
    if (half.at[1] > 0) {
        if (!rtk_enter_tube(ray, radius, &entry->distance)) {
            return false;
        }
        height = ray->origin.at[1] + times_unit(max64(entry->distance, 0), ray->direction.at[1]);
    }
    if (abs64(height) >= half.at[1]) {
        triple origin = ray->origin;
        origin.at[1] -= signed_like(half.at[1], height);
        if (!rtk_enter_ball(origin, ray->direction, radius, &entry->distance)) {
            return false;
        }
    }
    triple point = triple_advance(ray->origin, ray->direction, entry->distance);
    int64_t length = 0;
    entry->normal = triple_direction(triple_beyond(point, half), &length);
    return true;
}

/* On the ball at the end that has the sign of `side`. */
static rtk_fine3 point_at_end(const solid *s, int64_t side, vec3 direction) {
    return fine3_add(fine3_along(s->axes.y, signed_like(fine_from_fix16(s->half.y), side)),
                     fine3_along(direction, fine_from_fix16(s->radius)));
}

static rtk_fine3 support_point(const solid *s, vec3 direction) {
    return point_at_end(s, vec3_dot_wide(direction, s->axes.y), direction);
}

static shape_face supporting_face(const solid *s, vec3 direction) {
    unit rise = vec3_dot(direction, s->axes.y);
    if (abs64(rise) >= SIDE_SINE) {
        return (shape_face){direction, 1, {support_point(s, direction)}};
    }
    int64_t length = 0;
    vec3 across = vec3_sub(direction, vec3_scale(s->axes.y, rise, UNIT_BITS));
    across = rtk_direction_of(vec3_widen(across), &length);
    return (shape_face){across, 2, {point_at_end(s, -1, across), point_at_end(s, 1, across)}};
}

const shape_type rtk_capsule_type = {
    .is_convex = true,
    .take_geometry = take_geometry,
    .geometry = geometry,
    .is_valid = is_valid,
    .measures = measures,
    .mass = mass,
    .extents = extents,
    .enter = enter,
    .next_part = rtk_only_part,
    .part = rtk_itself,
    .support_point = support_point,
    .supporting_face = supporting_face,
};
