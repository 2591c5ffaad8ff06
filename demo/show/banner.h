/* An announcement in the middle of the picture. */
#ifndef DEMO_SHOW_BANNER_H
#define DEMO_SHOW_BANNER_H

#include "demo/draw/canvas.h"

/* Either text may be empty. */
struct banner {
    char headline[64];
    char detail[64];
    rgba color;
    uint32_t age; /* frames */
};

void banner_draw(struct canvas *canvas, struct rect area, const struct banner *banner);

#endif
