/* retick verify */
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <retick/sync_test.h>

#include "tools/cli/clock.h"
#include "tools/cli/report.h"
#include "tools/cli/stage.h"
#include "tools/cli/text.h"
#include "tools/commands.h"
#include "tools/junit.h"
#include "tools/trial.h"

enum {
    MAX_SYNC_DEPTH = 256
};

typedef struct verify_options {
    stage_options stage;
    uint64_t depth;
    const char *against;
    const char *junit;
    file_bytes trace; /* the contents of `against` */
} verify_options;

typedef struct verify_totals {
    uint64_t frames; /* of each scene */
    uint64_t mismatches;
    uint64_t hash;
} verify_totals;

typedef struct verify_job {
    const verify_options *chosen;
    test_outcome *outcome;
    stage stage;
    trial trial;
    rtk_sync_test *sync_test;
    rtk_recorder *recorder;
} verify_job;

static void wrong_stick(void *input, uint64_t frame, rtk_seat seat, void *user) {
    const stage *played = user;
    *(match_stick *)input = match_script(played->seed + MATCH_WRONG_SEED, seat, frame);
}

static rtk_status attach_checks(verify_job *job) {
    rtk_status status = trial_open(&job->stage.game, job->stage.seed, 0, &job->trial);
    if (status == RTK_OK && job->chosen->depth > 0) {
        rtk_sync_test_def def = rtk_sync_test_defaults();
        def.depth = (uint32_t)job->chosen->depth;
        def.wrong_input = wrong_stick;
        def.user = &job->stage;
        status = rtk_sync_test_create(job->trial.timeline, &def, &job->sync_test);
    }
    if (status == RTK_OK && job->chosen->against != NULL) {
        rtk_recorder_def def = rtk_trace_defaults();
        status = rtk_recorder_create(job->trial.timeline, &def, &job->recorder);
    }
    return status;
}

static int play(verify_job *job) {
    progress bar = progress_start(job->outcome->name, job->chosen->stage.frames);
    rtk_status status = attach_checks(job);
    for (uint64_t done = 0; status == RTK_OK && done < bar.total; done++) {
        status = trial_advance(&job->trial);
        progress_update(&bar, done);
    }
    progress_end(&bar);
    return cli_check(status, job->outcome->name);
}

static void note_mismatch(verify_job *job, const char *check, const rtk_mismatch *mismatch) {
    test_outcome *outcome = job->outcome;
    fprintf(stderr, "%s: %s: %s\n", outcome->name, check, mismatch->message);
    if (outcome->status == EXIT_FINE) {
        outcome->status = EXIT_DIVERGED;
        outcome->message = text_to_utf8(mismatch->message);
    }
}

static int judge_rollback(verify_job *job, verify_totals *totals) {
    rtk_sync_test_report result = {0};
    rtk_status status = rtk_sync_test_result(job->sync_test, &result);
    if (status != RTK_DESYNC) {
        return cli_check(status, job->outcome->name);
    }
    totals->mismatches += result.mismatches;
    note_mismatch(job, "a straight run versus rollback", &result.first);
    return CARRY_ON;
}

static int judge_trace(verify_job *job, verify_totals *totals) {
    const verify_options *chosen = job->chosen;
    int status = cli_check(rtk_recorder_finish(job->recorder), job->outcome->name);
    rtk_compare_def def = rtk_compare_defaults();
    def.a = chosen->trace.data;
    def.a_size = chosen->trace.size;
    def.b = rtk_recorder_bytes(job->recorder, &def.b_size);
    def.game = &job->trial.rules;
    rtk_mismatch mismatch = {0};
    rtk_error error;
    if (status == CARRY_ON && rtk_compare(&def, &mismatch, &error) != RTK_OK) {
        return cli_fail("%s: %s", chosen->against, error.message);
    }
    /* A run that was asked to stop before the trace does is no divergence. */
    if (mismatch.found && strcmp(mismatch.field.path, "frames") != 0) {
        totals->mismatches++;
        note_mismatch(job, "the trace versus this run", &mismatch);
    }
    return status;
}

static void verify_scene(const verify_options *chosen, test_outcome *outcome,
                         verify_totals *totals) {
    uint64_t began = clock_ns();
    verify_job job = {.chosen = chosen, .outcome = outcome};
    int status = stage_open(outcome->name, &chosen->stage, &job.stage);
    status = status == CARRY_ON ? play(&job) : status;
    status = status == CARRY_ON && job.sync_test != NULL ? judge_rollback(&job, totals) : status;
    status = status == CARRY_ON && job.recorder != NULL ? judge_trace(&job, totals) : status;
    if (status == CARRY_ON) {
        totals->frames = chosen->stage.frames;
        totals->hash = match_hash(&job.stage.game);
    } else {
        outcome->status = status;
        free(outcome->message);
        outcome->message = text_to_utf8(cli_last_failure());
    }
    rtk_recorder_destroy(job.recorder);
    rtk_sync_test_destroy(job.sync_test);
    trial_close(&job.trial);
    stage_close(&job.stage);
    outcome->seconds = (double)(clock_ns() - began) / 1e9;
}

