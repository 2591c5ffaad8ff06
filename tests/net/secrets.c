/* What state mode keeps from a client. The first ball is at x = -4, z = -4. */
#include <string.h>

#include <retick/character.h>
#include <retick/joint.h>

#include "tests/net/rig.h"

enum {
    FAR_AWAY = 150 /* metres */
};

static rig test;

static void init_yard(uint32_t seats, rtk_conditions conditions) {
    rig_init(&test, seats, conditions);
    test.def.mode = RTK_MODE_STATE;
    test.client_def.read_input = idle_script;
}

static rtk_pose on_floor(int32_t x, int32_t z) {
    return (rtk_pose){rtk_vec3_make(x * RTK_ONE, RTK_HALF, z * RTK_ONE), rtk_quat_identity()};
}

static rtk_id add_block(rtk_body_type type, rtk_seat owner, rtk_pose pose) {
    rtk_body_def def = rtk_body_defaults();
    rtk_shape_def shape = rtk_box(rtk_vec3_make(RTK_HALF, RTK_HALF, RTK_HALF));
    def.properties.type = type;
    def.properties.owner = owner;
    def.pose = pose;
    rtk_id id = 0;
    assert_ok(rtk_body_create(test.def.world, &def, &shape, 1, &id));
    return id;
}

static void tie(rtk_id a, rtk_id b) {
    rtk_joint_def def = rtk_joint_defaults();
    def.body_a = a;
    def.body_b = b;
    def.kind = RTK_JOINT_DISTANCE;
    assert_ok(rtk_joint_create(test.def.world, &def, NULL));
}

static rtk_id ball_of(rtk_seat seat) {
    return test.state.players[seat].ball;
}

static const guest *player_in(rtk_seat seat) {
    const guest *one = test.guests;
    while (rtk_client_seat(one->client, 0) != seat) {
        one++;
    }
    return one;
}

static bool holds(const guest *one, rtk_id body) {
    return rtk_body_exists(guest_world(one), body);
}

static void make_noise(void *input, uint64_t frame, rtk_seat seat, void *user) {
    (void)seat;
    (void)user;
    ((yard_input *)input)->noise = (uint16_t)(frame + 1);
}

static bool knows_input_of(const guest *one, rtk_seat seat) {
    yard_input input;
    assert_ok(rtk_timeline_get_input(rtk_client_timeline(one->client), guest_frames(one).confirmed,
                                     seat, &input, NULL));
    return input.noise != 0;
}

/* What is shared */

START_TEST(a_game_with_state_must_say_what_it_shares) {
    init_yard(1, perfect);
    test.def.sharing = test.client_def.sharing = (rtk_sharing){0};
    ck_assert_int_eq(rtk_host_create(&test.def, &test.host), RTK_SHARING_MISSING);
    ck_assert_ptr_nonnull(strstr(rtk_status_message(RTK_SHARING_MISSING), "sharing.shared"));

    /* To share everything, or nothing. */
    const rtk_fields nothing = {.size = sizeof(yard_state)};
    test.def.sharing.shared = _i == 0 ? test.def.game.state : &nothing;
    test.client_def.sharing.shared = _i == 0 ? NULL : &nothing;
    rig_start(&test);
    rig_run(&test, 0.5);
    ck_assert_uint_eq(guest_state(&test.guests[0])->level, _i == 0);
    rig_destroy(&test);
}
END_TEST

static void draw_at_first(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)state;
    (void)user;
    uint32_t draw = 0;
    if (rtk_frame_number(frame) < 10) {
        assert_ok(rtk_world_random(world, 5, 0, &draw));
    }
}

