/* From a shape's record to a solid. */
#ifndef RETICK_ENGINE_STATE_PLACEMENT_H
#define RETICK_ENGINE_STATE_PLACEMENT_H

#include "engine/shape/shape.h"
#include "engine/state/records.h"

/* It goes member by member, so as not to clear the room of a triangle. */
static ALWAYS_INLINE void put_solid_at(solid *placed, const shape_record *shape,
                                       const rtk_fine3 *center, const mat3 *axes) {
    placed->center = *center;
    placed->axes = *axes;
    placed->half = shape->cache.half;
    placed->radius = shape->radius;
    placed->kind = (rtk_shape_kind)shape->kind;
    placed->baked = shape->cache.baked;
    placed->scale = shape->half;
}

static ALWAYS_INLINE solid solid_at(const shape_record *shape, rtk_fine3 center, mat3 axes) {
    solid placed;
    put_solid_at(&placed, shape, &center, &axes);
    return placed;
}

/* In its own frame. */
static inline solid unplaced_solid(const shape_record *shape) {
    return solid_at(shape, (rtk_fine3){0, 0, 0}, MAT3_IDENTITY);
}

/* Between a record's dimensions and a solid at the origin. Of the cache they use only `baked`. */
void rtk_store_dimensions(shape_record *shape, const solid *s);
solid rtk_stored_solid(const shape_record *shape);

/* For a shape that is not removed. */
static inline bool is_convex(const shape_record *shape) {
    return rtk_shape_types[shape->kind]->is_convex;
}

static inline bool is_centered(const shape_record *shape) {
    return fine3_is_zero(shape->cache.offset) && quat_is_identity(shape->cache.rotation);
}

/* Moves a solid from the pose of its body's mass frame, with that rotation, to the shape's own. */
void rtk_offset_solid(const shape_record *shape, const rtk_fine_quat *rotation, solid *placed);

/* In the world. Hot loops use this form, since copying a solid that was just written stalls. */
static ALWAYS_INLINE void place_solid(solid *placed, const shape_record *shape,
                                      const motion_record *motion) {
    put_solid_at(placed, shape, &motion->center, &motion->cache.axes);
    if (!is_centered(shape)) {
        rtk_offset_solid(shape, &motion->rotation, placed);
    }
}

static ALWAYS_INLINE solid solid_of(const shape_record *shape, const motion_record *motion) {
    solid placed;
    place_solid(&placed, shape, motion);
    return placed;
}

/* Places one body's shapes in turn, as place_solid() would. Most are turned like the one before. */
typedef struct shape_placer {
    const motion_record *motion;
    rtk_fine_quat rotation; /* of the last shape, on the body */
    mat3 axes;              /* of that, in the world */
} shape_placer;

static inline shape_placer placer_for(const motion_record *motion) {
    return (shape_placer){motion, QUAT_IDENTITY, motion->cache.axes};
}

void rtk_place_next_solid(shape_placer *placer, solid *placed, const shape_record *shape);

/* One convex part of a shape, in the world. */
static ALWAYS_INLINE solid part_of(const shape_record *shape, uint32_t number,
                                   const motion_record *motion) {
    solid whole = solid_of(shape, motion);
    return type_of(&whole)->is_convex ? whole : type_of(&whole)->part(&whole, number);
}

#endif
