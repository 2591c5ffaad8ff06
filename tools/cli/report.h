/* A command's result: keys and values, printed for people or as one JSON object. */
#ifndef RETICK_TOOLS_REPORT_H
#define RETICK_TOOLS_REPORT_H

#include <retick/world.h>

/* Start one as {.json = call->json}, add its entries, and finish it. */
typedef struct report {
    bool json;
    struct cJSON *entries;
} report;

void report_whole(report *out, const char *key, uint64_t value);
void report_bool(report *out, const char *key, bool value);
void report_text(report *out, const char *key, const char *text);
void report_hash(report *out, const char *key, uint64_t hash);
void report_hashes(report *out, const char *key, const uint64_t *hashes, uint32_t count);

/* A value that is not finite is reported as none. */
void report_real(report *out, const char *key, double value, int decimals);

/* A list of texts in UTF-8, which people see as one text to a line. */
void report_texts(report *out, const char *key, const char *const *texts, size_t count);

/* A box, as its least corner and its greatest. */
void report_corners(report *out, const char *key, const double corners[2][3]);

/* JSON's null. People see nothing. */
void report_none(report *out, const char *key);

/* The key "state": each body's pose and velocity, in the order of their ids. */
void report_state(report *out, const rtk_world *world);

/* Adds an empty list under `key`, and returns it for report_row(). */
report report_list(report *out, const char *key);

/* Adds an empty row to such a list, and returns it to be filled. It is finished with its owner. */
report report_row(report *list);

/* Prints and frees the report. Returns `status`, or EXIT_BAD_INPUT if it could not be written. */
int report_finish(report *out, int status);

#endif
