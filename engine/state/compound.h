/* A compound is a body with several shapes. Their caches hold a bounding-volume tree, so that a
 * search costs the logarithm of their number.
 *
 * The tree's frame has the body's own axes, with which shapes are most often in line, and its
 * centre of mass. Every box in it is rounded outward. */
#ifndef RETICK_ENGINE_STATE_COMPOUND_H
#define RETICK_ENGINE_STATE_COMPOUND_H

#include "engine/state/placement.h"

/* Indices of a body's shapes, in rising order. Some may be sensors, or removed. */
typedef struct shape_list {
    uint32_t count;
    uint8_t items[RTK_MAX_SHAPES];
} shape_list;

static inline bool is_compound(const body_record *body) {
    return body->shape_count > 1;
}

/* For a body whose other caches are filled in. */
void rtk_build_shape_tree(body_record *body);

/* Where a tree's frame lies in another. */
typedef struct tree_pose {
    rtk_fine3 origin;
    mat3 axes;
} tree_pose;

/* In the world. */
tree_pose rtk_tree_pose(const body_record *body, const motion_record *motion);

/* Of the world in the tree's frame. */
tree_pose rtk_inverse_pose(const tree_pose *pose);

/* A box that holds one in the tree's frame, in the other frame. */
bounds rtk_posed_bounds(const tree_pose *pose, const bounds *box);

/* In the tree's frame, for a compound. */
bounds rtk_bounds_of_tree(const body_record *body);
bounds rtk_bounds_of_leaf(const body_record *body, uint32_t shape);

/* Lists the shapes that a box meets as it travels, and perhaps others. Both are in the tree's
 * frame, and in the units of bounds. */
void rtk_search_shape_tree(const body_record *body, const bounds *box, vec3 travel,
                           shape_list *found);

/* The same in the world's frame. */
void rtk_search_compound(const body_record *body, const motion_record *motion, const bounds *box,
                         vec3 travel, shape_list *found);

/* And for any body. */
static inline void list_shapes_along(const body_record *body, const motion_record *motion,
                                     const bounds *box, vec3 travel, shape_list *found) {
    found->count = body->shape_count;
    found->items[0] = 0;
    if (is_compound(body)) {
        rtk_search_compound(body, motion, box, travel, found);
    }
}

static inline void list_shapes_in(const body_record *body, const motion_record *motion,
                                  const bounds *box, shape_list *found) {
    list_shapes_along(body, motion, box, (vec3){0, 0, 0}, found);
}

#endif
