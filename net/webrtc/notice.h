/* The messages that a rendezvous sends. See docs/signalling.md. */
#ifndef RETICK_NET_WEBRTC_NOTICE_H
#define RETICK_NET_WEBRTC_NOTICE_H

#include "net/webrtc/keys.h"
#include "net/webrtc/url.h"

enum {
    MAX_NOTICE_SIZE = 16384,
    MAX_ICE_SERVERS = 4,
    LOGIN_CAPACITY = 256,
};

typedef enum ice_server_kind {
    SERVER_STUN,
    SERVER_TURN
} ice_server_kind;

typedef struct ice_server {
    ice_server_kind kind;
    char host[URL_CAPACITY];
    uint16_t port;
    char username[LOGIN_CAPACITY];
    char password[LOGIN_CAPACITY];
} ice_server;

typedef struct ice_servers {
    ice_server items[MAX_ICE_SERVERS];
    uint32_t count;
} ice_servers;

typedef enum notice_type {
    NOTICE_UNKNOWN,
    NOTICE_WELCOME,
    NOTICE_CLAIMED,
    NOTICE_MESSAGE,
    /* Errors */
    NOTICE_ABSENT,
    NOTICE_TAKEN,
    NOTICE_BUSY,
    NOTICE_VERSION,
} notice_type;

typedef struct notice {
    notice_type type;
    tag name;                   /* the room or the sender; zero if there is none */
    ice_servers servers;        /* of a welcome: the first few that can be used */
    char data[MAX_NOTICE_SIZE]; /* of a message */
} notice;

void rtk_notice_read(const char *json, notice *out);

#endif
