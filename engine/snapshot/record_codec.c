#include "engine/snapshot/record_codec.h"

#include <inttypes.h>

#include "engine/snapshot/field_kinds.h"

/* The length of a part's encoding. Its fields have no gaps, so that is the block which they span.
 */
static size_t span_of(const rtk_fields *fields) {
    const rtk_field *last = &fields->items[fields->count - 1];
    return last->offset + member_size(last) - fields->items[0].offset;
}

static size_t without_trailing_zeros(const uint8_t *bytes, size_t size) {
    const size_t word = sizeof(uint64_t);
    for (; size >= word; size -= word) {
        uint64_t last = load_little(bytes + size - word, word);
        if (last != 0) {
            return size - word + (size_t)(bit_length(last) + 7) / 8;
        }
    }
    while (size > 0 && bytes[size - 1] == 0) {
        size--;
    }
    return size;
}

/* Writes `count` parts that follow one another, each with its items, and returns where they end. */
static const uint8_t *write_parts(sink *to, const record_part *part, const uint8_t *bytes,
                                  uint32_t count) {
    size_t first = part->fields.items[0].offset;
    size_t span = span_of(&part->fields);
    for (; count > 0; count--) {
        uint8_t reordered[MAX_PART_SIZE];
        const uint8_t *encoding = bytes + first;
        if (!host_is_little_endian()) {
            rtk_fields_encode(&part->fields, bytes, reordered);
            encoding = reordered;
        }
        size_t size = without_trailing_zeros(encoding, span);
        sink_little(to, size, sizeof(uint16_t));
        sink_bytes(to, encoding, size);

        uint32_t items = item_count(part, bytes);
        bytes += part->fields.size;
        bytes = items > 0 ? write_parts(to, part->item, bytes, items) : bytes;
    }
    return bytes;
}

void rtk_record_write(sink *to, record_name name, const void *record) {
    sink_little(to, name.kind, sizeof(uint8_t));
    sink_little(to, name.key, sizeof(uint64_t));
    write_parts(to, &rtk_describe(name.kind)->head, record, 1);
}

typedef struct named_record {
    record_name name;
    const void *record;
} named_record;

static void write_named(sink *to, const void *context) {
    const named_record *named = context;
    rtk_record_write(to, named->name, named->record);
}

uint64_t rtk_record_hash(record_kind kind, uint64_t key, const void *record) {
    if (record == NULL || rtk_describe(kind) == NULL) {
        return 0;
    }
    return rtk_digest(write_named, &(named_record){{kind, key}, record});
}

uint8_t *rtk_record_extend(record_buffer *record, size_t size) {
    size_t words = (record->size + size) / sizeof(uint64_t) + 1;
    if (!array_reserve(record->allocator, &record->words, words)) {
        return NULL;
    }
    record->words.count = (uint32_t)words;
    uint8_t *added = (uint8_t *)record->words.items + record->size;
    record->size += size;
    return memset(added, 0, size);
}

static record_fault read_fields(byte_reader *in, const rtk_fields *fields, part_slice wanted,
                                uint8_t *part) {
    size_t size = read_u16(in);
    const uint8_t *stored = read_span(in, size);
    if (stored == NULL) {
        return damaged("it is shorter than its counts say");
    }
    if (size > 0 && stored[size - 1] == 0) {
        return damaged("it has trailing zeros");
    }
    size_t span = span_of(fields);
    size = size < wanted.end ? size : wanted.end;
    size_t skipped = size < wanted.begin ? size : wanted.begin;
    stored += skipped;
    size -= skipped;
    if (size > span) {
        return too_new("it uses fields that this version does not know");
    }
    uint8_t encoding[MAX_PART_SIZE];
    memcpy(encoding, stored, size);
    memset(encoding + size, 0, span - size);
    bool fits = rtk_fields_decode(fields, encoding, span, part) == RTK_OK;
    return fits ? no_fault() : damaged("its fields do not fit their table");
}

/* The buffer grows only as parts are actually read, so no count can cause a huge allocation. */
record_fault rtk_record_read(byte_reader *in, const record_part *head, bool with_items,
                             record_buffer *record) {
    uint8_t *bytes = rtk_record_extend(record, head->fields.size);
    if (bytes == NULL) {
        return out_of_memory();
    }
    record_fault fault = read_fields(in, &head->fields, (part_slice){0, SIZE_MAX}, bytes);
    uint32_t count = with_items ? item_count(head, bytes) : 0;
    if (count > head->max_items) {
        return damaged("one of its counts is too high");
    }
    for (uint32_t i = 0; i < count && fault.status == RTK_OK; i++) {
        fault = rtk_record_read(in, head->item, true, record);
    }
    return fault;
}

record_fault rtk_record_read_slice(byte_reader *in, const record_part *head, part_slice slice,
                                   record_buffer *record) {
    uint8_t *bytes = rtk_record_extend(record, head->fields.size);
    return bytes != NULL ? read_fields(in, &head->fields, slice, bytes) : out_of_memory();
}

record_label rtk_record_label(record_name name) {
    const record_description *kind = rtk_describe(name.kind);
    record_label label;
    if (kind == NULL) {
        snprintf(label.text, sizeof label.text, "record of kind %u", (unsigned)name.kind);
    } else if (kind->key_name == NULL) {
        snprintf(label.text, sizeof label.text, "%s", kind->name);
    } else if (strcmp(kind->name, kind->key_name) == 0) {
        snprintf(label.text, sizeof label.text, "%s %" PRIu64, kind->name, name.key);
    } else {
        snprintf(label.text, sizeof label.text, "%s of %s %" PRIu64, kind->name, kind->key_name,
                 name.key);
    }
    return label;
}

rtk_status rtk_report_fault(rtk_error *error, const char *where, record_name name,
                            record_fault fault) {
    if (fault.status == RTK_OK) {
        return RTK_OK;
    }
    return fail_with(error, fault.status, "%s in the %s: %s", rtk_record_label(name).text, where,
                     fault.cause);
}
