#include "demo/screens/connection.h"

#include <stdio.h>

enum {
    BADGE_WIDTH = 240,
    BADGE_HEIGHT = 34,
    LAMP_RADIUS = 5,
    NEWS_US = 4000000,
    MAX_GUESTS = 32 /* whose paths are counted */
};

struct badge {
    char text[64];
    rgba lamp;
};

static void tell(struct connection *connection, const struct app *app, const char *news) {
    puts(news);
    connection->news = news;
    connection->news_until_us = app->now_us + NEWS_US;
}

void connection_update(struct connection *connection, const struct app *app,
                       const struct network *network, const rtk_client *client) {
    uint32_t count = 0;
    const rtk_net_event *events = rtk_client_events(client, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (events[i].kind == RTK_NET_HOST_CHANGED) {
            tell(connection, app,
                 events[i].local ? "This machine is the host now"
                                 : "Another player is the host now");
        } else if (events[i].kind == RTK_NET_RECONNECTED) {
            tell(connection, app, "Back in the match");
        }
    }
    rtk_webrtc_path path;
    if (find_path(&network->bare, rtk_client_get_info(client).connection, &path) &&
        (connection->path == NULL || SDL_strcmp(connection->path, path_name(&path)) != 0)) {
        connection->path = path_name(&path);
        printf("The path is %s\n", connection->path);
    }
}

static uint32_t count_relayed(const struct network *network, const rtk_host *host) {
    rtk_peer_info guests[MAX_GUESTS];
    uint32_t count = rtk_host_peers(host, guests, MAX_GUESTS);
    uint32_t relayed = 0;
    for (uint32_t i = 0; i < count && i < MAX_GUESTS; i++) {
        rtk_webrtc_path path;
        relayed += find_path(&network->bare, guests[i].connection, &path) && path.relayed;
    }
    return relayed;
}

static struct badge describe_hosting(const struct network *network, const rtk_host *host) {
    struct badge badge = {"Hosting", COLOR_GOOD};
    uint32_t peers = rtk_host_peers(host, NULL, 0);
    uint32_t relayed = count_relayed(network, host);
    if (network_room_status(network) != RTK_OK) {
        badge = (struct badge){"Hosting, invitation down", COLOR_ACCENT};
    } else if (relayed > 0) {
        snprintf(badge.text, sizeof badge.text, "Hosting %u, %u relayed", peers - 1, relayed);
    } else if (peers > 1) {
        snprintf(badge.text, sizeof badge.text, "Hosting %u guest%s, direct", peers - 1,
                 peers == 2 ? "" : "s");
    }
    return badge;
}

static struct badge describe_joining(const struct connection *connection,
                                     const rtk_client *client) {
    rtk_client_info info = rtk_client_get_info(client);
    if (info.reconnecting || info.phase == RTK_PHASE_CONNECTING) {
        return info.reconnecting ? (struct badge){"Reconnecting...", COLOR_BAD}
                                 : (struct badge){"Connecting...", COLOR_ACCENT};
    }
    struct badge badge = {.lamp = COLOR_GOOD};
    snprintf(badge.text, sizeof badge.text, "%s, %s, %u ms",
             info.role == RTK_ROLE_SPECTATOR ? "Spectating" : "Online",
             connection->path != NULL ? connection->path : "direct",
             rtk_client_get_stats(client).round_trip_us / 1000);
    return badge;
}

static struct rect cut_badge(struct canvas *canvas, struct rect *rest) {
    struct rect row = cut_top(rest, BADGE_HEIGHT, GAP);
    struct rect box = cut_right(&row, BADGE_WIDTH, 0);
    canvas_box(canvas, box, CORNER, COLOR_PANEL);
    return rect_inset(box, GAP);
}

void connection_draw(const struct connection *connection, struct app *app,
                     const struct network *network, const rtk_client *client,
                     const rtk_host *host) {
    struct canvas *canvas = &app->draw_list.canvas;
    struct rect rest = rect_inset(canvas->bounds, MARGIN);
    struct badge badge =
        host != NULL ? describe_hosting(network, host) : describe_joining(connection, client);
    struct rect inside = cut_badge(canvas, &rest);
    canvas_disc(canvas, rect_center(cut_left(&inside, MARGIN, GAP)), LAMP_RADIUS, badge.lamp);
    ui_label(&app->ui, inside, TEXT_SMALL, COLOR_TEXT, badge.text);
    if (app->now_us < connection->news_until_us) {
        canvas_text(canvas, cut_badge(canvas, &rest),
                    (struct pen){TEXT_SMALL, COLOR_ACCENT, ALIGN_CENTER, 0}, connection->news);
    }
}
