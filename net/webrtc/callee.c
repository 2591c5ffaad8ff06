#include "net/webrtc/endpoint.h"

/* The keys of a room that is claimed, and that have this name. */
static const key_pair *find_keys(const endpoint *self, const tag *key_name) {
    for (size_t i = 0; i < ROOM_KINDS; i++) {
        tag name = rtk_keys_name(self->keys[i].public_key);
        if (self->server.claims[i].wanted && same_tag(&name, key_name)) {
            return &self->keys[i];
        }
    }
    return NULL;
}

/* False if every place has a connection. Otherwise the oldest unfinished call gives way if need be,
 * so that calls which never connect cannot keep players out. */
static bool make_room(endpoint *self) {
    uint32_t taken = 0;
    webrtc_call *oldest = NULL;
    for (uint32_t i = 0; i < self->calls.count; i++) {
        webrtc_call *call = self->calls.items[i];
        if (call == NULL || call->kind != CALL_INCOMING || call->stage > CALL_OPEN) {
            continue;
        }
        taken++;
        if (!call->peer.established && (oldest == NULL || call->since_us < oldest->since_us)) {
            oldest = call;
        }
    }
    if (taken < self->max_connections) {
        return true;
    }
    if (oldest != NULL) {
        rtk_call_fail(oldest, RTK_ROOM_FULL);
        rtk_call_signal(self, &oldest->remote.room,
                        &(call_signal){.type = SIGNAL_FULL, .call = oldest->id});
    }
    return oldest != NULL;
}

static bool answer(endpoint *self, webrtc_call *call, const key_pair *keys, const char *offer,
                   const description *remote) {
    description own = {.role = remote->role == ROLE_ACTIVE ? ROLE_PASSIVE : ROLE_ACTIVE};
    call_signal reply = {.type = SIGNAL_ANSWER, .call = call->id};
    g_strlcpy(own.mid, remote->mid, sizeof own.mid);
    memcpy(reply.public_key, keys->public_key, sizeof reply.public_key);
    if (!rtk_peer_open(&call->peer, &self->server.servers, &own)) {
        return false;
    }
    rtk_sdp_write(&own, reply.text);
    if (!rtk_keys_sign(keys, offer, reply.text, reply.signature)) {
        return false;
    }
    rtk_call_signal(self, &call->remote.room, &reply);
    return rtk_peer_meet(&call->peer, remote, own.role == ROLE_ACTIVE);
}

void rtk_callee_take_offer(endpoint *self, const tag *from, const call_signal *offer) {
    const key_pair *keys = find_keys(self, &offer->key_name);
    description remote;
    webrtc_call *call = NULL;
    if (keys == NULL || !rtk_sdp_read(offer->text, &remote)) {
        return;
    }
    if (!make_room(self) || rtk_call_create(self, CALL_INCOMING, &call) != RTK_OK) {
        rtk_call_signal(self, from, &(call_signal){.type = SIGNAL_FULL, .call = offer->call});
        return;
    }
    call->id = offer->call;
    call->remote.room = *from;
    call->stage = answer(self, call, keys, offer->text, &remote) ? CALL_CONNECTING : CALL_OVER;
}
