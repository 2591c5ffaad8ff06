/* retick replay and retick diff: the commands that read recordings. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <retick/trace.h>

#include "tools/cli/clock.h"
#include "tools/cli/report.h"
#include "tools/cli/stage.h"
#include "tools/commands.h"

typedef struct replay_options {
    stage_options stage;
    uint64_t to;
    bool dump;
} replay_options;

/* The scripted match is the only game whose tick this program has. */
static const rtk_game *game_of(file_bytes recording, rtk_game *storage) {
    rtk_recording_info info;
    if (rtk_recording_inspect(recording.data, recording.size, &info, NULL) != RTK_OK ||
        info.game_id != MATCH_GAME_ID) {
        return NULL;
    }
    *storage = rtk_match_game(info.seats);
    return storage;
}

static int choose_last_frame(const invocation *call, rtk_recording_info info, uint64_t *last) {
    if (!rtk_cli_given(call, "to")) {
        *last = info.last_frame;
    }
    if (*last < info.first_frame || *last > info.last_frame) {
        return rtk_cli_fail("%s holds frames %" PRIu64 " to %" PRIu64 ", not %" PRIu64,
                            call->words[0], info.first_frame, info.last_frame, *last);
    }
    return CARRY_ON;
}

static int play_to(const char *path, rtk_replay *replay, uint64_t last) {
    progress bar = rtk_progress_start(path, last);
    rtk_error error;
    rtk_status status = RTK_OK;
    while (status == RTK_OK && rtk_replay_get_progress(replay).frame < last) {
        status = rtk_replay_step(replay, &error);
        rtk_replay_progress now = rtk_replay_get_progress(replay);
        if (status == RTK_DESYNC && now.mismatches == 1) {
            rtk_progress_end(&bar);
            fprintf(stderr, "%s: %s\n", path, error.message);
        }
        status = status == RTK_DESYNC ? RTK_OK : status;
        rtk_progress_update(&bar, now.frame);
    }
    rtk_progress_end(&bar);
    /* Where only keyframes can be shown, the last step may have gone too far. */
    if (status == RTK_OK && rtk_replay_get_progress(replay).frame > last) {
        status = rtk_replay_seek(replay, last, &error);
    }
    bool played = status == RTK_OK || status == RTK_DESYNC || status == RTK_END_OF_REPLAY;
    return played ? CARRY_ON : rtk_cli_fail("%s: %s", path, error.message);
}

static int print_replay(rtk_replay *replay, bool keyframes_only, bool dump, bool json) {
    rtk_recording_info info = rtk_replay_info(replay);
    rtk_replay_progress now = rtk_replay_get_progress(replay);
    rtk_timeline *timeline = rtk_replay_timeline(replay);
    uint64_t hash = 0;
    rtk_timeline_hash(timeline, now.frame, &hash);
    report out = {.json = json};
    rtk_report_whole(&out, "frames", now.frame - info.first_frame);
    rtk_report_hash(&out, "hash", hash);
    rtk_report_whole(&out, "mismatches", now.mismatches);
    rtk_report_whole(&out, "revision", info.revision);
    rtk_report_whole(&out, "checked", now.checked);
    rtk_report_bool(&out, "complete", info.complete);
    rtk_report_bool(&out, "approximate", now.approximate);
    rtk_report_bool(&out, "keyframes_only", keyframes_only);
    if (dump) {
        rtk_report_state(&out, rtk_timeline_world(timeline));
    }
    return rtk_report_finish(&out, now.mismatches == 0 ? EXIT_FINE : EXIT_DIVERGED);
}

static int play_recording(const invocation *call, replay_options *chosen, file_bytes recording,
                          rtk_world_def world) {
    const char *path = call->words[0];
    rtk_game rules;
    rtk_replay_def def = rtk_replay_defaults();
    def.data = recording.data;
    def.size = recording.size;
    def.game = game_of(recording, &rules);
    def.world = world;
    rtk_replay *replay = NULL;
    rtk_error error;
    if (rtk_replay_open(&def, &replay, &error) != RTK_OK) {
        return rtk_cli_fail("%s: %s", path, error.message);
    }
    int status = choose_last_frame(call, rtk_replay_info(replay), &chosen->to);
    status = status == CARRY_ON ? play_to(path, replay, chosen->to) : status;
    status = status == CARRY_ON ? print_replay(replay, def.game == NULL, chosen->dump, call->json)
                                : status;
    rtk_replay_close(replay);
    return status;
}

