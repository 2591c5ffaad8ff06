/* Turns that few matches take. */
#include <retick/joint.h>
#include <retick/view.h>

#include "net/client/client.h"
#include "tests/net/rig.h"

enum {
    FRAME_OF_CHANGE = 60,
    LINKS = YARD_CRATES - 1,
    NEW_TAG = 42,
};

static rig test;
static rtk_id joints[LINKS];

static void init_yard(int mode) {
    rig_init(&test, 2, rough);
    test.def.mode = (rtk_net_mode)mode;
    test.def.start_players = 1;
    test.client_def.read_input = idle_script;
}

START_TEST(a_match_can_end_in_the_lobby) {
    init_yard(_i);
    test.def.start_players = 0;
    rig_host(&test);
    guest *one = rig_join(&test);
    rig_run(&test, 1);
    ck_assert_int_eq(guest_info(one).phase, RTK_PHASE_LOBBY);
    rig_finish(&test);
    ck_assert_int_eq(guest_info(one).phase, RTK_PHASE_ENDED);
    ck_assert_uint_eq(rig_frame(&test), 0);
    rig_destroy(&test);
}
END_TEST

START_TEST(one_who_joins_after_the_end_sees_how_it_ended) {
    init_yard(_i);
    rig_start(&test);
    rig_run(&test, 1);
    rig_finish(&test);
    guest *late = rig_join(&test);
    rig_run(&test, 2);
    ck_assert_int_eq(guest_info(late).phase, RTK_PHASE_ENDED);
    rig_finish(&test);
    ck_assert_uint_eq(guest_state(late)->players[0].ball, test.state.players[0].ball);
    ck_assert(rtk_body_exists(guest_world(late), test.state.players[0].ball));
    rig_destroy(&test);
}
END_TEST

START_TEST(a_level_without_a_state_keeps_the_whole_of_it) {
    init_yard(_i);
    test.state.level = 5;
    rig_start(&test);
    rtk_world *level = NULL;
    yard_state unused;
    rtk_id added = 0;
    assert_ok(yard_create(2, RIG_FPS, NULL, &level, &unused));
    assert_ok(yard_add_box(level, RTK_BODY_STATIC, rtk_vec3_make(RTK_ONE, RTK_ONE, RTK_ONE),
                           rtk_vec3_make(RTK_INT(5), 0, 0), &added));
    assert_ok(rtk_host_replace_world(test.host, level, NULL));
    rtk_world_destroy(level);
    rig_run(&test, 3);
    ck_assert(rtk_body_exists(guest_world(&test.guests[0]), added));
    ck_assert_uint_eq(guest_state(&test.guests[0])->level, 5);
    rig_finish(&test);
    rig_destroy(&test);
}
END_TEST

START_TEST(a_goodbye_keeps_its_reason_although_the_other_side_still_talks) {
    rig_init(&test, 2, (rtk_conditions){.round_trip_us = 200000});
    rig_start(&test);
    guest *kicked = &test.guests[0];
    assert_ok(rtk_host_kick(test.host, guest_info(kicked).peer));
    assert_ok(rtk_client_send_message(kicked->client, "wait", 4));
    rtk_client_leave(test.guests[1].client);
    assert_ok(rtk_host_send_message(test.host, 0, "wait", 4));
    rig_run(&test, 1);
    ck_assert_int_eq(guest_info(kicked).reason, RTK_KICKED);
    ck_assert_uint_eq(test.events.count[RTK_NET_LEFT], 2);
    ck_assert_int_eq(test.events.last[RTK_NET_LEFT].reason, RTK_OK);
    rig_destroy(&test);
}
END_TEST

static void win_at_the_last_moment(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)user;
    yard_state *yard = state;
    if (world == test.def.world && rtk_frame_number(frame) + 1 == test.def.last_frame) {
        rtk_pose podium = {rtk_vec3_make(0, RTK_INT(9), 0), rtk_quat_identity()};
        assert_ok(rtk_body_teleport(world, yard->players[0].ball, podium));
        assert_ok(rtk_body_destroy(world, yard->players[1].ball));
        yard->level++;
    }
}

