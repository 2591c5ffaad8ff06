/* The built-in typeface as signed distance fields, which stay sharp at any size. */
#ifndef DEMO_DRAW_FONT_H
#define DEMO_DRAW_FONT_H

#include "demo/draw/maths.h"

enum {
    FONT_FIRST = ' ',
    FONT_GLYPHS = '~' - ' ' + 1,
    FONT_ATLAS_SIDE = 1024
};

struct glyph {
    struct rect box;   /* in ems, from the pen on the baseline, with y down */
    struct rect atlas; /* from 0 to 1 */
    float advance;     /* in ems */
};

struct font {
    struct glyph glyphs[FONT_GLYPHS];
    uint8_t atlas[FONT_ATLAS_SIDE][FONT_ATLAS_SIDE];
};

/* Fills in a zeroed font. */
bool font_load(struct font *font);

/* A question mark for anything but printable ASCII. */
const struct glyph *font_glyph(const struct font *font, char letter);

#endif
