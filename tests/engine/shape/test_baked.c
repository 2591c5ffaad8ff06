/* Baked geometry: its name, its file, and how long a world keeps it. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <retick/engine.h>

#include "tests/engine/shape/seal.h"
#include "tests/support/geometry.h"
#include "tests/support/meter.h"
#include "tests/support/suite.h"

#define ORIGIN ((rtk_vec3){0, 0, 0})

static meter memory; /* of the geometry alone */
static rtk_world *world;

static void create_world(void) {
    memory = (meter){0};
    assert_ok(rtk_world_create(NULL, &world));
}

static void destroy_world(void) {
    rtk_world_destroy(world);
    ck_assert_uint_eq(memory.bytes, 0);
}

static rtk_baked *metered(int kind, uint64_t seed) {
    rtk_allocator allocator = metered_allocator(&memory);
    return sample_geometry((rtk_shape_kind)kind, 8, seed, &allocator);
}

/* The world is left with the only reference. */
static rtk_id add_body(int kind, uint64_t seed) {
    rtk_baked *baked = metered(kind, seed);
    rtk_id id = add_baked_body(world, baked, UNSCALED, ORIGIN);
    rtk_baked_release(baked);
    ck_assert_uint_ne(id, 0);
    return id;
}

static void step_and_mark(void) {
    assert_ok(rtk_world_step(world));
    assert_ok(rtk_world_mark(world));
}

typedef struct saved_file {
    uint8_t bytes[8192];
    size_t size;
} saved_file;

static saved_file saved(int kind) {
    rtk_baked *baked = metered(kind, 1);
    saved_file file = {.size = rtk_baked_size(baked)};
    ck_assert_int_eq(rtk_baked_save(baked, file.bytes, file.size - 1), RTK_BUFFER_TOO_SMALL);
    assert_ok(rtk_baked_save(baked, file.bytes, sizeof file.bytes));
    rtk_baked_release(baked);
    return file;
}

static void assert_refused(const saved_file *file, rtk_status expected, const char *cause) {
    rtk_allocator allocator = metered_allocator(&memory);
    rtk_baked *baked = NULL;
    rtk_error error;
    ck_assert_int_eq(rtk_baked_load(file->bytes, file->size, &allocator, &baked, &error), expected);
    ck_assert_msg(strstr(error.message, cause) != NULL, "%s", error.message);
    ck_assert(baked == NULL && error.status == expected);
}

/* Files */

START_TEST(the_name_follows_from_the_content_and_survives_a_file) {
    rtk_baked *first = metered(_i, 1);
    rtk_baked *other = metered(_i, 2);
    saved_file file = saved(_i);
    rtk_baked *loaded = NULL;
    assert_ok(rtk_baked_load(file.bytes, file.size, NULL, &loaded, NULL));
    ck_assert_int_eq(rtk_baked_kind(loaded), _i);
    ck_assert(same_name(rtk_baked_name(loaded), rtk_baked_name(first)));
    ck_assert(!same_name(rtk_baked_name(other), rtk_baked_name(first)));
    saved_file again;
    assert_ok(rtk_baked_save(loaded, again.bytes, file.size));
    ck_assert_mem_eq(again.bytes, file.bytes, file.size);
    rtk_baked_release(first);
    rtk_baked_release(other);
    rtk_baked_release(loaded);
}

START_TEST(files_of_format_1_still_load) {
    const char *const paths[] = {[RTK_SHAPE_HULL] = "tests/engine/shape/corpus/hull.baked",
                                 [RTK_SHAPE_MESH] = "tests/engine/shape/corpus/mesh.baked",
                                 [RTK_SHAPE_HEIGHT_FIELD] =
                                     "tests/engine/shape/corpus/height-field.baked"};
    rtk_baked *baked = NULL;
    assert_ok(rtk_baked_load_file(source_path(paths[_i]), NULL, &baked, NULL));
    ck_assert_int_eq(rtk_baked_kind(baked), _i);
    rtk_baked_release(baked);
}

START_TEST(a_damaged_file_is_refused_with_its_cause) {
    const saved_file good = saved(_i);
    saved_file file = good;
    for (file.size = 0; file.size < good.size; file.size += 1 + file.size / 8) {
        assert_refused(&file, RTK_TRUNCATED_DATA, "baked geometry");
    }
    file.size = good.size + 1;
    assert_refused(&file, RTK_DAMAGED_DATA, "longer than");
    seal_baked(file.bytes, file.size);
    assert_refused(&file, RTK_DAMAGED_DATA, "");

    const struct {
        size_t at;
        uint8_t value;
        rtk_status status;
        const char *cause;
    } changes[] = {
        {0, '#', RTK_FOREIGN_DATA, "not Retick's"},
        {BAKED_FORMAT_AT, 2, RTK_NEWER_FORMAT, "format 2"},
        {BAKED_FORMAT_AT, 0, RTK_DAMAGED_DATA, "format 0"},
        {BAKED_SIZE_AT + 3, 0x10, RTK_DAMAGED_DATA, "the limit is"},
        {BAKED_HEADER_SIZE, 99, RTK_DAMAGED_DATA, "its hash"},
    };
    for (size_t i = 0; i < sizeof changes / sizeof *changes; i++) {
        file = good;
        file.bytes[changes[i].at] = changes[i].value;
        assert_refused(&file, changes[i].status, changes[i].cause);
    }
    seal_baked(file.bytes, file.size);
    assert_refused(&file, RTK_NEWER_FORMAT, "kind");
}

