/* A batch of joints laid out in lanes, and how its rows are built from the bodies' poses. Include a
 * lane back end first. Speeds, impulses and Jacobians are those of rows.h. */
#ifndef RETICK_ENGINE_SOLVE_JOINT_ROWS_H
#define RETICK_ENGINE_SOLVE_JOINT_ROWS_H

#include "engine/solve/joint_kernels.h"
#include "engine/solve/rows.h"

enum {
    LEAST_COUPLING = 1 << (COUPLING_BITS - 7), /* whose inverse fits Q8.23 */
    MOST_GAP = 4 << ANCHOR_BITS,
    POSE_WORDS = sizeof(lane_pose) / sizeof(int32_t),
    POSE_ROWS = POSE_WORDS / ROW_WORDS,
};

#define WORD_OF(type, member) (offsetof(type, member) / sizeof(int32_t))
#define POSE_WORD(member) WORD_OF(lane_pose, member)

typedef struct lane_quat {
    lane x, y, z, w;
} lane_quat;

/* The three rows that hold the anchors together, along the world's axes. They are solved as a
 * block, by the factors G = L D L^T of their coupling. */
typedef struct anchor_rows {
    lane lower[3]; /* unit: L's entries yx, zx and zy */
    lane3 mass;    /* unit: 1 / D */
    lane3 gap;     /* Q7.24 */
    lane3 impulse;
    lane3 force;
    lane3 arms[SIDES];
    lane share_a;
    uint32_t poses[SIDES][LANES];

    /* Unit. For each side, the three rows' Jacobians. But a ball's spin is in the world's axes and
     * its radii are equal, so FORM_BALLS needs only its lever: the arm over the radius. */
    lane3 turning[];
} anchor_rows;

enum {
    JACOBIANS = 3 * SIDES
};

static ALWAYS_INLINE const lane3 *jacobians_of(const anchor_rows *rows, size_t side) {
    return rows->turning + 3 * side;
}

/* Follows the anchor rows of a batch whose joints resist turning. */
typedef struct turning_rows {
    lane3 jacobian[TURNING_AXES][SIDES]; /* unit */
    lane mass[TURNING_AXES];             /* Q8.23 */
    lane twist_coupling;                 /* Q8.23 */
    lane cone_parts[2]; /* unit: the cone's axis, in terms of those of TURN_Y and TURN_Z */

    /* Of a lock, its error. Of the cone and the limit, the room that is left; the twist's entry has
     * that to the lower bound. */
    lane error[TURNING_ROWS];
    lane impulse[TURNING_ROWS];
    lane3 torque;
    lane_quat frames[SIDES];
    lane lever, hinge, friction, limit_sine, limit_cosine, cone_cosine, cone_cosecant;
    bool any_cone; /* where no lane has such a row, it is skipped */
    bool any_hinge;
} turning_rows;

/* One row of words from each lane's item of an array. */
static ALWAYS_INLINE void gather_items(const void *items, size_t item_size, const uint32_t *indices,
                                       size_t row, lane words[ROW_WORDS]) {
    const void *rows[LANES];
    UNROLLED
    for (int i = 0; i < LANES; i++) {
        rows[i] =
            (const uint8_t *)items + indices[i] * item_size + row * ROW_WORDS * sizeof(int32_t);
    }
    lane_gather(rows, words);
}

static ALWAYS_INLINE void scatter_items(void *items, size_t item_size, const uint32_t *indices,
                                        size_t row, const lane words[ROW_WORDS]) {
    void *rows[LANES];
    UNROLLED
    for (int i = 0; i < LANES; i++) {
        rows[i] = (uint8_t *)items + indices[i] * item_size + row * ROW_WORDS * sizeof(int32_t);
    }
    lane_scatter(rows, words);
}

/* The same part of a lane_pose. */
typedef struct side_pose {
    lane3 axes[3];
    lane3 spin_axes[3];
    lane3 position;
} side_pose;

static ALWAYS_INLINE lane_quat lane_quat_at(const lane *words) {
    return (lane_quat){words[0], words[1], words[2], words[3]};
}

static ALWAYS_INLINE void gather_pose_row(const lane_context *context, const uint32_t *indices,
                                          size_t row, lane *words) {
    gather_items(context->poses, sizeof(lane_pose), indices, row, words + row * ROW_WORDS);
}

/* Of a ball's spin axes it gives only the first word, which is its inverse radius. */
static ALWAYS_INLINE void gather_pose(const lane_context *context, const uint32_t *indices,
                                      bool balls, side_pose *pose) {
    lane words[3 * ROW_WORDS];
    gather_pose_row(context, indices, 0, words);
    gather_pose_row(context, indices, 1, words);
    if (!balls) {
        gather_pose_row(context, indices, 2, words);
    }
    pose->spin_axes[0].x = words[POSE_WORD(spin_axes)];
    UNROLLED
    for (size_t i = 0; i < 3; i++) {
        pose->axes[i] = lane3_at(words + 3 * i);
        if (!balls) {
            pose->spin_axes[i] = lane3_at(words + POSE_WORD(spin_axes) + 3 * i);
        }
    }
    pose->position = lane3_at(words + POSE_WORD(position));
}

