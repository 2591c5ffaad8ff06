/* The inside of a host. An update is: inbox.c, confirm.c, then upload.c and input_broadcast.c. */
#ifndef RETICK_NET_HOST_H
#define RETICK_NET_HOST_H

#include <retick/host.h>
#include <retick/simnet.h>

#include "net/replica/replica.h"
#include "net/session/blob.h"
#include "net/session/events.h"
#include "net/session/terms.h"
#include "net/wire/input_log.h"
#include "net/wire/link.h"
#include "net/wire/protocol.h"
#include "net/wire/tick_packet.h"

enum {
    MAX_INPUT_LEAD = 256,         /* frames beyond the confirmed one */
    MAX_BACKLOG = LOG_FRAMES / 2, /* frames; a client further behind starts from a checkpoint */
    SILENCE_US = 1000000,         /* after which a client is sent only a slow pulse */
};

typedef struct upload {
    transfer_purpose purpose;
    uint32_t number;
    blob checkpoint; /* a level is the host's own blob instead */
    uint32_t size, sent, taken;
    uint64_t credit; /* in millionths of a byte */
} upload;

typedef struct peer {
    rtk_peer id; /* 0 until it is admitted */
    peer_link link;
    uint64_t connected_us;
    bool local;
    bool gone; /* to be freed at the end of the update */

    rtk_seats seats;
    bool ready;
    bool has_level;
    bool changing_level; /* by way of a checkpoint, since it did not have the level */
    bool finished;
    rtk_checked_frame final;

    transfer_purpose wants; /* a checkpoint that is yet to start */
    uint64_t next_repair_us;
    upload upload;

    uint64_t origin;   /* of its last fresh start; it knows nothing of the frame before */
    uint64_t complete; /* it has every input before this frame */
    uint64_t told_hash;
    uint32_t orders, orders_taken;
    uint32_t waiting_commands;
    uint64_t throttle_us;
    ticks next_pulse;
    change_watch watch;

    replica_sender *sender; /* in state mode, unless it is local */
    rtk_net_stats stats;
} peer;

typedef struct host_seat {
    peer *holder;
    bool playing;           /* frames wait for its input */
    uint64_t held_until_us; /* for the ticket, while there is no holder */
    rtk_ticket ticket;
    uint64_t heard;                /* the frame after the newest input, in time or not */
    uint8_t latest[SLOT_CAPACITY]; /* what a missing input is predicted from */
} host_seat;

typedef struct waiting_command {
    rtk_peer from;
    rtk_command command;
} waiting_command;

struct rtk_host {
    rtk_host_def def;
    rtk_allocator allocator;
    terms terms;
    uint32_t hz;
    rtk_timeline *timeline;
    rtk_simnet *loopback;
    rtk_transport local_transport;

    rtk_phase phase;
    bool updated;
    uint64_t now_us, elapsed_us;
    ticks clock;
    uint64_t frame; /* confirmed */
    rtk_checked_frame checked;
    uint64_t ended_us;

    input_log inputs;
    host_seat seats[RTK_MAX_SEATS];
    ARRAY(peer *) peers;
    rtk_peer last_peer;
    uint64_t dropped_packets;

    ARRAY(waiting_command) commands;
    uint32_t own_waiting_commands;
    blob level;
    uint64_t level_deadline_us;

    replicator *replicator; /* in state mode */
    event_queue events;
    ticks farthest_trip; /* one way, for RTK_DELAY_MATCHING */
};

static inline void host_raise(rtk_host *host, rtk_net_event event) {
    rtk_events_add(&host->events, &host->allocator, event);
}

static inline bool is_member(const peer *client) {
    return client->id != 0 && !client->gone;
}

static inline bool host_has_ended(const rtk_host *host) {
    return host->phase == RTK_PHASE_ENDING || host->phase == RTK_PHASE_ENDED;
}

/* roster.c */
void rtk_roster_connect(rtk_host *host, const rtk_transport *transport, rtk_connection connection);
peer *rtk_roster_find(const rtk_host *host, const rtk_transport *transport,
                      rtk_connection connection);
void rtk_roster_greet(rtk_host *host, peer *client, bit_reader *hello);

/* Any reason but RTK_OK and RTK_KICKED keeps the seats for the ticket. */
void rtk_roster_remove(rtk_host *host, peer *client, rtk_status reason);

/* Removes those who are silent or broken, and frees those who are gone. */
void rtk_roster_sweep(rtk_host *host);
void rtk_roster_close(rtk_host *host);
rtk_seats rtk_roster_seats(const rtk_host *host, bool only_ready);

/* Sends a message to every member but one, which may be null. */
void rtk_roster_broadcast(rtk_host *host, packet *message, const peer *except);

/* inbox.c */
void rtk_inbox_receive(rtk_host *host, const rtk_transport *transport);

/* confirm.c */
rtk_status rtk_confirm_queue(rtk_host *host, rtk_peer from, rtk_seat seat, const void *bytes,
                             size_t size);
void rtk_confirm_run_clock(rtk_host *host);
rtk_status rtk_confirm_frames(rtk_host *host);
void rtk_confirm_tell_end(const rtk_host *host, peer *client);

/* upload.c */
rtk_status rtk_upload_serve(rtk_host *host, peer *client);
bool rtk_upload_progress(rtk_host *host, peer *client, bit_reader *message);
rtk_status rtk_upload_switch_level(rtk_host *host);

/* input_broadcast.c */
void rtk_relay_send(rtk_host *host, peer *client);

#endif
