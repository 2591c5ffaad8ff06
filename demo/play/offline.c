#include "demo/play/offline.h"

rtk_status offline_open(struct offline *match, uint64_t seed, uint8_t bots) {
    rtk_status status = party_create(seed, bots, &match->world, &match->party);
    if (status != RTK_OK) {
        return status;
    }
    rtk_timeline_def def = rtk_timeline_defaults();
    def.game = party_game();
    def.world = match->world;
    def.state = &match->party;
    def.depth = 0;
    return rtk_timeline_create(&def, &match->timeline);
}

void offline_close(struct offline *match) {
    rtk_timeline_destroy(match->timeline);
    rtk_world_destroy(match->world);
}
