#include "demo/play/recording.h"

#include <stdio.h>

#include "demo/ui/theme.h"
#include "tools/cli/failure.h"

enum {
    NOTICE_WIDTH = 340,
    NOTICE_TOP = 90 /* below the scores */
};

bool recording_path(enum recording_slot slot, char path[OPTION_TEXT]) {
    static const char *const names[RECORDING_SLOTS] = {"local", "hosted", "joined"};
    char *folder = SDL_GetPrefPath("retick", "demo");
    bool found = folder != NULL &&
                 snprintf(path, OPTION_TEXT, "%s%s.replay", folder, names[slot]) < OPTION_TEXT;
    SDL_free(folder);
    return found;
}

static void tell_failure(const struct recording *recording) {
    cli_fail("Not recording: %s", recording->failure.message);
    if (recording->exit_status != NULL) {
        *recording->exit_status = EXIT_BAD_INPUT;
    }
}

void recording_start(struct app *app, rtk_timeline *timeline, enum recording_slot slot,
                     struct recording *recording) {
    struct options *options = &app->options;
    char path[OPTION_TEXT];
    rtk_error *failure = &recording->failure;
    rtk_recorder_def def = rtk_recorder_defaults();
    def.path = path;
    if (options->record[0] != '\0') {
        SDL_strlcpy(path, options->record, sizeof path);
        options->record[0] = '\0'; /* so that the next match does not overwrite it */
        recording->exit_status = &app->exit_status;
        if (rtk_recorder_open(timeline, &def, &recording->recorder, failure) != RTK_OK) {
            app_fail(app, "Cannot record: %s", failure->message);
        }
    } else if (!options->once && options->frames == 0 && recording_path(slot, path) &&
               rtk_recorder_open(timeline, &def, &recording->recorder, failure) != RTK_OK) {
        tell_failure(recording);
    }
}

void recording_check(struct recording *recording) {
    if (recording->recorder != NULL && recording->failure.status == RTK_OK &&
        rtk_recorder_get_error(recording->recorder, &recording->failure) != RTK_OK) {
        tell_failure(recording);
    }
}

void recording_draw(const struct recording *recording, struct canvas *canvas) {
    if (recording->failure.status == RTK_OK) {
        return;
    }
    char text[sizeof "Not recording: " + RTK_ERROR_CAPACITY];
    snprintf(text, sizeof text, "Not recording: %s", recording->failure.message);
    float height = canvas_paragraph_height(canvas, NOTICE_WIDTH - 2 * GAP, TEXT_SMALL, text);
    struct rect rest = rect_inset(canvas->bounds, MARGIN);
    cut_top(&rest, NOTICE_TOP, 0);
    struct rect row = cut_top(&rest, height + 2 * GAP, 0);
    struct rect notice = cut_right(&row, NOTICE_WIDTH, 0);
    canvas_box(canvas, notice, CORNER, COLOR_PANEL);
    canvas_paragraph(canvas, rect_inset(notice, GAP),
                     (struct pen){.size = TEXT_SMALL, .color = COLOR_BAD}, text);
}

void recording_stop(struct recording *recording) {
    if (recording->recorder != NULL) {
        (void)rtk_recorder_finish(recording->recorder);
    }
    recording_check(recording);
    rtk_recorder_destroy(recording->recorder);
}
