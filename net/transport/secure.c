/* A connection is reported only once its handshake is done: greeting, answer, and an empty sealed
 * message by which the client shows that its greeting was not a recording. See handshake.h.
 *
 * A contact is a public key, and then the contact of the transport below. */
#include <retick/secure.h>

#include <string.h>

#include <sodium.h>

#include "net/transport/handshake.h"
#include "net/transport/transport.h"

enum {
    DEFAULT_CONNECTIONS = 256,
    MAX_CONNECTIONS = 4096,
    HANDSHAKE_TIMEOUT_US = 4000000, /* of a host; a client has its own connect_timeout_us */
    PLAIN_LIMIT = RTK_TRANSPORT_MESSAGE_LIMIT - RTK_SECURE_OVERHEAD,
};

typedef enum stage {
    STAGE_FREE,
    STAGE_DIALLING,
    STAGE_AWAITING_GREETING,
    STAGE_AWAITING_ANSWER,
    STAGE_AWAITING_PROOF,
    STAGE_OPEN,
} stage;

typedef struct session {
    stage stage;
    rtk_connection connection;
    bool outgoing;
    uint64_t since_us;
    noise_key called;        /* the public key of whom it dials */
    noise_handshake pending; /* between its greeting and the answer */
    cipher keys;
} session;

typedef struct secure {
    rtk_allocator allocator;
    rtk_transport inner;
    rtk_redialler redialler;
    bool accepts;      /* as a host does */
    credentials first; /* of the host that it was made for */
    credentials own;   /* with which it accepts */
    session *sessions;
    uint32_t capacity;
    uint8_t plain[PLAIN_LIMIT];
} secure;

static session *find_session(const secure *layer, rtk_connection connection) {
    for (uint32_t i = 0; i < layer->capacity; i++) {
        if (layer->sessions[i].stage != STAGE_FREE && layer->sessions[i].connection == connection) {
            return &layer->sessions[i];
        }
    }
    return NULL;
}

static void close_session(const secure *layer, session *entry) {
    layer->inner.disconnect(layer->inner.self, entry->connection);
    sodium_memzero(entry, sizeof *entry);
}

/* With a stranger, that is. Whoever dials decides for itself how long to wait. */
static bool is_shaking_hands(const session *entry) {
    return entry->stage != STAGE_FREE && entry->stage != STAGE_OPEN && !entry->outgoing;
}

static session *claim_session(const secure *layer) {
    session *oldest = NULL;
    for (uint32_t i = 0; i < layer->capacity; i++) {
        session *entry = &layer->sessions[i];
        if (entry->stage == STAGE_FREE) {
            return entry;
        }
        if (is_shaking_hands(entry) && (oldest == NULL || entry->since_us < oldest->since_us)) {
            oldest = entry;
        }
    }
    if (oldest != NULL) {
        close_session(layer, oldest);
    }
    return oldest;
}

static void send_plain(const secure *layer, const session *entry, const void *data, size_t size) {
    /* If this fails, the handshake times out. */
    (void)layer->inner.send(layer->inner.self, entry->connection, RTK_CHANNEL_RELIABLE, data, size);
}

static rtk_status send_sealed(const secure *layer, session *entry, rtk_channel channel,
                              const void *data, size_t size) {
    uint8_t sealed[RTK_TRANSPORT_MESSAGE_LIMIT];
    rtk_cipher_seal(&entry->keys, channel, data, size, sealed);
    return layer->inner.send(layer->inner.self, entry->connection, channel, sealed,
                             size + RTK_SECURE_OVERHEAD);
}

static void greet(const secure *layer, session *entry) {
    credentials other = {0};
    uint8_t greeting[HANDSHAKE_SIZE];
    rtk_credentials_follow(&layer->first, &entry->called, &other);
    rtk_handshake_greet(&other, &entry->pending, greeting);
    sodium_memzero(&other, sizeof other);
    entry->stage = STAGE_AWAITING_ANSWER;
    send_plain(layer, entry, greeting, sizeof greeting);
}

static void begin_handshake(secure *layer, rtk_connection connection, uint64_t now_us) {
    session *entry = find_session(layer, connection);
    if (entry == NULL || entry->stage != STAGE_DIALLING) {
        entry = entry == NULL ? claim_session(layer) : NULL;
        if (entry == NULL) {
            layer->inner.disconnect(layer->inner.self, connection);
            return;
        }
        *entry = (session){.stage = STAGE_AWAITING_GREETING,
                           .connection = connection,
                           .outgoing = !layer->accepts,
                           .since_us = now_us,
                           .called = layer->first.host_public};
    }
    if (entry->outgoing) {
        greet(layer, entry);
    }
}

