/* When the lanes cannot be trusted with an assembly: before a pass, and after its substeps. */
#include "engine/solve/joints.h"
#include "engine/world/contacts.h"

enum {
    /* A net's joint is strained when it is open by 2^-this of its arms. */
    NET_STRAIN_BITS = 3,

    /* A figure is torn when its gaps add up to one part in this of its arms. */
    TORN_PARTS = 23,
    RESTING_PARTS = 128,          /* if it is lying still */
    TORN_BEND = UNIT_ONE / 8 * 5, /* or when a joint is this many radians beyond its limit */

    /* A crash may leave a figure lying open once. If it comes open again, the lanes let it sag. It
     * would rise in each direct pass and sag anew, so it is solved directly for as long as it lies.
     */
    MOST_SAGS = 2,
};

static ALWAYS_INLINE vec3 arm_of(const joint_lanes *lanes, const lane_member *member, int side) {
    return mat3_to_world(&lanes->poses.items[member->before.poses[side]].axes,
                         lanes->joints.items[member->joint].arms[side]);
}

/* A figure's gaps are measured after the substeps, so here they need only be within range. */
bool rtk_is_strained(const joint_lanes *lanes, const lane_member *member, rtk_fine3 between_centers,
                     bool in_net) {
    const lane_joint *fitted = &lanes->joints.items[member->joint];
    rtk_fine reach = shift_up(fitted->reach, FINE_BITS - ANCHOR_BITS);
    if (!fine3_within(vec3_widen(member->impulse), fitted->most_pull)) {
        return true;
    }
    if (!in_net) {
        return !fine3_within(between_centers, 2 * reach);
    }
    vec3 arms = vec3_sub(arm_of(lanes, member, SIDE_B), arm_of(lanes, member, SIDE_A));
    return !fine3_within(fine3_add(between_centers, fine3_from_anchor(arms)),
                         reach >> NET_STRAIN_BITS);
}

/* Whether no body could rise by that height, in Q7.24, on its own speed. */
static bool is_slower_than(const joint_solver *s, const lane_figure *figure, int64_t height) {
    const lane_body *limbs = s->lanes.bodies.items + figure->first_body;
    for (uint32_t i = 0; i <= figure->member_count; i++) {
        const solver_body *body = &s->context.bodies[limbs[i].solver_index];
        vec3 v = velocity_within(body->velocity, &body->limit).linear;
        int64_t needed = rtk_mul_shift(fine3_largest(vec3_widen(body->frame.gravity)), height,
                                       FINE_BITS + ANCHOR_BITS - ENERGY_BITS);
        if (energy_product(v, v) / 2 >= needed) {
            return false;
        }
    }
    return true;
}

static const lane_member *members_of(const joint_lanes *lanes, const lane_figure *figure) {
    return lanes->members.items + figure->first_member;
}

static int64_t size_of(const joint_lanes *lanes, const lane_figure *figure) {
    int64_t size = 0;
    for (uint32_t i = 0; i < figure->member_count; i++) {
        size += lanes->joints.items[members_of(lanes, figure)[i].joint].reach;
    }
    return size;
}

static joint_extras *memory_of(const joint_solver *s, const lane_figure *figure) {
    return extras_of(s->joints.items[figure->first_joint].result);
}

bool rtk_rests_directly(const joint_solver *s, const lane_figure *figure) {
    joint_extras *memory = memory_of(s, figure);
    if (memory->sags != 0 && !is_slower_than(s, figure, size_of(&s->lanes, figure) / TORN_PARTS)) {
        memory->sags = 0;
    }
    return memory->sags >= MOST_SAGS;
}

static bool is_torn(const joint_solver *s, const lane_figure *figure) {
    int64_t gaps = 0;
    bool wrenched = false;
    for (uint32_t i = 0; i < figure->member_count; i++) {
        lane_strain strain = s->lanes.turning_members.items[figure->first_member + i].strain;
        gaps += strain.gap;
        wrenched |= strain.bend > mul32(strain.radian, TORN_BEND, UNIT_BITS);
    }
    int64_t size = size_of(&s->lanes, figure);
    bool sags = gaps > size / RESTING_PARTS && is_slower_than(s, figure, gaps);
    memory_of(s, figure)->sags += sags;
    return sags || wrenched || gaps > size / TORN_PARTS;
}

bool rtk_find_torn_figures(const joint_solver *s) {
    if (s->lanes.figures.count == 0) {
        return false;
    }
    rtk_measure_figures(s);
    bool any = false;
    for (uint32_t i = 0; i < s->lanes.figures.count; i++) {
        const lane_figure *figure = &s->lanes.figures.items[i];
        if (is_torn(s, figure)) {
            s->joints.items[figure->first_joint].torn = any = true;
        }
    }
    return any;
}
