/* Reconnection and host migration, case by case. migration_sweep.c has the many seeded matches. */
#include "tests/net/party.h"
#include "tests/support/meter.h"

static party *start_party(uint32_t players, int seed) {
    party *test = party_create(players, (uint64_t)seed + 1);
    party_start(test);
    party_run(test, SECOND + party_draw(test, SECOND));
    return test;
}

static void assert_migrations(const party *test, uint32_t count) {
    for (const machine *one = test->machines; one < test->machines + test->count; one++) {
        if (!one->gone) {
            ck_assert_uint_eq(machine_stats(one).migrations, count);
        }
    }
}

static uint32_t departures_of(const machine *one) {
    return machine_state(one)->departures[rtk_client_seat(one->player->client, 0)];
}

static void assert_same_seats(const machine *one) {
    ck_assert_int_eq(machine_info(one).phase, RTK_PHASE_PLAYING);
    ck_assert_uint_eq(machine_info(one).seats, one->admitted.seats);
    rtk_ticket ticket = machine_info(one).ticket;
    ck_assert_mem_eq(&ticket, &one->admitted.ticket, sizeof ticket);
}

static void finish(party *test) {
    party_finish(test);
    party_destroy(test);
}

static machine *heir_of(party *test) {
    machine *one = test->machines;
    while (one->gone || machine_info(one).peer != rtk_host_get_info(party_host(test)).successor) {
        ck_assert_ptr_ne(++one, test->machines + test->count);
    }
    return one;
}

static void cut_off(party *test, machine *one, uint64_t duration_us) {
    party_set_fault(test, one, RTK_FAULT_OUTAGE);
    party_run(test, duration_us);
    party_set_fault(test, one, RTK_FAULT_NONE);
}

/* Reconnecting */

START_TEST(a_client_with_a_new_address_gets_back_to_its_seat) {
    party *test = party_create(3, (uint64_t)_i + 1);
    test->def.host.migrate = _i % 2 == 0;
    party_start(test);
    party_run(test, party_draw(test, SECOND));
    machine *moved = &test->machines[1 + _i / 2 % 2];
    party_set_fault(test, moved, RTK_FAULT_NEW_ADDRESS);
    party_run(test, 3 * SECOND);
    ck_assert_uint_eq(moved->events[RTK_NET_RECONNECTED], 1);
    ck_assert_uint_eq(machine_stats(moved).reconnections, 1);
    ck_assert_uint_eq(moved->events[RTK_NET_REPAIRED] + departures_of(moved), 0);
    assert_same_seats(moved);
    assert_migrations(test, 0);
    finish(test);
}
END_TEST

START_TEST(a_client_in_state_mode_reconnects_too) {
    party *test = party_create(2, (uint64_t)_i + 1);
    test->def.host.migrate = false;
    test->def.host.mode = RTK_MODE_STATE;
    party_start(test);
    party_run(test, party_draw(test, SECOND));
    machine *moved = &test->machines[1];
    moved->may_go_back = true; /* it starts again from a checkpoint */
    party_set_fault(test, moved, RTK_FAULT_NEW_ADDRESS);
    party_run(test, 4 * SECOND);
    test->quiet = true;
    party_run(test, SECOND);
    ck_assert_uint_eq(moved->events[RTK_NET_RECONNECTED], 1);
    assert_same_seats(moved);
    ck_assert_uint_lt(rtk_host_get_info(party_host(test)).frame, moved->confirmed + 30);
    const party_state *hosts = rtk_timeline_state(rtk_host_timeline(party_host(test)));
    ck_assert_uint_eq(hosts->heard[1], moved->sent);
    ck_assert_uint_eq(hosts->out_of_turn, 0);
    party_destroy(test);
}
END_TEST

START_TEST(a_client_that_the_host_gave_up_comes_back_by_its_ticket) {
    party *test = party_create(3, (uint64_t)_i + 1);
    test->def.host.timeout_us = 2000000;
    party_start(test);
    machine *lost = &test->machines[2];
    cut_off(test, lost, 3 * SECOND + party_draw(test, 3 * SECOND));
    party_run(test, 3 * SECOND);
    assert_same_seats(lost);
    ck_assert_uint_eq(departures_of(lost), 1);
    finish(test);
}
END_TEST

START_TEST(a_kicked_client_stays_out) {
    party *test = start_party(3, _i);
    machine *kicked = heir_of(test);
    kicked->may_close = true;
    /* In half of the runs it never hears the host say so. */
    if (_i % 2 == 1) {
        party_set_fault(test, kicked, RTK_FAULT_NEW_ADDRESS);
    }
    assert_ok(rtk_host_kick(party_host(test), machine_info(kicked).peer));
    party_run(test, 4 * SECOND);
    ck_assert_int_eq(machine_info(kicked).phase, RTK_PHASE_CLOSED);
    ck_assert_int_eq(machine_info(kicked).reason, _i % 2 == 0 ? RTK_KICKED : RTK_NOT_YOUR_SEAT);
    assert_migrations(test, 0);
    finish(test);
}
END_TEST

