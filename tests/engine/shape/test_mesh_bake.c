/* Baking, saving and loading meshes and height fields. */
#include <math.h>
#include <stdlib.h>

#include "engine/shape/triangle.h"
#include "tests/engine/shape/models.h"
#include "tests/engine/shape/seal.h"
#include "tests/support/meter.h"

static const point ORIGIN = {0, 0, 0};
static const point ONES = {1, 1, 1};
static const bounds EVERYWHERE = {{-(1 << 28), -(1 << 28), -(1 << 28)},
                                  {1 << 28, 1 << 28, 1 << 28}};

typedef struct tally {
    int parts;
    int internal_edges; /* twice each, if two triangles share them */
    int internal_corners;
} tally;

static tally count_features(const rtk_baked *baked, point scale) {
    static const int bits_in[] = {0, 1, 1, 2, 1, 2, 2, 3};
    solid whole = solid_from(baked, scale);
    tally found = {0};
    FOR_EACH_PART (at, &whole, &EVERYWHERE) {
        found.parts++;
        found.internal_edges += bits_in[at.part->triangle.internal_edges];
        found.internal_corners += bits_in[at.part->triangle.internal_corners];
    }
    return found;
}

/* Empties the model. */
static void expect_features(model *m, int parts, int internal_edges, int internal_corners) {
    rtk_baked *mesh = bake_model(m, NULL);
    tally found = count_features(mesh, ONES);
    ck_assert_int_eq(found.parts, parts);
    ck_assert_int_eq(found.internal_edges, internal_edges);
    ck_assert_int_eq(found.internal_corners, internal_corners);
    rtk_baked_release(mesh);
}

/* Cleaning up */

START_TEST(near_vertices_are_welded_wherever_they_lie) {
    dice d = {1};
    for (int number = 0; number < 200; number++) {
        model m = {0};
        add_block(&m, point_add(ORIGIN, roll_direction(&d), roll_size(&d, 1, 15000)), ONES);
        for (uint32_t i = 0; i < m.count; i++) {
            m.items[i] =
                rtk_vec3_add(m.items[i], vertex_at(point_add(ORIGIN, roll_direction(&d), 0.00012)));
        }
        rtk_mesh_report report;
        rtk_baked_release(bake_model(&m, &report));
        expect(report.vertex_count == 8 && report.welded_vertices == 28 &&
                   report.triangle_count == 12 && report.open_edges == 0 &&
                   report.non_manifold_edges == 0,
               "trial %d: %u vertices", number, report.vertex_count);
    }
}

START_TEST(vertices_beyond_the_weld_distance_stay_apart) {
    model m = {0};
    add_quad(&m, ORIGIN, (point){0, 0, 1}, (point){1, 0, 1}, (point){1, 0, 0});
    rtk_mesh_def def = def_of(&m);
    def.weld_distance = _i * _i * 10;
    for (fix16_t beyond = 0; beyond <= 1; beyond++) {
        m.items[3].y = def.weld_distance + beyond;
        rtk_baked *mesh = NULL;
        rtk_mesh_report report;
        assert_ok(rtk_bake_mesh(&def, NULL, &mesh, &report, NULL));
        ck_assert_int_eq(report.vertex_count, 4 + beyond);
        ck_assert_int_eq(report.open_edges, 4 + 2 * beyond);
        rtk_baked_release(mesh);
    }
    clear_model(&m);
}

