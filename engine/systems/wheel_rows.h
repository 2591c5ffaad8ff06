/* Turns a vehicle, its controls and the ground under its wheels into the solver's problem. */
#ifndef RETICK_ENGINE_SYSTEMS_WHEEL_ROWS_H
#define RETICK_ENGINE_SYSTEMS_WHEEL_ROWS_H

#include "engine/systems/wheel_probe.h"
#include "engine/systems/wheel_solver.h"

enum {
    NOMINAL_ACCELERATION = 10 /* m/s^2, at which a wheel's slip is given */
};

/* One vehicle's frame, as it is worked out. */
typedef struct ride {
    chassis body;
    bool has_forces; /* false while it sleeps, or something else moves it */
    const vehicle_record *vehicle;
    driving_record *driving; /* the next version, which starts as the last */
    wheel_contact contacts[RTK_MAX_WHEELS];
    wheel_problem problem;
} ride;

/* Sets the wheels' headings from the controls. */
void rtk_steer_wheels(const ride *r);

/* Fills in the problem. */
void rtk_load_wheels(ride *r);

/* What the chassis's mass is to that of a dynamic ground, with FINE_BITS. */
rtk_fine rtk_mass_ratio_on(const ride *r, const body_entry *ground);

#endif
