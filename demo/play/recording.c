#include "demo/play/recording.h"

#include <stdio.h>

#include "tools/cli/failure.h"

bool recording_path(enum recording_slot slot, char path[OPTION_TEXT]) {
    static const char *const names[RECORDING_SLOTS] = {"local", "hosted", "joined"};
    char *folder = SDL_GetPrefPath("retick", "demo");
    bool found = folder != NULL &&
                 snprintf(path, OPTION_TEXT, "%s%s.replay", folder, names[slot]) < OPTION_TEXT;
    SDL_free(folder);
    return found;
}

static void complain(struct app *app, const rtk_error *error) {
    cli_fail("Recording has stopped: %s", error->message);
    if (app != NULL) {
        SDL_snprintf(app->message, sizeof app->message, "Recording stopped: %s", error->message);
    }
}

void recording_start(struct app *app, rtk_timeline *timeline, enum recording_slot slot,
                     struct recording *recording) {
    struct options *options = &app->options;
    char path[OPTION_TEXT];
    rtk_error error;
    rtk_recorder_def def = rtk_recorder_defaults();
    def.path = path;
    if (options->record[0] != '\0') {
        SDL_strlcpy(path, options->record, sizeof path);
        options->record[0] = '\0'; /* so that the next match does not overwrite it */
        if (rtk_recorder_open(timeline, &def, &recording->recorder, &error) != RTK_OK) {
            app_fail(app, "Cannot record: %s", error.message);
        }
    } else if (!options->once && options->frames == 0 && recording_path(slot, path) &&
               rtk_recorder_open(timeline, &def, &recording->recorder, &error) != RTK_OK) {
        complain(app, &error);
    }
}

void recording_check(struct app *app, struct recording *recording) {
    rtk_error error;
    if (recording->recorder != NULL && !recording->failed &&
        rtk_recorder_get_error(recording->recorder, &error) != RTK_OK) {
        recording->failed = true;
        complain(app, &error);
    }
}

void recording_stop(struct recording *recording) {
    if (recording->recorder != NULL) {
        (void)rtk_recorder_finish(recording->recorder);
    }
    recording_check(NULL, recording);
    rtk_recorder_destroy(recording->recorder);
}
