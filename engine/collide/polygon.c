/* Clipping is Sutherland and Hodgman's: cut by one side of the window after another. */
#include "engine/collide/polygon.h"

#include "engine/base/bearing.h"

enum {
    /* Depths within about a 256th of the points' width tie. Otherwise a face that lies flat would
     * stand on other corners as it trembled, and walk. */
    TIE_BITS = 8,
    /* Areas tie within a 32nd of a squared distance. */
    BALANCE_BITS = 5,
};

/* A point with no more of a gap than this may bear a load within a pass or two. */
#define BEARING_GAP FINE_MILLI(3)

/* A face on a hump is borne by points near the deepest. On wider ones it would sink in as it
 * rocked, be pushed out, and never rest. */
#define HUMP_GAP (FINE_MILLI(1) / 4)

/* How far each corner is outside a side, to within a factor of two. Returns the most. */
static int64_t measure_overhang(const convex_polygon *whole, triple from, triple to, triple normal,
                                int64_t *over) {
    triple across = bearing_across(bearing_of(triple_sub(to, from)), normal);
    triple outward = triple_from_fine(triple_to_fine(across, 0), BEARING_BITS - UNIT_BITS);
    int64_t most = INT64_MIN;
    for (uint32_t i = 0; i < whole->count; i++) {
        over[i] = triple_dot_wide(triple_sub(whole->corners[i], from), outward) >> UNIT_BITS;
        most = max64(most, over[i]);
    }
    return most;
}

/* Rounding can dent a polygon, so that a cut adds more corners than there is room for. */
static void cut(const convex_polygon *whole, const int64_t *over, convex_polygon *kept) {
    uint32_t count = 0;
    for (uint32_t from = whole->count - 1, to = 0; to < whole->count; from = to++) {
        if ((over[from] > 0) != (over[to] > 0) && count < MAX_POLYGON_CORNERS) {
            int64_t share = ratio_of(abs64(over[from]), abs64(over[from] - over[to]));
            triple side = triple_sub(whole->corners[to], whole->corners[from]);
            kept->corners[count++] = triple_advance(whole->corners[from], side, share);
        }
        if (over[to] <= 0 && count < MAX_POLYGON_CORNERS) {
            kept->corners[count++] = whole->corners[to];
        }
    }
    kept->count = count;
}

const convex_polygon *rtk_clip_polygon(const convex_polygon *window, triple normal,
                                       int64_t overhang, convex_polygon room[2]) {
    int current = 0;
    int64_t over[MAX_POLYGON_CORNERS];
    for (uint32_t from = window->count - 1, to = 0; to < window->count && room[current].count > 0;
         from = to++) {
        if (measure_overhang(&room[current], window->corners[from], window->corners[to], normal,
                             over) > overhang) {
            cut(&room[current], over, &room[1 - current]);
            current = 1 - current;
        }
    }
    return &room[current];
}

/* Points as seen along the normal's main axis, with few enough bits to be multiplied. */
typedef struct flat_points {
    const local_point *points;
    uint32_t count;
    int u_axis, v_axis;
    int excess;
    int64_t tolerance;
} flat_points;

typedef struct flat_step {
    int64_t u, v;
} flat_step;

static flat_step step_between(const flat_points *flat, uint32_t from, uint32_t to) {
    const int64_t *a = flat->points[from].anchor.at;
    const int64_t *b = flat->points[to].anchor.at;
    return (flat_step){(b[flat->u_axis] - a[flat->u_axis]) >> flat->excess,
                       (b[flat->v_axis] - a[flat->v_axis]) >> flat->excess};
}

static int64_t size_of(flat_step step) {
    return max64(abs64(step.u), abs64(step.v));
}

static int64_t square_of(flat_step step) {
    return step.u * step.u + step.v * step.v;
}

/* Twice the area of a triangle, with a sign; or 0 if c is within the tolerance of the line ab. */
static int64_t area_of(const flat_points *flat, uint32_t a, uint32_t b, uint32_t c) {
    flat_step base = step_between(flat, a, b);
    flat_step apex = step_between(flat, a, c);
    int64_t area = base.u * apex.v - base.v * apex.u;
    return abs64(area) > flat->tolerance * size_of(base) ? area : 0;
}

static uint32_t deepest_point(const flat_points *flat) {
    uint32_t best = 0;
    int64_t least = INT64_MAX;
    for (uint32_t i = 0; i < flat->count; i++) {
        const int64_t *at = flat->points[i].anchor.at;
        int64_t score =
            flat->points[i].separation + ((at[flat->u_axis] + at[flat->v_axis] / 2) >> TIE_BITS);
        best = score < least ? i : best;
        least = min64(score, least);
    }
    return best;
}

/* What a point would add to the one, two or three that are chosen: a squared length or an area. */
static int64_t gain_from(const flat_points *flat, const uint32_t *chosen, uint32_t chosen_count,
                         uint32_t point) {
    if (chosen_count == 1) {
        flat_step step = step_between(flat, chosen[0], point);
        return size_of(step) > flat->tolerance ? square_of(step) : 0;
    }
    if (chosen_count == 2) {
        return abs64(area_of(flat, chosen[0], chosen[1], point));
    }
    int64_t inward = area_of(flat, chosen[0], chosen[1], chosen[2]);
    int64_t most = 0;
    for (int i = 0; i < 3; i++) {
        int64_t area = area_of(flat, chosen[i], chosen[next_axis(i)], point);
        most = max64(most, signed_like(-area, inward));
    }
    /* Of equals, the one opposite the third: lopsided points would make a tower lean. */
    return most > 0 ? most + (square_of(step_between(flat, chosen[2], point)) >> BALANCE_BITS) : 0;
}

