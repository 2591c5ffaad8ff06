#include "tests/engine/shape/models.h"

#include <math.h>
#include <stdlib.h>

static const rtk_allocator usual = {0};
static const double PI = 3.14159265358979323846;

rtk_vec3 vertex_at(point p) {
    return rtk_vec3_from_doubles(p.x, p.y, p.z);
}

point point_of(rtk_vec3 vertex) {
    return point_from_fine(fine3_from_fix16(vertex));
}

point point_cross(point a, point b) {
    return (point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

void add_triangle(model *m, point a, point b, point c) {
    expect(array_reserve(&usual, m, m->count + 3), "out of memory");
    array_append(m, vertex_at(a));
    array_append(m, vertex_at(b));
    array_append(m, vertex_at(c));
}

void add_quad(model *m, point a, point b, point c, point d) {
    add_triangle(m, a, b, c);
    add_triangle(m, a, c, d);
}

void add_block(model *m, point center, point half) {
    /* The bits of a corner say whether it is high along x, y and z. */
    static const int faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    point at[8];
    for (int i = 0; i < 8; i++) {
        point arm = {i % 2 == 1 ? half.x : -half.x, i / 2 % 2 == 1 ? half.y : -half.y,
                     i / 4 == 1 ? half.z : -half.z};
        at[i] = point_add(center, arm, 1);
    }
    for (int i = 0; i < 6; i++) {
        add_quad(m, at[faces[i][0]], at[faces[i][1]], at[faces[i][2]], at[faces[i][3]]);
    }
}

static point on_globe(int ring, int step, int rings, double radius, double roughness) {
    if (ring == 0 || ring == rings) {
        return (point){0, ring == 0 ? radius : -radius, 0};
    }
    step %= 2 * rings;
    double down = PI * ring / rings;
    double around = PI * step / rings;
    radius *= 1 + roughness * sin(ring * 12.9 + step * step * 78.2);
    return (point){radius * sin(down) * cos(around), radius * cos(down),
                   radius * sin(down) * sin(around)};
}

void add_globe(model *m, int rings, double radius, double roughness) {
    for (int ring = 0; ring < rings; ring++) {
        for (int step = 0; step < 2 * rings; step++) {
            point a = on_globe(ring, step, rings, radius, roughness);
            point c = on_globe(ring + 1, step + 1, rings, radius, roughness);
            if (ring > 0) {
                add_triangle(m, a, on_globe(ring, step + 1, rings, radius, roughness), c);
            }
            if (ring < rings - 1) {
                add_triangle(m, a, c, on_globe(ring + 1, step, rings, radius, roughness));
            }
        }
    }
}

void add_litter(model *m, dice *d, int count, double size) {
    for (int i = 0; i < count; i++) {
        point middle = point_add((point){size, 0, 0}, roll_direction(d), roll(d, 0, size / 2));
        double reach = (i == 0 ? size : roll_size(d, 0.01, size)) / 2;
        point corners[3];
        for (int k = 0; k < 3; k++) {
            corners[k] = point_add(middle, roll_direction(d), reach);
        }
        add_triangle(m, corners[0], corners[1], corners[2]);
    }
}

rtk_mesh_def def_of(const model *m) {
    rtk_mesh_def def = rtk_mesh_defaults();
    def.vertices = m->items;
    def.vertex_count = m->count;
    def.triangle_count = m->count / 3;
    return def;
}

void clear_model(model *m) {
    rtk_release(&usual, m->items);
    *m = (model){0};
}

rtk_baked *bake_model(model *m, rtk_mesh_report *report) {
    rtk_mesh_def def = def_of(m);
    rtk_baked *mesh = NULL;
    assert_ok(rtk_bake_mesh(&def, NULL, &mesh, report, NULL));
    clear_model(m);
    return mesh;
}

rtk_baked *roll_field(dice *d, uint32_t columns, uint32_t rows, double spacing) {
    const rtk_material materials[] = {rtk_numbered_material(7), rtk_numbered_material(8),
                                      rtk_numbered_material(9)};
    const size_t count = (size_t)columns * rows;
    fix16_t *heights = calloc(count, sizeof *heights);
    uint8_t *indices = calloc(count, 1);
    ck_assert(heights != NULL && indices != NULL);
    for (size_t i = 0; i < count; i++) {
        size_t terrace = i % columns / 4;
        double bump = i / columns % 8 < 4 ? 0 : roll(d, -1, 1);
        heights[i] = rtk_fix16_from_double(spacing * ((double)terrace + bump));
        indices[i] = i > 0 && roll(d, 0, 1) < 0.05 ? RTK_HOLE : (uint8_t)(i % 3);
    }
    rtk_height_field_def def = {.heights = heights,
                                .material_indices = indices,
                                .materials = materials,
                                .columns = columns,
                                .rows = rows,
                                .material_count = COUNT_OF(materials),
                                .spacing_x = rtk_fix16_from_double(spacing),
                                .spacing_z = rtk_fix16_from_double(spacing * 0.75)};
    rtk_baked *field = NULL;
    assert_ok(rtk_bake_height_field(&def, NULL, &field, NULL));
    free(heights);
    free(indices);
    return field;
}

solid solid_from(const rtk_baked *baked, point scale) {
    rtk_geometry geometry = rtk_baked_shape(baked, vertex_at(scale)).geometry;
    solid made = rtk_solid_from(&geometry);
    ck_assert(rtk_solid_is_valid(&made, LARGEST_SIZE));
    made.center = rtk_solid_middle(&made);
    return made;
}

rtk_world *world_with(const rtk_shape_def *shape, rtk_pose pose) {
    rtk_world_def settings = rtk_world_defaults();
    rtk_world *world = NULL;
    assert_ok(rtk_world_create(&settings, &world));
    rtk_body_def def = rtk_body_defaults();
    def.properties.type = RTK_BODY_STATIC;
    def.pose = pose;
    assert_ok(rtk_body_create(world, &def, shape, 1, NULL));
    return world;
}
