/* State mode. */
#include <stdlib.h>

#include <retick/character.h>
#include <retick/joint.h>
#include <retick/snapshot.h>
#include <retick/view.h>

#include "match/match.h"
#include "net/client/client.h"
#include "net/replica/receiver.h"
#include "tests/net/rig.h"

static rig test;
static match scene;

/* What the host does in its next frame that no client can foresee. */
static void (*surprise)(rtk_world *world, yard_state *state);

static void spring_surprise(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)frame;
    (void)user;
    if (world == test.def.world && surprise != NULL) {
        surprise(world, state);
        surprise = NULL;
    }
}

static void init_yard(uint32_t seats, rtk_conditions conditions) {
    rig_init(&test, seats, conditions);
    test.def.mode = RTK_MODE_STATE;
    test.def.game.after_step = spring_surprise;
    test.client_def.read_input = idle_script;
}

static void happen(void (*deed)(rtk_world *world, yard_state *state), double then_seconds) {
    surprise = deed;
    rig_run(&test, then_seconds);
}

static rtk_body_state state_in(const rtk_world *world, rtk_id id) {
    rtk_body_state state;
    assert_ok(rtk_body_get_state(world, id, &state));
    return state;
}

static uint64_t rollbacks(const guest *one) {
    return rtk_timeline_get_stats(rtk_client_timeline(one->client)).rollbacks;
}

static rtk_id add_box(rtk_body_type type, int32_t x, int32_t z) {
    rtk_id id;
    const fix16_t half = RTK_MILLI(500);
    assert_ok(yard_add_box(test.def.world, type, rtk_vec3_make(half, half, half),
                           rtk_vec3_make(x * fix16_one, half, z * fix16_one), &id));
    return id;
}

static void move_to(rtk_world *world, rtk_id id, fix16_t x, fix16_t z) {
    rtk_pose pose = {rtk_vec3_make(x, RTK_MILLI(500), z), rtk_quat_identity()};
    assert_ok(rtk_body_teleport(world, id, pose));
}

/* Relevance. The first ball is at x = -4, z = -4. */

static rtk_id subject;
static fix16_t subject_x;

static void move_subject(rtk_world *world, yard_state *state) {
    (void)state;
    move_to(world, subject, subject_x, RTK_INT(-4));
}

static bool is_held_at(const guest *one, int32_t millimetres_from_ball) {
    subject_x = RTK_INT(-4) + RTK_MILLI(500) + millimetres_from_ball * (fix16_one / 8) / 125;
    happen(move_subject, 1);
    return rtk_body_exists(guest_world(one), subject);
}

START_TEST(bodies_enter_and_leave_by_their_bounds_with_hysteresis) {
    init_yard(1, rough);
    subject = add_box(RTK_BODY_DYNAMIC, 100, 0);
    rig_start(&test);
    guest *one = &test.guests[0];
    ck_assert(!is_held_at(one, 25300));
    uint32_t entered = one->events.count[RTK_NET_BODY_ENTERED];
    ck_assert_uint_eq(entered, rig_assert_converged(&test, one));
    ck_assert(is_held_at(one, 24800));
    ck_assert_uint_eq(one->events.last[RTK_NET_BODY_ENTERED].body, subject);
    ck_assert(is_held_at(one, 26800));
    ck_assert(!is_held_at(one, 27300));
    ck_assert(!is_held_at(one, 26000));
    ck_assert_uint_eq(one->events.count[RTK_NET_BODY_ENTERED], entered + 1);
    ck_assert_uint_eq(one->events.count[RTK_NET_BODY_EXITED], 1);
    ck_assert_uint_eq(one->events.last[RTK_NET_BODY_EXITED].body, subject);

    assert_ok(rtk_host_set_always_relevant(test.host, subject, true));
    ck_assert(is_held_at(one, 150000));
    rig_assert_converged(&test, one);
    rig_finish(&test);
    rig_destroy(&test);
}
END_TEST

static rtk_id tie(rtk_id a, rtk_id b) {
    rtk_joint_def def = rtk_joint_defaults();
    def.body_a = a;
    def.body_b = b;
    def.kind = RTK_JOINT_DISTANCE;
    rtk_id id;
    assert_ok(rtk_joint_create(test.def.world, &def, &id));
    return id;
}

static void cut_subject(rtk_world *world, yard_state *state) {
    (void)state;
    assert_ok(rtk_joint_destroy(world, subject));
}

