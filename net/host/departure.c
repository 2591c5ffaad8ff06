/* Clients that leave, are kicked or are lost. */
#include "net/host/host.h"

void rtk_host_write_seats(const rtk_host *host, packet *message) {
    rtk_begin_message(MESSAGE_ROSTER, message);
    put_value(&message->bits, host->seats.taken);
}

void rtk_host_announce_seats(const rtk_host *host) {
    packet message;
    rtk_host_write_seats(host, &message);
    rtk_roster_broadcast(&host->roster, &message, NULL);
}

/* A client that gives up on joining has no use for its seats. */
static bool may_come_back(const rtk_host *host, const peer *client, rtk_status reason) {
    bool has_played = (client->seats & host->seats.playing) != 0;
    return reason == RTK_NOT_CONNECTED || (reason != RTK_OK && reason != RTK_KICKED && has_played);
}

void rtk_host_remove(rtk_host *host, peer *client, rtk_status reason) {
    if (client->stage != PEER_MEMBER) {
        rtk_host_turn_away(host, client, RTK_NOT_CONNECTED);
        return;
    }
    rtk_peer_disconnect(client, &(goodbye){.reason = reason});
    bool held = may_come_back(host, client, reason);
    rtk_seats_vacate(&host->seats, client->seats,
                     held ? host->time.now_us + host->def.seat_hold_us : 0);
    rtk_host_report_departure(host, client, held);
    if (reason == RTK_NOT_CONNECTED && rtk_is_voter(client)) {
        rtk_rivals_note_loss(&host->rivals, client->id, host->time.now_us);
    }
    host_raise(host, (rtk_net_event){.kind = RTK_NET_LEFT,
                                     .peer = client->id,
                                     .seats = client->seats,
                                     .reason = reason});
    rtk_host_announce_seats(host);
}

static bool is_lost(const rtk_host *host, const peer *client) {
    bool silent = silence_of(host, client) > host->def.timeout_us;
    return client->link.broken || (silent && client->stage == PEER_MEMBER && !client->local);
}

void rtk_host_sweep(rtk_host *host) {
    for (uint32_t i = 0; i < host->roster.peers.count; i++) {
        peer *client = host->roster.peers.items[i];
        if (client->stage != PEER_GONE && is_lost(host, client)) {
            rtk_host_remove(host, client, RTK_NOT_CONNECTED);
        } else if (client->stage < PEER_MEMBER) {
            rtk_host_keep_waiting(host, client);
        }
    }
    rtk_roster_free_gone(&host->roster);
}
