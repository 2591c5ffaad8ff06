#include "engine/state/history.h"

#include <string.h>

void rtk_history_add_pass(history *past, store *records, pass_span span) {
    array_append(&past->passes, span);
    past->event_bytes += block_size(span.events);
    records->open = span.end;
}

static void drop_events(history *past, store *records, const pass_span *span) {
    past->event_bytes -= block_size(span->events);
    rtk_pool_give(&records->blocks, span->events);
}

void rtk_history_drop_old(history *past, store *records) {
    old_timeline *old = &past->old;
    if (old->passes.count == 0) {
        return;
    }
    rtk_store_discard(records, old->changes.items, old->changes.count);
    for (uint32_t i = 0; i < old->passes.count; i++) {
        rtk_pool_give(&records->blocks, old->passes.items[i].events);
    }
    for (int kind = 0; kind < RECORD_KINDS; kind++) {
        bitset_clear(&old->shadows[kind].differs);
    }
    old->changes.count = 0;
    old->passes.count = 0;
    old->next_change = 0;
    old->next_pass = 0;
}

/* Every step ends by changing the frame number, so even an empty pass lies on one side of a mark.
 */
uint32_t rtk_history_first_pass_from(const history *past, journal_position position) {
    uint32_t first = past->passes.count;
    while (first > 0 && past->passes.items[first - 1].begin >= position) {
        first--;
    }
    return first;
}

void rtk_history_cancel(history *past, store *records, journal_position position) {
    for (uint32_t first = rtk_history_first_pass_from(past, position);
         past->passes.count > first;) {
        drop_events(past, records, &past->passes.items[--past->passes.count]);
    }
    size_t count = (size_t)(journal_end(records) - position);
    if (count == 0) {
        return;
    }
    if (past->old.compared > position) {
        rtk_history_drop_old(past, records);
    }
    rtk_store_discard(records, rtk_store_undo(records, position), count);
}

void rtk_history_set_aside(history *past, store *records, journal_position position) {
    old_timeline *old = &past->old;
    rtk_history_drop_old(past, records);
    uint32_t count = (uint32_t)(journal_end(records) - position);
    uint32_t first = rtk_history_first_pass_from(past, position);
    if (!past->reuse || first == past->passes.count ||
        !array_reserve(&records->allocator, &old->changes, count) ||
        !array_reserve(&records->allocator, &old->passes, past->passes.count - first)) {
        rtk_history_cancel(past, records, position);
        return;
    }
    memcpy(old->changes.items, rtk_store_undo(records, position), count * sizeof(change));
    old->changes.count = count;
    old->fork = position;
    old->compared = position;
    for (uint32_t i = first; i < past->passes.count; i++) {
        const pass_span *span = &past->passes.items[i];
        pass_span moved = {span->begin - position, span->end - position, span->events, span->last};
        array_append(&old->passes, moved);
        past->event_bytes -= block_size(span->events);
    }
    past->passes.count = first;
}

void rtk_history_trim(history *past, store *records) {
    journal_position kept = journal_end(records);
    if (past->marks.count > 0) {
        kept = past->marks.items[0].position;
    }
    if (kept == records->begin) {
        return;
    }
    /* The old timeline borrows from the changes made since the rewind. */
    if (kept > past->old.fork) {
        rtk_history_drop_old(past, records);
    }
    rtk_store_forget(records, kept);

    uint32_t dead = 0;
    for (; dead < past->passes.count && past->passes.items[dead].begin < kept; dead++) {
        drop_events(past, records, &past->passes.items[dead]);
    }
    array_remove_first(&past->passes, dead);
}

void rtk_history_release(history *past, const rtk_allocator *allocator) {
    RELEASE_ALL(allocator, past->marks.items, past->passes.items, past->old.changes.items,
                past->old.passes.items);
    for (int kind = 0; kind < RECORD_KINDS; kind++) {
        rtk_release(allocator, past->old.shadows[kind].versions.items);
        rtk_release(allocator, past->old.shadows[kind].differs.items);
    }
}
