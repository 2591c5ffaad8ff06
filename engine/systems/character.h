/* A character's record, and its part in the step. */
#ifndef RETICK_ENGINE_SYSTEMS_CHARACTER_H
#define RETICK_ENGINE_SYSTEMS_CHARACTER_H

#include <retick/character.h>

#include "engine/world/world.h"

typedef struct character_record {
    fix16_t max_slope;
    fix16_t step_height;
    fix16_t acceleration;
    fix16_t air_acceleration;

    fix16_t walk_x;
    fix16_t walk_z;
    fix16_t jump; /* the speed of a jump in the next step, or 0 */

    /* The step writes these. */
    uint16_t footing; /* rtk_footing */
    uint16_t ground_shape;
    rtk_id ground;
    vec3 ground_normal; /* unit */
    fix16_t ground_spin;
    rtk_fine3 ground_velocity;
    rtk_fine climb;   /* the upward speed that it was given on the ground; more means a launch */
    rtk_fine3 thrust; /* the velocity that its feet gave it against a dynamic body */

    vec3 up;        /* unit; or zero for +y, under the world's gravity as it is */
    fix16_t walk_y; /* 0 while `up` is zero */
    fix16_t full_grip;
    uint32_t knocked_frames;
} character_record;

_Static_assert(sizeof(character_record) == 136, "a record has no padding");

bool rtk_character_settings_are_valid(const character_record *record);
bool rtk_character_speeds_are_valid(const character_record *record);

static inline bool has_own_up(const character_record *record) {
    return !fine3_is_zero(vec3_widen(record->up));
}

static inline vec3 up_of(const character_record *record) {
    return has_own_up(record) ? record->up : (vec3){0, UNIT_ONE, 0};
}

/* Fails as the public calls do for an id that is no character's. */
rtk_status rtk_character_read(const rtk_world *world, rtk_id id, character_record *record);

/* Within a transaction: stores the record if it is new or differs. False if memory runs out. */
bool rtk_character_write(rtk_world *world, rtk_id id, const character_record *record);

/* A game may change a character's body into one that is not. */
bool rtk_is_steerable(const body_record *body);

/* Steers every character for the coming frame. False if memory runs out. */
bool rtk_steer_characters(rtk_world *world);

extern const record_description rtk_character_description;
extern const world_system rtk_character_system;

#endif
