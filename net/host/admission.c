/* Who gets in, and where they sit. A hello is checked against the host's terms, then put to the
 * game if it wants to approve joins, and ends in a welcome or a goodbye. */
#include "net/checks.h"
#include "net/host/host.h"
#include "net/session/ticket.h"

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
    rtk_ticket seal = seal_of(request->ticket);
    rtk_seats seats = rtk_seats_of_seal(&host->seats, &seal, host->time.now_us);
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
    rtk_seats vacant = rtk_seats_free(&host->seats, host->time.now_us);
    rtk_seats former = client->back.seats & vacant;
    *seats =
        first_seats(count_seats(former) == request->players ? former : vacant, request->players);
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
static void remove_earlier_self(rtk_host *host, const peer *later_self, rtk_seats seats) {
    peer *client = NULL;
    for (uint32_t at = 0; next_member(&host->roster, &at, &client);) {
        if ((client->seats & seats) != 0 || client->id == later_self->id) {
            rtk_host_remove(host, client, RTK_NOT_CONNECTED);
        }
    }
}

/* Admitting */

/* A client that comes back to its held seats keeps its id. */
static rtk_peer choose_id(rtk_host *host, const peer *client) {
    rtk_peer holder = rtk_seats_holder(&host->seats, seats_of_ticket(host, &client->request));
    bool same = holder != 0 && holder == client->back.peer &&
                rtk_roster_find_id(&host->roster, holder, PEER_ASKING) == NULL;
    return same ? holder : ++host->roster.last_id;
}

static void seat_client(rtk_host *host, peer *client, rtk_seats seats) {
    /* A ticket lasts, so that it still holds if this welcome never arrives. */
    rtk_seats former = seats_of_ticket(host, &client->request);
    rtk_ticket ticket = seats != 0 && seats == former ? client->request.ticket
                                                      : rtk_ticket_make(client->link.transport);
    client->id = client->id != 0 ? client->id : choose_id(host, client);
    remove_earlier_self(host, client, seats);
    client->stage = PEER_MEMBER;
    client->seats = seats;
    client->seal = seal_of(ticket);
    client->link.heard_us = host->time.now_us;
    rtk_seats_occupy(&host->seats, seats, client->id, &client->seal);
    rtk_host_welcome(host, client, ticket);
    rtk_host_announce_seats(host);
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
    if (client->progress.wants == TRANSFER_NONE) {
        rtk_host_note_ready(host, client);
    }
}

static void ask_game(rtk_host *host, peer *client) {
    if (rtk_roster_count(&host->roster, PEER_ASKING) >= host->def.max_requests) {
        refuse(host, client, &(goodbye){.reason = RTK_MATCH_FULL});
        return;
    }
    client->id = choose_id(host, client);
    client->stage = PEER_ASKING;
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

/* For a hello that follows a comeback. */
static rtk_status check_return(const rtk_host *host, peer *client) {
    rtk_seats seats = seats_of_ticket(host, &client->request);
    if (seats == 0 && client->back.history.current < host->history.current) {
        /* The old host may have been lost before it could pass the word. This is a new join. */
        client->request.ticket = (rtk_ticket){{0}};
    }
    /* The two would take the seats from each other for ever. */
    bool superseded = rtk_seats_holder(&host->seats, seats) > client->back.peer;
    return superseded ? RTK_NOT_YOUR_SEAT : RTK_OK;
}

void rtk_host_greet(rtk_host *host, peer *client, bit_reader *hello) {
    rtk_status status = rtk_read_hello(hello, &host->terms, &client->request);
    if (status == RTK_OK && client->back.peer != 0) {
        status = check_return(host, client);
    }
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
