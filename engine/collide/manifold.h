/* A manifold: the points at which two convex solids touch, with the normal that they share. */
#ifndef RETICK_ENGINE_COLLIDE_MANIFOLD_H
#define RETICK_ENGINE_COLLIDE_MANIFOLD_H

#include "fixed/arith_vector.h"

enum {
    MAX_POINTS = 4
};

/* Shapes closer than this are in contact. */
#define CONTACT_MARGIN FINE_MILLI(20)

typedef struct manifold_point {
    rtk_fine3 anchor_a;  /* on A's surface, from A's centre, in world axes */
    rtk_fine3 anchor_b;  /* on B's surface, from B's centre */
    rtk_fine separation; /* along the normal; negative where they overlap */
} manifold_point;

typedef struct manifold {
    vec3 normal; /* unit, from A to B */
    uint32_t count;
    manifold_point points[MAX_POINTS];
} manifold;

static inline rtk_fine least_gap(const manifold *m) {
    rtk_fine least = m->points[0].separation;
    for (uint32_t i = 1; i < m->count; i++) {
        least = min64(least, m->points[i].separation);
    }
    return least;
}

#endif
