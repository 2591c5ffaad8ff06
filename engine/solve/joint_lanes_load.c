/* Which assemblies the lanes take, and their way from the records into the lanes and back. */
#include "engine/solve/joints.h"
#include "engine/world/contacts.h"

enum {
    MAX_MASS_RATIO = 32,
    MIN_FIGURE_BODIES = 6,
    MAX_FIGURE_BODIES = 32,
    MIN_NET_LOOPS = 64,
};

static bool is_net(const joint_set *set) {
    return set->turning_count == 0 &&
           set->joint_count >=
               set->body_count + (uint32_t)max64(MIN_NET_LOOPS, set->body_count / 2);
}

bool rtk_suits_lanes(const joint_set *set) {
    bool is_figure = set->anchor_count == 0 && set->turning_count == set->joint_count &&
                     set->joint_count + 1 == set->body_count &&
                     within(set->body_count, MIN_FIGURE_BODIES, MAX_FIGURE_BODIES);
    return (is_figure || is_net(set)) && !set->has_locks && set->most_joints <= MAX_LANE_DEGREE &&
           set->heaviest <= MAX_MASS_RATIO * set->lightest;
}

static void start_pose(lane_pose *pose, const body_entry *entry, const solver_frame *frame,
                       rtk_fine3 center) {
    const int to_anchor = FINE_BITS - ANCHOR_BITS;
    vec3 inverse = frame->inverse_radii;
    pose->axes = entry->motion->cache.axes;
    pose->spin_axes = (mat3){vec3_scale(frame->axes.x, inverse.x, UNIT_BITS),
                             vec3_scale(frame->axes.y, inverse.y, UNIT_BITS),
                             vec3_scale(frame->axes.z, inverse.z, UNIT_BITS)};
    pose->position = fine3_truncate(fine3_shift_down(center, to_anchor));
    pose->turned = (vec3){0, 0, 0};
    pose->rotation = entry->motion->rotation;
    pose->inverse_radii = inverse;
    pose->round = entry->body->cache.round ? -1 : 0;
}

/* A static body is taken to be at the anchor. */
static ALWAYS_INLINE rtk_fine3 center_at(const joint_solver *s, const solver_joint *joint,
                                         int side) {
    const body_entry *entry = &s->context.entries[joint->slots[side]];
    if (entry->type != RTK_BODY_STATIC) {
        return entry->motion->center;
    }
    rtk_pose frame = side == SIDE_A ? joint->record->frame_a : joint->record->frame_b;
    return rtk_frame_on(frame, entry->body, entry->motion).anchor;
}

/* A static or kinematic body is added anew for each of its joints. */
static uint32_t add_body(joint_solver *s, const solver_joint *joint, int side) {
    const body_entry *entry = &s->context.entries[joint->slots[side]];
    uint32_t added = s->lanes.bodies.count++;
    uint32_t index = joint->bodies[side];
    s->lanes.bodies.items[added] = (lane_body){index, 0, joint->dynamic[side]};
    start_pose(&s->lanes.poses.items[added], entry, &s->context.bodies[index].frame,
               center_at(s, joint, side));
    s->vertices.items[index].pose = joint->dynamic[side] ? added : NO_INDEX;
    return added;
}

static ALWAYS_INLINE uint32_t body_for(joint_solver *s, const solver_joint *joint, int side) {
    uint32_t known = s->vertices.items[joint->bodies[side]].pose;
    return known != NO_INDEX ? known : add_body(s, joint, side);
}

/* Where a turning row keeps its impulse. */
static ALWAYS_INLINE int64_t *recorded_turn(joint_extras *kept, bool hinge, int row) {
    switch (row) {
    case TURN_TWIST:
        return &kept->drives[DRIVE_MOTOR];
    case TURN_Y:
        return hinge ? &kept->angular.y : &kept->drives[DRIVE_MOTOR_Y];
    case TURN_Z:
        return hinge ? &kept->angular.z : &kept->drives[DRIVE_MOTOR_Z];
    default:
        return &kept->drives[row == TURN_CONE ? DRIVE_CONE : DRIVE_LIMIT];
    }
}

/* The cone's row points inwards, and its record outwards. */
static void load_turning(turning_member *member, joint_extras *kept, const lane_joint *fitted,
                         const lane_turning *turning) {
    int64_t factor = turn_factor(fitted, turning);
    UNROLLED
    for (int row = 0; row < TURNING_ROWS; row++) {
        int32_t impulse = lane_impulse(*recorded_turn(kept, turning->hinge != 0, row), factor);
        member->impulses[row] = row == TURN_CONE ? -impulse : impulse;
    }
}

static bool load_joint(joint_solver *s, uint32_t number, bool in_net) {
    joint_lanes *lanes = &s->lanes;
    const solver_joint *joint = &s->joints.items[number];
    uint32_t place = lanes->places.items[joint->slot] - 1;
    const lane_joint *fitted = &lanes->joints.items[place];
    if (!fitted->suits) {
        return false;
    }
    uint32_t index = lanes->members.count++;
    lane_member *member = &lanes->members.items[index];
    int64_t factor = shift_up(fitted->inverse_ratio, INVERSE_RADIUS_BITS);
    rtk_fine3 kept = joint->result->linear;
    member->impulse = (vec3){lane_impulse(kept.x, factor), lane_impulse(kept.y, factor),
                             lane_impulse(kept.z, factor)};
    member->before.poses[SIDE_A] = body_for(s, joint, SIDE_A);
    member->before.poses[SIDE_B] = body_for(s, joint, SIDE_B);
    member->before.bucket = fitted->sort;
    member->joint = place;
    member->number = number;
    if (joint->turns) {
        load_turning(&lanes->turning_members.items[index], extras_of(joint->result), fitted,
                     &lanes->turnings.items[fitted->turning]);
    }
    rtk_fine3 between = fine3_sub(center_at(s, joint, SIDE_B), center_at(s, joint, SIDE_A));
    return !rtk_is_strained(lanes, member, between, in_net);
}