/* Closes the session, and turns `event` into the news of that. */
static void break_off(const secure *layer, session *entry, rtk_status reason,
                      rtk_transport_event *event) {
    *event = (rtk_transport_event){
        .kind = RTK_TRANSPORT_DISCONNECTED, .connection = entry->connection, .reason = reason};
    close_session(layer, entry);
}

/* The next four turn a received message into the event for the layer above, if there is one. */

static bool on_greeting(const secure *layer, session *entry, rtk_transport_event *event) {
    uint8_t answer[HANDSHAKE_SIZE] = {0};
    bool admitted = event->size == HANDSHAKE_SIZE &&
                    rtk_handshake_answer(&layer->own, event->data, answer, &entry->keys);
    /* A refusal is an answer of zeros, which the client takes for a wrong key. */
    send_plain(layer, entry, answer, sizeof answer);
    if (admitted) {
        entry->stage = STAGE_AWAITING_PROOF;
        return false;
    }
    close_session(layer, entry);
    event->kind = RTK_TRANSPORT_REJECTED;
    return true;
}

static bool on_answer(const secure *layer, session *entry, rtk_transport_event *event) {
    if (event->size != HANDSHAKE_SIZE) {
        break_off(layer, entry, RTK_PROTOCOL_DIFFERS, event);
    } else if (!rtk_handshake_accept(&entry->pending, event->data, &entry->keys)) {
        break_off(layer, entry, RTK_WRONG_KEY, event);
    } else {
        entry->stage = STAGE_OPEN;
        (void)send_sealed(layer, entry, RTK_CHANNEL_RELIABLE, "", 0);
        event->kind = RTK_TRANSPORT_CONNECTED;
    }
    return true;
}

static bool on_sealed(secure *layer, session *entry, rtk_transport_event *event) {
    cipher_verdict verdict =
        rtk_cipher_open(&entry->keys, event->channel, event->data, event->size, layer->plain);
    if (verdict == CIPHER_GAP && entry->stage == STAGE_OPEN) {
        break_off(layer, entry, RTK_PROTOCOL_VIOLATION, event);
    } else if (verdict != CIPHER_ACCEPTED) {
        event->kind = RTK_TRANSPORT_REJECTED;
    } else if (entry->stage == STAGE_AWAITING_PROOF) {
        entry->stage = STAGE_OPEN;
        event->kind = RTK_TRANSPORT_CONNECTED;
    } else {
        event->data = layer->plain;
        event->size -= RTK_SECURE_OVERHEAD;
    }
    return true;
}

static bool on_message(secure *layer, rtk_transport_event *event) {
    session *entry = find_session(layer, event->connection);
    if (entry == NULL || entry->stage == STAGE_DIALLING ||
        check_message(event->channel, event->data, event->size) != RTK_OK ||
        (entry->stage != STAGE_OPEN && event->channel != RTK_CHANNEL_RELIABLE)) {
        event->kind = RTK_TRANSPORT_REJECTED;
        return true;
    }
    switch (entry->stage) {
    case STAGE_AWAITING_GREETING:
        return on_greeting(layer, entry, event);
    case STAGE_AWAITING_ANSWER:
        return on_answer(layer, entry, event);
    default:
        return on_sealed(layer, entry, event);
    }
}

static bool on_disconnection(const secure *layer, const rtk_transport_event *event) {
    session *entry = find_session(layer, event->connection);
    if (entry == NULL) {
        return !layer->accepts && event->reason != RTK_OK; /* a dial that failed */
    }
    bool known = entry->stage == STAGE_OPEN || entry->outgoing;
    sodium_memzero(entry, sizeof *entry);
    return known;
}

static void close_stale_handshakes(secure *layer, uint64_t now_us) {
    for (uint32_t i = 0; i < layer->capacity; i++) {
        session *entry = &layer->sessions[i];
        if (is_shaking_hands(entry) && now_us > entry->since_us + HANDSHAKE_TIMEOUT_US) {
            close_session(layer, entry);
        }
    }
}

