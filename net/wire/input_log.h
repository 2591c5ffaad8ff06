/* Each seat's inputs by frame, as they travel. A seat's stream only ever grows: what the host has
 * written is final, which is why it can be broadcast before the frame is confirmed. */
#ifndef RETICK_NET_INPUT_LOG_H
#define RETICK_NET_INPUT_LOG_H

#include <retick/world.h>

#include "net/wire/bits.h"
#include "net/wire/ticks.h"

enum {
    LOG_FRAMES = 2048, /* how many of a stream's latest frames are kept, at the least */
    /* A slot is one byte that says whether the seat is present, then the encoded input. */
    SLOT_HEADER = 1,
    SLOT_CAPACITY = SLOT_HEADER + 256,
};

typedef struct input_log {
    uint8_t *slots;
    uint32_t seats;
    uint32_t slot_size;
    uint32_t capacity;           /* frames of each stream; a power of two */
    uint64_t end[RTK_MAX_SEATS]; /* the first frame that each stream lacks */
    uint64_t changes;            /* inputs so far that differed from the one before */
} input_log;

bool rtk_log_init(input_log *log, const rtk_allocator *allocator, uint32_t seats,
                  uint32_t input_size);
void rtk_log_free(input_log *log, const rtk_allocator *allocator);

/* Keeps at least so many frames from now on. False, with nothing changed, if memory runs out. */
bool rtk_log_reserve(input_log *log, const rtk_allocator *allocator, uint64_t frames);

/* What a match at that tick rate keeps. A client may lack half of it, which is 17 seconds. */
static inline uint32_t log_frames_at(uint32_t hz) {
    return frames_at(hz, LOG_FRAMES);
}

/* Empties the streams, so that they go on from `frame` after an absent one. */
void rtk_log_restart(input_log *log, uint64_t frame);

/* Null appends an absence. */
void rtk_log_append(input_log *log, uint32_t seat, const uint8_t *slot);

/* The first frame that any stream lacks. */
uint64_t rtk_log_complete(const input_log *log);

/* The first frame that all of them lack. */
uint64_t rtk_log_newest(const input_log *log);

static inline uint8_t *log_slot(const input_log *log, uint32_t seat, uint64_t frame) {
    size_t index = (size_t)seat * log->capacity + (size_t)(frame & (log->capacity - 1));
    return log->slots + index * log->slot_size;
}

static inline const uint8_t *log_last(const input_log *log, uint32_t seat) {
    return log_slot(log, seat, log->end[seat] - 1);
}

/* A run of one stream is coded as its changes: for each, a set bit, the number of frames
 * without one, and the bytes that changed. A clear bit ends it. */

/* The most frames that are sure to fit in `bytes`. */
uint32_t rtk_log_frames_in(const input_log *log, size_t bytes);

/* How many of `count` frames from `from` fit in `bytes` as they really are. */
uint32_t rtk_log_frames_fitting(const input_log *log, uint32_t seat, uint64_t from, uint32_t count,
                                size_t bytes);

/* Writes `count` frames from `from`, as changes to the slot `before`; null for an absent one. */
void rtk_log_write(const input_log *log, uint32_t seat, uint64_t from, uint32_t count,
                   const uint8_t *before, bit_writer *writer);

/* Yields the frames of a run one at a time, in `slot`. */
typedef struct run_reader {
    bit_reader *bits;
    uint32_t slot_size;
    uint32_t left;      /* frames */
    uint32_t unchanged; /* frames before the next change */
    uint8_t slot[SLOT_CAPACITY];
} run_reader;

void rtk_run_begin(run_reader *run, bit_reader *bits, uint32_t slot_size, uint32_t count,
                   const uint8_t *before);
bool rtk_run_next(run_reader *run);

#endif
