/* A client that stands by has a room and keys of its own, and is called as a host is. The host also
 * gives each successor the keys of the invitation, so that this goes on working after a change. */
#include <openssl/crypto.h>

#include "net/webrtc/endpoint.h"
#include "net/webrtc/text.h"

static void claim_room(endpoint *self, room_kind kind) {
    tag token = rtk_keys_token(&self->keys[kind]);
    rtk_rendezvous_claim(&self->server, kind, &token);
}

void rtk_redial_become_host(endpoint *self) {
    self->hosting = true;
    if (self->has_keys[INVITATION_ROOM]) {
        claim_room(self, INVITATION_ROOM);
    }
}

bool rtk_redial_inherit(endpoint *self, const char *text) {
    key_pair told;
    key_pair keys;
    bool valid = rtk_base64_read_exactly(text, &told, sizeof told) &&
                 rtk_keys_create(told.private_key, &keys);
    if (valid) {
        tag name = rtk_keys_name(keys.public_key);
        valid = same_tag(&name, &self->invitation.host.key_name);
    }
    if (valid) {
        self->keys[INVITATION_ROOM] = keys;
        self->has_keys[INVITATION_ROOM] = true;
    }
    if (self->hosting) {
        rtk_redial_become_host(self);
    }
    OPENSSL_cleanse(&told, sizeof told);
    OPENSSL_cleanse(&keys, sizeof keys);
    return valid;
}

static rtk_status redial(void *transport, const rtk_host_contact *contact,
                         rtk_connection *connection) {
    endpoint *self = transport;
    contact_card callee = self->invitation.host;
    if (contact != NULL) {
        if (contact->size != sizeof callee) {
            return RTK_BAD_ADDRESS;
        }
        memcpy(&callee, contact->bytes, sizeof callee);
    }
    return rtk_caller_dial(self, CALL_REDIALLED, &callee, connection);
}

/* Others learn the contact only once its room is held, or they would take it to be lost. */
static rtk_status stand_by(void *transport, rtk_host_contact *contact) {
    endpoint *self = transport;
    key_pair *keys = &self->keys[STAND_BY_ROOM];
    if (!self->has_keys[STAND_BY_ROOM]) {
        if (!rtk_keys_create(NULL, keys)) {
            return RTK_UNSUPPORTED;
        }
        self->has_keys[STAND_BY_ROOM] = true;
        claim_room(self, STAND_BY_ROOM);
    }
    if (self->server.claims[STAND_BY_ROOM].status != RTK_OK) {
        return RTK_NOT_ANSWERED;
    }
    contact_card own = rtk_keys_contact(keys);
    contact->size = sizeof own;
    memcpy(contact->bytes, &own, sizeof own);
    return RTK_OK;
}

static rtk_status endorse(void *transport, rtk_connection connection, rtk_host_contact *contact) {
    endpoint *self = transport;
    webrtc_call *call = rtk_call_find(self, connection);
    if (contact->size != sizeof(contact_card)) {
        return RTK_BAD_ADDRESS;
    }
    if (call == NULL || call->stage != CALL_OPEN) {
        return RTK_NOT_CONNECTED;
    }
    if (!self->has_keys[INVITATION_ROOM]) {
        return RTK_OK;
    }
    char *keys = rtk_base64_write(&self->keys[INVITATION_ROOM], sizeof(key_pair));
    char *text = g_strconcat(HEIR_TEXT, keys, NULL);
    rtk_status status = rtk_peer_send(&call->peer, MESSAGE_TEXT, text, strlen(text));
    g_free(text);
    g_free(keys);
    return status;
}

static void take_over(void *transport, const rtk_host_contact *contact) {
    (void)contact;
    rtk_redial_become_host(transport);
}

static void step_down(void *transport) {
    endpoint *self = transport;
    self->hosting = false;
    rtk_rendezvous_release(&self->server, INVITATION_ROOM, self->now_us);
}

rtk_redialler rtk_redial_functions(endpoint *self) {
    return (rtk_redialler){.self = self,
                           .redial = redial,
                           .stand_by = stand_by,
                           .endorse = endorse,
                           .take_over = take_over,
                           .step_down = step_down};
}
