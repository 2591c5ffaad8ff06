/* Finding a desync: the sync test, traces and rtk_compare(). */
#include <stdlib.h>
#include <string.h>

#include "chaos.h"
#include "engine/world/world.h"
#include "rink.h"

enum {
    FRAMES = 80,
    FAULTY_FRAME = 37,
};

/* What the game does wrong in the faulty frame. */
typedef enum fault {
    NO_FAULT,
    WRONG_SPIN,
    WRONG_STATE,
    EXTRA_BODY,
    WRONG_INPUT,
    HIDDEN_COUNTER_SPINS,
    HIDDEN_COUNTER_SCORES,
    UNDESCRIBED_MEMBER,
    UNDESCRIBED_MEMBER_AT_ZERO,
    TWO_BODIES_WRONG,
    STRAY_WRITE,
} fault;

static rink game;
static fault planted;
static uint16_t hidden_counter;
static rtk_error error;

static void add_spin(rtk_world *world, rtk_id id, rtk_fine more) {
    rtk_body_state state;
    must(rtk_body_get_state(world, id, &state));
    state.spin.y += more;
    must(rtk_body_set_state(world, id, &state));
}

static void misbehave(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)user;
    rink_state *played = state;
    played->undescribed += planted != UNDESCRIBED_MEMBER_AT_ZERO;
    bool lingers = planted == WRONG_SPIN && rtk_frame_number(frame) == FAULTY_FRAME + 1;
    if (rtk_frame_number(frame) != FAULTY_FRAME && !lingers) {
        return;
    }
    if (planted == WRONG_SPIN || planted == HIDDEN_COUNTER_SPINS) {
        add_spin(world, played->balls[1], RTK_FINE_ONE * ++hidden_counter);
    } else if (planted == WRONG_STATE || planted == HIDDEN_COUNTER_SCORES) {
        played->leaves = ++hidden_counter;
    } else if (planted == UNDESCRIBED_MEMBER || planted == UNDESCRIBED_MEMBER_AT_ZERO) {
        played->leaves = (uint16_t)played->undescribed;
    } else if (planted == TWO_BODIES_WRONG) {
        add_spin(world, played->balls[0], RTK_FINE_ONE);
        must(rtk_body_teleport(world, played->balls[1], (rtk_pose){.rotation.w = RTK_ONE}));
    } else if (planted == STRAY_WRITE) {
        ((body_record *)find_body(world, 1)->body)->tag = 5;
    } else if (planted == EXTRA_BODY) {
        (void)rink_add(world, RTK_BODY_STATIC, (rtk_vec3){0, RTK_INT(9), 0}, false);
    }
}

static void open_with(fault chosen) {
    planted = chosen;
    hidden_counter = 0;
    rtk_timeline_def def = rink_defaults();
    def.game.after_step = misbehave;
    rink_open(&game, &def);
}

static rtk_sync_test_report sync_test(fault chosen) {
    open_with(chosen);
    rtk_sync_test *test = NULL;
    rtk_sync_test_report report;
    assert_ok(rtk_sync_test_create(game.timeline, NULL, &test));
    rink_play(&game, FRAMES);
    ck_assert_int_eq(rtk_sync_test_result(test, &report), chosen == NO_FAULT ? RTK_OK : RTK_DESYNC);
    ck_assert_uint_eq(report.frames, FRAMES);
    rtk_sync_test_destroy(test);
    rink_close(&game);
    return report;
}

static void assert_found(const rtk_mismatch *found, rtk_id body, const char *path) {
    ck_assert(found->found);
    ck_assert_uint_eq(found->frame, FAULTY_FRAME + 1);
    ck_assert_msg(found->body == body, "%s", found->message);
    ck_assert_str_eq(found->field.path, path);
    ck_assert_ptr_nonnull(strstr(found->message, path));
}

static void assert_values(const rtk_mismatch *found, const char *a, const char *b) {
    ck_assert_str_eq(found->field.a, a);
    ck_assert_str_eq(found->field.b, b);
}

START_TEST(a_sound_game_passes_the_sync_test) {
    ck_assert_uint_eq(sync_test(NO_FAULT).mismatches, 0);
}
END_TEST

