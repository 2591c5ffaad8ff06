/* Writes a level's files, so that an earlier import stays whole until the last moment. A baked file
 * is named by its content, so a new one never takes the place of one that an earlier scene needs.
 * The scene comes last, and replaces the earlier one in a single step. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <retick/file.h>

#include "tools/import/level.h"
#include "tools/import/names.h"

enum {
    LONGEST_STEM = 100 /* bytes */
};

const char *baked_file_name(import_job *job, const rtk_baked *baked) {
    const char *scene = job->def->output != NULL ? file_name_in(job->def->output) : ".scene";
    const char *stem = job_format(job, "%.*s", (int)(strlen(scene) - strlen(".scene")), scene);
    return job_format(job, "%s-%016" PRIx64 ".baked", as_word(job, stem, LONGEST_STEM),
                      rtk_baked_name(baked).high);
}

/* One that is already there is left alone, unless it is damaged. */
static bool write_baked(import_job *job, const char *path, const rtk_baked *baked, bool *is_new) {
    size_t size = rtk_baked_size(baked);
    void *bytes = cli_allocate(size, 1);
    void *earlier = NULL;
    size_t earlier_size = 0;
    rtk_error unwanted;
    bool exists =
        rtk_file_read(path, NULL, NULL, NULL, &earlier, &earlier_size, &unwanted) == RTK_OK;
    rtk_status status = rtk_baked_save(baked, bytes, size);
    if (status != RTK_OK) {
        job_fail(job, "%s", rtk_status_message(status));
    } else if (!exists || earlier_size != size || memcmp(earlier, bytes, size) != 0) {
        status = rtk_file_replace(path, bytes, size, job->error);
    }
    *is_new = !exists && status == RTK_OK;
    free(earlier);
    free(bytes);
    return status == RTK_OK;
}

bool write_level(import_job *job, const level *made) {
    const char *folder = folder_of(job, job->def->output);
    const char **new_paths = job_allocate(job, made->baked_files.count, sizeof *new_paths);
    size_t new_count = 0;
    bool fine = true;
    for (size_t i = 0; fine && i < made->baked_files.count; i++) {
        const baked_file *file = &made->baked_files.items[i];
        bool is_new = false;
        new_paths[new_count] = job_format(job, "%s%s", folder, file->name);
        fine = write_baked(job, new_paths[new_count], file->baked, &is_new);
        new_count += is_new;
    }
    fine = fine && rtk_file_replace(job->def->output, made->text.items, made->text.count,
                                    job->error) == RTK_OK;
    while (!fine && new_count > 0) {
        remove(new_paths[--new_count]);
    }
    return fine;
}
