/* A playing host takes the islands that its own client has already simulated. Remote clients borrow
 * nothing, so their agreement shows that it is exact. */
#include "engine/base/memory.h"
#include "match/match.h"
#include "tests/net/rig.h"

static const char *const scenes[] = {"scenes/party.scene", "scenes/courts.scene"};

/* The share of the host's bodies that it did not simulate, in per cent. */
static uint64_t play(rig *test, uint64_t frames) {
    uint64_t reused = 0;
    uint64_t all = 0;
    while (rig_frame(test) < frames) {
        uint64_t before = rig_frame(test);
        rig_round(test);
        rtk_step_stats step = rtk_world_get_stats(test->def.world);
        uint64_t steps = rig_frame(test) - before; /* only the last is seen */
        reused += steps > 0 ? step.reused_bodies : 0;
        all += steps * (step.reused_bodies + step.simulated_bodies);
    }
    return all > 0 ? 100 * reused / all : 0;
}

static void finish(rig *test) {
    rig_finish(test);
    ck_assert_uint_eq(test->events.count[RTK_NET_DESYNC], 0);
    rig_destroy(test);
}

START_TEST(the_host_reuses_most_of_what_its_player_has_simulated) {
    rig test;
    match game;
    rig_init_scene(&test, scenes[_i], &game, rough);
    test.def.start_players = 2;
    test.def.hash_interval = 1;
    rig_host(&test);
    rig_join_locally(&test);
    rig_start(&test);
    uint64_t share = play(&test, (uint64_t)test_size(150, 3000));
    ck_assert_uint_gt(share, 50);
    finish(&test);
}
END_TEST

START_TEST(borrowing_is_exact_at_any_tick_rate_with_bodies_that_come_and_go) {
    static const uint32_t rates[] = {10, 30, 60, 144};
    rig test;
    rig_init(&test, 3, rough);
    rtk_world_destroy(test.def.world);
    assert_ok(yard_create(3, rates[_i], NULL, &test.def.world, &test.state));
    test.def.hash_interval = 1;
    test.client_def.read_input = yard_script_with_shots;
    rig_host(&test);
    rig_join_locally(&test);
    rig_start(&test);
    uint64_t share = play(&test, 300);
    ck_assert_uint_gt(share, 20);
    finish(&test);
}
END_TEST

START_TEST(a_fault_on_the_hosts_player_does_not_reach_the_host) {
    rig test;
    rig_init(&test, 2, rough);
    rig_host(&test);
    guest *local = rig_join_locally(&test);
    rig_start(&test);
    rig_run(&test, 1);
    rtk_id ball = test.state.players[0].ball;
    rtk_vec3 up = {0, RTK_INT(2), 0};
    if (_i == 0) {
        assert_ok(rtk_client_corrupt(local->client, ball, up));
    } else { /* as a tick that is not deterministic would */
        assert_ok(rtk_body_set_velocity(guest_world(local), ball, up, up));
    }
    rig_run(&test, 2);
    ck_assert_uint_eq(guest_stats(local).desyncs, 1);
    ck_assert_uint_eq(guest_stats(&test.guests[1]).desyncs, 0);
    rig_finish(&test);
    rig_destroy(&test);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_host_reuses_most_of_what_its_player_has_simulated, 0,
                        COUNT_OF(scenes));
    tcase_add_loop_test(tests, borrowing_is_exact_at_any_tick_rate_with_bodies_that_come_and_go, 0,
                        4);
    tcase_add_loop_test(tests, a_fault_on_the_hosts_player_does_not_reach_the_host, 0, 2);
}
