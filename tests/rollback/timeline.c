#include <stdlib.h>
#include <string.h>

#include "rink.h"

static rink game;

static rtk_input_status input_at(uint64_t frame, rtk_seat seat, rink_input *input) {
    rtk_input_status status = RTK_INPUT_ABSENT;
    assert_ok(rtk_timeline_get_input(game.timeline, frame, seat, input, &status));
    return status;
}

static uint64_t rollbacks(void) {
    return rtk_timeline_get_stats(game.timeline).rollbacks;
}

START_TEST(late_inputs_lead_to_the_same_state) {
    static const uint32_t lags[] = {1, 8, 300};
    rtk_timeline_def def = rink_defaults();
    def.depth = lags[_i];
    rink_open(&game, &def);
    rink_play_late(&game, 320, lags[_i]);
    rink_catch_up(&game);
    ck_assert_uint_eq(rtk_timeline_get_stats(game.timeline).max_rollback, lags[_i]);
    ck_assert(rink_hash(&game) == rink_script_hash(320));
    rink_close(&game);
}
END_TEST

START_TEST(a_creation_that_only_one_peer_predicted_leaves_no_trace) {
    rink_open(&game, NULL);
    rink_play(&game, 10);
    rink_set(&game, 10, 1, (rink_input){.crate = 9});
    rink_advance(&game, 6);
    rtk_id phantom = game.state.crate;
    ck_assert(rtk_body_exists(game.world, phantom));
    rink_catch_up(&game);
    rink_play(&game, 60);
    ck_assert(rink_hash(&game) == rink_script_hash(76));
    rink_close(&game);
}
END_TEST

START_TEST(only_a_real_change_rolls_back_and_from_the_earliest) {
    rink_open(&game, NULL);
    rink_set(&game, 0, 0, (rink_input){.speed = 3});
    rink_advance(&game, 10);
    rink_input padded;
    memset(&padded, 0x55, sizeof padded);
    padded.speed = 3;
    padded.shift = 0;
    padded.honk = false;
    padded.go_home = false;
    padded.crate = 0;
    assert_ok(rtk_timeline_set_input(game.timeline, 4, 0, &padded));
    assert_ok(rtk_timeline_set_input(game.timeline, 4, 1, NULL));
    rink_settle(&game);
    ck_assert_uint_eq(rollbacks(), 0);

    padded.speed = 4;
    assert_ok(rtk_timeline_set_input(game.timeline, 7, 0, &padded));
    rink_set(&game, 3, 1, (rink_input){0});
    rink_set(&game, 5, 2, (rink_input){0});
    rink_settle(&game);
    ck_assert_uint_eq(rollbacks(), 1);
    ck_assert_uint_eq(rtk_timeline_get_stats(game.timeline).resimulated_frames, 7);
    ck_assert_msg(game.state.commands == 0, "the tick saw a member that is not a field");
    rink_close(&game);
}
END_TEST

START_TEST(prediction_repeats_the_stick_but_not_the_button) {
    rink_open(&game, NULL);
    rink_input input;
    rink_set(&game, 1, 0, (rink_input){.speed = 5, .honk = true});
    rink_advance(&game, 5);
    ck_assert_uint_eq(game.state.honks, 1);
    ck_assert_int_eq(input_at(0, 0, &input), RTK_INPUT_ABSENT);
    ck_assert_int_eq(input_at(1, 0, &input), RTK_INPUT_GIVEN);
    ck_assert_int_eq(input_at(9, 0, &input), RTK_INPUT_PREDICTED);
    ck_assert(input.speed == 5 && !input.honk);
    assert_ok(rtk_timeline_confirm(game.timeline, 1));
    rink_close(&game);
}
END_TEST

START_TEST(a_late_leave_is_seen_once_in_its_frame) {
    rtk_timeline_def def = rink_defaults();
    def.past = 8;
    rink_open(&game, &def);
    rink_set(&game, 0, 2, (rink_input){0});
    rink_advance(&game, 8);
    assert_ok(rtk_timeline_set_input(game.timeline, 3, 2, NULL));
    rink_confirm_all(&game);
    rtk_pose pose;
    ck_assert_uint_eq(game.state.leaves, 1);
    assert_ok(rtk_timeline_get_pose(game.timeline, 3, game.state.balls[2], &pose));
    assert_refused(rtk_timeline_get_pose(game.timeline, 4, game.state.balls[2], &pose),
                   RTK_UNKNOWN_BODY);
    ck_assert_int_eq(input_at(2, 2, NULL), RTK_INPUT_CONFIRMED);
    ck_assert_int_eq(input_at(5, 2, NULL), RTK_INPUT_ABSENT);
    rink_close(&game);
}
END_TEST

