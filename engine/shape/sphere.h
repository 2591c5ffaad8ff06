/* A sphere of `radius`. Its `half` is zero. */
#ifndef RETICK_ENGINE_SHAPE_SPHERE_H
#define RETICK_ENGINE_SHAPE_SPHERE_H

#include "engine/shape/shape.h"

extern const shape_type rtk_sphere_type;

/* With no radius, it is a point. */
static inline solid ball_at(rtk_fine3 center, fix16_t radius) {
    return (solid){
        .center = center, .axes = MAT3_IDENTITY, .radius = radius, .kind = RTK_SHAPE_SPHERE};
}

static inline bool is_point(const solid *s) {
    return s->kind == RTK_SHAPE_SPHERE && s->radius == 0;
}

/* With MOMENT_BITS. */
int64_t rtk_disc_area(fix16_t radius);

#endif
