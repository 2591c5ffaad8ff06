#include "tools/cli/stage.h"

#include <string.h>

int cli_check(rtk_status status, const char *subject) {
    return status == RTK_OK ? CARRY_ON : cli_fail("%s: %s", subject, rtk_status_message(status));
}

static int choose_simd(const char *name, rtk_world_def *def) {
    for (rtk_simd simd = RTK_SIMD_AUTO; simd <= RTK_SIMD_AVX512; simd++) {
        if (strcmp(name, rtk_simd_name(simd)) == 0) {
            def->simd = simd;
            return cli_check(rtk_simd_available(simd) ? RTK_OK : RTK_UNSUPPORTED, name);
        }
    }
    return cli_fail("--simd takes auto, scalar, sse4.1, avx2, avx512, neon or wasm, not '%s'",
                    name);
}

static int start_threads(uint64_t count, stage *opened) {
    if (count == 1) {
        return CARRY_ON;
    }
    rtk_status status = rtk_thread_pool_create((uint32_t)count, NULL, &opened->pool);
    if (status == RTK_OK) {
        opened->def.tasks = rtk_thread_pool_get_tasks(opened->pool);
    }
    return cli_check(status, "--threads");
}

static int load_match(const char *path, stage *opened) {
    rtk_scene *scene = NULL;
    rtk_error error;
    rtk_status status = rtk_scene_load(path, NULL, &scene, &error);
    if (status == RTK_OK) {
        opened->def.settings = rtk_scene_world_def(scene).settings;
        status = match_create(scene, &opened->def, &opened->game, &error);
    }
    rtk_scene_destroy(scene);
    return status == RTK_OK ? CARRY_ON : cli_fail("%s", error.message);
}

int stage_open(const char *scene_path, const stage_options *chosen, stage *opened) {
    *opened = (stage){.def = rtk_world_defaults(), .seed = (uint32_t)chosen->seed};
    int status = choose_simd(chosen->simd, &opened->def);
    status = status == CARRY_ON ? start_threads(chosen->threads, opened) : status;
    return status == CARRY_ON && scene_path != NULL ? load_match(scene_path, opened) : status;
}

void stage_close(stage *opened) {
    rtk_world_destroy(opened->game.world);
    rtk_thread_pool_destroy(opened->pool);
    opened->game.world = NULL;
    opened->pool = NULL;
}
