/* A joint as both joint solvers see it. */
#ifndef RETICK_ENGINE_SOLVE_JOINT_H
#define RETICK_ENGINE_SOLVE_JOINT_H

#include "engine/joint/frame.h"
#include "engine/joint/result.h"
#include "engine/solve/joint_kernels.h"
#include "engine/world/index.h"
#include "fixed/arith_high.h"

/* One joint of a pass. */
typedef struct solver_joint {
    const joint_record *record;
    joint_result *result; /* the next version, which starts as the last one */
    uint32_t slot;
    uint32_t bodies[SIDES]; /* solver bodies */
    uint32_t slots[SIDES];
    uint32_t member; /* its place among the joints of all assemblies, if it is solved directly */
    uint32_t found_from;   /* the first joint of its assembly, once that is known */
    int32_t quarter_turns; /* a result, for its record */
    bool dynamic[SIDES];
    bool turns;   /* it is no pivot */
    bool watched; /* it can break, or counts turns */
    bool drawing; /* a result: its bodies are still being drawn together, and must not sleep */

    /* The first joint of an assembly holds these for all of it. */
    bool torn; /* the lanes have tried it in this pass, and failed */
    uint8_t assembly_mass_bits;
    uint32_t audit; /* see joint_energy.c; or NO_INDEX */
} solver_joint;

/* What the joints read of the group that is being solved. */
typedef struct joint_context {
    solver_body *bodies;
    const body_entry *entries; /* by slot */
    const settings_record *settings;
    const settings_cache *timing;
    const struct impact_state *impacts;
    const struct solver_context *contacts;
} joint_context;

typedef enum joint_stage {
    JOINTS_PREPARE,
    JOINTS_BEFORE_MOVE,
    JOINTS_CORRECT, /* the last thing before the move, once the contacts have pushed */
    JOINTS_AFTER_MOVE,
    JOINTS_FINISH, /* writes the records */
    JOINT_STAGES
} joint_stage;

/* A joint's unit of mass is 2^this times that of rtk_wide: just above its lighter body's. */
static inline int mass_bits_of(const body_record *a, const body_record *b) {
    rtk_wide lighter = min64(a->cache.mass, b->cache.mass);
    return bit_length((uint64_t)(lighter != 0 ? lighter : max64(a->cache.mass, b->cache.mass)));
}

enum {
    SPARE_MASS_BITS = 8 /* the heaviest mass has fewer than JOINT_IMPULSE_BITS and these */
};

/* The impulse of a force or a torque over one substep. */
static inline int64_t impulse_of_force(rtk_wide force, int mass_bits, int64_t substep_rate) {
    int64_t scale = INT64_C(1) << (JOINT_IMPULSE_BITS + SPARE_MASS_BITS - mass_bits);
    return min64(rtk_mul_div(force, scale, shift_up(substep_rate * substep_rate, SPARE_MASS_BITS)),
                 MAX_JOINT_IMPULSE);
}

/* The mean force or torque, from the sum of a pass's impulses. */
static inline rtk_wide reaction_along(int64_t sum, int mass_bits, const settings_cache *timing) {
    const int rates_bits = 18; /* that the two rates' product fits in */
    int64_t rates = shift_up((int64_t)timing->substep_rate * timing->pass_rate, 63 - rates_bits);
    int spare = max32(62 - bit_length(magnitude64(sum)), 0);
    int bits = mass_bits - JOINT_IMPULSE_BITS + 1 + rates_bits - spare;
    return clamp64(rescaled(mul_high(shift_up(sum, spare), rates) >> 2, bits + 2), -MAX_JOINT_FORCE,
                   MAX_JOINT_FORCE);
}

static inline rtk_wide3 reaction_of(rtk_fine3 sum, int mass_bits, const settings_cache *timing) {
    return (rtk_wide3){reaction_along(sum.x, mass_bits, timing),
                       reaction_along(sum.y, mass_bits, timing),
                       reaction_along(sum.z, mass_bits, timing)};
}

/* The angle near which a joint's twist is taken, so that it never jumps within the joint's range.
 */
static inline rtk_fine middle_of(const axis_record *axis) {
    return fine_from_fix16(axis->limited ? ((int64_t)axis->lower + axis->upper) / 2
                                         : axis->spring_rest);
}

#endif
