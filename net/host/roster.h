/* Everyone who is connected to a host. */
#ifndef RETICK_NET_HOST_ROSTER_H
#define RETICK_NET_HOST_ROSTER_H

#include "net/host/input_broadcast.h"
#include "net/host/upload.h"
#include "net/replica/replica.h"

/* How far a client has come with the world. */
typedef struct peer_progress {
    bool ready;              /* it has taken its first checkpoint */
    transfer_purpose wants;  /* a checkpoint that is yet to start */
    uint64_t next_repair_us; /* the earliest time for another repair */
    bool has_level;          /* the one that is on its way */
    bool changing_level;     /* by way of a checkpoint, since it did not have the level */
    bool finished;
    rtk_checked_frame final;
} peer_progress;

typedef struct peer {
    rtk_peer id; /* 0 until it is admitted */
    rtk_seats seats;
    peer_link link;
    uint64_t connected_us;
    bool local;
    bool gone; /* to be freed at the end of the update */

    peer_progress progress;
    upload upload;
    input_broadcast broadcast;
    replica_sender *sender; /* in state mode, unless it is local */

    uint32_t waiting_commands;
    uint64_t throttle_us; /* see net/session/throttle.h */
    rtk_net_stats stats;
} peer;

typedef struct roster {
    const rtk_allocator *allocator;
    ARRAY(peer *) peers; /* in order of connection */
    rtk_peer last_id;
} roster;

static inline bool is_member(const peer *client) {
    return client->id != 0 && !client->gone;
}

/* Walks the members: `for (uint32_t at = 0; next_member(all, &at, &client);)`. */
static inline bool next_member(const roster *all, uint32_t *at, peer **client) {
    while (*at < all->peers.count) {
        *client = all->peers.items[(*at)++];
        if (is_member(*client)) {
            return true;
        }
    }
    return false;
}

/* Says goodbye to everyone, and frees the roster. */
void rtk_roster_close(roster *all);

/* Takes in a new connection, or closes it if memory runs out. */
void rtk_roster_connect(roster *all, const rtk_transport *transport, rtk_connection connection,
                        bool local, uint64_t now_us);

/* Both give null for an unknown one. */
peer *rtk_roster_find(const roster *all, const rtk_transport *transport, rtk_connection connection);
peer *rtk_roster_member(const roster *all, rtk_peer id);

rtk_seats rtk_roster_seats(const roster *all, bool only_ready);
uint32_t rtk_roster_spectators(const roster *all);

/* Sends a message to every member but one, which may be null. */
void rtk_roster_broadcast(const roster *all, packet *message, const peer *except);

void rtk_peer_disconnect(peer *client, rtk_status reason);
void rtk_roster_free_gone(roster *all);

#endif