START_TEST(relevance_follows_joints_but_not_through_the_ground) {
    init_yard(1, rough);
    rtk_id near = add_box(RTK_BODY_DYNAMIC, 15, 0);
    rtk_id far = add_box(RTK_BODY_DYNAMIC, 50, 0);
    rtk_id farther = add_box(RTK_BODY_DYNAMIC, 80, 0);
    rtk_id moored = add_box(RTK_BODY_DYNAMIC, 0, 60);
    rtk_id kept = tie(near, far);
    subject = tie(farther, far);
    tie(add_box(RTK_BODY_STATIC, 0, 15), moored);
    rig_start(&test);
    rig_run(&test, 1);
    const rtk_world *world = guest_world(&test.guests[0]);
    ck_assert(rtk_body_exists(world, farther) && rtk_joint_exists(world, subject));
    ck_assert(!rtk_body_exists(world, moored));
    happen(cut_subject, 1);
    ck_assert(!rtk_body_exists(world, farther) && rtk_joint_exists(world, kept));
    ck_assert_uint_eq(rtk_world_joints(world, NULL, 0), 1);
    rig_destroy(&test);
}
END_TEST

/* Replication */

static void change_everything(rtk_world *world, yard_state *state) {
    rtk_body_properties properties;
    assert_ok(rtk_body_get_properties(world, state->crates[0], &properties));
    properties.tag = 99;
    assert_ok(rtk_body_set_properties(world, state->crates[0], &properties));
    assert_ok(rtk_body_destroy(world, state->crates[3]));
    subject = add_box(RTK_BODY_DYNAMIC, 4, 4);
    rtk_shape_def knob = rtk_sphere(RTK_MILLI(300));
    knob.pose.position.y = RTK_MILLI(700);
    assert_ok(rtk_body_add_shape(world, subject, &knob, NULL));
    assert_ok(rtk_body_add_shape(world, subject, &knob, NULL));
    assert_ok(rtk_body_remove_shape(world, subject, 1));
    rtk_world_settings settings = rtk_world_get_settings(world);
    settings.gravity.y = RTK_INT(-5);
    assert_ok(rtk_world_set_settings(world, &settings));
    state->level = 7;
    state->paint[1].coat = 1234;
    state->commands = 5; /* not shared */
}

START_TEST(changes_and_game_state_arrive_through_heavy_loss) {
    init_yard(1, (rtk_conditions){.round_trip_us = 200000,
                                  .jitter_us = 30000,
                                  .loss = 30 * RTK_PERCENT,
                                  .reorder = 20 * RTK_PERCENT,
                                  .duplicate = 20 * RTK_PERCENT});
    rig_start(&test);
    rig_run(&test, 2);
    happen(change_everything, 4);
    guest *one = &test.guests[0];
    rtk_body_properties properties;
    rtk_shape_def shape;
    assert_ok(rtk_body_get_properties(guest_world(one), test.state.crates[0], &properties));
    assert_ok(rtk_body_get_shape(guest_world(one), subject, 2, &shape));
    ck_assert_uint_eq(properties.tag, 99);
    ck_assert_int_eq(shape.pose.position.y, RTK_MILLI(700));
    ck_assert_int_eq(rtk_world_get_settings(guest_world(one)).gravity.y, RTK_INT(-5));
    ck_assert_uint_eq(guest_state(one)->level, 7);
    ck_assert_uint_eq(guest_state(one)->paint[1].coat, 1234);
    ck_assert_uint_eq(guest_state(one)->commands, 0);
    rig_assert_converged(&test, one);
    uint64_t before = rollbacks(one);
    rig_run(&test, 2);
    ck_assert_uint_eq(rollbacks(one), before);
    rig_destroy(&test);
}
END_TEST

static void walk_by_stick(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)state;
    (void)user;
    const yard_input *input = rtk_frame_input(frame, 0);
    rtk_vec3 velocity = {input != NULL ? input->x * RTK_ONE : 0, 0, 0};
    (void)rtk_character_walk(world, subject, velocity);
}

