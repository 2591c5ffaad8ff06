#include "tools/cli/files.h"

#include <string.h>

#include <retick/file.h>
#include <retick/trace.h>

enum {
    SIGNATURE_SIZE = 8 /* the bytes that tell a file's kind */
};

/* A file that is none of Retick's is not read on, however large: its reader will refuse it. */
static bool may_be_reticks(const void *bytes, size_t size, void *user) {
    (void)user;
    rtk_compare_def def = rtk_compare_defaults();
    rtk_mismatch unwanted;
    def.a = bytes;
    def.a_size = size < SIGNATURE_SIZE ? size : SIGNATURE_SIZE;
    return rtk_compare(&def, &unwanted, NULL) != RTK_FOREIGN_DATA;
}

static int check(rtk_status status, const rtk_error *error) {
    return status == RTK_OK ? CARRY_ON : cli_fail("%s", error->message);
}

int cli_read_file(const char *path, file_bytes *bytes) {
    rtk_error error;
    *bytes = (file_bytes){0};
    return check(
        rtk_file_read(path, may_be_reticks, NULL, NULL, &bytes->data, &bytes->size, &error),
        &error);
}

int cli_write_file(const char *path, file_bytes bytes) {
    rtk_error error;
    return check(rtk_file_replace(path, bytes.data, bytes.size, &error), &error);
}

int cli_check_output(const char *output, const char *other) {
    const char *ending = output != NULL ? strrchr(output, '.') : NULL;
    if (ending != NULL && strcmp(ending, ".baked") == 0) {
        return cli_fail("%s is a name for baked geometry, which a scene may need", output);
    }
    if (output != NULL && other != NULL && rtk_file_is_same(output, other)) {
        return cli_fail("%s is named twice, and would be overwritten", output);
    }
    return CARRY_ON;
}

int cli_start_recording(rtk_timeline *timeline, const rtk_recorder_def *def, cli_recording *job) {
    rtk_error error;
    return check(rtk_recorder_open(timeline, def, &job->recorder, &error), &error);
}

int cli_check_recording(cli_recording *job) {
    rtk_error error;
    if (job->recorder != NULL && !job->failed) {
        job->failed = check(rtk_recorder_get_error(job->recorder, &error), &error) != CARRY_ON;
    }
    return job->failed ? EXIT_BAD_INPUT : CARRY_ON;
}

int cli_finish_recording(cli_recording *job) {
    if (job->recorder != NULL) {
        (void)rtk_recorder_finish(job->recorder);
    }
    return cli_check_recording(job);
}
