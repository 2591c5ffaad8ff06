#include "reference.h"

#include <math.h>
#include <stdlib.h>

#include "tests/support/size.h"

static const double GOLDEN = 0.6180339887498949;
static const double QUARTER_TURN = 1.5707963267948966;
static const point ORIGIN = {0, 0, 0};

double metres(rtk_fine length) {
    return (double)length / FINE_ONE;
}

point point_from_fine(rtk_fine3 v) {
    return (point){metres(v.x), metres(v.y), metres(v.z)};
}

point point_from_unit(vec3 v) {
    return (point){(double)v.x / UNIT_ONE, (double)v.y / UNIT_ONE, (double)v.z / UNIT_ONE};
}

rtk_fine3 point_to_fine(point p) {
    return (rtk_fine3){llround(p.x * FINE_ONE), llround(p.y * FINE_ONE), llround(p.z * FINE_ONE)};
}

point point_add(point a, point b, double factor) {
    return (point){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

double point_dot(point a, point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

double point_length(point p) {
    return sqrt(point_dot(p, p));
}

static point cross(point a, point b) {
    return (point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static double larger(double a, double b) {
    return a > b ? a : b;
}

/* The box that a solid's radius rounds. */
typedef struct core {
    point center;
    point axes[3];
    double half[3];
    double radius;
} core;

static core core_of(const solid *s, rtk_fine3 origin) {
    return (core){
        point_from_fine(fine3_sub(s->center, origin)),
        {point_from_unit(s->axes.x), point_from_unit(s->axes.y), point_from_unit(s->axes.z)},
        {s->half.x / 65536.0, s->half.y / 65536.0, s->half.z / 65536.0},
        s->radius / 65536.0};
}

static double core_height(const core *c, point p) {
    point from_center = point_add(p, c->center, -1);
    double outside = 0;
    double highest = -INFINITY;
    for (int i = 0; i < 3; i++) {
        double height = fabs(point_dot(from_center, c->axes[i])) - c->half[i];
        outside += height > 0 ? height * height : 0;
        highest = larger(highest, height);
    }
    return highest > 0 ? sqrt(outside) : highest;
}

static double shadow_gap(const core *a, const core *b, point direction) {
    double gap = point_dot(point_add(b->center, a->center, -1), direction);
    for (int i = 0; i < 3; i++) {
        gap -= a->half[i] * fabs(point_dot(a->axes[i], direction)) +
               b->half[i] * fabs(point_dot(b->axes[i], direction));
    }
    return gap / point_length(direction);
}

static double axis_gap(const core *a, const core *b, point axis) {
    if (point_length(axis) < 1e-12) {
        return -INFINITY;
    }
    return larger(shadow_gap(a, b, axis), shadow_gap(b, a, axis));
}

/* The least value of a convex function from 0 to 1, by golden section. */
static double least_of(double (*function)(const void *, double), const void *context) {
    double low = 0;
    double high = 1;
    double left = function(context, 1 - GOLDEN);
    double right = function(context, GOLDEN);
    for (int i = 0; i < 48; i++) {
        if (left < right) {
            high = low + GOLDEN * (high - low);
            right = left;
            left = function(context, high - GOLDEN * (high - low));
        } else {
            low = high - GOLDEN * (high - low);
            left = right;
            right = function(context, low + GOLDEN * (high - low));
        }
    }
    return fmin(left, right);
}

typedef struct edge {
    const core *other;
    point start;
    point span;
} edge;

static double edge_height(const void *context, double fraction) {
    const edge *e = context;
    return core_height(e->other, point_add(e->start, e->span, fraction));
}

static double least_edge_height(const core *c, const core *other) {
    double least = core_height(other, c->center);
    for (int number = 0; number < 12; number++) {
        int i = number / 4;
        int j = (i + 1) % 3;
        int k = (i + 2) % 3;
        if (c->half[i] == 0 || (c->half[j] == 0 && number % 4 != 0)) {
            continue;
        }
        point start = point_add(c->center, c->axes[i], -c->half[i]);
        start = point_add(start, c->axes[j], number & 1 ? c->half[j] : -c->half[j]);
        start = point_add(start, c->axes[k], number & 2 ? c->half[k] : -c->half[k]);
        edge e = {other, start, point_add(ORIGIN, c->axes[i], 2 * c->half[i])};
        least = fmin(least, least_of(edge_height, &e));
    }
    return least;
}

double reference_gap(const solid *a, const solid *b) {
    core first = core_of(a, a->center);
    core second = core_of(b, a->center);
    double gap = -INFINITY;
    for (int i = 0; i < 3; i++) {
        gap = larger(gap, axis_gap(&first, &second, first.axes[i]));
        gap = larger(gap, axis_gap(&first, &second, second.axes[i]));
        for (int j = 0; j < 3; j++) {
            gap = larger(gap, axis_gap(&first, &second, cross(first.axes[i], second.axes[j])));
        }
    }
    if (gap > -1e-9) {
        gap = fmin(least_edge_height(&first, &second), least_edge_height(&second, &first));
    }
    return gap - first.radius - second.radius;
}

double reference_gap_along(const solid *a, const solid *b, point direction) {
    core first = core_of(a, a->center);
    core second = core_of(b, a->center);
    return shadow_gap(&first, &second, direction) - first.radius - second.radius;
}

double reference_height(const solid *s, point from_center) {
    core c = core_of(s, s->center);
    return core_height(&c, from_center) - c.radius;
}

typedef struct passage {
    const solid *a;
    const solid *b;
    rtk_fine3 travel;
} passage;

static double passage_gap(const void *context, double fraction) {
    const passage *p = context;
    solid b = moved(*p->b, p->travel, fraction);
    return reference_gap(p->a, &b);
}

double reference_least_gap(const solid *a, const solid *b, rtk_fine3 travel) {
    passage p = {a, b, travel};
    return least_of(passage_gap, &p);
}

static fix16_t to_fix16(double value) {
    return (fix16_t)lround(value * 65536);
}

solid make_sphere(double radius, point center) {
    return (solid){.center = point_to_fine(center),
                   .axes = MAT3_IDENTITY,
                   .radius = to_fix16(radius),
                   .kind = RTK_SHAPE_SPHERE};
}

solid make_capsule(double radius, double half_height, point center) {
    solid s = make_sphere(radius, center);
    s.half.y = to_fix16(half_height);
    s.kind = RTK_SHAPE_CAPSULE;
    return s;
}

solid make_box(point half, point center) {
    rtk_vec3 extents = {to_fix16(half.x), to_fix16(half.y), to_fix16(half.z)};
    return (solid){.center = point_to_fine(center),
                   .axes = MAT3_IDENTITY,
                   .half = extents,
                   .kind = RTK_SHAPE_BOX};
}

solid turned(solid s, point turn) {
    mat3 rotation = mat3_from_quat(rtk_rotation_from_turn(point_to_fine(turn)));
    s.axes = mat3_multiply(&s.axes, &rotation);
    return s;
}

solid moved(solid s, rtk_fine3 travel, double fraction) {
    point step = point_add(ORIGIN, point_from_fine(travel), fraction);
    s.center = fine3_add(s.center, point_to_fine(step));
    return s;
}

double thickness_of(const solid *s) {
    return (min32(min32(s->half.x, s->half.y), s->half.z) + s->radius) / 65536.0;
}

double roll(dice *d, double low, double high) {
    d->state = d->state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return low + (high - low) * ldexp((double)(d->state >> 11), -53);
}

double roll_size(dice *d, double low, double high) {
    return exp(roll(d, log(low), log(high)));
}

static point roll_point(dice *d, double limit) {
    double x = roll(d, -limit, limit);
    double y = roll(d, -limit, limit);
    return (point){x, y, roll(d, -limit, limit)};
}

point roll_direction(dice *d) {
    point p = roll_point(d, 1);
    return point_add(ORIGIN, p, 1 / point_length(p));
}

static solid roll_solid(dice *d, int kind, double low, double high) {
    double x = roll_size(d, low, high);
    double y = roll_size(d, low, high);
    double z = roll_size(d, low, high);
    if (kind == 0) {
        return make_sphere(x, ORIGIN);
    }
    return kind == 1 ? make_capsule(x, y, ORIGIN) : make_box((point){x, y, z}, ORIGIN);
}

static solid roll_rotation(dice *d, solid s) {
    double choice = roll(d, 0, 8);
    if (choice < 1) {
        return s;
    }
    if (choice < 2) {
        return turned(s, (point){0, 0, QUARTER_TURN});
    }
    if (choice < 3) {
        return turned(s, (point){0, roll(d, -3, 3), 0});
    }
    return turned(s, roll_point(d, choice < 5 ? roll_size(d, 1e-8, 0.1) : 3));
}

/* A corner, or a point of an edge, a face or the inside; sometimes the very middle of those. */
static point roll_core_point(dice *d, const solid *s) {
    core c = core_of(s, s->center);
    point p = ORIGIN;
    for (int i = 0; i < 3; i++) {
        double place = roll(d, 0, 8) < 1 ? 0 : fmax(-1, fmin(1, roll(d, -1.5, 1.5)));
        p = point_add(p, c.axes[i], place * c.half[i]);
    }
    return p;
}

/* Slides B outwards until the gap is the one wanted, if it is not over that already. */
static void set_gap(trial *t, double wanted, double reach) {
    rtk_fine3 travel = point_to_fine(point_add(ORIGIN, t->outward, reach));
    double fraction = 1;
    solid b = moved(t->b, travel, fraction);
    double over = reference_gap(&t->a, &b) - wanted;
    for (int i = 0; i < 8 && over > 1e-4 && fraction > 0; i++) {
        solid nearer = moved(b, travel, -over / reach / 2);
        double gained = over - (reference_gap(&t->a, &nearer) - wanted);
        fraction = gained > 0 ? fmax(0, fraction - over / gained * over / reach / 2) : 0;
        b = moved(t->b, travel, fraction);
        over = reference_gap(&t->a, &b) - wanted;
    }
    t->b = b;
}

static double reach_of(const solid *s) {
    return point_length(point_from_fine(fine3_from_fix16(s->half))) + s->radius / 65536.0;
}

trial roll_trial(dice *d, int pairing) {
    double low = roll_size(d, 0.005, 5);
    double high = fmin(50, low * roll_size(d, 2, 1000));
    trial t;
    t.a = roll_rotation(d, roll_solid(d, pairing / 3, low, high));
    t.b = roll_solid(d, pairing % 3, low, roll(d, 0, 5) < 1 ? 16000 : high);
    t.b.axes = t.a.axes;
    t.b = roll_rotation(d, t.b);
    t.outward = roll(d, 0, 3) < 1 ? point_from_unit(t.a.axes.y) : roll_direction(d);
    t.a.center = point_to_fine(roll_point(d, 15000));
    point on_a = roll_core_point(d, &t.a);
    t.b.center =
        fine3_add(t.a.center, point_to_fine(point_add(on_a, roll_core_point(d, &t.b), -1)));

    double reach = reach_of(&t.a) + reach_of(&t.b);
    t.error = 5e-6 + 1e-7 * reach;
    t.shadow_error = t.error * (100 + reach / (thickness_of(&t.a) + thickness_of(&t.b)));
    if (roll(d, 0, 8) > 1) {
        double depth = fmin(0.03, fmin(thickness_of(&t.a), thickness_of(&t.b)));
        set_gap(&t, roll(d, -depth, 0.03), 2 * reach + 1);
    }
    return t;
}

int trial_count(int usual) {
    return long_tests() ? 50 * usual : usual;
}
