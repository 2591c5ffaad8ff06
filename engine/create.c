/* Creating and destroying a world: the one place that knows all of its parts. */
#include <retick/version.h>

#include "engine/solve/kernels.h"
#include "engine/step/step.h"
#include "engine/systems/systems.h"
#include "engine/world/world.h"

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
    bool tasks_usable = def->tasks.threads <= (def->tasks.run != NULL ? RTK_MAX_THREADS : 1U);
    if (!reserved_is_zero(def) || !hooks_are_paired(&def->allocator) || !tasks_usable) {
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
    made->systems = rtk_systems;
    made->past.reuse = true;
    made->tasks = def->tasks;
    made->simd = def->simd == RTK_SIMD_AUTO ? rtk_best_simd() : def->simd;
    made->tasks.threads = def->tasks.threads > 1 ? def->tasks.threads : 1;
    status = rtk_pool_create(&made->records.blocks, &def->allocator, made->tasks.threads + 1)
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
    FOR_EACH_SYSTEM (each, world->systems) {
        if (each->release != NULL) {
            each->release(world);
        }
    }
    rtk_release(&allocator, world->events.items);
    rtk_release(&allocator, world->simulated.items);
    rtk_history_release(&world->past, &allocator);
    rtk_index_release(&world->index, &allocator);
    rtk_store_release(&world->records);
    rtk_release(&allocator, world);
}
