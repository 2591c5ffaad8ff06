/* Random matches on random networks, in which machines join, leave, vanish and freeze. Once the
 * network calms down, everyone who is left must be playing, and must agree with the host.
 *
 * RETICK_SEED=N plays the one match that a failure named, and lists what happens in it. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <retick/snapshot.h>

#include "net/checks.h"
#include "net/wire/protocol.h"
#include "tests/net/rig.h"

enum {
    MATCHES = 24,
    LONG_MATCHES = 1000,
    HAPPENINGS = 24,
    MAX_SEATS = 5,
    MAX_GUESTS = 6,
    LONGEST_FREEZE = 11 * RIG_FPS, /* too long to catch up by inputs, too short to be given up */
    LONGEST_HOST_FREEZE = 2 * RIG_FPS,
    PATIENCE_SECONDS = 60,
};

/* What is known about a guest that may excuse it. */
typedef struct past {
    uint64_t thaw_round;
    uint32_t commands;
    bool dismissed;
    bool corrupted;
} past;

typedef struct chance {
    rtk_random random;
    bool listed;
    past pasts[MAX_GUESTS];
    uint32_t commands; /* that were accepted for sending, from anyone */
    uint32_t host_commands;
    meter memory;
} chance;

static rig test;
static chance fate;

static uint32_t below(uint32_t limit) {
    return rtk_random_below(&fate.random, limit);
}

static bool one_in(uint32_t times) {
    return below(times) == 0;
}

static uint32_t perhaps_below(uint32_t limit) {
    return one_in(2) ? below(limit) : 0;
}

static past *past_of(const guest *one) {
    return &fate.pasts[one - test.guests];
}

static bool is_local(const guest *one) {
    return guest_info(one).role == RTK_ROLE_HOST;
}

/* Choices */

static rtk_conditions any_conditions(void) {
    rtk_conditions conditions = {.round_trip_us = below(300000)};
    conditions.jitter_us = perhaps_below(50000);
    conditions.loss = perhaps_below(25 * RTK_PERCENT);
    conditions.burst = perhaps_below(4);
    conditions.reorder = perhaps_below(20 * RTK_PERCENT);
    conditions.duplicate = perhaps_below(20 * RTK_PERCENT);
    return conditions;
}

static int32_t any_input_delay(void) {
    return (int32_t)below(8) + RTK_DELAY_MATCHING;
}

static void choose_client(void) {
    rtk_client_def *def = &test.client_def;
    def->players = one_in(4) ? below(3) : 1;
    def->ticket = (rtk_ticket){{0}};
    def->input_delay = any_input_delay();
    def->max_prediction = one_in(2) ? 32 : 1 + below(RTK_MAX_PREDICTION);
    def->max_steps = one_in(2) ? 48 : 8 + below(64);
    def->past = perhaps_below(16);
}

static void choose_host(rtk_net_mode mode) {
    uint32_t seats = 2 + below(MAX_SEATS - 1);
    rig_init_metered(&test, seats, any_conditions(), &fate.memory);
    test.epoch_us = (uint64_t)perhaps_below(UINT32_MAX) << 16;
    test.def.mode = mode;
    test.def.policy = one_in(4) ? RTK_POLICY_WAIT : RTK_POLICY_DEADLINE;
    test.def.first_frame = (uint64_t)perhaps_below(UINT32_MAX) << 2;
    test.def.start_players = 1;
    test.def.countdown_us = below(1000000);
    test.def.hash_interval = 1 + below(32);
    test.def.snapshot_rate = one_in(4) ? 10000 : 500000;
    test.def.interest.radius = (fix16_t)(4 + below(24)) * fix16_one;
    test.def.interest.send_rate = 10 + below(60);
    test.client_def.connect_timeout_us = PATIENCE_SECONDS * 1000000;
    test.client_def.read_input = yard_script_with_shots;
}

/* Time */

static void pass_rounds(uint32_t rounds) {
    for (; rounds > 0; rounds--) {
        for (uint32_t i = 0; i < test.count; i++) {
            test.guests[i].frozen = test.round < fate.pasts[i].thaw_round;
        }
        rig_round(&test);
    }
}