START_TEST(needless_triangles_are_dropped_and_the_rest_keep_their_sources) {
    const rtk_vec3 vertices[] = {
        {0, 0, 0},           {0, 0, RTK_ONE}, {RTK_ONE, 0, 0},
        {2 * RTK_ONE, 0, 0}, {0, RTK_ONE, 0}, {INT32_MIN, 0, 0}, /* unused, so it does no harm */
    };
    const uint32_t indices[] = {0, 0, 1, /**/ 0, 1, 2, /**/ 0, 2, 3,
                                1, 2, 0, /**/ 2, 1, 0, /**/ 0, 2, 4};
    const uint8_t material_indices[] = {0, 1, 0, 0, 0, 1};
    const rtk_material materials[] = {rtk_numbered_material(255),
                                      {.friction = 5, .restitution = 6, .number = 7}};
    rtk_mesh_def def = {vertices, indices, material_indices, materials, 6, 6, 2, 0, {0}};
    rtk_baked *mesh = NULL;
    rtk_mesh_report report;
    assert_ok(rtk_bake_mesh(&def, NULL, &mesh, &report, NULL));
    ck_assert_int_eq(report.degenerate_triangles, 2);
    ck_assert_int_eq(report.duplicate_triangles, 1);
    ck_assert_int_eq(report.vertex_count, 4);
    ck_assert_int_eq(report.triangle_count, 3);
    ck_assert_int_eq(report.non_manifold_edges, 1);
    ck_assert_int_eq(rtk_baked_triangle_count(mesh), 3);

    uint32_t sources = 0;
    uint32_t given_vertices[4] = {0}; /* by number: a bit for each that has it */
    rtk_triangle triangle;
    for (uint32_t part = 0; part < 3; part++) {
        assert_ok(rtk_baked_get_triangle(mesh, part, &triangle));
        sources |= 1U << triangle.source;
        for (uint32_t i = 0; i < 3; i++) {
            ck_assert_mem_eq(&triangle.corners[i], &vertices[indices[3 * triangle.source + i]],
                             sizeof(rtk_vec3));
            ck_assert_uint_lt(triangle.vertices[i], report.vertex_count);
            uint32_t *given = &given_vertices[triangle.vertices[i]];
            *given |= 1U << indices[3 * triangle.source + i];
            ck_assert_uint_eq(*given & (*given - 1), 0);
        }
        ck_assert_mem_eq(&triangle.material, &materials[material_indices[triangle.source]],
                         sizeof(rtk_material));
    }
    ck_assert_int_eq(sources, 1 << 1 | 1 << 4 | 1 << 5);
    ck_assert_int_eq(rtk_baked_get_triangle(mesh, 3, &triangle), RTK_NOT_FOUND);
    rtk_baked_release(mesh);
}

START_TEST(bodies_meet_a_sliver_only_when_its_scale_makes_it_wide) {
    model m = {0};
    add_triangle(&m, ORIGIN, (point){0.5, 0, 0.00005}, (point){1, 0, 0});
    add_triangle(&m, ORIGIN, (point){1, 0, 0}, (point){0.5, 0, -1});
    rtk_mesh_report report;
    rtk_baked *mesh = bake_model(&m, &report);
    ck_assert_int_eq(report.slivers, 1);
    ck_assert_int_eq(report.triangle_count, 2);
    ck_assert_int_eq(count_features(mesh, ONES).parts, 1);
    ck_assert_int_eq(count_features(mesh, ONES).internal_edges, 0);
    ck_assert_int_eq(count_features(mesh, (point){1, 1, 100}).parts, 2);
    ck_assert_int_eq(count_features(mesh, (point){1, 1, 0.00003}).parts, 0);
    rtk_baked_release(mesh);
}

/* Internal edges */

START_TEST(a_block_has_real_edges_and_a_room_has_none) {
    model m = {0};
    add_block(&m, ORIGIN, ONES);
    expect_features(&m, 12, 12, 0);
    add_block(&m, ORIGIN, (point){-1, -1, -1});
    expect_features(&m, 12, 36, 36);
}

START_TEST(the_seam_between_two_closed_blocks_is_internal) {
    model m = {0};
    add_block(&m, ORIGIN, ONES);
    add_block(&m, (point){2, 0, 0}, ONES);
    expect_features(&m, 24, 24 + 2 * 4, 0);
}

START_TEST(the_rim_of_a_two_sided_sheet_is_real) {
    dice d = {2};
    for (int number = 0; number < 50; number++) {
        point u = roll_direction(&d);
        point v = point_cross(u, roll_direction(&d));
        point corner = point_add(u, v, 1);
        model m = {0};
        add_quad(&m, ORIGIN, u, corner, v);
        add_quad(&m, u, ORIGIN, v, corner);
        expect_features(&m, 4, 4, 0);
    }
}