START_TEST(the_sync_test_finds_hidden_state_that_reaches_the_world) {
    rtk_sync_test_report report = sync_test(HIDDEN_COUNTER_SPINS);
    assert_found(&report.first, game.state.balls[1], "motion.spin.y");
    assert_values(&report.first, "1", "3");
    ck_assert_uint_eq(report.mismatches, 1);
}
END_TEST

START_TEST(the_sync_test_finds_hidden_state_that_reaches_the_game) {
    rtk_sync_test_report report = sync_test(HIDDEN_COUNTER_SCORES);
    assert_found(&report.first, 0, "state.leaves");
    ck_assert_str_eq(report.first.message, "frame 38: state.leaves is 1 versus 3");
}
END_TEST

START_TEST(the_sync_test_finds_a_member_that_the_table_leaves_out) {
    rtk_sync_test_report report = sync_test(UNDESCRIBED_MEMBER);
    assert_found(&report.first, 0, "state.leaves");
    assert_values(&report.first, "38", "1");
}
END_TEST

START_TEST(the_sync_test_finds_such_a_member_while_it_is_still_zero) {
    rtk_sync_test_report report = sync_test(UNDESCRIBED_MEMBER_AT_ZERO);
    assert_found(&report.first, 0, "state.leaves");
    ck_assert_str_eq(report.first.field.a, "0");
    ck_assert_ptr_nonnull(strstr(report.first.message, "field table leaves out"));
}
END_TEST

START_TEST(the_sync_test_finds_a_change_that_went_unrecorded) {
    rtk_sync_test_report report = sync_test(STRAY_WRITE);
    assert_found(&report.first, 0, "hash");
}
END_TEST

START_TEST(the_sync_test_follows_prediction_commands_and_a_new_level) {
    rink level;
    rink_build(&level);
    rink_open(&game, NULL);
    rtk_sync_test *test = NULL;
    rtk_sync_test_report report;
    assert_ok(rtk_sync_test_create(game.timeline, NULL, &test));
    assert_ok(rtk_timeline_add_command(game.timeline, 9, 1, "\2", 1));
    rink_play_late(&game, 100, 6);
    assert_ok(rtk_timeline_replace(game.timeline, level.world, NULL));
    rink_play_late(&game, 30, 6);
    rink_catch_up(&game);
    ck_assert_msg(rtk_sync_test_result(test, &report) == RTK_OK, "%s", report.first.message);
    ck_assert_uint_eq(report.frames, 130);
    rtk_sync_test_destroy(test);
    rink_close(&game);
    rink_close(&level);
}
END_TEST

START_TEST(a_game_that_uses_the_whole_engine_passes_the_sync_test) {
    chaos_state state;
    rtk_timeline_def def = rtk_timeline_defaults();
    def.game = chaos_game();
    def.world = chaos_world((uint64_t)_i, &state);
    def.state = &state;
    def.depth = 0;
    rtk_timeline *timeline = NULL;
    rtk_sync_test *test = NULL;
    rtk_sync_test_report report;
    assert_ok(rtk_timeline_create(&def, &timeline));
    assert_ok(rtk_sync_test_create(timeline, NULL, &test));
    for (uint32_t frame = 0; frame < 220; frame++) {
        must(rtk_timeline_submit(timeline, 0, &(chaos_input){frame % 3 == 0 ? frame : 0}, NULL));
        must(rtk_timeline_advance(timeline));
    }
    ck_assert_msg(rtk_sync_test_result(test, &report) == RTK_OK, "%s", report.first.message);
    rtk_sync_test_destroy(test);
    rtk_timeline_destroy(timeline);
    rtk_world_destroy(def.world);
}
END_TEST

static blob record(rtk_recorder_def def, fault chosen, uint32_t frames) {
    open_with(chosen);
    rtk_recorder *recorder = NULL;
    assert_ok(rtk_recorder_create(game.timeline, &def, &recorder));
    rink_play(&game, FAULTY_FRAME);
    if (chosen == WRONG_INPUT) {
        rink_set_script(&game, FAULTY_FRAME);
        rink_input input = rink_script(FAULTY_FRAME, 2);
        input.shift = RTK_HALF;
        rink_set(&game, FAULTY_FRAME, 2, input);
        rink_advance(&game, 1);
    }
    rink_play(&game, frames - (uint32_t)rink_frames(&game).present);
    blob bytes = finish_recording(recorder);
    rink_close(&game);
    return bytes;
}

