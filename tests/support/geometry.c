#include "tests/support/geometry.h"

#include <stdlib.h>

#include <retick/fixed.h>
#include <retick/hull.h>
#include <retick/mesh.h>

#include "tests/support/fuzz.h"

static void *room_for(size_t count, size_t size) {
    void *room = calloc(count, size);
    require(room != NULL);
    return room;
}

static rtk_baked *bake_rock(uint32_t count, rtk_random *random, const rtk_allocator *allocator) {
    /* A tetrahedron, so that it is never flat. */
    const fix16_t d = RTK_MILLI(577);
    rtk_vec3 points[RTK_MAX_HULL_VERTICES] = {{d, d, d}, {d, -d, -d}, {-d, d, -d}, {-d, -d, d}};
    require(count <= RTK_MAX_HULL_VERTICES);
    for (uint32_t i = 4; i < count; i++) {
        points[i] = rtk_random_direction(random);
    }
    rtk_hull_def def = rtk_hull_defaults();
    def.points = points;
    def.point_count = count;
    rtk_baked *hull = NULL;
    require(rtk_bake_hull(&def, allocator, &hull, NULL, NULL) == RTK_OK);
    return hull;
}

static rtk_vec3 sample_at(const rtk_height_field_def *grid, uint32_t column, uint32_t row) {
    return (rtk_vec3){(fix16_t)column * grid->spacing_x,
                      grid->heights[row * grid->columns + column], (fix16_t)row * grid->spacing_z};
}

static rtk_baked *bake_as_mesh(const rtk_height_field_def *grid, const rtk_allocator *allocator) {
    static const uint8_t corners[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    uint32_t side = grid->columns - 1;
    rtk_vec3 *vertices = room_for((size_t)side * side * 6, sizeof *vertices);
    uint8_t *materials = room_for((size_t)side * side * 2, 1);
    rtk_mesh_def def = rtk_mesh_defaults();
    for (uint32_t cell = 0; cell < side * side; cell++) {
        for (uint32_t i = 0; i < 6 && grid->material_indices[cell] != RTK_HOLE; i++) {
            materials[def.vertex_count / 3] = grid->material_indices[cell];
            vertices[def.vertex_count++] =
                sample_at(grid, cell % side + corners[i][0], cell / side + corners[i][1]);
        }
    }
    def.vertices = vertices;
    def.triangle_count = def.vertex_count / 3;
    def.material_indices = materials;
    def.materials = grid->materials;
    def.material_count = grid->material_count;
    rtk_baked *mesh = NULL;
    require(rtk_bake_mesh(&def, allocator, &mesh, NULL, NULL) == RTK_OK);
    free(vertices);
    free(materials);
    return mesh;
}

static rtk_baked *bake_hills(rtk_shape_kind kind, uint32_t side, rtk_random *random,
                             const rtk_allocator *allocator) {
    rtk_material table[2] = {rtk_numbered_material(0), rtk_numbered_material(7)};
    table[1].friction = RTK_MILLI(100);
    fix16_t *heights = room_for((size_t)(side + 1) * (side + 1), sizeof *heights);
    uint8_t *materials = room_for((size_t)side * side, 1);
    for (uint32_t i = 0; i < (side + 1) * (side + 1); i++) {
        heights[i] = rtk_random_between(random, 0, RTK_MILLI(100));
    }
    for (uint32_t i = 0; i < side * side; i++) {
        materials[i] = i % 29 == 13 ? RTK_HOLE : i % 3 == 0;
    }
    rtk_height_field_def def = rtk_height_field_defaults();
    def.heights = heights;
    def.material_indices = materials;
    def.materials = table;
    def.material_count = 2;
    def.columns = def.rows = side + 1;
    def.spacing_x = def.spacing_z = RTK_ONE / (fix16_t)side;
    rtk_baked *hills = kind == RTK_SHAPE_MESH ? bake_as_mesh(&def, allocator) : NULL;
    require(hills != NULL || rtk_bake_height_field(&def, allocator, &hills, NULL) == RTK_OK);
    free(heights);
    free(materials);
    return hills;
}

rtk_baked *sample_geometry(rtk_shape_kind kind, uint32_t detail, uint64_t seed,
                           const rtk_allocator *allocator) {
    rtk_random random = rtk_random_stream(seed, detail);
    return kind == RTK_SHAPE_HULL ? bake_rock(detail, &random, allocator)
                                  : bake_hills(kind, detail, &random, allocator);
}

const rtk_baked *stock_geometry(rtk_shape_kind kind, uint32_t index) {
    static const uint32_t vertices[STOCK_SIZE] = {4, 6, 8, 12, 20, RTK_MAX_HULL_VERTICES};
    static const rtk_baked *stock[RTK_SHAPE_HEIGHT_FIELD + 1][STOCK_SIZE];
    if (stock[kind][index] == NULL) {
        uint32_t detail = kind == RTK_SHAPE_HULL ? vertices[index] : 4 + index / 2;
        stock[kind][index] = sample_geometry(kind, detail, index, NULL);
    }
    return stock[kind][index];
}

rtk_id add_baked_body(rtk_world *world, const rtk_baked *baked, rtk_vec3 scale, rtk_vec3 position) {
    rtk_body_def def = rtk_body_defaults();
    def.properties.type =
        rtk_baked_kind(baked) == RTK_SHAPE_HULL ? RTK_BODY_DYNAMIC : RTK_BODY_STATIC;
    def.pose.position = position;
    rtk_shape_def shape = rtk_baked_shape(baked, scale);
    rtk_id id = 0;
    (void)rtk_body_create(world, &def, &shape, 1, &id);
    return id;
}
