/* The party game's rules, without a window. */
#include <stdlib.h>

#include <retick/sync_test.h>

#include "demo/game/arena.h"
#include "demo/game/bot.h"
#include "demo/play/offline.h"
#include "tests/support/suite.h"

enum {
    /* The last tiles fall after 42 s, and a ball needs a moment to follow them. */
    LONGEST_FIGHT = 46 * PARTY_HZ,
    NO_BOTS = 0,
    FULL = PARTY_STICK_RANGE
};

static const struct party_input idle = {0};

static bool wants_long_tests(void) {
    const char *setting = getenv("RETICK_LONG_TESTS");
    return setting != NULL && setting[0] == '1';
}

/* The input holds from the present frame on. Null empties the seat. */
static void give(struct offline *match, rtk_seat seat, const struct party_input *input) {
    uint64_t present = rtk_timeline_get_frames(match->timeline).present;
    assert_ok(rtk_timeline_set_input(match->timeline, present, seat, input));
}

static void run(struct offline *match, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        if (rtk_timeline_advance(match->timeline) != RTK_OK) {
            ck_abort_msg("a frame failed");
        }
    }
}

static void finish_phase(struct offline *match) {
    uint8_t phase = match->party.phase;
    while (match->party.phase == phase) {
        if (match->party.clock > LONGEST_FIGHT) {
            ck_abort_msg("phase %d of round %u does not end", phase, match->party.round);
        }
        run(match, 1);
    }
}

static void start_fight(struct offline *match, rtk_seat humans, uint8_t bots) {
    *match = (struct offline){0};
    assert_ok(offline_open(match, 1, bots));
    for (rtk_seat seat = 0; seat < humans; seat++) {
        give(match, seat, &idle);
    }
    finish_phase(match);
    ck_assert_int_eq(match->party.phase, PARTY_FIGHT);
}

static rtk_vec3 position_of(const struct offline *match, rtk_seat seat) {
    return arena_position(match->world, arena_ball(seat));
}

static fix16_t speed_of(const struct offline *match, rtk_seat seat) {
    return (fix16_t)rtk_vec3_length(arena_velocity(match->world, arena_ball(seat)));
}

START_TEST(the_stick_rolls_the_ball_but_not_during_the_countdown) {
    struct offline match = {0};
    assert_ok(offline_open(&match, 1, NO_BOTS));
    rtk_vec3 spawn = position_of(&match, 0);
    give(&match, 0, &(struct party_input){.z = -FULL});
    finish_phase(&match);
    ck_assert_int_lt(abs(position_of(&match, 0).z - spawn.z), RTK_MILLI(10));
    run(&match, PARTY_HZ / 2);
    ck_assert_int_lt(position_of(&match, 0).z, spawn.z - RTK_ONE);
    ck_assert_int_lt(abs(position_of(&match, 0).x - spawn.x), RTK_MILLI(10));
    offline_close(&match);
}
END_TEST

START_TEST(a_diagonal_stick_is_no_faster) {
    const struct party_input sticks[] = {{.x = -FULL}, {.x = INT8_MIN, .z = FULL}};
    fix16_t speeds[2];
    for (int i = 0; i < 2; i++) {
        struct offline match;
        start_fight(&match, 1, NO_BOTS);
        give(&match, 0, &sticks[i]);
        run(&match, PARTY_HZ / 3);
        speeds[i] = speed_of(&match, 0);
        offline_close(&match);
    }
    ck_assert_int_gt(speeds[0], RTK_INT(3));
    ck_assert_int_lt(abs(speeds[1] - speeds[0]), speeds[0] / 50);
}
END_TEST

START_TEST(a_jump_clears_the_spinner_and_needs_the_ground) {
    struct offline match;
    start_fight(&match, 1, NO_BOTS);
    fix16_t highest = 0;
    for (int frame = 0; frame < 2 * PARTY_HZ; frame++) {
        give(&match, 0, &(struct party_input){.jump = true});
        run(&match, 1);
        highest = fix16_max(highest, position_of(&match, 0).y - ARENA_BALL_RADIUS);
    }
    ck_assert_int_gt(highest, RTK_MILLI(1300));
    ck_assert_int_lt(highest, RTK_MILLI(2300)); /* v^2 / 2g, without damping */
    offline_close(&match);
}
END_TEST

