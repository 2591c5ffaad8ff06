#include "net/client/outbox.h"

#include "net/wire/protocol.h"

enum {
    RUN_HEADER_SIZE = 8 /* bytes, at most */
};

static size_t room_for_run(const input_log *log) {
    return RUN_ROOM / log->seats - RUN_HEADER_SIZE;
}

bool rtk_outbox_can_carry(const input_log *log) {
    return rtk_log_frames_in(log, room_for_run(log)) > 0;
}

bool rtk_outbox_take_turn(outbox *box, ticks now, bool taking_part, bool has_new_input) {
    ticks interval = taking_part ? TICK + TICK / 2 : TICK - TICK / 8;
    if (!has_new_input && now - box->sent_at < interval) {
        return false;
    }
    box->sent_at = now;
    return true;
}

/* Writes as many frames of each player as fit, from those in `next`, which it moves on. Returns
 * whether there are more. */
static bool put_runs(bit_writer *writer, const tick_contents *contents, uint64_t *next) {
    const input_log *log = &contents->inputs->log;
    bool more = false;
    for (uint32_t i = 0; i < contents->inputs->count; i++) {
        if (next[i] < log->end[i]) {
            uint32_t count = (uint32_t)earlier(log->end[i] - next[i], WINDOW_FRAMES);
            count = rtk_log_frames_fitting(log, i, next[i], count, room_for_run(log));
            put_flag(writer, true);
            rtk_put_number(writer, (uint32_t)contents->inputs->players[i].seat, OFFSET_ORDER);
            rtk_put_frame_offset(writer, next[i], contents->header.complete);
            rtk_put_number(writer, count, OFFSET_ORDER);
            rtk_log_write(log, i, next[i], count, NULL, writer);
            next[i] += count;
            more |= next[i] < log->end[i];
        }
    }
    put_flag(writer, false);
    return more;
}

static void send_backlog(const tick_contents *contents, peer_link *link, uint64_t now_us) {
    uint64_t next[RTK_MAX_SEATS] = {0};
    for (uint32_t i = 0; i < contents->inputs->count; i++) {
        next[i] = contents->final->end[contents->inputs->players[i].seat];
    }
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
        more = put_runs(&out.bits, contents, next);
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
