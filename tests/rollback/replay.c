#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "rink.h"
#include "rollback/record/format.h"

enum {
    FRAMES = 130,
    KEYFRAME_INTERVAL = 50,
    FRAMES_PER_BLOCK = 20,
    FIRST_BLOCK = 12, /* its offset */
};

static rink game;
static rtk_recorder *recorder;
static rtk_replay *replay;
static rtk_error error;

static rtk_recorder_def small_blocks(void) {
    rtk_recorder_def def = rtk_recorder_defaults();
    def.keyframe_interval = KEYFRAME_INTERVAL;
    def.block_frames = FRAMES_PER_BLOCK;
    def.notes = "rink";
    def.notes_size = 4;
    return def;
}

static void start_recording(rtk_recorder_def def) {
    rink_open(&game, NULL);
    assert_ok(rtk_recorder_create(game.timeline, &def, &recorder));
}

static blob stop_recording(void) {
    blob bytes = finish_recording(recorder);
    rink_close(&game);
    return bytes;
}

static blob record_script(void) {
    start_recording(small_blocks());
    rink_play_late(&game, FRAMES, 6);
    rink_catch_up(&game);
    return stop_recording();
}

static rtk_status open_replay(blob bytes, const rtk_game *rules) {
    rtk_replay_def def = rtk_replay_defaults();
    def.data = bytes.bytes;
    def.size = bytes.size;
    def.game = rules;
    replay = NULL;
    return rtk_replay_create(&def, &replay, &error);
}

static void open_with_rink(blob bytes) {
    rtk_game rules = rink_game();
    assert_ok(open_replay(bytes, &rules));
}

static void close_replay(blob bytes) {
    rtk_replay_destroy(replay);
    free(bytes.bytes);
}

static uint64_t played_frame(void) {
    return rtk_replay_get_progress(replay).frame;
}

static uint64_t played_hash(void) {
    uint64_t hash = 0;
    assert_ok(rtk_timeline_hash(rtk_replay_timeline(replay), played_frame(), &hash));
    return hash;
}

START_TEST(a_replay_plays_the_confirmed_match) {
    blob bytes = record_script();
    open_with_rink(bytes);
    rtk_recording_info info = rtk_replay_get_info(replay);
    ck_assert(info.complete && info.playable && info.keyframes == 4 && info.last_frame == FRAMES);
    ck_assert(info.notes_size == 4 && memcmp(info.notes, "rink", 4) == 0);
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        assert_ok(rtk_replay_step(replay, &error));
    }
    assert_refused(rtk_replay_step(replay, &error), RTK_END_OF_REPLAY);
    ck_assert(played_hash() == rink_script_hash(FRAMES));
    ck_assert(rtk_replay_get_progress(replay).recorded_hash == played_hash());
    assert_ok(rtk_replay_verify(replay, &error));
    ck_assert_uint_eq(rtk_replay_get_progress(replay).checked, FRAMES);
    close_replay(bytes);
}
END_TEST

START_TEST(seeking_goes_either_way) {
    blob bytes = record_script();
    open_with_rink(bytes);
    const uint32_t frames[] = {77, 78, 50, 49, 0, FRAMES, 3, 100};
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        assert_ok(rtk_replay_seek(replay, frames[i], &error));
        ck_assert_uint_eq(played_frame(), frames[i]);
        ck_assert(played_hash() == rink_script_hash(frames[i]));
    }
    assert_refused(rtk_replay_seek(replay, FRAMES + 1, &error), RTK_OUTSIDE_HISTORY);
    close_replay(bytes);
}
END_TEST

