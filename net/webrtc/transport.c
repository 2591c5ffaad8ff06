#include <retick/webrtc.h>

#include <openssl/crypto.h>
#include <openssl/err.h>

#include "net/transport/transport.h"
#include "net/webrtc/endpoint.h"

enum {
    DEFAULT_CONNECTIONS = 256,
    MAX_CONNECTIONS = 1024,
    FORECAST_DELAY_US = 1000000,
};

/* Events */

/* The texts that the transport sends to itself make no event, except for a farewell. */
static bool next_message(endpoint *self, webrtc_call *call, rtk_transport_event *event) {
    channel_message *message = &self->message;
    const char *text = (const char *)message->data;
    do {
        if (!rtk_peer_receive(&call->peer, message)) {
            return false;
        }
    } while (message->kind == MESSAGE_TEXT && g_str_has_prefix(text, HEIR_TEXT) &&
             rtk_redial_inherit(self, text + strlen(HEIR_TEXT)));

    if (message->kind == MESSAGE_UNRELIABLE || message->kind == MESSAGE_RELIABLE) {
        event->kind = RTK_TRANSPORT_RECEIVED;
        event->channel = (rtk_channel)message->kind;
        event->data = message->data;
        event->size = message->size;
    } else if (message->kind == MESSAGE_END ||
               (message->kind == MESSAGE_TEXT && strcmp(text, FAREWELL_TEXT) == 0)) {
        event->kind = RTK_TRANSPORT_DISCONNECTED;
        rtk_peer_take_leave(&call->peer);
        call->stage = CALL_OVER;
    } else {
        event->kind = RTK_TRANSPORT_REJECTED;
    }
    return true;
}

/* A client may give up before its call does. It is told what the reason would be. */
static bool next_forecast(const endpoint *self, webrtc_call *call, rtk_transport_event *event) {
    rtk_status forecast = rtk_caller_forecast(self, call);
    if (self->now_us - call->since_us < FORECAST_DELAY_US || forecast == call->forecast) {
        return false;
    }
    call->forecast = forecast;
    *event = (rtk_transport_event){
        .kind = RTK_TRANSPORT_DISCONNECTED, .reason = forecast, .retrying = true};
    return true;
}

static bool next_event(endpoint *self, webrtc_call *call, rtk_transport_event *event) {
    *event = (rtk_transport_event){.connection = call->connection};
    if (call->stage == CALL_OPEN) {
        return next_message(self, call, event);
    }
    if (call->stage == CALL_CONNECTING && call->peer.established) {
        event->kind = RTK_TRANSPORT_CONNECTED;
        call->stage = CALL_OPEN;
        return true;
    }
    if (call->stage == CALL_FAILED) {
        event->kind = RTK_TRANSPORT_DISCONNECTED;
        event->reason = call->failure;
        event->connection = call->kind == CALL_JOINING ? 0 : call->connection;
        call->stage = CALL_OVER;
        return true;
    }
    return call->kind == CALL_JOINING && call->stage < CALL_OPEN &&
           next_forecast(self, call, event);
}

/* A round of polls does the work once, and then takes each call's events in turn. */
static bool poll_webrtc(void *transport, uint64_t now_us, rtk_transport_event *event) {
    (void)now_us;
    endpoint *self = transport;
    if (!self->polling) {
        rtk_endpoint_flush(self);
        rtk_endpoint_update(self);
        self->polling = true;
        self->next_polled = 0;
    }
    for (; self->next_polled < self->calls.count; self->next_polled++) {
        webrtc_call *call = self->calls.items[self->next_polled];
        if (call != NULL && next_event(self, call, event)) {
            return true;
        }
    }
    self->polling = false;
    return false;
}

/* The transport's other functions */

static rtk_status send_webrtc(void *transport, rtk_connection connection, rtk_channel channel,
                              const void *data, size_t size) {
    rtk_status status = check_message(channel, data, size);
    if (status != RTK_OK) {
        return status;
    }
    webrtc_call *call = rtk_call_find(transport, connection);
    if (call == NULL || call->stage != CALL_OPEN) {
        return RTK_NOT_CONNECTED;
    }
    return rtk_peer_send(&call->peer, (message_kind)channel, data, size);
}

static void disconnect_webrtc(void *transport, rtk_connection connection) {
    webrtc_call *call = rtk_call_find(transport, connection);
    if (call != NULL) {
        rtk_call_hang_up(transport, call);
    }
}

static void flush_webrtc(void *transport) {
    rtk_endpoint_flush(transport);
}

static void destroy_webrtc(void *transport) {
    endpoint *self = transport;
    rtk_allocator allocator = self->allocator;
    rtk_endpoint_shut_down(self);
    rtk_websocket_destroy(&self->server.socket);
    rtk_dtls_destroy_identity(&self->identity);
    g_main_context_unref(self->site.context);
    rtk_release(&allocator, self->calls.items);
    OPENSSL_cleanse(self, sizeof *self);
    rtk_release(&allocator, self);
    ERR_clear_error();
}

/* Opening */

static bool is_valid(const rtk_webrtc_def *def) {
    return is_definition(def) && def->max_connections > 0 &&
           def->max_connections <= MAX_CONNECTIONS;
}

