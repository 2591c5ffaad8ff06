#include "net/client/desync.h"

void rtk_desync_free(desync_detector *detector, const rtk_allocator *allocator) {
    rtk_blob_free(&detector->evidence.own, allocator);
    rtk_blob_free(&detector->evidence.hosts, allocator);
}

void rtk_desync_note_difference(desync_detector *detector, uint64_t frame) {
    if (detector->state == SYNC_AGREES) {
        detector->state = SYNC_DIFFERS;
        detector->differing_frame = frame;
    }
}

/* Null if a later frame has taken the place. */
static hash_pair *pair_of(desync_detector *detector, uint64_t frame) {
    hash_pair *pair = &detector->pairs[frame / detector->interval % HASH_PAIRS];
    if (pair->frame < frame) {
        *pair = (hash_pair){.frame = frame};
    }
    return pair->frame == frame ? pair : NULL;
}

static void compare(desync_detector *detector, const hash_pair *pair) {
    if (!pair->has_own || !pair->has_hosts) {
        return;
    }
    if (pair->frame > detector->checked.frame) {
        detector->checked = (rtk_checked_frame){pair->frame, pair->own};
    }
    if ((uint32_t)pair->own != pair->hosts) {
        rtk_desync_note_difference(detector, pair->frame);
    }
}

void rtk_desync_take_hosts_hash(desync_detector *detector, uint64_t frame, uint32_t hash) {
    hash_pair *pair = frame % detector->interval == 0 ? pair_of(detector, frame) : NULL;
    if (pair != NULL) {
        pair->hosts = hash;
        pair->has_hosts = true;
        compare(detector, pair);
    }
}

static rtk_status take_own_hash(desync_detector *detector, rtk_timeline *timeline, uint64_t frame) {
    hash_pair *pair = pair_of(detector, frame);
    if (pair == NULL) {
        return RTK_OK;
    }
    rtk_status status = rtk_timeline_hash(timeline, frame, &pair->own);
    pair->has_own = status == RTK_OK;
    compare(detector, pair);
    return status;
}

rtk_status rtk_desync_take_own_hashes(desync_detector *detector, rtk_timeline *timeline,
                                      uint64_t frame) {
    uint64_t interval = detector->interval;
    uint64_t next = (rtk_timeline_get_frames(timeline).confirmed / interval + 1) * interval;
    rtk_status status = RTK_OK;
    for (; next <= frame && status == RTK_OK; next += interval) {
        status = take_own_hash(detector, timeline, next);
    }
    return status;
}

void rtk_desync_forget_hashes(desync_detector *detector) {
    for (size_t i = 0; i < HASH_PAIRS; i++) {
        detector->pairs[i] = (hash_pair){0};
    }
}

void rtk_desync_reset(desync_detector *detector) {
    for (size_t i = 0; i < HASH_PAIRS; i++) {
        detector->pairs[i].has_own = false;
    }
    detector->state = SYNC_AGREES;
}
