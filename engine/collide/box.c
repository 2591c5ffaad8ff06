/* How far apart two boxes are: the separating axis test, and their closest points. */
#include "engine/collide/pair.h"

/* Edges at less than this sine count as parallel, and leave the test to the faces. */
enum {
    PARALLEL_SINE = 16
};

static ALWAYS_INLINE int64_t greatest(triple v) {
    return max64(max64(v.at[0], v.at[1]), v.at[2]);
}

/* Returns whether the deepest corner is as far within all the other faces as it is behind that one,
 * as it is for a box on the ground. No other axis can then be better. */
static ALWAYS_INLINE bool try_reference_faces(const solid_pair *pair, separating_axis *found) {
    triple extent = {
        {incident_extent(pair, 0), incident_extent(pair, 1), incident_extent(pair, 2)}};
    triple gaps = triple_sub(triple_abs(found->offset), triple_add(pair->reference_half, extent));
    int axis = greatest_axis(gaps);
    found->feature = FEATURE_REFERENCE_FACE;
    found->reference_axis = axis;
    found->gap = greatest(gaps);
    found->normal = triple_on_axis(axis, signed_like(UNIT_ONE, found->offset.at[axis]));

    triple room = triple_sub(pair->reference_half, triple_add(triple_abs(found->offset), extent));
    room.at[axis] = 2 * pair->reference_half.at[axis] + found->gap;
    return min64(min64(room.at[0], room.at[1]), room.at[2]) > max64(-found->gap, 0);
}

static ALWAYS_INLINE int64_t reference_extent(const solid_pair *pair, triple direction) {
    return triple_dot(pair->reference_half, triple_abs(direction));
}

static ALWAYS_INLINE void try_incident_faces(const solid_pair *pair, separating_axis *found) {
    const triple *axes = pair->incident_axes;
    triple ahead = into_incident(pair, found->offset);
    triple extent = {{reference_extent(pair, axes[0]), reference_extent(pair, axes[1]),
                      reference_extent(pair, axes[2])}};
    triple gaps = triple_sub(triple_abs(ahead), triple_add(pair->incident_half, extent));
    if (greatest(gaps) > found->gap + pair->preference) {
        int axis = greatest_axis(gaps);
        found->feature = FEATURE_INCIDENT_FACE;
        found->incident_axis = axis;
        found->gap = greatest(gaps);
        found->normal = ahead.at[axis] < 0 ? triple_negate(axes[axis]) : axes[axis];
    }
}

/* Measures the gap across two edges, and takes it if it is over `bar`. Returns the new bar. */
static int64_t measure_edges(const solid_pair *pair, int reference_axis, int incident_axis,
                             int64_t bar, separating_axis *found) {
    triple edge = pair->incident_axes[incident_axis];
    triple cross = {{0, 0, 0}};
    cross.at[next_axis(reference_axis)] = -edge.at[previous_axis(reference_axis)];
    cross.at[previous_axis(reference_axis)] = edge.at[next_axis(reference_axis)];
    if (triple_largest(cross) < PARALLEL_SINE) {
        return bar;
    }
    int64_t sine = 0;
    triple normal = triple_direction(cross, &sine);
    int64_t ahead = triple_dot(found->offset, normal);
    int64_t gap = abs64(ahead) - reference_extent(pair, normal) -
                  triple_dot(pair->incident_half, triple_abs(into_incident(pair, normal)));
    if (gap <= bar) {
        return bar;
    }
    found->feature = FEATURE_EDGES;
    found->reference_axis = reference_axis;
    found->incident_axis = incident_axis;
    found->gap = gap;
    found->normal = ahead < 0 ? triple_negate(normal) : normal;
    return gap;
}

