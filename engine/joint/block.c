#include "engine/joint/block.h"

enum {
    DIRECTION_BITS = 30,
    WORKING_BITS = 29, /* nine squares of this size fit 62 bits */
    SPIN_BITS = FINE_BITS + UNIT_BITS - ANCHOR_BITS,
    MAX_TOTAL = 1 << 29,
    MAX_VELOCITY = 1 << 29, /* leaves the contacts room to add to it */
    MAX_LEVER = 32 << ANCHOR_BITS,

    /* A row shorter than this is rounding error. With axis locks the error includes that of the
     * joint's frames, which must not jam a hinge that is meant to lie along a free axis. */
    LEAST_LENGTH = UNIT_ONE >> 18,
    LEAST_LENGTH_WITH_LOCKS = UNIT_ONE >> 9,
};

static unit unit_root(unit value) {
    return (unit)rtk_sqrt64((uint64_t)value << UNIT_BITS);
}

static int32_t locks_of(const block_side *side) {
    return side->dynamic ? side->body->frame.locks : 0;
}

static block_side side_of(const joint_end *end, unit share) {
    block_side side = {.body = end->solver, .dynamic = end->body->cache.mass != 0};
    int32_t locks = locks_of(&side);
    side.root_share = unit_root(share);
    side.linear_gain =
        (vec3){(locks & RTK_LOCK_X) != 0 ? 0 : share, (locks & RTK_LOCK_Y) != 0 ? 0 : share,
               (locks & RTK_LOCK_Z) != 0 ? 0 : share};
    side.angular_gain = vec3_scale(end->solver->frame.inverse_radii, side.root_share, UNIT_BITS);
    return side;
}

/* Takes the two sides' shares on one axis, and leaves their gains. */
static unit weigh_axis(unit *a, unit *b) {
    unit weight = *a + *b == UNIT_ONE ? UNIT_ONE : unit_root(*a + *b);
    if (weight != 0 && weight != UNIT_ONE) {
        *a = (unit)divide_rounded(shift_up(*a, UNIT_BITS), weight);
        *b = (unit)divide_rounded(shift_up(*b, UNIT_BITS), weight);
    }
    *a = -*a;
    return weight;
}

static int32_t least_part(vec3 v) {
    return min32(min32(v.x, v.y), v.z);
}

/* About the radius of gyration of the pair, so that no angular row is much shorter than 1. */
static int32_t lever_of(const block_side sides[SIDES]) {
    int32_t gain =
        max32(least_part(sides[SIDE_A].angular_gain), least_part(sides[SIDE_B].angular_gain));
    int64_t lever = shift_up(1, ANCHOR_BITS + INVERSE_RADIUS_BITS) / max32(gain, 1);
    return (int32_t)min64(lever, MAX_LEVER);
}

void rtk_block_prepare(joint_block *block, const joint_end *a, const joint_end *b) {
    block_side *sides = block->sides;
    unit share = share_of(a->body, b->body);
    sides[SIDE_A] = side_of(a, share);
    sides[SIDE_B] = side_of(b, UNIT_ONE - share);

    vec3 *gain_a = &sides[SIDE_A].linear_gain;
    vec3 *gain_b = &sides[SIDE_B].linear_gain;
    block->linear_weight.x = weigh_axis(&gain_a->x, &gain_b->x);
    block->linear_weight.y = weigh_axis(&gain_a->y, &gain_b->y);
    block->linear_weight.z = weigh_axis(&gain_a->z, &gain_b->z);
    block->lever = lever_of(sides);

    bool locks = (locks_of(&sides[SIDE_A]) | locks_of(&sides[SIDE_B])) != 0;
    block->least_length = locks ? LEAST_LENGTH_WITH_LOCKS : LEAST_LENGTH;
    block->locked_count = 0;
    block->count = 0;
}

static joint_row *add_row(joint_block *block, vec3 axis, vec3 moment_a, vec3 moment_b) {
    joint_row *row = &block->rows[block->count++];
    row->axis = axis;
    row->moment[SIDE_A] =
        mat3_to_local(&block->sides[SIDE_A].body->frame.axes, vec3_negate(moment_a));
    row->moment[SIDE_B] = mat3_to_local(&block->sides[SIDE_B].body->frame.axes, moment_b);
    return row;
}

joint_row *rtk_block_add_linear(joint_block *block, vec3 axis, const vec3 arms[SIDES]) {
    joint_row *row = add_row(block, axis, vec3_cross(arms[SIDE_A], axis, UNIT_BITS),
                             vec3_cross(arms[SIDE_B], axis, UNIT_BITS));
    row->angular = false;
    return row;
}

