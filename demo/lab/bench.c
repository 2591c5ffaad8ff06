#include "demo/lab/bench.h"

enum {
    ROW_HEIGHT = 33,
    ROW_GAP = 8,
    COLUMN_GAP = 24,
    NETWORK_WIDTH = 372,
    SWITCHES_WIDTH = 368
};

static const struct preset {
    const char *name;
    SDL_Keycode key;
    float width;
    uint32_t delay_ms, jitter_ms, loss_percent;
} presets[] = {
    {"LAN", SDLK_1, 84, 2, 0, 0},
    {"200 ms", SDLK_2, 104, 200, 0, 0},
    {"100 ms, 5% loss", SDLK_3, 168, 100, 10, 5},
};

static struct rect cut_row(struct rect *rest) {
    return cut_top(rest, ROW_HEIGHT, ROW_GAP);
}

static void draw_presets(struct lab_settings *settings, struct ui *ui, struct rect row) {
    for (const struct preset *preset = presets; preset < presets + SDL_arraysize(presets);
         preset++) {
        bool in_use = settings->delay_ms == preset->delay_ms &&
                      settings->jitter_ms == preset->jitter_ms &&
                      settings->loss_percent == preset->loss_percent;
        if (ui_chip(ui, cut_left(&row, preset->width, GAP), preset->key, preset->name, in_use)) {
            settings->delay_ms = preset->delay_ms;
            settings->jitter_ms = preset->jitter_ms;
            settings->loss_percent = preset->loss_percent;
        }
    }
}

static void draw_dial(struct ui *ui, struct rect row, const char *name, const char *unit,
                      float most, uint32_t *value) {
    ui_label(ui, cut_left(&row, 92, 0), TEXT_SMALL, COLOR_FAINT, name);
    canvas_printf(ui->canvas, cut_right(&row, 60, GAP),
                  (struct pen){TEXT_SMALL, COLOR_TEXT, ALIGN_RIGHT, 0}, "%u%s", *value, unit);
    float share = (float)*value / most;
    if (ui_slider(ui, row, &share)) {
        *value = (uint32_t)roundf(share * most);
    }
}

static void draw_network(struct lab_settings *settings, struct app *app, struct rect rest,
                         bool autopilot) {
    struct ui *ui = &app->ui;
    draw_presets(settings, ui, cut_row(&rest));
    draw_dial(ui, cut_row(&rest), "Round trip", " ms", 400, &settings->delay_ms);
    draw_dial(ui, cut_row(&rest), "Jitter", " ms", 50, &settings->jitter_ms);
    draw_dial(ui, cut_row(&rest), "Loss", "%", 30, &settings->loss_percent);
    struct rect row = cut_row(&rest);
    if (ui_chip(ui, cut_left(&row, 104, MARGIN), SDLK_ESCAPE, "Menu", false)) {
        app_finish(app);
    }
    struct pen pen = {.size = TEXT_SMALL, .color = COLOR_FAINT};
    if (autopilot) {
        canvas_text(ui->canvas, row, pen, "WASD takes over the client");
    } else {
        canvas_printf(ui->canvas, row, pen, "Space to jump, Shift to %s",
                      app->options.game->action);
    }
}

/* A switch with a key to the colour that it turns on. */
static void draw_overlay(struct ui *ui, struct rect row, SDL_Keycode key, const char *label,
                         rgba color, bool *on) {
    ui_switch(ui, row, key, label, on);
    canvas_disc(ui->canvas, xy(row.x + row.width - 58, rect_center(row).y), 7, color);
}

static void draw_switches(struct experiment *experiment, struct lab_settings *settings,
                          struct app *app, struct rect rest) {
    struct ui *ui = &app->ui;
    struct rect row = cut_row(&rest);
    if (ui_chip(ui, rect_column(row, 0, 2, GAP), SDLK_i, "Input mode", !settings->state_mode)) {
        settings->state_mode = false;
    }
    if (ui_chip(ui, rect_column(row, 1, 2, GAP), SDLK_o, "State mode", settings->state_mode)) {
        settings->state_mode = true;
    }
    row = cut_row(&rest);
    ui_switch(ui, rect_column(row, 0, 2, GAP), SDLK_p, "Prediction", &settings->prediction);
    ui_switch(ui, rect_column(row, 1, 2, GAP), SDLK_m, "Smoothing", &settings->smoothing);
    draw_overlay(ui, cut_row(&rest), SDLK_g, "Ghosts of confirmed poses", COLOR_GHOST,
                 &settings->ghosts);
    draw_overlay(ui, cut_row(&rest), SDLK_t, "Tint resimulated bodies", COLOR_RESIMULATED,
                 &settings->heat);
    if (ui_chip(ui, cut_row(&rest), SDLK_x, "Corrupt the client", false)) {
        experiment_corrupt(experiment, app->now_us);
    }
}

static void draw_graphs(const struct experiment *experiment, struct canvas *canvas,
                        struct rect rest) {
    const struct graph_style styles[LAB_GRAPHS] = {
        [GRAPH_ROUND_TRIP] = {"Round trip", "ms", 0, 60, COLOR_ACCENT},
        [GRAPH_ROLLBACK] = {"Rollback", "frames", 0, 5, 0xDC8FFFFF},
        [GRAPH_TICK_TIME] = {"Tick time", "ms", 2, 0.5F, COLOR_GOOD},
        [GRAPH_BYTES] = {"Up and down", "kB/s", 1, 4, COLOR_GHOST},
    };
    struct rect top = cut_top(&rest, (rest.height - GAP) / 2, GAP);
    for (int i = 0; i < LAB_GRAPHS; i++) {
        graph_draw(&experiment->graphs[i], canvas, rect_column(i < 2 ? top : rest, i % 2, 2, GAP),
                   styles[i]);
    }
}

void bench_draw(struct experiment *experiment, struct lab_settings *settings, struct app *app,
                struct rect area) {
    struct rect rest = rect_inset(area, MARGIN);
    draw_network(settings, app, cut_left(&rest, NETWORK_WIDTH, COLUMN_GAP),
                 experiment->client.crew.autopilot);
    draw_switches(experiment, settings, app, cut_left(&rest, SWITCHES_WIDTH, COLUMN_GAP));
    draw_graphs(experiment, &app->draw_list.canvas, rest);
}
