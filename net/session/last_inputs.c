#include "net/session/last_inputs.h"

#include "net/wire/protocol.h"
#include "net/wire/tick_packet.h"

/* False, with nothing written, if it does not fit. */
static bool put_run(last_inputs *sending, bit_writer *writer) {
    uint64_t from = sending->from + sending->written;
    uint32_t count = (uint32_t)earlier(sending->to - from, WINDOW_FRAMES);
    count = rtk_log_frames_fitting(sending->log, sending->seat, from, count, RUN_ROOM);
    bit_writer mark = *writer;
    put_flag(writer, true);
    put_value(writer, sending->seat);
    put_value(writer, from);
    put_value(writer, count);
    rtk_log_write(sending->log, sending->seat, from, count, NULL, writer);
    if (writer->failed || writer->position == writer->capacity * 8) {
        *writer = mark;
        return false;
    }
    sending->written += count;
    if (from + count == sending->to) {
        sending->seat++;
        sending->written = 0;
    }
    return true;
}

static bool has_runs(const last_inputs *sending) {
    return sending->from < sending->to && sending->seat < sending->log->seats;
}

bool rtk_last_inputs_write(last_inputs *sending, packet *message) {
    if (sending->finished) {
        return false;
    }
    sending->finished = !has_runs(sending);
    rtk_begin_message(sending->finished ? MESSAGE_LAST_FRAME : MESSAGE_INPUTS, message);
    if (sending->finished) {
        put_value(&message->bits, sending->to);
        return true;
    }
    while (has_runs(sending) && put_run(sending, &message->bits)) {
    }
    put_flag(&message->bits, false);
    return true;
}

bool rtk_last_inputs_read(input_log *log, bit_reader *message, uint64_t oldest) {
    while (get_flag(message)) {
        uint32_t seat = get_value(message, log->seats - 1);
        uint64_t frame = get_frame(message);
        run_reader run;
        rtk_run_begin(&run, message, log->slot_size, get_value(message, WINDOW_FRAMES), NULL);
        for (; rtk_run_next(&run); frame++) {
            if (frame == log->end[seat] && frame < oldest + log->capacity - 1) {
                rtk_log_append(log, seat, run.slot);
            }
        }
    }
    return read_exactly(message);
}
