#include "soup.h"

#include <math.h>
#include <stdlib.h>

#include <retick/floats.h>
#include <retick/hull.h>

#include "tests/support/suite.h"

static const rtk_vec3 UNSCALED = {RTK_ONE, RTK_ONE, RTK_ONE};

static rtk_vec3 rounded(point p) {
    return rtk_vec3_from_doubles(p.x, p.y, p.z);
}

void add_triangle(soup *s, point a, point b, point c) {
    if (s->count == s->capacity) {
        s->capacity = 2 * s->capacity + 64;
        rtk_vec3 *vertices = realloc(s->vertices, (size_t)3 * s->capacity * sizeof *vertices);
        uint8_t *indices = realloc(s->material_indices, s->capacity);
        expect(vertices != NULL && indices != NULL, "no memory");
        s->vertices = vertices;
        s->material_indices = indices;
    }
    rtk_vec3 *corners = s->vertices + (size_t)3 * s->count;
    corners[0] = rounded(a);
    corners[1] = rounded(b);
    corners[2] = rounded(c);
    s->material_indices[s->count++] = s->material;
}

void add_quad(soup *s, point a, point b, point c, point d) {
    add_triangle(s, a, b, c);
    add_triangle(s, a, c, d);
}

void add_block(soup *s, point center, point half) {
    static const int faces[6][4] = {{1, 3, 7, 5}, {4, 6, 2, 0}, {2, 6, 7, 3},
                                    {1, 5, 4, 0}, {4, 5, 7, 6}, {2, 3, 1, 0}};
    point c[8];
    for (int i = 0; i < 8; i++) {
        c[i] = (point){center.x + (i & 1 ? half.x : -half.x), center.y + (i & 2 ? half.y : -half.y),
                       center.z + (i & 4 ? half.z : -half.z)};
    }
    for (int i = 0; i < 6; i++) {
        add_quad(s, c[faces[i][0]], c[faces[i][1]], c[faces[i][2]], c[faces[i][3]]);
    }
}

void add_grid(soup *s, point low, point high, double cell, height_function *height) {
    int columns = (int)ceil((high.x - low.x) / cell);
    int rows = (int)ceil((high.z - low.z) / cell);
    for (int i = 0; i < columns * rows; i++) {
        int column = i % columns;
        int row = i / columns;
        point c[4];
        for (int k = 0; k < 4; k++) {
            c[k].x = low.x + (high.x - low.x) * (column + (k >= 2)) / columns;
            c[k].z = low.z + (high.z - low.z) * (row + (k == 1 || k == 2)) / rows;
            c[k].y = low.y + (height != NULL ? height(c[k].x, c[k].z) : 0);
        }
        int first = (column + row) % 2;
        add_quad(s, c[first], c[first + 1], c[first + 2], c[(first + 3) % 4]);
    }
}

void add_profile(soup *s, const point *line, int count, double half_width, int strips) {
    for (int i = 0; i + 1 < count; i++) {
        for (int k = 0; k < strips; k++) {
            double near = half_width * (2.0 * k / strips - 1);
            double far = half_width * (2.0 * (k + 1) / strips - 1);
            point a = line[i];
            point b = line[i + 1];
            add_quad(s, (point){a.x, a.y, near}, (point){a.x, a.y, far}, (point){b.x, b.y, far},
                     (point){b.x, b.y, near});
        }
    }
}

rtk_shape_def bake(soup *s, const rtk_material *materials, uint32_t material_count) {
    rtk_mesh_def def = rtk_mesh_defaults();
    def.vertices = s->vertices;
    def.vertex_count = 3 * s->count;
    def.triangle_count = s->count;
    def.material_indices = s->material_indices;
    def.materials = materials;
    def.material_count = material_count;
    rtk_baked *mesh = NULL;
    rtk_error error;
    expect(rtk_bake_mesh(&def, NULL, &mesh, NULL, &error) == RTK_OK, "%s", error.message);
    free(s->vertices);
    free(s->material_indices);
    *s = (soup){0};
    return rtk_baked_shape(mesh, UNSCALED);
}

rtk_shape_def bake_field(int columns, int rows, double cell, height_function *height,
                         const uint8_t *holes) {
    fix16_t *heights = calloc((size_t)columns * (size_t)rows, sizeof *heights);
    expect(heights != NULL, "no memory");
    for (int row = 0; height != NULL && row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            heights[row * columns + column] =
                rtk_fix16_from_double(height(column * cell, row * cell));
        }
    }
    rtk_height_field_def def = rtk_height_field_defaults();
    def.heights = heights;
    def.material_indices = holes;
    def.columns = (uint32_t)columns;
    def.rows = (uint32_t)rows;
    def.spacing_x = def.spacing_z = rtk_fix16_from_double(cell);
    rtk_baked *field = NULL;
    rtk_error error;
    expect(rtk_bake_height_field(&def, NULL, &field, &error) == RTK_OK, "%s", error.message);
    free(heights);
    return rtk_baked_shape(field, UNSCALED);
}

rtk_id add_surface(rtk_world *world, rtk_body_type type, actor a) {
    rtk_id id = add_actor(world, type, a);
    rtk_baked_release(a.shape.geometry.baked);
    return id;
}

rtk_id add_level(rtk_world *world, soup *s) {
    return add_surface(world, RTK_BODY_STATIC, (actor){bake(s, NULL, 0), .mass = 0});
}

static rtk_baked *nut;

static void release_nut(void) {
    rtk_baked_release(nut);
}

static rtk_shape_def nut_of(double half) {
    if (nut == NULL) {
        rtk_vec3 points[12];
        for (int i = 0; i < 12; i++) {
            double angle = (i % 6) * QUARTER_TURN * 4 / 6;
            points[i] = rounded((point){1.6 * cos(angle), i < 6 ? -1 : 1, 1.6 * sin(angle)});
        }
        rtk_hull_def def = rtk_hull_defaults();
        def.points = points;
        def.point_count = 12;
        assert_ok(rtk_bake_hull(&def, NULL, &nut, NULL, NULL));
        ck_assert_int_eq(atexit(release_nut), 0);
    }
    return rtk_baked_shape(nut, rounded((point){half, half, half}));
}

actor traveller(traveller_kind kind, double half) {
    const fix16_t size = rtk_fix16_from_double(half);
    actor a = {ball(half), .place = {0, half, 0}};
    if (kind == A_LOG || kind == A_WHEEL) {
        a.shape = kind == A_LOG ? pill(half, 2 * half) : rtk_cylinder(size, size);
        a.turn.x = QUARTER_TURN;
    } else if (kind != A_BALL) {
        a.shape = kind == A_CRATE ? brick(1.6 * half, half, 1.6 * half)
                  : kind == A_NUT ? nut_of(half)
                                  : rtk_cylinder(size * 3 / 2, size);
    }
    return a;
}

bool is_sleeping(const rtk_world *world, rtk_id id) {
    rtk_body_state state;
    expect(rtk_body_get_state(world, id, &state) == RTK_OK, "a body is gone");
    return state.asleep;
}