/* Who may take over */

START_TEST(a_client_that_is_cut_off_does_not_take_over) {
    party *test = start_party(2 + (uint32_t)_i % 3, _i);
    machine *heir = heir_of(test);
    cut_off(test, heir, party_draw(test, 7 * SECOND));
    party_run(test, 3 * SECOND);
    ck_assert_ptr_null(rtk_client_host(heir->player->client));
    assert_migrations(test, 0);
    assert_same_seats(heir);
    finish(test);
}
END_TEST

START_TEST(the_last_player_takes_over_only_from_a_host_that_is_known_to_have_gone) {
    party *test = start_party(2, _i);
    machine *last = &test->machines[1];
    last->may_close = _i == 2;
    if (_i == 0) {
        party_quit(test, test->machines);
    } else {
        party_set_fault(test, test->machines, _i == 1 ? RTK_FAULT_CRASH : RTK_FAULT_OUTAGE);
    }
    party_run(test, 11 * SECOND);
    if (last->may_close) {
        ck_assert_int_eq(machine_info(last).reason, RTK_HOST_LOST);
        party_destroy(test);
        return;
    }
    ck_assert_int_eq(machine_info(last).role, RTK_ROLE_HOST);
    ck_assert(last->last[RTK_NET_HOST_CHANGED].local);
    ck_assert_ptr_eq(rtk_client_host(last->player->client), party_host(test));
    finish(test);
}
END_TEST

START_TEST(the_second_in_line_takes_over_if_the_first_is_lost_too) {
    party *test = start_party(5, _i);
    const rtk_host *old = party_host(test);
    machine *heir = heir_of(test);
    rtk_simnet_fault fault = _i % 2 == 0 ? RTK_FAULT_CRASH : RTK_FAULT_OUTAGE;
    party_set_fault(test, test->machines, fault);
    party_run(test, party_draw(test, 2 * SECOND)); /* at any point of its taking over */
    old = party_hosting_machine(test) == heir ? party_host(test) : old;
    party_set_fault(test, heir, fault);
    test->machines[0].gone = heir->gone = true;
    party_await_new_host(test, old);
    finish(test);
}
END_TEST

START_TEST(only_input_mode_over_a_transport_that_redials_can_migrate) {
    party *test = party_create(2, 1);
    rtk_host *host = NULL;
    ck_assert_int_eq(rtk_host_create(&test->def.host, &host), RTK_CANNOT_MIGRATE);
    test->def.host.mode = RTK_MODE_STATE;
    ck_assert_int_eq(rtk_rig_create(&test->def, &test->rig), RTK_CANNOT_MIGRATE);

    rtk_simnet *network = NULL;
    rtk_client *client = NULL;
    assert_ok(rtk_simnet_create(NULL, &network));
    assert_ok(rtk_simnet_dial(network, &test->client_def.transport));
    test->client_def.transport.redialler = NULL;
    assert_ok(rtk_client_create(&test->client_def, &client));
    ck_assert_int_eq(rtk_client_stand_by(client), RTK_CANNOT_MIGRATE);
    ck_assert_int_eq(rtk_client_stand_by(NULL), RTK_BAD_ARGUMENT);
    ck_assert_ptr_null(rtk_client_host(client));
    rtk_client_destroy(client);
    rtk_simnet_destroy(network);
    party_destroy(test);
}
END_TEST

/* Afterwards */

START_TEST(a_host_that_was_cut_off_comes_back_as_a_player) {
    party *test = start_party(3 + (uint32_t)_i % 2, _i);
    machine *former = test->machines;
    former->may_go_back = true;
    cut_off(test, former, 3 * SECOND + party_draw(test, 14 * SECOND));
    party_run(test, 5 * SECOND);
    assert_migrations(test, 1);
    assert_same_seats(former);
    ck_assert_int_eq(machine_info(former).role, RTK_ROLE_PLAYER);
    ck_assert_uint_eq(machine_info(test->machines + 1).taken, (1U << test->count) - 1);
    finish(test);
}
END_TEST

START_TEST(a_short_outage_of_the_host_leaves_one_match) {
    party *test = start_party(3 + (uint32_t)_i % 2, _i);
    test->machines[0].may_go_back = true;
    uint64_t outage_us = party_draw(test, 3 * SECOND);
    cut_off(test, test->machines, outage_us);
    party_run(test, 6 * SECOND);
    if (outage_us < SECOND) {
        assert_migrations(test, 0);
    }
    for (uint32_t i = 0; i < test->count; i++) {
        assert_same_seats(&test->machines[i]);
    }
    finish(test);
}
END_TEST

