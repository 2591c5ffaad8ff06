#include "demo/ui/ui.h"
#include "tools/cli/text.h"

enum {
    KEY_CAP_HEIGHT = 22,
    KEY_CAP_TEXT = 14,
    HINT_HEIGHT = 38,
    HINT_SPACING = 22,
    TRACK_HEIGHT = 6,
    KNOB_RADIUS = 9
};

struct rect ui_panel(struct ui *ui, struct rect rect) {
    canvas_box(ui->canvas, rect, CORNER + GAP, COLOR_PANEL);
    return rect_inset(rect, MARGIN + GAP);
}

void ui_label(struct ui *ui, struct rect rect, float size, rgba color, const char *text) {
    canvas_text(ui->canvas, rect, (struct pen){.size = size, .color = color}, text);
}

static struct rect pad_sides(struct rect rect, float padding) {
    return rect_around(rect_center(rect), rect.width - 2 * padding, rect.height);
}

static bool has_focus(struct ui *ui, struct rect rect) {
    bool moved = ui->news.motion.x != 0 || ui->news.motion.y != 0;
    if ((moved && rect_holds(rect, ui->mouse)) || ui_clicked(ui, rect)) {
        ui->focus = ui->focusables;
    }
    return ui->focus == ui->focusables++;
}

bool ui_button(struct ui *ui, struct rect rect, const char *label, const char *note) {
    bool focused = has_focus(ui, rect);
    struct rect inside = pad_sides(rect, MARGIN);
    struct pen pen = {TEXT_LARGE, focused ? COLOR_INK : COLOR_TEXT, ALIGN_CENTER, 0};
    canvas_box(ui->canvas, rect, CORNER, focused ? COLOR_ACCENT : COLOR_WELL);
    if (note != NULL) {
        struct pen small = {TEXT_SMALL, focused ? COLOR_INK : COLOR_FAINT, ALIGN_RIGHT, 0};
        canvas_text(ui->canvas, inside, small, note);
        pen.align = ALIGN_LEFT;
    }
    canvas_text(ui->canvas, inside, pen, label);
    return ui_clicked(ui, rect) || (focused && ui_key(ui, SDLK_RETURN));
}

static void delete_last_character(char *text) {
    const char *last = text;
    for (const char *next = text; *next != '\0'; text_take(&next)) {
        last = next;
    }
    text[last - text] = '\0';
}

static void edit(const struct ui *ui, char *text, size_t capacity) {
    for (int i = 0; i < ui->news.key_count; i++) {
        if (ui->news.keys[i] == SDLK_BACKSPACE) {
            delete_last_character(text);
        }
    }
    SDL_strlcat(text, ui->news.typed, capacity);
    if (ui->news.pasted) {
        ui_paste(text, capacity);
    }
}

/* Of a text that is too long, it shows the end. */
void ui_field(struct ui *ui, struct rect rect, char *text, size_t capacity, const char *example) {
    bool focused = has_focus(ui, rect);
    struct rect inside = pad_sides(rect, MARGIN);
    if (focused) {
        edit(ui, text, capacity);
    }
    canvas_box(ui->canvas, rect, CORNER, focused ? COLOR_ACCENT : COLOR_HOVER);
    canvas_box(ui->canvas, rect_inset(rect, 2), CORNER - 2, COLOR_INK);
    if (*text == '\0') {
        ui_label(ui, pad_sides(inside, GAP), TEXT_NORMAL, color_fade(COLOR_FAINT, 0.6F), example);
    }
    const char *shown = text;
    while (canvas_text_width(ui->canvas, TEXT_NORMAL, shown) > inside.width) {
        text_take(&shown);
    }
    ui_label(ui, inside, TEXT_NORMAL, COLOR_TEXT, shown);
    if (focused) {
        float x = inside.x + canvas_text_width(ui->canvas, TEXT_NORMAL, shown) + 2;
        struct rect caret = rect_around(xy(x, rect_center(rect).y), 2, TEXT_LARGE);
        canvas_box(ui->canvas, caret, 1, COLOR_ACCENT);
    }
}

