/* The football game's rules, without a window. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <retick/replay.h>
#include <retick/rig.h>

#include "demo/game/football/driver.h"
#include "demo/game/football/pitch.h"
#include "demo/play/hosting.h"
#include "tests/demo/match.h"

enum {
    SECONDS = 60,
    LANE = RTK_INT(5) /* an x at which there is neither a pad nor the ball */
};

static struct football *football_of(struct offline *match) {
    return &match->state.football;
}

static void finish_phase(struct offline *match) {
    uint8_t phase = football_of(match)->phase;
    while (football_of(match)->phase == phase) {
        if (football_of(match)->clock > SECONDS * GAME_HZ) {
            ck_abort_msg("phase %d does not end", phase);
        }
        run(match, 1);
    }
}

static void kick_off(struct offline *match, rtk_seat humans, struct setup setup) {
    *match = (struct offline){0};
    assert_ok(offline_open(match, &football_rules, setup));
    for (rtk_seat seat = 0; seat < humans; seat++) {
        give(match, seat, &idle);
    }
    finish_phase(match);
    ck_assert_int_eq(football_of(match)->phase, FOOTBALL_PLAY);
}

static void start(struct offline *match, rtk_seat humans) {
    kick_off(match, humans, (struct setup){1, NO_BOTS, SECONDS});
}

static void launch(struct offline *match, rtk_id body, rtk_vec3 position, rtk_quat rotation,
                   rtk_vec3 velocity) {
    rtk_pose pose = {.position = position, .rotation = rotation};
    assert_ok(rtk_body_teleport(match->world, body, pose));
    assert_ok(rtk_body_set_velocity(match->world, body, velocity, (rtk_vec3){0}));
}

/* Facing along +z. */
static void put_car(struct offline *match, rtk_seat seat, fix16_t z, fix16_t speed) {
    launch(match, pitch_car(seat), (rtk_vec3){LANE, CAR_RIDE_HEIGHT, z}, rtk_quat_identity(),
           (rtk_vec3){0, 0, speed});
}

static void shoot(struct offline *match, int team) {
    launch(match, PITCH_BALL, pitch_turn(team, (rtk_vec3){0, RTK_INT(3), RTK_INT(33)}),
           rtk_quat_identity(), pitch_turn(team, (rtk_vec3){0, 0, RTK_INT(20)}));
    finish_phase(match);
    ck_assert_int_eq(football_of(match)->phase, FOOTBALL_GOAL);
}

static struct stance stance_of(const struct offline *match, rtk_seat seat) {
    return car_stance(match->world, pitch_car(seat));
}

static bool is_inside(rtk_vec3 point) {
    bool in_goal = abs(point.x) < PITCH_GOAL_HALF_WIDTH && point.y < PITCH_GOAL_HEIGHT;
    return abs(point.x) < PITCH_HALF_WIDTH && point.y > 0 && point.y < PITCH_HEIGHT &&
           abs(point.z) < PITCH_HALF_LENGTH + (in_goal ? PITCH_GOAL_DEPTH : 0);
}

static void run_inside(struct offline *match) {
    run(match, 1);
    for (rtk_id body = PITCH_BALL; body < PITCH_END; body++) {
        bool in_play =
            body == PITCH_BALL || football_is_driving(football_of(match), pitch_seat(body));
        if (in_play && !is_inside(body_position(match->world, body))) {
            ck_abort_msg("body %d has left the arena", (int)body);
        }
    }
}

START_TEST(a_car_waits_for_the_kick_off_then_drives_and_steers) {
    struct offline match = {0};
    assert_ok(offline_open(&match, &football_rules, (struct setup){1, NO_BOTS, SECONDS}));
    give(&match, 0, &(struct input){.throttle = FULL, .jump = true, .boost = true});
    finish_phase(&match);
    ck_assert_int_lt(rtk_vec3_length(stance_of(&match, 0).velocity), RTK_MILLI(50));

    put_car(&match, 0, -RTK_INT(30), 0);
    give(&match, 0, &(struct input){.throttle = FULL});
    run(&match, 2 * GAME_HZ);
    ck_assert_int_lt(abs(stance_of(&match, 0).speed - CAR_TOP_SPEED), RTK_HALF);
    give(&match, 0, &(struct input){.x = FULL, .throttle = FULL});
    run(&match, 3 * GAME_HZ / 4);
    ck_assert_int_lt(stance_of(&match, 0).ahead.x, -RTK_MILLI(900)); /* its right is -x */
    ck_assert_int_gt(stance_of(&match, 0).up.y, RTK_MILLI(980));
    offline_close(&match);
}
END_TEST

