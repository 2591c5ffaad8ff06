/* A capsule: all within `radius` of a segment along y. `half` is (0, half the segment, 0). */
#ifndef RETICK_ENGINE_SHAPE_CAPSULE_H
#define RETICK_ENGINE_SHAPE_CAPSULE_H

#include "engine/shape/shape.h"

extern const shape_type rtk_capsule_type;

static inline fix16_t capsule_radius(const solid *capsule) {
    return capsule->radius;
}

/* As long from tip to tip, with a radius that is less by `loss`. */
static inline solid slimmer_capsule(solid capsule, fix16_t loss) {
    capsule.radius -= loss;
    capsule.half.y += loss;
    return capsule;
}

/* Where a ray enters the endless tube about the y axis, or -1 if it starts inside that. */
bool rtk_enter_tube(const struct local_ray *ray, int64_t radius, int64_t *distance);

#endif
