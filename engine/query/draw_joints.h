/* Debug drawing of joints: their frames, and what limits and drives them. */
#ifndef RETICK_ENGINE_DRAW_JOINTS_H
#define RETICK_ENGINE_DRAW_JOINTS_H

#include <retick/draw.h>

/* The drawer must have a `line` callback. */
void rtk_draw_joint(const rtk_world *world, const rtk_drawer *drawer, rtk_id id);

#endif
