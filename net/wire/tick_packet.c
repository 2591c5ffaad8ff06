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
    bool sudden = changed && !watch->restless;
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

void rtk_put_host_pulse(bit_writer *writer, const host_pulse *pulse) {
    rtk_put_short_frame(writer, pulse->confirmed);
    put_flag(writer, pulse->running);
    if (pulse->running) {
        ticks ahead = pulse->clock - ticks_from_frame(pulse->confirmed);
        put_signed(writer, ahead / CLOCK_UNIT, CLOCK_ORDER);
    }
    put_flag(writer, pulse->has_orders);
    if (pulse->has_orders) {
        rtk_put_number(writer, pulse->orders, SMALL_ORDER);
    }
    put_flag(writer, pulse->has_hash);
    if (pulse->has_hash) {
        rtk_put_frame_offset(writer, pulse->hash_frame, pulse->confirmed);
        rtk_put_bits(writer, pulse->hash, 32);
    }
    put_flag(writer, pulse->has_report);
    if (pulse->has_report) {
        rtk_put_number(writer, pulse->loss / LOSS_UNIT, SMALL_ORDER);
        rtk_put_number(writer, pulse->late_inputs, SMALL_ORDER);
    }
}

host_pulse rtk_get_host_pulse(bit_reader *reader, uint64_t near) {
    host_pulse pulse = {.confirmed = rtk_get_short_frame(reader, near)};
    pulse.running = get_flag(reader);
    if (pulse.running) {
        ticks ahead = get_signed(reader, CLOCK_ORDER, CLOCK_LIMIT) * CLOCK_UNIT;
        pulse.clock = ticks_from_frame(pulse.confirmed) + ahead;
    }
    pulse.has_orders = get_flag(reader);
    if (pulse.has_orders) {
        pulse.orders = get_count(reader, SMALL_ORDER, UINT32_MAX);
    }
    pulse.has_hash = get_flag(reader);
    if (pulse.has_hash) {
        pulse.hash_frame = rtk_get_frame_offset(reader, pulse.confirmed);
        pulse.hash = (uint32_t)rtk_get_bits(reader, 32);
    }
    pulse.has_report = get_flag(reader);
    if (pulse.has_report) {
        pulse.loss = get_count(reader, SMALL_ORDER, ALL_LOST / LOSS_UNIT) * LOSS_UNIT;
        pulse.late_inputs = rtk_get_number(reader, SMALL_ORDER);
    }
    return pulse;
}

void rtk_put_client_pulse(bit_writer *writer, const client_pulse *pulse) {
    rtk_put_short_frame(writer, pulse->complete);
    put_flag(writer, pulse->has_orders);
    if (pulse->has_orders) {
        rtk_put_number(writer, pulse->orders, SMALL_ORDER);
    }
    put_flag(writer, pulse->has_report);
    if (pulse->has_report) {
        rtk_put_number(writer, pulse->rollback, SMALL_ORDER);
        rtk_put_number(writer, pulse->max_rollback, SMALL_ORDER);
    }
}

client_pulse rtk_get_client_pulse(bit_reader *reader, uint64_t near) {
    client_pulse pulse = {.complete = rtk_get_short_frame(reader, near)};
    pulse.has_orders = get_flag(reader);
    if (pulse.has_orders) {
        pulse.orders = get_count(reader, SMALL_ORDER, UINT32_MAX);
    }
    pulse.has_report = get_flag(reader);
    if (pulse.has_report) {
        pulse.rollback = get_count(reader, SMALL_ORDER, UINT16_MAX);
        pulse.max_rollback = get_count(reader, SMALL_ORDER, UINT16_MAX);
    }
    return pulse;
}
