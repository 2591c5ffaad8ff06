/* What the page calls besides the party game's own functions. party.ts is the other side. */
#include "demo/web/page.h"

#include "demo/game/party/arena.h"
#include "demo/play/hosting.h"
#include "demo/play/names.h"

static struct names names;

void page_get_facts(struct facts *facts) {
    *facts = (struct facts){.spinner = ARENA_SPINNER,
                            .first_plank = ARENA_FIRST_PLANK,
                            .first_crate = ARENA_FIRST_CRATE,
                            .first_ball = ARENA_FIRST_BALL,
                            .tile = ARENA_TILE,
                            .deck_half_height = ARENA_DECK_HALF_HEIGHT,
                            .ball_radius = ARENA_BALL_RADIUS,
                            .winning_score = PARTY_WINNING_SCORE,
                            .counts = PARTY_COUNTS,
                            .count_frames = PARTY_COUNT_FRAMES,
                            .dash_recharge = PARTY_DASH_RECHARGE};
}

rtk_sharing page_sharing(void) {
    return guest_def(&(struct rules){.game = party_game}).sharing;
}

rtk_world *page_create_match(uint32_t seed, struct party *party) {
    rtk_world *world = NULL;
    party_create(seed, GAME_SEATS, &world, party);
    return world;
}

struct names *page_names(void) {
    return &names;
}

void page_forget_names(void) {
    names = (struct names){0};
}
