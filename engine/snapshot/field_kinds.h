/* What each kind of field is made of. */
#ifndef RETICK_ENGINE_FIELD_KINDS_H
#define RETICK_ENGINE_FIELD_KINDS_H

#include <string.h>

#include <retick/fields.h>

/* Every field but a struct is a row of numbers of one width. */
typedef struct field_format {
    uint8_t width;      /* of one number, in bytes */
    uint8_t components; /* numbers in one value; 0 where the field's size says */
    uint8_t fraction_bits;
    bool is_signed;
} field_format;

static inline field_format format_of(const rtk_field *field) {
    static const field_format formats[] = {
        [RTK_FIELD_U8] = {1, 1, 0, false},        [RTK_FIELD_U16] = {2, 1, 0, false},
        [RTK_FIELD_U32] = {4, 1, 0, false},       [RTK_FIELD_U64] = {8, 1, 0, false},
        [RTK_FIELD_I8] = {1, 1, 0, true},         [RTK_FIELD_I16] = {2, 1, 0, true},
        [RTK_FIELD_I32] = {4, 1, 0, true},        [RTK_FIELD_I64] = {8, 1, 0, true},
        [RTK_FIELD_BOOL] = {1, 1, 0, false},      [RTK_FIELD_ID] = {8, 1, 0, false},
        [RTK_FIELD_FIX16] = {4, 1, 16, true},     [RTK_FIELD_WIDE] = {8, 1, 16, true},
        [RTK_FIELD_VEC3] = {4, 3, 16, true},      [RTK_FIELD_WIDE3] = {8, 3, 16, true},
        [RTK_FIELD_FINE3] = {8, 3, 28, true},     [RTK_FIELD_QUAT] = {4, 4, 16, true},
        [RTK_FIELD_FINE_QUAT] = {4, 4, 30, true}, [RTK_FIELD_BYTES] = {1, 0, 0, false},
        [RTK_FIELD_STRUCT] = {1, 0, 0, false},
    };
    return formats[field->kind];
}

static inline uint32_t field_count(const rtk_fields *fields) {
    return fields != NULL ? fields->count : 0;
}

static inline uint32_t element_count(const rtk_field *field) {
    return field->length > 0 ? field->length : 1;
}

/* The bytes of the whole member. */
static inline size_t member_size(const rtk_field *field) {
    return (size_t)field->size * element_count(field);
}

/* A number in the machine's byte order, without its sign extended. */
static inline uint64_t load_native(const uint8_t *bytes, size_t width) {
    union {
        uint8_t u8;
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
    } number = {.u64 = 0};
    memcpy(&number, bytes, width);
    switch (width) {
    case sizeof number.u8:
        return number.u8;
    case sizeof number.u16:
        return number.u16;
    case sizeof number.u32:
        return number.u32;
    default:
        return number.u64;
    }
}

#endif
