/* Loading what is not a sound snapshot, and loading without memory. */
#include <stdlib.h>

#include <retick/random.h>

#include "engine/snapshot/format.h"
#include "tests/engine/snapshot/sample.h"

static rtk_world *target;
static uint64_t target_hash;
static snapshot sound;

static void set_up(void) {
    rtk_world *source = sample_world(NULL);
    sound = snapshot_of(source);
    rtk_world_destroy(source);
    target = empty_world(NULL);
    add_ball(target, CRATE);
    assert_ok(rtk_world_mark(target));
    target_hash = rtk_world_hash(target);
}

static void tear_down(void) {
    rtk_world_destroy(target);
}

static void assert_unchanged(rtk_world *world, uint64_t hash) {
    if (rtk_world_hash(world) != hash || rtk_world_hash_from_scratch(world) != hash) {
        ck_abort_msg("a refused snapshot changed the world");
    }
    assert_valid(world);
}

static void assert_refused(const snapshot *bad, rtk_status status, const char *cause) {
    rtk_error error;
    ck_assert_int_eq(rtk_world_restore(target, bad->bytes, bad->size, &error), status);
    ck_assert_int_eq(error.status, status);
    ck_assert_msg(strstr(error.message, cause) != NULL, "\"%s\" lacks \"%s\"", error.message,
                  cause);
    assert_unchanged(target, target_hash);
    assert_ok(rtk_world_rewind(target, 0));
}

START_TEST(foreign_and_newer_data_are_told_apart) {
    assert_refused(&(snapshot){"\x89PNG", 200}, RTK_FOREIGN_DATA, "not a Retick snapshot");
    sound.bytes[SNAPSHOT_FORMAT_AT]++;
    assert_refused(&sound, RTK_NEWER_FORMAT, "format 2");
    ck_assert_int_eq(rtk_world_restore(target, NULL, 9, NULL), RTK_BAD_ARGUMENT);
}

START_TEST(every_truncation_is_reported) {
    while (sound.size-- > 0) {
        assert_refused(&sound, RTK_TRUNCATED_DATA, "bytes");
    }
}

START_TEST(every_flipped_bit_is_refused) {
    for (size_t bit = 0; bit < 8 * sound.size; bit++) {
        sound.bytes[bit / 8] ^= (uint8_t)(1U << bit % 8);
        if (rtk_world_restore(target, sound.bytes, sound.size, NULL) == RTK_OK) {
            ck_abort_msg("bit %u went unnoticed", (unsigned)bit);
        }
        sound.bytes[bit / 8] ^= (uint8_t)(1U << bit % 8);
    }
    assert_unchanged(target, target_hash);
}

/* Appends a record, given as its kind, key and parts. */
static void assert_extra_refused(const uint8_t *record, uint32_t size, rtk_status status,
                                 const char *cause) {
    snapshot bad = sound;
    byte_writer out = writer_of(bad.bytes, sizeof bad.bytes);
    out.size = bad.size - SNAPSHOT_CHECKSUM_SIZE;
    write_u32(&out, size);
    write_bytes(&out, record, size);
    bad.size = out.size + SNAPSHOT_CHECKSUM_SIZE;
    rtk_snapshot_seal(bad.bytes, bad.size);
    assert_refused(&bad, status, cause);
}

START_TEST(a_malformed_record_is_refused) {
    /* A world without contacts has no records of a later kind. */
    sound = snapshot_of(target);
    const uint8_t last = RECORD_RETIRED_MOTION;
    assert_extra_refused((uint8_t[11]){200}, 11, RTK_NEWER_FORMAT, "record of kind 200");
    assert_extra_refused((uint8_t[11]){RECORD_FRAME}, 11, RTK_DAMAGED_DATA, "out of order");
    assert_extra_refused((uint8_t[3]){last}, 3, RTK_DAMAGED_DATA, "impossible length");
    assert_extra_refused((uint8_t[11]){last, 99}, 11, RTK_DAMAGED_DATA, "no such body");
    assert_extra_refused((uint8_t[11]){RECORD_FORCES, 99}, 11, RTK_DAMAGED_DATA, "no such body");
    assert_extra_refused((uint8_t[12]){last, 99}, 12, RTK_DAMAGED_DATA, "longer");
    assert_extra_refused((uint8_t[11]){last, 99, [9] = 5}, 11, RTK_DAMAGED_DATA, "shorter");
    assert_extra_refused((uint8_t[12]){last, 99, [9] = 1}, 12, RTK_DAMAGED_DATA, "trailing zeros");
    assert_extra_refused((uint8_t[266]){last, 99, [9] = 255, [265] = 1}, 266, RTK_NEWER_FORMAT,
                         "fields that this version does not know");
    assert_extra_refused((uint8_t[17]){last, 99, [9] = 6, [15] = 255, 255}, 17, RTK_DAMAGED_DATA,
                         "too high");
}

