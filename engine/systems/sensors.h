/* Sensors: what overlaps them, and the events when that changes. */
#ifndef RETICK_ENGINE_SYSTEMS_SENSORS_H
#define RETICK_ENGINE_SYSTEMS_SENSORS_H

#include "engine/world/world.h"

enum {
    MAX_OVERLAPS = 1 << 24 /* of one body's sensors */
};

typedef struct sensor_overlap {
    rtk_id visitor;
    uint32_t sensor; /* the shape's index on the sensor's body */
    uint32_t shape;  /* and on the visitor */
} sensor_overlap;

/* A body with nothing in its sensors has no record. */
typedef struct sensor_record {
    uint32_t count;
    uint32_t unused;
    sensor_overlap overlaps[]; /* in the order of overlap_precedes() */
} sensor_record;

static inline bool overlap_precedes(const void *first, const void *second) {
    const sensor_overlap *a = first;
    const sensor_overlap *b = second;
    if (a->sensor != b->sensor) {
        return a->sensor < b->sensor;
    }
    return a->visitor != b->visitor ? a->visitor < b->visitor : a->shape < b->shape;
}

extern const record_description rtk_sensor_description;
extern const world_system rtk_sensor_system;

#endif
