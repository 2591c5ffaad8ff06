#include "engine/step/narrow_phase.h"

#include <string.h>

#include "engine/step/contact_events.h"
#include "engine/step/workers.h"
#include "engine/world/surface.h"

typedef struct collide_job {
    narrow_phase *narrow;
    rtk_world *world;
    broad_phase *broad;
    const selection *chosen;
    draft_set *drafts;
    event_reports *reports;
} collide_job;

static bool find_candidates(const collide_job *job, uint32_t worker, uint32_t slot) {
    narrow_worker *w = &job->narrow->workers.items[worker];
    candidate_list *list = &w->candidates;
    list->owner = slot;
    list->all.count = 0;
    list->rooms.count = 0;
    list->surfaces.passages.count = 0;
    if (vicinity_at(job->world, slot)->crowded) {
        const slot_list *pairs = &w->crowded_pairs.slots;
        return rtk_list_crowded_pairs(&w->crowded_pairs, job->world,
                                      &job->broad->crowds.items[worker], slot) &&
               rtk_find_candidates(list, pairs->items, pairs->count);
    }
    const slot_note *note = &job->chosen->notes.items[slot];
    return note->pair_count == 0 ||
           rtk_find_candidates(list, pairs_of(job->chosen, note), note->pair_count);
}

/* A list that is all recycled has been through these already. */
static bool choose_candidates(candidate_list *list, body_draft *draft) {
    bool any_built = list->rooms.count > 0;
    if (any_built) {
        rtk_drop_one_way(list);
    }
    if ((any_built && !rtk_follow_curves(list, &draft->looked_further)) ||
        (list->all.count > MAX_CONTACTS && !rtk_limit_candidates(list))) {
        return false;
    }
    if (any_built && list->all.count > 1) {
        rtk_drop_internal_edges(list);
    }
    return true;
}

static uint32_t count_recycled(const candidate_list *list) {
    uint32_t recycled = list->all.count;
    for (uint32_t i = 0; list->rooms.count > 0 && i < list->all.count; i++) {
        recycled -= list->all.items[i].recycled.contact == NULL;
    }
    return recycled;
}

static uint32_t needs_of(const body_entry *a, const body_entry *b, contact_view records) {
    const contact_record *contact = records.contact;
    uint32_t needs = ((contact->flags & CONTACT_OVERLAPPING) != 0 ? NEEDS_PARTING : 0U) |
                     (records.manifold->roll_limit > 0 ? NEEDS_ROLLING : 0U) |
                     ((a->body->locks | b->body->locks) != 0 ? NEEDS_LOCKS : 0U) |
                     (b->type != RTK_BODY_STATIC ? NEEDS_B : 0U) |
                     (b->type == RTK_BODY_DYNAMIC ? NEEDS_DYNAMIC_B : 0U);
    bool conveys = (a->body->cache.has_conveyor | b->body->cache.has_conveyor) != 0 &&
                   (is_conveyor(&a->body->shapes[contact->shape_a]) ||
                    is_conveyor(&b->body->shapes[contact->shape_b]));
    return conveys ? needs | NEEDS_CONVEYOR : needs;
}

static void draft_contact(const candidate_list *list, const candidate *c, contact_record *contact,
                          constraint *made) {
    contact_view records = records_of(list, c);
    const manifold_record *record = records.manifold;
    uint32_t needs =
        needs_of(body_at(list->world, list->owner), body_at(list->world, c->other), records);
    *contact = *records.contact;
    *made = (constraint){.contact = contact,
                         .manifold = record,
                         .other = c->other,
                         .closing = c->closing,
                         .points = (uint8_t)record->point_count,
                         .needs = (uint8_t)needs,
                         .own_needs = (uint8_t)needs,
                         .bounces = record->restitution != 0,
                         .on_course = c->on_course};
}

static bool draft_motion(rtk_world *world, uint32_t worker, narrow_worker *w, body_draft *draft) {
    const candidate_list *list = &w->candidates;
    uint32_t count = list->all.count;
    draft->motion = take_block(world, worker, motion_size(count));
    if (draft->motion == NULL ||
        !array_reserve(allocator_of(world), &w->constraints, w->constraints.count + count)) {
        return false;
    }
    *draft->motion = *body_at(world, draft->slot)->motion;
    draft->motion->contact_count = (uint16_t)count;
    draft->constraint_count = count;
    contact_record *contacts = (void *)(draft->motion + 1);
    uint32_t first = w->constraints.count;
    w->constraints.count += count;
    for (uint32_t i = 0; i < count; i++) {
        draft_contact(list, &list->all.items[i], &contacts[i], &w->constraints.items[first + i]);
    }
    return true;
}

/* Copies the manifolds of the member's constraints into a record, and points them at that. */
static bool draft_manifolds(rtk_world *world, uint32_t worker, constraint *constraints,
                            body_draft *draft) {
    size_t size = sizeof(manifold_list);
    for (uint32_t i = 0; i < draft->constraint_count; i++) {
        size += manifold_size(constraints[i].points);
    }
    draft->manifolds = take_block(world, worker, size);
    if (draft->manifolds == NULL) {
        return false;
    }
    *draft->manifolds = (manifold_list){.count = draft->constraint_count};
    uint8_t *place = (uint8_t *)(draft->manifolds + 1);
    for (constraint *c = constraints; c < constraints + draft->constraint_count; c++) {
        c->manifold = memcpy(place, c->manifold, manifold_size(c->points));
        place += manifold_size(c->points);
    }
    return true;
}

