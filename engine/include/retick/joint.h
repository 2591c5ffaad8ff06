/* Joints between two bodies.
 *
 * A joint has a frame on each body. A frame's origin is its anchor, and its x is the joint's axis.
 * Limits, motors and springs act on the joint's position, which is an angle in radians or a length
 * in metres as its kind says. Every call here gives RTK_UNKNOWN_JOINT for a dead id. A change wakes
 * both bodies. */
#ifndef RETICK_JOINT_H
#define RETICK_JOINT_H

#include <retick/body.h>

typedef enum rtk_joint_kind {
    RTK_JOINT_BALL,     /* the anchors meet; the position is B's twist about the axis */
    RTK_JOINT_HINGE,    /* the axes meet too; the position is B's angle about the axis */
    RTK_JOINT_SLIDER,   /* the frames stay parallel; the position is B's offset along the axis */
    RTK_JOINT_DISTANCE, /* the position is the distance between the anchors */
    RTK_JOINT_WELD,     /* the frames meet; it has no position, limit, motor or spring */
    RTK_JOINT_GENERAL,  /* holds nothing until its six axes are set; it has no position either */
    RTK_JOINT_GEAR      /* B spins about its axis at `ratio` times A's spin; no position */
} rtk_joint_kind;

/* Angles lie within -pi to pi, unless a hinge counts turns, and a distance is not negative. Equal
 * bounds lock the position. So a distance joint is a rod if they are equal, and a rope if `lower`
 * is 0. */
typedef struct rtk_joint_limit {
    fix16_t lower;
    fix16_t upper;
    bool enabled;
} rtk_joint_limit;

/* At speed 0 a motor is friction. On a ball joint it also resists swing, with the same torque. */
typedef struct rtk_joint_motor {
    rtk_wide max_force; /* a torque if the position is an angle; 0 is no motor */
    fix16_t speed;      /* per second, at most RTK_MAX_SPEED either way */
} rtk_joint_motor;

/* The frequency is that of the two bodies alone, whatever their masses. On a ball joint the spring
 * also draws the axes together. */
typedef struct rtk_joint_spring {
    fix16_t hertz;         /* 0.05 to 120, or 0 for no spring */
    fix16_t damping_ratio; /* 0 to 100; 1 is critical */
    fix16_t rest;          /* the position that it draws towards, in the range of a limit */
} rtk_joint_spring;

/* All is zero or false by default, but for the owner and the frames' rotations. */
typedef struct rtk_joint_def {
    rtk_id id; /* 0 takes the next id of the owner */
    rtk_id body_a;
    rtk_id body_b;
    uint64_t tag; /* the game's */
    rtk_joint_kind kind;
    rtk_seat owner;   /* (RTK_NO_SEAT) */
    rtk_pose frame_a; /* on body A; within 64 m of its origin on each axis, unless it is static */
    rtk_pose frame_b; /* likewise on body B */
    rtk_joint_limit limit;
    rtk_joint_motor motor;
    rtk_joint_spring spring;
    fix16_t cone; /* how far a ball or general joint's axes may swing apart, up to pi; 0 is free */
    rtk_wide break_force;  /* a greater reaction removes the joint, with an event; 0 is never */
    rtk_wide break_torque; /* likewise */
    bool collide;          /* the two bodies still collide with each other */

    /* The most that the spring gives: a torque, about each axis, if the position is an angle. 0 is
     * no bound. */
    rtk_wide max_spring_force;

    /* Unless it is all zero, a ball joint's spring draws B's frame to this rotation in A's frame.
     * `spring.rest` is then not used. Limits stay where they are. */
    rtk_quat target;

    /* Of a gear: from 1/64 to 64 either way. Two wheels that mesh, with their axes pointing the
     * same way, have a negative ratio. */
    fix16_t ratio;

    /* A hinge's position goes on past half a turn. Its limits and its spring's rest may then be up
     * to 32,000 radians either way. */
    bool count_turns;
} rtk_joint_def;

/* The six ways in which B's frame can move in A's. */
typedef enum rtk_axis {
    RTK_AXIS_X, /* B's anchor along A's axes, in metres */
    RTK_AXIS_Y,
    RTK_AXIS_Z,
    RTK_AXIS_TWIST,   /* B's angle about the x axis, as on a ball joint */
    RTK_AXIS_SWING_Y, /* the turn that takes A's x axis to B's: its parts about A's y and z */
    RTK_AXIS_SWING_Z
} rtk_axis;

#define RTK_JOINT_AXES 6

/* What acts on one axis of a general joint. All zero leaves it free, and a limit with equal bounds
 * locks it. */
typedef struct rtk_joint_axis {
    rtk_joint_limit limit;
    rtk_joint_motor motor;
    rtk_joint_spring spring;
    rtk_wide max_spring_force; /* a torque on an angle; 0 is no bound */
    uint64_t reserved[2];
} rtk_joint_axis;

