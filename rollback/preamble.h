/* How checkpoints and recordings begin: eight bytes that tell which it is, and a format version. */
#ifndef RETICK_ROLLBACK_PREAMBLE_H
#define RETICK_ROLLBACK_PREAMBLE_H

#include "engine/base/bytes.h"
#include "engine/base/error.h"

enum {
    MAGIC_SIZE = 8,
    PREAMBLE_SIZE = 12,
};

typedef struct file_kind {
    uint8_t magic[MAGIC_SIZE];
    const char *name;        /* as in "the ... has" */
    const char *description; /* as in "this is not a Retick ..." */
} file_kind;

extern const file_kind rtk_checkpoint_file;
extern const file_kind rtk_recording_file;

bool rtk_preamble_matches(const file_kind *kind, const void *data, size_t size);
void rtk_preamble_write(const file_kind *kind, byte_writer *out);

/* Data that ends within a sound preamble gives RTK_OK, and leaves the reader failed. */
rtk_status rtk_preamble_read(const file_kind *kind, byte_reader *in, uint32_t *format,
                             rtk_error *error);

#endif
