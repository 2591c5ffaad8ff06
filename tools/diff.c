/* retick diff */
#include <stdlib.h>

#include <retick/trace.h>

#include "match/match.h"
#include "tools/cli/report.h"
#include "tools/commands.h"

static void report_text_if_any(report *out, const char *key, const char *text) {
    if (*text != '\0') {
        report_text(out, key, text);
    } else {
        report_none(out, key);
    }
}

static void report_whole_if(report *out, const char *key, bool known, uint64_t value) {
    if (known) {
        report_whole(out, key, value);
    } else {
        report_none(out, key);
    }
}

static int print_mismatch(const rtk_mismatch *mismatch, bool json) {
    /* A scene numbers its bodies from 0, and their ids count from 1. */
    bool numbered = mismatch->body != 0 && mismatch->body >> RTK_ID_COUNTER_BITS == 0;
    report out = {.json = json};
    report_bool(&out, "equal", !mismatch->found);
    report_whole_if(&out, "frame", mismatch->found, mismatch->frame);
    report_whole_if(&out, json ? "body" : "body, counting from 0", numbered, mismatch->body - 1);
    report_whole_if(&out, "id", mismatch->body != 0, mismatch->body);
    report_text_if_any(&out, "field", mismatch->field.path);
    report_text_if_any(&out, "a", mismatch->field.a);
    report_text_if_any(&out, "b", mismatch->field.b);
    report_text_if_any(&out, "message", mismatch->found ? mismatch->message : "");
    return report_finish(&out, mismatch->found ? EXIT_DIVERGED : EXIT_FINE);
}

static int compare_files(const invocation *call, file_bytes a, file_bytes b) {
    rtk_game rules;
    rtk_compare_def def = rtk_compare_defaults();
    def.a = a.data;
    def.a_size = a.size;
    def.b = b.data;
    def.b_size = b.size;
    def.game = match_game_of(a.data, a.size, &rules);
    rtk_mismatch mismatch = {0};
    rtk_error error;
    if (rtk_compare(&def, &mismatch, &error) != RTK_OK) {
        return cli_fail("%s and %s: %s", call->words[0], call->words[1], error.message);
    }
    return print_mismatch(&mismatch, call->json);
}

static int diff(invocation *call) {
    const cli_option options[] = {JSON_OPTION(call), END_OF_OPTIONS};
    file_bytes a = {0};
    file_bytes b = {0};
    int status = cli_parse(call, options);
    status = status == CARRY_ON ? cli_read_file(call->words[0], &a) : status;
    status = status == CARRY_ON ? cli_read_file(call->words[1], &b) : status;
    status = status == CARRY_ON ? compare_files(call, a, b) : status;
    free(a.data);
    free(b.data);
    return status;
}

const command diff_command = {
    "retick diff", "A B", "Finds where two replays, traces or snapshots first differ.", 2, 2, diff};
