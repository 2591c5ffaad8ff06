/* Drivers: small rules that a scene attaches to its items with keys such as "match.shuttle". */
#ifndef RETICK_MATCH_DRIVERS_H
#define RETICK_MATCH_DRIVERS_H

#include "match/match.h"

/* What a driver can be attached to. */
typedef enum subject {
    ANY_BODY,
    MOVING_BODY,
    DYNAMIC_BODY,
    KINEMATIC_BODY,
    CHARACTER,
    SENSOR,
    MARKER
} subject;

typedef struct driver_kind {
    const char *key;
    void (*run)(rtk_world *world, match_driver *driver, uint64_t frame);
    uint32_t values; /* how many numbers the key takes; with none, it takes the period */
    subject subject;
} driver_kind;

enum {
    DRIVER_KINDS = 10
};

extern const driver_kind driver_kinds[DRIVER_KINDS];

rtk_status match_add_drivers(const rtk_scene *scene, match *game, rtk_error *error);

/* Sets a character's walk only if that changes it. */
void match_walk(rtk_world *world, rtk_id character, rtk_vec3 velocity);

#endif
