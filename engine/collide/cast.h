/* Rays cast against any solid; convex solids cast against each other, and the distance between two.
 * Any size of solid and any length of path that the world holds will do. */
#ifndef RETICK_ENGINE_CAST_H
#define RETICK_ENGINE_CAST_H

#include "engine/collide/collide.h"

/* A straight move. A search for the closest hit can cut `length` down to its best so far. */
typedef struct cast_path {
    vec3 direction; /* unit */
    rtk_fine length;
} cast_path;

/* A cast that starts inside its target hits at distance 0. A ray then gives its origin and the
 * reverse of its direction; a solid gives the shortest way out. */
typedef struct cast_hit {
    rtk_fine distance; /* along the path */
    rtk_fine3 point;   /* on the target, in the world */
    vec3 normal;       /* unit, out of the target */
    bool started_inside;
    rtk_fine depth; /* of the start in the target, for those who measure it; 0 here */
    uint32_t part;  /* of a ray's target; otherwise 0 */
} cast_hit;

static inline cast_path cast_path_of(rtk_fine3 travel) {
    cast_path made;
    made.direction = rtk_direction_of(travel, &made.length);
    return made;
}

/* How much of a path of positive length lies before the hit. */
static inline unit cast_fraction(cast_path along, const cast_hit *hit) {
    return (unit)rtk_mul_div(hit->distance, UNIT_ONE, along.length);
}

/* A ray that only runs along the surface, or starts on it and leaves, misses. */
bool rtk_cast_ray(const solid *target, rtk_fine3 origin, cast_path path, cast_hit *hit);

/* A solid that starts in touch with the target, and does not move into it, misses. */
bool rtk_cast_solid(const solid *target, const solid *moving, cast_path path, cast_hit *hit);

/* Whether the solids overlap or touch. */
bool rtk_solids_overlap(const solid *a, const solid *b);

/* At most the distance, with a normal from A to B across which they are that far apart. */
rtk_fine rtk_separation_of(const solid *a, const solid *b, vec3 *normal);

/* How close any parts of two solids, convex or not, come while B moves by `travel`. */
sweep_outcome rtk_closest_approach(const solid *a, const solid *b, rtk_fine3 travel,
                                   rtk_fine margin, rtk_fine slop);

typedef struct solid_gap {
    rtk_fine distance; /* or, if negative, the shortest move that parts them */
    vec3 normal;       /* unit, from A to B */
    rtk_fine3 point_a; /* the closest or deepest points, in the world */
    rtk_fine3 point_b;
} solid_gap;

solid_gap rtk_gap_between(const solid *a, const solid *b);

#endif
