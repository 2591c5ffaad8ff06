/* Building small worlds in metres, for the tests of queries, sensors and characters. */
#ifndef RETICK_TESTS_STAGE_H
#define RETICK_TESTS_STAGE_H

#include <stdlib.h>

#include <retick/engine.h>
#include <retick/fixed.h>
#include <retick/floats.h>
#include <retick/query.h>
#include <retick/snapshot.h>

#include "tests/support/suite.h"

static inline rtk_vec3 xyz(double x, double y, double z) {
    return rtk_vec3_from_doubles(x, y, z);
}

static inline fix16_t fix(double value) {
    return rtk_fix16_from_double(value);
}

static inline double real(fix16_t value) {
    return rtk_fix16_to_double(value);
}

static inline rtk_pose placed_at(rtk_vec3 position) {
    return (rtk_pose){position, rtk_quat_identity()};
}

static inline rtk_world *empty_stage(void) {
    rtk_world_def def = rtk_world_defaults();
    rtk_world *world = NULL;
    assert_ok(rtk_world_create(&def, &world));
    return world;
}

static inline rtk_id add_posed(rtk_world *world, rtk_body_type type, rtk_shape_def shape,
                               rtk_pose pose) {
    rtk_body_def def = rtk_body_defaults();
    def.properties.type = type;
    def.pose = pose;
    rtk_id id = 0;
    assert_ok(rtk_body_create(world, &def, &shape, 1, &id));
    return id;
}

static inline rtk_id add_at(rtk_world *world, rtk_body_type type, rtk_shape_def shape,
                            rtk_vec3 position) {
    return add_posed(world, type, shape, placed_at(position));
}

/* Its top is at y = 0. */
static inline rtk_id add_ground(rtk_world *world) {
    return add_at(world, RTK_BODY_STATIC, rtk_box(xyz(100, 1, 100)), xyz(0, -1, 0));
}

static inline void play(rtk_world *world, int frames) {
    rtk_status status = RTK_OK;
    for (int i = 0; i < frames && status == RTK_OK; i++) {
        status = rtk_world_step(world);
    }
    assert_ok(status);
}

static inline rtk_vec3 where(const rtk_world *world, rtk_id id) {
    rtk_pose pose;
    assert_ok(rtk_body_get_pose(world, id, &pose));
    return pose.position;
}

static inline void set_enabled(rtk_world *world, rtk_id id, bool enabled) {
    rtk_body_properties properties;
    assert_ok(rtk_body_get_properties(world, id, &properties));
    properties.enabled = enabled;
    assert_ok(rtk_body_set_properties(world, id, &properties));
}

/* A new world, restored from a snapshot of this one. */
static inline rtk_world *late_joiner(const rtk_world *world) {
    size_t size = rtk_world_snapshot_size(world);
    void *bytes = malloc(size);
    rtk_world *copy = empty_stage();
    rtk_error error = {0};
    rtk_status status = rtk_world_save(world, bytes, size, NULL);
    status = status == RTK_OK ? rtk_world_restore(copy, bytes, size, &error) : status;
    free(bytes);
    ck_assert_msg(status == RTK_OK, "%s", error.message);
    return copy;
}

#endif
