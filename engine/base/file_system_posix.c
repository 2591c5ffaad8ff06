#define _POSIX_C_SOURCE 200809L

#include "engine/base/file_system.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_LINKS = 40, /* in a row, as on Linux */
    FOR_OWNER = S_IRUSR | S_IWUSR,
    FOR_ALL = FOR_OWNER | S_IRGRP | S_IWGRP | S_IROTH | S_IWOTH, /* less the umask */
};

int rtk_os_open(const char *path, open_mode mode) {
    static const int flags[] = {
        [OPEN_TO_READ] = O_RDONLY,
        [OPEN_TO_WRITE] = O_WRONLY,
        [OPEN_NEW] = O_WRONLY | O_CREAT | O_EXCL,
        [OPEN_NEW_PRIVATE] = O_WRONLY | O_CREAT | O_EXCL,
    };
    return open(path, flags[mode] | O_CLOEXEC, mode == OPEN_NEW_PRIVATE ? FOR_OWNER : FOR_ALL);
}

bool rtk_os_close(int file) {
    return close(file) == 0;
}

int rtk_os_read(int file, void *bytes, size_t size) {
    return (int)read(file, bytes, size);
}

int rtk_os_write(int file, const void *bytes, size_t size) {
    return (int)write(file, bytes, size);
}

bool rtk_os_sync(int file) {
    return fsync(file) == 0 || errno == EINVAL; /* some file systems cannot */
}

bool rtk_os_empty(int file) {
    return ftruncate(file, 0) == 0;
}

void rtk_os_copy_permissions(int from, int to) {
#ifdef __wasi__ /* which has none */
    (void)from;
    (void)to;
#else
    struct stat earlier;
    if (fstat(from, &earlier) == 0) {
        bool same_group = fchown(to, earlier.st_uid, earlier.st_gid) == 0 ||
                          fchown(to, (uid_t)-1, earlier.st_gid) == 0;
        mode_t kept = S_IRWXU | S_IRWXO | (same_group ? S_IRWXG : 0);
        (void)fchmod(to, earlier.st_mode & kept);
    }
#endif
}

static file_status status_of(const struct stat *found) {
    return (file_status){.is_regular = S_ISREG(found->st_mode),
                         .size = (uint64_t)found->st_size,
                         .volume = (uint64_t)found->st_dev,
                         .index = (uint64_t)found->st_ino};
}

bool rtk_os_status(int file, file_status *status) {
    struct stat found = {0};
    bool known = fstat(file, &found) == 0;
    *status = status_of(&found);
    return known;
}

bool rtk_os_status_of_path(const char *path, file_status *status) {
    struct stat found = {0};
    bool known = stat(path, &found) == 0;
    *status = status_of(&found);
    return known;
}

size_t rtk_os_name_start(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? (size_t)(slash + 1 - path) : 0;
}

/* Changes `path` to where `next` leads from the folder that it is in. */
static bool follow(char path[PATH_CAPACITY], const char *next) {
    size_t kept = next[0] == '/' ? 0 : rtk_os_name_start(path);
    size_t size = strlen(next) + 1;
    if (size > PATH_CAPACITY - kept) {
        errno = ENAMETOOLONG;
        return false;
    }
    memcpy(path + kept, next, size);
    return true;
}

/* realpath() would refuse a file that does not exist yet. */
bool rtk_os_resolve(const char *path, char resolved[PATH_CAPACITY]) {
    memset(resolved, 0, PATH_CAPACITY);
    if (getcwd(resolved, PATH_CAPACITY - 1) != NULL && strcmp(resolved, "/") != 0) {
        memcpy(resolved + strlen(resolved), "/", sizeof "/");
    }
    if (!follow(resolved, path)) {
        return false;
    }
    for (int links = 0; links < MAX_LINKS; links++) {
        char next[PATH_CAPACITY];
        ssize_t length = readlink(resolved, next, sizeof next - 1);
        if (length < 0) {
            return true; /* it is no link */
        }
        next[length] = '\0';
        if (!follow(resolved, next)) {
            return false;
        }
    }
    errno = ELOOP;
    return false;
}

bool rtk_os_rename(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool rtk_os_remove(const char *path) {
    return unlink(path) == 0;
}
