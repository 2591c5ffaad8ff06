#include "engine/collide/surface.h"

#include "engine/base/memory.h"
#include "engine/collide/cast.h"
#include "engine/collide/polygon.h"
#include "engine/collide/triangle.h"
#include "engine/collide/turning.h"
#include "engine/shape/polyhedron.h"
#include "engine/shape/sphere.h"

enum {
    LEVEL_BITS = 10,                     /* a slope of less than 2^-10 is none */
    PROBE_BITS = FINE_BITS - 3,          /* a rise is measured over an eighth of a metre */
    STEEP_RISE = (1 << PROBE_BITS) / 20, /* more than a preference for faces can explain */
    SIZE_TOLERANCE_BITS = 24,            /* rounding, as a share of a triangle's size */
    REACH_TOLERANCE_BITS = 18, /* the same for a normal that was found from two near points */
    RADIUS_TOLERANCE_BITS = 9, /* the angle at an edge that rounding has made convex */
};

/* The width of a sliver that a surface leaves out. */
#define FACE_TOLERANCE (FINE_MILLI(1) / 8)

bool rtk_may_go_behind(const flight *f, const solid *triangle, rtk_fine depth) {
    const solid *s = f->start;
    const rtk_fine height = height_over_triangle(triangle, s->center);
    const vec3 down = vec3_negate(triangle_normal(triangle));
    return height >= 0 && small3_dot(type_of(s)->support_point(s, down), down) +
                                  max64(fine3_dot(f->travel, down), 0) + f->swing - height >
                              depth;
}

bool rtk_is_marked_internal(const solid *triangle, vec3 outward) {
    const solid_triangle *t = &triangle->triangle;
    if ((t->internal_edges | t->internal_corners) == 0) {
        return false;
    }
    vec3 local = mat3_to_local(&triangle->axes, outward);
    rtk_fine heights[3];
    int top = 0;
    for (int i = 0; i < 3; i++) {
        heights[i] = fine3_dot(fine3_from_fix16(t->corners[i]), local);
        top = heights[i] > heights[top] ? i : top;
    }
    int second =
        heights[next_axis(top)] > heights[previous_axis(top)] ? next_axis(top) : previous_axis(top);
    rtk_fine3 edge =
        fine3_sub(fine3_from_fix16(t->corners[top]), fine3_from_fix16(t->corners[second]));
    if (heights[top] - heights[second] > fine3_largest(edge) >> LEVEL_BITS) {
        return (t->internal_corners >> top & 1) != 0;
    }
    return (t->internal_edges >> (second == next_axis(top) ? top : second) & 1) != 0;
}

/* How a convex part goes on from a point, in a direction: how its nearest point follows, when the
 * point moves off that way. */
typedef struct rise {
    rtk_fine distance; /* from the point to the part */
    rtk_fine3 followed;
} rise;

/* A triangle and a point of the world, in the triangle's axes and a format that suits both. */
typedef struct placed_outline {
    outline o;
    triple point;
    int shift;
} placed_outline;

static placed_outline outline_near(const solid *triangle, rtk_fine3 point) {
    rtk_fine3 offset = fine3_sub(point, triangle->center);
    placed_outline placed;
    placed.shift = excess_bits(fine3_largest(offset) + solid_span(triangle) + FINE_ONE, SPAN_BITS);
    placed.point = triple_to_local(&triangle->axes, triple_from_fine(offset, placed.shift));
    rtk_outline_of(triangle, placed.shift, &placed.o);
    return placed;
}

static rise rise_of_triangle(const solid *triangle, rtk_fine3 point, vec3 direction) {
    placed_outline placed = outline_near(triangle, point);
    triple away = rtk_away_from_outline(&placed.o, placed.point);
    triple step = triple_along(triple_to_local(&triangle->axes, triple_of(direction)),
                               INT64_C(1) << (PROBE_BITS - placed.shift));
    triple moved = triple_add(triple_sub(placed.point, away), step);
    triple followed = triple_sub(step, rtk_away_from_outline(&placed.o, moved));
    return (rise){shift_up(triple_largest(away), placed.shift),
                  triple_to_fine(triple_to_world(&triangle->axes, followed), placed.shift)};
}

