/* A character's record: its valid range, its description, and its entry in the table of systems. */
#include <string.h>

#include "engine/systems/character.h"
#include "engine/world/materials.h"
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

bool rtk_character_settings_are_valid(const character_record *record) {
    return within(record->max_slope, 0, STEEPEST_SLOPE) &&
           within(record->step_height, 0, HIGHEST_STEP) &&
           within(record->acceleration, 0, TOP_ACCELERATION) &&
           within(record->air_acceleration, 0, TOP_ACCELERATION) &&
           within(record->full_grip, 0, MOST_FRICTION);
}

bool rtk_character_speeds_are_valid(const character_record *record) {
    return within(record->walk_x, -TOP_SPEED, TOP_SPEED) &&
           within(record->walk_y, -TOP_SPEED, TOP_SPEED) &&
           within(record->walk_z, -TOP_SPEED, TOP_SPEED) && within(record->jump, 0, TOP_SPEED);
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

/* The ground may have been destroyed since, so it is not looked up. */
static record_fault check_character(const store *records, uint64_t key, void *bytes) {
    const character_record *record = bytes;
    if (store_find(records, RECORD_BODY, key) == NULL) {
        return damaged("its body does not exist");
    }
    if (!rtk_character_settings_are_valid(record)) {
        return damaged("a setting is out of range");
    }
    if (!rtk_character_speeds_are_valid(record) ||
        !fine3_within(record->ground_velocity, MAX_SPEED) ||
        !within(record->climb, -MAX_SPEED, MAX_SPEED) || !fine3_within(record->thrust, MAX_SPEED)) {
        return damaged("a speed is out of range");
    }
    if (record->footing > RTK_FOOTING_STEEP) {
        return too_new("its footing is unknown");
    }
    if (record->footing != RTK_FOOTING_AIR && !rtk_is_unit_vector(record->ground_normal)) {
        return damaged("its ground's normal is not a unit vector");
    }
    if (has_own_up(record) && !rtk_is_unit_vector(record->up)) {
        return damaged("its up is not a unit vector");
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
    RTK_SCALED_FIELD(character_record, up, RTK_FIELD_VEC3, UNIT_BITS),
    RTK_FIELD(character_record, walk_y, RTK_FIELD_FIX16),
    RTK_FIELD(character_record, full_grip, RTK_FIELD_FIX16),
    RTK_FIELD(character_record, knocked_frames, RTK_FIELD_U32),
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
    memset((uint8_t *)&record + first, 0, offsetof(character_record, up) - first);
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
