/* The built-in typeface as signed distance fields, which stay sharp at any size. A glyph is made
 * when it is first needed, as that takes milliseconds. */
#ifndef DEMO_DRAW_FONT_H
#define DEMO_DRAW_FONT_H

#include "demo/draw/maths.h"

enum {
    FONT_FIRST = ' ',
    FONT_LAST = 0x17F, /* of Latin Extended-A */
    FONT_GLYPHS = FONT_LAST - FONT_FIRST + 1,
    FONT_ATLAS_SIDE = 2048
};

struct glyph {
    struct rect box;   /* in ems, from the pen on the baseline, with y down */
    struct rect atlas; /* from 0 to 1 */
    float advance;     /* in ems */
    bool is_made;
};

struct font {
    struct FT_LibraryRec_ *library;
    struct FT_FaceRec_ *face;
    uint32_t made; /* glyphs in the atlas */
    struct glyph glyphs[FONT_GLYPHS];
    uint8_t atlas[FONT_ATLAS_SIDE][FONT_ATLAS_SIDE];
};

/* Fills in a zeroed font. Close it whether this fails or not. */
bool font_load(struct font *font);
void font_close(struct font *font);

/* Takes the next character of UTF-8 text. One that the font lacks is a question mark. */
const struct glyph *font_take_glyph(struct font *font, const char **text);

#endif
