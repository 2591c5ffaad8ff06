/* The script, the players and each driver, judged by how bodies move. */
#include <math.h>
#include <string.h>

#include <retick/fixed.h>
#include <retick/floats.h>
#include <retick/snapshot.h>

#include "match/match.h"
#include "tests/support/suite.h"

#define FLOOR "box half=20,1,20 pos=0,-1,0 type=static\n"
#define SPACE "world gravity=0,0,0\n"

static rtk_status try_match(const char *text, match *game, rtk_error *error) {
    rtk_scene *scene = NULL;
    assert_ok(rtk_scene_parse(text, strlen(text), "test", NULL, &scene, error));
    rtk_status status = match_create(scene, NULL, game, error);
    rtk_scene_destroy(scene);
    return status;
}

static match start(const char *text) {
    match game;
    rtk_error error = {0};
    ck_assert_msg(try_match(text, &game, &error) == RTK_OK, "%s", error.message);
    return game;
}

static void play_to(match *game, uint64_t frame) {
    while (rtk_world_frame(game->world) < frame) {
        if (match_step(game, 1) != RTK_OK) {
            ck_abort_msg("a step failed");
        }
    }
}

static rtk_vec3 position_at(match *game, uint64_t frame, rtk_id body) {
    play_to(game, frame);
    rtk_pose pose;
    assert_ok(rtk_body_get_pose(game->world, body, &pose));
    return pose.position;
}

static rtk_vec3 velocity_at(match *game, uint64_t frame, rtk_id body) {
    play_to(game, frame);
    rtk_vec3 velocity;
    assert_ok(rtk_body_get_velocity(game->world, body, &velocity, NULL));
    return velocity;
}

#define assert_near(fixed, wanted, tolerance)                                                      \
    ck_assert_double_eq_tol(rtk_fix16_to_double(fixed), wanted, tolerance)

/* The answers were worked out from the formula in docs/scenes.md, in Python. */
START_TEST(the_script_follows_its_formula) {
    static const int32_t known[][5] = {{1, 0, 0, 11, 112},
                                       {1, 0, 19, 11, 112},
                                       {1, 0, 20, 99, -37},
                                       {1, 1, 13, 119, -71},
                                       {1001, 63, 123456, 37, -104}};
    for (size_t i = 0; i < sizeof known / sizeof known[0]; i++) {
        match_stick stick = match_script((uint32_t)known[i][0], known[i][1], (uint64_t)known[i][2]);
        ck_assert_int_eq(stick.x, known[i][3]);
        ck_assert_int_eq(stick.z, known[i][4]);
    }
}
END_TEST

START_TEST(the_stick_gives_its_share_of_the_drive) {
    match game = start(SPACE "sphere radius=1 mass=5 player=2 drive=100");
    match_stick stick = match_script(1, 2, 0);
    rtk_vec3 velocity = velocity_at(&game, 6, 1);
    ck_assert_uint_eq(game.state.seats, 3);
    assert_near(velocity.x, stick.x / 127.0 * 100 / 5 * 0.1, 1e-3);
    assert_near(velocity.z, stick.z / 127.0 * 100 / 5 * 0.1, 1e-3);
    rtk_world_destroy(game.world);
}
END_TEST

START_TEST(a_zero_stick_changes_nothing) {
    match game = start(FLOOR "sphere radius=1 pos=0,1,0 player=0 drive=100 asleep=on\n"
                             "character pos=5,0.9,0 player=1 drive=4 asleep=on");
    for (int seat = 0; seat < 2; seat++) {
        uint64_t asleep = rtk_world_hash(game.world);
        match_steer(game.world, &game.state.players[seat], (match_stick){0, 0});
        ck_assert_uint_eq(rtk_world_hash(game.world), asleep);
        match_steer(game.world, &game.state.players[seat], (match_stick){1, 0});
        ck_assert_uint_ne(rtk_world_hash(game.world), asleep);
    }
    rtk_world_destroy(game.world);
}
END_TEST

