#include "net/client/outbox.h"

#include "net/wire/protocol.h"

enum {
    RUN_HEADER_SIZE = 8 /* bytes, at most */
};

uint32_t rtk_outbox_frames_per_packet(const input_log *log) {
    size_t room = RUN_ROOM / later(log->seats, 1) - RUN_HEADER_SIZE;
    return (uint32_t)earlier(rtk_log_frames_in(log, room), WINDOW_FRAMES);
}

bool rtk_outbox_take_turn(outbox *box, ticks now, bool taking_part, bool has_new_input) {
    ticks interval = taking_part ? TICK + TICK / 2 : TICK - TICK / 8;
    if (!has_new_input && now - box->sent_at < interval) {
        return false;
    }
    box->sent_at = now;
    return true;
}

/* Writes up to `span` frames of each player, from `skip` after the first that the host may lack.
 * Returns whether there are more. */
static bool put_runs(bit_writer *writer, const tick_contents *contents, uint32_t skip,
                     uint32_t span) {
    const local_inputs *inputs = contents->inputs;
    bool more = false;
    for (uint32_t i = 0; i < inputs->count; i++) {
        uint32_t seat = (uint32_t)inputs->players[i].seat;
        uint64_t from = contents->final->end[seat] + skip;
        if (from < inputs->log.end[i]) {
            uint32_t count = (uint32_t)earlier(inputs->log.end[i] - from, span);
            put_flag(writer, true);
            rtk_put_number(writer, seat, OFFSET_ORDER);
            rtk_put_frame_offset(writer, from, contents->header.complete);
            rtk_put_number(writer, count, OFFSET_ORDER);
            rtk_log_write(&inputs->log, i, from, count, NULL, writer);
            more |= from + count < inputs->log.end[i];
        }
    }
    put_flag(writer, false);
    return more;
}

static void send_backlog(const tick_contents *contents, peer_link *link, uint64_t now_us) {
    uint32_t span = rtk_outbox_frames_per_packet(&contents->inputs->log);
    bool more = true;
    for (uint32_t i = 0; i < MAX_PACKETS_PER_TICK && more; i++) {
        client_tick header = contents->header;
        header.has_report = link->next_sequence % REPORT_INTERVAL == 0;
        packet out;
        rtk_link_begin_packet(link, PACKET_INPUTS, now_us, &out);
        rtk_put_client_tick(&out.bits, &header);
        if (contents->receiver != NULL) {
            rtk_receiver_put_receipt(contents->receiver, &out.bits);
        }
        more = put_runs(&out.bits, contents, i * span, span);
        rtk_link_send_packet(link, &out, now_us);
    }
}

void rtk_outbox_send(outbox *box, const tick_contents *contents, peer_link *link, uint64_t now_us) {
    uint32_t copies =
        rtk_copies_to_send(&box->watch, contents->inputs->log.changes, contents->loss);
    for (uint32_t i = 0; i < copies; i++) {
        send_backlog(contents, link, now_us);
    }
}
