/* Installs what a pass has built, island by island. */
#include <string.h>

#include "engine/step/pass.h"

typedef struct committing {
    pass *p;
    journal_position begin;
    uint32_t island; /* the position of the present island's first change */
} committing;

static uint32_t next_position(const committing *c) {
    return (uint32_t)(journal_end(&c->p->world->records) - c->begin);
}

static change *install(const committing *c, record_kind kind, uint32_t slot, void *version) {
    change *made = rtk_store_replace(&c->p->world->records, kind, slot, version);
    made->island = c->island;
    return made;
}

static void install_member(const committing *c, member *m) {
    m->position = next_position(c);
    install(c, RECORD_MOTION, m->slot, m->next)->looked_further = m->looked_further;
    if (m->next_body != NULL) {
        install(c, RECORD_BODY, m->slot, m->next_body);
    }
    m->next = NULL;
    m->next_body = NULL;
}

static void install_islands(pass *p, journal_position begin) {
    committing c = {p, begin, 0};
    uint32_t next_joint = 0;
    for (uint32_t i = 0; i < p->members.count; i++) {
        uint32_t index = p->ordered.items[i];
        member *m = &p->members.items[index];
        if (m->island == index) {
            c.island = next_position(&c);
        }
        if (i + LOOK_AHEAD < p->members.count) {
            prefetch(
                body_at(p->world, p->members.items[p->ordered.items[i + LOOK_AHEAD]].slot)->motion,
                1);
        }
        install_member(&c, m);
        for (; next_joint < p->joints.count && p->joints.items[next_joint].island == index;
             next_joint++) {
            pass_joint *joint = &p->joints.items[next_joint];
            install(&c, RECORD_JOINT, joint->slot, joint->next);
            joint->next = NULL;
        }
    }
    for (uint32_t i = 0; i < events_of(p)->count; i++) {
        events_of(p)->items[i].source = p->members.items[events_of(p)->items[i].source].position;
    }
}

static bool gather_from_workers(pass *p) {
    for (const worker *w = p->workers; w < p->workers + p->worker_count; w++) {
        for (uint32_t i = 0; w->index > 0 && i < w->events.count; i++) {
            if (!array_push(pass_allocator(p), events_of(p), w->events.items[i])) {
                return false;
            }
        }
        p->world->stats.contacts += w->constraints.count;
        p->world->stats.recycled_contacts += w->recycled;
    }
    return true;
}

static bool reserve(pass *p) {
    rtk_world *world = p->world;
    const rtk_allocator *allocator = pass_allocator(p);
    size_t changes = (size_t)p->members.count + p->joints.count + events_of(p)->count;
    return rtk_store_reserve(&world->records, changes + rtk_reusable_changes(p)) &&
           array_reserve(allocator, events_of(p), events_of(p)->count + rtk_reusable_events(p)) &&
           array_reserve(allocator, &world->events, world->events.count + events_of(p)->count) &&
           array_reserve(allocator, &world->past.passes, world->past.passes.count + 1) &&
           array_reserve(allocator, &world->simulated, p->members.count);
}

/* A later resimulation of this pass may want its events again. */
static bool close_pass(pass *p, journal_position begin) {
    rtk_world *world = p->world;
    pass_span span = {begin, journal_end(&world->records), NULL, p->last};
    size_t size = events_of(p)->count * sizeof(pass_event);
    if (size > 0 && world->past.marks.count > 0) {
        span.events = rtk_pool_take(&world->records.blocks, pass_allocator(p), size);
        if (span.events == NULL) {
            return false;
        }
        memcpy(span.events, events_of(p)->items, size);
    }
    rtk_history_add_pass(&world->past, &world->records, span);
    return true;
}

bool rtk_commit_pass(pass *p) {
    rtk_world *world = p->world;
    if (!gather_from_workers(p) || !reserve(p)) {
        return false;
    }
    journal_position begin = journal_end(&world->records);
    install_islands(p, begin);
    rtk_reuse_islands(p, begin);
    world->stats.simulated_bodies += p->members.count;
    world->simulated.count = p->selected.count;
    for (uint32_t i = 0; i < p->selected.count; i++) {
        world->simulated.items[i] = p->selected.items[i].key;
    }
    for (uint32_t i = 0; i < events_of(p)->count; i++) {
        if (!rtk_emit_pass_event(world, &events_of(p)->items[i], 1 + p->number)) {
            return false;
        }
    }
    return close_pass(p, begin);
}
