/* The ordeals on other people's levels. They are in the folder that RETICK_LEVELS names, or else in
 * ../shared/levels beside the source. Without them there is nothing to test. */
#include <stdio.h>
#include <stdlib.h>

#include "ordeal.h"
#include "tests/support/suite.h"
#include "tools/import/import.h"

enum {
    TRUCK_TOWN = 4, /* among the levels */
    SKIPPED = 77    /* as an exit status, to Meson */
};

static const char *const LEVELS[] = {"recast/nav_test.obj",        "recast/dungeon.obj",
                                     "box3d/test_map01.obj",       "box3d/stairs.obj",
                                     "truck-town/town_model.gltf", "kenney/platform-large.glb"};

static const char *path_of(const char *name) {
    static char path[4096];
    const char *folder = getenv("RETICK_LEVELS");
    (void)snprintf(path, sizeof path, "%s/%s",
                   folder != NULL ? folder : source_path("../shared/levels"), name);
    return path;
}

static level open_level(int number) {
    import_def def = IMPORT_DEFAULTS;
    def.source = path_of(LEVELS[number]);
    import_result result;
    rtk_error error;
    expect(import_level(&def, &result, &error), "%s", error.message);
    const double *low = result.bounds[0];
    const double *high = result.bounds[1];
    level l = {LEVELS[number], NULL, {low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
    assert_ok(rtk_scene_create_world(result.scene, NULL, &l.world));
    import_free(&result);
    return l;
}

START_TEST(rain_settles) {
    level l = open_level(_i);
    expect_rain_to_settle(&l, long_tests() ? 500 : 20, (uint64_t)_i);
    rtk_world_destroy(l.world);
}
END_TEST

START_TEST(a_character_walks_freely) {
    level l = open_level(_i);
    expect_a_free_walk(&l, long_tests() ? 600 : 10, (uint64_t)_i);
    expect_sync_test_to_pass(&l, long_tests() ? 300 : 10);
    rtk_world_destroy(l.world);
}
END_TEST

START_TEST(a_car_drives_round_truck_town_for_five_minutes) {
    level l = open_level(TRUCK_TOWN);
    expect_a_free_drive(&l, long_tests() ? 3000 : 300, 1);
    rtk_world_destroy(l.world);
}
END_TEST

void add_tests(TCase *tests) {
    const int count = sizeof LEVELS / sizeof *LEVELS;
    FILE *first = fopen(path_of(LEVELS[0]), "rb");
    if (first == NULL) {
        exit(SKIPPED);
    }
    (void)fclose(first);
    tcase_add_loop_test(tests, rain_settles, 0, count);
    tcase_add_loop_test(tests, a_character_walks_freely, 0, count);
    tcase_add_test(tests, a_car_drives_round_truck_town_for_five_minutes);
}
