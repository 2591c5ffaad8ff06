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
    rtk_error failure; /* RTK_OK until one has been told */
    int *exit_status;  /* the app's, if the recording was asked for; a failure sets it */
};

/* False if the user has no folder for such files. */
bool recording_path(enum recording_slot slot, char path[OPTION_TEXT]);

/* Records to the file of --record, or else to the slot. Only the first can fail the app. */
void recording_start(struct app *app, rtk_timeline *timeline, enum recording_slot slot,
                     struct recording *recording);

/* Call these on each update and each rendered frame, so that a failure is told at once. */
void recording_check(struct recording *recording);
void recording_draw(const struct recording *recording, struct canvas *canvas);

void recording_stop(struct recording *recording);

#endif
