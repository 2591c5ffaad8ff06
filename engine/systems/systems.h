/* The table of systems. */
#ifndef RETICK_ENGINE_SYSTEMS_SYSTEMS_H
#define RETICK_ENGINE_SYSTEMS_SYSTEMS_H

#include "engine/world/system.h"

/* In the order in which they act within a stage, and ended by a null. */
extern const world_system *const rtk_systems[];

#endif
