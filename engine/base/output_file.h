/* Writing a file piece by piece, so that it replaces the earlier one whole or not at all.
 *
 * The bytes go to a part file beside the earlier one, which a rename puts in its place at the end.
 * Where there is nothing to lose, they go straight to the path. */
#ifndef RETICK_ENGINE_BASE_OUTPUT_FILE_H
#define RETICK_ENGINE_BASE_OUTPUT_FILE_H

#include <retick/status.h>

#include "engine/base/file_system.h"

/* When a file that did not exist appears under its name. */
typedef enum appearance {
    APPEARS_WHEN_WHOLE,
    APPEARS_AT_ONCE /* for one that is of use even if it is cut short */
} appearance;

typedef enum output_route {
    TO_PART_FILE,
    TO_NEW_FILE,
    IN_PLACE /* a pipe, a device or an empty file */
} output_route;

typedef struct output_file {
    int file; /* NO_FILE once it is closed */
    output_route route;
    char name[QUOTED_PATH_LIMIT + 1]; /* as it was given, for messages */
    char target[PATH_CAPACITY];       /* absolute, since the program may change its folder */
    char part[PATH_CAPACITY];
} output_file;

/* If this succeeds, end with one of the last three. */
rtk_status rtk_output_open(output_file *out, const char *path, appearance when, rtk_error *error);

rtk_status rtk_output_write(output_file *out, const void *bytes, size_t size, rtk_error *error);

/* Closes the file, and puts it in the earlier one's place. After a failure it may be discarded. */
rtk_status rtk_output_commit(output_file *out, rtk_error *error);

/* Closes the file, and leaves both it and the earlier one where they are. */
void rtk_output_abandon(output_file *out);

/* Closes the file, and takes back what was written. */
void rtk_output_discard(output_file *out);

#endif
