#include "engine/step/integrate.h"

#include <string.h>

#include "engine/step/contact_events.h"
#include "engine/world/motion.h"

static rtk_fine3 per_pass(rtk_fine3 v, int32_t rate) {
    return (rtk_fine3){divide_rounded(v.x, rate), divide_rounded(v.y, rate),
                       divide_rounded(v.z, rate)};
}

static void drive(motion_record *motion, const settings_cache *timing) {
    motion->center = fine3_add(motion->center, per_pass(motion->velocity, timing->pass_rate));
    turn_in_world(motion, per_pass(motion->spin, timing->pass_rate));
}

static bool leave_world(const integration *job, const work_item *work, body_draft *draft) {
    const body_entry *entry = body_at(job->world, draft->slot);
    draft->body = take_block(job->world, work->worker, block_size(entry->body));
    if (draft->body == NULL) {
        return false;
    }
    memcpy(draft->body, entry->body, block_size(entry->body));
    draft->body->enabled = false;
    draft->motion->center = fine3_clamp(draft->motion->center, MAX_POSITION);
    halt(draft->motion);
    draft->forces_spent = true;
    derive_draft(job->world, draft);

    /* It needs one more pass, to end its contacts. */
    job->sleep_notes[work->item].drowsy = false;
    reporter to = reporter_for(job->world, job->reports, work->worker, work->item);
    return rtk_report(&to, &(pass_event){.kind = RTK_EVENT_BODY_LEFT, .a = entry->id});
}

static bool move_free_body(const integration *job, const work_item *work, body_draft *draft) {
    const settings_record *settings = job->world->index.settings;
    const body_entry *entry = body_at(job->world, draft->slot);
    uint32_t index = job->solver_indices[draft->slot];
    const solver_body *solved = &job->solved->context.bodies[index];
    motion_record *next = draft->motion;
    rtk_unload_body(job->solved, solved, next);
    draft->assembly = assembly_number(&job->solved->jointed, index);
    if (entry->body->locks != 0 || may_spin_too_fast(next, entry->body)) {
        next->cache.axes = mat3_from_quat(next->rotation);
        rtk_limit_motion(next, entry->body);
    }
    bool woke = (entry->motion->flags & (MOTION_ASLEEP | MOTION_WOKEN)) != 0;
    sleep_note *note = &job->sleep_notes[work->item];
    note->drowsy = rtk_update_stillness(settings, entry, woke || note->restless, next);

    reporter to = reporter_for(job->world, job->reports, work->worker, work->item);
    return (!woke || rtk_report(&to, &(pass_event){.kind = RTK_EVENT_BODY_WOKE, .a = entry->id})) &&
           rtk_report_contacts(&to, job->world, draft) &&
           (keeps_its_course(entry, solved) ||
            rtk_note_stray(&job->strays->items[work->worker], job->world, job->solved, solved,
                           work->item, next));
}

static void prefetch_draft(const rtk_world *world, const body_draft *draft) {
    prefetch_block(draft->constraints, USUAL_CONTACTS + 1);
    prefetch_body(body_at(world, draft->slot));
    prefetch(draft->motion, motion_size(USUAL_CONTACTS) / CACHE_LINE);
}

bool rtk_integrate_member(void *context, const work_item *work) {
    const integration *job = context;
    const settings_record *settings = job->world->index.settings;
    body_draft *draft = &job->drafts->bodies.items[work->item];
    const body_record *body = body_at(job->world, draft->slot)->body;
    motion_record *next = draft->motion;
    if (work->coming != NO_SLOT) {
        prefetch_draft(job->world, &job->drafts->bodies.items[work->later]);
        rtk_prefetch_reports(job->world, &job->drafts->bodies.items[work->coming]);
    }
    next->flags &= MOTION_TARGETED;
    if (!is_free(body)) {
        job->sleep_notes[work->item].drowsy = !body->enabled || is_at_rest(next);
    } else if (!move_free_body(job, work, draft)) {
        return false;
    }
    if (body->enabled && body->type == RTK_BODY_KINEMATIC) {
        drive(next, &settings->cache);
    }
    draft->forces_spent = job->last_pass;
    if (!fine3_within(next->center, MAX_POSITION)) {
        return leave_world(job, work, draft);
    }
    derive_draft(job->world, draft);
    return true;
}
