/* What a host (retick/host.h) and its clients (retick/client.h) have in common. */
#ifndef RETICK_SESSION_H
#define RETICK_SESSION_H

#include <retick/timeline.h>
#include <retick/transport.h>

/* Rises whenever the wire format changes. */
#define RTK_PROTOCOL_VERSION 2

/* Limits in bytes, of the encoding where there is a field table. */
#define RTK_MAX_NET_INPUT_SIZE 256
#define RTK_MAX_MESSAGE_SIZE 512
#define RTK_MAX_JOIN_PAYLOAD_SIZE 1024
#define RTK_MAX_SHARED_SIZE 65536
#define RTK_MAX_BODY_DATA_SIZE 32

/* Bytes of physics events, or of the game's, that may wait for one client's budget in state mode.
 * Beyond this the client is cut off with RTK_BUDGET_TOO_SMALL. */
#define RTK_MAX_EVENT_BACKLOG 4194304

/* Commands from one sender that the host has yet to give a frame. */
#define RTK_MAX_WAITING_COMMANDS 16

/* Commands and messages from one client. Two seconds' worth may go at once. */
#define RTK_MAX_SENDS_PER_SECOND 32

/* The host's name for a client, never used again in the match. Zero is none, or the host. */
typedef uint32_t rtk_peer;

typedef enum rtk_net_mode {
    RTK_MODE_INPUTS, /* inputs and hashes travel, and every machine has the whole world */
    RTK_MODE_STATE   /* each client gets the confirmed states of the bodies that matter to it */
} rtk_net_mode;

/* A match goes through these in order, so they may be compared. */
typedef enum rtk_phase {
    RTK_PHASE_CONNECTING, /* a client that is not yet admitted */
    RTK_PHASE_LOADING,    /* a client that does not have the world yet */
    RTK_PHASE_LOBBY,
    RTK_PHASE_COUNTDOWN,
    RTK_PHASE_PLAYING,
    RTK_PHASE_ENDING, /* a host at its last frame, until every client is there too */
    RTK_PHASE_ENDED,  /* at the last frame, which is confirmed */
    RTK_PHASE_CLOSED  /* cut off before the end. The world is at its last confirmed frame */
} rtk_phase;

/* What of a game matters only online. Host and clients must give the same. The first two tables
 * list some members of the game's state struct. All zero is a good start. */
typedef struct rtk_sharing {
    uint64_t configuration; /* any number that sums up options on which both sides must agree */
    const rtk_fields *kept; /* what survives rtk_host_replace_world(); null for nothing */

    /* State mode only. The host of a game with state must give `shared`: a table of its public
     * members, or `game.state` itself if it has no secrets. */
    const rtk_fields *shared; /* what every client is told */
    const rtk_fields *body;   /* a struct that travels with each body; null for none */
    void *(*find_body)(void *state, rtk_id body, void *user); /* that struct, or null */
    bool share_seed; /* clients get the seed and the random streams, so can foretell the draws */
    uint8_t unused[7];
    uint64_t reserved[3];
} rtk_sharing;

/* The fields that each kind fills in follow it. Only a host's events have `peer`, but for
 * RTK_NET_HOST_CHANGED. */
typedef enum rtk_net_event_kind {
    RTK_NET_ADMITTED,       /* peer, seats; on a host, bytes (the join payload) */
    RTK_NET_READY,          /* peer, seats, frame: the client has the world */
    RTK_NET_LEFT,           /* on a host: peer, seats, reason (RTK_OK if it chose to) */
    RTK_NET_REFUSED,        /* on a host: reason; peer if it was RTK_NET_JOIN_REQUESTED */
    RTK_NET_STARTED,        /* seats, frame: the countdown has begun */
    RTK_NET_MESSAGE,        /* peer, seats (of the sender; none for the host), bytes */
    RTK_NET_DESYNC,         /* peer, frame: the first checked frame whose hashes differ */
    RTK_NET_REPAIRED,       /* peer, frame: the client has taken the host's state again */
    RTK_NET_WORLD_REPLACED, /* frame */
    RTK_NET_BODY_ENTERED,   /* on a client in state mode: body, frame */
    RTK_NET_BODY_EXITED,    /* likewise; it was destroyed, or no longer matters */
    RTK_NET_ENDED,          /* frame */
    RTK_NET_CLOSED,         /* on a client: reason, frame, bytes (from rtk_host_refuse()) */
    RTK_NET_JOIN_REQUESTED, /* on a host: peer, bytes, players, local, seats (of its ticket) */
    RTK_NET_RECONNECTED,    /* peer, seats, frame: the client is back, over a new connection */
    RTK_NET_HOST_CHANGED, /* on a client: peer (the successor), local (if it is this one), frame */
    RTK_NET_DEPOSED       /* on a host: frame. The match has gone on under another */
} rtk_net_event_kind;

typedef struct rtk_net_event {
    rtk_net_event_kind kind;
    rtk_peer peer;
    rtk_seats seats;
    uint64_t frame;
    rtk_id body;
    rtk_status reason;
    uint32_t size;
    const uint8_t *bytes;
    uint32_t players; /* how many seats it asks for; 0 for a spectator */
    bool local;       /* it was made by rtk_host_join() */
    uint64_t reserved[1];
} rtk_net_event;

/* One connection, from either end. Counts are totals, and bytes leave out the overhead of the
 * transport and of encryption. */
typedef struct rtk_net_stats {
    uint32_t round_trip_us;
    uint32_t jitter_us; /* the mean deviation of the round trip */
    uint32_t loss;      /* of recent packets coming this way, in parts per million */
    int32_t lead_us;    /* by how much inputs beat their deadline */
    uint32_t rollback;  /* frames, of the client's latest correction */
    uint32_t max_rollback;
    uint64_t sent_bytes, received_bytes;
    uint64_t sent_packets, received_packets;
    uint64_t dropped_packets; /* garbage, repeats, and whatever else was refused */
    uint64_t inputs;          /* frames played, summed over the client's seats */
    uint64_t late_inputs;     /* those that the host confirmed without the input */
    uint64_t stalled_ticks;   /* that the client could not run when due; known only to itself */
    uint32_t desyncs;
    uint32_t repairs; /* after a desync, or after falling too far behind */

    /* These three are known only to the client. */
    uint32_t reconnections;      /* to the same host */
    uint32_t migrations;         /* changes of host */
    uint32_t migration_pause_us; /* the longest wait for a new confirmed frame in one of those */
    uint32_t unused;
    uint64_t reserved[2];
} rtk_net_stats;

/* The hash of the latest confirmed frame that was checked. All zero before there is one. */
typedef struct rtk_checked_frame {
    uint64_t frame;
    uint64_t hash;
} rtk_checked_frame;

#endif
