#include "net/webrtc/rendezvous.h"

#include "net/webrtc/text.h"

#define HELLO "{\"type\":\"hello\",\"version\":1}"

enum {
    CONNECT_TIMEOUT_US = 6000000,
    HELLO_INTERVAL_US = 15000000,
    WELCOME_TIMEOUT_US = 3000000,
    URGENT_WELCOME_TIMEOUT_US = 1250000,
    ADDRESS_CHECK_INTERVAL_US = 250000,
    CLAIM_INTERVAL_US = 1000000,
    SHORTEST_PAUSE_US = 250000,
    LONGEST_PAUSE_US = 4000000,
    SETTLING_US = LONGEST_PAUSE_US + 1000000,
};

/* Ends the connection. The pause before the next grows, and is spread at random so that a server's
 * peers do not all come back at once. */
static void hang_up(rendezvous *server, rtk_status reason, uint64_t now_us) {
    rtk_websocket_close(&server->socket);
    server->connected = server->greeted = server->welcomed = false;
    server->failure = reason;
    server->pause_us = CLAMP(2 * server->pause_us, SHORTEST_PAUSE_US, LONGEST_PAUSE_US);
    uint32_t pause_us = server->pause_us - g_random_int() % (server->pause_us / 2);
    server->connect_due_us = server->urgent ? 0 : now_us + pause_us;
    server->urgent = false;
    for (size_t i = 0; i < ROOM_KINDS; i++) {
        server->claims[i].status = reason != RTK_OK ? reason : RTK_NOT_CONNECTED;
        server->claims[i].due_us = 0;
    }
}

static void start_connecting(rendezvous *server, uint64_t now_us) {
    rtk_websocket_connect(&server->socket);
    server->connected = true;
    server->refusal = RTK_OK;
    server->hello_due_us = 0;
    server->welcome_due_us = now_us + CONNECT_TIMEOUT_US;
}

static void say_hello(rendezvous *server, uint64_t now_us) {
    rtk_websocket_send(&server->socket, g_strdup(HELLO));
    if (!server->greeted || server->welcome_due_us == 0) {
        server->welcome_due_us = now_us + WELCOME_TIMEOUT_US;
    }
    server->greeted = true;
    server->hello_due_us = now_us + HELLO_INTERVAL_US;
}

static void send_what_is_due(rendezvous *server, uint64_t now_us) {
    if (now_us >= server->hello_due_us) {
        say_hello(server, now_us);
    }
    for (size_t i = 0; i < ROOM_KINDS; i++) {
        room_claim *claim = &server->claims[i];
        if (claim->wanted && claim->status != RTK_OK && now_us >= claim->due_us) {
            cJSON *message = rtk_json_message("claim");
            rtk_json_add_bytes(message, "token", &claim->token, sizeof claim->token);
            rtk_websocket_send(&server->socket, rtk_json_finish(message));
            claim->due_us = now_us + CLAIM_INTERVAL_US;
        }
    }
}

static bool has_moved(rendezvous *server, uint64_t now_us) {
    if (now_us < server->address_check_due_us) {
        return false;
    }
    server->address_check_due_us = now_us + ADDRESS_CHECK_INTERVAL_US;
    return rtk_websocket_is_stranded(&server->socket);
}

static bool is_lost(rendezvous *server, uint64_t now_us) {
    bool overdue = server->welcome_due_us != 0 && now_us >= server->welcome_due_us;
    /* The server's last words may say why it closed. */
    return server->socket.incoming.length == 0 &&
           (overdue || server->socket.state == WEBSOCKET_CLOSED || has_moved(server, now_us));
}