START_TEST(a_load_that_runs_out_of_memory_keeps_none) {
    saved_file file = saved(_i);
    rtk_allocator allocator = metered_allocator(&memory);
    rtk_baked *baked = NULL;
    for (uint64_t call = 1; baked == NULL; call++) {
        ck_assert_uint_eq(memory.bytes, 0);
        memory.fail_at = memory.calls + call;
        rtk_status status = rtk_baked_load(file.bytes, file.size, &allocator, &baked, NULL);
        ck_assert_int_eq(status, baked != NULL ? RTK_OK : RTK_NO_MEMORY);
    }
    ck_assert_uint_gt(memory.failures, 0);
    rtk_baked_release(baked);
}

START_TEST(floats_become_points_or_are_refused_by_name) {
    float vertices[2][4] = {{1.5F, -2, 0.25F, NAN}, {0, 32000, -1e-9F, NAN}};
    rtk_vec3 points[2];
    assert_ok(rtk_points_from_floats(vertices[0], sizeof vertices[0], 2, points, NULL));
    const rtk_vec3 expected[2] = {{3 * RTK_HALF, RTK_INT(-2), RTK_ONE / 4}, {0, RTK_INT(32000), 0}};
    ck_assert_mem_eq(points, expected, sizeof points);

    rtk_error error;
    ck_assert_int_eq(rtk_points_from_floats(vertices[0], 0, 2, points, &error), RTK_BAD_NUMBER);
    ck_assert_str_eq(error.message, "x of vertex 1 is not a number");
    vertices[0][0] = 9;
    vertices[1][2] = -INFINITY;
    ck_assert_int_eq(rtk_points_from_floats(vertices[0], sizeof vertices[0], 2, points, &error),
                     RTK_NUMBER_TOO_LARGE);
    ck_assert_str_eq(error.message, "z of vertex 1 is more than 32000 m from the origin");
    ck_assert_mem_eq(points, expected, sizeof points);
    ck_assert_int_eq(rtk_points_from_floats(vertices[0], 4, 2, points, NULL), RTK_BAD_ARGUMENT);
}

/* Shapes */

static rtk_status try_shape(rtk_shape_def shape, rtk_body_type type) {
    rtk_body_def def = rtk_body_defaults();
    def.properties.type = type;
    return rtk_body_create(world, &def, &shape, 1, NULL);
}

START_TEST(a_refused_shape_leaves_no_geometry_in_the_world) {
    rtk_baked *baked = metered(_i, 1);
    const rtk_vec3 scales[] = {{0, RTK_ONE, RTK_ONE},
                               {RTK_ONE, -RTK_ONE, RTK_ONE},
                               {RTK_ONE, RTK_ONE, INT32_MIN},
                               {INT32_MAX, INT32_MAX, INT32_MAX}};
    for (size_t i = 0; i < sizeof scales / sizeof *scales; i++) {
        ck_assert_int_eq(try_shape(rtk_baked_shape(baked, scales[i]), RTK_BODY_STATIC),
                         RTK_BAD_SIZE);
    }
    rtk_shape_def shape = rtk_baked_shape(baked, UNSCALED);
    if (_i != RTK_SHAPE_HULL) {
        ck_assert_int_eq(try_shape(shape, RTK_BODY_DYNAMIC), RTK_WRONG_BODY_TYPE);
        shape.sensor = true;
        ck_assert_int_eq(try_shape(shape, RTK_BODY_STATIC), RTK_BAD_ARGUMENT);
    }
    shape.geometry.kind = _i == RTK_SHAPE_HULL ? RTK_SHAPE_MESH : RTK_SHAPE_HULL;
    ck_assert_int_eq(try_shape(shape, RTK_BODY_STATIC), RTK_BAD_ARGUMENT);
    ck_assert_int_eq(try_shape(rtk_baked_shape(NULL, UNSCALED), RTK_BODY_STATIC), RTK_BAD_ARGUMENT);
    rtk_baked_release(baked);
    ck_assert_uint_eq(memory.bytes, 0);
}

