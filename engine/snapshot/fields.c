/* The encoding of a struct by its field table. */
#include "engine/snapshot/digest.h"
#include "engine/snapshot/field_kinds.h"

/* Gets a member that is not a struct, at `offset` in the outermost one. */
typedef void member_visitor(void *context, const rtk_field *field, size_t offset);

static void visit_members(const rtk_fields *fields, size_t base, member_visitor *visit,
                          void *context) {
    for (uint32_t i = 0; i < field_count(fields); i++) {
        const rtk_field *field = &fields->items[i];
        size_t offset = base + field->offset;
        if (field->kind != RTK_FIELD_STRUCT) {
            visit(context, field, offset);
            continue;
        }
        for (size_t k = 0; k < element_count(field); k++) {
            visit_members(field->nested, offset + k * field->size, visit, context);
        }
    }
}

size_t rtk_fields_encoded_size(const rtk_fields *fields) {
    size_t size = 0;
    for (uint32_t i = 0; i < field_count(fields); i++) {
        const rtk_field *field = &fields->items[i];
        bool nested = field->kind == RTK_FIELD_STRUCT;
        size +=
            (nested ? rtk_fields_encoded_size(field->nested) : field->size) * element_count(field);
    }
    return size;
}

typedef struct encoder {
    sink *to;
    const uint8_t *object;
} encoder;

static void encode_member(void *context, const rtk_field *field, size_t offset) {
    const encoder *job = context;
    const uint8_t *member = job->object + offset;
    bool is_bool = field->kind == RTK_FIELD_BOOL;
    if (host_is_little_endian() && !is_bool) {
        sink_bytes(job->to, member, member_size(field));
        return;
    }
    size_t width = format_of(field).width;
    for (size_t at = 0; at < member_size(field); at += width) {
        uint64_t number = load_native(member + at, width);
        sink_little(job->to, is_bool && number != 0 ? 1 : number, width);
    }
}

typedef struct described_object {
    const rtk_fields *fields;
    const void *object;
} described_object;

static void encode_object(sink *to, const void *context) {
    const described_object *described = context;
    visit_members(described->fields, 0, encode_member, &(encoder){to, described->object});
}

void rtk_fields_encode(const rtk_fields *fields, const void *object, void *bytes) {
    sink to = sink_of(bytes, SIZE_MAX);
    encode_object(&to, &(described_object){fields, object});
}

uint64_t rtk_fields_hash(const rtk_fields *fields, const void *object) {
    return rtk_digest(encode_object, &(described_object){fields, object});
}

typedef struct decoder {
    const uint8_t *next;
    uint8_t *object;
    bool damaged;
} decoder;

static void screen_member(void *context, const rtk_field *field, size_t offset) {
    (void)offset;
    decoder *job = context;
    for (size_t at = 0; field->kind == RTK_FIELD_BOOL && at < member_size(field); at++) {
        job->damaged = job->damaged || job->next[at] > 1;
    }
    job->next += member_size(field);
}

static void decode_member(void *context, const rtk_field *field, size_t offset) {
    decoder *job = context;
    uint8_t *member = job->object + offset;
    size_t size = member_size(field);
    if (host_is_little_endian()) {
        memcpy(member, job->next, size);
    } else {
        /* Widths are powers of two, so this reverses the bytes of each number. */
        size_t last = format_of(field).width - 1U;
        for (size_t at = 0; at < size; at++) {
            member[at] = job->next[at ^ last];
        }
    }
    job->next += size;
}

rtk_status rtk_fields_decode(const rtk_fields *fields, const void *bytes, size_t size,
                             void *object) {
    size_t expected = rtk_fields_encoded_size(fields);
    if (size != expected) {
        return size < expected ? RTK_TRUNCATED_DATA : RTK_DAMAGED_DATA;
    }
    decoder screening = {bytes, NULL, false};
    visit_members(fields, 0, screen_member, &screening);
    if (screening.damaged) {
        return RTK_DAMAGED_DATA;
    }
    visit_members(fields, 0, decode_member, &(decoder){bytes, object, false});
    return RTK_OK;
}

static void encode_layout(sink *to, const void *context) {
    const rtk_fields *fields = context;
    sink_little(to, field_count(fields), sizeof(uint32_t));
    for (uint32_t i = 0; i < field_count(fields); i++) {
        const rtk_field *field = &fields->items[i];
        sink_bytes(to, field->name, strlen(field->name) + 1);
        sink_little(to, field->kind, sizeof(uint8_t));
        sink_little(to, field->fraction_bits, sizeof(uint8_t));
        sink_little(to, field->length, sizeof(uint32_t));
        if (field->kind == RTK_FIELD_STRUCT) {
            encode_layout(to, field->nested);
        } else {
            sink_little(to, field->size, sizeof(uint32_t));
        }
    }
}

uint64_t rtk_fields_signature(const rtk_fields *fields) {
    return rtk_digest(encode_layout, fields);
}
