#include "demo/app/window.h"

#include <epoxy/gl.h>
#include <png.h>

#include <retick/file.h>

#define TITLE "Retick"

enum {

    LEAST_WIDTH = 320,
    LEAST_HEIGHT = 180
};

/* Where there is no display, SDL falls back on drivers that show nothing. */
static bool start_video(void) {
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
        return false;
    }
    const char *driver = SDL_GetCurrentVideoDriver();
    bool blind = SDL_strcmp(driver, "offscreen") == 0 || SDL_strcmp(driver, "dummy") == 0;
    return !blind || SDL_getenv("SDL_VIDEODRIVER") != NULL;
}

static bool create_context(struct window *window, const struct options *options) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    Uint32 flags = SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                   (options->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    window->handle = SDL_CreateWindow(TITLE, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      (int)options->width, (int)options->height, flags);
    window->context = window->handle != NULL ? SDL_GL_CreateContext(window->handle) : NULL;
    if (window->context == NULL && window->handle != NULL) {
        SDL_DestroyWindow(window->handle);
        window->handle = NULL;
    }
    return window->context != NULL;
}

static void report_no_opengl(const struct options *options) {
    const char *message = "The demo needs OpenGL 3.3, which this graphics driver does not offer.\n"
                          "Update the driver, or run with --headless to play without a window.";
    cli_fail("%s", message);
    if (!options->once && options->frames == 0) {
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, TITLE, message, NULL);
    }
}

bool window_open(struct window *window, const struct options *options) {
    if (!start_video()) {
        cli_fail("There is no display. Run with --headless to play without a window.");
        return false;
    }
    if (create_context(window, options)) {
        window->renderer = renderer_create(options->simple);
    }
    if (window->renderer == NULL) {
        report_no_opengl(options);
        return false;
    }
    SDL_SetWindowMinimumSize(window->handle, LEAST_WIDTH, LEAST_HEIGHT);
    SDL_GL_SetSwapInterval(options->benchmark ? 0 : 1);
    return true;
}

void window_close(struct window *window) {
    renderer_destroy(window->renderer);
    if (window->handle != NULL) {
        SDL_GL_DeleteContext(window->context);
        SDL_DestroyWindow(window->handle);
    }
    *window = (struct window){0};
}

bool window_is_visible(const struct window *window) {
    return window->handle != NULL &&
           (SDL_GetWindowFlags(window->handle) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) == 0;
}

void window_toggle_fullscreen(const struct window *window) {
    bool full = (SDL_GetWindowFlags(window->handle) & SDL_WINDOW_FULLSCREEN) != 0;
    SDL_SetWindowFullscreen(window->handle, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

bool window_save_png(int width, int height, const char *path) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = PNG_FORMAT_RGB};
    int row_size = 3 * width;
    void *pixels = cli_allocate((size_t)height, (size_t)row_size);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels);

    /* The stride is negative because OpenGL's rows run upwards. */
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *png = cli_allocate(size, 1);
    rtk_error error;
    bool saved = false;
    if (png_image_write_to_memory(&image, png, &size, 0, pixels, -row_size, NULL) == 0) {
        cli_fail("Cannot encode %s: %s", path, image.message);
    } else if (rtk_file_replace(path, png, size, &error) != RTK_OK) {
        cli_fail("%s", error.message);
    } else {
        saved = true;
    }
    free(png);
    free(pixels);
    return saved;
}
