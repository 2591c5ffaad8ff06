/* The host's side of state mode, for one client: what it holds, and what it is told next. */
#ifndef RETICK_NET_REPLICA_SENDER_H
#define RETICK_NET_REPLICA_SENDER_H

#include "net/replica/interest.h"
#include "net/replica/sample.h"
#include "net/replica/update.h"
#include "net/session/blob.h"
#include "net/wire/input_log.h"
#include "net/wire/link.h"
#include "net/wire/ticks.h"

enum {
    TRACKED_UPDATES = 256
};

/* A body that the client holds. Each sample sent is a version; version 0 came with the body. */
typedef struct fed_body {
    rtk_id id; /* 0 while the handle is free */
    uint64_t digest;
    int64_t entered; /* the batch of news that brought it */
    bool sighted;
    uint32_t priority;

    uint64_t version;                /* the last that was sent */
    uint64_t taken;                  /* the last that is acknowledged */
    uint64_t same_since;             /* the first of those that equal the last */
    uint64_t rest_end;               /* one more than the last that was resting */
    uint64_t other_rest_end;         /* the same, of those before `same_since` */
    int64_t updates[SAMPLE_HISTORY]; /* that carried each version */
    sample versions[SAMPLE_HISTORY];
} fed_body;

typedef struct fed_joint {
    rtk_id id;
    uint64_t digest;
} fed_joint;

typedef ARRAY(fed_joint) joint_list;

/* A body with something to tell in this update. */
typedef struct candidate {
    uint32_t handle;
    uint32_t priority;
    bool urgent; /* silence would tell the client that it still rests */
    bool unmoved;
    sample now;
} candidate;

struct replica_sender {
    replicator *replicator;
    const rtk_host_def *def;
    const rtk_allocator *allocator;
    peer_link *link;
    rtk_seats seats;
    body_data data;

    ARRAY(fed_body) bodies; /* by handle */
    id_map handles;
    uint32_t first_free;             /* no handle below it is */
    joint_list joints, spare_joints; /* in order of id */
    uint64_t settings;               /* the digest of those that the client has */
    blob shared, shared_now;
    int64_t shared_news; /* the batch that last changed it */
    input_log inputs;    /* with those of hidden players blanked */
    rtk_seats visible;

    receipt sent; /* the counts of updates and of news */
    int64_t news_taken;
    bool update_taken[TRACKED_UPDATES];
    bool news_is_out, shared_is_out;

    bool sending;
    ticks next_update; /* counted at the send rate */
    uint64_t paid_us;  /* up to when the credit has been earned */
    uint64_t charged;  /* the link's bytes that the credit has been charged for */
    int64_t credit;    /* in millionths of a byte */

    blob news;
    ARRAY(candidate) candidates;
};

/* sender_news.c. False if memory ran out; the rest of the news then waits. */
bool rtk_sender_send_news(replica_sender *client, uint64_t frame);

/* sender_update.c */
bool rtk_sender_send_update(replica_sender *client, uint64_t frame, uint64_t now_us);

/* How many more bytes the budget allows now. */
int64_t rtk_sender_allowance(const replica_sender *client);

sample rtk_sender_sample(const replica_sender *client, const sighting *seen);

#endif
