/* The UDP transport. It uses only ENet's public interface, and works around three of ENet's ways:
 *
 * - A disconnection discards the messages that have arrived but are not yet delivered. So the end
 *   of a connection is marked by an empty reliable message, which keeps its place behind them.
 * - A failed send to one peer stops the round for all, before anything is received. So the round
 *   is run again.
 * - Its queues have no limit. So packets are counted from their sending until ENet frees them.
 *
 * A client that stands by accepts connections on the socket that it dialled from. Its contact is
 * the address at which the host sees that socket. */
#include <retick/enet.h>

#include <errno.h>
#include <string.h>

#include <enet/enet.h>

#include "net/transport/transport.h"
#include "net/wire/bits.h"

enum {
    CHANNEL_COUNT = 2,
    NAME_CAPACITY = 256,
    DEFAULT_CONNECTIONS = 256,
    INDEX_BITS = 12, /* of a connection; the bits above count reuses of the peer */
    /* ENet looks at its timeouts only when it resends: after 0.5, 1.5, 3.5 and 7.5 s. */
    ANSWER_TIMEOUT_MS = 3000,
    /* Longer than any timeout_us can be, so that the match decides who is gone. */
    SILENCE_TIMEOUT_MS = 2 * (UINT32_MAX / 1000),
    LINGER_ROUND_TRIPS = 8, /* time enough to resend twice */
    MAX_LINGER_MS = 500,
    MAX_WAITING_BYTES = 1 << 20, /* received from a peer, and not yet delivered */
    MAX_QUEUED_MESSAGES = 8192,  /* to a peer, and not yet acknowledged */
    MAX_FAILED_RECEIVES = 256,   /* in one poll */
    CONTACT_SIZE = 6,            /* an address, in the network's order, and a port */
    LOOPBACK_NETWORK = 127,
};

/* What is kept for each of ENet's peers. */
typedef struct peer_slot {
    rtk_connection connection; /* 0 while closed */
    uint32_t queued;           /* packets that ENet still holds */
    bool redialling;           /* it has a name, but is not yet open */
    ENetSocket probe;          /* meanwhile; see send_probe() */
} peer_slot;

typedef struct udp {
    rtk_allocator allocator;
    ENetHost *host;
    peer_slot *slots;
    ENetPacket *delivered; /* holds the data of the last event */
    uint32_t opened;       /* connections so far */
    bool dialling;         /* for its first connection */
    ENetAddress dialled;
    rtk_redialler redialler;
    uint32_t redialling;     /* peers */
    enet_uint32 tried_sends; /* of datagrams, failed or not */
    rtk_enet_traffic traffic;
} udp;

static peer_slot *slot_of(const udp *link, const ENetPeer *peer) {
    return &link->slots[peer - link->host->peers];
}

static ENetPeer *find_peer(const udp *link, rtk_connection connection) {
    uint32_t index = connection % (1U << INDEX_BITS);
    if (connection == 0 || index >= link->host->peerCount ||
        link->slots[index].connection != connection) {
        return NULL;
    }
    return &link->host->peers[index];
}

/* Sending */

static void ENET_CALLBACK uncount_packet(ENetPacket *packet) {
    peer_slot *slot = packet->userData;
    slot->queued--;
}

static rtk_status queue_packet(const udp *link, ENetPeer *peer, rtk_channel channel,
                               const void *data, size_t size) {
    enet_uint32 flags =
        channel == RTK_CHANNEL_RELIABLE ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED;
    ENetPacket *packet = enet_packet_create(data, size, flags);
    if (packet == NULL) {
        return RTK_NO_MEMORY;
    }
    packet->userData = slot_of(link, peer);
    packet->freeCallback = uncount_packet;
    slot_of(link, peer)->queued++;
    if (enet_peer_send(peer, (enet_uint8)channel, packet) != 0) {
        enet_packet_destroy(packet);
        return RTK_NOT_CONNECTED;
    }
    return RTK_OK;
}

static rtk_status send_udp(void *self, rtk_connection connection, rtk_channel channel,
                           const void *data, size_t size) {
    rtk_status status = check_message(channel, data, size);
    if (status != RTK_OK) {
        return status;
    }
    ENetPeer *peer = find_peer(self, connection);
    if (peer == NULL) {
        return RTK_NOT_CONNECTED;
    }
    if (slot_of(self, peer)->queued >= MAX_QUEUED_MESSAGES) {
        return RTK_LIMIT_REACHED;
    }
    return queue_packet(self, peer, channel, data, size);
}

