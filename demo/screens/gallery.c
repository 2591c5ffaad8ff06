/* The gallery: any scene, with a free camera and debug drawing. */
#include <inttypes.h>

#include <retick/draw.h>

#include "demo/app/meter.h"
#include "demo/gallery/catalog.h"
#include "demo/gallery/exhibit.h"
#include "demo/play/ticker.h"
#include "demo/screens/screens.h"

#define FIRST_SCENE "party"

enum {
    SIDEBAR_WIDTH = 270,
    ROW_HEIGHT = 29,
    ROW_GAP = 4,
    CAPTION_HEIGHT = 68,
    FRAME_BUDGET_MS = 12 /* a heavy scene runs slowly, and the camera stays quick */
};

static const float TURN_PER_UNIT = 0.006F;
static const float ZOOM_PER_NOTCH = 0.88F;

/* Camera radii. A scene too wide to make out is entered beside the player. */
static const float WIDEST_VIEW = 40;
static const float FOLLOWING_VIEW = 14;

struct gallery {
    struct catalog catalog;
    int chosen; /* in the catalog; -1 for another file */
    char description[OPTION_TEXT];
    struct exhibit exhibit;
    struct ticker ticker;
    struct camera camera;
    uint32_t debug_flags;
    bool paused;
    bool stepping;
    bool following;
    double frame_ms;
};

static void load_exhibit(struct gallery *gallery, struct app *app) {
    const char *scene = app->options.scene[0] != '\0' ? app->options.scene : FIRST_SCENE;
    gallery->chosen = catalog_find(&gallery->catalog, scene);
    const char *path =
        gallery->chosen >= 0 ? gallery->catalog.entries[gallery->chosen].path : scene;
    exhibit_close(&gallery->exhibit);
    SDL_zero(gallery->exhibit);

    rtk_error error = {0};
    rtk_status status = exhibit_open(&gallery->exhibit, path, app->options.late, &error);
    if (status != RTK_OK) {
        app->options.scene[0] = '\0';
        app_fail(app, "Cannot open the scene. %s",
                 error.message[0] != '\0' ? error.message : rtk_status_message(status));
        return;
    }
    catalog_describe(path, gallery->description);
    exhibit_update_view(&gallery->exhibit, RTK_ONE, app->now_us, 0);
    gallery->camera = exhibit_frame(&gallery->exhibit);
    gallery->following =
        gallery->camera.radius > WIDEST_VIEW && gallery->exhibit.match.state.seats > 0;
    if (gallery->following) {
        gallery->camera.radius = FOLLOWING_VIEW;
    }
}

static void open_gallery(void *self, struct app *app) {
    struct gallery *gallery = self;
    gallery->debug_flags =
        app->options.debug ? RTK_DRAW_CONTACTS | RTK_DRAW_JOINTS | RTK_DRAW_ISLANDS : 0;
    controls_reset(&app->controls, 1, false);
    catalog_load(&gallery->catalog);
    load_exhibit(gallery, app);
}

/* Up on the stick is away from the camera. */
static match_stick read_stick(const struct gallery *gallery, struct app *app) {
    struct input input = controls_read(&app->controls, 0);
    vec2s stick = glms_vec2_rotate(xy(input.x, input.z), -gallery->camera.yaw);
    stick = glms_vec2_clamp(stick, -MATCH_STICK_RANGE, MATCH_STICK_RANGE);
    return (match_stick){(int8_t)stick.x, (int8_t)stick.y};
}

static void update_gallery(void *self, struct app *app) {
    struct gallery *gallery = self;
    uint32_t hz = rtk_world_get_settings(gallery->exhibit.match.world).hz;
    uint32_t due = ticker_due(&gallery->ticker, app->now_us, gallery->paused ? 0 : hz);
    due += gallery->stepping;
    gallery->stepping = false;
    double start_ms = meter_now_ms();
    for (uint32_t frames = 1; frames <= due; frames++) {
        rtk_status status = exhibit_run_frame(&gallery->exhibit, read_stick(gallery, app));
        double spent_ms = meter_now_ms() - start_ms;
        gallery->frame_ms += (spent_ms / frames - gallery->frame_ms) / 10;
        if (!app_check(app, status, "go on") || spent_ms > FRAME_BUDGET_MS) {
            break;
        }
    }
}

