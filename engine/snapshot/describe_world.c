/* The records that belong to no body: settings, the frame, id counters and random streams. */
#include <retick/contact_rules.h>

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
    RTK_FIELD(settings_record, friction_combine, RTK_FIELD_U8),
    RTK_FIELD(settings_record, restitution_combine, RTK_FIELD_U8),
    RTK_FIELD(settings_record, pair_count, RTK_FIELD_U16),
};

static const rtk_field pair_members[] = {
    RTK_FIELD(pair_record, lower, RTK_FIELD_U32),
    RTK_FIELD(pair_record, higher, RTK_FIELD_U32),
    RTK_FIELD(pair_record, friction, RTK_FIELD_FIX16),
    RTK_FIELD(pair_record, restitution, RTK_FIELD_FIX16),
};

static const record_part pair_part = {.fields = RTK_FIELDS(pair_record, pair_members)};

static uint32_t count_pairs(const void *record) {
    return ((const settings_record *)record)->pair_count;
}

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
    .head = {RTK_FIELDS(settings_record, settings_members), &pair_part, "material_pairs",
             count_pairs, RTK_MAX_MATERIAL_PAIRS},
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
