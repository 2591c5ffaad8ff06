/* What users stored with a release opens, whole, in every later one. Each release has a folder of
 * files that it wrote itself:
 *
 *     retick run sampler.scene --frames 90 --save sampler.checkpoint --record sampler.replay
 *     retick run sampler.scene --frames 90 --trace sampler.trace
 *
 * sampler.snapshot is the checkpoint's world, and sampler.txt its inventory. The baked files that
 * the scene names come from `retick import`. */
#include <stdlib.h>
#include <string.h>

#include <retick/rollback.h>

#include "inventory.h"
#include "match/match.h"
#include "tests/engine/lab.h"

enum {
    FRAMES = 90,
    MOST_JOINTS = 16,
    MOST_BYTES = 1 << 17,
};

static const char *const releases[] = {"1.0", "1.1"};

typedef struct stored {
    char bytes[MOST_BYTES];
    size_t size;
} stored;

static const char *path_of(int release, const char *kind) {
    char name[64];
    (void)snprintf(name, sizeof name, "tests/compatibility/%s/sampler.%s", releases[release], kind);
    return source_path(name);
}

static void read_and_close(FILE *file, stored *into) {
    ck_assert_ptr_nonnull(file);
    rewind(file);
    into->size = fread(into->bytes, 1, MOST_BYTES - 1, file);
    into->bytes[into->size] = '\0';
    ck_assert(feof(file));
    (void)fclose(file);
}

static const stored *read_stored(int release, const char *kind) {
    static stored file;
    read_and_close(fopen(path_of(release, kind), "rb"), &file);
    return &file;
}

static void assert_whole(const rtk_world *world, int release) {
    static stored listed;
    FILE *listing = tmpfile();
    ck_assert_ptr_nonnull(listing);
    write_inventory(world, listing);
    read_and_close(listing, &listed);
    const char *wanted = read_stored(release, "txt")->bytes;
    size_t same = 0;
    while (wanted[same] != '\0' && wanted[same] == listed.bytes[same]) {
        same++;
    }
    ck_assert_msg(wanted[same] == listed.bytes[same], "'%.80s' became '%.80s'", wanted + same,
                  listed.bytes + same);
}

static void assert_joints_hold(rtk_world *world) {
    rtk_id joints[MOST_JOINTS];
    uint32_t count = rtk_world_joints(world, joints, MOST_JOINTS);
    run(world, 120);
    ck_assert(count > 0 && count <= MOST_JOINTS);
    for (uint32_t i = 0; i < count; i++) {
        rtk_joint_def def;
        rtk_joint_state state;
        assert_ok(rtk_joint_get(world, joints[i], &def));
        assert_ok(rtk_joint_get_state(world, joints[i], &state));
        if (def.kind == RTK_JOINT_BALL || def.kind == RTK_JOINT_HINGE ||
            def.kind == RTK_JOINT_WELD) {
            ck_assert_int_lt(rtk_vec3_length(rtk_vec3_sub(state.anchor_a, state.anchor_b)),
                             RTK_MILLI(5));
        }
        if (def.motor.max_force > 0 && !def.limit.enabled) {
            ck_assert_int_lt(abs(state.speed - def.motor.speed), def.motor.speed / 100);
        }
    }
}

START_TEST(a_snapshot_opens_whole_and_goes_on) {
    const stored *file = read_stored(_i, "snapshot");
    rtk_world *world = NULL;
    rtk_error error;
    assert_ok(rtk_world_create(NULL, &world));
    ck_assert_msg(rtk_world_restore(world, file->bytes, file->size, &error) == RTK_OK, "%s",
                  error.message);
    assert_whole(world, _i);
    assert_joints_hold(world);
    finish(world);
}
END_TEST

START_TEST(a_checkpoint_opens_whole) {
    match game;
    assert_ok(match_load(path_of(_i, "scene"), &game, NULL));
    match_state fresh = game.state;
    memset(game.state.players, 0, sizeof game.state.players);
    rtk_timeline_def def = match_timeline(&game);
    rtk_timeline *timeline = NULL;
    assert_ok(rtk_timeline_create(&def, &timeline));
    const stored *file = read_stored(_i, "checkpoint");
    assert_ok(rtk_timeline_restore(timeline, file->bytes, file->size, NULL));
    assert_whole(game.world, _i);
    ck_assert_uint_eq(game.state.players[1].body, fresh.players[1].body);
    ck_assert_int_eq(game.state.players[1].drive, fresh.players[1].drive);
    ck_assert_uint_eq(game.state.driver_count, fresh.driver_count);
    rtk_timeline_destroy(timeline);
    finish(game.world);
}
END_TEST

/* The script's inputs are in the replay, so its players end where this release takes them. */
START_TEST(a_replay_plays_every_input) {
    const stored *file = read_stored(_i, "replay");
    rtk_game rules;
    rtk_replay_def def = rtk_replay_defaults();
    def.data = file->bytes;
    def.size = file->size;
    def.game = match_game_of(file->bytes, file->size, &rules);
    rtk_replay *replay = NULL;
    ck_assert_ptr_nonnull(def.game);
    assert_ok(rtk_replay_create(&def, &replay, NULL));
    match game;
    assert_ok(match_load(path_of(_i, "scene"), &game, NULL));
    for (int frame = 0; frame < FRAMES; frame++) {
        assert_ok(rtk_replay_step(replay, NULL));
        assert_ok(match_step(&game, 1));
    }
    ck_assert_int_eq(rtk_replay_step(replay, NULL), RTK_END_OF_REPLAY);
    rtk_world *played = rtk_timeline_world(rtk_replay_timeline(replay));
    for (uint32_t seat = 0; seat < game.state.seats; seat++) {
        rtk_id id = game.state.players[seat].body;
        triple a = position_of(played, id);
        triple b = position_of(game.world, id);
        assert_near(length_of((triple){a.x - b.x, a.y - b.y, a.z - b.z}), 0, 0.001);
    }
    rtk_replay_destroy(replay);
    finish(game.world);
}
END_TEST

START_TEST(a_trace_agrees_with_the_replay_of_its_release) {
    static stored trace;
    trace = *read_stored(_i, "trace");
    const stored *replay = read_stored(_i, "replay");
    rtk_recording_info info;
    assert_ok(rtk_recording_inspect(trace.bytes, trace.size, &info, NULL));
    ck_assert(info.complete && !info.playable && info.last_frame == FRAMES);
    rtk_compare_def def = {trace.bytes, trace.size, replay->bytes, replay->size, NULL, {0}, {0}};
    rtk_mismatch found;
    assert_ok(rtk_compare(&def, &found, NULL));
    ck_assert_msg(!found.found, "%s", found.message);
}
END_TEST

void add_tests(TCase *tests) {
    const int count = sizeof releases / sizeof *releases;
    tcase_add_loop_test(tests, a_snapshot_opens_whole_and_goes_on, 0, count);
    tcase_add_loop_test(tests, a_checkpoint_opens_whole, 0, count);
    tcase_add_loop_test(tests, a_replay_plays_every_input, 0, count);
    tcase_add_loop_test(tests, a_trace_agrees_with_the_replay_of_its_release, 0, count);
}