static rise rise_of_solid(const solid *part, rtk_fine3 point, vec3 direction) {
    solid probe = ball_at(point, 0);
    solid_gap near = rtk_gap_between(part, &probe);
    probe.center = fine3_add(near.point_a, fine3_along(direction, INT64_C(1) << PROBE_BITS));
    rtk_fine3 followed = fine3_sub(rtk_gap_between(part, &probe).point_a, near.point_a);
    return (rise){near.distance,
                  fine3_dot(followed, direction) > 0 ? followed : (rtk_fine3){0, 0, 0}};
}

static rtk_fine rounding_of(const solid *part) {
    return (solid_span(part) + FINE_ONE) >> REACH_TOLERANCE_BITS;
}

/* Where the triangle itself rises a little, the touch is moved up it, perhaps to a corner. */
rim_touch rtk_rim_touch(const solid *triangle, rtk_fine3 point, vec3 outward) {
    rim_touch touch = {
        .point = point, .outward = outward, .own_reach = support_along(triangle, outward, point)};
    if (touch.own_reach > rounding_of(triangle)) {
        rise own = rise_of_triangle(triangle, point, outward);
        touch.covers_itself =
            !fine3_within(own.followed, STEEP_RISE) || touch.own_reach > LARGEST_STEP;
        touch.point = fine3_add(point, own.followed);
        touch.own_reach -= fine3_dot(own.followed, outward);
        touch.own_rise = touch.own_reach > rounding_of(triangle) ? own.followed : touch.own_rise;
    }
    touch.box = bounds_around(touch.point, (rtk_fine3){LARGEST_STEP, LARGEST_STEP, LARGEST_STEP});
    return touch;
}

/* A part that only comes near the point may rise towards the triangle, and not beyond it. */
bool rtk_covers(const solid *part, const rim_touch *touch) {
    rtk_fine reach = support_along(part, touch->outward, touch->point) - rounding_of(part);
    if (reach <= 0) {
        return false;
    }
    rise found = is_triangle(part) ? rise_of_triangle(part, touch->point, touch->outward)
                                   : rise_of_solid(part, touch->point, touch->outward);
    rtk_fine3 further = fine3_sub(found.followed, touch->own_rise);
    return found.distance <= (reach > touch->own_reach ? LARGEST_STEP : rounding_of(part)) &&
           !fine3_within(further, INT64_C(1) << (PROBE_BITS - LEVEL_BITS)) &&
           rtk_length_of(found.followed) > rtk_length_of(touch->own_rise);
}

bool rtk_meets_covered_edge(const solid *surface, const solid *triangle, const solid *shape) {
    solid_gap gap = rtk_gap_between(triangle, shape);
    if (is_face_normal(triangle, gap.normal)) {
        return false;
    }
    rim_touch touch = rtk_rim_touch(triangle, gap.point_a, gap.normal);
    FOR_EACH_PART (at, surface, &touch.box) {
        if (rtk_covers(at.part, &touch) && is_facing(at.part, shape->center)) {
            return true;
        }
    }
    return false;
}

bool rtk_is_well_within(const solid *triangle, rtk_fine3 point, rtk_fine room) {
    placed_outline placed = outline_near(triangle, point);
    for (int edge = 0; edge < 3; edge++) {
        if ((triangle->triangle.internal_edges >> edge & 1) == 0 &&
            beyond_edge(&placed.o, edge, placed.point) > -(room >> placed.shift)) {
            return false;
        }
    }
    return true;
}

/* The points on which a solid would lie if `down` were down, from its centre. */
typedef struct footprint {
    uint32_t count;
    rtk_fine3 corners[RTK_MAX_HULL_VERTICES];
} footprint;