typedef struct forgery {
    record_kind kind;
    rtk_id key;
    size_t offset;
    size_t width;
    int64_t value;
    const char *cause;
} forgery;

#define MEMBER(base, type, name) (base) + offsetof(type, name), sizeof(((type *)0)->name)
#define SETTING(name) RECORD_SETTINGS, 0, MEMBER(0, settings_record, name)
#define BODY(name) RECORD_BODY, CRATE, MEMBER(0, body_record, name)
#define SHAPE(name) RECORD_BODY, CRATE, MEMBER(sizeof(body_record), shape_record, name)
#define MOTION(id, name) RECORD_MOTION, (id), MEMBER(0, motion_record, name)
#define FORCES(name) RECORD_FORCES, BALL, MEMBER(0, forces_record, name)
#define CONTACT(name) RECORD_MOTION, CRATE, MEMBER(sizeof(motion_record), contact_record, name)
#define MANIFOLD(name) RECORD_MANIFOLDS, CRATE, MEMBER(sizeof(manifold_list), manifold_record, name)

static void assert_forgery_refused(forgery forged, rtk_status status) {
    rtk_world *source = sample_world(NULL);
    const uint8_t *value = (const uint8_t *)&forged.value;
    memcpy((uint8_t *)exposed(source, forged.kind, forged.key) + forged.offset,
           host_is_little_endian() ? value : value + sizeof forged.value - forged.width,
           forged.width);
    snapshot bad = snapshot_of(source);
    rtk_world_destroy(source);
    assert_refused(&bad, status, forged.cause);
}

START_TEST(a_value_outside_the_valid_range_is_named) {
    const forgery forgeries[] = {
        {SETTING(hz), 0, "tick rate"},
        {SETTING(gravity.y), INT32_MIN, "gravity"},
        {SETTING(sleep), 2, "switch"},
        {RECORD_FRAME, 0, MEMBER(0, number_record, value), -1, "frame in the snapshot"},
        {RECORD_COUNTER, 0, MEMBER(0, number_record, value), -1, "does not fit in an id"},
        {BODY(type), 3, "body 2 in the snapshot: a type"},
        {BODY(mass), -1, "mass"},
        {BODY(owner), RTK_MAX_SEATS, "owner"},
        {SHAPE(half.x), -1, "half extent"},
        {SHAPE(friction), F16(5), "friction"},
        {MOTION(BALL, center.x), INT64_MIN, "a position must"},
        {MOTION(BALL, rotation.w), 0, "unit quaternion"},
        {MOTION(BALL, velocity.z), INT64_MAX, "a velocity must"},
        {MOTION(BALL, spin.x), INT64_C(1) << 50, "a spin within"},
        {FORCES(acceleration.y), (INT64_C(1) << 48) + 1, "acceleration"},
        {FORCES(angular_acceleration.x), INT64_MIN, "acceleration"},
        {SHAPE(kind), RTK_SHAPE_NONE, "removed shape"},
        {MOTION(FLOOR, velocity.x), 1, "static"},
        {RECORD_MANIFOLDS, CRATE, MEMBER(0, manifold_list, count), 1, "count is not"},
        {RECORD_MOTION, CRATE, MEMBER(motion_size(1), contact_record, normal_impulses[1]), 1,
         "no point"},
        {CONTACT(other), CRATE, "no other body"},
        {CONTACT(other), GONE, "out of order"},
        {CONTACT(flags), 0x80, "flags"},
        {MANIFOLD(normal.y), 0, "normal"},
        {MANIFOLD(frozen_offset.x), INT64_MIN, "frozen pose"},
        {MANIFOLD(share_a), UNIT_ONE + 1, "share"},
        {CONTACT(normal_impulses[0]), -1, "impulse"},
    };
    for (size_t i = 0; i < COUNT_OF(forgeries); i++) {
        assert_forgery_refused(forgeries[i], RTK_DAMAGED_DATA);
    }
    assert_forgery_refused((forgery){SHAPE(kind), 9, "kind of shape"}, RTK_NEWER_FORMAT);
}