START_TEST(commands_reach_their_frame_in_order) {
    rink_open(&game, NULL);
    assert_ok(rtk_timeline_add_command(game.timeline, 5, 2, "\3", 1));
    rink_advance(&game, 8);
    assert_ok(rtk_timeline_add_command(game.timeline, 2, RTK_NO_SEAT, "\1\1", 2));
    assert_ok(rtk_timeline_add_command(game.timeline, 2, 0, NULL, 0));
    rink_confirm_all(&game);
    rink_advance(&game, 8);
    ck_assert_uint_eq(game.state.commands, 21100313);
    rink_close(&game);
}
END_TEST

static uint64_t submit(int8_t speed) {
    uint64_t next = 0;
    assert_ok(rtk_timeline_submit(game.timeline, 0, &(rink_input){.speed = speed}, &next));
    rink_advance(&game, 1);
    return next;
}

START_TEST(input_delay_can_grow_and_shrink) {
    rink_open(&game, NULL);
    ck_assert_uint_eq(submit(1), 1);
    assert_ok(rtk_timeline_set_delay(game.timeline, 0, 2));
    ck_assert_uint_eq(submit(2), 4);
    assert_ok(rtk_timeline_set_delay(game.timeline, 0, 1));
    ck_assert_uint_eq(submit(3), 4);
    ck_assert_uint_eq(submit(4), 5);
    const int8_t speeds[] = {1, 1, 1, 2, 4};
    for (uint64_t frame = 0; frame < sizeof speeds; frame++) {
        rink_input input;
        ck_assert_int_eq(input_at(frame, 0, &input), RTK_INPUT_GIVEN);
        ck_assert_int_eq(input.speed, speeds[frame]);
    }
    ck_assert_uint_eq(rollbacks(), 0);
    rink_close(&game);
}
END_TEST

START_TEST(resimulation_can_be_spread_over_updates) {
    rink_open(&game, NULL);
    rink_advance(&game, 10);
    for (uint64_t frame = 0; frame < 10; frame++) {
        rink_set_script(&game, frame);
    }
    uint32_t steps = 0;
    assert_ok(rtk_timeline_resimulate(game.timeline, 4, &steps));
    ck_assert_uint_eq(steps, 4);
    ck_assert(rink_frames(&game).settled == 4 && rink_frames(&game).present == 10);
    assert_refused(rtk_timeline_confirm(game.timeline, 5), RTK_FRAME_TOO_FAR);
    assert_ok(rtk_timeline_confirm(game.timeline, 3));
    assert_ok(rtk_timeline_resimulate(game.timeline, 100, &steps));
    ck_assert_uint_eq(steps, 6);
    ck_assert(rink_hash(&game) == rink_script_hash(10));
    rink_close(&game);
}
END_TEST

START_TEST(prediction_stalls_at_the_depth) {
    rink_open(&game, NULL);
    rink_advance(&game, 32);
    assert_refused(rtk_timeline_advance(game.timeline), RTK_HISTORY_FULL);
    assert_ok(rtk_timeline_confirm(game.timeline, 1));
    assert_ok(rtk_timeline_advance(game.timeline));
    rink_close(&game);
}
END_TEST

START_TEST(the_byte_limit_drops_the_past_then_stalls_and_loses_no_frame) {
    rtk_timeline_def def = rink_defaults();
    def.depth = 256;
    def.past = 256;
    def.byte_limit = 20000;
    rink_open(&game, &def);
    rink_play(&game, 100);
    ck_assert(rink_frames(&game).oldest > 0 && rink_frames(&game).oldest < 100);
    while (rtk_timeline_advance(game.timeline) == RTK_OK) {
    }
    rtk_timeline_frames frames = rink_frames(&game);
    ck_assert(frames.oldest == 100 && frames.present > 101 && frames.present < 200);
    rink_catch_up(&game);
    ck_assert(rink_hash(&game) == rink_script_hash((uint32_t)frames.present));
    assert_ok(rtk_timeline_advance(game.timeline));
    rink_close(&game);
}
END_TEST

