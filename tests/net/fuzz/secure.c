/* The script (script.h) is the whole network between an encrypted host and its client: it delivers,
 * holds back, repeats, redirects, changes and invents messages. Whatever it does, nobody else is
 * admitted, and each end receives only what the other sent, once and on the same channel. */
#include <string.h>

#include <sodium.h>

#include <retick/secure.h>

#include "net/transport/transport.h"
#include "tests/net/fuzz/script.h"
#include "tests/support/fuzz.h"

enum {
    MAX_RECORDS = 48,
    MAX_MESSAGES = 2 * MAX_RECORDS,
    HOST_CONNECTIONS = 2,
};

/* The bits of a record's number give the end that it acts on, the channel and the connection. */
typedef enum verb {
    CONNECT,
    DISCONNECT,
    SEND,    /* the end sends the bytes */
    DELIVER, /* the first byte picks a message from the wire, and the rest are XORed into it */
    INVENT,  /* the end receives the bytes */
    HANG_UP, /* the end does */
    WAIT,    /* a second */
    READ_KEY,
} verb;

typedef struct message {
    const struct end *sender;
    rtk_channel channel;
    bool received;
    size_t size;
    uint8_t data[RTK_TRANSPORT_MESSAGE_LIMIT];
} message;

typedef struct journal {
    message items[MAX_MESSAGES];
    uint32_t count;
} journal;

typedef struct end {
    rtk_transport secure;
    rtk_transport_event due;
    bool is_due;
    uint32_t connections; /* that it has reported */
} end;

static end host, client;
static journal said, wire; /* above the encryption, and below it */
static uint64_t now_us;
static uint64_t draws;

/* The same keys in every run, so that a finding can be played again. */

static void draw_bytes(void *const bytes, const size_t size) {
    uint8_t seed[randombytes_SEEDBYTES] = {0};
    seed[0] = (uint8_t)draws++;
    randombytes_buf_deterministic(bytes, size, seed);
}

static uint32_t draw_number(void) {
    return (uint32_t)draws++;
}

static const char *name_generator(void) {
    return "repeatable";
}

static randombytes_implementation repeatable = {
    .implementation_name = name_generator, .random = draw_number, .buf = draw_bytes};

/* The transport below the encryption */

static void note(journal *list, const end *sender, rtk_channel channel, const void *data,
                 size_t size) {
    require(list->count < MAX_MESSAGES && check_message(channel, data, size) == RTK_OK);
    message *entry = &list->items[list->count++];
    *entry = (message){.sender = sender, .channel = channel, .size = size};
    memcpy(entry->data, data, size);
}

static bool poll_wire(void *self, uint64_t time_us, rtk_transport_event *event) {
    (void)time_us;
    end *side = self;
    bool was_due = side->is_due;
    *event = side->due;
    side->is_due = false;
    return was_due;
}

static rtk_status send_wire(void *self, rtk_connection connection, rtk_channel channel,
                            const void *data, size_t size) {
    require(connection != 0);
    note(&wire, self, channel, data, size);
    return RTK_OK;
}

static void disconnect_wire(void *self, rtk_connection connection) {
    (void)self;
    require(connection != 0);
}

static rtk_transport wire_of(end *side) {
    return (rtk_transport){
        .self = side, .poll = poll_wire, .send = send_wire, .disconnect = disconnect_wire};
}

/* The promises */

static bool tick_off(const end *receiver, const rtk_transport_event *event) {
    for (uint32_t i = 0; i < said.count; i++) {
        message *entry = &said.items[i];
        if (entry->sender != receiver && !entry->received && entry->channel == event->channel &&
            entry->size == event->size && memcmp(entry->data, event->data, event->size) == 0) {
            entry->received = true;
            return true;
        }
    }
    return false;
}

static void drain(end *side) {
    rtk_transport_event event;
    while (transport_poll(&side->secure, now_us, &event)) {
        side->connections += event.kind == RTK_TRANSPORT_CONNECTED;
        require(event.kind != RTK_TRANSPORT_RECEIVED || tick_off(side, &event));
    }
    require(host.connections <= client.connections);
}

/* The verbs */

static void hear(end *side, rtk_transport_event event) {
    uint8_t *copy = exact_copy(event.data, event.size);
    side->due = event;
    side->due.data = copy;
    side->is_due = true;
    drain(side);
    free(copy);
}

static void deliver(end *side, rtk_transport_event event) {
    if (event.size == 0 || event.data[0] >= wire.count) {
        return;
    }
    message changed = wire.items[event.data[0]];
    for (size_t i = 1; i < event.size && i <= changed.size; i++) {
        changed.data[i - 1] ^= event.data[i];
    }
    event.data = changed.data;
    event.size = changed.size;
    hear(side, event);
}

static void say(const end *side, const rtk_transport_event *event) {
    if (side->secure.send(side->secure.self, event->connection, event->channel, event->data,
                          event->size) == RTK_OK) {
        note(&said, side, event->channel, event->data, event->size);
    }
}

static void read_key(const record *next) {
    char *text = calloc(next->size + 1, 1);
    require(text != NULL);
    memcpy(text, next->data, next->size);
    end stranger = {0};
    rtk_transport transport = wire_of(&stranger);
    rtk_secure_def def = rtk_secure_defaults();
    rtk_status status = rtk_secure_join(&def, text, &transport);
    require(status == RTK_OK || status == RTK_BAD_KEY);
    rtk_transport_destroy(&transport);
    free(text);
}

static void act(const record *next) {
    end *side = (next->number & 1) == 0 ? &host : &client;
    rtk_transport_event event = {.kind = RTK_TRANSPORT_RECEIVED,
                                 .channel = (rtk_channel)(next->number >> 1 & 1),
                                 .connection = 1 + (next->number >> 2),
                                 .data = next->data,
                                 .size = next->size};
    switch ((verb)next->verb) {
    case CONNECT:
    case DISCONNECT:
        event.kind = next->verb == CONNECT ? RTK_TRANSPORT_CONNECTED : RTK_TRANSPORT_DISCONNECTED;
        hear(side, event);
        break;
    case SEND:
        say(side, &event);
        break;
    case DELIVER:
        deliver(side, event);
        break;
    case INVENT:
        hear(side, event);
        break;
    case HANG_UP:
        side->secure.disconnect(side->secure.self, event.connection);
        break;
    case WAIT:
        now_us += 1000000;
        drain(side);
        break;
    case READ_KEY:
        read_key(next);
        break;
    }
}

static void set_up(void) {
    require(randombytes_set_implementation(&repeatable) == 0 && sodium_init() >= 0);
    draws = 0;
    now_us = 0;
    said.count = 0;
    wire.count = 0;
    host = (end){.secure = wire_of(&host)};
    client = (end){.secure = wire_of(&client)};
    rtk_secure_def def = rtk_secure_defaults();
    def.max_connections = HOST_CONNECTIONS;
    rtk_join_key key;
    require(rtk_secure_host(&def, &host.secure, &key) == RTK_OK);
    require(rtk_secure_join(&def, key.text, &client.secure) == RTK_OK);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    set_up();
    script rest = {data, size};
    record next;
    for (uint32_t i = 0; i < MAX_RECORDS && script_take(&rest, &next); i++) {
        act(&next);
    }
    rtk_transport_destroy(&host.secure);
    rtk_transport_destroy(&client.secure);
    return 0;
}
