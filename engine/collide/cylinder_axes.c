/* The axes that may separate a cylinder from a plane, a line or a point. */
#include "engine/collide/cylinder.h"

enum {
    /* About five are usual. The slowest case gains a third of what is left with each. */
    MAX_RIM_STEPS = 24,
    SETTLED_STEP = 16, /* unit */
    /* A feature counts as the nearest if no other is nearer by this many times the noise. */
    NEAREST_NOISES = 8,
};

/* A unit across any direction. */
static triple any_across(triple direction) {
    int64_t length = 0;
    triple other = triple_on_axis(next_axis(triple_main_axis(direction)), UNIT_ONE);
    return rtk_across_axis(direction, other, &length);
}

/* first * weights[0] + second * weights[1], all of them units. */
static triple blend(triple first, triple second, triple weights) {
    return triple_advance(triple_along(first, weights.at[0]), second, weights.at[1]);
}

static triple flat_direction(int64_t x, int64_t y, int64_t *length) {
    return triple_direction((triple){{x, y, 0}}, length);
}

triple rtk_cylinder_support(const cylinder *c, triple direction) {
    int64_t sine = 0;
    return point_on_side(c, signed_like(c->half_height, triple_dot_wide(direction, c->axis)),
                         rtk_across_axis(c->axis, direction, &sine));
}

cylinder_axis rtk_axis_of_plane(const cylinder *c, triple point, triple normal) {
    triple deepest = rtk_cylinder_support(c, triple_negate(normal));
    return (cylinder_axis){normal, deepest, triple_dot(triple_sub(deepest, point), normal)};
}

/* A point in cylindrical coordinates. */
typedef struct polar_point {
    triple spoke; /* unit */
    int64_t distance;
    int64_t height;
} polar_point;

static polar_point polar_of(const cylinder *c, triple point) {
    triple from_center = triple_sub(point, c->center);
    polar_point p = {.height = triple_dot(from_center, c->axis)};
    p.spoke = rtk_across_axis(c->axis, from_center, &p.distance);
    p.spoke = triple_largest(p.spoke) > 0 ? p.spoke : any_across(c->axis);
    return p;
}

static cylinder_axis axis_of_cap(const cylinder *c, polar_point p, int64_t end) {
    triple outward = cap_normal(c, end);
    triple middle = triple_advance(c->center, outward, c->half_height);
    return (cylinder_axis){triple_negate(outward),
                           triple_advance(middle, p.spoke, min64(p.distance, c->radius)),
                           signed_like(p.height, end) - c->half_height};
}

static cylinder_axis axis_of_side_or_rim(const cylinder *c, polar_point p) {
    int64_t height = clamp64(p.height, -c->half_height, c->half_height);
    cylinder_axis axis = {triple_negate(p.spoke), point_on_side(c, height, p.spoke),
                          p.distance - c->radius};
    if (axis.gap > 0 && height != p.height) {
        triple slant = flat_direction(-axis.gap, height - p.height, &axis.gap);
        axis.normal = blend(p.spoke, c->axis, slant);
    }
    return axis;
}

cylinder_axis rtk_axis_of_point(const cylinder *c, triple point) {
    polar_point p = polar_of(c, point);
    int64_t outside = p.distance - c->radius;
    return outside <= 0 && abs64(p.height) - c->half_height >= outside ? axis_of_cap(c, p, p.height)
                                                                       : axis_of_side_or_rim(c, p);
}

/* A cylinder as seen along a line. The line is then a point, the side is two straight edges, and
 * each rim is an ellipse whose half axes are the radius and `cosine` times it. */
typedef struct shadow {
    triple across;        /* unit: square to the axis and the line, and towards the line */
    triple up;            /* unit: the way that the axis appears to point */
    triple spoke;         /* unit: to the point of a rim that appears highest */
    int64_t sine, cosine; /* unit: of the angle between the axis and the line */
    int64_t x, y;         /* the line, along `across` and `up` from the centre */
} shadow;

static triple turned_towards(triple direction, triple v) {
    return triple_dot_wide(direction, v) < 0 ? triple_negate(direction) : direction;
}

static shadow shadow_along(const cylinder *c, triple point, triple direction) {
    triple from_center = triple_sub(point, c->center);
    int64_t length = 0;
    triple across = triple_direction(exact_cross(c->axis, direction), &length);
    shadow s;
    s.across = turned_towards(length > 0 ? across : any_across(direction), from_center);
    s.up = turned_towards(unit_cross(direction, s.across), c->axis);
    s.spoke = turned_towards(unit_cross(c->axis, s.across), s.up);
    s.sine = triple_dot(c->axis, s.up);
    s.cosine = max64(triple_dot(s.spoke, s.up), 1);
    s.x = triple_dot(from_center, s.across);
    s.y = triple_dot(from_center, s.up);
    return s;
}

/* length * ratio^3, with UNIT_BITS more. */
static int64_t times_cube(int64_t length, int64_t ratio) {
    return times_unit(times_unit(length, ratio), ratio) * ratio;
}

