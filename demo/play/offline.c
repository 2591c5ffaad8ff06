#include "demo/play/offline.h"

rtk_status offline_open(struct offline *match, const struct rules *rules, struct setup setup) {
    rtk_status status = rules->create(setup, &match->world, &match->state);
    if (status != RTK_OK) {
        return status;
    }
    rtk_timeline_def def = rtk_timeline_defaults();
    def.game = rules->game();
    def.world = match->world;
    def.state = &match->state;
    def.depth = 0;
    def.past = rules->past;
    return rtk_timeline_create(&def, &match->timeline);
}

void offline_close(struct offline *match) {
    rtk_timeline_destroy(match->timeline);
    rtk_world_destroy(match->world);
}
