#include "engine/systems/systems.h"

#include "engine/systems/character.h"
#include "engine/systems/sensors.h"
#include "engine/systems/vehicle.h"

const world_system *const rtk_systems[] = {&rtk_character_system, &rtk_vehicle_system,
                                           &rtk_driving_system, &rtk_sensor_system, NULL};
