/* The host's clock, and the making final of each frame. */
#include "net/host/host.h"
#include "net/session/slots.h"

/* How far the clock may get ahead of a frame that is waiting for an input, and how far ahead of the
 * clock a frame that has them all may be confirmed. */
#define MAX_WAIT (8 * TICK)
#define MAX_HASTE (32 * TICK)

/* Commands */

rtk_status rtk_confirm_queue(rtk_host *host, rtk_peer from, rtk_seat seat, const void *bytes,
                             size_t size) {
    waiting_command entry = {.from = from, .command = {.seat = seat, .size = (uint32_t)size}};
    if (size > 0) {
        memcpy(entry.command.bytes, bytes, size);
    }
    return array_push(&host->allocator, &host->commands, entry) ? RTK_OK : RTK_NO_MEMORY;
}

static void announce_command(rtk_host *host, const waiting_command *entry) {
    packet message;
    rtk_begin_message(MESSAGE_COMMAND, &message);
    put_value(&message.bits, host->frame);
    put_value(&message.bits, (uint32_t)(entry->command.seat + 1));
    put_rest(&message.bits, entry->command.bytes, entry->command.size);
    rtk_roster_broadcast(host, &message, NULL);
    for (uint32_t i = 0; i < host->peers.count; i++) {
        peer *client = host->peers.items[i];
        if (is_member(client)) {
            client->orders++;
            client->waiting_commands -= client->id == entry->from;
        }
    }
    host->own_waiting_commands -= entry->from == 0;
}

/* Those that the frame has no room for wait for the next. */
static void assign_commands(rtk_host *host) {
    uint32_t assigned = 0;
    for (; assigned < host->commands.count; assigned++) {
        const waiting_command *entry = &host->commands.items[assigned];
        if (rtk_timeline_add_command(host->timeline, host->frame, entry->command.seat,
                                     entry->command.bytes, entry->command.size) != RTK_OK) {
            break;
        }
        announce_command(host, entry);
    }
    if (assigned > 0) {
        host->commands.count -= assigned;
        memmove(host->commands.items, host->commands.items + assigned,
                host->commands.count * sizeof *host->commands.items);
    }
}

/* Frames */

static bool can_confirm(const rtk_host *host) {
    bool anyone = false;
    bool missing = false;
    for (uint32_t seat = 0; seat < host->inputs.seats; seat++) {
        anyone |= host->seats[seat].playing;
        missing |= host->seats[seat].playing && host->inputs.end[seat] == host->frame;
    }
    ticks early = ticks_from_frame(host->frame) - host->clock;
    if (missing) {
        return early <= 0 && host->def.policy == RTK_POLICY_DEADLINE;
    }
    return early <= (anyone ? MAX_HASTE : 0);
}

static void fill_missing_input(rtk_host *host, uint32_t seat) {
    host_seat *place = &host->seats[seat];
    if (place->playing) {
        predict_slot(&host->inputs, &host->def.game, seat, place->latest);
        place->holder->stats.late_inputs++;
    }
    rtk_log_append(&host->inputs, seat, place->playing ? place->latest : NULL);
}

static rtk_status feed_inputs(rtk_host *host) {
    rtk_status status = RTK_OK;
    for (uint32_t seat = 0; seat < host->inputs.seats && status == RTK_OK; seat++) {
        if (host->inputs.end[seat] == host->frame) {
            fill_missing_input(host, seat);
        }
        status = feed_slot(host->timeline, &host->inputs, &host->def.game, host->frame, seat,
                           log_slot(&host->inputs, seat, host->frame));
    }
    return status;
}

static void take_hash(rtk_host *host) {
    uint64_t hash = 0;
    if (rtk_timeline_hash(host->timeline, host->frame, &hash) == RTK_OK) {
        host->checked = (rtk_checked_frame){host->frame, hash};
    }
}

