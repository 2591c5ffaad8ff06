/* Scenes with cylinders, hulls and baked files. */
#include <stdio.h>
#include <sys/stat.h>

#include <retick/engine.h>

#include "reading.h"
#include "tests/support/folder.h"
#include "tests/support/geometry.h"
#include "tests/support/meter.h"

#define TETRAHEDRON "points=0,0,0,1,0,0,0,1,0,0,0,1"

static void put_baked(const char *path, rtk_shape_kind kind, size_t missing) {
    static uint8_t bytes[8192];
    const rtk_baked *baked = stock_geometry(kind, 0);
    assert_ok(rtk_baked_save(baked, bytes, sizeof bytes));
    assert_ok(rtk_file_replace(path, bytes, rtk_baked_size(baked) - missing, NULL));
}

static void make_level_folder(void) {
    enter_new_folder();
    ck_assert(mkdir("level", 0700) == 0 && mkdir("level/art", 0700) == 0);
    put_baked("level/art/old röck.baked", RTK_SHAPE_HULL, 0);
    put_baked("level/floor.baked", RTK_SHAPE_MESH, 0);
    put_baked("level/cut.baked", RTK_SHAPE_MESH, 1);
    put_baked("hills.baked", RTK_SHAPE_HEIGHT_FIELD, 0);
}

static rtk_status load(const char *text, const rtk_allocator *allocator, rtk_scene **scene,
                       rtk_error *error) {
    put_text("level/a.scene", text);
    return rtk_scene_load("level/a.scene", allocator, scene, error);
}

static rtk_geometry geometry_of(const rtk_world *world, rtk_id body, uint32_t index) {
    rtk_shape_def shape;
    assert_ok(rtk_body_get_shape(world, body, index, &shape));
    return shape.geometry;
}

static const char level[] = "mesh file=floor.baked scale=10,1,20\n"
                            "shape height_field file=../hills.baked scale=2\n"
                            "hull file=\"art\\old röck.baked\" pos=1,2,1\n"
                            "shape cylinder radius=0.5 half_height=2\n"
                            "shape hull " TETRAHEDRON "\n"
                            "mesh file=./floor.baked type=kinematic\n";

START_TEST(paths_lead_from_the_scene_and_lines_share_their_geometry) {
    rtk_scene *scene = NULL;
    rtk_error error = {0};
    ck_assert_msg(load(level, NULL, &scene, &error) == RTK_OK, "%s", error.message);
    const rtk_baked *floor =
        rtk_scene_find_baked(scene, rtk_baked_name(stock_geometry(RTK_SHAPE_MESH, 0)));
    ck_assert_ptr_null(rtk_scene_find_baked(scene, (rtk_content_name){1, 2}));
    rtk_world *world = into_world(scene);
    ck_assert(geometry_of(world, 1, 0).baked == floor && geometry_of(world, 3, 0).baked == floor);
    ck_assert_int_eq(geometry_of(world, 1, 0).half_extents.z, RTK_INT(20));
    ck_assert_int_eq(geometry_of(world, 1, 1).half_extents.y, RTK_INT(2));
    ck_assert_int_eq(geometry_of(world, 2, 0).half_extents.x, RTK_ONE);
    ck_assert_int_eq(geometry_of(world, 2, 1).half_height, RTK_INT(2));
    ck_assert_int_eq(geometry_of(world, 2, 2).kind, RTK_SHAPE_HULL);
    rtk_body_properties properties;
    assert_ok(rtk_body_get_properties(world, 1, &properties));
    ck_assert_int_eq(properties.type, RTK_BODY_STATIC);
    assert_ok(rtk_world_step(world));
    rtk_world_destroy(world);
}

