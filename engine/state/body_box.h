/* A box that holds a body's shapes, and turns with them. It says how far a turn moves the body,
 * which for a log that rolls is far less than its reach would say. */
#ifndef RETICK_ENGINE_STATE_BODY_BOX_H
#define RETICK_ENGINE_STATE_BODY_BOX_H

#include "engine/state/placement.h"

typedef struct body_box {
    mat3 axes;
    rtk_fine3 center; /* from the body's, in those axes */
    rtk_fine3 half;
} body_box;

/* For a body that has a shape. */
body_box rtk_box_around(const body_record *body, const motion_record *motion);

/* To the first order, the furthest that a travel and a turn move any point of the box along each of
 * its axes. Both are in world axes, and the turn is under four radians. */
rtk_fine3 rtk_furthest_moves(const body_box *box, rtk_fine3 travel, rtk_fine3 turn);

/* At most how far such a turn alone moves any point of the body. */
rtk_fine rtk_swing_of_box(const body_record *body, const motion_record *motion, rtk_fine3 turn);

#endif
