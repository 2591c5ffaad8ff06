#include "tests/engine/lab.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static rtk_scene *parse(const char *format, va_list arguments) {
    char text[4096];
    int size = vsnprintf(text, sizeof text, format, arguments);
    ck_assert(size >= 0 && (size_t)size < sizeof text);
    rtk_scene *scene = NULL;
    rtk_error error;
    if (rtk_scene_parse(text, (size_t)size, "lab", NULL, &scene, &error) != RTK_OK) {
        ck_abort_msg("%s", error.message);
    }
    return scene;
}

static rtk_world *world_of(rtk_scene *scene, rtk_simd simd) {
    rtk_world_def def = rtk_scene_world_def(scene);
    def.simd = simd;
    rtk_world *world = NULL;
    assert_ok(rtk_scene_create_world(scene, &def, &world));
    rtk_scene_destroy(scene);
    return world;
}

rtk_world *world_from(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    rtk_scene *scene = parse(format, arguments);
    va_end(arguments);
    return world_of(scene, RTK_SIMD_AUTO);
}

rtk_world *world_from_file(const char *path, rtk_simd simd) {
    rtk_scene *scene = NULL;
    assert_ok(rtk_scene_load(source_path(path), NULL, &scene, NULL));
    return world_of(scene, simd);
}

rtk_id add_bodies(rtk_world *world, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    rtk_scene *scene = parse(format, arguments);
    va_end(arguments);
    rtk_id first = rtk_world_next_id(world, RTK_NO_SEAT);
    rtk_id offset = 0;
    assert_ok(rtk_scene_fill(scene, world, &offset));
    rtk_scene_destroy(scene);
    return first;
}

void add_heap(rtk_world *world, double x, int count) {
    static const char *const kinds[] = {
        "box half=0.5,0.3,0.4", "sphere radius=0.4 restitution=0.6",
        "capsule radius=0.25 half_height=0.4 rolling_resistance=0.05",
        "box half=0.3,0.3,0.3 mass=9 restitution=0.3", "sphere radius=0.3 rolling_resistance=0.1"};
    for (int i = 0; i < count; i++) {
        rtk_id id = add_bodies(world, "%s pos=%f,%f,%f rot=0.%d,0.2,0.%d,1", kinds[i % 5],
                               x + i % 3 * 1.125, 1 + floor(i / 9.0) * 1.25, i / 3 % 3 * 1.125,
                               i % 7, i % 4);
        rtk_body_properties properties;
        assert_ok(rtk_body_get_properties(world, id, &properties));
        properties.locks = i % 11 == 0 ? (uint32_t)(i * 5) & RTK_LOCK_ALL : 0;
        assert_ok(rtk_body_set_properties(world, id, &properties));
    }
}

void run(rtk_world *world, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        if (rtk_world_step(world) != RTK_OK) {
            ck_abort_msg("a step failed");
        }
    }
}

void finish(rtk_world *world) {
    rtk_error error;
    if (rtk_world_validate(world, &error) != RTK_OK) {
        ck_abort_msg("%s", error.message);
    }
    ck_assert_uint_eq(rtk_world_hash(world), rtk_world_hash_from_scratch(world));
    rtk_world_destroy(world);
}

rtk_body_state state_of(const rtk_world *world, rtk_id id) {
    rtk_body_state state;
    if (rtk_body_get_state(world, id, &state) != RTK_OK) {
        ck_abort_msg("a body is missing");
    }
    return state;
}

static triple triple_of(rtk_fine3 v) {
    return (triple){rtk_fine_to_double(v.x), rtk_fine_to_double(v.y), rtk_fine_to_double(v.z)};
}

triple position_of(const rtk_world *world, rtk_id id) {
    return triple_of(state_of(world, id).center);
}

triple velocity_of(const rtk_world *world, rtk_id id) {
    return triple_of(state_of(world, id).velocity);
}

triple spin_of(const rtk_world *world, rtk_id id) {
    return triple_of(state_of(world, id).spin);
}

triple cross_of(triple a, triple b) {
    return (triple){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

triple rotate_by(const rtk_world *world, rtk_id id, triple v, bool inverse) {
    rtk_fine_quat q = state_of(world, id).rotation;
    const double one = RTK_FINE_QUAT_ONE;
    triple axis = {q.x / one, q.y / one, q.z / one};
    double w = (inverse ? -q.w : q.w) / one;
    triple once = cross_of(axis, v);
    triple twice = cross_of(axis, once);
    return (triple){v.x + 2 * (w * once.x + twice.x), v.y + 2 * (w * once.y + twice.y),
                    v.z + 2 * (w * once.z + twice.z)};
}

double length_of(triple v) {
    return sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
}

rtk_wide3 wide_of(double x, double y, double z) {
    return (rtk_wide3){rtk_wide_from_double(x), rtk_wide_from_double(y), rtk_wide_from_double(z)};
}

bool same_state(rtk_body_state first, rtk_body_state second) {
    return memcmp(&first.center, &second.center, sizeof first.center) == 0 &&
           memcmp(&first.rotation, &second.rotation, sizeof first.rotation) == 0 &&
           memcmp(&first.velocity, &second.velocity, sizeof first.velocity) == 0 &&
           memcmp(&first.spin, &second.spin, sizeof first.spin) == 0 &&
           first.asleep == second.asleep;
}

uint32_t count_events(const rtk_world *world, rtk_event_kind kind, rtk_event *first) {
    uint32_t total = 0;
    const rtk_event *events = rtk_world_events(world, &total);
    uint32_t count = 0;
    for (uint32_t i = 0; i < total; i++) {
        if (events[i].kind == kind && count++ == 0 && first != NULL) {
            *first = events[i];
        }
    }
    return count;
}

saved_world save(const rtk_world *world) {
    saved_world saved = {NULL, rtk_world_snapshot_size(world)};
    saved.bytes = malloc(saved.size);
    assert_ok(rtk_world_save(world, saved.bytes, saved.size, &saved.size));
    return saved;
}
