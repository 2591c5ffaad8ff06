#include "engine/solve/joint_energy.h"

#include "engine/solve/joints.h"
#include "engine/world/motion.h"

/* How a gain is taken back from each body. */
typedef struct repayment {
    solver_velocity common; /* is left alone */
    unit speed_kept;        /* of the rest */
    unit move_kept;
} repayment;

/* Of one assembly. Its sums are weighted by mass. */
typedef struct energy_audit {
    int mass_bits; /* of its whole mass, so that the weights add up to less than 1 */
    bool due;      /* a figure, a loop, or links that have pressed together */
    bool driven;   /* something may rightly have given it energy */
    bool anchored; /* it has no momentum to keep */
    bool may_rise; /* it is no figure, or must come out of the ground */

    int64_t at_start;
    int64_t gain;

    /* These are found only if it has gained. */
    unit weight;
    rtk_fine3 momentum;
    int64_t kinetic;
    int64_t rise; /* what its move has added to its potential energy */
    repayment repaid;
} energy_audit;

/* Null unless the assembly of that first joint is audited. */
static energy_audit *audit_of(const joint_solver *s, uint32_t first_joint) {
    uint32_t index = first_joint != NO_INDEX ? s->joints.items[first_joint].audit : NO_INDEX;
    return index != NO_INDEX ? &s->audits.items[index] : NULL;
}

static energy_audit *audit_at(const joint_solver *s, uint32_t body) {
    uint32_t index = s->vertices.items[body].audit;
    return index != NO_INDEX ? &s->audits.items[index] : NULL;
}

static bool has_gained(const energy_audit *audit) {
    return audit != NULL && audit->due && audit->gain > 0 && !audit->driven;
}

static bool open_audit(joint_solver *s, const rtk_allocator *allocator, uint32_t body,
                       bool is_figure) {
    solver_joint *first = &s->joints.items[assembly_at(s, body)];
    if (first->audit != NO_INDEX) {
        return true;
    }
    first->audit = s->audits.count;
    energy_audit opened = {
        .mass_bits = first->assembly_mass_bits, .due = is_figure, .may_rise = !is_figure};
    return array_push(allocator, &s->audits, opened);
}

static void enter_body(const joint_solver *s, energy_audit *audit, uint32_t body) {
    const solver_body *loaded = &s->context.bodies[body];
    joint_vertex *vertex = &s->vertices.items[body];
    vertex->audit = (uint32_t)(audit - s->audits.items);
    vertex->weight = (unit)rescaled(mass_at(s, body), UNIT_BITS - audit->mass_bits);
    audit->at_start += fine_scale(body_energy(loaded, &loaded->base), vertex->weight);
    audit->gain = -audit->at_start;
}

/* The joints of a loop can be wedged against each other, too. */
static bool open_audits_of_loops(joint_solver *s, const rtk_allocator *allocator) {
    for (uint32_t i = 0; i < s->members.count; i++) {
        const assembly_joint *joint = &s->members.items[i];
        if (joint->source != NULL && joint->loop.mass != 0) {
            uint32_t body = joint->source->bodies[joint->source->dynamic[SIDE_A] ? SIDE_A : SIDE_B];
            if (!open_audit(s, allocator, body, false)) {
                return false;
            }
            audit_of(s, assembly_at(s, body))->due = true;
        }
    }
    return true;
}