static lane_quat gather_rotation(const lane_context *context, const uint32_t *indices) {
    lane words[ROW_WORDS];
    gather_items(context->poses, sizeof(lane_pose), indices, POSE_WORD(rotation) / ROW_WORDS,
                 words);
    return lane_quat_at(words);
}

/* 1 / G, for a Q8.23 coupling, with `bits` fractional bits. */
static ALWAYS_INLINE lane inverse_coupling(lane coupling, int first_step, int bits) {
    lane scale = lane_of(1);
    lane unused = lane_zero();
    lane_normalize(&coupling, &scale, &unused, first_step);
    return lane_mul(lane_reciprocal(coupling), scale, 2 * MANTISSA_BITS - COUPLING_BITS - bits);
}

/* The sum over both sides of the share times a product of units, in Q8.23. */
static ALWAYS_INLINE lane shared_sum(lane share_a, wide product_a, wide product_b) {
    lane of_a = wide_high(product_a);
    lane of_b = wide_high(product_b);
    return lane_shift_left(lane_add(of_b, lane_scale(lane_sub(of_a, of_b), share_a)),
                           COUPLING_BITS + 32 - 2 * UNIT_BITS);
}

/* What one side's turning adds to the coupling of two rows. */
static ALWAYS_INLINE wide side_coupling(const anchor_rows *rows, bool balls, size_t side, int i,
                                        int k) {
    if (!balls) {
        return wide_dot(jacobians_of(rows, side)[i], jacobians_of(rows, side)[k]);
    }
    const lane lever[] = {rows->turning[side].x, rows->turning[side].y, rows->turning[side].z};
    lane next = lever[(i + 1) % 3];
    lane last = lever[(i + 2) % 3];
    return i == k ? wide_add(wide_mul(next, next), wide_mul(last, last))
                  : wide_mul(lane_negate(lever[i]), lever[k]);
}

static ALWAYS_INLINE lane anchor_coupling(const anchor_rows *rows, bool balls, int i, int k) {
    lane turning = shared_sum(rows->share_a, side_coupling(rows, balls, SIDE_A, i, k),
                              side_coupling(rows, balls, SIDE_B, i, k));
    return i == k ? lane_add(turning, lane_of(1 << COUPLING_BITS)) : turning;
}

/* Every pivot is at least 1, as G is the identity and more. */
static ALWAYS_INLINE lane inverse_pivot(lane pivot) {
    return inverse_coupling(lane_max(pivot, lane_of(1 << COUPLING_BITS)), 4, UNIT_BITS);
}

static ALWAYS_INLINE void factor_anchor_rows(anchor_rows *rows, bool balls) {
    lane yx = anchor_coupling(rows, balls, 1, 0);
    lane zx = anchor_coupling(rows, balls, 2, 0);
    rows->mass.x = inverse_pivot(anchor_coupling(rows, balls, 0, 0));
    rows->lower[0] = lane_mul(yx, rows->mass.x, COUPLING_BITS);
    rows->lower[1] = lane_mul(zx, rows->mass.x, COUPLING_BITS);
    rows->mass.y =
        inverse_pivot(lane_sub(anchor_coupling(rows, balls, 1, 1), lane_scale(yx, rows->lower[0])));
    lane zy = lane_sub(anchor_coupling(rows, balls, 2, 1), lane_scale(zx, rows->lower[0]));
    rows->lower[2] = lane_mul(zy, rows->mass.y, COUPLING_BITS);
    lane taken =
        narrow(wide_add(wide_mul(zx, rows->lower[1]), wide_mul(zy, rows->lower[2])), UNIT_BITS);
    rows->mass.z = inverse_pivot(lane_sub(anchor_coupling(rows, balls, 2, 2), taken));
}

/* A row's Jacobian about a spin axis s is (arm x e) . s, which is (s x arm) . e. */
static ALWAYS_INLINE void set_anchor_jacobians(lane3 jacobian[3], const side_pose *pose,
                                               lane3 arm) {
    lane3 about[3];
    UNROLLED
    for (int i = 0; i < 3; i++) {
        lane3 s = pose->spin_axes[i];
        about[i] =
            (lane3){narrow(wide_sub(wide_mul(s.y, arm.z), wide_mul(s.z, arm.y)), JACOBIAN_SHIFT),
                    narrow(wide_sub(wide_mul(s.z, arm.x), wide_mul(s.x, arm.z)), JACOBIAN_SHIFT),
                    narrow(wide_sub(wide_mul(s.x, arm.y), wide_mul(s.y, arm.x)), JACOBIAN_SHIFT)};
    }
    jacobian[0] = (lane3){about[0].x, about[1].x, about[2].x};
    jacobian[1] = (lane3){about[0].y, about[1].y, about[2].y};
    jacobian[2] = (lane3){about[0].z, about[1].z, about[2].z};
}

