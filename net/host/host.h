/* The inside of a host. An update runs inbox.c, then confirm.c, then outbox.c for each client. The
 * parts with headers of their own know nothing of this struct. */
#ifndef RETICK_NET_HOST_H
#define RETICK_NET_HOST_H

#include <retick/host.h>
#include <retick/simnet.h>

#include "net/client/ties.h"
#include "net/host/commands.h"
#include "net/host/rivals.h"
#include "net/host/roster.h"
#include "net/host/seat_table.h"
#include "net/session/events.h"
#include "net/session/terms.h"
#include "net/session/update_time.h"

/* Local clients reach the host as any other does, over a perfect network of its own. */
typedef struct loopback {
    rtk_simnet *network;
    rtk_transport transport;
    host_ties ties;
} loopback;

typedef struct host_progress {
    rtk_phase phase;
    ticks clock;
    uint64_t frame; /* confirmed */
    rtk_checked_frame checked;
    uint64_t ending_us; /* for which it has waited at the last frame */
    rtk_seats starters;
    uint64_t settling_us; /* that is left, after it has taken over, until an input can be late */
} host_progress;

/* A level that is on its way to the clients. */
typedef struct level_change {
    shared_blob *bytes; /* null if there is none */
    uint64_t size;      /* with all its geometry */
    uint64_t name;
    uint64_t waited_us;
} level_change;

/* The checkpoint that joiners are given. */
typedef struct shared_checkpoint {
    shared_blob *bytes; /* null if there is none */
    uint64_t frame;
    uint64_t last_offer; /* the last frame at which a joiner may start from it */
} shared_checkpoint;

struct rtk_host {
    rtk_host_def def;
    rtk_allocator allocator;
    terms terms;
    uint32_t hz;
    rtk_timeline *timeline;

    update_time time;
    host_progress progress;
    roster roster;
    seat_table seats;
    command_queue commands;
    chronicle story;
    shared_checkpoint checkpoint;
    level_change level;
    loopback loopback;
    replicator *replicator; /* in state mode */

    lineage history;
    succession order;
    rivals rivals;
    uint32_t slow_updates; /* in a row */

    event_queue events;
    uint64_t dropped_packets;
};

static inline void host_raise(rtk_host *host, rtk_net_event event) {
    rtk_events_add(&host->events, &host->allocator, event);
}

static inline bool host_has_ended(const rtk_host *host) {
    return host->progress.phase >= RTK_PHASE_ENDING;
}

static inline match_point host_point(const rtk_host *host) {
    return (match_point){host->progress.frame, host->story.total.levels};
}

static inline uint64_t silence_of(const rtk_host *host, const peer *client) {
    return host->time.now_us - client->link.heard_us;
}

static inline bool is_far_behind(const rtk_host *host, const peer *client) {
    return host->progress.frame - client->broadcast.complete > client->broadcast.max_backlog;
}

/* host.c. Parts from every client, as rtk_host_destroy() does, but frees nothing else. */
void rtk_host_close(rtk_host *host);

/* Destroys a host that has not touched its transport. */
void rtk_host_discard(rtk_host *host);

/* Makes the transport of a client on the host's machine. */
rtk_status rtk_host_dial_loopback(rtk_host *host, rtk_transport *transport);

/* admission.c */
void rtk_host_greet(rtk_host *host, peer *client, bit_reader *hello);

/* These two are for a client that is not yet a member. */
void rtk_host_keep_waiting(rtk_host *host, peer *client);
void rtk_host_turn_away(rtk_host *host, peer *client, rtk_status reason);

/* comeback.c. A blank ticket tells the client to keep its own. */
void rtk_host_welcome(rtk_host *host, peer *client, rtk_ticket ticket);
void rtk_host_note_ready(rtk_host *host, peer *client);

/* Answers the comeback that a new connection has brought. */
void rtk_host_take_back(rtk_host *host, peer *caller);

/* successors.c */
void rtk_host_review_succession(rtk_host *host);
void rtk_host_report_departure(const rtk_host *host, const peer *client, bool held);
bool rtk_host_read_stand_by(const rtk_host *host, peer *client, bit_reader *message);

/* handover.c. If the match can go on without this host, sends the other machines to its successors.
 */
void rtk_host_hand_over(rtk_host *host);

/* Closes the host if it has been replaced, or is updated too seldom to keep the match going. */
void rtk_host_step_down_if_due(rtk_host *host);

/* departure.c */
void rtk_host_write_seats(const rtk_host *host, packet *message);
void rtk_host_announce_seats(const rtk_host *host);
void rtk_host_remove(rtk_host *host, peer *client, rtk_status reason);

/* Removes those who are silent or broken, and frees those who are gone. */
void rtk_host_sweep(rtk_host *host);

/* inbox.c */
void rtk_host_receive(rtk_host *host, const rtk_transport *transport);

/* confirm.c */
void rtk_host_run_clock(rtk_host *host);
rtk_status rtk_host_confirm_frames(rtk_host *host);
void rtk_host_take_hash(rtk_host *host);

/* phases.c */
void rtk_host_start_when_full(rtk_host *host);
void rtk_host_end_when_all_have(rtk_host *host);
void rtk_host_tell_start(const rtk_host *host, peer *client);
void rtk_host_tell_end(const rtk_host *host, peer *client);

/* level.c. Changes to the new level, if there is one and it is time to. */
rtk_status rtk_host_change_level(rtk_host *host);
bool rtk_host_owes_level(const rtk_host *host, const peer *client);

/* Sets a level on its way, as rtk_blob_share() would share it. */
rtk_status rtk_host_send_level(rtk_host *host, rtk_status status, shared_blob level);

/* checkpoints.c. Starts the upload of the checkpoint that the client wants. */
rtk_status rtk_host_start_checkpoint(rtk_host *host, peer *client);
void rtk_host_expire_checkpoint(rtk_host *host);

/* outbox.c */
rtk_status rtk_host_send(rtk_host *host);

#endif
