/* Baked geometry in snapshots, checkpoints and replays: each holds it once, and opens by itself. */
#include <stdlib.h>
#include <string.h>

#include <retick/engine.h>
#include <retick/rollback.h>

#include "engine/shape/baked_file.h"
#include "engine/snapshot/format.h"
#include "engine/snapshot/geometry.h"
#include "tests/support/geometry.h"
#include "tests/support/meter.h"
#include "tests/support/suite.h"

enum {
    FRAMES = 40,
    KEYFRAME_INTERVAL = 5,
    LEVEL_GEOMETRIES = 3,
};

typedef struct stored {
    uint8_t *bytes;
    size_t size;
} stored;

static rtk_vec3 metres(int32_t x, int32_t y, int32_t z) {
    return rtk_vec3_make(x * RTK_ONE, y * RTK_ONE, z * RTK_ONE);
}

static rtk_world *empty_world(void) {
    rtk_world *world = NULL;
    assert_ok(rtk_world_create(NULL, &world));
    return world;
}

/* Each of three geometries twice. `order` changes only the order in which they are added. */
static rtk_world *level(uint32_t index, bool order) {
    rtk_world *world = empty_world();
    for (int32_t step = 0; step < 2 * LEVEL_GEOMETRIES; step++) {
        int32_t i = order ? step : 2 * LEVEL_GEOMETRIES - 1 - step;
        rtk_shape_kind kind = (rtk_shape_kind)(RTK_SHAPE_HULL + i / 2);
        rtk_body_def def = rtk_body_defaults();
        def.id = (rtk_id)i + 1;
        def.properties.type = kind == RTK_SHAPE_HULL ? RTK_BODY_DYNAMIC : RTK_BODY_STATIC;
        def.pose.position =
            kind == RTK_SHAPE_HULL ? metres(2 + 8 * i, 1, 2) : metres(8 * (i % 2), 2 - i, 0);
        rtk_vec3 scale = kind == RTK_SHAPE_HULL ? UNSCALED : metres(8, 1, 4 + i);
        rtk_shape_def shape = rtk_baked_shape(stock_geometry(kind, index), scale);
        assert_ok(rtk_body_create(world, &def, &shape, 1, NULL));
    }
    assert_ok(rtk_world_set_next_id(world, 2 * LEVEL_GEOMETRIES + 1));
    return world;
}

static stored snapshot_of(const rtk_world *world) {
    stored made = {.size = rtk_world_snapshot_size(world)};
    made.bytes = malloc(made.size);
    assert_ok(rtk_world_save(world, made.bytes, made.size, NULL));
    return made;
}

/* Counts the baked files among some bytes, and finds the last. */
static uint32_t count_files(stored data, size_t *last) {
    uint32_t count = 0;
    for (size_t at = 0; at + BAKED_HEADER_SIZE <= data.size; at++) {
        if (memcmp(data.bytes + at, BAKED_MAGIC, BAKED_FORMAT_AT) == 0) {
            *last = at;
            count++;
        }
    }
    return count;
}

static void assert_files(stored data, uint32_t expected) {
    size_t last = 0;
    ck_assert_uint_eq(count_files(data, &last), expected);
}

/* Snapshots */

START_TEST(a_snapshot_holds_each_geometry_once_and_goes_on_exactly) {
    rtk_world *world = level(1, true);
    rtk_world *twin = level(1, false);
    stored first = snapshot_of(world);
    stored second = snapshot_of(twin);
    assert_files(first, LEVEL_GEOMETRIES);
    ck_assert_uint_eq(first.size, second.size);
    ck_assert_mem_eq(first.bytes, second.bytes, first.size);

    rtk_world *loaded = level(2, true);
    assert_ok(rtk_world_restore(loaded, first.bytes, first.size, NULL));
    ck_assert_ptr_null(
        rtk_world_find_baked(loaded, rtk_baked_name(stock_geometry(RTK_SHAPE_MESH, 2))));
    for (int frame = 0; frame < FRAMES; frame++) {
        assert_ok(rtk_world_step(world));
        assert_ok(rtk_world_step(loaded));
    }
    ck_assert_uint_gt(rtk_world_get_stats(world).contacts, 0);
    ck_assert(rtk_world_hash(world) == rtk_world_hash(loaded));
    assert_ok(rtk_world_validate(loaded, NULL));
    free(first.bytes);
    free(second.bytes);
    rtk_world_destroy(world);
    rtk_world_destroy(twin);
    rtk_world_destroy(loaded);
}

static void assert_snapshot_has(const rtk_world *world, uint32_t files) {
    stored snapshot = snapshot_of(world);
    assert_files(snapshot, files);
    rtk_world *loaded = empty_world();
    assert_ok(rtk_world_restore(loaded, snapshot.bytes, snapshot.size, NULL));
    rtk_world_destroy(loaded);
    free(snapshot.bytes);
}

