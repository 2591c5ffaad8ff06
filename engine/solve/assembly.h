/* An assembly: dynamic bodies that joints connect, with those joints. It is solved directly, so a
 * load passes through any number of joints at once, whatever the masses (Baraff, "Linear-time
 * dynamics using Lagrange multipliers", 1996). docs/joints.md explains the method.
 *
 * Each way in which a joint holds or drives its bodies is a row, with a Jacobian J. The impulses p
 * that give the rows their speeds solve (J M^-1 J^T + C) p = b, where C is a row's compliance.
 *
 * Contacts may be rows too (assembly_contacts.h). The assemblies and other bodies that those
 * connect then share one matrix, and one `assembly`.
 *
 * Number formats. Velocities are weighted by the root of their mass, and Jacobians by its inverse,
 * which makes M the identity. Each row is then scaled by a power of two to a length just below 1,
 * so the matrix is one of fractions. Impulses are in the units of the joint's record. */
#ifndef RETICK_ENGINE_SOLVE_ASSEMBLY_H
#define RETICK_ENGINE_SOLVE_ASSEMBLY_H

#include "engine/solve/cholesky.h"
#include "engine/solve/joint.h"

enum {
    FREEDOMS = 6, /* of a body: three linear, then three angular */
    FIRST_ANGULAR = 3,
    MAX_JOINT_ROWS = 3 * RTK_JOINT_AXES + 1, /* a limit, motor and spring on each, and a cone */

    ROOT_BITS = 18,                        /* the root of a mass */
    WEIGHTED_BITS = FINE_BITS + ROOT_BITS, /* a velocity times that */
    WEIGHT_BITS = 44,                      /* the inverse root of a mass or a moment of inertia */
    INERTIA_BITS = 36,                     /* a moment of inertia, in kg m^2 */
    SPRING_BITS = 26,

    SPEED_SLOP = 64,              /* 57 micrometres a second, which rounding can explain */
    LIMIT_SLOP = FINE_ONE / 2048, /* within this of a bound, a row is at it */
    MAX_DRIFT = FINE_ONE,         /* of a row in a substep, as far as it is foreseen */
};

#define NO_INDEX UINT32_MAX

/* A body of an assembly, or the static or kinematic end of one of its joints. */
typedef struct assembly_body {
    solver_body *solver;
    const body_record *record;
    uint32_t slot;
    bool dynamic;
    bool anchored; /* its joints lead to a static or kinematic body */
    bool tumbles;  /* see assembly_turning.c */
    uint32_t ball_joints;
    uint32_t shares; /* how many nodes it is split into */

    mass_pose pose;
    mass_pose foreseen;       /* at the end of the substep */
    solver_velocity followed; /* the travel that `pose` includes */
    solver_velocity offset;   /* what this substep's impacts add to its travel */

    /* Under load a body has more inertia than its own, as if it were coupled to a flywheel. */
    bool loaded;
    int64_t least_inertia;   /* its own */
    int64_t stiffness;       /* geometric: what its inertia should be, for the loads on it */
    rtk_wide rope_stiffness; /* likewise for its mass */
    int64_t last_stiffness;  /* both as the last substep ended */
    rtk_wide last_rope_stiffness;
    int64_t fitted_stiffness; /* the least inertia that it has now */
    rtk_wide mass[FREEDOMS];  /* with the flywheel; a moment of inertia over the radius squared */
    rtk_wide held_mass[FREEDOMS];
    int32_t flywheel[FREEDOMS]; /* its velocity */

    int64_t root[FREEDOMS]; /* of one share's mass */
    int64_t inverse_root[FREEDOMS];
    int64_t weight[FREEDOMS]; /* from a Jacobian's entries to weighted ones */
    int64_t change[FREEDOMS]; /* working room */
    unit ratios[FREEDOMS];    /* by which new masses scale its nodes */
    rtk_fine trusted_turn;
    int32_t correction[FREEDOMS]; /* the part of this substep's velocity that removes errors */
    int32_t carried[FREEDOMS];    /* what has become of that after the move */
} assembly_body;

/* A body, or an equal share of one. Joints that meet at a node are coupled in the matrix. */
typedef struct assembly_node {
    int64_t velocity[FREEDOMS]; /* weighted */
    uint32_t body;
    uint32_t share; /* how many of the body's nodes come before it */
} assembly_node;

