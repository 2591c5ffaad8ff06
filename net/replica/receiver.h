/* The client's side of state mode: what it has heard, and the bringing of its world into line.
 *
 * The world is changed only by the timeline's edit hook, from what is known about that frame, so a
 * frame gets the same treatment however often it runs. */
#ifndef RETICK_NET_REPLICA_RECEIVER_H
#define RETICK_NET_REPLICA_RECEIVER_H

#include "net/replica/event_codec.h"
#include "net/replica/replica.h"
#include "net/replica/sample.h"
#include "net/replica/update.h"
#include "net/wire/ticks.h"

enum {
    MAX_FRAME_REPORTS = 64
};

/* A record that came as news. */
typedef struct held_record {
    uint64_t key;
    uint64_t since;  /* the frame from which it holds */
    uint64_t digest; /* that the world's projection should have; 0 if the engine refused it */
    record_buffer bytes;
} held_record;

typedef struct held_body {
    held_record record; /* its key is 0 while the handle is free */
    int64_t entered;    /* the batch of news that brought it */
    bool interpolated;  /* the game does not predict it, so it is kinematic here */
    uint32_t heard;     /* bit n: the history has a version n */
    sample_history history;
} held_body;

/* The held records of one kind, in no defined order. */
typedef struct held_kind {
    ARRAY(held_record) records;
    id_map places;
} held_kind;

/* The client's part of the host's world, as last heard. */
typedef struct host_copy {
    ARRAY(held_body) bodies; /* by handle */
    id_map handles;
    uint32_t interpolated; /* how many of them are */
    held_kind kinds[RECORD_KINDS];
    uint64_t contents_since; /* the frame of the last change to any that is not structural */
    size_t size;             /* of all the records, in bytes */
    blob shared;
    uint64_t shared_since;
} host_copy;

/* What the host has said about one frame, beside the samples. */
typedef struct frame_report {
    uint64_t frame;
    bool unchecked; /* not yet compared with the prediction */
    bool has_update;
    update_header header;
    bool rest_holds; /* a resting body that the update leaves out is unmoved */
    rtk_id next_ids[RTK_MAX_SEATS];
} frame_report;

/* A sample of an update that is still being read. */
typedef struct staged_sample {
    uint32_t handle, version;
    uint32_t extras_offset; /* in `staged_extras` */
    sample body;
} staged_sample;

/* Counts the events that the host sends ahead of the client, which a ledger has to keep. */
typedef struct event_meter {
    uint64_t frame; /* the count starts again when this is confirmed */
    uint32_t count;
} event_meter;

struct replica_receiver {
    observer follower;
    const rtk_client_def *def;
    const rtk_allocator *allocator;
    rtk_timeline *timeline;
    rtk_world *world;
    event_queue *net_events;
    geometry_source geometry;
    rtk_seats seats;
    uint32_t hz;
    schema layout;
    const rtk_fields *shared_fields;
    sample_source own; /* its own world */
    rtk_status failure;

    host_copy copy;
    ARRAY(frame_report) reports; /* of unconfirmed frames, in order */
    event_codec codec;
    event_meter events_ahead;
    ticks lag; /* of interpolated bodies behind the present */

    receipt taken;
    int64_t first_news; /* an update that counts fewer is from before the checkpoint */
    bool running;       /* it has that checkpoint */
    uint64_t frame;     /* of the newest update */

    id_map came_or_went; /* bodies, by the edit of the frame that runs */

    /* Working memory. */
    blob batch, shared_now, staged_extras;
    ARRAY(staged_sample) staged;
    record_buffer projection;
    id_map woken;
};

/* receiver.c */

/* Null if the frame is confirmed. */
frame_report *rtk_receiver_report(replica_receiver *receiver, uint64_t frame);

void rtk_receiver_drop_body(replica_receiver *receiver, held_body *body, uint64_t frame);

/* Tells the timeline which events are all in, given the topics held back at that frame. */
void rtk_receiver_close_events(const replica_receiver *receiver, uint64_t frame,
                               uint32_t held_back);

/* impose.c. These change the world, and leave it as it was if the engine refuses. */

/* Creates the body at the sample's pose, or redefines it. */
void rtk_impose_body(replica_receiver *receiver, held_body *body, const sample *latest);
void rtk_impose_record(replica_receiver *receiver, record_kind kind, held_record *record);
void rtk_remove_record(replica_receiver *receiver, record_kind kind, uint64_t key);

/* Writes the records among a sample's extras, where `own` has others. */
void rtk_impose_extras(const replica_receiver *receiver, const held_body *body,
                       const uint8_t *extras, const uint8_t *own);

/* The digest of the projection of one of the world's records. */
uint64_t rtk_receiver_digest(replica_receiver *receiver, record_kind kind, uint64_t key);

/* interpolate.c */

void rtk_adjust_lag(replica_receiver *receiver, uint64_t present);

/* Puts each interpolated body where the host had it at that time. */
void rtk_interpolate_bodies(const replica_receiver *receiver, ticks time);

/* The state that a body's copy in this world has for a sample. */
rtk_body_state rtk_local_state(const held_body *body, const sample *confirmed);

/* event_filter.c. The observer's `filter_events`. */
void rtk_filter_predicted_events(observer *self);

static inline bool has_version(const held_body *body, uint32_t version) {
    return (body->heard >> version % SAMPLE_HISTORY & 1) != 0;
}

/* The newest sample from the frame or before it; null if there is none. */
static inline const sample *heard_by(const held_body *body, uint64_t frame) {
    const sample *newest = NULL;
    for (uint32_t i = 0; i < SAMPLE_HISTORY; i++) {
        const sample *heard = sample_version(&body->history, i);
        if (has_version(body, i) && heard->frame <= frame &&
            (newest == NULL || heard->frame > newest->frame)) {
            newest = heard;
        }
    }
    return newest;
}

#endif