static bool poll_secure(void *self, uint64_t now_us, rtk_transport_event *event) {
    secure *layer = self;
    while (transport_poll(&layer->inner, now_us, event)) {
        if (event->kind == RTK_TRANSPORT_CONNECTED) {
            begin_handshake(layer, event->connection, now_us);
        } else if (event->kind == RTK_TRANSPORT_REJECTED ||
                   (event->kind == RTK_TRANSPORT_RECEIVED ? on_message(layer, event)
                                                          : on_disconnection(layer, event))) {
            return true;
        }
    }
    if (layer->accepts) {
        close_stale_handshakes(layer, now_us);
    }
    return false;
}

static rtk_status send_secure(void *self, rtk_connection connection, rtk_channel channel,
                              const void *data, size_t size) {
    rtk_status status =
        size > PLAIN_LIMIT ? RTK_MESSAGE_TOO_LARGE : check_message(channel, data, size);
    if (status != RTK_OK) {
        return status;
    }
    session *entry = find_session(self, connection);
    if (entry == NULL || entry->stage != STAGE_OPEN) {
        return RTK_NOT_CONNECTED;
    }
    return send_sealed(self, entry, channel, data, size);
}

static void disconnect_secure(void *self, rtk_connection connection) {
    session *entry = find_session(self, connection);
    if (entry != NULL) {
        close_session(self, entry);
    }
}

static void flush_secure(void *self) {
    const secure *layer = self;
    transport_flush(&layer->inner);
}

static void random_secure(void *self, void *bytes, size_t size) {
    (void)self;
    randombytes_buf(bytes, size);
}

/* Redialling */

/* False if it is too short. */
static bool split_contact(const rtk_host_contact *whole, noise_key *key, rtk_host_contact *inner) {
    if (whole->size < sizeof key->bytes || whole->size > sizeof whole->bytes) {
        return false;
    }
    *inner = (rtk_host_contact){.size = whole->size - (uint32_t)sizeof key->bytes};
    memcpy(key->bytes, whole->bytes, sizeof key->bytes);
    memcpy(inner->bytes, whole->bytes + sizeof key->bytes, inner->size);
    return true;
}

static rtk_status join_contact(const noise_key *key, const rtk_host_contact *inner,
                               rtk_host_contact *whole) {
    if (inner->size > sizeof whole->bytes - sizeof key->bytes) {
        return RTK_MESSAGE_TOO_LARGE;
    }
    whole->size = inner->size + (uint32_t)sizeof key->bytes;
    memcpy(whole->bytes, key->bytes, sizeof key->bytes);
    memcpy(whole->bytes + sizeof key->bytes, inner->bytes, inner->size);
    return RTK_OK;
}

static rtk_status redial_secure(void *self, const rtk_host_contact *contact,
                                rtk_connection *connection) {
    const secure *layer = self;
    const rtk_redialler *below = layer->inner.redialler;
    noise_key key = layer->first.host_public;
    rtk_host_contact inner;
    if (contact != NULL && !split_contact(contact, &key, &inner)) {
        return RTK_BAD_ADDRESS;
    }
    session *entry = claim_session(layer);
    rtk_status status =
        entry != NULL ? below->redial(below->self, contact != NULL ? &inner : NULL, connection)
                      : RTK_LIMIT_REACHED;
    if (status == RTK_OK) {
        *entry = (session){
            .stage = STAGE_DIALLING, .connection = *connection, .outgoing = true, .called = key};
    }
    return status;
}

static rtk_status stand_by_secure(void *self, rtk_host_contact *contact) {
    secure *layer = self;
    rtk_host_contact inner = {0};
    rtk_status status = layer->inner.redialler->stand_by(layer->inner.redialler->self, &inner);
    if (status != RTK_OK) {
        return status;
    }
    if (!layer->accepts) {
        rtk_credentials_succeed(&layer->first, &layer->own);
        layer->accepts = true;
    }
    return join_contact(&layer->own.host_public, &inner, contact);
}

static rtk_status endorse_secure(void *self, rtk_connection connection, rtk_host_contact *contact) {
    const secure *layer = self;
    noise_key key;
    rtk_host_contact inner;
    rtk_status status = split_contact(contact, &key, &inner)
                            ? transport_endorse(&layer->inner, connection, &inner)
                            : RTK_BAD_ADDRESS;
    return status == RTK_OK ? join_contact(&key, &inner, contact) : status;
}

