#include "engine/step/sleep.h"

#include "engine/joint/motor.h"
#include "engine/state/body_box.h"
#include "engine/world/motion.h"

/* What gravity gives on a slope of a thirtieth of a degree, in m/s^2. */
#define LEAST_ACCELERATION FINE_MILLI(5)

/* What a weaker force does in a pass is lost in rounding. In m/s^2 or rad/s^2. */
#define LEAST_PULL FINE_MILLI(1)

static bool is_compound_of_hulls(const body_record *body) {
    for (uint32_t i = 0; body->shape_count > 1 && i < body->shape_count; i++) {
        if (is_baked_kind(body->shapes[i].kind)) {
            return true;
        }
    }
    return false;
}

/* A compound of hulls may be a log, whose roll moves no point nearly as fast as its reach says. */
static rtk_fine speed_from_spin(const body_record *body, const motion_record *motion,
                                rtk_fine3 spin) {
    int32_t radius = (int32_t)(body->cache.reach >> (FINE_BITS - ANCHOR_BITS));
    rtk_fine most = fine_multiply(fine3_largest(spin), radius, ANCHOR_BITS);
    if (!is_compound_of_hulls(body) || !fine3_within(spin, FINE_ONE)) {
        return most;
    }
    const body_box box = rtk_box_around(body, motion);
    return min64(most, fine3_largest(rtk_furthest_moves(&box, (rtk_fine3){0, 0, 0}, spin)));
}

/* The fastest that any point of the body moves, give or take a factor of two. */
static ALWAYS_INLINE rtk_fine pace_of(const body_record *body, const motion_record *motion,
                                      rtk_fine3 velocity, rtk_fine3 spin) {
    return fine3_largest(velocity) + speed_from_spin(body, motion, spin);
}

/* What the velocity would have gained in the pass without damping. */
static rtk_fine3 undamped_gain(rtk_fine3 before, rtk_fine3 after, fix16_t damping, int32_t rate) {
    int32_t loss = damping / rate;
    return fine3_add(fine3_sub(after, before),
                     (rtk_fine3){fine_multiply(after.x, loss, FIX16_BITS),
                                 fine_multiply(after.y, loss, FIX16_BITS),
                                 fine_multiply(after.z, loss, FIX16_BITS)});
}

/* A force that nothing opposes moves a body, however weak it is. */
static bool is_unopposed(rtk_fine3 gain, rtk_fine3 acceleration, int32_t rate) {
    rtk_fine pull = fine3_largest(acceleration);
    return pull > LEAST_PULL && 2 * fine3_largest(gain) * rate > pull;
}

/* An acceleration that was steady would have carried the body out of the slow range by now, so a
 * greater one is only the solver's jitter. */
static bool is_jitter(const settings_record *settings, const body_record *body,
                      const motion_record *before, const motion_record *after) {
    const int64_t widths_of_range = 4;
    rtk_fine gain = pace_of(body, after, fine3_sub(after->velocity, before->velocity),
                            fine3_sub(after->spin, before->spin));
    return gain * after->still_substeps >
           widths_of_range * fine_from_fix16(settings->sleep_speed) * settings->cache.substeps;
}

static bool is_in_equilibrium(const settings_record *settings, const body_entry *entry,
                              const motion_record *after) {
    const body_record *body = entry->body;
    const motion_record *before = entry->motion;
    int32_t rate = settings->cache.pass_rate;
    rtk_fine3 gain = undamped_gain(before->velocity, after->velocity, body->linear_damping, rate);
    rtk_fine3 spin_gain = undamped_gain(before->spin, after->spin, body->angular_damping, rate);
    return !is_unopposed(gain, acceleration_of(entry->forces, body, settings), rate) &&
           !is_unopposed(spin_gain, angular_acceleration_of(entry->forces), rate) &&
           (pace_of(body, after, gain, spin_gain) * rate <= LEAST_ACCELERATION ||
            is_jitter(settings, body, before, after));
}

bool rtk_update_stillness(const settings_record *settings, const body_entry *entry, bool restless,
                          motion_record *next) {
    const body_record *body = entry->body;
    rtk_fine most = fine_from_fix16(settings->sleep_speed);

    /* A body that is being parted from another moves without a velocity. */
    bool slow =
        settings->sleep && body->can_sleep && !restless &&
        pace_of(body, next, next->velocity, next->spin) <= most &&
        fine3_largest(fine3_sub(next->center, entry->motion->center)) * settings->cache.pass_rate <=
            most;
    int32_t still = next->still_substeps + settings->cache.substeps;
    next->still_substeps = slow ? (uint16_t)min32(still, UINT16_MAX) : 0;
    return 2 * next->still_substeps >= settings->cache.substep_rate &&
           is_in_equilibrium(settings, entry, next);
}

/* False if memory runs out. */
static bool fall_asleep(const rtk_world *world, body_draft *draft, const reporter *to) {
    const body_entry *entry = body_at(world, draft->slot);
    draft->motion->flags |= MOTION_ASLEEP;
    if (!is_free(entry->body)) {
        return true;
    }
    halt(draft->motion);
    draft->forces_spent = true;
    derive_draft(world, draft);
    return rtk_report(to, &(pass_event){.kind = RTK_EVENT_BODY_SLEPT, .a = entry->id});
}

static bool has_running_motor(const rtk_world *world, const body_entry *entry) {
    FOR_EACH_JOINT_END (end, &world->index, entry) {
        if (is_free(entry->body) &&
            rtk_joint_motor_runs(world, store_key(&world->records, end / 2))) {
            return true;
        }
    }
    return false;
}

bool rtk_let_island_sleep(const rtk_world *world, const uint32_t *members, uint32_t count,
                          const sleep_note *notes, draft_set *drafts, worker_reports *reports) {
    for (uint32_t i = 0; i < count; i++) {
        if (!notes[members[i]].drowsy) {
            return true;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (has_running_motor(world, body_at(world, drafts->bodies.items[members[i]].slot))) {
            return true;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        reporter to = {allocator_of(world), reports, members[i]};
        if (!fall_asleep(world, &drafts->bodies.items[members[i]], &to)) {
            return false;
        }
    }
    return true;
}
