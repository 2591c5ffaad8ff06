/* A client follows a host's match, and predicts ahead of it so that local input acts at once.
 *
 *     rtk_client_set_input(client, 0, &stick);
 *     rtk_client_update(client, now_us);
 *     rtk_view_update(view, rtk_client_get_info(client).fraction, now_us);
 */
#ifndef RETICK_CLIENT_H
#define RETICK_CLIENT_H

#include <retick/body.h>
#include <retick/session.h>

#define RTK_MAX_PREDICTION 128 /* frames */

/* Input delays other than a number of frames. */
#define RTK_DELAY_AUTO (-1)     /* half the round trip, up to four frames */
#define RTK_DELAY_MATCHING (-2) /* for a playing host: the one-way trip of its farthest player */

typedef struct rtk_client rtk_client;

/* The secret with which a client gets its seats back after losing its connection. */
typedef struct rtk_ticket {
    uint8_t bytes[16];
} rtk_ticket;

/* When a prediction in state mode is close enough to be left alone. Each is per axis. */
typedef struct rtk_tolerance {
    fix16_t distance; /* (0.01 m) */
    fix16_t angle;    /* (0.02 rad) */
    fix16_t speed;    /* (0.02 m/s) */
    fix16_t spin;     /* (0.05 rad/s) */
} rtk_tolerance;

typedef struct rtk_client_def {
    rtk_game game;
    rtk_sharing sharing;
    rtk_world_def world;     /* for its allocator, threads and instruction set */
    rtk_transport transport; /* borrowed */

    uint32_t players;  /* local ones; 0 for a spectator (1) */
    rtk_ticket ticket; /* from an earlier client with as many players, or all zero */

    int32_t input_delay;         /* 0 to RTK_MAX_INPUT_DELAY frames, or an RTK_DELAY_ value (0) */
    uint32_t max_prediction;     /* frames, up to RTK_MAX_PREDICTION (0: 32, more above 60 Hz) */
    uint32_t max_steps;          /* in one update, rollback included; not 1 (0: 48, likewise) */
    uint32_t past;               /* confirmed frames to keep for look-ups (0) */
    uint32_t connect_timeout_us; /* until RTK_UNREACHABLE (4.5 s) */
    uint32_t timeout_us;         /* of silence, until RTK_HOST_LOST (10 s) */
    uint32_t max_snapshot_bytes; /* to download, of a world or of its geometry (256 MiB) */

    /* Fills in a zeroed input, once for each frame and local seat. With it, a press shorter than a
     * frame is easy to keep. Null takes what rtk_client_set_input() gave. */
    void (*read_input)(void *input, uint64_t frame, rtk_seat seat, void *user);

    /* State mode. `is_close` replaces `tolerance`. A dynamic body for which `predicts` gives false
     * is only interpolated between confirmed states. Either may be null. */
    rtk_tolerance tolerance;
    bool (*is_close)(rtk_id body, const rtk_body_state *predicted, const rtk_body_state *confirmed,
                     void *user);
    bool (*predicts)(rtk_id body, const rtk_body_properties *properties, void *user);

    void *user; /* for those three, and the next */

    /* Asked before baked geometry is downloaded. Gives a reference, which the client will release,
     * if the game has geometry of that name; otherwise null. It may itself be null. */
    const rtk_baked *(*find_baked)(rtk_content_name name, void *user);
#if UINTPTR_MAX == UINT32_MAX
    uint32_t padding_;
#endif
    uint64_t reserved[3];
} rtk_client_def;

typedef enum rtk_role {
    RTK_ROLE_PLAYER,
    RTK_ROLE_SPECTATOR,
    RTK_ROLE_HOST /* on the host's machine: made by rtk_host_join(), or it has taken over */
} rtk_role;

typedef struct rtk_client_info {
    rtk_phase phase;
    rtk_status reason; /* why it is closed; RTK_OK if it left */
    bool connected;    /* it may still be after the end, for messages */
    rtk_role role;
    rtk_net_mode mode;
    rtk_peer peer;
    rtk_seats seats; /* of the local players, in order */
    rtk_seats taken; /* by anyone */
    rtk_ticket ticket;
    uint32_t hz;

    uint32_t loaded_bytes, total_bytes; /* of a world or geometry on its way; else zero */
    uint32_t countdown_us;
    fix16_t fraction;          /* for rtk_view_update() */
    fix16_t input_delay;       /* in frames */
    uint32_t steps;            /* that the last update ran */
    rtk_checked_frame checked; /* input mode only */

    uint32_t max_prediction, max_steps; /* in force, once it is admitted */
    uint32_t frames_behind;             /* that the host has confirmed, and it has yet to run */
    bool awaiting_approval;             /* the host's game has yet to answer */

    rtk_peer successor;        /* who is first in line to take over from the host; 0 for nobody */
    rtk_connection connection; /* its transport's name for the one to the host; 0 for none */
    bool reconnecting; /* it has lost touch with the host, and is looking for it or a successor */
    uint8_t unused[3];
    uint32_t reserved[1];
} rtk_client_info;

