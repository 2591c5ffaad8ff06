/* The party game's rules, without a window. */
#include <stdlib.h>

#include "demo/game/party/arena.h"
#include "demo/game/party/bot.h"
#include "tests/demo/match.h"

enum {
    /* The last tiles fall after 42 s, and a ball needs a moment to follow them. */
    LONGEST_FIGHT = 46 * GAME_HZ,
    SYNC_DEPTH = 4
};

static void finish_phase(struct offline *match) {
    uint8_t phase = match->state.party.phase;
    while (match->state.party.phase == phase) {
        if (match->state.party.clock > LONGEST_FIGHT) {
            ck_abort_msg("phase %d of round %u does not end", phase, match->state.party.round);
        }
        run(match, 1);
    }
}

static void start_fight(struct offline *match, rtk_seat humans, uint8_t bots) {
    *match = (struct offline){0};
    assert_ok(offline_open(match, &party_rules, (struct setup){.seed = 1, .bots = bots}));
    for (rtk_seat seat = 0; seat < humans; seat++) {
        give(match, seat, &idle);
    }
    finish_phase(match);
    ck_assert_int_eq(match->state.party.phase, PARTY_FIGHT);
}

static rtk_vec3 position_of(const struct offline *match, rtk_seat seat) {
    return body_position(match->world, arena_ball(seat));
}

static fix16_t speed_of(const struct offline *match, rtk_seat seat) {
    return (fix16_t)rtk_vec3_length(body_velocity(match->world, arena_ball(seat)));
}

START_TEST(the_stick_rolls_the_ball_but_not_during_the_countdown) {
    struct offline match = {0};
    assert_ok(offline_open(&match, &party_rules, (struct setup){.seed = 1, .bots = NO_BOTS}));
    rtk_vec3 spawn = position_of(&match, 0);
    give(&match, 0, &(struct input){.z = -FULL});
    finish_phase(&match);
    ck_assert_int_lt(abs(position_of(&match, 0).z - spawn.z), RTK_MILLI(10));
    run(&match, GAME_HZ / 2);
    ck_assert_int_lt(position_of(&match, 0).z, spawn.z - RTK_ONE);
    ck_assert_int_lt(abs(position_of(&match, 0).x - spawn.x), RTK_MILLI(10));
    offline_close(&match);
}
END_TEST

