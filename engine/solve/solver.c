#include "engine/solve/solver.h"

#include <retick/scalar.h>

enum {
    CACHE_LINE = 64,
    CONTACT_HERTZ = RTK_INT(35),
    CONTACT_DAMPING = RTK_INT(10),
    GROUND_HERTZ = RTK_INT(60),
    GROUND_DAMPING = RTK_INT(5),
    PUSH_SPEED = 3 * FINE_ONE,
    BOUNCE_SPEED = FINE_ONE,
    BOUNCE_ROUNDS = 4, /* how many bodies a bounce can pass through in one substep */
};

void *rtk_aligned_room(byte_array *bytes, const rtk_allocator *allocator, size_t size) {
    if (!array_reserve(allocator, bytes, size + CACHE_LINE)) {
        return NULL;
    }
    return bytes->items + (CACHE_LINE - (uintptr_t)bytes->items % CACHE_LINE) % CACHE_LINE;
}

bool rtk_solver_reset(solver *s, const rtk_allocator *allocator, const settings_record *settings,
                      uint32_t bodies, uint32_t constraints, uint32_t joints) {
    int32_t rate = settings->cache.substep_rate;
    s->context = (solver_context){
        .bodies = rtk_aligned_room(&s->body_bytes, allocator, (bodies + 1) * sizeof(solver_body)),
        .between_bodies = softness_of(CONTACT_HERTZ, CONTACT_DAMPING, rate),
        .against_ground = softness_of(GROUND_HERTZ, GROUND_DAMPING, rate),
        .push_speed = PUSH_SPEED / rate,
        .bounce_speed = BOUNCE_SPEED / rate,
    };
    if (s->context.bodies == NULL) {
        return false;
    }
    s->context.bodies[GROUND_BODY] =
        (solver_body){.frame = {.axes = MAT3_IDENTITY}, .free_spin = MAT3_IDENTITY};
    s->body_count = 1;
    s->constraints.count = 0;
    s->joint_count = joints;
    return array_reserve(allocator, &s->constraints, constraints) &&
           array_reserve(allocator, &s->joint_bytes, joints * rtk_joint_rows_size());
}

void rtk_solver_release(solver *s, const rtk_allocator *allocator) {
    void *const arrays[] = {s->constraints.items, s->all.plans.items, s->bouncy.plans.items,
                            s->by_color.items,    s->buckets.items,   s->colors.items,
                            s->body_bytes.items,  s->row_bytes.items, s->joint_bytes.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        rtk_release(allocator, arrays[i]);
    }
}

static bool run_stage(const solver *s, const schedule *batches, contact_stage stage) {
    if (batches->plans.count == 0) {
        return false;
    }
    const batch_plan *plans = batches->plans.items;
    uint32_t serial = batches->color_end[SERIAL_COLOR];
    bool bounced = serial > 0 && rtk_scalar_kernels.stages[stage](&s->context, plans, serial);
    batch_stage *kernel = s->kernel_set->stages[stage];
    return kernel(&s->context, plans + serial, batches->plans.count - serial) || bounced;
}

static void solve_joints(const solver *s, bool biased) {
    for (uint32_t i = 0; i < s->joint_count; i++) {
        rtk_joint_solve(joint_rows_at(s, i), biased);
    }
}

static void run_substep(const solver *s) {
    for (int round = 0; round < BOUNCE_ROUNDS; round++) {
        if (!run_stage(s, &s->bouncy, STAGE_BOUNCE)) {
            break;
        }
    }
    for (uint32_t i = 0; i < s->joint_count; i++) {
        rtk_joint_warm_start(joint_rows_at(s, i));
    }
    solve_joints(s, true);
    run_stage(s, &s->all, STAGE_PUSH);
    s->kernel_set->advance(s->context.bodies, s->body_count);
    solve_joints(s, false);
    run_stage(s, &s->all, STAGE_RELAX);
}

void rtk_solver_run(solver *s, int32_t substeps) {
    run_stage(s, &s->all, STAGE_PREPARE);
    for (int32_t substep = 0; substep < substeps; substep++) {
        if (substep > 0) {
            s->kernel_set->accelerate(s->context.bodies, s->body_count);
        }
        run_substep(s);
    }
    run_stage(s, &s->all, STAGE_FINISH);
}
