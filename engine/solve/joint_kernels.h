/* What the lane kernels for joints work on. See joint_lanes.h for which joints those are. */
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

/* Each of these three is made of rows of eight words, which the kernels gather. */

/* Where a body is now. A static one has no spin axes. */
typedef struct lane_pose {
    mat3 axes;
    vec3 travel;    /* Q7.24, since the start of the pass */
    mat3 spin_axes; /* those in which its spin is kept, each over its radius; Q9.22 */
    vec3 turned;    /* the angular travel that `rotation` includes */

    rtk_fine_quat rotation; /* of the mass frame, as `axes` is */
    uint32_t solver_index;
    uint32_t colors; /* that its joints have taken, one bit each */
    bool dynamic;
    bool tumbles;
    bool round;
    bool unused[5];
} lane_pose;

/* A joint's anchors. Impulses are as a contact's: times 1/mA + 1/mB, in 2^-28 m per substep. */
typedef struct lane_joint {
    vec3 arms[SIDES]; /* Q7.24, in the mass frames */
    unit share_a;
    uint32_t number; /* of the solver joint */

    vec3 offset;  /* Q7.24, from A's centre to B's at the start of the pass */
    vec3 impulse; /* in world axes */
    uint32_t poses[SIDES];

    vec3 force;         /* a result: the sum of the impulses */
    uint32_t turning;   /* the index of its lane_turning, or NO_TURNING */
    int32_t mass_ratio; /* Q1.30: its reduced mass over its record's unit of mass */
    int32_t mass_bits;  /* that unit */
    uint32_t bucket;
    int32_t unused;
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

/* What acts on a joint's rotation. An angle times `lever` is a length, and an angular impulse over
 * it is a linear one. */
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

    int32_t impulses[TURNING_ROWS];
    vec3 torque; /* a result, like `force` */
} lane_turning;

_Static_assert(sizeof(lane_pose) == 128 && sizeof(lane_joint) == 96 && sizeof(lane_turning) == 96,
               "they are whole rows");

/* Up to one joint for each lane, no two of which share a body. Spare lanes repeat the last one. */
typedef struct joint_batch {
    uint32_t first; /* in `order` */
    uint32_t rows;  /* where its working data lies, in units of BATCH_ALIGNMENT */
    uint16_t count;
    bool turning; /* all its joints have a lane_turning, or none has */
} joint_batch;

typedef struct lane_context {
    solver_velocity *velocities; /* copies, in the order of `poses` */
    lane_pose *poses;
    lane_joint *joints;
    lane_turning *turnings;
    const uint32_t *order; /* the joints, colour by colour */
    uint8_t *rows;
    softness stiffness;
    bool beyond_cache; /* the rows are so many that prefetching pays */
} lane_context;

typedef enum lane_stage {
    LANES_PREPARE,
    LANES_WARM_START,
    LANES_PUSH,  /* with the bias that removes errors */
    LANES_RELAX, /* at the new poses, without it */
    LANES_FINISH,
    LANE_STAGES
} lane_stage;

typedef void joint_kernel(const lane_context *context, const joint_batch *batches, uint32_t count);

typedef struct joint_kernels {
    size_t plain_size; /* of a batch's working data */
    size_t turning_size;
    joint_kernel *stages[LANE_STAGES];
} joint_kernels;

#endif
