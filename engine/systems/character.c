/* The public calls on a character. */
#include "engine/systems/character.h"

#include <string.h>

#include <retick/scalar.h>

#include "engine/query/search.h"
#include "engine/world/edit.h"

enum {
    LONGEST_KNOCK = 600 /* seconds */
};

rtk_character_def rtk_character_defaults(void) {
    rtk_character_def def = {
        .body = rtk_body_defaults(),
        .shape = rtk_capsule(RTK_MILLI(300), RTK_MILLI(600)),
        .settings = {.max_slope = RTK_DEGREES(45),
                     .step_height = RTK_MILLI(350),
                     .acceleration = RTK_INT(40),
                     .air_acceleration = RTK_INT(8)},
    };
    def.body.properties.mass = RTK_WIDE_INT(80);
    def.body.properties.locks = RTK_LOCK_SPIN;
    def.shape.friction = 0;
    return def;
}

static bool is_upright(rtk_quat rotation) {
    return rotation.x == 0 && rotation.z == 0;
}

static bool suits_a_character(const rtk_body_def *body, const rtk_shape_def *shape) {
    return body->properties.type == RTK_BODY_DYNAMIC &&
           (body->properties.locks & RTK_LOCK_SPIN) == RTK_LOCK_SPIN &&
           is_upright(body->pose.rotation) && shape->geometry.kind == RTK_SHAPE_CAPSULE &&
           is_upright(shape->pose.rotation) && !shape->sensor && shape->friction == 0;
}

bool rtk_is_steerable(const body_record *body) {
    return is_free(body) && body->shape_count > 0 && body->shapes[0].kind == RTK_SHAPE_CAPSULE &&
           !body->shapes[0].sensor;
}

static rtk_status take_settings(const rtk_character_settings *settings, character_record *record) {
    if (settings == NULL || settings->unused != 0 || !reserved_is_zero(settings)) {
        return RTK_BAD_ARGUMENT;
    }
    record->max_slope = settings->max_slope;
    record->step_height = settings->step_height;
    record->acceleration = settings->acceleration;
    record->air_acceleration = settings->air_acceleration;
    record->full_grip = settings->full_grip;
    return rtk_character_settings_are_valid(record) ? RTK_OK : RTK_BAD_CHARACTER;
}