START_TEST(a_fallen_player_starts_again_at_rest) {
    match game = start("sphere radius=1 pos=3,10,0 vel=1,0,0 player=0");
    ck_assert_int_lt(position_at(&game, 120, 1).y, RTK_INT(-10));
    rtk_vec3 back = position_at(&game, 121, 1);
    assert_near(back.x, 3, 1e-4);
    assert_near(back.y, 10, 0.01);
    assert_near(velocity_at(&game, 121, 1).y, -10.0 / 60, 1e-3);
    rtk_world_destroy(game.world);
}
END_TEST

START_TEST(a_shuttle_goes_there_and_back) {
    match game = start("box half=1,1,1 type=kinematic match.shuttle=4,0,0 match.period=2");
    assert_near(position_at(&game, 30, 1).x, 2, 1e-3);
    assert_near(position_at(&game, 60, 1).x, 4, 1e-3);
    assert_near(position_at(&game, 120, 1).x, 0, 1e-3);
    rtk_world_destroy(game.world);
}
END_TEST

START_TEST(a_blinking_or_sieving_shelf_drops_its_load) {
    match game = start("box half=1,1,1 pos=0,-1,0 type=static match.blink=2\n"
                       "box half=1,1,1 pos=5,-1,0 type=static match.sieve=2\n"
                       "sphere radius=.5 pos=0,.5,0\n"
                       "sphere radius=.5 pos=5,.5,0");
    assert_near(position_at(&game, 60, 3).y, 0.5, 0.01);
    assert_near(position_at(&game, 60, 4).y, 0.5, 0.01);
    assert_near(position_at(&game, 120, 3).y, -4.5, 0.2);
    assert_near(position_at(&game, 120, 4).y, -4.5, 0.2);
    rtk_world_destroy(game.world);
}
END_TEST

START_TEST(a_frozen_body_hangs_and_a_swelling_one_lifts_itself) {
    match game = start(FLOOR "sphere radius=.5 pos=5,20,0 match.freeze=2\n"
                             "sphere radius=.5 pos=0,.5,0 match.swell=.5 match.period=4");
    assert_near(position_at(&game, 120, 2).y, 15, 0.1);
    assert_near(position_at(&game, 120, 3).y, 1, 0.05);
    rtk_world_destroy(game.world);
}
END_TEST

START_TEST(a_hovering_body_settles_where_its_spring_bears_it) {
    match game = start(FLOOR "box half=.5,.1,.5 pos=0,2,0 mass=7 match.hover=1.5");
    assert_near(position_at(&game, 300, 2).y, 1.5 - 10.0 / 60, 0.01);
    rtk_world_destroy(game.world);
}
END_TEST

START_TEST(a_patrol_turns_short_of_a_wall) {
    match game = start(FLOOR "box half=.5,2,5 pos=3.5,2,0 type=static\n"
                             "sphere radius=.5 pos=0,.6,0 type=kinematic match.patrol=2,0,0");
    assert_near(position_at(&game, 60, 3).x, 2, 0.05);
    assert_near(position_at(&game, 120, 3).x, 0, 0.1);
    rtk_world_destroy(game.world);
}
END_TEST

START_TEST(a_character_jumps_halfway_through_its_period) {
    match game = start(FLOOR "character pos=0,.9,0 match.jump=5 match.period=2");
    assert_near(position_at(&game, 60, 2).y, 0.9, 0.03);
    assert_near(position_at(&game, 90, 2).y, 0.9 + 1.25, 0.08);
    rtk_world_destroy(game.world);
}
END_TEST

START_TEST(wind_and_blast_move_only_what_they_reach) {
    match game = start(SPACE "box half=9,9,9 type=static sensor=on match.wind=0,3,0\n"
                             "sphere radius=.5 mass=4\n"
                             "shape sphere radius=.5 pos=1,0,0\n"
                             "marker pos=20,0,0 match.blast=2,6 match.period=1\n"
                             "sphere radius=.5 mass=3 pos=21,0,0\n"
                             "sphere radius=.5 pos=20,0,4");
    assert_near(velocity_at(&game, 60, 2).y, 3, 0.06);
    assert_near(velocity_at(&game, 60, 3).x, 6, 0.01);
    ck_assert_int_eq(rtk_vec3_length(velocity_at(&game, 60, 4)), 0);
    rtk_world_destroy(game.world);
}
END_TEST