static size_t history_with_statics(int32_t count) {
    rink_build(&game);
    for (int32_t i = 0; i < count; i++) {
        rtk_vec3 place = {RTK_INT(i % 100 * 2), RTK_HALF, RTK_INT(20 + i / 100 * 2)};
        (void)rink_add(game.world, RTK_BODY_STATIC, place, false);
    }
    rink_start(&game, NULL);
    rink_play(&game, 2);
    rink_play_late(&game, 30, 20);
    size_t bytes = rtk_timeline_get_stats(game.timeline).history_bytes;
    rink_close(&game);
    return bytes;
}

START_TEST(static_bodies_add_nothing_to_the_history) {
    size_t bare = history_with_statics(0);
    ck_assert_uint_gt(bare, 0);
    ck_assert_uint_eq(history_with_statics(10000), bare);
}
END_TEST

typedef struct large_state {
    uint32_t cells[1 << 18];
} large_state;

static void touch_one_cell(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)world;
    (void)user;
    ((large_state *)state)->cells[rtk_frame_number(frame) * 7919]++;
}

START_TEST(a_large_state_keeps_only_the_pages_that_changed) {
    static large_state state;
    static const rtk_field members[] = {RTK_ARRAY_FIELD(large_state, cells, RTK_FIELD_U32)};
    static const rtk_fields fields = RTK_FIELDS(large_state, members);
    rink_build(&game);
    rtk_timeline_def def = rtk_timeline_defaults();
    def.game.state = &fields;
    def.game.tick = touch_one_cell;
    def.world = game.world;
    def.state = &state;
    assert_ok(rtk_timeline_create(&def, &game.timeline));
    rink_advance(&game, 32);
    ck_assert_uint_lt(rtk_timeline_get_stats(game.timeline).history_bytes, (size_t)32 * 512);
    assert_ok(rtk_timeline_rewind(game.timeline, 10));
    for (size_t frame = 0; frame < 32; frame++) {
        ck_assert_uint_eq(state.cells[frame * 7919], frame < 10 ? 1 : 0);
    }
    rink_close(&game);
}
END_TEST

START_TEST(the_past_can_be_seen_and_shot_at) {
    rtk_timeline_def def = rink_defaults();
    def.past = 30;
    rink_open(&game, &def);
    rink_set(&game, 0, 0, (rink_input){.speed = 12});
    rink_set(&game, 20, 0, (rink_input){.speed = 12, .honk = true});
    rink_advance(&game, 10);
    uint64_t then = rink_hash(&game);
    rink_advance(&game, 20);
    rink_confirm_all(&game);
    uint64_t now = rink_hash(&game);

    rtk_pose pose;
    assert_ok(rtk_timeline_get_pose(game.timeline, 10, game.state.balls[0], &pose));
    ck_assert_int_lt(abs(pose.position.x - RTK_INT(2)), RTK_MILLI(5));
    rtk_ray ray = {{RTK_INT(2), RTK_HALF, RTK_INT(5)}, {0, 0, -RTK_ONE}, RTK_INT(10)};
    rtk_cast_hit hit;
    assert_ok(rtk_timeline_cast_ray(game.timeline, 10, ray, NULL, &hit));
    ck_assert(hit.shape.body == game.state.balls[0]);
    assert_ok(rtk_timeline_cast_ray(game.timeline, 30, ray, NULL, &hit));
    ck_assert(hit.shape.body == 0);

    uint64_t hash = 0;
    assert_ok(rtk_timeline_visit(game.timeline, 10));
    ck_assert_uint_eq(game.state.honks, 0);
    assert_ok(rtk_timeline_hash(game.timeline, 10, &hash));
    assert_refused(rtk_timeline_hash(game.timeline, 11, &hash), RTK_BAD_STATE);
    assert_refused(rtk_timeline_advance(game.timeline), RTK_BAD_STATE);
    rtk_timeline_end_visit(game.timeline);
    ck_assert(hash == then && rink_hash(&game) == now && game.state.honks == 1);
    rink_close(&game);
}
END_TEST

