/* A command's result, printed for people or as one JSON object. */
#ifndef RETICK_TOOLS_REPORT_H
#define RETICK_TOOLS_REPORT_H

#include <retick/world.h>

typedef struct report {
    bool json;
    bool started;
} report;

/* Start one as {.json = call->json}, add its entries, and end it. */
void report_whole(report *out, const char *key, uint64_t value);
void report_real(report *out, const char *key, double value, int decimals);
void report_bool(report *out, const char *key, bool value);
void report_text(report *out, const char *key, const char *text);
void report_hash(report *out, const char *key, uint64_t hash);
void report_hashes(report *out, const char *key, const uint64_t *hashes, uint32_t count);

/* JSON's null. People see nothing. */
void report_none(report *out, const char *key);

/* The key "state": how each body stands, in the order of their ids. */
void report_state(report *out, const rtk_world *world);

/* Prints a JSON string, for output that is not a flat report. */
void report_quote(const char *text);

/* Returns `status`, or EXIT_BAD_INPUT if the report could not be written. */
int report_finish(report *out, int status);

#endif
