/* A report is a cJSON tree. Numbers go into it as decimal text, because cJSON's own numbers are
 * doubles, which would round a 64-bit id. */
#include "tools/cli/report.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <cJSON.h>
#include <retick/body.h>
#include <retick/decimal.h>
#include <retick/floats.h>
#include <retick/scalar.h>

#include "tools/cli/failure.h"
#include "tools/cli/text.h"

enum {
    KEY_WIDTH = 23,
    NUMBER_CAPACITY = DBL_MAX_10_EXP + 32 /* any double in full, with its decimals */
};

static cJSON *entries_of(report *out) {
    if (out->entries == NULL) {
        out->entries = cli_require(cJSON_CreateObject());
    }
    return out->entries;
}

static cJSON *append(cJSON *list, cJSON *item) {
    cJSON_AddItemToArray(list, cli_require(item));
    return item;
}

static void report_number(report *out, const char *key, const char *digits) {
    cli_require(cJSON_AddRawToObject(entries_of(out), key, digits));
}

void report_whole(report *out, const char *key, uint64_t value) {
    char digits[NUMBER_CAPACITY];
    snprintf(digits, sizeof digits, "%" PRIu64, value);
    report_number(out, key, digits);
}

void report_real(report *out, const char *key, double value, int decimals) {
    bool is_finite = fabs(value) <= DBL_MAX; /* MinGW's isfinite() warns under -Wconversion */
    if (!is_finite) {
        report_none(out, key);
        return;
    }
    char digits[NUMBER_CAPACITY];
    snprintf(digits, sizeof digits, "%.*f", decimals, value);
    report_number(out, key, digits);
}

void report_bool(report *out, const char *key, bool value) {
    cli_require(cJSON_AddBoolToObject(entries_of(out), key, value));
}

void report_none(report *out, const char *key) {
    cli_require(cJSON_AddNullToObject(entries_of(out), key));
}

void report_text(report *out, const char *key, const char *text) {
    char *utf8 = text_to_utf8(text);
    cli_require(cJSON_AddStringToObject(entries_of(out), key, utf8));
    free(utf8);
}

typedef struct hash_digits {
    char text[sizeof "0123456789abcdef"];
} hash_digits;

static hash_digits print_hash(uint64_t hash) {
    hash_digits digits;
    snprintf(digits.text, sizeof digits.text, "%016" PRIx64, hash);
    return digits;
}

void report_hash(report *out, const char *key, uint64_t hash) {
    report_text(out, key, print_hash(hash).text);
}

report report_list(report *out, const char *key) {
    return (report){out->json, cli_require(cJSON_AddArrayToObject(entries_of(out), key))};
}

report report_row(report *list) {
    return (report){list->json, append(list->entries, cJSON_CreateObject())};
}

void report_hashes(report *out, const char *key, const uint64_t *hashes, uint32_t count) {
    report list = report_list(out, key);
    for (uint32_t i = 0; i < count; i++) {
        append(list.entries, cJSON_CreateString(print_hash(hashes[i]).text));
    }
}

void report_texts(report *out, const char *key, const char *const *texts, size_t count) {
    report list = out->json ? report_list(out, key) : (report){0};
    for (size_t i = 0; i < count; i++) {
        if (out->json) {
            append(list.entries, cJSON_CreateString(texts[i]));
        } else {
            report_text(out, key, texts[i]);
        }
    }
}

void report_corners(report *out, const char *key, const double corners[2][3]) {
    char texts[2][3 * (sizeof(rtk_decimal) + 1)];
    for (int i = 0; i < 2; i++) {
        rtk_vec3 v = rtk_vec3_from_doubles(corners[i][0], corners[i][1], corners[i][2]);
        snprintf(texts[i], sizeof texts[i], "%s,%s,%s", rtk_decimal_print(v.x, RTK_FIX16_BITS).text,
                 rtk_decimal_print(v.y, RTK_FIX16_BITS).text,
                 rtk_decimal_print(v.z, RTK_FIX16_BITS).text);
    }
    char both[sizeof texts + sizeof "[[],[]]"];
    snprintf(both, sizeof both, out->json ? "[[%s],[%s]]" : "%s to %s", texts[0], texts[1]);
    report_number(out, key, both);
}

