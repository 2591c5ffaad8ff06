/* Hashing, saving, restoring, comparing and validating sound worlds. */
#include <stdlib.h>

#include "engine/snapshot/format.h"
#include "engine/snapshot/inventory.h"
#include "tests/engine/snapshot/sample.h"

static rtk_world *world;
static rtk_world *other;

static void make_worlds(void) {
    world = sample_world(NULL);
    other = empty_world(NULL);
}

static void destroy_worlds(void) {
    rtk_world_destroy(world);
    rtk_world_destroy(other);
}

static void copy_to_other(void) {
    snapshot saved = snapshot_of(world);
    rtk_error error;
    if (rtk_world_restore(other, saved.bytes, saved.size, &error) != RTK_OK) {
        ck_abort_msg("%s", error.message);
    }
}

static void assert_same_state(void) {
    snapshot a = snapshot_of(world);
    snapshot b = snapshot_of(other);
    ck_assert_uint_eq(a.size, b.size);
    ck_assert_mem_eq(a.bytes, b.bytes, a.size);
    ck_assert_uint_eq(rtk_world_hash(world), rtk_world_hash(other));
    ck_assert(!rtk_worlds_differ(world, other, NULL));
    assert_valid(world);
    assert_valid(other);
}

START_TEST(a_restore_replaces_all_that_a_world_held) {
    uint32_t drawn = 0;
    add_ball(other, 900);
    add_ball(other, FLOOR);
    assert_ok(rtk_world_random(other, 6, 0, &drawn));
    assert_ok(rtk_world_mark(other));
    copy_to_other();
    assert_same_state();
    ck_assert(!rtk_body_exists(other, 900));
    ck_assert_uint_eq(rtk_world_get_settings(other).hz, 50);
    ck_assert_uint_eq(rtk_world_next_id(other, RTK_NO_SEAT), GONE + 1);
    ck_assert_int_eq(rtk_world_rewind(other, 0), RTK_OUTSIDE_HISTORY);
}

START_TEST(the_order_of_creation_leaves_no_trace) {
    copy_to_other();
    for (rtk_id i = 0; i < 5; i++) {
        add_ball(world, 100 + i);
        add_ball(other, 104 - i);
    }
    assert_same_state();
}

START_TEST(the_hash_follows_changes_and_rewinds) {
    uint64_t before = rtk_world_hash(world);
    assert_ok(rtk_world_mark(world));
    add_ball(world, 0);
    assert_ok(rtk_body_destroy(world, CRATE));
    ck_assert_uint_ne(rtk_world_hash(world), before);
    ck_assert_uint_eq(rtk_world_hash(world), rtk_world_hash_from_scratch(world));
    assert_valid(world);
    assert_ok(rtk_world_rewind(world, SAMPLE_FRAME));
    ck_assert_uint_eq(rtk_world_hash(world), before);
    assert_valid(world);
}

START_TEST(a_visit_hashes_and_saves_the_past) {
    copy_to_other();
    assert_ok(rtk_world_mark(world));
    add_ball(world, 0);
    assert_ok(rtk_body_destroy(world, BALL));
    uint64_t present = rtk_world_hash(world);

    assert_ok(rtk_world_visit(world, SAMPLE_FRAME));
    assert_same_state();
    snapshot past = snapshot_of(world);
    ck_assert_int_eq(rtk_world_restore(world, past.bytes, past.size, NULL), RTK_BAD_STATE);
    rtk_world_end_visit(world);
    ck_assert_uint_eq(rtk_world_hash(world), present);
}

START_TEST(a_body_of_the_most_shapes_survives) {
    static rtk_shape_def shapes[RTK_MAX_SHAPES];
    for (int32_t i = 0; i < RTK_MAX_SHAPES; i++) {
        shapes[i] = rtk_sphere(F16(0.1));
        shapes[i].pose.position.x = i * F16(0.05);
    }
    rtk_body_def def = rtk_body_defaults();
    assert_ok(rtk_body_create(world, &def, shapes, RTK_MAX_SHAPES, NULL));
    size_t size = rtk_world_snapshot_size(world);
    uint8_t *bytes = malloc(size);
    rtk_snapshot_info info;
    assert_ok(rtk_world_save(world, bytes, size, NULL));
    assert_ok(rtk_world_restore(other, bytes, size, NULL));
    assert_ok(rtk_snapshot_inspect(bytes, size, &info, NULL));
    ck_assert_uint_eq(info.hash, rtk_world_hash(other));
    ck_assert(!rtk_worlds_differ(world, other, NULL));
    free(bytes);
}

