#include "engine/step/contact_events.h"

#include "engine/world/contacts.h"
#include "engine/world/motion.h"
#include "fixed/arith_high.h"

/* Without an impulse, a contact begins within the first and ends beyond the second. Q5.26. */
enum {
    BEGIN_GAP = (1 << SEPARATION_BITS) / 1000,
    END_GAP = (1 << SEPARATION_BITS) / 200,
};

static pass_event event_for(rtk_event_kind kind, rtk_id owner, const contact_record *contact) {
    bool swap = contact->other < owner;
    return (pass_event){.kind = (uint8_t)kind,
                        .a = swap ? contact->other : owner,
                        .b = swap ? owner : contact->other,
                        .part_a = swap ? contact->part : 0,
                        .part_b = swap ? 0 : contact->part,
                        .shape_a = swap ? contact->shape_b : contact->shape_a,
                        .shape_b = swap ? contact->shape_a : contact->shape_b};
}

static bool report_end(const reporter *to, rtk_id owner, const contact_record *contact) {
    pass_event event = event_for(RTK_EVENT_CONTACT_END, owner, contact);
    return rtk_report(to, &event);
}

/* Both lists are in the order of their keys. */
bool rtk_report_lost_contacts(const reporter *to, const body_entry *owner,
                              const motion_record *next) {
    const contact_record *kept = contacts_of(next);
    const contact_record *end = kept + next->contact_count;
    for (uint32_t i = 0; i < owner->motion->contact_count; i++) {
        const contact_record *old = &contacts_of(owner->motion)[i];
        int order = 1;
        while (kept < end && (order = compare_contact(kept, key_of(old))) < 0) {
            kept++;
        }
        if (order != 0 && (old->flags & CONTACT_TOUCHING) != 0 && !report_end(to, owner->id, old)) {
            return false;
        }
    }
    return true;
}

bool rtk_report_retired(rtk_world *world, rtk_id id, const motion_record *motion) {
    for (uint32_t i = 0; i < motion->contact_count; i++) {
        const contact_record *contact = &contacts_of(motion)[i];
        pass_event event = event_for(RTK_EVENT_CONTACT_END, id, contact);
        if ((contact->flags & CONTACT_TOUCHING) != 0 && !rtk_emit_pass_event(world, &event, 0)) {
            return false;
        }
    }
    return true;
}

/* A contact found ahead of a fast body lies where the body has flown to by the time it closes. */
static pass_event located_event(rtk_event_kind kind, const body_entry *a, const body_entry *b,
                                const constraint *c) {
    const manifold_record *record = c->manifold;
    vec3 travel = a->motion->cache.travel;
    int64_t closing = vec3_dot(vec3_sub(travel, b->motion->cache.travel), record->normal);
    int64_t gap = least_separation(record) >> (SEPARATION_BITS - ANCHOR_BITS);
    unit time = closing > 0 ? (unit)(clamp64(gap, 0, closing) * UNIT_ONE / closing) : 0;
    rtk_fine3 center = fine3_add(a->motion->center, fine3_scale(fine3_from_anchor(travel), time));

    pass_event event = event_for(kind, a->id, c->contact);
    event.point = fine3_to_fix16(fine3_add(center, rtk_contact_arm(record, a)));
    event.normal = direction_to_fix16(b->id < a->id ? vec3_negate(record->normal) : record->normal);
    return event;
}

/* The velocity along a normal that spin gives to an anchor; both are in the solver frame. */
static rtk_fine turning_speed(const body_entry *entry, vec3 anchor, vec3 normal) {
    mat3 axes = solver_axes(entry->body, entry->motion);
    rtk_fine3 spin = fine3_to_local(&axes, entry->motion->spin);
    vec3 moment = vec3_cross(anchor, normal, UNIT_BITS);
    return fine_multiply(spin.x, moment.x, ANCHOR_BITS) +
           fine_multiply(spin.y, moment.y, ANCHOR_BITS) +
           fine_multiply(spin.z, moment.z, ANCHOR_BITS);
}

