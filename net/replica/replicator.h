/* What all of a host's senders share. It follows the host's timeline, and hands each frame's events
 * to them. */
#ifndef RETICK_NET_REPLICA_REPLICATOR_H
#define RETICK_NET_REPLICA_REPLICATOR_H

#include "net/replica/interest.h"
#include "net/replica/replica.h"
#include "net/replica/schema.h"
#include "rollback/observer.h"

struct replicator {
    observer follower;
    const rtk_host_def *def;
    rtk_timeline *timeline;
    rtk_allocator allocator;
    uint32_t hz;
    schema layout;
    interest_manager interest;
    replica_sender *first_sender; /* of a linked list */
    ARRAY(rtk_notice) events;     /* of the last frame */
};

static inline uint64_t confirmed_frame_of(const replicator *source) {
    return rtk_timeline_get_frames(source->timeline).confirmed;
}

#endif
