#include "net/wire/bits.h"

#include <string.h>

static uint32_t low_mask(uint32_t count) {
    return (1U << count) - 1;
}

/* How many of `count` bits fit in the byte that `position` is in. */
static uint32_t next_piece(size_t position, uint32_t count) {
    uint32_t room = 8 - (uint32_t)(position % 8);
    return count < room ? count : room;
}

void rtk_put_bits(bit_writer *writer, uint64_t value, uint32_t count) {
    writer->failed |= writer->position + count > writer->capacity * 8;
    while (count > 0 && !writer->failed) {
        uint32_t offset = (uint32_t)(writer->position % 8);
        uint32_t piece = next_piece(writer->position, count);
        uint8_t *byte = &writer->data[writer->position / 8];
        uint32_t kept = offset > 0 ? *byte & low_mask(offset) : 0;
        *byte = (uint8_t)(kept | (value & low_mask(piece)) << offset);
        value >>= piece;
        count -= piece;
        writer->position += piece;
    }
}

uint64_t rtk_get_bits(bit_reader *reader, uint32_t count) {
    reader->failed |= reader->position + count > reader->size * 8;
    uint64_t value = 0;
    for (uint32_t done = 0; done < count && !reader->failed;) {
        uint32_t piece = next_piece(reader->position, count - done);
        uint32_t byte = reader->data[reader->position / 8];
        value |= (uint64_t)(byte >> reader->position % 8 & low_mask(piece)) << done;
        done += piece;
        reader->position += piece;
    }
    return value;
}

void rtk_put_number(bit_writer *writer, uint64_t value, uint32_t order) {
    for (; order < 64 && value >> order != 0; order++) {
        put_flag(writer, true);
        value -= UINT64_C(1) << order;
    }
    put_flag(writer, false);
    rtk_put_bits(writer, value, order);
}

uint64_t rtk_get_number(bit_reader *reader, uint32_t order) {
    uint64_t skipped = 0;
    for (; get_flag(reader); order++) {
        if (order == 64) {
            reader->failed = true;
            return 0;
        }
        skipped += UINT64_C(1) << order;
    }
    uint64_t value = skipped + rtk_get_bits(reader, order);
    return reader->failed ? 0 : value;
}

void rtk_put_bytes(bit_writer *writer, const uint8_t *bytes, size_t size) {
    size_t at = writer->position / 8;
    if (writer->position % 8 == 0 && size > 0 && size <= writer->capacity - at && !writer->failed) {
        memcpy(writer->data + at, bytes, size);
        writer->position += 8 * size;
        return;
    }
    for (size_t i = 0; i < size; i++) {
        rtk_put_bits(writer, bytes[i], 8);
    }
}

void rtk_get_bytes(bit_reader *reader, uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)rtk_get_bits(reader, 8);
    }
}

void rtk_put_changes(bit_writer *writer, const uint8_t *before, const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        put_flag(writer, bytes[i] != before[i]);
        if (bytes[i] != before[i]) {
            rtk_put_bits(writer, bytes[i], 8);
        }
    }
}

void rtk_get_changes(bit_reader *reader, uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (get_flag(reader)) {
            bytes[i] = (uint8_t)rtk_get_bits(reader, 8);
        }
    }
}

size_t rtk_finish_writing(bit_writer *writer) {
    rtk_put_bits(writer, 0, (uint32_t)((8 - writer->position % 8) % 8));
    return writer->position / 8;
}

const uint8_t *rtk_get_rest(bit_reader *reader, size_t *size) {
    size_t start = (reader->position + 7) / 8;
    *size = reader->size - start;
    reader->position = reader->size * 8;
    return reader->data + start;
}