START_TEST(commands_leaves_and_sparse_hashes_are_recorded) {
    rtk_recorder_def def = small_blocks();
    def.hash_interval = 16;
    start_recording(def);
    rink_play(&game, 10);
    assert_ok(rtk_timeline_set_input(game.timeline, 12, 1, NULL));
    assert_ok(rtk_timeline_add_command(game.timeline, 13, 2, "\5\6", 2));
    assert_ok(rtk_timeline_add_command(game.timeline, 13, RTK_NO_SEAT, NULL, 0));
    rink_advance(&game, 15);
    rink_confirm_all(&game);
    rink_play(&game, 10);
    uint64_t hash = rink_hash(&game);
    blob bytes = stop_recording();
    open_with_rink(bytes);
    assert_ok(rtk_replay_verify(replay, &error));
    const rink_state *state = rtk_timeline_state(rtk_replay_timeline(replay));
    ck_assert(played_hash() == hash && state->leaves == 1 && state->commands == 325000);
    ck_assert_uint_eq(rtk_replay_get_progress(replay).checked, 3);
    close_replay(bytes);
}
END_TEST

START_TEST(a_replay_crosses_a_new_level) {
    rink level;
    rink_build(&level);
    start_recording(small_blocks());
    rink_play_late(&game, 40, 5);
    assert_ok(rtk_timeline_replace(game.timeline, level.world, NULL));
    rink_play_late(&game, 30, 5);
    rink_catch_up(&game);
    uint64_t hash = rink_hash(&game);
    blob bytes = stop_recording();
    open_with_rink(bytes);
    assert_ok(rtk_replay_verify(replay, &error));
    ck_assert(played_frame() == 70 && played_hash() == hash);
    assert_ok(rtk_replay_seek(replay, 36, &error));
    ck_assert_uint_eq(rtk_world_frame(rtk_timeline_world(rtk_replay_timeline(replay))), 0);
    close_replay(bytes);
    rink_close(&level);
}
END_TEST

/* The recorded match goes wrong at frame 30, and is repaired when it has reached 45. */
START_TEST(a_replay_crosses_a_repair) {
    const uint32_t repaired_at = _i == 0 ? 25 : 60;
    rink host;
    rink_open(&host, NULL);
    rink_play(&host, repaired_at);
    blob saved = rink_save(&host);
    start_recording(small_blocks());
    rink_play(&game, 30);
    rink_set(&game, 30, 0, (rink_input){.crate = 3});
    rink_advance(&game, 15);
    rink_confirm_all(&game);
    assert_ok(rtk_timeline_restore(game.timeline, saved.bytes, saved.size, NULL));
    rink_catch_up(&game);
    rink_play(&game, 90 - (uint32_t)rink_frames(&game).present);
    blob bytes = stop_recording();
    open_with_rink(bytes);
    assert_ok(rtk_replay_verify(replay, &error));
    ck_assert(played_hash() == rink_script_hash(90));
    assert_ok(rtk_replay_seek(replay, 47, &error));
    ck_assert_uint_eq(played_frame(), _i == 0 ? 47 : 45);
    close_replay(bytes);
    free(saved.bytes);
    rink_close(&host);
}
END_TEST

static void slip_at_frame_60(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)world;
    (void)user;
    if (rtk_frame_number(frame) == 60) {
        ((rink_state *)state)->leaves++;
    }
}

START_TEST(changed_rules_desync_until_the_next_keyframe) {
    blob bytes = record_script();
    rtk_game rules = rink_game();
    rules.after_step = slip_at_frame_60;
    assert_ok(open_replay(bytes, &rules));
    assert_refused(rtk_replay_verify(replay, &error), RTK_DESYNC);
    rtk_replay_progress progress = rtk_replay_get_progress(replay);
    ck_assert(progress.first_mismatch == 61 && progress.mismatches == 40);
    ck_assert_ptr_nonnull(strstr(error.message, "frame 61 "));
    ck_assert(played_hash() == rink_script_hash(FRAMES));
    close_replay(bytes);
}
END_TEST

static void reseal_block(uint8_t *block) {
    size_t size = BLOCK_HEADER_SIZE + (size_t)load_little(block + 1, sizeof(uint32_t));
    store_little(block + size, rtk_checksum(block, size), sizeof(uint64_t));
}