/* Happenings */

static void check_conduct(const guest *one) {
    rtk_client_info info = guest_info(one);
    if (info.phase == RTK_PHASE_CLOSED && !past_of(one)->dismissed) {
        ck_assert_int_eq(info.reason, RTK_MATCH_FULL);
    }
    if (!past_of(one)->corrupted) {
        ck_assert_uint_eq(guest_stats(one).desyncs, 0);
    }
    assert_ok(rtk_world_validate(guest_world(one), NULL));
}

static void replace(guest *one) {
    check_conduct(one);
    rig_rejoin(&test, one);
    *past_of(one) = (past){0};
    one->drift = (int32_t)below(2001) - 1000;
}

static void join(guest *one) {
    choose_client();
    if (test.count < MAX_GUESTS) {
        rig_join(&test);
    } else if (!is_local(one)) {
        replace(one);
    }
}

static void leave(guest *one) {
    past_of(one)->dismissed = true;
    rtk_client_leave(one->client);
}

static void be_kicked(guest *one) {
    past_of(one)->dismissed |= rtk_host_kick(test.host, guest_info(one).peer) == RTK_OK;
}

static void vanish_and_return(guest *one) {
    rtk_client_info info = guest_info(one);
    if (info.role != RTK_ROLE_PLAYER || info.seats == 0 || past_of(one)->dismissed) {
        return;
    }
    rig_unplug(&test, one);
    past_of(one)->thaw_round = UINT64_MAX;
    pass_rounds(below(RIG_FPS));
    choose_client();
    test.client_def.players = count_seats(info.seats);
    test.client_def.ticket = info.ticket;
    replace(one);
}

static void freeze(guest *one) {
    if (!one->frozen && guest_info(one).phase != RTK_PHASE_CONNECTING) {
        past_of(one)->thaw_round = test.round + (one_in(4) ? LONGEST_FREEZE : below(2 * RIG_FPS));
        pass_rounds(2);
    }
}

static void freeze_host(guest *one) {
    (void)one;
    test.host_frozen = true;
    pass_rounds(below(LONGEST_HOST_FREEZE));
    test.host_frozen = false;
    pass_rounds(RIG_FPS / 2);
}

static void change_network(guest *one) {
    (void)one;
    rtk_conditions conditions = any_conditions();
    assert_ok(rtk_simnet_set_conditions(test.network, &conditions));
}

static void send_commands(guest *one) {
    static const uint8_t bytes[RTK_MAX_COMMAND_SIZE] = {1, 2, 3};
    for (uint32_t left = 1 + below(4); left > 0; left--) {
        bool sent = rtk_client_send_command(one->client, 0, bytes, below(sizeof bytes)) == RTK_OK;
        past_of(one)->commands += sent;
        fate.commands += sent;
    }
    bool sent = rtk_host_send_command(test.host, bytes, below(sizeof bytes)) == RTK_OK;
    fate.host_commands += sent;
    fate.commands += sent;
}

static void change_level(guest *one) {
    (void)one;
    rtk_world *world = NULL;
    yard_state state;
    assert_ok(yard_create(test.def.game.seats, RIG_FPS, NULL, &world, &state));
    rtk_status status = rtk_host_replace_world(test.host, world, &state);
    ck_assert(status == RTK_OK || status == RTK_BAD_STATE);
    rtk_world_destroy(world);
}

static void change_settings(guest *one) {
    assert_ok(rtk_client_set_input_delay(one->client, any_input_delay()));
    rtk_client_set_prediction(one->client, !one_in(3));
}

static void go_wrong(guest *one) {
    rtk_id body = guest_state(one)->crates[below(YARD_CRATES)];
    past_of(one)->corrupted |=
        rtk_client_corrupt(one->client, body, rtk_vec3_make(0, fix16_one, 0)) == RTK_OK;
}

