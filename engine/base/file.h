/* Reading a whole file into memory. */
#ifndef RETICK_ENGINE_BASE_FILE_H
#define RETICK_ENGINE_BASE_FILE_H

#include <retick/status.h>

#include "engine/base/memory.h"

/* Says whether to go on after the bytes so far, so that an endless file can be refused. */
typedef bool worth_reading(const void *bytes, size_t size);

/* Appends to `bytes`, which the caller releases whatever the result. A pipe works too. After
 * RTK_IO_FAILED, errno has the cause. */
rtk_status rtk_read_file(const char *path, worth_reading *goes_on, const rtk_allocator *allocator,
                         byte_array *bytes);

#endif
