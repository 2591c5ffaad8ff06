/* What the lane kernels for joints work on. See joint_lanes.h for which joints those are.
 *
 * The structs that the kernels gather are made of rows of eight words. Impulses are as a contact's:
 * times 1/mA + 1/mB, in 2^-28 m per substep. */
#ifndef RETICK_ENGINE_SOLVE_JOINT_KERNELS_H
#define RETICK_ENGINE_SOLVE_JOINT_KERNELS_H

#include "engine/solve/body.h"

enum {
    /* The most error that one substep removes, so that a joint torn apart comes back gently. */
    MAX_LINEAR_CORRECTION = FINE_ONE / 64,
    MAX_ANGULAR_CORRECTION = FINE_ONE / 16,

    SUM_SHIFT = 3, /* a sum of impulses over a pass is divided by 2^this */
    MAX_LANE_IMPULSE = 1 << 28,
};

/* Where a body is now. The lanes take a round body's spin to be in the world's axes, and any
 * other's in its own as they turn. A static body has no spin axes. */
typedef struct lane_pose {
    mat3 axes;
    vec3 position;  /* Q7.24; it wraps, and only differences are used */
    vec3 turned;    /* the angular travel that `rotation` includes */
    mat3 spin_axes; /* those in which its spin is kept, each over its radius; Q9.22 */

    rtk_fine_quat rotation; /* of the mass frame, as `axes` is */
    vec3 inverse_radii;     /* Q9.22 */
    int32_t round;          /* a mask */
} lane_pose;

/* What goes with a pose, and is not gathered. */
typedef struct lane_body {
    uint32_t solver_index;
    uint16_t colors; /* that its joints have taken, one bit each */
    bool dynamic;
} lane_body;

/* All the joints of a batch have one form. */
typedef enum lane_form {
    FORM_BALLS,   /* a pivot, each of whose bodies is round or static */
    FORM_PIVOT,   /* any other */
    FORM_TURNING, /* it resists turning, as all of a figure's do, and none of a net's */
    LANE_FORMS
} lane_form;

/* All that follows from a joint's definition and its bodies' masses. It is kept until one of those
 * changes, and joints that are alike may share it. */
typedef struct lane_joint {
    vec3 arms[SIDES]; /* Q7.24, in the mass frames */
    unit share_a;
    uint32_t turning; /* the index of its lane_turning, or NO_TURNING */

    int64_t inverse_ratio; /* 1 / mass_ratio, with as many fractional bits */
    int64_t force_scale;   /* from a sum of impulses to a force, with ANCHOR_BITS */
    int32_t mass_ratio;    /* Q1.30: its reduced mass over its result's unit of mass */
    int32_t reach;         /* Q7.24: about the sum of its arms' lengths */
    int32_t most_pull;     /* the impulse up to which it is stable */
    bool suits;            /* a figure if it resists turning, and otherwise a net */
    uint8_t sort;          /* a lane_form, or SORT_HINGE */
    uint8_t unused[2];
} lane_joint;

#define NO_TURNING UINT32_MAX

/* The ways of turning that a joint can resist. */
typedef enum turning_row {
    TURN_TWIST,
    TURN_Y, /* about A's y: a hinge's lock, or a ball joint's friction */
    TURN_Z,
    TURN_CONE,
    TURNING_AXES,
    TURN_LIMIT = TURNING_AXES, /* about the twist's axis too */
    TURNING_ROWS
} turning_row;

/* The part of a lane_joint that acts on its rotation. An angle times `lever` is a length, and an
 * angular impulse over it is a linear one. */
typedef struct lane_turning {
    rtk_fine_quat frames[SIDES]; /* in the mass frames; B's is turned to the middle of the limit */

    int32_t lever;        /* Q7.24: the least radius of gyration */
    int32_t hinge;        /* a mask */
    int32_t friction;     /* the greatest impulse */
    int32_t limit_sine;   /* Q1.30, of a quarter of the limit's range */
    int32_t limit_cosine; /* likewise; 0 if there is no limit */
    unit cone_cosine;
    unit cone_cosecant;    /* 0 if there is no cone */
    int32_t inverse_lever; /* Q9.22 */
} lane_turning;

/* A joint in this pass. */
typedef struct lane_member {
    vec3 impulse; /* in world axes */
    union {
        struct {
            uint32_t poses[SIDES];
            uint32_t bucket;
        } before;
        vec3 force; /* after the pass: the sum of the impulses */
    };
    uint32_t joint;  /* its lane_joint */
    uint32_t number; /* its solver_joint */
} lane_member;

/* How far a figure's joint has given. */
typedef struct lane_strain {
    int32_t gap;  /* Q7.24: between its anchors, or up to 16% more */
    int32_t bend; /* beyond a limit or off a hinge's axis, in radians times `radian` */
    int32_t radian;
} lane_strain;

/* Goes with a member that resists turning. */
typedef struct turning_member {
    int32_t impulses[TURNING_ROWS];
    union {
        lane_strain strain; /* after the substeps */
        vec3 torque;        /* after the pass, like the force */
    };
} turning_member;

_Static_assert(sizeof(lane_pose) == 128 && sizeof(lane_joint) == 64 && sizeof(lane_turning) == 64 &&
                   sizeof(lane_member) == 32 && sizeof(turning_member) == 32,
               "they are whole rows");

/* Up to one joint for each lane, no two of which share a body. Spare lanes repeat the last one. */
typedef struct joint_batch {
    uint32_t first; /* in `order` */
    uint32_t rows;  /* where its working data lies, in units of BATCH_ALIGNMENT */
    uint16_t count;
    uint8_t form;
} joint_batch;

typedef struct lane_context {
    solver_body *solver_bodies;
    const lane_body *bodies;
    lane_pose *poses;            /* by body */
    solver_velocity *velocities; /* by body: copies, which lie close together */
    const lane_joint *joints;
    const lane_turning *turnings;
    lane_member *members;
    turning_member *turning_members; /* by member */
    const uint32_t *order;           /* the members, colour by colour */
    uint8_t *rows;
    softness spring;   /* of a net's joints */
    bool beyond_cache; /* the rows are so many that prefetching pays */
} lane_context;

typedef enum lane_stage {
    LANES_PREPARE,
    LANES_WARM_START,
    LANES_PUSH,
    LANES_CORRECT, /* a figure's move */
    LANES_RELAX,   /* at the new poses */
    LANES_MEASURE, /* a figure's strain */
    LANES_FINISH,
    LANE_STAGES
} lane_stage;

typedef enum lane_body_stage {
    LANES_TAKE_VELOCITIES,
    LANES_TAKE_MOVES, /* in place of the velocities */
    LANES_RETURN_MOVES,
    LANES_FOLLOW_MOVE, /* and take the velocities */
    LANES_RETURN_VELOCITIES,
    LANE_BODY_STAGES
} lane_body_stage;

typedef void joint_kernel(const lane_context *context, const joint_batch *batches, uint32_t count);
typedef void lane_body_kernel(const lane_context *context, uint32_t first, uint32_t end);

typedef struct joint_kernels {
    size_t sizes[LANE_FORMS]; /* of a batch's working data */
    joint_kernel *stages[LANE_STAGES];
    lane_body_kernel *body_stages[LANE_BODY_STAGES];
} joint_kernels;

#endif
