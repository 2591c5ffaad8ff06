/* Desync detection: the client compares its hash of every few confirmed frames with the host's. */
#ifndef RETICK_NET_CLIENT_DESYNC_H
#define RETICK_NET_CLIENT_DESYNC_H

#include "net/session/blob.h"

enum {
    HASH_PAIRS = 64
};

/* The two hashes of a frame, either of which may come first. */
typedef struct hash_pair {
    uint64_t frame;
    uint64_t own;
    uint32_t hosts; /* the low half */
    bool has_own, has_hosts;
} hash_pair;

typedef enum sync_state {
    SYNC_AGREES,
    SYNC_DIFFERS,
    SYNC_REPORTED, /* it differs, and the host has been asked for a repair */
} sync_state;

/* Both checkpoints of the frame of the last repair. */
typedef struct desync_evidence {
    uint64_t frame;
    blob own, hosts;
} desync_evidence;

typedef struct desync_detector {
    uint32_t interval; /* frames between hashes */
    hash_pair pairs[HASH_PAIRS];
    rtk_checked_frame checked; /* the latest that was compared */
    sync_state state;
    uint64_t differing_frame;
    desync_evidence evidence;
} desync_detector;

void rtk_desync_free(desync_detector *detector, const rtk_allocator *allocator);

void rtk_desync_take_hosts_hash(desync_detector *detector, uint64_t frame, uint32_t hash);

/* Hashes the frames that are due among those about to be confirmed, up to `frame`. */
rtk_status rtk_desync_take_own_hashes(desync_detector *detector, rtk_timeline *timeline,
                                      uint64_t frame);

/* Only the first difference counts, until the detector is reset. */
void rtk_desync_note_difference(desync_detector *detector, uint64_t frame);

/* For a new connection, whose host may have other frames. */
void rtk_desync_forget_hashes(desync_detector *detector);

/* For when the timeline has taken a checkpoint. */
void rtk_desync_reset(desync_detector *detector);

#endif
