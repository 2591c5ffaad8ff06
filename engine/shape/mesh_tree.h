/* The bounding-volume tree of a mesh. Each node has four children and fills one cache line.
 *
 * The builder sorts the triangles along a space-filling curve, and that order is part of a mesh's
 * content. The tree only groups runs of it. So a search meets triangles in rising order, whatever
 * the tree is like, and a loader can derive the tree without having to trust or sort anything. */
#ifndef RETICK_ENGINE_SHAPE_MESH_TREE_H
#define RETICK_ENGINE_SHAPE_MESH_TREE_H

#include "engine/base/memory.h"
#include "engine/shape/grid_ray.h"
#include "engine/shape/walk.h"

enum {
    BRANCHES = 4,
    LANE_BITS = 16,
    LEAF_SIZE = 4, /* the most triangles in one */
    LEAF_COUNT_BITS = 3,
};

/* Each word holds one coordinate of the four children's boxes, in lanes of LANE_BITS. */
typedef struct mesh_node {
    uint64_t low[3];
    uint64_t high[3];

    /* A leaf is its first triangle, then its count in LEAF_COUNT_BITS. A node is its index, then a
     * count of 0. Zero is no child. */
    uint32_t children[BRANCHES];
} mesh_node;

typedef struct mesh_tree {
    const mesh_node *nodes; /* the root is first */
    void *memory;           /* holds them, at the start of a cache line */
} mesh_tree;

static ALWAYS_INLINE triple lane_of(const uint64_t words[3], uint32_t lane) {
    const uint32_t shift = lane * LANE_BITS;
    return (triple){{(uint16_t)(words[0] >> shift), (uint16_t)(words[1] >> shift),
                     (uint16_t)(words[2] >> shift)}};
}

/* Gives the order in which a tree would best have these boxes: `order[0]` is the first one's index.
 * False if memory runs out. */
bool rtk_order_for_tree(const rtk_allocator *allocator, const grid_box *boxes, uint32_t count,
                        uint32_t *order);

/* For one box or more, in any order. Release `memory` in the end. False if memory runs out. */
bool rtk_mesh_tree_build(const rtk_allocator *allocator, const grid_box *boxes, uint32_t count,
                         mesh_tree *built);

/* Starts a walk over the leaves that overlap a box and, unless it is null, lie along a ray. */
void rtk_tree_walk_start(const mesh_tree *t, const grid_box *box, const grid_ray *ray,
                         tree_walk *walk);

/* Sets the walk's `next` and `end` to the triangles of its next leaf. False if there is none. */
bool rtk_tree_walk_next(const mesh_tree *t, const grid_ray *ray, tree_walk *walk);

/* Is given a leaf's triangles. It may shorten the ray. */
typedef void leaf_visitor(void *context, uint32_t first, uint32_t end);

/* Visits the leaves along a ray, roughly from near to far. */
void rtk_mesh_tree_cast(const mesh_tree *t, const grid_ray *ray, leaf_visitor *visit,
                        void *context);

#endif