/* The reaction is the mean over the last step (its last 1/60 s, at rates below 60 Hz) of all that
 * the joint did to body B, limits, motor and spring included. A sleeping joint keeps it. */
typedef struct rtk_joint_state {
    rtk_wide3 force;   /* in world axes, at B's anchor */
    rtk_wide3 torque;  /* in world axes, about B's anchor */
    rtk_vec3 anchor_a; /* in the world */
    rtk_vec3 anchor_b;
    fix16_t position; /* an angle is from -pi to pi, unless it counts turns; it saturates */
    fix16_t speed;    /* of the position, per second */
    fix16_t swing;    /* the angle between the two axes */
    int64_t turns;    /* of a hinge that counts them, to the nearest whole one */
    uint64_t reserved[1];
} rtk_joint_state;

/* A ball joint with no bodies yet, and no limit, motor or spring. */
RTK_API rtk_joint_def rtk_joint_defaults(void);

/* Sets both frames of `def` from a point and an axis in the world, as its two bodies stand now, so
 * that the joint's position is 0. The axis may have any length; zero gives RTK_BAD_DIRECTION.
 * RTK_UNKNOWN_BODY unless `def` names two bodies. */
RTK_API rtk_status rtk_joint_place(const rtk_world *world, rtk_vec3 anchor, rtk_vec3 axis,
                                   rtk_joint_def *def);

/* Makes `def` a rod between two points in the world, as its two bodies stand now: sets its kind,
 * frames, limit and the spring's rest length. For a rope, then set `limit.lower` to 0. For a
 * spring, clear `limit.enabled` and set `spring.hertz`. RTK_UNKNOWN_BODY as above, and
 * RTK_BAD_JOINT_LIMITS for a length over RTK_WORLD_EXTENT. */
RTK_API rtk_status rtk_joint_span(const rtk_world *world, rtk_vec3 anchor_a, rtk_vec3 anchor_b,
                                  rtk_joint_def *def);

/* Makes `def` a gear between two bodies that other joints hold on their axles: sets its kind, and
 * its frames from a point on each axle and that axle's direction in the world. Set `ratio` too. It
 * fails as rtk_joint_place() does. */
RTK_API rtk_status rtk_joint_place_gear(const rtk_world *world, rtk_vec3 anchor_a, rtk_vec3 axis_a,
                                        rtk_vec3 anchor_b, rtk_vec3 axis_b, rtk_joint_def *def);

/* The bodies may be of any type; the joint acts while both are enabled and one is dynamic. `id` may
 * be null. Fails with RTK_UNKNOWN_BODY, RTK_BAD_JOINT_BODIES if they are the same,
 * RTK_BAD_JOINT_LIMITS or RTK_BAD_JOINT_SETTING for a value out of range, RTK_ID_IN_USE, or
 * RTK_LIMIT_REACHED beyond RTK_MAX_JOINTS. */
RTK_API rtk_status rtk_joint_create(rtk_world *world, const rtk_joint_def *def, rtk_id *id);

/* Removes the joint. Destroying either body does so too. */
RTK_API rtk_status rtk_joint_destroy(rtk_world *world, rtk_id id);

/* Whether the id names a joint. One that broke is gone. */
RTK_API bool rtk_joint_exists(const rtk_world *world, rtk_id id);

/* Returns how many joints there are. Writes the lowest `capacity` of their ids, in order. */
RTK_API uint32_t rtk_world_joints(const rtk_world *world, rtk_id *ids, uint32_t capacity);

/* Gives the definition as it was set, with the joint's id. */
RTK_API rtk_status rtk_joint_get(const rtk_world *world, rtk_id id, rtk_joint_def *def);

/* Changes anything but the kind and the bodies, which must stay (RTK_BAD_JOINT_SETTING and
 * RTK_BAD_JOINT_BODIES); `def->id` is ignored. Writing back what was read wakes nothing. */
RTK_API rtk_status rtk_joint_set(rtk_world *world, rtk_id id, const rtk_joint_def *def);

/* Where the joint stands now, and the load that it bore in the last step. */
RTK_API rtk_status rtk_joint_get_state(const rtk_world *world, rtk_id id, rtk_joint_state *state);

/* What acts on one axis of a general joint. RTK_BAD_JOINT_SETTING for any other kind. */
RTK_API rtk_status rtk_joint_get_axis(const rtk_world *world, rtk_id id, rtk_axis axis,
                                      rtk_joint_axis *settings);

/* Changes it. The ranges and the statuses are those of rtk_joint_set(), which leaves the axes as
 * they are. Writing back what was read wakes nothing. */
RTK_API rtk_status rtk_joint_set_axis(rtk_world *world, rtk_id id, rtk_axis axis,
                                      const rtk_joint_axis *settings);

/* Where a joint of any kind stands on one axis, and its speed along it. Either may be null. */
RTK_API rtk_status rtk_joint_measure_axis(const rtk_world *world, rtk_id id, rtk_axis axis,
                                          fix16_t *position, fix16_t *speed);

#endif
