#include "demo/play/recording.h"

#include <stdio.h>

bool recording_path(enum recording_slot slot, char path[OPTION_TEXT]) {
    static const char *const names[RECORDING_SLOTS] = {"local", "hosted", "joined"};
    char *folder = SDL_GetPrefPath("retick", "demo");
    bool found = folder != NULL &&
                 snprintf(path, OPTION_TEXT, "%s%s.replay", folder, names[slot]) < OPTION_TEXT;
    SDL_free(folder);
    return found;
}

void recording_start(struct app *app, rtk_timeline *timeline, enum recording_slot slot,
                     rtk_recorder **recorder) {
    struct options *options = &app->options;
    char path[OPTION_TEXT];
    rtk_recorder_def def = rtk_recorder_defaults();
    def.path = path;
    if (options->record[0] != '\0') {
        SDL_strlcpy(path, options->record, sizeof path);
        options->record[0] = '\0'; /* so that the next match does not overwrite it */
        rtk_status status = rtk_recorder_create(timeline, &def, recorder);
        if (status != RTK_OK) {
            app_fail(app, "Cannot record to %s: %s", path, rtk_status_message(status));
        }
    } else if (!options->once && options->frames == 0 && recording_path(slot, path)) {
        rtk_recorder_create(timeline, &def, recorder);
    }
}

void recording_stop(rtk_recorder *recorder) {
    rtk_status status = recorder != NULL ? rtk_recorder_finish(recorder) : RTK_OK;
    if (status != RTK_OK) {
        cli_fail("The recording was cut short: %s", rtk_status_message(status));
    }
    rtk_recorder_destroy(recorder);
}
