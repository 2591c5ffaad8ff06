/* What every stage of an import shares: its memory, its warnings and its failure. */
#ifndef RETICK_TOOLS_IMPORT_JOB_H
#define RETICK_TOOLS_IMPORT_JOB_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "tools/cli/failure.h"
#include "tools/import/import.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* A growing array in a job's memory. All zero is empty. */
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

/* Appends an item. The items may move. */
#define LIST_ADD(job, list, item)                                                                  \
    ((list)->items =                                                                               \
         job_make_room(job, (list)->items, (list)->count, &(list)->capacity, sizeof(item)),        \
     (list)->items[(list)->count] = (item), (list)->count++)

/* All the times that one thing was warned of. */
typedef struct tally {
    const char *what;
    const char *first; /* the name of the first object that it concerned; may be empty */
    uint64_t count;
} tally;

typedef struct import_job {
    const import_def *def;
    rtk_error *error;
    union block *blocks;
    LIST(tally) warnings;
} import_job;

typedef struct byte_span {
    uint8_t *bytes;
    size_t size;
} byte_span;

/* Memory that lasts until job_close(). These end the program if there is none. */
void *job_allocate(import_job *job, size_t count, size_t size); /* zeroed */
void *job_make_room(import_job *job, void *items, size_t count, size_t *capacity, size_t size);
char *job_format(import_job *job, const char *format, ...) CLI_PRINTF(2);

void job_close(import_job *job);

/* Counts `count` more of `what`, which are in the object `name`. */
void job_warn(import_job *job, const char *what, uint64_t count, const char *name);

/* Both give the job its error, after the source's path, and return false. The second also names an
 * object. */
bool job_fail(import_job *job, const char *format, ...) CLI_PRINTF(2);
bool job_fail_in(import_job *job, const char *name, const char *format, ...) CLI_PRINTF(3);

/* Reads the source, or a file that it names. Give the bytes to free(). */
bool job_read(import_job *job, const char *path, byte_span *file, rtk_error *error);

#endif
