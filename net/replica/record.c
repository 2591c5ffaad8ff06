#include "net/replica/record.h"

#include <string.h>

#include "engine/snapshot/field_kinds.h"
#include "net/replica/delta.h"

enum {
    ID_COUNTER_ORDER = 8
};

/* Projections */

bool rtk_censor_ids(const rtk_fields *fields, void *object, id_filter filter) {
    bool censored = false;
    for (uint32_t i = 0; i < fields->count && filter.allows != NULL; i++) {
        const rtk_field *field = &fields->items[i];
        bool has_ids = field->kind == RTK_FIELD_ID || field->kind == RTK_FIELD_STRUCT;
        for (size_t k = 0; has_ids && k < element_count(field); k++) {
            uint8_t *member = (uint8_t *)object + field->offset + k * field->size;
            if (field->kind == RTK_FIELD_STRUCT) {
                censored |= rtk_censor_ids(field->nested, member, filter);
                continue;
            }
            rtk_id id = load_native(member, sizeof id);
            if (id != 0 && !filter.allows(filter.context, id)) {
                memset(member, 0, sizeof id);
                censored = true;
            }
        }
    }
    return censored;
}

static void copy_fields(const rtk_fields *fields, const uint8_t *from, uint8_t *to) {
    for (const rtk_field *field = fields->items; field < fields->items + fields->count; field++) {
        memcpy(to + field->offset, from + field->offset, member_size(field));
    }
}

/* Copies those fields of an item, then its own items, and moves both places on. Returns whether any
 * id was censored. */
static bool copy_item(const record_part *part, const rtk_fields *fields, const uint8_t **from,
                      uint8_t **to, id_filter filter) {
    uint32_t count = item_count(part, *from);
    copy_fields(fields, *from, *to);
    bool censored = rtk_censor_ids(fields, *to, filter);
    *from += fields->size;
    *to += fields->size;
    for (uint32_t i = 0; i < count; i++) {
        censored |= copy_item(part->item, &part->item->fields, from, to, filter);
    }
    return censored;
}

static void set_item_count(const rtk_field *field, uint32_t count, void *head) {
    uint8_t encoding[sizeof(uint64_t)] = {0};
    for (uint32_t i = 0; i < sizeof count; i++) {
        encoding[i] = (uint8_t)(count >> 8 * i);
    }
    (void)rtk_fields_decode(&(rtk_fields){field, 1, 0}, encoding, field->size, head);
}

/* Returns the size of the whole copy. */
static size_t project_items(const kind_schema *plan, const uint8_t *record, id_filter filter,
                            uint8_t *copy) {
    uint32_t count = item_count(plan->head, record);
    const uint8_t *from = record + plan->fields.size;
    uint8_t *to = copy + plan->fields.size;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint8_t *start = to;
        if (copy_item(plan->item, &plan->item_fields, &from, &to, filter) &&
            plan->item_count != NULL) {
            to = start;
        } else {
            kept++;
        }
    }
    if (kept < count) {
        set_item_count(plan->item_count, kept, copy);
    }
    return kept > 0 || count == 0 ? (size_t)(to - copy) : 0;
}

void rtk_copy_travelling_fields(const kind_schema *plan, const void *from, void *to) {
    copy_fields(&plan->fields, from, to);
    if (plan->item != NULL) {
        (void)project_items(plan, from, (id_filter){0}, to);
    }
}

bool rtk_project_record(const kind_schema *plan, const void *record, id_filter filter,
                        record_buffer *copy) {
    copy->size = 0;
    if (record == NULL) {
        return true;
    }
    uint8_t *bytes =
        rtk_record_extend(copy, plan->item != NULL ? block_size(record) : plan->fields.size);
    if (bytes == NULL) {
        return false;
    }
    copy_fields(&plan->fields, record, bytes);
    (void)rtk_censor_ids(&plan->fields, bytes, filter);
    if (plan->item != NULL) {
        copy->size = project_items(plan, record, filter, bytes);
    }
    return true;
}

/* Moves `bytes` past the part and its items. */
static bool part_names_others(const record_part *part, const record_part *item,
                              const uint8_t **bytes, id_filter filter) {
    uint8_t copy[MAX_PART_SIZE];
    bool found = rtk_censor_ids(&part->fields, memcpy(copy, *bytes, part->fields.size), filter);
    uint32_t count = item != NULL ? item_count(part, *bytes) : 0;
    *bytes += part->fields.size;
    for (uint32_t i = 0; i < count && !found; i++) {
        found = part_names_others(item, item->item, bytes, filter);
    }
    return found;
}

