/* Makes and measures humanoids, in doubles. Every call asserts that it worked. */
#ifndef RETICK_TESTS_RAGDOLL_DOLL_H
#define RETICK_TESTS_RAGDOLL_DOLL_H

#include "tests/engine/lab.h"

#define PI 3.14159265358979323846
#define DEGREE (PI / 180)
#define LENGTH_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

enum {
    BONES = RTK_HUMANOID_BONES
};

typedef struct posture {
    rtk_pose bones[BONES];
} posture;

static inline double real(rtk_wide value) {
    return rtk_wide_to_double(value);
}

static inline rtk_vec3 vec(double x, double y, double z) {
    return rtk_vec3_from_doubles(x, y, z);
}

static inline rtk_quat turn_about(double x, double y, double z, double angle) {
    return rtk_quat_from_axis_angle(vec(x, y, z), rtk_fix16_from_double(angle));
}

/* From the keys of a `ragdoll` line, formatted as by printf. */
#define add_doll(world, ...) ((rtk_ragdoll){add_bodies(world, "ragdoll " __VA_ARGS__), BONES})

posture posture_of(const rtk_world *world, rtk_ragdoll doll);

/* Turns a bone, and all that hangs from it, about its joint. */
void bend(posture *pose, uint32_t bone, rtk_quat turn);

/* The angle between two rotations. */
double angle_between(rtk_quat a, rtk_quat b);

rtk_joint_state joint_state_of(const rtk_world *world, rtk_ragdoll doll, uint32_t bone);

/* The sum of the gaps between the joints' anchors. */
double gaps_of(const rtk_world *world, rtk_ragdoll doll);

/* The greatest angle by which any joint is beyond its limit, its cone or its hinge's axis. */
double overbend_of(const rtk_world *world, rtk_ragdoll doll);

typedef struct totals {
    double mass;
    double energy; /* kinetic, and potential above y = 0 */
    triple center;
    triple velocity;
    bool asleep;
} totals;

totals totals_of(const rtk_world *world, rtk_ragdoll doll);

#endif
