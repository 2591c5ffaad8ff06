/* The scripted scene match, which the demo, the command and the tests all play: players steer their
 * bodies with a stick, and drivers (docs/scenes.md) move the scenery. It uses the public API only.
 *
 * All that the tick needs is in the state, so a late joiner or a replay needs no scene. Bodies that
 * do not exist are passed over, so a world may hold only a part of the match. */
#ifndef RETICK_MATCH_H
#define RETICK_MATCH_H

#include <retick/scene.h>
#include <retick/session.h>

#define MATCH_GAME_ID UINT64_C(0x52544B4D41544301) /* "RTKMATC", then the version of its rules */

enum {
    MATCH_STICK_RANGE = 127,
    MATCH_MAX_DRIVERS = 32,
    MATCH_WRONG_SEED = 1000 /* added to the seed for a script of mispredictions */
};

/* One player's input. */
typedef struct match_stick {
    int8_t x;
    int8_t z;
} match_stick;

typedef struct match_player {
    rtk_id body;    /* 0 if the scene has no such player */
    rtk_wide drive; /* a force at full stick, or for a character a speed */
    rtk_pose start;
} match_player;

/* Each kind gives its own meaning to `values`. */
typedef struct match_driver {
    rtk_id body;
    rtk_pose start;
    fix16_t values[3];
    uint32_t period; /* in frames */
    uint32_t kind;
} match_driver;

typedef struct match_state {
    match_player players[RTK_MAX_SEATS];
    match_driver drivers[MATCH_MAX_DRIVERS];
    uint32_t driver_count;
    uint32_t seats; /* one more than the highest player */
} match_state;

typedef struct match {
    rtk_world *world;
    match_state state;
} match;

/* The script's stick for the step that starts at `frame`. */
match_stick match_script(uint32_t seed, rtk_seat player, uint64_t frame);

/* Sets up a match at frame 0, after which the scene is not needed. A null `def` means the scene's
 * own. `error` may be null. Destroy `game->world` in the end. */
rtk_status match_create(const rtk_scene *scene, const rtk_world_def *def, match *game,
                        rtk_error *error);

/* The same from a scene file. */
rtk_status match_load(const char *path, match *game, rtk_error *error);

/* Plays one frame of the script without a timeline. */
rtk_status match_step(match *game, uint32_t seed);

/* What rtk_timeline_hash() gives for the same state. */
uint64_t match_hash(match *game);

/* The rules, for a timeline, a host, a client or a replay. `seats` is usually the state's. */
rtk_game match_game(uint32_t seats);

/* What a host and its clients share. The state is only the script of the scene, so all of it. */
rtk_sharing match_sharing(void);

/* If the recording is of this match, fills in `rules` for it and returns them. Otherwise null. */
const rtk_game *match_game_of(const void *recording, size_t size, rtk_game *rules);

/* A default timeline that borrows the match, and starts at its world's frame. */
rtk_timeline_def match_timeline(match *game);

/* Sets the script's input for one frame in each of the first `seats`. */
rtk_status match_set_inputs(rtk_timeline *timeline, uint32_t seats, uint32_t seed, uint64_t frame);

/* The parts of the rules, for a game that adds its own. */
extern const rtk_fields match_state_fields;
extern const rtk_fields match_stick_fields;

/* Brings a fallen player back, then applies the stick. A zero stick wakes nothing. */
void match_steer(rtk_world *world, const match_player *player, match_stick stick);

/* Runs every driver for the step that starts at `frame`. */
void match_drive(rtk_world *world, match_state *state, uint64_t frame);

#endif
