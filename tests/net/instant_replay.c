/* The public test rig, and instant replays of the matches that it plays. */
#include <stdlib.h>
#include <string.h>

#include <retick/engine.h>
#include <retick/fixed.h>
#include <retick/replay.h>
#include <retick/rig.h>

#include "tests/net/park.h"

#define SECOND_US UINT64_C(1000000)

enum {
    PAST = 120
};

typedef struct outing {
    rig borrowed; /* for the park's definitions */
    park_state park;
    uint64_t seed;
    rtk_rig *rig;
    const rtk_rig_player *players[2];
} outing;

static void open_park(outing *o, rtk_net_mode mode) {
    o->seed = 3;
    park_init(&o->borrowed, &o->park, perfect, &o->seed);
    rtk_rig_def def = rtk_rig_defaults();
    def.host = o->borrowed.def;
    def.host.mode = mode;
    def.host.start_players = 2;
    def.host.past = PAST;
    def.network.conditions = rough;
    assert_ok(rtk_rig_create(&def, &o->rig));
    rtk_client_def client = o->borrowed.client_def;
    client.past = PAST;
    assert_ok(rtk_rig_join(o->rig, &client, true, &o->players[0]));
    assert_ok(rtk_rig_join(o->rig, &client, false, &o->players[1]));
}

static void close_park(outing *o) {
    rtk_rig_destroy(o->rig);
    rig_destroy(&o->borrowed);
}

START_TEST(a_rig_plays_a_match_and_keeps_each_clients_view_and_ledger) {
    static outing o;
    open_park(&o, RTK_MODE_INPUTS);
    uint32_t confirmed = 0;
    while (rtk_rig_now_us(o.rig) < 6 * SECOND_US) {
        assert_ok(rtk_rig_advance(o.rig));
        for (uint32_t i = 0; i < o.players[1]->notice_count; i++) {
            confirmed += o.players[1]->notices[i].verdict == RTK_VERDICT_CONFIRMED;
        }
    }
    ck_assert_uint_gt(confirmed, 0);
    rtk_client *remote = o.players[1]->client;
    ck_assert_uint_ge(rtk_client_get_stats(remote).round_trip_us, 80000);
    ck_assert_uint_eq(rtk_client_get_stats(remote).desyncs, 0);

    rtk_pose body;
    rtk_pose wheel;
    assert_ok(rtk_view_get_pose(o.players[1]->view, o.park.cart, &body));
    assert_ok(rtk_view_get_wheel_pose(o.players[1]->view, o.park.cart, 0, &wheel));
    ck_assert_int_lt(abs(rtk_pose_to_local(body, wheel.position).z - RTK_MILLI(700)), RTK_MILLI(1));

    rtk_conditions slower = {.round_trip_us = 200000};
    assert_ok(rtk_simnet_set_link(rtk_rig_network(o.rig), &o.players[1]->transport, &slower));
    assert_ok(rtk_host_kick(rtk_rig_host(o.rig), rtk_client_get_info(remote).peer));
    ck_assert_int_eq(rtk_rig_run(o.rig, SECOND_US), RTK_KICKED);
    assert_ok(rtk_rig_run(o.rig, SECOND_US));
    close_park(&o);
}
END_TEST

static uint64_t present_of(const rtk_rig_player *player) {
    return rtk_timeline_get_frames(rtk_client_timeline(player->client)).present;
}