static void add_leaves(rtk_world *world, void *state, uint64_t frame, void *user) {
    (void)world;
    if (frame == 3) {
        ((rink_state *)state)->leaves = *(const uint16_t *)user;
    }
    assert_refused(rtk_timeline_advance(game.timeline), RTK_BAD_STATE);
    assert_refused(rtk_timeline_visit(game.timeline, frame), RTK_BAD_STATE);
}

START_TEST(an_edit_to_a_past_frame_is_carried_forward) {
    uint16_t leaves = 0;
    rtk_timeline_def def = rink_defaults();
    def.edit = add_leaves;
    def.edit_user = &leaves;
    rink_open(&game, &def);
    rink_advance(&game, 6);
    leaves = 5;
    assert_ok(rtk_timeline_invalidate(game.timeline, 3));
    rink_settle(&game);
    ck_assert_uint_eq(game.state.leaves, 5);
    rink_close(&game);
}
END_TEST

START_TEST(bad_calls_are_refused_and_change_nothing) {
    rink_open(&game, NULL);
    rink_play_late(&game, 20, 5);
    rtk_timeline *timeline = game.timeline;
    rtk_timeline_frames before = rink_frames(&game);
    uint64_t hash = rink_hash(&game);
    const rink_input input = {.speed = 9};
    const uint8_t large[RTK_MAX_COMMAND_SIZE + 1] = {0};
    uint64_t gone = before.confirmed - 1;
    assert_refused(rtk_timeline_set_input(timeline, gone, 0, &input), RTK_FRAME_CONFIRMED);
    assert_refused(rtk_timeline_set_input(timeline, 19, RINK_SEATS, &input), RTK_UNKNOWN_SEAT);
    assert_refused(rtk_timeline_set_input(timeline, 19, -1, &input), RTK_UNKNOWN_SEAT);
    assert_refused(rtk_timeline_set_input(timeline, UINT64_MAX, 0, &input), RTK_FRAME_TOO_FAR);
    assert_refused(rtk_timeline_submit(timeline, 64, &input, NULL), RTK_UNKNOWN_SEAT);
    assert_refused(rtk_timeline_set_delay(timeline, 0, 65), RTK_BAD_ARGUMENT);
    assert_refused(rtk_timeline_get_input(timeline, gone, 0, NULL, NULL), RTK_OUTSIDE_HISTORY);
    assert_refused(rtk_timeline_add_command(timeline, gone, 0, "", 1), RTK_FRAME_CONFIRMED);
    assert_refused(rtk_timeline_add_command(timeline, 19, -2, "", 1), RTK_UNKNOWN_SEAT);
    assert_refused(rtk_timeline_add_command(timeline, 19, 0, large, sizeof large),
                   RTK_MESSAGE_TOO_LARGE);
    assert_refused(rtk_timeline_invalidate(timeline, gone), RTK_FRAME_CONFIRMED);
    assert_refused(rtk_timeline_rewind(timeline, gone), RTK_OUTSIDE_HISTORY);
    assert_refused(rtk_timeline_rewind(timeline, 21), RTK_OUTSIDE_HISTORY);
    assert_refused(rtk_timeline_visit(timeline, gone), RTK_OUTSIDE_HISTORY);
    assert_refused(rtk_timeline_visit(timeline, 21), RTK_OUTSIDE_HISTORY);
    assert_refused(rtk_timeline_confirm(timeline, 21), RTK_FRAME_TOO_FAR);
    rtk_timeline_frames after = rink_frames(&game);
    ck_assert_mem_eq(&before, &after, sizeof before);
    ck_assert(rink_hash(&game) == hash);
    rink_catch_up(&game);
    ck_assert(rink_hash(&game) == rink_script_hash(20));

    for (uint32_t i = 0; i < RTK_MAX_COMMANDS; i++) {
        must(rtk_timeline_add_command(timeline, 20, 0, "", 1));
    }
    assert_refused(rtk_timeline_add_command(timeline, 20, 0, "", 1), RTK_LIMIT_REACHED);
    rink_close(&game);
}
END_TEST