START_TEST(boost_is_faster_and_runs_out_and_a_pad_refills_it) {
    struct offline match;
    start(&match, 1);
    const struct car *car = &football_of(&match)->players[0].car;
    put_car(&match, 0, -RTK_INT(30), CAR_TOP_SPEED);
    give(&match, 0, &(struct input){.boost = true});
    run(&match, car->tank);
    ck_assert_int_lt(abs(stance_of(&match, 0).speed - CAR_BOOST_SPEED), RTK_HALF);
    run(&match, GAME_HZ / 2);
    ck_assert(!car->boosting);
    ck_assert_int_lt(stance_of(&match, 0).speed, CAR_BOOST_SPEED - RTK_INT(2));

    struct pad pad = pitch_pad(0);
    pad.position.y = CAR_RIDE_HEIGHT;
    launch(&match, pitch_car(0), pad.position, rtk_quat_identity(), (rtk_vec3){0});
    give(&match, 0, &idle);
    run(&match, 1);
    ck_assert_int_eq(car->tank, CAR_FULL_TANK);
    give(&match, 0, &(struct input){.boost = true});
    run(&match, 1);
    give(&match, 0, &idle);
    run(&match, pad.recharge - 2);
    ck_assert_int_eq(car->tank, CAR_FULL_TANK - 1);
    run(&match, 1);
    ck_assert_int_eq(car->tank, CAR_FULL_TANK);
    offline_close(&match);
}
END_TEST

static void press(struct offline *match, struct input input) {
    give(match, 0, &input);
    run(match, 1);
    give(match, 0, &idle);
}

START_TEST(a_jump_rises_as_its_speed_says_and_a_flip_lunges_once) {
    struct offline match;
    start(&match, 1);
    press(&match, (struct input){.jump = true});
    run(&match, GAME_HZ * CAR_JUMP_SPEED / PITCH_GRAVITY - 1);
    fix16_t rise = fix16_div(fix16_mul(CAR_JUMP_SPEED, CAR_JUMP_SPEED), 2 * PITCH_GRAVITY);
    ck_assert_int_lt(abs(stance_of(&match, 0).pose.position.y - CAR_RIDE_HEIGHT - rise), rise / 10);

    press(&match, (struct input){.throttle = FULL, .jump = true});
    rtk_vec3 lunge = stance_of(&match, 0).velocity;
    ck_assert_int_gt(stance_of(&match, 0).speed, RTK_INT(5));
    run(&match, GAME_HZ / 4);
    ck_assert_int_lt(stance_of(&match, 0).up.y, -RTK_MILLI(900));
    press(&match, (struct input){.throttle = FULL, .jump = true});
    ck_assert_int_eq(stance_of(&match, 0).velocity.z, lunge.z);
    run(&match, GAME_HZ);
    ck_assert_int_gt(stance_of(&match, 0).up.y, RTK_MILLI(990));
    offline_close(&match);
}
END_TEST

START_TEST(a_car_on_its_side_or_its_roof_rights_itself) {
    struct offline match;
    start(&match, 1);
    rtk_quat rolled = rtk_quat_from_axis_angle((rtk_vec3){0, 0, RTK_ONE}, _i * RTK_HALF_PI);
    rtk_vec3 lying = {LANE, _i == 2 ? CAR_HALF_HEIGHT : CAR_HALF_WIDTH, 0};
    launch(&match, pitch_car(0), lying, rolled, (rtk_vec3){0});
    run(&match, 2 * GAME_HZ);
    ck_assert_int_gt(stance_of(&match, 0).up.y, RTK_MILLI(990));
    offline_close(&match);
}
END_TEST

