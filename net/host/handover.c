/* How a host gives the match up: when it leaves, when it finds that it has been replaced, and when
 * it is updated too seldom, as in a hidden browser tab. */
#include "net/host/host.h"
#include "net/session/last_inputs.h"
#include "net/transport/transport.h"

enum {
    SLOW_UPDATE_US = 500000, /* since the one before */
    MAX_SLOW_UPDATES = 3,
};

static void send_last_inputs(const rtk_host *host, peer *client) {
    if (client->stage != PEER_MEMBER || client->progress.wants == TRANSFER_JOIN ||
        is_far_behind(host, client)) {
        return;
    }
    last_inputs sending = {
        .log = &host->seats.inputs, .from = client->broadcast.complete, .to = host->progress.frame};
    packet message;
    while (rtk_last_inputs_write(&sending, &message)) {
        rtk_link_send_message(&client->link, &message);
    }
}

static void send_to_successors(rtk_host *host) {
    packet message;
    rtk_begin_message(MESSAGE_HAND_OVER, &message);
    for (uint32_t i = 0; i < host->roster.peers.count; i++) {
        peer *client = host->roster.peers.items[i];
        if (client->stage != PEER_GONE && !client->local) {
            send_last_inputs(host, client);
            rtk_peer_dismiss(client, &message);
        }
    }
}

static bool can_migrate_now(const rtk_host *host) {
    return host->def.migrate && host->progress.phase < RTK_PHASE_ENDED;
}

void rtk_host_hand_over(rtk_host *host) {
    if (!can_migrate_now(host)) {
        return;
    }
    rtk_host_receive(host, &host->loopback.transport); /* its own players may just have left */
    rtk_host_review_succession(host);
    if (host->order.count > 0) {
        send_to_successors(host);
        transport_step_down(&host->def.transport);
    }
}

/* Stepping down, while the machine stays in the match */

static void leave_transport_to_client(rtk_host *host) {
    rtk_rivals_close(&host->rivals, &host->def.transport);
    transport_step_down(&host->def.transport);
    host->loopback.ties.spare = host->def.transport;
    host->progress.phase = RTK_PHASE_CLOSED;
    host_raise(host, (rtk_net_event){.kind = RTK_NET_DEPOSED, .frame = host->progress.frame});
}

static void yield_to(rtk_host *host, const rtk_host_contact *other) {
    packet message;
    rtk_begin_message(MESSAGE_MOVED, &message);
    put_rest(&message.bits, other->bytes, other->size);
    for (uint32_t i = 0; i < host->roster.peers.count; i++) {
        if (host->roster.peers.items[i]->stage != PEER_GONE) {
            rtk_peer_dismiss(host->roster.peers.items[i], &message);
        }
    }
    leave_transport_to_client(host);
}

/* Null unless there is exactly one, since only one can have the transport. */
static peer *only_local_client(const rtk_host *host) {
    peer *found = NULL;
    uint32_t count = 0;
    peer *client = NULL;
    for (uint32_t at = 0; next_member(&host->roster, &at, &client);) {
        found = client->local ? client : found;
        count += client->local;
    }
    return count == 1 ? found : NULL;
}

static bool should_retire(const rtk_host *host) {
    rtk_phase phase = host->progress.phase;
    if (host->slow_updates < MAX_SLOW_UPDATES || host->order.count == 0 ||
        (phase != RTK_PHASE_COUNTDOWN && phase != RTK_PHASE_PLAYING)) {
        return false;
    }
    const peer *heir = rtk_roster_find_id(&host->roster, host->order.peers[0], PEER_MEMBER);
    return host->time.now_us >= heir->candidacy.unsteady_until_us &&
           only_local_client(host) != NULL;
}

/* The successor is told that the host's own client is like any other, so its seats stay taken. */
static void retire(rtk_host *host) {
    peer *own = only_local_client(host);
    own->local = false;
    own->candidacy.contact.size = 0;
    rtk_host_review_succession(host);
    send_to_successors(host);
    leave_transport_to_client(host);
}

void rtk_host_step_down_if_due(rtk_host *host) {
    if (!can_migrate_now(host)) {
        return;
    }
    bool slow = host->time.active_us + host->time.paused_us >= SLOW_UPDATE_US;
    host->slow_updates = slow ? host->slow_updates + 1 : 0;
    const spare_line *other = rtk_rivals_watch(&host->rivals, &host->def.transport, &host->roster,
                                               host->history.current, host->time.now_us);
    if (other != NULL) {
        yield_to(host, &other->contact);
    } else if (should_retire(host)) {
        retire(host);
    }
}
