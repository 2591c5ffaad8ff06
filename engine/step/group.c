#include "engine/step/group.h"

#include <string.h>

#include "engine/world/motion.h"

/* A group while it is being solved. */
typedef struct group {
    rtk_world *world;
    const island_set *islands;
    draft_set *drafts;
    sleep_note *sleep_notes;
    event_reports *reports;

    island_group range;
    bool shared;     /* among all the threads */
    uint32_t worker; /* that does whatever is not shared */
    solver *core;
    uint32_t *solver_indices;
} group;

static const uint32_t *members_of(const group *g) {
    return g->islands->ordered.items + g->range.first;
}

static bool prefetches(const group *g) {
    return g->drafts->bodies.count > CACHED_BODIES;
}

static bool for_each_member(const group *g, worker_job *job, void *context) {
    work_list members = {members_of(g), g->range.count, prefetches(g)};
    return g->shared ? rtk_share_out(g->world, job, context, members)
                     : rtk_work_alone(g->worker, job, context, members);
}

/* The game's hook is called only from the thread that steps. */
static void enter(const group *g, rtk_step_phase phase) {
    if (g->shared) {
        enter_phase(g->world, phase);
    }
}

static void load_slot(const group *g, uint32_t slot) {
    const body_entry *entry = body_at(g->world, slot);
    solver_body *loaded = &g->core->context.bodies[g->solver_indices[slot]];
    rtk_load_body(loaded, entry, g->world->index.settings);
    loaded->slot = slot;
}

/* Members are loaded first. Each group loads its own copy of any other kinematic body. */
static uint32_t solver_index_of(const group *g, uint32_t slot, uint32_t toucher) {
    const body_entry *entry = body_at(g->world, slot);
    uint32_t *index = &g->solver_indices[slot];
    if (entry->type != RTK_BODY_KINEMATIC) {
        return entry->type == RTK_BODY_DYNAMIC ? *index : GROUND_BODY;
    }
    g->sleep_notes[toucher].restless |= !is_at_rest(entry->motion);
    solver *core = g->core;
    if (*index == GROUND_BODY || *index >= core->body_count ||
        core->context.bodies[*index].slot != slot) {
        *index = core->body_count++;
        load_slot(g, slot);
    }
    return *index;
}

static bool load_member(void *context, const work_item *work) {
    const group *g = context;
    const uint32_t *indices = g->solver_indices;
    const body_draft *draft = &g->drafts->bodies.items[work->item];
    if (work->later != NO_SLOT) {
        const body_draft *later = &g->drafts->bodies.items[work->later];
        prefetch_body(body_at(g->world, later->slot));
        prefetch_block(later->constraints, USUAL_CONTACTS + 1);
    }
    load_slot(g, draft->slot);
    g->sleep_notes[work->item].restless = false;
    for (uint32_t i = 0; i < draft->constraint_count; i++) {
        constraint *c = &draft->constraints[i];
        g->sleep_notes[work->item].restless |= (c->needs & NEEDS_CONVEYOR) != 0;
        c->body_a = indices[draft->slot];
        c->body_b = (c->needs & NEEDS_DYNAMIC_B) != 0 ? indices[c->other] : GROUND_BODY;
    }
    return true;
}

static void list_contacts(const group *g, uint32_t member, bool in_large_island) {
    const body_draft *draft = &g->drafts->bodies.items[member];
    for (uint32_t i = 0; i < draft->constraint_count; i++) {
        constraint *c = &draft->constraints[i];
        if ((c->needs & (NEEDS_B | NEEDS_DYNAMIC_B)) == NEEDS_B) {
            c->body_b = solver_index_of(g, c->other, member);
        }
        c->in_pile = in_large_island;
        array_append(&g->core->constraints, c);
    }
}

static void load_bodies(group *g) {
    solver *core = g->core;
    const uint32_t *members = members_of(g);
    for (uint32_t i = 0; i < g->range.count; i++) {
        g->solver_indices[g->drafts->bodies.items[members[i]].slot] = core->body_count++;
    }
    for_each_member(g, load_member, g);
    for (uint32_t i = 0; i < g->range.count;) {
        uint32_t size = island_size(g->islands, g->range.first + i);
        core->has_large_island |= size >= LARGE_ISLAND;
        for (uint32_t end = i + size; i < end; i++) {
            list_contacts(g, members[i], size >= LARGE_ISLAND);
        }
    }
}

static void prefetch_joint(const store *records, uint32_t slot) {
    const joint_record *record = store_at(records, RECORD_JOINT, slot);
    prefetch(&record->kind, 2);
    prefetch_block(store_at(records, RECORD_JOINT_RESULT, slot), 2);
}

static bool load_joint(const group *g, uint32_t number) {
    const island_joint *joint = &g->islands->joints.items[g->range.first_joint + number];
    const store *records = &g->world->records;
    joint_solver *jointed = &g->core->jointed;
    if (prefetches(g) && number + LOOK_AHEAD < g->range.joint_count) {
        prefetch_joint(records, joint[LOOK_AHEAD].slot);
    }
    const joint_record *record = store_at(records, RECORD_JOINT, joint->slot);
    joint_draft draft = {take_block(g->world, g->worker, result_size(record)), NULL};
    if (draft.result == NULL) {
        return false;
    }
    g->drafts->joints.items[g->range.first_joint + number] = draft;
    rtk_renew_result(draft.result, store_at(records, RECORD_JOINT_RESULT, joint->slot), record);
    solver_joint *loaded = &jointed->joints.items[jointed->joints.count++];
    *loaded = (solver_joint){.record = record,
                             .result = draft.result,
                             .slot = joint->slot,
                             .quarter_turns = record->quarter_turns,
                             .turns = !is_pivot(record),
                             .watched = (record->break_force | record->break_torque) != 0 ||
                                        counts_turns(record)};
    for (uint32_t side = 0; side < SIDES; side++) {
        uint32_t slot = g->world->index.joint_ends.items[2 * joint->slot + side].body;
        loaded->slots[side] = slot;
        loaded->dynamic[side] = body_at(g->world, slot)->type == RTK_BODY_DYNAMIC;
        loaded->bodies[side] = loaded->dynamic[side] ? g->solver_indices[slot]
                                                     : solver_index_of(g, slot, joint->member);
    }
    return true;
}