static void prefetch_own_records(const collide_job *job, uint32_t member) {
    uint32_t slot = job->chosen->members.items[member].slot;
    const slot_note *note = &job->chosen->notes.items[slot];
    const body_entry *entry = body_at(job->world, slot);
    prefetch_body(entry);
    prefetch(&vicinity_at(job->world, slot)->crowded, 1);
    prefetch(contacts_of(entry->motion), USUAL_CONTACTS + 1);
    prefetch_block(store_at(&job->world->records, RECORD_MANIFOLDS, slot),
                   USUAL_CONTACTS * manifold_size(2) / CACHE_LINE);
    for (uint32_t i = 0; i < note->pair_count; i++) {
        prefetch(&body_at(job->world, pairs_of(job->chosen, note)[i])->id, 1);
        prefetch(&body_at(job->world, pairs_of(job->chosen, note)[i])->one_part, 1);
    }
}

/* Only what it takes to recycle a contact, or to tell that there is none. */
static void prefetch_partners(const collide_job *job, uint32_t member) {
    const slot_note *note = &job->chosen->notes.items[job->chosen->members.items[member].slot];
    for (uint32_t i = 0; i < note->pair_count; i++) {
        const body_entry *other = body_at(job->world, pairs_of(job->chosen, note)[i]);
        prefetch(&other->body->locks, 4);
        prefetch(&other->motion->cache.axes, 3);
    }
}

static bool collide_member(void *context, const work_item *work) {
    const collide_job *job = context;
    narrow_worker *w = &job->narrow->workers.items[work->worker];
    body_draft *draft = &job->drafts->bodies.items[work->item];
    if (work->coming != NO_SLOT) {
        prefetch_own_records(job, work->later);
        prefetch_partners(job, work->coming);
    }
    uint32_t first = w->constraints.count;
    job->narrow->runs.items[work->item] = (constraint_run){work->worker, first};
    if (!find_candidates(job, work->worker, draft->slot) ||
        !choose_candidates(&w->candidates, draft) ||
        !draft_motion(job->world, work->worker, w, draft)) {
        return false;
    }
    const body_entry *entry = body_at(job->world, draft->slot);
    uint32_t recycled = count_recycled(&w->candidates);
    w->recycled += recycled;
    if (recycled == draft->constraint_count && recycled == entry->motion->contact_count) {
        return true;
    }
    reporter to = reporter_for(job->world, job->reports, work->worker, work->item);
    draft->manifolds_changed = true;
    return rtk_report_lost_contacts(&to, entry, draft->motion) &&
           (draft->constraint_count == 0 ||
            draft_manifolds(job->world, work->worker, &w->constraints.items[first], draft));
}

static bool begin(narrow_phase *narrow, rtk_world *world, const selection *chosen,
                  draft_set *drafts) {
    uint32_t count = chosen->members.count;
    if (!reserve_workers(world, &narrow->workers) ||
        !array_reserve(allocator_of(world), &narrow->runs, count) ||
        !array_reserve(allocator_of(world), &drafts->bodies, count)) {
        return false;
    }
    for (uint32_t i = 0; i < narrow->workers.count; i++) {
        narrow->workers.items[i].candidates.world = world;
        narrow->workers.items[i].constraints.count = 0;
        narrow->workers.items[i].recycled = 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        drafts->bodies.items[i] = (body_draft){.slot = chosen->members.items[i].slot};
    }
    drafts->bodies.count = count;
    return true;
}

bool rtk_collide_members(narrow_phase *narrow, rtk_world *world, broad_phase *broad,
                         const selection *chosen, draft_set *drafts, event_reports *reports) {
    collide_job job = {narrow, world, broad, chosen, drafts, reports};
    uint32_t count = chosen->members.count;
    if (!begin(narrow, world, chosen, drafts) ||
        !rtk_share_out(world, collide_member, &job,
                       (work_list){NULL, count, count > CACHED_BODIES})) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        constraint_run run = narrow->runs.items[i];
        if (drafts->bodies.items[i].constraint_count > 0) {
            drafts->bodies.items[i].constraints =
                narrow->workers.items[run.worker].constraints.items + run.first;
        }
    }
    for (uint32_t i = 0; i < narrow->workers.count; i++) {
        world->stats.contacts += narrow->workers.items[i].constraints.count;
        world->stats.recycled_contacts += narrow->workers.items[i].recycled;
    }
    return true;
}

void rtk_narrow_phase_release(narrow_phase *narrow, const rtk_allocator *allocator) {
    for (uint32_t i = 0; i < narrow->workers.count; i++) {
        const narrow_worker *w = &narrow->workers.items[i];
        RELEASE_ALL(allocator, w->candidates.all.items, w->candidates.rooms.items,
                    w->candidates.ranking.items, w->crowded_pairs.slots.items,
                    w->crowded_pairs.sorting.items, w->constraints.items);
        const surface_work *work = &w->candidates.surfaces;
        RELEASE_ALL(allocator, work->passages.items, work->findings.items, work->deepest.items);
    }
    RELEASE_ALL(allocator, narrow->workers.items, narrow->runs.items);
}
