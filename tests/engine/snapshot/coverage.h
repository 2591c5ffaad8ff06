/* Checks that a part's table leaves out no byte of its struct. */
#ifndef RETICK_TESTS_COVERAGE_H
#define RETICK_TESTS_COVERAGE_H

#include "engine/snapshot/field_kinds.h"
#include "engine/state/describe.h"
#include "tests/support/suite.h"

/* `skipped` is the one run of bytes, at the start or the end, that is not state. */
static inline void assert_part_covers(const record_part *part, size_t skipped_offset,
                                      size_t skipped_size) {
    const rtk_fields *fields = &part->fields;
    rtk_error error;
    ck_assert_msg(rtk_fields_check(fields, &error) == RTK_OK, "%s", error.message);
    ck_assert_uint_le(fields->size, MAX_PART_SIZE);

    size_t next = skipped_offset == 0 ? skipped_size : 0;
    for (uint32_t i = 0; i < fields->count; i++) {
        const rtk_field *field = &fields->items[i];
        ck_assert_msg(field->offset == next, "the table has a gap before '%s'", field->name);
        ck_assert_int_ne(field->kind, RTK_FIELD_BOOL);
        next += member_size(field);
    }
    ck_assert_uint_eq(next, skipped_offset == 0 ? fields->size : skipped_offset);
    ck_assert_uint_eq(rtk_fields_encoded_size(fields) + skipped_size, fields->size);
}

#endif