START_TEST(another_revision_plays_approximately_and_says_so) {
    blob bytes = record_script();
    bytes.bytes[FIRST_BLOCK + BLOCK_HEADER_SIZE]++;
    reseal_block(bytes.bytes + FIRST_BLOCK);
    rtk_game rules = rink_game();
    rules.after_step = slip_at_frame_60;
    assert_ok(open_replay(bytes, &rules));
    assert_ok(rtk_replay_verify(replay, &error));
    rtk_replay_progress progress = rtk_replay_get_progress(replay);
    ck_assert(progress.approximate && progress.checked == 0);
    ck_assert(played_hash() == rink_script_hash(FRAMES));
    close_replay(bytes);
}
END_TEST

START_TEST(without_the_game_a_replay_shows_its_keyframes) {
    blob bytes = record_script();
    assert_ok(open_replay(bytes, NULL));
    const uint32_t frames[] = {50, 100, FRAMES};
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        assert_ok(rtk_replay_step(replay, &error));
        rink_open(&game, NULL);
        rink_play(&game, frames[i]);
        ck_assert(played_frame() == frames[i] && played_hash() == rtk_world_hash(game.world));
        rink_close(&game);
    }
    assert_refused(rtk_replay_step(replay, &error), RTK_END_OF_REPLAY);
    assert_ok(rtk_replay_seek(replay, 99, &error));
    ck_assert_uint_eq(played_frame(), 50);
    close_replay(bytes);
}
END_TEST

START_TEST(a_file_cut_short_plays_to_its_last_whole_block) {
    blob bytes = record_script();
    rtk_game rules = rink_game();
    uint64_t last = 0;
    uint32_t lengths = 0;
    for (blob cut = {bytes.bytes, 0}; cut.size < bytes.size; cut.size++) {
        rtk_recording_info info = {0};
        rtk_status status = rtk_recording_inspect(cut.bytes, cut.size, &info, &error);
        if ((status != RTK_OK && (status != RTK_TRUNCATED_DATA || last > 0)) || info.complete) {
            ck_abort_msg("%u bytes: %s", (unsigned)cut.size, error.message);
        }
        if (info.last_frame != last) {
            ck_assert(info.last_frame > last && info.last_frame <= last + FRAMES_PER_BLOCK);
            last = info.last_frame;
            lengths++;
            assert_ok(open_replay(cut, &rules));
            assert_ok(rtk_replay_verify(replay, &error));
            ck_assert_uint_eq(played_frame(), last);
            rtk_replay_destroy(replay);
        }
    }
    ck_assert(last == FRAMES && lengths == 8);
    memset(bytes.bytes + bytes.size / 2, 0, bytes.size - bytes.size / 2);
    open_with_rink(bytes);
    ck_assert(!rtk_replay_get_info(replay).complete &&
              rtk_replay_get_info(replay).last_frame >= 50);
    close_replay(bytes);
}
END_TEST

START_TEST(damage_anywhere_is_found) {
    blob bytes = record_script();
    for (size_t at = 0; at < bytes.size; at++) {
        rtk_status expected = at < MAGIC_SIZE ? RTK_FOREIGN_DATA : RTK_NEWER_FORMAT;
        expected = at < FIRST_BLOCK ? expected : RTK_DAMAGED_DATA;
        bytes.bytes[at] ^= 0x40;
        if (open_replay(bytes, NULL) != expected || error.status != expected || replay != NULL) {
            ck_abort_msg("byte %u: %s", (unsigned)at, error.message);
        }
        bytes.bytes[at] ^= 0x40;
    }
    ck_assert_ptr_nonnull(strstr(error.message, "block at byte"));
    free(bytes.bytes);
}
END_TEST

START_TEST(another_game_and_a_trace_are_refused) {
    blob bytes = record_script();
    rtk_game rules = rink_game();
    rules.seats++;
    assert_refused(open_replay(bytes, &rules), RTK_GAME_DIFFERS);
    rules = rink_game();
    rules.state = NULL;
    assert_refused(open_replay(bytes, &rules), RTK_GAME_DIFFERS);
    free(bytes.bytes);
    start_recording(rtk_trace_defaults());
    bytes = stop_recording();
    assert_refused(open_replay(bytes, NULL), RTK_UNSUPPORTED);
    free(bytes.bytes);
}
END_TEST

