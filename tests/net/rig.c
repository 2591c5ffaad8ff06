#include "tests/net/rig.h"

#include <stdlib.h>
#include <string.h>

#include <retick/snapshot.h>

#include "match/match.h"
#include "net/client/client.h"
#include "net/replica/sample.h"

enum {
    PATIENCE_ROUNDS = 60 * RIG_FPS
};

const rtk_conditions perfect = {0};
const rtk_conditions rough = {.round_trip_us = 100000, .jitter_us = 10000, .loss = 5 * RTK_PERCENT};

void idle_script(void *input, uint64_t frame, rtk_seat seat, void *user) {
    (void)input;
    (void)frame;
    (void)seat;
    (void)user;
}

static void scripted_stick(void *input, uint64_t frame, rtk_seat seat, void *user) {
    (void)user;
    *(match_stick *)input = match_script(1, seat, frame);
}

static void init_network(rig *test, rtk_game game, rtk_conditions conditions) {
    memset(test, 0, sizeof *test);
    rtk_simnet_def network = rtk_simnet_defaults();
    network.conditions = conditions;
    assert_ok(rtk_simnet_create(&network, &test->network));
    test->def = rtk_host_defaults();
    test->def.game = game;
    test->def.start_players = game.seats;
    assert_ok(rtk_simnet_listen(test->network, &test->def.transport));
    tap_into(&test->tap, &test->def.transport);
    test->client_def = rtk_client_defaults();
    test->client_def.game = game;
}

void rig_init(rig *test, uint32_t seats, rtk_conditions conditions) {
    init_network(test, yard_game(seats), conditions);
    assert_ok(yard_create(seats, RIG_FPS, NULL, &test->def.world, &test->state));
    test->def.state = &test->state;
    test->def.sharing = yard_sharing();
    test->client_def.sharing = yard_sharing();
    test->client_def.read_input = yard_script;
}

void rig_init_metered(rig *test, uint32_t seats, rtk_conditions conditions, meter *memory) {
    *memory = (meter){0};
    rtk_allocator allocator = metered_allocator(memory);
    rig_init(test, seats, conditions);
    rtk_world_destroy(test->def.world);
    assert_ok(yard_create(seats, RIG_FPS, &allocator, &test->def.world, &test->state));
    test->client_def.world.allocator = allocator;
}

void rig_init_scene(rig *test, const char *path, match *game, rtk_conditions conditions) {
    assert_ok(match_load(source_path(path), game, NULL));
    init_network(test, match_game(game->state.seats), conditions);
    test->def.sharing = match_sharing();
    test->client_def.sharing = match_sharing();
    test->def.world = game->world;
    test->def.state = &game->state;
    test->client_def.read_input = scripted_stick;
}

void rig_host(rig *test) {
    assert_ok(rtk_host_create(&test->def, &test->host));
}

static void dial(rig *test, guest *one) {
    rtk_client_def def = test->client_def;
    assert_ok(rtk_simnet_dial(test->network, &one->transport));
    def.transport = one->transport;
    tap_into(&one->tap, &def.transport);
    assert_ok(rtk_client_create(&def, &one->client));
}

guest *rig_join(rig *test) {
    guest *one = &test->guests[test->count++];
    dial(test, one);
    return one;
}

void rig_rejoin(rig *test, guest *one) {
    rtk_client_destroy(one->client);
    rtk_transport_destroy(&one->transport);
    *one = (guest){0};
    dial(test, one);
}

guest *rig_join_locally(rig *test) {
    guest *one = &test->guests[test->count++];
    assert_ok(rtk_host_join(test->host, &test->client_def, &one->client));
    return one;
}

void rig_start(rig *test) {
    if (test->host == NULL) {
        rig_host(test);
    }
    while (test->count < test->def.start_players) {
        rig_join(test);
    }
    rig_run_to(test, test->def.first_frame + 1);
}

static void tally(event_tally *seen, const rtk_net_event *events, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        seen->count[events[i].kind]++;
        seen->last[events[i].kind] = events[i];
        if (events[i].size > 0 && events[i].size < sizeof seen->text) {
            memcpy(seen->text, events[i].bytes, events[i].size);
            seen->text[events[i].size] = '\0';
        }
    }
}

static void check_update(const rig *test, rtk_status status) {
    if (status != RTK_OK && !(status == RTK_NO_MEMORY && test->may_lack_memory)) {
        ck_abort_msg("an update failed: %s", rtk_status_message(status));
    }
}

static void update_guest(const rig *test, guest *one, uint64_t now_us) {
    int64_t drift_us = (int64_t)now_us * one->drift / 1000000;
    check_update(test,
                 rtk_client_update(one->client, test->epoch_us + now_us + (uint64_t)drift_us));
    uint32_t count = 0;
    const rtk_net_event *events = rtk_client_events(one->client, &count);
    tally(&one->events, events, count);
    rtk_client_info info = guest_info(one);
    uint64_t present = guest_frames(one).present;
    one->went_back |= info.phase == RTK_PHASE_PLAYING && present < one->present;
    one->present = present;
    one->most_steps = info.steps > one->most_steps ? info.steps : one->most_steps;
}