START_TEST(bad_definitions_are_refused) {
    rink_build(&game);
    rtk_timeline_def def = rink_defaults();
    assert_refused(rtk_timeline_create(&def, &game.timeline), RTK_BAD_ARGUMENT);
    def.world = game.world;
    assert_refused(rtk_timeline_create(&def, &game.timeline), RTK_BAD_ARGUMENT);
    def.state = &game.state;
    def.depth = RTK_MAX_DEPTH + 1;
    assert_refused(rtk_timeline_create(&def, &game.timeline), RTK_BAD_ARGUMENT);
    def.depth = 1;
    def.game.seats = RTK_MAX_SEATS + 1;
    assert_refused(rtk_timeline_create(&def, &game.timeline), RTK_BAD_ARGUMENT);
    def.game = rink_game();
    static const rtk_field members[] = {RTK_FIELD(rink_input, shift, RTK_FIELD_U8)};
    static const rtk_fields fields = RTK_FIELDS(rink_input, members);
    def.game.input = &fields;
    assert_refused(rtk_timeline_create(&def, &game.timeline), RTK_BAD_FIELDS);
    rtk_error error;
    assert_refused(rtk_game_check(&def.game, &error), RTK_BAD_FIELDS);
    ck_assert_ptr_nonnull(strstr(error.message, "'shift'"));
    rink_close(&game);
}
END_TEST

START_TEST(a_late_joiner_continues_from_a_checkpoint) {
    rink host;
    rink_open(&host, NULL);
    rink_play_late(&host, 57, 8);
    blob saved = rink_save(&host);
    rink_open(&game, NULL);
    assert_ok(rtk_timeline_restore(game.timeline, saved.bytes, saved.size, NULL));
    ck_assert_uint_eq(rink_frames(&game).present, 50);
    rink_play(&game, 40);
    ck_assert(rink_hash(&game) == rink_script_hash(90));
    free(saved.bytes);
    rink_close(&host);
    rink_close(&game);
}
END_TEST

START_TEST(a_repair_keeps_the_present_and_its_inputs) {
    rink host;
    rink_open(&host, NULL);
    rink_play(&host, 20);
    blob saved = rink_save(&host);
    rink_open(&game, NULL);
    game.state.leaves = 3;
    rink_play(&game, 18);
    for (uint64_t frame = 18; frame < 26; frame++) {
        rink_set_script(&game, frame);
    }
    rink_advance(&game, 8);
    assert_ok(rtk_timeline_restore(game.timeline, saved.bytes, saved.size, NULL));
    rink_settle(&game);
    ck_assert(rink_hash(&game) == rink_script_hash(26));
    free(saved.bytes);
    rink_close(&host);
    rink_close(&game);
}
END_TEST

START_TEST(a_new_level_keeps_the_frame_number_and_the_confirmed_state) {
    rink level;
    rink_build(&level);
    rink_open(&game, NULL);
    rink_play(&game, 30);
    uint8_t honks = game.state.honks;
    rink_set(&game, 31, 0, (rink_input){.honk = true});
    rink_advance(&game, 4);
    assert_ok(rtk_timeline_replace(game.timeline, level.world, NULL));
    ck_assert(rtk_world_hash(game.world) == rtk_world_hash(level.world));
    ck_assert_uint_eq(game.state.honks, honks);
    rink_settle(&game);
    ck_assert(rink_frames(&game).present == 34 && rtk_world_frame(game.world) == 4);
    ck_assert_uint_eq(game.state.honks, honks + 1U);
    ck_assert_msg(rtk_world_bodies(game.world, NULL, 0) == 1, "a seat seemed to join again");
    rink_close(&level);
    rink_close(&game);
}
END_TEST

START_TEST(a_bad_checkpoint_names_its_cause_and_changes_nothing) {
    rink_open(&game, NULL);
    rink_play(&game, 10);
    blob saved = rink_save(&game);
    rink_play_late(&game, 10, 4);
    uint64_t hash = rink_hash(&game);
    rtk_error error;
    for (size_t at = 0; at < saved.size; at++) {
        rtk_status cut = rtk_timeline_restore(game.timeline, saved.bytes, at, &error);
        saved.bytes[at] ^= 0x10;
        rtk_status flipped = rtk_timeline_restore(game.timeline, saved.bytes, saved.size, &error);
        saved.bytes[at] ^= 0x10;
        if (cut != RTK_TRUNCATED_DATA || flipped < RTK_FOREIGN_DATA || flipped != error.status) {
            ck_abort_msg("byte %u gives %d and %d", (unsigned)at, cut, flipped);
        }
    }
    saved.bytes[8]++;
    assert_refused(rtk_timeline_restore(game.timeline, saved.bytes, saved.size, &error),
                   RTK_NEWER_FORMAT);
    saved.bytes[8]--;
    assert_refused(rtk_timeline_restore(game.timeline, "a shopping list", 15, &error),
                   RTK_FOREIGN_DATA);
    ck_assert(rink_hash(&game) == hash);
    rink_catch_up(&game);
    ck_assert(rink_hash(&game) == rink_script_hash(20));
    rink_close(&game);

    rtk_timeline_def def = rink_defaults();
    def.game.id++;
    rink_open(&game, &def);
    assert_refused(rtk_timeline_restore(game.timeline, saved.bytes, saved.size, &error),
                   RTK_GAME_DIFFERS);
    free(saved.bytes);
    rink_close(&game);
}
END_TEST

