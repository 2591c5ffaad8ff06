/* A joint's record. */
#ifndef RETICK_ENGINE_JOINT_RECORD_H
#define RETICK_ENGINE_JOINT_RECORD_H

#include <retick/joint.h>

#include "engine/state/records.h"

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

/* The solver's warm start: the impulses of one substep times 1/mA + 1/mB, in 2^-28 m per substep.
 * An angular impulse is also divided by the joint's lever. */
typedef struct joint_impulses {
    rtk_fine3 linear;  /* of the locked rows, in world axes */
    rtk_fine3 angular; /* likewise */
    int64_t drives[DRIVE_KINDS];
} joint_impulses;

#define MAX_JOINT_IMPULSE (INT64_C(1) << 42)
#define MAX_JOINT_FORCE (INT64_C(1) << (40 + FIX16_BITS))

/* The frames are as given, in body coordinates, so they outlast a change of mass or shape. */
typedef struct joint_record {
    joint_link link;
    rtk_pose frame_a;
    rtk_pose frame_b;
    uint16_t kind; /* rtk_joint_kind */
    uint16_t limited;
    fix16_t lower;
    fix16_t upper;
    fix16_t cone;
    fix16_t spring_hertz;
    fix16_t spring_damping_ratio;
    fix16_t spring_rest;
    fix16_t motor_speed;
    rtk_wide motor_force;
    rtk_wide break_force;
    rtk_wide break_torque;

    /* The step writes the rest. */
    rtk_wide3 force; /* the reaction */
    rtk_wide3 torque;
    joint_impulses impulses;
} joint_record;

_Static_assert(sizeof(joint_record) == 304, "a record has no padding");

/* Checks a record against the envelope. Whether its bodies exist is left to the caller. */
rtk_status rtk_joint_check(const joint_record *joint);

#endif
