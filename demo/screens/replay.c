/* Watching a recorded match, which is simulated again from its inputs. */
#include <inttypes.h>
#include <stdio.h>

#include <retick/replay.h>

#include "demo/play/commentary.h"
#include "demo/play/ticker.h"
#include "demo/screens/screens.h"
#include "demo/show/stage.h"

enum {
    BAR_WIDTH = 960,
    BAR_HEIGHT = 96,
    SKIP_FRAMES = 5 * GAME_HZ,
    SLOW_MOTION = 4
};

struct viewer {
    rtk_replay *replay;
    rtk_recording_info info;
    struct ticker ticker;
    struct stage stage;
    bool paused;
    bool slow;
};

static uint64_t frame_of(const struct viewer *viewer) {
    return rtk_replay_get_progress(viewer->replay).frame;
}

static bool is_at_end(const struct viewer *viewer) {
    return frame_of(viewer) >= viewer->info.last_frame;
}

/* A frame with the wrong hash still plays, and the bar says so. */
static void check(struct app *app, rtk_status status, const rtk_error *error) {
    if (status != RTK_OK && status != RTK_DESYNC && status != RTK_END_OF_REPLAY) {
        app_fail(app, "Cannot play \"%s\": %s", app->options.replay,
                 error->message[0] != '\0' ? error->message : rtk_status_message(status));
    }
}

static rtk_status open_replay(struct viewer *viewer, const struct game *game, const char *path,
                              rtk_error *error) {
    rtk_game rules = game->rules->game();
    rtk_replay_def def = rtk_replay_defaults();
    def.path = path;
    def.game = &rules;
    *error = (rtk_error){0};
    return rtk_replay_create(&def, &viewer->replay, error);
}

/* Only the game that it was recorded in opens it. */
static void open_viewer(void *self, struct app *app) {
    struct viewer *viewer = self;
    const struct game *game = app->options.game;
    rtk_error error;
    rtk_status status = open_replay(viewer, game, app->options.replay, &error);
    while (status == RTK_GAME_DIFFERS && game_after(game) != app->options.game) {
        game = game_after(game);
        status = open_replay(viewer, game, app->options.replay, &error);
    }
    if (status == RTK_OK) {
        viewer->info = rtk_replay_get_info(viewer->replay);
        viewer->stage.recording = app->options.replay;
        status = stage_open(&viewer->stage, game, rtk_replay_timeline(viewer->replay));
    }
    check(app, status, &error);
}

static void finish(const struct viewer *viewer, struct app *app) {
    rtk_replay_progress progress = rtk_replay_get_progress(viewer->replay);
    print_ending(viewer->stage.timeline);
    if (progress.mismatches > 0) {
        printf("It differs from the recording from frame %" PRIu64 "\n", progress.first_mismatch);
        app->exit_status = EXIT_DIVERGED;
    }
    app_finish(app);
}

static void update_viewer(void *self, struct app *app) {
    struct viewer *viewer = self;
    uint32_t hz = viewer->slow ? GAME_HZ / SLOW_MOTION : GAME_HZ;
    uint32_t due = ticker_due(&viewer->ticker, app->now_us, viewer->paused ? 0 : hz);
    for (; due > 0 && !app->switching; due--) {
        rtk_error error = {0};
        check(app, rtk_replay_step(viewer->replay, &error), &error);
    }
    viewer->paused |= is_at_end(viewer);
    if (is_at_end(viewer) && app->options.once) {
        finish(viewer, app);
    }
}

static void seek(struct viewer *viewer, struct app *app, int64_t frames) {
    uint64_t now = frame_of(viewer);
    uint64_t goal = frames < 0 ? now - SDL_min((uint64_t)-frames, now - viewer->info.first_frame)
                               : now + SDL_min((uint64_t)frames, viewer->info.last_frame - now);
    rtk_error error = {0};
    if (goal != now) {
        check(app, rtk_replay_seek(viewer->replay, goal, &error), &error);
    }
}

