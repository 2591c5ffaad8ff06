/* Joints follow the soft step of the contacts: a stiff spring removes the error before the bodies
 * move, and a rigid pass afterwards takes back the speed that this gave them. The rows are rebuilt
 * after every move, since an impulse along a stale row would feed a pendulum energy. */
#include "engine/joint/solver.h"

#include "engine/joint/rows.h"

enum {
    /* A quarter of the substep rate. From about 75 Hz, long chains begin to shake. */
    JOINT_HERTZ = 60 << FIX16_BITS,
    JOINT_DAMPING_RATIO = 4 << FIX16_BITS,

    /* The most error that one substep removes, so that a joint torn apart comes back gently. */
    MAX_LINEAR_CORRECTION = FINE_ONE / 64,
    MAX_ANGULAR_CORRECTION = FINE_ONE / 16,
    TORN_RATIO = 4, /* an error that asks for this many times as much has torn the joint apart */

    /* Making up for all of the drift would leave a pendulum as likely to gain energy as to lose it.
     */
    DRIFT_SHARE = UNIT_ONE / 8 * 7,
};

/* The joint's settings in the units of its rows. */
typedef struct drive_settings {
    softness spring;
    rtk_fine lower;
    rtk_fine upper;
    rtk_fine cone;
    rtk_fine motor_speed;
    int64_t motor_impulse;
} drive_settings;

struct joint_rows {
    joint_record *joint;
    joint_block block;
    joint_frame start[SIDES];
    softness stiffness;
    drive_settings drives;
    int64_t newtons; /* the force of an impulse of 1 m per substep, as an rtk_wide */
    int32_t substeps;
    rtk_fine3 linear_sum; /* of the impulses of the substeps so far, in world axes */
    rtk_fine3 angular_sum;
};

size_t rtk_joint_rows_size(void) {
    return sizeof(joint_rows);
}

static rtk_wide reduced_mass(rtk_wide a, rtk_wide b) {
    return a == 0 || b == 0 ? a + b : rtk_mul_div(a, b, a + b);
}

static rtk_fine in_row_units(const joint_rows *rows, rtk_fine position) {
    bool angle = position_is_angle((rtk_joint_kind)rows->joint->kind);
    return angle ? arc_of(&rows->block, position) : position;
}

static int64_t motor_impulse_of(const joint_rows *rows) {
    int64_t force = rows->joint->motor_force;
    if (position_is_angle((rtk_joint_kind)rows->joint->kind)) {
        force = rtk_mul_div(force, 1 << ANCHOR_BITS, rows->block.lever);
    }
    return min64(rtk_mul_div(force, FINE_ONE, rows->newtons), MAX_JOINT_IMPULSE);
}

static drive_settings drive_settings_of(const joint_rows *rows, int32_t substep_rate) {
    const joint_record *joint = rows->joint;
    drive_settings drives = {.lower = in_row_units(rows, fine_from_fix16(joint->lower)),
                             .upper = in_row_units(rows, fine_from_fix16(joint->upper)),
                             .cone = in_row_units(rows, fine_from_fix16(joint->cone))};
    if (joint->spring_hertz != 0) {
        drives.spring = softness_of(joint->spring_hertz, joint->spring_damping_ratio, substep_rate);
    }
    if (joint->motor_force != 0) {
        rtk_fine speed = divide_rounded(fine_from_fix16(joint->motor_speed), substep_rate);
        drives.motor_speed = in_row_units(rows, speed);
        drives.motor_impulse = motor_impulse_of(rows);
    }
    return drives;
}

/* Impulses pass from one set of rows to the next through the record. */
static void build_rows(joint_rows *rows, const joint_frame *a, const joint_frame *b) {
    joint_block *block = &rows->block;
    const joint_impulses *kept = &rows->joint->impulses;
    rtk_joint_build_rows(block, rows->joint, a, b);
    for (uint32_t i = 0; i < block->count; i++) {
        joint_row *row = &block->rows[i];
        row->impulse = i < block->locked_count
                           ? fine3_dot(row->angular ? kept->angular : kept->linear, row->axis)
                           : kept->drives[row->drive];
    }
    rtk_block_load(block);
}

/* Adds the impulses of the first `count` rows to two vectors in world axes. */
static void sum_impulses(const joint_block *block, uint32_t count, rtk_fine3 *linear,
                         rtk_fine3 *angular) {
    for (uint32_t i = 0; i < count; i++) {
        const joint_row *row = &block->rows[i];
        rtk_fine3 *sum = row->angular ? angular : linear;
        *sum = fine3_add(*sum, fine3_along(row->axis, row->impulse));
    }
}

