/* The meshes of baked geometry. Each is made when a shot first shows it, and freed after a rendered
 * frame that does not. */
#ifndef DEMO_DRAW_MODELS_H
#define DEMO_DRAW_MODELS_H

#include "demo/draw/list.h"

/* All zero is none. */
struct models {
    struct list by_name;
};

/* Gives each model its part of a list of `struct baked_solid`, in place of the last. */
void models_upload(struct models *models, const struct list *solids);

/* Draws those, and returns how many draw calls it took. */
int models_draw(const struct models *models);

/* Ends a rendered frame. */
void models_drop_unused(struct models *models);

/* Leaves the meshes to go with the context. */
void models_free(struct models *models);

#endif
