/* Exact island reuse.
 *
 * After a rewind, the old timeline walks along with the new one. Where a record may differ between
 * them, its shadow is the old timeline's version. An island's result depends only on its own
 * records, the settings and the bodies within its reach, so an old island that no difference can
 * reach is journalled again as it is, and only the rest is simulated. */
#include <string.h>

#include "engine/step/pass.h"

static old_timeline *old_of(const pass *p) {
    return &p->world->past.old;
}

static change *old_changes(const pass *p) {
    return old_of(p)->changes.items + p->old_pass->begin;
}

uint32_t rtk_reusable_changes(const pass *p) {
    return p->old_pass != NULL ? (uint32_t)(p->old_pass->end - p->old_pass->begin) : 0;
}

uint32_t rtk_reusable_events(const pass *p) {
    return p->old_pass != NULL ? block_size(p->old_pass->events) / (uint32_t)sizeof(pass_event) : 0;
}

static void set_shadow(old_timeline *old, const change *of, const void *version) {
    if (of->kind < PHYSICS_KINDS) {
        old->shadows[of->kind].versions.items[of->slot] = version;
        bitset_add(&old->shadows[of->kind].differs, of->slot);
    }
}

/* Where the new timeline changed a record that the two shared, the old one still has it. */
static void follow_new_changes(old_timeline *old, const store *records) {
    for (; old->compared < journal_end(records); old->compared++) {
        const change *made = journal_at(records, old->compared);
        if (made->kind < PHYSICS_KINDS &&
            !bitset_has(&old->shadows[made->kind].differs, made->slot)) {
            set_shadow(old, made, made->before);
        }
    }
}

static bool are_equal(const void *a, const void *b) {
    return a == b ||
           (a != NULL && block_size(a) == block_size(b) && memcmp(a, b, block_size(a)) == 0);
}

static void forget_equal_shadows(old_timeline *old, const store *records) {
    for (int kind = 0; kind < PHYSICS_KINDS; kind++) {
        shadow_column *shadows = &old->shadows[kind];
        FOR_EACH_SLOT (slot, &shadows->differs) {
            if (are_equal(shadows->versions.items[slot],
                          store_at(records, (record_kind)kind, slot))) {
                bitset_remove(&shadows->differs, slot);
            }
        }
    }
}

static const void *old_version(const pass *p, record_kind kind, uint32_t slot) {
    const shadow_column *shadows = &old_of(p)->shadows[kind];
    return bitset_has(&shadows->differs, slot) ? shadows->versions.items[slot]
                                               : store_at(&p->world->records, kind, slot);
}

static void select_if_awake(pass *p, uint32_t slot) {
    if (bitset_has(&p->world->index.awake, slot)) {
        select_body(p, slot);
    }
}

static void spoil(pass *p, uint32_t island) {
    if (p->spoiled.items[island]) {
        return;
    }
    p->spoiled.items[island] = true;
    const change *changes = old_changes(p);
    for (uint32_t i = island; i < rtk_reusable_changes(p) && changes[i].island == island; i++) {
        if (changes[i].kind == RECORD_MOTION) {
            select_if_awake(p, changes[i].slot);
        }
    }
}

void rtk_spoil_island_of(pass *p, uint32_t slot) {
    uint32_t hint = p->notes.items[slot].old_change;
    if (hint < rtk_reusable_changes(p) && old_changes(p)[hint].slot == slot &&
        old_changes(p)[hint].kind == RECORD_MOTION) {
        spoil(p, old_changes(p)[hint].island);
    }
}

static bool spoil_reached(void *context, uint32_t slot) {
    rtk_spoil_island_of(context, slot);
    return true;
}

/* What such an island read is not recorded, so it is always simulated again. */
static void spoil_far_sighted(pass *p) {
    for (uint32_t i = 0; i < rtk_reusable_changes(p); i++) {
        if (old_changes(p)[i].looked_further) {
            spoil(p, old_changes(p)[i].island);
        }
    }
}

/* An awake dynamic body needs no search: its old island holds all that it met, and the pass floods
 * to all that it meets now. */
static void spoil_around_body(pass *p, uint32_t slot) {
    const world_index *index = &p->world->index;
    const body_entry *entry = body_at(p->world, slot);
    const body_record *old_body = old_version(p, RECORD_BODY, slot);
    rtk_spoil_island_of(p, slot);
    select_if_awake(p, slot);
    if (old_body != NULL && old_body->type != RTK_BODY_DYNAMIC) {
        const motion_record *old_motion = old_version(p, RECORD_MOTION, slot);
        rtk_index_query(index, &old_motion->cache.reach, spoil_reached, p);
    }
    if (entry->type != RTK_BODY_DYNAMIC || !bitset_has(&index->awake, slot)) {
        rtk_index_query(index, &entry->reach, spoil_reached, p);
    }
    FOR_EACH_JOINT_END (end, index, entry) {
        rtk_spoil_island_of(p, joint_partner(index, end));
    }
}