static void take_over_secure(void *self, const rtk_host_contact *contact) {
    const secure *layer = self;
    noise_key key;
    rtk_host_contact inner;
    if (split_contact(contact, &key, &inner)) {
        transport_take_over(&layer->inner, &inner);
    }
}

static void step_down_secure(void *self) {
    const secure *layer = self;
    transport_step_down(&layer->inner);
}

/* It can do what the transport below can. */
static const rtk_redialler *redialler_of(secure *layer) {
    layer->redialler =
        (rtk_redialler){.self = layer,
                        .redial = redial_secure,
                        .stand_by = transport_can_stand_by(&layer->inner) ? stand_by_secure : NULL,
                        .endorse = endorse_secure,
                        .take_over = take_over_secure,
                        .step_down = step_down_secure};
    return layer->inner.redialler != NULL ? &layer->redialler : NULL;
}

/* Wrapping */

static void destroy_secure(void *self) {
    secure *layer = self;
    rtk_allocator allocator = layer->allocator;
    rtk_transport_destroy(&layer->inner);
    sodium_memzero(layer->sessions, layer->capacity * sizeof *layer->sessions);
    rtk_release(&allocator, layer->sessions);
    sodium_memzero(layer, sizeof *layer);
    rtk_release(&allocator, layer);
}

static rtk_status wrap(const rtk_secure_def *def, bool is_host, rtk_transport *transport) {
    if (!is_definition(def) || !transport_is_valid(transport) || def->max_connections == 0 ||
        def->max_connections > MAX_CONNECTIONS) {
        return RTK_BAD_ARGUMENT;
    }
    if (sodium_init() < 0) {
        return RTK_UNSUPPORTED;
    }
    uint32_t capacity = is_host || transport->redialler != NULL ? def->max_connections : 1;
    secure *layer = rtk_allocate(&def->allocator, 1, sizeof *layer);
    session *sessions = rtk_allocate(&def->allocator, capacity, sizeof *sessions);
    if (layer == NULL || sessions == NULL) {
        rtk_release(&def->allocator, layer);
        rtk_release(&def->allocator, sessions);
        return RTK_NO_MEMORY;
    }
    *layer = (secure){.allocator = def->allocator,
                      .inner = *transport,
                      .accepts = is_host,
                      .sessions = sessions,
                      .capacity = capacity};
    *transport = (rtk_transport){.self = layer,
                                 .poll = poll_secure,
                                 .send = send_secure,
                                 .disconnect = disconnect_secure,
                                 .flush = flush_secure,
                                 .random = random_secure,
                                 .destroy = destroy_secure,
                                 .redialler = redialler_of(layer)};
    return RTK_OK;
}

rtk_secure_def rtk_secure_defaults(void) {
    return (rtk_secure_def){.max_connections = DEFAULT_CONNECTIONS};
}

rtk_status rtk_secure_host(const rtk_secure_def *def, rtk_transport *transport, rtk_join_key *key) {
    const rtk_secure_def usual = rtk_secure_defaults();
    def = def != NULL ? def : &usual;
    rtk_status status = key != NULL ? wrap(def, true, transport) : RTK_BAD_ARGUMENT;
    if (status == RTK_OK) {
        secure *layer = transport->self;
        rtk_credentials_make(def->identity, &layer->own, key);
        rtk_credentials_follow(&layer->own, &layer->own.host_public, &layer->first);
    }
    return status;
}

rtk_status rtk_secure_join(const rtk_secure_def *def, const char *key, rtk_transport *transport) {
    const rtk_secure_def usual = rtk_secure_defaults();
    def = def != NULL ? def : &usual;
    if (sodium_init() < 0) {
        return RTK_UNSUPPORTED;
    }
    credentials own;
    bool is_key = key != NULL && rtk_credentials_read(key, &own);
    rtk_status status = is_key ? wrap(def, false, transport) : RTK_BAD_KEY;
    if (status == RTK_OK) {
        secure *layer = transport->self;
        layer->first = own;
    }
    sodium_memzero(&own, sizeof own);
    return status;
}

rtk_status rtk_secure_get_key(const rtk_transport *transport, rtk_join_key *key) {
    if (transport == NULL || transport->poll != poll_secure || key == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    const secure *layer = transport->self;
    if (!layer->accepts) {
        return RTK_BAD_STATE;
    }
    rtk_credentials_write(&layer->own, key);
    return RTK_OK;
}