typedef struct small_disk {
    uint8_t bytes[4500];
    size_t size;
} small_disk;

static bool write_to_disk(const void *bytes, size_t size, void *user) {
    small_disk *disk = user;
    size_t room = sizeof disk->bytes - disk->size;
    memcpy(disk->bytes + disk->size, bytes, size < room ? size : room);
    disk->size += size < room ? size : room;
    return size <= room;
}

START_TEST(a_full_disk_is_reported_and_the_match_goes_on) {
    static small_disk disk;
    rtk_recorder_def def = small_blocks();
    def.write = write_to_disk;
    def.user = &disk;
    start_recording(def);
    rink_play(&game, FRAMES);
    assert_refused(rtk_recorder_status(recorder), RTK_IO_FAILED);
    assert_refused(rtk_recorder_finish(recorder), RTK_IO_FAILED);
    rtk_recorder_destroy(recorder);
    ck_assert(rink_hash(&game) == rink_script_hash(FRAMES));
    assert_refused(rtk_recorder_create(game.timeline, &def, &recorder), RTK_IO_FAILED);
    rink_close(&game);
    open_with_rink((blob){disk.bytes, disk.size});
    assert_ok(rtk_replay_verify(replay, &error));
    ck_assert_uint_ge(played_frame(), FRAMES_PER_BLOCK);
    rtk_replay_destroy(replay);
}
END_TEST

START_TEST(zeros_from_any_byte_on_read_as_a_cut_there) {
    blob file = record_script();
    for (size_t cut = file.size - 1; cut > FIRST_BLOCK; cut--) {
        bool was_zero = file.bytes[cut] == 0;
        file.bytes[cut] = 0;
        rtk_recording_info shortened = {0};
        rtk_recording_info blanked = {0};
        rtk_status expected = rtk_recording_inspect(file.bytes, cut, &shortened, NULL);
        rtk_status found = rtk_recording_inspect(file.bytes, file.size, &blanked, NULL);
        if (!was_zero && (found != expected || blanked.last_frame != shortened.last_frame)) {
            ck_abort_msg("zeros from byte %zu give status %d", cut, found);
        }
    }
    free(file.bytes);
}
END_TEST

START_TEST(a_file_can_be_played_while_it_is_written) {
    rtk_recorder_def writing = small_blocks();
    writing.path = "test-replay.rtk";
    start_recording(writing);
    rink_play(&game, 45);
    rtk_game rules = rink_game();
    rtk_replay_def def = rtk_replay_defaults();
    def.path = writing.path;
    def.game = &rules;
    assert_ok(rtk_replay_create(&def, &replay, &error));
    assert_ok(rtk_replay_verify(replay, &error));
    ck_assert_uint_eq(played_frame(), 40);
    rtk_replay_destroy(replay);
    assert_ok(rtk_recorder_finish(recorder));
    rtk_recorder_destroy(recorder);
    ck_assert_int_eq(remove(def.path), 0);

    assert_refused(rtk_replay_create(&def, &replay, &error), RTK_IO_FAILED);
    ck_assert_ptr_nonnull(strstr(error.message, def.path));
    writing.path = "no such folder/test-replay.rtk";
    assert_refused(rtk_recorder_create(game.timeline, &writing, &recorder), RTK_IO_FAILED);
    rink_close(&game);
}
END_TEST