void rig_round(rig *test) {
    const uint64_t frame_us = 1000000 / RIG_FPS;
    uint64_t start_us = test->round++ * 1000000 / RIG_FPS;
    rtk_simnet_update(test->network, start_us);
    if (test->host != NULL && !test->host_frozen) {
        check_update(test, rtk_host_update(test->host, test->epoch_us + start_us));
        uint32_t count = 0;
        const rtk_net_event *events = rtk_host_events(test->host, &count);
        tally(&test->events, events, count);
    }
    for (uint32_t i = 0; i < test->count; i++) {
        /* Each draws at its own moment, which closes in on the end of the round. */
        uint64_t now_us = start_us + frame_us * i / (i + 2);
        rtk_simnet_update(test->network, now_us);
        if (test->guests[i].client != NULL && !test->guests[i].frozen) {
            update_guest(test, &test->guests[i], now_us);
        }
    }
}

void rig_run(rig *test, double seconds) {
    for (uint64_t left = (uint64_t)(seconds * RIG_FPS); left > 0; left--) {
        rig_round(test);
    }
}

void rig_run_to(rig *test, uint64_t frame) {
    uint64_t limit = test->round + PATIENCE_ROUNDS + 2 * (frame - rig_frame(test));
    while (rig_frame(test) < frame && test->round < limit) {
        rig_round(test);
    }
    ck_assert_uint_ge(rig_frame(test), frame);
}

uint64_t rig_finish(rig *test) {
    rtk_host_end(test->host);
    for (int i = 0; i < PATIENCE_ROUNDS && test->events.count[RTK_NET_ENDED] == 0; i++) {
        rig_round(test);
    }
    rtk_checked_frame last = rtk_host_get_info(test->host).checked;
    for (uint32_t i = 0; i < test->count; i++) {
        const guest *one = &test->guests[i];
        if (one->client == NULL || one->frozen || guest_info(one).phase == RTK_PHASE_CLOSED) {
            continue;
        }
        ck_assert_int_eq(guest_info(one).phase, RTK_PHASE_ENDED);
        ck_assert_uint_eq(guest_frames(one).present, last.frame);
        if (guest_info(one).mode == RTK_MODE_INPUTS) {
            const void *state = rtk_timeline_state(rtk_client_timeline(one->client));
            ck_assert_uint_eq(rtk_world_hash_from_scratch(guest_world(one)) +
                                  rtk_fields_hash(test->def.game.state, state),
                              last.hash);
        }
    }
    return last.hash;
}

void rig_destroy(rig *test) {
    for (uint32_t i = 0; i < test->count; i++) {
        rtk_client_destroy(test->guests[i].client);
    }
    rtk_host_destroy(test->host);
    rtk_simnet_destroy(test->network);
    rtk_world_destroy(test->def.world);
}

uint64_t rig_frame(const rig *test) {
    return rtk_host_get_info(test->host).frame;
}

rtk_peer_info rig_peer(const rig *test, const guest *one) {
    rtk_peer_info peers[RIG_GUESTS];
    uint32_t count = rtk_host_peers(test->host, peers, RIG_GUESTS);
    uint32_t at = 0;
    while (at < count && peers[at].peer != guest_info(one).peer) {
        at++;
    }
    if (at == count) {
        ck_abort_msg("the host does not know that client");
    }
    return peers[at];
}

rtk_client_info guest_info(const guest *one) {
    return rtk_client_get_info(one->client);
}

rtk_net_stats guest_stats(const guest *one) {
    return rtk_client_get_stats(one->client);
}

rtk_world *guest_world(const guest *one) {
    return rtk_timeline_world(rtk_client_timeline(one->client));
}

yard_state *guest_state(const guest *one) {
    return rtk_timeline_state(rtk_client_timeline(one->client));
}

rtk_timeline_frames guest_frames(const guest *one) {
    return rtk_timeline_get_frames(rtk_client_timeline(one->client));
}

uint32_t rig_assert_converged(const rig *test, const guest *one) {
    rtk_id ids[1024];
    uint32_t count = rtk_world_bodies(guest_world(one), ids, COUNT_OF(ids));
    ck_assert_uint_eq(count, rig_peer(test, one).bodies);
    for (uint32_t i = 0; i < count; i++) {
        rtk_body_state own;
        rtk_body_state hosts;
        assert_ok(rtk_body_get_state(guest_world(one), ids[i], &own));
        assert_ok(rtk_body_get_state(test->def.world, ids[i], &hosts));
        ck_assert_msg(rtk_states_are_close(&own, &hosts, &test->client_def.tolerance),
                      "body %u is off", (unsigned)ids[i]);
    }
    return count;
}

void rig_assert_closed(const guest *one, rtk_status reason) {
    ck_assert_int_eq(guest_info(one).phase, RTK_PHASE_CLOSED);
    ck_assert_int_eq(guest_info(one).reason, reason);
    ck_assert_uint_eq(one->events.count[RTK_NET_CLOSED], 1);
}

void rig_unplug(rig *test, guest *one) {
    /* Its last reliable words would still arrive, however late. */
    rtk_conditions dead = {.round_trip_us = 60000000, .loss = 100 * RTK_PERCENT};
    assert_ok(rtk_simnet_set_link(test->network, &one->transport, &dead));
}