static bool load_group(group *g) {
    const world_index *index = &g->world->index;
    const rtk_allocator *allocator = allocator_of(g->world);
    uint32_t constraint_count = 0;
    for (uint32_t i = 0; i < g->range.count; i++) {
        constraint_count += g->drafts->bodies.items[members_of(g)[i]].constraint_count;
    }
    uint32_t most_kinematic =
        (uint32_t)min64(constraint_count + g->range.joint_count, index->kinematic_count);
    if (!rtk_solver_reset(g->core, allocator, index, g->range.count + most_kinematic,
                          constraint_count, g->range.joint_count)) {
        return false;
    }
    load_bodies(g);
    for (uint32_t i = 0; i < g->range.joint_count; i++) {
        if (!load_joint(g, i)) {
            return false;
        }
    }
    return rtk_solver_schedule(g->core, allocator);
}

static bool break_joint(const group *g, uint32_t number) {
    const island_joint *joint = &g->islands->joints.items[g->range.first_joint + number];
    const joint_link *link = store_at(&g->world->records, RECORD_JOINT, joint->slot);
    pass_event event = {.kind = RTK_EVENT_JOINT_BROKE,
                        .a = link->body_a,
                        .b = link->body_b,
                        .joint = store_key(&g->world->records, joint->slot),
                        .joint_tag = link->tag};
    joint_draft *draft = &g->drafts->joints.items[g->range.first_joint + number];
    rtk_pool_give(&g->world->records.blocks, draft->result);
    draft->result = NULL;
    g->sleep_notes[joint->member].restless = true;
    reporter to = reporter_for(g->world, g->reports, g->worker, joint->member);
    return rtk_report(&to, &event);
}

static bool unload_joint(const group *g, uint32_t number) {
    const solver_joint *solved = &g->core->jointed.joints.items[number];
    uint32_t member = g->islands->joints.items[g->range.first_joint + number].member;
    g->sleep_notes[member].restless |= solved->drawing;
    if (!solved->watched) {
        return true;
    }
    if (!rtk_joint_withstood(solved)) {
        return break_joint(g, number);
    }
    if (solved->quarter_turns == solved->record->quarter_turns) {
        return true;
    }
    joint_record *recounted = take_block(g->world, g->worker, block_size(solved->record));
    g->drafts->joints.items[g->range.first_joint + number].definition = recounted;
    if (recounted != NULL) {
        memcpy(recounted, solved->record, block_size(solved->record));
        recounted->quarter_turns = solved->quarter_turns;
    }
    return recounted != NULL;
}

static bool unload_group(const group *g, integration *moving) {
    for (uint32_t i = 0; i < g->range.joint_count; i++) {
        if (!unload_joint(g, i)) {
            return false;
        }
    }
    if (!for_each_member(g, rtk_integrate_member, moving)) {
        return false;
    }
    for (uint32_t i = 0; i < g->range.count; i += island_size(g->islands, g->range.first + i)) {
        if (g->sleep_notes[members_of(g)[i]].drowsy &&
            !rtk_let_island_sleep(g->world, members_of(g) + i,
                                  island_size(g->islands, g->range.first + i), g->sleep_notes,
                                  g->drafts, &g->reports->items[g->worker])) {
            return false;
        }
    }
    return true;
}

static bool run_group(group *g, integration *moving) {
    enter(g, RTK_STEP_ISLANDS);
    if (!load_group(g)) {
        return false;
    }
    enter(g, RTK_STEP_SOLVER);
    if (!rtk_solver_run(g->core, allocator_of(g->world))) {
        return false;
    }
    enter(g, RTK_STEP_MOVE);
    return unload_group(g, moving);
}

bool rtk_solve_group(const group_job *job, island_group islands, uint32_t worker) {
    static const rtk_tasks no_threads = {.threads = 1};
    integration moving = job->moving;
    rtk_world *world = moving.world;
    bool shared = worker == ALL_WORKERS;
    group_worker *own = &job->workers[shared ? 0 : worker];
    if (!array_reserve(allocator_of(world), &own->solver_indices, world->index.bodies.count)) {
        return false;
    }
    if (own->core.usual_kernels == NULL) {
        own->core.usual_kernels = rtk_kernels_for(world->simd);
    }
    own->core.tasks = shared ? &world->tasks : &no_threads;
    moving.solved = &own->core;
    moving.solver_indices = own->solver_indices.items;
    group g = {.world = world,
               .islands = job->islands,
               .drafts = moving.drafts,
               .sleep_notes = moving.sleep_notes,
               .reports = moving.reports,
               .range = islands,
               .shared = shared,
               .worker = shared ? 0 : worker,
               .core = &own->core,
               .solver_indices = own->solver_indices.items};
    return run_group(&g, &moving);
}
