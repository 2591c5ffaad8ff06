#include "engine/world/system.h"

#include "engine/world/world.h"

bool rtk_run_systems(rtk_world *world, system_stage stage) {
    FOR_EACH_SYSTEM (each, world->systems) {
        if (each->stages[stage] != NULL && !each->stages[stage](world)) {
            return false;
        }
    }
    return true;
}

static bool notify(rtk_world *world, record_kind kind, bool (*hook)(rtk_world *, rtk_id),
                   rtk_id id) {
    return hook == NULL || store_find(&world->records, kind, id) == NULL || hook(world, id);
}

bool rtk_notify_destroyed(rtk_world *world, rtk_id id) {
    bool done = true;
    FOR_EACH_SYSTEM (each, world->systems) {
        done = done && notify(world, each->kind, each->body_destroyed, id);
    }
    return done;
}

bool rtk_notify_teleported(rtk_world *world, rtk_id id) {
    bool done = true;
    FOR_EACH_SYSTEM (each, world->systems) {
        done = done && notify(world, each->kind, each->body_teleported, id);
    }
    return done;
}