static rtk_status compare_and_free(blob a, blob b, const rtk_game *rules, rtk_mismatch *found) {
    rtk_compare_def def = rtk_compare_defaults();
    def.a = a.bytes;
    def.a_size = a.size;
    def.b = b.bytes;
    def.b_size = b.size;
    def.game = rules;
    rtk_status status = rtk_compare(&def, found, &error);
    free(a.bytes);
    free(b.bytes);
    return status;
}

static rtk_mismatch difference(rtk_recorder_def def, fault chosen, const rtk_game *rules) {
    rtk_mismatch found;
    blob sound = record(def, NO_FAULT, FRAMES);
    assert_ok(compare_and_free(sound, record(def, chosen, FRAMES), rules, &found));
    return found;
}

START_TEST(traces_name_the_frame_body_and_field) {
    ck_assert(!difference(rtk_trace_defaults(), NO_FAULT, NULL).found);
    rtk_mismatch found = difference(rtk_trace_defaults(), WRONG_SPIN, NULL);
    assert_found(&found, game.state.balls[1], "motion.spin");
    found = difference(rtk_trace_defaults(), WRONG_STATE, NULL);
    assert_found(&found, 0, "state.leaves");
    found = difference(rtk_trace_defaults(), EXTRA_BODY, NULL);
    assert_found(&found, 2, "body");
}
END_TEST

START_TEST(a_trace_does_not_pin_one_bodys_field_on_another) {
    rtk_mismatch found = difference(rtk_trace_defaults(), TWO_BODIES_WRONG, NULL);
    assert_found(&found, game.state.balls[0], "motion.center");
    ck_assert_ptr_nonnull(strstr(found.message, "or that field of another of the 2 bodies"));
}
END_TEST

START_TEST(the_small_trace_names_the_frame) {
    rtk_recorder_def def = rtk_trace_defaults();
    def.digests = false;
    blob bytes = record(def, NO_FAULT, FRAMES);
    ck_assert_uint_lt(bytes.size, 8 * FRAMES + 200);
    free(bytes.bytes);
    rtk_mismatch found = difference(def, WRONG_SPIN, NULL);
    assert_found(&found, 0, "hash");
}
END_TEST

START_TEST(a_trace_is_the_same_under_rollback_and_matches_a_replay) {
    rtk_recorder_def def = rtk_trace_defaults();
    blob straight = record(def, NO_FAULT, FRAMES);
    rtk_recorder *recorder = NULL;
    open_with(NO_FAULT);
    assert_ok(rtk_recorder_create(game.timeline, &def, &recorder));
    rink_play_late(&game, FRAMES, 9);
    rink_catch_up(&game);
    blob late = finish_recording(recorder);
    rink_close(&game);
    ck_assert(late.size == straight.size && memcmp(late.bytes, straight.bytes, late.size) == 0);
    free(late.bytes);

    rtk_mismatch found;
    blob replay = record(rtk_recorder_defaults(), NO_FAULT, FRAMES);
    assert_ok(compare_and_free(straight, replay, NULL, &found));
    ck_assert(!found.found);
}
END_TEST

START_TEST(a_shorter_recording_is_a_mismatch) {
    rtk_mismatch found;
    blob shorter = record(rtk_trace_defaults(), NO_FAULT, FAULTY_FRAME);
    assert_ok(compare_and_free(shorter, record(rtk_trace_defaults(), NO_FAULT, 50), NULL, &found));
    assert_found(&found, 0, "frames");
    assert_values(&found, "37", "50");
}
END_TEST

START_TEST(replays_of_a_desync_give_the_values_at_their_next_keyframes) {
    rtk_game rules = rink_game();
    rtk_mismatch found = difference(rtk_recorder_defaults(), WRONG_STATE, &rules);
    assert_found(&found, 0, "state.leaves");
    assert_values(&found, "0", "1");
    ck_assert_ptr_nonnull(strstr(found.message, "at frame 80"));
}
END_TEST