/* The count, if none would add anything. */
static uint32_t next_point(const flat_points *flat, const uint32_t *chosen, uint32_t chosen_count) {
    uint32_t best = flat->count;
    int64_t most = 0;
    for (uint32_t i = 0; i < flat->count && chosen_count < flat->count; i++) {
        int64_t gain = gain_from(flat, chosen, chosen_count, i);
        best = gain > most ? i : best;
        most = max64(gain, most);
    }
    return best;
}

void rtk_reduce_points(const local_point *points, uint32_t count, int64_t tolerance,
                       local_manifold *result) {
    int64_t width = 0;
    for (uint32_t i = 1; i < count; i++) {
        width = max64(width, triple_largest(triple_sub(points[i].anchor, points[0].anchor)));
    }
    int axis = triple_main_axis(result->normal);
    int excess = excess_bits(2 * width, SQUARE_BITS);
    flat_points flat = {
        points, count, next_axis(axis), previous_axis(axis), excess, tolerance >> excess};
    uint32_t chosen[MAX_POINTS] = {0};
    for (result->count = 0; result->count < MAX_POINTS; result->count++) {
        uint32_t point =
            result->count == 0 ? deepest_point(&flat) : next_point(&flat, chosen, result->count);
        if (point == count) {
            return;
        }
        chosen[result->count] = point;
        result->points[result->count] = points[point];
    }
}

void rtk_keep_deepest_point(const local_point *points, uint32_t count, int64_t noise,
                            local_manifold *result) {
    if (count <= MAX_POINTS) {
        return;
    }
    const local_point *deepest = points;
    for (const local_point *p = points; p < points + count; p++) {
        deepest = p->separation < deepest->separation ? p : deepest;
    }
    local_point *nearest = result->points;
    int64_t least = INT64_MAX;
    for (local_point *p = result->points; p < result->points + result->count; p++) {
        if (p->separation <= deepest->separation + noise) {
            return;
        }
        int64_t distance = rough_length(triple_sub(p->anchor, deepest->anchor));
        nearest = distance < least ? p : nearest;
        least = min64(distance, least);
    }
    *nearest = *deepest;
}

static bool is_shadowed_by(const local_point *point, const local_point *other, triple normal,
                           int64_t noise) {
    int64_t rise = point->separation - other->separation - noise;
    if (rise <= 0) {
        return false;
    }
    triple step = triple_sub(point->anchor, other->anchor);
    return rise > 2 * triple_largest(triple_advance(step, normal, -triple_dot(step, normal)));
}

uint32_t rtk_drop_shadowed_points(local_point *points, uint32_t count, triple normal,
                                  int64_t noise) {
    for (uint32_t i = count; i-- > 0;) {
        for (uint32_t k = 0; k < count; k++) {
            if (is_shadowed_by(&points[i], &points[k], normal, noise)) {
                points[i] = points[--count];
                break;
            }
        }
    }
    return count;
}

/* How far a point lies beyond all that are chosen, as seen from their middle. */
static int64_t overhang_of(const local_manifold *chosen, triple middle, triple point) {
    int64_t distance = 0;
    triple outward = triple_direction(triple_sub(point, middle), &distance);
    int64_t reached = 0;
    for (uint32_t i = 0; i < chosen->count; i++) {
        reached = max64(reached, triple_dot(triple_sub(chosen->points[i].anchor, middle), outward));
    }
    return distance - reached;
}

/* Adds the point that reaches furthest beyond those that are chosen. On a hump that is for its
 * height over the deepest, at `least`: a tilt would bring that point down first. */
static bool add_furthest(const local_point *points, uint32_t count, int64_t tolerance, ground under,
                         int64_t least, local_manifold *chosen) {
    triple sum = {{0, 0, 0}};
    for (uint32_t i = 0; i < chosen->count; i++) {
        sum = triple_add(sum, chosen->points[i].anchor);
    }
    const int64_t shares = max64(chosen->count, 1);
    triple middle = {{sum.at[0] / shares, sum.at[1] / shares, sum.at[2] / shares}};
    const local_point *best = NULL;
    int64_t most = 0;
    for (const local_point *p = points; p < points + count; p++) {
        bool is_chosen = false;
        for (uint32_t i = 0; i < chosen->count; i++) {
            is_chosen |=
                triple_largest(triple_sub(p->anchor, chosen->points[i].anchor)) <= tolerance / 2;
        }
        int64_t overhang = is_chosen ? 0 : overhang_of(chosen, middle, p->anchor);
        int64_t reach = overhang > tolerance ? overhang : 0;
        reach = under == GROUND_CURVED ? over_unit(reach, p->separation - least + HUMP_GAP) : reach;
        best = reach > most ? p : best;
        most = max64(most, reach);
    }
    if (best != NULL) {
        chosen->points[chosen->count++] = *best;
    }
    return best != NULL;
}

void rtk_reduce_rough_points(local_point *points, uint32_t count, int64_t tolerance, ground under,
                             local_manifold *result) {
    int64_t least = INT64_MAX;
    for (uint32_t i = 0; i < count; i++) {
        least = min64(least, points[i].separation);
    }
    const int64_t touch = under == GROUND_CURVED ? HUMP_GAP : BEARING_GAP;
    uint32_t touching = 0;
    for (uint32_t i = 0; i < count; i++) {
        local_point point = points[i];
        if (point.separation <= max64(least, 0) + touch) {
            points[i] = points[touching];
            points[touching++] = point;
        }
    }
    rtk_reduce_points(points, touching, tolerance, result);
    rtk_keep_deepest_point(points, touching, LEAST_DIP, result);
    while (result->count < MAX_POINTS && result->count < count &&
           add_furthest(points, count, tolerance, under, least, result)) {
    }
}
