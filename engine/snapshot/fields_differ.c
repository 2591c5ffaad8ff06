/* Where two structs first differ, in words. */
#include <inttypes.h>
#include <stdio.h>

#include <retick/decimal.h>

#include "engine/snapshot/field_kinds.h"
#include "engine/snapshot/field_path.h"

void rtk_path_prepend_name(rtk_field_difference *difference, const char *name) {
    char inner[RTK_PATH_CAPACITY];
    memcpy(inner, difference->path, sizeof inner);
    const char *separator = inner[0] == '\0' || inner[0] == '[' ? "" : ".";
    if (snprintf(difference->path, sizeof inner, "%s%s%s", name, separator, inner) < 0) {
        difference->path[0] = '\0';
    }
}

void rtk_path_prepend_index(rtk_field_difference *difference, size_t index) {
    char text[RTK_VALUE_CAPACITY];
    snprintf(text, sizeof text, "[%" PRIu64 "]", (uint64_t)index);
    rtk_path_prepend_name(difference, text);
}

static uint64_t number_at(const rtk_field *field, const uint8_t *bytes) {
    field_format format = format_of(field);
    uint64_t number = load_native(bytes, format.width);
    if (field->kind == RTK_FIELD_BOOL) {
        return number != 0;
    }
    uint64_t sign = format.is_signed ? UINT64_C(1) << (8 * format.width - 1) : 0;
    return (number ^ sign) - sign;
}

static void print_number(const rtk_field *field, uint64_t number, char *text) {
    field_format format = format_of(field);
    uint32_t bits = field->fraction_bits > 0 ? field->fraction_bits : format.fraction_bits;
    if (field->kind == RTK_FIELD_BOOL) {
        snprintf(text, RTK_VALUE_CAPACITY, "%s", number != 0 ? "true" : "false");
    } else if (field->kind == RTK_FIELD_BYTES) {
        snprintf(text, RTK_VALUE_CAPACITY, "0x%02" PRIx64, number);
    } else if (!format.is_signed && number > INT64_MAX) {
        snprintf(text, RTK_VALUE_CAPACITY, "%" PRIu64, number);
    } else {
        snprintf(text, RTK_VALUE_CAPACITY, "%s", rtk_decimal_print((int64_t)number, bits).text);
    }
}

static void describe_component(const rtk_field *field, size_t component, uint64_t a, uint64_t b,
                               rtk_field_difference *difference) {
    print_number(field, a, difference->a);
    print_number(field, b, difference->b);
    difference->path[0] = '\0';
    if (field->kind == RTK_FIELD_BYTES) {
        rtk_path_prepend_index(difference, component);
    } else if (format_of(field).components > 1) {
        rtk_path_prepend_name(difference, (const char[]){"xyzw"[component], '\0'});
    }
}

static bool elements_differ(const rtk_field *field, const uint8_t *a, const uint8_t *b,
                            rtk_field_difference *difference) {
    if (field->kind == RTK_FIELD_STRUCT) {
        return rtk_fields_differ(field->nested, a, b, difference);
    }
    size_t width = format_of(field).width;
    for (size_t at = 0; at < field->size; at += width) {
        uint64_t in_a = number_at(field, a + at);
        uint64_t in_b = number_at(field, b + at);
        if (in_a != in_b && difference != NULL) {
            describe_component(field, at / width, in_a, in_b, difference);
        }
        if (in_a != in_b) {
            return true;
        }
    }
    return false;
}

static bool members_differ(const rtk_field *field, const uint8_t *a, const uint8_t *b,
                           rtk_field_difference *difference) {
    /* Reading a struct's padding would upset memory checkers. */
    if (field->kind != RTK_FIELD_STRUCT && memcmp(a, b, member_size(field)) == 0) {
        return false;
    }
    for (size_t i = 0; i < element_count(field); i++) {
        if (!elements_differ(field, a + i * field->size, b + i * field->size, difference)) {
            continue;
        }
        if (difference != NULL && field->length > 0) {
            rtk_path_prepend_index(difference, i);
        }
        return true;
    }
    return false;
}

bool rtk_fields_differ(const rtk_fields *fields, const void *a, const void *b,
                       rtk_field_difference *difference) {
    for (uint32_t i = 0; i < field_count(fields); i++) {
        const rtk_field *field = &fields->items[i];
        if (!members_differ(field, (const uint8_t *)a + field->offset,
                            (const uint8_t *)b + field->offset, difference)) {
            continue;
        }
        if (difference != NULL) {
            rtk_path_prepend_name(difference, field->name);
        }
        return true;
    }
    return false;
}

bool rtk_fields_equal(const rtk_fields *fields, const void *a, const void *b) {
    return !rtk_fields_differ(fields, a, b, NULL);
}
