/* What the games' rules have in common.
 *
 * This folder is the whole simulation. It uses integers only, and knows nothing of windows, clocks
 * or the network, so the same code runs offline, as host, as client and in a replay. */
#ifndef DEMO_GAME_COMMON_H
#define DEMO_GAME_COMMON_H

#include <retick/body.h>
#include <retick/fixed.h>
#include <retick/game.h>

enum {
    GAME_SEATS = 4,
    GAME_HZ = 60,
    STICK_RANGE = 127
};

/* A player's controls in one frame. A game's table lists the members that it reads, and only those
 * are sent and recorded. */
struct input {
    int8_t x;        /* to the right */
    int8_t z;        /* towards the camera */
    int8_t throttle; /* ahead */
    bool jump;       /* these two are presses: each is true for one frame */
    bool dash;
    bool boost; /* true while it is held */
};

/* What a new match is made from. */
struct setup {
    uint64_t seed;
    uint8_t bots;     /* how many empty seats they may fill */
    uint16_t seconds; /* on the clock, if the game has one */
};

static inline bool is_seat(rtk_seat seat) {
    return seat >= 0 && seat < GAME_SEATS;
}

static inline void count_down(uint8_t *frames) {
    if (*frames > 0) {
        --*frames;
    }
}

/* These two give zero for a missing body. A client in state mode may lack any for a while. */

static inline rtk_vec3 body_position(const rtk_world *world, rtk_id body) {
    rtk_pose pose = rtk_pose_identity();
    rtk_body_get_pose(world, body, &pose);
    return pose.position;
}

static inline rtk_vec3 body_velocity(const rtk_world *world, rtk_id body) {
    rtk_vec3 velocity = {0};
    rtk_body_get_velocity(world, body, &velocity, NULL);
    return velocity;
}

#endif