static const char *const refusals[][2] = {
    {"body match.shutle=1,0,0",
     "test:1: unknown key 'match.shutle'; did you mean 'match.shuttle'?"},
    {"sphere radius=1 match.shuttle=1,0,0", "test:1: 'match.shuttle' is for a kinematic body"},
    {"sphere radius=1 match.hover=1,2,3.0", "test:1: 'match.hover' takes 1 number, not '1,2,3.0'"},
    {"sphere radius=1 match.blink=0", "test:1: a period is above 0 and at most 240 seconds"},
    {"character player=0 drive=500",
     "test:1: 'drive' is at most 1e9 N, or 240 m/s for a character"},
};

START_TEST(a_wrong_driver_is_refused_with_its_line) {
    match game;
    rtk_error error;
    ck_assert_int_eq(try_match(refusals[_i][0], &game, &error), RTK_BAD_SCENE);
    ck_assert_str_eq(error.message, refusals[_i][1]);
    ck_assert_ptr_null(game.world);
}
END_TEST

START_TEST(a_timeline_plays_the_same_match) {
    match straight;
    match timed;
    assert_ok(match_load(source_path("scenes/queries.scene"), &straight, NULL));
    assert_ok(match_load(source_path("scenes/queries.scene"), &timed, NULL));
    rtk_timeline_def def = match_timeline(&timed);
    def.depth = 0;
    rtk_timeline *timeline = NULL;
    assert_ok(rtk_timeline_create(&def, &timeline));
    for (uint64_t frame = 0; frame < 150; frame++) {
        assert_ok(match_set_inputs(timeline, timed.state.seats, 1, frame));
        assert_ok(rtk_timeline_advance(timeline));
    }
    play_to(&straight, 150);
    uint64_t hash = 0;
    assert_ok(rtk_timeline_hash(timeline, 150, &hash));
    ck_assert_uint_eq(hash, match_hash(&straight));
    rtk_timeline_destroy(timeline);
    rtk_world_destroy(straight.world);
    rtk_world_destroy(timed.world);
}
END_TEST

START_TEST(the_tick_passes_over_bodies_that_are_missing) {
    match game;
    assert_ok(match_load(source_path("tests/engine/scene/corpus/everything.scene"), &game, NULL));
    for (rtk_id body = rtk_world_bodies(game.world, NULL, 0); body > 0; body--) {
        assert_ok(rtk_body_destroy(game.world, body));
    }
    play_to(&game, 300);
    assert_ok(rtk_world_validate(game.world, NULL));
    rtk_world_destroy(game.world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_script_follows_its_formula);
    tcase_add_test(tests, the_stick_gives_its_share_of_the_drive);
    tcase_add_test(tests, a_zero_stick_changes_nothing);
    tcase_add_test(tests, a_fallen_player_starts_again_at_rest);
    tcase_add_test(tests, a_shuttle_goes_there_and_back);
    tcase_add_test(tests, a_blinking_or_sieving_shelf_drops_its_load);
    tcase_add_test(tests, a_frozen_body_hangs_and_a_swelling_one_lifts_itself);
    tcase_add_test(tests, a_hovering_body_settles_where_its_spring_bears_it);
    tcase_add_test(tests, a_patrol_turns_short_of_a_wall);
    tcase_add_test(tests, a_character_jumps_halfway_through_its_period);
    tcase_add_test(tests, wind_and_blast_move_only_what_they_reach);
    tcase_add_loop_test(tests, a_wrong_driver_is_refused_with_its_line, 0,
                        sizeof refusals / sizeof refusals[0]);
    tcase_add_test(tests, a_timeline_plays_the_same_match);
    tcase_add_test(tests, the_tick_passes_over_bodies_that_are_missing);
}