/* A host has the keys of its invitation, and a client has not. */
static rtk_status start(endpoint *self, const rtk_webrtc_def *def, const key_pair *keys) {
    url_parts url;
    if (!rtk_url_read(self->invitation.rendezvous, URL_OF_RENDEZVOUS, &url) ||
        !rtk_ice_choose_addresses(&self->site, def->address, url.host)) {
        return RTK_BAD_ADDRESS;
    }
    rtk_status status = rtk_websocket_create(&self->server.socket, &url, def->authorities);
    if (status != RTK_OK) {
        return status;
    }
    if (!rtk_dtls_create_identity(&self->identity)) {
        return RTK_UNSUPPORTED;
    }
    if (keys == NULL) {
        rtk_connection connection = 0;
        return rtk_caller_dial(self, CALL_JOINING, &self->invitation.host, &connection);
    }
    self->keys[INVITATION_ROOM] = *keys;
    self->has_keys[INVITATION_ROOM] = true;
    rtk_redial_become_host(self);
    return RTK_OK;
}

static rtk_status open_webrtc(const rtk_webrtc_def *def, const invitation_body *invitation,
                              const key_pair *keys, rtk_transport *transport) {
    endpoint *self = rtk_allocate(&def->allocator, 1, sizeof *self);
    if (self == NULL) {
        return RTK_NO_MEMORY;
    }
    self->allocator = def->allocator;
    self->max_connections = def->max_connections;
    self->redialler = rtk_redial_functions(self);
    self->invitation = *invitation;
    self->site = (ice_site){.context = g_main_context_new(), .relay_only = def->relay_only};
    self->real_time_us = g_get_monotonic_time();
    rtk_status status = start(self, def, keys);
    if (status != RTK_OK) {
        destroy_webrtc(self);
        return status;
    }
    rtk_endpoint_update(self);
    *transport = (rtk_transport){.self = self,
                                 .poll = poll_webrtc,
                                 .send = send_webrtc,
                                 .disconnect = disconnect_webrtc,
                                 .flush = flush_webrtc,
                                 .destroy = destroy_webrtc,
                                 .redialler = &self->redialler};
    return RTK_OK;
}

rtk_webrtc_def rtk_webrtc_defaults(void) {
    return (rtk_webrtc_def){.max_connections = DEFAULT_CONNECTIONS};
}

rtk_status rtk_webrtc_host(const rtk_webrtc_def *def, rtk_transport *transport,
                           rtk_invitation *invitation) {
    url_parts url;
    key_pair keys;
    if (!is_valid(def) || def->rendezvous == NULL || transport == NULL || invitation == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    if (!rtk_url_read(def->rendezvous, URL_OF_RENDEZVOUS, &url) ||
        (def->page != NULL && !rtk_url_read(def->page, URL_OF_PAGE, &url))) {
        return RTK_BAD_ADDRESS;
    }
    if (!rtk_keys_create(def->identity, &keys)) {
        return def->identity != NULL ? RTK_BAD_ARGUMENT : RTK_UNSUPPORTED;
    }
    invitation_body body = {.host = rtk_keys_contact(&keys), .secret = rtk_keys_secret(&keys)};
    g_strlcpy(body.rendezvous, def->rendezvous, sizeof body.rendezvous);
    rtk_status status = open_webrtc(def, &body, &keys, transport);
    if (status == RTK_OK) {
        rtk_invitation_write(&body, def->page, invitation);
    }
    OPENSSL_cleanse(&keys, sizeof keys);
    return status;
}

rtk_status rtk_webrtc_join(const rtk_webrtc_def *def, const char *invitation,
                           rtk_transport *transport) {
    const rtk_webrtc_def usual = rtk_webrtc_defaults();
    def = def != NULL ? def : &usual;
    if (!is_valid(def) || invitation == NULL || transport == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    invitation_body body;
    rtk_status status = rtk_invitation_read(invitation, &body);
    return status == RTK_OK ? open_webrtc(def, &body, NULL, transport) : status;
}

/* Questions */

static endpoint *as_endpoint(const rtk_transport *transport) {
    return transport != NULL && transport->poll == poll_webrtc ? transport->self : NULL;
}

rtk_status rtk_webrtc_room_status(const rtk_transport *transport) {
    const endpoint *self = as_endpoint(transport);
    if (self == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    const room_claim *claim = &self->server.claims[INVITATION_ROOM];
    return claim->wanted ? claim->status : RTK_NOT_CONNECTED;
}

uint32_t rtk_webrtc_paths(const rtk_transport *transport, rtk_webrtc_path *paths,
                          uint32_t capacity) {
    const endpoint *self = as_endpoint(transport);
    uint32_t count = 0;
    for (uint32_t i = 0; self != NULL && i < self->calls.count; i++) {
        const webrtc_call *call = self->calls.items[i];
        if (call == NULL || call->stage != CALL_OPEN) {
            continue;
        }
        if (paths != NULL && count < capacity) {
            paths[count] = (rtk_webrtc_path){.connection = call->connection};
            rtk_ice_report(&call->peer.path, &paths[count]);
        }
        count++;
    }
    return count;
}

rtk_webrtc_traffic rtk_webrtc_get_traffic(const rtk_transport *transport) {
    const endpoint *self = as_endpoint(transport);
    return self != NULL ? self->site.traffic : (rtk_webrtc_traffic){0};
}

void rtk_webrtc_wait(const rtk_transport *transport, uint32_t timeout_ms) {
    endpoint *self = as_endpoint(transport);
    if (self != NULL) {
        rtk_endpoint_wait(self, timeout_ms);
    }
}
