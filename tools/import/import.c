#include "tools/import/import.h"

#include <inttypes.h>
#include <stdlib.h>

#include "tools/cli/text.h"
#include "tools/import/format.h"
#include "tools/import/level.h"
#include "tools/import/names.h"

static bool read_model(import_job *job, model *file) {
    const import_def *def = job->def;
    static model_reader *const readers[] = {
        [FORMAT_GLTF] = read_gltf, [FORMAT_OBJ] = read_obj, [FORMAT_PNG] = read_png};
    file_format format = format_of(def->source);
    if (!import_knows(def->source)) {
        return job_fail(job, "only .gltf, .glb, .obj and .png files can be imported");
    }
    if (def->output != NULL && format_of(def->output) != FORMAT_SCENE) {
        return job_fail(job, "the output's name must end in .scene, unlike %.200s", def->output);
    }
    byte_span source = {0};
    bool fine =
        job_read(job, def->source, &source, job->error) && readers[format](job, source, file);
    free(source.bytes);
    return fine;
}

static void keep_warnings(import_job *job, import_result *result) {
    result->warning_count = job->warnings.count;
    result->warnings = cli_allocate(job->warnings.count, sizeof *result->warnings);
    for (size_t i = 0; i < job->warnings.count; i++) {
        const tally *warning = &job->warnings.items[i];
        const char *first = as_value(job, warning->first, LONGEST_NAME);
        const char *example = warning->count > 1 ? ", first in" : ", in";
        example = *first != '\0' ? job_format(job, "%s '%s'", example, first) : "";
        result->warnings[i] = text_to_printable(
            job_format(job, "%s: %" PRIu64 "%s", warning->what, warning->count, example));
    }
}

bool import_level(const import_def *def, import_result *result, rtk_error *error) {
    import_job job = {.def = def, .error = error};
    model file = model_open(&job);
    level made = {.file = &file, .result = result};
    *result = (import_result){0};
    bool fine = read_model(&job, &file) && find_bodies(&job, &made) && fit_level(&job, &made) &&
                describe_level(&job, &made) && (def->output == NULL || write_level(&job, &made));
    if (fine) {
        keep_warnings(&job, result);
    } else {
        import_free(result);
    }
    for (size_t i = 0; i < made.baked_files.count; i++) {
        rtk_baked_release(made.baked_files.items[i].baked);
    }
    model_close(&file);
    job_close(&job);
    return fine;
}

void import_free(import_result *result) {
    rtk_scene_destroy(result->scene);
    for (size_t i = 0; i < result->warning_count; i++) {
        free(result->warnings[i]);
    }
    free(result->warnings);
    *result = (import_result){0};
}
