#define _POSIX_C_SOURCE 200809L

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include <sodium.h>

#include <retick/secure.h>
#include <retick/simnet.h>

#include "net/transport/transport.h"
#include "tests/support/suite.h"

typedef struct side {
    rtk_transport bare; /* below the encryption */
    rtk_transport secure;
    rtk_connection connection;
    uint32_t connected, disconnected, received, rejected;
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
            end->disconnected++;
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
                                      (rtk_channel)_i, "up", 3);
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

/* Takes the client's reliable messages off the wire, and passes on those in `order`. */
static void relay(pair *both, const char *order) {
    enum {
        MESSAGES = 3
    };
    uint8_t sealed[MESSAGES][64];
    size_t sizes[MESSAGES];
    for (int i = 0; i < MESSAGES; i++) {
        say(&both->client, RTK_CHANNEL_RELIABLE, (char[]){(char)('0' + i), '\0'});
        sizes[i] = intercept(both, sealed[i]);
    }
    for (const char *next = order; *next != '\0'; next++) {
        inject(&both->client, RTK_CHANNEL_RELIABLE, sealed[*next - '0'], sizes[*next - '0']);
    }
    exchange(both);
}

START_TEST(reliable_messages_come_in_turn_or_the_connection_ends) {
    static const struct {
        const char *order;
        uint32_t received;
        rtk_status reason;
    } cases[] = {
        {"012", 3, RTK_OK},
        {"001102", 3, RTK_OK},
        {"12", 0, RTK_PROTOCOL_VIOLATION},
        {"02", 1, RTK_PROTOCOL_VIOLATION},
        {"021", 1, RTK_PROTOCOL_VIOLATION},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        pair both = start_host(rtk_secure_defaults());
        join(&both, both.key.text);
        relay(&both, cases[i].order);
        ck_assert_uint_eq(both.host.received, cases[i].received);
        ck_assert_int_eq(both.host.reason, cases[i].reason);
        ck_assert_uint_eq(both.client.disconnected, cases[i].reason != RTK_OK);
        finish(&both);
    }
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

/* Release 1.0 gave this key, and players may have kept it. */
START_TEST(an_identity_gives_the_same_key_in_every_release) {
    const uint8_t identity[RTK_SECURE_IDENTITY_SIZE] = {7};
    rtk_secure_def def = rtk_secure_defaults();
    def.identity = identity;
    pair both = start_host(def);
    ck_assert_str_eq(both.key.text,
                     "fZzBpCiMd8NvMo_gPbRl3FHxfqnAMCtGhAp6Y3UwBVyhD5unh1x6pcvJw7SHkmPq");
    finish(&both);
}
END_TEST

enum {
    OWN_STACK_SIZE = 2 << 20,
    ADMISSION_SECRET_AT = 32,
    JOIN_KEY_SIZE = 48,
};

static void *host_and_stop(void *both) {
    *(pair *)both = start_host(rtk_secure_defaults());
    return NULL;
}

static void *wrap_and_stop(void *user) {
    pair *both = user;
    assert_ok(rtk_simnet_dial(both->network, &both->client.secure));
    assert_ok(rtk_secure_join(NULL, both->key.text, &both->client.secure));
    return NULL;
}

static void *shake_hands(void *both) {
    exchange(both);
    return NULL;
}

static bool holds(const uint8_t *stack, const uint8_t *secret, size_t size) {
    for (size_t at = 0; at + size <= OWN_STACK_SIZE; at++) {
        if (stack[at] == secret[0] && memcmp(stack + at, secret, size) == 0) {
            return true;
        }
    }
    return false;
}

static void run_on_stack(void *(*step)(void *), pair *both, uint8_t *stack) {
    pthread_attr_t attributes;
    pthread_t thread;
    ck_assert_int_eq(pthread_attr_init(&attributes), 0);
    ck_assert_int_eq(pthread_attr_setstack(&attributes, stack, OWN_STACK_SIZE), 0);
    ck_assert_int_eq(pthread_create(&thread, &attributes, step, both), 0);
    ck_assert_int_eq(pthread_join(thread, NULL), 0);
    ck_assert_int_eq(pthread_attr_destroy(&attributes), 0);
}

/* The secrets are worked out last, since a new thread starts with its creator's registers. */
START_TEST(no_secret_is_left_on_the_stack) {
    void *(*const steps[])(void *) = {host_and_stop, wrap_and_stop, shake_hands};
    uint8_t *stacks = aligned_alloc(OWN_STACK_SIZE, COUNT_OF(steps) * OWN_STACK_SIZE);
    memset(stacks, 0, COUNT_OF(steps) * OWN_STACK_SIZE);
    pair both;
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        run_on_stack(steps[i], &both, stacks + i * OWN_STACK_SIZE);
    }
    ck_assert_uint_eq(both.host.connected, 1);
    uint8_t key[JOIN_KEY_SIZE];
    uint8_t psk[crypto_hash_sha256_BYTES];
    ck_assert_int_eq(sodium_base642bin(key, sizeof key, both.key.text, strlen(both.key.text), NULL,
                                       NULL, NULL, sodium_base64_VARIANT_URLSAFE_NO_PADDING),
                     0);
    ck_assert_int_eq(crypto_hash_sha256(psk, key, sizeof key), 0);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        const uint8_t *stack = stacks + i * OWN_STACK_SIZE;
        ck_assert_msg(!holds(stack, key + ADMISSION_SECRET_AT, JOIN_KEY_SIZE - ADMISSION_SECRET_AT),
                      "step %zu left the admission secret", i);
        ck_assert_msg(!holds(stack, psk, sizeof psk), "step %zu left the pre-shared key", i);
    }
    free(stacks);
    finish(&both);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_key_admits_and_the_counter_wraps_unnoticed, 0, 2);
    tcase_add_loop_test(tests, a_key_with_either_part_wrong_is_refused, 0, 2);
    tcase_add_test(tests, a_malformed_key_is_refused_at_once);
    tcase_add_test(tests, changed_repeated_and_redirected_messages_are_rejected);
    tcase_add_test(tests, reliable_messages_come_in_turn_or_the_connection_ends);
    tcase_add_test(tests, silent_strangers_give_way_and_time_out);
    tcase_add_loop_test(tests, only_an_identity_repeats_a_key, 0, 2);
    tcase_add_test(tests, an_identity_gives_the_same_key_in_every_release);
    tcase_add_test(tests, no_secret_is_left_on_the_stack);
}