static void note_seats(rtk_world *world, void *state, rtk_frame *frame, void *seen) {
    (void)world;
    (void)state;
    *(rtk_seats *)seen = rtk_frame_seats(frame);
}

START_TEST(a_tick_sees_which_seats_are_taken) {
    rtk_seats seen = 0;
    rtk_timeline_def def = rink_defaults();
    def.game.tick = note_seats;
    def.game.user = &seen;
    rink_open(&game, &def);
    rink_set(&game, 0, 0, (rink_input){0});
    rink_set(&game, 0, 2, (rink_input){0});
    assert_ok(rtk_timeline_set_input(game.timeline, 1, 0, NULL));
    rink_advance(&game, 1);
    ck_assert_uint_eq(seen, 1U << 0 | 1U << 2);
    rink_advance(&game, 1);
    ck_assert_uint_eq(seen, 1U << 2);
    rink_close(&game);
}
END_TEST

static void tick_then_abandon(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    rink_game().tick(world, state, frame, NULL);
    if (*(bool *)user) {
        rtk_frame_abandon(frame);
    }
}

START_TEST(an_abandoned_frame_leaves_no_trace) {
    bool abandons = false;
    rtk_timeline_def def = rink_defaults();
    def.game.tick = tick_then_abandon;
    def.game.user = &abandons;
    rink_open(&game, &def);
    for (uint64_t frame = 0; frame < 20; frame++) {
        rink_set_script(&game, frame);
        abandons = true;
        assert_refused(rtk_timeline_advance(game.timeline), RTK_NO_MEMORY);
        abandons = false;
        rink_advance(&game, 1);
    }
    ck_assert(rink_hash(&game) == rink_script_hash(20));
    rink_close(&game);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, an_abandoned_frame_leaves_no_trace);
    tcase_add_loop_test(tests, late_inputs_lead_to_the_same_state, 0, 3);
    tcase_add_test(tests, a_creation_that_only_one_peer_predicted_leaves_no_trace);
    tcase_add_test(tests, only_a_real_change_rolls_back_and_from_the_earliest);
    tcase_add_test(tests, prediction_repeats_the_stick_but_not_the_button);
    tcase_add_test(tests, a_late_leave_is_seen_once_in_its_frame);
    tcase_add_test(tests, commands_reach_their_frame_in_order);
    tcase_add_test(tests, input_delay_can_grow_and_shrink);
    tcase_add_test(tests, resimulation_can_be_spread_over_updates);
    tcase_add_test(tests, prediction_stalls_at_the_depth);
    tcase_add_test(tests, the_byte_limit_drops_the_past_then_stalls_and_loses_no_frame);
    tcase_add_test(tests, static_bodies_add_nothing_to_the_history);
    tcase_add_test(tests, a_large_state_keeps_only_the_pages_that_changed);
    tcase_add_test(tests, the_past_can_be_seen_and_shot_at);
    tcase_add_test(tests, an_edit_to_a_past_frame_is_carried_forward);
    tcase_add_test(tests, bad_calls_are_refused_and_change_nothing);
    tcase_add_test(tests, bad_definitions_are_refused);
    tcase_add_test(tests, a_late_joiner_continues_from_a_checkpoint);
    tcase_add_test(tests, a_repair_keeps_the_present_and_its_inputs);
    tcase_add_test(tests, a_new_level_keeps_the_frame_number_and_the_confirmed_state);
    tcase_add_test(tests, a_bad_checkpoint_names_its_cause_and_changes_nothing);
    tcase_add_test(tests, a_tick_sees_which_seats_are_taken);
}
