/* retick run */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <retick/snapshot.h>
#include <retick/trace.h>

#include "tools/cli/clock.h"
#include "tools/cli/report.h"
#include "tools/cli/stage.h"
#include "tools/commands.h"
#include "tools/same_scene.h"
#include "tools/trial.h"

enum {
    LONGEST_BLOCK = 4096 /* frames, which makes the smallest trace */
};

typedef struct run_options {
    stage_options stage;
    const char *record;
    const char *trace;
    const char *save;
    const char *load;
    uint64_t hash_interval;
    bool hashes_only;
    bool dump;
} run_options;

typedef struct run_job {
    const char *scene;
    const run_options *chosen;
    stage stage;
    trial trial; /* open only if a file is read or written */
    cli_recording replay;
    cli_recording trace;
    uint64_t step_ns;
} run_job;

/* --save may replace the snapshot that --load has read. */
static int check_paths_differ(const char *scene, const run_options *chosen) {
    const char *pairs[][2] = {
        {chosen->record, scene},         {chosen->record, chosen->load},
        {chosen->record, chosen->trace}, {chosen->trace, scene},
        {chosen->trace, chosen->load},   {chosen->save, scene},
        {chosen->save, chosen->record},  {chosen->save, chosen->trace},
    };
    int status = CARRY_ON;
    for (size_t i = 0; status == CARRY_ON && i < sizeof pairs / sizeof pairs[0]; i++) {
        status = cli_check_output(pairs[i][0], pairs[i][1]);
    }
    return status;
}

/* Destroy the copy's world whatever the result. */
static rtk_status copy_match(const stage *from, match *copy) {
    size_t size = rtk_world_snapshot_size(from->game.world);
    void *snapshot = cli_allocate(size, 1);
    *copy = (match){.state = from->game.state};
    rtk_status status = rtk_world_save(from->game.world, snapshot, size, NULL);
    status = status == RTK_OK ? rtk_world_create(&from->def, &copy->world) : status;
    status = status == RTK_OK ? rtk_world_restore(copy->world, snapshot, size, NULL) : status;
    free(snapshot);
    return status;
}

static int load_checkpoint(run_job *job, const char *path) {
    match start;
    file_bytes bytes = {0};
    rtk_error error;
    char reason[REASON_CAPACITY];
    int status = cli_check(copy_match(&job->stage, &start), job->scene);
    status = status == CARRY_ON ? cli_read_file(path, &bytes) : status;
    if (status == CARRY_ON &&
        rtk_timeline_restore(job->trial.timeline, bytes.data, bytes.size, &error) != RTK_OK) {
        status = cli_fail("%s: %s", path, error.message);
    }
    if (status == CARRY_ON && !is_same_scene(&start, &job->stage.game, reason)) {
        status = cli_fail("%s was saved from another scene than %s: %s", path, job->scene, reason);
    }
    free(bytes.data);
    rtk_world_destroy(start.world);
    return status;
}

static int save_checkpoint(run_job *job, const char *path) {
    rtk_timeline *timeline = job->trial.timeline;
    uint64_t frame = rtk_timeline_get_frames(timeline).present;
    file_bytes bytes = {0};
    rtk_timeline_save(timeline, frame, NULL, 0, &bytes.size);
    bytes.data = malloc(bytes.size + 1);
    rtk_status saved = bytes.data != NULL
                           ? rtk_timeline_save(timeline, frame, bytes.data, bytes.size, &bytes.size)
                           : RTK_NO_MEMORY;
    int status = saved == RTK_OK ? cli_write_file(path, bytes) : cli_check(saved, path);
    free(bytes.data);
    return status;
}

static int start_recorder(run_job *job, rtk_recorder_def def, const char *path,
                          cli_recording *recording) {
    if (path == NULL) {
        return CARRY_ON;
    }
    char notes[32];
    def.notes = notes;
    def.notes_size = (size_t)snprintf(notes, sizeof notes, SEED_NOTE "%" PRIu32, job->stage.seed);
    /* A recorder of no frames would leave an earlier file, so finish_recording() writes that one.
     */
    def.path = job->chosen->stage.frames > 0 ? path : NULL;
    def.hash_interval = (uint32_t)job->chosen->hash_interval;
    return cli_start_recording(job->trial.timeline, &def, recording);
}

static int open_files(run_job *job) {
    const run_options *chosen = job->chosen;
    if (chosen->record == NULL && chosen->trace == NULL && chosen->save == NULL &&
        chosen->load == NULL) {
        return CARRY_ON;
    }
    int status =
        cli_check(trial_open(&job->stage.game, job->stage.seed, 0, &job->trial), job->scene);
    if (status == CARRY_ON && chosen->load != NULL) {
        status = load_checkpoint(job, chosen->load);
    }
    rtk_recorder_def trace = rtk_trace_defaults();
    if (chosen->hashes_only) {
        trace.digests = false;
        trace.block_frames = LONGEST_BLOCK;
    }
    status = status == CARRY_ON ? start_recorder(job, trace, chosen->trace, &job->trace) : status;
    return status == CARRY_ON
               ? start_recorder(job, rtk_recorder_defaults(), chosen->record, &job->replay)
               : status;
}

