/* Sparks, dust, confetti and falling tiles. They are for show: nothing rolls them back. */
#ifndef DEMO_SHOW_PARTICLES_H
#define DEMO_SHOW_PARTICLES_H

#include <retick/random.h>

#include "demo/draw/shot.h"

enum {
    MAX_PARTICLES = 768
};

struct particle {
    struct solid solid;
    vec3s velocity;
    vec3s spin;
    float gravity;
    float drag;
    float life; /* seconds left; it shrinks away at the end */
};

struct particles {
    struct particle items[MAX_PARTICLES];
    int count;
    rtk_random random;
};

/* Adds copies of one, each with up to `speed` and `spin` more in a direction of its own. */
void particles_burst(struct particles *particles, struct particle model, int count, float speed,
                     float spin);
void particles_update(struct particles *particles, float seconds);
void particles_draw(const struct particles *particles, struct shot *shot);

#endif