START_TEST(a_host_that_crashed_comes_back_by_its_ticket_and_newcomers_join) {
    party *test = start_party(3, _i);
    const rtk_host *old = party_host(test);
    party_set_fault(test, test->machines, RTK_FAULT_CRASH);
    party_await_new_host(test, old);
    machine *newcomer = party_join(test, 2);
    party_run(test, SECOND);
    test->client_def.ticket = test->machines[0].admitted.ticket;
    machine *former = party_join(test, 1);
    party_run(test, 3 * SECOND);
    ck_assert_uint_eq(machine_info(former).seats, test->machines[0].admitted.seats);
    ck_assert_uint_eq(machine_info(newcomer).seats, RTK_SEAT_BIT(3) | RTK_SEAT_BIT(4));
    finish(test);
}
END_TEST

START_TEST(a_match_ends_on_its_last_frame_whenever_the_host_is_lost) {
    party *test = party_create(3, (uint64_t)_i + 1);
    test->def.host.last_frame = 60;
    test->quiet = true;
    party_start(test);
    party_run(test, 700000 + party_draw(test, 400000));
    if (_i % 2 == 0) {
        party_quit(test, test->machines);
    } else {
        party_set_fault(test, test->machines, RTK_FAULT_CRASH);
    }
    party_run(test, 4 * SECOND);
    for (uint32_t i = 1; i < test->count; i++) {
        ck_assert_int_eq(machine_info(&test->machines[i]).phase, RTK_PHASE_ENDED);
        ck_assert_uint_eq(machine_info(&test->machines[i]).checked.frame, 60);
    }
    ck_assert_uint_eq(machine_info(&test->machines[1]).checked.hash,
                      machine_info(&test->machines[2]).checked.hash);
    party_destroy(test);
}
END_TEST

/* Hidden browser tabs, which are updated about once a second */

static uint64_t stalls_of_others(const party *test, const machine *hidden) {
    uint64_t ticks = 0;
    for (const machine *one = test->machines; one < test->machines + test->count; one++) {
        ticks += one != hidden && !one->gone ? machine_stats(one).stalled_ticks : 0;
    }
    return ticks;
}

static void hide(party *test, machine *one) {
    one->period_us = SECOND - 50000 + party_draw(test, 100000);
}

static void show(party *test, machine *one) {
    one->period_us = 0;
    party_run(test, 3 * SECOND);
    assert_same_seats(one);
}

START_TEST(a_hidden_client_stalls_nobody_and_keeps_its_seat) {
    party *test = start_party(3, _i);
    machine *hidden = heir_of(test);
    hide(test, hidden);
    party_run(test, _i == 0 ? 100 * SECOND : 10 * SECOND);
    ck_assert_ptr_ne(heir_of(test), hidden);
    show(test, hidden);
    ck_assert_uint_eq(stalls_of_others(test, hidden), 0);
    ck_assert_uint_eq(departures_of(hidden) + hidden->events[RTK_NET_REPAIRED], 0);
    assert_migrations(test, 0);
    finish(test);
}
END_TEST

START_TEST(a_hidden_client_follows_a_change_of_host) {
    party *test = start_party(4, _i);
    machine *hidden = heir_of(test);
    hide(test, hidden);
    party_run(test, 2 * SECOND + party_draw(test, SECOND));
    if (_i % 2 == 0) {
        party_quit(test, test->machines);
    } else {
        party_set_fault(test, test->machines, RTK_FAULT_CRASH);
    }
    party_run(test, 8 * SECOND);
    assert_migrations(test, 1);
    ck_assert_ptr_ne(party_hosting_machine(test), hidden);
    ck_assert_uint_le(machine_stats(party_hosting_machine(test)).migration_pause_us, 3 * SECOND);
    show(test, hidden);
    ck_assert_uint_eq(departures_of(hidden), 0);
    finish(test);
}
END_TEST

START_TEST(a_hidden_host_hands_the_match_on_and_keeps_its_seat) {
    party *test = start_party(2 + (uint32_t)_i % 3, _i);
    machine *hidden = test->machines;
    hide(test, hidden);
    party_run(test, 6 * SECOND);
    ck_assert_ptr_ne(party_hosting_machine(test), hidden);
    uint64_t stalls = stalls_of_others(test, hidden);
    party_run(test, 6 * SECOND);
    ck_assert_uint_eq(stalls_of_others(test, hidden), stalls);
    show(test, hidden);
    assert_migrations(test, 1);
    finish(test);
}
END_TEST

/* Any machine may be cut off, change its address or be hidden, several at once. Those that lose an
 * argument over who hosts go back, but all end in one match. */
