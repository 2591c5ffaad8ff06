/* Bad packets, bad arguments, and memory that runs out. */
#include <retick/snapshot.h>

#include "net/client/client.h"
#include "net/wire/tick_packet.h"
#include "tests/net/rig.h"

static rig test;
static meter memory;

static void init_counted(rtk_net_mode mode, rtk_conditions conditions) {
    rig_init_metered(&test, 2, conditions, &memory);
    test.def.mode = mode;
}

typedef struct vandal {
    rtk_random random;
    rtk_connection only; /* 0 for every connection */
    uint32_t one_in;
    uint64_t count;
} vandal;

/* Sends a spoilt packet ahead of each real one. */
static bool add_garbage(tapped_message *message, void *user) {
    vandal *self = user;
    if (message->channel == RTK_CHANNEL_RELIABLE) {
        return false;
    }
    uint32_t at = rtk_random_below(&self->random, (uint32_t)message->size);
    switch (self->count++ % 6) {
    case 0:
        message->size = at;
        break;
    case 1:
        message->size = sizeof message->data;
        reseal(message);
        break;
    case 2:
        message->data[at] ^= 4;
        break;
    case 3:
        message->channel = RTK_CHANNEL_RELIABLE;
        message->data[0] |= 0x40; /* no such kind */
        break;
    case 4:
        break; /* the real one is then a replay */
    default:
        for (size_t i = 0; i < message->size; i++) {
            message->data[i] = (uint8_t)rtk_random_next(&self->random);
        }
    }
    return true;
}

START_TEST(garbage_is_dropped_and_counted_and_the_match_goes_on) {
    init_counted((rtk_net_mode)_i, perfect);
    rig_start(&test);
    rig_run(&test, 5);
    size_t before = memory.bytes;
    vandal up = {.random = rtk_random_stream(1, 1)};
    vandal down = {.random = rtk_random_stream(1, 2)};
    test.tap = (tap){.inner = test.tap.inner, .inspect = add_garbage, .user = &up};
    test.guests[0].tap.inspect = add_garbage;
    test.guests[0].tap.user = &down;
    rig_run(&test, 10);
    ck_assert_uint_gt(down.count, 500);
    ck_assert_uint_eq(rtk_host_get_info(test.host).dropped_packets, up.count);
    ck_assert_uint_eq(guest_stats(&test.guests[0]).dropped_packets, down.count);
    ck_assert_uint_lt(memory.bytes, before + before / 2);
    rig_finish(&test);
    ck_assert_uint_eq(
        guest_stats(&test.guests[0]).desyncs + guest_stats(&test.guests[0]).late_inputs, 0);
    rig_destroy(&test);
}
END_TEST

/* Changes bits behind the check's back, as a peer that lies would. */
static bool tell_lies(tapped_message *message, void *user) {
    vandal *self = user;
    if ((self->only == 0 || self->only == message->connection) &&
        rtk_random_below(&self->random, self->one_in) == 0) {
        for (uint32_t flips = 1 + rtk_random_below(&self->random, 3); flips > 0; flips--) {
            uint32_t bit = rtk_random_below(&self->random, (uint32_t)message->size * 8);
            message->data[bit / 8] ^= (uint8_t)(1U << bit % 8);
        }
        reseal(message);
        self->count++;
    }
    return false;
}

static void keep_busy(uint32_t round) {
    static const uint8_t bytes[40] = {1};
    for (uint32_t i = 0; i < test.count && round % 20 == 0; i++) {
        (void)rtk_client_send_command(test.guests[i].client, 0, bytes, round % sizeof bytes);
        (void)rtk_client_send_message(test.guests[i].client, bytes, 8);
    }
    if (round == 150) {
        (void)rtk_host_replace_world(test.host, test.def.world, &test.state);
    }
    rig_round(&test);
}

static void fire_often(void *input, uint64_t frame, rtk_seat seat, void *user) {
    yard_script(input, frame, seat, user);
    ((yard_input *)input)->fire = frame % 16 == 0;
}

static int seeds(void) {
    return long_tests() ? 2000 : 20;
}

