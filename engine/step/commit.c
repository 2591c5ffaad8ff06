#include "engine/step/commit.h"

#include <string.h>

#include "engine/step/workers.h"

typedef struct installer {
    store *records;
    journal_position begin;
    uint32_t island; /* the position of the present island's first change */
} installer;

static uint32_t next_position(const installer *in) {
    return (uint32_t)(journal_end(in->records) - in->begin);
}

static change *install(const installer *in, record_kind kind, uint32_t slot, void *version) {
    change *made = rtk_store_replace(in->records, kind, slot, version);
    made->island = in->island;
    return made;
}

static void install_body(const installer *in, const body_draft *draft) {
    install(in, RECORD_MOTION, draft->slot, draft->motion)->looked_further = draft->looked_further;
    if (draft->manifolds_changed) {
        install(in, RECORD_MANIFOLDS, draft->slot, draft->manifolds);
    }
    if (draft->forces_spent && store_at(in->records, RECORD_FORCES, draft->slot) != NULL) {
        install(in, RECORD_FORCES, draft->slot, NULL);
    }
    if (draft->body != NULL) {
        install(in, RECORD_BODY, draft->slot, draft->body);
    }
}

static void install_joint(const installer *in, uint32_t slot, const joint_draft *draft) {
    install(in, RECORD_JOINT_RESULT, slot, draft->result);
    if (draft->result == NULL || draft->definition != NULL) {
        install(in, RECORD_JOINT, slot, draft->definition);
    }
}

static void prefetch_replaced(const store *records, const body_draft *draft) {
    prefetch_header(store_at(records, RECORD_MOTION, draft->slot));
    if (draft->manifolds_changed) {
        prefetch_header(store_at(records, RECORD_MANIFOLDS, draft->slot));
    }
}

static void install_islands(committer *c, rtk_world *world, const island_set *islands,
                            const draft_set *drafts) {
    installer in = {&world->records, journal_end(&world->records), 0};
    const uint32_t *ordered = islands->ordered.items;
    uint32_t joint = 0;
    for (uint32_t i = 0; i < islands->ordered.count; i++) {
        uint32_t member = ordered[i];
        if (i + LOOK_AHEAD < islands->ordered.count) {
            prefetch_replaced(in.records, &drafts->bodies.items[ordered[i + LOOK_AHEAD]]);
        }
        c->positions.items[member] = next_position(&in);
        in.island = islands->island_of.items[member] == member ? next_position(&in) : in.island;
        install_body(&in, &drafts->bodies.items[member]);
        for (; joint < islands->joints.count && island_of_joint(islands, joint) == member;
             joint++) {
            if (joint + LOOK_AHEAD < islands->joints.count) {
                prefetch_header(store_at(in.records, RECORD_JOINT_RESULT,
                                         islands->joints.items[joint + LOOK_AHEAD].slot));
            }
            install_joint(&in, islands->joints.items[joint].slot, &drafts->joints.items[joint]);
        }
    }
}

/* Without marks no pass is simulated again, and the events need not be kept. */
static bool keeps_events(const rtk_world *world) {
    return world->past.marks.count > 0;
}

static bool emit_reports(committer *c, rtk_world *world, const event_reports *reports,
                         uint32_t order) {
    c->events.count = 0;
    for (const worker_reports *w = reports->items; w < reports->items + reports->count; w++) {
        for (uint32_t i = 0; i < w->events.count; i++) {
            const reported_event *reported = &w->events.items[i];
            journalled_event kept = {reported->event, c->positions.items[reported->member]};
            if (keeps_events(world)) {
                array_append(&c->events, kept);
            }
            if (!rtk_emit_pass_event(world, &reported->event, order)) {
                return false;
            }
        }
    }
    return true;
}

static bool reserve_records(store *records, const draft_set *drafts, size_t other_changes) {
    size_t changes = other_changes + records->columns[RECORD_FORCES].count;
    for (uint32_t i = 0; i < drafts->joints.count; i++) {
        const joint_draft *draft = &drafts->joints.items[i];
        changes += (size_t)1 + (draft->result == NULL || draft->definition != NULL);
    }
    uint32_t joint_slots = records->columns[RECORD_JOINT].versions.count;
    uint32_t highest_slot = 0;
    for (uint32_t i = 0; i < drafts->bodies.count; i++) {
        const body_draft *draft = &drafts->bodies.items[i];
        changes += (size_t)1 + draft->manifolds_changed + (draft->body != NULL);
        highest_slot = draft->slot > highest_slot ? draft->slot : highest_slot;
    }
    return rtk_store_reserve(records, changes) &&
           rtk_store_reserve_cell(records, RECORD_MANIFOLDS, highest_slot) &&
           (joint_slots == 0 ||
            rtk_store_reserve_cell(records, RECORD_JOINT_RESULT, joint_slots - 1));
}

