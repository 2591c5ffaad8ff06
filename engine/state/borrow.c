#include "engine/state/borrow.h"

#include <string.h>

/* False if memory runs out. */
static bool copy_block(store *records, const void *block, void **copy) {
    uint32_t size = block_size(block);
    *copy =
        block != NULL ? rtk_pool_take_from(&records->blocks, 0, &records->allocator, size) : NULL;
    if (*copy != NULL) {
        memcpy(*copy, block, size);
    }
    return *copy != NULL || block == NULL;
}

static uint32_t *hint_of(const store *records, uint32_t kind, uint32_t slot) {
    return &records->columns[kind].last_changes.items[slot];
}

static bool has_change(const old_timeline *old, const store *records, uint32_t kind,
                       uint32_t slot) {
    uint32_t hint = *hint_of(records, kind, slot);
    return hint < old->changes.count && old->changes.items[hint].slot == slot &&
           old->changes.items[hint].kind == kind;
}

/* The next two compare the worlds in all that moves. So a game that is not deterministic still
 * desyncs its own client, and borrowing does not hide the fault. */

static bool follows_on(const old_timeline *old, const store *records, const change *lent,
                       uint32_t slot) {
    return has_change(old, records, lent->kind, slot) ||
           blocks_are_equal(lent->before, store_at(records, (record_kind)lent->kind, slot));
}

static bool moves_all(const old_timeline *old, const store *records, const bitset *awake) {
    FOR_EACH_SLOT (slot, awake) {
        if (!has_change(old, records, RECORD_MOTION, slot)) {
            return false;
        }
    }
    return true;
}

/* A body's definition points to its own world's geometry, so it cannot be copied. */
static bool copy_change(old_timeline *old, store *records, const store *lender,
                        const change *lent) {
    uint32_t slot = rtk_id_map_find(&records->slot_of, store_key(lender, lent->slot));
    change copy = {.slot = slot,
                   .island = lent->island,
                   .kind = lent->kind,
                   .looked_further = lent->looked_further};
    if (lent->kind == RECORD_SETTINGS || lent->kind == RECORD_BODY || slot == NO_SLOT ||
        !rtk_store_reserve_cell(records, (record_kind)lent->kind, slot) ||
        !follows_on(old, records, lent, slot) || !copy_block(records, lent->after, &copy.after)) {
        return false;
    }
    records->slots.items[slot].users++;
    *hint_of(records, lent->kind, slot) = old->changes.count;
    array_append(&old->changes, copy);
    return true;
}

static bool copy_changes(old_timeline *old, store *records, const store *lender,
                         journal_position begin, journal_position end) {
    for (journal_position at = begin; at < end; at++) {
        const change *lent = journal_at(lender, at);
        if (is_physics_kind(lent->kind) && !copy_change(old, records, lender, lent)) {
            return false;
        }
    }
    return true;
}

/* With the changes that lead up to it, from `begin`. */
static bool copy_pass(old_timeline *old, store *records, const store *lender,
                      journal_position begin, const pass_span *lent) {
    if (!array_push(&records->allocator, &old->passes, ((pass_span){.last = lent->last}))) {
        return false;
    }
    pass_span *copy = &old->passes.items[old->passes.count - 1];
    bool copied = copy_changes(old, records, lender, begin, lent->begin);
    copy->begin = old->changes.count;
    copied = copied && copy_changes(old, records, lender, lent->begin, lent->end);
    copy->end = old->changes.count;
    return copied && copy_block(records, lent->events, &copy->events);
}

void rtk_history_borrow(history *past, store *records, const bitset *awake,
                        const lent_frame *frame) {
    old_timeline *old = &past->old;
    rtk_history_drop_old(past, records);
    old->fork = journal_end(records);
    old->compared = old->fork;
    bool copied = past->reuse && array_reserve(&records->allocator, &old->changes,
                                               (size_t)(frame->end - frame->begin));
    journal_position begin = frame->begin;
    uint32_t end = rtk_history_first_pass_from(frame->past, frame->end);
    for (uint32_t i = rtk_history_first_pass_from(frame->past, begin); i < end && copied; i++) {
        const pass_span *lent = &frame->past->passes.items[i];
        copied = copy_pass(old, records, frame->records, begin, lent);
        begin = lent->end;
    }
    if (!copied || !moves_all(old, records, awake)) {
        rtk_history_drop_old(past, records);
    }
}
