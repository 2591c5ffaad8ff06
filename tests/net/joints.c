/* Every kind of joint, and ragdolls, in state mode. */
#include <string.h>

#include <retick/ragdoll.h>

#include "match/match.h"
#include "tests/net/rig.h"

enum {
    MOST_JOINTS = 128
};

static rig test;
static match scene;

static void start(const char *path) {
    rig_init_scene(&test, path, &scene, rough);
    test.def.mode = RTK_MODE_STATE;
    test.client_def.read_input = idle_script;
}

static bool same_drives(rtk_joint_limit limit, rtk_joint_motor motor, rtk_joint_spring spring,
                        const rtk_joint_axis *other) {
    return limit.lower == other->limit.lower && limit.upper == other->limit.upper &&
           limit.enabled == other->limit.enabled && motor.speed == other->motor.speed &&
           motor.max_force == other->motor.max_force &&
           memcmp(&spring, &other->spring, sizeof spring) == 0;
}

static void assert_same_axes(const rtk_world *client, rtk_id id) {
    for (rtk_axis axis = RTK_AXIS_X; axis <= RTK_AXIS_SWING_Z; axis++) {
        rtk_joint_axis own;
        rtk_joint_axis hosts;
        assert_ok(rtk_joint_get_axis(client, id, axis, &own));
        assert_ok(rtk_joint_get_axis(scene.world, id, axis, &hosts));
        ck_assert(same_drives(own.limit, own.motor, own.spring, &hosts));
        ck_assert_int_eq(own.max_spring_force, hosts.max_spring_force);
    }
}

static void assert_same_joints(const rtk_world *client) {
    rtk_id ids[MOST_JOINTS];
    uint32_t count = rtk_world_joints(scene.world, ids, MOST_JOINTS);
    ck_assert(count > 0 && count <= MOST_JOINTS && rtk_world_joints(client, NULL, 0) == count);
    for (uint32_t i = 0; i < count; i++) {
        rtk_joint_def own;
        rtk_joint_def hosts;
        assert_ok(rtk_joint_get(client, ids[i], &own));
        assert_ok(rtk_joint_get(scene.world, ids[i], &hosts));
        rtk_joint_axis drives = {
            .limit = hosts.limit, .motor = hosts.motor, .spring = hosts.spring};
        ck_assert(same_drives(own.limit, own.motor, own.spring, &drives));
        ck_assert(own.kind == hosts.kind && own.ratio == hosts.ratio &&
                  own.count_turns == hosts.count_turns);
        ck_assert_int_eq(own.max_spring_force, hosts.max_spring_force);
        ck_assert_mem_eq(&own.target, &hosts.target, sizeof own.target);
        if (hosts.kind == RTK_JOINT_GENERAL) {
            assert_same_axes(client, ids[i]);
        }
    }
}

static rtk_joint_def first_joint_that(bool (*suits)(const rtk_joint_def *def)) {
    rtk_id ids[MOST_JOINTS];
    uint32_t count = rtk_world_joints(scene.world, ids, MOST_JOINTS);
    rtk_joint_def def = rtk_joint_defaults();
    for (uint32_t i = 0; i < count && !suits(&def); i++) {
        assert_ok(rtk_joint_get(scene.world, ids[i], &def));
    }
    ck_assert(suits(&def));
    return def;
}

static bool is_winch(const rtk_joint_def *def) {
    return def->count_turns;
}

static bool is_general(const rtk_joint_def *def) {
    return def->kind == RTK_JOINT_GENERAL;
}

static void stiffen_table(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)state;
    (void)user;
    if (world == scene.world && rtk_frame_number(frame) == 100) {
        rtk_joint_axis stiff = {.spring.hertz = RTK_INT(9), .max_spring_force = RTK_INT(900)};
        assert_ok(rtk_joint_set_axis(world, first_joint_that(is_general).id, RTK_AXIS_Y, &stiff));
    }
}

/* The winch stops at two and a half turns, so one who comes late cannot have counted them. */
START_TEST(machines_reach_a_player_and_a_late_spectator_whole) {
    start("scenes/machines.scene");
    test.def.game.after_step = stiffen_table;
    rig_start(&test);
    rig_run(&test, 8);
    test.client_def.players = 0;
    guest *spectator = rig_join(&test);
    rig_run(&test, 1);
    assert_ok(rtk_host_set_watched_seat(test.host, guest_info(spectator).peer, 0));
    rig_run(&test, 3);
    rtk_id winch = first_joint_that(is_winch).id;
    for (uint32_t i = 0; i < test.count; i++) {
        const rtk_world *client = guest_world(&test.guests[i]);
        assert_same_joints(client);
        rtk_joint_state state;
        assert_ok(rtk_joint_get_state(client, winch, &state));
        ck_assert_double_eq_tol(state.position / 65536.0, RTK_DEGREES(900) / 65536.0, 0.1);
    }
    rig_destroy(&test);
}
END_TEST

START_TEST(ragdolls_hold_together_on_a_client) {
    start("scenes/ragdoll.scene");
    rig_start(&test);
    rig_run(&test, 6);
    const rtk_world *client = guest_world(&test.guests[0]);
    assert_same_joints(client);
    rtk_id ids[MOST_JOINTS];
    uint32_t count = rtk_world_joints(client, ids, MOST_JOINTS);
    for (uint32_t i = 0; i < count; i++) {
        rtk_joint_def def;
        rtk_joint_state state;
        assert_ok(rtk_joint_get(client, ids[i], &def));
        assert_ok(rtk_joint_get_state(client, ids[i], &state));
        ck_assert(def.kind > RTK_JOINT_HINGE ||
                  rtk_vec3_distance(state.anchor_a, state.anchor_b) < RTK_MILLI(20));
    }
    rig_destroy(&test);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, machines_reach_a_player_and_a_late_spectator_whole);
    tcase_add_test(tests, ragdolls_hold_together_on_a_client);
}
