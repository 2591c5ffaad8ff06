/* How far apart two boxes are: the separating axis test, and their closest points. */
#include "engine/collide/pair.h"

/* Edges at less than this sine count as parallel, and leave the test to the faces. */
enum {
    PARALLEL_SINE = 16
};

static ALWAYS_INLINE int greatest_axis(triple v) {
    int axis = v.at[1] > v.at[0] ? 1 : 0;
    return v.at[2] > v.at[axis] ? 2 : axis;
}

static ALWAYS_INLINE void try_base_faces(const solid_pair *pair, parting *found) {
    triple extent = {{guest_extent(pair, 0), guest_extent(pair, 1), guest_extent(pair, 2)}};
    triple gaps = triple_sub(triple_abs(found->offset), triple_add(pair->base_half, extent));
    int axis = greatest_axis(gaps);
    found->feature = FEATURE_BASE_FACE;
    found->base_axis = axis;
    found->gap = gaps.at[axis];
    found->normal = triple_on_axis(axis, signed_like(UNIT_ONE, found->offset.at[axis]));
}

static ALWAYS_INLINE int64_t base_extent(const solid_pair *pair, triple direction) {
    return triple_dot(pair->base_half, triple_abs(direction));
}

static ALWAYS_INLINE void try_guest_faces(const solid_pair *pair, parting *found) {
    const triple *axes = pair->guest_axes;
    triple ahead = into_guest(pair, found->offset);
    triple extent = {
        {base_extent(pair, axes[0]), base_extent(pair, axes[1]), base_extent(pair, axes[2])}};
    triple gaps = triple_sub(triple_abs(ahead), triple_add(pair->guest_half, extent));
    int axis = greatest_axis(gaps);
    if (gaps.at[axis] > found->gap + pair->preference) {
        found->feature = FEATURE_GUEST_FACE;
        found->guest_axis = axis;
        found->gap = gaps.at[axis];
        found->normal = ahead.at[axis] < 0 ? triple_negate(axes[axis]) : axes[axis];
    }
}

/* Measures the gap across two edges, and takes it if it is over `bar`. Returns the new bar. */
static int64_t measure_edges(const solid_pair *pair, int base_axis, int guest_axis, int64_t bar,
                             parting *found) {
    triple edge = pair->guest_axes[guest_axis];
    triple cross = {{0, 0, 0}};
    cross.at[next_axis(base_axis)] = -edge.at[previous_axis(base_axis)];
    cross.at[previous_axis(base_axis)] = edge.at[next_axis(base_axis)];
    if (triple_largest(cross) < PARALLEL_SINE) {
        return bar;
    }
    int64_t sine = 0;
    triple normal = triple_direction(cross, &sine);
    int64_t ahead = triple_dot(found->offset, normal);
    int64_t gap = abs64(ahead) - base_extent(pair, normal) -
                  triple_dot(pair->guest_half, triple_abs(into_guest(pair, normal)));
    if (gap <= bar) {
        return bar;
    }
    found->feature = FEATURE_EDGES;
    found->base_axis = base_axis;
    found->guest_axis = guest_axis;
    found->gap = gap;
    found->normal = ahead < 0 ? triple_negate(normal) : normal;
    return gap;
}

/* The gap times the sine between the edges needs no root, and rules nearly every pair out. */
static ALWAYS_INLINE int64_t try_edges(const solid_pair *pair, int i, int j, int64_t bar,
                                       parting *found) {
    const triple *axes = pair->guest_axes;
    int i1 = next_axis(i);
    int i2 = previous_axis(i);
    int j1 = next_axis(j);
    int j2 = previous_axis(j);
    int64_t first = abs64(axes[j].at[i1]);
    int64_t second = abs64(axes[j].at[i2]);
    int64_t ahead = found->offset.at[i2] * axes[j].at[i1] - found->offset.at[i1] * axes[j].at[i2];
    int64_t scaled_gap = abs64(ahead) - pair->base_half.at[i1] * second -
                         pair->base_half.at[i2] * first -
                         pair->guest_half.at[j1] * abs64(axes[j2].at[i]) -
                         pair->guest_half.at[j2] * abs64(axes[j1].at[i]);
    int64_t sine_bound = max64(first, second) + (bar < 0 ? min64(first, second) / 2 : 0);
    return scaled_gap > bar * sine_bound ? measure_edges(pair, i, j, bar, found) : bar;
}

static ALWAYS_INLINE int64_t try_base_edge(const solid_pair *pair, int axis, int64_t bar,
                                           parting *found) {
    bar = try_edges(pair, axis, 0, bar, found);
    bar = try_edges(pair, axis, 1, bar, found);
    return try_edges(pair, axis, 2, bar, found);
}

bool rtk_part_boxes(const solid_pair *pair, int64_t limit, parting *found) {
    try_base_faces(pair, found);
    if (found->gap > limit) {
        return false;
    }
    try_guest_faces(pair, found);
    if (found->gap > limit) {
        return false;
    }
    int64_t bar = found->gap + pair->preference;
    bar = try_base_edge(pair, 0, bar, found);
    bar = try_base_edge(pair, 1, bar, found);
    try_base_edge(pair, 2, bar, found);
    return found->gap <= limit;
}

static triple numbered_corner(triple half, int number) {
    return triple_corner(half, (triple){{-(number & 1), -(number & 2), -(number & 4)}});
}

/* Keeps a point of the guest if it is the closest yet. `apart` leads to it from the base. */
static void try_closest(triple anchor, triple apart, patch *best) {
    if (triple_largest(apart) >= best->points[0].separation) {
        return;
    }
    int64_t distance = 0;
    triple normal = triple_direction(apart, &distance);
    if (distance < best->points[0].separation) {
        best->normal = normal;
        best->points[0] = (patch_point){anchor, distance};
    }
}

static void try_guest_edge(const solid_pair *pair, triple offset, triple corner, int axis,
                           patch *best) {
    triple direction = pair->guest_axes[axis];
    corner.at[axis] = 0;
    triple middle = out_of_guest(pair, corner);
    int64_t along = rtk_closest_on_segment(triple_add(offset, middle), direction,
                                           pair->guest_half.at[axis], pair->base_half);
    triple anchor = triple_advance(middle, direction, along);
    try_closest(anchor, triple_beyond(triple_add(offset, anchor), pair->base_half), best);
}

/* One of the closest points is on an edge of the guest, or else is a corner of the base. */
void rtk_closest_of_boxes(const solid_pair *pair, triple offset, patch *result) {
    result->count = 1;
    result->points[0].separation = INT64_MAX;
    for (int number = 0; number < 8; number++) {
        triple corner = numbered_corner(pair->guest_half, number);
        for (int axis = 0; axis < 3; axis++) {
            if (corner.at[axis] >= 0) {
                try_guest_edge(pair, offset, corner, axis, result);
            }
        }
        triple to_base = triple_sub(numbered_corner(pair->base_half, number), offset);
        triple nearest = triple_clamp(into_guest(pair, to_base), pair->guest_half);
        triple anchor = out_of_guest(pair, nearest);
        try_closest(anchor, triple_sub(anchor, to_base), result);
    }
}
