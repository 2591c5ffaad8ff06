/* The scripted scene match, for src/match.ts. */
#include "match/match.h"

#include "bindings/web/glue/boundary.h"

rtk_status WEB_EXPORT(match_create)(const rtk_scene *scene, rtk_world **world, match_state *state,
                                    rtk_error *error) {
    match made;
    rtk_status status = match_create(scene, NULL, &made, error);
    if (status == RTK_OK) {
        *world = made.world;
        *state = made.state;
    }
    return status;
}

rtk_game WEB_EXPORT(match_game)(uint32_t seats) {
    return match_game(seats);
}

rtk_sharing WEB_EXPORT(match_sharing)(void) {
    return match_sharing();
}

void WEB_EXPORT(match_script)(uint32_t seed, rtk_seat seat, const uint64_t *frame,
                              match_stick *stick) {
    *stick = match_script(seed, seat, *frame);
}