START_TEST(a_client_survives_a_host_that_lies) {
    init_counted((rtk_net_mode)(_i % 2), rough);
    test.def.start_players = 1;
    test.client_def.read_input = fire_often;
    rig_host(&test);
    guest *one = rig_join(&test);
    vandal liar = {.random = rtk_random_stream((uint64_t)_i, 0), .one_in = 2 + (uint32_t)_i % 30};
    one->tap.inspect = tell_lies;
    one->tap.user = &liar;
    for (uint32_t round = 0; round < 300; round++) {
        keep_busy(round);
    }
    ck_assert_uint_gt(liar.count, 0);
    ck_assert_uint_le(one->most_steps, guest_info(one).max_steps);
    ck_assert_uint_lt(memory.peak_bytes, 8 << 20);
    assert_ok(rtk_world_validate(guest_world(one), NULL));
    rig_destroy(&test);
    ck_assert_uint_eq(memory.bytes, 0);
}
END_TEST

START_TEST(a_client_that_lies_harms_nobody_else) {
    init_counted((rtk_net_mode)(_i % 2), rough);
    rig_start(&test);
    vandal liar = {.random = rtk_random_stream((uint64_t)_i, 1),
                   .only = test.guests[1].client->connection.link.connection,
                   .one_in = 2 + (uint32_t)_i % 10};
    test.tap.inspect = tell_lies;
    test.tap.user = &liar;
    for (uint32_t round = 0; round < 240; round++) {
        keep_busy(round);
    }
    ck_assert_uint_gt(liar.count, 0);
    ck_assert_double_eq_tol((double)rig_frame(&test), 240, 8);
    (void)rtk_host_kick(test.host, guest_info(&test.guests[1]).peer);
    test.guests[1].frozen = true;
    rig_finish(&test);
    ck_assert_int_eq(guest_info(&test.guests[0]).phase, RTK_PHASE_ENDED);
    ck_assert_uint_eq(guest_stats(&test.guests[0]).desyncs, 0);
    ck_assert_uint_lt(memory.peak_bytes, 8 << 20);
    rig_destroy(&test);
}
END_TEST

/* A well-formed packet that has a seat fire for 64 frames. */
static void send_forged_input(const guest *from, uint32_t seat, uint64_t frame) {
    rtk_client *client = from->client;
    input_log forged;
    ck_assert(
        rtk_log_init(&forged, &client->allocator, 1, client->local.log.slot_size - SLOT_HEADER));
    uint8_t slot[SLOT_CAPACITY] = {1};
    rtk_fields_encode(test.def.game.input, &(yard_input){.fire = true}, slot + SLOT_HEADER);
    for (int i = 0; i < WINDOW_FRAMES; i++) {
        rtk_log_append(&forged, 0, slot);
    }
    packet out;
    client_tick tick = {.complete = rtk_log_complete(&client->remote.log)};
    rtk_link_begin_packet(&client->connection.link, PACKET_INPUTS, client->time.now_us, &out);
    rtk_put_client_tick(&out.bits, &tick);
    put_flag(&out.bits, true);
    rtk_put_number(&out.bits, seat, OFFSET_ORDER);
    rtk_put_frame_offset(&out.bits, frame, tick.complete);
    rtk_put_number(&out.bits, WINDOW_FRAMES, OFFSET_ORDER);
    rtk_log_write(&forged, 0, 0, WINDOW_FRAMES, NULL, &out.bits);
    put_flag(&out.bits, false);
    rtk_link_send_packet(&client->connection.link, &out, client->time.now_us);
    rtk_log_free(&forged, &client->allocator);
    rig_run(&test, 0.5);
}

START_TEST(input_for_another_seat_or_the_far_future_is_refused) {
    rig_init(&test, 2, perfect);
    rig_start(&test);
    const guest *cheat = &test.guests[0];
    send_forged_input(cheat, 1, rig_frame(&test));
    send_forged_input(cheat, 63, rig_frame(&test));
    send_forged_input(cheat, 0, rig_frame(&test) + 10000);
    packet request;
    rtk_begin_message(MESSAGE_COMMAND_REQUEST, &request);
    put_value(&request.bits, 1);
    rtk_link_send_message(&cheat->client->connection.link, &request);
    rig_run(&test, 0.5);
    ck_assert_uint_eq(rig_peer(&test, cheat).stats.dropped_packets, 4);
    ck_assert_uint_eq(test.state.players[0].shots, 0);
    ck_assert_uint_eq(test.state.players[1].shots, 0);
    ck_assert_uint_eq(test.state.commands, 0);

    send_forged_input(cheat, 0, rig_frame(&test)); /* the same forgery works in its own seat */
    ck_assert_uint_gt(test.state.players[0].shots, 0);
    rig_finish(&test);
    rig_destroy(&test);
}
END_TEST

