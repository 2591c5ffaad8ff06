#include "engine/solve/solver.h"

#include <retick/scalar.h>

enum {
    CONTACT_HERTZ = RTK_INT(40),
    CONTACT_DAMPING = RTK_INT(10),
    GROUND_HERTZ = RTK_INT(60),
    GROUND_DAMPING = RTK_INT(5),
    PUSH_SPEED = 3 * FINE_ONE,
    IMPACT_SPEED = FINE_ONE / 10 * 9, /* so that a round 1 m/s is an impact */
    BATCHES_PER_THREAD = 8,           /* fewer are not worth one */
    BODIES_PER_THREAD = 512,
    MANY_CONSTRAINTS = 128, /* enough to fill wide batches */
    MOST_RETRIES = 2,       /* of a pass, with more figures solved directly */
};

void *rtk_aligned_room(byte_array *bytes, const rtk_allocator *allocator, size_t size) {
    if (size + CACHE_LINE > bytes->capacity) {
        /* Releasing first keeps the old and the new from counting together. */
        rtk_release(allocator, bytes->items);
        *bytes = (byte_array){0};
    }
    if (!array_reserve(allocator, bytes, size + CACHE_LINE)) {
        return NULL;
    }
    return bytes->items + (CACHE_LINE - (uintptr_t)bytes->items % CACHE_LINE) % CACHE_LINE;
}

static const kernels *widest_kernels(const solver *s) {
    return s->usual_kernels->wider != NULL ? s->usual_kernels->wider : s->usual_kernels;
}

static void tune(solver *s, int32_t substep_rate) {
    s->substep_rate = substep_rate;
    s->context.between_bodies = softness_of(CONTACT_HERTZ, CONTACT_DAMPING, substep_rate);
    s->context.against_ground = softness_of(GROUND_HERTZ, GROUND_DAMPING, substep_rate);
    s->context.push_speed = PUSH_SPEED / substep_rate;
    s->context.impact_speed = IMPACT_SPEED / substep_rate;
}

static void forget_substeps(solver *s) {
    s->graph.built = false;
    s->impacts.struck.count = 0;
    s->overlaps.any = false;
}

bool rtk_solver_reset(solver *s, const rtk_allocator *allocator, const world_index *index,
                      uint32_t bodies, uint32_t constraints, uint32_t joints) {
    s->timing = &index->settings->cache;
    s->entries = index->bodies.items;
    s->context.entries = s->entries;
    s->context.substep_time = s->timing->substep_time;
    if (s->substep_rate != s->timing->substep_rate) {
        tune(s, s->timing->substep_rate);
    }
    s->kernel_set = constraints > MANY_CONSTRAINTS ? widest_kernels(s) : s->usual_kernels;
    s->context.bodies =
        rtk_aligned_room(&s->body_bytes, allocator, (bodies + 1) * sizeof(solver_body));
    if (s->context.bodies == NULL) {
        return false;
    }
    s->context.bodies[GROUND_BODY] =
        (solver_body){.frame = {.axes = MAT3_IDENTITY}, .free_spin = symmetric_part(MAT3_IDENTITY)};
    s->body_count = 1;
    s->constraints.count = 0;
    s->jointed.context = (joint_context){s->context.bodies, s->entries,  index->settings,
                                         s->timing,         &s->impacts, &s->context};
    s->jointed.tasks = s->tasks;
    s->jointed.usual_kernels = s->usual_kernels;
    s->jointed.joints.count = 0;
    s->has_large_island = false;
    forget_substeps(s);
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): it is an array of pointers. */
    return array_reserve(allocator, &s->constraints, constraints) &&
           array_reserve(allocator, &s->jointed.joints, joints);
}

void rtk_solver_release(solver *s, const rtk_allocator *allocator) {
    RELEASE_ALL(allocator, s->constraints.items, s->all.plans.items, s->by_color.items,
                s->buckets.items, s->colors.items, s->body_bytes.items, s->row_bytes.items,
                s->damped.items, s->graph.nodes.items, s->graph.next.items);
    rtk_joints_release(&s->jointed, allocator);
    rtk_impacts_release(&s->impacts, allocator);
    rtk_overlaps_release(&s->overlaps, allocator);
}

/* Batches of one colour, or bodies, cut into parts for threads. */
typedef struct shared_stage {
    const solver *s;
    batch_stage *on_batches;
    body_stage *on_bodies;
    const batch_plan *plans;
    uint32_t count;
    uint32_t parts;
    bool strikes[RTK_MAX_THREADS];
} shared_stage;

static uint32_t parts_for(const solver *s, uint32_t count, uint32_t worth_a_thread) {
    return (uint32_t)clamp64(count / worth_a_thread, 1, s->tasks->threads);
}

