/* Pairs whose incident shape is a sphere or a capsule: a point or a segment against the reference
 * shape's core. */
#include "engine/collide/pair.h"

enum {
    /* A normal with less than this along one of the reference shape's axes lies across it: about 3
     * degrees. */
    ACROSS = UNIT_ONE / 20,
    /* A capsule that rises more steeply than this, about 15 degrees, stands on one end. */
    LYING_SINE = UNIT_ONE / 4,
    /* Contact points that differ by less than this share of the radii count as one. */
    SAME_POINT_SHARE = 16,
    /* Cores closer than this, plus a 2^22nd of the segment, have no reliable direction. */
    CORE_NOISE = 64,
    SEGMENT_NOISE_BITS = 22,
};

/* For cores that are `apart`, which is not zero. */
static ALWAYS_INLINE bool separate_cores(const solid_pair *pair, triple apart, int64_t limit,
                                         separating_axis *found) {
    triple size = triple_abs(apart);
    int64_t distance = triple_largest(apart);
    int64_t reach = limit + pair->radii;
    if (distance > reach) {
        return false;
    }
    if (distance == size.at[0] + size.at[1] + size.at[2]) {
        triple unit_size = {{size.at[0] > 0 ? UNIT_ONE : 0, size.at[1] > 0 ? UNIT_ONE : 0,
                             size.at[2] > 0 ? UNIT_ONE : 0}};
        found->normal = triple_corner(unit_size, apart);
    } else {
        int excess = excess_bits(reach, SQUARE_BITS);
        int64_t bound = (reach >> excess) + 1;
        if (triple_square(size, excess) > bound * bound) {
            return false;
        }
        found->normal = triple_direction(apart, &distance);
    }
    found->gap = distance - pair->radii;
    return found->gap <= limit;
}

/* For cores that overlap: the face of the reference shape that an incident shape of these extents
 * is least behind. Of equals it takes y first, so that coincident spheres part upwards. */
static void separate_by_face(const solid_pair *pair, triple extent, separating_axis *found) {
    triple gaps = triple_sub(triple_abs(found->offset), triple_add(pair->reference_half, extent));
    int axis = gaps.at[0] > gaps.at[1] ? 0 : 1;
    axis = gaps.at[2] > gaps.at[axis] ? 2 : axis;
    found->normal = triple_on_axis(axis, signed_like(UNIT_ONE, found->offset.at[axis]));
    found->gap = gaps.at[axis] - pair->radii;
}

bool rtk_separate_sphere(const solid_pair *pair, int64_t limit, separating_axis *found) {
    triple apart = triple_beyond(found->offset, pair->reference_half);
    found->feature = FEATURE_ROUND;
    if ((apart.at[0] | apart.at[1] | apart.at[2]) != 0) {
        return separate_cores(pair, apart, limit, found);
    }
    separate_by_face(pair, (triple){{0, 0, 0}}, found);
    return true;
}

void rtk_sphere_manifold(const solid_pair *pair, const separating_axis *at, int64_t margin,
                         local_manifold *result) {
    (void)pair;
    (void)margin;
    result->count = 1;
    result->points[0].separation = at->gap;
}

/* The rate at which half the squared distance to the box grows along the segment. */
static int64_t distance_slope(triple point, triple direction, triple half) {
    return triple_dot_wide(triple_beyond(point, half), direction);
}

/* The slope only rises, and is linear between the planes of the box's faces. So narrow the segment
 * to the piece on which it passes zero, and interpolate. */
int64_t rtk_closest_on_segment(triple center, triple direction, int64_t half_length, triple half) {
    int64_t low = -half_length;
    int64_t high = half_length;
    int64_t low_slope = distance_slope(triple_advance(center, direction, low), direction, half);
    if (low_slope >= 0) {
        return low;
    }
    int64_t high_slope = distance_slope(triple_advance(center, direction, high), direction, half);
    if (high_slope <= 0) {
        return high;
    }
    for (int face = 0; face < 6; face++) {
        int axis = face / 2;
        int64_t rate = abs64(direction.at[axis]);
        int64_t plane = face % 2 == 0 ? -half.at[axis] : half.at[axis];
        int64_t ahead = signed_like(plane - center.at[axis], direction.at[axis]);
        if (half.at[axis] == 0 || ahead * UNIT_ONE <= low * rate ||
            ahead * UNIT_ONE >= high * rate) {
            continue;
        }
        int64_t along = over_unit(ahead, rate);
        triple point = triple_advance(center, direction, along);
        point.at[axis] = plane;
        int64_t slope = distance_slope(point, direction, half);
        if (slope < 0) {
            low = along;
            low_slope = slope;
        } else {
            high = along;
            high_slope = slope;
        }
    }
    return low + times_unit(high - low, ratio_of(-low_slope, high_slope - low_slope));
}

/* Takes the direction across the segment and one of the reference shape's edges, if that parts them
 * more. */
static void try_edge(const solid_pair *pair, int axis, separating_axis *found) {
    triple direction = pair->incident_axes[1];
    triple cross = {{0, 0, 0}};
    cross.at[next_axis(axis)] = -direction.at[previous_axis(axis)];
    cross.at[previous_axis(axis)] = direction.at[next_axis(axis)];
    int64_t sine = 0;
    triple normal = triple_direction(cross, &sine);
    int64_t ahead = triple_dot(found->offset, normal);
    int64_t gap = abs64(ahead) - triple_dot(pair->reference_half, triple_abs(normal)) - pair->radii;
    if (sine == 0 || gap <= found->gap) {
        return;
    }
    found->normal = ahead < 0 ? triple_negate(normal) : normal;
    found->gap = gap;

    triple edge = triple_corner(pair->reference_half, found->normal);
    edge.at[axis] = 0;
    found->along = rtk_closest_on_segment(triple_sub(found->offset, edge), direction,
                                          pair->incident_half.at[1],
                                          triple_on_axis(axis, pair->reference_half.at[axis]));
}

