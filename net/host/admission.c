/* Who gets in, and where they sit. A hello is checked against the host's terms, then put to the
 * game if it wants to approve joins, and ends in a welcome or a goodbye. */
#include "net/checks.h"
#include "net/host/host.h"
#include "net/host/ticket.h"

enum {
    HELLO_TIMEOUT_US = 4000000,
    WAIT_INTERVAL_US = 250000, /* between messages to a client that awaits the game's answer */
};

static void refuse(rtk_host *host, peer *client, const goodbye *words) {
    rtk_peer_disconnect(client, words);
    host_raise(host, (rtk_net_event){
                         .kind = RTK_NET_REFUSED, .peer = client->id, .reason = words->reason});
}

void rtk_host_turn_away(rtk_host *host, peer *client, rtk_status reason) {
    if (client->stage == PEER_ASKING) {
        refuse(host, client, &(goodbye){.reason = reason});
    } else {
        rtk_peer_disconnect(client, &(goodbye){.reason = reason});
    }
}

/* Seats */

/* None unless the ticket is good for as many seats as the client has players. */
static rtk_seats seats_of_ticket(const rtk_host *host, const join_request *request) {
    rtk_seats seats = rtk_seats_of_ticket(&host->seats, &request->ticket, host->time.now_us);
    return count_seats(seats) == request->players ? seats : 0;
}

static rtk_seats first_seats(rtk_seats among, uint32_t count) {
    rtk_seats seats = 0;
    for (uint32_t seat = 0; seat < RTK_MAX_SEATS && count_seats(seats) < count; seat++) {
        seats |= among & seat_bit(seat);
    }
    return seats;
}

static rtk_status find_room(const rtk_host *host, const peer *client, rtk_seats *seats) {
    const join_request *request = &client->request;
    if (request->players == 0) {
        bool room = rtk_roster_spectators(&host->roster) < host->def.max_spectators;
        return client->local || room ? RTK_OK : RTK_MATCH_FULL;
    }
    if (!ticket_is_blank(&request->ticket)) {
        *seats = seats_of_ticket(host, request);
        return *seats != 0 ? RTK_OK : RTK_NOT_YOUR_SEAT;
    }
    *seats = first_seats(rtk_seats_free(&host->seats, host->time.now_us), request->players);
    return count_seats(*seats) == request->players ? RTK_OK : RTK_MATCH_FULL;
}

static rtk_status check_choice(const rtk_host *host, const join_request *request, rtk_seats seats) {
    if ((seats & ~all_seats(host->seats.inputs.seats)) != 0) {
        return RTK_UNKNOWN_SEAT;
    }
    if (count_seats(seats) != request->players) {
        return RTK_BAD_ARGUMENT;
    }
    rtk_seats others = host->seats.taken & ~seats_of_ticket(host, request);
    return (seats & others) == 0 ? RTK_OK : RTK_NOT_YOUR_SEAT;
}

/* A client may come back before the host has noticed that its earlier connection is lost. */
static void remove_earlier_self(rtk_host *host, rtk_seats seats) {
    peer *client = NULL;
    for (uint32_t at = 0; next_member(&host->roster, &at, &client);) {
        if ((client->seats & seats) != 0) {
            rtk_host_remove(host, client, RTK_NOT_CONNECTED);
        }
    }
}

/* Admitting */

static void send_welcome(const rtk_host *host, peer *client, const rtk_ticket *ticket) {
    welcome answer = {.peer = client->id,
                      .open_seats = host->seats.inputs.seats,
                      .seats = client->seats,
                      .ticket = *ticket,
                      .hz = host->hz,
                      .mode = client->sender != NULL ? RTK_MODE_STATE : RTK_MODE_INPUTS,
                      .hash_interval = host->def.hash_interval,
                      .last_frame = host->def.last_frame};
    rtk_send_welcome(&client->link, &answer);
}

