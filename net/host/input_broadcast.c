/* The host's packets: a pulse, and every input that the client has not acknowledged. */
#include "net/host/host.h"
#include "net/wire/tick_packet.h"

enum {
    SILENT_PULSE_TICKS = 8
};

/* Frames of every seat's stream, and how far they have been written. */
typedef struct window {
    const input_log *log;
    uint64_t from;
    uint32_t span;
    bool from_absence;
    uint32_t next_seat;
} window;

static host_pulse pulse_for(const rtk_host *host, peer *client) {
    host_pulse pulse = {
        .confirmed = host->frame,
        .running = host->phase != RTK_PHASE_LOBBY,
        .clock = host->clock,
        .has_orders = client->orders != client->orders_taken,
        .orders = client->orders,
        .has_hash = client->sender == NULL && host->checked.frame > client->told_hash,
        .hash_frame = host->checked.frame,
        .hash = (uint32_t)host->checked.hash,
        .has_report = client->link.next_sequence % REPORT_INTERVAL == 0,
        .loss = rtk_link_loss(&client->link),
        .late_inputs = client->stats.late_inputs,
    };
    client->told_hash = host->checked.frame;
    return pulse;
}

/* Writes as many of the window's seats as fit. */
static void put_seats(bit_writer *writer, window *part) {
    const input_log *log = part->log;
    int64_t previous_count = 0;
    for (; part->next_seat < log->seats; part->next_seat++) {
        uint32_t seat = part->next_seat;
        uint32_t count =
            (uint32_t)earlier(later(log->end[seat], part->from) - part->from, part->span);
        const uint8_t *before = part->from_absence ? NULL : log_slot(log, seat, part->from - 1);
        bit_writer mark = *writer;
        put_flag(writer, true);
        put_signed(writer, count - previous_count, 0);
        rtk_log_write(log, seat, part->from, count, before, writer);
        if (writer->failed || writer->position == writer->capacity * 8) {
            *writer = mark;
            break;
        }
        previous_count = count;
    }
}

/* Null sends the pulse alone. */
static void send_packet(const rtk_host *host, peer *client, window *part) {
    packet out;
    host_pulse pulse = pulse_for(host, client);
    rtk_link_begin_packet(&client->link, PACKET_INPUTS, host->now_us, &out);
    rtk_put_host_pulse(&out.bits, &pulse);
    put_flag(&out.bits, part != NULL);
    if (part != NULL) {
        rtk_put_frame_offset(&out.bits, part->from, pulse.confirmed);
        put_flag(&out.bits, part->from_absence);
        rtk_put_number(&out.bits, part->next_seat, 0);
        put_seats(&out.bits, part);
        put_flag(&out.bits, false);
    }
    rtk_link_send_packet(&client->link, &out, host->now_us);
}

static uint64_t newest_end(const input_log *log) {
    uint64_t end = 0;
    for (uint32_t seat = 0; seat < log->seats; seat++) {
        end = later(end, log->end[seat]);
    }
    return end;
}

/* Oldest first. A window is always finished, so that no seat can starve. */
static void send_backlog(const rtk_host *host, peer *client, const input_log *log) {
    uint32_t span = (uint32_t)earlier(rtk_log_frames_in(log, STRETCH_ROOM), WINDOW_FRAMES);
    uint64_t end = newest_end(log);
    uint64_t from = client->complete;
    uint32_t packets = 0;
    do {
        window part = {log, from, span, from == client->origin, 0};
        for (; part.next_seat < log->seats; packets++) {
            send_packet(host, client, &part);
        }
        from += span;
    } while (from < end && packets < MAX_PACKETS_PER_TICK);
}

void rtk_relay_send(rtk_host *host, peer *client) {
    bool silent = host->now_us - client->link.heard_us >= SILENCE_US;
    const input_log *log =
        client->sender != NULL ? rtk_sender_inputs(client->sender, &host->inputs) : &host->inputs;
    if (!is_beat(&client->next_pulse, ticks_from_us(host->now_us, host->hz),
                 silent ? SILENT_PULSE_TICKS * TICK : TICK)) {
        return;
    }
    if (silent || client->wants == TRANSFER_JOIN || host->frame - client->complete > MAX_BACKLOG) {
        send_packet(host, client, NULL);
        return;
    }
    /* The loss on the way here stands in for that on the way back. */
    uint32_t copies =
        rtk_copies_to_send(&client->watch, log->changes, rtk_link_loss(&client->link));
    for (uint32_t i = 0; i < copies; i++) {
        send_backlog(host, client, log);
    }
}
