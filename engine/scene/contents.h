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
    ARRAY(rtk_character_settings) characters;
    ARRAY(scene_joint) joints;
    ARRAY(scene_axis) axes;
    ARRAY(scene_ragdoll) ragdolls;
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

/* Builds a world and throws it away, so that the engine itself judges every value. */
bool rtk_scene_try(const rtk_scene *scene, place at);

#endif