START_TEST(a_snapshot_has_the_geometry_of_its_own_frame) {
    rtk_world *world = level(1, true);
    assert_ok(rtk_world_mark(world));
    assert_ok(rtk_body_destroy(world, 1));
    assert_ok(rtk_body_destroy(world, 2));
    assert_snapshot_has(world, LEVEL_GEOMETRIES); /* until a step has reported their contacts */
    assert_ok(rtk_world_step(world));
    assert_snapshot_has(world, LEVEL_GEOMETRIES - 1);
    assert_ok(rtk_world_visit(world, 0));
    assert_snapshot_has(world, LEVEL_GEOMETRIES);
    rtk_world_destroy(world);
}

static void assert_refused(stored snapshot, const char *cause) {
    rtk_world *world = level(2, true);
    uint64_t hash = rtk_world_hash(world);
    rtk_snapshot_seal(snapshot.bytes, snapshot.size);
    rtk_error error;
    ck_assert_int_eq(rtk_world_restore(world, snapshot.bytes, snapshot.size, &error),
                     RTK_DAMAGED_DATA);
    ck_assert_msg(error.status == RTK_DAMAGED_DATA && strstr(error.message, cause) != NULL, "%s",
                  error.message);
    ck_assert(rtk_world_hash(world) == hash);
    assert_ok(rtk_world_validate(world, NULL));
    rtk_world_destroy(world);
}

START_TEST(a_snapshot_with_damaged_or_missing_geometry_changes_nothing) {
    rtk_world *world = level(1, true);
    stored snapshot = snapshot_of(world);
    size_t last = 0;
    (void)count_files(snapshot, &last);
    snapshot.bytes[last + BAKED_HEADER_SIZE + 9] ^= 1;
    assert_refused(snapshot, "does not match its hash");
    snapshot.bytes[last] = 0;
    assert_refused(snapshot, "not Retick's baked geometry");
    snapshot.size = last - sizeof(uint32_t) - 1 + SNAPSHOT_CHECKSUM_SIZE;
    assert_refused(snapshot, "geometry that is not there");
    free(snapshot.bytes);
    rtk_world_destroy(world);
}

START_TEST(a_restore_that_runs_out_of_memory_changes_nothing) {
    rtk_world *world = level(1, true);
    stored snapshot = snapshot_of(world);
    rtk_status status = RTK_NO_MEMORY;
    for (uint64_t call = 1; status == RTK_NO_MEMORY; call++) {
        meter memory = {0};
        rtk_world_def def = rtk_world_defaults();
        def.allocator = metered_allocator(&memory);
        rtk_world *loaded = NULL;
        assert_ok(rtk_world_create(&def, &loaded));
        uint64_t before = rtk_world_hash(loaded);
        memory.fail_at = memory.calls + call;
        status = rtk_world_restore(loaded, snapshot.bytes, snapshot.size, NULL);
        ck_assert(rtk_world_hash(loaded) == (status == RTK_OK ? rtk_world_hash(world) : before));
        rtk_world_destroy(loaded);
        ck_assert_uint_eq(memory.bytes, 0);
    }
    assert_ok(status);
    free(snapshot.bytes);
    rtk_world_destroy(world);
}

START_TEST(a_difference_in_geometry_is_named) {
    rtk_world *worlds[2] = {level(1, true), level(2, true)};
    rtk_difference difference;
    ck_assert(rtk_worlds_differ(worlds[0], worlds[1], &difference));
    ck_assert_uint_eq(difference.key, 1);
    ck_assert_str_eq(difference.field.path, "shapes[0].baked.low");
    rtk_world_destroy(worlds[0]);
    rtk_world_destroy(worlds[1]);
}

/* Recordings */

/* In frame 12 it adds a hull that no level has. */
static void tick(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)state;
    if (rtk_frame_number(frame) == 12) {
        (void)add_baked_body(world, stock_geometry(RTK_SHAPE_HULL, *(uint32_t *)user), UNSCALED,
                             metres(5, 2, 2));
    }
}

static rtk_game game_of(uint32_t *hull) {
    rtk_game game = rtk_game_defaults();
    game.tick = tick;
    game.user = hull;
    return game;
}

static void play(rtk_timeline *timeline, uint32_t frames) {
    for (uint32_t i = 0; i < frames; i++) {
        assert_ok(rtk_timeline_advance(timeline));
        assert_ok(rtk_timeline_confirm(timeline, rtk_timeline_get_frames(timeline).present));
    }
}