/* What a row measures. The first six are those of rtk_axis. */
typedef enum row_coordinate {
    ROW_GAP = RTK_JOINT_AXES, /* from anchor to anchor, along each of the world's three axes */
    ROW_DISTANCE = ROW_GAP + 3,
    ROW_SURFACE, /* any row of a contact */
    ROW_GEAR,
    ROW_CONE,
    ROW_TURN,                /* B's small rotation, about each of A's three axes */
    ROW_LEAN = ROW_TURN + 3, /* of B's x axis, about A's y and z */
    ROW_AIM = ROW_LEAN + 2,  /* B's rotation from the target, about each of its three axes */
} row_coordinate;

static inline bool measures_angle(int id) {
    return within(id, RTK_AXIS_TWIST, RTK_AXIS_SWING_Z) || id >= ROW_GEAR;
}

typedef enum row_role {
    ROW_LOCK,
    ROW_LIMIT,
    ROW_MOTOR,
    ROW_SPRING,
    ROW_POINT, /* these two are a contact's */
    ROW_FRICTION,
} row_role;

/* Lengths and angles are rtk_fine, and speeds are those per substep. */
typedef struct joint_row {
    long_unit jacobian[SIDES][FREEDOMS]; /* weighted, and divided by 2^exponent */
    long_unit softness;                  /* the square of `give`, likewise */
    long_unit compliance;                /* all that is added to its diagonal */
    int exponent;

    uint8_t coordinate;
    uint8_t role;
    bool active; /* the matrix solves for its impulse; otherwise that is at a bound */
    bool passed; /* a limit that is so far passed that it acts as a lock */
    bool waits;  /* a point that may not push in this stage */
    int side;    /* of an active limit: 1 at the lower bound, -1 at the upper */

    rtk_fine lower; /* both are a lock's or a spring's rest, and a motor eases off at them */
    rtk_fine upper;
    rtk_fine speed;  /* that a motor, a spring or a point wants */
    unit rate;       /* of a spring */
    int64_t give;    /* the root of its compliance, as a weight */
    int64_t most;    /* impulse, either way */
    int64_t *stored; /* its impulse in the joint's result */

    rtk_fine value;
    rtk_fine foreseen;    /* its value at the end of the substep */
    rtk_fine aim;         /* the error that it should have by then */
    vec3 push;            /* the force on B of a unit impulse, in the world; Q7.24 */
    vec3 twist[SIDES];    /* and its torque on each body, about the anchor */
    rtk_fine outer_speed; /* what kinematic bodies and conveyors add to its speed */

    int64_t impulse;
    int64_t relaxed;    /* the impulse at which its compliance is not strained */
    int64_t correction; /* what this substep adds, to remove its error */
} joint_row;

/* What the joints of a loop carry. They give a little under it. */
typedef struct loop_load {
    rtk_wide mass;
    rtk_fine reach; /* how far from the loop that mass may be */
    rtk_fine size;  /* of the loop's largest link */
} loop_load;

/* One column of the matrix: a joint, a contact, or the weld between two shares of a body. */
typedef struct assembly_joint {
    solver_joint *source;             /* null unless it is a joint */
    struct assembly_contact *contact; /* null unless it is a contact */
    uint32_t nodes[SIDES];
    joint_row *rows;
    uint32_t row_count;
    uint8_t active[MAX_JOINT_ROWS]; /* the rows that the column's unknowns stand for */
    int mass_bits;
    bool only_locks; /* so its rows are always active */
    bool turns;      /* its rows need the frames' rotations */
    bool rigid;      /* all the joints of its assembly are welds */

    vec3 surface_slip; /* of a contact with a conveyor: what that adds to B's velocity against A */
    loop_load loop;    /* all zero unless it is part of one */

    local_frame frames[SIDES];
    vec3 arms[SIDES]; /* from each centre to where the joint acts; Q7.24 */
    int32_t arm_lengths[SIDES];
    rtk_fine angle; /* near which its twist is taken */
    rtk_fine3 pull; /* its rows' impulses on B, in world axes */
    rtk_fine3 twist;
    rtk_fine3 force; /* the sums of those over the pass */
    rtk_fine3 torque;
} assembly_joint;

typedef struct assembly {
    assembly_body *bodies;
    assembly_node *nodes;
    assembly_joint *joints;
    uint32_t body_count;
    uint32_t node_count;
    uint32_t joint_count;
    uint32_t first_contact; /* no earlier column is a contact */
    uint32_t row_count;
    uint32_t block_count;
    uint32_t entry_count;
    block_matrix matrix;
    rtk_wide mass;
    int64_t energy; /* at the start of the pass, if it has contacts; see rtk_assembly_energy() */
    uint32_t web_steps; /* see assembly_web.c */
    bool has_loops;
    bool cut;      /* its loops are closed by iteration; see assembly_plan.c */
    bool factored; /* the matrix is that of the present rows */
    bool violent;  /* this substep's correction took several steps */
} assembly;