static void steer_camera(struct gallery *gallery, const struct ui *ui, struct rect area) {
    struct camera *camera = &gallery->camera;
    if (ui_dragging(ui, area)) {
        camera->yaw -= TURN_PER_UNIT * ui->news.motion.x;
        camera->pitch = glm_clamp(camera->pitch + TURN_PER_UNIT * ui->news.motion.y, -0.2F, 1.5F);
    }
    camera->radius = glm_clamp(camera->radius * powf(ZOOM_PER_NOTCH, ui->news.wheel), 0.5F, 5000);
    rtk_pose pose;
    if (gallery->following &&
        rtk_view_get_pose(gallery->exhibit.view, gallery->exhibit.match.state.players[0].body,
                          &pose) == RTK_OK) {
        camera->target = to_vec3(pose.position);
    }
}

static struct rect cut_row(struct rect *rest) {
    return cut_top(rest, ROW_HEIGHT, ROW_GAP);
}

static void choose(struct app *app, const char *scene, bool late) {
    SDL_strlcpy(app->options.scene, scene, OPTION_TEXT);
    app->options.late = late;
}

/* Returns whether a scene was chosen. */
static bool draw_catalog(const struct gallery *gallery, struct app *app, struct rect rest) {
    const struct catalog *catalog = &gallery->catalog;
    struct ui *ui = &app->ui;
    bool late = app->options.late;
    int step = ui_key(ui, SDLK_TAB) + ui_key(ui, SDLK_PAGEDOWN) - ui_key(ui, SDLK_PAGEUP);
    int picked = -1;
    if (ui_chip(ui, cut_row(&rest), SDLK_UNKNOWN, "party, with inputs 100 ms late", late)) {
        choose(app, FIRST_SCENE, true);
        return true;
    }
    int rows = SDL_max((catalog->count + 1) / 2, 1);
    float height = fminf(ROW_HEIGHT, rest.height / (float)rows - ROW_GAP);
    for (int i = 0; i < catalog->count; i++) {
        struct rect row = {rest.x, rest.y + (float)(i % rows) * (height + ROW_GAP), rest.width,
                           height};
        if (ui_chip(ui, rect_column(row, i / rows, 2, ROW_GAP), SDLK_UNKNOWN,
                    catalog->entries[i].name, i == gallery->chosen && !late) ||
            (step != 0 && i == (gallery->chosen + step + catalog->count) % catalog->count)) {
            picked = i;
        }
    }
    if (picked >= 0) {
        choose(app, catalog->entries[picked].name, false);
    }
    return picked >= 0;
}

static void draw_debug_switches(struct gallery *gallery, struct ui *ui, struct rect *rest) {
    static const char *const labels[] = {"Body states", "Contacts", "Joints", "Islands"};
    for (int bit = 3; bit >= 0; bit--) {
        bool on = (gallery->debug_flags >> bit & 1) != 0;
        if (ui_switch(ui, cut_bottom(rest, ROW_HEIGHT, ROW_GAP), SDLK_1 + bit, labels[bit], &on)) {
            gallery->debug_flags ^= 1U << bit;
        }
    }
}