START_TEST(a_rig_updates_one_machine_at_a_time_of_the_callers_choice) {
    static outing o;
    open_park(&o, RTK_MODE_INPUTS);
    assert_ok(rtk_rig_run(o.rig, 4 * SECOND_US));
    uint64_t now_us = rtk_rig_now_us(o.rig);
    uint64_t before[2] = {present_of(o.players[0]), present_of(o.players[1])};
    for (int i = 0; i < 50; i++) {
        now_us += SECOND_US / 50;
        assert_ok(rtk_rig_update(o.rig, i % 2 == 0 ? NULL : o.players[0], now_us));
    }
    int hz = (int)rtk_client_get_info(o.players[0]->client).hz;
    ck_assert_int_le(abs((int)(present_of(o.players[0]) - before[0]) - hz), 2);
    ck_assert_uint_eq(present_of(o.players[1]), before[1]);
    assert_ok(rtk_rig_update(o.rig, o.players[1], now_us));
    ck_assert_uint_gt(present_of(o.players[1]), before[1]);

    rtk_rig_player stranger = *o.players[1];
    ck_assert_int_eq(rtk_rig_update(o.rig, &stranger, now_us + 1), RTK_BAD_ARGUMENT);
    ck_assert_int_eq(rtk_rig_update(o.rig, NULL, now_us - 1), RTK_BAD_ARGUMENT);
    ck_assert_uint_eq(rtk_rig_now_us(o.rig), now_us);
    assert_ok(rtk_rig_advance(o.rig));
    ck_assert_uint_gt(rtk_rig_now_us(o.rig), now_us);
    close_park(&o);
}
END_TEST

static rtk_timeline *timeline_of(const outing *o, int who) {
    return who == 0 ? rtk_host_timeline(rtk_rig_host(o->rig))
                    : rtk_client_timeline(o->players[who - 1]->client);
}

/* The match goes on meanwhile, and soon forgets those frames. */
START_TEST(an_instant_replay_shows_the_last_frames_as_they_were) {
    static outing o;
    bool exact = _i < 5; /* only the remote client in state mode lacks part of the world */
    open_park(&o, _i < 3 ? RTK_MODE_INPUTS : RTK_MODE_STATE);
    assert_ok(rtk_rig_run(o.rig, 6 * SECOND_US));
    rtk_timeline *timeline = timeline_of(&o, _i % 3);
    uint64_t last = rtk_timeline_get_frames(timeline).confirmed;
    rtk_id hero = o.park.walkers[rtk_client_seat(o.players[_i % 3 == 2]->client, 0)];
    rtk_pose then[PAST + 1];
    for (uint32_t i = 0; i <= PAST; i++) {
        assert_ok(rtk_timeline_get_pose(timeline, last - PAST + i, hero, &then[i]));
    }
    rtk_replay *replay = NULL;
    assert_ok(rtk_replay_create_instant(timeline, 1000, &replay, NULL));
    ck_assert_uint_eq(rtk_replay_get_info(replay).first_frame, last - PAST);
    ck_assert(rtk_replay_get_progress(replay).approximate == !exact);
    uint32_t astray = 0;
    for (uint32_t i = 1; i <= PAST; i++) {
        assert_ok(rtk_rig_advance(o.rig));
        assert_ok(rtk_replay_step(replay, NULL));
        rtk_pose now;
        assert_ok(rtk_body_get_pose(rtk_timeline_world(rtk_replay_timeline(replay)), hero, &now));
        bool same = rtk_vec3_distance(now.position, then[i].position) == 0;
        ck_assert(same || (!exact && i < PAST));
        astray += !same;
    }
    /* Keyframes put it right. */
    ck_assert_uint_le(astray, PAST * 5 / 6);
    ck_assert_int_eq(rtk_replay_step(replay, NULL), RTK_END_OF_REPLAY);
    rtk_replay_destroy(replay);
    close_park(&o);
}
END_TEST

START_TEST(an_instant_replay_needs_a_past) {
    static outing o;
    open_park(&o, RTK_MODE_INPUTS);
    rtk_replay *replay = NULL;
    rtk_error error;
    ck_assert_int_eq(rtk_replay_create_instant(timeline_of(&o, 0), 60, &replay, &error),
                     RTK_OUTSIDE_HISTORY);
    ck_assert_ptr_nonnull(strstr(error.message, "past"));
    close_park(&o);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_rig_plays_a_match_and_keeps_each_clients_view_and_ledger);
    tcase_add_test(tests, a_rig_updates_one_machine_at_a_time_of_the_callers_choice);
    tcase_add_loop_test(tests, an_instant_replay_shows_the_last_frames_as_they_were, 0, 6);
    tcase_add_test(tests, an_instant_replay_needs_a_past);
}
