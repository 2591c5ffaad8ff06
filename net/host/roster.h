/* Everyone who is connected to a host. */
#ifndef RETICK_NET_HOST_ROSTER_H
#define RETICK_NET_HOST_ROSTER_H

#include "net/host/input_broadcast.h"
#include "net/host/upload.h"
#include "net/replica/replica.h"
#include "net/session/estate.h"
#include "net/session/handshake.h"

/* How far a client has come with the world. */
typedef struct peer_progress {
    bool started;            /* it follows the frames, from a checkpoint or from its own world */
    bool ready;              /* it has taken its first checkpoint */
    transfer_purpose wants;  /* a checkpoint that is yet to start */
    uint64_t next_repair_us; /* the earliest time for another repair */
    bool has_level;          /* the one that is on its way */
    bool changing_level;     /* by way of a checkpoint, since it did not have the level */
    bool finished;
    rtk_checked_frame final;
} peer_progress;

/* What has been said about migration on a client's present connection. */
typedef struct briefing_state {
    bool offered; /* by the client, to stand by */
    bool briefed;
    uint64_t edition; /* of the order of succession that it has */
} briefing_state;

/* A client as a possible successor. */
typedef struct candidacy {
    rtk_host_contact contact; /* empty unless it stands by */
    bool endorsed;
    uint64_t unsteady_until_us;
    uint64_t packets; /* that it had sent by the last update */
    briefing_state told;
} candidacy;

typedef enum peer_stage {
    PEER_CONNECTED, /* it has yet to say hello */
    PEER_ASKING,    /* the game has yet to answer */
    PEER_MEMBER,
    PEER_GONE, /* to be freed in the next sweep */
} peer_stage;

typedef struct peer {
    peer_stage stage;
    rtk_peer id; /* 0 until the game hears of it */
    rtk_seats seats;
    peer_link link;
    bool local;

    uint64_t waited_us; /* in its stage, until it is a member */
    join_request request;
    comeback back;
    rtk_ticket seal; /* see net/session/ticket.h */

    bool inherited;         /* from an earlier host, and not yet heard by this one */
    member_record reported; /* to the successors */
    candidacy candidacy;

    peer_progress progress;
    upload upload;
    geometry_supply supply;
    input_broadcast broadcast;
    replica_sender *sender; /* in state mode, unless it is local */

    uint32_t waiting_commands;
    uint64_t throttle_us; /* see net/session/throttle.h */
    rtk_net_stats stats;
} peer;

typedef struct roster {
    const rtk_allocator *allocator;
    ARRAY(peer *) peers;   /* in order of connection */
    saved_geometry *saved; /* that is being sent to any of them */
    rtk_peer last_id;
    uint32_t max_pending; /* connections that have yet to say hello; the oldest makes way */
} roster;

/* Walks the members: `for (uint32_t at = 0; next_member(all, &at, &client);)`. */
static inline bool next_member(const roster *all, uint32_t *at, peer **client) {
    while (*at < all->peers.count) {
        *client = all->peers.items[(*at)++];
        if ((*client)->stage == PEER_MEMBER) {
            return true;
        }
    }
    return false;
}

/* Says goodbye to everyone, and frees them. */
void rtk_roster_close(roster *all);

/* Takes in a new connection, or closes it and gives null if memory runs out. */
peer *rtk_roster_connect(roster *all, const rtk_transport *transport, rtk_connection connection,
                         bool local, uint64_t now_us);

/* Both give null for an unknown one. */
peer *rtk_roster_find(const roster *all, const rtk_transport *transport, rtk_connection connection);
peer *rtk_roster_find_id(const roster *all, rtk_peer id, peer_stage stage);

uint32_t rtk_roster_count(const roster *all, peer_stage stage);
rtk_seats rtk_roster_ready_seats(const roster *all);
uint32_t rtk_roster_spectators(const roster *all);

/* Sends a message to every member but one, which may be null. */
void rtk_roster_broadcast(const roster *all, packet *message, const peer *except);

/* Starts its supply of geometry afresh. */
void rtk_peer_reset_supply(roster *all, peer *client);

/* These two send a last message, and close its connection. */
void rtk_peer_disconnect(peer *client, const goodbye *words);
void rtk_peer_dismiss(peer *client, packet *message);

void rtk_roster_free_gone(roster *all);

#endif
