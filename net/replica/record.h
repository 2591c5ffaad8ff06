/* A record as it travels.
 *
 * Its projection is a copy with only what a client may know: local fields are zero, and no id names
 * a hidden body. On the wire each part of that is a delta from the last part of its sort in the
 * same batch, since bodies that arrive together are often alike. */
#ifndef RETICK_NET_REPLICA_RECORD_H
#define RETICK_NET_REPLICA_RECORD_H

#include "engine/snapshot/record_codec.h"
#include "net/replica/schema.h"
#include "net/wire/bits.h"

enum {
    REMEMBERED_PARTS = 8
};

/* Says which ids may be named. A null `allows` allows all. */
typedef struct id_filter {
    bool (*allows)(const void *context, rtk_id id);
    const void *context;
} id_filter;

/* The encoding of the last part of each sort. All zero is how a batch starts. */
typedef struct part_memory {
    const record_part *parts[REMEMBERED_PARTS];
    uint8_t encodings[REMEMBERED_PARTS][MAX_PART_SIZE];
} part_memory;

/* Zeroes the ids of a struct that the filter does not allow. Returns whether there were any. */
bool rtk_censor_ids(const rtk_fields *fields, void *object, id_filter filter);

/* Replaces what `copy` held. False if memory runs out. A list of which no item is left gives a copy
 * of size 0, as if there were no record. */
bool rtk_project_record(const kind_schema *plan, const void *record, id_filter filter,
                        record_buffer *copy);

/* Whether a record, which may be null, has an id that the filter does not allow. */
bool rtk_record_names_others(const kind_schema *plan, const void *record, id_filter filter);

/* Equal for equal projections. 0 stands for no record. */
uint64_t rtk_projection_digest(record_kind kind, const record_buffer *copy);

void rtk_put_record(bit_writer *writer, part_memory *recent, const kind_schema *plan,
                    const record_buffer *copy);

/* Replaces what `copy` held. False if memory runs out. The engine has yet to check the record. */
bool rtk_get_record(bit_reader *reader, part_memory *recent, const kind_schema *plan,
                    size_t max_size, record_buffer *copy);

/* Copies the fields that travel from one record to another, which has room for its items. */
void rtk_copy_travelling_fields(const kind_schema *plan, const void *from, void *to);

void rtk_put_id(bit_writer *writer, rtk_id id);
rtk_id rtk_get_id(bit_reader *reader);

#define ID_COUNTER_MASK ((UINT64_C(1) << RTK_ID_COUNTER_BITS) - 1)

#endif
