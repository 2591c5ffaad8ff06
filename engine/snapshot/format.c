#include "engine/snapshot/format.h"

#include <inttypes.h>

#include <retick/snapshot.h>

#include "engine/snapshot/digest.h"

uint64_t rtk_snapshot_sum(const uint8_t *snapshot, size_t size) {
    uint64_t sum = 0;
    byte_reader records = records_of_snapshot(snapshot, size);
    while (!records.failed && reader_left(&records) > 0) {
        byte_reader record = next_stored_record(&records);
        sum += is_stored_geometry(record) ? 0 : rtk_checksum(record.bytes, record.size);
    }
    return sum;
}

void rtk_snapshot_seal(uint8_t *snapshot, size_t size) {
    size_t covered = size - SNAPSHOT_CHECKSUM_SIZE;
    store_little(snapshot + SNAPSHOT_SIZE_AT, size, sizeof(uint64_t));
    store_little(snapshot + SNAPSHOT_HASH_AT, rtk_snapshot_sum(snapshot, size), sizeof(uint64_t));
    store_little(snapshot + covered, rtk_checksum(snapshot, covered), SNAPSHOT_CHECKSUM_SIZE);
}

static rtk_status check_identity(const uint8_t *data, size_t size, rtk_error *error) {
    size_t magic_size = size < SNAPSHOT_FORMAT_AT ? size : SNAPSHOT_FORMAT_AT;
    if (size > 0 && memcmp(data, SNAPSHOT_MAGIC, magic_size) != 0) {
        return fail_with(error, RTK_FOREIGN_DATA, "the data is not a Retick snapshot");
    }
    if (size < SNAPSHOT_OVERHEAD) {
        return fail_with(error, RTK_TRUNCATED_DATA, "the snapshot ends after only %u bytes",
                         (unsigned)size);
    }
    uint64_t format = load_little(data + SNAPSHOT_FORMAT_AT, sizeof(uint32_t));
    if (format > RTK_SNAPSHOT_FORMAT) {
        return fail_with(error, RTK_NEWER_FORMAT,
                         "the snapshot has format %" PRIu64 ", but this version reads up to %d",
                         format, RTK_SNAPSHOT_FORMAT);
    }
    if (format == 0) {
        return fail_with(error, RTK_DAMAGED_DATA, "the snapshot's format version is 0");
    }
    return RTK_OK;
}

static rtk_status check_integrity(const uint8_t *data, size_t size, rtk_error *error) {
    uint64_t stated = load_little(data + SNAPSHOT_SIZE_AT, sizeof stated);
    if (stated != size) {
        return fail_with(error, stated > size ? RTK_TRUNCATED_DATA : RTK_DAMAGED_DATA,
                         "the snapshot has %" PRIu64 " bytes, but should have %" PRIu64,
                         (uint64_t)size, stated);
    }
    size_t covered = size - SNAPSHOT_CHECKSUM_SIZE;
    if (load_little(data + covered, SNAPSHOT_CHECKSUM_SIZE) != rtk_checksum(data, covered)) {
        return fail_with(error, RTK_DAMAGED_DATA, "the snapshot does not match its checksum");
    }
    return RTK_OK;
}

rtk_status rtk_snapshot_inspect(const void *data, size_t size, rtk_snapshot_info *info,
                                rtk_error *error) {
    if (info == NULL || (data == NULL && size > 0)) {
        return report_status(error, RTK_BAD_ARGUMENT);
    }
    const uint8_t *bytes = data;
    rtk_status status = check_identity(bytes, size, error);
    if (status == RTK_OK) {
        status = check_integrity(bytes, size, error);
    }
    if (status == RTK_OK) {
        *info = (rtk_snapshot_info){
            .format = (uint32_t)load_little(bytes + SNAPSHOT_FORMAT_AT, sizeof info->format),
            .revision = (uint32_t)load_little(bytes + SNAPSHOT_REVISION_AT, sizeof info->revision),
            .frame = load_little(bytes + SNAPSHOT_FRAME_AT, sizeof info->frame),
            .hash = load_little(bytes + SNAPSHOT_HASH_AT, sizeof info->hash),
        };
    }
    return status;
}
