#include "tools/cli/report.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <retick/body.h>
#include <retick/decimal.h>
#include <retick/scalar.h>

#include "tools/cli/cli.h"

enum {
    KEY_WIDTH = 23
};

static void begin_entry(report *out, const char *key) {
    if (out->json) {
        printf("%s\"%s\": ", out->started ? ", " : "{", key);
    } else {
        printf("%s%-*s ", out->started ? "\n" : "", KEY_WIDTH, key);
    }
    out->started = true;
}

void report_whole(report *out, const char *key, uint64_t value) {
    begin_entry(out, key);
    printf("%" PRIu64, value);
}

void report_real(report *out, const char *key, double value, int decimals) {
    begin_entry(out, key);
    printf("%.*f", decimals, value);
}

void report_bool(report *out, const char *key, bool value) {
    static const char *const words[2][2] = {{"no", "yes"}, {"false", "true"}};
    begin_entry(out, key);
    fputs(words[out->json][value], stdout);
}

void report_none(report *out, const char *key) {
    if (out->json) {
        begin_entry(out, key);
        fputs("null", stdout);
    }
}

void report_quote(const char *text) {
    putchar('"');
    for (const uint8_t *next = (const uint8_t *)text; *next != 0; next++) {
        if (*next == '"' || *next == '\\') {
            printf("\\%c", *next);
        } else if (*next < ' ' || *next > '~') {
            printf("\\u%04x", *next);
        } else {
            putchar(*next);
        }
    }
    putchar('"');
}

void report_text(report *out, const char *key, const char *text) {
    begin_entry(out, key);
    if (out->json) {
        report_quote(text);
    } else {
        fputs(text, stdout);
    }
}

static void print_hash(const report *out, uint64_t hash) {
    printf(out->json ? "\"%016" PRIx64 "\"" : "%016" PRIx64, hash);
}

void report_hash(report *out, const char *key, uint64_t hash) {
    begin_entry(out, key);
    print_hash(out, hash);
}

void report_hashes(report *out, const char *key, const uint64_t *hashes, uint32_t count) {
    begin_entry(out, key);
    fputs(out->json ? "[" : "", stdout);
    for (uint32_t i = 0; i < count; i++) {
        fputs(i > 0 ? ", " : "", stdout);
        print_hash(out, hashes[i]);
    }
    fputs(out->json ? "]" : "", stdout);
}

static void print_numbers(const report *out, const char *key, const fix16_t *values, int count) {
    printf(out->json ? ", \"%s\": [" : " %s=", key);
    for (int i = 0; i < count; i++) {
        printf("%s%s", i > 0 ? "," : "", rtk_decimal_print(values[i], RTK_FIX16_BITS).text);
    }
    fputs(out->json ? "]" : "", stdout);
}

static void print_vector(const report *out, const char *key, rtk_vec3 v) {
    print_numbers(out, key, (fix16_t[]){v.x, v.y, v.z}, 3);
}

static void print_body(const report *out, const rtk_world *world, rtk_id id) {
    rtk_pose pose = {0};
    rtk_vec3 velocity = {0};
    rtk_vec3 spin = {0};
    rtk_body_state state = {0};
    rtk_body_get_pose(world, id, &pose);
    rtk_body_get_velocity(world, id, &velocity, &spin);
    rtk_body_get_state(world, id, &state);
    rtk_quat q = pose.rotation;
    printf(out->json ? "\n{\"id\": %" PRIu64 : "\n  id=%" PRIu64, id);
    print_vector(out, "pos", pose.position);
    print_numbers(out, "rot", (fix16_t[]){q.x, q.y, q.z, q.w}, 4);
    print_vector(out, "vel", velocity);
    print_vector(out, "spin", spin);
    if (out->json) {
        printf(", \"asleep\": %s}", state.asleep ? "true" : "false");
    } else {
        printf(" asleep=%s", state.asleep ? "on" : "off");
    }
}

void report_state(report *out, const rtk_world *world) {
    uint32_t count = rtk_world_bodies(world, NULL, 0);
    rtk_id *ids = calloc(count + 1, sizeof *ids);
    if (ids == NULL) {
        exit(cli_fail("%s", rtk_status_message(RTK_NO_MEMORY)));
    }
    rtk_world_bodies(world, ids, count);
    begin_entry(out, "state");
    fputs(out->json ? "[" : "", stdout);
    for (uint32_t i = 0; i < count; i++) {
        fputs(out->json && i > 0 ? "," : "", stdout);
        print_body(out, world, ids[i]);
    }
    fputs(out->json ? "]" : "", stdout);
    free(ids);
}

int report_finish(report *out, int status) {
    puts(out->json ? "}" : "");
    return fflush(stdout) == 0 && !ferror(stdout) ? status : cli_fail("cannot write the result");
}