START_TEST(a_spectator_foretells_the_draws_only_if_the_game_shares_its_seed) {
    init_yard(1, rough);
    test.def.game.after_step = draw_at_first;
    test.def.sharing.share_seed = test.client_def.sharing.share_seed = _i == 1;
    test.state.players[0].shots = 9; /* not shared */
    rig_start(&test);
    rig_run(&test, 0.5);
    test.client_def.players = 0;
    const guest *spectator = rig_join(&test);
    rig_run(&test, 1.5);
    ck_assert_uint_eq(guest_state(spectator)->level, 1);
    ck_assert_uint_eq(guest_state(spectator)->players[0].shots, 0);
    ck_assert_uint_eq(rtk_world_get_settings(guest_world(spectator)).seed, _i == 1 ? 77 : 0);
    for (uint64_t purpose = 5; purpose <= 6; purpose++) {
        uint32_t hosts = 0;
        uint32_t foretold = 0;
        assert_ok(rtk_world_random(test.def.world, purpose, 0, &hosts));
        assert_ok(rtk_world_random(guest_world(spectator), purpose, 0, &foretold));
        ck_assert((hosts == foretold) == (_i == 1));
    }
    rig_destroy(&test);
}
END_TEST

/* Viewpoints */

START_TEST(a_shot_or_a_hook_reaches_its_owner_and_reveals_nothing) {
    init_yard(2, rough);
    assert_ok(rtk_body_teleport(test.def.world, ball_of(1), on_floor(FAR_AWAY, 0)));
    rtk_id shot = add_block(RTK_BODY_KINEMATIC, 0, on_floor(FAR_AWAY - 60, 2));
    assert_ok(rtk_body_set_velocity(test.def.world, shot, rtk_vec3_make(RTK_INT(60), 0, 0),
                                    (rtk_vec3){0}));
    tie(add_block(RTK_BODY_DYNAMIC, 0, on_floor(FAR_AWAY, -3)), ball_of(1));
    rig_start(&test);
    rig_run(&test, 2);
    /* The floor, four walls, four crates, and its own three. */
    ck_assert_uint_eq(player_in(0)->events.count[RTK_NET_BODY_ENTERED], 12);
    ck_assert(holds(player_in(0), shot) && !holds(player_in(0), ball_of(1)));
    rig_destroy(&test);
}
END_TEST

static rtk_id doomed, gift;

static void change_hands(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)state;
    (void)frame;
    (void)user;
    rtk_body_properties properties;
    if (rtk_body_get_properties(world, gift, &properties) == RTK_OK && properties.owner != 0) {
        properties.owner = 0;
        assert_ok(rtk_body_set_properties(world, gift, &properties));
    }
    (void)rtk_body_destroy(world, doomed);
}

START_TEST(a_seat_sees_from_its_oldest_body_or_from_those_that_the_game_names) {
    init_yard(1, rough);
    test.def.game.after_step = change_hands;
    rtk_id camera = add_block(RTK_BODY_STATIC, RTK_NO_SEAT, on_floor(-FAR_AWAY, 0));
    rtk_id by_camera = add_block(RTK_BODY_STATIC, RTK_NO_SEAT, on_floor(-FAR_AWAY, 9));
    rtk_id heir = add_block(RTK_BODY_STATIC, 0, on_floor(FAR_AWAY, 0));
    rtk_id by_heir = add_block(RTK_BODY_STATIC, RTK_NO_SEAT, on_floor(FAR_AWAY, 9));
    doomed = 0;
    gift = camera; /* an older body, but a later possession */
    rig_start(&test);
    const guest *one = &test.guests[0];
    rig_run(&test, 0.7);
    ck_assert(holds(one, test.state.crates[0]) && !holds(one, by_camera) && !holds(one, by_heir));

    assert_ok(rtk_host_set_viewpoint(test.host, 0, camera, true));
    rig_run(&test, 0.7);
    ck_assert(!holds(one, test.state.crates[0]) && holds(one, by_camera) && holds(one, ball_of(0)));
    assert_ok(rtk_host_set_viewpoint(test.host, 0, ball_of(0), true));
    rig_run(&test, 0.7);
    ck_assert(holds(one, test.state.crates[0]) && holds(one, by_camera));

    assert_ok(rtk_host_set_viewpoint(test.host, 0, camera, false));
    doomed = ball_of(0);
    rig_run(&test, 0.7);
    ck_assert(!holds(one, test.state.crates[0]) && !holds(one, by_camera) && holds(one, by_heir));
    ck_assert_int_eq(rtk_host_set_viewpoint(test.host, 1, heir, true), RTK_UNKNOWN_SEAT);
    ck_assert_int_eq(rtk_host_set_viewpoint(test.host, 0, doomed, true), RTK_UNKNOWN_BODY);
    rig_destroy(&test);
}
END_TEST

