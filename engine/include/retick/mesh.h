/* Triangle meshes and height fields: the geometry of levels, for static and kinematic bodies.
 *
 * A triangle has one side. Its corners run anticlockwise when seen from the front, and what lies
 * behind it is solid. Each triangle is a part of its shape, which hits and events name in `part`.
 *
 * The builders copy what they are given, and the same input gives the same geometry everywhere. */
#ifndef RETICK_MESH_H
#define RETICK_MESH_H

#include <retick/baked.h>
#include <retick/contact_rules.h>

#define RTK_MAX_MESH_TRIANGLES 4194304
#define RTK_MAX_MESH_VERTICES (3 * RTK_MAX_MESH_TRIANGLES)
#define RTK_MAX_HEIGHT_FIELD_SIDE 4097 /* samples along x or z */
#define RTK_MAX_BAKED_MATERIALS 255    /* in the table of one mesh or height field */

/* In place of a cell's material index: the cell has no triangles. */
#define RTK_HOLE 255

/* In place of a material's friction or restitution: that of the shape. */
#define RTK_FROM_SHAPE (-1)

/* An entry of a geometry's table of materials. */
typedef struct rtk_material {
    fix16_t friction;    /* 0 to 4, or RTK_FROM_SHAPE */
    fix16_t restitution; /* 0 to 1, or RTK_FROM_SHAPE */
    uint32_t number;     /* below RTK_MAX_MATERIALS; see <retick/contact_rules.h> */
    uint32_t unused;
    uint64_t reserved[1];
} rtk_material;

typedef struct rtk_mesh_def {
    const rtk_vec3 *vertices;        /* within 16,000 m of the origin on each axis */
    const uint32_t *indices;         /* three for each triangle; null takes the vertices in order */
    const uint8_t *material_indices; /* one for each triangle; null gives all the first material */
    const rtk_material *materials;   /* none gives one, number 0, with the shape's values */
    uint32_t vertex_count;
    uint32_t triangle_count;
    uint32_t material_count;
    fix16_t weld_distance; /* 0 to 1 m (0.25 mm): vertices this close on each axis become one */
    uint64_t reserved[4];
} rtk_mesh_def;

/* What rtk_bake_mesh() made of its input. None of it is an error. */
typedef struct rtk_mesh_report {
    uint32_t vertex_count;         /* kept */
    uint32_t triangle_count;       /* kept */
    uint32_t welded_vertices;      /* merged into others */
    uint32_t degenerate_triangles; /* dropped, since they have no area */
    uint32_t duplicate_triangles;  /* dropped, since an earlier one has their corners and side */
    uint32_t slivers;              /* kept for rays, but too thin for bodies to meet */
    uint32_t open_edges;           /* that have one triangle */
    uint32_t non_manifold_edges;   /* that have more than two, or two that face opposite ways */
    uint64_t reserved[2];
} rtk_mesh_report;

/* A grid of heights along y. Sample (column, row) is at x = column * spacing_x and z = row *
 * spacing_z. A cell lies between four samples, and is two triangles that face up and share the
 * diagonal from its least corner to its greatest. A side is at most 32,000 m long. */
typedef struct rtk_height_field_def {
    const fix16_t *heights;          /* [row * columns + column], within 16,000 m of 0 */
    const uint8_t *material_indices; /* [row * (columns - 1) + column], or RTK_HOLE; may be null */
    const rtk_material *materials;   /* as for a mesh */
    uint32_t columns;                /* of samples, 2 to RTK_MAX_HEIGHT_FIELD_SIDE */
    uint32_t rows;
    uint32_t material_count;
    fix16_t spacing_x; /* at least 5 mm (1 m) */
    fix16_t spacing_z;
    uint32_t unused;
    uint64_t reserved[4];
} rtk_height_field_def;

/* One part of a mesh or a height field. */
typedef struct rtk_triangle {
    rtk_vec3 corners[3];  /* in the geometry's own frame, before any scale */
    uint32_t vertices[3]; /* their numbers, from 0, which triangles that meet there share */
    uint32_t source;      /* the index of the def's triangle, or of its cell, that this came from */
    uint32_t unused;
    rtk_material material;
    uint64_t reserved[2];
} rtk_triangle;

/* No geometry, and the defaults given above. */
RTK_API rtk_mesh_def rtk_mesh_defaults(void);
RTK_API rtk_height_field_def rtk_height_field_defaults(void);

/* A material with that number, and the shape's friction and restitution. */
RTK_API rtk_material rtk_numbered_material(uint32_t number);

/* Builds geometry, which the caller must release. `allocator`, `report` and `error` may be null.
 * RTK_BAD_SIZE for a length out of range, RTK_BAD_MATERIAL for a material or its index,
 * RTK_LIMIT_REACHED beyond the counts above, and RTK_BAD_GEOMETRY for an index that names no vertex
 * or if no triangle is left. `error` names the culprit. */
RTK_API rtk_status rtk_bake_mesh(const rtk_mesh_def *def, const rtk_allocator *allocator,
                                 rtk_baked **baked, rtk_mesh_report *report, rtk_error *error);
RTK_API rtk_status rtk_bake_height_field(const rtk_height_field_def *def,
                                         const rtk_allocator *allocator, rtk_baked **baked,
                                         rtk_error *error);

/* One more than the highest part of a mesh or a height field. For a hull it counts the triangles of
 * the surface, so that one loop draws any baked geometry. */
RTK_API uint32_t rtk_baked_triangle_count(const rtk_baked *baked);

/* RTK_NOT_FOUND for a part in a hole, or from the count on. */
RTK_API rtk_status rtk_baked_get_triangle(const rtk_baked *baked, uint32_t part,
                                          rtk_triangle *triangle);

/* The material of what a hit or an event names, with the shape's values in place of RTK_FROM_SHAPE.
 * A convex shape, or a triangle of number 0, has its shape's number. RTK_UNKNOWN_BODY,
 * RTK_UNKNOWN_SHAPE or RTK_NOT_FOUND if the body, the shape or the part is no longer there. */
RTK_API rtk_status rtk_world_get_material(const rtk_world *world, rtk_shape_ref ref,
                                          rtk_material *found);

#endif