bool rtk_record_names_others(const kind_schema *plan, const void *record, id_filter filter) {
    const uint8_t *bytes = record;
    return record != NULL && part_names_others(plan->head, plan->item, &bytes, filter);
}

uint64_t rtk_projection_digest(record_kind kind, const record_buffer *copy) {
    return copy->size > 0 ? rtk_record_hash(kind, 0, copy->words.items) | 1 : 0;
}

/* The wire */

/* If there are more sorts than places, the last place serves all the rest. */
static uint8_t *last_encoding(part_memory *recent, const record_part *part) {
    uint32_t at = 0;
    while (at + 1 < REMEMBERED_PARTS && recent->parts[at] != part && recent->parts[at] != NULL) {
        at++;
    }
    recent->parts[at] = part;
    return recent->encodings[at];
}

static void put_part(bit_writer *writer, uint8_t *last, const rtk_fields *fields,
                     const uint8_t *part) {
    uint8_t encoding[MAX_PART_SIZE];
    size_t size = rtk_fields_encoded_size(fields);
    rtk_fields_encode(fields, part, encoding);
    rtk_put_delta(writer, last, encoding, size);
    memcpy(last, encoding, size);
}

/* Returns where the items end. */
static const uint8_t *put_items(bit_writer *writer, part_memory *recent, const record_part *item,
                                const uint8_t *bytes, uint32_t count) {
    for (; count > 0; count--) {
        put_part(writer, last_encoding(recent, item), &item->fields, bytes);
        bytes = put_items(writer, recent, item->item, bytes + item->fields.size,
                          item_count(item, bytes));
    }
    return bytes;
}

void rtk_put_record(bit_writer *writer, part_memory *recent, const kind_schema *plan,
                    const record_buffer *copy) {
    const uint8_t *bytes = (const uint8_t *)copy->words.items;
    put_part(writer, last_encoding(recent, plan->head), &plan->fields, bytes);
    if (plan->item != NULL) {
        (void)put_items(writer, recent, plan->item, bytes + plan->fields.size,
                        item_count(plan->head, bytes));
    }
}

typedef struct record_reader {
    bit_reader *bits;
    part_memory *recent;
    size_t max_size;
    record_buffer *copy;
} record_reader;

static bool get_part(const record_reader *in, const record_part *part, const rtk_fields *fields,
                     const record_part *item) {
    uint8_t *last = last_encoding(in->recent, part);
    uint32_t size = (uint32_t)rtk_fields_encoded_size(fields);
    rtk_get_delta(in->bits, last, size);
    uint8_t *bytes = rtk_record_extend(in->copy, fields->size);
    if (bytes == NULL) {
        return false;
    }
    in->bits->failed |= rtk_fields_decode(fields, last, size, bytes) != RTK_OK;
    uint32_t count = item_count(part, bytes);
    in->bits->failed |=
        count > (item != NULL ? part->max_items : 0) || in->copy->size > in->max_size;
    bool had_memory = true;
    for (; item != NULL && count > 0 && had_memory && !in->bits->failed; count--) {
        had_memory = get_part(in, item, &item->fields, item->item);
    }
    return had_memory;
}

bool rtk_get_record(bit_reader *reader, part_memory *recent, const kind_schema *plan,
                    size_t max_size, record_buffer *copy) {
    copy->size = 0;
    record_reader in = {reader, recent, max_size, copy};
    return get_part(&in, plan->head, &plan->fields, plan->item);
}

void rtk_put_id(bit_writer *writer, rtk_id id) {
    rtk_put_number(writer, id >> RTK_ID_COUNTER_BITS, 0);
    rtk_put_number(writer, id & ID_COUNTER_MASK, ID_COUNTER_ORDER);
}

rtk_id rtk_get_id(bit_reader *reader) {
    uint64_t creator = get_count(reader, 0, UINT16_MAX);
    uint64_t counter = rtk_get_number(reader, ID_COUNTER_ORDER);
    reader->failed |= counter > ID_COUNTER_MASK;
    return creator << RTK_ID_COUNTER_BITS | (counter & ID_COUNTER_MASK);
}