/* The batches of a colour come in order of their size. */
static uint32_t end_of_size(const shared_stage *stage, uint32_t first) {
    uint32_t low = first + 1;
    uint32_t high = stage->count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (stage->plans[middle].points == stage->plans[first].points) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Batches of one size are in order of id. A thread takes the same part of each size, and so has
 * much the same bodies in every colour, which then stay in its cache. */
static void run_batch_part(void *context, uint32_t part) {
    shared_stage *stage = context;
    bool strikes = false;
    for (uint32_t first = 0, end = 0; first < stage->count; first = end) {
        end = end_of_size(stage, first);
        uint32_t from = first + (end - first) * part / stage->parts;
        uint32_t to = first + (end - first) * (part + 1) / stage->parts;
        strikes |= stage->on_batches(&stage->s->context, stage->plans + from, to - from);
    }
    stage->strikes[part] = strikes;
}

static bool run_color(const solver *s, batch_stage *kernel, const batch_plan *plans,
                      uint32_t count) {
    shared_stage stage = {.s = s,
                          .on_batches = kernel,
                          .plans = plans,
                          .count = count,
                          .parts = parts_for(s, count, BATCHES_PER_THREAD)};
    run_tasks(s->tasks, run_batch_part, &stage, stage.parts);
    bool strikes = false;
    for (uint32_t part = 0; part < stage.parts; part++) {
        strikes = strikes || stage.strikes[part];
    }
    return strikes;
}

static bool run_stage(const solver *s, contact_stage stage) {
    const schedule *batches = &s->all;
    if (batches->plans.count == 0) {
        return false;
    }
    const batch_plan *plans = batches->plans.items;
    uint32_t done = batches->color_end[SERIAL_COLOR];
    bool strikes = done > 0 && rtk_scalar_kernels.stages[stage](&s->context, plans, done);
    batch_stage *kernel = s->kernel_set->stages[stage];
    if (parts_for(s, batches->plans.count, BATCHES_PER_THREAD) == 1) {
        return kernel(&s->context, plans + done, batches->plans.count - done) || strikes;
    }
    for (int color = SERIAL_COLOR + 1; color < COLORS; color++) {
        if (batches->color_end[color] > done) {
            strikes |= run_color(s, kernel, plans + done, batches->color_end[color] - done);
            done = batches->color_end[color];
        }
    }
    return strikes;
}

static void run_body_part(void *context, uint32_t part) {
    const shared_stage *stage = context;
    uint32_t first = stage->count * part / stage->parts;
    uint32_t end = stage->count * (part + 1) / stage->parts;
    stage->on_bodies(stage->s->context.bodies + first, end - first);
}

static void run_on_bodies(const solver *s, body_stage *kernel) {
    uint32_t parts = parts_for(s, s->body_count, BODIES_PER_THREAD);
    if (parts == 1) {
        kernel(s->context.bodies, s->body_count);
        return;
    }
    shared_stage stage = {.s = s, .on_bodies = kernel, .count = s->body_count, .parts = parts};
    run_tasks(s->tasks, run_body_part, &stage, parts);
}

static bool run_substep(solver *s, const rtk_allocator *allocator) {
    rtk_joints_run(&s->jointed, JOINTS_BEFORE_MOVE);

    /* Between passes a game may have driven a resting body into its support. */
    s->context.impact_load = s->substep == 0 ? INT32_MAX : 1;
    bool strikes = run_stage(s, STAGE_PUSH);
    if (strikes && !rtk_resolve_impacts(s, allocator)) {
        return false;
    }
    rtk_joints_run(&s->jointed, JOINTS_CORRECT);
    run_on_bodies(s, widest_kernels(s)->advance);
    if (strikes) {
        rtk_finish_impacts(s);
    }
    if (s->jointed.lanes.figures.count > 0) {
        rtk_correct_figures(&s->jointed);
        run_stage(s, STAGE_LIFT);
    }
    rtk_joints_run(&s->jointed, JOINTS_AFTER_MOVE);
    run_stage(s, STAGE_RELAX);
    return true;
}

static bool run_substeps(solver *s, const rtk_allocator *allocator) {
    if (!rtk_start_damping(s, allocator)) {
        return false;
    }
    run_stage(s, STAGE_PREPARE);
    rtk_joints_run(&s->jointed, JOINTS_PREPARE);
    if (s->overlaps.any && !rtk_hide_overlaps(s, allocator)) {
        return false;
    }
    for (s->substep = 0; s->substep < s->timing->substeps; s->substep++) {
        if (s->substep > 0) {
            run_on_bodies(s, widest_kernels(s)->accelerate);
        }
        rtk_damp(s);
        if (!run_substep(s, allocator)) {
            return false;
        }
    }
    return true;
}

/* The substeps change no record, so they can be undone. */
static bool start_again(solver *s, const rtk_allocator *allocator) {
    for (uint32_t i = GROUND_BODY + 1; i < s->body_count; i++) {
        solver_body *body = &s->context.bodies[i];
        rtk_load_body(body, &s->entries[body->slot], s->jointed.context.settings);
    }
    for (uint32_t i = 0; i < s->constraints.count; i++) {
        constraint *c = s->constraints.items[i];
        c->needs = c->own_needs;
        c->buried = c->abandoned = false;
        c->impact_speed = c->impulse = 0;
    }
    forget_substeps(s);
    return rtk_solver_schedule(s, allocator);
}

bool rtk_solver_run(solver *s, const rtk_allocator *allocator) {
    if (!run_substeps(s, allocator)) {
        return false;
    }
    for (int retries = 0; rtk_find_torn_figures(&s->jointed) && retries < MOST_RETRIES; retries++) {
        if (!start_again(s, allocator) || !run_substeps(s, allocator)) {
            return false;
        }
    }
    run_stage(s, STAGE_FINISH);
    rtk_joints_run(&s->jointed, JOINTS_FINISH);
    if (s->overlaps.any) {
        rtk_part_overlaps(s);
    }
    rtk_close_audits(&s->jointed);
    return true;
}
