#include "engine/shape/sphere.h"

#include "engine/shape/ray.h"
#include "fixed/trig.h"

rtk_shape_def rtk_sphere(fix16_t radius) {
    return rtk_default_shape((rtk_geometry){.kind = RTK_SHAPE_SPHERE, .radius = radius});
}

static void take_geometry(solid *s, const rtk_geometry *geometry) {
    s->radius = geometry->radius;
}

static rtk_geometry geometry(const solid *s) {
    return rtk_sphere(s->radius).geometry;
}

static bool is_valid(const solid *s, fix16_t largest) {
    return within(s->radius, LEAST_SIZE, largest) && (s->half.x | s->half.y | s->half.z) == 0;
}

static shape_measures measures(const solid *s) {
    return (shape_measures){fine_from_fix16(s->radius), s->radius, s->radius};
}

int64_t rtk_disc_area(fix16_t radius) {
    return rtk_mul_shift(area_of_sides(radius, radius), RTK_FINE_PI, FINE_BITS);
}

static shape_mass mass(const solid *s) {
    int64_t moment = 2 * area_of_sides(s->radius, s->radius) / 5;
    return (shape_mass){.volume =
                            volume_of_prism(rtk_disc_area(s->radius), (int64_t)4 * s->radius) / 3,
                        .moments = {moment, moment, moment}};
}

static rtk_fine3 extents(const solid *s) {
    rtk_fine radius = fine_from_fix16(s->radius);
    return (rtk_fine3){radius, radius, radius};
}

/* By Pythagoras, from the point of the line that is closest to the centre. */
bool rtk_enter_ball(triple origin, triple direction, int64_t radius, int64_t *distance) {
    int64_t abreast = -triple_dot(origin, direction);
    triple aside = triple_abs(triple_advance(origin, direction, abreast));
    if (triple_largest(aside) >= radius) {
        return false;
    }
    int excess = excess_bits(radius, SQUARE_BITS);
    int64_t square = (radius >> excess) * (radius >> excess) - triple_square(aside, excess);
    if (square <= 0) {
        return false;
    }
    int64_t half_chord = shift_up(rtk_sqrt64((uint64_t)square), excess);
    *distance = abreast - half_chord;
    return abreast + half_chord > 0;
}

static bool enter(const solid *s, const local_ray *ray, ray_entry *entry) {
    int64_t radius = fine_from_fix16(s->radius) >> ray->shift;
    if (!rtk_enter_ball(ray->origin, ray->direction, radius, &entry->distance)) {
        return false;
    }
    triple point = triple_advance(ray->origin, ray->direction, entry->distance);
    int64_t length = 0;
    entry->normal = triple_direction(point, &length);
    return true;
}

static rtk_fine3 support_point(const solid *s, vec3 direction) {
    return fine3_along(direction, fine_from_fix16(s->radius));
}

static shape_face supporting_face(const solid *s, vec3 direction) {
    return (shape_face){direction, 1, {support_point(s, direction)}};
}

const shape_type rtk_sphere_type = {
    .is_round = true,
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
