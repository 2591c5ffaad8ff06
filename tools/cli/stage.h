/* A scene made ready to play, as every command that takes one needs it. */
#ifndef RETICK_TOOLS_STAGE_H
#define RETICK_TOOLS_STAGE_H

#include <retick/threads.h>

#include "match/match.h"
#include "tools/cli/options.h"

typedef struct stage_options {
    uint64_t frames;
    uint64_t seed;
    const char *simd;
    uint64_t threads;
} stage_options;

#define STAGE_DEFAULTS ((stage_options){.frames = 600, .seed = 1, .simd = "auto", .threads = 1})

#define MACHINE_OPTIONS(chosen)                                                                    \
    TEXT_OPTION("simd", "NAME", &(chosen)->simd,                                                   \
                "auto, scalar, sse4.1, avx2, avx512, neon or wasm"),                               \
        WHOLE_OPTION("threads", "N", &(chosen)->threads, 1, RTK_MAX_THREADS,                       \
                     "threads for each step")

#define STAGE_OPTIONS(chosen)                                                                      \
    WHOLE_OPTION("frames", "N", &(chosen)->frames, 0, UINT32_MAX, "frames to play"),               \
        WHOLE_OPTION("seed", "S", &(chosen)->seed, 0, UINT32_MAX, "seed of the scripted input"),   \
        MACHINE_OPTIONS(chosen)

typedef struct stage {
    match game;        /* at frame 0 */
    rtk_world_def def; /* for further worlds with the same settings, threads and instruction set */
    uint32_t seed;
    rtk_thread_pool *pool;
} stage;

/* Says what went wrong, and returns CARRY_ON or EXIT_BAD_INPUT. With a null `scene_path` there is
 * only `def`, and no match. Close the stage whatever the result. */
int stage_open(const char *scene_path, const stage_options *chosen, stage *opened);
void stage_close(stage *opened);

/* CARRY_ON for RTK_OK. Otherwise prints "retick: SUBJECT: cause" and returns EXIT_BAD_INPUT. */
int cli_check(rtk_status status, const char *subject);

#endif
