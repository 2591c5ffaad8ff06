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

/* All zero records nothing. */
struct recording {
    rtk_recorder *recorder;
    bool failed;
};

/* False if the user has no folder for such files. */
bool recording_path(enum recording_slot slot, char path[OPTION_TEXT]);

/* Records to the file of --record, or else to the slot. Only the first can fail the app. */
void recording_start(struct app *app, rtk_timeline *timeline, enum recording_slot slot,
                     struct recording *recording);

/* Call it on each update. It tells of a failure once, at once and again in the menu. */
void recording_check(struct app *app, struct recording *recording);

void recording_stop(struct recording *recording);

#endif