START_TEST(a_diagonal_stick_is_no_faster) {
    const struct input sticks[] = {{.x = -FULL}, {.x = INT8_MIN, .z = FULL}};
    fix16_t speeds[2];
    for (int i = 0; i < 2; i++) {
        struct offline match;
        start_fight(&match, 1, NO_BOTS);
        give(&match, 0, &sticks[i]);
        run(&match, GAME_HZ / 3);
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
    for (int frame = 0; frame < 2 * GAME_HZ; frame++) {
        give(&match, 0, &(struct input){.jump = true});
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
    give(&match, 0, &(struct input){.x = FULL, .dash = true});
    run(&match, 1);
    ck_assert_int_gt(body_velocity(match.world, arena_ball(0)).x, RTK_INT(12));
    give(&match, 0, &(struct input){.x = -FULL, .dash = true});
    run(&match, 1);
    ck_assert_int_gt(body_velocity(match.world, arena_ball(0)).x, RTK_INT(10));
    offline_close(&match);
}
END_TEST

/* Seat 1 waits just in front of seat 0, on a clear strip of the deck. */
static fix16_t knockback(struct input attack) {
    struct offline match;
    start_fight(&match, 2, NO_BOTS);
    for (rtk_seat seat = 0; seat < 2; seat++) {
        rtk_pose pose = rtk_pose_identity();
        pose.position = (rtk_vec3){RTK_INT(2 * seat - 6), ARENA_BALL_RADIUS, RTK_INT(8)};
        assert_ok(rtk_body_teleport(match.world, arena_ball(seat), pose));
    }
    give(&match, 0, &attack);
    fix16_t fastest = 0;
    for (int frame = 0; frame < GAME_HZ / 2; frame++) {
        run(&match, 1);
        fastest = fix16_max(fastest, speed_of(&match, 1));
    }
    offline_close(&match);
    return fastest;
}

START_TEST(a_dash_hits_much_harder_than_a_roll) {
    fix16_t roll = knockback((struct input){.x = FULL});
    fix16_t dash = knockback((struct input){.x = FULL, .dash = true});
    ck_assert_int_gt(roll, RTK_INT(2));
    ck_assert_int_gt(dash, RTK_INT(15)); /* faster than the dash itself, which is heavier */
    ck_assert_int_gt(dash / 3, roll);
}
END_TEST

START_TEST(the_survivor_scores_and_three_rounds_win_the_match) {
    struct offline match;
    start_fight(&match, 2, NO_BOTS);
    give(&match, 0, &(struct input){.z = FULL});
    for (int round = 1; round <= PARTY_WINNING_SCORE; round++) {
        finish_phase(&match);
        ck_assert_int_eq(match.state.party.phase,
                         round < PARTY_WINNING_SCORE ? PARTY_ROUND_OVER : PARTY_MATCH_OVER);
        ck_assert_int_eq(match.state.party.winner, 1);
        ck_assert_int_eq(match.state.party.players[0].score, 0);
        ck_assert_int_eq(match.state.party.players[1].score, round);
        finish_phase(&match);
        finish_phase(&match);
    }
    ck_assert_uint_eq(match.state.party.round, 1);
    ck_assert_int_eq(match.state.party.players[1].score, 0);
    offline_close(&match);
}
END_TEST

START_TEST(a_round_ends_though_nobody_moves_and_the_deck_comes_back) {
    struct offline match;
    start_fight(&match, GAME_SEATS, NO_BOTS);
    finish_phase(&match);
    ck_assert_int_lt(match.state.party.rings, ARENA_RINGS);
    finish_phase(&match);
    finish_phase(&match);
    for (rtk_seat seat = 0; seat < GAME_SEATS; seat++) {
        ck_assert(match.state.party.players[seat].alive);
        ck_assert_int_lt(abs(position_of(&match, seat).y - ARENA_BALL_RADIUS), RTK_MILLI(20));
    }
    offline_close(&match);
}
END_TEST

START_TEST(the_deck_hurries_once_only_bots_are_left) {
    struct offline match;
    start_fight(&match, 1, GAME_SEATS);
    give(&match, 0, &(struct input){.z = FULL, .dash = true});
    ck_assert(!party_is_crumbling(&match.state.party));
    run(&match, 3 * GAME_HZ / 2);
    ck_assert(!match.state.party.players[0].alive);
    ck_assert(party_is_crumbling(&match.state.party));
    offline_close(&match);
}
END_TEST

START_TEST(players_take_over_from_bots_and_hand_back) {
    struct offline match;
    start_fight(&match, 1, 1);
    ck_assert(match.state.party.players[1].entered);
    ck_assert(!match.state.party.players[2].entered);
    give(&match, 1, &idle);
    run(&match, GAME_HZ / 2);
    ck_assert_int_lt(speed_of(&match, 1), RTK_MILLI(100));
    give(&match, 1, NULL);
    run(&match, GAME_HZ / 2);
    ck_assert_int_gt(speed_of(&match, 1), RTK_ONE);
    offline_close(&match);
}
END_TEST

START_TEST(bots_outlast_a_player_who_does_nothing) {
    struct offline match;
    start_fight(&match, 1, GAME_SEATS);
    while (match.state.party.phase != PARTY_MATCH_OVER) {
        finish_phase(&match);
        ck_assert_uint_lt(match.state.party.round, 20);
    }
    ck_assert_int_gt(match.state.party.winner, 0);
    offline_close(&match);
}
END_TEST

/* Two bots are in the tick. Two play through inputs, which the sync test first gets wrong. */
static void play_round(struct offline *match, struct bot pilots[2]) {
    uint8_t phase = PARTY_COUNTDOWN;
    while (phase <= PARTY_FIGHT || match->state.party.phase != PARTY_COUNTDOWN) {
        phase = match->state.party.phase;
        uint64_t present = rtk_timeline_get_frames(match->timeline).present;
        for (rtk_seat seat = 0; seat < 2; seat++) {
            struct input input = bot_play(&pilots[seat], match->world, &match->state.party, seat);
            rtk_timeline_set_input(match->timeline, present, seat, &input);
        }
        run(match, 1);
        if (match->state.party.clock > LONGEST_FIGHT) {
            ck_abort_msg("the round at frame %u does not end", (unsigned)present);
        }
    }
}

START_TEST(rounds_between_bots_end_and_survive_rollback) {
    int rounds = long_tests() ? 1000 : 3;
    struct offline match = {0};
    assert_ok(offline_open(&match, &party_rules, (struct setup){.seed = 7, .bots = GAME_SEATS}));
    struct bot pilots[2] = {bot_create(8, 0), bot_create(8, 1)};
    rtk_sync_test *test = start_sync_test(&match, SYNC_DEPTH);
    for (int round = 0; round < rounds; round++) {
        play_round(&match, pilots);
        assert_ok(rtk_sync_test_result(test, NULL));
    }
    finish_sync_test(&match, test, SYNC_DEPTH);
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