static float key_cap_width(const struct ui *ui, const char *name) {
    return fmaxf(KEY_CAP_HEIGHT, canvas_text_width(ui->canvas, KEY_CAP_TEXT, name) + GAP + 4);
}

static void cut_key_cap(struct ui *ui, struct rect *rest, const char *name) {
    struct rect room = cut_left(rest, key_cap_width(ui, name), GAP);
    struct rect cap = rect_around(rect_center(room), room.width, KEY_CAP_HEIGHT);
    canvas_box(ui->canvas, cap, 5, 0xE9ECFFFF);
    canvas_text(ui->canvas, cap, (struct pen){KEY_CAP_TEXT, COLOR_INK, ALIGN_CENTER, 0}, name);
}

static const char *key_name(SDL_Keycode key) {
    return key == SDLK_ESCAPE ? "Esc" : SDL_GetKeyName(key);
}

bool ui_chip(struct ui *ui, struct rect rect, SDL_Keycode key, const char *label, bool lit) {
    rgba unlit = rect_holds(rect, ui->mouse) ? COLOR_HOVER : COLOR_WELL;
    struct rect inside = pad_sides(rect, GAP);
    canvas_box(ui->canvas, rect, CORNER - 2, lit ? 0x5560D8FF : unlit);
    if (key != SDLK_UNKNOWN) {
        cut_key_cap(ui, &inside, key_name(key));
    }
    ui_label(ui, inside, TEXT_SMALL, COLOR_TEXT, label);
    return ui_clicked(ui, rect) || ui_key(ui, key);
}

bool ui_switch(struct ui *ui, struct rect rect, SDL_Keycode key, const char *label, bool *on) {
    bool flipped = ui_chip(ui, rect, key, label, false);
    *on = *on != flipped;
    vec2s center = xy(rect.x + rect.width - GAP - 16, rect_center(rect).y);
    canvas_box(ui->canvas, rect_around(center, 32, 18), 9, *on ? COLOR_GOOD : COLOR_HOVER);
    canvas_disc(ui->canvas, xy(center.x + (*on ? 7.0F : -7.0F), center.y), 7, COLOR_TEXT);
    return flipped;
}

bool ui_slider(struct ui *ui, struct rect rect, float *share) {
    struct rect track = rect_around(rect_center(rect), rect.width - 2 * KNOB_RADIUS, TRACK_HEIGHT);
    bool dragging = ui_dragging(ui, rect);
    if (dragging) {
        *share = glm_clamp_zo((ui->mouse.x - track.x) / track.width);
    }
    canvas_box(ui->canvas, track, TRACK_HEIGHT, COLOR_HOVER);
    track.width *= *share;
    canvas_box(ui->canvas, track, TRACK_HEIGHT, COLOR_ACCENT);
    canvas_disc(ui->canvas, xy(track.x + track.width, rect_center(rect).y), KNOB_RADIUS,
                COLOR_TEXT);
    return dragging;
}

void ui_hints(struct ui *ui, struct rect area, const struct hint *hints) {
    float width = 2 * MARGIN - HINT_SPACING;
    for (const struct hint *hint = hints; hint->keys != NULL; hint++) {
        width += key_cap_width(ui, hint->keys) + GAP +
                 canvas_text_width(ui->canvas, TEXT_SMALL, hint->action) + HINT_SPACING;
    }
    vec2s center = xy(rect_center(area).x, area.y + area.height - MARGIN - HINT_HEIGHT / 2.0F);
    struct rect strip = rect_around(center, width, HINT_HEIGHT);
    canvas_box(ui->canvas, strip, CORNER, COLOR_PANEL);
    cut_left(&strip, MARGIN, 0);
    for (const struct hint *hint = hints; hint->keys != NULL; hint++) {
        cut_key_cap(ui, &strip, hint->keys);
        float length = canvas_text_width(ui->canvas, TEXT_SMALL, hint->action) + HINT_SPACING;
        ui_label(ui, cut_left(&strip, length, 0), TEXT_SMALL, COLOR_TEXT, hint->action);
    }
}
