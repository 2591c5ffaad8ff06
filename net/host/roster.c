/* Who is connected, and in which seats. */
#include <string.h>

#include "engine/snapshot/digest.h"
#include "net/host/host.h"

enum {
    MAX_STRANGERS = 128, /* connections that have yet to say hello */
    HELLO_TIMEOUT_US = 4000000,
};

static const rtk_ticket no_ticket = {{0}};

peer *rtk_roster_find(const rtk_host *host, const rtk_transport *transport,
                      rtk_connection connection) {
    for (uint32_t i = 0; i < host->peers.count; i++) {
        peer *client = host->peers.items[i];
        if (!client->gone && client->link.transport == transport &&
            client->link.connection == connection) {
            return client;
        }
    }
    return NULL;
}

rtk_seats rtk_roster_seats(const rtk_host *host, bool only_ready) {
    rtk_seats seats = 0;
    for (uint32_t seat = 0; seat < host->inputs.seats; seat++) {
        const peer *holder = host->seats[seat].holder;
        seats |= holder != NULL && (holder->ready || !only_ready) ? seat_bit(seat) : 0;
    }
    return seats;
}

void rtk_roster_broadcast(rtk_host *host, packet *message, const peer *except) {
    for (uint32_t i = 0; i < host->peers.count; i++) {
        peer *client = host->peers.items[i];
        if (is_member(client) && client != except) {
            rtk_link_send_message(&client->link, message);
        }
    }
}

static void announce_seats(rtk_host *host) {
    packet message;
    rtk_begin_message(MESSAGE_ROSTER, &message);
    put_value(&message.bits, rtk_roster_seats(host, false));
    rtk_roster_broadcast(host, &message, NULL);
}

/* Leaving */

static void hang_up(peer *client, rtk_status reason) {
    packet message;
    rtk_begin_message(MESSAGE_GOODBYE, &message);
    put_value(&message.bits, reason);
    rtk_link_send_message(&client->link, &message);
    const rtk_transport *transport = client->link.transport;
    transport->disconnect(transport->self, client->link.connection);
    client->gone = true;
}

static void vacate(rtk_host *host, uint32_t seat, bool hold) {
    host_seat *place = &host->seats[seat];
    if (place->playing) {
        /* The tick sees the seat empty for a frame, however soon it is taken again. */
        rtk_log_append(&host->inputs, seat, NULL);
    }
    *place = (host_seat){.held_until_us = hold ? host->now_us + host->def.seat_hold_us : 0,
                         .ticket = hold ? place->ticket : no_ticket};
}

void rtk_roster_remove(rtk_host *host, peer *client, rtk_status reason) {
    hang_up(client, reason);
    if (client->id == 0) {
        return;
    }
    for (uint32_t seat = 0; seat < host->inputs.seats; seat++) {
        if (has_seat(client->seats, seat)) {
            vacate(host, seat, reason != RTK_OK && reason != RTK_KICKED);
        }
    }
    host_raise(host, (rtk_net_event){.kind = RTK_NET_LEFT,
                                     .peer = client->id,
                                     .seats = client->seats,
                                     .reason = reason});
    announce_seats(host);
}

static void free_gone(rtk_host *host) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < host->peers.count; i++) {
        peer *client = host->peers.items[i];
        if (client->gone) {
            rtk_sender_destroy(client->sender);
            rtk_blob_free(&client->upload.checkpoint, &host->allocator);
            rtk_release(&host->allocator, client);
        } else {
            host->peers.items[kept++] = client;
        }
    }
    host->peers.count = kept;
}

static bool has_timed_out(const rtk_host *host, const peer *client) {
    if (client->local) {
        return false;
    }
    return client->id == 0 ? host->now_us - client->connected_us > HELLO_TIMEOUT_US
                           : host->now_us - client->link.heard_us > host->def.timeout_us;
}

void rtk_roster_sweep(rtk_host *host) {
    for (uint32_t i = 0; i < host->peers.count; i++) {
        peer *client = host->peers.items[i];
        if (!client->gone && (client->link.broken || has_timed_out(host, client))) {
            rtk_roster_remove(host, client, RTK_NOT_CONNECTED);
        }
    }
    free_gone(host);
}

void rtk_roster_close(rtk_host *host) {
    for (uint32_t i = 0; i < host->peers.count; i++) {
        if (!host->peers.items[i]->gone) {
            hang_up(host->peers.items[i], RTK_HOST_LOST);
        }
    }
    free_gone(host);
    rtk_release(&host->allocator, host->peers.items);
}

/* Arriving */

static void make_room_for_stranger(rtk_host *host) {
    peer *oldest = NULL;
    uint32_t strangers = 0;
    for (uint32_t i = host->peers.count; i-- > 0;) {
        peer *client = host->peers.items[i];
        if (client->id == 0 && !client->gone && !client->local) {
            oldest = client;
            strangers++;
        }
    }
    if (strangers >= MAX_STRANGERS) {
        hang_up(oldest, RTK_NOT_CONNECTED);
    }
    free_gone(host);
}

void rtk_roster_connect(rtk_host *host, const rtk_transport *transport, rtk_connection connection) {
    make_room_for_stranger(host);
    peer *client = rtk_allocate(&host->allocator, 1, sizeof *client);
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): it is an array of pointers. */
    if (client == NULL || !array_push(&host->allocator, &host->peers, client)) {
        rtk_release(&host->allocator, client);
        transport->disconnect(transport->self, connection);
        return;
    }
    rtk_link_init(&client->link, transport, connection, host->now_us);
    client->connected_us = host->now_us;
    client->local = transport == &host->local_transport;
}

