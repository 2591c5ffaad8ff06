/* Cuts a polygon into triangles. */
#ifndef RETICK_TOOLS_IMPORT_POLYGON_H
#define RETICK_TOOLS_IMPORT_POLYGON_H

#include "tools/import/model.h"

enum {
    MOST_CORNERS = 16384
};

/* One corner, in a ring of those that remain. Fill in the position. */
typedef struct polygon_corner {
    xyz position;
    struct polygon_corner *before, *after;
    bool is_convex;
} polygon_corner;

/* Adds the triangles of three or more corners, which may be concave and need not be flat. */
void mesh_add_polygon(import_job *job, mesh *to, polygon_corner *corners, size_t count,
                      uint8_t material);

#endif
