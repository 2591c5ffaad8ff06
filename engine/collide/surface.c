#include "engine/collide/surface.h"

#include "engine/collide/cast.h"
#include "engine/collide/triangle.h"
#include "engine/collide/turning.h"
#include "engine/shape/sphere.h"

enum {
    LEVEL_BITS = 10,                     /* a slope of less than 2^-10 is none */
    PROBE_BITS = FINE_BITS - 3,          /* a rise is measured over an eighth of a metre */
    STEEP_RISE = (1 << PROBE_BITS) / 20, /* more than a preference for faces can explain */
    REACH_TOLERANCE_BITS = 18, /* the same for a normal that was found from two near points */
};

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
