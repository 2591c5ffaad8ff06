/* Hosting, joining and spectating over UDP. All three are shown through a client. */
#include <stdio.h>

#include "demo/play/commentary.h"
#include "demo/play/crew.h"
#include "demo/play/recording.h"
#include "demo/screens/lobby.h"
#include "demo/screens/screens.h"
#include "demo/show/help.h"
#include "demo/show/stage.h"

struct online {
    rtk_transport transport;
    struct hosting hosting; /* these two are zero unless this is the host */
    rtk_host *host;
    struct lobby lobby;
    struct crew crew;
    struct stage stage;
    struct recording recording;
    const struct game *first_guess; /* at the host's game */
    bool admitted;
    uint64_t next_status;
};

static rtk_status start_hosting(struct online *online, struct app *app) {
    const struct options *options = &app->options;
    struct invitation *invitation = &online->lobby.invitation;
    rtk_status status = udp_listen(options->bind, &online->transport, invitation);
    if (status != RTK_OK) {
        return status;
    }
    printf("Invitation: %s/%s\n", invitation->address, invitation->key.text);
    rtk_host_def def = rtk_host_defaults();
    def.transport = online->transport;
    def.mode = options->state_mode ? RTK_MODE_STATE : RTK_MODE_INPUTS;
    def.start_players = options->start_players;
    def.last_frame = options->last_frame;
    status = hosting_open(&online->hosting, options->game->rules, app_setup(app), &def);
    status = status == RTK_OK ? rtk_host_create(&def, &online->host) : status;
    online->lobby.host = online->host;
    return status;
}

static void fail(struct app *app, rtk_status status) {
    const struct options *options = &app->options;
    bool hosting = options->mode == MODE_HOST;
    const char *address = hosting ? options->bind : options->address;
    app_fail(app, "Cannot %s \"%.*s\": %s", hosting ? "host on" : "join",
             (int)strcspn(address, "/"), address, rtk_status_message(status));
}

static void open_online(void *self, struct app *app) {
    struct online *online = self;
    const struct options *options = &app->options;
    bool hosting = options->mode == MODE_HOST;
    uint32_t players = options->spectate && !hosting ? 0 : options->players;
    online->first_guess = options->game;
    online->crew = (struct crew){.controls = &app->controls, .autopilot = options->autopilot};

    rtk_status status = hosting ? start_hosting(online, app)
                                : udp_dial(options->address, options->key, &online->transport);
    if (status == RTK_OK) {
        rtk_client_def def =
            crew_prepare(&online->crew, options->game->rules, players, app_setup(app).seed);
        def.transport = online->transport;
        status = hosting ? rtk_host_join(online->host, &def, &online->crew.client)
                         : rtk_client_create(&def, &online->crew.client);
    }
    if (status == RTK_OK) {
        status =
            stage_open(&online->stage, options->game, rtk_client_timeline(online->crew.client));
    }
    if (status != RTK_OK) {
        fail(app, status);
    } else if (hosting) {
        recording_start(app, rtk_host_timeline(online->host), RECORDING_HOSTED, &online->recording);
    }
}

static void close_online(void *self) {
    struct online *online = self;
    recording_stop(&online->recording);
    stage_close(&online->stage);
    rtk_client_destroy(online->crew.client);
    rtk_host_destroy(online->host);
    hosting_close(&online->hosting);
    rtk_transport_destroy(&online->transport);
}

/* An invitation does not name the game, so a guest who is turned away asks for the next. */
static bool try_next_game(struct online *online, struct app *app) {
    const struct game *first_guess = online->first_guess;
    if (rtk_client_get_info(online->crew.client).reason != RTK_GAME_DIFFERS) {
        return false;
    }
    app->options.game = game_after(app->options.game);
    if (app->options.game == first_guess) {
        return false;
    }
    close_online(online);
    SDL_zerop(online);
    open_online(online, app);
    online->first_guess = first_guess;
    return true;
}

