/* What the rules of a shape's surface mean for a contact. */
#ifndef RETICK_ENGINE_WORLD_SURFACE_H
#define RETICK_ENGINE_WORLD_SURFACE_H

#include "engine/world/index.h"

/* One side of a contact. */
typedef struct touching_part {
    const body_entry *entry;
    uint32_t shape;
    uint32_t part;
} touching_part;

static inline bool is_one_way(const shape_record *shape) {
    rtk_vec3 side = shape->rules.solid_side;
    return (side.x | side.y | side.z) != 0;
}

static inline bool is_conveyor(const shape_record *shape) {
    rtk_vec3 velocity = shape->rules.velocity;
    return (velocity.x | velocity.y | velocity.z) != 0;
}

/* A shape's surface velocity, in world axes. */
rtk_fine3 rtk_surface_velocity(const body_entry *entry, uint32_t shape);

/* The part of that which lies in the plane of a contact. */
rtk_fine3 rtk_surface_velocity_across(const body_entry *entry, uint32_t shape, vec3 normal);

/* Whether a shape stops what touches it where its outward normal is this. */
bool rtk_is_solid_side(const body_entry *entry, uint32_t shape, vec3 normal);

/* Whether two parts may have a contact whose normal, from A to B, is this. A one-way shape starts
 * one only with a body that is wholly on its solid side, but `held` ones may sink in. */
bool rtk_one_way_allows(touching_part a, touching_part b, vec3 normal, bool held);

#endif
