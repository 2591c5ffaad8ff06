#include "net/wire/input_log.h"

#include <string.h>

#include "engine/base/memory.h"

enum {
    GAP_ORDER = 1,
    CHANGE_BITS = 3, /* the set bit and a gap of zero */
    CHANGED_BYTE_BITS = 9,
};

static const uint8_t absent_slot[SLOT_CAPACITY] = {0};

bool rtk_log_init(input_log *log, const rtk_allocator *allocator, uint32_t seats,
                  uint32_t input_size) {
    *log =
        (input_log){.seats = seats, .slot_size = SLOT_HEADER + input_size, .capacity = LOG_FRAMES};
    log->slots = rtk_allocate(allocator, (size_t)seats * LOG_FRAMES, log->slot_size);
    return log->slots != NULL;
}

void rtk_log_free(input_log *log, const rtk_allocator *allocator) {
    rtk_release(allocator, log->slots);
    *log = (input_log){0};
}

bool rtk_log_reserve(input_log *log, const rtk_allocator *allocator, uint64_t frames) {
    if (frames <= log->capacity || frames > UINT32_MAX / 2 / RTK_MAX_SEATS) {
        return frames <= log->capacity;
    }
    input_log grown = *log;
    while (grown.capacity < frames) {
        grown.capacity *= 2;
    }
    grown.slots = rtk_allocate(allocator, (size_t)log->seats * grown.capacity, log->slot_size);
    if (grown.slots == NULL) {
        return false;
    }
    for (uint32_t seat = 0; seat < log->seats; seat++) {
        for (uint32_t age = 1; age <= log->capacity; age++) {
            uint64_t frame = log->end[seat] - age;
            memcpy(log_slot(&grown, seat, frame), log_slot(log, seat, frame), log->slot_size);
        }
    }
    rtk_release(allocator, log->slots);
    *log = grown;
    return true;
}

void rtk_log_restart(input_log *log, uint64_t frame) {
    for (uint32_t seat = 0; seat < log->seats; seat++) {
        log->end[seat] = frame - 1;
        rtk_log_append(log, seat, NULL);
    }
}

void rtk_log_append(input_log *log, uint32_t seat, const uint8_t *slot) {
    slot = slot != NULL ? slot : absent_slot;
    log->changes += memcmp(log_last(log, seat), slot, log->slot_size) != 0;
    memcpy(log_slot(log, seat, log->end[seat]++), slot, log->slot_size);
}

uint64_t rtk_log_complete(const input_log *log) {
    uint64_t complete = log->end[0];
    for (uint32_t seat = 1; seat < log->seats; seat++) {
        complete = log->end[seat] < complete ? log->end[seat] : complete;
    }
    return complete;
}

uint64_t rtk_log_newest(const input_log *log) {
    uint64_t end = 0;
    for (uint32_t seat = 0; seat < log->seats; seat++) {
        end = later(end, log->end[seat]);
    }
    return end;
}

uint32_t rtk_log_frames_in(const input_log *log, size_t bytes) {
    return (uint32_t)(bytes * 8 / (CHANGE_BITS + CHANGED_BYTE_BITS * log->slot_size));
}

/* At most, taking each unchanged frame to lengthen the code of a gap by a bit. */
static size_t frame_bits(const input_log *log, const uint8_t *slot, const uint8_t *before) {
    size_t changed = 0;
    for (uint32_t i = 0; i < log->slot_size; i++) {
        changed += slot[i] != before[i];
    }
    return changed > 0 ? CHANGE_BITS + log->slot_size + 8 * changed : 1;
}

uint32_t rtk_log_frames_fitting(const input_log *log, uint32_t seat, uint64_t from, uint32_t count,
                                size_t bytes) {
    if (count <= rtk_log_frames_in(log, bytes)) {
        return count;
    }
    /* What the first frame is coded against is not known here. */
    size_t bits = CHANGE_BITS + CHANGED_BYTE_BITS * log->slot_size;
    uint32_t fitting = 1;
    for (; fitting < count; fitting++) {
        uint64_t frame = from + fitting;
        bits += frame_bits(log, log_slot(log, seat, frame), log_slot(log, seat, frame - 1));
        if (bits > 8 * bytes) {
            break;
        }
    }
    return fitting;
}

void rtk_log_write(const input_log *log, uint32_t seat, uint64_t from, uint32_t count,
                   const uint8_t *before, bit_writer *writer) {
    before = before != NULL ? before : absent_slot;
    uint32_t unchanged = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t *slot = log_slot(log, seat, from + i);
        if (memcmp(slot, before, log->slot_size) == 0) {
            unchanged++;
            continue;
        }
        put_flag(writer, true);
        rtk_put_number(writer, unchanged, GAP_ORDER);
        rtk_put_changes(writer, before, slot, log->slot_size);
        before = slot;
        unchanged = 0;
    }
    put_flag(writer, false);
}

static void read_gap(run_reader *run) {
    run->unchanged = run->left;
    if (get_flag(run->bits)) {
        run->bits->failed |= run->left == 0;
        run->unchanged = get_count(run->bits, GAP_ORDER, run->left - 1);
    }
}

void rtk_run_begin(run_reader *run, bit_reader *bits, uint32_t slot_size, uint32_t count,
                   const uint8_t *before) {
    run->bits = bits;
    run->slot_size = slot_size;
    run->left = count;
    memcpy(run->slot, before != NULL ? before : absent_slot, slot_size);
    read_gap(run);
}

bool rtk_run_next(run_reader *run) {
    if (run->left == 0) {
        return false;
    }
    run->left--;
    if (run->unchanged > 0) {
        run->unchanged--;
    } else {
        rtk_get_changes(run->bits, run->slot, run->slot_size);
        run->bits->failed |= run->slot[0] > 1;
        read_gap(run);
    }
    return !run->bits->failed;
}