/* Returns whether the scene is to be loaded again. */
static bool draw_sidebar(struct gallery *gallery, struct app *app, struct rect rest) {
    struct ui *ui = &app->ui;
    canvas_box(ui->canvas, rest, CORNER + GAP, COLOR_PANEL);
    rest = rect_inset(rest, MARGIN - 4);
    struct rect row = cut_bottom(&rest, ROW_HEIGHT, ROW_GAP);
    bool restart = ui_chip(ui, rect_column(row, 0, 2, ROW_GAP), SDLK_r, "Restart", false);
    if (ui_chip(ui, rect_column(row, 1, 2, ROW_GAP), SDLK_ESCAPE, "Menu", false)) {
        app_finish(app);
    }
    row = cut_bottom(&rest, ROW_HEIGHT, ROW_GAP);
    gallery->paused ^=
        ui_chip(ui, rect_column(row, 0, 2, ROW_GAP), SDLK_p, "Pause", gallery->paused);
    gallery->stepping = ui_chip(ui, rect_column(row, 1, 2, ROW_GAP), SDLK_n, "Step", false);
    gallery->paused |= gallery->stepping;
    ui_switch(ui, cut_bottom(&rest, ROW_HEIGHT, ROW_GAP), SDLK_f, "Follow the player",
              &gallery->following);
    draw_debug_switches(gallery, ui, &rest);
    cut_bottom(&rest, GAP, 0);
    return draw_catalog(gallery, app, rest) || restart;
}

static void draw_caption(const struct gallery *gallery, struct app *app, struct rect rest) {
    const struct exhibit *exhibit = &gallery->exhibit;
    struct canvas *canvas = &app->draw_list.canvas;
    canvas_box(canvas, rest, CORNER + GAP, COLOR_PANEL);
    rest = rect_around(rect_center(rest), rest.width - 2.5F * MARGIN, rest.height - MARGIN);
    const char *title = gallery->description[0] != '\0' ? gallery->description : app->options.scene;
    ui_label(&app->ui, cut_top(&rest, rest.height / 2, 0), TEXT_NORMAL, COLOR_TEXT,
             exhibit->lateness > 0 ? "The others' inputs arrive 100 ms late. What a rollback "
                                     "simulates again turns violet."
                                   : title);
    canvas_printf(canvas, rest, (struct pen){.size = TEXT_SMALL, .color = COLOR_FAINT},
                  "%zu bodies, %u simulated    frame %" PRIu64 "    %.2f ms a frame",
                  exhibit->bodies.count, rtk_world_get_stats(exhibit->match.world).simulated_bodies,
                  rtk_world_frame(exhibit->match.world), gallery->frame_ms);
    if (exhibit->lateness > 0) {
        rtk_timeline_stats stats = rtk_timeline_get_stats(exhibit->timeline);
        canvas_printf(canvas, rest, (struct pen){TEXT_SMALL, 0xDC8FFFFF, ALIGN_RIGHT, 0},
                      "%" PRIu64 " rollbacks of %u frames", stats.rollbacks, stats.last_rollback);
    }
}

static void draw_gallery(void *self, struct app *app) {
    static const struct hint hints[] = {
        {"WASD", "steer"}, {"Drag", "turn"}, {"Wheel", "zoom"}, {"Tab", "next scene"}, {0}};
    struct gallery *gallery = self;
    struct canvas *canvas = &app->draw_list.canvas;
    struct rect view = canvas->bounds;
    struct rect sidebar = rect_inset(cut_left(&view, SIDEBAR_WIDTH + 2 * MARGIN, -MARGIN), MARGIN);
    struct rect caption = rect_inset(cut_top(&view, CAPTION_HEIGHT + 2 * MARGIN, -MARGIN), MARGIN);

    fix16_t fraction =
        gallery->paused || gallery->debug_flags != 0 ? RTK_ONE : ticker_fraction(&gallery->ticker);
    exhibit_update_view(&gallery->exhibit, fraction, app->now_us, app->seconds);
    steer_camera(gallery, &app->ui, view);
    struct shot *shot = app_add_shot(app, canvas->bounds, gallery->camera);
    shot_center_on(shot, view);
    exhibit_draw(&gallery->exhibit, shot, canvas, gallery->debug_flags);

    draw_caption(gallery, app, caption);
    ui_hints(&app->ui, view, gallery->exhibit.match.state.seats > 0 ? hints : hints + 1);
    if (draw_sidebar(gallery, app, sidebar)) {
        load_exhibit(gallery, app);
    }
}

static void close_gallery(void *self) {
    struct gallery *gallery = self;
    exhibit_close(&gallery->exhibit);
}

const struct screen gallery_screen = {sizeof(struct gallery), false,        open_gallery,
                                      update_gallery,         draw_gallery, close_gallery};
