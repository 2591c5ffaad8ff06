/* What a character's feet do to a dynamic body that it stands on. Whatever velocity they give the
 * character, they give the body the opposite momentum. */
#ifndef RETICK_ENGINE_SYSTEMS_TRACTION_H
#define RETICK_ENGINE_SYSTEMS_TRACTION_H

#include "engine/systems/ground_probe.h"

/* The feet on one dynamic body. Every vector here is a change of the character's velocity. */
typedef struct stance {
    const walker *who;
    const body_entry *ground;
    rtk_fine3 point;
} stance;

/* The last frame's thrust on this ground, and how the ground under the feet has changed its
 * velocity since. Zero if the character stood elsewhere. */
typedef struct past_thrust {
    rtk_fine3 thrust;
    rtk_fine3 ground_change;
} past_thrust;

typedef struct leap {
    rtk_fine rise;   /* of the character */
    rtk_fine recoil; /* the part of that whose momentum the ground takes */
} leap;

/* The part of an acceleration that the feet can use without kicking a loose body away. */
rtk_fine rtk_grip_limit(const stance *feet, rtk_fine acceleration);

/* The thrust, of at most `most`, that changes the velocity over the ground by `wanted`, or by as
 * much of it as cannot overshoot. */
rtk_fine3 rtk_find_thrust(const stance *feet, rtk_fine3 wanted, rtk_fine most, past_thrust past);

/* A jump that adds `speed` to the upward velocity over the ground. */
leap rtk_find_leap(const stance *feet, rtk_fine speed);

/* Gives the ground the reactions to an acceleration over the frame, and to a recoil at once. They
 * are left to be brought within their limits. False if memory runs out. */
bool rtk_push_ground(rtk_world *world, const stance *feet, rtk_fine3 acceleration, rtk_fine recoil);

#endif
