#include "engine/shape/box.h"

#include "engine/shape/ray.h"

rtk_shape_def rtk_box(rtk_vec3 half_extents) {
    return rtk_default_shape((rtk_geometry){.kind = RTK_SHAPE_BOX, .half_extents = half_extents});
}

static void take_geometry(solid *s, const rtk_geometry *geometry) {
    s->half = geometry->half_extents;
}

static rtk_geometry geometry(const solid *s) {
    return rtk_box(s->half).geometry;
}

static bool is_valid(const solid *s, fix16_t largest) {
    return s->radius == 0 && within(s->half.x, LEAST_SIZE, largest) &&
           within(s->half.y, LEAST_SIZE, largest) && within(s->half.z, LEAST_SIZE, largest);
}

static shape_measures measures(const solid *s) {
    return (shape_measures){rtk_length_of(fine3_from_fix16(s->half)),
                            min32(min32(s->half.x, s->half.y), s->half.z), 0};
}

static shape_mass mass(const solid *s) {
    int64_t x = area_of_sides(s->half.x, s->half.x);
    int64_t y = area_of_sides(s->half.y, s->half.y);
    int64_t z = area_of_sides(s->half.z, s->half.z);
    return (shape_mass){.volume =
                            8 * volume_of_prism(area_of_sides(s->half.x, s->half.y), s->half.z),
                        .moments = {(y + z) / 3, (x + z) / 3, (x + y) / 3}};
}

/* Along a world axis, given that component of each of its own axes. */
static ALWAYS_INLINE rtk_fine extent(const solid *s, unit x, unit y, unit z) {
    return projected_length(abs64(x) * s->half.x + abs64(y) * s->half.y + abs64(z) * s->half.z);
}

static rtk_fine3 extents(const solid *s) {
    const mat3 *m = &s->axes;
    return (rtk_fine3){extent(s, m->x.x, m->y.x, m->z.x), extent(s, m->x.y, m->y.y, m->z.y),
                       extent(s, m->x.z, m->y.z, m->z.z)};
}

/* The slab method: the line is inside where it is between all three pairs of planes. */
static bool enter(const solid *s, const local_ray *ray, ray_entry *entry) {
    triple half = triple_from_fine(fine3_from_fix16(s->half), ray->shift);
    int64_t first = INT64_MIN;
    int64_t last = INT64_MAX;
    int face = 0;
    for (int axis = 0; axis < 3; axis++) {
        int64_t rate = abs64(ray->direction.at[axis]);
        int64_t middle = signed_like(-ray->origin.at[axis], ray->direction.at[axis]);
        if (middle + half.at[axis] <= 0 || (rate == 0 && middle >= half.at[axis])) {
            return false;
        }
        if (rate > 0) {
            int64_t near = over_unit(middle - half.at[axis], rate);
            face = near > first ? axis : face;
            first = max64(first, near);
            last = min64(last, over_unit(middle + half.at[axis], rate));
        }
    }
    entry->distance = first;
    entry->normal = triple_on_axis(face, signed_like(-UNIT_ONE, ray->direction.at[face]));
    return first < last;
}

/* The corner that has these signs in the box's own frame. */
static rtk_fine3 corner_towards(const solid *s, triple signs) {
    triple half = triple_from_fine(fine3_from_fix16(s->half), 0);
    return fine3_to_world(&s->axes, triple_to_fine(triple_corner(half, signs), 0));
}

static rtk_fine3 support_point(const solid *s, vec3 direction) {
    return corner_towards(s, triple_of(mat3_to_local(&s->axes, direction)));
}

static shape_face supporting_face(const solid *s, vec3 direction) {
    static const int8_t around[4][2] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    triple local = triple_of(mat3_to_local(&s->axes, direction));
    int axis = triple_main_axis(local);
    int64_t side = signed_like(1, local.at[axis]);
    vec3 normal = triple_narrow(triple_on_axis(axis, side * UNIT_ONE));
    shape_face face = {.normal = mat3_to_world(&s->axes, normal), .count = 4};
    for (uint32_t i = 0; i < face.count; i++) {
        triple signs = triple_on_axis(axis, side);
        signs.at[next_axis(axis)] = (int64_t)around[i][0];
        signs.at[previous_axis(axis)] = side * around[i][1];
        face.corners[i] = corner_towards(s, signs);
    }
    return face;
}

const shape_type rtk_box_type = {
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
