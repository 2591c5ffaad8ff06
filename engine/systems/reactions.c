#include "engine/systems/reactions.h"

#include "engine/world/edit.h"

void rtk_add_gain_at(const body_entry *entry, rtk_fine3 point, rtk_fine3 gain, rtk_fine3 *linear,
                     rtk_fine3 *angular) {
    rtk_fine3 arm = fine3_sub(point, entry->motion->center);
    gain = fine3_clamp(gain, MAX_ACCELERATION);
    *linear = fine3_add(*linear, gain);
    *angular = fine3_add(*angular, rtk_angular_response(entry, rtk_cross_fine(arm, gain)));
}

rtk_fine rtk_mobility_at(const body_entry *entry, rtk_fine3 point, vec3 direction) {
    rtk_fine3 arm = fine3_sub(point, entry->motion->center);
    rtk_fine3 push = fine3_along(direction, FINE_ONE);
    rtk_fine3 spin = rtk_angular_response(entry, rtk_cross_fine(arm, push));
    rtk_fine3 moved =
        fine3_add(without_locked(push, entry->body->locks), rtk_cross_fine(spin, arm));
    return max64(fine3_dot(moved, direction), 0);
}

bool rtk_add_forces(rtk_world *world, uint32_t slot, forces_record more) {
    if (!has_force(&more) && !has_torque(&more)) {
        return true;
    }
    forces_record *sum = rtk_edit_forces(world, slot);
    if (sum != NULL) {
        sum->acceleration = fine3_add(sum->acceleration, more.acceleration);
        sum->angular_acceleration = fine3_add(sum->angular_acceleration, more.angular_acceleration);
    }
    return sum != NULL;
}

/* Whether the change wrote the present version of a record of that kind. */
static bool is_latest(const store *records, const change *made, record_kind kind) {
    return made->after != NULL && made->after == store_at(records, kind, made->slot);
}

void rtk_finish_motions(rtk_world *world, journal_position begin) {
    const store *records = &world->records;
    for (journal_position at = begin; at < journal_end(records); at++) {
        if (is_latest(records, journal_at(records, at), RECORD_FORCES)) {
            limit_forces(journal_at(records, at)->after);
        }
    }
    for (journal_position at = begin; at < journal_end(records); at++) {
        const change *made = journal_at(records, at);
        if (is_latest(records, made, RECORD_MOTION)) {
            const body_record *body = body_at(world, made->slot)->body;
            rtk_limit_motion(made->after, body);
            rtk_motion_derive(made->after, store_at(records, RECORD_FORCES, made->slot), body,
                              world->index.settings);
        }
    }
}