/* A flush does not report a failed send. But ENet offers each datagram to its compressor before it
 * sends it, and this one declines them all and counts them. */
static size_t ENET_CALLBACK
count_send(void *self, const ENetBuffer *buffers, size_t buffer_count, size_t size,
           enet_uint8 *out, /* NOLINT(readability-non-const-parameter) */
           size_t capacity) {
    (void)buffers;
    (void)buffer_count;
    (void)size;
    (void)out;
    (void)capacity;
    udp *link = self;
    link->tried_sends++;
    return 0;
}

static enet_uint32 failed_sends(const udp *link) {
    return link->tried_sends - link->host->totalSentPackets -
           (enet_uint32)link->traffic.sent_packets;
}

static void move_count(enet_uint32 *from, uint64_t *to) {
    *to += *from;
    *from = 0;
}

/* A datagram that failed counts as lost, so each round gets further. */
static void flush_udp(void *self) {
    udp *link = self;
    enet_uint32 failed_before = 0;
    do {
        failed_before = failed_sends(link);
        enet_host_flush(link->host);
    } while (failed_sends(link) != failed_before);
    move_count(&link->host->totalSentData, &link->traffic.sent_bytes);
    move_count(&link->host->totalSentPackets, &link->traffic.sent_packets);
    move_count(&link->host->totalReceivedData, &link->traffic.received_bytes);
    move_count(&link->host->totalReceivedPackets, &link->traffic.received_packets);
}

/* Connecting and disconnecting */

static ENetPeer *dial(const udp *link, const ENetAddress *address) {
    ENetPeer *peer = enet_host_connect(link->host, address, CHANNEL_COUNT, 0);
    if (peer != NULL) {
        enet_peer_timeout(peer, 0, ANSWER_TIMEOUT_MS, ANSWER_TIMEOUT_MS);
    }
    return peer;
}

static void name_connection(udp *link, const ENetPeer *peer) {
    link->opened = link->opened % (UINT32_MAX >> INDEX_BITS) + 1;
    slot_of(link, peer)->connection =
        link->opened << INDEX_BITS | (uint32_t)(peer - link->host->peers);
}

static void end_redial(udp *link, peer_slot *slot) {
    if (slot->redialling) {
        enet_socket_destroy(slot->probe);
        slot->redialling = false;
        link->redialling--;
    }
}

static void open_connection(udp *link, ENetPeer *peer) {
    if (!slot_of(link, peer)->redialling) {
        name_connection(link, peer);
    }
    end_redial(link, slot_of(link, peer));
    link->dialling = false;
    enet_peer_timeout(peer, 0, SILENCE_TIMEOUT_MS, SILENCE_TIMEOUT_MS);
    /* Left on, the throttle silently drops unreliable packets when the round trip rises. */
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_ACCELERATION, 0);
}

static void disconnect_udp(void *self, rtk_connection connection) {
    ENetPeer *peer = find_peer(self, connection);
    if (peer != NULL && slot_of(self, peer)->redialling) {
        slot_of(self, peer)->connection = 0;
        end_redial(self, slot_of(self, peer));
        enet_peer_disconnect_now(peer, 0);
    } else if (peer != NULL) {
        slot_of(self, peer)->connection = 0;
        (void)queue_packet(self, peer, RTK_CHANNEL_RELIABLE, NULL, 0); /* the end mark */
        /* A stranger who never answers must not keep the peer for long. */
        enet_peer_timeout(peer, 0, ANSWER_TIMEOUT_MS, ANSWER_TIMEOUT_MS);
        enet_peer_disconnect_later(peer, 0);
    }
}

/* Redialling */

/* A machine that is up says so when nothing listens on a port, but only a connected socket hears
 * that. ENet ignores the one byte. */
static ENetSocket send_probe(const ENetAddress *address) {
    ENetSocket probe = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    uint8_t byte = 0;
    if (probe != ENET_SOCKET_NULL &&
        (enet_socket_set_option(probe, ENET_SOCKOPT_NONBLOCK, 1) != 0 ||
         enet_socket_connect(probe, address) != 0 ||
         enet_socket_send(probe, NULL, &(ENetBuffer){.data = &byte, .dataLength = 1}, 1) != 1)) {
        enet_socket_destroy(probe);
        return ENET_SOCKET_NULL;
    }
    return probe;
}

