/* Slow and plain geometry in doubles, and seeded solids to try it on. */
#ifndef RETICK_TESTS_COLLIDE_REFERENCE_H
#define RETICK_TESTS_COLLIDE_REFERENCE_H

#include "engine/shape/shape.h"

typedef struct point {
    double x, y, z;
} point;

point point_from_fine(rtk_fine3 v);
point point_from_unit(vec3 v);
rtk_fine3 point_to_fine(point p);
/* a + b * factor. */
point point_add(point a, point b, double factor);
double point_dot(point a, point b);
double point_length(point p);
double metres(rtk_fine length);

/* The distance between two solids, or minus the shortest move that parts them. */
double reference_gap(const solid *a, const solid *b);
/* The gap between their shadows on a direction from A to B. */
double reference_gap_along(const solid *a, const solid *b, point direction);
/* The signed distance from the surface to a point given from the solid's centre. */
double reference_height(const solid *s, point from_center);
/* The least gap while B moves by `travel`. */
double reference_least_gap(const solid *a, const solid *b, rtk_fine3 travel);

solid make_sphere(double radius, point center);
solid make_capsule(double radius, double half_height, point center);
solid make_box(point half, point center);
solid turned(solid s, point turn);
solid moved(solid s, rtk_fine3 travel, double fraction);
double thickness_of(const solid *s);

typedef struct dice {
    uint64_t state;
} dice;

double roll(dice *d, double low, double high);
/* Evenly spread over the orders of magnitude. */
double roll_size(dice *d, double low, double high);
point roll_direction(dice *d);

typedef struct trial {
    solid a;
    solid b;
    point outward;       /* from A to B, roughly */
    double error;        /* what the formats allow for solids of these sizes */
    double shadow_error; /* the same for the gap along a normal, whose tilt a length magnifies */
} trial;

enum {
    PAIRINGS = 9
};

/* Solids of the kinds that `pairing` numbers, from 5 mm to 50 m and now and then a B of up to
 * 16 km, often aligned or nearly so, and from deeply overlapping to a little apart. */
trial roll_trial(dice *d, int pairing);

/* `usual`, or many more under RETICK_LONG_TESTS. */
int trial_count(int usual);

/* Check logs every assertion that passes, which is too slow for these loops. */
#define expect(condition, ...)                                                                     \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            ck_abort_msg(__VA_ARGS__);                                                             \
        }                                                                                          \
    } while (0)

#define expect_within(value, low, high, number)                                                    \
    expect((value) >= (low) && (value) <= (high), "trial %d: %s is %.9f, not %.9f to %.9f",        \
           number, #value, (double)(value), (double)(low), (double)(high))

#define expect_near(value, wanted, error, number)                                                  \
    expect_within(value, (wanted) - (error), (wanted) + (error), number)

#endif
