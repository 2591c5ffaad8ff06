#include "rollback/preamble.h"

#include <inttypes.h>

#include <retick/replay.h>

const file_kind rtk_checkpoint_file = {
    {0x89, 'R', 'T', 'K', 'C', '\r', '\n', 0x1A}, "checkpoint", "checkpoint"};
const file_kind rtk_recording_file = {
    {0x89, 'R', 'T', 'K', 'R', '\r', '\n', 0x1A}, "recording", "replay or trace"};

bool rtk_preamble_matches(const file_kind *kind, const void *data, size_t size) {
    return size >= MAGIC_SIZE && memcmp(data, kind->magic, MAGIC_SIZE) == 0;
}

void rtk_preamble_write(const file_kind *kind, byte_writer *out) {
    write_bytes(out, kind->magic, MAGIC_SIZE);
    write_u32(out, RTK_RECORDING_FORMAT);
}

rtk_status rtk_preamble_read(const file_kind *kind, byte_reader *in, uint32_t *format,
                             rtk_error *error) {
    size_t compared = in->size < MAGIC_SIZE ? in->size : MAGIC_SIZE;
    if (compared > 0 && memcmp(in->bytes, kind->magic, compared) != 0) {
        return fail_with(error, RTK_FOREIGN_DATA, "this is not a Retick %s", kind->description);
    }
    (void)read_span(in, MAGIC_SIZE);
    *format = read_u32(in);
    if (*format > RTK_RECORDING_FORMAT) {
        return fail_with(error, RTK_NEWER_FORMAT,
                         "the %s has format %" PRIu32 ", and this release reads up to %d",
                         kind->name, *format, RTK_RECORDING_FORMAT);
    }
    if (*format == 0 && !in->failed) {
        return fail_with(error, RTK_DAMAGED_DATA, "the %s's format number is damaged", kind->name);
    }
    return RTK_OK;
}
