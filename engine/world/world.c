#include "engine/world/world.h"

#include <retick/version.h>

#include "engine/solve/kernels.h"
#include "engine/step/step.h"
#include "engine/systems/sensors.h"

rtk_world_def rtk_world_defaults(void) {
    return (rtk_world_def){.settings = {
                               .gravity = {0, -10 * fix16_one, 0},
                               .hz = 60,
                               .max_bodies = RTK_MAX_BODIES,
                               .sleep_speed = fix16_one / 20,
                               .hit_speed = fix16_one,
                               .sleep = true,
                               .continuous = true,
                           }};
}

static rtk_status check_def(const rtk_world_def *def) {
    bool hooks_paired = (def->allocator.allocate == NULL) == (def->allocator.release == NULL);
    bool tasks_usable = def->tasks.threads <= (def->tasks.run != NULL ? RTK_MAX_THREADS : 1U);
    if (!reserved_is_zero(def) || !hooks_paired || !tasks_usable) {
        return RTK_BAD_ARGUMENT;
    }
    return rtk_simd_available(def->simd) ? rtk_math_check() : RTK_UNSUPPORTED;
}

uint32_t rtk_simulation_revision(void) {
    return RTK_SIMULATION_REVISION;
}

rtk_status rtk_world_create(const rtk_world_def *def, rtk_world **world) {
    const rtk_world_def usual = rtk_world_defaults();
    def = def != NULL ? def : &usual;
    rtk_status status = world != NULL ? check_def(def) : RTK_BAD_ARGUMENT;
    if (status != RTK_OK) {
        return status;
    }
    rtk_world *made = rtk_allocate(&def->allocator, 1, sizeof *made);
    if (made == NULL) {
        return RTK_NO_MEMORY;
    }
    made->records.allocator = def->allocator;
    made->past.reuse = true;
    made->tasks = def->tasks;
    made->simd = def->simd == RTK_SIMD_AUTO ? rtk_best_simd() : def->simd;
    made->tasks.threads = def->tasks.threads > 1 ? def->tasks.threads : 1;
    status = rtk_pool_create(&made->records.blocks, &def->allocator, made->tasks.threads)
                 ? rtk_world_set_settings(made, &def->settings)
                 : RTK_NO_MEMORY;
    if (status != RTK_OK) {
        rtk_world_destroy(made);
        return status;
    }
    *world = made;
    return RTK_OK;
}

void rtk_world_destroy(rtk_world *world) {
    if (world == NULL) {
        return;
    }
    rtk_allocator allocator = *allocator_of(world);
    rtk_step_release(world);
    rtk_sensors_release(world);
    rtk_release(&allocator, world->events.items);
    rtk_release(&allocator, world->simulated.items);
    rtk_history_release(&world->past, &allocator);
    rtk_index_release(&world->index, &allocator);
    rtk_store_release(&world->records);
    rtk_release(&allocator, world);
}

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
    if (world->past.marks.count > 0) {
        rtk_store_merge(&world->records, work.begin);
    } else {
        rtk_history_trim(&world->past, &world->records);
    }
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

void rtk_world_watch_phases(rtk_world *world, phase_watcher watcher) {
    world->watcher = watcher;
}

rtk_simd rtk_world_simd(const rtk_world *world) {
    return world->simd;
}

const rtk_event *rtk_world_events(const rtk_world *world, uint32_t *count) {
    *count = world->events.count;
    return world->events.items;
}

bool rtk_emit(rtk_world *world, const rtk_event *event) {
    return array_push(allocator_of(world), &world->events, *event);
}
