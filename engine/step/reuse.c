#include "engine/step/reuse.h"

#include <string.h>

static old_timeline *old_of(const reuse_plan *plan) {
    return &plan->world->past.old;
}

static change *old_changes(const reuse_plan *plan) {
    return old_of(plan)->changes.items + plan->old_pass->begin;
}

uint32_t rtk_reusable_changes(const reuse_plan *plan) {
    return plan->old_pass != NULL ? (uint32_t)(plan->old_pass->end - plan->old_pass->begin) : 0;
}

uint32_t rtk_reusable_events(const reuse_plan *plan) {
    return plan->old_pass != NULL
               ? block_size(plan->old_pass->events) / (uint32_t)sizeof(journalled_event)
               : 0;
}

static void set_shadow(old_timeline *old, const change *of, const void *version) {
    if (is_physics_kind(of->kind)) {
        old->shadows[of->kind].versions.items[of->slot] = version;
        bitset_add(&old->shadows[of->kind].differs, of->slot);
    }
}

/* Where the new timeline changed a record that the two shared, the old one still has it. */
static void follow_new_changes(old_timeline *old, const store *records) {
    for (; old->compared < journal_end(records); old->compared++) {
        const change *made = journal_at(records, old->compared);
        if (is_physics_kind(made->kind) &&
            !bitset_has(&old->shadows[made->kind].differs, made->slot)) {
            set_shadow(old, made, made->before);
        }
    }
}

static void forget_equal_shadows(old_timeline *old, const store *records) {
    for (record_kind kind = 0; kind < RECORD_KINDS; kind++) {
        shadow_column *shadows = &old->shadows[kind];
        FOR_EACH_SLOT (slot, &shadows->differs) {
            if (blocks_are_equal(shadows->versions.items[slot], store_at(records, kind, slot))) {
                bitset_remove(&shadows->differs, slot);
            }
        }
    }
}

static const void *old_version(const reuse_plan *plan, record_kind kind, uint32_t slot) {
    const shadow_column *shadows = &old_of(plan)->shadows[kind];
    return bitset_has(&shadows->differs, slot) ? shadows->versions.items[slot]
                                               : store_at(&plan->world->records, kind, slot);
}

static void select_if_awake(reuse_plan *plan, uint32_t slot) {
    if (bitset_has(&plan->world->index.awake, slot)) {
        select_body(plan->seeds, plan->world, slot);
    }
}

static void spoil(reuse_plan *plan, uint32_t island) {
    if (plan->spoiled.items[island]) {
        return;
    }
    plan->spoiled.items[island] = true;
    const change *changes = old_changes(plan);
    for (uint32_t i = island; i < rtk_reusable_changes(plan) && changes[i].island == island; i++) {
        if (changes[i].kind == RECORD_MOTION) {
            select_if_awake(plan, changes[i].slot);
        }
    }
}

void rtk_spoil_island_of(reuse_plan *plan, uint32_t slot) {
    uint32_t hint = plan->old_changes.items[slot];
    if (hint < rtk_reusable_changes(plan) && old_changes(plan)[hint].slot == slot &&
        old_changes(plan)[hint].kind == RECORD_MOTION) {
        spoil(plan, old_changes(plan)[hint].island);
    }
}

static bool spoil_reached(void *context, uint32_t slot) {
    rtk_spoil_island_of(context, slot);
    return true;
}

/* What such an island read is not recorded, so it is always simulated again. */
static void spoil_far_sighted(reuse_plan *plan) {
    for (uint32_t i = 0; i < rtk_reusable_changes(plan); i++) {
        if (old_changes(plan)[i].looked_further) {
            spoil(plan, old_changes(plan)[i].island);
        }
    }
}

/* An awake dynamic body needs no search: its old island holds all that it met, and the selection
 * takes in all that it meets now. */
static void spoil_around_body(reuse_plan *plan, uint32_t slot) {
    const world_index *index = &plan->world->index;
    const body_entry *entry = body_at(plan->world, slot);
    const body_record *old_body = old_version(plan, RECORD_BODY, slot);
    rtk_spoil_island_of(plan, slot);
    select_if_awake(plan, slot);
    if (old_body != NULL && old_body->type != RTK_BODY_DYNAMIC) {
        const motion_record *old_motion = old_version(plan, RECORD_MOTION, slot);
        rtk_index_query(index, &old_motion->cache.swept_bounds, spoil_reached, plan);
    }
    if (entry->type != RTK_BODY_DYNAMIC || !bitset_has(&index->awake, slot)) {
        rtk_index_query(index, &entry->swept_bounds, spoil_reached, plan);
    }
    FOR_EACH_JOINT_END (end, index, entry) {
        rtk_spoil_island_of(plan, joint_partner(index, end));
    }
}

static void spoil_ends(reuse_plan *plan, const joint_link *joint) {
    for (int side = 0; joint != NULL && side < 2; side++) {
        uint32_t slot = find_body_slot(plan->world, side == 0 ? joint->body_a : joint->body_b);
        if (slot != NO_SLOT) {
            rtk_spoil_island_of(plan, slot);
        }
    }
}

