/* The public face of the history. */
#include <retick/history.h>

#include "engine/base/shortlist.h"
#include "engine/state/borrow.h"
#include "engine/world/world.h"

static const frame_mark *find_mark(const history *past, uint64_t frame) {
    for (uint32_t i = past->marks.count; i > 0; i--) {
        if (past->marks.items[i - 1].frame == frame) {
            return &past->marks.items[i - 1];
        }
    }
    return NULL;
}

rtk_status rtk_world_mark(rtk_world *world) {
    history *past = &world->past;
    if (past->visiting) {
        return RTK_BAD_STATE;
    }
    if (!array_reserve(allocator_of(world), &past->marks, past->marks.count + 1)) {
        return RTK_NO_MEMORY;
    }
    frame_mark mark = {rtk_world_frame(world), journal_end(&world->records)};
    if (past->marks.count > 0 && past->marks.items[past->marks.count - 1].frame == mark.frame) {
        past->marks.count--;
    }
    array_append(&past->marks, mark);
    world->records.open = mark.position;
    world->events.count = 0;
    return RTK_OK;
}

rtk_status rtk_world_rewind(rtk_world *world, uint64_t frame) {
    history *past = &world->past;
    const frame_mark *mark = find_mark(past, frame);
    if (past->visiting || mark == NULL) {
        return past->visiting ? RTK_BAD_STATE : RTK_OUTSIDE_HISTORY;
    }
    past->marks.count = (uint32_t)(mark - past->marks.items) + 1;
    rtk_history_set_aside(past, &world->records, mark->position);
    rtk_index_sync(&world->index, &world->records);
    world->events.count = 0;
    return RTK_OK;
}

void rtk_world_forget(rtk_world *world, uint64_t frame) {
    history *past = &world->past;
    rtk_world_end_visit(world);
    uint32_t dead = 0;
    while (dead < past->marks.count && past->marks.items[dead].frame < frame) {
        dead++;
    }
    array_remove_first(&past->marks, dead);
    rtk_history_trim(past, &world->records);
    rtk_baked_set_prune(&world->records.geometry);
}

rtk_status rtk_world_visit(rtk_world *world, uint64_t frame) {
    history *past = &world->past;
    const frame_mark *mark = find_mark(past, frame);
    if (past->visiting || mark == NULL) {
        return past->visiting ? RTK_BAD_STATE : RTK_OUTSIDE_HISTORY;
    }
    past->visiting = true;
    past->visited = mark->position;
    rtk_store_show_before(&world->records, mark->position);
    rtk_index_sync(&world->index, &world->records);
    return RTK_OK;
}

void rtk_world_end_visit(rtk_world *world) {
    if (world->past.visiting) {
        world->past.visiting = false;
        rtk_store_show_after(&world->records, world->past.visited);
        rtk_index_sync(&world->index, &world->records);
    }
}

void rtk_world_borrow_frame(rtk_world *world, const rtk_world *lender) {
    const frame_mark *start = find_mark(&lender->past, rtk_world_frame(world));
    const frame_mark *end = find_mark(&lender->past, rtk_world_frame(world) + 1);
    if (start != NULL && end != NULL && !world->past.visiting) {
        lent_frame frame = {&lender->records, &lender->past, start->position, end->position};
        rtk_history_borrow(&world->past, &world->records, &world->index.awake, &frame);
    }
}

void rtk_world_set_reuse(rtk_world *world, bool reuse) {
    world->past.reuse = reuse;
    if (!reuse) {
        rtk_history_drop_old(&world->past, &world->records);
    }
}

size_t rtk_world_history_bytes(const rtk_world *world) {
    return world->records.journal_bytes + world->past.event_bytes;
}

uint32_t rtk_world_changed_bodies(rtk_world *world, uint64_t frame, rtk_id *ids,
                                  uint32_t capacity) {
    const frame_mark *mark = find_mark(&world->past, frame);
    if (mark == NULL) {
        return 0;
    }
    const store *records = &world->records;
    bitset *changed = &world->index.scratch;
    for (journal_position at = mark->position; at < journal_end(records); at++) {
        const change *made = journal_at(records, at);
        if (made->kind == RECORD_MOTION) {
            bitset_add(changed, made->slot);
        }
    }
    uint32_t count = rtk_list_keys(records, changed, ids, capacity);
    bitset_clear(changed);
    return count;
}

uint32_t rtk_world_simulated_bodies(const rtk_world *world, rtk_id *ids, uint32_t capacity) {
    shortlist list = rtk_id_shortlist(ids, capacity);
    for (uint32_t i = 0; i < world->simulated.count; i++) {
        rtk_shortlist_offer(&list, &world->simulated.items[i]);
    }
    rtk_shortlist_finish(&list);
    return list.offered;
}
