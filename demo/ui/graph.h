/* A scrolling graph of one quantity. All zero is empty. */
#ifndef DEMO_UI_GRAPH_H
#define DEMO_UI_GRAPH_H

#include "demo/draw/canvas.h"

enum {
    GRAPH_SAMPLES = 80
};

struct graph {
    float samples[GRAPH_SAMPLES]; /* oldest first */
};

struct graph_style {
    const char *title;
    const char *unit;
    int decimals;
    float least_top; /* the scale doubles from this until the samples fit */
    rgba color;
};

void graph_add(struct graph *graph, float sample);
void graph_draw(const struct graph *graph, struct canvas *canvas, struct rect rect,
                struct graph_style style);

#endif