joint_row *rtk_block_add_angular(joint_block *block, vec3 axis) {
    vec3 moment = vec3_scale(axis, block->lever, UNIT_BITS);
    joint_row *row = add_row(block, axis, moment, moment);
    row->angular = true;
    return row;
}

/* v / 2^bits, for a result that is known to fit. */
static ALWAYS_INLINE vec3 narrow(rtk_fine3 v, int bits) {
    return (vec3){(int32_t)shift_down(v.x, bits), (int32_t)shift_down(v.y, bits),
                  (int32_t)shift_down(v.z, bits)};
}

static rtk_fine3 weigh_moment(const block_side *side, vec3 moment) {
    rtk_fine3 part =
        multiply_wide(moment, side->angular_gain, ANCHOR_BITS + INVERSE_RADIUS_BITS - UNIT_BITS);
    if ((locks_of(side) & RTK_LOCK_SPIN) == 0) {
        return part;
    }
    mat3 free_spin = free_spin_of(side->body);
    return fine3_to_world(&free_spin, part);
}

/* The row in the mass metric, as units divided by 2 to the power returned. */
static int weigh_row(const joint_block *block, const joint_row *row, vec3 parts[ROW_PARTS]) {
    const rtk_fine3 wide[ROW_PARTS] = {
        row->angular ? (rtk_fine3){0, 0, 0}
                     : multiply_wide(row->axis, block->linear_weight, UNIT_BITS),
        weigh_moment(&block->sides[SIDE_A], row->moment[SIDE_A]),
        weigh_moment(&block->sides[SIDE_B], row->moment[SIDE_B])};
    int64_t largest = 0;
    for (int i = 0; i < ROW_PARTS; i++) {
        largest = max64(largest, fine3_largest(wide[i]));
    }
    int exponent = max32(bit_length((uint64_t)largest) - WORKING_BITS, 0);
    for (int i = 0; i < ROW_PARTS; i++) {
        parts[i] = narrow(wide[i], exponent);
    }
    return exponent;
}

static ALWAYS_INLINE int64_t dot_parts(const vec3 a[ROW_PARTS], const vec3 b[ROW_PARTS]) {
    return vec3_dot_wide(a[0], b[0]) + vec3_dot_wide(a[1], b[1]) + vec3_dot_wide(a[2], b[2]);
}

static ALWAYS_INLINE void add_scaled(vec3 sum[ROW_PARTS], const vec3 direction[ROW_PARTS],
                                     int32_t amount) {
    for (int i = 0; i < ROW_PARTS; i++) {
        sum[i] = vec3_add(sum[i], vec3_scale(direction[i], amount, DIRECTION_BITS));
    }
}

static void normalise(joint_row *row, const vec3 parts[ROW_PARTS], int exponent, int64_t least) {
    const int reciprocal_bits = 61;
    int64_t root = rtk_sqrt64((uint64_t)dot_parts(parts, parts));
    bool movable = shift_up(root, exponent) >= least;
    int64_t reciprocal = movable ? shift_up(1, reciprocal_bits) / root : 0;
    row->length = movable ? shift_up(root, exponent) : 0;
    row->inverse_length = shift_down(reciprocal, reciprocal_bits - 2 * UNIT_BITS + exponent);
    for (int i = 0; i < ROW_PARTS; i++) {
        rtk_fine3 scaled = {parts[i].x * reciprocal, parts[i].y * reciprocal,
                            parts[i].z * reciprocal};
        row->direction[i] = narrow(scaled, reciprocal_bits - DIRECTION_BITS);
    }
}

/* How many rows a row is made orthogonal to. */
static uint32_t rows_before(const joint_block *block, uint32_t index) {
    return index < block->locked_count ? index : block->locked_count;
}

static void orthonormalise(joint_block *block, uint32_t index) {
    joint_row *row = &block->rows[index];
    vec3 parts[ROW_PARTS];
    int exponent = weigh_row(block, row, parts);
    for (uint32_t i = 0; i < rows_before(block, index); i++) {
        const vec3 *earlier = block->rows[i].direction;
        int32_t along = (int32_t)shift_down(dot_parts(parts, earlier), DIRECTION_BITS);
        add_scaled(parts, earlier, -along);
        row->coupling[i] = shift_up(along, exponent);
    }
    normalise(row, parts, exponent, block->least_length);
}

static int32_t cap_total(int64_t total) {
    return (int32_t)clamp64(total, -MAX_TOTAL, MAX_TOTAL);
}

/* What the impulses of the later rows put along a row's direction. */
static int64_t total_of_later_rows(const joint_block *block, uint32_t index) {
    int64_t total = 0;
    if (index < block->locked_count) {
        for (uint32_t i = index + 1; i < block->count; i++) {
            total += times_ratio(block->rows[i].impulse, block->rows[i].coupling[index]);
        }
    }
    return total;
}

