/* Gathers what the keyboard, the mouse and controllers did between two rendered frames. */
#include "demo/ui/ui.h"

static void add_key(struct ui *ui, SDL_Keycode key) {
    if (key != SDLK_UNKNOWN && ui->news.key_count < UI_MAX_KEYS) {
        ui->news.keys[ui->news.key_count++] = key;
    }
}

static SDL_Keycode key_for_button(uint8_t button) {
    switch (button) {
    case SDL_CONTROLLER_BUTTON_DPAD_UP:
        return SDLK_UP;
    case SDL_CONTROLLER_BUTTON_DPAD_DOWN:
        return SDLK_DOWN;
    case SDL_CONTROLLER_BUTTON_A:
        return SDLK_RETURN;
    case SDL_CONTROLLER_BUTTON_Y:
        return SDLK_b;
    case SDL_CONTROLLER_BUTTON_BACK:
        return SDLK_ESCAPE;
    default:
        return SDLK_UNKNOWN;
    }
}

static void handle_key(struct ui *ui, const SDL_KeyboardEvent *event) {
    SDL_Keycode key = event->keysym.sym == SDLK_KP_ENTER ? SDLK_RETURN : event->keysym.sym;
    bool may_repeat = key != SDLK_RETURN && key != SDLK_ESCAPE;
    if (key == SDLK_v && (event->keysym.mod & (KMOD_CTRL | KMOD_GUI)) != 0) {
        ui->news.pasted = true;
    } else if (event->repeat == 0 || may_repeat) {
        add_key(ui, key);
    }
}

static void handle_click(struct ui *ui, const SDL_MouseButtonEvent *event, float to_canvas) {
    if (event->button != SDL_BUTTON_LEFT) {
        return;
    }
    ui->held = event->state == SDL_PRESSED;
    if (ui->held) {
        ui->news.clicked = true;
        ui->mouse = xy((float)event->x * to_canvas, (float)event->y * to_canvas);
        ui->grab = ui->mouse;
    }
}

static void handle_motion(struct ui *ui, const SDL_MouseMotionEvent *event, float to_canvas) {
    ui->mouse = xy((float)event->x * to_canvas, (float)event->y * to_canvas);
    ui->news.motion.x += (float)event->xrel * to_canvas;
    ui->news.motion.y += (float)event->yrel * to_canvas;
}

void ui_handle_event(struct ui *ui, const SDL_Event *event, float to_canvas) {
    switch (event->type) {
    case SDL_KEYDOWN:
        handle_key(ui, &event->key);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
        add_key(ui, key_for_button(event->cbutton.button));
        break;
    case SDL_TEXTINPUT:
        SDL_strlcat(ui->news.typed, event->text.text, sizeof ui->news.typed);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        handle_click(ui, &event->button, to_canvas);
        break;
    case SDL_MOUSEMOTION:
        handle_motion(ui, &event->motion, to_canvas);
        break;
    case SDL_MOUSEWHEEL:
        ui->news.wheel += (float)event->wheel.y;
        break;
    default:
        break;
    }
}

void ui_end_frame(struct ui *ui) {
    if (ui->focusables > 0) {
        int step = (ui_key(ui, SDLK_DOWN) || ui_key(ui, SDLK_TAB)) - ui_key(ui, SDLK_UP);
        ui->focus = (ui->focus + step + ui->focusables) % ui->focusables;
    }
    ui->focusables = 0;
    ui->news = (struct ui_news){0};
}

bool ui_key(const struct ui *ui, SDL_Keycode key) {
    for (int i = 0; i < ui->news.key_count; i++) {
        if (ui->news.keys[i] == key) {
            return true;
        }
    }
    return false;
}

bool ui_clicked(const struct ui *ui, struct rect rect) {
    return ui->news.clicked && rect_holds(rect, ui->grab);
}

bool ui_dragging(const struct ui *ui, struct rect rect) {
    return (ui->held || ui->news.clicked) && rect_holds(rect, ui->grab);
}

void ui_paste(char *text, size_t capacity) {
    char *clipboard = SDL_GetClipboardText();
    const char *start = clipboard != NULL ? clipboard : "";
    while (SDL_isspace((unsigned char)*start)) {
        start++;
    }
    SDL_strlcpy(text, start, capacity);
    for (size_t end = SDL_strlen(text); end > 0 && SDL_isspace((unsigned char)text[end - 1]);) {
        text[--end] = '\0';
    }
    SDL_free(clipboard);
}
