/* Bit streams, lowest bit first. A failure sticks, so callers check once at the end. */
#ifndef RETICK_NET_BITS_H
#define RETICK_NET_BITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Copy one to remember a place, and copy it back to undo what was written since. */
typedef struct bit_writer {
    uint8_t *data;
    size_t capacity; /* in bytes */
    size_t position; /* in bits */
    bool failed;
} bit_writer;

/* After a failure, everything reads as zero. */
typedef struct bit_reader {
    const uint8_t *data;
    size_t size;     /* in bytes */
    size_t position; /* in bits */
    bool failed;
} bit_reader;

/* The low `count` bits of the value, up to 64. */
void rtk_put_bits(bit_writer *writer, uint64_t value, uint32_t count);
uint64_t rtk_get_bits(bit_reader *reader, uint32_t count);

/* An exponential Golomb code: numbers below 2^order take order + 1 bits, and each doubling beyond
 * that about two more. */
void rtk_put_number(bit_writer *writer, uint64_t value, uint32_t order);
uint64_t rtk_get_number(bit_reader *reader, uint32_t order);

void rtk_put_bytes(bit_writer *writer, const uint8_t *bytes, size_t size);
void rtk_get_bytes(bit_reader *reader, uint8_t *bytes, size_t size);

/* For each byte, whether it differs from the one before, and if so its value. Reading changes
 * `bytes` from the old values to the new. */
void rtk_put_changes(bit_writer *writer, const uint8_t *before, const uint8_t *bytes, size_t size);
void rtk_get_changes(bit_reader *reader, uint8_t *bytes, size_t size);

/* Pads with zeros to a whole byte, and returns the size in bytes. */
size_t rtk_finish_writing(bit_writer *writer);

/* Skips to a whole byte and takes all that is left, where it lies. */
const uint8_t *rtk_get_rest(bit_reader *reader, size_t *size);

static inline void put_rest(bit_writer *writer, const uint8_t *bytes, size_t size) {
    (void)rtk_finish_writing(writer);
    rtk_put_bytes(writer, bytes, size);
}

static inline void put_flag(bit_writer *writer, bool flag) {
    rtk_put_bits(writer, flag, 1);
}

static inline bool get_flag(bit_reader *reader) {
    return rtk_get_bits(reader, 1) != 0;
}

/* Orders the signed numbers 0, -1, 1, -2 ... */
static inline uint64_t zigzag(int64_t value) {
    return value < 0 ? ~((uint64_t)value << 1) : (uint64_t)value << 1;
}

static inline int64_t unzigzag(uint64_t code) {
    return (code & 1) != 0 ? -(int64_t)(code >> 1) - 1 : (int64_t)(code >> 1);
}

static inline void put_signed(bit_writer *writer, int64_t value, uint32_t order) {
    rtk_put_number(writer, zigzag(value), order);
}

/* Fails beyond plus or minus `limit`. */
static inline int64_t get_signed(bit_reader *reader, uint32_t order, int64_t limit) {
    int64_t value = unzigzag(rtk_get_number(reader, order));
    reader->failed |= value > limit || value < -limit;
    return reader->failed ? 0 : value;
}

/* Fails above `limit`. */
static inline uint32_t get_count(bit_reader *reader, uint32_t order, uint32_t limit) {
    uint64_t value = rtk_get_number(reader, order);
    reader->failed |= value > limit;
    return reader->failed ? 0 : (uint32_t)value;
}

/* Whether nothing failed, and only padding is left. */
static inline bool read_exactly(const bit_reader *reader) {
    return !reader->failed && (reader->position + 7) / 8 == reader->size;
}

#endif
