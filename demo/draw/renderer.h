/* Turns a draw list into OpenGL 3.3 calls. Screens only fill in the list. */
#ifndef DEMO_DRAW_RENDERER_H
#define DEMO_DRAW_RENDERER_H

#include "demo/draw/canvas.h"
#include "demo/draw/shot.h"

enum {
    MAX_SHOTS = 4
};

/* What one rendered frame shows: the shots, with the canvas over them. */
struct draw_list {
    struct shot shots[MAX_SHOTS];
    int shot_count;
    struct canvas canvas;
};

struct renderer;

/* Needs a current context. A simple one has no anti-aliasing and coarse shadows. Null if the driver
 * refuses a shader. */
struct renderer *renderer_create(bool simple);
void renderer_destroy(struct renderer *renderer);

/* Returns how many draw calls it took. */
int renderer_draw(struct renderer *renderer, const struct draw_list *draw_list);

#endif