/* Two checkpoints of one frame, for rtk_compare() or `retick diff`. */
typedef struct rtk_desync {
    uint64_t frame;
    const void *own;
    size_t own_size;
    const void *host;
    size_t host_size;
    uint64_t reserved[2];
} rtk_desync;

/* The defaults given above. Give it the host's game and sharing, and a transport. */
RTK_API rtk_client_def rtk_client_defaults(void);

/* Makes a client, which asks to join once it is updated. The world, the seed and the game's state
 * all come from the host. RTK_BAD_FIELDS for a faulty table, and RTK_MESSAGE_TOO_LARGE if one
 * exceeds its limit or the local players' inputs do not fit a packet. */
RTK_API rtk_status rtk_client_create(const rtk_client_def *def, rtk_client **client);

/* Copies bytes for the host's game, such as a name or an account token, into the request to join.
 * RTK_MESSAGE_TOO_LARGE beyond RTK_MAX_JOIN_PAYLOAD_SIZE, and RTK_BAD_STATE once it is updated. */
RTK_API rtk_status rtk_client_set_join_payload(rtk_client *client, const void *bytes, size_t size);

/* Leaves, if that is still to do. Destroy what is attached to its timeline first, and its transport
 * afterwards. Null is allowed. */
RTK_API void rtk_client_destroy(rtk_client *client);

/* Gives up the seats and closes. */
RTK_API void rtk_client_leave(rtk_client *client);

/* Receives, corrects, advances and sends. Call it for every rendered frame, with any steady clock.
 * Trouble with the host is an event and a phase, not a failure. After RTK_NO_MEMORY, try again. */
RTK_API rtk_status rtk_client_update(rtk_client *client, uint64_t now_us);

/* The events of the last update, and of the calls since the one before. The array lasts until the
 * next update. */
RTK_API const rtk_net_event *rtk_client_events(const rtk_client *client, uint32_t *count);

/* The input of a local player, counted from 0, for the next frame. Frames after that one get the
 * game's prediction from it, until the next call. RTK_UNKNOWN_SEAT beyond `players`. */
RTK_API rtk_status rtk_client_set_input(rtk_client *client, uint32_t player, const void *input);

/* A local player's seat; RTK_NO_SEAT before admission. */
RTK_API rtk_seat rtk_client_seat(const rtk_client *client, uint32_t player);

/* Has a command reach the tick once, on a frame that the host picks, even across a reconnection or
 * a change of host. RTK_NOT_CONNECTED, RTK_MESSAGE_TOO_LARGE, or RTK_LIMIT_REACHED beyond
 * RTK_MAX_WAITING_COMMANDS or RTK_MAX_SENDS_PER_SECOND. */
RTK_API rtk_status rtk_client_send_command(rtk_client *client, uint32_t player, const void *bytes,
                                           size_t size);

/* Sends bytes, such as chat, that never reach the tick. Fails likewise. A message is lost if the
 * connection is. */
RTK_API rtk_status rtk_client_send_message(rtk_client *client, const void *bytes, size_t size);

/* For the world, the state, views, a ledger and, in input mode, a recorder. Only the client may run
 * it or give it inputs. It lasts as long as the client, and is empty before RTK_NET_READY. Visit
 * frame `confirmed` for the confirmed poses. */
RTK_API rtk_timeline *rtk_client_timeline(const rtk_client *client);

/* Where the client stands in the match. */
RTK_API rtk_client_info rtk_client_get_info(const rtk_client *client);

/* Figures of its connection and its corrections. */
RTK_API rtk_net_stats rtk_client_get_stats(const rtk_client *client);

/* Both states at the last repair of a desync, until the next. RTK_NOT_FOUND if there was none. */
RTK_API rtk_status rtk_client_get_desync(const rtk_client *client, rtk_desync *desync);

/* Changes the definition's `input_delay`, at any time. */
RTK_API rtk_status rtk_client_set_input_delay(rtk_client *client, int32_t input_delay);

/* Without prediction only confirmed frames are shown, so input acts a round trip later. */
RTK_API void rtk_client_set_prediction(rtk_client *client, bool predict);

/* Shifts a body in the next frame on this client alone, to watch the fault being put right.
 * RTK_UNKNOWN_BODY if the client does not hold it. */
RTK_API rtk_status rtk_client_corrupt(rtk_client *client, rtk_id body, rtk_vec3 shift);

#endif
