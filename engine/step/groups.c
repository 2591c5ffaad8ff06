/* Hands the islands to the solver, in groups that fit the cache. */
#include <string.h>

#include "engine/step/pass.h"

/* A group closes with the island that brings it to this many bodies. Threads need more to share. */
enum {
    GROUP_BODIES = 128,
    SHARED_GROUP_BODIES = 4096,
};

/* Some islands that follow one another in `ordered`, and their joints. */
typedef struct group {
    const uint32_t *members;
    uint32_t count;
    pass_joint *joints;
    uint32_t joint_count;
    uint32_t constraint_count;
    uint32_t outside_count; /* at least the number of kinematic bodies that it touches */
} group;

static uint32_t island_size(const pass *p, const uint32_t *first) {
    return p->members.items[*first].position - (uint32_t)(first - p->ordered.items);
}

static group next_group(const pass *p, uint32_t first_member, uint32_t first_joint) {
    group g = {.members = p->ordered.items + first_member};
    uint32_t last_island = 0;
    uint32_t enough = p->worker_count > 1 ? SHARED_GROUP_BODIES : GROUP_BODIES;
    while (g.count < enough && first_member + g.count < p->members.count) {
        last_island = g.members[g.count];
        g.count += island_size(p, g.members + g.count);
    }
    for (uint32_t i = 0; i < g.count; i++) {
        g.constraint_count += p->members.items[g.members[i]].constraint_count;
    }
    for (uint32_t i = first_joint; i < p->joints.count && p->joints.items[i].island <= last_island;
         i++) {
        g.joints = &p->joints.items[first_joint];
        g.joint_count++;
    }
    g.outside_count =
        (uint32_t)min64(g.constraint_count + g.joint_count, p->world->index.kinematic_count);
    return g;
}

static void load_slot(const pass *p, uint32_t slot) {
    const body_entry *entry = body_at(p->world, slot);
    solver_body *loaded = &p->contact_solver.context.bodies[p->notes.items[slot].solver_index];
    rtk_load_body(loaded, entry->body, entry->motion, p->settings);
    loaded->slot = slot;
}

/* Members are loaded first. Each group loads its own copy of any other kinematic body. */
static uint32_t solver_index_of(pass *p, uint32_t slot, member *toucher) {
    const body_entry *entry = body_at(p->world, slot);
    uint32_t *index = &p->notes.items[slot].solver_index;
    if (entry->type != RTK_BODY_KINEMATIC) {
        return entry->type == RTK_BODY_DYNAMIC ? *index : GROUND_BODY;
    }
    toucher->restless = toucher->restless || !is_at_rest(entry->motion);
    solver *s = &p->contact_solver;
    if (*index == GROUND_BODY || *index >= s->body_count ||
        s->context.bodies[*index].slot != slot) {
        *index = s->body_count++;
        load_slot(p, slot);
    }
    return *index;
}

static bool load_member(worker *w, uint32_t item) {
    const pass *p = w->pass;
    const member *m = &p->members.items[item];
    if (w->coming != NO_SLOT) {
        const member *coming = &p->members.items[w->coming];
        prefetch_body(body_at(p->world, coming->slot));
        prefetch(coming->constraints, 2);
    }
    load_slot(p, m->slot);
    for (uint32_t i = 0; i < m->constraint_count; i++) {
        constraint *c = &m->constraints[i];
        c->body_a = p->notes.items[m->slot].solver_index;
        c->body_b =
            (c->needs & NEEDS_DYNAMIC_B) != 0 ? p->notes.items[c->other].solver_index : GROUND_BODY;
    }
    return true;
}

static void list_contacts(pass *p, member *m, bool in_large_island) {
    for (uint32_t i = 0; i < m->constraint_count; i++) {
        constraint *c = &m->constraints[i];
        if ((c->needs & (NEEDS_B | NEEDS_DYNAMIC_B)) == NEEDS_B) {
            c->body_b = solver_index_of(p, c->other, m);
        }
        c->buried = c->buried && in_large_island;
        array_append(&p->contact_solver.constraints, c);
    }
}

