#define _DEFAULT_SOURCE
#include "net/webrtc/websocket.h"

#include <libwebsockets.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include "net/webrtc/notice.h"

enum {
    /* TCP takes a second or more to repeat a lost first packet. A new attempt is quicker, and moves
     * on from an address that is silent. Every second round of addresses waits this much longer. */
    ATTEMPT_US = 300000,
    MAX_DESCRIPTORS = 8,
    MAX_OUTGOING = 4096,
    MAX_SERVICE_ROUNDS = 64, /* in one update */
};

/* Events from libwebsockets. Each returns false to end the connection. */

static bool on_piece(websocket *client, const char *piece, size_t size) {
    if (client->partial->len + size > MAX_NOTICE_SIZE) {
        return false;
    }
    g_string_append_len(client->partial, piece, (gssize)size);
    if (lws_is_final_fragment(client->stream) &&
        lws_remaining_packet_payload(client->stream) == 0) {
        g_queue_push_tail(&client->incoming, g_strdup(client->partial->str));
        g_string_truncate(client->partial, 0);
    }
    return true;
}

static bool on_writable(websocket *client) {
    char *text = g_queue_pop_head(&client->outgoing);
    if (text == NULL) {
        return true;
    }
    size_t size = strlen(text);
    unsigned char *frame = g_malloc(LWS_PRE + size + 1); /* the header goes in front */
    memcpy(frame + LWS_PRE, text, size + 1);
    int written = lws_write(client->stream, frame + LWS_PRE, size, LWS_WRITE_TEXT);
    g_free(frame);
    g_free(text);
    lws_callback_on_writable(client->stream);
    return written >= 0;
}

static int on_event(struct lws *stream, enum lws_callback_reasons reason, void *session, void *in,
                    size_t size) {
    (void)session;
    websocket *client = stream != NULL ? lws_context_user(lws_get_context(stream)) : NULL;
    if (client == NULL || stream != client->stream) {
        return 0;
    }
    client->active = true;
    switch (reason) {
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        client->state = WEBSOCKET_OPEN;
        return 0;
    case LWS_CALLBACK_CLIENT_RECEIVE:
        return on_piece(client, in, size) ? 0 : -1;
    case LWS_CALLBACK_CLIENT_WRITEABLE:
        return on_writable(client) ? 0 : -1;
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
    case LWS_CALLBACK_CLIENT_CLOSED:
    case LWS_CALLBACK_WSI_DESTROY:
        client->stream = NULL;
        return 0;
    default:
        return 0;
    }
}

/* Creating */

