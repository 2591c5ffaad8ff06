/* What an instant replay needs of the recorder. */
#ifndef RETICK_ROLLBACK_RECORD_RECORDER_H
#define RETICK_ROLLBACK_RECORD_RECORDER_H

#include "rollback/checkpoint.h"

/* Writes a whole replay of the frames from `first` to `confirmed`, which the timeline must still
 * have. The caller releases `bytes`, whatever the result. */
rtk_status rtk_record_past(rtk_timeline *timeline, uint64_t first, byte_writer *bytes);

/* A client in state mode, whose frames do not follow from their inputs. */
static inline bool is_replica(const rtk_timeline *timeline) {
    return timeline->host_confirms_events;
}

#endif