START_TEST(a_dash_must_recharge) {
    struct offline match;
    start_fight(&match, 1, NO_BOTS);
    give(&match, 0, &(struct party_input){.x = FULL, .dash = true});
    run(&match, 1);
    ck_assert_int_gt(arena_velocity(match.world, arena_ball(0)).x, RTK_INT(12));
    give(&match, 0, &(struct party_input){.x = -FULL, .dash = true});
    run(&match, 1);
    ck_assert_int_gt(arena_velocity(match.world, arena_ball(0)).x, RTK_INT(10));
    offline_close(&match);
}
END_TEST

/* Seat 1 waits just in front of seat 0, on a clear strip of the deck. */
static fix16_t knockback(struct party_input attack) {
    struct offline match;
    start_fight(&match, 2, NO_BOTS);
    for (rtk_seat seat = 0; seat < 2; seat++) {
        rtk_pose pose = rtk_pose_identity();
        pose.position = (rtk_vec3){RTK_INT(2 * seat - 6), ARENA_BALL_RADIUS, RTK_INT(8)};
        assert_ok(rtk_body_teleport(match.world, arena_ball(seat), pose));
    }
    give(&match, 0, &attack);
    fix16_t fastest = 0;
    for (int frame = 0; frame < PARTY_HZ / 2; frame++) {
        run(&match, 1);
        fastest = fix16_max(fastest, speed_of(&match, 1));
    }
    offline_close(&match);
    return fastest;
}

START_TEST(a_dash_hits_much_harder_than_a_roll) {
    fix16_t roll = knockback((struct party_input){.x = FULL});
    fix16_t dash = knockback((struct party_input){.x = FULL, .dash = true});
    ck_assert_int_gt(roll, RTK_INT(2));
    ck_assert_int_gt(dash, RTK_INT(15)); /* faster than the dash itself, which is heavier */
    ck_assert_int_gt(dash / 3, roll);
}
END_TEST

START_TEST(the_survivor_scores_and_three_rounds_win_the_match) {
    struct offline match;
    start_fight(&match, 2, NO_BOTS);
    give(&match, 0, &(struct party_input){.z = FULL});
    for (int round = 1; round <= PARTY_WINNING_SCORE; round++) {
        finish_phase(&match);
        ck_assert_int_eq(match.party.phase,
                         round < PARTY_WINNING_SCORE ? PARTY_ROUND_OVER : PARTY_MATCH_OVER);
        ck_assert_int_eq(match.party.winner, 1);
        ck_assert_int_eq(match.party.players[0].score, 0);
        ck_assert_int_eq(match.party.players[1].score, round);
        finish_phase(&match);
        finish_phase(&match);
    }
    ck_assert_uint_eq(match.party.round, 1);
    ck_assert_int_eq(match.party.players[1].score, 0);
    offline_close(&match);
}
END_TEST

START_TEST(a_round_ends_though_nobody_moves_and_the_deck_comes_back) {
    struct offline match;
    start_fight(&match, PARTY_SEATS, NO_BOTS);
    finish_phase(&match);
    ck_assert_int_lt(match.party.rings, ARENA_RINGS);
    finish_phase(&match);
    finish_phase(&match);
    for (rtk_seat seat = 0; seat < PARTY_SEATS; seat++) {
        ck_assert(match.party.players[seat].alive);
        ck_assert_int_lt(abs(position_of(&match, seat).y - ARENA_BALL_RADIUS), RTK_MILLI(20));
    }
    offline_close(&match);
}
END_TEST

START_TEST(the_deck_hurries_once_only_bots_are_left) {
    struct offline match;
    start_fight(&match, 1, PARTY_SEATS);
    give(&match, 0, &(struct party_input){.z = FULL, .dash = true});
    ck_assert(!party_is_crumbling(&match.party));
    run(&match, 3 * PARTY_HZ / 2);
    ck_assert(!match.party.players[0].alive);
    ck_assert(party_is_crumbling(&match.party));
    offline_close(&match);
}
END_TEST