void rtk_block_load(joint_block *block) {
    for (uint32_t i = 0; i < block->count; i++) {
        orthonormalise(block, i);
        if (block->rows[i].length == 0) {
            block->rows[i].impulse = 0;
        }
    }
    for (uint32_t i = 0; i < block->count; i++) {
        joint_row *row = &block->rows[i];
        row->total =
            cap_total(times_ratio(row->impulse, row->length) + total_of_later_rows(block, i));
    }
}

void rtk_block_unload(joint_block *block) {
    for (uint32_t i = block->count; i-- > 0;) {
        joint_row *row = &block->rows[i];
        int64_t own = row->total - total_of_later_rows(block, i);
        row->impulse =
            clamp64(times_ratio(own, row->inverse_length), -MAX_JOINT_IMPULSE, MAX_JOINT_IMPULSE);
    }
}

/* The base takes the same change, or the next substep would repeat it. */
static void accelerate(vec3 *velocity, vec3 *base, vec3 change) {
    rtk_fine3 sum = fine3_add(vec3_widen(*velocity), vec3_widen(change));
    vec3 result = narrow(fine3_clamp(sum, MAX_VELOCITY), 0);
    *base = vec3_add(*base, vec3_sub(result, *velocity));
    *velocity = result;
}

static void apply(const joint_block *block, const vec3 change[ROW_PARTS]) {
    for (int i = 0; i < SIDES; i++) {
        const block_side *side = &block->sides[i];
        if (side->dynamic) {
            accelerate(&side->body->velocity.linear, &side->body->base.linear,
                       vec3_multiply(change[0], side->linear_gain, UNIT_BITS));
            accelerate(&side->body->velocity.angular, &side->body->base.angular,
                       vec3_scale(change[1 + i], side->root_share, UNIT_BITS));
        }
    }
}

void rtk_block_warm_start(const joint_block *block) {
    vec3 change[ROW_PARTS] = {{0, 0, 0}};
    for (uint32_t i = 0; i < block->count; i++) {
        add_scaled(change, block->rows[i].direction, block->rows[i].total);
    }
    apply(block, change);
}

typedef struct pair_velocity {
    rtk_fine3 linear;      /* of B relative to A */
    rtk_fine3 spin[SIDES]; /* radians per substep, with SPIN_BITS */
} pair_velocity;

static rtk_fine3 spin_of(const solver_body *body) {
    return multiply_wide(body->velocity.angular, body->frame.inverse_radii,
                         FINE_BITS + INVERSE_RADIUS_BITS - SPIN_BITS);
}

static pair_velocity velocity_of(const joint_block *block) {
    return (pair_velocity){
        relative_velocity(block),
        {spin_of(block->sides[SIDE_A].body), spin_of(block->sides[SIDE_B].body)}};
}

static rtk_fine speed_along(const joint_row *row, const pair_velocity *velocity) {
    return (row->angular ? 0 : fine3_dot(velocity->linear, row->axis)) +
           fine3_dot(velocity->spin[SIDE_A], row->moment[SIDE_A]) +
           fine3_dot(velocity->spin[SIDE_B], row->moment[SIDE_B]);
}

rtk_fine rtk_block_speed(const joint_block *block, const joint_row *row) {
    pair_velocity velocity = velocity_of(block);
    return speed_along(row, &velocity);
}

static void change_total(joint_row *row, int64_t total, vec3 change[ROW_PARTS]) {
    add_scaled(change, row->direction, cap_total(total) - row->total);
    row->total = cap_total(total);
}

void rtk_block_set_total(const joint_block *block, joint_row *row, int64_t total) {
    if (total != row->total) {
        vec3 change[ROW_PARTS] = {{0, 0, 0}};
        change_total(row, total, change);
        apply(block, change);
    }
}

void rtk_block_solve_locked(joint_block *block, const rtk_fine *speeds, unit mass_scale) {
    pair_velocity velocity = velocity_of(block);
    vec3 change[ROW_PARTS] = {{0, 0, 0}};
    int64_t rigid_change[MAX_LOCKED_ROWS];
    for (uint32_t i = 0; i < block->locked_count; i++) {
        joint_row *row = &block->rows[i];
        rtk_fine excess = speed_along(row, &velocity) - speeds[i];
        for (uint32_t j = 0; j < i; j++) {
            excess += times_ratio(rigid_change[j], row->coupling[j]);
        }
        int64_t total = cap_total(total_without(row, excess));
        rigid_change[i] = total - row->total;
        change_total(row, fine_scale(total, mass_scale), change);
    }
    apply(block, change);
}