static bool was_refused(ENetSocket probe) {
    uint8_t byte = 0;
    errno = 0;
    return probe != ENET_SOCKET_NULL &&
           enet_socket_receive(probe, NULL, &(ENetBuffer){.data = &byte, .dataLength = 1}, 1) < 0 &&
           errno == ECONNREFUSED;
}

static bool poll_probes(udp *link, rtk_transport_event *event) {
    for (size_t i = 0; i < link->host->peerCount && link->redialling > 0; i++) {
        if (link->slots[i].redialling && was_refused(link->slots[i].probe)) {
            *event = (rtk_transport_event){.kind = RTK_TRANSPORT_DISCONNECTED,
                                           .connection = link->slots[i].connection,
                                           .reason = RTK_HOST_LOST};
            disconnect_udp(link, event->connection);
            return true;
        }
    }
    return false;
}

/* The port is 0 if there is none. */
static ENetAddress address_of(const udp *link, const rtk_host_contact *contact) {
    ENetAddress address = link->dialled;
    if (contact != NULL) {
        /* One that the host sees on its own loopback is on the host's machine. */
        if (contact->bytes[0] != LOOPBACK_NETWORK || link->dialled.port == 0) {
            memcpy(&address.host, contact->bytes, sizeof address.host);
        }
        bit_reader port = {.data = contact->bytes + sizeof address.host,
                           .size = sizeof address.port};
        address.port = contact->size == CONTACT_SIZE ? (uint16_t)rtk_get_bits(&port, 16) : 0;
    }
    return address;
}

static rtk_status redial_udp(void *self, const rtk_host_contact *contact,
                             rtk_connection *connection) {
    udp *link = self;
    ENetAddress address = address_of(link, contact);
    if (address.port == 0) {
        return RTK_BAD_ADDRESS;
    }
    const ENetPeer *peer = dial(link, &address);
    if (peer == NULL) {
        return RTK_LIMIT_REACHED;
    }
    name_connection(link, peer);
    peer_slot *slot = slot_of(link, peer);
    slot->redialling = true;
    slot->probe = send_probe(&address);
    link->redialling++;
    *connection = slot->connection;
    return RTK_OK;
}

static rtk_status stand_by_udp(void *self, rtk_host_contact *contact) {
    const udp *link = self;
    link->host->duplicatePeers = ENET_PROTOCOL_MAXIMUM_PEER_ID;
    *contact = (rtk_host_contact){.size = CONTACT_SIZE};
    return RTK_OK;
}

static rtk_status endorse_udp(void *self, rtk_connection connection, rtk_host_contact *contact) {
    const ENetPeer *peer = find_peer(self, connection);
    if (peer == NULL) {
        return RTK_NOT_CONNECTED;
    }
    *contact = (rtk_host_contact){.size = CONTACT_SIZE};
    memcpy(contact->bytes, &peer->address.host, sizeof peer->address.host);
    bit_writer port = {.data = contact->bytes + sizeof peer->address.host,
                       .capacity = sizeof peer->address.port};
    rtk_put_bits(&port, peer->address.port, 16);
    return RTK_OK;
}

/* Receiving */

/* Sends and receives until there is an event, or nothing more to do. */
static bool service(udp *link, ENetEvent *event) {
    for (uint32_t failed_receives = 0; failed_receives < MAX_FAILED_RECEIVES;) {
        enet_uint32 failed_before = failed_sends(link);
        int result = enet_host_service(link->host, event, 0);
        if (result >= 0) {
            return result > 0;
        }
        failed_receives += failed_sends(link) == failed_before;
    }
    return false;
}

static void on_disconnection(udp *link, ENetPeer *peer, rtk_transport_event *event) {
    event->kind = RTK_TRANSPORT_DISCONNECTED;
    slot_of(link, peer)->connection = 0;
    if (link->dialling || slot_of(link, peer)->redialling) {
        event->reason = RTK_UNREACHABLE;
        event->retrying = link->dialling && dial(link, &link->dialled) != NULL;
    }
    end_redial(link, slot_of(link, peer));
}

static void on_packet(udp *link, const ENetEvent *from, rtk_transport_event *event) {
    link->delivered = from->packet;
    if (from->packet->dataLength > 0) {
        event->kind = RTK_TRANSPORT_RECEIVED;
        event->channel = (rtk_channel)from->channelID;
        event->data = from->packet->data;
        event->size = from->packet->dataLength;
    } else if (from->channelID == RTK_CHANNEL_RELIABLE) { /* the end mark */
        enet_peer_disconnect_now(from->peer, 0);
        on_disconnection(link, from->peer, event);
    } else {
        event->kind = RTK_TRANSPORT_REJECTED;
    }
}

