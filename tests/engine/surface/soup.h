/* Builds meshes for the tests from loose triangles, and the solids that travel over them. */
#ifndef RETICK_TESTS_SURFACE_SOUP_H
#define RETICK_TESTS_SURFACE_SOUP_H

#include <retick/mesh.h>

#include "tests/engine/collide/stage.h"

#define QUARTER_TURN 1.5707963267948966

/* Starts all zero. */
typedef struct soup {
    rtk_vec3 *vertices; /* three for each triangle */
    uint8_t *material_indices;
    uint32_t count; /* of triangles */
    uint32_t capacity;
    uint8_t material; /* of the triangles that are added next */
} soup;

/* The corners run anticlockwise when seen from the front. */
void add_triangle(soup *s, point a, point b, point c);
void add_quad(soup *s, point a, point b, point c, point d);

/* A closed box. */
void add_block(soup *s, point center, point half);

typedef double height_function(double x, double z);

/* Ground from `low` to `high` in x and z, at low.y plus any height. Its cells are about `cell`
 * wide, and their diagonals alternate. */
void add_grid(soup *s, point low, point high, double cell, height_function *height);

/* Draws a line in the xy plane out along z, in that many strips. The front is on its left. */
void add_profile(soup *s, const point *line, int count, double half_width, int strips);

/* It
 * empties the soup. Give the shape to add_surface(). */
rtk_shape_def bake(soup *s, const rtk_material *materials, uint32_t material_count);

/* The same for ground whose first sample is at the origin. `holes` may be null. */
rtk_shape_def bake_field(int columns, int rows, double cell, height_function *height,
                         const uint8_t *holes);

/* Adds a body, and releases its shape's geometry. */
rtk_id add_surface(rtk_world *world, rtk_body_type type, actor a);

/* Bakes the soup as a static body at the origin. */
rtk_id add_level(rtk_world *world, soup *s);

typedef enum traveller_kind {
    A_BALL,
    A_LOG, /* a capsule that lies along z */
    A_CRATE,
    A_NUT,   /* a hull with six sides, which lies on its end */
    A_WHEEL, /* a cylinder that lies along z */
    A_DRUM,  /* a cylinder that stands */
    TRAVELLER_KINDS
} traveller_kind;

/* It rests on y = 0 at the origin, with its centre `half` above that. */
actor traveller(traveller_kind kind, double half);

bool is_sleeping(const rtk_world *world, rtk_id id);

#endif