static void draw_scrubber(struct viewer *viewer, struct app *app, struct rect row) {
    uint64_t length = viewer->info.last_frame - viewer->info.first_frame;
    uint64_t played = frame_of(viewer) - viewer->info.first_frame;
    canvas_printf(&app->draw_list.canvas, cut_right(&row, 110, GAP),
                  (struct pen){TEXT_NORMAL, COLOR_TEXT, ALIGN_RIGHT, 0}, "%d:%02d / %d:%02d",
                  (int)(played / GAME_HZ / 60), (int)(played / GAME_HZ % 60),
                  (int)(length / GAME_HZ / 60), (int)(length / GAME_HZ % 60));
    float share = length > 0 ? (float)played / (float)length : 0;
    if (ui_slider(&app->ui, row, &share)) {
        viewer->paused = true;
        seek(viewer, app, (int64_t)(share * (float)length) - (int64_t)played);
    }
    int skips = ui_key(&app->ui, SDLK_UP) - ui_key(&app->ui, SDLK_DOWN);
    seek(viewer, app, (int64_t)skips * SKIP_FRAMES);
}

static void draw_verdict(const struct viewer *viewer, struct canvas *canvas, struct rect rect) {
    rtk_replay_progress progress = rtk_replay_get_progress(viewer->replay);
    bool exact = progress.mismatches == 0 && !progress.approximate;
    const char *doubt = progress.approximate ? "approximate" : "hashes differ";
    canvas_printf(canvas, rect,
                  (struct pen){TEXT_SMALL, exact ? COLOR_GOOD : COLOR_BAD, ALIGN_RIGHT, 0},
                  "Frame %" PRIu64 ", %s", progress.frame, exact ? "hashes match" : doubt);
}

static void draw_buttons(struct viewer *viewer, struct app *app, struct rect row) {
    struct ui *ui = &app->ui;
    if (ui_chip(ui, cut_left(&row, 130, GAP), SDLK_SPACE, viewer->paused ? "Play" : "Pause",
                false)) {
        seek(viewer, app, is_at_end(viewer) ? -INT64_MAX : 0);
        viewer->paused = !viewer->paused;
    }
    bool back = ui_chip(ui, cut_left(&row, 140, GAP), SDLK_LEFT, "Step back", false);
    bool on = ui_chip(ui, cut_left(&row, 120, GAP), SDLK_RIGHT, "Step", false);
    if (back || on) {
        viewer->paused = true;
        seek(viewer, app, on - back);
    }
    ui_switch(ui, cut_left(&row, 186, GAP), SDLK_s, "Slow motion", &viewer->slow);
    if (ui_chip(ui, cut_left(&row, 104, GAP), SDLK_ESCAPE, "Menu", false)) {
        app_finish(app);
    }
    draw_verdict(viewer, ui->canvas, row);
}

static void draw_viewer(void *self, struct app *app) {
    struct viewer *viewer = self;
    struct canvas *canvas = &app->draw_list.canvas;
    struct rect rest = canvas->bounds;
    struct rect bar = cut_bottom(&rest, BAR_HEIGHT + 2 * MARGIN, -BAR_HEIGHT / 2.0F);
    viewer->stage.silent = viewer->paused;
    stage_update(&viewer->stage, app, viewer->paused ? RTK_ONE : ticker_fraction(&viewer->ticker));
    stage_draw(&viewer->stage, app, canvas->bounds, rest);
    stage_draw_hud(&viewer->stage, canvas);

    bar = rect_around(rect_center(bar), BAR_WIDTH, BAR_HEIGHT);
    canvas_box(canvas, bar, CORNER + GAP, COLOR_PANEL);
    bar = rect_inset(bar, MARGIN - 2);
    draw_scrubber(viewer, app, cut_top(&bar, 26, GAP));
    draw_buttons(viewer, app, bar);
}

static void close_viewer(void *self) {
    struct viewer *viewer = self;
    stage_close(&viewer->stage);
    rtk_replay_destroy(viewer->replay);
}

const struct screen replay_screen = {sizeof(struct viewer), false,       open_viewer,
                                     update_viewer,         draw_viewer, close_viewer};
