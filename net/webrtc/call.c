#include "net/webrtc/endpoint.h"

enum {
    INDEX_BITS = 12, /* of a connection; the bits above count calls */
    MAX_CALLS = 1 << INDEX_BITS,
    PARTING_TIMEOUT_US = 3000000,
};

/* The table */

rtk_status rtk_call_create(endpoint *self, call_kind kind, webrtc_call **created) {
    uint32_t index = 0;
    while (index < self->calls.count && self->calls.items[index] != NULL) {
        index++;
    }
    if (index == MAX_CALLS) {
        return RTK_LIMIT_REACHED;
    }
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
    if (index == self->calls.count && !array_push(&self->allocator, &self->calls, NULL)) {
        return RTK_NO_MEMORY;
    }
    webrtc_call *call = rtk_allocate(&self->allocator, 1, sizeof *call);
    if (call == NULL) {
        return RTK_NO_MEMORY;
    }
    self->calls_made = self->calls_made % (UINT32_MAX >> INDEX_BITS) + 1;
    call->connection = self->calls_made << INDEX_BITS | index;
    call->kind = kind;
    call->since_us = self->now_us;
    rtk_peer_init(&call->peer, &self->site, &self->identity, &self->allocator);
    *created = self->calls.items[index] = call;
    return RTK_OK;
}

webrtc_call *rtk_call_find(const endpoint *self, rtk_connection connection) {
    uint32_t index = connection % MAX_CALLS;
    webrtc_call *call = index < self->calls.count ? self->calls.items[index] : NULL;
    return call != NULL && call->connection == connection && call->stage < CALL_PARTING ? call
                                                                                        : NULL;
}

webrtc_call *rtk_call_find_by_id(const endpoint *self, const tag *id) {
    for (uint32_t i = 0; i < self->calls.count; i++) {
        webrtc_call *call = self->calls.items[i];
        if (call != NULL && same_tag(&call->id, id)) {
            return call;
        }
    }
    return NULL;
}

/* Signals */

void rtk_call_signal(endpoint *self, const tag *to, const call_signal *message) {
    char *data = rtk_signal_seal(&self->invitation.secret, message);
    if (data != NULL) {
        rtk_rendezvous_send(&self->server, to, data);
    }
    g_free(data);
}

/* A better path may yet replace the one that a call has opened on. */
static void tell_new_candidates(endpoint *self, webrtc_call *call) {
    candidate found;
    while (self->server.welcomed && rtk_ice_next_candidate(&call->peer.path, &found)) {
        call_signal message = {.type = SIGNAL_CANDIDATE, .call = call->id};
        g_strlcpy(message.text, found.text, sizeof message.text);
        rtk_call_signal(self, &call->remote.room, &message);
    }
}

/* Endings */

/* The game has never heard of an incoming call that did not open. */
void rtk_call_fail(webrtc_call *call, rtk_status reason) {
    call->failure = reason;
    call->stage = call->kind == CALL_INCOMING ? CALL_OVER : CALL_FAILED;
}

void rtk_call_hang_up(const endpoint *self, webrtc_call *call) {
    bool parting =
        call->peer.established && call->stage != CALL_FAILED &&
        rtk_peer_send(&call->peer, MESSAGE_TEXT, FAREWELL_TEXT, strlen(FAREWELL_TEXT)) == RTK_OK;
    call->stage = parting ? CALL_PARTING : CALL_OVER;
    call->since_us = self->now_us;
}

/* The other side closes once it has read the farewell, or says its own. */
static void keep_parting(const endpoint *self, webrtc_call *call) {
    if (call->unsent != call->peer.backlog_count) {
        call->unsent = call->peer.backlog_count;
        call->since_us = self->now_us;
    }
    channel_message unwanted;
    bool over = self->now_us - call->since_us >= PARTING_TIMEOUT_US;
    while (!over && rtk_peer_receive(&call->peer, &unwanted)) {
        over = unwanted.kind == MESSAGE_END ||
               (unwanted.kind == MESSAGE_TEXT && strcmp((char *)unwanted.data, FAREWELL_TEXT) == 0);
    }
    if (over) {
        call->stage = CALL_OVER;
    }
}

/* Updates */

static void keep_connecting(endpoint *self, webrtc_call *call) {
    rtk_peer_update(&call->peer);
    bool late = self->now_us - call->since_us >= RTK_WEBRTC_CALL_TIMEOUT_US;
    if (!call->peer.established && (late || peer_has_ended(&call->peer))) {
        rtk_call_fail(call, call->peer.dtls.impostor ? RTK_WRONG_KEY : RTK_NO_PATH);
    }
}

static void update_call(endpoint *self, webrtc_call *call) {
    if (call->stage < CALL_CONNECTING) {
        rtk_caller_update(self, call);
    } else if (call->stage == CALL_CONNECTING) {
        keep_connecting(self, call);
    } else if (call->stage == CALL_PARTING) {
        keep_parting(self, call);
    }
    if (call->stage == CALL_CONNECTING || call->stage == CALL_OPEN) {
        tell_new_candidates(self, call);
    }
}

void rtk_calls_update(endpoint *self) {
    for (uint32_t i = 0; i < self->calls.count; i++) {
        webrtc_call *call = self->calls.items[i];
        if (call == NULL) {
            continue;
        }
        update_call(self, call);
        if (call->stage == CALL_OVER) {
            rtk_peer_close(&call->peer);
            g_free(call->offer);
            rtk_release(&self->allocator, call);
            self->calls.items[i] = NULL;
        }
    }
}
