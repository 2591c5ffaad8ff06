/* Every match that a person plays is recorded, so the latest of each kind can be watched again. */
#ifndef DEMO_PLAY_RECORDING_H
#define DEMO_PLAY_RECORDING_H

#include <retick/replay.h>

#include "demo/app/app.h"

enum recording_slot {
    RECORDING_LOCAL,
    RECORDING_HOSTED,
    RECORDING_JOINED,
    RECORDING_SLOTS
};

/* False if the user has no folder for such files. */
bool recording_path(enum recording_slot slot, char path[OPTION_TEXT]);

/* Records to the file of --record, or else to the slot. Only the first can fail the app. */
void recording_start(struct app *app, rtk_timeline *timeline, enum recording_slot slot,
                     rtk_recorder **recorder);

/* Says so if the recording was cut short. Null is allowed. */
void recording_stop(rtk_recorder *recorder);

#endif
