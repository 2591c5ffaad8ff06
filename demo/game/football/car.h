/* A rocket car: one of Retick's vehicles, which can also boost, jump, flip and drive up walls. */
#ifndef DEMO_GAME_FOOTBALL_CAR_H
#define DEMO_GAME_FOOTBALL_CAR_H

#include "demo/game/common.h"

enum {
    CAR_FULL_TANK = 3 * GAME_HZ /* frames of boost */
};

/* In metres and seconds. */
enum {
    CAR_HALF_WIDTH = RTK_MILLI(950),
    CAR_HALF_HEIGHT = RTK_MILLI(420),
    CAR_HALF_LENGTH = RTK_MILLI(1600),
    CAR_RIDE_HEIGHT = RTK_MILLI(720), /* of its origin */
    CAR_WHEEL_RADIUS = RTK_MILLI(420),
    CAR_TOP_SPEED = RTK_INT(20), /* without boost */
    CAR_RAMMING_SPEED = RTK_INT(27),
    CAR_BOOST_SPEED = RTK_INT(30),
    CAR_JUMP_SPEED = RTK_INT(10)
};

/* The counts are of frames. */
struct car {
    uint8_t tank;
    uint8_t airborne; /* since its wheels last held it */
    uint8_t flipping; /* until its flip ends */
    bool can_flip;
    bool boosting;
};

/* Where a car is and how it moves. */
struct stance {
    rtk_pose pose;
    rtk_vec3 ahead, up;
    rtk_vec3 velocity, spin;
    fix16_t speed; /* along `ahead` */
};

/* It starts out of play. */
rtk_status car_create(rtk_world *world, rtk_id body, rtk_seat owner);

struct stance car_stance(const rtk_world *world, rtk_id body);

/* Call one of these in each frame. Driving returns whether the car jumped or flipped. */
bool car_drive(struct car *car, rtk_world *world, rtk_id body, struct input input);
void car_hold(rtk_world *world, rtk_id body);

#endif