/* False for what a closed connection still brings. */
static bool translate(udp *link, const ENetEvent *from, rtk_transport_event *event) {
    if (from->type == ENET_EVENT_TYPE_CONNECT) {
        open_connection(link, from->peer);
    }
    *event = (rtk_transport_event){.kind = RTK_TRANSPORT_CONNECTED,
                                   .connection = slot_of(link, from->peer)->connection};
    if (from->type == ENET_EVENT_TYPE_RECEIVE) {
        on_packet(link, from, event);
    } else if (from->type == ENET_EVENT_TYPE_DISCONNECT) {
        on_disconnection(link, from->peer, event);
    }
    return event->connection != 0 || link->dialling;
}

static bool poll_udp(void *self, uint64_t now_us, rtk_transport_event *event) {
    (void)now_us;
    udp *link = self;
    ENetEvent from;
    do {
        enet_packet_destroy(link->delivered);
        link->delivered = NULL;
        if (!service(link, &from)) {
            return poll_probes(link, event);
        }
    } while (!translate(link, &from, event));
    return true;
}

static void wait_for_datagram(const udp *link, uint32_t timeout_ms) {
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE | ENET_SOCKET_WAIT_INTERRUPT;
    (void)enet_socket_wait(link->host->socket, &condition, timeout_ms);
}

/* Closing the socket */

/* How long the messages that are still unacknowledged are worth waiting for. */
static enet_uint32 linger_ms(const udp *link) {
    enet_uint32 longest = 0;
    for (size_t i = 0; i < link->host->peerCount; i++) {
        enet_uint32 wanted = LINGER_ROUND_TRIPS * link->host->peers[i].roundTripTime;
        longest = link->slots[i].queued > 0 && wanted > longest ? wanted : longest;
    }
    return longest < MAX_LINGER_MS ? longest : MAX_LINGER_MS;
}

static void close_all_connections(udp *link) {
    for (size_t i = 0; i < link->host->peerCount; i++) {
        disconnect_udp(link, link->slots[i].connection);
    }
    flush_udp(link);
    rtk_transport_event unwanted;
    for (enet_uint32 start = enet_time_get(); enet_time_get() - start < linger_ms(link);) {
        if (!poll_udp(link, 0, &unwanted)) {
            wait_for_datagram(link, 1);
        }
    }
    /* A peer that has not answered yet will still find its messages, and the end mark. */
    for (size_t i = 0; i < link->host->peerCount; i++) {
        if (link->slots[i].queued == 0) {
            enet_peer_disconnect_now(&link->host->peers[i], 0);
        }
    }
}

static void destroy_udp(void *self) {
    udp *link = self;
    if (link->host != NULL) {
        close_all_connections(link);
        enet_host_destroy(link->host);
    }
    enet_packet_destroy(link->delivered);
    enet_deinitialize();
    rtk_allocator allocator = link->allocator;
    RELEASE_ALL(&allocator, link->slots, link);
}

/* Opening the socket */

static bool parse_port(const char *text, uint16_t *port) {
    size_t digits = strspn(text, "0123456789");
    uint32_t value = 0;
    for (size_t i = 0; i < digits && value <= UINT16_MAX; i++) {
        value = value * 10 + (uint32_t)((uint8_t)text[i] - '0');
    }
    *port = (uint16_t)value;
    return digits > 0 && text[digits] == '\0' && value <= UINT16_MAX;
}

static bool resolve(const rtk_enet_def *def, ENetAddress *address) {
    size_t length = strcspn(def->address, ":");
    address->port = def->port;
    if (length == 0 || length >= NAME_CAPACITY ||
        (def->address[length] == ':' && !parse_port(def->address + length + 1, &address->port))) {
        return false;
    }
    char name[NAME_CAPACITY] = {0};
    memcpy(name, def->address, length);
    bool dotted = strspn(name, "0123456789.") == length;
    return (dotted ? enet_address_set_host_ip(address, name)
                   : enet_address_set_host(address, name)) == 0;
}

static bool create_host(udp *link, const ENetAddress *address, uint32_t peers) {
    link->host = enet_host_create(address, peers, CHANNEL_COUNT, 0, 0);
    if (link->host == NULL) {
        return false;
    }
    link->host->maximumPacketSize = RTK_TRANSPORT_MESSAGE_LIMIT;
    link->host->maximumWaitingData = MAX_WAITING_BYTES;
    enet_host_compress(link->host, &(ENetCompressor){.context = link, .compress = count_send});
    return true;
}

