/* After the solver: moves each body, keeps it in the world, and lets islands sleep. */
#include <string.h>

#include "engine/step/pairing.h"

static rtk_fine3 per_pass(rtk_fine3 v, int32_t rate) {
    return (rtk_fine3){divide_rounded(v.x, rate), divide_rounded(v.y, rate),
                       divide_rounded(v.z, rate)};
}

static void drive(motion_record *motion, const settings_cache *timing) {
    motion->center = fine3_add(motion->center, per_pass(motion->velocity, timing->pass_rate));
    turn_in_world(motion, per_pass(motion->spin, timing->pass_rate));
}

static bool report(pass *p, const member *m, rtk_event_kind kind) {
    return add_event(p, m,
                     (pass_event){.kind = (uint8_t)kind, .a = body_at(p->world, m->slot)->id});
}

static bool leave_world(pass *p, member *m) {
    const body_record *body = body_at(p->world, m->slot)->body;
    m->next_body = rtk_pool_take(&p->world->records.blocks, pass_allocator(p), block_size(body));
    if (m->next_body == NULL) {
        return false;
    }
    memcpy(m->next_body, body, block_size(body));
    m->next_body->enabled = false;
    m->next->center = fine3_clamp(m->next->center, MAX_POSITION);
    halt(m->next);
    m->restless = true;
    return report(p, m, RTK_BODY_LEFT);
}

/* A weak force or gravity needs time to make a body fast, and sleep would take that away. */
static bool is_gaining(rtk_fine3 before, rtk_fine3 after, rtk_fine3 acceleration, int32_t rate) {
    rtk_fine pull = fine3_largest(acceleration);
    return pull > 0 && 2 * fine3_largest(fine3_sub(after, before)) * rate > pull;
}

static bool is_still(const pass *p, const member *m) {
    const body_entry *entry = body_at(p->world, m->slot);
    const motion_record *before = entry->motion;
    const motion_record *after = m->next;
    if (!p->settings->sleep || !entry->body->can_sleep || m->restless) {
        return false;
    }
    int32_t reach = (int32_t)(entry->body->cache.reach >> (FINE_BITS - ANCHOR_BITS));
    rtk_fine pace = fine3_largest(after->velocity) +
                    fine_multiply(fine3_largest(after->spin), reach, ANCHOR_BITS);
    int32_t rate = p->settings->cache.pass_rate;
    return pace <= fine_from_fix16(p->settings->sleep_speed) &&
           !is_gaining(before->velocity, after->velocity,
                       acceleration_of(before, entry->body, p->settings), rate) &&
           !is_gaining(before->spin, after->spin, before->angular_acceleration, rate);
}

static bool move_free_body(pass *p, member *m) {
    const body_entry *entry = body_at(p->world, m->slot);
    rtk_unload_body(&p->contact_solver.context.bodies[m->solver_index], entry->body, m->next,
                    p->settings);
    rtk_stop_at_walls(p, m);
    bool woke = (entry->motion->flags & (MOTION_ASLEEP | MOTION_WOKEN)) != 0;
    int32_t still = m->next->still_substeps + p->settings->cache.substeps;
    m->next->still_substeps = !woke && is_still(p, m) ? (uint16_t)min32(still, UINT16_MAX) : 0;
    return (!woke || report(p, m, RTK_BODY_WOKE)) && rtk_report_contacts(p, m);
}

static bool move_body(pass *p, member *m) {
    const body_record *body = body_at(p->world, m->slot)->body;
    m->next->flags &= MOTION_TARGETED;
    if (is_free(body) && !move_free_body(p, m)) {
        return false;
    }
    if (body->enabled && body->type == RTK_KINEMATIC) {
        drive(m->next, &p->settings->cache);
    }
    if (p->last) {
        clear_forces(m->next);
    }
    return fine3_within(m->next->center, MAX_POSITION) || leave_world(p, m);
}

static bool may_sleep(const pass *p, const member *m) {
    const body_record *body = body_at(p->world, m->slot)->body;
    if (is_free(body)) {
        return !m->restless && 2 * m->next->still_substeps >= p->settings->cache.substep_rate;
    }
    return !body->enabled || is_at_rest(m->next);
}

bool rtk_settle_island(pass *p, const uint32_t *members, uint32_t count) {
    bool sleeps = true;
    for (uint32_t i = 0; i < count; i++) {
        member *m = &p->members.items[members[i]];
        if (!move_body(p, m)) {
            return false;
        }
        sleeps = sleeps && may_sleep(p, m);
    }
    for (uint32_t i = 0; i < count; i++) {
        member *m = &p->members.items[members[i]];
        const body_record *body = body_at(p->world, m->slot)->body;
        if (sleeps) {
            m->next->flags |= MOTION_ASLEEP;
        }
        if (sleeps && is_free(body)) {
            halt(m->next);
            if (!report(p, m, RTK_BODY_SLEPT)) {
                return false;
            }
        }
        rtk_motion_derive(m->next, m->next_body != NULL ? m->next_body : body, p->settings);
    }
    return true;
}
