/* The command's files. Each call says what went wrong, and returns CARRY_ON or EXIT_BAD_INPUT. */
#ifndef RETICK_TOOLS_FILES_H
#define RETICK_TOOLS_FILES_H

#include <retick/replay.h>

#include "tools/cli/failure.h"

typedef struct file_bytes {
    void *data;
    size_t size;
} file_bytes;

/* Gives a whole snapshot or recording, to free(). Of another file it may give only the start. */
int cli_read_file(const char *path, file_bytes *bytes);

/* Replaces a file whole, or not at all. */
int cli_write_file(const char *path, file_bytes bytes);

/* Refuses an output that is the same file as `other` under any name, or whose name ends in
 * ".baked". Either may be null. */
int cli_check_output(const char *output, const char *other);

/* All zero records nothing. Destroy the recorder in the end. */
typedef struct cli_recording {
    rtk_recorder *recorder;
    bool failed;
} cli_recording;

int cli_start_recording(rtk_timeline *timeline, const rtk_recorder_def *def, cli_recording *job);

/* Call it as frames pass, so that a failure is told at once. It is told only once. */
int cli_check_recording(cli_recording *job);
int cli_finish_recording(cli_recording *job);

#endif
