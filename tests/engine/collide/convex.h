/* Any convex solid in doubles, cylinders too, as seen through its shadows. */
#ifndef RETICK_TESTS_COLLIDE_CONVEX_H
#define RETICK_TESTS_COLLIDE_CONVEX_H

#include "engine/shape/triangle.h"
#include "polytope.h"

typedef struct convex {
    solid shape;
    point center;
    polytope corners; /* unless it is a cylinder */
} convex;

solid make_cylinder(double radius, double half_height, point center);

/* Measured from `origin`, in world axes. */
void convex_of(const solid *s, rtk_fine3 origin, convex *made);

/* The signed distance from the surface to a point. */
double convex_height(const convex *c, point at);

/* How far it reaches along a unit. */
double convex_reach(const convex *c, point direction);

/* The gap between their shadows on a direction from A to B. No true gap is less. */
double convex_gap_along(const convex *a, const convex *b, point direction);

/* The greatest of those that a search over all directions finds. It is the true gap if they are
 * apart. If they overlap it can be less, as there may be several ways out. */
double convex_gap(const convex *a, const convex *b);

#endif
