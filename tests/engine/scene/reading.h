/* Scenes from string literals. */
#ifndef RETICK_TESTS_SCENE_READING_H
#define RETICK_TESTS_SCENE_READING_H

#include <string.h>

#include <retick/fixed.h>
#include <retick/scene.h>
#include <retick/snapshot.h>

#include "tests/support/suite.h"

#define LENGTH_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

static inline rtk_scene *read_bytes(const void *text, size_t size) {
    rtk_scene *scene = NULL;
    rtk_error error = {0};
    rtk_status status = rtk_scene_parse(text, size, "test.scene", NULL, &scene, &error);
    ck_assert_msg(status == RTK_OK, "%s", error.message);
    return scene;
}

static inline rtk_scene *read_text(const char *text) {
    return read_bytes(text, strlen(text));
}

/* Takes the scene, and gives its world. */
static inline rtk_world *into_world(rtk_scene *scene) {
    rtk_world *world = NULL;
    assert_ok(rtk_scene_create_world(scene, NULL, &world));
    rtk_scene_destroy(scene);
    return world;
}

static inline uint64_t into_hash(rtk_scene *scene) {
    rtk_world *world = into_world(scene);
    uint64_t hash = rtk_world_hash(world);
    rtk_world_destroy(world);
    return hash;
}

void add_text_tests(TCase *tests);

#endif
