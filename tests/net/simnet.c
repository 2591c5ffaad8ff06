#include <string.h>

#include <retick/simnet.h>

#include "net/transport/transport.h"
#include "tests/support/suite.h"

enum {
    MESSAGES = 20000,
    SPACING_US = 1000,
    DRAIN_US = 10000000
};

typedef struct tally {
    uint32_t arrived, repeated, overtaken, gaps;
    uint64_t least_us, most_us, digest;
} tally;

static void count_arrival(tally *seen, uint8_t *copies, uint32_t *next, uint32_t number,
                          uint64_t now_us) {
    uint64_t delay_us = now_us - (uint64_t)number * SPACING_US;
    seen->least_us = delay_us < seen->least_us ? delay_us : seen->least_us;
    seen->most_us = delay_us > seen->most_us ? delay_us : seen->most_us;
    seen->digest = seen->digest * 31 + number;
    seen->arrived += copies[number] == 0;
    seen->repeated += copies[number]++ > 0;
    seen->overtaken += number + 1 < *next;
    seen->gaps += number > *next;
    *next = number >= *next ? number + 1 : *next;
}

/* Sends numbered messages from a client, over a link that is in memory or wraps a perfect one. */
static tally send_numbers(rtk_conditions conditions, rtk_channel channel, uint64_t seed,
                          bool wrap) {
    rtk_simnet_def def = rtk_simnet_defaults();
    def.seed = seed;
    rtk_simnet *network;
    rtk_transport host;
    rtk_transport client;
    rtk_transport_event event;
    assert_ok(rtk_simnet_create(&def, &network));
    assert_ok(rtk_simnet_listen(network, &host));
    assert_ok(rtk_simnet_dial(network, &client));
    assert_ok(wrap ? rtk_simnet_wrap(network, &client) : RTK_OK);
    ck_assert(transport_poll(&client, 0, &event));
    assert_ok(rtk_simnet_set_link(network, &client, &conditions));

    tally seen = {.least_us = UINT64_MAX};
    uint8_t copies[MESSAGES] = {0};
    uint32_t next = 0;
    rtk_connection connection = event.connection;
    for (uint32_t i = 0; i < MESSAGES + DRAIN_US / SPACING_US; i++) {
        rtk_simnet_update(network, (uint64_t)i * SPACING_US);
        if (i < MESSAGES && client.send(client.self, connection, channel, &i, sizeof i) != RTK_OK) {
            ck_abort();
        }
        transport_flush(&client);
        while (transport_poll(&host, 0, &event)) {
            if (event.kind == RTK_TRANSPORT_RECEIVED) {
                uint32_t number;
                memcpy(&number, event.data, sizeof number);
                count_arrival(&seen, copies, &next, number, (uint64_t)i * SPACING_US);
            }
        }
    }
    rtk_simnet_destroy(network);
    return seen;
}

START_TEST(delay_jitter_and_loss_are_as_asked) {
    rtk_conditions asked = {.round_trip_us = 100000, .jitter_us = 10000, .loss = 5 * RTK_PERCENT};
    tally seen = send_numbers(asked, RTK_CHANNEL_UNRELIABLE, 1, _i);
    ck_assert_uint_le(seen.least_us - 40000, SPACING_US);
    ck_assert_uint_eq(seen.most_us, 60000);
    ck_assert_double_eq_tol(seen.arrived, 0.95 * MESSAGES, 100);
    ck_assert_uint_eq(seen.repeated, 0);
}
END_TEST

START_TEST(bursts_keep_the_mean_loss_and_have_the_length_asked) {
    rtk_conditions asked = {.loss = 20 * RTK_PERCENT, .burst = 5};
    tally seen = send_numbers(asked, RTK_CHANNEL_UNRELIABLE, 1, false);
    ck_assert_double_eq_tol(seen.arrived, 0.8 * MESSAGES, 400);
    ck_assert_double_eq_tol((double)(MESSAGES - seen.arrived) / seen.gaps, 5, 0.5);
}
END_TEST

START_TEST(messages_are_reordered_and_duplicated) {
    tally seen = send_numbers((rtk_conditions){.reorder = 10 * RTK_PERCENT}, RTK_CHANNEL_UNRELIABLE,
                              1, false);
    ck_assert_double_eq_tol(seen.overtaken, 0.1 * MESSAGES, 200);
    seen = send_numbers((rtk_conditions){.duplicate = 10 * RTK_PERCENT}, RTK_CHANNEL_UNRELIABLE, 1,
                        false);
    ck_assert_double_eq_tol(seen.repeated, 0.1 * MESSAGES, 200);
}
END_TEST

static const rtk_conditions awful = {.round_trip_us = 100000,
                                     .jitter_us = 30000,
                                     .loss = 25 * RTK_PERCENT,
                                     .burst = 3,
                                     .reorder = 20 * RTK_PERCENT,
                                     .duplicate = 20 * RTK_PERCENT};

START_TEST(reliable_messages_arrive_once_and_in_order) {
    tally seen = send_numbers(awful, RTK_CHANNEL_RELIABLE, 1, _i);
    ck_assert_uint_eq(seen.arrived, MESSAGES);
    ck_assert_uint_eq(seen.repeated + seen.overtaken + seen.gaps, 0);
    ck_assert_uint_gt(seen.most_us, 200000);
}
END_TEST

START_TEST(the_seed_decides_everything) {
    uint64_t first = send_numbers(awful, RTK_CHANNEL_UNRELIABLE, 1, false).digest;
    ck_assert_uint_eq(send_numbers(awful, RTK_CHANNEL_UNRELIABLE, 1, false).digest, first);
    ck_assert_uint_ne(send_numbers(awful, RTK_CHANNEL_UNRELIABLE, 2, false).digest, first);
}
END_TEST

START_TEST(misuse_is_refused) {
    rtk_simnet_def def = rtk_simnet_defaults();
    rtk_simnet *network;
    rtk_transport host;
    rtk_transport other;
    rtk_transport_event event;
    assert_ok(rtk_simnet_create(&def, &network));
    assert_ok(rtk_simnet_dial(network, &other));
    ck_assert(transport_poll(&other, 0, &event));
    ck_assert_int_eq(event.reason, RTK_UNREACHABLE);

    assert_ok(rtk_simnet_listen(network, &host));
    ck_assert_int_eq(rtk_simnet_listen(network, &other), RTK_ADDRESS_IN_USE);
    uint8_t large[RTK_TRANSPORT_MESSAGE_LIMIT + 1] = {0};
    ck_assert_int_eq(host.send(host.self, 1, RTK_CHANNEL_RELIABLE, large, 1), RTK_NOT_CONNECTED);
    ck_assert_int_eq(host.send(host.self, 1, RTK_CHANNEL_RELIABLE, large, sizeof large),
                     RTK_MESSAGE_TOO_LARGE);
    rtk_conditions impossible = {.loss = 101 * RTK_PERCENT};
    ck_assert_int_eq(rtk_simnet_set_conditions(network, &impossible), RTK_BAD_ARGUMENT);
    rtk_simnet_destroy(network);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, delay_jitter_and_loss_are_as_asked, 0, 2);
    tcase_add_test(tests, bursts_keep_the_mean_loss_and_have_the_length_asked);
    tcase_add_test(tests, messages_are_reordered_and_duplicated);
    tcase_add_loop_test(tests, reliable_messages_arrive_once_and_in_order, 0, 2);
    tcase_add_test(tests, the_seed_decides_everything);
    tcase_add_test(tests, misuse_is_refused);
}
