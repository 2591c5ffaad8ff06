/* From Retick's bodies to a shot's solids. */
#ifndef DEMO_SHOW_BODIES_H
#define DEMO_SHOW_BODIES_H

#include <retick/view.h>

#include "demo/draw/shot.h"

struct coat {
    rgba color;
    enum pattern box, sphere, capsule; /* baked shapes take a box's, and cylinders a sphere's */
    uint32_t hidden_layers;            /* shapes that are only in these are not drawn */
};

void draw_shape(struct shot *shot, const rtk_geometry *geometry, rtk_pose pose, struct coat coat);

/* Sensors are see-through, and a disabled or missing body is not drawn. */
void draw_body(struct shot *shot, const rtk_world *world, rtk_id body, rtk_pose pose,
               struct coat coat);

/* Those of a vehicle, which are not shapes. Any other body has none. */
void draw_wheels(struct shot *shot, const rtk_world *world, const rtk_view *view, rtk_id body);

/* Remembers for a moment which bodies a correction simulated again. All zero is none. */
struct heat {
    struct list levels; /* floats by body id, which both games count from 1 */
};

void heat_update(struct heat *heat, const rtk_view *view, float seconds);

/* From 1 just after a correction down to 0. */
float heat_level(const struct heat *heat, rtk_id body);
rgba heat_tint(const struct heat *heat, rtk_id body, rgba color);

#endif
