/* A vehicle's two records, and its part in the step. What it is seldom changes, and how it moves
 * changes in every frame, so history and state mode keep them apart. */
#ifndef RETICK_ENGINE_SYSTEMS_VEHICLE_H
#define RETICK_ENGINE_SYSTEMS_VEHICLE_H

#include <retick/vehicle.h>

#include "engine/world/world.h"

/* See rtk_wheel. */
typedef struct wheel_record {
    rtk_vec3 mount;
    fix16_t radius;
    fix16_t travel;
    fix16_t hertz;
    fix16_t damping_ratio;
    fix16_t anti_roll;
    fix16_t friction;
    fix16_t slip;
    fix16_t steering;
    fix16_t drive;
    uint32_t material;
    uint32_t handbrake;
} wheel_record;

/* See rtk_vehicle_settings. */
typedef struct vehicle_record {
    fix16_t acceleration;
    fix16_t braking;
    fix16_t top_speed;
    fix16_t reverse_speed;
    fix16_t steering_rate;
    fix16_t rolling_resistance;
    uint32_t assisted;
    uint32_t wheel_count;
    wheel_record wheels[];
} vehicle_record;

/* The directions in which the ground pushes a wheel. */
enum {
    ROW_LOAD,
    ROW_AHEAD,
    ROW_ACROSS,
    WHEEL_ROWS
};

/* Any values are safe. From `ground` on, it is zero in the air. */
typedef struct wheel_motion {
    fix16_t heading;       /* radians to the left */
    fix16_t angle;         /* radians rolled, less whole turns */
    fix16_t speed;         /* of the tread about the hub */
    fix16_t length;        /* of the suspension */
    fix16_t length_before; /* a frame earlier */
    uint32_t ground_stamp; /* tells a sleeping vehicle whether its ground is as it was */
    rtk_id ground;
    uint32_t shape;
    uint32_t part;
    rtk_vec3 point;
    rtk_vec3 normal;
    fix16_t slips[WHEEL_ROWS];  /* the speed of the tread over the ground */
    fix16_t forces[WHEEL_ROWS]; /* per kilogram of the chassis: the warm start */
} wheel_motion;

/* A vehicle without one has no controls set, and wheels that hang at rest. */
typedef struct driving_record {
    fix16_t throttle;
    fix16_t steering;
    fix16_t brake;
    uint32_t handbrake;
    fix16_t steered;      /* follows `steering` at the steering rate */
    uint32_t wheel_count; /* the wheels count only if the vehicle has as many */
    wheel_motion wheels[];
} driving_record;

_Static_assert(sizeof(wheel_record) == 56 && sizeof(vehicle_record) == 32 &&
                   sizeof(wheel_motion) == 88 && sizeof(driving_record) == 24,
               "a record has no padding");

wheel_record rtk_record_of_wheel(const rtk_wheel *wheel);

rtk_status rtk_check_wheel(const wheel_record *wheel);
rtk_status rtk_check_vehicle(const vehicle_record *vehicle);
rtk_status rtk_check_controls(const driving_record *driving);

/* In these two, `driving` may be null. */
static inline bool has_wheel_motions(const vehicle_record *vehicle, const driving_record *driving) {
    return driving != NULL && driving->wheel_count == vehicle->wheel_count;
}

static inline wheel_motion motion_of_wheel(const vehicle_record *vehicle,
                                           const driving_record *driving, uint32_t index) {
    if (has_wheel_motions(vehicle, driving)) {
        return driving->wheels[index];
    }
    fix16_t travel = vehicle->wheels[index].travel;
    return (wheel_motion){.length = travel, .length_before = travel};
}

/* A wheel's pose on its body, `fraction` of the way through the last step. */
rtk_status rtk_wheel_pose(const rtk_world *world, rtk_id id, uint32_t index, fix16_t fraction,
                          rtk_pose *pose);

/* Gives every vehicle its forces for the coming frame. False if memory runs out. */
bool rtk_drive_vehicles(rtk_world *world);

void rtk_draw_wheels(const rtk_world *world, const rtk_drawer *drawer);

extern const world_system rtk_vehicle_system;
extern const world_system rtk_driving_system;

#endif