static ALWAYS_INLINE lane3 lane3_negate(lane3 v) {
    return lane3_sub(lane3_zero(), v);
}

static ALWAYS_INLINE lane3 lane3_clamp(lane3 v, lane limit) {
    return (lane3){lane_clamp(v.x, limit), lane_clamp(v.y, limit), lane_clamp(v.z, limit)};
}

static ALWAYS_INLINE lane3 lane3_shift_right(lane3 v, int bits) {
    return (lane3){lane_shift_right(v.x, bits), lane_shift_right(v.y, bits),
                   lane_shift_right(v.z, bits)};
}

static ALWAYS_INLINE void build_anchor_rows(anchor_rows *rows, bool balls,
                                            const side_pose poses[SIDES]) {
    lane3 gap = lane3_zero();
    UNROLLED
    for (size_t side = 0; side < SIDES; side++) {
        const lane parts[] = {rows->arms[side].x, rows->arms[side].y, rows->arms[side].z};
        lane3 arm = lane3_combine(poses[side].axes, parts, 3);
        lane3 anchor = lane3_add(poses[side].position, arm);
        gap = side == SIDE_A ? lane3_sub(gap, anchor) : lane3_add(gap, anchor);
        arm = side == SIDE_A ? lane3_negate(arm) : arm;
        if (balls) {
            lane inverse = poses[side].spin_axes[0].x;
            rows->turning[side] =
                lane3_multiply(arm, (lane3){inverse, inverse, inverse}, JACOBIAN_SHIFT);
        } else {
            set_anchor_jacobians(rows->turning + 3 * side, &poses[side], arm);
        }
    }
    rows->gap = lane3_clamp(gap, lane_of(MOST_GAP));
    factor_anchor_rows(rows, balls);
}

/* a.x b.x + a.y b.y + a.z b.z + a.w b.w, for Q1.30 numbers. */
static ALWAYS_INLINE lane quat_dot(lane_quat a, lane_quat b) {
    return narrow(wide_add(wide_add(wide_mul(a.x, b.x), wide_mul(a.y, b.y)),
                           wide_add(wide_mul(a.z, b.z), wide_mul(a.w, b.w))),
                  QUAT_BITS);
}

static lane_quat lane_quat_multiply(const lane_quat *a, const lane_quat *b) {
    lane x = lane_negate(b->x);
    lane y = lane_negate(b->y);
    lane z = lane_negate(b->z);
    return (lane_quat){quat_dot(*a, (lane_quat){b->w, b->z, y, b->x}),
                       quat_dot(*a, (lane_quat){z, b->w, b->x, b->y}),
                       quat_dot(*a, (lane_quat){b->y, x, b->w, b->z}),
                       quat_dot(*a, (lane_quat){x, y, z, b->w})};
}

/* 2 * (a * b + c * d) as a unit. */
static ALWAYS_INLINE lane twice_sum_of(lane a, lane b, lane c, lane d) {
    _Static_assert(2 * QUAT_BITS - UNIT_BITS - 1 == 32, "it is the high word");
    return wide_high(wide_add(wide_mul(a, b), wide_mul(c, d)));
}

static ALWAYS_INLINE lane3 x_axis_of(lane_quat q) {
    return (lane3){lane_sub(lane_of(UNIT_ONE), twice_sum_of(q.y, q.y, q.z, q.z)),
                   twice_sum_of(q.x, q.y, q.w, q.z), twice_sum_of(q.x, q.z, lane_negate(q.w), q.y)};
}

static ALWAYS_INLINE lane3 y_axis_of(lane_quat q) {
    return (lane3){twice_sum_of(q.x, q.y, lane_negate(q.w), q.z),
                   lane_sub(lane_of(UNIT_ONE), twice_sum_of(q.x, q.x, q.z, q.z)),
                   twice_sum_of(q.y, q.z, q.w, q.x)};
}

static ALWAYS_INLINE lane3 z_axis_of(lane_quat q) {
    return (lane3){twice_sum_of(q.x, q.z, q.w, q.y), twice_sum_of(q.y, q.z, lane_negate(q.w), q.x),
                   lane_sub(lane_of(UNIT_ONE), twice_sum_of(q.x, q.x, q.y, q.y))};
}

/* A unit angle as a length. */
static ALWAYS_INLINE lane arc_of(const turning_rows *rows, lane angle) {
    return lane_mul(angle, rows->lever, UNIT_BITS + ANCHOR_BITS - FINE_BITS);
}

