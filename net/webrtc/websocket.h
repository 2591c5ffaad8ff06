/* A WebSocket client for text messages that never blocks. GLib looks the name up on a thread of its
 * own, and libwebsockets does the rest. The caller runs GLib's main context. */
#ifndef RETICK_NET_WEBRTC_WEBSOCKET_H
#define RETICK_NET_WEBRTC_WEBSOCKET_H

#include <gio/gio.h>
#include <openssl/types.h>

#include <retick/status.h>

#include "net/webrtc/url.h"

typedef enum websocket_state {
    WEBSOCKET_CLOSED,
    WEBSOCKET_LOOKING_UP,
    WEBSOCKET_CONNECTING,
    WEBSOCKET_OPEN,
} websocket_state;

typedef struct websocket {
    url_parts url;
    websocket_state state;
    SSL_CTX *tls; /* null for ws:// */
    struct lws_context *library;
    struct lws *stream; /* the connection, or the attempt at one */

    GCancellable *lookup;        /* the one that is wanted */
    uint32_t unfinished_lookups; /* cancelled ones too */
    GList *addresses;            /* of GInetAddress: those that have not refused */
    uint32_t attempts;
    uint64_t attempt_ends_us;

    GQueue outgoing, incoming; /* of strings */
    GString *partial;          /* the pieces so far of the message that is arriving */
    bool active;               /* the latest round of service did something */
} websocket;

/* `client` starts zeroed. Destroy it even if this fails. `authorities` is a PEM file, or null. */
rtk_status rtk_websocket_create(websocket *client, const url_parts *url, const char *authorities);

/* First close it, and run the main context until there are no unfinished lookups. */
void rtk_websocket_destroy(websocket *client);

/* Starts to connect a closed client. It tries until every address has refused, or it is closed. */
void rtk_websocket_connect(websocket *client);

/* Messages that have arrived can still be received. */
void rtk_websocket_close(websocket *client);

void rtk_websocket_update(websocket *client, uint64_t now_us);

/* Takes over a string from GLib. It is dropped if it is null, or the connection is not open. */
void rtk_websocket_send(websocket *client, char *text);

/* The next message, for g_free(), or null. */
char *rtk_websocket_receive(websocket *client);

/* Whether the connection is from an address that this machine no longer has. TCP would not say. */
bool rtk_websocket_is_stranded(const websocket *client);

/* The socket to watch for input, or -1. */
int rtk_websocket_descriptor(const websocket *client);

#endif
