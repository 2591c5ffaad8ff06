/* The engine's calls, with random arguments. Equal dice and equal states make the same call. */
#ifndef RETICK_TESTS_CALLS_H
#define RETICK_TESTS_CALLS_H

#include "tests/property/dice.h"

/* A call in progress. */
typedef struct call {
    rtk_world *world;
    dice d;
    uint64_t answers; /* a digest of all that the world has told it */
} call;

/* At most one change, and any number of readings. */
typedef rtk_status action(call *c);

typedef struct named_action {
    const char *name;
    action *act;
    uint32_t weight;
} named_action;

const named_action *any_action(dice *d);

/* Those that a test also asks for by name. */
action create_floor, create_body, create_character, create_joint, take_step;
action create_ragdoll, change_ragdoll;
action change_rules, take_shortcut, attach_wheels, drive_vehicle;
action read_body, read_joint, cast_ray, cast_shape, find_overlaps, draw_world;

/* A live one, unless there is none or the dice misbehave. */
rtk_id any_body(call *c);
rtk_id any_joint(call *c);

rtk_axis any_axis(call *c);

/* Adds to the answers. The bytes must hold no padding. */
void note_bytes(call *c, const void *bytes, size_t size);
#define note(c, value) note_bytes(c, &(value), sizeof(value))

#endif
