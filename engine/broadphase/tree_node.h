/* The inside of a tree. A node holds its two children's boxes, so one cache line decides both. */
#ifndef RETICK_ENGINE_TREE_NODE_H
#define RETICK_ENGINE_TREE_NODE_H

#include "engine/broadphase/tree.h"

/* A child's place: 2 * its parent + its side. */
typedef uint32_t tree_seat;

enum {
    /* Node 0 only holds the root, on its second side, which leaves seat 0 to mean none. */
    NO_SEAT = 0,
    ROOT_SEAT = 1,

    MAX_LEAVES = 1 << 26,

    /* Up to this height area alone shapes the tree. Taller nodes are balanced as in an AVL tree,
     * which adds under 1.45 levels for each doubling of the leaves. */
    FREE_HEIGHT = 32,
    MAX_HEIGHT = FREE_HEIGHT + 40,
};

struct tree_node {
    bounds boxes[2];
    uint32_t children[2];
    uint16_t heights[2]; /* 0 for a leaf */
    tree_seat seat;      /* its own; in a free node, the next free one */
};

#endif
