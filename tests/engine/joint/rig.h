/* Builds jointed things in doubles, and measures them. Any refused call fails the test. */
#ifndef RETICK_TESTS_JOINT_RIG_H
#define RETICK_TESTS_JOINT_RIG_H

#include <math.h>

#include <retick/engine.h>
#include <retick/fixed.h>
#include <retick/floats.h>

#include "tests/support/suite.h"

#define PI 3.14159265358979323846
#define GRAVITY 10.0

enum {
    GROUND = 1, /* the id of the shapeless static body that every rig starts with */
    RAGDOLL_BODIES = 10,
    RAGDOLL_JOINTS = RAGDOLL_BODIES - 1,
};

static inline fix16_t fix(double value) {
    return rtk_fix16_from_double(value);
}

static inline rtk_wide wide(double value) {
    return rtk_wide_from_double(value);
}

static inline double real(rtk_wide value) {
    return rtk_wide_to_double(value);
}

static inline rtk_vec3 vec(double x, double y, double z) {
    return rtk_vec3_from_doubles(x, y, z);
}

static inline rtk_wide3 wide3(double x, double y, double z) {
    return (rtk_wide3){wide(x), wide(y), wide(z)};
}

#define X_AXIS vec(1, 0, 0)
#define Y_AXIS vec(0, 1, 0)
#define Z_AXIS vec(0, 0, 1)
#define ORIGIN vec(0, 0, 0)

#define assert_near(value, expected, tolerance) ck_assert_double_eq_tol(value, expected, tolerance)

/* A world where nothing sleeps. */
rtk_world *new_rig(uint32_t hz, double gravity);
rtk_world *new_rig_from(rtk_world_def def, uint32_t hz, double gravity);
void allow_sleep(rtk_world *world);
void run_for(rtk_world *world, double seconds);

/* A new world, restored from a snapshot of this one. */
rtk_world *copy_of(const rtk_world *world);

rtk_id add_body(rtk_world *world, rtk_body_type type, rtk_shape_def shape, rtk_vec3 position,
                double mass);
rtk_id add_ball(rtk_world *world, double radius, rtk_vec3 position, double mass);
rtk_id add_cube(rtk_world *world, double half, rtk_vec3 position, double mass);

/* A dynamic body that touches nothing. */
rtk_id add_ghost(rtk_world *world, rtk_shape_def shape, rtk_vec3 position, double mass);

/* A floor whose top is at y = 0. */
void add_floor(rtk_world *world);

rtk_joint_def placed(const rtk_world *world, rtk_joint_kind kind, rtk_id a, rtk_id b,
                     rtk_vec3 anchor, rtk_vec3 axis);
rtk_joint_def spanned(const rtk_world *world, rtk_id a, rtk_id b, rtk_vec3 anchor_a,
                      rtk_vec3 anchor_b);
rtk_id add_joint(rtk_world *world, rtk_joint_def def);

/* A figure 1.7 m tall, standing on `feet`. */
void add_ragdoll(rtk_world *world, rtk_vec3 feet, rtk_id bodies[RAGDOLL_BODIES],
                 rtk_id joints[RAGDOLL_JOINTS]);

rtk_joint_def def_of(const rtk_world *world, rtk_id joint);
rtk_joint_state state_of(const rtk_world *world, rtk_id joint);
double position_of(const rtk_world *world, rtk_id joint);
double gap_of(const rtk_world *world, rtk_id joint); /* between its anchors */

rtk_body_properties properties_of(const rtk_world *world, rtk_id body);
rtk_pose pose_of(const rtk_world *world, rtk_id body);
rtk_vec3 velocity_of(const rtk_world *world, rtk_id body);
rtk_vec3 spin_of(const rtk_world *world, rtk_id body);
double speed_of(const rtk_world *world, rtk_id body);
bool sleeps(const rtk_world *world, rtk_id body);

/* Kinetic and potential, of a body whose principal axes are its own. */
double energy_of(const rtk_world *world, rtk_id body);

/* The mean period of a signal that `read` gives after each step, between its upward zeros. */
double period_of(rtk_world *world, rtk_id id, double (*read)(const rtk_world *, rtk_id),
                 double seconds);

#endif
