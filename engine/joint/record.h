/* A joint's definition. What the step finds is in result.h. */
#ifndef RETICK_ENGINE_JOINT_RECORD_H
#define RETICK_ENGINE_JOINT_RECORD_H

#include <retick/joint.h>

#include "engine/state/records.h"

#define MAX_JOINT_FORCE (INT64_C(1) << (40 + FIX16_BITS))

/* The ranges of a spring, as fix16_t. */
enum {
    MIN_SPRING_HERTZ = (1 << FIX16_BITS) / 20,
    MAX_SPRING_HERTZ = 120 << FIX16_BITS,
    MAX_DAMPING_RATIO = 100 << FIX16_BITS,
};

/* One axis of a general joint. */
typedef struct axis_record {
    rtk_wide motor_force;
    rtk_wide spring_force;
    uint32_t limited;
    fix16_t lower;
    fix16_t upper;
    fix16_t motor_speed;
    fix16_t spring_hertz;
    fix16_t spring_damping_ratio;
    fix16_t spring_rest;
    uint32_t spare; /* zero */
} axis_record;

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
    rtk_wide spring_force;
    rtk_quat target;
    fix16_t ratio;
    uint32_t count_turns;
    int32_t quarter_turns; /* the nearest count to the hinge's angle, which the step keeps */
    uint32_t axis_count;   /* RTK_JOINT_AXES for a general joint, and otherwise 0 */
    axis_record axes[];
} joint_record;

_Static_assert(sizeof(joint_record) == 184 && sizeof(axis_record) == 48, "no record has padding");

extern const struct record_description rtk_joint_description;

static inline uint32_t axis_count_of(uint32_t kind) {
    return kind == RTK_JOINT_GENERAL ? RTK_JOINT_AXES : 0;
}

static inline size_t joint_size(uint32_t axis_count) {
    return sizeof(joint_record) + axis_count * sizeof(axis_record);
}

/* A ball joint that only holds its anchors together. */
static inline bool is_pivot(const joint_record *joint) {
    return joint->kind == RTK_JOINT_BALL && !joint->limited && joint->cone == 0 &&
           joint->motor_force == 0 && joint->spring_hertz == 0;
}

static inline bool has_target(const joint_record *joint) {
    return joint->kind == RTK_JOINT_BALL && !quat_is_zero(joint->target);
}

static inline bool counts_turns(const joint_record *joint) {
    return joint->kind == RTK_JOINT_HINGE && joint->count_turns != 0;
}

/* The limit, motor and spring on a joint's position, in the form of a general joint's axis. */
static inline axis_record position_axis(const joint_record *joint) {
    return (axis_record){.motor_force = joint->motor_force,
                         .spring_force = joint->spring_force,
                         .limited = joint->limited,
                         .lower = joint->lower,
                         .upper = joint->upper,
                         .motor_speed = joint->motor_speed,
                         .spring_hertz = joint->spring_hertz,
                         .spring_damping_ratio = joint->spring_damping_ratio,
                         .spring_rest = joint->spring_rest};
}

/* Checks a record against the valid ranges. Whether its bodies exist is left to the caller. */
rtk_status rtk_joint_check(const joint_record *joint);

#endif
