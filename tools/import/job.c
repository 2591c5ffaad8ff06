#include "tools/import/job.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <retick/file.h>

#include "tools/cli/text.h"

enum {
    FIRST_CAPACITY = 4,
    MOST_FILE_BYTES = 1 << 30,
    MOST_SHOWN_PATH = 160 /* a longer one loses its start, so that the cause fits */
};

/* The head of each allocation, which links it to the job's others. */
typedef union block {
    struct {
        union block *next;
        union block **link; /* the pointer to this block */
    } list;
    long double alignment;
} block;

static void link_block(block *head, block **link, block *next) {
    head->list.link = link;
    head->list.next = next;
    *link = head;
    if (next != NULL) {
        next->list.link = &head->list.next;
    }
}

static size_t block_size(size_t count, size_t size) {
    if (count > (SIZE_MAX - sizeof(block)) / size) {
        cli_require(NULL);
    }
    return sizeof(block) + count * size;
}

void *job_allocate(import_job *job, size_t count, size_t size) {
    block *head = cli_allocate(1, block_size(count, size));
    link_block(head, &job->blocks, job->blocks);
    return head + 1;
}

void *job_make_room(import_job *job, void *items, size_t count, size_t *capacity, size_t size) {
    if (items == NULL) {
        *capacity = FIRST_CAPACITY;
        return job_allocate(job, *capacity, size);
    }
    if (count < *capacity) {
        return items;
    }
    *capacity *= 2;
    block *head = cli_require(realloc((block *)items - 1, block_size(*capacity, size)));
    link_block(head, head->list.link, head->list.next);
    return head + 1;
}

char *job_format(import_job *job, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);

    char *text = job_allocate(job, size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void job_close(import_job *job) {
    while (job->blocks != NULL) {
        block *next = job->blocks->list.next;
        free(job->blocks);
        job->blocks = next;
    }
}

void job_warn(import_job *job, const char *what, uint64_t count, const char *name) {
    for (size_t i = 0; i < job->warnings.count; i++) {
        if (strcmp(job->warnings.items[i].what, what) == 0) {
            job->warnings.items[i].count += count;
            return;
        }
    }
    if (count > 0) {
        LIST_ADD(job, &job->warnings, ((tally){what, name, count}));
    }
}

static void set_error(import_job *job, const char *name, const char *format, va_list arguments) {
    char cause[RTK_ERROR_CAPACITY];
    vsnprintf(cause, sizeof cause, format, arguments);
    const char *path = job->def->source;
    size_t length = strlen(path);
    if (length > MOST_SHOWN_PATH) {
        path = job_format(job, "...%s", path + length - MOST_SHOWN_PATH);
    }
    const char *object = *name != '\0' ? job_format(job, "'%.60s': ", name) : "";
    char *message = text_to_printable(job_format(job, "%s: %s%s", path, object, cause));
    *job->error = (rtk_error){.status = RTK_BAD_SCENE};
    snprintf(job->error->message, sizeof job->error->message, "%s", message);
    free(message);
}

bool job_fail(import_job *job, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set_error(job, "", format, arguments);
    va_end(arguments);
    return false;
}

bool job_fail_in(import_job *job, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set_error(job, name, format, arguments);
    va_end(arguments);
    return false;
}

static bool is_within_limit(const void *bytes, size_t size, void *user) {
    (void)user;
    (void)bytes;
    return size <= MOST_FILE_BYTES;
}

static bool refuse_file(const char *path, const char *cause, rtk_error *error) {
    *error = (rtk_error){.status = RTK_BAD_ARGUMENT};
    snprintf(error->message, sizeof error->message, "%.300s %s", path, cause);
    return false;
}

bool job_read(import_job *job, const char *path, byte_span *file, rtk_error *error) {
    if (job->def->output != NULL && rtk_file_is_same(path, job->def->output)) {
        return refuse_file(path, "is named twice, and would be overwritten", error);
    }
    void *bytes = NULL;
    if (rtk_file_read(path, is_within_limit, NULL, NULL, &bytes, &file->size, error) != RTK_OK) {
        return false;
    }
    if (file->size == 0 || file->size > MOST_FILE_BYTES) {
        free(bytes);
        return refuse_file(path, file->size == 0 ? "is empty" : "is larger than 1 GiB", error);
    }
    file->bytes = bytes;
    return true;
}
