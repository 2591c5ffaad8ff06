#include "engine/step/pass.h"

#include "engine/step/narrow_phase.h"
#include "engine/step/solve_islands.h"
#include "engine/step/step.h"
#include "engine/step/workers.h"

/* What each stage makes, and its working memory. It is kept from pass to pass only so that a steady
 * world allocates nothing. */
typedef struct pass {
    broad_phase broad;
    reuse_plan reuse;
    selection chosen;
    narrow_phase narrow;
    draft_set drafts;
    event_reports reports;
    island_set islands;
    island_solver solving;
    stray_reports strays;
    motion_clamp clamp;
    committer commit;
} pass;

/* Only marks the time, so that it can stand in a chain of stages. */
static bool enter(const rtk_world *world, rtk_step_phase phase) {
    enter_phase(world, phase);
    return true;
}

static bool run_stages(pass *p, rtk_world *world, pass_number number) {
    return enter(world, RTK_STEP_BROAD) && rtk_update_neighbours(&p->broad, world) &&

           enter(world, RTK_STEP_PAIRS) && rtk_selection_reset(&p->chosen, world) &&
           rtk_plan_reuse(&p->reuse, world, number.last, &p->chosen) &&
           rtk_complete_selection(&p->chosen, world, p->broad.crowds.items, &p->reuse) &&

           enter(world, RTK_STEP_NARROW) &&
           rtk_collide_members(&p->narrow, world, &p->broad, &p->chosen, &p->drafts, &p->reports) &&

           enter(world, RTK_STEP_ISLANDS) &&
           rtk_find_islands(&p->islands, world, &p->chosen, &p->drafts) &&
           rtk_solve_islands(&p->solving, world, &p->islands, number.last, &p->drafts, &p->strays,
                             &p->reports) &&
           rtk_clamp_motions(&p->clamp, world, &p->chosen, &p->islands, &p->strays, &p->drafts) &&

           enter(world, RTK_STEP_HISTORY) &&
           rtk_commit_pass(&p->commit, world, number, &p->islands, &p->drafts, &p->reports,
                           &p->reuse);
}

static bool empty_reports(pass *p, const rtk_world *world) {
    if (!reserve_workers(world, &p->reports) || !reserve_workers(world, &p->strays)) {
        return false;
    }
    for (uint32_t i = 0; i < world->tasks.threads; i++) {
        p->reports.items[i].events.count = 0;
        p->strays.items[i].bodies.count = 0;
    }
    return true;
}

/* There are none unless the pass failed. */
static void discard_drafts(draft_set *drafts, pool *blocks) {
    for (uint32_t i = 0; i < drafts->bodies.count; i++) {
        rtk_pool_give(blocks, drafts->bodies.items[i].motion);
        rtk_pool_give(blocks, drafts->bodies.items[i].manifolds);
        rtk_pool_give(blocks, drafts->bodies.items[i].body);
    }
    for (uint32_t i = 0; i < drafts->joints.count; i++) {
        rtk_pool_give(blocks, drafts->joints.items[i].result);
        rtk_pool_give(blocks, drafts->joints.items[i].definition);
    }
    drafts->bodies.count = 0;
    drafts->joints.count = 0;
}

bool rtk_run_pass(rtk_world *world, pass_number number) {
    if (world->pass == NULL) {
        world->pass = rtk_allocate(allocator_of(world), 1, sizeof(pass));
    }
    if (world->pass == NULL || !empty_reports(world->pass, world)) {
        return false;
    }
    bool succeeded = run_stages(world->pass, world, number);
    discard_drafts(&world->pass->drafts, &world->records.blocks);
    enter_phase(world, RTK_STEP_BROAD);
    rtk_index_sync(&world->index, &world->records);
    enter_phase(world, RTK_STEP_OTHER);
    return succeeded;
}

void rtk_step_release(rtk_world *world) {
    pass *p = world->pass;
    if (p == NULL) {
        return;
    }
    const rtk_allocator *allocator = allocator_of(world);
    rtk_broad_phase_release(&p->broad, allocator);
    rtk_reuse_plan_release(&p->reuse, allocator);
    rtk_selection_release(&p->chosen, allocator);
    rtk_narrow_phase_release(&p->narrow, allocator);
    islands_release(&p->islands, allocator);
    rtk_island_solver_release(&p->solving, allocator);
    rtk_motion_clamp_release(&p->clamp, allocator);
    for (uint32_t i = 0; i < p->reports.count; i++) {
        rtk_release(allocator, p->reports.items[i].events.items);
    }
    for (uint32_t i = 0; i < p->strays.count; i++) {
        rtk_release(allocator, p->strays.items[i].bodies.items);
    }
    RELEASE_ALL(allocator, p->drafts.bodies.items, p->drafts.joints.items, p->reports.items,
                p->strays.items, p->commit.positions.items, p->commit.events.items, p);
}