static bool reserve(committer *c, rtk_world *world, const draft_set *drafts,
                    const event_reports *reports, const reuse_plan *reuse) {
    const rtk_allocator *allocator = allocator_of(world);
    size_t events = rtk_reusable_events(reuse);
    for (uint32_t i = 0; i < reports->count; i++) {
        events += reports->items[i].events.count;
    }
    return reserve_records(&world->records, drafts, rtk_reusable_changes(reuse)) &&
           array_reserve(allocator, &c->positions, drafts->bodies.count) &&
           array_reserve(allocator, &c->events,
                         keeps_events(world) ? events : rtk_reusable_events(reuse)) &&
           array_reserve(allocator, &world->events, world->events.count + events) &&
           array_reserve(allocator, &world->past.passes, world->past.passes.count + 1) &&
           array_reserve(allocator, &world->simulated, drafts->bodies.count);
}

/* A later resimulation of this pass may want its events again. */
static bool close_pass(rtk_world *world, pass_span span, const journalled_events *events) {
    size_t size = events->count * sizeof *events->items;
    if (size > 0 && keeps_events(world)) {
        span.events = take_block(world, 0, size);
        if (span.events == NULL) {
            return false;
        }
        memcpy(span.events, events->items, size);
    }
    rtk_history_add_pass(&world->past, &world->records, span);
    return true;
}

static void note_simulated(rtk_world *world, const island_set *islands, const draft_set *drafts) {
    world->stats.islands += islands->count;
    world->stats.simulated_bodies += drafts->bodies.count;
    world->simulated.count = drafts->bodies.count;
    for (uint32_t i = 0; i < drafts->bodies.count; i++) {
        world->simulated.items[i] = body_at(world, drafts->bodies.items[i].slot)->id;
    }
}

typedef struct following {
    rtk_world *world;
    body_draft *drafts;
} following;

static bool follow_member(void *context, const work_item *work) {
    const following *job = context;
    body_draft *draft = &job->drafts[work->item];
    if (work->later != NO_SLOT) {
        prefetch(job->drafts[work->later].motion, 2);
    }
    draft->followed = rtk_index_follow(&job->world->index, &job->world->records, draft->slot);
    return true;
}

/* Most members need little of the index, and the thread that moved one has it in its cache. */
static void follow_members(rtk_world *world, const draft_set *drafts) {
    const uint32_t count = drafts->bodies.count;
    following job = {world, drafts->bodies.items};
    rtk_share_out(world, follow_member, &job, (work_list){NULL, count, count > CACHED_BODIES});
    for (const body_draft *draft = job.drafts; draft < job.drafts + count; draft++) {
        if (draft->followed) {
            mark_followed(&world->index, &world->records, draft->slot);
        }
    }
}

bool rtk_commit_pass(committer *c, rtk_world *world, pass_number number, const island_set *islands,
                     draft_set *drafts, const event_reports *reports, reuse_plan *reuse) {
    if (!reserve(c, world, drafts, reports, reuse)) {
        return false;
    }
    journal_position begin = journal_end(&world->records);
    install_islands(c, world, islands, drafts);
    note_simulated(world, islands, drafts);
    if (world->tasks.threads > 1) {
        follow_members(world, drafts);
    }
    drafts->bodies.count = 0;
    drafts->joints.count = 0;
    if (!emit_reports(c, world, reports, 1 + number.index)) {
        return false;
    }
    const uint32_t first_reused = c->events.count;
    rtk_reuse_islands(reuse, begin, &c->events);
    for (uint32_t i = first_reused; i < c->events.count; i++) {
        if (!rtk_emit_pass_event(world, &c->events.items[i].event, 1 + number.index)) {
            return false;
        }
    }
    pass_span span = {begin, journal_end(&world->records), NULL, number.last};
    return close_pass(world, span, &c->events);
}
