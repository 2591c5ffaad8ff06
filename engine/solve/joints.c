#include "engine/solve/joints.h"

#include "engine/solve/solver.h"

enum {
    JOINTS_PER_THREAD = 16 /* fewer are not worth one */
};

/* What lies on a net loads it as a knot of that mass would. */
static bool suits_lanes(const joint_solver *s, joint_set set) {
    bool is_net = set.joint_count > set.body_count && rtk_suits_lanes(&set);
    for (uint32_t i = 0; is_net && i < s->contact_count; i++) {
        const constraint *c = s->contacts[i];
        if (assembly_at(s, c->body_a) == set.joints[0] ||
            assembly_at(s, c->body_b) == set.joints[0]) {
            set.heaviest = max64(set.heaviest, max64(mass_at(s, c->body_a), mass_at(s, c->body_b)));
        }
    }
    return rtk_suits_lanes(&set);
}

static bool schedule_assembly(joint_solver *s, const rtk_allocator *allocator,
                              const joint_set *set) {
    solver_joint *first = &s->joints.items[set->joints[0]];
    first->assembly_mass_bits = (uint8_t)bit_length((uint64_t)set->mass);
    if (!first->torn && suits_lanes(s, *set)) {
        if (!rtk_reserve_lanes(s, allocator, set)) {
            return false;
        }
        rtk_order_assembly(s, set);
        if (rtk_load_lanes(s, set)) {
            return true;
        }
    }
    return rtk_note_assembly(s, allocator, set);
}

bool rtk_joints_schedule(joint_solver *s, const rtk_allocator *allocator, uint32_t body_count) {
    s->assemblies.count = s->bodies.count = s->nodes.count = s->members.count = s->blocks.count = 0;
    s->groups.parties.count = s->groups.joints.count = s->audits.count = 0;
    rtk_reset_lanes(&s->lanes, s->context.timing);
    if (s->joints.count == 0) {
        return true;
    }
    if (!array_reserve(allocator, &s->vertices, body_count) ||
        !array_reserve(allocator, &s->next_ends, (size_t)2 * s->joints.count) ||
        !array_reserve(allocator, &s->found, s->joints.count)) {
        return false;
    }
    s->vertices.count = body_count;
    rtk_link_joints(s);
    for (uint32_t i = 0; i < s->joints.count; i++) {
        if (s->joints.items[i].found_from == NO_INDEX) {
            joint_set set = rtk_find_assembly(s, i);
            if (!schedule_assembly(s, allocator, &set)) {
                return false;
            }
        }
    }
    return (s->groups.parties.count == 0 || rtk_plan_groups(s, allocator)) &&
           (s->lanes.members.count == 0 || rtk_schedule_lanes(s, allocator)) &&
           rtk_open_audits(s, allocator);
}

typedef struct shared_assemblies {
    joint_solver *s;
    assembly_job *job;
    uint32_t parts;
} shared_assemblies;

/* An assembly goes to the part in which its first joint falls. */
static void run_assembly_part(void *context, uint32_t part) {
    const shared_assemblies *shared = context;
    joint_solver *s = shared->s;
    for (assembly *a = s->assemblies.items; a < s->assemblies.items + s->assemblies.count; a++) {
        if ((uint64_t)(a->joints - s->members.items) * shared->parts / s->members.count == part) {
            shared->job(a, &s->context);
        }
    }
}

void rtk_joints_run(joint_solver *s, joint_stage stage) {
    static assembly_job *const jobs[JOINT_STAGES] = {rtk_assembly_prepare, rtk_assembly_before_move,
                                                     rtk_assembly_correct, rtk_assembly_after_move,
                                                     rtk_assembly_finish};
    if (s->lanes.members.count > 0) {
        rtk_run_lanes(s, stage);
    }
    if (s->assemblies.count > 0) {
        uint32_t most = (uint32_t)min64(s->tasks->threads, s->assemblies.count);
        shared_assemblies shared = {
            s, jobs[stage], (uint32_t)clamp64(s->members.count / JOINTS_PER_THREAD, 1, most)};
        run_tasks(s->tasks, run_assembly_part, &shared, shared.parts);
    }
}

/* A tumbling body's spin is in its own axes, so that turns with it. */
static void set_rotation(motion_record *motion, rtk_fine_quat rotation, const mat3 *axes,
                         bool tumbling) {
    if (tumbling) {
        mat3 old = mat3_from_quat(motion->rotation);
        motion->spin = fine3_to_world(axes, fine3_to_local(&old, motion->spin));
    }
    motion->rotation = quat_renormalize(rotation);
}

const mat3 *rtk_joints_tumbling_axes(const joint_solver *s, uint32_t index) {
    uint32_t member = s->assemblies.count > 0 ? s->vertices.items[index].member : NO_INDEX;
    return member != NO_INDEX && s->bodies.items[member].tumbles
               ? &s->bodies.items[member].pose.axes
               : NULL;
}

void rtk_joints_steer(const joint_solver *s, uint32_t index, motion_record *motion) {
    if (s->joints.count == 0 || (s->context.bodies[index].frame.locks & RTK_LOCK_SPIN) != 0) {
        return;
    }
    const joint_vertex *vertex = &s->vertices.items[index];
    if (vertex->member != NO_INDEX) {
        const assembly_body *body = &s->bodies.items[vertex->member];
        solver_velocity rest = unfollowed_travel(body);
        mass_pose pose = rtk_pose_after(body, &rest);
        set_rotation(motion, pose.rotation, &pose.axes, tumbles(body->record));
    } else if (vertex->pose != NO_INDEX) {
        const solver_body *body = &s->context.bodies[index];
        rtk_fine_quat rotation = rtk_final_rotation(&s->lanes.poses.items[vertex->pose], body);
        mat3 axes = mat3_from_quat(rotation);
        set_rotation(motion, rotation, &axes, tumbles(s->context.entries[body->slot].body));
    }
}

static bool withstands(rtk_wide3 reaction, rtk_wide strength) {
    return strength == 0 ||
           rtk_length_of((rtk_fine3){reaction.x, reaction.y, reaction.z}) <= strength;
}

bool rtk_joint_withstood(const solver_joint *joint) {
    return withstands(joint->result->force, joint->record->break_force) &&
           withstands(torque_of(joint->result), joint->record->break_torque);
}

void rtk_joints_release(joint_solver *s, const rtk_allocator *allocator) {
    RELEASE_ALL(allocator, s->joints.items, s->vertices.items, s->next_ends.items, s->found.items,
                s->plan.bodies.items, s->plan.nodes.items, s->plan.joints.items,
                s->plan.placed.items, s->assemblies.items, s->bodies.items, s->nodes.items,
                s->members.items, s->columns.items, s->blocks.items, s->rows.items,
                s->unknowns.items, s->entries.items, s->audits.items);
    const group_room *groups = &s->groups;
    RELEASE_ALL(allocator, s->taken.items, groups->parties.items, groups->joints.items,
                groups->party_of.items, groups->next_contacts.items, groups->sets.items,
                groups->chosen.items);
    rtk_release_lanes(&s->lanes, allocator);
}
