/* Clients that come back over a new connection, and the welcome that any client gets.
 *
 * One that is still a member only changes its connection. Any other is asked for a hello, and goes
 * through admission again. Either way it goes on from its last confirmed frame if the host still
 * has all that happened since, and otherwise from a checkpoint. */
#include "net/host/host.h"
#include "net/session/ticket.h"

static uint32_t backlog_limit(const rtk_host *host) {
    return log_frames_at(host->hz) / 2;
}

static bool can_continue(const rtk_host *host, const peer *client) {
    const comeback *back = &client->back;
    return back->has_point && client->sender == NULL &&
           rtk_lineage_has(&host->history, back->history.current, back->point) &&
           rtk_chronicle_leads(&host->story, back->point, host_point(host), back->level_name) &&
           host->progress.frame - back->point.frame < backlog_limit(host);
}

static bool holds_coming_level(const rtk_host *host, const comeback *back) {
    return host->level.bytes != NULL && back->point.levels == host->story.total.levels &&
           back->level_name == host->level.name;
}

static void plan_start(const rtk_host *host, peer *client, welcome *answer) {
    const comeback *back = &client->back;
    answer->continues = can_continue(host, client);
    client->progress.wants = answer->continues ? TRANSFER_NONE : TRANSFER_JOIN;
    client->progress.started = back->peer != 0;
    if (answer->continues) {
        client->progress.has_level = holds_coming_level(host, back);
        answer->keeps_level =
            client->progress.has_level || back->point.levels != host->story.total.levels;
        broadcast_restart(&client->broadcast, back->point.frame, backlog_limit(host));
    }
}

void rtk_host_welcome(rtk_host *host, peer *client, rtk_ticket ticket) {
    welcome answer = {.peer = client->id,
                      .open_seats = host->seats.inputs.seats,
                      .seats = client->seats,
                      .ticket = ticket,
                      .hz = host->hz,
                      .mode = client->sender != NULL ? RTK_MODE_STATE : RTK_MODE_INPUTS,
                      .hash_interval = host->def.hash_interval,
                      .last_frame = host->def.last_frame,
                      .takeover_us = host->def.migrate ? host->def.takeover_us : 0,
                      .history = host->history,
                      .started = host->progress.phase != RTK_PHASE_LOBBY};
    memcpy(answer.commands, host->story.total.commands, sizeof answer.commands);
    client->waiting_commands = rtk_commands_count(&host->commands, client->id, answer.commands);
    plan_start(host, client, &answer);
    rtk_send_welcome(&client->link, &answer);

    if (answer.continues) {
        rtk_commands_retell(&host->story, client->back.point, client);
    }
    if (answer.started && client->back.has_point &&
        client->back.point.frame == host->def.first_frame) {
        rtk_host_tell_start(host, client);
    }
    if (host_has_ended(host)) {
        rtk_host_tell_end(host, client);
    }
}

void rtk_host_note_ready(rtk_host *host, peer *client) {
    if (!client->progress.ready) {
        client->progress.ready = true;
        host_raise(host, (rtk_net_event){.kind = RTK_NET_READY,
                                         .peer = client->id,
                                         .seats = client->seats,
                                         .frame = host->progress.frame});
    }
}

/* A pledge will do only until the member has been heard, as every successor may have seen it. */
static bool is_same_client(const peer *member, const comeback *back) {
    rtk_ticket once = rtk_ticket_hash(back->proof);
    rtk_ticket twice = rtk_ticket_hash(once);
    return !ticket_is_blank(&member->seal) &&
           (rtk_tickets_match(&twice, &member->seal) ||
            (member->inherited && rtk_tickets_match(&once, &member->seal)));
}

/* Forgets all that was under way on the old one. */
static void change_connection(rtk_host *host, peer *member, peer *caller) {
    rtk_link_cut(&member->link);
    rtk_link_renew(&member->link, caller->link.transport, caller->link.connection,
                   host->time.now_us);
    member->local = caller->local;
    member->back = caller->back;
    caller->stage = PEER_GONE;

    rtk_upload_stop(&member->upload, &host->allocator);
    rtk_peer_reset_supply(&host->roster, member);
    rtk_sender_reconnect(member->sender);
    member->broadcast = (input_broadcast){0};
    member->progress = (peer_progress){.ready = member->progress.ready,
                                       .next_repair_us = member->progress.next_repair_us};
    member->candidacy.told = (briefing_state){0};
}

void rtk_host_take_back(rtk_host *host, peer *caller) {
    peer *member = rtk_roster_find_id(&host->roster, caller->back.peer, PEER_MEMBER);
    packet message;
    if (member == NULL || !is_same_client(member, &caller->back)) {
        rtk_begin_message(MESSAGE_INTRODUCE, &message);
        rtk_link_send_message(&caller->link, &message);
        caller->waited_us = 0;
        return;
    }
    change_connection(host, member, caller);
    rtk_host_welcome(host, member, (rtk_ticket){{0}});
    rtk_host_write_seats(host, &message);
    rtk_link_send_message(&member->link, &message);
    host_raise(host, (rtk_net_event){.kind = RTK_NET_RECONNECTED,
                                     .peer = member->id,
                                     .seats = member->seats,
                                     .frame = host->progress.frame});
    if (member->progress.wants == TRANSFER_NONE) {
        rtk_host_note_ready(host, member);
    }
}
