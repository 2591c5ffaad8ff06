/* Baked geometry for a level's hulls, meshes and height fields, shared among a mesh's instances. */
#ifndef RETICK_TOOLS_IMPORT_BAKE_H
#define RETICK_TOOLS_IMPORT_BAKE_H

#include "tools/import/level.h"

/* Where to put the origin of something that fills a box: at the origin that it has, unless the
 * box's centre is too far from that for a shape or a body of this kind. */
xyz origin_for(extent box, bool must_be_near);

/* A rotation in fixed point, which is none at all if it is within rounding of that. */
rtk_quat rounded_rotation(affine a);

/* Fills in `fitted`, given the way from the mesh's frame to the body's. Its kind is none if no
 * triangle has an area. */
bool bake_collider(import_job *job, level *made, collider *shape, affine on_body, bool is_moving);

#endif
