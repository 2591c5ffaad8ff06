/* Keeps track of what overlaps each sensor, at a cost that follows what changes.
 *
 * Nothing here is state: the overlaps are a function of the bodies, and a rewind or a restore is a
 * change like any other. */
#ifndef RETICK_ENGINE_SYSTEMS_SENSOR_TRACKER_H
#define RETICK_ENGINE_SYSTEMS_SENSOR_TRACKER_H

#include "engine/systems/sensors.h"
#include "engine/systems/trajectory.h"

typedef ARRAY(sensor_overlap) overlap_list;

/* An overlap, with the slot of its sensor's body. */
typedef struct owned_overlap {
    sensor_overlap overlap;
    uint32_t slot;
} owned_overlap;

typedef ARRAY(owned_overlap) owned_list;

/* A slot, as the tracker last saw it. */
typedef struct sighting {
    rtk_id id;       /* 0 if it held no body that could be met */
    bounds box;      /* of the body throughout that pass */
    bounds next_box; /* the same for the pass that is being followed, if it has changed */
    bool is_sensor;
    overlap_list overlaps; /* of its sensors, in order */
} sighting;

typedef struct sensor_tracker {
    ARRAY(sighting) sightings; /* by slot */
    tree sensors;              /* the bodies that have one */
    bitset stale;              /* the slots whose overlaps may differ from their record */
    owned_list crossings;      /* that began within this step, in any order and with repeats */
    uint64_t shape_tests;      /* counts its work */

    pass_moves moves;
    owned_list flips; /* the overlaps that have begun or ended */
    overlap_list merged;
} sensor_tracker;

/* Catches up with the bodies after a pass. False if memory runs out; it may then be called again.
 */
bool rtk_track_sensors(sensor_tracker *tracker, rtk_world *world);

/* Orders a list by slot and overlap, and removes repeats. */
void rtk_sort_overlaps(owned_list *list);

void rtk_tracker_release(sensor_tracker *tracker, const rtk_allocator *allocator);

#endif
