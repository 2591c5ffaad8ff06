/* The menu and its forms, over a match between bots. */
#include <stdio.h>

#include <retick/secure.h>

#include "demo/play/offline.h"
#include "demo/play/recording.h"
#include "demo/play/ticker.h"
#include "demo/screens/screens.h"
#include "demo/show/stage.h"
#include "tools/cli/invitations.h"

enum {
    PANEL_WIDTH = 470,
    ROW_HEIGHT = 46,
    PANEL_HEIGHT = 658,
    LABEL_HEIGHT = 28,
    MESSAGE_WIDTH = 640
};

static const float TURN_RATE = 0.05F; /* radians per second */

struct menu {
    struct offline match;
    struct ticker ticker;
    struct stage stage;
    char recordings[RECORDING_SLOTS][OPTION_TEXT]; /* empty where there is none */
};

static void find_recordings(struct menu *menu) {
    for (enum recording_slot slot = RECORDING_LOCAL; slot < RECORDING_SLOTS; slot++) {
        char *path = menu->recordings[slot];
        SDL_RWops *file = recording_path(slot, path) ? SDL_RWFromFile(path, "rb") : NULL;
        if (file != NULL) {
            SDL_RWclose(file);
        } else {
            path[0] = '\0';
        }
    }
}

static void open_menu(void *self, struct app *app) {
    struct menu *menu = self;
    const struct game *game = app->options.game;
    struct setup setup = app_setup(app);
    setup.bots = GAME_SEATS;
    rtk_status status = offline_open(&menu->match, game->rules, setup);
    status = status == RTK_OK ? stage_open(&menu->stage, game, menu->match.timeline) : status;
    menu->stage.silent = true;
    find_recordings(menu);
    app_check(app, status, "open the menu");
}

static void update_menu(void *self, struct app *app) {
    struct menu *menu = self;
    for (uint32_t due = ticker_due(&menu->ticker, app->now_us, GAME_HZ); due > 0; due--) {
        rtk_timeline_advance(menu->match.timeline);
    }
}

/* The pages share a screen, so that the match behind them goes on. */
static void turn_page(struct app *app, enum mode page) {
    app->options.mode = page;
    app->message[0] = '\0';
    app->ui.focus = 0;
    app->ui.news.key_count = 0;
}

static bool button(struct app *app, struct rect *rest, const char *label, const char *note) {
    return ui_button(&app->ui, cut_top(rest, ROW_HEIGHT, GAP), label, note);
}

static void draw_heading(struct app *app, struct rect *rest, const char *title, const char *text) {
    struct canvas *canvas = &app->draw_list.canvas;
    ui_label(&app->ui, cut_top(rest, TEXT_TITLE, MARGIN), TEXT_TITLE, COLOR_TEXT, title);
    float height = canvas_paragraph_height(canvas, rest->width, TEXT_NORMAL, text);
    canvas_paragraph(canvas, cut_top(rest, height, MARGIN),
                     (struct pen){.size = TEXT_NORMAL, .color = COLOR_FAINT}, text);
}

static void draw_logo(struct app *app, struct rect *rest) {
    struct rect row = cut_top(rest, 72, GAP);
    ui_label(&app->ui, row, 72, COLOR_TEXT, "Retick");
    for (rtk_seat seat = GAME_SEATS - 1; seat >= 0; seat--) {
        vec2s center = rect_center(cut_right(&row, 30, 6));
        float beat = (float)(app->now_us % 1200000) / 1200000 - 0.1F * (float)seat;
        center.y += 11 - 22 * fmaxf(sinf(2 * GLM_PIf * beat), 0);
        canvas_disc(&app->draw_list.canvas, center, 14, app->options.game->seats[seat].color);
    }
    ui_label(&app->ui, cut_top(rest, LABEL_HEIGHT, MARGIN + GAP), TEXT_NORMAL, COLOR_FAINT,
             app->options.game->motto);
}

