/* The calls on a character, and the description of its record. */
#include "engine/systems/character.h"

#include <string.h>

#include <retick/scalar.h>

#include "engine/query/search.h"
#include "engine/world/motion.h"

enum {
    STEEPEST_SLOPE = RTK_DEGREES(80),
    HIGHEST_STEP = RTK_INT(10),
    TOP_ACCELERATION = RTK_INT(1000),
    TOP_SPEED = RTK_INT(RTK_MAX_SPEED),

    GROUND_COLOR = 0xFFFFFF,
    STEEP_COLOR = 0xFF60C0,
    NORMAL_LENGTH = FINE_ONE * 3 / 2, /* enough to show above a person's head */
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

static bool settings_are_valid(const character_record *record) {
    return within(record->max_slope, 0, STEEPEST_SLOPE) &&
           within(record->step_height, 0, HIGHEST_STEP) &&
           within(record->acceleration, 0, TOP_ACCELERATION) &&
           within(record->air_acceleration, 0, TOP_ACCELERATION);
}

static bool speeds_are_valid(const character_record *record) {
    return within(record->walk_x, -TOP_SPEED, TOP_SPEED) &&
           within(record->walk_z, -TOP_SPEED, TOP_SPEED) && within(record->jump, 0, TOP_SPEED);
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

static rtk_status take_settings(const rtk_character_settings *settings, character_record *record) {
    if (settings == NULL || !reserved_is_zero(settings)) {
        return RTK_BAD_ARGUMENT;
    }
    record->max_slope = settings->max_slope;
    record->step_height = settings->step_height;
    record->acceleration = settings->acceleration;
    record->air_acceleration = settings->air_acceleration;
    return settings_are_valid(record) ? RTK_OK : RTK_BAD_CHARACTER;
}

static rtk_status read_record(const rtk_world *world, rtk_id id, character_record *record) {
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

bool rtk_character_write(rtk_world *world, rtk_id id, const character_record *record) {
    const character_record *stored = store_find(&world->records, RECORD_CHARACTER, id);
    if (stored != NULL && memcmp(stored, record, sizeof *record) == 0) {
        return true;
    }
    character_record *fresh = rtk_edit(world, RECORD_CHARACTER, id, sizeof *fresh);
    if (fresh != NULL) {
        *fresh = *record;
    }
    return fresh != NULL;
}

static rtk_status commit(rtk_world *world, rtk_id id, const character_record *record) {
    if (!speeds_are_valid(record)) {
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
    rtk_status status = settings != NULL ? read_record(world, id, &record) : RTK_BAD_ARGUMENT;
    if (status == RTK_OK) {
        *settings = (rtk_character_settings){.max_slope = record.max_slope,
                                             .step_height = record.step_height,
                                             .acceleration = record.acceleration,
                                             .air_acceleration = record.air_acceleration};
    }
    return status;
}

rtk_status rtk_character_set_settings(rtk_world *world, rtk_id id,
                                      const rtk_character_settings *settings) {
    character_record record;
    rtk_status status = read_record(world, id, &record);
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
    rtk_status status = read_record(world, id, &record);
    record.walk_x = velocity.x;
    record.walk_z = velocity.z;
    return status == RTK_OK ? commit(world, id, &record) : status;
}

rtk_status rtk_character_jump(rtk_world *world, rtk_id id, fix16_t speed) {
    character_record record;
    rtk_status status = read_record(world, id, &record);
    record.jump = speed;
    return status == RTK_OK ? commit(world, id, &record) : status;
}

rtk_status rtk_character_get_state(const rtk_world *world, rtk_id id, rtk_character_state *state) {
    character_record record;
    rtk_status status = state != NULL ? read_record(world, id, &record) : RTK_BAD_ARGUMENT;
    if (status == RTK_OK) {
        *state = (rtk_character_state){.footing = (rtk_footing)record.footing,
                                       .ground_shape = record.ground_shape,
                                       .ground = record.ground,
                                       .ground_normal = unit_to_fix16(record.ground_normal),
                                       .ground_velocity = fine3_to_fix16(record.ground_velocity),
                                       .ground_spin = record.ground_spin,
                                       .walk = {record.walk_x, 0, record.walk_z}};
    }
    return status;
}

/* The ground may have been destroyed since, so it is not looked up. */
static record_fault check_character(const store *records, uint64_t key, void *bytes) {
    const character_record *record = bytes;
    if (store_find(records, RECORD_BODY, key) == NULL) {
        return damaged("its body does not exist");
    }
    if (!settings_are_valid(record)) {
        return damaged("a setting is out of range");
    }
    if (!speeds_are_valid(record) || !fine3_within(record->ground_velocity, MAX_SPEED) ||
        !within(record->climb, -MAX_SPEED, MAX_SPEED) || !fine3_within(record->thrust, MAX_SPEED)) {
        return damaged("a speed is out of range");
    }
    if (record->footing > RTK_FOOTING_STEEP) {
        return too_new("its footing is unknown");
    }
    if (record->footing != RTK_FOOTING_AIR && !rtk_is_unit_vector(record->ground_normal)) {
        return damaged("its ground's normal is not a unit vector");
    }
    return no_fault();
}

static const rtk_field members[] = {
    RTK_FIELD(character_record, max_slope, RTK_FIELD_FIX16),
    RTK_FIELD(character_record, step_height, RTK_FIELD_FIX16),
    RTK_FIELD(character_record, acceleration, RTK_FIELD_FIX16),
    RTK_FIELD(character_record, air_acceleration, RTK_FIELD_FIX16),
    RTK_FIELD(character_record, walk_x, RTK_FIELD_FIX16),
    RTK_FIELD(character_record, walk_z, RTK_FIELD_FIX16),
    RTK_FIELD(character_record, jump, RTK_FIELD_FIX16),
    RTK_FIELD(character_record, footing, RTK_FIELD_U16),
    RTK_FIELD(character_record, ground_shape, RTK_FIELD_U16),
    RTK_FIELD(character_record, ground, RTK_FIELD_ID),
    RTK_SCALED_FIELD(character_record, ground_normal, RTK_FIELD_VEC3, UNIT_BITS),
    RTK_FIELD(character_record, ground_spin, RTK_FIELD_FIX16),
    RTK_FIELD(character_record, ground_velocity, RTK_FIELD_FINE3),
    RTK_SCALED_FIELD(character_record, climb, RTK_FIELD_I64, FINE_BITS),
    RTK_FIELD(character_record, thrust, RTK_FIELD_FINE3),
};

const record_description rtk_character_description = {
    .name = "character",
    .key_name = "body",
    .head = {.fields = RTK_FIELDS(character_record, members)},
    .check = check_character,
};

static bool remove_character(rtk_world *world, rtk_id id) {
    return rtk_store_remove(&world->records, RECORD_CHARACTER, id);
}

/* Or it would keep the velocity of a platform that is now far away, and cling to what lies below.
 */
static bool forget_ground(rtk_world *world, rtk_id id) {
    character_record record =
        *(const character_record *)store_find(&world->records, RECORD_CHARACTER, id);
    const size_t first = offsetof(character_record, footing);
    memset((uint8_t *)&record + first, 0, sizeof record - first);
    return rtk_character_write(world, id, &record);
}

/* The normal of the ground under each, from its centre, in the colour of its footing. */
static void draw_footings(const rtk_world *world, const rtk_drawer *drawer) {
    if ((drawer->flags & RTK_DRAW_CONTACTS) == 0 || drawer->line == NULL) {
        return;
    }
    FOR_EACH_SLOT (slot, &world->records.columns[RECORD_CHARACTER].live) {
        const character_record *record = store_at(&world->records, RECORD_CHARACTER, slot);
        const body_entry *entry = body_at(world, slot);
        if (record->footing != RTK_FOOTING_AIR && entry->enabled) {
            rtk_fine3 from = entry->motion->center;
            rtk_fine3 to = fine3_add(from, fine3_along(record->ground_normal, NORMAL_LENGTH));
            drawer->line(drawer->user, fine3_to_fix16(from), fine3_to_fix16(to),
                         record->footing == RTK_FOOTING_GROUND ? GROUND_COLOR : STEEP_COLOR);
        }
    }
}

const world_system rtk_character_system = {
    .kind = RECORD_CHARACTER,
    .description = &rtk_character_description,
    .stages = {[BEFORE_PASSES] = rtk_steer_characters},
    .body_destroyed = remove_character,
    .body_teleported = forget_ground,
    .draw = draw_footings,
};
