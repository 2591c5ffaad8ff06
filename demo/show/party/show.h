/* How the party game looks and sounds. */
#ifndef DEMO_SHOW_PARTY_SHOW_H
#define DEMO_SHOW_PARTY_SHOW_H

#include "demo/game/party/arena.h"
#include "demo/show/stage.h"

static const rgba DECK_COLOR = 0xFAF3E8FF;

struct party_props {
    float flashes[GAME_SEATS]; /* 1 just after a bump */
    const struct shot *shot;   /* the latest */
};

static inline const struct party *stage_party(const struct stage *stage) {
    return rtk_timeline_state(stage->timeline);
}

static inline rgba seat_color(rtk_seat seat) {
    return look_of(&the_party, seat).color;
}

static inline const char *seat_name(rtk_seat seat) {
    return look_of(&the_party, seat).name;
}

/* effects.c */
void party_show_hit(struct stage *stage, struct app *app, const rtk_event *hit);
void party_show_event(struct stage *stage, struct app *app, const rtk_game_event *event);
void party_leave_trails(struct stage *stage);

/* scenery.c */
void party_draw_scenery(const struct stage *stage, struct shot *shot);

/* hud.c */
void party_draw_hud(const struct stage *stage, struct canvas *canvas);

#endif
