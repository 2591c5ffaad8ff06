/* A match on this machine. Players take seats from the bots at any time. */
#include "demo/play/commentary.h"
#include "demo/play/offline.h"
#include "demo/play/recording.h"
#include "demo/play/ticker.h"
#include "demo/screens/screens.h"
#include "demo/show/help.h"
#include "demo/show/stage.h"

struct local {
    struct offline match;
    struct ticker ticker;
    struct stage stage;
    struct recording recording;
    uint64_t next_status;
};

static void open_local(void *self, struct app *app) {
    struct local *local = self;
    app->controls.open = true;
    if (app->options.autopilot && app->options.bots < 2) {
        app_fail(app, "A match without players needs at least two bots.");
        return;
    }
    const struct game *game = app->options.game;
    rtk_status status = offline_open(&local->match, game->rules, app_setup(app));
    status = status == RTK_OK ? stage_open(&local->stage, game, local->match.timeline) : status;
    if (app_check(app, status, "start the match")) {
        recording_start(app, local->match.timeline, RECORDING_LOCAL, &local->recording);
    }
}

static rtk_status run_frame(struct local *local, struct app *app) {
    rtk_timeline *timeline = local->match.timeline;
    uint64_t frame = rtk_timeline_get_frames(timeline).present;
    rtk_status status = RTK_OK;
    local->stage.own = 0;
    local->stage.followed = 0;
    for (rtk_seat seat = 0; status == RTK_OK && seat < GAME_SEATS; seat++) {
        struct input input = controls_read(&app->controls, seat);
        bool seated = controls_has_player(&app->controls, seat);
        bool taken = seated && !app->options.autopilot;
        status = rtk_timeline_set_input(timeline, frame, seat, taken ? &input : NULL);
        local->stage.own |= (rtk_seats)taken << seat;
        local->stage.followed |= (rtk_seats)seated << seat;
    }
    return status == RTK_OK ? rtk_timeline_advance(timeline) : status;
}

/* Without a window, the match is told in words, and only one is played. */
static void narrate(const struct local *local, struct app *app) {
    if (local->stage.game->narrate(&local->match.state)) {
        print_ending(local->match.timeline);
        app_finish(app);
    }
}

static void update_local(void *self, struct app *app) {
    struct local *local = self;
    uint32_t due = ticker_due(&local->ticker, app->now_us, GAME_HZ);
    for (; due > 0 && !app->switching; due--) {
        if (app_check(app, run_frame(local, app), "go on") && app->options.headless) {
            narrate(local, app);
        }
        if (app->options.status) {
            print_status(&local->stage, &local->next_status);
        }
    }
    recording_check(&local->recording);
}

static void draw_local(void *self, struct app *app) {
    struct local *local = self;
    struct canvas *canvas = &app->draw_list.canvas;
    stage_update(&local->stage, app, ticker_fraction(&local->ticker));
    stage_draw(&local->stage, app, canvas->bounds, canvas->bounds);
    stage_draw_hud(&local->stage, canvas);
    help_draw(app, (struct hint){0});
    recording_draw(&local->recording, canvas);
    if (ui_key(&app->ui, SDLK_ESCAPE)) {
        app_finish(app);
    }
}

static void close_local(void *self) {
    struct local *local = self;
    recording_stop(&local->recording);
    stage_close(&local->stage);
    offline_close(&local->match);
}

const struct screen local_screen = {sizeof(struct local), false,      open_local,
                                    update_local,         draw_local, close_local};