static bool load_joint(pass *p, pass_joint *joint) {
    store *records = &p->world->records;
    const void *record = store_at(records, RECORD_JOINT, joint->slot);
    joint->next = rtk_pool_take(&records->blocks, &records->allocator, block_size(record));
    if (joint->next == NULL) {
        return false;
    }
    memcpy(joint->next, record, block_size(record));
    solver_joint loaded = {.record = (joint_record *)joint->next};
    for (uint32_t side = 0; side < SIDES; side++) {
        uint32_t slot = p->world->index.joint_ends.items[2 * joint->slot + side].body;
        loaded.slots[side] = slot;
        loaded.bodies[side] = solver_index_of(p, slot, &p->members.items[joint->member]);
        loaded.dynamic[side] = body_at(p->world, slot)->type == RTK_BODY_DYNAMIC;
    }
    array_append(&p->contact_solver.jointed.joints, loaded);
    return true;
}

static bool load_group(pass *p, const group *g) {
    solver *s = &p->contact_solver;
    if (!rtk_solver_reset(s, pass_allocator(p), &p->world->index, g->count + g->outside_count,
                          g->constraint_count, g->joint_count)) {
        return false;
    }
    for (uint32_t i = 0; i < g->count; i++) {
        p->notes.items[p->members.items[g->members[i]].slot].solver_index = s->body_count++;
    }
    rtk_share_out(p, load_member, g->members, g->count);
    for (uint32_t i = 0; i < g->count;) {
        uint32_t size = island_size(p, g->members + i);
        s->has_large_island |= size >= LARGE_ISLAND;
        for (uint32_t end = i + size; i < end; i++) {
            list_contacts(p, &p->members.items[g->members[i]], size >= LARGE_ISLAND);
        }
    }
    for (uint32_t i = 0; i < g->joint_count; i++) {
        if (!load_joint(p, &g->joints[i])) {
            return false;
        }
    }
    return rtk_solver_schedule(s, pass_allocator(p)) &&
           rtk_joints_schedule(&s->jointed, pass_allocator(p), s->body_count);
}

static bool break_joint(pass *p, pass_joint *joint) {
    member *m = &p->members.items[joint->member];
    pass_event event = {.kind = RTK_EVENT_JOINT_BROKE,
                        .a = joint->next->body_a,
                        .b = joint->next->body_b,
                        .joint = joint->id,
                        .joint_tag = joint->next->tag};
    rtk_pool_give(&p->world->records.blocks, joint->next);
    joint->next = NULL;
    m->restless = true;
    return add_event(p->workers, m, event);
}

static bool unload_group(pass *p, const group *g) {
    for (uint32_t i = 0; i < g->joint_count; i++) {
        const solver_joint *solved = &p->contact_solver.jointed.joints.items[i];
        p->members.items[g->joints[i].member].restless |= solved->drawing;
        if (!rtk_joint_withstood(solved->record) && !break_joint(p, &g->joints[i])) {
            return false;
        }
    }
    if (!rtk_share_out(p, rtk_move_member, g->members, g->count)) {
        return false;
    }
    for (uint32_t first = 0; first < g->count; first += island_size(p, g->members + first)) {
        if (!rtk_let_island_sleep(p, g->members + first, island_size(p, g->members + first))) {
            return false;
        }
    }
    return true;
}

bool rtk_solve_islands(pass *p) {
    uint32_t first_joint = 0;
    for (uint32_t first = 0; first < p->members.count;) {
        group g = next_group(p, first, first_joint);
        if (!load_group(p, &g)) {
            return false;
        }
        enter_phase(p->world, RTK_STEP_SOLVER);
        if (!rtk_solver_run(&p->contact_solver, pass_allocator(p))) {
            return false;
        }
        enter_phase(p->world, RTK_STEP_MOVE);
        if (!unload_group(p, &g)) {
            return false;
        }
        enter_phase(p->world, RTK_STEP_ISLANDS);
        first += g.count;
        first_joint += g.joint_count;
    }
    return true;
}
