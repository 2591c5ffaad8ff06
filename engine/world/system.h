/* A system is a feature that is built on bodies, such as characters or sensors. It has a kind of
 * record, keyed by a body's id, and hooks that the world and the step call. They know no system by
 * name: engine/systems/systems.c lists them. */
#ifndef RETICK_ENGINE_WORLD_SYSTEM_H
#define RETICK_ENGINE_WORLD_SYSTEM_H

#include <retick/draw.h>

#include "engine/state/describe.h"

/* When, within a step, a system may act. */
typedef enum system_stage {
    BEFORE_PASSES,   /* to set velocities and forces */
    AFTER_EACH_PASS, /* to see how the bodies moved */
    AFTER_PASSES,    /* to report events */
    SYSTEM_STAGES
} system_stage;

/* Any hook may be null. Those that return a bool run within a transaction, and return false if
 * memory runs out. */
typedef struct world_system {
    record_kind kind;
    const record_description *description;

    /* The index is in sync before each, and must be after it. */
    bool (*stages[SYSTEM_STAGES])(rtk_world *world);

    /* These are called only for a body that has a record of the system's kind. */
    bool (*body_destroyed)(rtk_world *world, rtk_id id);
    bool (*body_teleported)(rtk_world *world, rtk_id id);

    void (*draw)(const rtk_world *world, const rtk_drawer *drawer);

    /* Frees what the system keeps in the world's `system_memory`. */
    void (*release)(rtk_world *world);
} world_system;

/* Visits the systems of a list that ends with a null. */
#define FOR_EACH_SYSTEM(each, list)                                                                \
    for (const world_system *const *next_ = (list), *(each) = *next_; (each) != NULL;              \
         (each) = *++next_)

/* Each calls one hook of all the world's systems. */
bool rtk_run_systems(rtk_world *world, system_stage stage);
bool rtk_notify_destroyed(rtk_world *world, rtk_id id);
bool rtk_notify_teleported(rtk_world *world, rtk_id id);

#endif