void rtk_rendezvous_update(rendezvous *server, bool needed, uint64_t now_us) {
    needed =
        needed || server->claims[INVITATION_ROOM].wanted || server->claims[STAND_BY_ROOM].wanted;
    rtk_websocket_update(&server->socket, now_us);
    if (!server->connected) {
        if (needed && now_us >= server->connect_due_us) {
            start_connecting(server, now_us);
        }
    } else if (!needed) {
        hang_up(server, RTK_OK, now_us);
    } else if (is_lost(server, now_us)) {
        hang_up(server, server->refusal != RTK_OK ? server->refusal : RTK_RENDEZVOUS_UNREACHABLE,
                now_us);
    } else if (server->socket.state == WEBSOCKET_OPEN) {
        send_what_is_due(server, now_us);
    }
}

static void on_welcome(rendezvous *server, const ice_servers *servers, uint64_t now_us) {
    if (server->failure != RTK_OK) {
        server->settled_us = now_us + SETTLING_US;
    }
    server->servers = *servers;
    server->welcomed = true;
    server->urgent = false;
    server->failure = server->refusal = RTK_OK;
    server->welcome_due_us = 0;
    server->pause_us = 0;
}

/* False if the room is none of this peer's. */
static bool settle_claim(rendezvous *server, const tag *room, rtk_status status) {
    for (size_t i = 0; i < ROOM_KINDS; i++) {
        if (server->claims[i].wanted && same_tag(&server->claims[i].room, room)) {
            server->claims[i].status = status;
            return true;
        }
    }
    return false;
}

bool rtk_rendezvous_receive(rendezvous *server, notice *news, uint64_t now_us) {
    char *json = rtk_websocket_receive(&server->socket);
    if (json == NULL) {
        return false;
    }
    rtk_notice_read(server->connected ? json : "", news);
    g_free(json);
    if (news->type == NOTICE_WELCOME) {
        on_welcome(server, &news->servers, now_us);
    } else if (news->type == NOTICE_CLAIMED) {
        settle_claim(server, &news->name, RTK_OK);
    } else if (news->type == NOTICE_TAKEN) {
        settle_claim(server, &news->name, RTK_ADDRESS_IN_USE);
    } else if (news->type == NOTICE_VERSION) {
        server->refusal = RTK_PROTOCOL_DIFFERS;
    } else if (news->type == NOTICE_BUSY) {
        if (settle_claim(server, &news->name, RTK_RENDEZVOUS_BUSY)) {
            news->type = NOTICE_UNKNOWN; /* it is no concern of the calls */
        } else {
            server->refusal = RTK_RENDEZVOUS_BUSY;
        }
    }
    return true;
}

void rtk_rendezvous_wake(rendezvous *server, uint64_t now_us) {
    server->connect_due_us = 0;
    if (server->welcomed && !server->urgent) {
        server->urgent = true;
        server->hello_due_us = 0;
        server->welcome_due_us = now_us + URGENT_WELCOME_TIMEOUT_US;
    }
}

void rtk_rendezvous_claim(rendezvous *server, room_kind kind, const tag *token) {
    if (!server->claims[kind].wanted) {
        server->claims[kind] = (room_claim){.wanted = true,
                                            .token = *token,
                                            .room = rtk_keys_room(token),
                                            .status = RTK_NOT_CONNECTED};
    }
}

/* A room is held until its connection ends. */
void rtk_rendezvous_release(rendezvous *server, room_kind kind, uint64_t now_us) {
    if (server->claims[kind].wanted) {
        server->claims[kind].wanted = false;
        hang_up(server, RTK_OK, now_us);
        rtk_rendezvous_wake(server, now_us);
        server->settled_us = now_us + SETTLING_US;
    }
}

void rtk_rendezvous_leave(rendezvous *server) {
    server->claims[INVITATION_ROOM].wanted = server->claims[STAND_BY_ROOM].wanted = false;
    hang_up(server, RTK_OK, 0);
}

void rtk_rendezvous_send(rendezvous *server, const tag *to, const char *data) {
    if (server->greeted) {
        cJSON *message = rtk_json_message("send");
        rtk_json_add_bytes(message, "to", to, sizeof *to);
        cJSON_AddStringToObject(message, "data", data);
        rtk_websocket_send(&server->socket, rtk_json_finish(message));
    }
}