START_TEST(a_seek_is_silent_and_a_view_follows_it) {
    blob bytes = record_script();
    open_with_rink(bytes);
    rtk_timeline *timeline = rtk_replay_timeline(replay);
    const rink_state *state = rtk_timeline_state(timeline);
    rtk_ledger *ledger = NULL;
    rtk_view *view = NULL;
    assert_ok(rtk_ledger_create(timeline, NULL, &ledger));
    assert_ok(rtk_view_create(timeline, NULL, &view));
    for (uint64_t frame = 90; frame >= 30; frame -= 30) {
        const rtk_notice *notices = NULL;
        uint32_t count = 0;
        assert_ok(rtk_replay_seek(replay, frame, &error));
        assert_ok(rtk_ledger_update(ledger, &notices, &count));
        ck_assert_uint_eq(count, 0);
        assert_ok(rtk_view_update(view, RTK_ONE, 0));
        rtk_pose drawn = rtk_view_pose(view, state->balls[1]);
        rtk_pose pose;
        assert_ok(rtk_body_get_pose(rtk_timeline_world(timeline), state->balls[1], &pose));
        ck_assert_mem_eq(&drawn, &pose, sizeof pose);
        assert_ok(rtk_replay_step(replay, &error));
        for (uint8_t honks = state->honks; state->honks == honks;) {
            assert_ok(rtk_replay_step(replay, &error));
        }
        assert_ok(rtk_ledger_update(ledger, &notices, &count));
        ck_assert_uint_gt(count, 0);
    }
    rtk_view_destroy(view);
    rtk_ledger_destroy(ledger);
    close_replay(bytes);
}
END_TEST

START_TEST(a_recording_is_not_spoiled_by_a_finish_during_a_visit) {
    start_recording(small_blocks());
    rink_play(&game, 45);
    rink_advance(&game, 2);
    assert_ok(rtk_timeline_visit(game.timeline, 47));
    assert_refused(rtk_recorder_finish(recorder), RTK_BAD_STATE);
    rtk_timeline_end_visit(game.timeline);
    assert_ok(rtk_recorder_status(recorder));
    blob bytes = stop_recording();
    rtk_recording_info info;
    assert_ok(rtk_recording_inspect(bytes.bytes, bytes.size, &info, &error));
    ck_assert(info.complete && info.last_frame == 45);
    free(bytes.bytes);
}
END_TEST

START_TEST(a_recorder_destroyed_during_a_visit_keeps_its_frames) {
    rtk_recorder_def def = small_blocks();
    def.path = "test-destroyed.rtk";
    start_recording(def);
    rink_play(&game, 45);
    assert_ok(rtk_timeline_visit(game.timeline, 45));
    rtk_recorder_destroy(recorder);
    rink_close(&game);
    rtk_replay_def reading = rtk_replay_defaults();
    reading.path = def.path;
    assert_ok(rtk_replay_create(&reading, &replay, &error));
    rtk_recording_info info = rtk_replay_get_info(replay);
    ck_assert(!info.complete && info.last_frame == 45);
    ck_assert_uint_eq(info.revision, rtk_simulation_revision());
    rtk_replay_destroy(replay);
    ck_assert_int_eq(remove(def.path), 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_replay_crosses_a_repair, 0, 2);
    tcase_add_test(tests, a_replay_plays_the_confirmed_match);
    tcase_add_test(tests, seeking_goes_either_way);
    tcase_add_test(tests, commands_leaves_and_sparse_hashes_are_recorded);
    tcase_add_test(tests, a_replay_crosses_a_new_level);
    tcase_add_test(tests, changed_rules_desync_until_the_next_keyframe);
    tcase_add_test(tests, another_revision_plays_approximately_and_says_so);
    tcase_add_test(tests, without_the_game_a_replay_shows_its_keyframes);
    tcase_add_test(tests, a_file_cut_short_plays_to_its_last_whole_block);
    tcase_add_test(tests, damage_anywhere_is_found);
    tcase_add_test(tests, another_game_and_a_trace_are_refused);
    tcase_add_test(tests, a_full_disk_is_reported_and_the_match_goes_on);
    tcase_add_test(tests, zeros_from_any_byte_on_read_as_a_cut_there);
    tcase_add_test(tests, a_file_can_be_played_while_it_is_written);
    tcase_add_test(tests, a_seek_is_silent_and_a_view_follows_it);
    tcase_add_test(tests, a_recording_is_not_spoiled_by_a_finish_during_a_visit);
    tcase_add_test(tests, a_recorder_destroyed_during_a_visit_keeps_its_frames);
}
