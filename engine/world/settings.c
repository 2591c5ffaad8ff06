#include <string.h>

#include "engine/world/edit.h"
#include "engine/world/materials.h"

enum {
    LEAST_HZ = 10,
    SUBSTEP_RATE = 240, /* at least */
    MOST_SUBSTEPS = 7,  /* in one pass: their travel must fit 32 bits */
    MOST_GRAVITY = 1000,
};

static int32_t divide_up(int32_t a, int32_t b) {
    return (a + b - 1) / b;
}

static settings_cache timing_of(int32_t hz) {
    int32_t wanted = divide_up(SUBSTEP_RATE, hz);
    settings_cache timing = {.passes = divide_up(wanted, MOST_SUBSTEPS)};
    timing.substeps = divide_up(wanted, timing.passes);
    timing.pass_rate = hz * timing.passes;
    timing.substep_rate = timing.pass_rate * timing.substeps;
    timing.pass_time = (unit)divide_rounded(UNIT_ONE, timing.pass_rate);
    timing.substep_time =
        (int32_t)divide_rounded(INT64_C(1) << SUBSTEP_TIME_BITS, timing.substep_rate);
    return timing;
}

rtk_status rtk_settings_derive(settings_record *settings) {
    const fix16_t top_speed = RTK_MAX_SPEED * fix16_one;
    if (!within(settings->hz, LEAST_HZ, SUBSTEP_RATE)) {
        return RTK_BAD_TICK_RATE;
    }
    if (!fine3_within(fine3_from_fix16(settings->gravity), (rtk_fine)MOST_GRAVITY * FINE_ONE)) {
        return RTK_BAD_GRAVITY;
    }
    if (!within(settings->sleep_speed, 0, top_speed) ||
        !within(settings->hit_speed, 0, top_speed)) {
        return RTK_BAD_SPEED;
    }
    if (settings->max_bodies > RTK_MAX_BODIES || settings->sleep > 1 || settings->continuous > 1) {
        return RTK_BAD_ARGUMENT;
    }
    settings->cache = timing_of((int32_t)settings->hz);
    rtk_fine3 gravity = fine3_from_fix16(settings->gravity);
    settings->cache.substep_fall = rtk_substep_gain(gravity, &settings->cache);
    settings->cache.mean_fall = rtk_mean_gain(gravity, &settings->cache);
    return rtk_materials_derive(settings);
}

rtk_world_settings rtk_world_get_settings(const rtk_world *world) {
    const settings_record *settings = world->index.settings;
    return (rtk_world_settings){
        .seed = settings->seed,
        .gravity = settings->gravity,
        .hz = settings->hz,
        .max_bodies = settings->max_bodies,
        .sleep_speed = settings->sleep_speed,
        .hit_speed = settings->hit_speed,
        .sleep = settings->sleep != 0,
        .continuous = settings->continuous != 0,
    };
}

/* Every moving body's reach depends on the settings. */
static bool refresh_bodies(rtk_world *world, const settings_record *settings) {
    FOR_EACH_SLOT (slot, &world->records.columns[RECORD_BODY].live) {
        const body_record *body = body_at(world, slot)->body;
        if (body->type == RTK_BODY_STATIC) {
            continue;
        }
        motion_record *motion = rtk_edit_motion(world, slot);
        if (motion == NULL) {
            return false;
        }
        rtk_rouse(motion, body);
        rtk_motion_derive(motion, body_at(world, slot)->forces, body, settings);
    }
    return true;
}

static bool refresh_retired(rtk_world *world, const settings_record *settings) {
    store *records = &world->records;
    FOR_EACH_SLOT (slot, &records->columns[RECORD_RETIRED_MOTION].live) {
        size_t size = block_size(store_at(records, RECORD_RETIRED_MOTION, slot));
        motion_record *motion =
            rtk_edit(world, RECORD_RETIRED_MOTION, store_key(records, slot), size);
        if (motion == NULL) {
            return false;
        }
        rtk_motion_derive(motion, NULL, store_at(records, RECORD_RETIRED_BODY, slot), settings);
    }
    return true;
}

settings_record *rtk_edit_settings(rtk_world *world) {
    const settings_record *present = world->index.settings;
    return rtk_edit(world, RECORD_SETTINGS, 0,
                    settings_size(present != NULL ? present->pair_count : 0));
}

rtk_status rtk_adopt_settings(rtk_world *world, settings_record *edited) {
    rtk_status status = edited != NULL ? rtk_settings_derive(edited) : RTK_NO_MEMORY;
    const settings_record *present = world->index.settings;
    if (status != RTK_OK || (present != NULL && block_size(present) == block_size(edited) &&
                             memcmp(present, edited, block_size(edited)) == 0)) {
        return status;
    }
    return done_if(refresh_bodies(world, edited) && refresh_retired(world, edited));
}

rtk_status rtk_world_set_settings(rtk_world *world, const rtk_world_settings *settings) {
    if (settings == NULL || !reserved_is_zero(settings)) {
        return RTK_BAD_ARGUMENT;
    }
    transaction work = rtk_begin(world);
    settings_record *edited = rtk_edit_settings(world);
    if (edited != NULL) {
        edited->seed = settings->seed;
        edited->gravity = settings->gravity;
        edited->hz = settings->hz;
        edited->max_bodies = settings->max_bodies;
        edited->sleep_speed = settings->sleep_speed;
        edited->hit_speed = settings->hit_speed;
        edited->sleep = settings->sleep;
        edited->continuous = settings->continuous;
    }
    return rtk_finish(world, work, rtk_adopt_settings(world, edited));
}
