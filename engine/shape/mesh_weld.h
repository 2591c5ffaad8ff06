/* Cleaning up a mesh as games and files give it. Each step is false if memory runs out. */
#ifndef RETICK_ENGINE_SHAPE_MESH_WELD_H
#define RETICK_ENGINE_SHAPE_MESH_WELD_H

#include "engine/shape/mesh.h"

/* For a mesh whose triangles name the def's vertices, and which has room for them all. Gives it
 * those that are in use, less any within the weld distance of an earlier one. */
bool rtk_weld_vertices(triangle_mesh *draft, const rtk_mesh_def *def,
                       const rtk_allocator *allocator, rtk_mesh_report *report);

/* Drops the triangles that have no area, or repeat an earlier one. */
bool rtk_drop_needless_triangles(triangle_mesh *draft, const rtk_allocator *allocator,
                                 rtk_mesh_report *report);

#endif