static ALWAYS_INLINE int64_t freedom_dot(const int64_t values[FREEDOMS],
                                         const long_unit ratios[FREEDOMS]) {
    int64_t sum = 0;
    UNROLLED
    for (int k = 0; k < FREEDOMS; k++) {
        sum = wrapping_add64(sum, mul_high(values[k], ratios[k]));
    }
    return shift_up(sum, 64 - LONG_UNIT_BITS);
}

/* A body's six velocities as an array. */
static inline void unpack(const solver_velocity *v, int32_t words[FREEDOMS]) {
    const int32_t all[] = {v->linear.x,  v->linear.y,  v->linear.z,
                           v->angular.x, v->angular.y, v->angular.z};
    for (int k = 0; k < FREEDOMS; k++) {
        words[k] = all[k];
    }
}

static inline solver_velocity pack(const int32_t words[FREEDOMS]) {
    return (solver_velocity){.linear = {words[0], words[1], words[2]},
                             .angular = {words[3], words[4], words[5]}};
}

static inline int32_t inverse_radius(const assembly_body *body, int k) {
    vec3 all = body->record->cache.inverse_radii;
    return (int32_t[]){all.x, all.y, all.z}[k - FIRST_ANGULAR];
}

/* The axes of its angular velocity. */
static inline const mat3 *spin_axes_of(const assembly_body *body) {
    return body->tumbles ? &body->pose.axes : &body->solver->frame.axes;
}

static inline solver_velocity unfollowed_travel(const assembly_body *body) {
    return velocity_sub(body->solver->travel, body->followed);
}

/* How far it will move in this substep, with its correction so far. */
static inline solver_velocity foreseen_travel(const assembly_body *body) {
    solver_velocity velocity = velocity_add(body->solver->velocity, pack(body->correction));
    return velocity_add(velocity_within(velocity, &body->solver->limit), body->offset);
}

static inline rtk_fine conveyor_speed(const assembly_joint *joint, const joint_row *row) {
    return row->role == ROW_FRICTION
               ? shift_down(vec3_dot_wide(row->push, joint->surface_slip), ANCHOR_BITS)
               : 0;
}

static inline assembly_body *body_of(const assembly *a, const assembly_joint *joint, int side) {
    return &a->bodies[a->nodes[joint->nodes[side]].body];
}

/* NOLINTBEGIN(bugprone-macro-parentheses): a name that is declared needs none. */
#define FOR_EACH_BODY(body, a)                                                                     \
    for (assembly_body *body = (a)->bodies; (body) < (a)->bodies + (a)->body_count; (body)++)
#define FOR_EACH_NODE(node, a)                                                                     \
    for (assembly_node *node = (a)->nodes; (node) < (a)->nodes + (a)->node_count; (node)++)
#define FOR_EACH_JOINT(joint, a)                                                                   \
    for (assembly_joint *joint = (a)->joints; (joint) < (a)->joints + (a)->joint_count; (joint)++)
#define FOR_EACH_BOUNDED_JOINT(joint, a)                                                           \
    FOR_EACH_JOINT (joint, a)                                                                      \
        if (!(joint)->only_locks)