/* Plays level 1, level 2 and level 1 again, under the sync test. */
static stored record(uint32_t hull, rtk_recorder_def how) {
    rtk_timeline_def def = rtk_timeline_defaults();
    def.game = game_of(&hull);
    def.world = level(1, true);
    rtk_timeline *timeline = NULL;
    rtk_recorder *recorder = NULL;
    rtk_sync_test *sync = NULL;
    how.keyframe_interval = KEYFRAME_INTERVAL;
    assert_ok(rtk_timeline_create(&def, &timeline));
    assert_ok(rtk_recorder_create(timeline, &how, &recorder));
    assert_ok(rtk_sync_test_create(timeline, NULL, &sync));
    for (uint32_t index = 2; index > 0; index--) {
        play(timeline, FRAMES / 2);
        rtk_world *next = level(index, true);
        assert_ok(rtk_timeline_replace(timeline, next, NULL));
        rtk_world_destroy(next);
    }
    play(timeline, FRAMES / 2);
    assert_ok(rtk_sync_test_result(sync, NULL));
    assert_ok(rtk_recorder_finish(recorder));
    stored made = {0};
    const void *bytes = rtk_recorder_bytes(recorder, &made.size);
    made.bytes = memcpy(malloc(made.size), bytes, made.size);
    rtk_sync_test_destroy(sync);
    rtk_recorder_destroy(recorder);
    rtk_timeline_destroy(timeline);
    rtk_world_destroy(def.world);
    return made;
}

START_TEST(a_replay_holds_each_geometry_once_and_seeks_anywhere) {
    uint32_t hull = 4;
    stored recording = record(hull, rtk_recorder_defaults());
    assert_files(recording, 2 * LEVEL_GEOMETRIES + 1);

    rtk_game game = game_of(&hull);
    rtk_replay_def def = rtk_replay_defaults();
    def.data = recording.bytes;
    def.size = recording.size;
    def.game = _i == 0 ? &game : NULL;
    rtk_replay *replay = NULL;
    assert_ok(rtk_replay_create(&def, &replay, NULL));
    const uint64_t frames[] = {55, 15, 30, 0, 45};
    for (size_t i = 0; i < sizeof frames / sizeof *frames; i++) {
        assert_ok(rtk_replay_seek(replay, frames[i], NULL));
        ck_assert(rtk_world_hash(rtk_timeline_world(rtk_replay_timeline(replay))) ==
                  rtk_replay_get_progress(replay).recorded_hash);
    }
    assert_ok(rtk_replay_verify(replay, NULL));
    rtk_replay_destroy(replay);
    free(recording.bytes);
}

START_TEST(a_checkpoint_opens_by_itself) {
    rtk_timeline_def def = rtk_timeline_defaults();
    rtk_world *worlds[2] = {level(1, true), empty_world()};
    rtk_timeline *timelines[2];
    for (int i = 0; i < 2; i++) {
        def.world = worlds[i];
        assert_ok(rtk_timeline_create(&def, &timelines[i]));
    }
    static uint8_t bytes[16384];
    stored checkpoint = {bytes, 0};
    assert_ok(rtk_timeline_save(timelines[0], 0, bytes, sizeof bytes, &checkpoint.size));
    assert_files(checkpoint, LEVEL_GEOMETRIES);
    assert_ok(rtk_timeline_restore(timelines[1], bytes, checkpoint.size, NULL));
    ck_assert(!rtk_worlds_differ(worlds[0], worlds[1], NULL));
    for (int i = 0; i < 2; i++) {
        rtk_timeline_destroy(timelines[i]);
        rtk_world_destroy(worlds[i]);
    }
}

START_TEST(two_replays_are_compared_by_keyframes_that_only_name_their_geometry) {
    rtk_recorder_def sparse = rtk_recorder_defaults();
    sparse.hash_interval = KEYFRAME_INTERVAL;
    stored a = record(4, sparse);
    stored b = record(5, sparse);
    rtk_compare_def def = {.a = a.bytes, .a_size = a.size, .b = b.bytes, .b_size = b.size};
    rtk_mismatch mismatch;
    assert_ok(rtk_compare(&def, &mismatch, NULL));
    ck_assert_uint_eq(mismatch.frame, 15);
    ck_assert_str_eq(mismatch.field.path, "body.shapes[0].baked.low");
    free(a.bytes);
    free(b.bytes);
}

START_TEST(a_trace_holds_no_geometry) {
    stored trace = record(4, rtk_trace_defaults());
    assert_files(trace, 0);
    free(trace.bytes);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_snapshot_holds_each_geometry_once_and_goes_on_exactly);
    tcase_add_test(tests, a_snapshot_has_the_geometry_of_its_own_frame);
    tcase_add_test(tests, a_snapshot_with_damaged_or_missing_geometry_changes_nothing);
    tcase_add_test(tests, a_restore_that_runs_out_of_memory_changes_nothing);
    tcase_add_test(tests, a_difference_in_geometry_is_named);
    tcase_add_loop_test(tests, a_replay_holds_each_geometry_once_and_seeks_anywhere, 0, 2);
    tcase_add_test(tests, a_checkpoint_opens_by_itself);
    tcase_add_test(tests, two_replays_are_compared_by_keyframes_that_only_name_their_geometry);
    tcase_add_test(tests, a_trace_holds_no_geometry);
}