START_TEST(one_seat_may_own_a_crowd_and_see_from_all_of_it) {
    const int32_t side = 14;
    init_yard(1, perfect);
    test.def.countdown_us = 100000;
    test.def.interest.radius = RTK_INT(100);
    test.def.interest.budget = 100000000;
    rtk_id beyond = add_block(RTK_BODY_STATIC, RTK_NO_SEAT, on_floor(200 + side + 98, 0));
    rig_host(&test);
    for (int32_t i = 0; i < side * side * side; i++) {
        rtk_pose pose = on_floor(200 + i % side, i / side % side);
        pose.position.y += i / side / side * RTK_ONE;
        rtk_id block = add_block(RTK_BODY_STATIC, 0, pose);
        if (_i == 1 && rtk_host_set_viewpoint(test.host, 0, block, true) != RTK_OK) {
            ck_abort_msg("a viewpoint is refused");
        }
    }
    rig_start(&test);
    rig_run(&test, 0.2);
    ck_assert_uint_ge(rig_peer(&test, &test.guests[0]).bodies, (uint32_t)(side * side * side));
    ck_assert(holds(&test.guests[0], beyond) == (_i == 1));
    rig_destroy(&test);
}
END_TEST

static rtk_id hidden;

static bool hide_one(const rtk_world *world, const void *state, rtk_seats viewer, rtk_id body,
                     bool by_default, void *user) {
    (void)world;
    (void)state;
    (void)viewer;
    (void)user;
    return by_default && body != hidden;
}

START_TEST(inputs_and_commands_travel_only_with_the_players_viewpoint) {
    init_yard(2, rough);
    rtk_id other = add_block(RTK_BODY_DYNAMIC, 1, on_floor(4, 4));
    rtk_id tied = add_block(RTK_BODY_DYNAMIC, RTK_NO_SEAT, on_floor(FAR_AWAY, 0));
    tie(ball_of(1), tied);
    hidden = _i == 0 ? ball_of(1) : other;
    test.def.interest.is_relevant = hide_one;
    test.client_def.read_input = make_noise;
    rig_start(&test);
    assert_ok(rtk_client_send_command(player_in(1)->client, 0, "x", 1));
    assert_ok(rtk_host_send_command(test.host, "y", 1));
    rig_run(&test, 1.5);
    const guest *one = player_in(0);
    ck_assert(holds(one, other) == (_i == 0) && holds(one, tied) == (_i == 1));
    ck_assert(knows_input_of(one, 1) == (_i == 1));
    ck_assert_uint_eq(guest_state(one)->commands, 1 + (_i == 1));
    ck_assert_uint_eq(guest_state(player_in(1))->commands, 2);
    rig_finish(&test);
    rig_destroy(&test);
}
END_TEST

