#include "engine/systems/reactions.h"

#include "engine/world/edit.h"

void rtk_add_gain_at(const body_entry *entry, rtk_fine3 point, rtk_fine3 gain, rtk_fine3 *linear,
                     rtk_fine3 *angular) {
    rtk_fine3 arm = fine3_sub(point, entry->motion->center);
    gain = fine3_clamp(gain, MAX_ACCELERATION);
    *linear = fine3_add(*linear, gain);
    *angular = fine3_add(*angular, rtk_angular_response(entry, rtk_cross_fine(arm, gain)));
}

void rtk_finish_motions(rtk_world *world, journal_position begin) {
    const store *records = &world->records;
    for (journal_position at = begin; at < journal_end(records); at++) {
        const change *made = journal_at(records, at);
        motion_record *motion = made->after;
        if (motion == NULL || motion != store_at(records, RECORD_MOTION, made->slot)) {
            continue;
        }
        const body_record *body = body_at(world, made->slot)->body;
        motion->acceleration = fine3_clamp(motion->acceleration, MAX_ACCELERATION);
        motion->angular_acceleration = fine3_clamp(motion->angular_acceleration, MAX_ACCELERATION);
        rtk_limit_motion(motion, body);
        rtk_motion_derive(motion, body, world->index.settings);
    }
}