/* In state mode a client has no exact world to record. */
static void handle_event(struct online *online, struct app *app, const rtk_net_event *event) {
    rtk_client_info info = rtk_client_get_info(online->crew.client);
    if (event->kind == RTK_NET_READY && !online->admitted) {
        online->admitted = true;
        if (info.role != RTK_ROLE_HOST && info.mode == RTK_MODE_INPUTS) {
            recording_start(app, online->stage.timeline, RECORDING_JOINED, &online->recording);
        }
    } else if (event->kind == RTK_NET_CLOSED && online->admitted) {
        app_fail(app, "The match is over: %s", rtk_status_message(event->reason));
    } else if (event->kind == RTK_NET_CLOSED) {
        fail(app, event->reason);
    }
}

/* A host stays until every client has reached the last frame too. */
static bool has_ended(const struct online *online) {
    const rtk_host *host = online->host;
    return rtk_client_get_info(online->crew.client).phase == RTK_PHASE_ENDED &&
           (host == NULL || rtk_host_get_info(host).phase == RTK_PHASE_ENDED);
}

static void update_online(void *self, struct app *app) {
    struct online *online = self;
    if (online->host != NULL) {
        rtk_host_update(online->host, app->now_us);
    }
    rtk_client_update(online->crew.client, app->now_us);
    recording_check(&online->recording);
    if (try_next_game(online, app)) {
        return;
    }

    uint32_t count = 0;
    const rtk_net_event *events = rtk_client_events(online->crew.client, &count);
    for (uint32_t i = 0; i < count && !app->switching; i++) {
        handle_event(online, app, &events[i]);
    }
    if (app->options.status && online->admitted) {
        print_status(&online->stage, &online->next_status);
    }
    if (has_ended(online)) {
        print_ending(online->stage.timeline);
        app_finish(app);
    }
}

static void draw_connection(const struct online *online, struct app *app, rtk_role role) {
    rtk_net_stats stats = rtk_client_get_stats(online->crew.client);
    struct rect rest = rect_inset(app->draw_list.canvas.bounds, MARGIN);
    struct rect corner = cut_top(&rest, 34, 0);
    corner = cut_right(&corner, 190, 0);
    struct pen pen = {TEXT_SMALL, COLOR_TEXT, ALIGN_CENTER, 0};
    canvas_box(&app->draw_list.canvas, corner, CORNER, COLOR_PANEL);
    if (role == RTK_ROLE_HOST) {
        uint32_t clients = rtk_host_peers(online->host, NULL, 0) - 1;
        canvas_printf(&app->draw_list.canvas, corner, pen, "Hosting %u client%s", clients,
                      clients == 1 ? "" : "s");
    } else {
        canvas_printf(&app->draw_list.canvas, corner, pen, "%s, %u ms",
                      role == RTK_ROLE_SPECTATOR ? "Spectating" : "Online",
                      stats.round_trip_us / 1000);
    }
}

static void draw_help(struct online *online, struct app *app, rtk_role role) {
    if (role == RTK_ROLE_SPECTATOR) {
        ui_hints(&app->ui, app->draw_list.canvas.bounds, (struct hint[]){{"Esc", "menu"}, {0}});
    } else if (role == RTK_ROLE_PLAYER) {
        help_draw(app, (struct hint){0});
    } else {
        help_draw(app,
                  (struct hint){"C", lobby_has_copied(&online->lobby, app) ? "copied"
                                                                           : "copy invitation"});
    }
    if (role == RTK_ROLE_HOST && ui_key(&app->ui, SDLK_c)) {
        lobby_copy_invitation(&online->lobby, app);
    }
}

static void draw_online(void *self, struct app *app) {
    struct online *online = self;
    struct canvas *canvas = &app->draw_list.canvas;
    rtk_client_info info = rtk_client_get_info(online->crew.client);
    online->stage.own = info.seats;
    stage_update(&online->stage, app, info.fraction);
    stage_draw(&online->stage, app, canvas->bounds, canvas->bounds);
    if (info.phase <= RTK_PHASE_COUNTDOWN) {
        lobby_draw(&online->lobby, app, &info);
    } else {
        stage_draw_hud(&online->stage, canvas);
        draw_connection(online, app, info.role);
        draw_help(online, app, info.role);
        recording_draw(&online->recording, canvas);
    }
    if (ui_key(&app->ui, SDLK_ESCAPE)) {
        app_finish(app);
    }
}

const struct screen online_screen = {sizeof(struct online), true,        open_online,
                                     update_online,         draw_online, close_online};