static void report_fixed(report *out, const char *key, const fix16_t *values, int count) {
    report list = report_list(out, key);
    for (int i = 0; i < count; i++) {
        append(list.entries, cJSON_CreateRaw(rtk_decimal_print(values[i], RTK_FIX16_BITS).text));
    }
}

static void report_vector(report *out, const char *key, rtk_vec3 v) {
    report_fixed(out, key, (fix16_t[]){v.x, v.y, v.z}, 3);
}

static void report_body(report *row, const rtk_world *world, rtk_id id) {
    rtk_pose pose = {0};
    rtk_vec3 velocity = {0};
    rtk_vec3 spin = {0};
    rtk_body_state state = {0};
    rtk_body_get_pose(world, id, &pose);
    rtk_body_get_velocity(world, id, &velocity, &spin);
    rtk_body_get_state(world, id, &state);
    rtk_quat q = pose.rotation;
    report_whole(row, "id", id);
    report_vector(row, "pos", pose.position);
    report_fixed(row, "rot", (fix16_t[]){q.x, q.y, q.z, q.w}, 4);
    report_vector(row, "vel", velocity);
    report_vector(row, "spin", spin);
    report_bool(row, "asleep", state.asleep);
}

void report_state(report *out, const rtk_world *world) {
    uint32_t count = rtk_world_bodies(world, NULL, 0);
    rtk_id *ids = cli_allocate(count, sizeof *ids);
    rtk_world_bodies(world, ids, count);
    report list = report_list(out, "state");
    for (uint32_t i = 0; i < count; i++) {
        report row = report_row(&list);
        report_body(&row, world, ids[i]);
    }
    free(ids);
}

/* For people, a row is a line in the manner of scene text: "pos=0,1,0 asleep=on". */
typedef struct spelling {
    const char *no, *yes, *comma;
} spelling;

static const spelling IN_ENTRIES = {"no", "yes", ", "};
static const spelling IN_ROWS = {"off", "on", ","};

static void print_value(const cJSON *value, const spelling *words) {
    if (cJSON_IsBool(value)) {
        fputs(cJSON_IsTrue(value) ? words->yes : words->no, stdout);
    } else if (cJSON_IsObject(value)) {
        fputs("\n ", stdout);
        for (const cJSON *entry = value->child; entry != NULL; entry = entry->next) {
            printf(" %s=", entry->string);
            print_value(entry, &IN_ROWS);
        }
    } else if (cJSON_IsArray(value)) {
        for (const cJSON *item = value->child; item != NULL; item = item->next) {
            fputs(item == value->child || cJSON_IsObject(item) ? "" : words->comma, stdout);
            print_value(item, words);
        }
    } else if (!cJSON_IsNull(value)) {
        fputs(value->valuestring, stdout);
    }
}

static void print_for_people(const cJSON *entries) {
    for (const cJSON *entry = entries->child; entry != NULL; entry = entry->next) {
        if (!cJSON_IsNull(entry)) {
            printf("%-*s ", KEY_WIDTH, entry->string);
            print_value(entry, &IN_ENTRIES);
            putchar('\n');
        }
    }
}

int report_finish(report *out, int status) {
    if (out->json) {
        char *text = cli_require(cJSON_PrintUnformatted(entries_of(out)));
        puts(text);
        cJSON_free(text);
    } else {
        print_for_people(entries_of(out));
    }
    cJSON_Delete(out->entries);
    out->entries = NULL;
    return fflush(stdout) == 0 && !ferror(stdout) ? status : cli_fail("cannot write the result");
}
