/* What a part_cursor remembers of a walk over a mesh or a height field. Both lay a grid of cells
 * over their triangles, and keep bounds as ranges of those cells. */
#ifndef RETICK_ENGINE_SHAPE_WALK_H
#define RETICK_ENGINE_SHAPE_WALK_H

#include "fixed/arith_vector.h"

enum {
    GRID_BITS = 15,
    LAST_CELL = (1 << GRID_BITS) - 2,
    MESH_TREE_DEPTH = 20,
};

/* Both ends are inside. */
typedef struct grid_box {
    int16_t low[3];
    int16_t high[3];
} grid_box;

/* A thick ray, as the distances at which it is among each axis's cells: it enters cell i at
 * enter + i * step, and leaves it at leave + i * step. They are fine lengths less `shift` low bits.
 */
typedef struct grid_ray {
    int64_t enter[3];
    int64_t leave[3];
    int64_t step[3];
    int64_t length;
    int shift;
} grid_ray;

typedef struct tree_walk {
    uint64_t low[3]; /* the box, in every lane of a mesh_node's words */
    uint64_t high[3];
    uint32_t trail[MESH_TREE_DEPTH]; /* nodes, each with a bit for every child still to visit */
    uint32_t depth;
    uint32_t next; /* of the triangles of the current leaf */
    uint32_t end;
    uint32_t leaf_node; /* whose child that leaf is */
    uint32_t leaf_lane;
} tree_walk;

/* The next triangle to try. */
typedef struct row_walk {
    int32_t column;
    int32_t row;
    uint32_t half;
} row_walk;

typedef struct triangle_walk {
    rtk_vec3 low; /* the box, in the geometry's own frame and not scaled */
    rtk_vec3 high;
    grid_box cells;
    grid_ray path; /* of a walk along a sweep */
    bool scaled;
    bool turned;
    union {
        tree_walk tree;
        row_walk rows;
    };
} triangle_walk;

#endif
