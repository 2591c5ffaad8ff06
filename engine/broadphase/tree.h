/* A dynamic bounding-volume tree over numbered leaves. Its shape depends on its past, so the order
 * of its answers must never reach a result. */
#ifndef RETICK_ENGINE_TREE_H
#define RETICK_ENGINE_TREE_H

#include "engine/base/bounds.h"
#include "engine/base/memory.h"

typedef struct tree_node tree_node;

/* All zero is an empty tree. */
typedef struct tree {
    ARRAY(tree_node) nodes;
    ARRAY(uint32_t) leaf_seats; /* where each leaf hangs; 0 if it is not in the tree */
    uint32_t first_free;        /* of a list of nodes; 0 if there are none */
    uint32_t leaf_count;
} tree;

/* Return false to end the search. */
typedef bool tree_visitor(void *context, uint32_t leaf);

/* Returns the fraction of the travel that is still of interest. */
typedef unit tree_sweep_visitor(void *context, uint32_t leaf);

/* Makes room for the leaves numbered below `leaf_count`. No other call needs memory. */
bool rtk_tree_reserve(tree *t, const rtk_allocator *allocator, uint32_t leaf_count);
void rtk_tree_release(tree *t, const rtk_allocator *allocator);

/* Inserts the leaf, or moves it if it is already there. */
void rtk_tree_place(tree *t, uint32_t leaf, const bounds *box);

/* The leaf must be in the tree. */
void rtk_tree_remove(tree *t, uint32_t leaf);

/* Visits each leaf that overlaps the box. */
void rtk_tree_query(const tree *t, const bounds *box, tree_visitor *visit, void *context);

/* Visits each leaf that the box meets within the fraction `limit` of its travel, and perhaps some
 * that it just misses, roughly from near to far. Coordinates and travel are below 2^29. */
void rtk_tree_sweep(const tree *t, const bounds *box, vec3 travel, unit limit,
                    tree_sweep_visitor *visit, void *context);

#endif
