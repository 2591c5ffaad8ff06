/* Immediate-mode widgets: each call draws one, and says what was done to it since the last
 * rendered frame. */
#ifndef DEMO_UI_UI_H
#define DEMO_UI_UI_H

#include <SDL.h>

#include "demo/draw/canvas.h"
#include "demo/ui/theme.h"

enum {
    UI_MAX_KEYS = 16,
    UI_MAX_TYPED = 64
};

/* Since the last rendered frame. */
struct ui_news {
    SDL_Keycode keys[UI_MAX_KEYS];
    int key_count;
    char typed[UI_MAX_TYPED];
    bool clicked;
    bool pasted;
    vec2s motion;
    float wheel;
};

struct ui {
    struct canvas *canvas;
    struct ui_news news;
    vec2s mouse;
    vec2s grab; /* where the button went down */
    bool held;
    int focus;      /* among the buttons and fields, in the order drawn */
    int focusables; /* so far in this rendered frame */
};

/* `to_canvas` scales the window's coordinates. */
void ui_handle_event(struct ui *ui, const SDL_Event *event, float to_canvas);
void ui_end_frame(struct ui *ui);

bool ui_key(const struct ui *ui, SDL_Keycode key);
bool ui_clicked(const struct ui *ui, struct rect rect);
bool ui_dragging(const struct ui *ui, struct rect rect);

/* Draws a panel, and returns the room inside it. */
struct rect ui_panel(struct ui *ui, struct rect rect);
void ui_label(struct ui *ui, struct rect rect, float size, rgba color, const char *text);

/* These two take the focus in turn, from the mouse, the arrows or a controller. `note` may be null.
 */
bool ui_button(struct ui *ui, struct rect rect, const char *label, const char *note);
void ui_field(struct ui *ui, struct rect rect, char *text, size_t capacity, const char *example);

/* A small button or switch that also answers to a key, unless that is SDLK_UNKNOWN. */
bool ui_chip(struct ui *ui, struct rect rect, SDL_Keycode key, const char *label, bool lit);
bool ui_switch(struct ui *ui, struct rect rect, SDL_Keycode key, const char *label, bool *on);

/* `share` is from 0 to 1. True while it is being dragged. */
bool ui_slider(struct ui *ui, struct rect rect, float *share);

/* Replaces `text` with the clipboard's, without the white space around it. */
void ui_paste(char *text, size_t capacity);

struct hint {
    const char *keys;
    const char *action;
};

/* A strip that explains the controls, centred at the bottom of `area`. It ends at null keys. */
void ui_hints(struct ui *ui, struct rect area, const struct hint *hints);

#endif
