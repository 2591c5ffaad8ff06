/* The host's side of state mode, for one client: what it holds, and what it is told next. */
#ifndef RETICK_NET_REPLICA_SENDER_H
#define RETICK_NET_REPLICA_SENDER_H

#include "net/replica/event_codec.h"
#include "net/replica/replicator.h"
#include "net/replica/sample.h"
#include "net/replica/update.h"
#include "net/wire/ticks.h"

enum {
    TRACKED_UPDATES = 256
};

/* A body that the client holds. Each sample sent is a version; version 0 came with the body. */
typedef struct sent_body {
    rtk_id id;       /* 0 while the handle is free */
    uint64_t digest; /* of its record */
    int64_t entered; /* the batch of news that brought it */
    uint32_t priority;

    uint64_t version;                /* the last that was sent */
    uint64_t acknowledged;           /* the last that is known to have arrived */
    uint64_t same_since;             /* the first of those that equal the last */
    uint64_t rest_end;               /* one more than the last that was resting */
    uint64_t other_rest_end;         /* the same, of those before `same_since` */
    int64_t updates[SAMPLE_HISTORY]; /* that carried each version */
    sample_history history;
} sent_body;

/* Any other record that travels as news. */
typedef struct sent_record {
    record_name name;
    uint64_t digest; /* 0 if the client lacks it */
} sent_record;

typedef ARRAY(sent_record) record_list;

/* What the client has been sent since its checkpoint. */
typedef struct client_copy {
    ARRAY(sent_body) bodies; /* by handle */
    id_map handles;
    uint32_t first_free; /* no handle below it is */
    record_list records; /* in order of name */
    blob shared;
    int64_t shared_news; /* the batch that last changed it */
} client_copy;

/* Encoded events that wait for the budget. Each is 16 bits of length, then that many bits. */
typedef struct event_backlog {
    blob bytes;
    uint32_t sent; /* of those */
} event_backlog;

/* What has gone out, and what the client has acknowledged. */
typedef struct delivery_record {
    receipt sent; /* the counts of updates and of news */
    int64_t news_taken;
    bool update_taken[TRACKED_UPDATES];
} delivery_record;

/* A token bucket for the bytes that the link sends. */
typedef struct send_budget {
    bool running;
    ticks next_update; /* counted at the send rate */
    uint64_t paid_us;  /* up to when the credit has been earned */
    uint64_t charged;  /* the link's bytes that the credit has been charged for */
    int64_t credit;    /* in millionths of a byte */
} send_budget;

/* A body with something to tell in this update. */
typedef struct candidate {
    uint32_t handle;
    uint32_t priority;
    bool urgent; /* silence would tell the client that it still rests */
    bool unchanged;
} candidate;

struct replica_sender {
    replicator *source;
    replica_sender *next;
    const rtk_allocator *allocator;
    peer_link *link;
    geometry_supply *supply;
    rtk_seats seats;
    bool started; /* it has made a checkpoint */
    rtk_status failure;

    viewer view;
    client_copy copy;
    input_log inputs; /* with those of hidden players blanked */
    event_codec codec;
    event_backlog backlogs[EVENT_SOURCES];
    delivery_record delivery;
    send_budget budget;

    /* Working memory. */
    blob batch, shared_now;
    record_buffer projection;
    record_list wanted, merged;
    ARRAY(candidate) candidates;
};

/* sender.c */

/* How many more bytes the budget allows now. */
int64_t rtk_sender_allowance(const replica_sender *sender);

void rtk_sender_take_sample(const replica_sender *sender, rtk_id id, full_sample *taken);

/* Nothing is relevant until the next query. */
void rtk_sender_forget_view(replica_sender *sender);

/* sender_events.c */

/* Adds the last frame's events that are due to the client to its backlogs. */
void rtk_sender_queue_events(replica_sender *sender);

/* Writes the oldest event of a backlog that is not empty. */
void rtk_backlog_put_next(event_backlog *backlog, bit_writer *writer);

static inline bool backlog_is_empty(const event_backlog *backlog) {
    return backlog->sent == backlog->bytes.count;
}

/* sender_news.c and sender_update.c. Both follow a query, and give false if memory ran out. */
bool rtk_sender_send_news(replica_sender *sender, uint32_t *held_back);
bool rtk_sender_send_update(replica_sender *sender, uint32_t held_back, uint64_t now_us);

#endif