START_TEST(a_storm_of_faults_leaves_one_match) {
    party *test = start_party(3 + (uint32_t)_i % 3, _i);
    for (uint32_t i = 0; i < test->count; i++) {
        test->machines[i].may_go_back = true;
    }
    for (int blows = 0; blows < 6; blows++) {
        machine *one = &test->machines[party_draw(test, test->count)];
        one = party_draw(test, 3) == 0 ? party_hosting_machine(test) : one;
        party_set_fault(test, one, (rtk_simnet_fault)party_draw(test, RTK_FAULT_CRASH));
        one->period_us = party_draw(test, 4) == 0 ? SECOND : 0;
        party_run(test, party_draw(test, SECOND + SECOND / 4));
    }
    for (uint32_t i = 0; i < test->count; i++) {
        party_set_fault(test, &test->machines[i], RTK_FAULT_NONE);
        test->machines[i].period_us = 0;
    }
    party_run(test, 8 * SECOND);
    for (uint32_t i = 0; i < test->count; i++) {
        assert_same_seats(&test->machines[i]);
    }
    finish(test);
}
END_TEST

/* Shortage */

/* Fails the n-th allocation after the loss of the host. False if there were not so many. */
static bool migrate_with_failure(uint64_t nth) {
    meter memory = {0};
    party *test = party_create(3, 1);
    test->client_def.world.allocator = metered_allocator(&memory);
    test->def.network.conditions = (rtk_conditions){0};
    test->may_lack_memory = true;
    party_start(test);
    party_change_level(test);
    party_run(test, SECOND / 4);
    party_quit(test, test->machines);
    test->machines[1].may_close = test->machines[2].may_close = true;
    memory.fail_at = memory.calls + nth;
    party_run(test, SECOND / 6);
    memory.fail_at = 0;
    for (machine *one = test->machines + 1; one < test->machines + test->count; one++) {
        if (!machine_survives(one)) {
            /* A host that has no memory for a message cuts its client off, even its own. */
            rtk_status reason = machine_info(one).reason;
            ck_assert(reason == RTK_NO_MEMORY ||
                      (reason == RTK_HOST_LOST && one == party_hosting_machine(test)));
            party_quit(test, one);
        }
        one->may_close = false;
    }
    party_run(test, 3 * SECOND);
    ck_assert(machine_survives(party_hosting_machine(test)));
    finish(test);
    ck_assert_uint_eq(memory.bytes, 0);
    return memory.failures > 0;
}

START_TEST(a_migration_survives_any_failed_allocation) {
    uint64_t nth = 1;
    while (migrate_with_failure(nth)) {
        nth += long_tests() ? 1 : 1 + nth / 32;
    }
    ck_assert_uint_gt(nth, 20);
}
END_TEST

void add_tests(TCase *tests) {
    int seeds = test_size(12, 600);
    tcase_add_loop_test(tests, a_client_with_a_new_address_gets_back_to_its_seat, 0, seeds);
    tcase_add_loop_test(tests, a_client_in_state_mode_reconnects_too, 0, seeds);
    tcase_add_loop_test(tests, a_client_that_the_host_gave_up_comes_back_by_its_ticket, 0, seeds);
    tcase_add_loop_test(tests, a_kicked_client_stays_out, 0, seeds);
    tcase_add_loop_test(tests, a_client_that_is_cut_off_does_not_take_over, 0, seeds);
    tcase_add_loop_test(
        tests, the_last_player_takes_over_only_from_a_host_that_is_known_to_have_gone, 0, 3);
    tcase_add_loop_test(tests, the_second_in_line_takes_over_if_the_first_is_lost_too, 0, seeds);
    tcase_add_test(tests, only_input_mode_over_a_transport_that_redials_can_migrate);
    tcase_add_loop_test(tests, a_host_that_was_cut_off_comes_back_as_a_player, 0, seeds);
    tcase_add_loop_test(tests, a_short_outage_of_the_host_leaves_one_match, 0, seeds);
    tcase_add_loop_test(tests, a_host_that_crashed_comes_back_by_its_ticket_and_newcomers_join, 0,
                        seeds);
    tcase_add_loop_test(tests, a_match_ends_on_its_last_frame_whenever_the_host_is_lost, 0, seeds);
    tcase_add_loop_test(tests, a_hidden_client_stalls_nobody_and_keeps_its_seat, 0, seeds);
    tcase_add_loop_test(tests, a_hidden_client_follows_a_change_of_host, 0, seeds);
    tcase_add_loop_test(tests, a_hidden_host_hands_the_match_on_and_keeps_its_seat, 0, seeds);
    tcase_add_loop_test(tests, a_storm_of_faults_leaves_one_match, 0, seeds);
    tcase_add_test(tests, a_migration_survives_any_failed_allocation);
}