/* The block must be unloaded. */
static void keep_impulses(joint_rows *rows) {
    const joint_block *block = &rows->block;
    joint_impulses kept = {.drives = {0}};
    sum_impulses(block, block->locked_count, &kept.linear, &kept.angular);
    kept.linear = fine3_clamp(kept.linear, MAX_JOINT_IMPULSE);
    kept.angular = fine3_clamp(kept.angular, MAX_JOINT_IMPULSE);
    for (uint32_t i = block->locked_count; i < block->count; i++) {
        kept.drives[block->rows[i].drive] = block->rows[i].impulse;
    }
    rows->joint->impulses = kept;
}

void rtk_joint_prepare(joint_rows *rows, joint_link *joint, const joint_end *a, const joint_end *b,
                       const settings_record *settings) {
    int32_t rate = settings->cache.substep_rate;
    rows->joint = (joint_record *)joint;
    rtk_block_prepare(&rows->block, a, b);
    rows->start[SIDE_A] = rtk_frame_on(rows->joint->frame_a, a->body, a->motion);
    rows->start[SIDE_B] = rtk_frame_on(rows->joint->frame_b, b->body, b->motion);
    rows->stiffness = softness_of(JOINT_HERTZ, JOINT_DAMPING_RATIO, rate);
    rows->newtons = reduced_mass(a->body->cache.mass, b->body->cache.mass) * rate * rate;
    rows->drives = drive_settings_of(rows, rate);
    rows->substeps = 0;
    rows->linear_sum = (rtk_fine3){0, 0, 0};
    rows->angular_sum = (rtk_fine3){0, 0, 0};
    build_rows(rows, &rows->start[SIDE_A], &rows->start[SIDE_B]);
}

static bool is_motor(drive_kind drive) {
    return drive >= DRIVE_MOTOR && drive <= DRIVE_MOTOR_Z;
}

/* Friction that remembers all of its impulse can keep a ragdoll's limb quivering for ever, so on a
 * ball joint it forgets as much as the locked rows do. Other motors must hold without creeping. */
static void fade_friction(joint_rows *rows) {
    joint_block *block = &rows->block;
    for (joint_row *row = block->rows + block->locked_count; row < block->rows + block->count;
         row++) {
        if (is_motor(row->drive)) {
            row->total = mul32(row->total, rows->stiffness.mass_scale, UNIT_BITS);
        }
    }
}

void rtk_joint_warm_start(joint_rows *rows) {
    if (rows->joint->kind == RTK_JOINT_BALL) {
        fade_friction(rows);
    }
    rtk_block_warm_start(&rows->block);
}

static joint_frame present_frame(const joint_rows *rows, int side) {
    const solver_body *body = rows->block.sides[side].body;
    return rtk_frame_moved(&rows->start[side], vec3_widen(body->travel.linear),
                           turn_of(body, body->travel.angular));
}

static void follow_bodies(joint_rows *rows) {
    joint_frame a = present_frame(rows, SIDE_A);
    joint_frame b = present_frame(rows, SIDE_B);
    rtk_block_unload(&rows->block);
    keep_impulses(rows);
    build_rows(rows, &a, &b);
}

/* The speed at which a row should shed an error. After the move that is 0, unless the joint is torn
 * apart: a body with far to go must keep its speed, or it would fall asleep on the way. */
static rtk_fine correction(const joint_rows *rows, const joint_row *row, rtk_fine error,
                           bool biased) {
    rtk_fine most =
        row->angular ? arc_of(&rows->block, MAX_ANGULAR_CORRECTION) : MAX_LINEAR_CORRECTION;
    rtk_fine speed = -fine_scale(error, rows->stiffness.rate);
    if (!biased) {
        speed -= clamp64(speed, -TORN_RATIO * most, TORN_RATIO * most);
    }
    return clamp64(speed, -most, most);
}

/* Only a pass that the bodies move after has a drift to make up for. */
static rtk_fine foreseen_drift(const joint_row *row, bool biased) {
    return biased ? fine_scale(row->drift, DRIFT_SHARE) : 0;
}

static unit mass_scale_of(const joint_rows *rows, bool biased) {
    return biased ? rows->stiffness.mass_scale : UNIT_ONE;
}

static void solve_locked(joint_rows *rows, bool biased) {
    joint_block *block = &rows->block;
    rtk_fine speeds[MAX_LOCKED_ROWS];
    for (uint32_t i = 0; i < block->locked_count; i++) {
        const joint_row *row = &block->rows[i];
        speeds[i] = correction(rows, row, row->error, biased) - foreseen_drift(row, biased);
    }
    rtk_block_solve_locked(block, speeds, mass_scale_of(rows, biased));
}

