#include <string.h>

#include <retick/secure.h>
#include <retick/simnet.h>

#include "net/transport/transport.h"
#include "tests/support/suite.h"

typedef struct side {
    rtk_transport bare; /* below the encryption */
    rtk_transport secure;
    rtk_connection connection;
    uint32_t connected, received, rejected;
    rtk_status reason;
    char last[32];
} side;

typedef struct pair {
    rtk_simnet *network;
    rtk_join_key key;
    side host, client;
    uint64_t now_us;
} pair;

static void drain(side *end, uint64_t now_us) {
    rtk_transport_event event;
    while (transport_poll(&end->secure, now_us, &event)) {
        if (event.kind == RTK_TRANSPORT_CONNECTED) {
            end->connection = event.connection;
            end->connected++;
        } else if (event.kind == RTK_TRANSPORT_DISCONNECTED) {
            end->reason = event.reason;
        } else if (event.kind == RTK_TRANSPORT_RECEIVED) {
            memcpy(end->last, event.data, event.size);
            end->received++;
        } else {
            end->rejected++;
        }
    }
}

static void exchange(pair *both) {
    for (int i = 0; i < 4; i++) {
        drain(&both->client, both->now_us);
        drain(&both->host, both->now_us);
    }
}

static pair start_host(rtk_secure_def def) {
    pair both = {0};
    rtk_simnet_def network = rtk_simnet_defaults();
    assert_ok(rtk_simnet_create(&network, &both.network));
    assert_ok(rtk_simnet_listen(both.network, &both.host.bare));
    both.host.secure = both.host.bare;
    assert_ok(rtk_secure_host(&def, &both.host.secure, &both.key));
    return both;
}

static void join(pair *both, const char *key) {
    rtk_secure_def def = rtk_secure_defaults();
    assert_ok(rtk_simnet_dial(both->network, &both->client.bare));
    both->client.secure = both->client.bare;
    assert_ok(rtk_secure_join(&def, key, &both->client.secure));
    exchange(both);
}

static void finish(pair *both) {
    rtk_transport_destroy(&both->client.secure);
    rtk_transport_destroy(&both->host.secure);
    rtk_simnet_destroy(both->network);
}

static void say(const side *end, rtk_channel channel, const char *text) {
    assert_ok(end->secure.send(end->secure.self, end->connection, channel, text, strlen(text) + 1));
}

static void inject(const side *end, rtk_channel channel, const uint8_t *data, size_t size) {
    assert_ok(end->bare.send(end->bare.self, end->connection, channel, data, size));
}

/* Takes the client's next message off the wire before the host sees it. */
static size_t intercept(pair *both, uint8_t *data) {
    rtk_transport_event event;
    ck_assert(transport_poll(&both->host.bare, 0, &event));
    memcpy(data, event.data, event.size);
    return event.size;
}

START_TEST(the_key_admits_and_the_counter_wraps_unnoticed) {
    pair both = start_host(rtk_secure_defaults());
    ck_assert_uint_eq(strlen(both.key.text), 64);
    join(&both, both.key.text);
    for (uint32_t i = 0; i < 66000; i++) {
        (void)both.client.secure.send(both.client.secure.self, both.client.connection,
                                      RTK_CHANNEL_UNRELIABLE, "up", 3);
        drain(&both.host, 0);
    }
    say(&both.host, RTK_CHANNEL_RELIABLE, "down");
    exchange(&both);
    ck_assert_uint_eq(both.host.received, 66000);
    ck_assert_str_eq(both.host.last, "up");
    ck_assert_str_eq(both.client.last, "down");
    finish(&both);
}
END_TEST

/* Character 5 is in the host's public key, and character 60 in the admission secret. */
START_TEST(a_key_with_either_part_wrong_is_refused) {
    pair both = start_host(rtk_secure_defaults());
    char *letter = &both.key.text[_i == 0 ? 5 : 60];
    *letter = *letter == 'A' ? 'B' : 'A';
    join(&both, both.key.text);
    ck_assert_int_eq(both.client.reason, RTK_WRONG_KEY);
    ck_assert_uint_eq(both.client.connected + both.host.connected, 0);
    finish(&both);
}
END_TEST

