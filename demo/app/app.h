/* What the screens share, and how one leads to the next. */
#ifndef DEMO_APP_APP_H
#define DEMO_APP_APP_H

#include "demo/app/controls.h"
#include "demo/app/options.h"
#include "demo/draw/renderer.h"
#include "demo/show/sound.h"
#include "demo/ui/ui.h"

struct app {
    struct options options;
    struct controls controls;
    struct ui ui;
    struct draw_list draw_list;
    struct sound *sound; /* null without a sound device */
    uint64_t now_us;
    float seconds;                 /* since the last rendered frame */
    char message[2 * OPTION_TEXT]; /* for the menu to show */
    bool switching;                /* to `options.mode` */
    bool quitting;
    int exit_status;
};

/* Each call gets the screen's own `size` bytes, which start as zero. */
struct screen {
    size_t size;
    bool online; /* it keeps real time, and is updated even while the window is stuck */
    void (*open)(void *self, struct app *app);
    void (*update)(void *self, struct app *app); /* on any thread: no drawing, no widgets */
    void (*draw)(void *self, struct app *app);
    void (*close)(void *self); /* also after `open` has failed */
};

/* Runs until the player quits, and returns the exit status. */
int app_run(const struct options *options);

/* After these three, the screen is only closed. */
void app_go(struct app *app, enum mode mode);
void app_finish(struct app *app);
void app_fail(struct app *app, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Fails, saying what could not be done and why, unless the status is RTK_OK. */
bool app_check(struct app *app, rtk_status status, const char *doing);

struct shot *app_add_shot(struct app *app, struct rect area, struct camera camera);

/* For a new match, from the options. */
struct setup app_setup(const struct app *app);

#endif
