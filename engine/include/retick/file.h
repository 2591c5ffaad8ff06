/* Reading a whole file, and replacing one whole or not at all.
 *
 * Every path that Retick takes is UTF-8, on Windows too. Elsewhere its bytes are used as they are.
 * After RTK_IO_FAILED, `error`, which may be null, names the file and the cause. */
#ifndef RETICK_FILE_H
#define RETICK_FILE_H

#include <stdbool.h>
#include <stddef.h>

#include <retick/allocator.h>
#include <retick/api.h>
#include <retick/status.h>

/* Sees the bytes read so far, and says whether to go on. */
typedef bool rtk_file_wants_more(const void *bytes, size_t size, void *user);

/* Reads a file to its end, or until `wants_more` says no, so that a huge file of the wrong kind is
 * not read whole. That may be null. Give `*bytes` back to `allocator`, or to free() if that is
 * null. A pipe or a device is read too, but gives RTK_LIMIT_REACHED past 1 GiB. */
RTK_API rtk_status rtk_file_read(const char *path, rtk_file_wants_more *wants_more, void *user,
                                 const rtk_allocator *allocator, void **bytes, size_t *size,
                                 rtk_error *error);

/* Writes the bytes to "PATH.part", and once they are on the disk renames that to `path`. So a
 * failure or a crash leaves the earlier file whole. The folder must be writable, and so must the
 * earlier file. Symbolic links are followed, and POSIX permissions are kept. A pipe, a device or an
 * empty file has nothing to lose, and is written directly. */
RTK_API rtk_status rtk_file_replace(const char *path, const void *bytes, size_t size,
                                    rtk_error *error);

/* Whether two paths lead to one file, or would once it is made. */
RTK_API bool rtk_file_is_same(const char *first, const char *second);

#endif
