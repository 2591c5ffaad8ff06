#include "engine/shape/cylinder.h"

#include "engine/shape/capsule.h"
#include "engine/shape/ray.h"
#include "engine/shape/sphere.h"

rtk_shape_def rtk_cylinder(fix16_t radius, fix16_t half_height) {
    return rtk_default_shape(
        (rtk_geometry){.kind = RTK_SHAPE_CYLINDER, .radius = radius, .half_height = half_height});
}

static void take_geometry(solid *s, const rtk_geometry *geometry) {
    s->half = (rtk_vec3){geometry->radius, geometry->half_height, geometry->radius};
}

static rtk_geometry geometry(const solid *s) {
    return rtk_cylinder(s->half.x, s->half.y).geometry;
}

static bool is_valid(const solid *s, fix16_t largest) {
    return within(s->half.x, LEAST_SIZE, largest) && within(s->half.y, LEAST_SIZE, largest) &&
           s->half.z == s->half.x && s->radius == 0;
}

static shape_measures measures(const solid *s) {
    rtk_fine3 rim = {fine_from_fix16(s->half.x), fine_from_fix16(s->half.y), 0};
    return (shape_measures){rtk_length_of(rim), min32(s->half.x, s->half.y), s->half.x};
}

static shape_mass mass(const solid *s) {
    int64_t r = area_of_sides(s->half.x, s->half.x);
    int64_t across = r / 4 + area_of_sides(s->half.y, s->half.y) / 3;
    return (shape_mass){.volume = 2 * volume_of_prism(rtk_disc_area(s->half.x), s->half.y),
                        .moments = {across, r / 2, across}};
}

/* Along a world axis, given that component of its own axis and then the other two. */
static rtk_fine extent(const solid *s, int64_t along, int64_t first, int64_t second) {
    int64_t sine = (int64_t)rtk_sqrt64((uint64_t)(first * first + second * second));
    return projected_length(abs64(along) * s->half.y + sine * s->half.x);
}

static rtk_fine3 extents(const solid *s) {
    vec3 a = s->axes.y;
    return (rtk_fine3){extent(s, a.x, a.y, a.z), extent(s, a.y, a.z, a.x),
                       extent(s, a.z, a.x, a.y)};
}

static triple without_height(triple v) {
    return (triple){{v.at[0], 0, v.at[2]}};
}

/* For a line that is already within the tube of the side when it comes to a cap's plane, unless it
 * has left again. Asking only that leaves no crack along the rim. */
static bool enter_cap(const local_ray *ray, triple half, int64_t end, ray_entry *entry) {
    int64_t descent = signed_like(-ray->direction.at[1], end);
    if (descent <= 0) {
        return false;
    }
    entry->distance = over_unit(max64(abs64(ray->origin.at[1]) - half.at[1], 0), descent);
    entry->normal = triple_on_axis(1, signed_like(UNIT_ONE, end));
    if (entry->distance >= NO_LIMIT) {
        return false;
    }
    triple point = without_height(triple_advance(ray->origin, ray->direction, entry->distance));
    return triple_dot_wide(point, ray->direction) < 0 ||
           rtk_length_of(triple_to_fine(point, 0)) < half.at[0];
}

/* A line that meets the tube beyond one end can only enter the cap at that end. */
static bool enter(const solid *s, const local_ray *ray, ray_entry *entry) {
    triple half = triple_from_fine(fine3_from_fix16(s->half), ray->shift);
    if (!rtk_enter_tube(ray, half.at[0], &entry->distance)) {
        return false;
    }
    triple point = triple_advance(ray->origin, ray->direction, max64(entry->distance, 0));
    if (abs64(point.at[1]) >= half.at[1]) {
        return enter_cap(ray, half, point.at[1], entry);
    }
    int64_t length = 0;
    entry->normal = triple_direction(without_height(point), &length);
    return true;
}

triple rtk_across_axis(triple axis, triple v, int64_t *length) {
    triple tangent = triple_direction(exact_cross(axis, v), length);
    *length = shift_down(*length, UNIT_BITS);
    return unit_cross(tangent, axis);
}

/* A rim is level if it dips by less than a step of Q16.16, or 15 micrometres. The tangent of half
 * the angle between two points is the tilt that lands the second, over the sine of the lean. */
rim_points rtk_rim_points(triple axis, triple spoke, fix16_t radius, triple down) {
    int64_t lean = 0;
    triple lowest = rtk_across_axis(axis, down, &lean);
    int64_t tangent = ratio_of(RIM_TILT, max64(lean, RIM_TILT));
    int64_t sine = over_unit(2 * tangent, UNIT_ONE + times_unit(tangent, tangent));
    return (rim_points){lean * radius > UNIT_ONE ? lowest : spoke,
                        UNIT_ONE - times_unit(tangent, sine), sine};
}

/* On the rim at the end that has the sign of `end`. */
static rtk_fine3 rim_point(const solid *s, int64_t end, triple spoke) {
    return fine3_add(fine3_along(s->axes.y, signed_like(fine_from_fix16(s->half.y), end)),
                     fine3_along(triple_narrow(spoke), fine_from_fix16(s->half.x)));
}

static rtk_fine3 support_point(const solid *s, vec3 direction) {
    int64_t sine = 0;
    return rim_point(s, vec3_dot_wide(direction, s->axes.y),
                     rtk_across_axis(triple_of(s->axes.y), triple_of(direction), &sine));
}

/* A line of the side, or a cap's rim_points. */
static shape_face supporting_face(const solid *s, vec3 direction) {
    triple axis = triple_of(s->axes.y);
    unit rise = vec3_dot(direction, s->axes.y);
    rim_points rim = rtk_rim_points(axis, triple_of(s->axes.x), s->half.x, triple_of(direction));
    if (abs64(rise) < CAP_COSINE) {
        return (shape_face){
            triple_narrow(rim.spoke), 2, {rim_point(s, -1, rim.spoke), rim_point(s, 1, rim.spoke)}};
    }
    triple normal = rise < 0 ? triple_negate(axis) : axis;
    triple ahead = triple_along(rim.spoke, rim.cosine);
    triple aside = triple_along(unit_cross(normal, rim.spoke), rim.sine);
    return (shape_face){triple_narrow(normal),
                        4,
                        {rim_point(s, rise, rim.spoke),
                         rim_point(s, rise, triple_add(ahead, aside)),
                         rim_point(s, rise, triple_negate(rim.spoke)),
                         rim_point(s, rise, triple_sub(ahead, aside))}};
}

const shape_type rtk_cylinder_type = {
    .has_rims = true,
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
