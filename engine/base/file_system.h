/* The little that files need from the operating system. Paths are UTF-8, a file is its descriptor,
 * and after a failure errno has the cause. */
#ifndef RETICK_ENGINE_BASE_FILE_SYSTEM_H
#define RETICK_ENGINE_BASE_FILE_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    NO_FILE = -1,
    PATH_CAPACITY = 4096,
    QUOTED_PATH_LIMIT = 200, /* in a message, which must have room for two and the cause */
    MAX_TRANSFER = 1 << 30,  /* bytes in one read or write */
};

typedef enum open_mode {
    OPEN_TO_READ,
    OPEN_TO_WRITE,   /* one that exists, and without emptying it */
    OPEN_NEW,        /* fails with EEXIST if there is one */
    OPEN_NEW_PRIVATE /* likewise, and only its owner may open it */
} open_mode;

typedef struct file_status {
    bool is_regular; /* not a pipe, a device or a folder */
    uint64_t size;
    uint64_t volume, index; /* which together tell it from every other file */
} file_status;

int rtk_os_open(const char *path, open_mode mode);
bool rtk_os_close(int file);

/* These give the count of bytes, which may be fewer than `size`, or -1. */
int rtk_os_read(int file, void *bytes, size_t size);
int rtk_os_write(int file, const void *bytes, size_t size);

/* Waits until what was written is on the disk. */
bool rtk_os_sync(int file);
bool rtk_os_empty(int file);

/* Gives `to` the owner and the permissions of `from`, as far as that is allowed. */
void rtk_os_copy_permissions(int from, int to);

bool rtk_os_status(int file, file_status *status);
bool rtk_os_status_of_path(const char *path, file_status *status);

/* The absolute path of the file that `path` leads to, through any links. It need not exist. */
bool rtk_os_resolve(const char *path, char resolved[PATH_CAPACITY]);

/* Where the file's own name starts, after its folder. */
size_t rtk_os_name_start(const char *path);

/* Replaces `to` in one step. */
bool rtk_os_rename(const char *from, const char *to);
bool rtk_os_remove(const char *path);

static inline bool is_same_file(const file_status *a, const file_status *b) {
    return a->volume == b->volume && a->index == b->index;
}

#endif
