#include <openssl/rand.h>

#include "net/webrtc/endpoint.h"

enum {
    OFFER_INTERVAL_US = 500000,
    /* How long a call bears with a rendezvous that refuses it, or has no such room. */
    PATIENCE_US = 1500000,
};

rtk_status rtk_caller_dial(endpoint *self, call_kind kind, const contact_card *callee,
                           rtk_connection *connection) {
    tag id;
    webrtc_call *call = NULL;
    rtk_status status = RAND_bytes(id.bytes, sizeof id.bytes) == 1
                            ? rtk_call_create(self, kind, &call)
                            : RTK_UNSUPPORTED;
    if (status != RTK_OK) {
        return status;
    }
    call->id = id;
    call->remote = *callee;
    rtk_rendezvous_wake(&self->server, self->now_us);
    *connection = call->connection;
    return RTK_OK;
}

static void make_offer(const endpoint *self, webrtc_call *call) {
    description own = {.role = ROLE_EITHER, .mid = "0"};
    char text[SDP_CAPACITY];
    if (!rtk_peer_open(&call->peer, &self->server.servers, &own)) {
        rtk_call_fail(call, RTK_NO_PATH);
        return;
    }
    rtk_sdp_write(&own, text);
    call->offer = g_strdup(text);
    call->stage = CALL_OFFERED;
}

static void send_offer(endpoint *self, webrtc_call *call) {
    call_signal offer = {.type = SIGNAL_OFFER, .call = call->id, .key_name = call->remote.key_name};
    g_strlcpy(offer.text, call->offer, sizeof offer.text);
    rtk_call_signal(self, &call->remote.room, &offer);
    call->offer_due_us = self->now_us + OFFER_INTERVAL_US;
}

rtk_status rtk_caller_forecast(const endpoint *self, const webrtc_call *call) {
    if (call->stage >= CALL_CONNECTING) {
        return RTK_NO_PATH;
    }
    if (self->server.welcomed) {
        return call->failure != RTK_OK ? call->failure : RTK_UNREACHABLE;
    }
    return self->server.failure != RTK_OK ? self->server.failure : RTK_RENDEZVOUS_UNREACHABLE;
}

/* The server has said no, and not merely nothing. A connection that it had welcomed may just have
 * broken, and is tried again first. */
static bool is_refused(const endpoint *self, const webrtc_call *call) {
    const rendezvous *server = &self->server;
    if (server->welcomed) {
        return call->failure != RTK_OK;
    }
    return call->stage == CALL_WAITING && !server->connected && server->failure != RTK_OK;
}

static bool is_hopeless(const endpoint *self, webrtc_call *call) {
    bool refused = is_refused(self, call);
    if (refused && call->patience_ends_us == 0) {
        call->patience_ends_us = self->now_us + PATIENCE_US;
    }
    return (refused && self->now_us >= call->patience_ends_us) ||
           self->now_us - call->since_us >= RTK_WEBRTC_CALL_TIMEOUT_US;
}

void rtk_caller_update(endpoint *self, webrtc_call *call) {
    if (is_hopeless(self, call)) {
        rtk_call_fail(call, rtk_caller_forecast(self, call));
    }
    if (!self->server.welcomed) {
        call->offer_due_us = 0; /* the last one may have been lost with the connection */
        return;
    }
    if (call->stage == CALL_WAITING) {
        make_offer(self, call);
    }
    if (call->stage == CALL_OFFERED && self->now_us >= call->offer_due_us) {
        call->failure = RTK_OK;
        send_offer(self, call);
    }
}

static void on_absence(const endpoint *self, webrtc_call *call) {
    if (call->kind == CALL_JOINING) {
        call->failure = RTK_INVITATION_EXPIRED;
    } else if (self->now_us >= self->server.settled_us) {
        rtk_call_fail(call, RTK_HOST_LOST);
    }
}

void rtk_caller_take_notice(const endpoint *self, webrtc_call *call, const notice *news) {
    if (news->type == NOTICE_ABSENT && same_tag(&news->name, &call->remote.room)) {
        on_absence(self, call);
    } else if (news->type == NOTICE_BUSY) {
        call->failure = RTK_RENDEZVOUS_BUSY;
    } else if (news->type == NOTICE_MESSAGE && news->data[0] == '\0') {
        rtk_call_fail(call, RTK_WRONG_KEY);
    }
}

static rtk_status accept_answer(webrtc_call *call, const call_signal *answer) {
    tag signer = rtk_keys_name(answer->public_key);
    if (!same_tag(&signer, &call->remote.key_name) ||
        !rtk_keys_verify(answer->public_key, call->offer, answer->text, answer->signature)) {
        return RTK_WRONG_KEY;
    }
    description remote;
    if (!rtk_sdp_read(answer->text, &remote) || remote.role == ROLE_EITHER) {
        return RTK_PROTOCOL_VIOLATION;
    }
    return rtk_peer_meet(&call->peer, &remote, remote.role == ROLE_PASSIVE) ? RTK_OK
                                                                            : RTK_NO_MEMORY;
}

void rtk_caller_take_answer(webrtc_call *call, const call_signal *answer) {
    rtk_status status = accept_answer(call, answer);
    if (status != RTK_OK) {
        rtk_call_fail(call, status);
        return;
    }
    g_free(g_steal_pointer(&call->offer));
    call->stage = CALL_CONNECTING;
}
