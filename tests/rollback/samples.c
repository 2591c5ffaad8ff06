/* Every release must open the files that earlier ones wrote. With RETICK_WRITE_SAMPLES=1 this
 * writes those of the present format. */
#include <stdio.h>
#include <stdlib.h>

#include "rink.h"
#include "sample_game.h"

enum {
    FRAMES = 20,
    TOTAL = 3 * 190 + 100 * 8, /* seat 0 on every frame, and seat 1 on eight of them */
    MAX_FILE_SIZE = 16384,
    NAME_CAPACITY = 64,
};

static const char *sample_path(int format, const char *kind) {
    char name[NAME_CAPACITY];
    snprintf(name, sizeof name, "tests/rollback/samples/format-%d.%s", format, kind);
    return source_path(name);
}

static blob read_sample(int format, const char *kind) {
    FILE *file = fopen(sample_path(format, kind), "rb");
    ck_assert_ptr_nonnull(file);
    blob read = {malloc(MAX_FILE_SIZE), 0};
    read.size = fread(read.bytes, 1, MAX_FILE_SIZE, file);
    fclose(file);
    return read;
}

static void write_sample(const char *kind, blob bytes) {
    FILE *file = fopen(sample_path(RTK_RECORDING_FORMAT, kind), "wb");
    ck_assert_ptr_nonnull(file);
    ck_assert_uint_eq(fwrite(bytes.bytes, 1, bytes.size, file), bytes.size);
    ck_assert_int_eq(fclose(file), 0);
    free(bytes.bytes);
}

static void start(rink *game, sample_state *state) {
    rtk_world_def world = rtk_world_defaults();
    *game = (rink){0};
    *state = (sample_state){0};
    assert_ok(rtk_world_create(&world, &game->world));
    (void)rink_add(game->world, RTK_BODY_STATIC, (rtk_vec3){0}, false);
    rtk_timeline_def def = rtk_timeline_defaults();
    def.game = sample_game();
    def.world = game->world;
    def.state = state;
    def.depth = 0;
    assert_ok(rtk_timeline_create(&def, &game->timeline));
}

static blob record(rink *game, rtk_recorder_def def) {
    rtk_recorder *recorder = NULL;
    def.keyframe_interval = 8;
    def.digests = true;
    assert_ok(rtk_recorder_create(game->timeline, &def, &recorder));
    assert_ok(rtk_timeline_set_input(game->timeline, 4, 1, &(sample_input){true, 100}));
    assert_ok(rtk_timeline_set_input(game->timeline, 12, 1, NULL));
    assert_ok(rtk_timeline_add_command(game->timeline, 5, 1, "vote", 4));
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        sample_input input = {true, (uint16_t)(3 * frame)};
        assert_ok(rtk_timeline_submit(game->timeline, 0, &input, NULL));
        assert_ok(rtk_timeline_advance(game->timeline));
        if (frame == 13) {
            assert_ok(rtk_timeline_replace(game->timeline, game->world, NULL));
        }
    }
    return finish_recording(recorder);
}

START_TEST(write_samples) {
    rink game;
    sample_state state;
    start(&game, &state);
    write_sample("replay", record(&game, rtk_recorder_defaults()));
    write_sample("checkpoint", rink_save(&game));
    rink_close(&game);
    start(&game, &state);
    write_sample("trace", record(&game, rtk_trace_defaults()));
    rink_close(&game);
}
END_TEST

START_TEST(an_old_replay_plays) {
    blob file = read_sample(_i, "replay");
    rtk_game rules = sample_game();
    rtk_replay_def def = rtk_replay_defaults();
    def.data = file.bytes;
    def.size = file.size;
    def.game = &rules;
    rtk_replay *replay = NULL;
    rtk_error error;
    ck_assert_msg(rtk_replay_create(&def, &replay, &error) == RTK_OK, "%s", error.message);
    ck_assert_msg(rtk_replay_verify(replay, &error) == RTK_OK, "%s", error.message);
    const sample_state *state = rtk_timeline_state(rtk_replay_timeline(replay));
    ck_assert(state->total == TOTAL && state->commands == 1);
    rtk_replay_destroy(replay);
    free(file.bytes);
}
END_TEST

START_TEST(an_old_trace_agrees_with_its_replay) {
    blob trace = read_sample(_i, "trace");
    blob replay = read_sample(_i, "replay");
    rtk_recording_info info;
    assert_ok(rtk_recording_inspect(trace.bytes, trace.size, &info, NULL));
    ck_assert(info.format == (uint32_t)_i && info.last_frame == FRAMES && !info.playable);
    rtk_compare_def def = {trace.bytes, trace.size, replay.bytes, replay.size, NULL, {0}, {0}};
    rtk_mismatch found;
    assert_ok(rtk_compare(&def, &found, NULL));
    ck_assert_msg(!found.found, "%s", found.message);
    free(trace.bytes);
    free(replay.bytes);
}
END_TEST

START_TEST(an_old_checkpoint_loads) {
    blob file = read_sample(_i, "checkpoint");
    rink game;
    sample_state state;
    start(&game, &state);
    assert_ok(rtk_timeline_restore(game.timeline, file.bytes, file.size, NULL));
    rtk_pose pose;
    assert_ok(rtk_body_get_pose(game.world, SAMPLE_CUBE, &pose));
    ck_assert(rink_frames(&game).present == FRAMES && state.total == TOTAL);
    ck_assert_int_eq(pose.position.x, TOTAL);
    rink_close(&game);
    free(file.bytes);
}
END_TEST

void add_tests(TCase *tests) {
    if (getenv("RETICK_WRITE_SAMPLES") != NULL) {
        tcase_add_test(tests, write_samples);
    }
    tcase_add_loop_test(tests, an_old_replay_plays, 1, RTK_RECORDING_FORMAT + 1);
    tcase_add_loop_test(tests, an_old_trace_agrees_with_its_replay, 1, RTK_RECORDING_FORMAT + 1);
    tcase_add_loop_test(tests, an_old_checkpoint_loads, 1, RTK_RECORDING_FORMAT + 1);
}
