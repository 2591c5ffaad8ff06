/* The inside of a client. An update is: inbox.c, inputs.c to sample, follow.c, inputs.c to send. */
#ifndef RETICK_NET_CLIENT_H
#define RETICK_NET_CLIENT_H

#include <retick/client.h>

#include "net/client/pace.h"
#include "net/replica/replica.h"
#include "net/session/blob.h"
#include "net/session/events.h"
#include "net/wire/input_log.h"
#include "net/wire/link.h"
#include "net/wire/protocol.h"
#include "net/wire/tick_packet.h"

enum {
    CHECK_SLOTS = 64
};

#define NO_FRAME UINT64_MAX

typedef enum order_kind {
    ORDER_COMMAND,
    ORDER_LEVEL,
    ORDER_REPAIR,
    ORDER_WAIT, /* for a checkpoint that is to follow */
} order_kind;

/* Something that must happen at a frame before that frame can be confirmed. */
typedef struct order {
    order_kind kind;
    uint64_t frame;
    rtk_seat seat;
    blob bytes;
} order;

typedef struct download {
    transfer_purpose purpose;
    uint32_t number;
    uint64_t frame;
    uint32_t size;
    uint32_t reported;
    blob bytes;
} download;

/* The two hashes of a frame, whichever comes first. */
typedef struct hash_check {
    uint64_t frame;
    uint64_t own;
    uint32_t hosts;
    bool has_own, has_hosts;
} hash_check;

typedef struct local_player {
    rtk_seat seat;
    uint64_t fed; /* its own inputs before this frame are in the timeline */
    uint8_t next[SLOT_CAPACITY];
} local_player;

struct rtk_client {
    rtk_client_def def;
    rtk_allocator allocator;
    rtk_world *world;
    void *state;
    rtk_timeline *timeline;
    const ticks *farthest_trip; /* the host's, for a local client, which also owns its transport */

    rtk_client_info info;
    rtk_net_stats stats;
    event_queue events;
    bool updated;
    uint64_t now_us, asking_since_us;
    peer_link link; /* its connection is 0 until there is one */
    bool hung_up;

    /* Time */
    pace pace;
    uint32_t loss_to_host;
    ticks delay;           /* from the clock of the inputs to that of the world */
    bool delay_changed;    /* at the wish of the game, so at once */
    uint64_t due, was_due; /* frames, in this update and the one before */
    ticks sent_at;
    change_watch watch;
    bool predicting;

    /* Inputs */
    input_log relayed;
    uint64_t fed[RTK_MAX_SEATS]; /* relayed inputs before these frames are in the timeline */
    input_log own;               /* by local player */
    local_player *players;
    bool sampling; /* it has caught up, and takes part */
    bool sampled;  /* in this update */

    /* Confirmation */
    bool started;
    rtk_seats starters; /* who play from the first frame */
    uint64_t first_frame, last_frame;
    bool has_final_hash;
    uint64_t final_hash;
    ARRAY(order) orders;
    size_t order_bytes;
    uint32_t orders_received;
    bool owes_orders; /* the host is waiting to hear that count */
    uint64_t horizon; /* confirmed by the host, and every order before it is here */
    uint32_t waiting_commands;
    uint64_t throttle_us;

    /* Agreement */
    uint32_t hash_interval;
    hash_check checks[CHECK_SLOTS];
    bool desynced;
    uint64_t desync_frame;
    blob desync_own, desync_hosts;
    download download;
    blob level;
    bool has_origin;
    uint64_t origin; /* the frame from which it follows the match */
    bool loaded;
    bool adrift; /* its timeline does not lead to the origin, so it waits for the checkpoint */
    bool changing_level;

    rtk_id corrupt_body;
    rtk_vec3 corrupt_shift;
    uint64_t corrupt_frame;

    replica_receiver *receiver; /* in state mode */
};

static inline void client_raise(rtk_client *client, rtk_net_event event) {
    rtk_events_add(&client->events, &client->allocator, event);
}

static inline rtk_timeline_frames client_frames(const rtk_client *client) {
    return rtk_timeline_get_frames(client->timeline);
}

static inline bool client_is_over(const rtk_client *client) {
    return client->info.phase == RTK_PHASE_ENDED || client->info.phase == RTK_PHASE_CLOSED;
}

static inline ticks client_ticks(const rtk_client *client, uint64_t us) {
    return ticks_from_us(us, client->info.hz);
}

/* Orders come in the order of their frames, so each shows that no earlier one is missing. */
static inline void note_order(rtk_client *client, uint64_t frame) {
    client->orders_received++;
    client->horizon = frame;
}

static inline bool download_is_whole(const download *coming) {
    return coming->purpose != TRANSFER_NONE && coming->bytes.count == coming->size;
}

/* client.c */
void rtk_client_close(rtk_client *client, rtk_status reason);

/* inbox.c */
void rtk_client_receive(rtk_client *client);

/* inputs.c */
bool rtk_inputs_read_window(rtk_client *client, bit_reader *reader, uint64_t confirmed);
void rtk_inputs_restart(rtk_client *client, uint64_t frame);
void rtk_inputs_sample(rtk_client *client);
rtk_status rtk_inputs_feed(rtk_client *client);
uint32_t rtk_inputs_per_packet(const input_log *own);
void rtk_inputs_send(rtk_client *client);

/* orders.c */
void rtk_orders_add(rtk_client *client, order entry);
bool rtk_orders_read(rtk_client *client, message_kind kind, bit_reader *reader);
rtk_status rtk_orders_carry_out(rtk_client *client);
void rtk_orders_clear(rtk_client *client);

/* agree.c */
void rtk_agree_hosts_hash(rtk_client *client, uint64_t frame, uint32_t hash);
rtk_status rtk_agree_confirm(rtk_client *client, uint64_t frame);
bool rtk_agree_read_transfer(rtk_client *client, bit_reader *reader);
bool rtk_agree_read_piece(rtk_client *client, bit_reader *reader);
rtk_status rtk_agree_take_checkpoint(rtk_client *client);
rtk_status rtk_agree_end(rtk_client *client);

/* follow.c */
void rtk_follow_clock(rtk_client *client);
rtk_status rtk_follow_match(rtk_client *client);

#endif
