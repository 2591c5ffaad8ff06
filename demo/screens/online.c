/* Hosting, joining and spectating. All three are shown through a client. */
#include <stdio.h>

#include <retick/migration.h>

#include "demo/play/commentary.h"
#include "demo/play/crew.h"
#include "demo/play/recording.h"
#include "demo/screens/connection.h"
#include "demo/screens/lobby.h"
#include "demo/screens/screens.h"
#include "demo/show/help.h"
#include "demo/show/stage.h"

struct online {
    struct network network;
    struct hosting hosting; /* these two are zero unless the match began here */
    rtk_host *host;
    struct lobby lobby;
    struct connection connection;
    struct names names;
    struct crew crew;
    struct stage stage;
    struct recording recording;
    const struct game *first_guess; /* at the host's game */
    bool admitted;
    bool announced; /* its invitation */
    uint64_t next_status;
};

static rtk_status start_hosting(struct online *online, struct app *app) {
    const struct options *options = &app->options;
    rtk_status status = network_listen(&online->network, options);
    if (status != RTK_OK) {
        return status;
    }
    rtk_host_def def = rtk_host_defaults();
    def.transport = online->network.transport;
    def.migrate = !options->state_mode;
    def.mode = options->state_mode ? RTK_MODE_STATE : RTK_MODE_INPUTS;
    def.start_players = options->start_players;
    def.last_frame = options->last_frame;
    status = hosting_open(&online->hosting, options->game->rules, app_setup(app), &def);
    return status == RTK_OK ? rtk_host_create(&def, &online->host) : status;
}

static rtk_status start_joining(struct online *online, rtk_client_def *def) {
    def->transport = online->network.transport;
    rtk_status status = rtk_client_create(def, &online->crew.client);
    return status == RTK_OK ? rtk_client_stand_by(online->crew.client) : status;
}

/* The message leaves out an invitation's secret. */
static void fail(const struct online *online, struct app *app, rtk_status status) {
    const struct options *options = &app->options;
    const char *why = network_explain(&online->network, status);
    if (options->mode == MODE_HOST) {
        app_fail(app, "Cannot host on \"%s\": %s",
                 online->network.is_webrtc ? options->via : options->bind, why);
    } else if (online->network.is_webrtc) {
        app_fail(app, "Cannot join: %s", why);
    } else {
        app_fail(app, "Cannot join \"%.*s\": %s", (int)strcspn(options->address, "/"),
                 options->address, why);
    }
}

static void open_online(void *self, struct app *app) {
    struct online *online = self;
    const struct options *options = &app->options;
    bool hosting = options->mode == MODE_HOST;
    uint32_t players = options->spectate && !hosting ? 0 : options->players;
    online->first_guess = options->game;
    online->crew = (struct crew){.controls = &app->controls, .autopilot = options->autopilot};
    online->lobby = (struct lobby){.network = &online->network, .names = &online->names};
    names_set_own(&online->names, options->name);

    rtk_status status =
        hosting ? start_hosting(online, app) : network_dial(&online->network, options);
    if (status == RTK_OK) {
        rtk_client_def def =
            crew_prepare(&online->crew, options->game->rules, players, app_setup(app).seed);
        if (online->network.is_webrtc) {
            allow_for_calls(&def);
        }
        status = hosting ? rtk_host_join(online->host, &def, &online->crew.client)
                         : start_joining(online, &def);
    }
    if (status == RTK_OK) {
        status =
            stage_open(&online->stage, options->game, rtk_client_timeline(online->crew.client));
    }
    online->stage.names = &online->names;
    if (status != RTK_OK) {
        fail(online, app, status);
    } else if (hosting && options->state_mode) {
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
    network_close(&online->network);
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

/* A client records, since its timeline outlasts a change of host. In state mode it has no exact
 * world, and only the host does. */
static void handle_event(struct online *online, struct app *app, const rtk_net_event *event) {
    rtk_client_info info = rtk_client_get_info(online->crew.client);
    if (event->kind == RTK_NET_READY && !online->admitted) {
        online->admitted = true;
        enum recording_slot slot = online->host != NULL ? RECORDING_HOSTED : RECORDING_JOINED;
        if (info.mode == RTK_MODE_INPUTS && !(online->host != NULL && app->options.state_mode)) {
            recording_start(app, online->stage.timeline, slot, &online->recording);
        }
    } else if (event->kind == RTK_NET_CLOSED && online->admitted) {
        app_fail(app, "The match is over: %s", rtk_status_message(event->reason));
    } else if (event->kind == RTK_NET_CLOSED) {
        fail(online, app, event->reason);
    } else if (event->kind == RTK_NET_HOST_CHANGED && event->local) {
        network_take_over(&online->network);
        online->announced = false;
    } else if (event->kind == RTK_NET_HOST_CHANGED) {
        (void)rtk_client_stand_by(online->crew.client); /* news only to a host that was deposed */
    }
}

/* The host that this machine runs now, if any: the one that it began with, or one that it took
 * over. */
static rtk_host *running_host(const struct online *online) {
    rtk_host *inherited = rtk_client_host(online->crew.client);
    if (inherited != NULL || rtk_client_get_info(online->crew.client).role != RTK_ROLE_HOST) {
        return inherited;
    }
    return online->host;
}

/* An invitation is given out once it works. A match that begins without one is of no use. */
static void announce(struct online *online, struct app *app) {
    rtk_status room = network_room_status(&online->network);
    if (room == RTK_OK) {
        online->announced = true;
        printf("Invitation: %s\n", online->network.invitation.text);
    } else if (room != RTK_NOT_CONNECTED && online->lobby.host == online->host) {
        fail(online, app, room);
    }
}

/* A host stays until every client has reached the last frame too. */
static bool has_ended(const struct online *online) {
    const rtk_host *host = online->lobby.host;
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

    online->lobby.host = running_host(online);
    names_update(&online->names, online->crew.client, app->now_us);
    connection_update(&online->connection, app, &online->network, online->crew.client);

    uint32_t count = 0;
    const rtk_net_event *events = rtk_client_events(online->crew.client, &count);
    for (uint32_t i = 0; i < count && !app->switching; i++) {
        handle_event(online, app, &events[i]);
    }
    if (online->lobby.host != NULL && !online->announced) {
        announce(online, app);
    }
    if (app->options.status && online->admitted) {
        print_status(&online->stage, &online->next_status);
    }
    if (has_ended(online)) {
        print_ending(online->stage.timeline);
        app_finish(app);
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
        draw_help(online, app, info.role);
        recording_draw(&online->recording, canvas);
    }
    connection_draw(&online->connection, app, &online->network, online->crew.client,
                    online->lobby.host);
    if (ui_key(&app->ui, SDLK_ESCAPE)) {
        app_finish(app);
    }
}

const struct screen online_screen = {sizeof(struct online), true,        open_online,
                                     update_online,         draw_online, close_online};