static void find_polyhedron_footprint(const solid *s, vec3 down, footprint *made) {
    polyhedron p = polyhedron_of(s, 0);
    triple corners[RTK_MAX_HULL_VERTICES];
    uint32_t facet = rtk_supporting_facet(&p, triple_of(mat3_to_local(&s->axes, down)));
    made->count = rtk_face_outline(&p, facet, corners);
    for (uint32_t i = 0; i < made->count; i++) {
        made->corners[i] = small3_to_world(&s->axes, triple_to_fine(corners[i], 0));
    }
}

static void find_footprint(const solid *s, vec3 down, footprint *made) {
    if (is_polyhedron(s)) {
        find_polyhedron_footprint(s, down, made);
    } else if (s->kind == RTK_SHAPE_CAPSULE) {
        rtk_fine3 end = fine3_along(s->axes.y, fine_from_fix16(s->half.y));
        rtk_fine3 side = fine3_along(down, fine_from_fix16(s->radius));
        made->count = 2;
        made->corners[0] = fine3_add(side, end);
        made->corners[1] = fine3_sub(side, end);
    } else {
        shape_face face = type_of(s)->supporting_face(s, down);
        made->count = face.count;
        for (uint32_t i = 0; i < face.count; i++) {
            made->corners[i] = face.corners[i];
        }
    }
}

/* A triangle's face, as corners are tried on it. Its outline is worked out when one comes near. */
typedef struct face_test {
    const solid *triangle;
    const corner_search *search;
    rtk_fine tolerance;
    int shift;
    bool has_outline;
    outline o;
} face_test;

/* For a point of the plane, from the triangle's centre. */
static bool is_on_the_face(face_test *test, rtk_fine3 point, bool may_overhang) {
    const solid *triangle = test->triangle;
    rtk_fine reach = test->tolerance + (may_overhang ? test->search->overhang : 0);
    rtk_fine3 local = is_turned(triangle) ? fine3_to_local(&triangle->axes, point) : point;
    triple beyond = triple_beyond(triple_from_fine(local, 0),
                                  triple_from_fine(fine3_from_fix16(triangle->half), 0));
    if (triple_largest(beyond) > reach) {
        return false;
    }
    if (!test->has_outline) {
        rtk_outline_of(triangle, test->shift, &test->o);
        test->has_outline = true;
    }
    triple at = triple_from_fine(local, test->shift);
    for (int edge = 0; edge < 3; edge++) {
        if ((triangle->triangle.internal_edges >> edge & 1) == 0 &&
            beyond_edge(&test->o, edge, at) > test->tolerance >> test->shift) {
            return false;
        }
    }
    return rtk_is_over_face(&test->o, at, reach >> test->shift);
}

/* Where a corner is over the plane once it has fallen so far, or at the end of its travel. */
static rtk_fine3 foot_after_fall(const corner_search *search, vec3 down, rtk_fine3 foot,
                                 rtk_fine fall) {
    rtk_fine descent = fine3_dot(search->travel, down);
    if (descent <= 0) {
        return foot;
    }
    rtk_fine3 slide = fine3_sub(search->travel, fine3_along(down, descent));
    return fine3_add(foot, fine3_scale(slide, (unit)ratio_of(min64(fall, descent), descent)));
}

/* Moves `foot`, the point of the plane under a corner, on to where the corner comes closest. One
 * that is down already, or may swing down at once, stays with the triangle that it starts on. */
static bool comes_down_on(face_test *test, vec3 down, rtk_fine height, rtk_fine3 *foot) {
    if (height <= LARGEST_STEP + test->search->swing && is_on_the_face(test, *foot, height > 0)) {
        return true;
    }
    const rtk_fine3 start = *foot;
    if (height > 0) {
        *foot = foot_after_fall(test->search, down, start, height);
        if (is_on_the_face(test, *foot, true)) {
            return true;
        }
    }
    const rtk_fine fall = height + test->search->slop;
    if (test->search->slop == 0 || fall <= 0 || fine3_dot(test->search->travel, down) <= height) {
        return false;
    }
    *foot = foot_after_fall(test->search, down, start, fall);
    return is_on_the_face(test, *foot, false);
}

