#include "engine/solve/joint_energy.h"

#include "engine/solve/solver.h"
#include "engine/world/motion.h"

/* Of one assembly. Its sums are means over its mass. */
typedef struct energy_audit {
    bool driven;   /* something may rightly have given it energy */
    bool anchored; /* it has no momentum to keep */
    rtk_wide mass;
    rtk_fine3 velocity;
    int64_t kinetic;
    int64_t gain;
} energy_audit;

static bool has_pushed(const constraint *c) {
    return c->impulse != 0 || c->impact_speed != 0;
}

/* Null unless the solver body's assembly is audited. */
static energy_audit *audit_at(const joint_solver *s, uint32_t body) {
    uint32_t first_joint = assembly_at(s, body);
    uint32_t index = first_joint != NO_INDEX ? s->audit_of.items[first_joint] : NO_INDEX;
    return index != NO_INDEX ? &s->audits.items[index] : NULL;
}

static bool open_audit(joint_solver *s, const rtk_allocator *allocator, uint32_t body) {
    if (s->audits.count == 0) {
        if (!array_reserve(allocator, &s->audit_of, s->joints.count)) {
            return false;
        }
        for (uint32_t i = 0; i < s->joints.count; i++) {
            s->audit_of.items[i] = NO_INDEX;
        }
    }
    uint32_t *index = &s->audit_of.items[assembly_at(s, body)];
    if (*index != NO_INDEX) {
        return true;
    }
    *index = s->audits.count;
    return array_push(allocator, &s->audits, (energy_audit){.mass = 0});
}

static void mark_driven(const joint_solver *s, uint32_t body) {
    if (audit_at(s, body) != NULL) {
        audit_at(s, body)->driven = true;
    }
}

static void note_contacts(const joint_solver *s) {
    for (uint32_t i = 0; i < s->contact_count; i++) {
        const constraint *c = s->contacts[i];
        bool moves =
            (c->needs & NEEDS_CONVEYOR) != 0 || (c->body_b != GROUND_BODY && !is_inner(s, c));
        if (moves && has_pushed(c)) {
            mark_driven(s, c->body_a);
            mark_driven(s, c->body_b);
        }
    }
}

static bool has_drive(const joint_record *joint) {
    bool found = joint->motor_speed != 0 || joint->spring_hertz != 0;
    for (uint32_t i = 0; i < joint->axis_count; i++) {
        found = found || joint->axes[i].motor_speed != 0 || joint->axes[i].spring_hertz != 0;
    }
    return found;
}

static void note_joints(const joint_solver *s) {
    for (uint32_t i = 0; i < s->joints.count; i++) {
        const solver_joint *joint = &s->joints.items[i];
        uint32_t index = s->audit_of.items[joint->found_from];
        for (int side = 0; side < SIDES && index != NO_INDEX; side++) {
            energy_audit *audit = &s->audits.items[index];
            const body_entry *entry = &s->context.entries[joint->slots[side]];
            audit->anchored = audit->anchored || !joint->dynamic[side] || entry->body->locks != 0;
            audit->driven = audit->driven || entry->type == RTK_BODY_KINEMATIC ||
                            has_torque(entry->forces) || has_drive(joint->record);
        }
    }
}

typedef void audit_step(const joint_solver *s, energy_audit *audit, uint32_t body);

static void add_mass(const joint_solver *s, energy_audit *audit, uint32_t body) {
    audit->mass += mass_at(s, body);
}

static void add_motion(const joint_solver *s, energy_audit *audit, uint32_t body) {
    const solver_body *solved = &s->context.bodies[body];
    const body_entry *entry = &s->context.entries[solved->slot];
    solver_body start;
    rtk_load_body(&start, entry, s->context.settings);
    int64_t gain = body_energy(solved, &solved->velocity) - body_energy(&start, &start.base);
    solver_velocity v = velocity_within(solved->velocity, &solved->limit);
    int64_t twice = energy_product(v.linear, v.linear) + energy_product(v.angular, v.angular);
    unit share = (unit)rtk_mul_div(mass_at(s, body), UNIT_ONE, audit->mass);
    audit->gain += fine_scale(gain, share);
    audit->kinetic += fine_scale(twice / 2, share);
    audit->velocity =
        fine3_add(audit->velocity, vec3_widen(vec3_scale(v.linear, share, UNIT_BITS)));
}

/* A free assembly is slowed against its centre of mass. */
static void slow_down(const joint_solver *s, energy_audit *audit, uint32_t body) {
    if (audit->gain <= 0) {
        return;
    }
    solver_velocity common = {.linear = audit->anchored ? (vec3){0, 0, 0}
                                                        : fine3_truncate(audit->velocity)};
    int64_t inner = audit->kinetic - energy_product(common.linear, common.linear) / 2;
    unit kept =
        inner > audit->gain ? (unit)root_of_ratio(inner - audit->gain, inner, 2 * UNIT_BITS) : 0;
    solver_velocity *velocity = &s->context.bodies[body].velocity;
    *velocity = velocity_add(common, velocity_scale(velocity_sub(*velocity, common), kept));
}

static void for_each_audited(const joint_solver *s, uint32_t body_count, audit_step *step) {
    for (uint32_t body = 0; body < body_count; body++) {
        energy_audit *audit = audit_at(s, body);
        if (audit != NULL && !audit->driven) {
            step(s, audit, body);
        }
    }
}

bool rtk_audit_energy(joint_solver *s, const rtk_allocator *allocator, uint32_t body_count) {
    s->audits.count = 0;
    for (uint32_t i = 0; i < s->contact_count && s->joints.count > 0; i++) {
        const constraint *c = s->contacts[i];
        if (has_pushed(c) && is_inner(s, c) && !open_audit(s, allocator, c->body_a)) {
            return false;
        }
    }
    if (s->audits.count > 0) {
        note_contacts(s);
        note_joints(s);
        for_each_audited(s, body_count, add_mass);
        for_each_audited(s, body_count, add_motion);
        for_each_audited(s, body_count, slow_down);
    }
    return true;
}
