/* retick import */
#include <ctype.h>
#include <string.h>

#include "tools/cli/report.h"
#include "tools/commands.h"
#include "tools/import/import.h"

enum {
    MOST_SCALE = 1000000,
    MOST_UNITS = 10000000
};

static int check_options(const invocation *call, const char *up, import_def *def) {
    if (def->output == NULL) {
        return cli_fail("'retick import' needs --output LEVEL.scene");
    }
    if (def->scale == 0 || def->spacing == 0) {
        return cli_fail("--%s must be above 0", def->scale == 0 ? "scale" : "spacing");
    }
    if (strlen(up) != 1 || strchr("xyzXYZ", *up) == NULL) {
        return cli_fail("--up takes x, y or z, not '%s'", up);
    }
    def->up = (char)tolower(*up);
    def->source = call->words[0];
    return CARRY_ON;
}

static int print_result(const import_result *result, bool json) {
    report out = {.json = json};
    report_whole(&out, "bodies", result->bodies);
    report_whole(&out, "markers", result->markers);
    report_whole(&out, "triangles", result->triangles);
    report_whole(&out, "dropped_triangles", result->dropped_triangles);
    report_whole(&out, "hulls", result->hulls);
    report_corners(&out, "bounds", result->bounds);
    report_texts(&out, "warnings", (const char *const *)result->warnings, result->warning_count);
    return report_finish(&out, EXIT_FINE);
}

static int run(invocation *call) {
    import_def def = IMPORT_DEFAULTS;
    const char *up = "y";
    const cli_option options[] = {
        TEXT_OPTION("output", "SCENE", &def.output,
                    "the scene to write; its baked geometry goes beside it"),
        REAL_OPTION("scale", "METRES", &def.scale, 0, MOST_SCALE, "in one of the file's units"),
        TEXT_OPTION("up", "AXIS", &up, "the file's axis that points up: x, y or z"),
        REAL_OPTION("height", "UNITS", &def.height, 0, MOST_UNITS,
                    "of a PNG's white above its black"),
        REAL_OPTION("spacing", "UNITS", &def.spacing, 0, MOST_UNITS, "between a PNG's pixels"),
        FLAG_OPTION("number-materials", &def.numbers_materials,
                    "give the file's materials the numbers 1, 2 and so on"),
        JSON_OPTION(call),
        END_OF_OPTIONS,
    };
    int status = cli_parse(call, options);
    status = status == CARRY_ON ? check_options(call, up, &def) : status;
    if (status != CARRY_ON) {
        return status;
    }
    import_result result;
    rtk_error error;
    if (!import_level(&def, &result, &error)) {
        return cli_fail("%s", error.message);
    }
    status = print_result(&result, call->json);
    import_free(&result);
    return status;
}

const command import_command = {
    "retick import", "FILE", "Turns glTF, OBJ or a PNG height field into a scene.", 1, 1, run};
