#include "engine/base/output_file.h"

#include <errno.h>
#include <string.h>

#include <retick/file.h>

#include "engine/base/error.h"

enum {
    MAX_PART_FILES = 9999,
    MAX_PART_STEM = 240, /* bytes, so that with its ending a name is within the usual 255 */
    UTF_8_TAIL_MASK = 0xC0,
    UTF_8_TAIL = 0x80,
};

static rtk_status report_cause(const output_file *out, rtk_error *error) {
    return fail_with(error, RTK_IO_FAILED, "cannot write %s: %s", out->name, strerror(errno));
}

/* How much of the target's path its part file repeats. */
static int stem_length(const char *target) {
    size_t longest = rtk_os_name_start(target) + MAX_PART_STEM;
    size_t length = strlen(target) < longest ? strlen(target) : longest;
    while (length > 0 && ((uint8_t)target[length] & UTF_8_TAIL_MASK) == UTF_8_TAIL) {
        length--;
    }
    return (int)length;
}

/* "NAME.part", or "NAME.2.part" and so on: one that exists may be in use, or all that a crash left
 * of a recording. */
static int create_part_file(output_file *out, open_mode mode) {
    int stem = stem_length(out->target);
    for (int number = 1; number <= MAX_PART_FILES; number++) {
        int length =
            number == 1
                ? snprintf(out->part, PATH_CAPACITY, "%.*s.part", stem, out->target)
                : snprintf(out->part, PATH_CAPACITY, "%.*s.%d.part", stem, out->target, number);
        if (length >= PATH_CAPACITY) {
            errno = ENAMETOOLONG;
            break;
        }
        int file = rtk_os_open(out->part, mode);
        if (file != NO_FILE || errno != EEXIST) {
            return file;
        }
    }
    return NO_FILE;
}

static rtk_status open_new(output_file *out, const char *path, appearance when, rtk_error *error) {
    if (rtk_os_resolve(path, out->target)) {
        out->route = when == APPEARS_AT_ONCE ? TO_NEW_FILE : TO_PART_FILE;
        out->file = when == APPEARS_AT_ONCE ? rtk_os_open(out->target, OPEN_NEW)
                                            : create_part_file(out, OPEN_NEW);
    }
    return out->file != NO_FILE ? RTK_OK : report_cause(out, error);
}

/* A path such as /dev/fd/3 can lead to a file that is in no folder, and so cannot be renamed over.
 */
static bool is_named(const char *target, const file_status *earlier) {
    file_status named;
    return rtk_os_status_of_path(target, &named) && is_same_file(&named, earlier);
}

/* Takes `earlier` as the output, or opens another. */
static rtk_status open_over(output_file *out, const char *path, int earlier, rtk_error *error) {
    file_status found;
    if (!rtk_os_status(earlier, &found)) {
        return report_cause(out, error);
    }
    bool has_contents = found.is_regular && found.size > 0;
    if (has_contents && !rtk_os_resolve(path, out->target)) {
        return report_cause(out, error);
    }
    if (!has_contents || !is_named(out->target, &found)) {
        out->route = IN_PLACE;
        out->file = !has_contents || rtk_os_empty(earlier) ? earlier : NO_FILE;
        return out->file != NO_FILE ? RTK_OK : report_cause(out, error);
    }
    out->route = TO_PART_FILE;
    out->file = create_part_file(out, OPEN_NEW_PRIVATE);
    if (out->file == NO_FILE) {
        return fail_with(error, RTK_IO_FAILED, "cannot make a file beside %s to replace it: %s",
                         out->name, strerror(errno));
    }
    rtk_os_copy_permissions(earlier, out->file);
    return RTK_OK;
}

rtk_status rtk_output_open(output_file *out, const char *path, appearance when, rtk_error *error) {
    out->file = NO_FILE;
    snprintf(out->name, sizeof out->name, "%.*s", QUOTED_PATH_LIMIT, path);
    /* Opening it proves that the earlier file may be written, which a rename would not ask. */
    int earlier = rtk_os_open(path, OPEN_TO_WRITE);
    if (earlier == NO_FILE) {
        bool is_new = errno == ENOENT && path[0] != '\0';
        return is_new ? open_new(out, path, when, error) : report_cause(out, error);
    }
    rtk_status status = open_over(out, path, earlier, error);
    if (out->file != earlier) {
        (void)rtk_os_close(earlier);
    }
    return status;
}

rtk_status rtk_output_write(output_file *out, const void *bytes, size_t size, rtk_error *error) {
    for (size_t done = 0; done < size;) {
        size_t piece = size - done < MAX_TRANSFER ? size - done : MAX_TRANSFER;
        int written = rtk_os_write(out->file, (const uint8_t *)bytes + done, piece);
        if (written < 0 && errno != EINTR) {
            return report_cause(out, error);
        }
        done += written > 0 ? (size_t)written : 0;
    }
    return RTK_OK;
}

static bool close_file(output_file *out) {
    int file = out->file;
    out->file = NO_FILE;
    return file == NO_FILE || rtk_os_close(file);
}

rtk_status rtk_output_commit(output_file *out, rtk_error *error) {
    /* Without the sync, a power cut could keep the rename and lose the bytes. */
    bool done = out->route != TO_PART_FILE ? close_file(out)
                                           : rtk_os_sync(out->file) && close_file(out) &&
                                                 rtk_os_rename(out->part, out->target);
    rtk_status status = done ? RTK_OK : report_cause(out, error);
    rtk_output_abandon(out);
    return status;
}

void rtk_output_abandon(output_file *out) {
    (void)close_file(out);
}

void rtk_output_discard(output_file *out) {
    if (out->route == IN_PLACE && out->file != NO_FILE) {
        (void)rtk_os_empty(out->file); /* which a pipe or a device refuses */
    }
    rtk_output_abandon(out);
    if (out->route != IN_PLACE) {
        (void)rtk_os_remove(out->route == TO_PART_FILE ? out->part : out->target);
    }
}

rtk_status rtk_file_replace(const char *path, const void *bytes, size_t size, rtk_error *error) {
    if (path == NULL || (bytes == NULL && size > 0)) {
        return report_status(error, RTK_BAD_ARGUMENT);
    }
    output_file out;
    rtk_status status = rtk_output_open(&out, path, APPEARS_WHEN_WHOLE, error);
    if (status != RTK_OK) {
        return status;
    }
    status = rtk_output_write(&out, bytes, size, error);
    status = status == RTK_OK ? rtk_output_commit(&out, error) : status;
    if (status != RTK_OK) {
        rtk_output_discard(&out);
    }
    return status;
}
