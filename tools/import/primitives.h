/* Boxes, spheres, capsules and cylinders, under the transforms that files give them. */
#ifndef RETICK_TOOLS_IMPORT_PRIMITIVES_H
#define RETICK_TOOLS_IMPORT_PRIMITIVES_H

#include "tools/import/level.h"

static inline bool is_primitive(rtk_shape_kind kind) {
    return kind < RTK_SHAPE_HULL;
}

/* Sizes and centres a primitive on a box, which is in the frame of its place. */
void primitive_around(collider *shape, extent box);

/* Makes a hull of a capsule or a cylinder whose top has another radius than its bottom. */
void primitive_taper(import_job *job, collider *shape, double top_radius);

/* Makes a hull of a primitive that its place would distort, as into an ellipsoid. */
void primitive_settle(import_job *job, collider *shape);

/* These two are for a settled one. The second gives its size in the world, at least the least. */
extent primitive_bounds(const collider *shape);
rtk_shape_def primitive_fit(import_job *job, const collider *shape);

#endif
