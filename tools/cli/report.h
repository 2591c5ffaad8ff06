/* A command's result, printed for people or as one JSON object. */
#ifndef RETICK_TOOLS_REPORT_H
#define RETICK_TOOLS_REPORT_H

#include <retick/world.h>

typedef struct report {
    bool json;
    bool started;
} report;

/* Start one as {.json = call->json}, add its entries, and end it. */
void rtk_report_whole(report *out, const char *key, uint64_t value);
void rtk_report_real(report *out, const char *key, double value, int decimals);
void rtk_report_bool(report *out, const char *key, bool value);
void rtk_report_text(report *out, const char *key, const char *text);
void rtk_report_hash(report *out, const char *key, uint64_t hash);
void rtk_report_hashes(report *out, const char *key, const uint64_t *hashes, uint32_t count);

/* JSON's null. People see nothing. */
void rtk_report_none(report *out, const char *key);

/* The key "state": how each body stands, in the order of their ids. */
void rtk_report_state(report *out, const rtk_world *world);

/* Prints a JSON string, for output that is not a flat report. */
void rtk_report_quote(const char *text);

/* Returns `status`, or EXIT_BAD_INPUT if the report could not be written. */
int rtk_report_finish(report *out, int status);

#endif
