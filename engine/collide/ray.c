/* A ray against a solid, in closed form. */
#include "engine/collide/cast.h"
#include "engine/collide/pair.h"

/* In the solid's frame. */
typedef struct local_ray {
    triple origin;
    triple direction;
} local_ray;

/* Where the ray's line goes in: behind the origin, if that is inside. */
typedef struct entry {
    int64_t distance;
    triple normal;
} entry;

static bool enter_box(const local_ray *ray, triple half, entry *in) {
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
    in->distance = first;
    in->normal = triple_on_axis(face, signed_like(-UNIT_ONE, ray->direction.at[face]));
    return first < last;
}

/* The stretch of the line that is inside a ball about the origin, unless that is all behind. */
static bool cross_ball(triple origin, triple direction, int64_t radius, int64_t *first) {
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
    *first = abreast - half_chord;
    return abreast + half_chord > 0;
}

/* Where the line enters the endless cylinder about the y axis, or 0 if it starts inside that. */
static bool enter_cylinder(const local_ray *ray, int64_t radius, int64_t *first) {
    triple origin = {{ray->origin.at[0], 0, ray->origin.at[2]}};
    int64_t sine = 0;
    triple direction =
        triple_direction((triple){{ray->direction.at[0], 0, ray->direction.at[2]}}, &sine);
    int64_t flat = 0;
    if (!cross_ball(origin, direction, radius, &flat)) {
        return false;
    }
    *first = flat < 0 ? -1 : over_unit(flat, sine);
    return *first < NO_LIMIT;
}

/* A sphere is a capsule of no height. */
static bool enter_round(const local_ray *ray, triple half, int64_t radius, entry *in) {
    int64_t height = 0;
    in->distance = 0;
    if (half.at[1] > 0) {
        if (!enter_cylinder(ray, radius, &in->distance)) {
            return false;
        }
        height = ray->origin.at[1] + times_unit(max64(in->distance, 0), ray->direction.at[1]);
    }
    if (abs64(height) >= half.at[1]) {
        triple origin = ray->origin;
        origin.at[1] -= signed_like(half.at[1], height);
        if (!cross_ball(origin, ray->direction, radius, &in->distance)) {
            return false;
        }
    }
    triple point = triple_advance(ray->origin, ray->direction, in->distance);
    int64_t length = 0;
    in->normal = triple_direction(triple_beyond(point, half), &length);
    return true;
}

bool rtk_cast_ray(const solid *target, rtk_fine3 origin, cast_path path, cast_hit *hit) {
    /* Start again from near the target, so that the format depends on its size alone. */
    rtk_fine reach = solid_reach(target) + CONTACT_MARGIN;
    rtk_fine3 from = fine3_sub(origin, target->center);
    rtk_fine skipped = max64(-fine3_dot(from, path.direction) - reach, 0);
    from = fine3_add(from, fine3_along(path.direction, skipped));
    if (skipped > path.length || !fine3_within(from, 2 * reach)) {
        return false;
    }
    int shift = excess_bits(3 * reach, SPAN_BITS);
    local_ray ray = {into_frame(target, triple_from_fine(from, shift)),
                     into_frame(target, triple_of(path.direction))};
    triple half = triple_from_fine(fine3_from_fix16(target->half), shift);
    entry in;
    bool enters = target->kind == RTK_SHAPE_BOX
                      ? enter_box(&ray, half, &in)
                      : enter_round(&ray, half, fine_from_fix16(target->radius) >> shift, &in);
    if (!enters || in.distance > (path.length - skipped) >> shift) {
        return false;
    }
    if (in.distance < 0) {
        *hit = (cast_hit){0, origin, vec3_negate(path.direction), true};
        return true;
    }
    rtk_fine distance = skipped + shift_up(in.distance, shift);
    *hit = (cast_hit){distance, fine3_add(origin, fine3_along(path.direction, distance)),
                      triple_narrow(out_of_frame(target, in.normal)), false};
    return true;
}
