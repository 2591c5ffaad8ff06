/* One record as bytes: its kind, its key, then each part as a length and its fields. A part's
 * trailing zeros are left off, so a field appended later changes nothing until it is used. */
#ifndef RETICK_ENGINE_RECORD_CODEC_H
#define RETICK_ENGINE_RECORD_CODEC_H

#include "engine/base/error.h"
#include "engine/snapshot/digest.h"
#include "engine/state/describe.h"

typedef struct record_name {
    record_kind kind;
    uint64_t key;
} record_name;

/* A record outside the store. */
typedef struct record_buffer {
    ARRAY(uint64_t) words;
    size_t size;
    const rtk_allocator *allocator;
} record_buffer;

typedef struct record_label {
    char text[96];
} record_label;

void rtk_record_write(sink *to, record_name name, const void *record);

/* XXH3 of what rtk_record_write() writes. */
uint64_t rtk_record_hash(record_kind kind, uint64_t key, const void *record);

/* Reads the parts that follow the kind and the key, or only the first of them. */
record_fault rtk_record_read(byte_reader *in, const record_part *head, bool with_items,
                             record_buffer *record);

/* Some of a stored part's bytes. */
typedef struct part_slice {
    size_t begin;
    size_t end;
} part_slice;

/* Reads a slice of the first stored part as the start of `head`. The rest of that is zero. */
record_fault rtk_record_read_slice(byte_reader *in, const record_part *head, part_slice slice,
                                   record_buffer *record);

/* Adds `size` zero bytes to the record and returns them, or null if memory runs out. */
uint8_t *rtk_record_extend(record_buffer *record, size_t size);

/* Such as "motion of body 7". */
record_label rtk_record_label(record_name name);

/* Names the record and the cause in `error`, and returns the fault's status. */
rtk_status rtk_report_fault(rtk_error *error, const char *where, record_name name,
                            record_fault fault);

static inline uint32_t item_count(const record_part *part, const void *bytes) {
    return part->item != NULL ? part->count_items(bytes) : 0;
}

static inline record_fault out_of_memory(void) {
    return (record_fault){RTK_NO_MEMORY, "there is no memory for it"};
}

#endif
