/* The party game: four balls on a crumbling deck, and the last one on it wins the round. */
#ifndef DEMO_GAME_PARTY_PARTY_H
#define DEMO_GAME_PARTY_PARTY_H

#include "demo/game/common.h"

/* Durations are in frames. */
enum {
    PARTY_WINNING_SCORE = 3,
    PARTY_COUNTS = 3,
    PARTY_COUNT_FRAMES = 40,
    PARTY_DASH_FRAMES = 14,
    PARTY_DASH_RECHARGE = 80
};

/* What a bot remembers. */
struct bot {
    rtk_random random;
    int8_t x, z;      /* the stick, held between thoughts */
    uint8_t wait;     /* until its next thought */
    uint8_t rival;    /* the seat that it chases */
    uint8_t patience; /* thoughts until it picks again */
};

struct party_player {
    struct bot bot;
    uint8_t score;
    uint8_t recharge;  /* until it can dash again */
    uint8_t footing;   /* for which it can still jump after leaving the ground */
    uint8_t jump_wish; /* for which a press waits for the ground */
    bool human;
    bool entered; /* in this round */
    bool alive;
};

enum party_phase {
    PARTY_COUNTDOWN,
    PARTY_FIGHT,
    PARTY_ROUND_OVER,
    PARTY_MATCH_OVER
};

/* The game's state, which is rolled back with the world. */
struct party {
    struct party_player players[GAME_SEATS];
    uint32_t round; /* of the match, from 1 */
    uint32_t clock; /* since the phase began */
    uint16_t fuse;  /* until the next ring falls */
    uint8_t phase;
    uint8_t rings; /* of tiles that the deck has left */
    uint8_t bots;  /* how many empty seats they may fill */
    int8_t winner; /* of the round; RTK_NO_SEAT for a draw */
};

/* The kinds of rtk_game_event. An event's key is the seat, the count or the ring. */
enum party_event {
    PARTY_COUNTED,
    PARTY_STARTED,
    PARTY_JUMPED,
    PARTY_DASHED,
    PARTY_FELL,
    PARTY_CRUMBLED,
    PARTY_ROUND_WON,
    PARTY_ROUND_DRAWN,
    PARTY_MATCH_WON,
    PARTY_EVENTS
};

/* The rules, for a timeline, a host, a client or a replay. */
rtk_game party_game(void);

/* Makes the world and the state of a new match. */
rtk_status party_create(uint64_t seed, uint8_t bots, rtk_world **world, struct party *party);

bool party_is_dashing(const struct party_player *player);

/* Whether there are people in the match, and only bots on the deck. */
bool party_is_down_to_bots(const struct party *party);

/* Whether the outer ring of tiles is about to fall. */
bool party_is_crumbling(const struct party *party);

extern const rtk_fields party_fields;
extern const rtk_fields party_input_fields;

#endif