static snapshot without_record(size_t index) {
    snapshot cut = sound;
    byte_reader records = records_of_snapshot(sound.bytes, sound.size);
    size_t start = 0;
    for (size_t i = 0; i <= index; i++) {
        start = SNAPSHOT_HEADER_SIZE + records.position;
        next_stored_record(&records);
    }
    size_t end = SNAPSHOT_HEADER_SIZE + records.position;
    memcpy(cut.bytes + start, sound.bytes + end, sound.size - end);
    cut.size -= end - start;
    rtk_snapshot_seal(cut.bytes, cut.size);
    return cut;
}

START_TEST(a_missing_record_is_noticed) {
    snapshot cut = without_record(0);
    assert_refused(&cut, RTK_DAMAGED_DATA, "lacks its settings");
    cut = without_record(1);
    assert_refused(&cut, RTK_DAMAGED_DATA, "motion of body 1 in the snapshot: there is no such");
    cut = without_record(4);
    assert_refused(&cut, RTK_DAMAGED_DATA, "body 1 in the snapshot: it has no motion");
}

START_TEST(damage_with_a_fresh_checksum_is_refused_or_loads_exactly) {
    rtk_random random = rtk_random_stream(1, 0);
    uint32_t loaded = 0;
    const uint32_t rounds = 5000;
    for (uint32_t round = 0; round < rounds; round++) {
        snapshot bad = sound;
        for (uint32_t changes = round % 3 + 1; changes > 0; changes--) {
            uint32_t at = rtk_random_below(&random, (uint32_t)bad.size - SNAPSHOT_OVERHEAD);
            bad.bytes[SNAPSHOT_HEADER_SIZE + at] = (uint8_t)rtk_random_next(&random);
        }
        rtk_snapshot_seal(bad.bytes, bad.size);
        if (rtk_world_restore(target, bad.bytes, bad.size, NULL) == RTK_OK) {
            target_hash = load_little(bad.bytes + SNAPSHOT_HASH_AT, sizeof target_hash);
            loaded++;
        }
        assert_unchanged(target, target_hash);
    }
    ck_assert(loaded > rounds / 20 && loaded < rounds / 2);
}

typedef struct ration {
    uint32_t left;
    uint32_t held;
} ration;

static void *allocate_rationed(void *user, size_t size) {
    ration *memory = user;
    if (memory->left == 0) {
        return NULL;
    }
    memory->left--;
    memory->held++;
    return malloc(size);
}

static void release_rationed(void *user, void *block) {
    ration *memory = user;
    memory->held--;
    free(block);
}

START_TEST(a_restore_survives_the_failure_of_each_allocation) {
    rtk_status status = RTK_NO_MEMORY;
    uint32_t allowed = 0;
    for (; status == RTK_NO_MEMORY; allowed++) {
        ration memory = {UINT32_MAX, 0};
        rtk_world *world =
            empty_world(&(rtk_allocator){allocate_rationed, release_rationed, &memory});
        add_ball(world, 900);
        uint64_t hash = rtk_world_hash(world);
        memory.left = allowed;
        status = rtk_world_restore(world, sound.bytes, sound.size, NULL);
        memory.left = UINT32_MAX;
        if (status != RTK_OK) {
            assert_unchanged(world, hash);
        }
        rtk_world_destroy(world);
        ck_assert_uint_eq(memory.held, 0);
    }
    assert_ok(status);
    ck_assert_uint_gt(allowed, 2);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, foreign_and_newer_data_are_told_apart);
    tcase_add_test(tests, every_truncation_is_reported);
    tcase_add_test(tests, every_flipped_bit_is_refused);
    tcase_add_test(tests, a_malformed_record_is_refused);
    tcase_add_test(tests, a_value_outside_the_valid_range_is_named);
    tcase_add_test(tests, a_missing_record_is_noticed);
    tcase_add_test(tests, damage_with_a_fresh_checksum_is_refused_or_loads_exactly);
    tcase_add_test(tests, a_restore_survives_the_failure_of_each_allocation);
}