START_TEST(what_the_last_frame_decides_reaches_a_client_in_state_mode) {
    init_yard(RTK_MODE_STATE);
    test.def.game.after_step = win_at_the_last_moment;
    test.def.last_frame = FRAME_OF_CHANGE + (uint64_t)_i;
    rig_start(&test);
    const guest *one = &test.guests[0];
    rtk_view *view = NULL;
    assert_ok(rtk_view_create(rtk_client_timeline(one->client), NULL, &view));
    assert_ok(rtk_view_update(view, RTK_ONE, 0));
    rig_run_to(&test, test.def.last_frame);
    rig_finish(&test);
    ck_assert_uint_eq(guest_state(one)->level, 2);
    rig_assert_converged(&test, one);
    assert_ok(rtk_world_validate(guest_world(one), NULL));

    rtk_pose drawn;
    assert_ok(rtk_view_update(view, RTK_ONE, 0));
    assert_ok(rtk_view_update(view, RTK_ONE, 10000000));
    assert_ok(rtk_view_get_pose(view, test.state.players[0].ball, &drawn));
    ck_assert_int_eq(drawn.position.y, RTK_INT(9));
    rtk_view_destroy(view);
    rig_destroy(&test);
}
END_TEST

static void rework_chain(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)state;
    (void)user;
    rtk_joint_def def;
    if (world != test.def.world) {
        return;
    }
    if (rtk_frame_number(frame) == FRAME_OF_CHANGE) {
        assert_ok(rtk_joint_destroy(world, joints[0]));
    } else if (rtk_frame_number(frame) == (uint64_t)2 * FRAME_OF_CHANGE) {
        assert_ok(rtk_joint_get(world, joints[LINKS - 1], &def));
        def.tag = NEW_TAG;
        assert_ok(rtk_joint_set(world, def.id, &def));
    }
}

START_TEST(one_joint_goes_and_another_changes_in_state_mode) {
    init_yard(RTK_MODE_STATE);
    test.def.game.after_step = rework_chain;
    rtk_joint_def def = rtk_joint_defaults();
    def.kind = RTK_JOINT_DISTANCE;
    for (uint32_t i = 0; i < LINKS; i++) {
        def.body_a = test.state.crates[i];
        def.body_b = test.state.crates[i + 1];
        assert_ok(rtk_joint_create(test.def.world, &def, &joints[i]));
    }
    rig_start(&test);
    rig_run_to(&test, (uint64_t)3 * FRAME_OF_CHANGE);
    const rtk_world *world = guest_world(&test.guests[0]);
    ck_assert(!rtk_joint_exists(world, joints[0]));
    ck_assert_uint_eq(rtk_world_joints(world, NULL, 0), LINKS - 1);
    assert_ok(rtk_joint_get(world, joints[LINKS - 1], &def));
    ck_assert_uint_eq(def.tag, NEW_TAG);
    rig_destroy(&test);
}
END_TEST

/* Turns every command into one for a frame that will never come. */
static bool postpone(tapped_message *message, void *user) {
    (void)user;
    static const uint8_t bytes[RTK_MAX_COMMAND_SIZE] = {0};
    if (message->channel == RTK_CHANNEL_RELIABLE && message->data[0] == MESSAGE_COMMAND) {
        bit_writer writer = {.data = message->data, .capacity = sizeof message->data};
        rtk_put_bits(&writer, MESSAGE_COMMAND, 8);
        put_value(&writer, FRAME_LIMIT);
        put_value(&writer, 0);
        put_rest(&writer, bytes, sizeof bytes);
        message->size = rtk_finish_writing(&writer);
    }
    return false;
}

START_TEST(a_host_cannot_heap_up_commands_on_a_client) {
    init_yard(RTK_MODE_INPUTS);
    test.client_def.max_snapshot_bytes = 10000;
    rig_start(&test);
    guest *one = &test.guests[0];
    one->tap.inspect = postpone;
    for (uint32_t sent = 0; sent <= 10000 / RTK_MAX_COMMAND_SIZE + 1; sent++) {
        assert_ok(rtk_host_send_command(test.host, "x", 1));
        rig_round(&test);
    }
    rig_run(&test, 1);
    ck_assert_int_eq(guest_info(one).reason, RTK_LIMIT_REACHED);
    rig_destroy(&test);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_match_can_end_in_the_lobby, 0, 2);
    tcase_add_loop_test(tests, one_who_joins_after_the_end_sees_how_it_ended, 0, 2);
    tcase_add_loop_test(tests, a_level_without_a_state_keeps_the_whole_of_it, 0, 2);
    tcase_add_loop_test(tests, what_the_last_frame_decides_reaches_a_client_in_state_mode, 0, 4);
    tcase_add_test(tests, a_goodbye_keeps_its_reason_although_the_other_side_still_talks);
    tcase_add_test(tests, one_joint_goes_and_another_changes_in_state_mode);
    tcase_add_test(tests, a_host_cannot_heap_up_commands_on_a_client);
}