/* The menu opens afresh, over a match of the other game. */
static void draw_game_button(struct app *app, struct rect *rest) {
    const struct game *next = game_after(app->options.game);
    char label[32];
    char note[32];
    snprintf(label, sizeof label, "Game: %s", app->options.game->title);
    snprintf(note, sizeof note, "G changes to %s", next->name);
    if (button(app, rest, label, note) || ui_key(&app->ui, SDLK_g)) {
        app->options.game = next;
        app_go(app, MODE_MENU);
        if (app->options.status) {
            printf("The game is now %s\n", next->name);
        }
    }
}

static void draw_main_page(struct app *app, struct rect rest) {
    draw_logo(app, &rest);
    if (button(app, &rest, "Play", "friends and bots, here")) {
        app_go(app, MODE_PLAY);
    }
    draw_game_button(app, &rest);
    if (button(app, &rest, "Host", "invite others to a match")) {
        turn_page(app, MODE_HOST_FORM);
    }
    bool join = button(app, &rest, "Join", "with an invitation");
    if (button(app, &rest, "Spectate", "watch a match live") || join) {
        app->options.spectate = !join;
        turn_page(app, MODE_JOIN_FORM);
    }
    if (button(app, &rest, "Replays", "pause, step and scrub")) {
        turn_page(app, MODE_REPLAY_FORM);
    }
    if (button(app, &rest, "Gallery", "the physics, scene by scene")) {
        app_go(app, MODE_GALLERY);
    }
    if (button(app, &rest, "Network lab", "see rollback at work")) {
        app_go(app, MODE_LAB);
    }
    app->quitting |= button(app, &rest, "Quit", "");
}

static void draw_field(struct app *app, struct rect *rest, const char *label, char *text,
                       const char *example) {
    ui_label(&app->ui, cut_top(rest, LABEL_HEIGHT, 0), TEXT_SMALL, COLOR_FAINT, label);
    ui_field(&app->ui, cut_top(rest, ROW_HEIGHT, GAP), text, OPTION_TEXT, example);
}

static void draw_back_button(struct app *app, struct rect rest) {
    if (ui_button(&app->ui, cut_bottom(&rest, ROW_HEIGHT, 0), "Back", NULL) ||
        ui_key(&app->ui, SDLK_ESCAPE)) {
        turn_page(app, MODE_MENU);
    }
}

static void draw_name_field(struct app *app, struct rect *rest) {
    draw_field(app, rest, "Your name", app->options.name, "optional");
}

/* Return in any of the form's fields, which start at `first_field`, presses it too. */
static bool draw_submit_button(struct app *app, struct rect *rest, const char *label,
                               int first_field) {
    bool in_field = app->ui.focus >= first_field && app->ui.focus < app->ui.focusables;
    cut_top(rest, MARGIN, 0);
    return button(app, rest, label, NULL) || (in_field && ui_key(&app->ui, SDLK_RETURN));
}

static void draw_host_page(struct app *app, struct rect rest) {
    struct options *options = &app->options;
    draw_heading(app, &rest, "Host",
                 "A rendezvous server lets friends join from their own homes. Without one, they "
                 "must be on your network.");
    draw_field(app, &rest, "Rendezvous", options->via, "wss://...");
    if (options->game->has_page) {
        draw_field(app, &rest, "Web page for the invitation to open", options->page, "optional");
    }
    draw_name_field(app, &rest);
    if (draw_submit_button(app, &rest, options->via[0] != '\0' ? "Host" : "Host on this network",
                           0)) {
        app_go(app, MODE_HOST);
    }
    draw_back_button(app, rest);
}

/* An invitation goes where it belongs, wherever it was pasted. One for UDP fills in both fields. */
static void split_invitation(struct options *options) {
    if (SDL_strchr(options->key, '/') != NULL) {
        SDL_strlcpy(options->address, options->key, OPTION_TEXT);
        options->key[0] = '\0';
    }
    char *slash = SDL_strchr(options->address, '/');
    if (!is_link(options->address) && slash != NULL && SDL_strlen(slash) >= sizeof(rtk_join_key)) {
        SDL_strlcpy(options->key, slash + 1, OPTION_TEXT);
        *slash = '\0';
    }
}

