#include "demo/draw/canvas.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    LEAST_WIDTH = 1280,
    LEAST_HEIGHT = 720,
    LONGEST_LINE = 256
};

static const float CAPITAL_HEIGHT = 0.7F; /* in ems */
static const float LINE_HEIGHT = 1.35F;
static const float OUTLINE_FATTENING = 0.3F; /* of the distance field's range */

void canvas_begin(struct canvas *canvas, int pixel_width, int pixel_height) {
    canvas->pixel_width = pixel_width > 0 ? pixel_width : 1;
    canvas->pixel_height = pixel_height > 0 ? pixel_height : 1;
    float width = (float)canvas->pixel_width;
    float height = (float)canvas->pixel_height;
    canvas->scale = fminf(width / LEAST_WIDTH, height / LEAST_HEIGHT);
    canvas->bounds = (struct rect){0, 0, width / canvas->scale, height / canvas->scale};
    canvas->quads.count = 0;
}

static struct quad upright(struct rect rect, float rounding, rgba color) {
    return (struct quad){.center = rect_center(rect),
                         .half = xy(rect.width / 2, rect.height / 2),
                         .axis = xy(1, 0),
                         .rounding = rounding,
                         .color = color};
}

void canvas_box(struct canvas *canvas, struct rect rect, float radius, rgba color) {
    struct quad quad = upright(rect, fminf(radius, fminf(rect.width, rect.height) / 2), color);
    list_append(&canvas->quads, &quad, sizeof quad);
}

void canvas_disc(struct canvas *canvas, vec2s center, float radius, rgba color) {
    canvas_box(canvas, rect_around(center, 2 * radius, 2 * radius), radius, color);
}

void canvas_line(struct canvas *canvas, vec2s from, vec2s to, float width, rgba color) {
    float length = glms_vec2_distance(from, to);
    struct rect rect = rect_around(glms_vec2_lerp(from, to, 0.5F), length + width, width);
    struct quad quad = upright(rect, width / 2, color);
    if (length > 0) {
        quad.axis = glms_vec2_divs(glms_vec2_sub(to, from), length);
    }
    list_append(&canvas->quads, &quad, sizeof quad);
}

float canvas_text_width(const struct canvas *canvas, float size, const char *text) {
    float width = 0;
    while (*text != '\0') {
        width += font_take_glyph(canvas->font, &text)->advance * size;
    }
    return width;
}

static void add_glyphs(struct canvas *canvas, vec2s at, float size, float fattening, rgba color,
                       const char *text) {
    while (*text != '\0') {
        const struct glyph *glyph = font_take_glyph(canvas->font, &text);
        struct rect box = {at.x + glyph->box.x * size, at.y + glyph->box.y * size,
                           glyph->box.width * size, glyph->box.height * size};
        struct quad quad = upright(box, fattening, color);
        quad.is_glyph = 1;
        quad.atlas = glyph->atlas;
        list_append(&canvas->quads, &quad, sizeof quad);
        at.x += glyph->advance * size;
    }
}

void canvas_text(struct canvas *canvas, struct rect rect, struct pen pen, const char *text) {
    float ems = canvas_text_width(canvas, 1, text);
    float size = ems * pen.size > rect.width ? rect.width / ems : pen.size;
    float slack = rect.width - ems * size;
    vec2s at = xy(rect.x + slack * (float)pen.align / ALIGN_RIGHT,
                  rect_center(rect).y + CAPITAL_HEIGHT * size / 2);
    if (pen.outline != 0) {
        add_glyphs(canvas, xy(at.x, at.y + size / 24), size, OUTLINE_FATTENING, pen.outline, text);
        add_glyphs(canvas, at, size, OUTLINE_FATTENING, pen.outline, text);
    }
    add_glyphs(canvas, at, size, 0, pen.color, text);
}

void canvas_printf(struct canvas *canvas, struct rect rect, struct pen pen, const char *format,
                   ...) {
    char text[LONGEST_LINE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    canvas_text(canvas, rect, pen, text);
}

/* How much of the text goes on its first line: at least one letter. */
static size_t line_length(const struct canvas *canvas, float ems, const char *text) {
    size_t last_space = 0;
    size_t length = 0;
    for (const char *next = text; *next != '\0'; length = (size_t)(next - text)) {
        last_space = *next == ' ' ? length + 1 : last_space;
        ems -= font_take_glyph(canvas->font, &next)->advance;
        if (ems < 0 && length > 0) {
            return last_space > 0 ? last_space : length;
        }
    }
    return length;
}

void canvas_paragraph(struct canvas *canvas, struct rect rect, struct pen pen, const char *text) {
    while (*text != '\0') {
        size_t length = line_length(canvas, rect.width / pen.size, text);
        struct rect line = cut_top(&rect, pen.size * LINE_HEIGHT, 0);
        canvas_printf(canvas, line, pen, "%.*s", (int)length, text);
        text += length;
    }
}

float canvas_paragraph_height(const struct canvas *canvas, float width, float size,
                              const char *text) {
    float height = 0;
    for (; *text != '\0'; text += line_length(canvas, width / size, text)) {
        height += size * LINE_HEIGHT;
    }
    return height;
}
