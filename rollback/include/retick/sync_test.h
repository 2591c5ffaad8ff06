/* The sync test proves, on one machine, that a game survives rollback. Attach it to an offline
 * timeline, a host's or a replay's.
 *
 * It plays each frame that is confirmed again in a world of its own: with wrong inputs first, then
 * rolled back and corrected, and now and then from a checkpoint. Before each tick it overwrites the
 * bytes of the state that no field lists, with zeros in one run and changing garbage in another.
 * The result must equal the timeline's. A frame costs about `depth` steps more. */
#ifndef RETICK_SYNC_TEST_H
#define RETICK_SYNC_TEST_H

#include <retick/trace.h>

typedef struct rtk_sync_test rtk_sync_test;

typedef struct rtk_sync_test_def {
    uint32_t depth; /* of the deepest rollbacks, 1 to 256 (8) */

    /* Fills in a zeroed input with a wrong one. Null takes inputs of other seats and frames. */
    void (*wrong_input)(void *input, uint64_t frame, rtk_seat seat, void *user);
    void *user;
    uint64_t reserved[4];
} rtk_sync_test_def;

typedef struct rtk_sync_test_report {
    uint64_t frames; /* checked */
    uint64_t mismatches;
    rtk_mismatch first; /* value `a` is the timeline's, and `b` the one after rollback */
    uint64_t reserved[2];
} rtk_sync_test_report;

/* The defaults given above. */
RTK_API rtk_sync_test_def rtk_sync_test_defaults(void);

/* A null `def` means the defaults. RTK_UNSUPPORTED for a timeline with an `edit` hook, as a
 * client's has, and RTK_BAD_STATE from a game's callback or during a visit. */
RTK_API rtk_status rtk_sync_test_create(rtk_timeline *timeline, const rtk_sync_test_def *def,
                                        rtk_sync_test **test);

/* Null is allowed. */
RTK_API void rtk_sync_test_destroy(rtk_sync_test *test);

/* RTK_OK, RTK_DESYNC after any mismatch, or RTK_NO_MEMORY if the test had to stop. `report` may be
 * null. After a mismatch the test starts again from the timeline's state. */
RTK_API rtk_status rtk_sync_test_result(const rtk_sync_test *test, rtk_sync_test_report *report);

#endif
