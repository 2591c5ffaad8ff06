/* Plays lines against a switchboard with small limits. A line's first byte names one of four peers,
 * its second says what happens, and the rest is what the peer sends. */
#include <string.h>

#include "tests/support/fuzz.h"
#include "tools/rendezvous/origins.h"
#include "tools/rendezvous/switchboard.h"

enum {
    PEERS = 4,
    ROOMS = 3,
    PADDING = 4090
};

static void ignore(void *link) {
    (void)link;
}

/* Whatever was sent, a peer is only ever given JSON objects that a browser would accept. */
static void read_all(peer **reader) {
    static char text[MAX_MESSAGE_BYTES + 1];
    peer_output output = PEER_PING;
    while (output == PEER_PING || output == PEER_TEXT) {
        output = peer_next(*reader, text);
        if (output == PEER_TEXT) {
            cJSON *message = cJSON_ParseWithOpts(text, NULL, true);
            require(cJSON_IsString(cJSON_GetObjectItem(message, "type")));
            require(g_utf8_validate(text, -1, NULL));
            cJSON_Delete(message);
        }
    }
    if (output == PEER_CLOSE) {
        peer_destroy(g_steal_pointer(reader));
    }
}

static void forward_from(origins *clients, const char *text, size_t size) {
    char *header = g_strndup(text, size);
    ip_address address;
    if (ip_address_parse_forwarded(header, &address)) {
        origin *entered = NULL;
        (void)origins_enter(clients, address, &entered);
        require(strchr(entered->name, ':') == NULL);
        origin_leave(entered);
    }
    g_free(header);
}

static void act(switchboard *board, origins *clients, peer **actor, const char *line, size_t size) {
    static char padding[PADDING];
    switch (line[0]) {
    case 'r':
        read_all(actor);
        break;
    case 'x':
        peer_destroy(g_steal_pointer(actor));
        break;
    case 'p':
        peer_receive_pong(*actor);
        break;
    case 't':
        for (size_t i = 0; i < size; i++) {
            switchboard_tick(board);
            origins_tick(clients);
        }
        break;
    case 'f':
        forward_from(clients, line + 1, size - 1);
        break;
    case '*':
        peer_receive(*actor, memset(padding, line[size - 1], PADDING), PADDING, true, false);
        break;
    default:
        peer_receive(*actor, line + 1, size - 1, line[0] != 'b', line[0] != '+');
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ice_servers servers = {{"stun:a:1", "turn:a:1?transport=udp"}, 2, "secret", 1};
    switchboard *board =
        switchboard_create(&(switchboard_def){PEERS - 1, ROOMS, 3, 20, &servers, ignore, ignore});
    origins clients = origins_create(2);
    peer *peers[PEERS] = {0};
    for (size_t at = 0; at < size;) {
        const uint8_t *end = memchr(data + at, '\n', size - at);
        size_t length = end != NULL ? (size_t)(end - data) - at : size - at;
        peer **actor = &peers[data[at] % PEERS];
        if (length >= 2) {
            *actor = *actor != NULL ? *actor : peer_create(board, NULL, "account", true);
            act(board, &clients, actor, (const char *)data + at + 1, length - 1);
        }
        require(switchboard_count_rooms(board) <= ROOMS);
        at += length + 1;
    }
    switchboard_close(board);
    for (int i = 0; i < PEERS; i++) {
        if (peers[i] != NULL) {
            read_all(&peers[i]);
        }
    }
    require(switchboard_count_peers(board) == 0 && switchboard_count_rooms(board) == 0);
    origins_destroy(&clients);
    switchboard_destroy(board);
    return 0;
}