#define HAPPENING(act)                                                                             \
    { #act, act }

static const struct {
    const char *name;
    void (*act)(guest *one);
} happenings[] = {
    HAPPENING(join),
    HAPPENING(join),
    HAPPENING(join),
    HAPPENING(leave),
    HAPPENING(be_kicked),
    HAPPENING(vanish_and_return),
    HAPPENING(freeze),
    HAPPENING(freeze),
    HAPPENING(freeze_host),
    HAPPENING(change_network),
    HAPPENING(send_commands),
    HAPPENING(change_level),
    HAPPENING(change_settings),
    HAPPENING(go_wrong),
};

static void let_something_happen(void) {
    uint32_t what = below(COUNT_OF(happenings));
    uint32_t whom = below(test.count);
    if (fate.listed) {
        printf("round %" PRIu64 ", frame %" PRIu64 ": %s, guest %" PRIu32 "\n", test.round,
               rig_frame(&test), happenings[what].name, whom);
    }
    happenings[what].act(&test.guests[whom]);
    pass_rounds(perhaps_below(RIG_FPS));
}

/* The reckoning */

static bool is_present(const guest *one) {
    return guest_info(one).phase != RTK_PHASE_CLOSED;
}

static bool is_settled(void) {
    bool settled = !rtk_host_get_info(test.host).replacing;
    uint32_t present = 0;
    for (uint32_t i = 0; i < test.count; i++) {
        const guest *one = &test.guests[i];
        bool keeps_up = guest_info(one).phase == RTK_PHASE_PLAYING &&
                        guest_frames(one).confirmed + RIG_FPS / 2 > rig_frame(&test);
        settled &= !one->frozen && (!is_present(one) || keeps_up);
        present += is_present(one);
    }
    return settled && rtk_host_peers(test.host, NULL, 0) == present;
}

static void calm_down(void) {
    assert_ok(rtk_simnet_set_conditions(test.network, &(rtk_conditions){.round_trip_us = 20000}));
    pass_rounds(RIG_FPS);
    for (uint32_t second = 0; second < PATIENCE_SECONDS && !is_settled(); second++) {
        pass_rounds(RIG_FPS);
    }
    ck_assert_msg(is_settled(), "a client does not catch up");
    uint64_t frame = rig_frame(&test);
    pass_rounds(RIG_FPS);
    ck_assert_msg(rig_frame(&test) > frame, "the match stands still");
}

static void reckon(void) {
    rig_finish(&test);
    uint32_t owed_commands = fate.host_commands;
    for (uint32_t i = 0; i < test.count; i++) {
        const guest *one = &test.guests[i];
        check_conduct(one);
        owed_commands += is_present(one) ? past_of(one)->commands : 0;
        if (is_present(one) && guest_info(one).mode == RTK_MODE_STATE) {
            rig_assert_converged(&test, one);
        }
    }
    ck_assert_uint_ge(test.state.commands, owed_commands);
    ck_assert_uint_le(test.state.commands, fate.commands);
    assert_ok(rtk_world_validate(test.def.world, NULL));
}

static void play_match(uint64_t seed, bool listed) {
    fate = (chance){.random = rtk_random_stream(seed, 0), .listed = listed};
    choose_host((rtk_net_mode)(seed % 2));
    rig_host(&test);
    if (one_in(3)) {
        rig_join_locally(&test);
    }
    rig_start(&test);
    for (uint32_t i = 0; i < HAPPENINGS; i++) {
        let_something_happen();
    }
    calm_down();
    reckon();
    rig_destroy(&test);
    ck_assert_uint_eq(fate.memory.bytes, 0);
}

/* Check ends the name of a failed test with its number, which here is the seed. */
START_TEST(everyone_agrees_after_the_match_with_seed) {
    play_match((uint64_t)_i, getenv("RETICK_SEED") != NULL);
}
END_TEST

void add_tests(TCase *tests) {
    const char *seed = getenv("RETICK_SEED");
    int first = seed != NULL ? (int)strtol(seed, NULL, 10) : 0;
    int count = test_size(MATCHES, LONG_MATCHES);
    tcase_add_loop_test(tests, everyone_agrees_after_the_match_with_seed, first,
                        seed != NULL ? first + 1 : count);
}
