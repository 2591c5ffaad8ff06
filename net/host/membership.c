/* Admitting clients to the match, and removing them. */
#include "engine/snapshot/digest.h"
#include "net/host/host.h"
#include "net/session/handshake.h"

enum {
    HELLO_TIMEOUT_US = 4000000
};

static void announce_seats(const roster *all) {
    packet message;
    rtk_begin_message(MESSAGE_ROSTER, &message);
    put_value(&message.bits, rtk_roster_seats(all, false));
    rtk_roster_broadcast(all, &message, NULL);
}

/* Leaving */

void rtk_host_remove(rtk_host *host, peer *client, rtk_status reason) {
    rtk_peer_disconnect(client, reason);
    if (client->id == 0) {
        return;
    }
    bool hold = reason != RTK_OK && reason != RTK_KICKED;
    rtk_seats_vacate(&host->seats, client->seats,
                     hold ? host->time.now_us + host->def.seat_hold_us : 0);
    host_raise(host, (rtk_net_event){.kind = RTK_NET_LEFT,
                                     .peer = client->id,
                                     .seats = client->seats,
                                     .reason = reason});
    announce_seats(&host->roster);
}

static bool has_timed_out(const rtk_host *host, const peer *client) {
    if (client->local) {
        return false;
    }
    uint64_t now_us = host->time.now_us;
    return client->id == 0 ? now_us - client->connected_us > HELLO_TIMEOUT_US
                           : now_us - client->link.heard_us > host->def.timeout_us;
}

void rtk_host_sweep(rtk_host *host) {
    for (uint32_t i = 0; i < host->roster.peers.count; i++) {
        peer *client = host->roster.peers.items[i];
        if (!client->gone && (client->link.broken || has_timed_out(host, client))) {
            rtk_host_remove(host, client, RTK_NOT_CONNECTED);
        }
    }
    rtk_roster_free_gone(&host->roster);
}

/* Arriving */

static rtk_ticket make_ticket(const rtk_host *host, const peer *client) {
    rtk_ticket ticket;
    const rtk_transport *transport = client->link.transport;
    if (transport->random != NULL) {
        transport->random(transport->self, ticket.bytes, sizeof ticket.bytes);
        return ticket;
    }
    /* With no source of secrets, a ticket tells clients apart but can be guessed. */
    bit_writer writer = {.data = ticket.bytes, .capacity = sizeof ticket.bytes};
    rtk_put_bits(&writer, client->id, 32);
    rtk_put_bits(&writer, host->time.now_us, 64);
    rtk_put_bits(&writer, rtk_checksum(ticket.bytes, writer.position / 8), 32);
    return ticket;
}

static rtk_status reclaim_seats(rtk_host *host, const hello *request, rtk_seats *seats) {
    rtk_peer holder = 0;
    *seats = rtk_seats_of_ticket(&host->seats, &request->ticket, host->time.now_us, &holder);
    if (count_seats(*seats) != request->players) {
        return RTK_NOT_YOUR_SEAT;
    }
    if (holder != 0) {
        rtk_host_remove(host, rtk_roster_member(&host->roster, holder), RTK_NOT_CONNECTED);
    }
    return RTK_OK;
}

static rtk_status find_free_seats(const rtk_host *host, uint32_t players, rtk_seats *seats) {
    rtk_seats vacant = rtk_seats_free(&host->seats, host->time.now_us);
    for (uint32_t seat = 0; seat < RTK_MAX_SEATS && count_seats(*seats) < players; seat++) {
        *seats |= vacant & seat_bit(seat);
    }
    return count_seats(*seats) == players ? RTK_OK : RTK_MATCH_FULL;
}

static rtk_status find_room(rtk_host *host, const peer *client, const hello *request,
                            rtk_seats *seats) {
    if (request->players == 0) {
        bool room = rtk_roster_spectators(&host->roster) < host->def.max_spectators;
        return client->local || room ? RTK_OK : RTK_MATCH_FULL;
    }
    return rtk_ticket_is_blank(&request->ticket) ? find_free_seats(host, request->players, seats)
                                                 : reclaim_seats(host, request, seats);
}

static void admit(rtk_host *host, peer *client, rtk_seats seats) {
    client->id = ++host->roster.last_id;
    client->seats = seats;
    client->progress.wants = TRANSFER_JOIN;
    welcome answer = {.peer = client->id,
                      .open_seats = host->seats.inputs.seats,
                      .seats = seats,
                      .ticket = make_ticket(host, client),
                      .hz = host->hz,
                      .mode = client->sender != NULL ? RTK_MODE_STATE : RTK_MODE_INPUTS,
                      .hash_interval = host->def.hash_interval,
                      .last_frame = host->def.last_frame};
    rtk_seats_occupy(&host->seats, seats, client->id, &answer.ticket);
    rtk_send_welcome(&client->link, &answer);
    announce_seats(&host->roster);
    if (host_has_ended(host)) {
        rtk_host_tell_end(host, client);
    }
    host_raise(host, (rtk_net_event){.kind = RTK_NET_ADMITTED, .peer = client->id, .seats = seats});
}

void rtk_host_greet(rtk_host *host, peer *client, bit_reader *message) {
    hello request;
    rtk_seats seats = 0;
    rtk_status status = rtk_read_hello(message, &host->terms, &request);
    if (status == RTK_OK) {
        status = find_room(host, client, &request, &seats);
    }
    if (status == RTK_OK && host->replicator != NULL && !client->local) {
        status = rtk_sender_create(host->replicator, &client->link, seats, &host->seats.inputs,
                                   &client->sender);
    }
    if (status == RTK_OK) {
        admit(host, client, seats);
        return;
    }
    rtk_peer_disconnect(client, status);
    host_raise(host, (rtk_net_event){.kind = RTK_NET_REFUSED, .reason = status});
}