START_TEST(a_flood_of_messages_stops_at_the_host) {
    rig_init(&test, 2, perfect);
    rig_start(&test);
    rtk_client *noisy = test.guests[0].client;
    uint32_t sent = 0;
    while (sent < 1000 && rtk_client_send_message(noisy, "spam", 4) == RTK_OK) {
        sent++;
    }
    ck_assert_uint_eq(sent, (uintmax_t)2 * RTK_MAX_SENDS_PER_SECOND);
    for (; sent < 10000; sent++) {
        noisy->connection.throttle_us = 0;
        (void)rtk_client_send_message(noisy, "spam", 4);
    }
    rig_run(&test, 0.5);
    uint32_t relayed = test.guests[1].events.count[RTK_NET_MESSAGE];
    ck_assert_uint_lt(relayed, 1000);
    ck_assert_uint_eq(relayed + rig_peer(&test, &test.guests[0]).stats.dropped_packets, sent);
    rig_finish(&test);
    rig_destroy(&test);
}
END_TEST

START_TEST(a_snapshot_beyond_the_limit_is_refused_unread) {
    rig_init(&test, 1, perfect);
    test.client_def.max_snapshot_bytes = 100;
    rig_host(&test);
    guest *one = rig_join(&test);
    rig_run(&test, 0.2);
    ck_assert_int_eq(guest_info(one).reason, RTK_MESSAGE_TOO_LARGE);
    rig_destroy(&test);
}
END_TEST

#define assert_host_refused(change, status)                                                        \
    do {                                                                                           \
        rtk_host_def def = test.def;                                                               \
        (change);                                                                                  \
        ck_assert_int_eq(rtk_host_create(&def, &test.host), (status));                             \
    } while (0)

START_TEST(bad_definitions_are_refused) {
    rig_init(&test, 2, perfect);
    assert_host_refused(def.world = NULL, RTK_BAD_ARGUMENT);
    assert_host_refused(def.reserved[0] = 1, RTK_BAD_ARGUMENT);
    assert_host_refused(def.start_players = 3, RTK_BAD_ARGUMENT);
    assert_host_refused(def.hash_interval = 0, RTK_BAD_ARGUMENT);
    assert_host_refused(def.transport.send = NULL, RTK_BAD_ARGUMENT);
    assert_host_refused(def.sharing.kept = def.game.input, RTK_BAD_FIELDS);
    assert_host_refused(def.game.input = def.game.state, RTK_MESSAGE_TOO_LARGE);
    test.def.mode = RTK_MODE_STATE;
    assert_host_refused(def.interest.budget = 2000, RTK_BUDGET_TOO_SMALL);
    assert_host_refused(def.interest.radius = -1, RTK_BAD_ARGUMENT);

    rtk_client *client;
    ck_assert_int_eq(rtk_client_create(&test.client_def, &client), RTK_BAD_ARGUMENT);
    rig_host(&test);
    test.client_def.players = 3;
    ck_assert_int_eq(rtk_host_join(test.host, &test.client_def, &client), RTK_BAD_ARGUMENT);
    test.client_def.players = 1;
    client = rig_join(&test)->client;
    ck_assert_int_eq(rtk_client_set_input(client, 1, &test), RTK_UNKNOWN_SEAT);
    ck_assert_int_eq(rtk_client_set_input_delay(client, 65), RTK_BAD_ARGUMENT);
    ck_assert_int_eq(rtk_host_kick(test.host, 9), RTK_NOT_CONNECTED);
    ck_assert_int_eq(rtk_host_send_message(test.host, 0, &test, 513), RTK_MESSAGE_TOO_LARGE);
    rig_destroy(&test);
}
END_TEST