static int print_totals(const verify_totals *totals, bool json, int status) {
    report out = {.json = json};
    report_whole(&out, "frames", totals->frames);
    report_whole(&out, "mismatches", totals->mismatches);
    report_hash(&out, "hash", totals->hash);
    return report_finish(&out, status);
}

static int verify_scenes(const invocation *call, const verify_options *chosen) {
    static const char *const verdicts[] = {"ok", "DIVERGED", "ERROR"};
    test_outcome *outcomes = cli_allocate((size_t)call->count, sizeof *outcomes);
    verify_totals totals = {0};
    int worst = EXIT_FINE;
    for (int i = 0; i < call->count; i++) {
        outcomes[i].name = call->words[i];
        verify_scene(chosen, &outcomes[i], &totals);
        worst = outcomes[i].status > worst ? outcomes[i].status : worst;
        if (!call->json) {
            printf("%-23s %s\n", verdicts[outcomes[i].status], outcomes[i].name);
            fflush(stdout);
        }
    }
    if (chosen->junit != NULL &&
        junit_write(chosen->junit, "retick.verify", outcomes, call->count) != CARRY_ON) {
        worst = EXIT_BAD_INPUT;
    }
    for (int i = 0; i < call->count; i++) {
        free(outcomes[i].message);
    }
    free(outcomes);
    return worst != EXIT_BAD_INPUT ? print_totals(&totals, call->json, worst) : worst;
}

static void read_seed(const rtk_recording_info *info, uint64_t *seed) {
    char notes[32] = "";
    if (info->notes_size > 0 && info->notes_size < sizeof notes) {
        memcpy(notes, info->notes, info->notes_size);
    }
    if (strncmp(notes, SEED_NOTE, strlen(SEED_NOTE)) == 0) {
        *seed = strtoull(notes + strlen(SEED_NOTE), NULL, 10);
    }
}

/* The trace gives the frames and the seed, unless the user does. */
static int read_trace(const invocation *call, verify_options *chosen) {
    if (call->count > 1) {
        return cli_fail("a trace is of one scene, so --against takes one");
    }
    if (cli_read_file(chosen->against, &chosen->trace) != CARRY_ON) {
        return EXIT_BAD_INPUT;
    }
    rtk_recording_info info;
    rtk_error error;
    if (rtk_recording_inspect(chosen->trace.data, chosen->trace.size, &info, &error) != RTK_OK) {
        return cli_fail("%s: %s", chosen->against, error.message);
    }
    if (!info.complete) {
        return cli_fail("%s: the trace is cut short", chosen->against);
    }
    if (!cli_given(call, "frames")) {
        chosen->stage.frames = info.last_frame;
    }
    if (!cli_given(call, "seed")) {
        read_seed(&info, &chosen->stage.seed);
    }
    if (chosen->stage.frames < info.first_frame || chosen->stage.frames > info.last_frame) {
        return cli_fail("%s holds frames %" PRIu64 " to %" PRIu64 ", not %" PRIu64, chosen->against,
                        info.first_frame, info.last_frame, chosen->stage.frames);
    }
    return CARRY_ON;
}

static int check_report_path(const invocation *call, const verify_options *chosen) {
    int status = cli_check_output(chosen->junit, chosen->against);
    for (int i = 0; status == CARRY_ON && i < call->count; i++) {
        status = cli_check_output(chosen->junit, call->words[i]);
    }
    return status;
}

static int verify(invocation *call) {
    verify_options chosen = {.stage = STAGE_DEFAULTS, .depth = 8};
    const cli_option options[] = {
        STAGE_OPTIONS(&chosen.stage),
        WHOLE_OPTION("depth", "N", &chosen.depth, 0, MAX_SYNC_DEPTH,
                     "frames to roll back; 0 only checks the trace"),
        TEXT_OPTION("against", "TRACE", &chosen.against,
                    "also compare with a trace, under its frames and seed"),
        TEXT_OPTION("junit", "FILE", &chosen.junit, "write the results as JUnit XML"),
        JSON_OPTION(call),
        END_OF_OPTIONS,
    };
    int status = cli_parse(call, options);
    status = status == CARRY_ON ? check_report_path(call, &chosen) : status;
    if (status == CARRY_ON && chosen.against != NULL) {
        status = read_trace(call, &chosen);
    } else if (status == CARRY_ON && chosen.depth == 0) {
        status = cli_fail("--depth 0 checks nothing without --against");
    }
    status = status == CARRY_ON ? verify_scenes(call, &chosen) : status;
    free(chosen.trace.data);
    return status;
}

const command verify_command = {
    "retick verify", "SCENE...", "Checks that rollback, or another platform, changes no bit.", 1,
    INT_MAX,         verify};
