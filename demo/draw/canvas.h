/* Flat drawing: panels, lines and text, all as quads for one draw call. Positions are in canvas
 * units from the top left. A canvas is at least 1280 by 720 of them, whatever the window's pixels.
 */
#ifndef DEMO_DRAW_CANVAS_H
#define DEMO_DRAW_CANVAS_H

#include "demo/draw/font.h"
#include "demo/draw/list.h"

/* A rounded rectangle or a glyph, as canvas.vert reads it. */
struct quad {
    vec2s center, half;
    vec2s axis;     /* its own x direction */
    float rounding; /* the corners' radius, or how much a glyph is fattened */
    float is_glyph;
    struct rect atlas;
    rgba color;
};

struct canvas {
    struct font *font;
    struct rect bounds;
    int pixel_width, pixel_height;
    float scale; /* pixels to a unit */
    struct list quads;
};

enum align {
    ALIGN_LEFT,
    ALIGN_CENTER,
    ALIGN_RIGHT
};

struct pen {
    float size;
    rgba color;
    enum align align;
    rgba outline; /* 0 for none */
};

void canvas_begin(struct canvas *canvas, int pixel_width, int pixel_height);
void canvas_box(struct canvas *canvas, struct rect rect, float radius, rgba color);
void canvas_disc(struct canvas *canvas, vec2s center, float radius, rgba color);
void canvas_line(struct canvas *canvas, vec2s from, vec2s to, float width, rgba color);

float canvas_text_width(const struct canvas *canvas, float size, const char *text);

/* One line, centred from top to bottom, and made smaller if it would not fit. */
void canvas_text(struct canvas *canvas, struct rect rect, struct pen pen, const char *text);
void canvas_printf(struct canvas *canvas, struct rect rect, struct pen pen, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* Lines broken at spaces, from the top down. */
void canvas_paragraph(struct canvas *canvas, struct rect rect, struct pen pen, const char *text);
float canvas_paragraph_height(const struct canvas *canvas, float width, float size,
                              const char *text);

#endif