/* On a plane at any slant and of any size, rounding bends the edges both ways. */
START_TEST(a_rounded_plane_is_flat_but_the_gentlest_ridge_is_not) {
    const int side = 6;
    const int inner_edges = 3 * side * side - 2 * side;
    dice d = {3};
    for (int number = 0; number < 200; number++) {
        const bool ridged = number % 2 == 1;
        const double size = roll_size(&d, 0.02, 1500);
        point up = roll_direction(&d);
        point u = point_cross(up, roll_direction(&d));
        u = point_add(ORIGIN, u, size / point_length(u));
        point v = point_cross(up, u);
        model m = {0};
        for (int cell = 0; cell < side * side; cell++) {
            point at[4];
            for (int i = 0; i < 4; i++) {
                int x = cell % side + (i == 1 || i == 2 ? 1 : 0);
                int y = cell / side + i / 2;
                at[i] = point_add(point_add(ORIGIN, u, x), v, y);
                at[i] = point_add(at[i], up, ridged && x > 3 ? (3 - x) * 0.0003 : 0);
            }
            add_quad(&m, at[0], at[1], at[2], at[3]);
        }
        rtk_baked *mesh = bake_model(&m, NULL);
        int found = count_features(mesh, ONES).internal_edges;
        expect(found == 2 * (inner_edges - (ridged ? side : 0)), "trial %d: %d edges at %g m",
               number, found, size);
        rtk_baked_release(mesh);
    }
}

/* The two find their edges by different methods. */
START_TEST(a_height_field_has_the_parts_of_the_same_triangles_as_a_mesh) {
    dice d = {4};
    rtk_baked *field = roll_field(&d, 30, 21, 1);
    uint32_t parts[2 * 29 * 20];
    ck_assert_int_eq(rtk_baked_triangle_count(field), COUNT_OF(parts));
    model m = {0};
    rtk_triangle triangle;
    for (uint32_t part = 0; part < COUNT_OF(parts); part++) {
        if (rtk_baked_get_triangle(field, part, &triangle) == RTK_OK) {
            expect(triangle.source == part / 2 && triangle.material.number == 7 + part / 2 % 3,
                   "part %u", part);
            parts[m.count / 3] = part;
            add_triangle(&m, point_of(triangle.corners[0]), point_of(triangle.corners[1]),
                         point_of(triangle.corners[2]));
        }
    }
    const uint32_t count = m.count / 3;
    ck_assert_int_lt(count, COUNT_OF(parts));
    ck_assert_int_eq(count_features(field, ONES).parts, count);

    rtk_baked *mesh = bake_model(&m, NULL);
    solid as_field = solid_from(field, ONES);
    solid as_mesh = solid_from(mesh, ONES);
    FOR_EACH_PART (at, &as_mesh, &EVERYWHERE) {
        rtk_baked_get_triangle(mesh, at.number, &triangle);
        solid twin = type_of(&as_field)->part(&as_field, parts[triangle.source]);
        expect(twin.triangle.normal.y > 0 &&
                   twin.triangle.internal_edges == at.part->triangle.internal_edges &&
                   twin.triangle.internal_corners == at.part->triangle.internal_corners,
               "part %u", parts[triangle.source]);
    }
    rtk_baked_release(mesh);
    rtk_baked_release(field);
}

/* Size */

static void add_fan(model *m, int count) {
    for (int i = 0; i < count; i++) {
        add_triangle(m, ORIGIN, (point){i * 0.01, 0, 100}, (point){(i + 1) * 0.01, 0, 100});
    }
}

static void add_book(model *m, int count) {
    for (int i = 0; i < count; i++) {
        add_triangle(m, ORIGIN, (point){200, 200, 200}, (point){100, i * 0.001, 0});
    }
}

static void add_shells(model *m, int count) {
    for (int i = 0; i < count; i++) {
        double size = 0.01 * pow(1e6, (double)i / count) + 0.001 * i;
        add_triangle(m, (point){size, 0, 0}, (point){0, size, 0}, (point){0, 0, size});
    }
}

