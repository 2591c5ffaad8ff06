/* A host is the authority of a match. It never predicts: its world is always a confirmed one. By
 * itself it is a dedicated server, and rtk_host_join() makes it a playing host. */
#ifndef RETICK_HOST_H
#define RETICK_HOST_H

#include <retick/client.h>

typedef struct rtk_host rtk_host;

/* When a frame is confirmed although an input is missing. */
typedef enum rtk_policy {
    RTK_POLICY_DEADLINE, /* when it is due; the input is predicted, and its owner corrected */
    RTK_POLICY_WAIT      /* never, so one slow player holds up everyone */
} rtk_policy;

/* What state mode sends to each client. */
typedef struct rtk_interest {
    fix16_t radius;     /* from a seat's viewpoint to a body's bounds (25 m) */
    fix16_t hysteresis; /* how much farther a body must go to leave again (2 m) */
    uint32_t budget;    /* bytes per second, inputs included (30,000) */
    uint32_t send_rate; /* updates per second; above the tick rate means every tick (30) */

    /* The game's own rule, given the default's verdict. It is asked about every body for every
     * update of every client, but cannot hide a client's own. May be null. */
    bool (*is_relevant)(const rtk_world *world, const void *state, rtk_seats viewer, rtk_id body,
                        bool by_default, void *user);
    void *user;

    /* With bit k set, physics events of rtk_event_kind k are not sent, so a client only ever
     * predicts and cancels them. It saves traffic on the kinds that the game has no use for (0). */
    uint32_t muted_kinds;
    uint32_t unused;
    uint64_t reserved[3];
} rtk_interest;

/* In place of a seat, for rtk_host_set_watched_seat(). */
#define RTK_WHOLE_WORLD (-2)

typedef struct rtk_host_def {
    rtk_game game; /* with at least one seat */
    rtk_sharing sharing;
    rtk_world *world;        /* borrowed. Its tick rate is the match's from then on */
    void *state;             /* borrowed */
    rtk_transport transport; /* borrowed; all zero for local players only */
    uint64_t first_frame;    /* (0) */
    uint64_t last_frame;     /* at which the match ends; 0 for never */

    rtk_policy policy; /* (RTK_POLICY_DEADLINE) */
    rtk_net_mode mode; /* (RTK_MODE_INPUTS) */
    rtk_interest interest;

    uint32_t open_seats;     /* how many of the game's seats can be taken; 0 for all */
    uint32_t start_players;  /* start once so many are ready; 0 waits for rtk_host_start() (0) */
    uint32_t max_spectators; /* up to 1,024 (8) */
    uint32_t countdown_us;   /* in which the clients set their clocks (1 s) */
    uint32_t timeout_us;     /* of silence, until a client counts as lost (15 s) */
    uint32_t seat_hold_us;   /* for which a lost client's seats wait for its ticket (60 s) */
    uint32_t snapshot_rate;  /* bytes per second to each client (500,000) */
    uint32_t hash_interval;  /* frames between checks, 1 to 1,024 (8) */
    uint32_t max_steps;      /* in one update (0: 16, and more above 60 Hz) */
    uint32_t past;           /* frames to keep for look-ups (0) */
    bool relay_messages;     /* pass each client's messages on to the others (true) */

    /* With `approve_joins`, each client that could play the game raises RTK_NET_JOIN_REQUESTED, and
     * waits for rtk_host_admit() or rtk_host_refuse(). */
    uint64_t approval_timeout_us; /* until it is refused with RTK_NOT_ANSWERED (30 s) */
    uint32_t max_requests;        /* that may wait at once; more get RTK_MATCH_FULL (1,024) */
    bool approve_joins;           /* (false) */

    /* With `migrate`, a client that stands by takes over: see <retick/migration.h>. */
    uint32_t takeover_us; /* of the host's silence, until it counts as lost (0: 1.25 s) */
    bool migrate;         /* (false) */
    uint8_t unused[3];
    uint64_t reserved[1];
} rtk_host_def;

typedef struct rtk_host_info {
    rtk_phase phase;
    rtk_seats taken;          /* by a client that is connected */
    rtk_seats ready;          /* by one that has the world */
    uint64_t frame;           /* confirmed */
    uint64_t dropped_packets; /* from anyone */
    rtk_checked_frame checked;
    bool replacing;     /* a new world is on its way to the clients */
    rtk_seats held;     /* for the ticket of a client that was lost */
    rtk_peer successor; /* who is first in line to take over; 0 for nobody */
    uint32_t unused;
    uint64_t reserved[2];
} rtk_host_info;

typedef struct rtk_peer_info {
    rtk_peer peer;
    rtk_seats seats; /* none for a spectator */
    bool local;
    bool ready;
    uint32_t bodies;           /* that it holds in state mode */
    rtk_checked_frame checked; /* what it reported at the last frame */
    rtk_net_stats stats;
    rtk_connection connection; /* the transport's name for it; 0 if it is local, or away */
    uint32_t unused;
    uint64_t reserved[3];
} rtk_peer_info;

/* The defaults given above. Give it a game, a world and, if the game has one, a state. */
RTK_API rtk_host_def rtk_host_defaults(void);

/* Opens the lobby. RTK_BAD_FIELDS for a faulty table, RTK_MESSAGE_TOO_LARGE if one exceeds its
 * limit. In state mode, RTK_SHARING_MISSING if the game has state but no `sharing.shared`, and
 * RTK_BUDGET_TOO_SMALL if the budget cannot carry the inputs and one body in each update. With
 * `migrate`, RTK_CANNOT_MIGRATE in state mode, or if the transport cannot redial and stand by. */
RTK_API rtk_status rtk_host_create(const rtk_host_def *def, rtk_host **host);

