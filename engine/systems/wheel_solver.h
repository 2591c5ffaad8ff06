/* The forces on a vehicle's wheels for one frame, by sequential impulses on the chassis.
 *
 * Each wheel on the ground has three rows: its spring, and its tyre's grip ahead and across. They
 * are solved implicitly, for the velocity at the end of the frame, so they are stable at any tick
 * rate and a braked vehicle does not creep.
 *
 * An impulse is divided by the chassis's mass, which makes it a speed. A mobility is the speed that
 * a row gains for each unit of impulse. Both have FINE_BITS, as all numbers here do. */
#ifndef RETICK_ENGINE_SYSTEMS_WHEEL_SOLVER_H
#define RETICK_ENGINE_SYSTEMS_WHEEL_SOLVER_H

#include "engine/systems/vehicle.h"

/* As in engine/solve/body.h, spin is in the body's axes, times its radii of gyration. */
typedef struct chassis_velocity {
    rtk_fine3 linear;
    rtk_fine3 angular;
} chassis_velocity;

typedef struct wheel_row {
    vec3 direction;
    vec3 push; /* what a unit impulse adds to the two halves of the chassis's velocity */
    vec3 turn;
    rtk_fine ground_speed;
    rtk_fine ground_mobility; /* the ground bears the warm start, and gives way only to more */
    rtk_fine mobility;        /* of both */
    rtk_fine warm_start;
    rtk_fine impulse;
} wheel_row;

/* The impulse that a spring, a damper and an anti-roll bar give in the frame. */
typedef struct suspension {
    rtk_fine compression;
    rtk_fine opening;       /* its speed when the frame begins */
    rtk_fine stiffness;     /* impulse for each metre */
    rtk_fine bar_stiffness; /* the same, for each metre more than its partner's */
    rtk_fine damping;       /* impulse for each m/s */
    rtk_fine least_opening; /* at the end of the frame, or it would go through its stop */
} suspension;

/* The engine or the brake turns the tread toward a speed, with an impulse within a range. */
typedef struct axle {
    rtk_fine speed; /* of the tread when the frame begins */
    rtk_fine target;
    rtk_fine least;
    rtk_fine most;
    unit rolling_resistance; /* widens the range by this share of the load */
} axle;

typedef struct solver_wheel {
    bool grounded;
    bool steers;
    wheel_row rows[WHEEL_ROWS];
    suspension spring;
    axle drive;
    unit friction;
    rtk_fine compliance; /* the speed at which the tyre slips, for each unit of impulse */
    unit kept_for_axle;  /* if assisted, the share of its grip that cornering cannot take; else 0 */

    rtk_fine tread_speed; /* a result, as the rows' impulses are */
} solver_wheel;

/* Stability control: wheels that steer give up grip, rather than turn the chassis faster than this.
 */
typedef struct yaw_limit {
    vec3 axis;      /* the body's up, as a row's `turn`; zero for no limit */
    rtk_fine least; /* radians per second, times the lever that the axis has */
    rtk_fine most;
} yaw_limit;

typedef struct wheel_problem {
    chassis_velocity velocity; /* at the end of the frame */
    yaw_limit yaw;
    bool is_blow; /* a wheel strikes its stop, so the impulses act as the frame begins */
    int64_t hz;
    uint32_t count;
    solver_wheel wheels[RTK_MAX_WHEELS];
} wheel_problem;

/* How fast the chassis moves along a row, over the ground. */
rtk_fine rtk_wheel_row_speed(const chassis_velocity *velocity, const wheel_row *row);

/* The rows' impulses start at zero. */
void rtk_solve_wheels(wheel_problem *problem);

static inline rtk_fine fine_product(rtk_fine a, rtk_fine b) {
    return rtk_mul_shift(a, b, FINE_BITS);
}

static inline rtk_fine fine_quotient(rtk_fine a, rtk_fine b) {
    return rtk_mul_div(a, FINE_ONE, b);
}

#endif
