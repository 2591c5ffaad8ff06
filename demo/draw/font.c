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
    SUBPIXELS = 64 /* FreeType's unit of length */
};

static void store_glyph(struct font *font, size_t index, const FT_GlyphSlotRec *slot) {
    const FT_Bitmap *bitmap = &slot->bitmap;
    size_t left = index % CELLS_ACROSS * CELL_SIDE;
    size_t top = index / CELLS_ACROSS * CELL_SIDE;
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
    };
}

/* Distances are taken from a bitmap, which is much faster than from the outline. */
static bool load_glyph(struct font *font, FT_Face face, size_t index) {
    FT_ULong letter = FT_Get_Char_Index(face, FONT_FIRST + index) != 0 ? FONT_FIRST + index : '?';
    if (FT_Load_Char(face, letter, FT_LOAD_RENDER | FT_LOAD_NO_HINTING) != 0) {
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
    FT_Library library = NULL;
    FT_Face face = NULL;
    struct asset file = asset_quicksand_bold_ttf;
    bool loaded = FT_Init_FreeType(&library) == 0 &&
                  FT_New_Memory_Face(library, file.bytes, (FT_Long)file.size, 0, &face) == 0 &&
                  FT_Set_Pixel_Sizes(face, 0, EM_PIXELS) == 0;
    for (size_t index = 0; loaded && index < FONT_GLYPHS; index++) {
        loaded = load_glyph(font, face, index);
    }
    FT_Done_FreeType(library);
    return loaded;
}

const struct glyph *font_take_glyph(const struct font *font, const char **text) {
    int32_t index = text_take(text) - FONT_FIRST;
    return &font->glyphs[index >= 0 && index < FONT_GLYPHS ? index : '?' - FONT_FIRST];
}