static rtk_status confirm_frame(rtk_host *host) {
    assign_commands(host);
    rtk_status status = feed_inputs(host);
    if (status == RTK_OK) {
        status = rtk_timeline_advance(host->timeline);
    }
    if (status != RTK_OK) {
        return status;
    }
    host->frame++;
    host->phase = RTK_PHASE_PLAYING;
    for (uint32_t seat = 0; seat < host->inputs.seats; seat++) {
        if (host->seats[seat].playing) {
            host->seats[seat].holder->stats.inputs++;
        }
    }
    if (host->frame % host->def.hash_interval == 0) {
        take_hash(host);
    }
    if (host->replicator != NULL) {
        rtk_replicator_note_step(host->replicator);
    }
    return RTK_OK;
}

void rtk_confirm_run_clock(rtk_host *host) {
    uint64_t elapsed_us = earlier(host->elapsed_us, PAUSE_US);
    host->clock +=
        ticks_from_us(host->now_us, host->hz) - ticks_from_us(host->now_us - elapsed_us, host->hz);
}

/* Time that the host cannot make up is let go, and the clients slow down with it. */
static void hold_clock(rtk_host *host) {
    ticks slack = host->def.policy == RTK_POLICY_WAIT ? MAX_WAIT : host->def.max_steps * TICK;
    ticks limit = ticks_from_frame(host->frame) + slack;
    host->clock = host->clock < limit ? host->clock : limit;
}

static bool is_at_last_frame(const rtk_host *host) {
    return host->def.last_frame != 0 && host->frame == host->def.last_frame;
}

rtk_status rtk_confirm_frames(rtk_host *host) {
    if (host->phase == RTK_PHASE_LOBBY) {
        return RTK_OK;
    }
    rtk_status status = RTK_OK;
    for (uint32_t steps = 0; steps < host->def.max_steps && status == RTK_OK; steps++) {
        if (host_has_ended(host) || !can_confirm(host)) {
            break;
        }
        status = confirm_frame(host);
        if (is_at_last_frame(host)) {
            rtk_host_end(host);
        }
    }
    if (!host_has_ended(host)) {
        hold_clock(host);
    }
    return status;
}

/* Starting and ending */

rtk_status rtk_host_start(rtk_host *host) {
    if (host == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    if (host->phase != RTK_PHASE_LOBBY) {
        return RTK_BAD_STATE;
    }
    rtk_seats seats = rtk_roster_seats(host, true);
    for (uint32_t seat = 0; seat < host->inputs.seats; seat++) {
        host->seats[seat].playing = has_seat(seats, seat);
        host->seats[seat].latest[0] = 1; /* present, with every field zero */
    }
    host->phase = RTK_PHASE_COUNTDOWN;
    host->clock = ticks_from_frame(host->frame) - ticks_from_us(host->def.countdown_us, host->hz);

    packet message;
    rtk_begin_message(MESSAGE_START, &message);
    put_value(&message.bits, seats);
    put_value(&message.bits, host->frame);
    rtk_roster_broadcast(host, &message, NULL);
    host_raise(host,
               (rtk_net_event){.kind = RTK_NET_STARTED, .seats = seats, .frame = host->frame});
    return RTK_OK;
}

void rtk_confirm_tell_end(const rtk_host *host, peer *client) {
    packet message;
    rtk_begin_message(MESSAGE_END, &message);
    put_value(&message.bits, host->frame);
    rtk_put_bits(&message.bits, client->sender == NULL ? host->checked.hash : 0, 64);
    rtk_link_send_message(&client->link, &message);
}

void rtk_host_end(rtk_host *host) {
    if (host == NULL || host_has_ended(host)) {
        return;
    }
    if (host->phase == RTK_PHASE_LOBBY) {
        host->clock = ticks_from_frame(host->frame);
    }
    take_hash(host);
    host->phase = RTK_PHASE_ENDING;
    host->ended_us = host->now_us;
    for (uint32_t i = 0; i < host->peers.count; i++) {
        if (is_member(host->peers.items[i])) {
            rtk_confirm_tell_end(host, host->peers.items[i]);
        }
    }
}
