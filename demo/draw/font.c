#include "demo/draw/font.h"

#include <string.h>

#include <ft2build.h>

#include FT_FREETYPE_H

#include "demo/assets/assets.h"
#include "tools/cli/text.h"

enum {
    EM_PIXELS = 64,
    CELL_SIDE = 96,
    CELLS_ACROSS = FONT_ATLAS_SIDE / CELL_SIDE,
    STAND_IN = '?' - FONT_FIRST,
    SUBPIXELS = 64 /* FreeType's unit of length */
};

static void store_glyph(struct font *font, size_t index, const FT_GlyphSlotRec *slot) {
    const FT_Bitmap *bitmap = &slot->bitmap;
    size_t cell = font->made++;
    size_t left = cell % CELLS_ACROSS * CELL_SIDE;
    size_t top = cell / CELLS_ACROSS * CELL_SIDE;
    for (size_t row = 0; row < bitmap->rows; row++) {
        memcpy(&font->atlas[top + row][left], bitmap->buffer + row * (size_t)bitmap->pitch,
               bitmap->width);
    }
    float width = (float)bitmap->width;
    float height = (float)bitmap->rows;
    font->glyphs[index] = (struct glyph){
        .box = {(float)slot->bitmap_left / EM_PIXELS, (float)-slot->bitmap_top / EM_PIXELS,
                width / EM_PIXELS, height / EM_PIXELS},
        .atlas = {(float)left / FONT_ATLAS_SIDE, (float)top / FONT_ATLAS_SIDE,
                  width / FONT_ATLAS_SIDE, height / FONT_ATLAS_SIDE},
        .advance = (float)slot->advance.x / SUBPIXELS / EM_PIXELS,
        .is_made = true,
    };
}

/* Distances are taken from a bitmap, which is much faster than from the outline. */
static bool make_glyph(struct font *font, size_t index) {
    FT_Face face = font->face;
    FT_UInt glyph = FT_Get_Char_Index(face, FONT_FIRST + index);
    if (glyph == 0 || FT_Load_Glyph(face, glyph, FT_LOAD_RENDER | FT_LOAD_NO_HINTING) != 0) {
        return false;
    }
    const FT_Bitmap *bitmap = &face->glyph->bitmap;
    if (bitmap->rows > 0 && FT_Render_Glyph(face->glyph, FT_RENDER_MODE_SDF) != 0) {
        return false;
    }
    if (bitmap->width > CELL_SIDE || bitmap->rows > CELL_SIDE) {
        return false;
    }
    store_glyph(font, index, face->glyph);
    return true;
}

bool font_load(struct font *font) {
    struct asset file = asset_quicksand_bold_ttf;
    return FT_Init_FreeType(&font->library) == 0 &&
           FT_New_Memory_Face(font->library, file.bytes, (FT_Long)file.size, 0, &font->face) == 0 &&
           FT_Set_Pixel_Sizes(font->face, 0, EM_PIXELS) == 0 && make_glyph(font, STAND_IN);
}

void font_close(struct font *font) {
    FT_Done_FreeType(font->library);
}

const struct glyph *font_take_glyph(struct font *font, const char **text) {
    size_t index = (size_t)(text_take(text) - FONT_FIRST);
    bool has_it = index < FONT_GLYPHS &&
                  (font->glyphs[index].is_made || (font->face != NULL && make_glyph(font, index)));
    return &font->glyphs[has_it ? index : STAND_IN];
}