static bool can_bind(ENetAddress address) {
    ENetSocket probe = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    bool bound = probe != ENET_SOCKET_NULL && enet_socket_bind(probe, &address) == 0;
    enet_socket_destroy(probe);
    return bound;
}

static rtk_status start_listening(udp *link, ENetAddress address, uint32_t peers) {
    if (create_host(link, &address, peers)) {
        return RTK_OK;
    }
    /* ENet does not say why it failed. If any port would do, this one is taken. */
    address.port = 0;
    return can_bind(address) ? RTK_ADDRESS_IN_USE : RTK_BAD_ADDRESS;
}

static rtk_status start_dialling(udp *link, ENetAddress address, uint32_t peers) {
    if (address.port == 0) {
        return RTK_BAD_ADDRESS;
    }
    if (!create_host(link, NULL, peers)) {
        return RTK_IO_FAILED;
    }
    link->host->duplicatePeers = 0; /* it accepts nobody, unless it stands by */
    link->dialled = address;
    return dial(link, &address) != NULL ? RTK_OK : RTK_NO_MEMORY;
}

static rtk_status start(udp *link, const rtk_enet_def *def) {
    ENetAddress address = {0};
    if (!resolve(def, &address)) {
        return RTK_BAD_ADDRESS;
    }
    uint32_t peers = def->max_connections;
    link->slots = rtk_allocate(&def->allocator, peers, sizeof *link->slots);
    if (link->slots == NULL) {
        return RTK_NO_MEMORY;
    }
    return link->dialling ? start_dialling(link, address, peers)
                          : start_listening(link, address, peers);
}

static rtk_status open_udp(const rtk_enet_def *def, bool dialling, rtk_transport *transport) {
    if (!is_definition(def) || def->address == NULL || transport == NULL ||
        def->max_connections == 0 || def->max_connections > ENET_PROTOCOL_MAXIMUM_PEER_ID) {
        return RTK_BAD_ARGUMENT;
    }
    udp *link = rtk_allocate(&def->allocator, 1, sizeof *link);
    if (link == NULL) {
        return RTK_NO_MEMORY;
    }
    *link = (udp){
        .allocator = def->allocator,
        .dialling = dialling,
        .redialler = {
            .self = link, .redial = redial_udp, .stand_by = stand_by_udp, .endorse = endorse_udp}};
    rtk_status status = enet_initialize() == 0 ? start(link, def) : RTK_UNSUPPORTED;
    if (status != RTK_OK) {
        destroy_udp(link);
        return status;
    }
    *transport = (rtk_transport){.self = link,
                                 .poll = poll_udp,
                                 .send = send_udp,
                                 .disconnect = disconnect_udp,
                                 .flush = flush_udp,
                                 .destroy = destroy_udp,
                                 .redialler = &link->redialler};
    return RTK_OK;
}

static const udp *as_udp(const rtk_transport *transport) {
    return transport != NULL && transport->poll == poll_udp ? transport->self : NULL;
}

rtk_enet_def rtk_enet_defaults(void) {
    return (rtk_enet_def){.address = "127.0.0.1", .max_connections = DEFAULT_CONNECTIONS};
}

rtk_status rtk_enet_listen(const rtk_enet_def *def, rtk_transport *transport) {
    const rtk_enet_def usual = rtk_enet_defaults();
    def = def != NULL ? def : &usual;
    return open_udp(def, false, transport);
}

rtk_status rtk_enet_dial(const rtk_enet_def *def, rtk_transport *transport) {
    return open_udp(def, true, transport);
}

uint16_t rtk_enet_port(const rtk_transport *transport) {
    const udp *link = as_udp(transport);
    ENetAddress address = {0};
    if (link == NULL || enet_socket_get_address(link->host->socket, &address) != 0) {
        return 0;
    }
    return address.port;
}

rtk_enet_traffic rtk_enet_get_traffic(const rtk_transport *transport) {
    const udp *link = as_udp(transport);
    return link != NULL ? link->traffic : (rtk_enet_traffic){0};
}

void rtk_enet_wait(const rtk_transport *transport, uint32_t timeout_ms) {
    const udp *link = as_udp(transport);
    if (link != NULL) {
        wait_for_datagram(link, timeout_ms);
    }
}
