/* Finding the shapes of a world that a solid touches or runs into. */
#ifndef RETICK_ENGINE_SEARCH_H
#define RETICK_ENGINE_SEARCH_H

#include <retick/query.h>

#include "engine/collide/cast.h"
#include "engine/shape/sphere.h"
#include "engine/world/world.h"

/* A convex part of a shape of the world. It lasts as long as pointers into the index do. */
typedef struct found_part {
    const body_entry *entry;
    uint32_t shape;
    uint32_t number;
    solid solid;
} found_part;

/* Returns false to pass over the other parts of that shape. */
typedef bool part_visitor(void *context, const found_part *part);

/* A convex solid that moves in a straight line. A ray is a point that does. */
typedef struct cast {
    solid solid;
    cast_path path;
    bool may_start_on_surface; /* see touching_start.h; otherwise it is exact */
} cast;

/* Returns the distance beyond which hits are no longer of interest. */
typedef rtk_fine hit_visitor(void *context, const found_part *part, const cast_hit *hit);

/* Visits, in no defined order, each part whose bounds overlap the box, and perhaps others. */
void rtk_search_box(const rtk_world *world, const bounds *box, const rtk_filter *filter,
                    part_visitor *visit, void *context);

/* Visits the first hit on each shape that the cast hits within the distance of interest, and
 * perhaps some beyond it, in no defined order. An exact cast also visits each triangle that it
 * starts inside, which does not count as its first hit. */
void rtk_search_cast(const rtk_world *world, const cast *moving, const rtk_filter *filter,
                     hit_visitor *visit, void *context);

/* An order that does not depend on the trees. */
static inline bool part_precedes(const found_part *a, const found_part *b) {
    if (a->entry != b->entry) {
        return a->entry->id < b->entry->id;
    }
    return a->shape != b->shape ? a->shape < b->shape : a->number < b->number;
}

/* What a shape of a body can meet. */
static inline rtk_filter filter_of(rtk_id body, const shape_record *shape) {
    return (rtk_filter){
        .ignore = body, .layers = shape->layers, .mask = shape->mask, .solids = true};
}

static inline rtk_vec3 unit_to_fix16(vec3 direction) {
    vec3 coarse = fine3_narrow(vec3_widen(direction), UNIT_BITS - FIX16_BITS);
    return (rtk_vec3){coarse.x, coarse.y, coarse.z};
}

/* Whether a caller's outputs for a list can be written. */
static inline bool is_buffer(const void *items, uint32_t capacity, const uint32_t *count) {
    return count != NULL && (items != NULL || capacity == 0);
}

#endif
