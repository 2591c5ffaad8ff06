/* Whether a field table fits its struct. */
#include <inttypes.h>

#include <retick/decimal.h>

#include "engine/base/error.h"
#include "engine/snapshot/field_kinds.h"

/* In 64 bits, since the table is not yet known to be sane. */
static uint64_t end_of(const rtk_field *field) {
    return field->offset + (uint64_t)field->size * element_count(field);
}

static bool size_fits_kind(const rtk_field *field) {
    if (field->kind == RTK_FIELD_STRUCT) {
        return field->size == field->nested->size;
    }
    field_format format = format_of(field);
    return format.components == 0 || field->size == (uint32_t)format.width * format.components;
}

/* Null if nothing is wrong. */
static const char *field_problem(const rtk_field *field, uint32_t struct_size) {
    if (field->kind < RTK_FIELD_U8 || field->kind > RTK_FIELD_STRUCT) {
        return "is of an unknown kind";
    }
    if ((field->kind == RTK_FIELD_STRUCT) != (field->nested != NULL)) {
        return "needs a table of its own if it is a struct, and only then";
    }
    if (field->size == 0 || !size_fits_kind(field)) {
        return "has a size that does not fit its kind";
    }
    if (end_of(field) > struct_size) {
        return "lies outside its struct";
    }
    if (field->fraction_bits > RTK_DECIMAL_MAX_BITS) {
        return "has more than 30 fraction bits";
    }
    if (field->reserved != 0) {
        return "has a reserved member that is not zero";
    }
    return NULL;
}

static rtk_status check_field(const rtk_fields *fields, uint32_t index, rtk_error *error) {
    const rtk_field *field = &fields->items[index];
    if (field->name == NULL || field->name[0] == '\0') {
        return fail_with(error, RTK_BAD_FIELDS, "field %" PRIu32 " of a table has no name", index);
    }
    const char *problem = field_problem(field, fields->size);
    if (problem != NULL) {
        return fail_with(error, RTK_BAD_FIELDS, "the field '%s' %s", field->name, problem);
    }
    for (const rtk_field *earlier = fields->items; earlier < field; earlier++) {
        if (earlier->offset < end_of(field) && field->offset < end_of(earlier)) {
            return fail_with(error, RTK_BAD_FIELDS, "the field '%s' overlaps '%s'", field->name,
                             earlier->name);
        }
    }
    return RTK_OK;
}

static rtk_status check_table(const rtk_fields *fields, uint32_t depth, rtk_error *error) {
    if (fields->count > 0 && fields->items == NULL) {
        return fail_with(error, RTK_BAD_FIELDS, "a table has a count but no fields");
    }
    rtk_status status = RTK_OK;
    for (uint32_t i = 0; i < fields->count && status == RTK_OK; i++) {
        const rtk_field *field = &fields->items[i];
        status = check_field(fields, i, error);
        if (status != RTK_OK || field->nested == NULL) {
            continue;
        }
        if (depth == RTK_MAX_FIELD_DEPTH) {
            return fail_with(error, RTK_BAD_FIELDS, "the field '%s' is nested more than %d deep",
                             field->name, RTK_MAX_FIELD_DEPTH);
        }
        status = check_table(field->nested, depth + 1, error);
    }
    return status;
}

rtk_status rtk_fields_check(const rtk_fields *fields, rtk_error *error) {
    return fields != NULL ? check_table(fields, 1, error) : RTK_OK;
}
