/* The inside of a scene. */
#ifndef RETICK_ENGINE_SCENE_CONTENTS_H
#define RETICK_ENGINE_SCENE_CONTENTS_H

#include "engine/base/id_map.h"
#include "engine/base/memory.h"
#include "engine/scene/draft.h"
#include "engine/shape/baked_set.h"

typedef struct scene_body {
    rtk_body_def def;
    uint32_t item;
    uint32_t first_shape;
    uint32_t shape_count;
    uint32_t character; /* its index in `characters`, or NO_SLOT */
} scene_body;

/* What a line says that a body's or a shape's definition has no room for. */
typedef struct scene_rules {
    rtk_surface surface;
    int32_t dominance; /* 0 on the line of a further shape */
    uint32_t shape;    /* NO_SLOT if the line makes none */
    uint32_t item;
} scene_rules;

typedef struct scene_material_pair {
    rtk_material_pair pair;
    uint32_t item;
} scene_material_pair;

typedef struct scene_ignore {
    body_reference a;
    body_reference b;
    uint32_t item;
} scene_ignore;

enum {
    IDS_PER_RAGDOLL = 2 * RTK_HUMANOID_BONES - 1 /* its bones, and their joints */
};

struct rtk_scene {
    rtk_allocator allocator;
    const char *file;
    rtk_world_settings settings;
    uint32_t world_line; /* 0 if there is none */
    ARRAY(rtk_scene_item) items;
    ARRAY(scene_body) bodies;
    ARRAY(rtk_shape_def) shapes;
    ARRAY(scene_character) characters;
    ARRAY(scene_joint) joints;
    ARRAY(scene_axis) axes;
    ARRAY(scene_ragdoll) ragdolls;
    ARRAY(scene_vehicle) vehicles;
    ARRAY(rtk_wheel) wheels;
    ARRAY(scene_rules) rules;
    ARRAY(scene_material_pair) material_pairs;
    ARRAY(scene_ignore) ignores;
    scene_combine combine;
    ARRAY(void *) blocks; /* of names and properties */
    id_map item_of_name;
    baked_set geometry;
};

/* An empty scene, or null. */
rtk_scene *rtk_scene_new(const rtk_allocator *allocator, const char *file);

/* Appends an item, with copies of its name and of the properties among `words`. */
bool rtk_scene_add_item(rtk_scene *scene, rtk_scene_item item, const line_words *words,
                        const place *at);

/* The ragdoll's table of bones. Fails as rtk_humanoid() does. */
rtk_status rtk_scene_bones(const scene_ragdoll *ragdoll, rtk_bone bones[RTK_HUMANOID_BONES]);

/* In a new world. */
static inline rtk_id id_of_reference(const rtk_scene *scene, body_reference body) {
    return 1 + (body.is_bone ? (rtk_id)scene->bodies.count + scene->joints.count : 0) + body.index;
}

/* Builds a world and throws it away, so that the engine itself judges every value. */
bool rtk_scene_try(const rtk_scene *scene, place at);

#endif