static void spoil_differences(reuse_plan *plan) {
    const shadow_column *shadows = old_of(plan)->shadows;
    const record_kind of_a_body[] = {RECORD_BODY, RECORD_MOTION, RECORD_IGNORED, RECORD_FORCES};
    for (size_t i = 0; i < COUNT_OF(of_a_body); i++) {
        FOR_EACH_SLOT (slot, &shadows[of_a_body[i]].differs) {
            spoil_around_body(plan, slot);
        }
    }
    FOR_EACH_SLOT (slot, &shadows[RECORD_MANIFOLDS].differs) {
        rtk_spoil_island_of(plan, slot);
    }
    FOR_EACH_SLOT (slot, &shadows[RECORD_JOINT].differs) {
        spoil_ends(plan, shadows[RECORD_JOINT].versions.items[slot]);
        spoil_ends(plan, store_at(&plan->world->records, RECORD_JOINT, slot));
    }
    FOR_EACH_SLOT (slot, &shadows[RECORD_JOINT_RESULT].differs) {
        spoil_ends(plan, store_at(&plan->world->records, RECORD_JOINT, slot));
    }
    spoil_far_sighted(plan);
}

static bool reserve(reuse_plan *plan) {
    const rtk_allocator *allocator = allocator_of(plan->world);
    uint32_t slots = plan->world->records.slots.count;
    for (record_kind kind = 0; kind < RECORD_KINDS; kind++) {
        shadow_column *shadows = &old_of(plan)->shadows[kind];
        if (is_physics_kind(kind) && (!array_reserve(allocator, &shadows->versions, slots) ||
                                      !bitset_reserve(&shadows->differs, allocator, slots))) {
            return false;
        }
    }
    return array_reserve(allocator, &plan->old_changes, slots) &&
           array_reserve(allocator, &plan->spoiled, rtk_reusable_changes(plan) + 1) &&
           array_reserve(allocator, &plan->moved_to, rtk_reusable_changes(plan));
}

/* Brings the shadows to the start of the old pass. */
static void catch_up(reuse_plan *plan) {
    old_timeline *old = old_of(plan);
    follow_new_changes(old, &plan->world->records);
    for (; old->next_change < plan->old_pass->begin; old->next_change++) {
        const change *edit = &old->changes.items[old->next_change];
        set_shadow(old, edit, edit->after);
    }
    forget_equal_shadows(old, &plan->world->records);
    for (uint32_t i = 0; i < rtk_reusable_changes(plan); i++) {
        if (old_changes(plan)[i].kind == RECORD_MOTION) {
            plan->old_changes.items[old_changes(plan)[i].slot] = i;
        }
    }
}

static void select_all(reuse_plan *plan, const bitset *slots) {
    FOR_EACH_SLOT (slot, slots) {
        select_body(plan->seeds, plan->world, slot);
    }
}

bool rtk_plan_reuse(reuse_plan *plan, rtk_world *world, bool last_pass, selection *seeds) {
    plan->world = world;
    plan->seeds = seeds;
    old_timeline *old = old_of(plan);
    const world_index *index = &world->index;
    plan->old_pass = old->next_pass < old->passes.count ? &old->passes.items[old->next_pass] : NULL;
    if (plan->old_pass == NULL) {
        select_all(plan, &index->awake);
        return true;
    }
    if (!reserve(plan)) {
        return false;
    }
    catch_up(plan);
    bool alike = plan->old_pass->last == last_pass &&
                 bitset_next(&old->shadows[RECORD_SETTINGS].differs, 0) == NO_SLOT;
    memset(plan->spoiled.items, !alike, rtk_reusable_changes(plan));

    /* Kinematic bodies are cheap, and always simulated, since they may wake a spoiled island. */
    select_all(plan, alike ? &index->driven : &index->awake);
    if (alike) {
        spoil_differences(plan);
    }
    return true;
}

static void reuse_events(const reuse_plan *plan, journalled_events *events) {
    const journalled_event *old = plan->old_pass->events;
    for (uint32_t i = 0; i < rtk_reusable_events(plan); i++) {
        if (!plan->spoiled.items[old_changes(plan)[old[i].change].island]) {
            journalled_event reused = {old[i].event, plan->moved_to.items[old[i].change]};
            array_append(events, reused);
        }
    }
}

void rtk_reuse_islands(reuse_plan *plan, journal_position begin, journalled_events *events) {
    if (plan->old_pass == NULL) {
        return;
    }
    old_timeline *old = old_of(plan);
    store *records = &plan->world->records;
    follow_new_changes(old, records);
    change *changes = old_changes(plan);
    for (uint32_t i = 0; i < rtk_reusable_changes(plan); i++) {
        change *from = &changes[i];
        if (plan->spoiled.items[from->island]) {
            set_shadow(old, from, from->after);
            continue;
        }
        plan->moved_to.items[i] = (uint32_t)(journal_end(records) - begin);
        change *made = rtk_store_replace(records, (record_kind)from->kind, from->slot, from->after);
        made->island = plan->moved_to.items[from->island];
        made->uses_geometry = from->uses_geometry;
        from->after = NULL;
        plan->world->stats.reused_bodies += from->kind == RECORD_MOTION;
    }
    reuse_events(plan, events);
    old->compared = journal_end(records);
    old->next_change = (uint32_t)plan->old_pass->end;
    if (++old->next_pass == old->passes.count) {
        rtk_history_drop_old(&plan->world->past, records);
    }
    plan->old_pass = NULL;
}

void rtk_reuse_plan_release(reuse_plan *plan, const rtk_allocator *allocator) {
    RELEASE_ALL(allocator, plan->old_changes.items, plan->spoiled.items, plan->moved_to.items);
}
