/* The main loop: events, the screen's update, its draw list, and rendering that.
 *
 * A window can hold up its thread for any time: while it is dragged, or when it waits for a display
 * that is not showing it. An online match must go on, so a second thread stands in whenever an
 * update is overdue. The main thread holds the lock except while it is in the window's hands. */

#include "demo/app/app.h"
#include "demo/app/meter.h"
#include "demo/app/window.h"
#include "demo/screens/screens.h"
#include "tools/import/import.h"

enum {
    SCRIPTED_STEP_US = 16667,
    OVERDUE_US = 25000,
    SHORTEST_WAIT_US = 1000,
    NAP_MS = 4
};

static const float LONGEST_RENDER_INTERVAL = 0.25F; /* seconds */

struct loop {
    struct app app;
    struct font font;
    struct window window;
    struct meter meter;
    const struct screen *screen;
    void *screen_data;
    SDL_mutex *lock;
    uint64_t updated_us; /* by the real clock */
    uint64_t drawn_us;   /* by the app's */
};

static uint64_t real_time_us(void) {
    return (uint64_t)((double)SDL_GetPerformanceCounter() * 1e6 /
                      (double)SDL_GetPerformanceFrequency());
}

/* Nobody is watching, so time need not be real. */
static bool is_scripted(const struct loop *loop) {
    const struct options *options = &loop->app.options;
    return (options->frames > 0 || options->headless) && !loop->screen->online;
}

static bool is_out_of_time(const struct app *app) {
    return app->options.frames > 0 &&
           app->now_us >= (uint64_t)app->options.frames * SCRIPTED_STEP_US;
}

static void update(struct loop *loop) {
    uint64_t real_us = real_time_us();
    loop->app.now_us += is_scripted(loop) ? SCRIPTED_STEP_US : real_us - loop->updated_us;
    loop->updated_us = real_us;
    if (!loop->app.switching) {
        loop->screen->update(loop->screen_data, &loop->app);
    }
}

static int stand_in(void *data) {
    struct loop *loop = data;
    SDL_LockMutex(loop->lock);
    while (!loop->app.quitting) {
        if (loop->screen->online && real_time_us() - loop->updated_us > OVERDUE_US) {
            update(loop);
        }
        SDL_UnlockMutex(loop->lock);
        SDL_Delay(NAP_MS);
        SDL_LockMutex(loop->lock);
    }
    SDL_UnlockMutex(loop->lock);
    return 0;
}

static void close_screen(struct loop *loop) {
    if (loop->screen != NULL) {
        loop->screen->close(loop->screen_data);
        free(loop->screen_data);
    }
}

static void switch_screen(struct loop *loop) {
    struct app *app = &loop->app;
    while (app->switching && !app->quitting) {
        close_screen(loop);
        app->switching = false;
        app->ui.focus = 0;
        controls_reset(&app->controls, app->options.players, false);
        loop->screen = screen_for(app->options.mode);
        loop->screen_data = cli_allocate(1, loop->screen->size);
        loop->screen->open(loop->screen_data, app);
    }
}

static void open_dropped_file(struct app *app, const char *path) {
    const char *extension = SDL_strrchr(path, '.');
    bool is_scene =
        import_knows(path) || (extension != NULL && SDL_strcasecmp(extension, ".scene") == 0);
    SDL_strlcpy(is_scene ? app->options.scene : app->options.replay, path, OPTION_TEXT);
    app_go(app, is_scene ? MODE_GALLERY : MODE_REPLAY);
}

static void handle_event(struct loop *loop, const SDL_Event *event) {
    struct app *app = &loop->app;
    int width = 1;
    if (loop->window.handle != NULL) {
        SDL_GetWindowSize(loop->window.handle, &width, NULL);
    }
    ui_handle_event(&app->ui, event, app->draw_list.canvas.bounds.width / (float)width);
    controls_handle_event(&app->controls, event);
    app->quitting |= event->type == SDL_QUIT;
    if (event->type == SDL_DROPFILE) {
        open_dropped_file(app, event->drop.file);
        SDL_free(event->drop.file);
    }
}

static void handle_events(struct loop *loop) {
    SDL_UnlockMutex(loop->lock);
    SDL_PumpEvents();
    SDL_LockMutex(loop->lock);
    SDL_Event event;
    while (SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0) {
        handle_event(loop, &event);
    }
    if (ui_key(&loop->app.ui, SDLK_F11)) {
        window_toggle_fullscreen(&loop->window);
    }
}

