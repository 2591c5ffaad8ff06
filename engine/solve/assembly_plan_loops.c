/* Finds what the joints of each loop carry, which decides how far they give (assembly.c). */
#include "engine/solve/assembly_plan.h"

/* Of the body at one end of a joint: its arm, or its radius of gyration. */
static rtk_fine size_at(const planner *p, const assembly_joint *joint, int side) {
    const joint_record *record = joint->source->record;
    const assembly_body *body = body_of(&p->a, joint, side);
    const body_cache *cache = &body->record->cache;
    rtk_vec3 anchor = (side == SIDE_A ? record->frame_a : record->frame_b).position;
    rtk_fine arm = fine3_largest(fine3_sub(fine3_from_fix16(anchor), cache->center));
    rtk_fine radius = shift_up(fine3_largest(vec3_widen(cache->radii)), FINE_BITS - ANCHOR_BITS);
    return body->dynamic ? max64(arm, radius) : 0;
}

static rtk_fine size_of(const planner *p, const assembly_joint *joint) {
    return max64(size_at(p, joint, SIDE_A), size_at(p, joint, SIDE_B));
}

static void sum_subtrees(const planner *p) {
    for (uint32_t i = p->a.body_count; i-- > 0;) {
        plan_body *child = &p->tree[i];
        if (child->parent != NO_INDEX) {
            const assembly_joint *joint = &p->a.joints[child->parent_joint];
            int side = p->a.nodes[joint->nodes[SIDE_A]].body == i ? SIDE_A : SIDE_B;
            plan_body *parent = &p->tree[child->parent];
            child->reach += size_at(p, joint, side);
            parent->carried = min64(parent->carried + child->carried, p->a.mass);
            parent->reach = max64(parent->reach, child->reach + size_at(p, joint, SIDE_B - side));
        }
    }
}

static void widen_loop(loop_load *loop, loop_load other) {
    *loop = (loop_load){max64(loop->mass, other.mass), max64(loop->reach, other.reach),
                        max64(loop->size, other.size)};
}

/* Of a body and all below it, through a joint. */
static loop_load load_of(const planner *p, uint32_t body, const assembly_joint *joint) {
    rtk_fine size = size_of(p, joint);
    return (loop_load){p->tree[body].carried, max64(p->tree[body].reach, size), size};
}

/* Steps up the tree from the deeper of two bodies. Returns the body left, or NO_INDEX once the two
 * have met or are both on the ground. */
static uint32_t climb(const planner *p, uint32_t ends[SIDES]) {
    uint32_t *deeper = &ends[p->tree[ends[SIDE_B]].depth > p->tree[ends[SIDE_A]].depth];
    uint32_t left = *deeper;
    if (ends[SIDE_A] == ends[SIDE_B] || p->tree[left].depth == 0) {
        return NO_INDEX;
    }
    *deeper = p->tree[left].parent;
    return left;
}

static void find_ends(const planner *p, const assembly_joint *joint, uint32_t ends[SIDES]) {
    for (int side = 0; side < SIDES; side++) {
        ends[side] = p->a.nodes[joint->nodes[side]].body;
    }
}

/* Tells every joint of a loop the most that any of them carries. */
static void mark_loop(const planner *p, assembly_joint *closing) {
    uint32_t ends[SIDES];
    find_ends(p, closing, ends);
    for (uint32_t body = climb(p, ends); body != NO_INDEX; body = climb(p, ends)) {
        widen_loop(&closing->loop, load_of(p, body, &p->a.joints[p->tree[body].parent_joint]));
    }
    find_ends(p, closing, ends);
    for (uint32_t body = climb(p, ends); body != NO_INDEX; body = climb(p, ends)) {
        widen_loop(&p->a.joints[p->tree[body].parent_joint].loop, closing->loop);
    }
}

/* In a web that is cut, only the joint that closes a loop gives. */
static void mark_cut(const planner *p, assembly_joint *closing) {
    uint32_t ends[SIDES];
    find_ends(p, closing, ends);
    for (int side = 0; side < SIDES; side++) {
        if (p->a.bodies[ends[side]].dynamic) {
            widen_loop(&closing->loop, load_of(p, ends[side], closing));
        }
    }
}

/* A body's locks close loops too, through the world. */
void rtk_mark_loops(const planner *p) {
    sum_subtrees(p);
    for (uint32_t i = 0; i < p->a.joint_count; i++) {
        if (p->joints[i].closes_loop) {
            (p->a.cut ? mark_cut : mark_loop)(p, &p->a.joints[i]);
        }
    }
    for (uint32_t i = 0; i < p->a.body_count; i++) {
        if (p->tree[i].meets_locks && p->tree[i].parent != NO_INDEX) {
            assembly_joint *joint = &p->a.joints[p->tree[i].parent_joint];
            widen_loop(&joint->loop, load_of(p, i, joint));
        }
    }
}