START_TEST(a_spectator_sees_nothing_a_seats_view_or_the_whole_world) {
    init_yard(2, rough);
    assert_ok(rtk_body_teleport(test.def.world, ball_of(1), on_floor(FAR_AWAY, 0)));
    hidden = test.state.crates[0];
    test.def.interest.is_relevant = hide_one;
    test.client_def.read_input = make_noise;
    rig_start(&test);
    test.client_def.players = 0;
    const guest *spectator = rig_join(&test);
    rig_run(&test, 1);
    ck_assert_uint_eq(spectator->events.count[RTK_NET_BODY_ENTERED], 0);

    const rtk_seat views[] = {0, 1, RTK_WHOLE_WORLD, RTK_NO_SEAT};
    const uint32_t bodies[] = {9, 2, 11, 0};
    rtk_peer peer = guest_info(spectator).peer;
    for (size_t i = 0; i < sizeof views / sizeof views[0]; i++) {
        assert_ok(rtk_host_set_watched_seat(test.host, peer, views[i]));
        rig_run(&test, 1);
        ck_assert_uint_eq(rig_assert_converged(&test, spectator), bodies[i]);
        for (rtk_seat seat = 0; seat < 2; seat++) {
            ck_assert(knows_input_of(spectator, seat) == holds(spectator, ball_of(seat)));
        }
    }
    ck_assert_int_eq(rtk_host_set_watched_seat(test.host, peer, 2), RTK_UNKNOWN_SEAT);
    ck_assert_int_eq(rtk_host_set_watched_seat(test.host, peer + 1, 0), RTK_NOT_CONNECTED);
    rig_destroy(&test);
}
END_TEST

/* The same bytes */

typedef enum secret_kind {
    SECRET_BODY,
    SECRET_MEMBER,
    SECRET_SEED,
    SECRET_INPUT,
    SECRET_KINDS
} secret_kind;

static int32_t secrets[SECRET_KINDS];

static bool digest_traffic(tapped_message *message, void *user) {
    uint64_t *digest = user;
    for (size_t i = 0; i < message->size; i++) {
        *digest = *digest * 131 + message->data[i];
    }
    *digest = *digest * 131 + message->size;
    return false;
}

static void steer_by_secret(void *input, uint64_t frame, rtk_seat seat, void *user) {
    yard_script_with_shots(input, frame, seat, user);
    if (seat == 1) {
        yard_script_with_shots(input, frame * (uint64_t)secrets[SECRET_INPUT], seat, user);
    }
}

static void draw_in_secret(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)user;
    uint32_t draw = 0;
    assert_ok(rtk_world_random(world, 1, 0, &draw));
    ((yard_state *)state)->command_digest += draw;
    rtk_frame_emit(frame, (rtk_game_event){.body = hidden, .value = secrets[SECRET_BODY]});
}

/* It falls into a sensor that the client holds, for one value of the secret. Another, with an id
 * that no counter gives, exists for only one value. */
static void add_secret_bodies(void) {
    rtk_body_def def = rtk_body_defaults();
    rtk_shape_def shape = rtk_sphere(RTK_INT(2));
    shape.sensor = true;
    def.properties.type = RTK_BODY_STATIC;
    def.pose = on_floor(15, 1);
    assert_ok(rtk_body_create(test.def.world, &def, &shape, 1, NULL));
    rtk_pose above = on_floor(15, secrets[SECRET_BODY]);
    above.position.y = RTK_INT(4);
    hidden = add_block(RTK_BODY_DYNAMIC, RTK_NO_SEAT, above);
    def.id = UINT64_MAX;
    def.pose = on_floor(-FAR_AWAY, 0);
    if (secrets[SECRET_BODY] > 1) {
        assert_ok(rtk_body_create(test.def.world, &def, &shape, 1, NULL));
    }
}