static void spoil_ends(pass *p, const joint_link *joint) {
    for (int side = 0; joint != NULL && side < 2; side++) {
        uint32_t slot = find_body_slot(p->world, side == 0 ? joint->body_a : joint->body_b);
        if (slot != NO_SLOT) {
            rtk_spoil_island_of(p, slot);
        }
    }
}

static void spoil_differences(pass *p) {
    const shadow_column *shadows = old_of(p)->shadows;
    for (record_kind kind = RECORD_BODY; kind <= RECORD_MOTION; kind++) {
        FOR_EACH_SLOT (slot, &shadows[kind].differs) {
            spoil_around_body(p, slot);
        }
    }
    FOR_EACH_SLOT (slot, &shadows[RECORD_JOINT].differs) {
        spoil_ends(p, shadows[RECORD_JOINT].versions.items[slot]);
        spoil_ends(p, store_at(&p->world->records, RECORD_JOINT, slot));
    }
    spoil_far_sighted(p);
}

static bool reserve(pass *p) {
    const rtk_allocator *allocator = pass_allocator(p);
    uint32_t slots = p->world->records.slots.count;
    for (int kind = 0; kind < PHYSICS_KINDS; kind++) {
        shadow_column *shadows = &old_of(p)->shadows[kind];
        if (!array_reserve(allocator, &shadows->versions, slots) ||
            !bitset_reserve(&shadows->differs, allocator, slots)) {
            return false;
        }
    }
    return array_reserve(allocator, &p->spoiled, rtk_reusable_changes(p) + 1) &&
           array_reserve(allocator, &p->moved_to, rtk_reusable_changes(p));
}

/* Brings the shadows to the start of the old pass. */
static void catch_up(pass *p) {
    old_timeline *old = old_of(p);
    follow_new_changes(old, &p->world->records);
    for (; old->next_change < p->old_pass->begin; old->next_change++) {
        const change *edit = &old->changes.items[old->next_change];
        set_shadow(old, edit, edit->after);
    }
    forget_equal_shadows(old, &p->world->records);
    for (uint32_t i = 0; i < rtk_reusable_changes(p); i++) {
        if (old_changes(p)[i].kind == RECORD_MOTION) {
            p->notes.items[old_changes(p)[i].slot].old_change = i;
        }
    }
}

static void select_all(pass *p, const bitset *slots) {
    FOR_EACH_SLOT (slot, slots) {
        select_body(p, slot);
    }
}

bool rtk_select_seeds(pass *p) {
    old_timeline *old = old_of(p);
    const world_index *index = &p->world->index;
    p->old_pass = old->next_pass < old->passes.count ? &old->passes.items[old->next_pass] : NULL;
    if (p->old_pass == NULL) {
        select_all(p, &index->awake);
        return true;
    }
    if (!reserve(p)) {
        return false;
    }
    catch_up(p);
    bool alike = p->old_pass->last == p->last &&
                 bitset_next(&old->shadows[RECORD_SETTINGS].differs, 0) == NO_SLOT;
    memset(p->spoiled.items, !alike, rtk_reusable_changes(p));

    /* Kinematic bodies are cheap, and always simulated, since they may wake a spoiled island. */
    select_all(p, alike ? &index->driven : &index->awake);
    if (alike) {
        spoil_differences(p);
    }
    return true;
}

static void reuse_events(pass *p) {
    const pass_event *events = p->old_pass->events;
    for (uint32_t i = 0; i < rtk_reusable_events(p); i++) {
        if (!p->spoiled.items[old_changes(p)[events[i].source].island]) {
            pass_event reused = events[i];
            reused.source = p->moved_to.items[reused.source];
            array_append(events_of(p), reused);
        }
    }
}

void rtk_reuse_islands(pass *p, journal_position begin) {
    if (p->old_pass == NULL) {
        return;
    }
    old_timeline *old = old_of(p);
    store *records = &p->world->records;
    follow_new_changes(old, records);
    change *changes = old_changes(p);
    for (uint32_t i = 0; i < rtk_reusable_changes(p); i++) {
        change *from = &changes[i];
        if (p->spoiled.items[from->island]) {
            set_shadow(old, from, from->after);
            continue;
        }
        p->moved_to.items[i] = (uint32_t)(journal_end(records) - begin);
        change *made = rtk_store_replace(records, (record_kind)from->kind, from->slot, from->after);
        made->island = p->moved_to.items[from->island];
        from->after = NULL;
        p->world->stats.reused_bodies += from->kind == RECORD_MOTION;
    }
    reuse_events(p);
    old->compared = journal_end(records);
    old->next_change = (uint32_t)p->old_pass->end;
    if (++old->next_pass == old->passes.count) {
        rtk_history_drop_old(&p->world->past, records);
    }
    p->old_pass = NULL;
}