static void seat_client(rtk_host *host, peer *client, rtk_seats seats) {
    /* A ticket lasts, so that it still holds if this welcome never arrives. */
    bool returning = seats != 0 && seats == seats_of_ticket(host, &client->request);
    rtk_ticket ticket =
        returning ? client->request.ticket : rtk_ticket_make(client->link.transport);
    remove_earlier_self(host, seats);
    client->stage = PEER_MEMBER;
    client->id = client->id != 0 ? client->id : ++host->roster.last_id;
    client->seats = seats;
    client->link.heard_us = host->time.now_us;
    client->progress.wants = TRANSFER_JOIN;
    rtk_seats_occupy(&host->seats, seats, &ticket);
    send_welcome(host, client, &ticket);
    rtk_host_announce_seats(host);
    if (host_has_ended(host)) {
        rtk_host_tell_end(host, client);
    }
}

/* `seats` of 0 leaves the choice to the host. */
static void admit(rtk_host *host, peer *client, rtk_seats seats) {
    rtk_status status = seats == 0 ? find_room(host, client, &seats) : RTK_OK;
    if (status == RTK_OK && host->replicator != NULL && !client->local) {
        status = rtk_sender_create(host->replicator, &client->supply, seats, &host->seats.inputs,
                                   &client->sender);
    }
    if (status != RTK_OK) {
        refuse(host, client, &(goodbye){.reason = status});
        return;
    }
    seat_client(host, client, seats);
    host_raise(host, (rtk_net_event){.kind = RTK_NET_ADMITTED,
                                     .peer = client->id,
                                     .seats = seats,
                                     .size = client->request.payload_size,
                                     .bytes = client->request.payload});
}

static void ask_game(rtk_host *host, peer *client) {
    if (rtk_roster_count(&host->roster, PEER_ASKING) >= host->def.max_requests) {
        refuse(host, client, &(goodbye){.reason = RTK_MATCH_FULL});
        return;
    }
    client->stage = PEER_ASKING;
    client->id = ++host->roster.last_id;
    client->waited_us = 0;
    const join_request *request = &client->request;
    host_raise(host, (rtk_net_event){.kind = RTK_NET_JOIN_REQUESTED,
                                     .peer = client->id,
                                     .seats = seats_of_ticket(host, request),
                                     .size = request->payload_size,
                                     .bytes = request->payload,
                                     .players = request->players,
                                     .local = client->local});
}

void rtk_host_greet(rtk_host *host, peer *client, bit_reader *hello) {
    rtk_status status = rtk_read_hello(hello, &host->terms, &client->request);
    if (status != RTK_OK) {
        refuse(host, client, &(goodbye){.reason = status});
    } else if (host->def.approve_joins) {
        ask_game(host, client);
    } else {
        admit(host, client, 0);
    }
}

void rtk_host_keep_waiting(rtk_host *host, peer *client) {
    uint64_t before_us = client->waited_us;
    client->waited_us += host->time.active_us;
    if (client->stage == PEER_CONNECTED) {
        if (!client->local && client->waited_us > HELLO_TIMEOUT_US) {
            rtk_host_turn_away(host, client, RTK_NOT_CONNECTED);
        }
    } else if (client->waited_us > host->def.approval_timeout_us) {
        rtk_host_turn_away(host, client, RTK_NOT_ANSWERED);
    } else if (before_us == 0 ||
               before_us / WAIT_INTERVAL_US != client->waited_us / WAIT_INTERVAL_US) {
        packet message;
        rtk_begin_message(MESSAGE_WAIT, &message);
        rtk_link_send_message(&client->link, &message);
    }
}

/* The game's answers */

rtk_status rtk_host_admit(rtk_host *host, rtk_peer id, rtk_seats seats) {
    if (host == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    peer *client = rtk_roster_find_id(&host->roster, id, PEER_ASKING);
    if (client == NULL) {
        return RTK_NOT_CONNECTED;
    }
    rtk_status status = seats != 0 ? check_choice(host, &client->request, seats) : RTK_OK;
    if (status == RTK_OK) {
        admit(host, client, seats);
    }
    return status;
}

rtk_status rtk_host_refuse(rtk_host *host, rtk_peer id, const void *bytes, size_t size) {
    rtk_status status = check_payload(host, bytes, size, RTK_MAX_MESSAGE_SIZE);
    if (status != RTK_OK) {
        return status;
    }
    peer *client = rtk_roster_find_id(&host->roster, id, PEER_ASKING);
    if (client == NULL) {
        return RTK_NOT_CONNECTED;
    }
    refuse(host, client, &(goodbye){RTK_REFUSED, bytes, (uint32_t)size});
    return RTK_OK;
}