static void compose(struct loop *loop) {
    struct app *app = &loop->app;
    int width = (int)app->options.width;
    int height = (int)app->options.height;
    if (loop->window.handle != NULL) {
        SDL_GL_GetDrawableSize(loop->window.handle, &width, &height);
    }
    app->seconds = fminf((float)(app->now_us - loop->drawn_us) / 1e6F, LONGEST_RENDER_INTERVAL);
    loop->drawn_us = app->now_us;
    if (!app->switching) {
        app->draw_list.shot_count = 0;
        canvas_begin(&app->draw_list.canvas, width, height);
        loop->screen->draw(loop->screen_data, app);
    }
    ui_end_frame(&app->ui);
}

/* Runs without the lock: only the main thread touches the draw list. */
static bool present(struct loop *loop, const char *screenshot) {
    const struct canvas *canvas = &loop->app.draw_list.canvas;
    double start = meter_now_ms();
    int draw_calls = renderer_draw(loop->window.renderer, &loop->app.draw_list);
    loop->meter.milliseconds[METER_SUBMIT] += meter_now_ms() - start;
    loop->meter.most_draw_calls = SDL_max(loop->meter.most_draw_calls, draw_calls);
    bool saved = screenshot[0] == '\0' ||
                 window_save_png(canvas->pixel_width, canvas->pixel_height, screenshot);
    SDL_GL_SwapWindow(loop->window.handle);
    return saved;
}

static void show(struct loop *loop, bool last) {
    const struct options *options = &loop->app.options;
    bool scripted = is_scripted(loop);
    bool watched = window_is_visible(&loop->window) && (!scripted || options->benchmark);
    uint64_t start_us = real_time_us();
    bool saved = true;

    SDL_UnlockMutex(loop->lock);
    if (watched || (last && !options->headless)) {
        saved = present(loop, last ? options->screenshot : "");
    }
    if (!scripted && real_time_us() - start_us < SHORTEST_WAIT_US) {
        SDL_Delay(NAP_MS); /* nothing waited for the display */
    }
    SDL_LockMutex(loop->lock);
    loop->app.exit_status = saved ? loop->app.exit_status : EXIT_BAD_INPUT;
}

static void render_frame(struct loop *loop) {
    handle_events(loop);
    double start = meter_now_ms();
    update(loop);
    double updated = meter_now_ms();
    compose(loop);
    loop->meter.milliseconds[METER_UPDATE] += updated - start;
    loop->meter.milliseconds[METER_COMPOSE] += meter_now_ms() - updated;
    loop->meter.rendered_frames++;

    bool last = is_out_of_time(&loop->app);
    show(loop, last);
    loop->app.quitting |= last;
    switch_screen(loop);
}

static void run(struct loop *loop) {
    loop->lock = SDL_CreateMutex();
    loop->updated_us = real_time_us();
    loop->app.switching = true;
    SDL_LockMutex(loop->lock);
    switch_screen(loop);
    SDL_Thread *thread = SDL_CreateThread(stand_in, "stand-in", loop);
    while (!loop->app.quitting) {
        render_frame(loop);
    }
    SDL_UnlockMutex(loop->lock);
    SDL_WaitThread(thread, NULL);
    SDL_DestroyMutex(loop->lock);
    close_screen(loop);
    if (loop->app.options.benchmark && loop->meter.rendered_frames > 0) {
        meter_print(&loop->meter);
    }
}

/* Controllers and sound are welcome, but not needed. */
static bool open_devices(struct loop *loop) {
    const struct options *options = &loop->app.options;
    if (SDL_Init(SDL_INIT_EVENTS) != 0 || (!options->headless && !font_load(&loop->font))) {
        cli_fail("Cannot start SDL or FreeType");
        return false;
    }
    if (options->headless) {
        return true;
    }
    if (!window_open(&loop->window, options)) {
        return false;
    }
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    loop->app.sound = options->mute || options->frames > 0 ? NULL : sound_open();
    return true;
}

int app_run(const struct options *options) {
    struct loop *loop = cli_allocate(1, sizeof *loop);
    struct app *app = &loop->app;
    app->options = *options;
    app->draw_list.canvas.font = &loop->font;
    app->ui.canvas = &app->draw_list.canvas;
    if (open_devices(loop)) {
        run(loop);
    } else {
        app->exit_status = EXIT_BAD_INPUT;
    }
    int exit_status = app->exit_status;
    for (int i = 0; i < MAX_SHOTS; i++) {
        shot_free(&app->draw_list.shots[i]);
    }
    list_free(&app->draw_list.canvas.quads);
    sound_close(app->sound);
    window_close(&loop->window);
    font_close(&loop->font);
    SDL_Quit();
    free(loop);
    return exit_status;
}