bool rtk_open_audits(joint_solver *s, const rtk_allocator *allocator) {
    if (!open_audits_of_loops(s, allocator)) {
        return false;
    }
    for (uint32_t i = 0; i < s->lanes.figures.count; i++) {
        const lane_figure *figure = &s->lanes.figures.items[i];
        if (!open_audit(s, allocator, s->joints.items[figure->first_joint].bodies[SIDE_A], true)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < s->contact_count; i++) {
        const constraint *c = s->contacts[i];
        if (is_inner(s, c) && !open_audit(s, allocator, c->body_a, false)) {
            return false;
        }
    }
    for (uint32_t body = 0; body < s->vertices.count && s->audits.count > 0; body++) {
        energy_audit *audit = audit_of(s, assembly_at(s, body));
        if (audit != NULL) {
            enter_body(s, audit, body);
        }
    }
    return true;
}

/* Returns whether any assembly has gained. */
static bool find_gains(const joint_solver *s) {
    for (uint32_t body = 0; body < s->vertices.count; body++) {
        energy_audit *audit = audit_at(s, body);
        if (audit != NULL) {
            const solver_body *solved = &s->context.bodies[body];
            audit->gain +=
                fine_scale(body_energy(solved, &solved->velocity), s->vertices.items[body].weight);
        }
    }
    bool any = false;
    for (uint32_t i = 0; i < s->audits.count; i++) {
        any = any || s->audits.items[i].gain > 0;
    }
    return any;
}

static bool began_sunk(const constraint *c) {
    int64_t separation = (int64_t)least_separation(c->manifold) + c->closing;
    return shift_up(separation, FINE_BITS - SEPARATION_BITS) < -SUNK_DEPTH;
}

/* Whether body B is dynamic, or kinematic and moving. */
static bool may_move(const joint_solver *s, const constraint *c) {
    const solver_velocity *travel = &s->context.bodies[c->body_b].travel;
    return (c->needs & NEEDS_DYNAMIC_B) != 0 || !fine3_is_zero(vec3_widen(travel->linear)) ||
           !fine3_is_zero(vec3_widen(travel->angular));
}

static void note_contact(const joint_solver *s, const constraint *c, energy_audit *audit) {
    if (audit == NULL || audit->gain <= 0) {
        return;
    }
    bool lifts = (c->needs & NEEDS_LIFTING) != 0;
    audit->may_rise = audit->may_rise || (lifts && began_sunk(c));
    if (c->impulse != 0 || c->impact_speed != 0) {
        bool inner = is_inner(s, c);
        audit->due = audit->due || inner;
        audit->anchored = audit->anchored || lifts;
        audit->driven =
            audit->driven || (c->needs & NEEDS_CONVEYOR) != 0 || (!inner && may_move(s, c));
    }
}

static bool has_drive(const joint_record *joint) {
    bool found = joint->motor_speed != 0 || joint->spring_hertz != 0;
    for (uint32_t i = 0; i < joint->axis_count; i++) {
        found = found || joint->axes[i].motor_speed != 0 || joint->axes[i].spring_hertz != 0;
    }
    return found;
}

static void note_joint(const joint_solver *s, const solver_joint *joint) {
    energy_audit *audit = audit_of(s, joint->found_from);
    for (int side = 0; side < SIDES && has_gained(audit); side++) {
        const body_entry *entry = &s->context.entries[joint->slots[side]];
        audit->anchored = audit->anchored || !joint->dynamic[side] || entry->body->locks != 0;
        audit->driven = entry->type == RTK_BODY_KINEMATIC || has_torque(entry->forces) ||
                        has_drive(joint->record);
    }
}

static void add_motion(energy_audit *audit, const solver_body *body, unit weight) {
    solver_velocity v = velocity_within(body->velocity, &body->limit);
    int64_t twice = energy_product(v.linear, v.linear) + energy_product(v.angular, v.angular);
    audit->weight += weight;
    audit->momentum =
        fine3_add(audit->momentum, vec3_widen(vec3_scale(v.linear, weight, UNIT_BITS)));
    audit->kinetic += fine_scale(twice / 2, weight);
    audit->rise -= fine_scale(energy_product(body->travel.linear, body->frame.gravity), weight);
}

/* A free assembly is slowed against its centre of mass. A figure that lies still has no speed to
 * pay with, and must not be raised by the corrections of its joints. */
static repayment repayment_of(const energy_audit *audit) {
    repayment due = {.move_kept = UNIT_ONE};
    int64_t spare = audit->kinetic;
    if (!audit->anchored) {
        rtk_fine3 sum = fine3_times(audit->momentum, UNIT_ONE);
        due.common.linear = fine3_truncate(
            (rtk_fine3){sum.x / audit->weight, sum.y / audit->weight, sum.z / audit->weight});
        spare -= energy_product(due.common.linear, fine3_truncate(audit->momentum)) / 2;
    }
    if (spare > audit->gain) {
        due.speed_kept = (unit)root_of_ratio(spare - audit->gain, spare, 2 * UNIT_BITS);
    } else if (audit->anchored && !audit->may_rise && audit->rise > max64(audit->at_start, 0)) {
        due.move_kept = (unit)rtk_mul_div(max64(audit->at_start, 0), UNIT_ONE, audit->rise);
    }
    return due;
}

static void repay(solver_body *body, const repayment *due) {
    solver_velocity own = velocity_sub(body->velocity, due->common);
    body->velocity = velocity_add(due->common, velocity_scale(own, due->speed_kept));
    body->travel = velocity_scale(body->travel, due->move_kept);
}

void rtk_close_audits(const joint_solver *s) {
    if (s->audits.count == 0 || !find_gains(s)) {
        return;
    }
    for (uint32_t i = 0; i < s->contact_count; i++) {
        note_contact(s, s->contacts[i], audit_at(s, s->contacts[i]->body_a));
        note_contact(s, s->contacts[i], audit_at(s, s->contacts[i]->body_b));
    }
    for (uint32_t i = 0; i < s->joints.count; i++) {
        note_joint(s, &s->joints.items[i]);
    }
    for (uint32_t body = 0; body < s->vertices.count; body++) {
        energy_audit *audit = audit_at(s, body);
        if (has_gained(audit)) {
            add_motion(audit, &s->context.bodies[body], s->vertices.items[body].weight);
        }
    }
    for (uint32_t i = 0; i < s->audits.count; i++) {
        energy_audit *audit = &s->audits.items[i];
        if (has_gained(audit)) {
            audit->repaid = repayment_of(audit);
        }
    }
    for (uint32_t body = 0; body < s->vertices.count; body++) {
        if (has_gained(audit_at(s, body))) {
            repay(&s->context.bodies[body], &audit_at(s, body)->repaid);
        }
    }
}
