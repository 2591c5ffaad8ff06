#include "engine/step/step.h"

#include "engine/step/pass.h"
#include "engine/world/edit.h"

void rtk_step_release(rtk_world *world) {
    pass *p = world->pass;
    if (p == NULL) {
        return;
    }
    const rtk_allocator *allocator = allocator_of(world);
    rtk_solver_release(&p->contact_solver, allocator);
    rtk_tree_release(&p->continuous.paths, allocator);
    for (const worker *w = p->workers; w < p->workers + p->worker_count; w++) {
        RELEASE_ALL(allocator, w->crowd.marks.items, w->crowd.found.items, w->crowded_pairs.items,
                    w->partners.items, w->candidates.items, w->rooms.items, w->constraints.items,
                    w->swept.items, w->events.items);
    }
    RELEASE_ALL(allocator, p->notes.items, p->moved.items, p->selected.items, p->pairs.items,
                p->members.items, p->ordered.items, p->joints.items, p->spoiled.items,
                p->moved_to.items, p->continuous.bodies.items, p->continuous.obstacles.items, p);
}

static pass *create_pass(rtk_world *world) {
    uint32_t threads = world->tasks.threads;
    pass *p = rtk_allocate(allocator_of(world), 1, sizeof(pass) + threads * sizeof(worker));
    if (p == NULL) {
        return NULL;
    }
    p->world = world;
    p->contact_solver.usual_kernels = rtk_kernels_for(world->simd);
    p->contact_solver.tasks = &world->tasks;
    for (p->worker_count = 0; p->worker_count < threads; p->worker_count++) {
        p->workers[p->worker_count] = (worker){.pass = p, .index = p->worker_count};
    }
    return p;
}

/* Frees whatever a failed pass built, and leaves the working memory empty. */
static void clean_up(pass *p) {
    pool *blocks = &p->world->records.blocks;
    for (uint32_t i = 0; i < p->selected.count; i++) {
        p->notes.items[p->selected.items[i].slot].is_member = false;
    }
    for (uint32_t i = 0; i < p->members.count; i++) {
        if (p->members.items[i].next != NULL) {
            rtk_pool_give(blocks, p->members.items[i].next);
            rtk_pool_give(blocks, p->members.items[i].next_body);
        }
    }
    for (uint32_t i = 0; i < p->joints.count; i++) {
        rtk_pool_give(blocks, p->joints.items[i].next);
    }
    for (worker *w = p->workers; w < p->workers + p->worker_count; w++) {
        w->constraints.count = 0;
        w->swept.count = 0;
        w->events.count = 0;
        w->recycled = 0;
    }
    p->selected.count = 0;
    p->pairs.count = 0;
    p->members.count = 0;
    p->joints.count = 0;
}

static const struct {
    bool (*run)(pass *p);
    rtk_step_phase phase;
} stages[] = {
    {rtk_update_neighbours, RTK_STEP_BROAD}, {rtk_select_seeds, RTK_STEP_PAIRS},
    {rtk_select_rest, RTK_STEP_PAIRS},       {rtk_collide_members, RTK_STEP_NARROW},
    {rtk_find_islands, RTK_STEP_ISLANDS},    {rtk_solve_islands, RTK_STEP_ISLANDS},
    {rtk_clamp_motions, RTK_STEP_MOVE},      {rtk_commit_pass, RTK_STEP_HISTORY},
};

static bool run_pass(pass *p) {
    rtk_world *world = p->world;
    uint32_t slots = world->index.bodies.count;
    bool succeeded = array_reserve(pass_allocator(p), &p->notes, slots) &&
                     array_reserve(pass_allocator(p), &p->selected, slots);
    for (size_t i = 0; succeeded && i < COUNT_OF(stages); i++) {
        enter_phase(world, stages[i].phase);
        succeeded = stages[i].run(p);
    }
    clean_up(p);
    enter_phase(world, RTK_STEP_BROAD);
    rtk_index_sync(&world->index, &world->records);
    enter_phase(world, RTK_STEP_OTHER);
    return succeeded;
}

static bool run_passes(rtk_world *world) {
    if (world->pass == NULL) {
        world->pass = create_pass(world);
    }
    pass *p = world->pass;
    if (p == NULL) {
        return false;
    }
    p->settings = world->index.settings;
    uint32_t passes = (uint32_t)p->settings->cache.passes;
    for (p->number = 0; p->number < passes; p->number++) {
        p->last = p->number + 1 == passes;
        if (!run_pass(p) || !rtk_run_systems(world, AFTER_EACH_PASS)) {
            return false;
        }
    }
    return true;
}

/* A mover keeps its velocity until the step after it has arrived, so that its riders can read it.
 */
static rtk_status count_down_movers(rtk_world *world) {
    rtk_status status = RTK_OK;
    FOR_EACH_SLOT (slot, &world->index.driven) {
        motion_record motion = *body_at(world, slot)->motion;
        if ((motion.flags & MOTION_TARGETED) == 0 || status != RTK_OK) {
            continue;
        }
        if (motion.frames_to_target > 0) {
            motion.frames_to_target--;
        } else {
            motion.flags &= (uint8_t)~MOTION_TARGETED;
            halt(&motion);
        }
        status = rtk_put_motion(world, slot, &motion, false);
    }
    return status;
}

static bool end_retired_contacts(rtk_world *world) {
    const store *records = &world->records;
    FOR_EACH_SLOT (slot, &records->columns[RECORD_RETIRED_MOTION].live) {
        if (!rtk_report_retired(world, store_key(records, slot),
                                store_at(records, RECORD_RETIRED_MOTION, slot))) {
            return false;
        }
    }
    return true;
}

static bool forget_retired(rtk_world *world) {
    store *records = &world->records;
    FOR_EACH_SLOT (slot, &records->columns[RECORD_RETIRED_MOTION].live) {
        if (!rtk_store_remove(records, RECORD_RETIRED_MOTION, store_key(records, slot)) ||
            !rtk_store_remove(records, RECORD_RETIRED_BODY, store_key(records, slot))) {
            return false;
        }
    }
    return true;
}

static rtk_status advance(rtk_world *world) {
    rtk_status status = count_down_movers(world);
    if (status == RTK_OK) {
        status = done_if(rtk_run_systems(world, BEFORE_PASSES) && end_retired_contacts(world) &&
                         run_passes(world) && rtk_run_systems(world, AFTER_PASSES));
    }
    if (status != RTK_OK) {
        return status;
    }
    rtk_publish_events(world);
    return done_if(forget_retired(world) &&
                   rtk_set_number(world, RECORD_FRAME, 0, rtk_world_frame(world) + 1));
}

rtk_status rtk_world_step(rtk_world *world) {
    if (world->past.visiting) {
        return RTK_BAD_STATE;
    }
    enter_phase(world, RTK_STEP_OTHER);
    world->events.count = 0;
    world->stats = (rtk_step_stats){0};
    transaction work = rtk_begin(world);
    rtk_status status = advance(world);
    if (status != RTK_OK) {
        world->events.count = 0;
        rtk_history_drop_old(&world->past, &world->records);
    }
    enter_phase(world, RTK_STEP_HISTORY);
    status = rtk_finish(world, work, status);
    enter_phase(world, RTK_STEP_OUTSIDE);
    return status;
}