START_TEST(a_malformed_key_is_refused_at_once) {
    pair both = start_host(rtk_secure_defaults());
    rtk_secure_def def = rtk_secure_defaults();
    assert_ok(rtk_simnet_dial(both.network, &both.client.secure));
    ck_assert_int_eq(rtk_secure_join(&def, "", &both.client.secure), RTK_BAD_KEY);
    ck_assert_int_eq(rtk_secure_join(&def, both.key.text + 4, &both.client.secure), RTK_BAD_KEY);
    both.key.text[9] = '!';
    ck_assert_int_eq(rtk_secure_join(&def, both.key.text, &both.client.secure), RTK_BAD_KEY);
    finish(&both);
}
END_TEST

START_TEST(changed_repeated_and_redirected_messages_are_rejected) {
    pair both = start_host(rtk_secure_defaults());
    join(&both, both.key.text);
    uint8_t sealed[64];
    say(&both.client, RTK_CHANNEL_UNRELIABLE, "attack at dawn");
    size_t size = intercept(&both, sealed);
    ck_assert_uint_eq(size, sizeof "attack at dawn" + RTK_SECURE_OVERHEAD);
    ck_assert_mem_ne(sealed + 2, "attack", 6);

    for (size_t i = 0; i < size; i++) {
        sealed[i] ^= 1;
        inject(&both.client, RTK_CHANNEL_UNRELIABLE, sealed, size);
        sealed[i] ^= 1;
    }
    inject(&both.client, RTK_CHANNEL_UNRELIABLE, sealed, 5);
    inject(&both.client, RTK_CHANNEL_RELIABLE, sealed, size);
    inject(&both.host, RTK_CHANNEL_UNRELIABLE, sealed, size);
    inject(&both.client, RTK_CHANNEL_UNRELIABLE, sealed, size);
    inject(&both.client, RTK_CHANNEL_UNRELIABLE, sealed, size);
    exchange(&both);
    ck_assert_uint_eq(both.host.received, 1);
    ck_assert_str_eq(both.host.last, "attack at dawn");
    ck_assert_uint_eq(both.host.rejected, size + 3);
    ck_assert_uint_eq(both.client.received, 0);
    finish(&both);
}
END_TEST

START_TEST(silent_strangers_give_way_and_time_out) {
    rtk_secure_def def = rtk_secure_defaults();
    def.max_connections = 4;
    pair both = start_host(def);
    rtk_transport strangers[20];
    for (size_t i = 0; i < COUNT_OF(strangers); i++) {
        assert_ok(rtk_simnet_dial(both.network, &strangers[i]));
    }
    join(&both, both.key.text);
    both.now_us = 5000000;
    exchange(&both);
    ck_assert_uint_eq(both.host.connected, 1);
    for (size_t i = 0; i < COUNT_OF(strangers); i++) {
        rtk_transport_event event;
        ck_assert(transport_poll(&strangers[i], 0, &event));
        ck_assert(transport_poll(&strangers[i], 0, &event));
        ck_assert_int_eq(event.kind, RTK_TRANSPORT_DISCONNECTED);
    }
    say(&both.client, RTK_CHANNEL_RELIABLE, "still here");
    finish(&both);
}
END_TEST

START_TEST(only_an_identity_repeats_a_key) {
    const uint8_t identity[RTK_SECURE_IDENTITY_SIZE] = {7};
    rtk_secure_def def = rtk_secure_defaults();
    def.identity = _i == 1 ? identity : NULL;
    pair first = start_host(def);
    pair second = start_host(def);
    ck_assert_int_eq(strcmp(first.key.text, second.key.text) == 0, _i);
    finish(&first);
    finish(&second);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_key_admits_and_the_counter_wraps_unnoticed);
    tcase_add_loop_test(tests, a_key_with_either_part_wrong_is_refused, 0, 2);
    tcase_add_test(tests, a_malformed_key_is_refused_at_once);
    tcase_add_test(tests, changed_repeated_and_redirected_messages_are_rejected);
    tcase_add_test(tests, silent_strangers_give_way_and_time_out);
    tcase_add_loop_test(tests, only_an_identity_repeats_a_key, 0, 2);
}
