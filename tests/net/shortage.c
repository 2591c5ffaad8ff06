/* Transports that run out of memory. Hosts and clients do in nonsense.c. */
#include <retick/simnet.h>

#include "net/transport/transport.h"
#include "tests/support/meter.h"
#include "tests/support/suite.h"

#ifdef WITH_SECURE
#include <retick/secure.h>
#endif
#ifdef WITH_ENET
#include <retick/enet.h>
#endif

enum {
    MESSAGES = 200,
    MESSAGES_IN_A_ROUND = 10,
    ROUNDS = 100,
    ROUND_US = 10000,
};

typedef struct side {
    rtk_transport transport;
    rtk_connection connection;
    uint8_t sent, received;
    bool cut_off;
} side;

typedef struct pair {
    meter memory;
    rtk_simnet *network;
    side host, client;
} pair;

typedef rtk_status connector(pair *both);

static rtk_status connect_in_memory(pair *both) {
    rtk_simnet_def def = rtk_simnet_defaults();
    def.conditions.round_trip_us = 10 * ROUND_US;
    def.allocator = metered_allocator(&both->memory);
    rtk_status status = rtk_simnet_create(&def, &both->network);
    status = status == RTK_OK ? rtk_simnet_listen(both->network, &both->host.transport) : status;
    return status == RTK_OK ? rtk_simnet_dial(both->network, &both->client.transport) : status;
}

static rtk_status connect_wrapped(pair *both) {
    rtk_status status = connect_in_memory(both);
    return status == RTK_OK ? rtk_simnet_wrap(both->network, &both->client.transport) : status;
}

#ifdef WITH_SECURE
static rtk_status connect_encrypted(pair *both) {
    rtk_secure_def def = rtk_secure_defaults();
    def.allocator = metered_allocator(&both->memory);
    rtk_join_key key;
    rtk_status status = connect_in_memory(both);
    status = status == RTK_OK ? rtk_secure_host(&def, &both->host.transport, &key) : status;
    return status == RTK_OK ? rtk_secure_join(&def, key.text, &both->client.transport) : status;
}
#endif

#ifdef WITH_ENET
static rtk_status connect_on_loopback(pair *both) {
    rtk_enet_def def = rtk_enet_defaults();
    def.allocator = metered_allocator(&both->memory);
    rtk_status status = rtk_enet_listen(&def, &both->host.transport);
    def.port = rtk_enet_port(&both->host.transport);
    return status == RTK_OK ? rtk_enet_dial(&def, &both->client.transport) : status;
}
#endif

static connector *const connectors[] = {
    connect_in_memory,
    connect_wrapped,
#ifdef WITH_SECURE
    connect_encrypted,
#endif
#ifdef WITH_ENET
    connect_on_loopback,
#endif
};

/* Counts on the reliable channel, on which no number may be skipped or come out of turn. */
static void converse(side *end, uint64_t now_us) {
    const rtk_transport *transport = &end->transport;
    rtk_transport_event event;
    while (transport_poll(transport, now_us, &event)) {
        if (event.kind == RTK_TRANSPORT_CONNECTED) {
            end->connection = event.connection;
        } else if (event.kind == RTK_TRANSPORT_RECEIVED && event.data[0] != end->received++) {
            ck_abort_msg("message %d came out of turn", event.data[0]);
        }
    }
    for (int i = 0; i < MESSAGES_IN_A_ROUND && end->connection != 0; i++) {
        if (end->sent < MESSAGES && !end->cut_off) {
            end->cut_off = transport->send(transport->self, end->connection, RTK_CHANNEL_RELIABLE,
                                           &end->sent, 1) != RTK_OK;
            end->sent++;
        }
    }
    transport_flush(transport);
}

/* Returns how many allocations it asked for. */
static uint64_t talk_short_of_memory(connector *connect, uint64_t failing) {
    pair both = {.memory.fail_at = failing};
    rtk_status status = connect(&both);
    ck_assert_int_eq(status, both.memory.failures > 0 ? RTK_NO_MEMORY : RTK_OK);
    for (uint64_t now_us = 0; status == RTK_OK && now_us < (uint64_t)ROUNDS * ROUND_US;
         now_us += ROUND_US) {
        if (both.network != NULL) {
            rtk_simnet_update(both.network, now_us);
        }
        converse(&both.host, now_us);
        converse(&both.client, now_us);
    }
    if (failing == 0 && both.network != NULL) {
        ck_assert_uint_eq(both.host.received, MESSAGES);
        ck_assert_uint_eq(both.client.received, MESSAGES);
    }
    rtk_transport_destroy(&both.client.transport);
    rtk_transport_destroy(&both.host.transport);
    rtk_simnet_destroy(both.network);
    ck_assert_uint_eq(both.memory.bytes, 0);
    return both.memory.calls;
}

START_TEST(any_allocation_may_fail_without_a_leak_or_a_gap) {
    uint64_t total = talk_short_of_memory(connectors[_i], 0);
    ck_assert_uint_ge(total, 4);
    for (uint64_t failing = 1; failing <= total; failing++) {
        talk_short_of_memory(connectors[_i], failing);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, any_allocation_may_fail_without_a_leak_or_a_gap, 0,
                        (int)COUNT_OF(connectors));
}
