/* Reading files, and telling them apart. output_file.c writes them. */
#include "engine/base/file.h"

#include <errno.h>

#include "engine/base/error.h"
#include "engine/base/file_system.h"
#include "engine/base/memory.h"

enum {
    FIRST_PIECE = 64 * 1024,
    MAX_STREAM_SIZE = 1 << 30, /* since a pipe or a device may never end */
};

/* Appends `size` bytes, or fewer if the file ends. */
static rtk_status read_piece(int file, size_t size, byte_writer *out) {
    size_t filled = out->size;
    if (write_span(out, size) == NULL) {
        return RTK_NO_MEMORY;
    }
    while (filled < out->size) {
        size_t left = out->size - filled;
        int got = rtk_os_read(file, out->bytes + filled, left < MAX_TRANSFER ? left : MAX_TRANSFER);
        if (got < 0 && errno != EINTR) {
            return RTK_IO_FAILED;
        }
        filled += got > 0 ? (size_t)got : 0;
        out->size = got == 0 ? filled : out->size;
    }
    return RTK_OK;
}

/* Each piece doubles what has been read. The last asks for a byte too many, to meet the end. */
static rtk_status read_pieces(int file, rtk_file_wants_more *wants_more, void *user,
                              byte_writer *out) {
    file_status found;
    if (!rtk_os_status(file, &found)) {
        return RTK_IO_FAILED;
    }
    uint64_t most = found.is_regular && found.size > 0 ? found.size : MAX_STREAM_SIZE;
    for (;;) {
        if (out->size > most) {
            return found.is_regular ? RTK_OK : RTK_LIMIT_REACHED; /* a file may be growing */
        }
        size_t piece = out->size > 0 ? out->size : FIRST_PIECE;
        piece = most - out->size < piece ? (size_t)(most - out->size) + 1 : piece;
        size_t wanted = out->size + piece;
        rtk_status status = read_piece(file, piece, out);
        if (status != RTK_OK || out->size < wanted ||
            (wants_more != NULL && !wants_more(out->bytes, out->size, user))) {
            return status;
        }
    }
}

static const char *cause_of(rtk_status status) {
    if (status == RTK_LIMIT_REACHED) {
        return "a pipe or a device is read only up to 1 GiB";
    }
    return status == RTK_IO_FAILED ? strerror(errno) : rtk_status_message(status);
}

rtk_status rtk_read_file(const char *path, rtk_file_wants_more *wants_more, void *user,
                         byte_writer *out, const char **cause) {
    int file = rtk_os_open(path, OPEN_TO_READ);
    rtk_status status = file != NO_FILE ? read_pieces(file, wants_more, user, out) : RTK_IO_FAILED;
    *cause = cause_of(status);
    if (file != NO_FILE) {
        (void)rtk_os_close(file);
    }
    return status;
}

rtk_status rtk_file_read(const char *path, rtk_file_wants_more *wants_more, void *user,
                         const rtk_allocator *allocator, void **bytes, size_t *size,
                         rtk_error *error) {
    if (path == NULL || bytes == NULL || size == NULL || !accept_allocator(&allocator)) {
        return report_status(error, RTK_BAD_ARGUMENT);
    }
    byte_writer out = growing_writer(allocator);
    const char *cause = NULL;
    rtk_status status = rtk_read_file(path, wants_more, user, &out, &cause);
    if (status != RTK_OK) {
        rtk_release(allocator, out.bytes);
        return fail_with(error, status, "cannot read %.*s: %s", QUOTED_PATH_LIMIT, path, cause);
    }
    *bytes = out.bytes;
    *size = out.size;
    return RTK_OK;
}

/* Where a file is, or would be: its folder, and its name there. */
typedef struct location {
    char path[PATH_CAPACITY];
    const char *name;
    file_status folder;
} location;

static bool locate(const char *path, location *place) {
    if (!rtk_os_resolve(path, place->path)) {
        return false;
    }
    char folder[PATH_CAPACITY] = {0};
    size_t name_start = rtk_os_name_start(place->path);
    memcpy(folder, place->path, name_start);
    place->name = place->path + name_start;
    return rtk_os_status_of_path(folder, &place->folder);
}

bool rtk_file_is_same(const char *first, const char *second) {
    file_status a;
    file_status b;
    if (rtk_os_status_of_path(first, &a) && rtk_os_status_of_path(second, &b) && a.index != 0) {
        return is_same_file(&a, &b);
    }
    location here;
    location there;
    if (locate(first, &here) && locate(second, &there)) {
        return is_same_file(&here.folder, &there.folder) && strcmp(here.name, there.name) == 0;
    }
    return strcmp(first, second) == 0;
}