START_TEST(shapes_of_equal_content_share_one_geometry_at_their_own_scales) {
    rtk_id first = add_body(_i, 1);
    size_t one = memory.bytes;
    rtk_baked *twin = metered(_i, 1);
    rtk_vec3 scale = {RTK_INT(2), RTK_HALF, RTK_INT(3)};
    rtk_id second = add_baked_body(world, twin, scale, ORIGIN);
    rtk_baked_release(twin);
    ck_assert_uint_eq(memory.bytes, one);

    rtk_shape_def shapes[2];
    assert_ok(rtk_body_get_shape(world, first, 0, &shapes[0]));
    assert_ok(rtk_body_get_shape(world, second, 0, &shapes[1]));
    ck_assert_ptr_eq(shapes[0].geometry.baked, shapes[1].geometry.baked);
    ck_assert_mem_eq(&shapes[1].geometry.half_extents, &scale, sizeof scale);

    uint64_t hash = rtk_world_hash(world);
    rtk_shape_def ball = rtk_sphere(RTK_ONE);
    assert_ok(rtk_body_set_shape(world, first, 0, &ball));
    ck_assert(rtk_world_hash(world) != hash);
    ck_assert_uint_eq(memory.bytes, one);
    assert_ok(rtk_body_remove_shape(world, second, 0));
    ck_assert_uint_eq(memory.bytes, 0);
}

/* History */

START_TEST(history_keeps_what_a_rewind_could_bring_back_and_no_more) {
    rtk_id id = add_body(_i, 1);
    size_t one = memory.bytes;
    step_and_mark();
    uint64_t hash = rtk_world_hash(world);
    for (int round = 0; round < 2; round++) {
        assert_ok(rtk_world_rewind(world, 1));
        ck_assert(rtk_world_hash(world) == hash);
        assert_ok(rtk_world_validate(world, NULL));
        assert_ok(rtk_body_destroy(world, id));
        step_and_mark();
        step_and_mark();
        ck_assert_uint_eq(memory.bytes, one);
    }
    rtk_world_forget(world, 2);
    ck_assert_uint_eq(memory.bytes, 0);
}

START_TEST(geometry_of_a_timeline_that_was_undone_goes_with_it) {
    step_and_mark();
    for (uint64_t seed = 0; seed < 4; seed++) {
        (void)add_body(_i, seed / 2);
        step_and_mark();
        assert_ok(rtk_world_rewind(world, 1));
    }
    step_and_mark();
    ck_assert_uint_eq(memory.bytes, 0);
}

/* The step itself writes such a body, and a resimulation reuses what it wrote. */
START_TEST(geometry_outlasts_a_reused_departure_from_the_world) {
    rtk_id id = add_body(RTK_SHAPE_HULL, 1);
    rtk_pose edge = {{0, RTK_INT(1 - RTK_WORLD_EXTENT), 0}, {0, 0, 0, RTK_ONE}};
    assert_ok(rtk_body_teleport(world, id, edge));
    assert_ok(rtk_body_set_velocity(world, id, (rtk_vec3){0, RTK_INT(-200), 0}, ORIGIN));
    assert_ok(rtk_world_mark(world));
    step_and_mark();
    assert_ok(rtk_world_rewind(world, 0));
    step_and_mark();
    rtk_body_properties properties;
    assert_ok(rtk_body_get_properties(world, id, &properties));
    ck_assert(!properties.enabled && rtk_world_get_stats(world).reused_bodies == 1);
    rtk_world_forget(world, UINT64_MAX);
    assert_ok(rtk_world_validate(world, NULL));
    assert_ok(rtk_body_destroy(world, id));
    assert_ok(rtk_world_step(world));
    ck_assert_uint_eq(memory.bytes, 0);
}

START_TEST(static_geometry_adds_nothing_to_a_frame_of_history) {
    size_t bytes[2];
    for (int with_level = 0; with_level < 2; with_level++) {
        if (with_level) {
            (void)add_body(RTK_SHAPE_MESH, 1);
        }
        step_and_mark();
        size_t before = rtk_world_history_bytes(world);
        step_and_mark();
        bytes[with_level] = rtk_world_history_bytes(world) - before;
    }
    ck_assert_uint_eq(bytes[0], bytes[1]);
}

void add_tests(TCase *tests) {
    const TTest *const for_each_kind[] = {
        the_name_follows_from_the_content_and_survives_a_file,
        files_of_format_1_still_load,
        a_damaged_file_is_refused_with_its_cause,
        a_load_that_runs_out_of_memory_keeps_none,
        a_refused_shape_leaves_no_geometry_in_the_world,
        shapes_of_equal_content_share_one_geometry_at_their_own_scales,
        history_keeps_what_a_rewind_could_bring_back_and_no_more,
        geometry_of_a_timeline_that_was_undone_goes_with_it,
    };
    tcase_add_checked_fixture(tests, create_world, destroy_world);
    for (size_t i = 0; i < sizeof for_each_kind / sizeof(void *); i++) {
        tcase_add_loop_test(tests, for_each_kind[i], RTK_SHAPE_HULL, RTK_SHAPE_HEIGHT_FIELD + 1);
    }
    tcase_add_test(tests, floats_become_points_or_are_refused_by_name);
    tcase_add_test(tests, geometry_outlasts_a_reused_departure_from_the_world);
    tcase_add_test(tests, static_geometry_adds_nothing_to_a_frame_of_history);
}