/* Takes as long wherever they differ. */
static bool tickets_match(const rtk_ticket *a, const rtk_ticket *b) {
    uint32_t difference = 0;
    for (size_t i = 0; i < sizeof a->bytes; i++) {
        difference |= (uint32_t)(a->bytes[i] ^ b->bytes[i]);
    }
    return difference == 0;
}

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
    rtk_put_bits(&writer, host->now_us, 64);
    rtk_put_bits(&writer, rtk_checksum(ticket.bytes, writer.position / 8), 32);
    return ticket;
}

static bool is_spoken_for(const rtk_host *host, const host_seat *place) {
    return place->holder != NULL || host->now_us < place->held_until_us;
}

static rtk_status reclaim_seats(rtk_host *host, const rtk_ticket *ticket, uint32_t players,
                                rtk_seats *seats) {
    peer *earlier_self = NULL;
    for (uint32_t seat = 0; seat < host->inputs.seats; seat++) {
        const host_seat *place = &host->seats[seat];
        if (is_spoken_for(host, place) && tickets_match(&place->ticket, ticket)) {
            *seats |= seat_bit(seat);
            earlier_self = place->holder;
        }
    }
    if (*seats == 0 || count_seats(*seats) != players) {
        return RTK_NOT_YOUR_SEAT;
    }
    if (earlier_self != NULL) {
        rtk_roster_remove(host, earlier_self, RTK_NOT_CONNECTED);
    }
    return RTK_OK;
}

static rtk_status find_free_seats(const rtk_host *host, uint32_t players, rtk_seats *seats) {
    for (uint32_t seat = 0; seat < host->inputs.seats && count_seats(*seats) < players; seat++) {
        *seats |= is_spoken_for(host, &host->seats[seat]) ? 0 : seat_bit(seat);
    }
    return count_seats(*seats) == players ? RTK_OK : RTK_MATCH_FULL;
}

static rtk_status find_standing_room(const rtk_host *host) {
    uint32_t spectators = 0;
    for (uint32_t i = 0; i < host->peers.count; i++) {
        const peer *client = host->peers.items[i];
        spectators += is_member(client) && client->seats == 0 && !client->local;
    }
    return spectators < host->def.max_spectators ? RTK_OK : RTK_MATCH_FULL;
}

static rtk_status judge(rtk_host *host, const peer *client, bit_reader *hello, rtk_seats *seats) {
    rtk_status status = rtk_compare_terms(hello, &host->terms);
    if (status != RTK_OK) {
        return status;
    }
    uint32_t players = get_value(hello, RTK_MAX_SEATS);
    rtk_ticket ticket;
    rtk_get_bytes(hello, ticket.bytes, sizeof ticket.bytes);
    if (!read_exactly(hello)) {
        return RTK_PROTOCOL_VIOLATION;
    }
    if (players == 0) {
        return client->local ? RTK_OK : find_standing_room(host);
    }
    return tickets_match(&ticket, &no_ticket) ? find_free_seats(host, players, seats)
                                              : reclaim_seats(host, &ticket, players, seats);
}

static void welcome(const rtk_host *host, peer *client, const rtk_ticket *ticket) {
    packet message;
    rtk_begin_message(MESSAGE_WELCOME, &message);
    put_value(&message.bits, client->id);
    put_value(&message.bits, host->inputs.seats);
    put_value(&message.bits, client->seats);
    rtk_put_bytes(&message.bits, ticket->bytes, sizeof ticket->bytes);
    put_value(&message.bits, host->hz);
    put_flag(&message.bits, client->sender != NULL);
    put_value(&message.bits, host->def.hash_interval);
    put_value(&message.bits, host->def.last_frame);
    rtk_link_send_message(&client->link, &message);
}

static void admit(rtk_host *host, peer *client, rtk_seats seats) {
    client->id = ++host->last_peer;
    client->seats = seats;
    client->wants = TRANSFER_JOIN;
    rtk_ticket ticket = make_ticket(host, client);
    for (uint32_t seat = 0; seat < host->inputs.seats; seat++) {
        if (has_seat(seats, seat)) {
            host->seats[seat] = (host_seat){.holder = client, .ticket = ticket};
        }
    }
    welcome(host, client, &ticket);
    announce_seats(host);
    if (host_has_ended(host)) {
        rtk_confirm_tell_end(host, client);
    }
    host_raise(host, (rtk_net_event){.kind = RTK_NET_ADMITTED, .peer = client->id, .seats = seats});
}

void rtk_roster_greet(rtk_host *host, peer *client, bit_reader *hello) {
    rtk_seats seats = 0;
    rtk_status status = judge(host, client, hello, &seats);
    if (status == RTK_OK && host->replicator != NULL && !client->local) {
        status = rtk_sender_create(host->replicator, &client->link, seats, &host->inputs,
                                   &client->sender);
    }
    if (status == RTK_OK) {
        admit(host, client, seats);
        return;
    }
    hang_up(client, status);
    host_raise(host, (rtk_net_event){.kind = RTK_NET_REFUSED, .reason = status});
}
