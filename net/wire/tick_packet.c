#include "net/wire/tick_packet.h"

#include "net/wire/link.h"
#include "net/wire/serial.h"

enum {
    FRAME_BITS = 16,
    CLOCK_UNIT = TICK / 16,
    CLOCK_ORDER = 6,
    CLOCK_LIMIT = 1 << 26,
    LOSS_UNIT = 2000,
    NOTABLE_LOSS = ALL_LOST / 100,
    SMALL_ORDER = 3,
};

uint32_t rtk_copies_to_send(change_watch *watch, uint64_t changes, uint32_t loss) {
    bool changed = changes != watch->changes;
    bool sudden = changed && !watch->changed_last_tick;
    *watch = (change_watch){changes, changed};
    return sudden && loss >= NOTABLE_LOSS ? 2 : 1;
}

static uint64_t checked_frame(bit_reader *reader, int64_t frame) {
    reader->failed |= frame < 0;
    return reader->failed ? 0 : (uint64_t)frame;
}

void rtk_put_short_frame(bit_writer *writer, uint64_t frame) {
    rtk_put_bits(writer, frame, FRAME_BITS);
}

uint64_t rtk_get_short_frame(bit_reader *reader, uint64_t near) {
    uint64_t low = rtk_get_bits(reader, FRAME_BITS);
    return checked_frame(reader, nearest_serial((int64_t)near, low, FRAME_BITS));
}

void rtk_put_frame_offset(bit_writer *writer, uint64_t frame, uint64_t from) {
    put_signed(writer, (int64_t)frame - (int64_t)from, OFFSET_ORDER);
}

uint64_t rtk_get_frame_offset(bit_reader *reader, uint64_t from) {
    int64_t offset = get_signed(reader, OFFSET_ORDER, MAX_FRAME_OFFSET);
    return checked_frame(reader, (int64_t)from + offset);
}

void rtk_put_host_tick(bit_writer *writer, const host_tick *tick) {
    rtk_put_short_frame(writer, tick->confirmed);
    put_flag(writer, tick->running);
    if (tick->running) {
        ticks ahead = tick->clock - ticks_from_frame(tick->confirmed);
        put_signed(writer, ahead / CLOCK_UNIT, CLOCK_ORDER);
    }
    put_flag(writer, tick->has_scheduled);
    if (tick->has_scheduled) {
        rtk_put_number(writer, tick->scheduled, SMALL_ORDER);
    }
    put_flag(writer, tick->has_hash);
    if (tick->has_hash) {
        rtk_put_frame_offset(writer, tick->hash_frame, tick->confirmed);
        rtk_put_bits(writer, tick->hash, 32);
    }
    put_flag(writer, tick->has_report);
    if (tick->has_report) {
        rtk_put_number(writer, tick->loss / LOSS_UNIT, SMALL_ORDER);
        rtk_put_number(writer, tick->late_inputs, SMALL_ORDER);
    }
}

host_tick rtk_get_host_tick(bit_reader *reader, uint64_t near) {
    host_tick tick = {.confirmed = rtk_get_short_frame(reader, near)};
    tick.running = get_flag(reader);
    if (tick.running) {
        ticks ahead = get_signed(reader, CLOCK_ORDER, CLOCK_LIMIT) * CLOCK_UNIT;
        tick.clock = ticks_from_frame(tick.confirmed) + ahead;
    }
    tick.has_scheduled = get_flag(reader);
    if (tick.has_scheduled) {
        tick.scheduled = get_count(reader, SMALL_ORDER, UINT32_MAX);
    }
    tick.has_hash = get_flag(reader);
    if (tick.has_hash) {
        tick.hash_frame = rtk_get_frame_offset(reader, tick.confirmed);
        tick.hash = (uint32_t)rtk_get_bits(reader, 32);
    }
    tick.has_report = get_flag(reader);
    if (tick.has_report) {
        tick.loss = get_count(reader, SMALL_ORDER, ALL_LOST / LOSS_UNIT) * LOSS_UNIT;
        tick.late_inputs = rtk_get_number(reader, SMALL_ORDER);
    }
    return tick;
}

void rtk_put_client_tick(bit_writer *writer, const client_tick *tick) {
    rtk_put_short_frame(writer, tick->complete);
    put_flag(writer, tick->has_scheduled);
    if (tick->has_scheduled) {
        rtk_put_number(writer, tick->scheduled, SMALL_ORDER);
    }
    put_flag(writer, tick->has_report);
    if (tick->has_report) {
        rtk_put_number(writer, tick->rollback, SMALL_ORDER);
        rtk_put_number(writer, tick->max_rollback, SMALL_ORDER);
    }
}

client_tick rtk_get_client_tick(bit_reader *reader, uint64_t near) {
    client_tick tick = {.complete = rtk_get_short_frame(reader, near)};
    tick.has_scheduled = get_flag(reader);
    if (tick.has_scheduled) {
        tick.scheduled = get_count(reader, SMALL_ORDER, UINT32_MAX);
    }
    tick.has_report = get_flag(reader);
    if (tick.has_report) {
        tick.rollback = get_count(reader, SMALL_ORDER, UINT16_MAX);
        tick.max_rollback = get_count(reader, SMALL_ORDER, UINT16_MAX);
    }
    return tick;
}
