/* retick bench */
#include <stdio.h>

#include <retick/history.h>
#include <retick/snapshot.h>

#include "tools/cli/clock.h"
#include "tools/cli/report.h"
#include "tools/cli/stage.h"
#include "tools/commands.h"
#include "tools/trial.h"

enum {
    MAX_BENCH_DEPTH = 256
};

typedef struct bench_options {
    stage_options stage;
    uint64_t from;
    uint64_t depth;
    uint64_t corrections;
} bench_options;

/* Each pass plays the same frames, so that one measurement cannot disturb another. */
typedef enum pass_kind {
    STRAIGHT,
    WITH_REUSE,
    WITHOUT_REUSE,
    PASS_COUNT
} pass_kind;

typedef struct pass_result {
    trial_times times;
    uint64_t corrections;
    double history_bytes; /* summed over the frames */
    size_t snapshot_bytes;
    uint64_t hash;
} pass_result;

/* Spreads the corrections evenly over the timed frames. */
static bool is_corrected(const bench_options *chosen, uint64_t index) {
    uint64_t frames = chosen->stage.frames;
    return index < frames && index * chosen->corrections % frames < chosen->corrections;
}

static rtk_status play_pass(const bench_options *chosen, pass_kind kind, trial *run,
                            pass_result *result) {
    static const char *const labels[] = {"stepping", "correcting", "correcting without reuse"};
    progress bar = progress_start(labels[kind], chosen->from + chosen->stage.frames);
    rtk_status status = RTK_OK;
    for (uint64_t frame = 0; status == RTK_OK && frame < bar.total; frame++) {
        if (frame == chosen->from) {
            run->times = (trial_times){0};
            result->history_bytes = 0;
        }
        status = trial_advance(run);
        result->history_bytes += trial_history_bytes(run);
        if (status == RTK_OK && kind != STRAIGHT && frame >= chosen->from &&
            is_corrected(chosen, frame - chosen->from)) {
            status = trial_mispredict(run);
            status = status == RTK_OK ? trial_correct(run) : status;
            result->corrections++;
        }
        progress_update(&bar, frame);
    }
    progress_end(&bar);
    result->times = run->times;
    return status;
}

static int measure(const char *scene, const bench_options *chosen, pass_kind kind,
                   pass_result *result) {
    stage played;
    trial run = {0};
    int status = stage_open(scene, &chosen->stage, &played);
    if (status == CARRY_ON) {
        rtk_status outcome = trial_open(&played.game, played.seed, (uint32_t)chosen->depth, &run);
        rtk_world_set_reuse(played.game.world, kind != WITHOUT_REUSE);
        status =
            cli_check(outcome == RTK_OK ? play_pass(chosen, kind, &run, result) : outcome, scene);
        result->snapshot_bytes = rtk_world_snapshot_size(played.game.world);
        result->hash = match_hash(&played.game);
    }
    trial_close(&run);
    stage_close(&played);
    return status;
}

static void report_mean(report *out, const char *key, uint64_t total_ns, uint64_t count) {
    report_real(out, key, (double)total_ns / 1e3 / (double)count, 2);
}

static int print_results(const pass_result *passes, uint64_t frames, bool json) {
    const pass_result *straight = &passes[STRAIGHT];
    const pass_result *reused = &passes[WITH_REUSE];
    const pass_result *full = &passes[WITHOUT_REUSE];
    bool agree = reused->hash == straight->hash && full->hash == straight->hash;
    if (!agree) {
        fputs("retick: corrections changed the hash; 'retick verify' says where\n", stderr);
    }
    report out = {.json = json};
    report_mean(&out, "step_us", straight->times.step, frames);
    report_mean(&out, "save_us", straight->times.save, frames);
    report_mean(&out, "restore_us", reused->times.restore, reused->corrections);
    report_mean(&out, "rollback_us", reused->times.rollback, reused->corrections);
    report_mean(&out, "full_rollback_us", full->times.rollback, full->corrections);
    report_whole(&out, "snapshot_bytes", straight->snapshot_bytes);
    report_real(&out, "history_bytes", straight->history_bytes / (double)frames, 0);
    report_hash(&out, "hash", reused->hash);
    return report_finish(&out, agree ? EXIT_FINE : EXIT_DIVERGED);
}

static int bench(invocation *call) {
    bench_options chosen = {.stage = STAGE_DEFAULTS, .from = 300, .depth = 8, .corrections = 60};
    const cli_option options[] = {
        STAGE_OPTIONS(&chosen.stage),
        WHOLE_OPTION("from", "FRAME", &chosen.from, 0, UINT32_MAX,
                     "frames to play before the timed ones"),
        WHOLE_OPTION("depth", "N", &chosen.depth, 1, MAX_BENCH_DEPTH, "frames in each correction"),
        WHOLE_OPTION("corrections", "N", &chosen.corrections, 1, UINT32_MAX,
                     "how many to time, at most one a frame"),
        JSON_OPTION(call),
        END_OF_OPTIONS,
    };
    int status = cli_parse(call, options);
    if (status == CARRY_ON && chosen.stage.frames == 0) {
        status = cli_fail("--frames must be at least 1, for there to be something to time");
    }
    pass_result passes[PASS_COUNT] = {0};
    for (pass_kind kind = STRAIGHT; status == CARRY_ON && kind < PASS_COUNT; kind++) {
        status = measure(call->words[0], &chosen, kind, &passes[kind]);
    }
    return status == CARRY_ON ? print_results(passes, chosen.stage.frames, call->json) : status;
}

const command bench_command = {
    "retick bench", "SCENE", "Times stepping, saving and rolling back.", 1, 1, bench};
