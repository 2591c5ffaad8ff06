/* A game, as the screens know it: its rules, its words, and how a stage presents it. */
#ifndef DEMO_SHOW_GAME_H
#define DEMO_SHOW_GAME_H

#include <retick/ledger.h>

#include "demo/app/app.h"
#include "demo/game/rules.h"

struct stage;

struct seat_look {
    const char *name;
    rgba color;
};

struct game {
    const struct rules *rules;
    const char *name; /* for --game */
    const char *title, *motto;
    const char *moving, *action; /* what the stick and the second button do */
    const char *pedals;          /* what a controller's triggers do; may be null */
    struct hint extra;           /* a key of its own; may be empty */
    const char *live;            /* for --status */
    bool has_page;               /* it can be played in a browser too */
    struct seat_look seats[GAME_SEATS];

    /* A bump must be heard at once, but a fanfare can wait until it is certain. Events of a kind
     * from `first_verdict` on are shown once they are confirmed. */
    uint32_t first_verdict, event_kinds;

    size_t props_size;
    rtk_status (*open)(struct stage *stage);
    void (*close)(struct stage *stage); /* also after `open` has failed; may be null */
    void (*update)(struct stage *stage, struct app *app, fix16_t fraction);
    void (*show_hit)(struct stage *stage, struct app *app, const rtk_event *hit);
    void (*show_event)(struct stage *stage, struct app *app, const rtk_game_event *event);
    void (*draw)(struct stage *stage, struct app *app, struct rect area, struct rect focus);
    void (*draw_hud)(const struct stage *stage, struct canvas *canvas);

    /* Prints the news of the frame that has just run. True once the match is over. */
    bool (*narrate)(const union state *state);
};

extern const struct game the_party;
extern const struct game the_football;

/* The games form a ring. */
static inline const struct game *game_after(const struct game *game) {
    return game == &the_party ? &the_football : &the_party;
}

/* Any other number than a seat's gives the look of nobody. */
static inline struct seat_look look_of(const struct game *game, rtk_seat seat) {
    return is_seat(seat) ? game->seats[seat] : (struct seat_look){"Nobody", COLOR_TEXT};
}

#endif