/* With no test, the face is the whole plane. */
static bool collide_corners(const solid *shape, const solid *triangle, rtk_fine highest,
                            rtk_fine depth, face_test *test, manifold *result) {
    vec3 down = vec3_negate(triangle_normal(triangle));
    rtk_fine level = height_over_triangle(triangle, shape->center);
    rtk_fine3 offset = fine3_sub(shape->center, triangle->center);
    footprint base;
    find_footprint(shape, down, &base);
    point_set set;
    begin_point_set(&set, down, FACE_TOLERANCE);
    for (const rtk_fine3 *corner = base.corners; corner < base.corners + base.count; corner++) {
        rtk_fine height = level - small3_dot(*corner, down);
        if (!within(height, -depth, highest)) {
            continue;
        }
        rtk_fine3 foot = fine3_add(fine3_add(offset, *corner), fine3_along(down, height));
        if (test == NULL || comes_down_on(test, down, height, &foot)) {
            rtk_add_point(&set, &(manifold_point){*corner, foot, height});
        }
    }
    if (set.count > 0) {
        rtk_choose_points(&set, result);
    }
    return set.count > 0;
}

bool rtk_collide_corners(const solid *shape, const solid *triangle, const corner_search *search,
                         manifold *result) {
    rtk_fine span = solid_span(triangle);
    face_test test; /* its outline is seldom needed */
    test.triangle = triangle;
    test.search = search;
    test.tolerance = FACE_TOLERANCE + (span >> SIZE_TOLERANCE_BITS) +
                     (fine_from_fix16(search->rolling_radius) >> RADIUS_TOLERANCE_BITS);
    test.shift = excess_bits(2 * span + FINE_ONE, SPAN_BITS);
    test.has_outline = false;
    rtk_fine descent = max64(-fine3_dot(search->travel, triangle_normal(triangle)), 0);
    return collide_corners(shape, triangle, CONTACT_MARGIN + search->swing + descent, search->depth,
                           &test, result);
}

bool rtk_collide_with_plane(const solid *shape, const solid *triangle, rtk_fine margin,
                            manifold *result) {
    return collide_corners(shape, triangle, margin, margin, NULL, result);
}

void rtk_add_point(point_set *set, const manifold_point *point) {
    if (set->count == COUNT_OF(set->points)) {
        manifold best;
        rtk_choose_points(set, &best);
        for (set->count = 0; set->count < best.count; set->count++) {
            set->points[set->count] = best.points[set->count];
        }
    }
    set->points[set->count++] = *point;
}

static bool is_same_point(const manifold_point *a, const local_point *b) {
    return a->separation == b->separation &&
           fine3_is_zero(fine3_sub(a->anchor_a, triple_to_fine(b->anchor, 0)));
}

void rtk_choose_points(const point_set *set, manifold *result) {
    result->normal = set->normal;
    result->count = 1;
    result->points[0] = set->points[0];
    if (set->count == 1) {
        return;
    }
    local_point points[COUNT_OF(set->points)];
    for (uint32_t i = 0; i < set->count; i++) {
        points[i] =
            (local_point){triple_from_fine(set->points[i].anchor_a, 0), set->points[i].separation};
    }
    local_manifold chosen = {.normal = triple_of(set->normal)};
    rtk_reduce_rough_points(points, set->count, set->tolerance,
                            set->is_curved ? GROUND_CURVED : GROUND_FLAT, &chosen);
    for (result->count = 0; result->count < chosen.count; result->count++) {
        uint32_t place = 0;
        while (!is_same_point(&set->points[place], &chosen.points[result->count])) {
            place++;
        }
        result->points[result->count] = set->points[place];
    }
}