START_TEST(players_take_over_from_bots_and_hand_back) {
    struct offline match;
    start_fight(&match, 1, 1);
    ck_assert(match.party.players[1].entered);
    ck_assert(!match.party.players[2].entered);
    give(&match, 1, &idle);
    run(&match, PARTY_HZ / 2);
    ck_assert_int_lt(speed_of(&match, 1), RTK_MILLI(100));
    give(&match, 1, NULL);
    run(&match, PARTY_HZ / 2);
    ck_assert_int_gt(speed_of(&match, 1), RTK_ONE);
    offline_close(&match);
}
END_TEST

START_TEST(bots_outlast_a_player_who_does_nothing) {
    struct offline match;
    start_fight(&match, 1, PARTY_SEATS);
    while (match.party.phase != PARTY_MATCH_OVER) {
        finish_phase(&match);
        ck_assert_uint_lt(match.party.round, 20);
    }
    ck_assert_int_gt(match.party.winner, 0);
    offline_close(&match);
}
END_TEST

static void wrong_input(void *input, uint64_t frame, rtk_seat seat, void *user) {
    (void)user;
    rtk_random random = rtk_random_stream(frame, (uint64_t)seat);
    struct party_input *wrong = input;
    wrong->x = (int8_t)rtk_random_between(&random, INT8_MIN, INT8_MAX);
    wrong->z = (int8_t)rtk_random_between(&random, INT8_MIN, INT8_MAX);
    wrong->jump = rtk_random_below(&random, 4) == 0;
    wrong->dash = rtk_random_below(&random, 4) == 0;
}

/* Two bots are in the tick. Two play through inputs, which the sync test first gets wrong. */
static void play_round(struct offline *match, struct bot pilots[2]) {
    uint8_t phase = PARTY_COUNTDOWN;
    while (phase <= PARTY_FIGHT || match->party.phase != PARTY_COUNTDOWN) {
        phase = match->party.phase;
        uint64_t present = rtk_timeline_get_frames(match->timeline).present;
        for (rtk_seat seat = 0; seat < 2; seat++) {
            struct party_input input = bot_play(&pilots[seat], match->world, &match->party, seat);
            rtk_timeline_set_input(match->timeline, present, seat, &input);
        }
        run(match, 1);
        if (match->party.clock > LONGEST_FIGHT) {
            ck_abort_msg("the round at frame %u does not end", (unsigned)present);
        }
    }
}

START_TEST(rounds_between_bots_end_and_survive_rollback) {
    int rounds = wants_long_tests() ? 1000 : 3;
    struct offline match = {0};
    assert_ok(offline_open(&match, 7, PARTY_SEATS));
    struct bot pilots[2] = {bot_create(8, 0), bot_create(8, 1)};
    rtk_sync_test_def def = rtk_sync_test_defaults();
    def.depth = 4;
    def.wrong_input = wrong_input;
    rtk_sync_test *test = NULL;
    assert_ok(rtk_sync_test_create(match.timeline, &def, &test));
    for (int round = 0; round < rounds; round++) {
        play_round(&match, pilots);
        assert_ok(rtk_sync_test_result(test, NULL));
    }
    rtk_sync_test_report report;
    assert_ok(rtk_sync_test_result(test, &report));
    ck_assert_uint_ge(report.frames + def.depth, rtk_timeline_get_frames(match.timeline).present);
    rtk_sync_test_destroy(test);
    offline_close(&match);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_stick_rolls_the_ball_but_not_during_the_countdown);
    tcase_add_test(tests, a_diagonal_stick_is_no_faster);
    tcase_add_test(tests, a_jump_clears_the_spinner_and_needs_the_ground);
    tcase_add_test(tests, a_dash_must_recharge);
    tcase_add_test(tests, a_dash_hits_much_harder_than_a_roll);
    tcase_add_test(tests, the_survivor_scores_and_three_rounds_win_the_match);
    tcase_add_test(tests, a_round_ends_though_nobody_moves_and_the_deck_comes_back);
    tcase_add_test(tests, the_deck_hurries_once_only_bots_are_left);
    tcase_add_test(tests, players_take_over_from_bots_and_hand_back);
    tcase_add_test(tests, bots_outlast_a_player_who_does_nothing);
    tcase_add_test(tests, rounds_between_bots_end_and_survive_rollback);
}
