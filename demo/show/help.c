#include "demo/show/help.h"

enum {
    MAX_HINTS = 8,
    ROW_HEIGHT = 44
};

static void draw_second_row(struct app *app, struct rect *area) {
    static const struct hint keys[] = {
        {"Arrows", "roll, for the second player"}, {"Enter", "jump"}, {"Right Shift", "dash"}, {0}};
    struct hint pad[] = {{"Stick", "roll"}, {"A", "jump"}, {"X", "dash"}, {0}, {0}};
    if (app->controls.open) {
        pad[3] = (struct hint){"Start", "take a seat"};
    }
    if (controls_has_pad(&app->controls)) {
        ui_hints(&app->ui, *area, pad);
        cut_bottom(area, ROW_HEIGHT, 0);
    }
    if (app->controls.devices[DEVICE_RIGHT_KEYS].player != 0) {
        ui_hints(&app->ui, *area, keys);
        cut_bottom(area, ROW_HEIGHT, 0);
    }
}

void help_draw(struct app *app, struct hint extra) {
    bool shared = app->controls.devices[DEVICE_RIGHT_KEYS].player != 0;
    struct hint hints[MAX_HINTS] = {{shared ? "WASD" : "WASD or arrows", "roll"},
                                    {"Space", "jump"},
                                    {shared ? "Left Shift" : "Shift", "dash"}};
    int count = 3;
    if (app->controls.open && !shared) {
        hints[count++] = (struct hint){"Enter", "add a player"};
    }
    if (extra.keys != NULL) {
        hints[count++] = extra;
    }
    hints[count] = (struct hint){"Esc", "menu"};

    struct rect area = app->draw_list.canvas.bounds;
    draw_second_row(app, &area);
    ui_hints(&app->ui, area, hints);
}