START_TEST(a_car_drives_up_the_ramp_and_onto_the_wall) {
    struct offline match;
    start(&match, 1);
    launch(&match, pitch_car(0), (rtk_vec3){RTK_INT(10), CAR_RIDE_HEIGHT, RTK_INT(6)},
           rtk_quat_from_axis_angle((rtk_vec3){0, RTK_ONE, 0}, RTK_HALF_PI),
           (rtk_vec3){CAR_TOP_SPEED, 0, 0});
    give(&match, 0, &(struct input){.throttle = FULL});
    for (int frame = 0; frame < 2 * GAME_HZ; frame++) {
        run(&match, stance_of(&match, 0).pose.position.y < PITCH_HEIGHT / 2);
    }
    /* Coasting, it would have kept sqrt(v^2 - 2 g h), which is 10 m/s. */
    ck_assert_int_gt(stance_of(&match, 0).speed, RTK_INT(10));
    ck_assert_int_lt(stance_of(&match, 0).up.x, -RTK_MILLI(980));
    ck_assert_int_eq(football_of(&match)->players[0].car.airborne, 0);
    offline_close(&match);
}
END_TEST

START_TEST(the_ball_stays_in_however_it_is_struck) {
    struct offline match;
    start(&match, 0);
    rtk_random random = rtk_random_stream(1, 1);
    for (int shot = 0; shot < 30; shot++) {
        rtk_vec3 velocity = rtk_vec3_scale(rtk_random_direction(&random), 3 * CAR_BOOST_SPEED);
        launch(&match, PITCH_BALL, (rtk_vec3){0, RTK_INT(4), 0}, rtk_quat_identity(), velocity);
        for (int frame = 0; frame < 3 * GAME_HZ / 2; frame++) {
            run_inside(&match);
        }
        while (football_of(&match)->phase != FOOTBALL_PLAY) {
            finish_phase(&match);
        }
    }
    offline_close(&match);
}
END_TEST

/* Seat 0 runs into a parked car. Returns the speed that it has afterwards. */
static fix16_t crash(struct offline *match, rtk_seat victim, fix16_t speed) {
    start(match, GAME_SEATS);
    put_car(match, 0, -RTK_INT(12), speed);
    put_car(match, victim, -RTK_INT(6), 0);
    give(match, 0, &(struct input){.throttle = FULL, .boost = speed > CAR_TOP_SPEED});
    run(match, GAME_HZ / 4);
    return stance_of(match, 0).speed;
}

START_TEST(a_fast_car_demolishes_a_rival_and_is_not_slowed) {
    struct offline match;
    ck_assert_int_gt(crash(&match, 1, CAR_BOOST_SPEED), CAR_BOOST_SPEED - RTK_HALF);
    ck_assert(!football_is_driving(football_of(&match), 1));
    give(&match, 0, &(struct input){.x = FULL});
    run(&match, FOOTBALL_WRECK_FRAMES);
    ck_assert(football_is_driving(football_of(&match), 1));
    ck_assert_int_gt(stance_of(&match, 1).pose.position.z, PITCH_HALF_LENGTH / 2);
    offline_close(&match);
}
END_TEST

START_TEST(a_slower_car_or_a_team_mate_only_bumps) {
    struct offline match;
    rtk_seat victim = _i == 0 ? 1 : 2;
    fix16_t speed = _i == 0 ? CAR_TOP_SPEED : CAR_BOOST_SPEED;
    ck_assert_int_lt(crash(&match, victim, speed), speed * 3 / 4); /* equal masses share it */
    ck_assert(football_is_driving(football_of(&match), victim));
    offline_close(&match);
}
END_TEST

START_TEST(a_goal_counts_once_stops_the_clock_and_can_be_seen_again) {
    struct offline match;
    start(&match, 1);
    const struct football *football = football_of(&match);
    launch(&match, PITCH_BALL, (rtk_vec3){LANE, PITCH_BALL_RADIUS, RTK_INT(20)},
           rtk_quat_identity(), (rtk_vec3){0});
    put_car(&match, 0, 0, CAR_TOP_SPEED);
    give(&match, 0, &(struct input){.throttle = FULL});
    finish_phase(&match);
    ck_assert_int_eq(football_scorer(football), 0);
    uint16_t time_left = football->time_left;

    rtk_replay *replay = NULL;
    assert_ok(rtk_replay_create_instant(match.timeline, GAME_HZ / 2, &replay, NULL));
    const struct football *again = rtk_timeline_state(rtk_replay_timeline(replay));
    ck_assert_int_eq(again->score[0], 0);
    assert_ok(rtk_replay_verify(replay, NULL));
    ck_assert_int_eq(again->score[0], 1);
    rtk_replay_destroy(replay);

    finish_phase(&match);
    ck_assert_int_eq(football->phase, FOOTBALL_KICKOFF);
    ck_assert_int_eq(football->score[0], 1);
    ck_assert_int_eq(football->score[1], 0);
    ck_assert_int_eq(football->time_left, time_left);
    ck_assert_int_eq(body_position(match.world, PITCH_BALL).z, 0);
    offline_close(&match);
}
END_TEST

