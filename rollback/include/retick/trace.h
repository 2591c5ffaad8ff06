/* Traces, by which one platform checks itself against another, and finding where two runs part.
 *
 * A trace is a recording (retick/replay.h) with hashes and digests but no inputs or keyframes. To
 * check against one, record the same match and compare the two. */
#ifndef RETICK_TRACE_H
#define RETICK_TRACE_H

#include <retick/replay.h>

/* Where two runs first differ. */
typedef struct rtk_mismatch {
    bool found;
    uint64_t frame;
    rtk_id body; /* or joint; 0 if the difference is elsewhere, or cannot be placed */

    /* A path such as "motion.center.y", "state.score[1]" or "input[2].x", and both values. Any of
     * them is empty if the data does not tell. */
    rtk_field_difference field;
    char message[RTK_ERROR_CAPACITY]; /* all of that as a sentence */
    uint64_t reserved[2];
} rtk_mismatch;

/* A trace that names frame, body and field. With `digests` off it is about 8 bytes a hash, and
 * names the frame alone. */
RTK_API rtk_recorder_def rtk_trace_defaults(void);

typedef struct rtk_compare_def {
    const void *a;
    size_t a_size;
    const void *b;
    size_t b_size;
    const rtk_game *game; /* may be null; lets replays be played, and its fields be named */
    rtk_allocator allocator;
    uint64_t reserved[4];
} rtk_compare_def;

/* Nothing to compare yet, no game, and malloc. */
RTK_API rtk_compare_def rtk_compare_defaults(void);

/* Compares two recordings (replays or traces), or two states (snapshots or checkpoints). Recordings
 * are compared on the frames that both have a hash for; if those agree but one ends sooner, that is
 * the mismatch, with the path "frames". A mismatch is RTK_OK. Fails as reading either does, with
 * RTK_BAD_ARGUMENT for a recording and a state, and with RTK_REVISION_DIFFERS. */
RTK_API rtk_status rtk_compare(const rtk_compare_def *def, rtk_mismatch *mismatch,
                               rtk_error *error);

#endif