static int64_t spring_total(const joint_rows *rows, const joint_row *row, rtk_fine speed) {
    softness spring = rows->drives.spring;
    rtk_fine excess = speed + fine_scale(row->error, spring.rate);
    return fine_scale(total_without(row, excess), spring.mass_scale);
}

/* A motor eases off at a limit. Were it to push on, the limit would give way by its force. */
static rtk_fine motor_speed(const joint_rows *rows, const joint_row *row) {
    const drive_settings *drives = &rows->drives;
    if (!rows->joint->limited) {
        return drives->motor_speed;
    }
    return clamp64(drives->motor_speed, min64(drives->lower - row->error, 0),
                   max64(drives->upper - row->error, 0));
}

static int64_t motor_total(const joint_rows *rows, const joint_row *row, rtk_fine excess) {
    int64_t most = times_ratio(rows->drives.motor_impulse, row->length);
    return clamp64(total_without(row, excess), -most, most);
}

/* The total that would stop a row at a bound, which it has passed by `error`. */
static int64_t stop_total(const joint_rows *rows, const joint_row *row, rtk_fine speed,
                          rtk_fine error, bool passed, bool biased) {
    speed += foreseen_drift(row, biased);
    if (!passed) {
        return total_without(row, speed + error);
    }
    return fine_scale(total_without(row, speed - correction(rows, row, error, biased)),
                      mass_scale_of(rows, biased));
}

static int64_t lower_total(const joint_rows *rows, const joint_row *row, rtk_fine speed,
                           rtk_fine lower, bool biased) {
    return max64(stop_total(rows, row, speed, row->error - lower, row->error <= lower, biased), 0);
}

static int64_t upper_total(const joint_rows *rows, const joint_row *row, rtk_fine speed,
                           rtk_fine upper, bool biased) {
    return min64(stop_total(rows, row, speed, row->error - upper, row->error >= upper, biased), 0);
}

static int64_t drive_total(const joint_rows *rows, const joint_row *row, bool biased) {
    const drive_settings *drives = &rows->drives;
    rtk_fine speed = rtk_block_speed(&rows->block, row);
    switch (row->drive) {
    case DRIVE_MOTOR:
        return motor_total(rows, row, speed - motor_speed(rows, row));
    case DRIVE_MOTOR_Y:
    case DRIVE_MOTOR_Z:
        return motor_total(rows, row, speed);
    case DRIVE_CONE:
        return upper_total(rows, row, speed, drives->cone, biased);
    case DRIVE_LIMIT:
        return lower_total(rows, row, speed, drives->lower, biased) +
               upper_total(rows, row, speed, drives->upper, biased);
    default:
        /* A spring is a force, not an error: it acts once, and nothing is taken back. */
        return biased ? spring_total(rows, row, speed) : row->total;
    }
}

void rtk_joint_solve(joint_rows *rows, bool biased) {
    joint_block *block = &rows->block;
    if (!biased) {
        follow_bodies(rows);
    }
    solve_locked(rows, biased);
    for (uint32_t i = block->locked_count; i < block->count; i++) {
        rtk_block_set_total(block, &block->rows[i], drive_total(rows, &block->rows[i], biased));
    }
    if (!biased) {
        rtk_block_unload(block);
        sum_impulses(block, block->count, &rows->linear_sum, &rows->angular_sum);
        rows->substeps++;
    }
}

static rtk_wide3 mean_reaction(rtk_fine3 sum, int64_t scale) {
    rtk_fine3 reaction = {rtk_mul_shift(sum.x, scale, FINE_BITS),
                          rtk_mul_shift(sum.y, scale, FINE_BITS),
                          rtk_mul_shift(sum.z, scale, FINE_BITS)};
    reaction = fine3_clamp(reaction, MAX_JOINT_FORCE);
    return (rtk_wide3){reaction.x, reaction.y, reaction.z};
}

static bool withstands(rtk_wide3 reaction, rtk_wide strength) {
    return strength == 0 ||
           rtk_length_of((rtk_fine3){reaction.x, reaction.y, reaction.z}) <= strength;
}

bool rtk_joint_finish(joint_rows *rows) {
    joint_record *joint = rows->joint;
    int64_t newtons = rows->newtons / max32(rows->substeps, 1);
    keep_impulses(rows);
    joint->force = mean_reaction(rows->linear_sum, newtons);
    joint->torque =
        mean_reaction(rows->angular_sum, rtk_mul_shift(newtons, rows->block.lever, ANCHOR_BITS));
    return withstands(joint->force, joint->break_force) &&
           withstands(joint->torque, joint->break_torque);
}
