#include "engine/systems/systems.h"

#include "engine/systems/character.h"
#include "engine/systems/sensors.h"

const world_system *const rtk_systems[] = {&rtk_character_system, &rtk_sensor_system, NULL};
