/* The command's files. Each call says what went wrong, and returns CARRY_ON or EXIT_BAD_INPUT. */
#ifndef RETICK_TOOLS_FILES_H
#define RETICK_TOOLS_FILES_H

#include "tools/cli/failure.h"

typedef struct file_bytes {
    void *data;
    size_t size;
} file_bytes;

/* Gives a whole file, to free(). */
int cli_read_file(const char *path, file_bytes *bytes);
int cli_write_file(const char *path, file_bytes bytes);

/* Refuses an output that is the same file as `other`, under any name. Either may be null. */
int cli_check_output(const char *output, const char *other);

#endif
