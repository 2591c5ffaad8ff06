#include <retick/enet.h>

#include <string.h>

#include <enet/enet.h>

#include "net/transport/transport.h"

enum {
    CHANNEL_COUNT = 2,
    NAME_CAPACITY = 256,
    DEFAULT_CONNECTIONS = 256,
    INDEX_BITS = 12, /* of a connection; the bits above count reuses of the peer */
    /* ENet looks at its timeouts only when it resends: after 0.5, 1.5, 3.5 and 7.5 s. */
    CONNECT_TIMEOUT_MS = 3000,
    /* Longer than a match waits, so that the match decides who is gone. */
    SILENCE_TIMEOUT_MS = 30000,
    WAITING_DATA_LIMIT = 1 << 20,
    UNSENT_DATA_LIMIT = 8192, /* messages queued for a peer that takes none */
};

typedef struct udp {
    rtk_allocator allocator;
    ENetHost *host;
    ENetPacket *delivered;
    rtk_connection *connections; /* by peer; 0 while closed */
    uint32_t opened;
    bool dialling;
    rtk_enet_traffic traffic;
} udp;

static ENetPeer *find_peer(const udp *link, rtk_connection connection) {
    uint32_t index = connection % (1U << INDEX_BITS);
    if (connection == 0 || index >= link->host->peerCount ||
        link->connections[index] != connection) {
        return NULL;
    }
    return &link->host->peers[index];
}

static rtk_connection *connection_of(const udp *link, const ENetPeer *peer) {
    return &link->connections[peer - link->host->peers];
}

static void open_connection(udp *link, ENetPeer *peer) {
    link->opened = link->opened % (UINT32_MAX >> INDEX_BITS) + 1;
    link->dialling = false;
    *connection_of(link, peer) = link->opened << INDEX_BITS | (uint32_t)(peer - link->host->peers);
    enet_peer_timeout(peer, 0, SILENCE_TIMEOUT_MS, SILENCE_TIMEOUT_MS);
    /* Left on, the throttle silently drops unreliable packets when the round trip rises. */
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_ACCELERATION, 0);
}

static void translate_packet(udp *link, const ENetEvent *from, rtk_transport_event *event) {
    link->delivered = from->packet;
    event->kind = from->packet->dataLength > 0 ? RTK_TRANSPORT_RECEIVED : RTK_TRANSPORT_REJECTED;
    event->channel = (rtk_channel)from->channelID;
    event->data = from->packet->data;
    event->size = from->packet->dataLength;
}

/* False for what a closed connection still brings. */
static bool translate(udp *link, const ENetEvent *from, rtk_transport_event *event) {
    if (from->type == ENET_EVENT_TYPE_CONNECT) {
        open_connection(link, from->peer);
    }
    *event = (rtk_transport_event){.connection = *connection_of(link, from->peer)};
    if (from->type == ENET_EVENT_TYPE_RECEIVE) {
        translate_packet(link, from, event);
    } else if (from->type == ENET_EVENT_TYPE_DISCONNECT) {
        event->kind = RTK_TRANSPORT_DISCONNECTED;
        event->reason = link->dialling ? RTK_UNREACHABLE : RTK_OK;
        *connection_of(link, from->peer) = 0;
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
        if (enet_host_service(link->host, &from, 0) <= 0) {
            return false;
        }
    } while (!translate(link, &from, event));
    return true;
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
    if (enet_list_size(&peer->outgoingCommands) >= UNSENT_DATA_LIMIT) {
        return RTK_LIMIT_REACHED;
    }
    enet_uint32 flags =
        channel == RTK_CHANNEL_RELIABLE ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED;
    ENetPacket *packet = enet_packet_create(data, size, flags);
    if (packet == NULL) {
        return RTK_NO_MEMORY;
    }
    if (enet_peer_send(peer, (enet_uint8)channel, packet) != 0) {
        enet_packet_destroy(packet);
        return RTK_NOT_CONNECTED;
    }
    return RTK_OK;
}

