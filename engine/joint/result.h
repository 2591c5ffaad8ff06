/* What a step leaves of a joint: its reaction, and the solver's warm start. It is a record apart
 * from the joint's definition, so that history pays only for what changes. A joint that was never
 * solved has none, which stands for all zero. */
#ifndef RETICK_ENGINE_JOINT_RESULT_H
#define RETICK_ENGINE_JOINT_RESULT_H

#include "engine/joint/record.h"

/* What may act along the ways that a joint leaves free. */
typedef enum drive_kind {
    DRIVE_SPRING,
    DRIVE_SPRING_Y, /* a ball joint's swing about A's y */
    DRIVE_SPRING_Z,
    DRIVE_MOTOR,
    DRIVE_MOTOR_Y,
    DRIVE_MOTOR_Z,
    DRIVE_CONE,
    DRIVE_LIMIT,
    DRIVE_KINDS
} drive_kind;

enum {
    GEAR_SLIP = 0, /* in place of a drive, a gear keeps how far B is ahead, as an rtk_fine angle */

    /* An impulse is that of one substep, in metres (or square metres) per substep with this many
     * fractional bits, times a unit of mass that is near the lighter body's. */
    JOINT_IMPULSE_BITS = 38,
};

#define MAX_JOINT_IMPULSE (INT64_C(1) << 59)

/* This is all that a pivot needs. For any other joint, a joint_extras follows. */
typedef struct joint_result {
    rtk_wide3 force;
    rtk_fine3 linear; /* the impulses of the locks: in world axes, or on a slider in A's */
    uint32_t has_extras;
    uint32_t unused;
} joint_result;

typedef struct axis_impulses {
    int64_t limit, motor, spring;
} axis_impulses;

typedef struct joint_extras {
    rtk_wide3 torque;
    rtk_fine3 angular; /* the impulses of the locks, in A's axes */
    int64_t drives[DRIVE_KINDS];
    uint32_t axis_count;
    uint32_t sags; /* a count, in a figure's first joint; see joint_lanes_strain.c */
    axis_impulses axes[];
} joint_extras;

_Static_assert(sizeof(joint_result) == 56 && sizeof(joint_extras) == 120, "no record has padding");

enum {
    LARGEST_JOINT_RESULT =
        sizeof(joint_result) + sizeof(joint_extras) + RTK_JOINT_AXES * sizeof(axis_impulses)
};

extern const struct record_description rtk_joint_result_description;

static inline joint_extras *extras_of(const joint_result *result) {
    return (joint_extras *)(void *)(result + 1);
}

static inline rtk_wide3 torque_of(const joint_result *result) {
    return result->has_extras ? extras_of(result)->torque : (rtk_wide3){0, 0, 0};
}

static inline size_t result_size(const joint_record *joint) {
    size_t extras = sizeof(joint_extras) + joint->axis_count * sizeof(axis_impulses);
    return sizeof(joint_result) + (is_pivot(joint) ? 0 : extras);
}

/* Fills a block of result_size() with as much of the last result as the joint still has use for. */
void rtk_renew_result(joint_result *next, const joint_result *last, const joint_record *joint);

#endif
