/* Acting on the search (search.h): when it runs, what the client says on its lines, and how one of
 * them becomes its connection. resume.c takes the welcome that follows. */
#include "net/client/client.h"
#include "net/session/last_inputs.h"
#include "net/session/ticket.h"

/* Without a ticket it could not show who it is. After the end it matters only as a voter. */
static bool can_search(const rtk_client *client) {
    bool admitted = client->progress.stage != CLIENT_CONNECTING;
    return client->def.transport.redialler != NULL && !client->connection.local &&
           !(admitted && ticket_is_blank(&client->welcome.ticket)) &&
           (!client_is_over(client) || client_may_migrate(client));
}

void rtk_client_lose_host(rtk_client *client, rtk_status reason) {
    if (can_search(client)) {
        rtk_link_cut(&client->connection.link);
    } else {
        rtk_client_close(client, &(goodbye){.reason = reason});
    }
}

comeback rtk_client_comeback(const rtk_client *client) {
    const match_facts *match = &client->match;
    return (comeback){.peer = client->welcome.peer,
                      .seats = client->welcome.seats,
                      .history = client->welcome.history,
                      .has_point = client_has_point(client),
                      .point = client_point(client),
                      .started = match->started || match->announced,
                      .host_left = client->search.host_left,
                      .last_frame = match->last_frame != NO_FRAME ? match->last_frame : 0};
}

void rtk_client_come_back(const rtk_client *client, rtk_connection connection, bool to_successor) {
    comeback back = rtk_client_comeback(client);
    back.proof = to_successor ? rtk_ticket_hash(client->welcome.ticket) : client->welcome.ticket;
    back.level_name = rtk_level_name(rtk_client_held_level(client));
    packet message;
    rtk_write_comeback(&back, &message);
    rtk_send_on(&client->def.transport, connection, &message);
}

/* Makes a line the connection to the host. */
static void adopt(rtk_client *client, spare_line *spare) {
    const rtk_transport *transport = &client->def.transport;
    rtk_link_cut(&client->connection.link);
    rtk_link_renew(&client->connection.link, transport, spare->connection, client->time.now_us);
    client->connection.welcomed = false;
    client->search.host.contact = spare->contact;
    spare->stage = LINE_CLOSED;
    rtk_search_stop(&client->search, transport);
}

/* It has no seat to come back to, so it says hello to whoever has taken its host's place. */
static void join_again(rtk_client *client, spare_line *spare) {
    host_connection *connection = &client->connection;
    if (spare->answer.name != 0 || connection->answered || !connection_is_open(connection)) {
        rtk_send_goodbye(&connection->link, &(goodbye){.reason = RTK_OK});
        adopt(client, spare);
        rtk_client_say_hello(client);
    }
}

/* Moving between a host on this machine and one elsewhere */

void rtk_client_tie(rtk_client *client, host_ties *ties) {
    if (client->ties != NULL && client->ties->lender == client) {
        client->ties->lender = NULL;
    }
    if (ties != NULL && ties->lender == NULL && client->def.players > 0) {
        ties->lender = client;
    }
    client->ties = ties;
    client->connection.local = ties != NULL;
    client->geometry.host = ties != NULL ? ties->geometry : (geometry_source){0};
    client->clock.farthest_trip = ties != NULL ? &ties->farthest_trip : NULL;
}

void rtk_client_move_in(rtk_client *client, const rtk_transport *inward, host_ties *ties) {
    rtk_link_cut(&client->connection.link);
    rtk_search_stop(&client->search, &client->def.transport);
    client->def.transport = *inward;
    client->connection.made = false;
    client->connection.welcomed = false;
    rtk_client_tie(client, ties);
}

/* Its host has been deposed. Only one of the host's clients can have the transport. */
static void move_out(rtk_client *client) {
    rtk_transport *spare = &client->ties->spare;
    if (spare->poll == NULL) {
        rtk_client_close(client, &(goodbye){.reason = RTK_HOST_LOST});
        return;
    }
    rtk_transport_destroy(&client->def.transport);
    client->def.transport = *spare;
    *spare = (rtk_transport){0};
    rtk_client_tie(client, NULL);
}

void rtk_client_search(rtk_client *client) {
    host_connection *connection = &client->connection;
    host_search *search = &client->search;
    search->now_us += client->time.active_us;
    bool connected = connection_is_open(connection);
    if (connection->local && connection->made && !connected && !connection->closed) {
        move_out(client);
    }
    if (!connection->made || connection->closed || !can_search(client)) {
        return;
    }
    seeker own = {.transport = &client->def.transport,
                  .id = client->welcome.peer,
                  .name = client->welcome.history.current,
                  .takeover_us = client->welcome.takeover_us,
                  .plays = client->def.players > 0,
                  .able = client->standby != NULL && client->standby->is_able(client),
                  .connected = connected,
                  .in_doubt = !connected || client_silence_us(client) >= DOUBT_US};
    if (own.in_doubt && !search->active) {
        pause_begin(&client->pause, connection->link.heard_us);
    }
    spare_line *chosen = rtk_search_update(search, &own);
    if (chosen != NULL && client->progress.stage == CLIENT_CONNECTING) {
        join_again(client, chosen);
    } else if (chosen != NULL) {
        rtk_client_come_back(client, chosen->connection, chosen != &search->host);
        chosen->asked = true;
    } else if (!connected && search->host.gone && connection->welcomed &&
               !client_may_migrate(client)) {
        rtk_client_close(client, &(goodbye){.reason = RTK_HOST_LOST});
    }
}

/* What comes on a line */

/* Gives a successor the frames that this client has confirmed and it has not. */
static void on_fetch(const rtk_client *client, const spare_line *spare, bit_reader *request) {
    const rtk_transport *transport = &client->def.transport;
    const chronicle *story = &client->story;
    match_point from = rtk_get_point(request);
    match_point to = client_point(client);
    uint64_t level_name = rtk_get_bits(request, 64);
    packet message;
    if (!read_exactly(request) || !client_has_point(client) ||
        !rtk_chronicle_leads(story, from, to, level_name)) {
        rtk_begin_message(MESSAGE_NO_HISTORY, &message);
        rtk_send_on(transport, spare->connection, &message);
        return;
    }
    uint32_t end = rtk_chronicle_place(story, to);
    for (uint32_t i = rtk_chronicle_place(story, from); i < end; i++) {
        rtk_write_entry(&story->entries.items[i], &message);
        rtk_send_on(transport, spare->connection, &message);
    }
    last_inputs sending = {.log = &client->remote.log, .from = from.frame, .to = to.frame};
    while (rtk_last_inputs_write(&sending, &message)) {
        rtk_send_on(transport, spare->connection, &message);
    }
}

bool rtk_client_hear_line(rtk_client *client, spare_line *spare, const rtk_transport_event *event) {
    bit_reader message;
    uint32_t kind = rtk_line_take_event(spare, event, client->search.now_us, &message);
    if (!spare->asked) {
        return false;
    }
    if (kind == MESSAGE_FETCH) {
        on_fetch(client, spare, &message);
    } else if (kind == MESSAGE_WELCOME || kind == MESSAGE_INTRODUCE) {
        adopt(client, spare);
        return true;
    }
    return false;
}
