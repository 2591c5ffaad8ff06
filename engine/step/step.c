#include "engine/step/step.h"

#include "engine/step/contact_events.h"
#include "engine/step/pass.h"
#include "engine/world/edit.h"

static bool run_passes(rtk_world *world) {
    uint32_t passes = (uint32_t)world->index.settings->cache.passes;
    for (uint32_t i = 0; i < passes; i++) {
        if (!rtk_run_pass(world, (pass_number){i, i + 1 == passes}) ||
            !rtk_run_systems(world, AFTER_EACH_PASS)) {
            return false;
        }
    }
    return true;
}

/* A mover keeps its velocity until the step after it has arrived, so that its riders can read it.
 */
static rtk_status count_down_movers(rtk_world *world) {
    rtk_status status = RTK_OK;
    FOR_EACH_SLOT (slot, &world->index.driven) {
        motion_record motion = *body_at(world, slot)->motion;
        if ((motion.flags & MOTION_TARGETED) == 0 || status != RTK_OK) {
            continue;
        }
        if (motion.frames_to_target > 0) {
            motion.frames_to_target--;
        } else {
            motion.flags &= (uint8_t)~MOTION_TARGETED;
            halt(&motion);
        }
        status = rtk_put_motion(world, slot, &motion, false);
    }
    return status;
}

static bool end_retired_contacts(rtk_world *world) {
    const store *records = &world->records;
    FOR_EACH_SLOT (slot, &records->columns[RECORD_RETIRED_MOTION].live) {
        if (!rtk_report_retired(world, store_key(records, slot),
                                store_at(records, RECORD_RETIRED_MOTION, slot))) {
            return false;
        }
    }
    return true;
}

static bool forget_retired(rtk_world *world) {
    store *records = &world->records;
    FOR_EACH_SLOT (slot, &records->columns[RECORD_RETIRED_MOTION].live) {
        if (!rtk_store_remove(records, RECORD_RETIRED_MOTION, store_key(records, slot)) ||
            !rtk_store_remove(records, RECORD_RETIRED_BODY, store_key(records, slot))) {
            return false;
        }
    }
    return true;
}

static rtk_status advance(rtk_world *world) {
    rtk_status status = count_down_movers(world);
    if (status == RTK_OK) {
        status = done_if(rtk_run_systems(world, BEFORE_PASSES) && end_retired_contacts(world) &&
                         run_passes(world) && rtk_run_systems(world, AFTER_PASSES));
    }
    if (status != RTK_OK) {
        return status;
    }
    rtk_publish_events(world);
    return done_if(forget_retired(world) &&
                   rtk_set_number(world, RECORD_FRAME, 0, rtk_world_frame(world) + 1));
}

rtk_status rtk_world_step(rtk_world *world) {
    if (world->past.visiting) {
        return RTK_BAD_STATE;
    }
    enter_phase(world, RTK_STEP_OTHER);
    world->events.count = 0;
    world->stats = (rtk_step_stats){0};
    transaction work = rtk_begin(world);
    rtk_status status = advance(world);
    if (status != RTK_OK) {
        world->events.count = 0;
        rtk_history_drop_old(&world->past, &world->records);
    }
    enter_phase(world, RTK_STEP_HISTORY);
    status = rtk_finish(world, work, status);
    enter_phase(world, RTK_STEP_OUTSIDE);
    return status;
}