START_TEST(the_header_tells_what_was_saved) {
    snapshot saved = snapshot_of(world);
    rtk_snapshot_info info;
    assert_ok(rtk_snapshot_inspect(saved.bytes, saved.size, &info, NULL));
    ck_assert_uint_eq(info.format, RTK_SNAPSHOT_FORMAT);
    ck_assert_uint_eq(info.revision, RTK_SIMULATION_REVISION);
    ck_assert_uint_eq(info.frame, SAMPLE_FRAME);
    ck_assert_uint_eq(info.hash, rtk_world_hash_from_scratch(world));
}

/* To store the sample of a new format, add its name here and run with RETICK_WRITE_SAMPLES=1. */
static const char *const stored_samples[] = {"tests/engine/snapshot/corpus/format-1.snapshot"};

static snapshot read_sample(const char *name, bool newest) {
    snapshot sample = snapshot_of(world);
    bool writing = newest && getenv("RETICK_WRITE_SAMPLES") != NULL;
    FILE *file = fopen(source_path(name), writing ? "wb" : "rb");
    ck_assert_ptr_nonnull(file);
    sample.size = writing ? fwrite(sample.bytes, 1, sample.size, file)
                          : fread(sample.bytes, 1, sizeof sample.bytes, file);
    ck_assert_int_eq(fclose(file), 0);
    return sample;
}

START_TEST(the_stored_sample_of_each_format_loads) {
    for (size_t i = 0; i < COUNT_OF(stored_samples); i++) {
        snapshot sample = read_sample(stored_samples[i], i + 1 == COUNT_OF(stored_samples));
        rtk_snapshot_info info;
        rtk_pose pose;
        assert_ok(rtk_snapshot_inspect(sample.bytes, sample.size, &info, NULL));
        assert_ok(rtk_world_restore(other, sample.bytes, sample.size, NULL));
        assert_ok(rtk_body_get_pose(other, BALL, &pose));
        ck_assert_int_eq(pose.position.y, F16(1.5));
        ck_assert_mem_eq(find_body(other, BALL)->forces, find_body(world, BALL)->forces,
                         sizeof(forces_record));
        ck_assert(info.revision != RTK_SIMULATION_REVISION || info.hash == rtk_world_hash(other));
    }
    ck_assert_uint_eq(COUNT_OF(stored_samples), RTK_SNAPSHOT_FORMAT);
}

START_TEST(a_small_buffer_is_told_the_size) {
    snapshot saved = {0};
    size_t needed = rtk_world_snapshot_size(world);
    ck_assert_int_eq(rtk_world_save(world, saved.bytes, needed - 1, &saved.size),
                     RTK_BUFFER_TOO_SMALL);
    ck_assert_uint_eq(saved.size, needed);
    ck_assert_uint_eq(saved.bytes[0], 0);
}

START_TEST(another_revision_keeps_the_bodies_and_drops_the_contacts) {
    snapshot saved = snapshot_of(world);
    saved.bytes[SNAPSHOT_REVISION_AT]++;
    rtk_snapshot_seal(saved.bytes, saved.size);
    assert_ok(rtk_world_restore(other, saved.bytes, saved.size, NULL));
    assert_valid(other);
    const motion_record *before = find_body(world, CRATE)->motion;
    const motion_record *after = find_body(other, CRATE)->motion;
    ck_assert_mem_eq(&before->center, &after->center, sizeof before->center);
    ck_assert_uint_eq(after->contact_count, 0);
    ck_assert(is_asleep(before) && !is_asleep(after));
}

