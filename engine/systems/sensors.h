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

/* Overlaps in order. */
typedef struct overlap_span {
    const sensor_overlap *items;
    uint32_t count;
} overlap_span;

static inline overlap_span span_of(const sensor_record *record) {
    return record != NULL ? (overlap_span){record->overlaps, record->count}
                          : (overlap_span){NULL, 0};
}

/* Binary search: how many of the overlaps, which are in order, precede `wanted`. */
uint32_t rtk_find_overlap(const sensor_overlap *overlaps, uint32_t count, sensor_overlap wanted);

static inline bool has_overlap(overlap_span span, sensor_overlap wanted) {
    uint32_t place = rtk_find_overlap(span.items, span.count, wanted);
    return place < span.count && !overlap_precedes(&wanted, &span.items[place]);
}

extern const record_description rtk_sensor_description;
extern const world_system rtk_sensor_system;

#endif
