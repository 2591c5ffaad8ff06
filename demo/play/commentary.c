#include "demo/play/commentary.h"

#include <inttypes.h>
#include <stdio.h>

void print_status(const struct stage *stage, uint64_t *next_frame) {
    const struct game *game = stage->game;
    const union state *state = rtk_timeline_state(stage->timeline);
    uint64_t frame = rtk_timeline_get_frames(stage->timeline).present;
    if (frame < *next_frame) {
        return;
    }
    *next_frame = frame + GAME_HZ / 10;
    printf("frame %" PRIu64 " %s", frame, game->rules->is_live(state) ? game->live : "waiting");
    for (rtk_seat seat = 0; seat < GAME_SEATS; seat++) {
        rtk_id body = game->rules->body_of(state, seat);
        vec3s at = to_vec3(body_position(rtk_timeline_world(stage->timeline), body));
        if (body != 0) {
            printf(" %s=%.2f,%.2f,%.2f", game->seats[seat].name, at.x, at.y, at.z);
        }
    }
    putchar('\n');
}

void print_ending(rtk_timeline *timeline) {
    uint64_t frame = rtk_timeline_get_frames(timeline).confirmed;
    uint64_t hash = 0;
    if (rtk_timeline_hash(timeline, frame, &hash) == RTK_OK) {
        printf("Ended at frame %" PRIu64 " with hash %016" PRIx64 "\n", frame, hash);
    }
}
