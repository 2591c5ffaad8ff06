#include "engine/world/world.h"

transaction rtk_begin(rtk_world *world) {
    world->open_transactions++;
    return (transaction){journal_end(&world->records)};
}

rtk_status rtk_finish(rtk_world *world, transaction work, rtk_status status) {
    if (world->past.visiting) {
        status = RTK_BAD_STATE;
    }
    world->memory_failures += status == RTK_NO_MEMORY;
    if (status != RTK_OK) {
        rtk_history_cancel(&world->past, &world->records, work.begin);
    }
    rtk_index_sync(&world->index, &world->records);
    if (--world->open_transactions > 0) {
        return status;
    }
    rtk_store_count_geometry(&world->records, work.begin);
    if (world->past.marks.count > 0) {
        rtk_store_merge(&world->records, work.begin);
    } else {
        rtk_history_trim(&world->past, &world->records);
    }
    rtk_baked_set_prune(&world->records.geometry);
    return status;
}

void *rtk_edit(rtk_world *world, record_kind kind, uint64_t key, size_t size) {
    store *records = &world->records;
    uint32_t slot = rtk_id_map_find(&records->slot_of, key);
    uint32_t slot_count = (slot != NO_SLOT ? slot : records->slots.count) + 1;
    if (!rtk_index_reserve(&world->index, &records->allocator, kind, slot_count)) {
        return NULL;
    }
    return rtk_store_edit(records, kind, key, size);
}

uint64_t rtk_world_frame(const rtk_world *world) {
    return number_of(world, RECORD_FRAME, 0);
}

rtk_allocator rtk_world_get_allocator(const rtk_world *world) {
    return *allocator_of(world);
}

rtk_step_stats rtk_world_get_stats(const rtk_world *world) {
    return world->stats;
}

void rtk_world_set_profiler(rtk_world *world, rtk_profiler profiler) {
    world->profiler = profiler;
}

rtk_simd rtk_world_simd(const rtk_world *world) {
    return world->simd;
}

const rtk_event *rtk_world_events(const rtk_world *world, uint32_t *count) {
    /* Never null, so that `events + count` is always defined. */
    static const rtk_event none = {0};
    *count = world->events.count;
    return world->events.items != NULL ? world->events.items : &none;
}

bool rtk_emit(rtk_world *world, const rtk_event *event) {
    return array_push(allocator_of(world), &world->events, *event);
}