START_TEST(a_players_character_moves_in_the_next_frame) {
    init_yard(1, (rtk_conditions){.round_trip_us = 200000});
    rtk_character_def def = rtk_character_defaults();
    def.body.properties.owner = 0;
    def.body.pose.position = rtk_vec3_make(RTK_INT(-4), RTK_MILLI(900), RTK_INT(4));
    assert_ok(rtk_character_create(test.def.world, &def, &subject));
    test.def.game.tick = test.client_def.game.tick = walk_by_stick;
    test.client_def.read_input = NULL;
    rig_start(&test);
    rig_run(&test, 1.5);
    guest *one = &test.guests[0];
    uint64_t before = rollbacks(one);
    uint64_t present = guest_frames(one).present;
    assert_ok(rtk_client_set_input(one->client, 0, &(yard_input){.x = 3}));
    while (guest_frames(one).present == present) {
        rig_round(&test);
    }
    ck_assert(state_in(guest_world(one), subject).velocity.x > 0);
    ck_assert(state_in(test.def.world, subject).velocity.x == 0);
    rig_run(&test, 1);
    ck_assert_uint_eq(rollbacks(one), before);
    rig_destroy(&test);
}
END_TEST

static void send_subject_off(rtk_world *world, yard_state *state) {
    (void)state;
    rtk_pose target = {rtk_vec3_make(RTK_INT(7), RTK_HALF, RTK_INT(4)), rtk_quat_identity()};
    assert_ok(rtk_body_move_to(world, subject, target, RIG_FPS));
}

START_TEST(a_kinematic_body_is_predicted_to_stop_at_its_target) {
    init_yard(1, (rtk_conditions){.round_trip_us = 200000});
    subject = add_box(RTK_BODY_KINEMATIC, 1, 4);
    rig_start(&test);
    happen(send_subject_off, 0.5);
    guest *one = &test.guests[0];
    uint64_t before = rollbacks(one);
    for (int round = 0; round < RIG_FPS; round++) {
        rig_round(&test);
        ck_assert(state_in(guest_world(one), subject).center.x <=
                  rtk_fine_from_fix16(RTK_MILLI(7001)));
    }
    ck_assert_uint_eq(rollbacks(one), before);
    rig_assert_converged(&test, one);
    rig_destroy(&test);
}
END_TEST

static void switch_subject(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)state;
    (void)user;
    rtk_body_properties properties;
    if (rtk_frame_number(frame) % RIG_FPS == RIG_FPS / 2 &&
        rtk_body_get_properties(world, subject, &properties) == RTK_OK) {
        properties.enabled = !properties.enabled;
        assert_ok(rtk_body_set_properties(world, subject, &properties));
    }
}

static uint32_t news_of_subject(rtk_view *view) {
    assert_ok(rtk_view_update(view, RTK_ONE, 0));
    uint32_t count = 0;
    const rtk_view_change *changes = rtk_view_changes(view, &count);
    uint32_t flags = 0;
    for (uint32_t i = 0; i < count; i++) {
        flags |= changes[i].body == subject ? changes[i].flags : 0;
    }
    return flags & ~(uint32_t)(RTK_VIEW_CORRECTED | RTK_VIEW_RESIMULATED);
}

/* For its owner and for another player, in each mode. */
START_TEST(a_disabled_body_stays_in_the_view_which_reports_it) {
    init_yard(2, rough);
    test.def.mode = (rtk_net_mode)(_i % 2);
    test.def.game.after_step = test.client_def.game.after_step = switch_subject;
    subject = test.state.players[0].ball;
    rig_start(&test);
    rtk_view *view = NULL;
    assert_ok(rtk_view_create(rtk_client_timeline(test.guests[_i / 2].client), NULL, &view));
    const uint32_t news[] = {RTK_VIEW_APPEARED, RTK_VIEW_DISABLED, RTK_VIEW_ENABLED};
    for (uint64_t second = 0; second < 3; second++) {
        rig_run_to(&test, second * RIG_FPS + 10);
        ck_assert_uint_eq(news_of_subject(view), news[second]);
    }
    rtk_view_destroy(view);
    rig_destroy(&test);
}
END_TEST

static void jam_gun(rtk_world *world, yard_state *state) {
    (void)world;
    state->players[0].jammed = true;
}

static rtk_id fire(guest *one) {
    assert_ok(rtk_client_set_input(one->client, 0, &(yard_input){.fire = true}));
    rig_round(&test);
    rig_round(&test);
    return guest_state(one)->players[0].shot;
}