/* Each would take a careless builder quadratic time, or give it a tree too deep to search. */
START_TEST(awkward_meshes_keep_all_their_triangles) {
    void (*const makers[])(model *, int) = {add_fan, add_book, add_shells};
    const int count = 20000;
    model m = {0};
    makers[_i](&m, count);
    rtk_baked *mesh = bake_model(&m, NULL);
    ck_assert_int_eq(count_features(mesh, ONES).parts, count);
    rtk_baked_release(mesh);
}

START_TEST(a_triangle_takes_at_most_64_bytes) {
    model m = {0};
    add_globe(&m, 70, 50, 0.01);
    rtk_mesh_def def = def_of(&m);
    meter memory = {0};
    rtk_allocator allocator = metered_allocator(&memory);
    rtk_baked *mesh = NULL;
    assert_ok(rtk_bake_mesh(&def, &allocator, &mesh, NULL, NULL));
    ck_assert_uint_le(memory.bytes, (size_t)64 * def.triangle_count);
    rtk_baked_release(mesh);
    ck_assert_uint_eq(memory.bytes, 0);
    clear_model(&m);
}

/* Refusals */

static void expect_refusal(rtk_status got, const rtk_error *error, rtk_status wanted,
                           const char *words) {
    ck_assert_int_eq(got, wanted);
    ck_assert_int_eq(error->status, wanted);
    ck_assert_msg(strstr(error->message, words) != NULL, "\"%s\" lacks \"%s\"", error->message,
                  words);
}

#define EXPECT_BAD_MESH(change, status, words)                                                     \
    do {                                                                                           \
        rtk_vec3 vertices[] = {{0, 0, 0}, {0, 0, RTK_ONE}, {RTK_ONE, 0, 0}};                       \
        uint32_t indices[] = {0, 1, 2};                                                            \
        uint8_t index = 0;                                                                         \
        rtk_material material = {0};                                                               \
        rtk_mesh_def def = {vertices, indices, &index, &material, 3, 1, 1, 0, {0}};                \
        (change);                                                                                  \
        expect_refusal(rtk_bake_mesh(&def, NULL, &mesh, NULL, &error), &error, status, words);     \
    } while (0)

START_TEST(a_bad_mesh_is_refused_with_its_cause) {
    rtk_baked *mesh = NULL;
    rtk_error error;
    EXPECT_BAD_MESH(indices[1] = 3, RTK_BAD_GEOMETRY, "triangle 0 names vertex 3");
    EXPECT_BAD_MESH(indices[1] = 0, RTK_BAD_GEOMETRY, "no triangle");
    EXPECT_BAD_MESH(def.triangle_count = 0, RTK_BAD_GEOMETRY, "no triangle");
    EXPECT_BAD_MESH(vertices[2].y = -RTK_INT(16000) - 1, RTK_BAD_SIZE, "vertex 2");
    EXPECT_BAD_MESH(def.weld_distance = -1, RTK_BAD_SIZE, "weld distance");
    EXPECT_BAD_MESH(index = 1, RTK_BAD_MATERIAL, "names material 1");
    EXPECT_BAD_MESH(material.friction = -2, RTK_BAD_MATERIAL, "friction");
    EXPECT_BAD_MESH(material.restitution = RTK_ONE + 1, RTK_BAD_MATERIAL, "restitution");
    EXPECT_BAD_MESH(material.number = 256, RTK_BAD_MATERIAL, "number");
    EXPECT_BAD_MESH(def.material_count = 256, RTK_LIMIT_REACHED, "256 materials");
    EXPECT_BAD_MESH(def.triangle_count = UINT32_MAX, RTK_LIMIT_REACHED, "4294967295 triangles");
    EXPECT_BAD_MESH(def.vertex_count = UINT32_MAX, RTK_LIMIT_REACHED, "4294967295 vertices");
    EXPECT_BAD_MESH(def.vertices = NULL, RTK_BAD_ARGUMENT, "");
    EXPECT_BAD_MESH(def.materials = NULL, RTK_BAD_ARGUMENT, "");
    EXPECT_BAD_MESH(def.reserved[3] = 1, RTK_BAD_ARGUMENT, "");
    ck_assert_int_eq(rtk_bake_mesh(NULL, NULL, &mesh, NULL, NULL), RTK_BAD_ARGUMENT);
    ck_assert_ptr_null(mesh);
}

