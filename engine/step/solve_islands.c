#include "engine/step/solve_islands.h"

#include <string.h>

#include "engine/step/integrate.h"
#include "engine/world/motion.h"

/* A group closes with the island that brings it to this many bodies. Threads need more to share. */
enum {
    GROUP_BODIES = 128,
    SHARED_GROUP_BODIES = 4096,
};

/* Some islands that follow one another, and their joints. */
typedef struct group {
    island_solver *s;
    rtk_world *world;
    const island_set *islands;
    draft_set *drafts;

    uint32_t first; /* in the islands' order of members */
    uint32_t count;
    uint32_t first_joint;
    uint32_t joint_count;
    uint32_t constraint_count;
} group;

static const uint32_t *members_of(const group *g) {
    return g->islands->ordered.items + g->first;
}

static work_list work_of(const group *g) {
    return (work_list){members_of(g), g->count, g->drafts->bodies.count > CACHED_BODIES};
}

/* Moves on to the islands that follow. False if there are none. */
static bool next_group(group *g) {
    const island_set *islands = g->islands;
    uint32_t enough = g->world->tasks.threads > 1 ? SHARED_GROUP_BODIES : GROUP_BODIES;
    uint32_t last_island = 0;
    g->first += g->count;
    g->first_joint += g->joint_count;
    g->count = g->joint_count = g->constraint_count = 0;
    while (g->count < enough && g->first + g->count < islands->ordered.count) {
        last_island = members_of(g)[g->count];
        g->count += island_size(islands, g->first + g->count);
    }
    for (uint32_t i = 0; i < g->count; i++) {
        g->constraint_count += g->drafts->bodies.items[members_of(g)[i]].constraint_count;
    }
    while (g->first_joint + g->joint_count < islands->joints.count &&
           island_of_joint(islands, g->first_joint + g->joint_count) <= last_island) {
        g->joint_count++;
    }
    return g->count > 0;
}

static void load_slot(const group *g, uint32_t slot) {
    const body_entry *entry = body_at(g->world, slot);
    solver_body *loaded = &g->s->core.context.bodies[g->s->solver_indices.items[slot]];
    rtk_load_body(loaded, entry->body, entry->motion, g->world->index.settings);
    loaded->slot = slot;
}

/* Members are loaded first. Each group loads its own copy of any other kinematic body. */
static uint32_t solver_index_of(const group *g, uint32_t slot, uint32_t toucher) {
    const body_entry *entry = body_at(g->world, slot);
    uint32_t *index = &g->s->solver_indices.items[slot];
    if (entry->type != RTK_BODY_KINEMATIC) {
        return entry->type == RTK_BODY_DYNAMIC ? *index : GROUND_BODY;
    }
    g->s->sleep_notes.items[toucher].restless |= !is_at_rest(entry->motion);
    solver *core = &g->s->core;
    if (*index == GROUND_BODY || *index >= core->body_count ||
        core->context.bodies[*index].slot != slot) {
        *index = core->body_count++;
        load_slot(g, slot);
    }
    return *index;
}

static bool load_member(void *context, const work_item *work) {
    const group *g = context;
    const uint32_t *indices = g->s->solver_indices.items;
    const body_draft *draft = &g->drafts->bodies.items[work->item];
    if (work->coming != NO_SLOT) {
        const body_draft *coming = &g->drafts->bodies.items[work->coming];
        prefetch_body(body_at(g->world, coming->slot));
        prefetch(coming->constraints, 2);
    }
    load_slot(g, draft->slot);
    g->s->sleep_notes.items[work->item].restless = false;
    for (uint32_t i = 0; i < draft->constraint_count; i++) {
        constraint *c = &draft->constraints[i];
        g->s->sleep_notes.items[work->item].restless |= (c->needs & NEEDS_CONVEYOR) != 0;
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
        array_append(&g->s->core.constraints, c);
    }
}

static void load_bodies(group *g) {
    solver *core = &g->s->core;
    const uint32_t *members = members_of(g);
    for (uint32_t i = 0; i < g->count; i++) {
        g->s->solver_indices.items[g->drafts->bodies.items[members[i]].slot] = core->body_count++;
    }
    rtk_share_out(g->world, load_member, g, work_of(g));
    for (uint32_t i = 0; i < g->count;) {
        uint32_t size = island_size(g->islands, g->first + i);
        core->has_large_island |= size >= LARGE_ISLAND;
        for (uint32_t end = i + size; i < end; i++) {
            list_contacts(g, members[i], size >= LARGE_ISLAND);
        }
    }
}

static void prefetch_joint(const store *records, uint32_t slot) {
    const joint_record *record = store_at(records, RECORD_JOINT, slot);
    prefetch(&record->kind, 2);
    prefetch(store_at(records, RECORD_JOINT_RESULT, slot), 2);
}

static bool load_joint(const group *g, uint32_t number) {
    const island_joint *joint = &g->islands->joints.items[g->first_joint + number];
    const store *records = &g->world->records;
    joint_solver *jointed = &g->s->core.jointed;
    if (work_of(g).prefetches && number + LOOK_AHEAD < g->joint_count) {
        prefetch_joint(records, joint[LOOK_AHEAD].slot);
    }
    if (bitset_has(&g->world->index.revised, joint->slot)) {
        bitset_remove(&g->world->index.revised, joint->slot);
        forget_lane_joint(&jointed->lanes, joint->slot);
    }
    const joint_record *record = store_at(records, RECORD_JOINT, joint->slot);
    joint_draft draft = {take_block(g->world, 0, result_size(record)), NULL};
    if (draft.result == NULL) {
        return false;
    }
    array_append(&g->drafts->joints, draft);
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
        loaded->bodies[side] = loaded->dynamic[side] ? g->s->solver_indices.items[slot]
                                                     : solver_index_of(g, slot, joint->member);
    }
    return true;
}

