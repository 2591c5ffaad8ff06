#include "engine/shape/beam.h"

#define RADIUS fine_from_fix16(2)

/* A ray that starts this far beyond a triangle is taken to start on it. */
#define BACKLASH (FINE_MILLI(1) / 4)

enum {
    ROUNDING = 2, /* what a shift can add to a distance in the plane */

    /* The beam widens by its length over 2^SPREAD_BITS, since its direction was rounded. */
    SPREAD_BITS = UNIT_BITS - 2,

    /* A triangle is seen with this many bits, so that a sum of products of its sides fits. */
    VIEW_BITS = 29,
};

/* A triangle as seen along the beam, which is at x = y = 0. */
typedef struct view {
    int64_t x[3];
    int64_t y[3];
    int64_t depth[3]; /* along the beam's main axis */
    int64_t radius;   /* of the beam */
} view;

void rtk_aim_beam(const solid *target, const local_ray *ray, beam *aimed) {
    const triple direction = ray->direction;
    int along = triple_main_axis(direction);
    bool forward = direction.at[along] > 0;
    aimed->target = target;
    aimed->scaled = is_scaled(target);
    aimed->part = NO_PART;
    aimed->rate = forward ? direction.at[along] : min64(direction.at[along], -1);
    aimed->radius = (RADIUS >> ray->shift) + ROUNDING;

    /* In this order, a triangle that faces the ray is seen anticlockwise. */
    aimed->axes[0] = forward ? previous_axis(along) : next_axis(along);
    aimed->axes[1] = forward ? next_axis(along) : previous_axis(along);
    aimed->axes[2] = along;
    triple origin = triple_add(ray->origin, triple_from_fine(rtk_solid_middle(target), ray->shift));
    for (int i = 0; i < 3; i++) {
        aimed->origin.at[i] = origin.at[aimed->axes[i]];
    }
    for (int i = 0; i < 2; i++) {
        aimed->shear[i] = over_unit(direction.at[aimed->axes[i]], aimed->rate);
    }
    int64_t thickness = 2 * (aimed->radius + (NO_LIMIT >> SPREAD_BITS)) + (BACKLASH >> ray->shift);
    rtk_aim_grid_ray(target, &set_of(target)->grid, ray,
                     (triple){{thickness, thickness, thickness}}, &aimed->path);
}

static ALWAYS_INLINE int64_t largest_of(const int64_t at[3]) {
    return triple_largest((triple){{at[0], at[1], at[2]}});
}

static ALWAYS_INLINE bool straddles(const int64_t at[3], int64_t radius) {
    return min64(min64(at[0], at[1]), at[2]) <= radius &&
           max64(max64(at[0], at[1]), at[2]) >= -radius;
}

/* False if the beam plainly passes the triangle by. */
static ALWAYS_INLINE bool look_at(const beam *b, const rtk_vec3 corners[3], view *seen) {
    const int widen = FINE_BITS - FIX16_BITS;
    const int shift = b->path.shift;
    UNROLLED
    for (int i = 0; i < 3; i++) {
        const fix16_t corner[3] = {corners[i].x, corners[i].y, corners[i].z};
        int64_t at[3];
        UNROLLED
        for (int k = 0; k < 3; k++) {
            at[k] = (shift_up(corner[b->axes[k]], widen) >> shift) - b->origin.at[k];
        }
        seen->x[i] = at[0] - times_unit(at[2], b->shear[0]);
        seen->y[i] = at[1] - times_unit(at[2], b->shear[1]);
        seen->depth[i] = at[2];
    }
    int64_t radius = b->radius + (largest_of(seen->depth) >> SPREAD_BITS);
    if (!straddles(seen->x, radius) || !straddles(seen->y, radius)) {
        return false;
    }
    int excess = excess_bits(max64(largest_of(seen->x), largest_of(seen->y)), VIEW_BITS);
    for (int i = 0; i < 3; i++) {
        seen->x[i] >>= excess;
        seen->y[i] >>= excess;
    }
    seen->radius = (radius >> excess) + ROUNDING;
    return true;
}

/* The squared distance from the beam to the edge that leaves a corner, and the depth there. */
static int64_t pass_edge(const view *seen, int from, int64_t *depth) {
    int to = next_axis(from);
    int64_t run_x = seen->x[to] - seen->x[from];
    int64_t run_y = seen->y[to] - seen->y[from];
    int64_t whole = run_x * run_x + run_y * run_y;
    int64_t part = clamp64(-(seen->x[from] * run_x + seen->y[from] * run_y), 0, whole);
    int64_t x = seen->x[from] + rtk_mul_div(run_x, part, whole);
    int64_t y = seen->y[from] + rtk_mul_div(run_y, part, whole);
    *depth = seen->depth[from] + rtk_mul_div(seen->depth[to] - seen->depth[from], part, whole);
    return x * x + y * y;
}

/* For a beam whose middle is outside the triangle. */
static bool graze(const view *seen, int64_t *depth) {
    const int64_t too_far = seen->radius * seen->radius + 1;
    int64_t least = too_far;
    for (int edge = 0; edge < 3; edge++) {
        int64_t there = 0;
        int64_t square = pass_edge(seen, edge, &there);
        if (square < least) {
            least = square;
            *depth = there;
        }
    }
    return least < too_far;
}

static bool find_depth(const view *seen, int64_t *depth) {
    /* Twice the area between the beam and each edge, which weighs the opposite corner. */
    int64_t weights[3];
    UNROLLED
    for (int from = 0; from < 3; from++) {
        int to = next_axis(from);
        int64_t weight = seen->x[from] * seen->y[to] - seen->y[from] * seen->x[to];
        int64_t length = abs64(seen->x[to] - seen->x[from]) + abs64(seen->y[to] - seen->y[from]);
        if (weight < -seen->radius * length) {
            return false;
        }
        weights[previous_axis(from)] = weight;
    }
    int64_t area = weights[0] + weights[1] + weights[2];
    if (area <= 0) {
        return false;
    }
    if ((weights[0] | weights[1] | weights[2]) < 0) {
        return graze(seen, depth);
    }
    *depth = seen->depth[0] + rtk_mul_div(seen->depth[1] - seen->depth[0], weights[1], area) +
             rtk_mul_div(seen->depth[2] - seen->depth[0], weights[2], area);
    return true;
}

void rtk_try_triangle(beam *b, const rtk_vec3 corners[3], uint32_t part) {
    const int shift = b->path.shift;
    rtk_vec3 scaled[3];
    if (b->scaled) {
        scale_corners(b->target, corners, scaled);
        corners = scaled;
    }
    view seen;
    int64_t depth = 0;
    if (!look_at(b, corners, &seen) || !find_depth(&seen, &depth)) {
        return;
    }
    int64_t distance = over_unit(depth, b->rate);
    if (distance < -(BACKLASH >> shift)) {
        return;
    }
    distance = max64(distance, 0);
    if (distance < b->path.length || (distance == b->path.length && part < b->part)) {
        b->path.length = distance;
        b->part = part;
        memcpy(b->corners, corners, sizeof b->corners);
    }
}

bool rtk_beam_entry(const beam *b, ray_entry *entry) {
    if (b->part == NO_PART) {
        return false;
    }
    *entry = (ray_entry){b->path.length, triple_of(rtk_normal_of(b->corners)), b->part};
    return true;
}
