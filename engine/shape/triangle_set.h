/* What meshes and height fields share. Each is a set of numbered triangles, with a table of
 * materials and a grid of cells, and its own struct starts with a triangle_set. */
#ifndef RETICK_ENGINE_SHAPE_TRIANGLE_SET_H
#define RETICK_ENGINE_SHAPE_TRIANGLE_SET_H

#include <retick/mesh.h>

#include "engine/shape/baked.h"
#include "engine/shape/fence.h"
#include "engine/shape/grid_ray.h"
#include "engine/shape/material_table.h"
#include "engine/shape/triangle.h"

enum {
    /* An edge is flat if the rounding of its vertices to fix16_t could explain its bend. */
    FLAT_ENOUGH = 2
};

/* In the geometry's own frame, and not scaled. See solid_triangle. */
typedef struct stored_triangle {
    rtk_vec3 corners[3];
    vec3 normal; /* zero if the geometry does not keep it */
    uint8_t material;
    uint8_t internal_edges;
    uint8_t internal_corners;
    uint16_t bends;
    uint32_t vertices[3]; /* see rtk_triangle. Only a triangle_getter gives them */
} stored_triangle;

typedef struct triangle_set triangle_set;

/* For a part below the count. Returns its source, or NO_SOURCE in a hole. */
typedef uint32_t triangle_getter(const triangle_set *set, uint32_t part, stored_triangle *triangle);

#define NO_SOURCE UINT32_MAX

struct triangle_set {
    rtk_baked baked;
    triangle_getter *get;
    uint32_t part_count;
    cell_grid grid;
    material_table materials;
};

static inline bool is_triangle_set(uint32_t kind) {
    return kind == RTK_SHAPE_MESH || kind == RTK_SHAPE_HEIGHT_FIELD;
}

static inline const triangle_set *set_of(const solid *s) {
    return (const triangle_set *)(const void *)s->baked;
}

static inline bool is_scaled(const solid *s) {
    return s->scale.x != RTK_ONE || s->scale.y != RTK_ONE || s->scale.z != RTK_ONE;
}

static inline void scale_corners(const solid *s, const rtk_vec3 corners[3], rtk_vec3 scaled[3]) {
    for (int i = 0; i < 3; i++) {
        scaled[i] = scaled_point(s, corners[i]);
    }
}

/* The material of any part of a mesh or a height field, whose shape has these values. */
rtk_material rtk_part_material(const rtk_baked *baked, uint32_t part, fix16_t friction,
                               fix16_t restitution);

/* For the two kinds */

/* The fewest bits by which to shift a distance, so that `extent` ends within the grid. */
static inline int cell_bits_for(int64_t extent) {
    int bits = excess_bits(extent, GRID_BITS);
    return extent >> bits > LAST_CELL ? bits + 1 : bits;
}

/* Sets the baked geometry's centre and half extents, and the grid's origin. */
void rtk_bound_set(triangle_set *set, rtk_vec3 low, rtk_vec3 high);

/* The end of a builder, whose work so far has that status. It hands over the set, or destroys it.
 */
rtk_status rtk_finish_set(triangle_set *set, rtk_status status, const rtk_allocator *allocator,
                          rtk_baked **made, rtk_error *error);

/* Members of their shape_types. */
bool rtk_set_is_valid(const solid *s, fix16_t largest);
shape_measures rtk_set_measures(const solid *s);
rtk_fine3 rtk_set_extents(const solid *s);
solid rtk_set_part(const solid *s, uint32_t number);

/* Fills in what a walk shares: its box, cells and path. False if the box misses the set. */
bool rtk_start_triangle_walk(part_cursor *at);

/* The path of a walk, as long as its sweep is now; null if it has none. */
static inline const grid_ray *path_of(part_cursor *at) {
    if (at->sweep == NULL) {
        return NULL;
    }
    at->walk.path.length = (at->sweep->length >> at->walk.path.shift) + 1;
    return &at->walk.path;
}

/* Whether a triangle's own bounds overlap the box of a walk. */
static ALWAYS_INLINE bool walk_reaches(const triangle_walk *walk, const rtk_vec3 corners[3]) {
    rtk_vec3 low = least_corner(corners);
    rtk_vec3 high = greatest_corner(corners);
    return ((low.y <= walk->high.y) & (walk->low.y <= high.y) & (low.x <= walk->high.x) &
            (walk->low.x <= high.x) & (low.z <= walk->high.z) & (walk->low.z <= high.z)) != 0;
}

/* Whether a triangle is also within the cursor's fence, if that has one. */
static ALWAYS_INLINE bool cursor_reaches(const part_cursor *at, const rtk_vec3 corners[3]) {
    if (!walk_reaches(&at->walk, corners)) {
        return false;
    }
    if (at->fence == NULL) {
        return true;
    }
    if (!at->walk.scaled) {
        return !keeps_out_triangle(at->fence, corners);
    }
    rtk_vec3 scaled[3];
    scale_corners(at->shape, corners, scaled);
    return !keeps_out_triangle(at->fence, scaled);
}

/* Moves the cursor to a triangle. */
void rtk_arrive_at(part_cursor *at, uint32_t number, const stored_triangle *triangle);

#endif
