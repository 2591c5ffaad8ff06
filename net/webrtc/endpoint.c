#include "net/webrtc/endpoint.h"

enum {
    LONGEST_STEP_US = 500000, /* of the clock */
    MAX_DISPATCHES = 16,      /* in one update */
    /* Neither usrsctp nor libwebsockets says when its next timer is due. */
    BUSY_NAP_MS = 10,
    IDLE_NAP_MS = 100,
    LINGER_US = 500000,
};

/* News from the rendezvous */

static void take_signal(endpoint *self, const tag *from, const call_signal *message) {
    webrtc_call *call = rtk_call_find_by_id(self, &message->call);
    if (call == NULL) {
        if (message->type == SIGNAL_OFFER) {
            rtk_callee_take_offer(self, from, message);
        }
        return;
    }
    bool connecting = call->stage == CALL_CONNECTING && !call->peer.established;
    if (call->stage == CALL_OFFERED && message->type == SIGNAL_ANSWER) {
        rtk_caller_take_answer(call, message);
    } else if (message->type == SIGNAL_FULL && (call->stage == CALL_OFFERED || connecting)) {
        rtk_call_fail(call, RTK_ROOM_FULL);
    } else if (message->type == SIGNAL_CANDIDATE &&
               (call->stage == CALL_CONNECTING || call->stage == CALL_OPEN)) {
        rtk_ice_add_candidate(&call->peer.path, message->text);
    }
}

static void take_notice(endpoint *self, const notice *news) {
    if (news->type == NOTICE_MESSAGE && news->data[0] != '\0') {
        call_signal message;
        if (rtk_signal_unseal(&self->invitation.secret, news->data, &message)) {
            take_signal(self, &news->name, &message);
        } else {
            rtk_rendezvous_send(&self->server, &news->name, "");
        }
        return;
    }
    for (uint32_t i = 0; i < self->calls.count; i++) {
        webrtc_call *call = self->calls.items[i];
        if (call != NULL && call->stage == CALL_OFFERED) {
            rtk_caller_take_notice(self, call, news);
        }
    }
}

/* Candidates may come for as long as a call has to connect. */
static bool calls_need_rendezvous(const endpoint *self) {
    for (uint32_t i = 0; i < self->calls.count; i++) {
        const webrtc_call *call = self->calls.items[i];
        if (call != NULL && call->stage <= CALL_OPEN &&
            self->now_us - call->since_us <= RTK_WEBRTC_CALL_TIMEOUT_US + LONGEST_STEP_US) {
            return true;
        }
    }
    return false;
}

/* The loop */

static void advance_clock(endpoint *self) {
    gint64 real_time_us = g_get_monotonic_time();
    self->now_us += (uint64_t)MIN(real_time_us - self->real_time_us, LONGEST_STEP_US);
    self->real_time_us = real_time_us;
}

static void dispatch_ready_work(GMainContext *context) {
    uint32_t rounds = 0;
    while (rounds < MAX_DISPATCHES && g_main_context_iteration(context, FALSE)) {
        rounds++;
    }
}

/* Packets are read before timers are run, so that a pause of the game is not taken for a loss. */
void rtk_endpoint_update(endpoint *self) {
    g_main_context_push_thread_default(self->site.context);
    advance_clock(self);
    dispatch_ready_work(self->site.context);
    rtk_sctp_run_timers();
    rtk_rendezvous_update(&self->server, calls_need_rendezvous(self), self->now_us);
    notice news;
    while (rtk_rendezvous_receive(&self->server, &news, self->now_us)) {
        take_notice(self, &news);
    }
    rtk_calls_update(self);
    if (self->server.socket.outgoing.length > 0) {
        rtk_websocket_update(&self->server.socket, self->now_us);
    }
    g_main_context_pop_thread_default(self->site.context);
}

void rtk_endpoint_flush(endpoint *self) {
    for (uint32_t i = 0; i < self->calls.count; i++) {
        if (self->calls.items[i] != NULL) {
            rtk_peer_flush(&self->calls.items[i]->peer);
        }
    }
}

static gboolean on_alarm(gpointer unused) {
    (void)unused;
    return G_SOURCE_REMOVE;
}

/* Sleeps in GLib's main context, which watches libnice's sockets and timers, and does its work. */
static void nap(endpoint *self, uint32_t timeout_ms) {
    GMainContext *context = self->site.context;
    GPollFD watched = {.fd = rtk_websocket_descriptor(&self->server.socket), .events = G_IO_IN};
    GSource *alarm = g_timeout_source_new(timeout_ms);
    g_source_set_callback(alarm, on_alarm, NULL, NULL);
    if (watched.fd >= 0) {
        g_source_add_poll(alarm, &watched);
    }
    g_main_context_push_thread_default(context);
    g_source_attach(alarm, context);
    g_main_context_iteration(context, TRUE);
    g_source_destroy(alarm);
    g_source_unref(alarm);
    g_main_context_pop_thread_default(context);
}

void rtk_endpoint_wait(endpoint *self, uint32_t timeout_ms) {
    uint32_t longest_ms =
        self->calls.count > 0 || !self->server.welcomed ? BUSY_NAP_MS : IDLE_NAP_MS;
    rtk_endpoint_flush(self);
    nap(self, MIN(timeout_ms, longest_ms));
    rtk_endpoint_update(self);
}

/* Shutting down */

/* Ends the calls that have nothing left to deliver, or all of them. False if none remains. */
static bool end_calls(endpoint *self, bool all) {
    bool remaining = false;
    for (uint32_t i = 0; i < self->calls.count; i++) {
        webrtc_call *call = self->calls.items[i];
        if (call != NULL && call->stage < CALL_PARTING) {
            rtk_call_hang_up(self, call);
        }
        if (call != NULL && (all || rtk_peer_has_delivered(&call->peer))) {
            call->stage = CALL_OVER;
        }
        remaining = remaining || (call != NULL && call->stage != CALL_OVER);
    }
    return remaining;
}

/* The rooms go first, since a successor is about to claim one. */
void rtk_endpoint_shut_down(endpoint *self) {
    rtk_rendezvous_leave(&self->server);
    gint64 deadline_us = g_get_monotonic_time() + LINGER_US;
    while (end_calls(self, false) && g_get_monotonic_time() < deadline_us) {
        rtk_endpoint_wait(self, BUSY_NAP_MS);
    }
    end_calls(self, true);
    g_main_context_push_thread_default(self->site.context);
    rtk_calls_update(self);
    while (self->site.unfinished > 0 || self->server.socket.unfinished_lookups > 0) {
        nap(self, BUSY_NAP_MS);
    }
    dispatch_ready_work(self->site.context);
    g_main_context_pop_thread_default(self->site.context);
}