static int finish_recording(cli_recording *recording, const char *path) {
    int status = cli_finish_recording(recording);
    file_bytes in_memory = {0};
    if (status == CARRY_ON && path != NULL) {
        in_memory.data = (void *)rtk_recorder_bytes(recording->recorder, &in_memory.size);
    }
    return in_memory.size > 0 ? cli_write_file(path, in_memory) : status;
}

static int close_files(run_job *job) {
    const run_options *chosen = job->chosen;
    bool saved = chosen->save == NULL || save_checkpoint(job, chosen->save) == CARRY_ON;
    bool recorded = finish_recording(&job->replay, chosen->record) == CARRY_ON;
    bool traced = finish_recording(&job->trace, chosen->trace) == CARRY_ON;
    return saved && recorded && traced ? CARRY_ON : EXIT_BAD_INPUT;
}

static rtk_status play_frame(run_job *job) {
    if (job->trial.timeline != NULL) {
        rtk_status status = trial_advance(&job->trial);
        job->step_ns = job->trial.times.step;
        return status;
    }
    uint64_t began = clock_ns();
    rtk_status status = match_step(&job->stage.game, job->stage.seed);
    job->step_ns += clock_ns() - began;
    return status;
}

/* Tells of a recording that has failed, and says whether any file is still to be written. */
static bool is_worth_playing(run_job *job) {
    bool replay_fine = cli_check_recording(&job->replay) == CARRY_ON;
    bool trace_fine = cli_check_recording(&job->trace) == CARRY_ON;
    return (replay_fine && trace_fine) || job->chosen->save != NULL ||
           (replay_fine && job->chosen->record != NULL) ||
           (trace_fine && job->chosen->trace != NULL);
}

static int play(run_job *job) {
    progress bar = progress_start(job->scene, job->chosen->stage.frames);
    rtk_status status = RTK_OK;
    for (uint64_t done = 0; status == RTK_OK && done < bar.total && is_worth_playing(job); done++) {
        status = play_frame(job);
        progress_update(&bar, done);
    }
    progress_end(&bar);
    return cli_check(status, job->scene);
}

static int print_result(run_job *job, bool json) {
    const rtk_world *world = job->stage.game.world;
    uint64_t frames = job->chosen->stage.frames;
    report out = {.json = json};
    report_whole(&out, "frames", frames);
    report_whole(&out, "bodies", rtk_world_bodies(world, NULL, 0));
    report_hash(&out, "hash", match_hash(&job->stage.game));
    report_text(&out, "simd", rtk_simd_name(rtk_world_simd(world)));
    report_real(&out, "step_us", frames > 0 ? (double)job->step_ns / 1e3 / (double)frames : 0, 2);
    if (job->chosen->dump) {
        report_state(&out, world);
    }
    return report_finish(&out, EXIT_FINE);
}

static int run_scene(const char *scene, const run_options *chosen, bool json) {
    run_job job = {.scene = scene, .chosen = chosen};
    int status = stage_open(scene, &chosen->stage, &job.stage);
    status = status == CARRY_ON ? open_files(&job) : status;
    status = status == CARRY_ON ? play(&job) : status;
    status = status == CARRY_ON ? close_files(&job) : status;
    status = status == CARRY_ON ? print_result(&job, json) : status;
    rtk_recorder_destroy(job.replay.recorder);
    rtk_recorder_destroy(job.trace.recorder);
    trial_close(&job.trial);
    stage_close(&job.stage);
    return status;
}

static int run(invocation *call) {
    run_options chosen = {.stage = STAGE_DEFAULTS, .hash_interval = 1};
    const cli_option options[] = {
        STAGE_OPTIONS(&chosen.stage),
        FLAG_OPTION("dump", &chosen.dump, "list how every body ends"),
        TEXT_OPTION("record", "FILE", &chosen.record, "write a replay"),
        TEXT_OPTION("trace", "FILE", &chosen.trace,
                    "write a trace, for 'verify --against' and 'diff'"),
        FLAG_OPTION("hashes-only", &chosen.hashes_only,
                    "make the trace small: it names no body or field"),
        WHOLE_OPTION("hash-interval", "N", &chosen.hash_interval, 1, UINT16_MAX,
                     "frames between recorded hashes"),
        TEXT_OPTION("save", "FILE", &chosen.save, "write a snapshot of the match at the end"),
        TEXT_OPTION("load", "FILE", &chosen.load, "go on from such a snapshot, for --frames more"),
        JSON_OPTION(call),
        END_OF_OPTIONS,
    };
    int status = cli_parse(call, options);
    status = status == CARRY_ON ? check_paths_differ(call->words[0], &chosen) : status;
    return status == CARRY_ON ? run_scene(call->words[0], &chosen, call->json) : status;
}

const command run_command = {"retick run", "SCENE", "Steps a scene, and prints its hash.", 1, 1,
                             run};
