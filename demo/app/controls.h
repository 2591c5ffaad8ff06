/* Turns keys and controllers into a game's input.
 *
 * Every device steers the first player until it asks for a seat of its own: the arrow keys with
 * Enter, and a controller with Start. */
#ifndef DEMO_APP_CONTROLS_H
#define DEMO_APP_CONTROLS_H

#include <SDL.h>

#include "demo/draw/maths.h"
#include "demo/game/common.h"

enum {
    DEVICE_LEFT_KEYS,
    DEVICE_RIGHT_KEYS,
    DEVICE_FIRST_PAD,
    DEVICE_COUNT = DEVICE_FIRST_PAD + GAME_SEATS
};

struct device {
    SDL_GameController *pad;
    int player;
    bool directions[4]; /* up, down, left and right, of keys or the directional pad */
    vec2s stick;
    float triggers[2]; /* left and right, from 0 to 1 */
    bool boosting;
    bool jumped, dashed; /* kept until read, so that no press is too short */
};

struct controls {
    struct device devices[DEVICE_COUNT];
    bool open; /* devices may take seats */
};

/* Seats so many players: the first two at the keyboard, and the rest at controllers. */
void controls_reset(struct controls *controls, uint32_t players, bool open);
void controls_handle_event(struct controls *controls, const SDL_Event *event);

bool controls_has_player(const struct controls *controls, int player);
bool controls_has_pad(const struct controls *controls);

/* Call once for each frame and player. */
struct input controls_read(struct controls *controls, int player);

#endif
