/* Seeded matches that lose their host, in every way and at every kind of moment. party_finish()
 * checks that nothing was lost or taken back. */
#include "tests/net/party.h"

enum {
    MAX_PAUSE_US = 3000000,
    MAX_CLEAN_PAUSE_US = 1000000,
};

typedef enum moment {
    IN_PLAY,
    IN_THE_LOBBY,
    IN_THE_COUNTDOWN,
    DURING_A_JOIN,
    DURING_A_LEVEL_CHANGE,
    TWICE_RUNNING,
    MOMENTS
} moment;

typedef enum manner {
    QUITS,
    CRASHES,      /* and whoever redials it is told so */
    FALLS_SILENT, /* and nobody can tell why */
    MANNERS
} manner;

static bool has_world(const machine *one) {
    return machine_survives(one) && one->events[RTK_NET_READY] > 0;
}

static uint64_t latest_confirmed(const party *test) {
    uint64_t latest = 0;
    for (const machine *one = test->machines; one < test->machines + test->count; one++) {
        latest = has_world(one) && one->confirmed > latest ? one->confirmed : latest;
    }
    return latest;
}

static void remove_host(party *test, manner how) {
    machine *host = party_hosting_machine(test);
    if (how == QUITS) {
        party_quit(test, host);
    } else {
        party_set_fault(test, host, how == CRASHES ? RTK_FAULT_CRASH : RTK_FAULT_OUTAGE);
    }
    if (host != NULL) {
        host->gone = true;
    }
}

/* The pause lasts from the loss until everyone who was playing has confirmed a frame of the new
 * host's; or, before the first frame, until everyone has found that host. */
static void lose_host(party *test, manner how) {
    const rtk_host *old = party_host(test);
    uint64_t last_frame = rtk_host_get_info(old).frame;
    uint64_t lost_us = party_now_us(test);
    uint64_t limit_us = lost_us + (how == QUITS ? MAX_CLEAN_PAUSE_US : MAX_PAUSE_US);
    remove_host(test, how);
    uint64_t confirmed = latest_confirmed(test);
    uint32_t changes[PARTY_MACHINES] = {0};
    bool waits[PARTY_MACHINES] = {0};
    for (uint32_t i = 0; i < test->count; i++) {
        const machine *one = &test->machines[i];
        changes[i] = one->events[RTK_NET_HOST_CHANGED];
        waits[i] = has_world(one) && one->players > 0;
    }
    for (uint32_t i = 0; i < test->count; i++) {
        const machine *one = &test->machines[i];
        const rtk_net_event *change = &one->last[RTK_NET_HOST_CHANGED];
        while (waits[i] &&
               (one->events[RTK_NET_HOST_CHANGED] == changes[i] ||
                (last_frame > 0 && change->frame > 0 && one->confirmed <= change->frame))) {
            party_round(test);
            if (party_now_us(test) > limit_us) {
                ck_abort_msg("machine %d still waits after %d ms", (int)i,
                             (int)(party_now_us(test) - lost_us) / 1000);
            }
        }
        if (waits[i]) {
            ck_assert_uint_ge(change->frame, how == QUITS ? last_frame : confirmed);
        }
    }
    party_await_new_host(test, old);
}

static void await_lobby(party *test) {
    for (uint32_t i = 0; i < test->count; i++) {
        while (!has_world(&test->machines[i]) || machine_info(&test->machines[i]).successor == 0) {
            party_round(test);
        }
    }
    party_run(test, SECOND); /* for the briefing, with several resends */
}

static void play_through(party *test, moment when, manner how) {
    if (when == IN_THE_LOBBY || when == IN_THE_COUNTDOWN) {
        await_lobby(test);
        if (when == IN_THE_COUNTDOWN) {
            assert_ok(rtk_host_start(party_host(test)));
        }
        party_run(test, party_draw(test, SECOND));
        lose_host(test, how);
        (void)rtk_host_start(party_host(test));
        return;
    }
    party_start(test);
    party_run(test, party_draw(test, SECOND));
    if (when == DURING_A_JOIN) {
        party_join(test, party_draw(test, 2));
    } else if (when == DURING_A_LEVEL_CHANGE) {
        party_change_level(test);
    }
    party_run(test, party_draw(test, SECOND));
    lose_host(test, how);
    if (when == TWICE_RUNNING) {
        party_run(test, party_draw(test, SECOND / 2));
        lose_host(test, (manner)party_draw(test, MANNERS));
    }
}

static void check_places(const party *test, uint32_t founders) {
    for (const machine *one = test->machines; one < test->machines + founders; one++) {
        if (one->gone) {
            continue;
        }
        rtk_client_info info = machine_info(one);
        ck_assert_uint_eq(info.seats, one->admitted.seats);
        ck_assert_uint_eq(info.peer, one->admitted.peer);
        ck_assert_mem_eq(&info.ticket, &one->admitted.ticket, sizeof info.ticket);
        ck_assert_uint_eq(one->events[RTK_NET_REPAIRED], 0);
        ck_assert_uint_eq(one->events[RTK_NET_STARTED], 1);
        ck_assert_uint_eq(machine_state(one)->departures[rtk_client_seat(one->player->client, 0)],
                          0);
    }
}

START_TEST(a_match_outlives_its_host) {
    moment when = (moment)(_i % MOMENTS);
    manner how = (manner)(_i / MOMENTS % MANNERS);
    party *test = party_create(0, (uint64_t)_i + 1);
    /* A silent loss needs a majority of those who were there, the host included. */
    uint32_t players = (when == TWICE_RUNNING ? 4U : 3U) + party_draw(test, 2);
    test->dedicated = party_draw(test, 4) == 0;
    test->def.host.start_players = when == IN_THE_LOBBY || when == IN_THE_COUNTDOWN ? 0 : players;
    test->def.host.policy = party_draw(test, 4) == 0 ? RTK_POLICY_WAIT : RTK_POLICY_DEADLINE;
    while (test->count < players) {
        party_join(test, 1);
    }
    play_through(test, when, how);
    party_finish(test);
    check_places(test, players);
    party_destroy(test);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_match_outlives_its_host, 0, test_size(504, 10080));
}
