/* The inside of a client. Each part has a header of its own, and knows nothing of this struct. An
 * update runs inbox.c, samples the local inputs, sends them in outbox.c, runs simulate.c, and ends
 * in reconnect.c. */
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
#include "net/client/own_commands.h"
#include "net/client/pause.h"
#include "net/client/remote_inputs.h"
#include "net/client/schedule.h"
#include "net/client/search.h"
#include "net/client/ties.h"
#include "net/replica/replica.h"
#include "net/session/events.h"
#include "net/session/handshake.h"

/* What the host has said about the match since its welcome. */
typedef struct match_facts {
    rtk_seats taken;
    bool started;
    bool announced;     /* the start has been, and with it the next two */
    rtk_seats starters; /* who play from the first frame */
    uint64_t first_frame;
    uint64_t last_frame; /* NO_FRAME until it is known */
    bool ended;          /* the host is at the last frame */
    uint64_t final_hash;
    uint64_t final_frame; /* of a host that has gone, once all before it is here; or NO_FRAME */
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
    bool stale;               /* it has stood still, and heard nothing new since */
    uint32_t levels;          /* changes of level that its timeline has had */
    uint32_t steps;           /* run in this update */
} client_progress;

/* How a client that stands by reaches net/migration/, which lies above hosts and clients. */
typedef struct client_standby {
    rtk_status (*begin_update)(rtk_client *client, uint64_t now_us);

    /* For a connection that the client did not make. False if it is not wanted. */
    bool (*take_event)(rtk_client *client, const rtk_transport_event *event);

    rtk_status (*read_briefing)(rtk_client *client, uint32_t kind, bit_reader *message);
    bool (*is_able)(const rtk_client *client);
    rtk_status (*end_update)(rtk_client *client);
    void (*leave)(rtk_client *client);
    void (*destroy)(rtk_client *client);
} client_standby;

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

    chronicle story;
    own_commands commands;
    host_search search;
    pause_meter pause;
    host_ties *ties;         /* null unless the host is on this machine */
    client_standby *standby; /* null unless it stands by */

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

static inline bool client_may_migrate(const rtk_client *client) {
    return client->welcome.takeover_us != 0;
}

static inline uint64_t client_silence_us(const rtk_client *client) {
    return client->time.now_us - client->connection.link.heard_us;
}

/* Whether it holds the whole world at a confirmed frame, from which the match's inputs lead on. */
static inline bool client_has_point(const rtk_client *client) {
    return client->progress.loaded && !client->progress.awaiting_checkpoint &&
           client->receiver == NULL;
}

static inline match_point client_point(const rtk_client *client) {
    return (match_point){client_frames(client).confirmed, client->progress.levels};
}

/* Whether its last confirmed state is the match's at that point, as far as anyone can tell. */
static inline bool client_stands_at(const rtk_client *client, match_point point) {
    match_point own = client_point(client);
    return client_has_point(client) && own.frame == point.frame && own.levels == point.levels &&
           client->connection.welcomed && client->desync.state == SYNC_AGREES &&
           client->fault.body == 0;
}

/* It has said where it stands in a comeback, and must stay there until that is answered. */
static inline bool client_is_pledged(const rtk_client *client) {
    return !client->connection.welcomed || rtk_search_has_asked(&client->search);
}

/* Before a checkpoint has begun, the tally is not this host's, and says nothing of its room. */
static inline void client_send_commands(rtk_client *client) {
    if (client->connection.welcomed && client->remote.started) {
        rtk_own_commands_send(&client->commands, &client->story.total, &client->connection.link);
    }
}

/* client.c. Closes for a reason that the host knows of, or cannot be told. */
void rtk_client_close(rtk_client *client, const goodbye *words);

/* Closes for a reason of the client's own, and tells the host. */
void rtk_client_give_up(rtk_client *client, rtk_status reason);

/* Takes the host's welcome, which settles all that depends on the tick rate and the mode. */
rtk_status rtk_client_enter(rtk_client *client, const welcome *answer);

/* inbox.c */
void rtk_client_receive(rtk_client *client);
void rtk_client_say_hello(rtk_client *client);

/* Reads a message with commands, levels or inputs, which need not be from the host. */
rtk_status rtk_client_read_history(rtk_client *client, uint32_t kind, bit_reader *reader);

/* reconnect.c. Looks for a host, if that is needed. */
void rtk_client_search(rtk_client *client);

/* Gives up the connection, and closes for that reason unless it can look for another. */
void rtk_client_lose_host(rtk_client *client, rtk_status reason);

/* Takes an event of a line. True if that has made the line the client's connection, on which the
 * event is still to be read. */
bool rtk_client_hear_line(rtk_client *client, spare_line *spare, const rtk_transport_event *event);

/* Where it stands, without its proof or its level; and the sending of all of that. */
comeback rtk_client_comeback(const rtk_client *client);
void rtk_client_come_back(const rtk_client *client, rtk_connection connection, bool to_successor);

/* Makes a client one of a host's own machine, which owns its transport; or with null, no longer. */
void rtk_client_tie(rtk_client *client, host_ties *ties);

/* The same for one that has taken over, and leaves its transport to the host. */
void rtk_client_move_in(rtk_client *client, const rtk_transport *inward, host_ties *ties);

/* resume.c. Takes a welcome that is not the first. */
rtk_status rtk_client_resume(rtk_client *client, const welcome *answer);
void rtk_client_forget_unconfirmed(rtk_client *client);

/* The level that it would enter next. It may be empty. */
const blob *rtk_client_held_level(const rtk_client *client);

/* simulate.c. Keeps the timeline up with the clock. */
rtk_status rtk_client_simulate(rtk_client *client);
void rtk_client_send_final(rtk_client *client);

/* restore.c. Puts the timeline at the checkpoint that has been downloaded. */
rtk_status rtk_client_take_checkpoint(rtk_client *client);

/* restore.c. Tells the game and the host, if the detector has found a new desync. */
void rtk_client_report_desync(rtk_client *client);

/* restore.c. Tells the host of a desync that has been reported, if there is one. */
void rtk_client_ask_for_repair(rtk_client *client);

#endif