static void disconnect_udp(void *self, rtk_connection connection) {
    ENetPeer *peer = find_peer(self, connection);
    if (peer != NULL) {
        *connection_of(self, peer) = 0;
        /* A stranger who never answers must not keep the peer for long. */
        enet_peer_timeout(peer, 0, CONNECT_TIMEOUT_MS, CONNECT_TIMEOUT_MS);
        enet_peer_disconnect_later(peer, 0);
    }
}

static void move_count(enet_uint32 *from, uint64_t *to) {
    *to += *from;
    *from = 0;
}

static void flush_udp(void *self) {
    udp *link = self;
    enet_host_flush(link->host);
    move_count(&link->host->totalSentData, &link->traffic.sent_bytes);
    move_count(&link->host->totalSentPackets, &link->traffic.sent_packets);
    move_count(&link->host->totalReceivedData, &link->traffic.received_bytes);
    move_count(&link->host->totalReceivedPackets, &link->traffic.received_packets);
}

static void destroy_udp(void *self) {
    udp *link = self;
    if (link->host != NULL) {
        enet_host_flush(link->host);
        for (size_t i = 0; i < link->host->peerCount; i++) {
            enet_peer_disconnect_now(&link->host->peers[i], 0);
        }
        enet_host_destroy(link->host);
    }
    enet_packet_destroy(link->delivered);
    enet_deinitialize();
    rtk_allocator allocator = link->allocator;
    rtk_release(&allocator, link->connections);
    rtk_release(&allocator, link);
}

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

static bool can_bind(ENetAddress address) {
    ENetSocket probe = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    bool bound = probe != ENET_SOCKET_NULL && enet_socket_bind(probe, &address) == 0;
    enet_socket_destroy(probe);
    return bound;
}

static rtk_status start_listening(udp *link, ENetAddress address, uint32_t peers) {
    link->host = enet_host_create(&address, peers, CHANNEL_COUNT, 0, 0);
    if (link->host != NULL) {
        return RTK_OK;
    }
    /* ENet does not say why it failed. If any port would do, this one is taken. */
    address.port = 0;
    return can_bind(address) ? RTK_ADDRESS_IN_USE : RTK_BAD_ADDRESS;
}

static rtk_status start_dialling(udp *link, ENetAddress address) {
    if (address.port == 0) {
        return RTK_BAD_ADDRESS;
    }
    link->host = enet_host_create(NULL, 1, CHANNEL_COUNT, 0, 0);
    if (link->host == NULL) {
        return RTK_IO_FAILED;
    }
    ENetPeer *peer = enet_host_connect(link->host, &address, CHANNEL_COUNT, 0);
    if (peer == NULL) {
        return RTK_NO_MEMORY;
    }
    enet_peer_timeout(peer, 0, CONNECT_TIMEOUT_MS, CONNECT_TIMEOUT_MS);
    return RTK_OK;
}

static rtk_status start(udp *link, const rtk_enet_def *def) {
    ENetAddress address = {0};
    if (!resolve(def, &address)) {
        return RTK_BAD_ADDRESS;
    }
    uint32_t peers = link->dialling ? 1 : def->max_connections;
    link->connections = rtk_allocate(&def->allocator, peers, sizeof *link->connections);
    if (link->connections == NULL) {
        return RTK_NO_MEMORY;
    }
    return link->dialling ? start_dialling(link, address) : start_listening(link, address, peers);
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
    *link = (udp){.allocator = def->allocator, .dialling = dialling};
    rtk_status status = enet_initialize() == 0 ? start(link, def) : RTK_UNSUPPORTED;
    if (status != RTK_OK) {
        destroy_udp(link);
        return status;
    }
    link->host->maximumPacketSize = RTK_TRANSPORT_MESSAGE_LIMIT;
    link->host->maximumWaitingData = WAITING_DATA_LIMIT;
    *transport = (rtk_transport){.self = link,
                                 .poll = poll_udp,
                                 .send = send_udp,
                                 .disconnect = disconnect_udp,
                                 .flush = flush_udp,
                                 .destroy = destroy_udp};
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
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE | ENET_SOCKET_WAIT_INTERRUPT;
    if (link != NULL) {
        (void)enet_socket_wait(link->host->socket, &condition, timeout_ms);
    }
}
