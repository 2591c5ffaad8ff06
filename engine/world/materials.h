/* The friction and restitution between two materials. */
#ifndef RETICK_ENGINE_WORLD_MATERIALS_H
#define RETICK_ENGINE_WORLD_MATERIALS_H

#include <retick/contact_rules.h>

#include "engine/shape/shape.h"
#include "engine/state/records.h"

/* One side of a contact. */
typedef struct material {
    fix16_t friction;
    fix16_t restitution;
    uint32_t number;
} material;

typedef struct combined_material {
    unit friction;
    unit restitution;
} combined_material;

/* From the world's pair of the two materials, or else by its ways to combine. */
combined_material rtk_combine_materials(const settings_record *settings, material a, material b);

/* What feet grip: the ground's own friction, unless the two materials are a pair. */
fix16_t rtk_friction_underfoot(const settings_record *settings, material feet, material ground);

/* Checks the pairs and the ways to combine, and gives the settings their stamp. */
rtk_status rtk_materials_derive(settings_record *settings);

material rtk_material_of_baked(const shape_record *shape, uint32_t part);

/* Any part of a mesh or a height field will do, even one that it no longer has. */
static inline material material_of_part(const shape_record *shape, uint32_t part) {
    return shape->cache.baked != NULL
               ? rtk_material_of_baked(shape, part)
               : (material){shape->friction, shape->restitution, (uint32_t)shape->rules.material};
}

#endif
