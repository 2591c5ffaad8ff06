/* The frame around a snapshot's records. All numbers are little-endian.
 *
 *     0  magic       8
 *     8  format      4
 *    12  revision    4
 *    16  size        8   of the whole snapshot
 *    24  frame       8
 *    32  hash        8   the sum of the records' checksums
 *    40  records         each a 4-byte length, then what rtk_record_write() wrote
 *        geometry        each a 4-byte length, STORED_GEOMETRY and a baked file; by name
 *        checksum    8   of all that comes before it
 */
#ifndef RETICK_ENGINE_SNAPSHOT_FORMAT_H
#define RETICK_ENGINE_SNAPSHOT_FORMAT_H

#include "engine/base/bytes.h"
#include "engine/base/error.h"

#define SNAPSHOT_MAGIC "RTKSNAP\n"

enum {
    SNAPSHOT_FORMAT_AT = 8,
    SNAPSHOT_REVISION_AT = 12,
    SNAPSHOT_SIZE_AT = 16,
    SNAPSHOT_FRAME_AT = 24,
    SNAPSHOT_HASH_AT = 32,
    SNAPSHOT_HEADER_SIZE = 40,
    SNAPSHOT_CHECKSUM_SIZE = 8,
    SNAPSHOT_OVERHEAD = SNAPSHOT_HEADER_SIZE + SNAPSHOT_CHECKSUM_SIZE,

    STORED_GEOMETRY = 255, /* in place of a kind of record */
};

/* For at least SNAPSHOT_OVERHEAD bytes. */
static inline byte_reader records_of_snapshot(const uint8_t *snapshot, size_t size) {
    return reader_of(snapshot + SNAPSHOT_HEADER_SIZE, size - SNAPSHOT_OVERHEAD);
}

/* The next record's bytes; none if its length is wrong. */
static inline byte_reader next_stored_record(byte_reader *records) {
    uint32_t size = read_u32(records);
    const uint8_t *bytes = read_span(records, size);
    return reader_of(bytes, bytes != NULL ? size : 0);
}

static inline bool is_stored_geometry(byte_reader record) {
    return read_u8(&record) == STORED_GEOMETRY;
}

/* Fills in the size, the hash and the checksum, in at least SNAPSHOT_OVERHEAD bytes of any content.
 * Tests and fuzzers use it to get their changes past those checks. */
void rtk_snapshot_seal(uint8_t *snapshot, size_t size);

/* The sum of the stored records' checksums. */
uint64_t rtk_snapshot_sum(const uint8_t *snapshot, size_t size);

#endif
