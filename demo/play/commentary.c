#include "demo/play/commentary.h"

#include <inttypes.h>
#include <stdio.h>

#include "demo/game/arena.h"
#include "demo/show/stage.h"

void print_status(const rtk_timeline *timeline, uint64_t *next_frame) {
    const struct party *party = rtk_timeline_state(timeline);
    uint64_t frame = rtk_timeline_get_frames(timeline).present;
    if (frame < *next_frame) {
        return;
    }
    *next_frame = frame + PARTY_HZ / 10;
    printf("frame %" PRIu64 " %s", frame, party->phase == PARTY_FIGHT ? "fighting" : "waiting");
    for (rtk_seat seat = 0; seat < PARTY_SEATS; seat++) {
        vec3s at = to_vec3(arena_position(rtk_timeline_world(timeline), arena_ball(seat)));
        if (party->players[seat].alive) {
            printf(" %s=%.2f,%.2f,%.2f", seat_name(seat), at.x, at.y, at.z);
        }
    }
    putchar('\n');
}

void print_round(const rtk_timeline *timeline) {
    const struct party *party = rtk_timeline_state(timeline);
    const char *winner = seat_name((rtk_seat)party->winner);
    printf("Round %2u goes to %-7s", party->round, winner);
    for (rtk_seat seat = 0; seat < PARTY_SEATS; seat++) {
        printf("  %s %u", seat_name(seat), party->players[seat].score);
    }
    putchar('\n');
    if (party->phase == PARTY_MATCH_OVER) {
        printf("%s wins the match.\n", winner);
    }
}

void print_ending(rtk_timeline *timeline) {
    uint64_t frame = rtk_timeline_get_frames(timeline).confirmed;
    uint64_t hash = 0;
    if (rtk_timeline_hash(timeline, frame, &hash) == RTK_OK) {
        printf("Ended at frame %" PRIu64 " with hash %016" PRIx64 "\n", frame, hash);
    }
}