START_TEST(a_tie_goes_to_overtime_which_a_goal_or_its_clock_ends) {
    struct offline match;
    kick_off(&match, 1, (struct setup){1, NO_BOTS, 3});
    const struct football *football = football_of(&match);
    finish_phase(&match);
    ck_assert(football->overtime);
    finish_phase(&match);
    if (_i == 1) {
        shoot(&match, 1);
    }
    finish_phase(&match);
    ck_assert_int_eq(football->phase, FOOTBALL_OVER);
    ck_assert_int_eq(football_leaders(football), _i == 1 ? 1 : -1);

    finish_phase(&match);
    ck_assert(!football->overtime);
    ck_assert_int_eq(football->score[1], 0);
    ck_assert_int_eq(football->time_left, football->length);
    offline_close(&match);
}
END_TEST

START_TEST(a_bot_beats_a_player_who_does_nothing) {
    struct offline match;
    kick_off(&match, 1, (struct setup){1, 1, SECONDS});
    while (football_of(&match)->phase != FOOTBALL_OVER) {
        finish_phase(&match);
    }
    ck_assert_int_eq(football_leaders(football_of(&match)), 1);
    ck_assert_int_ge(football_of(&match)->score[1], 3);
    offline_close(&match);
}
END_TEST

/* Two bots are in the tick. Two play through inputs, which the sync test first gets wrong. */
static void play_match(struct offline *match, uint64_t seed) {
    const struct football *football = football_of(match);
    struct driver pilots[2] = {driver_create(~seed, 0), driver_create(~seed, 1)};
    /* The clock only stops for a goal, and a ball needs over half a second to get there. */
    int playing = 2 * football->length;
    int pause = FOOTBALL_GOAL_FRAMES + FOOTBALL_COUNTS * FOOTBALL_COUNT_FRAMES;
    for (int left = playing + pause * playing / (GAME_HZ / 2); football->phase != FOOTBALL_OVER;
         left--) {
        for (rtk_seat seat = 0; seat < 2; seat++) {
            struct input input = driver_play(&pilots[seat], match->world, football, seat);
            give(match, seat, &input);
        }
        run_inside(match);
        if (left == 0) {
            ck_abort_msg("match %d does not end", (int)seed);
        }
    }
}

START_TEST(matches_between_bots_end_and_survive_rollback) {
    const uint32_t depth = long_tests() ? 1 : 3;
    const uint64_t matches = long_tests() ? 200 : 2;
    const uint16_t seconds = long_tests() ? 20 : 12;
    uint64_t frames = 0;
    int goals = 0;
    for (uint64_t seed = 1; seed <= matches; seed++) {
        struct offline match = {0};
        assert_ok(offline_open(&match, &football_rules, (struct setup){seed, GAME_SEATS, seconds}));
        rtk_sync_test *test = start_sync_test(&match, depth);
        play_match(&match, seed);
        finish_sync_test(&match, test, depth);
        frames += rtk_timeline_get_frames(match.timeline).present;
        goals += football_of(&match)->score[0] + football_of(&match)->score[1];
        offline_close(&match);
    }
    ck_assert_uint_ge(frames, matches * seconds * GAME_HZ);
    printf("%d matches, %d frames, %d goals\n", (int)matches, (int)frames, goals);
}
END_TEST

struct guest {
    const rtk_rig_player *player;
    struct driver pilot;
};

static void read_pilot(void *input, uint64_t frame, rtk_seat seat, void *user) {
    (void)frame;
    struct guest *guest = user;
    const rtk_timeline *timeline = rtk_client_timeline(guest->player->client);
    *(struct input *)input = driver_play(&guest->pilot, rtk_timeline_world(timeline),
                                         rtk_timeline_state(timeline), seat);
}

