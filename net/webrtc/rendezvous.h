/* A peer's side of the protocol of the rendezvous. It stays connected for as long as it is needed,
 * and claims its rooms again after each break. See docs/signalling.md. */
#ifndef RETICK_NET_WEBRTC_RENDEZVOUS_H
#define RETICK_NET_WEBRTC_RENDEZVOUS_H

#include "net/webrtc/notice.h"
#include "net/webrtc/websocket.h"

typedef enum room_kind {
    INVITATION_ROOM,
    STAND_BY_ROOM,
    ROOM_KINDS
} room_kind;

typedef struct room_claim {
    bool wanted;
    tag token, room;
    rtk_status status; /* as rtk_webrtc_room_status() gives it */
    uint64_t due_us;   /* when to claim it again, if it is not held */
} room_claim;

typedef struct rendezvous {
    websocket socket;
    bool connected; /* or trying to be */
    bool greeted;   /* hello was sent over this connection */
    bool welcomed;  /* and answered */
    bool urgent;    /* a call is waiting to hear that the connection still works */
    ice_servers servers;
    room_claim claims[ROOM_KINDS];

    rtk_status refusal; /* what the server said against this connection */
    rtk_status failure; /* why the last connection ended; RTK_OK once another is welcomed */
    uint64_t connect_due_us, hello_due_us, address_check_due_us;
    uint64_t welcome_due_us; /* 0 if none is awaited */
    uint32_t pause_us;       /* before the next attempt to connect */
    uint64_t settled_us;     /* until then, others may still be claiming their rooms again */
} rendezvous;

/* Connects, greets and claims as is due. With no rooms to hold, it stays only while `needed`. */
void rtk_rendezvous_update(rendezvous *server, bool needed, uint64_t now_us);

/* Takes the next notice, and does with it whatever concerns the connection and the claims. */
bool rtk_rendezvous_receive(rendezvous *server, notice *news, uint64_t now_us);

/* For the start of a call: connects or greets at once, to find out whether the server is there. */
void rtk_rendezvous_wake(rendezvous *server, uint64_t now_us);

void rtk_rendezvous_claim(rendezvous *server, room_kind kind, const tag *token);
void rtk_rendezvous_release(rendezvous *server, room_kind kind, uint64_t now_us);

/* Gives up both rooms, and the connection. */
void rtk_rendezvous_leave(rendezvous *server);

/* Sends `data` to a room or a peer, unless the connection is down. */
void rtk_rendezvous_send(rendezvous *server, const tag *to, const char *data);

#endif
