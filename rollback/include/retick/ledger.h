/* The ledger tells the presentation of each event once, however often its frame runs.
 *
 * Every event is reported as predicted, and later as confirmed or cancelled, perhaps in the same
 * update. So play sounds on RTK_VERDICT_PREDICTED, and count scores on RTK_VERDICT_CONFIRMED.
 * On a client in state mode only the host confirms an event, and the notice has its values. */
#ifndef RETICK_LEDGER_H
#define RETICK_LEDGER_H

#include <retick/event.h>
#include <retick/timeline.h>

typedef struct rtk_ledger rtk_ledger;

typedef enum rtk_verdict {
    RTK_VERDICT_PREDICTED,
    RTK_VERDICT_CONFIRMED,
    RTK_VERDICT_CANCELLED
} rtk_verdict;

typedef struct rtk_notice {
    uint64_t serial; /* the same in both notices of an event; counts from 1 */
    uint64_t frame;  /* in which it happened, as far as is known now */
    rtk_verdict verdict;
    bool from_game; /* which of the next two holds it */
    rtk_event physics;
    rtk_game_event game;
    uint64_t reserved[2];
} rtk_notice;

typedef struct rtk_ledger_def {
    uint32_t physics_kinds; /* bit k asks for the events of rtk_event_kind k (all) */

    /* An event that a correction moves by up to this many frames is still the same event, if its
     * kind and its shapes, joint or key are the same (4). Cancelling may wait that long. */
    uint32_t tolerance;
    uint64_t reserved[4];
} rtk_ledger_def;

/* The defaults given above. */
RTK_API rtk_ledger_def rtk_ledger_defaults(void);

/* Follows the frames that run from now on. A null `def` means the defaults. */
RTK_API rtk_status rtk_ledger_create(rtk_timeline *timeline, const rtk_ledger_def *def,
                                     rtk_ledger **ledger);

/* Null is allowed. */
RTK_API void rtk_ledger_destroy(rtk_ledger *ledger);

/* Gives the news since the last call: what is cancelled, then what is predicted, then what is
 * confirmed, the last two by frame. The array lasts until the next call. Events pile up until this
 * is called, and wait while a resimulation is unfinished. RTK_BAD_STATE from a game's callback. */
RTK_API rtk_status rtk_ledger_update(rtk_ledger *ledger, const rtk_notice **notices,
                                     uint32_t *count);

#endif
