#include "demo/app/app.h"

#include <stdarg.h>
#include <stdio.h>

void app_go(struct app *app, enum mode mode) {
    app->options.mode = mode;
    app->message[0] = '\0';
    app->switching = true;
}

/* The part of the menu from which a mode is started. */
static enum mode way_back(enum mode mode) {
    if (mode == MODE_JOIN) {
        return MODE_JOIN_FORM;
    }
    if (mode == MODE_HOST) {
        return MODE_HOST_FORM;
    }
    return mode == MODE_REPLAY ? MODE_REPLAY_FORM : MODE_MENU;
}

void app_finish(struct app *app) {
    app_go(app, MODE_MENU);
    app->quitting |= app->options.once;
}

void app_fail(struct app *app, const char *format, ...) {
    app->quitting |= app->options.once || app->options.mode == MODE_MENU;
    app_go(app, way_back(app->options.mode));
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(app->message, sizeof app->message, format, arguments);
    va_end(arguments);
    cli_fail("%s", app->message);
    if (app->quitting || app->options.frames > 0) {
        app->exit_status = EXIT_BAD_INPUT;
    }
}

bool app_check(struct app *app, rtk_status status, const char *doing) {
    if (status != RTK_OK) {
        app_fail(app, "Cannot %s: %s", doing, rtk_status_message(status));
    }
    return status == RTK_OK;
}

struct shot *app_add_shot(struct app *app, struct rect area, struct camera camera) {
    SDL_assert(app->draw_list.shot_count < MAX_SHOTS);
    struct shot *shot = &app->draw_list.shots[app->draw_list.shot_count++];
    shot_begin(shot, area, camera);
    return shot;
}

struct setup app_setup(const struct app *app) {
    const struct options *options = &app->options;
    return (struct setup){.seed = options->seed != 0 ? options->seed : SDL_GetPerformanceCounter(),
                          .bots = (uint8_t)options->bots,
                          .seconds = (uint16_t)options->seconds};
}
