#include "net/client/remote_inputs.h"

#include "net/wire/protocol.h"
#include "net/wire/tick_packet.h"

/* The frames that one packet has of each seat. */
typedef struct window {
    uint64_t from;
    bool from_absence;
    uint64_t limit; /* frames from here on would overwrite some that are still needed */
} window;

void rtk_remote_inputs_restart(remote_inputs *inputs, uint64_t origin) {
    for (uint32_t seat = 0; seat < inputs->log.seats; seat++) {
        inputs->log.end[seat] = later(inputs->log.end[seat], origin);
    }
    inputs->origin = origin;
    inputs->started = true;
}

void rtk_remote_inputs_rewind(remote_inputs *inputs, uint64_t frame) {
    for (uint32_t seat = 0; seat < inputs->log.seats; seat++) {
        inputs->log.end[seat] = frame;
        inputs->fed[seat] = frame;
    }
    inputs->origin = frame;
}

bool rtk_remote_inputs_make_room(remote_inputs *inputs, const rtk_allocator *allocator,
                                 uint64_t oldest, uint32_t spare, size_t byte_limit) {
    input_log *log = &inputs->log;
    uint64_t frames = later(rtk_log_complete(log), oldest) - oldest + spare;
    return frames * log->seats * log->slot_size > byte_limit ||
           rtk_log_reserve(log, allocator, frames);
}

static void read_run(remote_inputs *inputs, bit_reader *reader, const window *part, uint32_t seat,
                     uint32_t count) {
    input_log *log = &inputs->log;
    uint64_t from = part->from;
    /* Without the frame before it a run means nothing, but it will come again. */
    bool has_base = from > inputs->origin && log->end[seat] - from < log->capacity;
    bool usable = from <= log->end[seat] && (part->from_absence || has_base);
    run_reader run;
    rtk_run_begin(&run, reader, log->slot_size, count,
                  usable && !part->from_absence ? log_slot(log, seat, from - 1) : NULL);
    for (uint64_t frame = from; rtk_run_next(&run); frame++) {
        if (usable && frame == log->end[seat] && frame < part->limit) {
            rtk_log_append(log, seat, run.slot);
        }
    }
}

bool rtk_remote_inputs_read(remote_inputs *inputs, bit_reader *reader, uint64_t hosts_frame,
                            uint64_t oldest) {
    window part = {.from = rtk_get_frame_offset(reader, hosts_frame),
                   .limit = oldest + inputs->log.capacity - 1};
    part.from_absence = get_flag(reader);
    uint32_t seat = get_count(reader, 0, RTK_MAX_SEATS);
    for (int64_t count = 0; get_flag(reader); seat++) {
        count += get_signed(reader, 0, WINDOW_FRAMES);
        if (seat >= inputs->log.seats || count < 0 || count > WINDOW_FRAMES) {
            return false;
        }
        read_run(inputs, reader, &part, seat, (uint32_t)count);
    }
    return read_exactly(reader);
}

rtk_status rtk_sink_take_stream(const input_sink *sink, const input_log *log, uint32_t stream,
                                uint32_t seat, uint64_t *fed) {
    uint64_t end = earlier(log->end[stream], sink->limit);
    *fed = later(*fed, rtk_timeline_get_frames(sink->timeline).confirmed);
    for (; *fed < end; ++*fed) {
        rtk_status status =
            feed_slot(sink->timeline, log, sink->game, *fed, seat, log_slot(log, stream, *fed));
        if (status != RTK_OK) {
            return status;
        }
    }
    return RTK_OK;
}

rtk_status rtk_remote_inputs_feed(remote_inputs *inputs, const input_sink *sink) {
    rtk_status status = RTK_OK;
    for (uint32_t seat = 0; seat < inputs->log.seats && status == RTK_OK; seat++) {
        status = rtk_sink_take_stream(sink, &inputs->log, seat, seat, &inputs->fed[seat]);
    }
    return status;
}

rtk_status rtk_remote_inputs_expect(const remote_inputs *inputs, const input_sink *sink,
                                    rtk_seats seats, uint64_t first_frame) {
    static const uint8_t idle[SLOT_CAPACITY] = {1};
    rtk_status status = RTK_OK;
    for (uint32_t seat = 0; seat < inputs->log.seats && status == RTK_OK; seat++) {
        if (has_seat(seats, seat) && inputs->log.end[seat] == first_frame) {
            status = feed_slot(sink->timeline, &inputs->log, sink->game, first_frame, seat, idle);
        }
    }
    return status;
}

uint64_t rtk_remote_inputs_fed(const remote_inputs *inputs) {
    uint64_t fed = NO_FRAME;
    for (uint32_t seat = 0; seat < inputs->log.seats; seat++) {
        fed = earlier(fed, inputs->fed[seat]);
    }
    return fed;
}