#define FOR_EACH_ROW(row, joint)                                                                   \
    for (joint_row *row = (joint)->rows; (row) < (joint)->rows + (joint)->row_count; (row)++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Whether a loop should prefetch the item that comes COLUMNS_AHEAD after this one, of `count`. */
static inline bool looks_ahead(ptrdiff_t index, uint32_t count) {
    return count > CACHED_COLUMNS && index + COLUMNS_AHEAD < (ptrdiff_t)count;
}

/* In a loop over the bodies: the members from `first` up to `end`. */
#define PREFETCH_COMING_BODY(a, body, first, end)                                                  \
    prefetch_coming_body(a, body, offsetof(assembly_body, first), offsetof(assembly_body, end))

static ALWAYS_INLINE void prefetch_coming_body(const assembly *a, const assembly_body *body,
                                               size_t first, size_t end) {
    if (looks_ahead(body - a->bodies, a->body_count)) {
        prefetch(body + COLUMNS_AHEAD, 1);
        prefetch((const uint8_t *)(body + COLUMNS_AHEAD) + first, (end - first) / CACHE_LINE + 2);
    }
}

/* In a loop over the joints. */
static ALWAYS_INLINE void prefetch_coming_rows(const assembly *a, const assembly_joint *joint) {
    if (looks_ahead(joint - a->joints, a->joint_count)) {
        const assembly_joint *coming = joint + COLUMNS_AHEAD;
        prefetch(coming->rows, coming->row_count * sizeof(joint_row) / CACHE_LINE);
    }
}

/* assembly_rows.c: from a joint's record to its rows. */

uint32_t rtk_count_rows(const joint_record *record);
void rtk_define_rows(assembly_joint *joint, const settings_cache *timing);

/* assembly_geometry.c: where the rows stand. */

/* Sets the rows' values and directions, at the bodies' poses or their foreseen ones. */
void rtk_measure_rows(const assembly *a, assembly_joint *joint, bool foreseen);

/* The values of the active locks and limits, and of ropes, at the bodies' foreseen poses. */
void rtk_foresee_rows(const assembly *a, assembly_joint *joint);

/* Sets the rows' Jacobians from their directions and the bodies' weights. */
void rtk_weigh_rows(const assembly *a, assembly_joint *joint);
void rtk_weigh_assembly(assembly *a);

/* What one side's velocity, or its travel, adds to a row's speed or value. */
rtk_fine rtk_side_speed(const assembly *a, const assembly_joint *joint, const joint_row *row,
                        int side, const solver_velocity *velocity);

/* Sets the joint's `pull` and `twist`. */
void rtk_sum_impulses(assembly_joint *joint);

/* assembly_mass.c: the bodies' inertia. */

void rtk_start_masses(assembly *a);

/* Gives each body the inertia that its joints' present impulses call for. */
void rtk_find_stiffness(const assembly *a);
void rtk_remember_stiffness(const assembly *a);
void rtk_fit_flywheels(const assembly *a);

/* Raises the inertia of bodies that have far too little, or whose gathered spin is too fast. False
 * if none do. */
bool rtk_raise_flywheels(const assembly *a);

/* Whether a body has far too little inertia for its stiffness. */
bool rtk_lacks_inertia(const assembly *a);

/* More inertia for a moment, between the first call and the last. */
void rtk_hold_masses(const assembly *a);
void rtk_multiply_inertia(assembly_body *body, int64_t factor);
void rtk_restore_masses(const assembly *a);

/* Damps the spin of a chain's links by their geometric stiffness, as an implicit step would. A
 * hanging chain then calms down. A free assembly keeps its angular momentum, and is left alone. */
void rtk_calm_links(const assembly *a);

/* assembly_nodes.c: the bodies' velocities. */

/* Gives each loaded body the velocity that it shares with its flywheel. */
void rtk_couple_flywheels(const assembly *a);

void rtk_clear_nodes(const assembly *a);
void rtk_load_velocities(const assembly *a);

/* From the gathered nodes. */
void rtk_store_velocities(const assembly *a);

/* Sets each body's `change` to the mean of its nodes' velocities, unweighted. */
void rtk_gather_nodes(const assembly *a);

/* Gathers the nodes, and gives each the mean of its body's. */
void rtk_average_shares(const assembly *a);
void rtk_add_velocity(assembly_body *body, const int32_t amount[FREEDOMS]);

/* assembly_matrix.c: the equations of the active rows. */

static inline void set_active(assembly *a, joint_row *row, bool active) {
    a->factored = a->factored && row->active == active;
    row->active = active;
}

/* Does nothing if the matrix is that of the present rows. */
void rtk_factor(assembly *a);

/* assembly_impulses.c: the linear complementarity problem. */

typedef enum assembly_stage {
    BEFORE_MOVE,
    BEFORE_MOVE_AGAIN, /* since an impact has changed a velocity, or a flywheel has grown */
    AFTER_MOVE         /* springs are forces, which have already acted */
} assembly_stage;

/* Changes the nodes' velocities, but not the row's impulse. */
void rtk_apply_impulse(const assembly *a, const assembly_joint *joint, const joint_row *row,
                       int64_t impulse);

void rtk_set_impulse(const assembly *a, const assembly_joint *joint, joint_row *row,
                     int64_t impulse);

/* At the nodes' velocities. */
rtk_fine rtk_row_speed(const assembly *a, const assembly_joint *joint, const joint_row *row);

/* Guesses which rows are active from their impulses. */
void rtk_begin_stage(assembly *a, assembly_stage stage);

/* After the move: has each spring resist only a change from its present speed. */
void rtk_hold_springs(const assembly *a);

/* The first half of a solve. The matrix's vector is then as long as the weighted change of velocity
 * will be. */
void rtk_begin_solving(assembly *a);

/* Finds and applies the impulses, and gathers the nodes. */
void rtk_solve_stage(assembly *a, assembly_stage stage, bool begun);

/* The same for locks, limits and points alone, with the masses as they are. */
void rtk_solve_bounds(assembly *a);

/* A row that gives, or that is solved by iteration, keeps its impulse as a spring does. Only the
 * solve before the move pays for winding that up, so nothing else may. */
static inline bool is_elastic(const assembly *a, const joint_row *row) {
    return (row->give != 0 && row->role < ROW_POINT) || a->cut;
}

static inline int64_t weighted_speed(const joint_row *row, rtk_fine speed) {
    return rescaled(speed, ROOT_BITS - row->exponent);
}

/* An impulse times 2^this is weighted, as a row's unknown is. */
static inline int impulse_shift(const assembly_joint *joint, const joint_row *row) {
    return joint->mass_bits - FIX16_BITS - JOINT_IMPULSE_BITS + WEIGHTED_BITS + row->exponent;
}

/* Of the joint's active rows. */
static inline matrix_unknown *unknowns_of(const assembly *a, const assembly_joint *joint) {
    return a->matrix.unknowns + a->matrix.columns[joint - a->joints].first_unknown;
}

static inline uint32_t active_count(const assembly *a, const assembly_joint *joint) {
    return a->matrix.columns[joint - a->joints].size;
}

static inline int64_t solved_impulse(const assembly *a, const assembly_joint *joint,
                                     uint32_t index) {
    int shift = a->matrix.exponent - impulse_shift(joint, &joint->rows[joint->active[index]]);
    return rescaled(unknowns_of(a, joint)[index].value, shift);
}

/* The whole of the stage BEFORE_MOVE_AGAIN, once the nodes are loaded. */
void rtk_solve_again(assembly *a);

/* assembly_correction.c: keeping the joints closed. */

static inline rtk_fine error_of(const joint_row *row, rtk_fine value) {
    if (row->role > ROW_LIMIT) {
        return 0;
    }
    return value - (row->role == ROW_LIMIT && row->side < 0 ? row->upper : row->lower);
}

/* What a step must take from the row's value. A contact's rows hold that in `foreseen`. */
static inline rtk_fine miss_of(const joint_row *row) {
    rtk_fine miss =
        row->role >= ROW_POINT ? row->foreseen : error_of(row, row->foreseen) - row->aim;
    return clamp64(miss, -MAX_DRIFT, MAX_DRIFT);
}

/* At the start of a pass: lowers the impulses that would strain a loop far more than it is. */
void rtk_limit_strains(const assembly *a);

/* Finds the step that removes the active rows' misses, and leaves it in the bodies' `change`. */
void rtk_find_correction(assembly *a);

/* How much of that step can be trusted. */
unit rtk_trusted_share(const assembly *a);

/* Gives more inertia to the bodies that it turns too far. */
void rtk_damp_turns(assembly *a);

/* Adds a share of it to the bodies' `correction`. */
void rtk_take_step(const assembly *a, unit share);

/* Adds to the velocities what will leave no error at the end of the substep. */
void rtk_add_correction(assembly *a);

/* Clears the rows' part in it. */
void rtk_forget_correction(const assembly *a);

/* assembly_settling.c: after the move. */

/* Takes back as much of the correction as would have gained energy. Returns whether that has begun
 * the solve. */
bool rtk_settle_correction(assembly *a);

/* assembly_parting.c: overlaps. */

/* In the units of joint_energy.h. */
int64_t rtk_assembly_energy(const assembly *a, bool at_start);

/* Adds to the bodies' travel, and returns whether it did. The rows are of no use afterwards. */
bool rtk_part_assembly(assembly *a, const joint_context *context);

/* assembly_web.c: iteration, where the matrix is cut. */

/* How many steps suit a web that bears a mass. */
uint32_t rtk_web_steps(rtk_wide load, rtk_wide lightest);

/* Improves the impulses that the solve before the move starts from. */
void rtk_converge_web(assembly *a);

/* assembly_turning.c: how the bodies move. */

/* The pose after a further substep's travel. */
mass_pose rtk_pose_after(const assembly_body *body, const solver_velocity *travel);

/* After the move: brings the body's spin up to the end of the substep, and sets `carried`. */
void rtk_precess_body(assembly_body *body);

/* assembly.c: the stages of a pass. */

typedef void assembly_job(assembly *a, const joint_context *context);

assembly_job rtk_assembly_prepare, rtk_assembly_before_move, rtk_assembly_correct,
    rtk_assembly_after_move, rtk_assembly_finish;

#endif