#define EXPECT_BAD_FIELD(change, status, words)                                                    \
    do {                                                                                           \
        fix16_t heights[4] = {0};                                                                  \
        uint8_t index = 0;                                                                         \
        rtk_height_field_def def = {heights, &index, NULL, 2, 2, 0, RTK_ONE, RTK_ONE, 0, {0}};     \
        (change);                                                                                  \
        expect_refusal(rtk_bake_height_field(&def, NULL, &field, &error), &error, status, words);  \
    } while (0)

START_TEST(a_bad_height_field_is_refused_with_its_cause) {
    rtk_baked *field = NULL;
    rtk_error error;
    EXPECT_BAD_FIELD(def.columns = 1, RTK_BAD_GEOMETRY, "1 by 2");
    EXPECT_BAD_FIELD(def.rows = 4098, RTK_LIMIT_REACHED, "2 by 4098");
    EXPECT_BAD_FIELD(def.spacing_x = RTK_MILLI(4), RTK_BAD_SIZE, "5 mm");
    EXPECT_BAD_FIELD(def.spacing_z = INT32_MAX, RTK_BAD_SIZE, "32,000 m");
    EXPECT_BAD_FIELD(heights[3] = INT32_MIN, RTK_BAD_SIZE, "height 3");
    EXPECT_BAD_FIELD(index = 1, RTK_BAD_MATERIAL, "cell 0 names material 1");
    EXPECT_BAD_FIELD(index = RTK_HOLE, RTK_BAD_GEOMETRY, "holes");
    EXPECT_BAD_FIELD(def.heights = NULL, RTK_BAD_ARGUMENT, "");
    ck_assert_ptr_null(field);
}

/* Stored forms */

typedef struct stored_file {
    uint8_t bytes[1024];
    size_t size;
} stored_file;

static rtk_baked *small_sample(int kind) {
    dice d = {5};
    model m = {0};
    if (kind == RTK_SHAPE_HEIGHT_FIELD) {
        return roll_field(&d, 4, 6, 1);
    }
    add_globe(&m, 3, 1, 0.3);
    return bake_model(&m, NULL);
}

static stored_file store(const rtk_baked *baked) {
    stored_file file = {.size = rtk_baked_size(baked)};
    assert_ok(rtk_baked_save(baked, file.bytes, sizeof file.bytes));
    return file;
}

START_TEST(what_is_loaded_has_the_same_parts) {
    rtk_baked *baked = small_sample(_i);
    stored_file file = store(baked);
    rtk_baked *loaded = NULL;
    assert_ok(rtk_baked_load(file.bytes, file.size, NULL, &loaded, NULL));
    solid first = solid_from(baked, ONES);
    solid second = solid_from(loaded, ONES);
    ck_assert_int_eq(count_features(loaded, ONES).parts, count_features(baked, ONES).parts);
    FOR_EACH_PART (at, &second, &EVERYWHERE) {
        solid part = type_of(&first)->part(&first, at.number);
        ck_assert_mem_eq(&part.center, &at.part->center, sizeof part.center);
        ck_assert_mem_eq(&part.triangle, &at.part->triangle, offsetof(solid_triangle, bends));
        ck_assert_uint_eq(part.triangle.bends, at.part->triangle.bends);
    }
    solid stray = type_of(&first)->part(&first, UINT32_MAX);
    ck_assert(is_triangle(&stray));
    rtk_baked_release(baked);
    rtk_baked_release(loaded);
}

