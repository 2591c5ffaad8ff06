/* Converges a web that is cut (assembly_plan.c).
 *
 * A solve of the cut matrix, and then the averaging of each body's shares, is one step of
 * Richardson's iteration for the whole web. With only that in a substep, a joint that closes a loop
 * is a spring that suits its own light bodies. A heavy load needs more steps. They are weighted as
 * in Chebyshev's iteration of the fourth kind (Lottes, "Optimal polynomial smoothers for multigrid
 * V-cycles", 2022), so n steps stiffen the spring by about n^2, and none adds energy.
 *
 * The count depends only on the masses. Were it to follow the strain, the spring would be wound up
 * stiff and let go soft, which gives energy. */
#include "engine/solve/assembly.h"

enum {
    MOST_STEPS = 32,
    LEAST_STEPS = 3, /* fewer overshoot */
    WEIGHT_SHIFT = 24,
};

uint32_t rtk_web_steps(rtk_wide load, rtk_wide lightest) {
    uint32_t steps = rtk_sqrt64((uint64_t)(load / lightest));
    return steps < LEAST_STEPS ? 0 : (uint32_t)min64(steps, MOST_STEPS);
}

static int32_t ratio_of(int32_t a, int32_t b) {
    return (int32_t)(shift_up(a, WEIGHT_SHIFT) / b);
}

/* A row's `correction` is not in use yet, and holds its last step. */
static void take_step(const assembly *a, int32_t number) {
    int32_t of_last = number > 0 ? ratio_of(2 * number - 1, 2 * number + 3) : 0;
    int32_t of_new = ratio_of(8 * number + 4, 2 * number + 3);
    FOR_EACH_JOINT (joint, a) {
        for (uint32_t i = 0; i < active_count(a, joint); i++) {
            joint_row *row = &joint->rows[joint->active[i]];
            int64_t step = fine_multiply(row->correction, of_last, WEIGHT_SHIFT) +
                           fine_multiply(solved_impulse(a, joint, i), of_new, WEIGHT_SHIFT);
            int64_t impulse = clamp64(row->impulse + step, -MAX_JOINT_IMPULSE, MAX_JOINT_IMPULSE);
            row->correction = impulse - row->impulse;
            rtk_set_impulse(a, joint, row, impulse);
        }
    }
}

void rtk_converge_web(assembly *a) {
    for (uint32_t step = 0; step < a->web_steps; step++) {
        rtk_begin_solving(a);
        rtk_cholesky_backward(&a->matrix);
        take_step(a, (int32_t)step);
        rtk_average_shares(a);
    }
    rtk_forget_correction(a);
}
