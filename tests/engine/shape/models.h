/* Meshes and height fields to test with. Every call asserts that it worked. */
#ifndef RETICK_TESTS_SHAPE_MODELS_H
#define RETICK_TESTS_SHAPE_MODELS_H

#include <retick/engine.h>
#include <retick/floats.h>

#include "engine/base/memory.h"
#include "tests/engine/collide/reference.h"
#include "tests/support/suite.h"

/* Triangles that share no vertices, as some files give them. All zero is an empty one. */
typedef ARRAY(rtk_vec3) model;

rtk_vec3 vertex_at(point p);
point point_of(rtk_vec3 vertex);
point point_cross(point a, point b);

void add_triangle(model *m, point a, point b, point c);
void add_quad(model *m, point a, point b, point c, point d);

/* It faces inward if its half extents are negative. */
void add_block(model *m, point center, point half);

/* A closed surface of 4 * rings * (rings - 1) triangles, which is convex if `roughness` is 0. It
 * faces inward if its radius is negative. */
void add_globe(model *m, int rings, double radius, double roughness);

/* Triangles from 1 cm to `size` across, strewn over as much again. */
void add_litter(model *m, dice *d, int count, double size);

/* It borrows the model's vertices. */
rtk_mesh_def def_of(const model *m);

/* Empties the model. `report` may be null. */
rtk_baked *bake_model(model *m, rtk_mesh_report *report);
void clear_model(model *m);

/* Terraces and rough ground, with holes and three materials. */
rtk_baked *roll_field(dice *d, uint32_t columns, uint32_t rows, double spacing);

/* As a shape at the origin, with the origin of the geometry there. */
solid solid_from(const rtk_baked *baked, point scale);

/* A world of one static body, whose id is 1. */
rtk_world *world_with(const rtk_shape_def *shape, rtk_pose pose);

#endif