/* With a fresh hash, so that the damage reaches the reader of the content. */
START_TEST(forged_content_is_refused_or_safe) {
    rtk_baked *baked = small_sample(_i);
    const stored_file whole = store(baked);
    rtk_baked_release(baked);
    int refused = 0;
    for (size_t bit = (size_t)8 * (BAKED_HEADER_SIZE + 1); bit < 8 * whole.size; bit++) {
        stored_file file = whole;
        file.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        seal_baked(file.bytes, file.size);
        rtk_status status = rtk_baked_load(file.bytes, file.size, NULL, &baked, NULL);
        expect(status == RTK_OK || status == RTK_DAMAGED_DATA, "bit %u", (unsigned)bit);
        refused += status != RTK_OK;
        if (status == RTK_OK) {
            uint32_t count = rtk_baked_triangle_count(baked);
            expect((uint32_t)count_features(baked, ONES).parts <= count, "bit %u", (unsigned)bit);
            rtk_baked_release(baked);
        }
    }
    ck_assert_int_gt(refused, 0);
    for (size_t size = BAKED_HEADER_SIZE + 1; size < whole.size; size++) {
        stored_file file = whole;
        seal_baked(file.bytes, size);
        expect(rtk_baked_load(file.bytes, size, NULL, &baked, NULL) == RTK_DAMAGED_DATA, "%u bytes",
               (unsigned)size);
    }
}

static rtk_status make_in_way(int way, const rtk_allocator *allocator, rtk_baked **made) {
    if (way == 0) {
        model m = {0};
        add_globe(&m, 8, 1, 0.1);
        rtk_mesh_def def = def_of(&m);
        rtk_status status = rtk_bake_mesh(&def, allocator, made, NULL, NULL);
        clear_model(&m);
        return status;
    }
    if (way == 1) {
        const fix16_t heights[9] = {0};
        rtk_height_field_def def = rtk_height_field_defaults();
        def.heights = heights;
        def.columns = def.rows = 3;
        return rtk_bake_height_field(&def, allocator, made, NULL);
    }
    rtk_baked *sample = small_sample(way == 2 ? RTK_SHAPE_MESH : RTK_SHAPE_HEIGHT_FIELD);
    stored_file file = store(sample);
    rtk_baked_release(sample);
    return rtk_baked_load(file.bytes, file.size, allocator, made, NULL);
}

START_TEST(a_call_that_runs_out_of_memory_leaves_nothing) {
    rtk_status status = RTK_NO_MEMORY;
    for (uint64_t call = 1; status != RTK_OK; call++) {
        meter memory = {.fail_at = call};
        rtk_allocator allocator = metered_allocator(&memory);
        rtk_baked *made = NULL;
        status = make_in_way(_i, &allocator, &made);
        ck_assert_int_eq(status, memory.failures > 0 ? RTK_NO_MEMORY : RTK_OK);
        ck_assert((made != NULL) == (status == RTK_OK));
        rtk_baked_release(made);
        ck_assert_uint_eq(memory.bytes, 0);
    }
}

void add_tests(TCase *tests) {
    const int after_kinds = RTK_SHAPE_HEIGHT_FIELD + 1;
    tcase_add_test(tests, near_vertices_are_welded_wherever_they_lie);
    tcase_add_loop_test(tests, vertices_beyond_the_weld_distance_stay_apart, 0, 4);
    tcase_add_test(tests, needless_triangles_are_dropped_and_the_rest_keep_their_sources);
    tcase_add_test(tests, bodies_meet_a_sliver_only_when_its_scale_makes_it_wide);
    tcase_add_test(tests, a_block_has_real_edges_and_a_room_has_none);
    tcase_add_test(tests, the_seam_between_two_closed_blocks_is_internal);
    tcase_add_test(tests, the_rim_of_a_two_sided_sheet_is_real);
    tcase_add_test(tests, a_rounded_plane_is_flat_but_the_gentlest_ridge_is_not);
    tcase_add_test(tests, a_height_field_has_the_parts_of_the_same_triangles_as_a_mesh);
    tcase_add_loop_test(tests, awkward_meshes_keep_all_their_triangles, 0, 3);
    tcase_add_test(tests, a_triangle_takes_at_most_64_bytes);
    tcase_add_test(tests, a_bad_mesh_is_refused_with_its_cause);
    tcase_add_test(tests, a_bad_height_field_is_refused_with_its_cause);
    tcase_add_loop_test(tests, what_is_loaded_has_the_same_parts, RTK_SHAPE_MESH, after_kinds);
    tcase_add_loop_test(tests, forged_content_is_refused_or_safe, RTK_SHAPE_MESH, after_kinds);
    tcase_add_loop_test(tests, a_call_that_runs_out_of_memory_leaves_nothing, 0, 4);
}
