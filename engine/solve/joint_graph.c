/* The graph whose edges are a group's joints, and the assemblies in it. */
#include "engine/solve/joints.h"

static bool holds_nothing(const joint_record *record) {
    return (record->kind == RTK_JOINT_DISTANCE || record->kind == RTK_JOINT_GENERAL) &&
           rtk_count_rows(record) == 0;
}

void rtk_link_joints(joint_solver *s) {
    for (uint32_t i = 0; i < s->vertices.count; i++) {
        s->vertices.items[i] = (joint_vertex){NO_INDEX, NO_INDEX, NO_INDEX, NO_INDEX, 0, false};
    }
    for (uint32_t i = s->joints.count; i-- > 0;) {
        solver_joint *joint = &s->joints.items[i];
        bool idle = joint->turns && holds_nothing(joint->record);
        joint->found_from = idle ? i : NO_INDEX;
        joint->audit = NO_INDEX;
        if (idle) {
            joint->result->force = extras_of(joint->result)->torque = (rtk_wide3){0, 0, 0};
        }
        for (uint32_t side = 0; side < SIDES && !idle; side++) {
            if (joint->dynamic[side]) {
                joint_vertex *vertex = &s->vertices.items[joint->bodies[side]];
                s->next_ends.items[2 * i + side] = vertex->first_end;
                vertex->first_end = 2 * i + side;
            }
        }
    }
}

static const body_record *body_at_end(const joint_solver *s, uint32_t end) {
    return s->context.entries[s->joints.items[end / 2].slots[end % 2]].body;
}

static void find_body(joint_solver *s, joint_set *set, uint32_t from) {
    uint32_t index = s->joints.items[from / 2].bodies[from % 2];
    if (s->vertices.items[index].found) {
        return;
    }
    s->vertices.items[index].found = true;
    const body_record *body = body_at_end(s, from);
    if (body->cache.mass > set->heaviest) {
        set->heaviest = body->cache.mass;
        set->heaviest_end = from;
    }
    set->mass += body->cache.mass;
    set->lightest = min64(set->lightest, body->cache.mass);
    set->has_locks = set->has_locks || body->locks != 0;
    set->body_count++;
    uint32_t joints = 0;
    FOR_EACH_END (end, s, index) {
        joints++;
        if (s->joints.items[end / 2].found_from == NO_INDEX) {
            s->joints.items[end / 2].found_from = set->joints[0];
            s->found.items[set->joint_count++] = end / 2;
        }
    }
    set->most_joints = (uint32_t)max64(set->most_joints, joints);
}

joint_set rtk_find_assembly(joint_solver *s, uint32_t first) {
    joint_set set = {.joints = s->found.items, .joint_count = 1, .lightest = INT64_MAX};
    s->found.items[0] = first;
    s->joints.items[first].found_from = first;
    for (uint32_t i = 0; i < set.joint_count; i++) {
        set.turning_count += s->joints.items[set.joints[i]].turns;
        for (uint32_t side = 0; side < SIDES; side++) {
            if (s->joints.items[set.joints[i]].dynamic[side]) {
                find_body(s, &set, 2 * set.joints[i] + side);
            } else {
                set.anchor_count++;
            }
        }
    }
    return set;
}

void rtk_order_assembly(joint_solver *s, const joint_set *set) {
    uint32_t first = set->joints[0];
    uint32_t end = first;
    while (end < s->joints.count && s->joints.items[end].found_from == first) {
        end++;
    }
    for (uint32_t i = 0; i < set->joint_count && end - first == set->joint_count; i++) {
        s->found.items[i] = first + i;
    }
}
