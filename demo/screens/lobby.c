#include "demo/screens/lobby.h"

#include <stdio.h>

#include "demo/show/game.h"

enum {
    PANEL_WIDTH = 760,
    HOST_HEIGHT = 428,
    CLIENT_HEIGHT = 284,
    ROW_HEIGHT = 50,
    SEAT_HEIGHT = 104,
    COPIED_US = 2000000
};

void lobby_copy_invitation(struct lobby *lobby, const struct app *app) {
    char text[sizeof lobby->invitation];
    snprintf(text, sizeof text, "%s/%s", lobby->invitation.address, lobby->invitation.key.text);
    if (SDL_SetClipboardText(text) == 0) {
        lobby->copied_until_us = app->now_us + COPIED_US;
    }
}

bool lobby_has_copied(const struct lobby *lobby, const struct app *app) {
    return app->now_us < lobby->copied_until_us;
}

static const char *headline(const rtk_client_info *info) {
    switch (info->phase) {
    case RTK_PHASE_CONNECTING:
        return "Looking for the host...";
    case RTK_PHASE_LOADING:
        return "Loading the match...";
    case RTK_PHASE_LOBBY:
        return info->role == RTK_ROLE_HOST ? "Invite your friends"
                                           : "Waiting for the host to start";
    default:
        return "Here we go!";
    }
}

static void draw_seat(struct canvas *canvas, struct rect card, const rtk_client_info *info,
                      rtk_seat seat, rgba color) {
    bool taken = (info->taken & RTK_SEAT_BIT(seat)) != 0;
    const char *label = taken ? "Player" : "Free";
    canvas_box(canvas, card, CORNER, COLOR_WELL);
    card = rect_inset(card, GAP);
    struct pen pen = {TEXT_NORMAL, taken ? COLOR_TEXT : COLOR_FAINT, ALIGN_CENTER, 0};
    canvas_text(canvas, cut_bottom(&card, 28, 0), pen,
                (info->seats & RTK_SEAT_BIT(seat)) != 0 ? "You" : label);
    canvas_disc(canvas, rect_center(card), 22, color_fade(color, taken ? 1 : 0.25F));
}

static void draw_detail(struct ui *ui, struct rect *rest, const char *label, const char *text) {
    struct rect row = cut_top(rest, 44, GAP);
    ui_label(ui, cut_left(&row, 84, 0), TEXT_SMALL, COLOR_FAINT, label);
    canvas_box(ui->canvas, row, CORNER, COLOR_INK);
    ui_label(ui, rect_inset(row, GAP + 4), TEXT_NORMAL, COLOR_TEXT, text);
}

static void draw_host_buttons(struct lobby *lobby, struct app *app, struct rect row) {
    const char *copy = lobby_has_copied(lobby, app) ? "Copied!" : "Copy invitation";
    if (ui_button(&app->ui, rect_column(row, 0, 3, GAP), copy, NULL) || ui_key(&app->ui, SDLK_c)) {
        lobby_copy_invitation(lobby, app);
    }
    if (ui_button(&app->ui, rect_column(row, 1, 3, GAP), "Start", NULL)) {
        rtk_host_start(lobby->host);
    }
}

void lobby_draw(struct lobby *lobby, struct app *app, const rtk_client_info *info) {
    struct ui *ui = &app->ui;
    float height = lobby->host != NULL ? HOST_HEIGHT : CLIENT_HEIGHT;
    struct rect rest =
        ui_panel(ui, rect_around(rect_center(ui->canvas->bounds), PANEL_WIDTH, height));
    ui_label(ui, cut_top(&rest, TEXT_TITLE + GAP, MARGIN), TEXT_TITLE, COLOR_TEXT, headline(info));
    struct rect buttons = cut_bottom(&rest, ROW_HEIGHT, MARGIN + GAP);
    struct rect seats = cut_bottom(&rest, SEAT_HEIGHT, GAP);
    for (rtk_seat seat = 0; seat < GAME_SEATS; seat++) {
        draw_seat(ui->canvas, rect_column(seats, seat, GAME_SEATS, GAP), info, seat,
                  app->options.game->seats[seat].color);
    }
    if (lobby->host != NULL) {
        draw_detail(ui, &rest, "Address", lobby->invitation.address);
        draw_detail(ui, &rest, "Join key", lobby->invitation.key.text);
        ui_label(ui, rest, TEXT_SMALL, COLOR_FAINT,
                 "Bots take the free seats, and give them up to anyone who joins later.");
        draw_host_buttons(lobby, app, buttons);
    }
    if (ui_button(ui, rect_column(buttons, 2, 3, GAP), "Leave", NULL)) {
        app_finish(app);
    }
}
