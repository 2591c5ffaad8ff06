/* Reading a whole file, for a caller that words its own error. */
#ifndef RETICK_ENGINE_BASE_FILE_H
#define RETICK_ENGINE_BASE_FILE_H

#include <retick/file.h>

#include "engine/base/bytes.h"

/* rtk_file_read() into a growing writer, which the caller releases whatever the result. On failure
 * it sets `*cause` to a phrase such as "No such file or directory". */
rtk_status rtk_read_file(const char *path, rtk_file_wants_more *wants_more, void *user,
                         byte_writer *out, const char **cause);

#endif