START_TEST(a_steady_match_allocates_nothing) {
    init_counted((rtk_net_mode)_i, rough);
    test.client_def.read_input = idle_script;
    rtk_world_settings settings = rtk_world_get_settings(test.def.world);
    settings.sleep = false;
    assert_ok(rtk_world_set_settings(test.def.world, &settings));
    rig_start(&test);
    rig_run(&test, 10);
    /* The history grows to the deepest prediction so far, which loss could always exceed. */
    assert_ok(rtk_simnet_set_conditions(test.network, &(rtk_conditions){.round_trip_us = 100000}));
    rig_run(&test, 1);
    uint64_t allocations = memory.calls;
    rig_run(&test, 5);
    ck_assert_uint_eq(memory.calls, allocations);
    rig_destroy(&test);
}
END_TEST

static size_t memory_of_state_client(int32_t distant_bodies) {
    memory = (meter){0};
    rig_init(&test, 1, rough);
    for (int32_t i = 0; i < distant_bodies; i++) {
        rtk_vec3 at = {(50 + i % 50 * 3) * fix16_one, fix16_one, i / 50 * 3 * fix16_one};
        rtk_vec3 half = {fix16_one, fix16_one, fix16_one};
        (void)yard_add_box(test.def.world, i % 4 == 0 ? RTK_BODY_DYNAMIC : RTK_BODY_STATIC, half,
                           at, NULL);
    }
    test.def.mode = RTK_MODE_STATE;
    test.client_def.world.allocator = metered_allocator(&memory);
    rig_start(&test);
    rig_run(&test, 2);
    ck_assert_uint_eq(rtk_world_bodies(guest_world(&test.guests[0]), NULL, 0), 10);
    ck_assert_uint_eq(rtk_world_bodies(test.def.world, NULL, 0), 10 + (uint32_t)distant_bodies);
    rig_destroy(&test);
    return memory.peak_bytes;
}

START_TEST(a_state_client_spends_nothing_on_the_rest_of_the_world) {
    ck_assert_uint_eq(memory_of_state_client(3000), memory_of_state_client(0));
}
END_TEST

static bool try_to_join(void) {
    guest *one = &test.guests[test.count++];
    rtk_client_def def = test.client_def;
    if (test.count == 1) {
        return rtk_host_join(test.host, &def, &one->client) == RTK_OK;
    }
    assert_ok(rtk_simnet_dial(test.network, &def.transport));
    return rtk_client_create(&def, &one->client) == RTK_OK;
}

/* Returns how many allocations the match asked for. */
static uint64_t play_short_of_memory(rtk_net_mode mode, uint64_t failing) {
    init_counted(mode, perfect);
    uint64_t before = memory.calls;
    memory.fail_at = failing > 0 ? before + failing : 0;
    test.may_lack_memory = true;
    test.def.start_players = 1;
    test.def.countdown_us = 150000;
    test.def.timeout_us = 1000000;
    if (rtk_host_create(&test.def, &test.host) == RTK_OK && try_to_join() && try_to_join()) {
        for (uint32_t round = 130; round < 170; round++) {
            keep_busy(round);
        }
        memory.fail_at = 0;
        rig_run(&test, 0.2);
        rig_finish(&test);
    }
    uint64_t asked = memory.calls - before;
    rig_destroy(&test);
    ck_assert_msg(memory.bytes == 0, "allocation %llu leaks", (unsigned long long)failing);
    return asked;
}

START_TEST(any_allocation_may_fail) {
    uint64_t total = play_short_of_memory((rtk_net_mode)_i, 0);
    ck_assert_uint_gt(total, 100);
    for (uint64_t failing = 1; failing <= total; failing += long_tests() ? 1 : 17) {
        play_short_of_memory((rtk_net_mode)_i, failing);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, garbage_is_dropped_and_counted_and_the_match_goes_on, 0, 2);
    tcase_add_loop_test(tests, a_client_survives_a_host_that_lies, 0, seeds());
    tcase_add_loop_test(tests, a_client_that_lies_harms_nobody_else, 0, seeds() / 2);
    tcase_add_test(tests, input_for_another_seat_or_the_far_future_is_refused);
    tcase_add_test(tests, a_flood_of_messages_stops_at_the_host);
    tcase_add_test(tests, a_snapshot_beyond_the_limit_is_refused_unread);
    tcase_add_test(tests, bad_definitions_are_refused);
    tcase_add_loop_test(tests, a_steady_match_allocates_nothing, 0, 2);
    tcase_add_test(tests, a_state_client_spends_nothing_on_the_rest_of_the_world);
    tcase_add_loop_test(tests, any_allocation_may_fail, 0, 2);
}
