/* A triangle mesh.
 *
 * mesh_bake.c makes one from a game's arrays, with mesh_weld.c and mesh_order.c, and mesh_content.c
 * from stored bytes. mesh_tree.c and mesh_edges.c derive the rest. mesh.c is its shape_type. */
#ifndef RETICK_ENGINE_SHAPE_MESH_H
#define RETICK_ENGINE_SHAPE_MESH_H

#include "engine/shape/mesh_tree.h"
#include "engine/shape/triangle_set.h"

enum {
    CORNER_MARKS_SHIFT = 3,
    MARK_SLIVER = 1 << 6,
};

typedef struct mesh_triangle {
    uint32_t corners[3]; /* vertices */
    uint8_t material;

    /* Derived. See solid_triangle. */
    uint8_t marks; /* its internal edges, then its internal corners, then MARK_SLIVER */
    uint16_t bends;
} mesh_triangle;

static inline bool is_marked_sliver(const mesh_triangle *triangle) {
    return (triangle->marks & MARK_SLIVER) != 0;
}

typedef struct triangle_mesh {
    triangle_set set;
    uint32_t vertex_count;
    rtk_vec3 *vertices;
    mesh_triangle *triangles; /* by part */
    uint32_t *sources;        /* by part */
    vec3 *normals;            /* by part: unit, and derived */
    mesh_tree tree;
} triangle_mesh;

extern const shape_type rtk_mesh_type;
extern const baked_type rtk_baked_mesh_type;

/* An empty mesh, or null. rtk_baked_mesh_type destroys it, however far it has got. */
triangle_mesh *rtk_new_mesh(const rtk_allocator *allocator);

/* Makes room for its vertices, triangles and sources. False if memory runs out. */
bool rtk_size_mesh(triangle_mesh *mesh, const rtk_allocator *allocator, uint32_t vertex_count,
                   uint32_t triangle_count);

/* Bounds a mesh whose content is filled in, and returns the box of each triangle in its grid, or
 * null. Release them in the end. */
grid_box *rtk_bound_mesh(triangle_mesh *mesh, const rtk_allocator *allocator);

/* Finds the normals, the slivers and the internal edges and corners, and counts the slivers and the
 * unusual edges. False if memory runs out. */
bool rtk_find_internal_edges(triangle_mesh *mesh, const rtk_allocator *allocator,
                             rtk_mesh_report *report);

/* Derives all that follows from the content. False if memory runs out. */
bool rtk_derive_mesh(triangle_mesh *mesh, const rtk_allocator *allocator, rtk_mesh_report *report);

triangle_getter rtk_get_mesh_triangle;

static ALWAYS_INLINE void get_corners(const rtk_vec3 *vertices, const mesh_triangle *triangle,
                                      rtk_vec3 corners[3]) {
    corners[0] = vertices[triangle->corners[0]];
    corners[1] = vertices[triangle->corners[1]];
    corners[2] = vertices[triangle->corners[2]];
}

static inline bool vertex_is_in_range(rtk_vec3 v) {
    return fine3_within((rtk_fine3){v.x, v.y, v.z}, LARGEST_SIZE);
}

/* A sliver is long, and so narrow that rounding has spoilt its normal: about 0.1 mm. Bodies do not
 * meet it, since it would trip them, and they cannot pass through the gap. */
static inline bool is_sliver(const rtk_vec3 corners[3]) {
    const int64_t widest = 6;
    const int64_t least_aspect = 8;
    int64_t length = max64(fine3_largest(side_between(corners[0], corners[1])),
                           fine3_largest(side_between(corners[0], corners[2])));
    return fine3_largest(area_vector(corners)) <= length * min64(widest, length / least_aspect);
}

#endif