START_TEST(a_predicted_shot_is_confirmed_without_a_flicker_or_denied) {
    init_yard(1, (rtk_conditions){.round_trip_us = 200000, .jitter_us = 20000});
    test.client_def.read_input = NULL;
    rig_start(&test);
    rig_run(&test, 1);
    guest *one = &test.guests[0];
    rtk_id shot = fire(one);
    ck_assert(!rtk_body_exists(test.def.world, shot));
    for (int round = 0; round < 40; round++) {
        ck_assert(rtk_body_exists(guest_world(one), shot));
        rig_round(&test);
    }
    ck_assert_uint_eq(test.state.players[0].shot, shot);

    happen(jam_gun, 0.5);
    rtk_id denied = fire(one);
    ck_assert(rtk_body_exists(guest_world(one), denied) &&
              !rtk_body_exists(guest_world(one), shot));
    rig_run(&test, 0.5);
    ck_assert(!rtk_body_exists(guest_world(one), denied) &&
              rtk_body_exists(guest_world(one), shot));
    ck_assert_uint_eq(rtk_world_next_id(guest_world(one), 0), rtk_world_next_id(test.def.world, 0));
    rig_destroy(&test);
}
END_TEST

/* Reconciliation */

/* Its own ball, a crate that sleeps, and a wall. */
START_TEST(a_body_moved_on_a_client_is_pulled_back_and_the_host_never_knows) {
    init_yard(1, rough);
    rig_start(&test);
    rig_run(&test, 2);
    guest *one = &test.guests[0];
    const rtk_id bodies[] = {test.state.players[0].ball, test.state.crates[3], 2};
    rtk_body_state hosts = state_in(test.def.world, bodies[_i]);
    uint64_t before = rollbacks(one);
    assert_ok(rtk_client_corrupt(one->client, bodies[_i], rtk_vec3_make(RTK_MILLI(5), 0, 0)));
    rig_run(&test, 1);
    ck_assert_uint_eq(rollbacks(one), before);

    assert_ok(rtk_client_corrupt(one->client, bodies[_i], rtk_vec3_make(0, 0, RTK_INT(2))));
    rig_run(&test, 0.05);
    ck_assert_int_ne(state_in(guest_world(one), bodies[_i]).center.z,
                     state_in(test.def.world, bodies[_i]).center.z);
    rig_run(&test, 1);
    ck_assert_uint_gt(rollbacks(one), before);
    rig_assert_converged(&test, one);
    rtk_body_state hosts_now = state_in(test.def.world, bodies[_i]);
    ck_assert(rtk_states_are_close(&hosts, &hosts_now, &(rtk_tolerance){0}));
    rig_destroy(&test);
}
END_TEST

static bool finds_fault_with_ball(rtk_id body, const rtk_body_state *predicted,
                                  const rtk_body_state *confirmed, void *user) {
    (void)predicted;
    (void)confirmed;
    (void)user;
    return body != test.state.players[0].ball;
}

static void lift_subject(rtk_world *world, yard_state *state) {
    (void)state;
    assert_ok(
        rtk_body_set_velocity(world, subject, rtk_vec3_make(0, RTK_INT(6), 0), (rtk_vec3){0}));
}

START_TEST(the_game_can_judge_what_is_close) {
    init_yard(1, rough);
    test.client_def.is_close = finds_fault_with_ball;
    rig_start(&test);
    rig_run(&test, 0.5);
    uint64_t before = rollbacks(&test.guests[0]);
    rig_run(&test, 0.5);
    ck_assert_uint_gt(rollbacks(&test.guests[0]), before + 10);
    rig_destroy(&test);
}
END_TEST

START_TEST(the_rewind_starts_from_the_earliest_of_several_mismatches) {
    init_yard(1, (rtk_conditions){.round_trip_us = 300000});
    rtk_id first = add_box(RTK_BODY_DYNAMIC, 4, 4);
    rtk_id second = add_box(RTK_BODY_DYNAMIC, -4, 4);
    test.def.interest.send_rate = 60;
    rig_start(&test);
    rig_run(&test, 2);
    guest *one = &test.guests[0];
    uint64_t frame = rig_frame(&test) + 1;
    subject = first;
    happen(lift_subject, 0.1);
    subject = second;
    one->frozen = true;
    happen(lift_subject, 0.2);
    uint64_t before = rollbacks(one);
    uint64_t present = guest_frames(one).present;
    one->frozen = false;
    rig_round(&test);
    ck_assert_uint_eq(rollbacks(one), before + 1);
    ck_assert_uint_eq(guest_stats(one).rollback, present - frame);

    /* That one rewind took both, so the client now foresees their flights. */
    rtk_body_state foreseen[] = {state_in(guest_world(one), first),
                                 state_in(guest_world(one), second)};
    rig_run_to(&test, guest_frames(one).present);
    rtk_body_state flown[] = {state_in(test.def.world, first), state_in(test.def.world, second)};
    ck_assert(!flown[0].asleep &&
              rtk_states_are_close(&foreseen[0], &flown[0], &test.client_def.tolerance));
    ck_assert(!flown[1].asleep &&
              rtk_states_are_close(&foreseen[1], &flown[1], &test.client_def.tolerance));
    rig_destroy(&test);
}
END_TEST