static bool load_group(group *g) {
    const world_index *index = &g->world->index;
    const rtk_allocator *allocator = allocator_of(g->world);
    uint32_t most_kinematic =
        (uint32_t)min64(g->constraint_count + g->joint_count, index->kinematic_count);
    if (!rtk_solver_reset(&g->s->core, allocator, index, g->count + most_kinematic,
                          g->constraint_count, g->joint_count)) {
        return false;
    }
    load_bodies(g);
    for (uint32_t i = 0; i < g->joint_count; i++) {
        if (!load_joint(g, i)) {
            return false;
        }
    }
    return rtk_solver_schedule(&g->s->core, allocator);
}

static bool break_joint(const group *g, uint32_t number, event_reports *reports) {
    const island_joint *joint = &g->islands->joints.items[g->first_joint + number];
    const joint_link *link = store_at(&g->world->records, RECORD_JOINT, joint->slot);
    pass_event event = {.kind = RTK_EVENT_JOINT_BROKE,
                        .a = link->body_a,
                        .b = link->body_b,
                        .joint = store_key(&g->world->records, joint->slot),
                        .joint_tag = link->tag};
    joint_draft *draft = &g->drafts->joints.items[g->first_joint + number];
    rtk_pool_give(&g->world->records.blocks, draft->result);
    draft->result = NULL;
    g->s->sleep_notes.items[joint->member].restless = true;
    reporter to = reporter_for(g->world, reports, 0, joint->member);
    return rtk_report(&to, &event);
}

static bool unload_joint(const group *g, uint32_t number, event_reports *reports) {
    const solver_joint *solved = &g->s->core.jointed.joints.items[number];
    uint32_t member = g->islands->joints.items[g->first_joint + number].member;
    g->s->sleep_notes.items[member].restless |= solved->drawing;
    if (!solved->watched) {
        return true;
    }
    if (!rtk_joint_withstood(solved)) {
        return break_joint(g, number, reports);
    }
    if (solved->quarter_turns == solved->record->quarter_turns) {
        return true;
    }
    joint_record *recounted = take_block(g->world, 0, block_size(solved->record));
    g->drafts->joints.items[g->first_joint + number].definition = recounted;
    if (recounted != NULL) {
        memcpy(recounted, solved->record, block_size(solved->record));
        recounted->quarter_turns = solved->quarter_turns;
    }
    return recounted != NULL;
}

static bool unload_group(const group *g, integration *moving) {
    for (uint32_t i = 0; i < g->joint_count; i++) {
        if (!unload_joint(g, i, moving->reports)) {
            return false;
        }
    }
    if (!rtk_share_out(g->world, rtk_integrate_member, moving, work_of(g))) {
        return false;
    }
    for (uint32_t i = 0; i < g->count; i += island_size(g->islands, g->first + i)) {
        if (moving->sleep_notes[members_of(g)[i]].drowsy &&
            !rtk_let_island_sleep(g->world, members_of(g) + i,
                                  island_size(g->islands, g->first + i), moving->sleep_notes,
                                  g->drafts, moving->reports)) {
            return false;
        }
    }
    return true;
}

static bool reserve(island_solver *s, const rtk_world *world, const island_set *islands,
                    draft_set *drafts) {
    const rtk_allocator *allocator = allocator_of(world);
    if (s->core.tasks == NULL) {
        s->core.usual_kernels = rtk_kernels_for(world->simd);
        s->core.tasks = &world->tasks;
    }
    return array_reserve(allocator, &drafts->joints, islands->joints.count) &&
           array_reserve(allocator, &s->solver_indices, world->index.bodies.count) &&
           array_reserve(allocator, &s->sleep_notes, drafts->bodies.count);
}

bool rtk_solve_islands(island_solver *s, rtk_world *world, const island_set *islands,
                       bool last_pass, draft_set *drafts, stray_reports *strays,
                       event_reports *reports) {
    if (!reserve(s, world, islands, drafts)) {
        return false;
    }
    integration moving = {world,     &s->core, s->solver_indices.items,
                          last_pass, drafts,   s->sleep_notes.items,
                          strays,    reports};
    for (group g = {.s = s, .world = world, .islands = islands, .drafts = drafts};
         next_group(&g);) {
        enter_phase(world, RTK_STEP_ISLANDS);
        if (!load_group(&g)) {
            return false;
        }
        enter_phase(world, RTK_STEP_SOLVER);
        if (!rtk_solver_run(&s->core, allocator_of(world))) {
            return false;
        }
        enter_phase(world, RTK_STEP_MOVE);
        if (!unload_group(&g, &moving)) {
            return false;
        }
    }
    return true;
}

void rtk_island_solver_release(island_solver *s, const rtk_allocator *allocator) {
    rtk_solver_release(&s->core, allocator);
    RELEASE_ALL(allocator, s->solver_indices.items, s->sleep_notes.items);
}
