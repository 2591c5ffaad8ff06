#ifndef DEMO_WEB_PAGE_H
#define DEMO_WEB_PAGE_H

#include <retick/session.h>

#include "demo/game/party/party.h"

/* The constants of the rules that drawing needs. */
struct facts {
    uint32_t spinner, first_plank, first_crate, first_ball;
    fix16_t tile, deck_half_height, ball_radius;
    uint32_t winning_score, counts, count_frames, dash_recharge;
};

void page_get_facts(struct facts *facts);
rtk_sharing page_sharing(void);

/* With bots in the empty seats. Null if memory runs out. */
rtk_world *page_create_match(uint32_t seed, struct party *party);

/* Those of the one match that a page plays at a time. */
struct names *page_names(void);
void page_forget_names(void);

#endif
