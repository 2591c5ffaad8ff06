#include "engine/step/solve_islands.h"

#include <string.h>

enum {
    FULL_GROUP = 256 /* bodies */
};

/* A group closes with the island that brings it to this many bodies. Full groups fill their batches
 * better, but each thread should have two, so that none waits long for another. */
static uint32_t group_size(uint32_t members, uint32_t threads) {
    return threads == 1 || members >= 2 * threads * FULL_GROUP ? FULL_GROUP : FULL_GROUP / 2;
}

/* Moves on to the islands that follow. False if there are none. */
static bool next_group(const island_set *islands, uint32_t size, island_group *g) {
    uint32_t last_island = 0;
    *g = (island_group){.first = g->first + g->count,
                        .first_joint = g->first_joint + g->joint_count};
    while (g->count < size && g->first + g->count < islands->ordered.count) {
        last_island = islands->ordered.items[g->first + g->count];
        g->count += island_size(islands, g->first + g->count);
    }
    while (g->first_joint + g->joint_count < islands->joints.count &&
           island_of_joint(islands, g->first_joint + g->joint_count) <= last_island) {
        g->joint_count++;
    }
    return g->count > 0;
}

/* Threads that share one group meet after every colour of every stage. That pays only if the group
 * is half as much again as one thread's part of the pass. */
static bool is_small(const rtk_world *world, const island_set *islands, island_group g) {
    uint64_t threads = world->tasks.threads;
    return threads > 1 && 2 * threads * g.count <= (uint64_t)3 * islands->ordered.count;
}

typedef struct small_groups {
    const group_job *job;
    const island_group *groups;
} small_groups;

static bool solve_small_group(void *context, const work_item *work) {
    const small_groups *all = context;
    return rtk_solve_group(all->job, all->groups[work->item], work->worker);
}

/* Each worker's lanes keep what they have worked out about a joint. */
static void forget_revised_joints(const island_solver *s, bitset *revised) {
    FOR_EACH_SLOT (slot, revised) {
        for (uint32_t i = 0; i < s->workers.count; i++) {
            forget_lane_joint(&s->workers.items[i].core.jointed.lanes, slot);
        }
    }
    bitset_clear(revised);
}

static bool begin_joints(const island_solver *s, rtk_world *world, uint32_t count,
                         draft_set *drafts) {
    if (!array_reserve(allocator_of(world), &drafts->joints, count)) {
        return false;
    }
    memset(drafts->joints.items, 0, count * sizeof *drafts->joints.items);
    drafts->joints.count = count;
    forget_revised_joints(s, &world->index.revised);
    return true;
}

bool rtk_solve_islands(island_solver *s, rtk_world *world, const island_set *islands,
                       bool last_pass, draft_set *drafts, stray_reports *strays,
                       event_reports *reports) {
    if (!reserve_workers(world, &s->workers) ||
        !array_reserve(allocator_of(world), &s->sleep_notes, drafts->bodies.count) ||
        (islands->joints.count > 0 && !begin_joints(s, world, islands->joints.count, drafts))) {
        return false;
    }
    group_job job = {.islands = islands,
                     .moving = {.world = world,
                                .last_pass = last_pass,
                                .drafts = drafts,
                                .sleep_notes = s->sleep_notes.items,
                                .strays = strays,
                                .reports = reports},
                     .workers = s->workers.items};
    s->small_groups.count = 0;
    const uint32_t size = group_size(islands->ordered.count, world->tasks.threads);
    for (island_group g = {0}; next_group(islands, size, &g);) {
        if (is_small(world, islands, g) ? !array_push(allocator_of(world), &s->small_groups, g)
                                        : !rtk_solve_group(&job, g, ALL_WORKERS)) {
            return false;
        }
    }
    if (s->small_groups.count == 0) {
        return true;
    }
    enter_phase(world, RTK_STEP_SOLVER);
    small_groups all = {&job, s->small_groups.items};
    return rtk_share_out_singly(world, solve_small_group, &all, s->small_groups.count);
}

void rtk_island_solver_release(island_solver *s, const rtk_allocator *allocator) {
    for (uint32_t i = 0; i < s->workers.count; i++) {
        rtk_solver_release(&s->workers.items[i].core, allocator);
        rtk_release(allocator, s->workers.items[i].solver_indices.items);
    }
    RELEASE_ALL(allocator, s->workers.items, s->small_groups.items, s->sleep_notes.items);
}
