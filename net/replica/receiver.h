/* The client's side of state mode: what it has heard, and the bringing of its world into line.
 *
 * The world is changed only by the timeline's edit hook, from what is known about that frame, so a
 * frame gets the same treatment however often it runs. */
#ifndef RETICK_NET_REPLICA_RECEIVER_H
#define RETICK_NET_REPLICA_RECEIVER_H

#include <retick/client.h>
#include <retick/joint.h>

#include "engine/base/id_map.h"
#include "net/replica/replica.h"
#include "net/replica/sample.h"
#include "net/replica/update.h"
#include "net/session/blob.h"
#include "net/session/events.h"
#include "net/wire/ticks.h"

enum {
    MAX_BULLETINS = 64
};

typedef struct heard_sample {
    bool valid;
    uint64_t frame;
    sample body;
} heard_sample;

typedef struct mirrored_body {
    rtk_id id;       /* 0 while the handle is free */
    int64_t entered; /* the batch of news that brought it */
    uint64_t since;  /* the frame from which the definition holds */
    uint64_t digest; /* 0 if the engine refused the definition */
    bool interpolated;
    rtk_body_properties properties;
    ARRAY(rtk_shape_def) shapes;
    heard_sample heard[SAMPLE_HISTORY]; /* by version */
} mirrored_body;

typedef struct mirrored_joint {
    rtk_joint_def def;
    uint64_t since;
    uint64_t digest; /* 0 if the engine refused the definition */
} mirrored_joint;

/* What the host has said about one frame, beside the samples. */
typedef struct bulletin {
    uint64_t frame;
    bool fresh; /* not yet compared with the prediction */
    bool has_update;
    update_header header;
    bool rest_holds; /* a resting body that the update leaves out is unmoved */
    rtk_id next_ids[RTK_MAX_SEATS];
} bulletin;

typedef struct heard_entry {
    uint32_t handle, slot;
    sample body;
} heard_entry;

struct replica_receiver {
    const rtk_client_def *def;
    const rtk_allocator *allocator;
    rtk_timeline *timeline;
    rtk_world *world;
    event_queue *events;
    rtk_seats seats;
    body_data data;

    ARRAY(mirrored_body) bodies; /* by handle */
    id_map handles;
    ARRAY(mirrored_joint) joints;
    id_map joint_places;
    rtk_world_settings settings;
    uint64_t settings_since;
    blob shared;
    uint64_t shared_since;

    receipt taken;
    int64_t first_news;        /* an update that counts fewer is from before the checkpoint */
    bool running;              /* it has that checkpoint */
    uint64_t frame;            /* of the newest update */
    ARRAY(bulletin) bulletins; /* of unconfirmed frames, in order */
    ticks lag;                 /* of interpolated bodies behind the present */
    uint32_t interpolated;
    rtk_status failure; /* from which it cannot recover */

    blob news, scratch;
    ARRAY(heard_entry) entries;
    ARRAY(rtk_id) ids;
};

/* Null if the frame is confirmed. Memory for it is reserved. */
bulletin *rtk_receiver_bulletin(replica_receiver *host, uint64_t frame);

void rtk_receiver_drop_body(replica_receiver *host, mirrored_body *body, uint64_t frame);

/* interpolate.c */
void rtk_receiver_adjust_lag(replica_receiver *host, uint64_t present);
void rtk_receiver_interpolate(const replica_receiver *host, uint64_t frame);

/* The newest sample from the frame or before it; null if there is none. */
static inline const heard_sample *heard_by(const mirrored_body *body, uint64_t frame) {
    const heard_sample *newest = NULL;
    for (uint32_t i = 0; i < SAMPLE_HISTORY; i++) {
        const heard_sample *heard = &body->heard[i];
        if (heard->valid && heard->frame <= frame &&
            (newest == NULL || heard->frame > newest->frame)) {
            newest = heard;
        }
    }
    return newest;
}

#endif