static void init_secret_match(bool revealed) {
    init_yard(2, perfect);
    add_secret_bodies();
    assert_ok(rtk_body_teleport(test.def.world, ball_of(1), on_floor(FAR_AWAY, 0)));
    test.state.players[1].joined_at = (uint64_t)secrets[SECRET_MEMBER];
    rtk_world_settings settings = rtk_world_get_settings(test.def.world);
    settings.seed = (uint64_t)secrets[SECRET_SEED];
    assert_ok(rtk_world_set_settings(test.def.world, &settings));
    test.def.game.after_step = draw_in_secret;
    test.def.interest.is_relevant = hide_one;
    test.def.last_frame = 150;
    test.client_def.read_input = steer_by_secret;
    if (revealed) {
        test.def.interest.is_relevant = NULL;
        test.def.interest.radius = RTK_INT(2 * FAR_AWAY);
        test.def.sharing.shared = test.def.game.state;
        test.def.sharing.share_seed = true;
        test.client_def.sharing = test.def.sharing;
    }
}

/* Of every byte that the first player and a spectator receive, from hello to goodbye. */
static uint64_t traffic_with_secret(secret_kind kind, int32_t value, bool revealed) {
    for (int i = 0; i < SECRET_KINDS; i++) {
        secrets[i] = i == (int)kind ? value : 1;
    }
    init_secret_match(revealed);
    rig_host(&test);
    uint64_t digest = 0;
    for (uint32_t i = 0; i < 3; i++) {
        test.client_def.players = i < 2;
        guest *one = rig_join(&test);
        one->tap.inspect = i != 1 ? digest_traffic : NULL;
        one->tap.user = &digest;
    }
    rig_start(&test);
    assert_ok(rtk_client_send_command(player_in(1)->client, 0, &secrets[SECRET_INPUT], 4));
    rig_run_to(&test, test.def.last_frame);
    rig_finish(&test);
    rig_destroy(&test);
    return digest;
}

START_TEST(matches_that_differ_only_in_a_secret_send_the_same_bytes) {
    secret_kind kind = (secret_kind)_i;
    ck_assert_uint_eq(traffic_with_secret(kind, 1, false), traffic_with_secret(kind, 7, false));
    ck_assert_uint_ne(traffic_with_secret(kind, 1, true), traffic_with_secret(kind, 7, true));
}
END_TEST

START_TEST(a_character_does_not_name_a_hidden_floor) {
    init_yard(1, rough);
    hidden = add_block(RTK_BODY_STATIC, RTK_NO_SEAT, on_floor(4, 4));
    rtk_character_def def = rtk_character_defaults();
    def.body.pose.position = rtk_vec3_make(RTK_INT(4), RTK_MILLI(1900), RTK_INT(4));
    rtk_id walker = 0;
    assert_ok(rtk_character_create(test.def.world, &def, &walker));
    test.def.interest.is_relevant = hide_one;
    rig_start(&test);
    rig_run(&test, 1);
    rig_finish(&test);
    rtk_character_state hosts;
    rtk_character_state clients;
    assert_ok(rtk_character_get_state(test.def.world, walker, &hosts));
    assert_ok(rtk_character_get_state(guest_world(&test.guests[0]), walker, &clients));
    ck_assert(hosts.ground == hidden && clients.ground == 0 && clients.footing == hosts.footing);
    rig_destroy(&test);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_game_with_state_must_say_what_it_shares, 0, 2);
    tcase_add_loop_test(tests, a_spectator_foretells_the_draws_only_if_the_game_shares_its_seed, 0,
                        2);
    tcase_add_test(tests, a_shot_or_a_hook_reaches_its_owner_and_reveals_nothing);
    tcase_add_test(tests, a_seat_sees_from_its_oldest_body_or_from_those_that_the_game_names);
    tcase_add_loop_test(tests, one_seat_may_own_a_crowd_and_see_from_all_of_it, 0, 2);
    tcase_add_loop_test(tests, inputs_and_commands_travel_only_with_the_players_viewpoint, 0, 2);
    tcase_add_test(tests, a_spectator_sees_nothing_a_seats_view_or_the_whole_world);
    tcase_add_loop_test(tests, matches_that_differ_only_in_a_secret_send_the_same_bytes, 0,
                        SECRET_KINDS);
    tcase_add_test(tests, a_character_does_not_name_a_hidden_floor);
}