static bool predicts_own(rtk_id body, const rtk_body_properties *properties, void *user) {
    (void)body;
    (void)user;
    return properties->owner == 0;
}

START_TEST(an_interpolated_body_trails_smoothly_and_causes_no_rewind) {
    init_yard(1, rough);
    subject = add_box(RTK_BODY_DYNAMIC, 4, 4);
    test.client_def.predicts = predicts_own;
    rig_start(&test);
    rig_run(&test, 3);
    guest *one = &test.guests[0];
    uint64_t before = rollbacks(one);
    surprise = lift_subject;
    rtk_fine height = state_in(guest_world(one), subject).center.y;
    rtk_fine highest = 0;
    for (int round = 0; round < 180; round++) {
        rig_round(&test);
        rtk_fine next = state_in(guest_world(one), subject).center.y;
        /* It leaves at 0.1 m a frame; two frames may pass between looks. */
        ck_assert_int_le(llabs(next - height), rtk_fine_from_fix16(RTK_MILLI(220)));
        height = next;
        highest = next > highest ? next : highest;
    }
    ck_assert_double_eq_tol((double)highest / (1 << RTK_FINE_BITS), 0.5 + 6.0 * 6 / 20, 0.06);
    ck_assert_uint_eq(rollbacks(one), before);
    rig_assert_converged(&test, one);
    rig_destroy(&test);
}
END_TEST

/* Its centre of mass is not at its origin, and it is in flight at the last frame. */
START_TEST(an_interpolated_body_ends_where_the_hosts_does) {
    init_yard(1, rough);
    subject = add_box(RTK_BODY_DYNAMIC, 4, 4);
    rtk_shape_def handle = rtk_sphere(RTK_HALF);
    handle.pose.position = rtk_vec3_make(RTK_ONE, 0, RTK_HALF);
    assert_ok(rtk_body_add_shape(test.def.world, subject, &handle, NULL));
    test.client_def.predicts = predicts_own;
    rig_start(&test);
    rig_run(&test, 1);
    happen(lift_subject, 0.3);
    rig_finish(&test);
    rtk_pose hosts;
    rtk_pose clients;
    assert_ok(rtk_body_get_pose(test.def.world, subject, &hosts));
    assert_ok(rtk_body_get_pose(guest_world(&test.guests[0]), subject, &clients));
    ck_assert_int_gt(hosts.position.y, RTK_ONE);
    ck_assert_int_le(rtk_vec3_distance(hosts.position, clients.position), RTK_MILLI(1));
    rig_destroy(&test);
}
END_TEST

static void steer_second_ball(void *input, uint64_t frame, rtk_seat seat, void *user) {
    if (seat == 1) {
        ((yard_input *)input)->noise = (uint16_t)(frame * *(const uint32_t *)user);
        ((yard_input *)input)->x = (int8_t) * (const uint32_t *)user;
    }
}

