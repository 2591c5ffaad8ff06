#include "demo/screens/lobby.h"

#include <stdio.h>

#include "demo/show/game.h"

enum {
    PANEL_WIDTH = 760,
    HOST_HEIGHT = 402,
    CLIENT_HEIGHT = 284,
    ROW_HEIGHT = 50,
    SEAT_HEIGHT = 104,
    NOTE_HEIGHT = 26,
    SHOWN_LETTERS = 64, /* of an invitation */
    COPIED_US = 2000000
};

void lobby_copy_invitation(struct lobby *lobby, const struct app *app) {
    if (SDL_SetClipboardText(lobby->network->invitation.text) == 0) {
        lobby->copied_until_us = app->now_us + COPIED_US;
        puts("The invitation is copied");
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
                      rtk_seat seat, rgba color, const char *name) {
    bool taken = (info->taken & RTK_SEAT_BIT(seat)) != 0;
    const char *label = taken ? "Player" : "Free";
    label = taken && name != NULL ? name : label;
    canvas_box(canvas, card, CORNER, COLOR_WELL);
    card = rect_inset(card, GAP);
    struct pen pen = {TEXT_NORMAL, taken ? COLOR_TEXT : COLOR_FAINT, ALIGN_CENTER, 0};
    canvas_text(canvas, cut_bottom(&card, 28, 0), pen,
                (info->seats & RTK_SEAT_BIT(seat)) != 0 ? "You" : label);
    canvas_disc(canvas, rect_center(card), 22, color_fade(color, taken ? 1 : 0.25F));
}

static const char *reach_of(const struct network *network) {
    if (!network->is_webrtc) {
        return "It works on your own network.";
    }
    return network->def.page != NULL ? "Whoever has it can join, in a browser or in this game."
                                     : "Whoever has it can join.";
}

/* A link is for copying, and only its start is shown. An address and a key can be typed. */
static void draw_invitation(struct ui *ui, struct rect rest, const struct network *network) {
    const char *text = network->invitation.text;
    rtk_status room = network_room_status(network);
    struct rect row = cut_top(&rest, 44, GAP);
    struct pen pen = {.size = TEXT_NORMAL, .color = COLOR_TEXT};
    canvas_box(ui->canvas, row, CORNER, COLOR_INK);
    row = rect_inset(row, GAP + 4);
    if (room == RTK_NOT_CONNECTED) {
        ui_label(ui, row, TEXT_NORMAL, COLOR_FAINT, "Calling the rendezvous...");
    } else if (network->is_webrtc) {
        canvas_printf(ui->canvas, row, pen, "%.*s...", SHOWN_LETTERS, text);
    } else {
        canvas_text(ui->canvas, row, pen, text);
    }
    bool is_down = room != RTK_OK && room != RTK_NOT_CONNECTED;
    pen = (struct pen){.size = TEXT_SMALL, .color = is_down ? COLOR_BAD : COLOR_FAINT};
    canvas_printf(ui->canvas, cut_top(&rest, NOTE_HEIGHT, 0), pen, "%s%s",
                  is_down ? "Nobody can join for now: " : "Send them this invitation. ",
                  is_down ? network_explain(network, room) : reach_of(network));
    ui_label(ui, cut_top(&rest, NOTE_HEIGHT, 0), TEXT_SMALL, COLOR_FAINT,
             "Bots take the free seats, and give them up to anyone who joins later.");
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
                  app->options.game->seats[seat].color, names_of(lobby->names, seat));
    }
    if (lobby->host != NULL) {
        draw_invitation(ui, rest, lobby->network);
        draw_host_buttons(lobby, app, buttons);
    }
    if (ui_button(ui, rect_column(buttons, 2, 3, GAP), "Leave", NULL)) {
        app_finish(app);
    }
}
