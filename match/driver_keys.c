/* Finds a scene's drivers by their keys, and checks them. */
#include <stdio.h>

#include <retick/character.h>
#include <retick/scalar.h>

#include "match/drivers.h"

enum {
    DEFAULT_PERIOD = RTK_INT(4), /* seconds */
    MAX_PERIOD = RTK_INT(240),
};

static const char period_key[] = "match.period";

static const char *const subject_names[] = {"a body",         "a body that is not static",
                                            "a dynamic body", "a kinematic body",
                                            "a character",    "a sensor",
                                            "a marker"};

static bool is_subject(const rtk_world *world, const rtk_scene_item *item, subject wanted) {
    rtk_body_properties body;
    rtk_shape_def shape;
    if (item->kind != RTK_SCENE_BODY || rtk_body_get_properties(world, item->id, &body) != RTK_OK) {
        return item->kind == RTK_SCENE_MARKER && wanted == MARKER;
    }
    switch (wanted) {
    case MOVING_BODY:
        return body.type != RTK_BODY_STATIC;
    case DYNAMIC_BODY:
        return body.type == RTK_BODY_DYNAMIC;
    case KINEMATIC_BODY:
        return body.type == RTK_BODY_KINEMATIC;
    case CHARACTER:
        return rtk_character_exists(world, item->id);
    case SENSOR:
        return rtk_body_get_shape(world, item->id, 0, &shape) == RTK_OK && shape.sensor;
    default:
        return wanted == ANY_BODY;
    }
}

static rtk_status read_period(const rtk_scene *scene, const rtk_scene_item *item, const char *key,
                              uint32_t hz, uint32_t *frames, rtk_error *error) {
    fix16_t seconds = DEFAULT_PERIOD;
    if (rtk_scene_numbers(scene, item, key, &seconds, 1, error) == RTK_BAD_SCENE) {
        return RTK_BAD_SCENE;
    }
    if (seconds <= 0 || seconds > MAX_PERIOD) {
        return rtk_scene_reject(scene, item, "a period is above 0 and at most 240 seconds", error);
    }
    *frames = (uint32_t)(((uint64_t)seconds * hz + RTK_HALF) >> RTK_FIX16_BITS);
    return RTK_OK;
}

static rtk_status add_driver(const rtk_scene *scene, const rtk_scene_item *item, uint32_t index,
                             match *game, rtk_error *error) {
    const driver_kind *kind = &driver_kinds[index];
    char cause[RTK_ERROR_CAPACITY / 4];
    if (!is_subject(game->world, item, kind->subject)) {
        snprintf(cause, sizeof cause, "'%s' is for %s", kind->key, subject_names[kind->subject]);
        return rtk_scene_reject(scene, item, cause, error);
    }
    if (game->state.driver_count == MATCH_MAX_DRIVERS) {
        snprintf(cause, sizeof cause, "a match has at most %d drivers", MATCH_MAX_DRIVERS);
        return rtk_scene_reject(scene, item, cause, error);
    }
    match_driver *driver = &game->state.drivers[game->state.driver_count++];
    *driver = (match_driver){.body = item->id, .start = item->pose, .kind = index};
    uint32_t hz = rtk_world_get_settings(game->world).hz;
    if (kind->values == 0) {
        return read_period(scene, item, kind->key, hz, &driver->period, error);
    }
    rtk_status status =
        rtk_scene_numbers(scene, item, kind->key, driver->values, kind->values, error);
    return status == RTK_OK ? read_period(scene, item, period_key, hz, &driver->period, error)
                            : status;
}

rtk_status match_add_drivers(const rtk_scene *scene, match *game, rtk_error *error) {
    const char *keys[DRIVER_KINDS + 1] = {period_key};
    for (uint32_t k = 0; k < DRIVER_KINDS; k++) {
        keys[k + 1] = driver_kinds[k].key;
    }
    rtk_status status = rtk_scene_check_keys(scene, "match.", keys, DRIVER_KINDS + 1, error);
    uint32_t count = 0;
    const rtk_scene_item *items = rtk_scene_items(scene, &count);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t k = 0; status == RTK_OK && k < DRIVER_KINDS; k++) {
            if (rtk_scene_text(&items[i], driver_kinds[k].key) != NULL) {
                status = add_driver(scene, &items[i], k, game, error);
            }
        }
    }
    return status;
}
