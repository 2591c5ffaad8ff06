#include "net/replica/delta.h"

enum {
    LENGTH_ORDER = 0,
    GAP_ORDER = 2,
    LEAST_GAP = 2, /* unchanged bytes that are worth ending a run for */
};

void rtk_put_delta(bit_writer *writer, const uint8_t *before, const uint8_t *bytes, size_t size) {
    size_t written = 0;
    for (size_t start = 0; start < size; start++) {
        if (start < written || before[start] == bytes[start]) {
            continue;
        }
        size_t end = start + 1;
        for (size_t i = end; i < size && i < end + LEAST_GAP; i++) {
            end = before[i] != bytes[i] ? i + 1 : end;
        }
        rtk_put_number(writer, end - start, LENGTH_ORDER);
        rtk_put_number(writer, start - written, GAP_ORDER);
        rtk_put_bytes(writer, bytes + start, end - start);
        written = end;
    }
    rtk_put_number(writer, 0, LENGTH_ORDER);
}

void rtk_get_delta(bit_reader *reader, uint8_t *bytes, uint32_t size) {
    uint32_t at = 0;
    uint32_t length = get_count(reader, LENGTH_ORDER, size);
    while (length > 0) {
        at += get_count(reader, GAP_ORDER, size - at - length);
        rtk_get_bytes(reader, bytes + at, length);
        at += length;
        length = get_count(reader, LENGTH_ORDER, size - at);
    }
}
