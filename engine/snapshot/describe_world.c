/* The records that belong to no body: settings, the frame, id counters and random streams. */
#include "engine/snapshot/descriptions.h"
#include "engine/world/world.h"

/* Leaves room to count on for ever, and to subtract frames as signed numbers. */
#define LAST_FRAME (UINT64_C(1) << 62)

static const rtk_field settings_members[] = {
    RTK_FIELD(settings_record, seed, RTK_FIELD_U64),
    RTK_FIELD(settings_record, gravity, RTK_FIELD_VEC3),
    RTK_FIELD(settings_record, hz, RTK_FIELD_U32),
    RTK_FIELD(settings_record, max_bodies, RTK_FIELD_U32),
    RTK_FIELD(settings_record, sleep_speed, RTK_FIELD_FIX16),
    RTK_FIELD(settings_record, hit_speed, RTK_FIELD_FIX16),
    RTK_FIELD(settings_record, sleep, RTK_FIELD_U16),
    RTK_FIELD(settings_record, continuous, RTK_FIELD_U16),
};

static const rtk_field number_members[] = {
    RTK_FIELD(number_record, value, RTK_FIELD_U64),
};

static record_fault check_settings(const store *records, uint64_t key, void *record) {
    (void)records;
    (void)key;
    return fault_of(rtk_settings_derive(record));
}

static record_fault check_frame(const store *records, uint64_t key, void *record) {
    (void)records;
    (void)key;
    const number_record *frame = record;
    return frame->value <= LAST_FRAME ? no_fault() : damaged("it is too high");
}

static record_fault check_counter(const store *records, uint64_t key, void *record) {
    (void)records;
    const number_record *counter = record;
    bool fits = key <= RTK_MAX_SEATS && counter->value >> RTK_ID_COUNTER_BITS == 0;
    return fits ? no_fault() : damaged("it does not fit in an id");
}

static record_fault check_random(const store *records, uint64_t key, void *record) {
    (void)records;
    (void)key;
    (void)record;
    return no_fault();
}

const record_description rtk_settings_description = {
    .name = "settings",
    .head = {.fields = RTK_FIELDS(settings_record, settings_members)},
    .check = check_settings,
};

const record_description rtk_frame_description = {
    .name = "frame",
    .head = {.fields = RTK_FIELDS(number_record, number_members)},
    .check = check_frame,
};

const record_description rtk_counter_description = {
    .name = "counter",
    .key_name = "creator",
    .head = {.fields = RTK_FIELDS(number_record, number_members)},
    .check = check_counter,
};

const record_description rtk_random_description = {
    .name = "random",
    .key_name = "purpose",
    .head = {.fields = RTK_FIELDS(number_record, number_members)},
    .check = check_random,
};
