/* The step's working memory belongs to the world. */
#ifndef RETICK_ENGINE_STEP_H
#define RETICK_ENGINE_STEP_H

#include <retick/world.h>

void rtk_step_release(rtk_world *world);

#endif
