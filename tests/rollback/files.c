/* Recording over an earlier file. */
#define _POSIX_C_SOURCE 200809L

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include <retick/file.h>

#include "rink.h"
#include "rollback/timeline.h"
#include "tests/support/folder.h"

enum {
    FRAMES = 130,
    WHOLE_BLOCKS = 120, /* the frames in those, by default */
};

static const char earlier_text[] = "the earlier file";

static rink game;
static rtk_recorder *recorder;
static rtk_error error;

static rtk_status start(rtk_recorder_def def) {
    def.path = "file";
    return rtk_recorder_open(game.timeline, &def, &recorder, &error);
}

static void set_up(void) {
    enter_new_folder();
    put_text("file", earlier_text);
    rink_open(&game, NULL);
    recorder = NULL;
}

static void tear_down(void) {
    rtk_recorder_destroy(recorder);
    rink_close(&game);
    leave_new_folder();
}

static void assert_plays(const char *path, uint64_t last_frame, bool complete) {
    rtk_game rules = rink_game();
    rtk_replay_def def = rtk_replay_defaults();
    def.game = &rules;
    void *bytes = NULL;
    rtk_recording_info info;
    assert_ok(rtk_file_read(path, NULL, NULL, NULL, &bytes, &def.size, NULL));
    assert_ok(rtk_recording_inspect(bytes, def.size, &info, NULL));
    ck_assert_uint_eq(info.last_frame, last_frame);
    ck_assert_int_eq(info.complete, complete);
    if (info.playable) {
        rtk_replay *replay = NULL;
        def.data = bytes;
        assert_ok(rtk_replay_create(&def, &replay, NULL));
        assert_ok(rtk_replay_verify(replay, NULL));
        rtk_replay_destroy(replay);
    }
    free(bytes);
}

static void assert_said(const char *words) {
    ck_assert_msg(strstr(error.message, words) != NULL, "%s", error.message);
}

START_TEST(the_earlier_file_is_replaced_only_at_the_end) {
    char folder[4096];
    assert_ok(start(rtk_recorder_defaults()));
    rink_play(&game, FRAMES);
    assert_text("file", earlier_text);
    ck_assert_ptr_nonnull(getcwd(folder, sizeof folder));
    ck_assert_int_eq(chdir("/"), 0);
    assert_ok(rtk_recorder_finish(recorder));
    assert_ok(rtk_recorder_get_error(recorder, &error));
    ck_assert_int_eq(chdir(folder), 0);
    assert_plays("file", FRAMES, true);
    ck_assert_str_eq(folder_listing(), "file");
}
END_TEST

START_TEST(a_recording_of_no_frames_replaces_nothing) {
    assert_ok(start(rtk_recorder_defaults()));
    assert_ok(rtk_recorder_finish(recorder));
    assert_text("file", earlier_text);
    ck_assert_str_eq(folder_listing(), "file");
}
END_TEST

static void record_and_crash(rtk_recorder_def def) {
    pid_t child = fork();
    if (child == 0) {
        must(start(def));
        rink_play(&game, FRAMES);
        (void)raise(SIGKILL);
    }
    int status = 0;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert(WIFSIGNALED(status));
}

START_TEST(a_crash_leaves_the_earlier_file_and_a_recording_that_plays) {
    record_and_crash(rtk_recorder_defaults());
    record_and_crash(rtk_trace_defaults());
    assert_text("file", earlier_text);
    assert_plays("file.part", WHOLE_BLOCKS, false);
    assert_plays("file.2.part", WHOLE_BLOCKS, false);

    ck_assert_int_eq(unlink("file"), 0);
    record_and_crash(rtk_recorder_defaults());
    assert_plays("file", WHOLE_BLOCKS, false);
}
END_TEST

START_TEST(a_full_disk_is_told_at_once_and_loses_nothing_written) {
    assert_ok(start(rtk_recorder_defaults()));
    rink_play(&game, WHOLE_BLOCKS / 2);
    fill_disk_at(0);
    rink_play(&game, WHOLE_BLOCKS / 2);
    free_disk();
    ck_assert_int_eq(rtk_recorder_get_error(recorder, &error), RTK_IO_FAILED);
    assert_said(strerror(EFBIG));
    assert_said("file.part");
    ck_assert_int_eq(rtk_recorder_finish(recorder), RTK_IO_FAILED);
    assert_text("file", earlier_text);
    assert_plays("file.part", WHOLE_BLOCKS / 2, false);
}
END_TEST

START_TEST(a_recording_that_cannot_start_leaves_nothing_behind) {
    ck_assert(_i == 0 || unlink("file") == 0);
    fill_disk_at(100);
    rtk_status status = start(rtk_recorder_defaults());
    free_disk();
    ck_assert_int_eq(status, RTK_IO_FAILED);
    assert_said(strerror(EFBIG));
    ck_assert_str_eq(folder_listing(), _i == 0 ? "file" : "");
    if (_i == 0) {
        assert_text("file", earlier_text);
    }
}
END_TEST

/* A client learns its mode only when it is admitted, which may be after its recorder starts. */
START_TEST(a_client_in_state_mode_records_nothing) {
    assert_ok(start(rtk_recorder_defaults()));
    rtk_timeline_defer_to_host(game.timeline);
    rink_play(&game, 1);
    ck_assert_int_eq(rtk_recorder_finish(recorder), RTK_UNSUPPORTED);
    ck_assert_int_eq(start(rtk_recorder_defaults()), RTK_UNSUPPORTED);
    assert_said("only the host");
    assert_text("file", earlier_text);
    ck_assert_str_eq(folder_listing(), "file");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, the_earlier_file_is_replaced_only_at_the_end);
    tcase_add_test(tests, a_recording_of_no_frames_replaces_nothing);
    tcase_add_test(tests, a_crash_leaves_the_earlier_file_and_a_recording_that_plays);
    tcase_add_test(tests, a_full_disk_is_told_at_once_and_loses_nothing_written);
    tcase_add_loop_test(tests, a_recording_that_cannot_start_leaves_nothing_behind, 0, 2);
    tcase_add_test(tests, a_client_in_state_mode_records_nothing);
}
