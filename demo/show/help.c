#include "demo/show/help.h"

#include <stdio.h>

#include "demo/show/game.h"

enum {
    MAX_HINTS = 8,
    ROW_HEIGHT = 44
};

static void draw_second_row(struct app *app, struct rect *area) {
    const struct game *game = app->options.game;
    char second[64];
    snprintf(second, sizeof second, "%s, for the second player", game->moving);
    const struct hint keys[] = {
        {"Arrows", second}, {"Enter", "jump"}, {"Right Shift", game->action}, {0}};
    struct hint pad[MAX_HINTS] = {{"Stick", game->moving}, {"A", "jump"}, {"X", game->action}};
    int count = 3;
    if (game->pedals != NULL) {
        pad[count++] = (struct hint){"Triggers", game->pedals};
    }
    if (game->extra.keys != NULL) {
        pad[count++] = (struct hint){"Y", game->extra.action};
    }
    if (app->controls.open) {
        pad[count] = (struct hint){"Start", "take a seat"};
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
    const struct game *game = app->options.game;
    bool shared = app->controls.devices[DEVICE_RIGHT_KEYS].player != 0;
    struct hint hints[MAX_HINTS] = {{shared ? "WASD" : "WASD or arrows", game->moving},
                                    {"Space", "jump"},
                                    {shared ? "Left Shift" : "Shift", game->action}};
    int count = 3;
    if (game->extra.keys != NULL) {
        hints[count++] = game->extra;
    }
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