START_TEST(a_resting_stack_neither_shivers_nor_costs_anything) {
    init_yard(2, rough);
    rtk_world_settings settings = rtk_world_get_settings(test.def.world);
    settings.sleep = _i == 1;
    assert_ok(rtk_world_set_settings(test.def.world, &settings));
    move_to(test.def.world, test.state.players[1].ball, RTK_INT(-20), 0);
    test.client_def.read_input =
        steer_second_ball; /* its changes keep the first client rewinding */
    test.client_def.user = &(uint32_t){0};
    rig_start(&test);
    rig_run(&test, 3);
    guest *one = &test.guests[0];
    uint64_t bytes = rig_peer(&test, one).stats.sent_bytes;
    rig_run(&test, 2);
    /* Sixty tick packets and thirty empty updates. */
    ck_assert_uint_lt(rig_peer(&test, one).stats.sent_bytes - bytes,
                      UINT64_C(2) * (60 * 14 + 30 * 16));

    test.guests[0].client->def.user = test.guests[1].client->def.user = &(uint32_t){1};
    rtk_body_state top = state_in(guest_world(one), test.state.crates[3]);
    const rtk_tolerance still = {RTK_MILLI(1) / 10, RTK_MILLI(1), RTK_MILLI(2), RTK_MILLI(2)};
    uint64_t before = rollbacks(one);
    for (int round = 0; round < 180; round++) {
        rig_round(&test);
        rtk_body_state now = state_in(guest_world(one), test.state.crates[3]);
        ck_assert(rtk_states_are_close(&now, &top, &still));
    }
    ck_assert_uint_gt(rollbacks(one) + rollbacks(&test.guests[1]), before + 50);
    rig_destroy(&test);
}
END_TEST

/* Whole scenes */

static void script_then_rest(void *input, uint64_t frame, rtk_seat seat, void *user) {
    if (frame < *(const uint64_t *)user) {
        *(match_stick *)input = match_script(1, seat, frame);
    }
}

static bool all_asleep(const rtk_world *world) {
    return rtk_world_get_stats(world).simulated_bodies == 0;
}

/* Without it, a perfect ball would roll for ever. */
static void damp_players(void) {
    for (uint32_t seat = 0; seat < scene.state.seats; seat++) {
        rtk_body_properties properties;
        assert_ok(
            rtk_body_get_properties(scene.world, scene.state.players[seat].body, &properties));
        properties.angular_damping = RTK_INT(2);
        assert_ok(
            rtk_body_set_properties(scene.world, scene.state.players[seat].body, &properties));
    }
}

START_TEST(the_party_keeps_its_budget_and_comes_to_rest_where_the_host_does) {
    static const uint32_t round_trips[] = {100000, 200000, 100000};
    static const uint32_t budgets[] = {30000, 30000, 4000};
    rtk_conditions conditions = rough;
    conditions.round_trip_us = round_trips[_i];
    rig_init_scene(&test, "scenes/party.scene", &scene, conditions);
    damp_players();
    uint64_t last_input = long_tests() ? 3600 : 300;
    test.def.mode = RTK_MODE_STATE;
    test.def.interest.budget = budgets[_i];
    test.client_def.read_input = script_then_rest;
    test.client_def.user = &last_input;
    rig_start(&test);
    for (uint64_t frame = 120; frame <= last_input; frame += 120) {
        uint64_t bytes = rig_peer(&test, &test.guests[0]).stats.sent_bytes;
        rig_run(&test, 2);
        bytes = rig_peer(&test, &test.guests[0]).stats.sent_bytes - bytes;
        ck_assert_uint_le(bytes / 2, budgets[_i] + budgets[_i] / 16);
    }
    for (int second = 0; second < 60 && !all_asleep(scene.world); second++) {
        rig_run(&test, 1);
    }
    ck_assert(all_asleep(scene.world));
    rig_run(&test, 3);
    for (int i = 0; i < 4; i++) {
        ck_assert_uint_ge(rig_assert_converged(&test, &test.guests[i]), 50);
    }
    rig_destroy(&test);
}
END_TEST

START_TEST(a_late_joiner_and_a_new_level_start_from_nothing) {
    init_yard(2, rough);
    test.def.start_players = 1;
    rig_start(&test);
    rig_run(&test, 1);
    guest *late = rig_join(&test);
    rig_run(&test, 2);
    ck_assert_uint_eq(rig_assert_converged(&test, late), 11);
    ck_assert_uint_eq(guest_state(late)->players[0].joins, 0); /* it was there before */

    rtk_world *world;
    yard_state state;
    assert_ok(yard_create(2, RIG_FPS, NULL, &world, &state));
    assert_ok(rtk_body_destroy(world, state.crates[3]));
    state.level = 2;
    assert_ok(rtk_host_replace_world(test.host, world, &state));
    rtk_world_destroy(world);
    rig_run(&test, 3);
    for (int i = 0; i < 2; i++) {
        ck_assert_uint_eq(rig_assert_converged(&test, &test.guests[i]), 10);
        ck_assert_uint_eq(guest_state(&test.guests[i])->level, 2);
        ck_assert_uint_eq(test.guests[i].events.count[RTK_NET_WORLD_REPLACED], 1);
        ck_assert_uint_eq(guest_stats(&test.guests[i]).repairs, 0);
    }
    rig_finish(&test);
    rig_destroy(&test);
}
END_TEST