START_TEST(replays_of_other_inputs_are_played_to_where_they_part) {
    rtk_game rules = rink_game();
    rtk_mismatch found = difference(rtk_recorder_defaults(), WRONG_INPUT, &rules);
    assert_found(&found, game.state.balls[2], "motion.center.z");
    assert_values(&found, "0", "0.5");
    ck_assert_ptr_nonnull(strstr(found.message, "frame 37: input[2].shift is 0 versus 0.5"));
}
END_TEST

static blob checkpoint_after(fault chosen) {
    open_with(chosen);
    rink_play(&game, FAULTY_FRAME + 1);
    blob saved = rink_save(&game);
    rink_close(&game);
    return saved;
}

static blob snapshot_after(fault chosen) {
    open_with(chosen);
    rink_play(&game, FAULTY_FRAME + 1);
    blob saved = {NULL, rtk_world_snapshot_size(game.world)};
    saved.bytes = malloc(saved.size);
    assert_ok(rtk_world_save(game.world, saved.bytes, saved.size, NULL));
    rink_close(&game);
    return saved;
}

START_TEST(checkpoints_and_snapshots_give_both_values) {
    rtk_game rules = rink_game();
    rtk_mismatch found;
    blob sound = checkpoint_after(NO_FAULT);
    assert_ok(compare_and_free(sound, checkpoint_after(WRONG_STATE), &rules, &found));
    assert_found(&found, 0, "state.leaves");
    sound = checkpoint_after(NO_FAULT);
    assert_ok(compare_and_free(sound, checkpoint_after(WRONG_STATE), NULL, &found));
    assert_found(&found, 0, "state.bytes[25]");
    sound = checkpoint_after(NO_FAULT);
    assert_ok(compare_and_free(sound, snapshot_after(WRONG_SPIN), NULL, &found));
    assert_found(&found, game.state.balls[1], "motion.spin.y");
    assert_values(&found, "0", "1");
}
END_TEST

START_TEST(unlike_things_are_not_compared) {
    rtk_mismatch found;
    blob state = snapshot_after(NO_FAULT);
    assert_refused(
        compare_and_free(state, record(rtk_trace_defaults(), NO_FAULT, FRAMES), NULL, &found),
        RTK_BAD_ARGUMENT);
    state = snapshot_after(NO_FAULT);
    assert_refused(compare_and_free(state, (blob){calloc(1, 99), 99}, NULL, &found),
                   RTK_FOREIGN_DATA);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_game_that_uses_the_whole_engine_passes_the_sync_test, 0, 6);
    tcase_add_test(tests, a_sound_game_passes_the_sync_test);
    tcase_add_test(tests, the_sync_test_finds_hidden_state_that_reaches_the_world);
    tcase_add_test(tests, the_sync_test_finds_hidden_state_that_reaches_the_game);
    tcase_add_test(tests, the_sync_test_finds_a_member_that_the_table_leaves_out);
    tcase_add_test(tests, the_sync_test_finds_such_a_member_while_it_is_still_zero);
    tcase_add_test(tests, the_sync_test_finds_a_change_that_went_unrecorded);
    tcase_add_test(tests, the_sync_test_follows_prediction_commands_and_a_new_level);
    tcase_add_test(tests, traces_name_the_frame_body_and_field);
    tcase_add_test(tests, a_trace_does_not_pin_one_bodys_field_on_another);
    tcase_add_test(tests, the_small_trace_names_the_frame);
    tcase_add_test(tests, a_trace_is_the_same_under_rollback_and_matches_a_replay);
    tcase_add_test(tests, a_shorter_recording_is_a_mismatch);
    tcase_add_test(tests, replays_of_a_desync_give_the_values_at_their_next_keyframes);
    tcase_add_test(tests, replays_of_other_inputs_are_played_to_where_they_part);
    tcase_add_test(tests, checkpoints_and_snapshots_give_both_values);
    tcase_add_test(tests, unlike_things_are_not_compared);
}
