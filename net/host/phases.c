/* Starting and ending a match. */
#include "net/host/host.h"

void rtk_host_tell_start(const rtk_host *host, peer *client) {
    packet message;
    rtk_begin_message(MESSAGE_START, &message);
    put_value(&message.bits, host->progress.starters);
    put_value(&message.bits, host->def.first_frame);
    rtk_link_send_message(&client->link, &message);
}

rtk_status rtk_host_start(rtk_host *host) {
    if (host == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    host_progress *match = &host->progress;
    if (match->phase != RTK_PHASE_LOBBY) {
        return RTK_BAD_STATE;
    }
    match->starters = rtk_roster_ready_seats(&host->roster);
    rtk_seats_start(&host->seats, match->starters);
    match->phase = RTK_PHASE_COUNTDOWN;
    match->clock = ticks_from_frame(match->frame) - ticks_from_us(host->def.countdown_us, host->hz);

    peer *client = NULL;
    for (uint32_t at = 0; next_member(&host->roster, &at, &client);) {
        rtk_host_tell_start(host, client);
    }
    host_raise(host, (rtk_net_event){
                         .kind = RTK_NET_STARTED, .seats = match->starters, .frame = match->frame});
    return RTK_OK;
}

void rtk_host_start_when_full(rtk_host *host) {
    if (host->progress.phase == RTK_PHASE_LOBBY && host->def.start_players > 0 &&
        count_seats(rtk_roster_ready_seats(&host->roster)) >= host->def.start_players) {
        (void)rtk_host_start(host);
    }
}

void rtk_host_tell_end(const rtk_host *host, peer *client) {
    packet message;
    rtk_begin_message(MESSAGE_END, &message);
    put_value(&message.bits, host->progress.frame);
    rtk_put_bits(&message.bits, client->sender == NULL ? host->progress.checked.hash : 0, 64);
    rtk_link_send_message(&client->link, &message);
}

void rtk_host_end(rtk_host *host) {
    if (host == NULL || host_has_ended(host)) {
        return;
    }
    host_progress *match = &host->progress;
    if (match->phase == RTK_PHASE_LOBBY) {
        match->clock = ticks_from_frame(match->frame);
    }
    rtk_host_take_hash(host);
    match->phase = RTK_PHASE_ENDING;
    peer *client = NULL;
    for (uint32_t at = 0; next_member(&host->roster, &at, &client);) {
        rtk_host_tell_end(host, client);
    }
}

void rtk_host_end_when_all_have(rtk_host *host) {
    host_progress *match = &host->progress;
    if (match->phase != RTK_PHASE_ENDING) {
        return;
    }
    bool waiting = false;
    peer *client = NULL;
    for (uint32_t at = 0; next_member(&host->roster, &at, &client);) {
        waiting |= !client->progress.finished;
    }
    match->ending_us += host->time.active_us;
    if (!waiting || match->ending_us > host->def.timeout_us) {
        match->phase = RTK_PHASE_ENDED;
        host_raise(host, (rtk_net_event){.kind = RTK_NET_ENDED, .frame = match->frame});
    }
}
