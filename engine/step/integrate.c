/* After the solver: moves each body, and keeps it in the world. */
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

static bool report(worker *w, const member *m, rtk_event_kind kind) {
    rtk_id id = body_at(w->pass->world, m->slot)->id;
    return add_event(w, m, (pass_event){.kind = (uint8_t)kind, .a = id});
}

static bool leave_world(worker *w, member *m) {
    const body_record *body = body_at(w->pass->world, m->slot)->body;
    m->next_body = take_block(w, block_size(body));
    if (m->next_body == NULL) {
        return false;
    }
    memcpy(m->next_body, body, block_size(body));
    m->next_body->enabled = false;
    m->next->center = fine3_clamp(m->next->center, MAX_POSITION);
    halt(m->next);
    rtk_motion_derive(m->next, m->next_body, w->pass->settings);

    /* It needs one more pass, to end its contacts. */
    m->drowsy = false;
    return report(w, m, RTK_EVENT_BODY_LEFT);
}

static bool move_free_body(worker *w, member *m) {
    const pass *p = w->pass;
    const body_entry *entry = body_at(p->world, m->slot);
    const solver_body *solved =
        &p->contact_solver.context.bodies[p->notes.items[m->slot].solver_index];
    rtk_unload_body(&p->contact_solver, solved, m->next);
    if (entry->body->locks != 0 || may_spin_too_fast(m->next, entry->body)) {
        m->next->cache.axes = mat3_from_quat(m->next->rotation);
        rtk_limit_motion(m->next, entry->body);
    }
    bool woke = (entry->motion->flags & (MOTION_ASLEEP | MOTION_WOKEN)) != 0;
    m->drowsy = rtk_update_stillness(p->settings, entry, woke || m->restless, m->next);
    return (!woke || report(w, m, RTK_EVENT_BODY_WOKE)) && rtk_report_contacts(w, m) &&
           rtk_note_stray(w, m, solved);
}

bool rtk_move_member(worker *w, uint32_t item) {
    const pass *p = w->pass;
    member *m = &p->members.items[item];
    const body_record *body = body_at(p->world, m->slot)->body;
    if (w->coming != NO_SLOT) {
        const member *coming = &p->members.items[w->coming];
        prefetch(coming->constraints, 2);
        prefetch_body(body_at(p->world, coming->slot));
        prefetch(coming->next,
                 motion_size(coming->constraint_count, coming->constraint_count) / CACHE_LINE);
    }
    m->next->flags &= MOTION_TARGETED;
    if (!is_free(body)) {
        m->drowsy = !body->enabled || is_at_rest(m->next);
    } else if (!move_free_body(w, m)) {
        return false;
    }
    if (body->enabled && body->type == RTK_BODY_KINEMATIC) {
        drive(m->next, &p->settings->cache);
    }
    if (p->last) {
        clear_forces(m->next);
    }
    if (!fine3_within(m->next->center, MAX_POSITION)) {
        return leave_world(w, m);
    }
    rtk_motion_derive(m->next, body, p->settings);
    return true;
}
