/* What one line says, before it takes its place in the scene. */
#ifndef RETICK_ENGINE_SCENE_DRAFT_H
#define RETICK_ENGINE_SCENE_DRAFT_H

#include <retick/character.h>
#include <retick/contact_rules.h>
#include <retick/ragdoll.h>
#include <retick/vehicle.h>

#include "engine/scene/words.h"

/* Keys come in groups, and a keyword accepts some of the groups. */
enum {
    KEYS_NAME = 1 << 0,
    KEYS_WORLD = 1 << 1,
    KEYS_POSITION = 1 << 2,
    KEYS_BODY = 1 << 3,
    KEYS_MATERIAL = 1 << 4,
    KEYS_SHAPE = 1 << 5,
    KEYS_RADIUS = 1 << 6,
    KEYS_HEIGHT = 1 << 7,
    KEYS_HALF = 1 << 8,
    KEYS_CHARACTER = 1 << 9,
    KEYS_JOINT = 1 << 10,
    KEYS_AXIS = 1 << 11,
    KEYS_SPAN = 1 << 12,
    KEYS_CONTROL = 1 << 13,
    KEYS_CONE = 1 << 14,
    KEYS_DENSITY = 1 << 15,
    KEYS_ONE_BODY = 1 << 16, /* which the many bodies of a ragdoll cannot share */
    KEYS_RAGDOLL = 1 << 17,
    KEYS_ROTATION = 1 << 18,
    KEYS_ANCHOR = 1 << 19,
    KEYS_TARGET = 1 << 20,
    KEYS_TURNS = 1 << 21,
    KEYS_GEAR = 1 << 22,
    KEYS_GENERAL = 1 << 23,
    KEYS_BAKED = 1 << 24,
    KEYS_POINTS = 1 << 25,
    KEYS_VEHICLE = 1 << 26,
    KEYS_WHEEL = 1 << 27,
    KEYS_MATERIAL_PAIR = 1 << 28,
    KEYS_TWO_BODIES = 1 << 29,

    KEYS_POSE = KEYS_POSITION | KEYS_ROTATION
};

/* The keys whose presence matters, beyond their values. */
enum {
    GAVE_RADIUS = 1 << 0,
    GAVE_HEIGHT = 1 << 1,
    GAVE_HALF = 1 << 2,
    GAVE_ROT = 1 << 3,
    GAVE_TURN = 1 << 4,
    GAVE_MASS = 1 << 5,
    GAVE_DENSITY = 1 << 6,
    GAVE_GYRATION = 1 << 7,
    GAVE_MASS_FRAME = 1 << 8,
    GAVE_OWNER = 1 << 9,
    GAVE_A = 1 << 10,
    GAVE_B = 1 << 11,
    GAVE_ANCHOR = 1 << 12,
    GAVE_ANCHOR_B = 1 << 13,
    GAVE_LIMIT = 1 << 14,
    GAVE_REST = 1 << 15,
    GAVE_AXIS_B = 1 << 16,
    GAVE_RATIO = 1 << 17,
    GAVE_TARGET = 1 << 18,
    GAVE_FILE = 1 << 19,
    GAVE_POSITION = 1 << 20,
    GAVE_FRICTION = 1 << 21,
    GAVE_FIRST_MATERIAL = 1 << 22,
    GAVE_SECOND_MATERIAL = 1 << 23
};

/* A body by its place among the scene's bodies, or a bone by its place among the ragdolls' ids. */
typedef struct body_reference {
    uint32_t index;
    bool is_bone;
} body_reference;

/* A joint as text gives it: by points in the world, which become frames once its bodies exist. */
typedef struct scene_joint {
    rtk_joint_def def;
    body_reference a;
    body_reference b;
    rtk_vec3 anchor;
    rtk_vec3 anchor_b;
    rtk_vec3 axis;
    rtk_vec3 axis_b;
    uint32_t locks; /* of a general joint: a bit for each rtk_axis */
    uint32_t given;
    uint32_t item;
} scene_joint;

/* One axis of a general joint. */
typedef struct scene_axis {
    rtk_joint_axis settings;
    rtk_axis axis;
    uint32_t joint; /* its index in the scene */
    uint32_t item;
} scene_axis;

/* The humanoid. The mass in `def` is that of the whole. */
typedef struct scene_ragdoll {
    rtk_body_def def;
    rtk_shape_def material;
    rtk_muscle muscle; /* that holds its rest pose, unless `hertz` is 0 */
    fix16_t height;
    uint32_t item;
} scene_ragdoll;

typedef struct scene_character {
    rtk_character_settings settings;
    rtk_vec3 up; /* zero unless it is given */
} scene_character;

typedef struct scene_vehicle {
    rtk_vehicle_settings settings;
    rtk_vehicle_controls controls;
    uint32_t first_wheel;
    uint32_t wheel_count;
    uint32_t item;
} scene_vehicle;

typedef struct scene_combine {
    rtk_combine friction;
    rtk_combine restitution;
} scene_combine;

typedef struct draft {
    rtk_scene_item item;
    rtk_world_settings world;
    rtk_body_def body;
    rtk_shape_def shape;
    scene_character character;
    scene_joint joint;
    scene_ragdoll ragdoll;
    scene_vehicle vehicle;
    rtk_wheel wheel;
    rtk_surface surface;
    int32_t dominance;
    rtk_material_pair materials;
    scene_combine combine;
    uint32_t variant; /* which shape, joint or axis the keyword names */
    const char *body_a;
    const char *body_b;
    const char *file; /* of baked geometry */
    const char *points;
    uint32_t given;
} draft;

/* Reads the line's own keys into a draft that holds their defaults. Properties are passed over. */
bool rtk_draft_read(draft *line, uint32_t groups, const line_words *words, const place *at);

/* Refuses a line that lacks one of the `needed` keys. */
bool rtk_draft_require(const draft *line, uint32_t needed, const char *keyword, const place *at);

static inline bool is_property(const char *key) {
    while (*key != '\0' && *key != '.') {
        key++;
    }
    return *key == '.';
}

#endif