static void draw_join_page(struct app *app, struct rect rest) {
    enum {
        PASTE_BUTTON,
        ADDRESS_FIELD,
        KEY_FIELD,
        NAME_FIELD,
        JOIN_BUTTON
    };
    struct options *options = &app->options;
    const char *verb = options->spectate ? "Spectate" : "Join";
    bool in_field = app->ui.focus >= ADDRESS_FIELD && app->ui.focus <= NAME_FIELD;
    draw_heading(app, &rest, verb, "The host's invitation is all that you need.");
    bool paste = button(app, &rest, "Paste invitation", NULL) || (app->ui.news.pasted && !in_field);
    draw_field(app, &rest, "Invitation or address", options->address, "a link, or ADDRESS:PORT");
    draw_field(app, &rest, "Join key", options->key, "only with an address");
    draw_name_field(app, &rest);
    if (draw_submit_button(app, &rest, verb, ADDRESS_FIELD)) {
        app_go(app, MODE_JOIN);
    }
    draw_back_button(app, rest);
    if (paste) {
        ui_paste(options->address, OPTION_TEXT);
        options->key[0] = '\0';
        app->ui.focus = JOIN_BUTTON;
        if (options->status) {
            puts("An invitation is pasted");
        }
    }
    split_invitation(options);
}

static void draw_replay_page(const struct menu *menu, struct app *app, struct rect rest) {
    static const char *const labels[RECORDING_SLOTS] = {"Last local match", "Last hosted match",
                                                        "Last joined match"};
    draw_heading(app, &rest, "Replays", "The latest match of each kind is kept.");
    for (int slot = 0; slot < RECORDING_SLOTS; slot++) {
        if (menu->recordings[slot][0] != '\0' && button(app, &rest, labels[slot], NULL)) {
            SDL_strlcpy(app->options.replay, menu->recordings[slot], OPTION_TEXT);
            app_go(app, MODE_REPLAY);
        }
    }
    bool in_field = app->ui.focus == app->ui.focusables;
    draw_field(app, &rest, "File", app->options.replay, "type a path, or drop a file here");
    if (button(app, &rest, "Watch the file", NULL) || (in_field && ui_key(&app->ui, SDLK_RETURN))) {
        app_go(app, MODE_REPLAY);
    }
    draw_back_button(app, rest);
}

static void draw_message(struct app *app, struct rect area) {
    struct canvas *canvas = &app->draw_list.canvas;
    float padding = MARGIN + GAP;
    float text_width = MESSAGE_WIDTH - 2 * padding - MARGIN;
    float height = canvas_paragraph_height(canvas, text_width, TEXT_LARGE, app->message);
    struct rect inside =
        ui_panel(&app->ui, rect_around(rect_center(area), MESSAGE_WIDTH, height + 2 * padding));
    canvas_box(canvas, cut_left(&inside, 5, MARGIN - 5), 3, COLOR_BAD);
    canvas_paragraph(canvas, inside, (struct pen){.size = TEXT_LARGE, .color = COLOR_TEXT},
                     app->message);
}

static void draw_menu(void *self, struct app *app) {
    struct menu *menu = self;
    struct rect rest = app->draw_list.canvas.bounds;
    struct rect panel = cut_left(&rest, PANEL_WIDTH + 4 * MARGIN, 0);
    menu->stage.camera.yaw += TURN_RATE * app->seconds;
    stage_update(&menu->stage, app, ticker_fraction(&menu->ticker));
    stage_draw(&menu->stage, app, app->draw_list.canvas.bounds, rest);

    struct rect inside =
        ui_panel(&app->ui, rect_around(rect_center(panel), PANEL_WIDTH, PANEL_HEIGHT));
    if (app->options.mode == MODE_HOST_FORM) {
        draw_host_page(app, inside);
    } else if (app->options.mode == MODE_JOIN_FORM) {
        draw_join_page(app, inside);
    } else if (app->options.mode == MODE_REPLAY_FORM) {
        draw_replay_page(menu, app, inside);
    } else {
        draw_main_page(app, inside);
    }
    if (app->message[0] != '\0') {
        draw_message(app, rest);
    }
}

static void close_menu(void *self) {
    struct menu *menu = self;
    stage_close(&menu->stage);
    offline_close(&menu->match);
}

const struct screen menu_screen = {sizeof(struct menu), false,     open_menu,
                                   update_menu,         draw_menu, close_menu};