/* Hands the match to a successor, if it has one and has not ended. Otherwise the clients close with
 * RTK_HOST_LOST, unless they had ended. Destroy local clients, and what is attached to its
 * timeline, first. Null is allowed. */
RTK_API void rtk_host_destroy(rtk_host *host);

/* Makes a client on this machine, which is updated like any other, after the host. It has the whole
 * world in either mode. The definition's game, sharing and transport are not used. Fails as
 * rtk_client_create() does. */
RTK_API rtk_status rtk_host_join(rtk_host *host, const rtk_client_def *def, rtk_client **client);

/* Receives, confirms and sends. Call it at least once a tick, with any steady clock. A pause of
 * over a quarter of a second pauses the match. After RTK_NO_MEMORY, call it again. */
RTK_API rtk_status rtk_host_update(rtk_host *host, uint64_t now_us);

/* The events of the last update, and of the calls since the one before. The array lasts until the
 * next update. */
RTK_API const rtk_net_event *rtk_host_events(const rtk_host *host, uint32_t *count);

/* Starts the countdown with the players who are ready; others join late. RTK_BAD_STATE unless in
 * the lobby. */
RTK_API rtk_status rtk_host_start(rtk_host *host);

/* Makes the present frame the last. Go on updating until RTK_PHASE_ENDED. */
RTK_API void rtk_host_end(rtk_host *host);

/* Says yes to RTK_NET_JOIN_REQUESTED, at once or in any later update. With `seats` of 0 the client
 * gets those of its ticket or the lowest that are free, or is refused if there is no room.
 * Otherwise name one seat for each of its players; one that is held for a lost client may be given
 * away. RTK_NET_ADMITTED or RTK_NET_REFUSED follows. The client goes on waiting after
 * RTK_UNKNOWN_SEAT, after RTK_NOT_YOUR_SEAT for a seat that another has, and after RTK_BAD_ARGUMENT
 * for a wrong count. RTK_NOT_CONNECTED unless it is waiting. */
RTK_API rtk_status rtk_host_admit(rtk_host *host, rtk_peer id, rtk_seats seats);

/* Says no. The client closes with RTK_REFUSED, and its RTK_NET_CLOSED has up to
 * RTK_MAX_MESSAGE_SIZE bytes of the reason. RTK_MESSAGE_TOO_LARGE, or RTK_NOT_CONNECTED unless it
 * is waiting. */
RTK_API rtk_status rtk_host_refuse(rtk_host *host, rtk_peer id, const void *bytes, size_t size);

/* Removes a client and frees its seats. RTK_NOT_CONNECTED for an unknown one. */
RTK_API rtk_status rtk_host_kick(rtk_host *host, rtk_peer id);

/* Has up to RTK_MAX_COMMAND_SIZE bytes reach the tick once, from RTK_NO_SEAT.
 * RTK_MESSAGE_TOO_LARGE, or RTK_LIMIT_REACHED beyond RTK_MAX_WAITING_COMMANDS. */
RTK_API rtk_status rtk_host_send_command(rtk_host *host, const void *bytes, size_t size);

/* Sends up to RTK_MAX_MESSAGE_SIZE bytes that never reach the tick to one client, or with id 0 to
 * all. RTK_MESSAGE_TOO_LARGE, or RTK_NOT_CONNECTED for an unknown client. */
RTK_API rtk_status rtk_host_send_message(rtk_host *host, rtk_peer id, const void *bytes,
                                         size_t size);

/* Copies a level and sends it out, while the match goes on. Once every client has it, or
 * `timeout_us` after it should have, all change to it on one frame. The game's state becomes
 * `state` but for the members in `sharing.kept`; null keeps all of it. RTK_BAD_TICK_RATE if the
 * world's differs, and RTK_BAD_STATE while another is on its way or after the last frame. */
RTK_API rtk_status rtk_host_replace_world(rtk_host *host, const rtk_world *world,
                                          const void *state);

/* In state mode, sends a body to every client wherever it is, until the world is replaced;
 * RTK_UNKNOWN_BODY for a dead id. In input mode it does nothing. */
RTK_API rtk_status rtk_host_set_always_relevant(rtk_host *host, rtk_id body, bool always);

/* In state mode, makes a body one of those from which a seat sees, or no longer one. A seat with
 * none sees from the body that it has owned longest. It lasts until the body is destroyed or the
 * world replaced. RTK_UNKNOWN_SEAT, or RTK_UNKNOWN_BODY for a dead id. In input mode it does
 * nothing. */
RTK_API rtk_status rtk_host_set_viewpoint(rtk_host *host, rtk_seat seat, rtk_id body,
                                          bool is_viewpoint);

/* In state mode, lets a client also see what a seat sees, or with RTK_WHOLE_WORLD every body, event
 * and input. RTK_NO_SEAT takes that away again. It is meant for spectators, who otherwise have no
 * view. RTK_UNKNOWN_SEAT, or RTK_NOT_CONNECTED for an unknown client. In input mode it does
 * nothing. */
RTK_API rtk_status rtk_host_set_watched_seat(rtk_host *host, rtk_peer id, rtk_seat seat);

/* The confirmed match, for its hash, a recorder, a ledger or the sync test. Only the host may run
 * it or give it inputs. It lasts as long as the host. */
RTK_API rtk_timeline *rtk_host_timeline(const rtk_host *host);

/* Where the match stands. */
RTK_API rtk_host_info rtk_host_get_info(const rtk_host *host);

/* Returns how many clients there are, and writes the first `capacity` in order of connection. */
RTK_API uint32_t rtk_host_peers(const rtk_host *host, rtk_peer_info *peers, uint32_t capacity);

#endif
