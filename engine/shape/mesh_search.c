/* Finding the leaves of a mesh's tree that a box overlaps, or that lie along a ray. */
#include "engine/shape/mesh_tree.h"

#define EACH_LANE UINT64_C(0x0001000100010001)
#define TOP_BITS (EACH_LANE << GRID_BITS)

/* A product with this gathers the lowest bit of each lane in the highest lane. */
#define GATHER UINT64_C(0x0001000200040008)

enum {
    ALL_LANES = (1 << BRANCHES) - 1
};

static uint32_t leaf_count(uint32_t child) {
    return child % (1 << LEAF_COUNT_BITS);
}

static uint32_t index_of(uint32_t child) {
    return child >> LEAF_COUNT_BITS;
}

/* Where a ray enters each child, as by grid_ray_entry(). */
static ALWAYS_INLINE void find_entries(const mesh_node *node, const grid_ray *ray,
                                       int64_t distances[BRANCHES]) {
    uint64_t nearest[3];
    uint64_t furthest[3];
    UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        nearest[axis] = runs_backward(ray, axis) ? node->high[axis] : node->low[axis];
        furthest[axis] = node->low[axis] ^ node->high[axis] ^ nearest[axis];
    }
    UNROLLED
    for (uint32_t lane = 0; lane < BRANCHES; lane++) {
        distances[lane] = entry_between(ray, lane_of(nearest, lane), lane_of(furthest, lane));
    }
}

/* A bit for each child that overlaps the walk's box. One subtraction compares all four lanes: a
 * lane's spare top bit survives unless the difference is negative. */
static ALWAYS_INLINE uint32_t overlapping_lanes(const mesh_node *node, const tree_walk *walk) {
    uint64_t kept = TOP_BITS;
    UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        kept &= ((node->high[axis] | TOP_BITS) - walk->low[axis]) &
                (walk->high[axis] - node->low[axis]);
    }
    return (uint32_t)((kept >> GRID_BITS) * GATHER >> (BRANCHES - 1) * LANE_BITS);
}

static ALWAYS_INLINE uint32_t lanes_within(const int64_t distances[BRANCHES], int64_t length) {
    uint32_t lanes = 0;
    UNROLLED
    for (uint32_t lane = 0; lane < BRANCHES; lane++) {
        lanes |= (uint32_t)(distances[lane] <= length) << lane;
    }
    return lanes;
}

static uint32_t lanes_along(const mesh_node *node, const grid_ray *ray) {
    int64_t distances[BRANCHES];
    find_entries(node, ray, distances);
    return lanes_within(distances, ray->length);
}

/* A large mesh is far from the cache, and the walk will come to each of these in turn. */
static ALWAYS_INLINE void prefetch_children(const mesh_tree *t, const mesh_node *node,
                                            uint32_t lanes) {
    for (uint32_t later = lanes & (lanes - 1); later != 0; later &= later - 1) {
        const uint32_t child = node->children[lowest_bit(later)];
        prefetch(&t->nodes[leaf_count(child) == 0 ? index_of(child) : 0], 1);
    }
}

/* Adds a node to the trail, if any of its children is to be visited. */
static ALWAYS_INLINE void descend(const mesh_tree *t, uint32_t index, const grid_ray *ray,
                                  tree_walk *walk) {
    uint32_t lanes = overlapping_lanes(&t->nodes[index], walk);
    if (ray != NULL && lanes != 0) {
        lanes &= lanes_along(&t->nodes[index], ray);
    }
    prefetch_children(t, &t->nodes[index], lanes);
    walk->trail[walk->depth] = index << BRANCHES | lanes;
    walk->depth += lanes != 0;
}

void rtk_tree_walk_start(const mesh_tree *t, const grid_box *box, const grid_ray *ray,
                         tree_walk *walk) {
    for (int axis = 0; axis < 3; axis++) {
        walk->low[axis] = (uint64_t)box->low[axis] * EACH_LANE;
        walk->high[axis] = (uint64_t)box->high[axis] * EACH_LANE | TOP_BITS;
    }
    walk->depth = 0;
    walk->next = 0;
    walk->end = 0;
    descend(t, 0, ray, walk);
}

bool rtk_tree_walk_next(const mesh_tree *t, const grid_ray *ray, tree_walk *walk) {
    while (walk->depth > 0) {
        uint32_t *step = &walk->trail[walk->depth - 1];
        const uint32_t node = *step >> BRANCHES;
        const uint32_t lane = lowest_bit(*step);
        const uint32_t child = t->nodes[node].children[lane];
        *step &= *step - 1;
        walk->depth -= (*step & ALL_LANES) == 0;
        if (leaf_count(child) > 0) {
            walk->next = index_of(child);
            walk->end = walk->next + leaf_count(child);
            walk->leaf_node = node;
            walk->leaf_lane = lane;
            return true;
        }
        descend(t, index_of(child), ray, walk);
    }
    return false;
}

typedef struct pending_child {
    int64_t distance;
    uint32_t child;
} pending_child;

/* Pushes the children that the ray meets, the nearest last. Returns the stack's new height. */
static uint32_t push_children(const mesh_node *node, const grid_ray *ray, pending_child *stack,
                              uint32_t height) {
    const uint32_t base = height;
    int64_t distances[BRANCHES];
    find_entries(node, ray, distances);
    for (uint32_t left = lanes_within(distances, ray->length); left != 0; left &= left - 1) {
        pending_child met = {distances[lowest_bit(left)], node->children[lowest_bit(left)]};
        if (met.child != 0) {
            uint32_t place = height++;
            for (; place > base && stack[place - 1].distance < met.distance; place--) {
                stack[place] = stack[place - 1];
            }
            stack[place] = met;
        }
    }
    return height;
}

void rtk_mesh_tree_cast(const mesh_tree *t, const grid_ray *ray, leaf_visitor *visit,
                        void *context) {
    pending_child stack[(BRANCHES - 1) * MESH_TREE_DEPTH + 1];
    uint32_t height = push_children(&t->nodes[0], ray, stack, 0);
    while (height > 0) {
        pending_child next = stack[--height];
        uint32_t index = index_of(next.child);
        if (next.distance > ray->length) {
            continue;
        }
        if (leaf_count(next.child) > 0) {
            visit(context, index, index + leaf_count(next.child));
        } else {
            height = push_children(&t->nodes[index], ray, stack, height);
        }
    }
}