/* The gap times the sine between the edges needs no root, and rules nearly every pair out. */
static ALWAYS_INLINE int64_t try_edges(const solid_pair *pair, int i, int j, int64_t bar,
                                       separating_axis *found) {
    const triple *axes = pair->incident_axes;
    int i1 = next_axis(i);
    int i2 = previous_axis(i);
    int j1 = next_axis(j);
    int j2 = previous_axis(j);
    int64_t first = abs64(axes[j].at[i1]);
    int64_t second = abs64(axes[j].at[i2]);
    int64_t ahead = found->offset.at[i2] * axes[j].at[i1] - found->offset.at[i1] * axes[j].at[i2];
    int64_t scaled_gap = abs64(ahead) - pair->reference_half.at[i1] * second -
                         pair->reference_half.at[i2] * first -
                         pair->incident_half.at[j1] * abs64(axes[j2].at[i]) -
                         pair->incident_half.at[j2] * abs64(axes[j1].at[i]);
    int64_t sine_bound = max64(first, second) + (bar < 0 ? min64(first, second) / 2 : 0);
    return scaled_gap > bar * sine_bound ? measure_edges(pair, i, j, bar, found) : bar;
}

static ALWAYS_INLINE int64_t try_reference_edge(const solid_pair *pair, int axis, int64_t bar,
                                                separating_axis *found) {
    bar = try_edges(pair, axis, 0, bar, found);
    bar = try_edges(pair, axis, 1, bar, found);
    return try_edges(pair, axis, 2, bar, found);
}

bool rtk_separate_boxes(const solid_pair *pair, int64_t limit, separating_axis *found) {
    bool is_best = try_reference_faces(pair, found);
    if (is_best || found->gap > limit) {
        return found->gap <= limit;
    }
    try_incident_faces(pair, found);
    if (found->gap > limit) {
        return false;
    }
    int64_t bar = found->gap + pair->preference;
    bar = try_reference_edge(pair, 0, bar, found);
    bar = try_reference_edge(pair, 1, bar, found);
    try_reference_edge(pair, 2, bar, found);
    return found->gap <= limit;
}

static triple numbered_corner(triple half, int number) {
    return triple_corner(half, (triple){{-(number & 1), -(number & 2), -(number & 4)}});
}

/* Keeps a point of the incident shape if it is the closest yet. `apart` leads to it from the
 * reference shape. */
static void try_closest(triple anchor, triple apart, local_manifold *best) {
    if (triple_largest(apart) >= best->points[0].separation) {
        return;
    }
    int64_t distance = 0;
    triple normal = triple_direction(apart, &distance);
    if (distance < best->points[0].separation) {
        best->normal = normal;
        best->points[0] = (local_point){anchor, distance};
    }
}

static void try_incident_edge(const solid_pair *pair, triple offset, triple corner, int axis,
                              local_manifold *best) {
    triple direction = pair->incident_axes[axis];
    corner.at[axis] = 0;
    triple middle = out_of_incident(pair, corner);
    int64_t along = rtk_closest_on_segment(triple_add(offset, middle), direction,
                                           pair->incident_half.at[axis], pair->reference_half);
    triple anchor = triple_advance(middle, direction, along);
    try_closest(anchor, triple_beyond(triple_add(offset, anchor), pair->reference_half), best);
}

/* One of the closest points is on an edge of the incident shape, or else is a corner of the
 * reference shape. */
void rtk_closest_of_boxes(const solid_pair *pair, triple offset, local_manifold *result) {
    result->count = 1;
    result->points[0].separation = INT64_MAX;
    for (int number = 0; number < 8; number++) {
        triple corner = numbered_corner(pair->incident_half, number);
        for (int axis = 0; axis < 3; axis++) {
            if (corner.at[axis] >= 0) {
                try_incident_edge(pair, offset, corner, axis, result);
            }
        }
        triple to_reference = triple_sub(numbered_corner(pair->reference_half, number), offset);
        triple nearest = triple_clamp(into_incident(pair, to_reference), pair->incident_half);
        triple anchor = out_of_incident(pair, nearest);
        try_closest(anchor, triple_sub(anchor, to_reference), result);
    }
}