START_TEST(the_records_are_listed_in_order_and_sum_to_the_hash) {
    record_info records[32];
    uint32_t count = rtk_world_records(world, records, COUNT_OF(records));
    ck_assert_uint_eq(rtk_world_records(world, NULL, 0), count);
    uint64_t sum = records[0].hash;
    for (uint32_t i = 1; i < count; i++) {
        bool same_kind = records[i - 1].kind == records[i].kind;
        ck_assert(same_kind ? records[i - 1].key < records[i].key
                            : records[i - 1].kind < records[i].kind);
        sum += records[i].hash;
    }
    ck_assert_uint_eq(sum, rtk_world_hash(world));
}

static void assert_first_difference(const char *message) {
    rtk_difference difference;
    ck_assert(rtk_worlds_differ(world, other, &difference));
    ck_assert_str_eq(difference.message, message);

    snapshot a = snapshot_of(world);
    snapshot b = snapshot_of(other);
    difference = (rtk_difference){.found = false};
    assert_ok(rtk_snapshots_compare((stored_world){.bytes = a.bytes, .size = a.size},
                                    (stored_world){.bytes = b.bytes, .size = b.size}, NULL,
                                    &difference, NULL));
    ck_assert(difference.found);
    ck_assert_str_eq(difference.message, message);
}

START_TEST(the_first_difference_is_named) {
    copy_to_other();
    manifold_record *record =
        (void *)((manifold_list *)exposed(other, RECORD_MANIFOLDS, CRATE) + 1);
    record->points[3].separation = -(1 << SEPARATION_BITS) / 8;
    assert_first_difference(
        "manifolds of body 2: manifolds[0].points[3].separation is 0 versus -0.125");

    ((motion_record *)exposed(other, RECORD_MOTION, BALL))->center.y -= FINE_ONE / 4;
    assert_first_difference("motion of body 3: center.y is 1.5 versus 1.25");

    contact_record *contact = (void *)((motion_record *)exposed(other, RECORD_MOTION, CRATE) + 1);
    contact->normal_impulses[3] = FINE_ONE / 8;
    assert_first_difference(
        "motion of body 2: contacts[0].normal_impulses[3] is 0.000033528 versus 0.125");

    add_ball(other, 50);
    assert_first_difference("body 50 is absent versus present");

    ((body_record *)exposed(other, RECORD_BODY, CRATE))->shapes[1].friction = F16(0.25);
    assert_first_difference("body 2: shapes[1].friction is 0.6 versus 0.25");
}

static void assert_invalid(const char *message) {
    rtk_error error;
    ck_assert_int_eq(rtk_world_validate(world, &error), RTK_DAMAGED_DATA);
    ck_assert_str_eq(error.message, message);
}

START_TEST(validation_finds_stray_writes) {
    motion_record *motion = exposed(world, RECORD_MOTION, BALL);
    uint64_t hash = rtk_world_hash(world);
    motion->teleports++;
    ck_assert_uint_ne(rtk_world_hash_from_scratch(world), hash);
    assert_invalid("motion of body 3 in the world: it changed without the store's knowledge");
    motion->cache.swing++;
    assert_invalid("motion of body 3 in the world: its cache is stale");
    motion->contact_count++;
    assert_invalid("motion of body 3 in the world: its size does not agree with its counts");
    world->index.bodies.items[find_body_slot(world, BALL)].swept_bounds.low.x--;
    assert_invalid("body 3 in the world: the index has it in the wrong place");
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, make_worlds, destroy_worlds);
    tcase_add_test(tests, a_restore_replaces_all_that_a_world_held);
    tcase_add_test(tests, the_order_of_creation_leaves_no_trace);
    tcase_add_test(tests, the_hash_follows_changes_and_rewinds);
    tcase_add_test(tests, a_visit_hashes_and_saves_the_past);
    tcase_add_test(tests, a_body_of_the_most_shapes_survives);
    tcase_add_test(tests, the_header_tells_what_was_saved);
    tcase_add_test(tests, the_stored_sample_of_each_format_loads);
    tcase_add_test(tests, a_small_buffer_is_told_the_size);
    tcase_add_test(tests, another_revision_keeps_the_bodies_and_drops_the_contacts);
    tcase_add_test(tests, the_records_are_listed_in_order_and_sum_to_the_hash);
    tcase_add_test(tests, the_first_difference_is_named);
    tcase_add_test(tests, validation_finds_stray_writes);
}
