#include "demo/gallery/exhibit.h"

#include <stdio.h>

#include "tools/import/import.h"

enum {
    SCRIPT_SEED = 1
};

/* The level is imported in memory, so no file is written. */
static rtk_status match_import(const char *path, match *game, rtk_error *error) {
    import_def def = IMPORT_DEFAULTS;
    def.source = path;
    import_result level;
    if (!import_level(&def, &level, error)) {
        return error->status;
    }
    for (size_t i = 0; i < level.warning_count; i++) {
        fprintf(stderr, "%s: %s\n", path, level.warnings[i]);
    }
    rtk_status status = match_create(level.scene, NULL, game, error);
    import_free(&level);
    return status;
}

rtk_status exhibit_open(struct exhibit *exhibit, const char *path, bool late, rtk_error *error) {
    rtk_status status = import_knows(path) ? match_import(path, &exhibit->match, error)
                                           : match_load(path, &exhibit->match, error);
    if (status != RTK_OK) {
        return status;
    }
    uint32_t hz = rtk_world_get_settings(exhibit->match.world).hz;
    exhibit->lateness = late ? hz * EXHIBIT_LATE_MS / 1000 : 0;
    rtk_timeline_def def = match_timeline(&exhibit->match);
    def.depth = exhibit->lateness + 1;
    status = rtk_timeline_create(&def, &exhibit->timeline);
    return status == RTK_OK ? rtk_view_create(exhibit->timeline, NULL, &exhibit->view) : status;
}

void exhibit_close(struct exhibit *exhibit) {
    rtk_view_destroy(exhibit->view);
    rtk_timeline_destroy(exhibit->timeline);
    rtk_world_destroy(exhibit->match.world);
    list_free(&exhibit->bodies);
    list_free(&exhibit->heat.levels);
}

/* The others' inputs for one frame arrive. Any that differs from its guess causes a rollback. */
static rtk_status receive_inputs(struct exhibit *exhibit, uint64_t frame) {
    rtk_status status = RTK_OK;
    for (uint32_t seat = 1; status == RTK_OK && seat < exhibit->match.state.seats; seat++) {
        match_stick stick = match_script(SCRIPT_SEED, (rtk_seat)seat, frame);
        status = rtk_timeline_set_input(exhibit->timeline, frame, (rtk_seat)seat, &stick);
    }
    return status;
}

rtk_status exhibit_run_frame(struct exhibit *exhibit, match_stick stick) {
    rtk_timeline *timeline = exhibit->timeline;
    uint64_t present = rtk_timeline_get_frames(timeline).present;
    rtk_status status = RTK_OK;
    if (exhibit->match.state.seats > 0) {
        status = rtk_timeline_set_input(timeline, present, 0, &stick);
    }
    if (present < exhibit->lateness) {
        return status == RTK_OK ? rtk_timeline_advance(timeline) : status;
    }
    uint64_t arrived = present - exhibit->lateness;
    status = status == RTK_OK ? receive_inputs(exhibit, arrived) : status;
    status = status == RTK_OK ? rtk_timeline_advance(timeline) : status;
    return status == RTK_OK ? rtk_timeline_confirm(timeline, arrived + 1) : status;
}

void exhibit_update_view(struct exhibit *exhibit, fix16_t fraction, uint64_t now_us,
                         float seconds) {
    rtk_view_update(exhibit->view, fraction, now_us);
    heat_update(&exhibit->heat, exhibit->view, seconds);
    uint32_t count = rtk_view_bodies(exhibit->view, NULL, 0);
    list_reserve(&exhibit->bodies, count, sizeof(rtk_id));
    exhibit->bodies.count = rtk_view_bodies(exhibit->view, exhibit->bodies.items, count);
}