static bool lies_across(const solid_pair *pair, const separating_axis *at, int axis) {
    return pair->reference_half.at[axis] > 0 && abs64(at->normal.at[axis]) < ACROSS;
}

/* Cuts the segment to the part that is over the face or edge which the normal leaves. */
static bool clip_segment(const solid_pair *pair, const separating_axis *at, int64_t ends[2]) {
    ends[0] = -pair->incident_half.at[1];
    ends[1] = pair->incident_half.at[1];
    for (int axis = 0; axis < 3; axis++) {
        int64_t rate = pair->incident_axes[1].at[axis];
        if (rate != 0 && lies_across(pair, at, axis)) {
            int64_t middle = signed_like(-at->offset.at[axis], rate);
            ends[0] =
                max64(ends[0], over_unit(middle - pair->reference_half.at[axis], abs64(rate)));
            ends[1] =
                min64(ends[1], over_unit(middle + pair->reference_half.at[axis], abs64(rate)));
        }
    }
    return ends[0] < ends[1];
}

static void separate_pierced(const solid_pair *pair, separating_axis *found) {
    triple direction = pair->incident_axes[1];
    int64_t half_length = pair->incident_half.at[1];
    separate_by_face(pair, triple_abs(triple_along(direction, half_length)), found);
    int64_t rise = triple_dot(direction, found->normal);
    int64_t ends[2] = {-half_length, half_length};
    if (abs64(rise) >= LYING_SINE || clip_segment(pair, found, ends)) {
        found->along = ends[rise > 0 ? 0 : 1];
    }
    for (int axis = 0; axis < 3; axis++) {
        if (pair->reference_half.at[axis] > 0) {
            try_edge(pair, axis, found);
        }
    }
}

bool rtk_separate_capsule(const solid_pair *pair, int64_t limit, separating_axis *found) {
    triple direction = pair->incident_axes[1];
    int64_t half_length = pair->incident_half.at[1];
    found->feature = FEATURE_ROUND;
    found->along =
        rtk_closest_on_segment(found->offset, direction, half_length, pair->reference_half);
    triple closest = triple_advance(found->offset, direction, found->along);
    triple apart = triple_beyond(closest, pair->reference_half);
    if (abs64(found->along) < half_length) {
        /* Rounding would tilt the normal along the segment, and its length magnify that. */
        apart = triple_advance(apart, direction, -triple_dot(apart, direction));
    }
    if (triple_largest(apart) > CORE_NOISE + (half_length >> SEGMENT_NOISE_BITS)) {
        return separate_cores(pair, apart, limit, found);
    }
    separate_pierced(pair, found);
    return found->gap <= limit;
}

/* Whether a point of the segment faces that face or edge along the normal, and across what gap. */
static bool faces_reference(const solid_pair *pair, const separating_axis *at, int64_t along,
                            int64_t *gap) {
    triple point = triple_advance(at->offset, pair->incident_axes[1], along);
    triple apart = triple_sub(point, triple_corner(pair->reference_half, at->normal));
    triple beyond = triple_beyond(point, pair->reference_half);
    for (int axis = 0; axis < 3; axis++) {
        if (lies_across(pair, at, axis)) {
            apart.at[axis] = beyond.at[axis];
        }
    }
    int64_t height = triple_dot(apart, at->normal);
    *gap = max64(height - pair->radii, at->gap);
    int64_t aside = triple_largest(triple_advance(apart, at->normal, -height));
    return aside <= pair->radii / SAME_POINT_SHARE;
}

static local_point capsule_point(const solid_pair *pair, const separating_axis *at, int64_t along,
                                 int64_t gap) {
    triple on_axis = triple_along(pair->incident_axes[1], along);
    return (local_point){triple_advance(on_axis, at->normal, -pair->incident_radius), gap};
}

/* The closest point, and the ends of the stretch that lies along the reference shape. With both
 * ends there is no need of the point between them. */
void rtk_capsule_manifold(const solid_pair *pair, const separating_axis *at, int64_t margin,
                          local_manifold *result) {
    int64_t ends[2];
    result->count = 0;
    bool lying = abs64(triple_dot(pair->incident_axes[1], at->normal)) < LYING_SINE;
    if (lying && clip_segment(pair, at, ends)) {
        for (int i = 0; i < 2; i++) {
            int64_t gap = 0;
            if (abs64(ends[i] - at->along) > pair->incident_radius / SAME_POINT_SHARE &&
                faces_reference(pair, at, ends[i], &gap) && gap <= margin) {
                result->points[result->count++] = capsule_point(pair, at, ends[i], gap);
            }
        }
    }
    if (result->count == 2 && !within(at->along, ends[0], ends[1])) {
        result->points[0] = result->points[at->along < ends[0] ? 1 : 0];
        result->count = 1;
    }
    if (result->count < 2) {
        result->points[result->count++] = capsule_point(pair, at, at->along, at->gap);
    }
}
