/* Finding the ground under a wheel, by casting a ball of its radius down its suspension. */
#ifndef RETICK_ENGINE_SYSTEMS_WHEEL_PROBE_H
#define RETICK_ENGINE_SYSTEMS_WHEEL_PROBE_H

#include "engine/query/search.h"
#include "engine/systems/vehicle.h"

/* A vehicle's body, and the frame in which its wheels are given. */
typedef struct chassis {
    const rtk_world *world;
    const body_entry *entry;
    rtk_fine3 origin;
    mat3 axes;
    rtk_fine underside;              /* the least y of its solid shapes */
    const shape_record *first_solid; /* whose filter the wheels take; null if there is none */
} chassis;

chassis rtk_chassis_of(const rtk_world *world, const body_entry *entry);

typedef struct wheel_contact {
    found_part ground; /* its `entry` is null in the air */
    rtk_fine3 point;
    vec3 normal;
    rtk_fine length; /* of the suspension; below 0 where it is pressed beyond its stop */
} wheel_contact;

wheel_contact rtk_probe_wheel(const chassis *body, const wheel_record *wheel);

#endif