/* The point of the upper half of a rim's ellipse that is closest to (x, y), and its normal. False
 * if the side is closer.
 *
 * This is Newton's method on the cotangent of the ellipse's parameter. In that variable the
 * condition is concave, so from the top of the ellipse the steps never pass the answer. Each step
 * aims at the point from the present centre of curvature. */
static bool closest_on_ellipse(const shadow *s, int64_t radius, int64_t y, triple *place,
                               triple *normal) {
    int64_t focal = times_unit(times_unit(radius, s->sine), s->sine);
    int64_t length = 0;
    int64_t right = 0;
    int64_t rise = 0;
    *place = triple_on_axis(1, UNIT_ONE);
    for (int i = 0; i < MAX_RIM_STEPS; i++) {
        right = s->x * UNIT_ONE - times_cube(focal, place->at[0]);
        rise = y * s->cosine + times_cube(focal, place->at[1]);
        if (rise <= 0) {
            return false;
        }
        triple last = *place;
        *place = flat_direction(right, rise, &length);
        if (triple_largest(triple_sub(*place, last)) <= SETTLED_STEP) {
            break;
        }
    }
    *normal = flat_direction(fine_scale(right, (unit)s->cosine), rise, &length);
    return true;
}

int rtk_axes_of_line(const cylinder *c, triple point, triple direction, int64_t least,
                     cylinder_axis axes[MAX_LINE_AXES]) {
    shadow s = shadow_along(c, point, direction);
    int64_t half_side = times_unit(c->half_height, s.sine);
    int count = 0;
    if (abs64(s.y) <= half_side) {
        int64_t height = clamp64(over_unit(s.y, max64(s.sine, 1)), -c->half_height, c->half_height);
        triple away = triple_negate(s.across);
        axes[count++] = (cylinder_axis){away, point_on_side(c, height, s.across), s.x - c->radius};
        axes[count++] = (cylinder_axis){s.across, point_on_side(c, height, away), -s.x - c->radius};
    }
    for (int end = 1; end >= -1; end -= 2) {
        int64_t y = end * s.y - half_side;
        triple place;
        triple outward;
        if ((y >= 0 || (y > least && s.x < c->radius)) &&
            closest_on_ellipse(&s, c->radius, y, &place, &outward)) {
            place.at[1] *= end;
            outward.at[1] *= end;
            triple normal = triple_negate(blend(s.across, s.up, outward));
            triple on_rim = point_on_side(c, end * c->half_height, blend(s.across, s.spoke, place));
            axes[count++] =
                (cylinder_axis){normal, on_rim, triple_dot(triple_sub(on_rim, point), normal)};
        }
    }
    return count;
}

/* A flat face may tie with what lies just beside it, and only that knows where they are closest. */
static bool ties_with_best(const axis_search *search, cylinder_axis axis) {
    const cylinder_axis *best = &search->best;
    return axis.gap <= best->gap + NEAREST_NOISES * search->noise &&
           triple_dot(axis.normal, best->normal) > (best->gap < 0 ? CAP_COSINE : 0);
}

void rtk_try_axis(axis_search *search, cylinder_axis axis, bool on_feature) {
    axis.gap -= search->radius;
    if (axis.gap < search->best.gap - search->noise) {
        return;
    }
    int64_t least = max64(axis.gap - NEAREST_NOISES * search->noise,
                          search->best.gap + (on_feature ? 1 : search->noise));
    triple nearest =
        triple_advance(search->support(search->core, axis.normal), axis.normal, search->radius);
    /* The axis's own point gives a quick bound. */
    int64_t gap = triple_dot(triple_sub(axis.point, nearest), axis.normal);
    gap = gap >= least ? rtk_axis_of_plane(&search->body, nearest, axis.normal).gap : gap;
    if (gap >= least) {
        search->best = (cylinder_axis){axis.normal, axis.point, gap};
        search->is_final = on_feature && gap > 0;
    } else if (on_feature && ties_with_best(search, axis)) {
        search->best.point = axis.point;
    }
}

void rtk_try_caps(axis_search *search) {
    const cylinder *c = &search->body;
    for (int end = 1; end >= -1; end -= 2) {
        triple normal = cap_normal(c, -end);
        triple nearest = search->support(search->core, normal);
        int64_t gap =
            triple_dot(triple_sub(c->center, nearest), normal) - c->half_height - search->radius;
        if (gap > search->best.gap) {
            search->best = axis_of_cap(c, polar_of(c, nearest), end);
            search->best.gap = gap;
        }
    }
}

void rtk_try_edge(axis_search *search, triple from, triple direction, int64_t length) {
    cylinder_axis axes[MAX_LINE_AXES];
    int count =
        rtk_axes_of_line(&search->body, from, direction, search->best.gap + search->radius, axes);
    for (int i = 0; i < count; i++) {
        int64_t along = triple_dot(triple_sub(axes[i].point, from), direction);
        triple nearest = triple_advance(from, direction, clamp64(along, 0, length));
        rtk_try_axis(search, axes[i], leads_from(search, axes[i], nearest));
    }
}

void rtk_try_corner(axis_search *search, triple corner) {
    cylinder_axis axis = axis_of_side_or_rim(&search->body, polar_of(&search->body, corner));
    rtk_try_axis(search, axis, leads_from(search, axis, corner));
}
