/* The inside of a client. Each part has a header of its own, and knows nothing of this struct. An
 * update runs inbox.c, samples the local inputs, sends them in outbox.c, and ends in simulate.c. */
#ifndef RETICK_NET_CLIENT_H
#define RETICK_NET_CLIENT_H

#include <retick/client.h>

#include "net/client/clock.h"
#include "net/client/connection.h"
#include "net/client/desync.h"
#include "net/client/download.h"
#include "net/client/fault.h"
#include "net/client/geometry_cache.h"
#include "net/client/local_inputs.h"
#include "net/client/outbox.h"
#include "net/client/remote_inputs.h"
#include "net/client/schedule.h"
#include "net/replica/replica.h"
#include "net/session/events.h"
#include "net/session/handshake.h"

/* What the host has said about the match since its welcome. */
typedef struct match_facts {
    rtk_seats taken;
    bool started;
    rtk_seats starters; /* who play from the first frame */
    uint64_t first_frame;
    uint64_t last_frame; /* NO_FRAME until it is known */
    bool ended;          /* the host is at the last frame */
    uint64_t final_hash;
} match_facts;

typedef enum client_stage {
    CLIENT_CONNECTING,
    CLIENT_ADMITTED,
    CLIENT_ENDED,
    CLIENT_CLOSED,
} client_stage;

/* How far the client itself has come. */
typedef struct client_progress {
    client_stage stage;
    rtk_status reason;        /* why it is closed */
    bool loaded;              /* it has taken its first checkpoint */
    bool awaiting_checkpoint; /* its timeline does not lead to the inputs that it receives */
    bool changing_level;      /* the next checkpoint is of a new level */
    bool catching_up;         /* it has not reached the present since it last started afresh */
    uint32_t steps;           /* run in this update */
} client_progress;

struct rtk_client {
    rtk_client_def def;
    rtk_allocator allocator;
    rtk_world *world;
    void *state;
    rtk_timeline *timeline;

    update_time time;
    host_connection connection;
    join_request request;
    welcome welcome;
    match_facts match;
    client_progress progress;
    client_clock clock;

    remote_inputs remote;
    local_inputs local;
    outbox outbox;
    schedule schedule;
    download download;
    blob next_level; /* downloaded, and not yet scheduled */
    geometry_cache geometry;
    desync_detector desync;
    injected_fault fault;
    replica_receiver *receiver; /* in state mode */

    event_queue events;
    rtk_net_stats stats;
};

static inline void client_raise(rtk_client *client, rtk_net_event event) {
    rtk_events_add(&client->events, &client->allocator, event);
}

static inline rtk_timeline_frames client_frames(const rtk_client *client) {
    return rtk_timeline_get_frames(client->timeline);
}

/* The first frame whose inputs the client still needs. */
static inline uint64_t client_oldest_input(const rtk_client *client) {
    return client->download.purpose == TRANSFER_JOIN ? client->download.frame
                                                     : client_frames(client).confirmed;
}

static inline bool client_is_over(const rtk_client *client) {
    return client->progress.stage >= CLIENT_ENDED;
}

/* client.c. Makes a client one of the host's own machine, which owns its transport. */
void rtk_client_make_local(rtk_client *client, const ticks *farthest_trip, geometry_source hosts);

/* Closes for a reason that the host knows of, or cannot be told. */
void rtk_client_close(rtk_client *client, const goodbye *words);

/* Closes for a reason of the client's own, and tells the host. */
void rtk_client_give_up(rtk_client *client, rtk_status reason);

/* Takes the host's welcome, which settles all that depends on the tick rate and the mode. */
rtk_status rtk_client_enter(rtk_client *client, const welcome *answer);

/* inbox.c */
void rtk_client_receive(rtk_client *client);

/* simulate.c. Keeps the timeline up with the clock. */
rtk_status rtk_client_simulate(rtk_client *client);

/* restore.c. Puts the timeline at the checkpoint that has been downloaded. */
rtk_status rtk_client_take_checkpoint(rtk_client *client);

/* restore.c. Tells the game and the host, if the detector has found a new desync. */
void rtk_client_report_desync(rtk_client *client);

#endif