static rtk_fine rim_speed(const body_entry *entry) {
    if (entry->body->cache.round || entry->type == RTK_BODY_STATIC) {
        return 0;
    }
    int32_t reach = (int32_t)(entry->body->cache.reach >> (FINE_BITS - ANCHOR_BITS));
    return fine_multiply(fine3_taxicab(entry->motion->spin), reach, ANCHOR_BITS);
}

/* How fast the fastest point was closing before the pass, or 0 if that is less than `least`. */
static rtk_fine approach_speed(const body_entry *a, const body_entry *b,
                               const manifold_record *record, rtk_fine least) {
    rtk_fine linear =
        fine3_dot(fine3_sub(a->motion->velocity, b->motion->velocity), record->normal);
    if (linear + rim_speed(a) + rim_speed(b) < least) {
        return 0;
    }
    rtk_fine fastest = 0;
    for (uint32_t i = 0; i < record->point_count; i++) {
        const contact_point *point = &record->points[i];
        fastest = max64(fastest, linear + turning_speed(a, point->anchor_a, record->normal_a) -
                                     turning_speed(b, point->anchor_b, record->normal_b));
    }
    return fastest >= least ? fastest : 0;
}

static bool report_hit(const reporter *to, const rtk_world *world, const body_entry *a,
                       const constraint *c) {
    const settings_record *settings = world->index.settings;
    const body_entry *b = body_at(world, c->other);
    rtk_fine least = fine_from_fix16(settings->hit_speed);
    rtk_fine speed = (rtk_fine)c->impact_speed * settings->cache.substep_rate;
    speed = speed > 0 ? speed : approach_speed(a, b, c->manifold, least);
    if (speed == 0 || speed < least) {
        return true;
    }
    pass_event event = located_event(RTK_EVENT_HIT, a, b, c);
    event.speed = fine_to_fix16(speed);
    event.impulse =
        rescaled(rtk_impulse_between(shift_up(c->impulse, TOTAL_SHIFT), a->body, b->body, settings),
                 impulse_scale(c->contact));
    return rtk_report(to, &event);
}

static bool report_touch(const reporter *to, const rtk_world *world, const body_entry *a,
                         const constraint *c) {
    bool touched = (c->contact->flags & CONTACT_TOUCHING) != 0;
    bool touches = ((c->impulse > 0) | (c->gap <= (touched ? END_GAP : BEGIN_GAP))) != 0;
    if (touches == touched) {
        return true;
    }
    c->contact->flags ^= CONTACT_TOUCHING;
    if (touched) {
        return report_end(to, a->id, c->contact);
    }
    pass_event event = located_event(RTK_EVENT_CONTACT_BEGIN, a, body_at(world, c->other), c);
    return rtk_report(to, &event);
}

/* Stopping a point takes an impulse of a good part of its speed, beyond the load it bore before. */
static bool may_be_hit(const settings_record *settings, const constraint *c) {
    const int64_t lightest_point = 64;
    int64_t extra = shift_up(c->impulse, TOTAL_SHIFT) - (int64_t)c->load * settings->cache.substeps;
    int64_t speed = extra * lightest_point * settings->cache.substep_rate;
    return ((speed >= fine_from_fix16(settings->hit_speed)) & (c->impulse > 0)) != 0;
}

void rtk_prefetch_reports(const rtk_world *world, const body_draft *draft) {
    for (uint32_t i = 0; i < draft->constraint_count; i++) {
        const constraint *c = &draft->constraints[i];
        if (may_be_hit(world->index.settings, c)) {
            prefetch(&c->manifold->point_count, 2);
            const motion_record *other = store_at(&world->records, RECORD_MOTION, c->other);
            prefetch(&other->velocity, 2);
            prefetch(&body_at(world, c->other)->body, 1);
        }
    }
}

bool rtk_report_contacts(const reporter *to, const rtk_world *world, const body_draft *draft) {
    const body_entry *owner = body_at(world, draft->slot);
    for (uint32_t i = 0; i < draft->constraint_count; i++) {
        const constraint *c = &draft->constraints[i];
        if (!report_touch(to, world, owner, c) ||
            (may_be_hit(world->index.settings, c) && !report_hit(to, world, owner, c))) {
            return false;
        }
    }
    return true;
}
