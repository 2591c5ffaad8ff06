#define _POSIX_C_SOURCE 200809L

#include "tools/cli/files.h"

#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    FIRST_CAPACITY = 64 * 1024,
    MAX_FILE_MIB = 1024
};

/* Returns null, or the cause of failure. The size is not asked for first, so pipes work too. */
static const char *read_all(FILE *file, file_bytes *bytes) {
    for (size_t capacity = FIRST_CAPACITY; capacity >> 20 <= MAX_FILE_MIB; capacity *= 2) {
        char *grown = realloc(bytes->data, capacity);
        if (grown == NULL) {
            return "there is not enough memory to read it";
        }
        bytes->data = grown;
        bytes->size += fread(grown + bytes->size, 1, capacity - bytes->size, file);
        if (bytes->size < capacity) {
            return ferror(file) ? strerror(errno) : NULL;
        }
    }
    return "the command reads files under 1 GiB";
}

int cli_read_file(const char *path, file_bytes *bytes) {
    *bytes = (file_bytes){0};
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return cli_fail("%s: %s", path, strerror(errno));
    }
    const char *cause = read_all(file, bytes);
    int status = cause == NULL ? CARRY_ON : cli_fail("%s: %s", path, cause);
    fclose(file);
    if (cause != NULL) {
        free(bytes->data);
        *bytes = (file_bytes){0};
    }
    return status;
}

int cli_write_file(const char *path, file_bytes bytes) {
    FILE *file = fopen(path, "wb");
    if (file == NULL) {
        return cli_fail("%s: %s", path, strerror(errno));
    }
    bool written = fwrite(bytes.data, 1, bytes.size, file) == bytes.size;
    written = fclose(file) == 0 && written;
    return written ? CARRY_ON : cli_fail("%s: %s", path, strerror(errno));
}

/* Windows gives every file the number 0, so there only the names can be compared. */
static bool is_same_file(const char *first, const char *second) {
    struct stat a;
    struct stat b;
    bool known = stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_ino != 0;
    return known ? a.st_dev == b.st_dev && a.st_ino == b.st_ino : strcmp(first, second) == 0;
}

int cli_check_output(const char *output, const char *other) {
    if (output != NULL && other != NULL && is_same_file(output, other)) {
        return cli_fail("%s is named twice, and would be overwritten", output);
    }
    return CARRY_ON;
}
