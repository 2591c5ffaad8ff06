#define _POSIX_C_SOURCE 200809L

#include "tools/rendezvous/visitors.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* What a callback tells libwebsockets. */
enum {
    KEEP_OPEN = 0,
    HANG_UP = -1
};

enum {
    READ_BYTES = 2048, /* which each connection keeps; most messages fit */
    HEAD_BYTES = 512,
    HEALTH_BYTES = 128
};

typedef struct visitor {
    ip_address address; /* of the socket, which may be a proxy's */
    origin *origin;     /* null for a program on this machine, and until a proxy has named one */
    origin_verdict verdict;
    peer *peer; /* once it is a WebSocket */
} visitor;

static reception *reception_of(struct lws *socket) {
    return lws_context_user(lws_get_context(socket));
}

void visitor_wake(void *link) {
    lws_callback_on_writable(link);
}

void visitor_drop(void *link) {
    lws_set_timeout(link, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
}

static bool may_be_proxy(const reception *desk, ip_address address) {
    return ip_address_is_loopback(address) || memcmp(&address, &desk->proxy, sizeof address) == 0;
}

static int count_against(struct lws *socket, visitor *self, ip_address client) {
    self->verdict = origins_enter(&reception_of(socket)->clients, client, &self->origin);
    return self->verdict == ORIGIN_FLOODING ? HANG_UP : KEEP_OPEN;
}

/* It counts from here, so that handshakes which never finish are limited too. */
static int accept_visitor(struct lws *socket) {
    char text[INET6_ADDRSTRLEN];
    visitor *self = g_new0(visitor, 1);
    lws_set_opaque_user_data(socket, self);
    if (!ip_address_parse(lws_get_peer_simple(socket, text, sizeof text), &self->address)) {
        return HANG_UP;
    }
    return may_be_proxy(reception_of(socket), self->address)
               ? KEEP_OPEN
               : count_against(socket, self, self->address);
}

/* A client whose address the proxy has garbled counts as the proxy, and so escapes no limit. */
static int count_forwarded(struct lws *socket, visitor *self) {
    int length = lws_hdr_total_length(socket, WSI_TOKEN_X_FORWARDED_FOR);
    if (self->origin != NULL || (length == 0 && ip_address_is_loopback(self->address))) {
        return KEEP_OPEN;
    }
    char *header = g_malloc0((size_t)length + 2);
    ip_address client = self->address;
    if (lws_hdr_copy(socket, header, length + 2, WSI_TOKEN_X_FORWARDED_FOR) > 0) {
        (void)ip_address_parse_forwarded(header, &client);
    }
    g_free(header);
    return count_against(socket, self, client);
}

static void forget_visitor(visitor *self) {
    if (self->peer != NULL) {
        peer_destroy(self->peer);
    }
    if (self->origin != NULL) {
        origin_leave(self->origin);
    }
    g_free(self);
}

static void respond(struct lws *socket, unsigned status, const char *type, const char *body) {
    unsigned char buffer[LWS_PRE + HEAD_BYTES + HEALTH_BYTES];
    unsigned char *start = buffer + LWS_PRE;
    unsigned char *next = start;
    unsigned char *end = start + HEAD_BYTES;
    if (lws_add_http_common_headers(socket, status, type, strlen(body), &next, end) == 0 &&
        lws_add_http_header_by_token(socket, WSI_TOKEN_CONNECTION, (const unsigned char *)"close",
                                     (int)strlen("close"), &next, end) == 0 &&
        lws_finalize_write_http_header(socket, start, &next, end) == 0) {
        size_t size = g_strlcpy((char *)start, body, HEALTH_BYTES);
        (void)lws_write(socket, start, size, LWS_WRITE_HTTP_FINAL);
    }
}

/* A proxy may have put a prefix before the path. */
static void answer_request(struct lws *socket, const char *path) {
    const switchboard *board = reception_of(socket)->board;
    char health[HEALTH_BYTES];
    (void)snprintf(health, sizeof health, "{\"connections\":%" PRIu64 ",\"rooms\":%" PRIu64 "}\n",
                   switchboard_count_peers(board), switchboard_count_rooms(board));
    if (g_str_has_suffix(path, "/health")) {
        respond(socket, HTTP_STATUS_OK, "application/json", health);
    } else {
        respond(socket, HTTP_STATUS_NOT_FOUND, "text/plain",
                "This is a rendezvous. Paste your invitation into the game.\n");
    }
}

/* Goes on for as long as the socket takes it. */
static int write_all(struct lws *socket, peer *sender) {
    unsigned char buffer[LWS_PRE + MAX_MESSAGE_BYTES + 1];
    char *text = (char *)buffer + LWS_PRE;
    do {
        /* A ping keeps this text, as the pong of an empty one is not reported. */
        g_strlcpy(text, "?", MAX_MESSAGE_BYTES);
        peer_output output = peer_next(sender, text);
        if (output == PEER_NOTHING) {
            return KEEP_OPEN;
        }
        if (output == PEER_CLOSE) {
            /* Hanging up from here would skip the closing handshake, under libuv. */
            lws_set_timer_usecs(socket, 1);
            return KEEP_OPEN;
        }
        if (lws_write(socket, buffer + LWS_PRE, strlen(text),
                      output == PEER_PING ? LWS_WRITE_PING : LWS_WRITE_TEXT) < 0) {
            return HANG_UP;
        }
    } while (!lws_send_pipe_choked(socket));
    lws_callback_on_writable(socket);
    return KEEP_OPEN;
}

static int on_websocket_event(struct lws *socket, enum lws_callback_reasons reason, void *in,
                              size_t size) {
    visitor *self = lws_get_opaque_user_data(socket);
    if (reason == LWS_CALLBACK_ESTABLISHED) {
        const char *account = self->origin != NULL ? self->origin->name : "local";
        self->peer = peer_create(reception_of(socket)->board, socket, account,
                                 self->verdict == ORIGIN_WELCOME);
    } else if (self->peer == NULL) {
        return KEEP_OPEN;
    } else if (reason == LWS_CALLBACK_RECEIVE) {
        peer_receive(self->peer, in, size, !lws_frame_is_binary(socket),
                     lws_is_final_fragment(socket));
    } else if (reason == LWS_CALLBACK_RECEIVE_PONG) {
        peer_receive_pong(self->peer);
    } else if (reason == LWS_CALLBACK_SERVER_WRITEABLE) {
        return write_all(socket, self->peer);
    } else {
        peer_destroy(g_steal_pointer(&self->peer));
    }
    return KEEP_OPEN;
}

static int on_event(struct lws *socket, enum lws_callback_reasons reason, void *user, void *in,
                    size_t size) {
    (void)user;
    switch (reason) {
    case LWS_CALLBACK_SERVER_NEW_CLIENT_INSTANTIATED:
        return lws_get_opaque_user_data(socket) == NULL ? accept_visitor(socket) : KEEP_OPEN;
    case LWS_CALLBACK_HTTP:
        answer_request(socket, in);
        return HANG_UP;
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE: /* HTTP/2 would put many peers on one socket */
        return g_ascii_strcasecmp(in, "websocket") == 0
                   ? count_forwarded(socket, lws_get_opaque_user_data(socket))
                   : HANG_UP;
    case LWS_CALLBACK_ESTABLISHED:
    case LWS_CALLBACK_RECEIVE:
    case LWS_CALLBACK_RECEIVE_PONG:
    case LWS_CALLBACK_SERVER_WRITEABLE:
    case LWS_CALLBACK_CLOSED:
        return on_websocket_event(socket, reason, in, size);
    case LWS_CALLBACK_TIMER:
        lws_close_reason(socket, LWS_CLOSE_STATUS_GOINGAWAY, NULL, 0);
        return HANG_UP;
    case LWS_CALLBACK_WSI_DESTROY:
        if (lws_get_opaque_user_data(socket) != NULL) {
            forget_visitor(lws_get_opaque_user_data(socket));
        }
        return KEEP_OPEN;
    default:
        return KEEP_OPEN;
    }
}

const struct lws_protocols visitor_protocols[] = {
    {.name = "rendezvous",
     .callback = on_event,
     .rx_buffer_size = READ_BYTES,
     .tx_packet_size = LWS_PRE + MAX_MESSAGE_BYTES},
    {0},
};