/* Bad updates */

typedef struct forgery {
    int64_t frames_ahead;
    uint32_t handle, age;
    int64_t metres;
} forgery;

static bool is_taken(const guest *one, forgery lie) {
    replica_receiver *host = one->client->receiver;
    sample body = {.values[AT_ROTATION + 3] = QUAT_ONE};
    body.values[AT_CENTER] = lie.metres * (1 << RTK_FINE_BITS);
    update_header header = {host->taken.newest + 1, host->frame + (uint64_t)lie.frames_ahead,
                            host->taken.news, 0};
    uint8_t bytes[256];
    bit_writer writer = {.data = bytes, .capacity = sizeof bytes};
    rtk_put_update_header(&writer, &header);
    rtk_put_number(&writer, 2, COUNTER_ORDER);
    put_flag(&writer, true);
    rtk_put_number(&writer, lie.handle, HANDLE_ORDER);
    rtk_put_bits(&writer, 15, VERSION_BITS);
    rtk_put_bits(&writer, lie.age, VERSION_BITS);
    rtk_put_sample(&writer, &host->layout, RIG_FPS, NULL, &body);
    rtk_put_bits(&writer, 0, 2);
    bit_reader reader = {.data = bytes, .size = rtk_finish_writing(&writer)};
    return rtk_receiver_read_update(host, &reader, host->frame);
}

START_TEST(bad_updates_are_dropped_whole_and_not_acknowledged) {
    init_yard(1, perfect);
    rig_start(&test);
    rig_run(&test, 2);
    guest *one = &test.guests[0];
    const uint32_t floor = 1; /* the handle of a body that has only ever had version 0 */
    int64_t acknowledged = one->client->receiver->taken.newest;
    uint64_t before = rollbacks(one);
    ck_assert(!is_taken(one, (forgery){.frames_ahead = -2, .handle = floor}));
    ck_assert(!is_taken(one, (forgery){.handle = 500}));
    ck_assert(!is_taken(one, (forgery){.handle = floor, .age = 3}));
    ck_assert(!is_taken(one, (forgery){.handle = floor, .metres = 40000}));
    ck_assert_int_eq(one->client->receiver->taken.newest, acknowledged);
    rig_run(&test, 0.5);
    ck_assert_uint_eq(rollbacks(one), before);
    rig_assert_converged(&test, one);
    ck_assert(is_taken(one, (forgery){.handle = floor}));
    rig_destroy(&test);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, bodies_enter_and_leave_by_their_bounds_with_hysteresis);
    tcase_add_test(tests, relevance_follows_joints_but_not_through_the_ground);
    tcase_add_test(tests, a_players_character_moves_in_the_next_frame);
    tcase_add_test(tests, a_kinematic_body_is_predicted_to_stop_at_its_target);
    tcase_add_loop_test(tests, a_disabled_body_stays_in_the_view_which_reports_it, 0, 4);
    tcase_add_test(tests, an_interpolated_body_ends_where_the_hosts_does);
    tcase_add_test(tests, changes_and_game_state_arrive_through_heavy_loss);
    tcase_add_test(tests, a_predicted_shot_is_confirmed_without_a_flicker_or_denied);
    tcase_add_loop_test(tests, a_body_moved_on_a_client_is_pulled_back_and_the_host_never_knows, 0,
                        3);
    tcase_add_test(tests, the_game_can_judge_what_is_close);
    tcase_add_test(tests, the_rewind_starts_from_the_earliest_of_several_mismatches);
    tcase_add_test(tests, an_interpolated_body_trails_smoothly_and_causes_no_rewind);
    tcase_add_loop_test(tests, a_resting_stack_neither_shivers_nor_costs_anything, 0, 2);
    tcase_add_loop_test(tests, the_party_keeps_its_budget_and_comes_to_rest_where_the_host_does, 0,
                        3);
    tcase_add_test(tests, a_late_joiner_and_a_new_level_start_from_nothing);
    tcase_add_test(tests, bad_updates_are_dropped_whole_and_not_acknowledged);
}