/* The room to each bound is taken as twice the sine of half of it, which needs no arc tangent. */
static ALWAYS_INLINE void measure_twist(turning_rows *rows, lane_quat a, lane_quat b) {
    lane x = quat_dot(a, (lane_quat){lane_negate(b.w), lane_negate(b.z), b.y, b.x});
    lane w = quat_dot(a, b);
    x = lane_select(lane_greater(lane_zero(), w), lane_negate(x), x);
    w = lane_abs(w);
    rows->error[TURN_TWIST] =
        arc_of(rows, twice_sum_of(w, rows->limit_sine, x, rows->limit_cosine));
    rows->error[TURN_LIMIT] =
        arc_of(rows, twice_sum_of(w, rows->limit_sine, lane_negate(x), rows->limit_cosine));
}

static ALWAYS_INLINE void aim_turning_row(lane3 jacobian[SIDES], const side_pose poses[SIDES],
                                          lane3 moment) {
    UNROLLED
    for (int side = 0; side < SIDES; side++) {
        const lane3 *spin_axes = poses[side].spin_axes;
        lane3 signed_moment = side == SIDE_A ? lane3_negate(moment) : moment;
        jacobian[side] = (lane3){narrow(wide_dot(spin_axes[0], signed_moment), JACOBIAN_SHIFT),
                                 narrow(wide_dot(spin_axes[1], signed_moment), JACOBIAN_SHIFT),
                                 narrow(wide_dot(spin_axes[2], signed_moment), JACOBIAN_SHIFT)};
    }
}

/* The cone's room is taken by cosines, and its axis is the gradient of that, which is of unit
 * length at the cone. `lean` is B's axis in A's frame. */
static ALWAYS_INLINE void aim_cone(turning_rows *rows, lane3 lean) {
    lane room = lane_sub(lean.x, rows->cone_cosine);
    rows->error[TURN_CONE] = arc_of(rows, lane_scale(room, rows->cone_cosecant));
    rows->cone_parts[0] = lane_scale(lean.z, rows->cone_cosecant);
    rows->cone_parts[1] = lane_negate(lane_scale(lean.y, rows->cone_cosecant));
    if (!rows->any_cone) {
        return;
    }
    UNROLLED
    for (int side = 0; side < SIDES; side++) {
        const lane3 across[] = {rows->jacobian[TURN_Y][side], rows->jacobian[TURN_Z][side]};
        rows->jacobian[TURN_CONE][side] = lane3_combine(across, rows->cone_parts, 2);
    }
}

static ALWAYS_INLINE void weigh_turning_rows(turning_rows *rows, lane share_a) {
    UNROLLED
    for (int row = 0; row < TURNING_AXES; row++) {
        if (row == TURN_CONE && !rows->any_cone) {
            continue;
        }
        const lane3 *jacobian = rows->jacobian[row];
        lane coupling = shared_sum(share_a, wide_dot(jacobian[SIDE_A], jacobian[SIDE_A]),
                                   wide_dot(jacobian[SIDE_B], jacobian[SIDE_B]));
        if (row == TURN_TWIST) {
            rows->twist_coupling = coupling;
        }
        rows->mass[row] =
            inverse_coupling(lane_max(coupling, lane_of(LEAST_COUPLING)), 8, COUPLING_BITS);
    }
}

/* Also gives the axes of the rows before the cone, in the world. */
static void build_turning_rows(turning_rows *rows, const side_pose poses[SIDES],
                               const lane_quat rotations[SIDES], lane share_a,
                               lane3 axes[TURN_CONE]) {
    lane_quat a = lane_quat_multiply(&rotations[SIDE_A], &rows->frames[SIDE_A]);
    lane_quat b = lane_quat_multiply(&rotations[SIDE_B], &rows->frames[SIDE_B]);
    lane3 axis_a = x_axis_of(a);
    lane3 axis_b = x_axis_of(b);
    axes[TURN_TWIST] = lane3_shift_right(lane3_add(axis_a, axis_b), 1);
    axes[TURN_Y] = y_axis_of(a);
    axes[TURN_Z] = z_axis_of(a);
    for (int row = 0; row < TURN_CONE; row++) {
        aim_turning_row(rows->jacobian[row], poses, lane3_scale(axes[row], rows->lever));
    }
    lane3 lean = {lane3_dot(axis_b, axis_a), lane3_dot(axis_b, axes[TURN_Y]),
                  lane3_dot(axis_b, axes[TURN_Z])};
    measure_twist(rows, a, b);
    rows->error[TURN_Y] = lane_and(rows->hinge, arc_of(rows, lane_negate(lean.z)));
    rows->error[TURN_Z] = lane_and(rows->hinge, arc_of(rows, lean.y));
    aim_cone(rows, lean);
    weigh_turning_rows(rows, share_a);
}

#endif
