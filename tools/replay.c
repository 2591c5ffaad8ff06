/* retick replay */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <retick/replay.h>

#include "tools/cli/clock.h"
#include "tools/cli/report.h"
#include "tools/cli/stage.h"
#include "tools/commands.h"

typedef struct replay_options {
    stage_options stage;
    uint64_t to;
    bool dump;
} replay_options;

static int choose_last_frame(const invocation *call, rtk_recording_info info, uint64_t *last) {
    if (!cli_given(call, "to")) {
        *last = info.last_frame;
    }
    if (*last < info.first_frame || *last > info.last_frame) {
        return cli_fail("%s holds frames %" PRIu64 " to %" PRIu64 ", not %" PRIu64, call->words[0],
                        info.first_frame, info.last_frame, *last);
    }
    return CARRY_ON;
}

static int play_to(const char *path, rtk_replay *replay, uint64_t last) {
    progress bar = progress_start(path, last);
    rtk_error error;
    rtk_status status = RTK_OK;
    while (status == RTK_OK && rtk_replay_get_progress(replay).frame < last) {
        status = rtk_replay_step(replay, &error);
        rtk_replay_progress now = rtk_replay_get_progress(replay);
        if (status == RTK_DESYNC && now.mismatches == 1) {
            progress_end(&bar);
            fprintf(stderr, "%s: %s\n", path, error.message);
        }
        status = status == RTK_DESYNC ? RTK_OK : status;
        progress_update(&bar, now.frame);
    }
    progress_end(&bar);
    /* Where only keyframes can be shown, the last step may have gone too far. */
    if (status == RTK_OK && rtk_replay_get_progress(replay).frame > last) {
        status = rtk_replay_seek(replay, last, &error);
    }
    bool played = status == RTK_OK || status == RTK_DESYNC || status == RTK_END_OF_REPLAY;
    return played ? CARRY_ON : cli_fail("%s: %s", path, error.message);
}

static int print_replay(rtk_replay *replay, bool keyframes_only, bool dump, bool json) {
    rtk_recording_info info = rtk_replay_get_info(replay);
    rtk_replay_progress now = rtk_replay_get_progress(replay);
    rtk_timeline *timeline = rtk_replay_timeline(replay);
    uint64_t hash = 0;
    rtk_timeline_hash(timeline, now.frame, &hash);
    report out = {.json = json};
    report_whole(&out, "frames", now.frame - info.first_frame);
    report_hash(&out, "hash", hash);
    report_whole(&out, "mismatches", now.mismatches);
    report_whole(&out, "revision", info.revision);
    report_whole(&out, "checked", now.checked);
    report_bool(&out, "complete", info.complete);
    report_bool(&out, "approximate", now.approximate);
    report_bool(&out, "keyframes_only", keyframes_only);
    if (dump) {
        report_state(&out, rtk_timeline_world(timeline));
    }
    return report_finish(&out, now.mismatches == 0 ? EXIT_FINE : EXIT_DIVERGED);
}

static int play_recording(const invocation *call, replay_options *chosen, file_bytes recording,
                          rtk_world_def world) {
    const char *path = call->words[0];
    rtk_game rules;
    rtk_replay_def def = rtk_replay_defaults();
    def.data = recording.data;
    def.size = recording.size;
    def.game = match_game_of(recording.data, recording.size, &rules);
    def.world = world;
    rtk_replay *replay = NULL;
    rtk_error error;
    if (rtk_replay_create(&def, &replay, &error) != RTK_OK) {
        return cli_fail("%s: %s", path, error.message);
    }
    int status = choose_last_frame(call, rtk_replay_get_info(replay), &chosen->to);
    status = status == CARRY_ON ? play_to(path, replay, chosen->to) : status;
    status = status == CARRY_ON ? print_replay(replay, def.game == NULL, chosen->dump, call->json)
                                : status;
    rtk_replay_destroy(replay);
    return status;
}

static int replay(invocation *call) {
    replay_options chosen = {.stage = STAGE_DEFAULTS};
    const cli_option options[] = {
        WHOLE_OPTION("to", "FRAME", &chosen.to, 0, UINT64_MAX, "stop at this frame"),
        FLAG_OPTION("dump", &chosen.dump, "list how every body ends"),
        MACHINE_OPTIONS(&chosen.stage),
        JSON_OPTION(call),
        END_OF_OPTIONS,
    };
    stage machine = {0};
    file_bytes recording = {0};
    int status = cli_parse(call, options);
    status = status == CARRY_ON ? stage_open(NULL, &chosen.stage, &machine) : status;
    status = status == CARRY_ON ? cli_read_file(call->words[0], &recording) : status;
    status = status == CARRY_ON ? play_recording(call, &chosen, recording, machine.def) : status;
    free(recording.data);
    stage_close(&machine);
    return status;
}

const command replay_command = {
    "retick replay", "FILE", "Plays a recording, and checks its hashes.", 1, 1, replay};