/* The certificate must be for the URL's host, though the connection is made to a bare address. */
static rtk_status create_tls(websocket *client, const char *authorities) {
    client->tls = SSL_CTX_new(TLS_client_method());
    if (client->tls == NULL) {
        return RTK_NO_MEMORY;
    }
    const char *host = client->url.host;
    X509_VERIFY_PARAM *checks = SSL_CTX_get0_param(client->tls);
    X509_VERIFY_PARAM_set_hostflags(checks, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
    SSL_CTX_set_verify(client->tls, SSL_VERIFY_PEER, NULL);
    int named = g_hostname_is_ip_address(host) ? X509_VERIFY_PARAM_set1_ip_asc(checks, host)
                                               : X509_VERIFY_PARAM_set1_host(checks, host, 0);
    if (named != 1 || SSL_CTX_set_min_proto_version(client->tls, TLS1_2_VERSION) != 1) {
        return RTK_BAD_ADDRESS;
    }
    int loaded = authorities != NULL ? SSL_CTX_load_verify_file(client->tls, authorities)
                                     : SSL_CTX_set_default_verify_paths(client->tls);
    return loaded == 1 ? RTK_OK : RTK_IO_FAILED;
}

rtk_status rtk_websocket_create(websocket *client, const url_parts *url, const char *authorities) {
    static const struct lws_protocols PROTOCOLS[] = {{.name = "client", .callback = on_event}, {0}};
    client->url = *url;
    client->partial = g_string_new(NULL);
    rtk_status status = url->secure ? create_tls(client, authorities) : RTK_OK;
    if (status != RTK_OK) {
        return status;
    }
    lws_set_log_level(0, NULL);
    client->library = lws_create_context(&(struct lws_context_creation_info){
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = PROTOCOLS,
        .options = url->secure ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0,
        .provided_client_ssl_ctx = client->tls,
        .http_proxy_address = "", /* not the environment's, whose name it would block to look up */
        .fd_limit_per_thread = MAX_DESCRIPTORS,
        .uid = -1,
        .gid = -1,
        .user = client,
    });
    return client->library != NULL ? RTK_OK : RTK_IO_FAILED;
}

void rtk_websocket_destroy(websocket *client) {
    if (client->library != NULL) {
        lws_context_destroy(client->library);
    }
    if (client->partial != NULL) {
        g_string_free(client->partial, TRUE);
    }
    g_queue_clear_full(&client->incoming, g_free);
    SSL_CTX_free(client->tls);
}

/* Connecting and closing */

static void drop_stream(websocket *client) {
    struct lws *stream = client->stream;
    client->stream = NULL;
    if (stream != NULL) {
        lws_set_timeout(stream, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_SYNC);
    }
}

void rtk_websocket_close(websocket *client) {
    drop_stream(client);
    g_cancellable_cancel(client->lookup);
    g_clear_object(&client->lookup);
    g_resolver_free_addresses(g_steal_pointer(&client->addresses));
    g_queue_clear_full(&client->outgoing, g_free);
    client->state = WEBSOCKET_CLOSED;
}

/* A lookup that was cancelled gives no addresses, even if it had found some. */
static void on_looked_up(GObject *resolver, GAsyncResult *result, gpointer self) {
    websocket *client = self;
    GError *error = NULL;
    GList *addresses = g_resolver_lookup_by_name_finish(G_RESOLVER(resolver), result, &error);
    client->unfinished_lookups--;
    if (client->state == WEBSOCKET_LOOKING_UP &&
        !g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        client->addresses = g_steal_pointer(&addresses);
        client->state = WEBSOCKET_CONNECTING;
    }
    g_resolver_free_addresses(addresses);
    g_clear_error(&error);
}

void rtk_websocket_connect(websocket *client) {
    GResolver *resolver = g_resolver_get_default();
    g_string_truncate(client->partial, 0);
    client->state = WEBSOCKET_LOOKING_UP;
    client->attempts = 0;
    client->lookup = g_cancellable_new();
    client->unfinished_lookups++;
    g_resolver_lookup_by_name_async(resolver, client->url.host, client->lookup, on_looked_up,
                                    client);
    g_object_unref(resolver);
}

/* Tries the first address of the list. */
static void start_attempt(websocket *client, uint64_t now_us) {
    const url_parts *url = &client->url;
    char *address = g_inet_address_to_string(client->addresses->data);
    char *authority = strchr(url->host, ':') != NULL
                          ? g_strdup_printf("[%s]:%d", url->host, url->port)
                          : g_strdup_printf("%s:%d", url->host, url->port);
    uint64_t round = client->attempts++ / g_list_length(client->addresses);
    client->attempt_ends_us = now_us + (round / 2 + 1) * ATTEMPT_US;
    /* create_tls() has taken over the check of the name. */
    int tls_flags = url->secure ? LCCSCF_USE_SSL | LCCSCF_SKIP_SERVER_CERT_HOSTNAME_CHECK : 0;
    client->stream = lws_client_connect_via_info(&(struct lws_client_connect_info){
        .context = client->library,
        .address = address,
        .port = url->port,
        .host = authority,
        .path = url->path,
        .ssl_connection = tls_flags | LCCSCF_HTTP_NO_FOLLOW_REDIRECT,
        .alpn = "http/1.1",
    });
    g_free(authority);
    g_free(address);
}

static bool tcp_is_connected(struct lws *stream) {
    struct sockaddr_storage address;
    socklen_t size = sizeof address;
    return getpeername(lws_get_socket_fd(stream), (struct sockaddr *)&address, &size) == 0;
}

static void keep_connecting(websocket *client, uint64_t now_us) {
    GList *tried = client->addresses;
    if (client->stream != NULL) {
        if (now_us < client->attempt_ends_us || tcp_is_connected(client->stream)) {
            return;
        }
        drop_stream(client);
        client->addresses = g_list_concat(g_list_remove_link(tried, tried), tried);
    } else if (client->attempts > 0) { /* it refused */
        g_object_unref(tried->data);
        client->addresses = g_list_delete_link(tried, tried);
    }
    if (client->addresses != NULL) {
        start_attempt(client, now_us);
    } else {
        rtk_websocket_close(client);
    }
}

void rtk_websocket_update(websocket *client, uint64_t now_us) {
    client->active = client->state >= WEBSOCKET_CONNECTING;
    for (uint32_t round = 0; client->active && round < MAX_SERVICE_ROUNDS; round++) {
        client->active = false;
        lws_service(client->library, -1); /* a negative time-out does not wait */
    }
    if (client->state == WEBSOCKET_CONNECTING) {
        keep_connecting(client, now_us);
    } else if (client->state == WEBSOCKET_OPEN && client->stream == NULL) {
        rtk_websocket_close(client);
    }
}

static bool can_bind_to(GInetAddress *ip) {
    GSocket *trial = g_socket_new(g_inet_address_get_family(ip), G_SOCKET_TYPE_DATAGRAM,
                                  G_SOCKET_PROTOCOL_DEFAULT, NULL);
    GSocketAddress *any_port = g_inet_socket_address_new(ip, 0);
    bool possible = trial == NULL || g_socket_bind(trial, any_port, FALSE, NULL);
    g_object_unref(any_port);
    g_clear_object(&trial);
    return possible;
}

bool rtk_websocket_is_stranded(const websocket *client) {
    struct sockaddr_storage native;
    socklen_t size = sizeof native;
    if (client->state != WEBSOCKET_OPEN ||
        getsockname(lws_get_socket_fd(client->stream), (struct sockaddr *)&native, &size) != 0) {
        return false;
    }
    GSocketAddress *own = g_socket_address_new_from_native(&native, size);
    bool stranded = !can_bind_to(g_inet_socket_address_get_address(G_INET_SOCKET_ADDRESS(own)));
    g_object_unref(own);
    return stranded;
}

/* Messages */

void rtk_websocket_send(websocket *client, char *text) {
    if (text == NULL || client->state != WEBSOCKET_OPEN ||
        client->outgoing.length >= MAX_OUTGOING) {
        g_free(text);
        return;
    }
    g_queue_push_tail(&client->outgoing, text);
    lws_callback_on_writable(client->stream);
}

char *rtk_websocket_receive(websocket *client) {
    return g_queue_pop_head(&client->incoming);
}

int rtk_websocket_descriptor(const websocket *client) {
    return client->stream != NULL ? (int)lws_get_socket_fd(client->stream) : -1;
}
