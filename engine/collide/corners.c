#include "engine/collide/corners.h"

#include "engine/collide/pair.h"
#include "engine/collide/point_set.h"
#include "engine/shape/polyhedron.h"

enum {
    SIZE_TOLERANCE_BITS = 24,  /* rounding, as a share of a triangle's size */
    RADIUS_TOLERANCE_BITS = 9, /* the angle at an edge that rounding has made convex */
};

/* The width of a sliver that a surface leaves out. */
#define FACE_TOLERANCE (FINE_MILLI(1) / 8)

/* The points on which a solid would lie if `down` were down, from its centre. */
typedef struct footprint {
    uint32_t count;
    rtk_fine3 corners[RTK_MAX_HULL_VERTICES];
} footprint;

static void find_polyhedron_footprint(const solid *s, vec3 down, footprint *made) {
    polyhedron p = polyhedron_of(s, 0);
    triple corners[RTK_MAX_HULL_VERTICES];
    made->count = rtk_face_outline(&p, facet_towards(&p, s, down), corners);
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