static const struct {
    const char *line;
    const char *cause;
} mistakes[] = {
    {"mesh pos=0,0,0", "'mesh' needs the key 'file'"},
    {"hull mass=2", "needs the key 'points' or the key 'file'"},
    {"hull file=floor.baked " TETRAHEDRON, "not both"},
    {"hull file=floor.baked", "'floor.baked' holds a mesh, not a hull"},
    {"mesh file=flor.baked", "cannot read level/flor.baked: No such file"},
    {"mesh file=art", "cannot read level/art"},
    {"mesh file=cut.baked", "level/cut.baked: the baked geometry is shorter"},
    {"mesh file=a.scene", "level/a.scene: the data is not Retick's baked geometry"},
    {"mesh file=/floor.baked", "a path from the scene's folder"},
    {"mesh file=C:\\floor.baked", "a path from the scene's folder"},
    {"mesh file=floor.baked type=dynamic", "type=static or type=kinematic"},
    {"shape mesh file=floor.baked", "type=static or type=kinematic"},
    {"mesh file=floor.baked sensor=on", "cannot be a sensor"},
    {"mesh file=floor.baked scale=1,-1,1", "bake a mirror image"},
    {"mesh file=floor.baked scale=0,5", "decimal comma"},
    {"hull " TETRAHEDRON " scale=1000", "0.005 to 50 m"},
    {"hull " TETRAHEDRON ",1", "not 13 numbers"},
    {"hull points=0,0,0;1,0,0;0,1,0;0,0,1", "with commas"},
    {"hull points=0,0,0,1,0,0,0,1,0,0,0,nan", "'nan' in 'points' is not a number"},
    {"hull points=0,0,0,1,0,0,0,1,0,1,1,0", "flat"},
    {"cylinder radius=1", "'cylinder' needs the key 'half_height'"},
    {"box half=1,1,1 scale=2", "'scale' is not a key of 'box'"},
};

START_TEST(a_mistake_is_refused_with_its_line_and_its_cause) {
    char text[128];
    (void)snprintf(text, sizeof text, "sphere radius=1\n%s\n", mistakes[_i].line);
    rtk_scene *scene = NULL;
    rtk_error error;
    ck_assert_int_eq(load(text, NULL, &scene, &error), RTK_BAD_SCENE);
    ck_assert_msg(error.line == 2 && strstr(error.message, mistakes[_i].cause) != NULL, "%s",
                  error.message);
}

START_TEST(a_load_that_runs_out_of_memory_keeps_none) {
    rtk_scene *scene = NULL;
    meter memory = {0};
    rtk_allocator allocator = metered_allocator(&memory);
    for (uint64_t call = 1; scene == NULL; call++) {
        ck_assert_uint_eq(memory.bytes, 0);
        memory.fail_at = memory.calls + call;
        rtk_status status = load(level, &allocator, &scene, NULL);
        ck_assert_int_eq(status, scene != NULL ? RTK_OK : RTK_NO_MEMORY);
    }
    rtk_scene_destroy(scene);
    ck_assert_uint_eq(memory.bytes, 0);
}

static rtk_status find_in_archive(void *user, const char *path, rtk_baked **baked,
                                  rtk_error *error) {
    (void)error;
    ++*(int *)user;
    if (strcmp(path, "maps/floor") != 0) {
        return RTK_NOT_FOUND;
    }
    *baked = sample_geometry(RTK_SHAPE_MESH, 4, 0, NULL);
    return RTK_OK;
}

START_TEST(text_in_memory_gets_its_files_only_from_the_game) {
    const char *text = "mesh file=level/floor.baked";
    rtk_scene *scene = NULL;
    rtk_error error;
    ck_assert_int_eq(rtk_scene_parse(text, strlen(text), "a.scene", NULL, &scene, &error),
                     RTK_BAD_SCENE);
    ck_assert_str_eq(error.message,
                     "a.scene:1: this text has no folder in which to find 'level/floor.baked'");

    int asked = 0;
    rtk_scene_files files = {find_in_archive, &asked};
    ck_assert_int_eq(
        rtk_scene_parse_with_files(text, strlen(text), NULL, files, NULL, &scene, &error),
        RTK_BAD_SCENE);
    ck_assert_ptr_nonnull(strstr(error.message, "'level/floor.baked'"));
    text = "mesh file=maps\\floor\nmesh file=maps\\floor pos=1,0,0";
    assert_ok(rtk_scene_parse_with_files(text, strlen(text), NULL, files, NULL, &scene, NULL));
    ck_assert_int_eq(asked, 2);
    rtk_scene_destroy(scene);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, make_level_folder, leave_new_folder);
    tcase_add_test(tests, paths_lead_from_the_scene_and_lines_share_their_geometry);
    tcase_add_loop_test(tests, a_mistake_is_refused_with_its_line_and_its_cause, 0,
                        LENGTH_OF(mistakes));
    tcase_add_test(tests, a_load_that_runs_out_of_memory_keeps_none);
    tcase_add_test(tests, text_in_memory_gets_its_files_only_from_the_game);
}