static void prefetch_joint(const joint_solver *s, uint32_t number) {
    const solver_joint *joint = &s->joints.items[number];
    const body_entry *entry = &s->context.entries[joint->slots[SIDE_B]];
    prefetch(joint->result, 1);
    prefetch(&entry->body->cache.radii, 2);
    prefetch(entry->motion, 3);
    prefetch(&s->context.bodies[joint->bodies[SIDE_B]].frame, 2);
}

static bool load_joints(joint_solver *s, const joint_set *set, bool in_net) {
    for (uint32_t i = 0; i < set->joint_count; i++) {
        if (in_net && i + 2 * LOOK_AHEAD < set->joint_count) {
            prefetch_joint(s, set->joints[i + 2 * LOOK_AHEAD]);
        }
        if (!load_joint(s, set->joints[i], in_net)) {
            return false;
        }
    }
    return true;
}

bool rtk_load_lanes(joint_solver *s, const joint_set *set) {
    joint_lanes *lanes = &s->lanes;
    bool in_net = is_net(set);
    lane_figure loaded = {set->joints[0], lanes->bodies.count, lanes->members.count,
                          set->joint_count};
    if (load_joints(s, set, in_net) && (in_net || !rtk_rests_directly(s, &loaded))) {
        if (!in_net) {
            array_append(&lanes->figures, loaded);
        }
        return true;
    }
    for (uint32_t i = loaded.first_body; i < lanes->bodies.count; i++) {
        s->vertices.items[lanes->bodies.items[i].solver_index].pose = NO_INDEX;
    }
    lanes->bodies.count = loaded.first_body;
    lanes->members.count = loaded.first_member;
    return false;
}

static bool is_limb(const joint_solver *s, uint32_t body) {
    return s->joints.items[s->vertices.items[body].first_end / 2].turns;
}

void rtk_mark_lane_contacts(joint_solver *s) {
    for (uint32_t i = 0; i < s->contact_count && s->lanes.members.count > 0; i++) {
        constraint *c = s->contacts[i];
        if (lane_pose_of(s, c->body_a) == NULL) {
            continue;
        }
        if (!c->bounces && (c->body_b == GROUND_BODY || lane_pose_of(s, c->body_b) != NULL)) {
            c->buried = true;
        }
        if ((c->needs & NEEDS_DYNAMIC_B) == 0 && is_limb(s, c->body_a)) {
            c->needs = (uint8_t)((c->needs | NEEDS_LIFTING) & ~NEEDS_PARTING);
            c->contact->flags &= (uint16_t)~CONTACT_OVERLAPPING;
        }
    }
}

static int64_t recorded_impulse(int32_t impulse, int64_t ratio) {
    return shift_down(impulse * ratio, RATIO_BITS - (JOINT_IMPULSE_BITS - FINE_BITS));
}

static ALWAYS_INLINE rtk_wide3 lane_reaction(vec3 sum, int64_t scale) {
    rtk_fine3 v = {fine_multiply(scale, sum.x, ANCHOR_BITS),
                   fine_multiply(scale, sum.y, ANCHOR_BITS),
                   fine_multiply(scale, sum.z, ANCHOR_BITS)};
    v = fine3_clamp(v, MAX_JOINT_FORCE);
    return (rtk_wide3){v.x, v.y, v.z};
}

static void unload_turning(joint_extras *kept, const turning_member *member,
                           const lane_joint *fitted, const lane_turning *turning) {
    int32_t ratio = mul32(fitted->mass_ratio, turning->lever, ANCHOR_BITS);
    UNROLLED
    for (int row = 0; row < TURNING_ROWS; row++) {
        int64_t impulse = recorded_impulse(member->impulses[row], ratio);
        *recorded_turn(kept, turning->hinge != 0, row) = row == TURN_CONE ? -impulse : impulse;
    }
    kept->torque = lane_reaction(member->torque,
                                 fine_multiply(fitted->force_scale, turning->lever, ANCHOR_BITS));
}

void rtk_unload_lanes(const joint_solver *s, uint32_t first, uint32_t end) {
    const joint_lanes *lanes = &s->lanes;
    for (uint32_t i = first; i < end; i++) {
        const lane_member *member = &lanes->members.items[i];
        if (i + 2 * LOOK_AHEAD < end) {
            prefetch(s->joints.items[lanes->members.items[i + 2 * LOOK_AHEAD].number].result, 1);
        }
        const solver_joint *joint = &s->joints.items[member->number];
        const lane_joint *fitted = &lanes->joints.items[member->joint];
        joint->result->linear =
            (rtk_fine3){recorded_impulse(member->impulse.x, fitted->mass_ratio),
                        recorded_impulse(member->impulse.y, fitted->mass_ratio),
                        recorded_impulse(member->impulse.z, fitted->mass_ratio)};
        joint->result->force = lane_reaction(member->force, fitted->force_scale);
        if (joint->turns) {
            unload_turning(extras_of(joint->result), &lanes->turning_members.items[i], fitted,
                           &lanes->turnings.items[fitted->turning]);
        }
    }
}

rtk_fine_quat rtk_final_rotation(const lane_pose *pose, const solver_body *body) {
    vec3 rest = vec3_sub(body->travel.angular, pose->turned);
    rtk_fine_quat turn = rtk_rotation_from_turn(
        times_each(vec3_widen(rest), pose->inverse_radii, INVERSE_RADIUS_BITS));
    return pose->round != 0 ? quat_multiply(turn, pose->rotation)
                            : quat_multiply(pose->rotation, turn);
}
