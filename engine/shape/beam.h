/* A ray against many triangles, none of whose joins it can slip through.
 *
 * After Woop, Benthin and Wald (2013), each vertex is sheared into a space in which the ray is a
 * point. Two triangles then see the edge between them alike, whatever the rounding. The ray also
 * has a radius of two steps of a fix16_t, which makes it a beam. That seals joins which share no
 * vertices, such as T-junctions and the seams between meshes. */
#ifndef RETICK_ENGINE_SHAPE_BEAM_H
#define RETICK_ENGINE_SHAPE_BEAM_H

#include "engine/shape/triangle_set.h"

#define NO_PART UINT32_MAX

/* Lengths are in the ray's format. */
typedef struct beam {
    const solid *target;
    bool scaled;
    grid_ray path;       /* its length is that to the nearest hit so far */
    uint32_t part;       /* of that hit, or NO_PART */
    rtk_vec3 corners[3]; /* of that part, scaled */

    int axes[3];      /* two across the ray, and then the one that it mostly runs along */
    triple origin;    /* along those, from the geometry's own */
    int64_t shear[2]; /* unit */
    int64_t rate;     /* unit: along that axis */
    int64_t radius;
} beam;

void rtk_aim_beam(const solid *target, const local_ray *ray, beam *aimed);

/* Keeps a triangle if the beam hits its front sooner than any other, or as soon and it is a lower
 * part. The corners are as the geometry stores them. */
void rtk_try_triangle(beam *b, const rtk_vec3 corners[3], uint32_t part);

/* False if no triangle was hit. */
bool rtk_beam_entry(const beam *b, ray_entry *entry);

#endif
