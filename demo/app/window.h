/* The window, its OpenGL context and its renderer. */
#ifndef DEMO_APP_WINDOW_H
#define DEMO_APP_WINDOW_H

#include <SDL.h>

#include "demo/app/options.h"
#include "demo/draw/renderer.h"

struct window {
    SDL_Window *handle;
    SDL_GLContext context;
    struct renderer *renderer;
};

/* Tells the player why, if it fails. Close it either way. */
bool window_open(struct window *window, const struct options *options);
void window_close(struct window *window);

bool window_is_visible(const struct window *window);
void window_toggle_fullscreen(const struct window *window);

/* Saves what was drawn and not yet shown. Prints why, if it fails. */
bool window_save_png(int width, int height, const char *path);

#endif
