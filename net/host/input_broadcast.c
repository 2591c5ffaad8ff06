#include "net/host/input_broadcast.h"

#include "net/wire/protocol.h"

enum {
    SHORT_WINDOW_FRAMES = 64
};

/* Frames of every seat's stream, and how far they have been written. */
typedef struct window {
    const input_log *log;
    uint64_t from;
    uint32_t span;
    bool from_absence;
    uint32_t next_seat;
} window;

/* Where one tick's packets go, and how each of them begins. */
typedef struct packet_source {
    input_broadcast *stream;
    const host_tick *header;
    peer_link *link;
    uint64_t now_us;
} packet_source;

void rtk_broadcast_take_tick(input_broadcast *stream, const client_tick *tick, uint64_t confirmed) {
    stream->complete = later(stream->complete, earlier(tick->complete, confirmed));
    if (tick->has_scheduled && tick->scheduled <= stream->scheduled) {
        stream->scheduled_taken = (uint32_t)later(stream->scheduled_taken, tick->scheduled);
    }
}

static host_tick next_header(const packet_source *source) {
    input_broadcast *stream = source->stream;
    host_tick tick = *source->header;
    tick.has_scheduled = stream->scheduled != stream->scheduled_taken;
    tick.scheduled = stream->scheduled;
    tick.has_hash &= tick.hash_frame > stream->hash_frame;
    tick.has_report = source->link->next_sequence % REPORT_INTERVAL == 0;
    tick.loss = rtk_link_loss(source->link);
    stream->hash_frame = tick.hash_frame;
    return tick;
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

/* Null sends the header alone. */
static void send_packet(const packet_source *source, window *part) {
    packet out;
    host_tick tick = next_header(source);
    rtk_link_begin_packet(source->link, PACKET_INPUTS, source->now_us, &out);
    rtk_put_host_tick(&out.bits, &tick);
    put_flag(&out.bits, part != NULL);
    if (part != NULL) {
        rtk_put_frame_offset(&out.bits, part->from, tick.confirmed);
        put_flag(&out.bits, part->from_absence);
        rtk_put_number(&out.bits, part->next_seat, 0);
        put_seats(&out.bits, part);
        put_flag(&out.bits, false);
    }
    rtk_link_send_packet(source->link, &out, source->now_us);
}

/* How many frames from there, up to `most`, let every seat's run fit in so many bytes. */
static uint32_t frames_fitting(const input_log *log, uint64_t from, uint32_t most, size_t bytes) {
    for (uint32_t seat = 0; seat < log->seats; seat++) {
        uint32_t count = (uint32_t)earlier(later(log->end[seat], from) - from, most);
        uint32_t fitting = rtk_log_frames_fitting(log, seat, from, count, bytes);
        most = fitting < count ? fitting : most;
    }
    return most;
}

/* A short window may take a packet for each seat. A long one must fit in one, or it would be a
 * burst. */
static uint32_t span_of_window(const input_log *log, uint64_t from, uint64_t end) {
    uint32_t span = frames_fitting(log, from, SHORT_WINDOW_FRAMES, RUN_ROOM);
    if (from + span >= end) {
        return span;
    }
    return (uint32_t)later(span, frames_fitting(log, from, WINDOW_FRAMES, RUN_ROOM / log->seats));
}

/* Oldest first. A window is always finished, so that no seat can starve. */
static void send_backlog(const packet_source *source, const input_log *log) {
    uint64_t end = rtk_log_newest(log);
    uint64_t from = source->stream->complete;
    uint32_t packets = 0;
    do {
        window part = {log, from, span_of_window(log, from, end), from == source->stream->origin,
                       0};
        for (; part.next_seat < log->seats; packets++) {
            send_packet(source, &part);
        }
        from += part.span;
    } while (from < end && packets < MAX_PACKETS_PER_TICK);
}

void rtk_broadcast_send(input_broadcast *stream, const host_tick *header, const input_log *log,
                        peer_link *link, uint64_t now_us) {
    packet_source source = {stream, header, link, now_us};
    if (log == NULL) {
        send_packet(&source, NULL);
        return;
    }
    /* The loss on the way here stands in for that on the way back. */
    uint32_t copies = rtk_copies_to_send(&stream->watch, log->changes, rtk_link_loss(link));
    for (uint32_t i = 0; i < copies; i++) {
        send_backlog(&source, log);
    }
}
