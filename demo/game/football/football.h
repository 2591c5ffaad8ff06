/* Football in cars: two against two, until the clock runs out. */
#ifndef DEMO_GAME_FOOTBALL_FOOTBALL_H
#define DEMO_GAME_FOOTBALL_FOOTBALL_H

#include "demo/game/football/car.h"

/* Durations are in frames, unless they are named otherwise. */
enum {
    FOOTBALL_TEAMS = 2,
    FOOTBALL_PADS = 14,
    FOOTBALL_USUAL_SECONDS = 180,
    FOOTBALL_MOST_SECONDS = 600,
    FOOTBALL_COUNTS = 3,
    FOOTBALL_COUNT_FRAMES = 40,
    FOOTBALL_GOAL_FRAMES = 6 * GAME_HZ, /* time enough to cheer, and to watch it again */
    FOOTBALL_WRECK_FRAMES = 5 * GAME_HZ / 2
};

/* What a bot remembers. */
struct driver {
    rtk_random random;
    int8_t x, throttle; /* the controls, held between thoughts */
    bool boost;
    uint8_t wait;      /* until its next thought */
    uint8_t stuck;     /* for which it has got nowhere */
    uint8_t reversing; /* for which it still backs up */
};

struct football_player {
    struct driver bot;
    struct car car;
    uint8_t wrecked; /* until its car comes back */
    int8_t rammer;   /* the seat that demolishes it if they meet in this frame, or RTK_NO_SEAT */
    bool human;
    bool entered;
};

enum football_phase {
    FOOTBALL_KICKOFF,
    FOOTBALL_PLAY,
    FOOTBALL_GOAL,
    FOOTBALL_OVER
};

/* The game's state, which is rolled back with the world. */
struct football {
    struct football_player players[GAME_SEATS];
    uint16_t pads[FOOTBALL_PADS]; /* until each is full again */
    uint16_t score[FOOTBALL_TEAMS];
    int8_t touchers[FOOTBALL_TEAMS]; /* who last played the ball, or RTK_NO_SEAT */
    uint32_t clock;                  /* since the phase began */
    fix16_t goal_speed;              /* of the ball, at the latest goal */
    uint16_t length;                 /* of a match */
    uint16_t time_left;
    uint8_t phase;
    uint8_t bots;    /* how many empty seats they may fill */
    uint8_t scorers; /* the team of the latest goal */
    bool overtime;   /* the next goal wins */
};

/* The kinds of rtk_game_event. An event's key is the seat, the count, the pad or the team. */
enum football_event {
    FOOTBALL_COUNTED,
    FOOTBALL_STARTED,
    FOOTBALL_JUMPED,
    FOOTBALL_BOOSTED,
    FOOTBALL_REFILLED,
    FOOTBALL_DEMOLISHED,
    FOOTBALL_SCORED,
    FOOTBALL_ENDED,
    FOOTBALL_EVENTS
};

/* The rules, for a timeline, a host, a client or a replay. */
rtk_game football_game(void);

/* Makes the world and the state of a new match, of 1 to FOOTBALL_MOST_SECONDS. */
rtk_status football_create(struct setup setup, rtk_world **world, struct football *football);

static inline int football_team(rtk_seat seat) {
    return seat % FOOTBALL_TEAMS;
}

/* Whether a seat's car is on the pitch. */
static inline bool football_is_driving(const struct football *football, rtk_seat seat) {
    return football->players[seat].entered && football->players[seat].wrecked == 0;
}

/* The team that is ahead, or -1. */
int football_leaders(const struct football *football);

/* Who scored the latest goal; RTK_NO_SEAT if that team never touched the ball. */
rtk_seat football_scorer(const struct football *football);

extern const rtk_fields football_fields;
extern const rtk_fields football_input_fields;

#endif
