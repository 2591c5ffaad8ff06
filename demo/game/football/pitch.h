/* The level. Its bodies are made once and have fixed ids; a kick-off only puts them back.
 *
 * The centre spot is the origin. Team 0 attacks along +z, and team 1 along -z. */
#ifndef DEMO_GAME_FOOTBALL_PITCH_H
#define DEMO_GAME_FOOTBALL_PITCH_H

#include "demo/game/football/football.h"

/* In metres and seconds. arena.py has the same lengths. */
enum {
    PITCH_HALF_WIDTH = RTK_INT(26),
    PITCH_HALF_LENGTH = RTK_INT(38), /* to a goal line */
    PITCH_HEIGHT = RTK_INT(16),
    PITCH_GOAL_HALF_WIDTH = RTK_MILLI(7500),
    PITCH_GOAL_HEIGHT = RTK_INT(6),
    PITCH_GOAL_DEPTH = RTK_INT(6),
    PITCH_BALL_RADIUS = RTK_MILLI(1600),
    PITCH_GRAVITY = RTK_INT(20)
};

/* Body ids. The bowl is the floor and the ramps around it, and the cage is all that is above. */
enum {
    PITCH_BOWL = 1,
    PITCH_CAGE,
    PITCH_BALL,
    PITCH_FIRST_CAR,
    PITCH_END = PITCH_FIRST_CAR + GAME_SEATS
};

struct pad {
    rtk_vec3 position;
    fix16_t radius;
    uint8_t boost;     /* frames of it */
    uint16_t recharge; /* frames */
};

static inline rtk_id pitch_car(rtk_seat seat) {
    return PITCH_FIRST_CAR + (rtk_id)seat;
}

/* The seat whose car this is, or RTK_NO_SEAT. */
static inline rtk_seat pitch_seat(rtk_id body) {
    bool is_car = body >= PITCH_FIRST_CAR && body < PITCH_END;
    return is_car ? (rtk_seat)(body - PITCH_FIRST_CAR) : RTK_NO_SEAT;
}

/* Turns a vector to where team 1 has it if team 0 has it as given, or back again. */
static inline rtk_vec3 pitch_turn(int team, rtk_vec3 v) {
    return team == 0 ? v : (rtk_vec3){-v.x, v.y, -v.z};
}

rtk_status pitch_create(uint64_t seed, rtk_world **world);

/* These two put a body in play, at rest on its spot. */
void pitch_place_ball(rtk_world *world);
void pitch_place_car(rtk_world *world, rtk_seat seat);

struct pad pitch_pad(int index);

#endif