rtk_status rtk_character_read(const rtk_world *world, rtk_id id, character_record *record) {
    if (world == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    const character_record *stored = store_find(&world->records, RECORD_CHARACTER, id);
    if (stored == NULL) {
        return rtk_body_exists(world, id) ? RTK_WRONG_BODY_TYPE : RTK_UNKNOWN_BODY;
    }
    *record = *stored;
    return RTK_OK;
}

static rtk_status commit(rtk_world *world, rtk_id id, const character_record *record) {
    if (!rtk_character_speeds_are_valid(record)) {
        return RTK_BAD_SPEED;
    }
    transaction work = rtk_begin(world);
    return rtk_finish(world, work, rtk_character_write(world, id, record) ? RTK_OK : RTK_NO_MEMORY);
}

rtk_status rtk_character_create(rtk_world *world, const rtk_character_def *def, rtk_id *id) {
    if (world == NULL || def == NULL || !reserved_is_zero(def)) {
        return RTK_BAD_ARGUMENT;
    }
    character_record record = {0};
    rtk_status status = take_settings(&def->settings, &record);
    if (status != RTK_OK) {
        return status;
    }
    if (!suits_a_character(&def->body, &def->shape)) {
        return RTK_BAD_CHARACTER;
    }
    transaction work = rtk_begin(world);
    rtk_id body = 0;
    status = rtk_body_create(world, &def->body, &def->shape, 1, &body);
    status = rtk_finish(world, work, status == RTK_OK ? commit(world, body, &record) : status);
    if (status == RTK_OK && id != NULL) {
        *id = body;
    }
    return status;
}

bool rtk_character_exists(const rtk_world *world, rtk_id id) {
    return world != NULL && store_find(&world->records, RECORD_CHARACTER, id) != NULL;
}

rtk_status rtk_character_get_settings(const rtk_world *world, rtk_id id,
                                      rtk_character_settings *settings) {
    character_record record;
    rtk_status status =
        settings != NULL ? rtk_character_read(world, id, &record) : RTK_BAD_ARGUMENT;
    if (status == RTK_OK) {
        *settings = (rtk_character_settings){.max_slope = record.max_slope,
                                             .step_height = record.step_height,
                                             .acceleration = record.acceleration,
                                             .air_acceleration = record.air_acceleration,
                                             .full_grip = record.full_grip};
    }
    return status;
}

rtk_status rtk_character_set_settings(rtk_world *world, rtk_id id,
                                      const rtk_character_settings *settings) {
    character_record record;
    rtk_status status = rtk_character_read(world, id, &record);
    if (status == RTK_OK) {
        status = take_settings(settings, &record);
    }
    if (status != RTK_OK) {
        return status;
    }
    const character_record *stored = store_find(&world->records, RECORD_CHARACTER, id);
    bool changed = memcmp(stored, &record, sizeof record) != 0;
    transaction work = rtk_begin(world);
    status = commit(world, id, &record);
    return rtk_finish(world, work, status == RTK_OK && changed ? rtk_body_wake(world, id) : status);
}

rtk_status rtk_character_walk(rtk_world *world, rtk_id id, rtk_vec3 velocity) {
    character_record record;
    rtk_status status = rtk_character_read(world, id, &record);
    if (status != RTK_OK) {
        return status;
    }
    record.walk_x = velocity.x;
    record.walk_y = has_own_up(&record) ? velocity.y : 0;
    record.walk_z = velocity.z;
    return commit(world, id, &record);
}

rtk_status rtk_character_jump(rtk_world *world, rtk_id id, fix16_t speed) {
    character_record record;
    rtk_status status = rtk_character_read(world, id, &record);
    record.jump = speed;
    return status == RTK_OK ? commit(world, id, &record) : status;
}

static rtk_status add_velocity(rtk_world *world, rtk_id id, rtk_fine3 velocity) {
    uint32_t slot = find_body_slot(world, id);
    const body_entry *entry = body_at(world, slot);
    motion_record motion = *entry->motion;
    if (!is_free(entry->body)) {
        return RTK_OK;
    }
    motion.velocity = fine3_add(motion.velocity, velocity);
    rtk_limit_motion(&motion, entry->body);
    rtk_rouse(&motion, entry->body);
    return rtk_put_motion(world, slot, &motion, false);
}

rtk_status rtk_character_knock(rtk_world *world, rtk_id id, rtk_vec3 velocity, fix16_t seconds) {
    character_record record;
    rtk_status status = rtk_character_read(world, id, &record);
    if (status != RTK_OK || !within(seconds, 0, RTK_INT(LONGEST_KNOCK))) {
        return status != RTK_OK ? status : RTK_BAD_CHARACTER;
    }
    if (!fine3_within(fine3_from_fix16(velocity), MAX_SPEED)) {
        return RTK_BAD_SPEED;
    }
    int64_t frames = rtk_mul_shift(seconds, world->index.settings->hz, FIX16_BITS);
    record.knocked_frames = (uint32_t)max64(record.knocked_frames, frames);
    transaction work = rtk_begin(world);
    status = commit(world, id, &record);
    return rtk_finish(world, work,
                      status == RTK_OK ? add_velocity(world, id, fine3_from_fix16(velocity))
                                       : status);
}

rtk_status rtk_character_get_state(const rtk_world *world, rtk_id id, rtk_character_state *state) {
    character_record record;
    rtk_status status = state != NULL ? rtk_character_read(world, id, &record) : RTK_BAD_ARGUMENT;
    if (status == RTK_OK) {
        *state = (rtk_character_state){.footing = (rtk_footing)record.footing,
                                       .ground_shape = record.ground_shape,
                                       .ground = record.ground,
                                       .ground_normal = unit_to_fix16(record.ground_normal),
                                       .ground_velocity = fine3_to_fix16(record.ground_velocity),
                                       .ground_spin = record.ground_spin,
                                       .walk = {record.walk_x, record.walk_y, record.walk_z},
                                       .up = unit_to_fix16(up_of(&record)),
                                       .knocked_frames = record.knocked_frames};
    }
    return status;
}