static int replay(invocation *call) {
    replay_options chosen = {.stage = STAGE_DEFAULTS};
    const option options[] = {
        WHOLE_OPTION("to", "FRAME", &chosen.to, 0, UINT64_MAX, "stop at this frame"),
        FLAG_OPTION("dump", &chosen.dump, "list how every body ends"),
        MACHINE_OPTIONS(&chosen.stage),
        END_OF_OPTIONS,
    };
    stage machine = {0};
    file_bytes recording = {0};
    int status = rtk_cli_parse(call, options);
    status = status == CARRY_ON ? rtk_stage_open(NULL, &chosen.stage, &machine) : status;
    status = status == CARRY_ON ? rtk_cli_read_file(call->words[0], &recording) : status;
    status = status == CARRY_ON ? play_recording(call, &chosen, recording, machine.def) : status;
    free(recording.data);
    rtk_stage_close(&machine);
    return status;
}

static void report_text_if_any(report *out, const char *key, const char *text) {
    if (*text != '\0') {
        rtk_report_text(out, key, text);
    } else {
        rtk_report_none(out, key);
    }
}

static void report_whole_if(report *out, const char *key, bool known, uint64_t value) {
    if (known) {
        rtk_report_whole(out, key, value);
    } else {
        rtk_report_none(out, key);
    }
}

static int print_mismatch(const rtk_mismatch *mismatch, bool json) {
    /* A scene numbers its bodies from 0, and their ids count from 1. */
    bool numbered = mismatch->body != 0 && mismatch->body >> RTK_ID_COUNTER_BITS == 0;
    report out = {.json = json};
    rtk_report_bool(&out, "equal", !mismatch->found);
    report_whole_if(&out, "frame", mismatch->found, mismatch->frame);
    report_whole_if(&out, "body", numbered, mismatch->body - 1);
    report_whole_if(&out, "id", mismatch->body != 0, mismatch->body);
    report_text_if_any(&out, "field", mismatch->field.path);
    report_text_if_any(&out, "a", mismatch->field.a);
    report_text_if_any(&out, "b", mismatch->field.b);
    report_text_if_any(&out, "message", mismatch->found ? mismatch->message : "");
    return rtk_report_finish(&out, mismatch->found ? EXIT_DIVERGED : EXIT_FINE);
}

static int compare_files(const invocation *call, file_bytes a, file_bytes b) {
    rtk_game rules;
    rtk_compare_def def = rtk_compare_defaults();
    def.a = a.data;
    def.a_size = a.size;
    def.b = b.data;
    def.b_size = b.size;
    def.game = game_of(a, &rules);
    rtk_mismatch mismatch = {0};
    rtk_error error;
    if (rtk_compare(&def, &mismatch, &error) != RTK_OK) {
        return rtk_cli_fail("%s and %s: %s", call->words[0], call->words[1], error.message);
    }
    return print_mismatch(&mismatch, call->json);
}

static int diff(invocation *call) {
    const option options[] = {END_OF_OPTIONS};
    file_bytes a = {0};
    file_bytes b = {0};
    int status = rtk_cli_parse(call, options);
    status = status == CARRY_ON ? rtk_cli_read_file(call->words[0], &a) : status;
    status = status == CARRY_ON ? rtk_cli_read_file(call->words[1], &b) : status;
    status = status == CARRY_ON ? compare_files(call, a, b) : status;
    free(a.data);
    free(b.data);
    return status;
}

const command rtk_replay_command = {
    "retick replay", "FILE", "Plays a recording, and checks its hashes.", 1, 1, replay};
const command rtk_diff_command = {
    "retick diff", "A B", "Finds where two replays, traces or snapshots first differ.", 2, 2, diff};
