/* The descriptions of the records, and the encoding that follows from them. */
#include <retick/snapshot.h>

#include "engine/joint/result.h"
#include "engine/snapshot/descriptions.h"
#include "engine/snapshot/inventory.h"
#include "engine/snapshot/record_codec.h"
#include "tests/engine/snapshot/coverage.h"

#define assert_covers_all_but(part, type, member)                                                  \
    assert_part_covers((part), offsetof(type, member), sizeof(((type *)0)->member))

START_TEST(the_tables_cover_every_byte_that_is_state) {
    const record_part *body = &rtk_body_description.head;
    const record_part *motion = &rtk_motion_description.head;
    const size_t settings_end = offsetof(settings_record, unused);
    assert_part_covers(&rtk_settings_description.head, settings_end,
                       sizeof(settings_record) - settings_end);
    assert_covers_all_but(body, body_record, cache);
    assert_covers_all_but(body->item, shape_record, cache);
    assert_covers_all_but(motion, motion_record, cache);
    assert_covers_all_but(motion->item, contact_record, unused);
    assert_part_covers(&rtk_forces_description.head, 0, 0);
    const record_part *manifolds = &rtk_manifolds_description.head;
    assert_covers_all_but(manifolds, manifold_list, unused);
    assert_part_covers(manifolds->item, 0, 0);
    assert_covers_all_but(manifolds->item->item, contact_point, unused);
    const record_part *result = &rtk_joint_result_description.head;
    assert_covers_all_but(result, joint_result, unused);
    assert_part_covers(result->item, 0, 0);
    assert_part_covers(result->item->item, 0, 0);
    assert_part_covers(&rtk_frame_description.head, 0, 0);
}

START_TEST(each_description_has_a_name_of_its_own) {
    for (uint32_t a = 0; a < RECORD_KINDS; a++) {
        for (uint32_t b = 0; b < a && rtk_describe(a) != NULL; b++) {
            ck_assert_str_ne(rtk_record_kind_name(a), rtk_record_kind_name(b));
        }
    }
    ck_assert_str_eq(rtk_record_kind_name(RECORD_MOTION), "motion");
    ck_assert_str_eq(rtk_record_kind_name(RECORD_KINDS), "unknown");
}

START_TEST(a_hash_covers_kind_key_and_fields_without_trailing_zeros) {
    const uint8_t expected[] = {RECORD_RANDOM, 1, 2, 0, 0, 0, 0, 0, 0, 3, 0, 0xcc, 0, 0xaa};
    ck_assert_uint_eq(rtk_record_hash(RECORD_RANDOM, 0x0201, &(number_record){0xaa00cc}),
                      rtk_checksum(expected, sizeof expected));
}

START_TEST(every_bit_of_state_changes_the_hash_and_no_bit_of_cache_does) {
    motion_record motion = {.rotation = QUAT_IDENTITY};
    uint64_t original = rtk_record_hash(RECORD_MOTION, 1, &motion);
    uint8_t *bytes = (uint8_t *)&motion;
    for (size_t bit = 0; bit < 8 * sizeof motion; bit++) {
        bytes[bit / 8] ^= (uint8_t)(1U << bit % 8);
        if (motion.contact_count == 0) {
            bool same = rtk_record_hash(RECORD_MOTION, 1, &motion) == original;
            ck_assert(same == (bit / 8 < sizeof motion.cache));
        }
        bytes[bit / 8] ^= (uint8_t)(1U << bit % 8);
    }
}

typedef struct later_number {
    uint64_t value;
    uint64_t added;
} later_number;

START_TEST(a_field_added_later_reads_as_zero) {
    static const rtk_field members[] = {
        RTK_FIELD(later_number, value, RTK_FIELD_U64),
        RTK_FIELD(later_number, added, RTK_FIELD_U64),
    };
    const record_part later = {.fields = RTK_FIELDS(later_number, members)};
    const uint8_t stored[] = {2, 0, 0x34, 0x12};
    byte_reader in = reader_of(stored, sizeof stored);
    record_buffer record = {.allocator = &(rtk_allocator){0}};
    assert_ok(rtk_record_read(&in, &later, true, &record).status);
    ck_assert_uint_eq(record.words.items[0], 0x1234);
    ck_assert_uint_eq(record.words.items[1], 0);
    rtk_release(record.allocator, record.words.items);
}

START_TEST(unit_lengths_are_told_from_any_components) {
    ck_assert(rtk_is_unit_vector((vec3){0, -UNIT_ONE, 0}));
    ck_assert(!rtk_is_unit_vector((vec3){UNIT_ONE, UNIT_ONE / 16, 0}));
    ck_assert(!rtk_is_unit_vector((vec3){INT32_MIN, INT32_MIN, INT32_MIN}));
    ck_assert(rtk_is_unit_rotation(rtk_unit_rotation(1, -2, 3, 4)));
    ck_assert(!rtk_is_unit_rotation((rtk_fine_quat){0, 0, 0, 0}));
    ck_assert(rtk_is_unit_rotation((rtk_fine_quat){0, 0, 0, QUAT_ONE + 64}));
    ck_assert(!rtk_is_unit_rotation((rtk_fine_quat){0, 0, 0, QUAT_ONE + QUAT_ONE / 20000}));
    ck_assert(!rtk_is_unit_rotation((rtk_fine_quat){QUAT_ONE, QUAT_ONE, QUAT_ONE, QUAT_ONE}));
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_tables_cover_every_byte_that_is_state);
    tcase_add_test(tests, each_description_has_a_name_of_its_own);
    tcase_add_test(tests, a_hash_covers_kind_key_and_fields_without_trailing_zeros);
    tcase_add_test(tests, every_bit_of_state_changes_the_hash_and_no_bit_of_cache_does);
    tcase_add_test(tests, a_field_added_later_reads_as_zero);
    tcase_add_test(tests, unit_lengths_are_told_from_any_components);
}