static void assert_agrees(rtk_client *client, const rtk_host *host, const struct hosting *hosting) {
    rtk_client_info info = rtk_client_get_info(client);
    rtk_timeline *timeline = rtk_client_timeline(client);
    const struct football *football = rtk_timeline_state(timeline);
    ck_assert_int_eq(info.phase, RTK_PHASE_ENDED);
    ck_assert_uint_gt(rtk_timeline_get_stats(timeline).rollbacks, 0);
    ck_assert_uint_eq(rtk_fields_hash(&football_fields, football),
                      rtk_fields_hash(&football_fields, &hosting->state));
    if (info.mode == RTK_MODE_INPUTS) {
        ck_assert_uint_eq(rtk_client_get_stats(client).desyncs, 0);
        ck_assert_uint_eq(info.checked.hash, rtk_host_get_info(host).checked.hash);
    }
    /* State mode leaves a body alone while it is within 1 cm on each axis. */
    for (rtk_id body = PITCH_BALL; body < PITCH_END; body++) {
        ck_assert_int_le(rtk_vec3_distance(body_position(rtk_timeline_world(timeline), body),
                                           body_position(hosting->world, body)),
                         info.mode == RTK_MODE_INPUTS ? 0 : RTK_MILLI(30));
    }
}

START_TEST(four_players_agree_at_100_ms_and_5_percent_loss) {
    const int frames = (long_tests() ? 30 : 5) * GAME_HZ;
    struct hosting hosting = {0};
    rtk_rig_def def = rtk_rig_defaults();
    def.host.mode = _i == 0 ? RTK_MODE_INPUTS : RTK_MODE_STATE;
    def.host.start_players = GAME_SEATS;
    def.host.last_frame = (uint64_t)frames;
    def.network.conditions =
        (rtk_conditions){.round_trip_us = 100000, .jitter_us = 10000, .loss = 5 * RTK_PERCENT};
    assert_ok(
        hosting_open(&hosting, &football_rules, (struct setup){1, NO_BOTS, SECONDS}, &def.host));
    rtk_rig *rig = NULL;
    assert_ok(rtk_rig_create(&def, &rig));
    struct guest guests[GAME_SEATS];
    for (rtk_seat i = 0; i < GAME_SEATS; i++) {
        rtk_client_def client = guest_def(&football_rules);
        client.read_input = read_pilot;
        client.user = &guests[i];
        guests[i].pilot = driver_create(2, i);
        assert_ok(rtk_rig_join(rig, &client, false, &guests[i].player));
    }

    clock_t before = clock();
    assert_ok(rtk_rig_run(rig, (uint64_t)(frames / GAME_HZ + 6) * 1000000));
    printf("%s mode: %.2f ms of CPU a frame, for the host and four clients together\n",
           _i == 0 ? "input" : "state",
           1000.0 * (double)(clock() - before) / CLOCKS_PER_SEC / frames);
    for (rtk_seat i = 0; i < GAME_SEATS; i++) {
        assert_agrees(guests[i].player->client, rtk_rig_host(rig), &hosting);
    }
    rtk_rig_destroy(rig);
    hosting_close(&hosting);
}
END_TEST

void add_tests(TCase *tests) {
    setvbuf(stdout, NULL, _IONBF, 0);
    tcase_add_test(tests, a_car_waits_for_the_kick_off_then_drives_and_steers);
    tcase_add_test(tests, boost_is_faster_and_runs_out_and_a_pad_refills_it);
    tcase_add_test(tests, a_jump_rises_as_its_speed_says_and_a_flip_lunges_once);
    tcase_add_loop_test(tests, a_car_on_its_side_or_its_roof_rights_itself, 1, 4);
    tcase_add_test(tests, a_car_drives_up_the_ramp_and_onto_the_wall);
    tcase_add_test(tests, the_ball_stays_in_however_it_is_struck);
    tcase_add_test(tests, a_fast_car_demolishes_a_rival_and_is_not_slowed);
    tcase_add_loop_test(tests, a_slower_car_or_a_team_mate_only_bumps, 0, 2);
    tcase_add_test(tests, a_goal_counts_once_stops_the_clock_and_can_be_seen_again);
    tcase_add_loop_test(tests, a_tie_goes_to_overtime_which_a_goal_or_its_clock_ends, 0, 2);
    tcase_add_test(tests, a_bot_beats_a_player_who_does_nothing);
    tcase_add_test(tests, matches_between_bots_end_and_survive_rollback);
    tcase_add_loop_test(tests, four_players_agree_at_100_ms_and_5_percent_loss, 0, 2);
}
