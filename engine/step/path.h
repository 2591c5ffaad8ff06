/* Where a body goes during a pass, as a few legs of steady motion. Times are fractions of the pass.
 */
#ifndef RETICK_ENGINE_STEP_PATH_H
#define RETICK_ENGINE_STEP_PATH_H

#include "engine/world/index.h"

enum {
    MOST_LEGS = 4
};

typedef struct path_leg {
    rtk_fine3 travel;
    rtk_fine3 turn; /* a rotation vector in world axes; zero for a round body */
    unit end;
} path_leg;

/* It starts at the body's pose in `entry`, and its last leg ends the pass. */
typedef struct path {
    const body_entry *entry;
    uint32_t count;
    path_leg legs[MOST_LEGS];
} path;

/* The free flight for which the body's contacts were made. */
path rtk_predicted_path(const body_entry *entry, const settings_record *settings);

/* To the pose in `next`, by way of a first leg if that is not null. */
path rtk_solved_path(const body_entry *entry, const path_leg *first, const motion_record *next);

/* Stops the body at `time`, after which it only drifts by `carried`. This may add a leg. */
void rtk_cut_path(path *route, unit time, rtk_fine3 carried);

/* When the leg that is under way just after `time` ends. */
unit rtk_end_of_leg(const path *route, unit time);

/* The motion between two times within one leg. */
path_leg rtk_part_of_leg(const path *route, unit begin, unit end);

/* Sets a motion's centre, rotation and axes. */
void rtk_pose_at(const path *route, unit time, motion_record *pose);

/* At most how far turning moves a point of the body. */
rtk_fine rtk_path_swing(const path *route);

/* Holds throughout the path whatever `start` holds at its start. */
bounds rtk_path_bounds(const path *route, const bounds *start);

/* Holds one of the body's shapes throughout the path. */
bounds rtk_bounds_on_path(const path *route, uint32_t shape);

#endif
