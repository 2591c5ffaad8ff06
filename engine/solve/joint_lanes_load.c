/* Which joints the lanes take, and their way from the records into the lanes and back. */
#include <retick/scalar.h>

#include "engine/solve/joints.h"
#include "engine/solve/tumble.h"
#include "fixed/trig.h"

enum {
    MAX_MASS_RATIO = 32,
    MIN_FIGURE_BODIES = 6,
    MAX_FIGURE_BODIES = 32,
    MIN_NET_LOOPS = 64,

    /* What the kernels' formats hold. */
    LONGEST_LANE_ARM = 16 << ANCHOR_BITS,
    LONGEST_LANE_LEVER = 6, /* an arm over a radius of gyration */
    MAX_RADIUS_RATIO = 11,
    LARGEST_LEVER = 1 << (ANCHOR_BITS - 1),
    MIN_CONE = RTK_MILLI(250),
    MAX_CONE = RTK_MILLI(2500),
    WIDEST_LIMIT = RTK_MILLI(4500),

    /* A joint is strained when it is open by 2^-this of its arms. */
    FIGURE_STRAIN_BITS = 1,
    NET_STRAIN_BITS = 3,

    RATIO_BITS = 30,
    RECORD_SHIFT = JOINT_IMPULSE_BITS - FINE_BITS,
};

static bool is_net(const joint_set *set) {
    return set->joint_count >=
           set->body_count + (uint32_t)max64(MIN_NET_LOOPS, set->body_count / 2);
}

bool rtk_suits_lanes(const joint_set *set) {
    bool is_figure = set->anchor_count == 0 && set->joint_count + 1 == set->body_count &&
                     within(set->body_count, MIN_FIGURE_BODIES, MAX_FIGURE_BODIES);
    return (is_figure || is_net(set)) && !set->has_locks && set->most_joints <= MAX_LANE_DEGREE &&
           set->heaviest <= MAX_MASS_RATIO * set->lightest;
}

/* A figure's limits keep its joints from turning fast, which the lanes would damp. */
static bool settings_suit(const joint_record *joint, bool in_net) {
    bool ball = joint->kind == RTK_JOINT_BALL;
    bool has_cone = ball && joint->cone != 0;
    if ((!ball && joint->kind != RTK_JOINT_HINGE) || joint->spring_hertz != 0 ||
        joint->count_turns || (joint->motor_force != 0 && joint->motor_speed != 0)) {
        return false;
    }
    return (!has_cone || within(joint->cone, MIN_CONE, MAX_CONE)) &&
           (!joint->limited || joint->upper - joint->lower <= WIDEST_LIMIT) &&
           (in_net || (ball ? has_cone : joint->limited != 0));
}

/* A tumbling body's spin is kept in its own axes as they turn, so its levers stay as they are. */
static void set_spin_axes(lane_pose *pose, const solver_body *body) {
    const mat3 *axes = pose->tumbles ? &pose->axes : &body->frame.axes;
    vec3 inverse = body->frame.inverse_radii;
    pose->spin_axes =
        (mat3){vec3_scale(axes->x, inverse.x, UNIT_BITS), vec3_scale(axes->y, inverse.y, UNIT_BITS),
               vec3_scale(axes->z, inverse.z, UNIT_BITS)};
}

void rtk_follow_body(lane_pose *pose, const joint_context *context) {
    const solver_body *body = &context->bodies[pose->solver_index];
    pose->travel = vec3_scale(body->travel.linear, 1, FINE_BITS - ANCHOR_BITS);
    vec3 turned = vec3_sub(body->travel.angular, pose->turned);
    if ((turned.x | turned.y | turned.z) == 0) {
        return;
    }
    pose->turned = body->travel.angular;
    rtk_fine3 turn = times_each(vec3_widen(turned), body->frame.inverse_radii, INVERSE_RADIUS_BITS);
    pose->rotation =
        pose->round ? quat_multiply(rtk_rotation_from_turn(turn), pose->rotation)
        : pose->tumbles
            ? quat_multiply(pose->rotation, rtk_rotation_from_turn(turn))
            : quat_multiply(rtk_rotation_from_turn(fine3_to_world(&body->frame.axes, turn)),
                            pose->rotation);
    pose->axes = mat3_from_quat(pose->rotation);
    if (pose->tumbles) {
        set_spin_axes(pose, body);
    }
}

static ALWAYS_INLINE uint32_t pose_for(joint_solver *s, const solver_joint *joint, int side) {
    joint_vertex *vertex = &s->vertices.items[joint->bodies[side]];
    if (joint->dynamic[side] && vertex->pose != NO_INDEX) {
        return vertex->pose;
    }
    const body_entry *entry = &s->context.entries[joint->slots[side]];
    uint32_t index = s->lanes.poses.count++;
    lane_pose *pose = &s->lanes.poses.items[index];
    *pose = (lane_pose){.axes = entry->motion->cache.axes,
                        .rotation = entry->motion->rotation,
                        .solver_index = joint->bodies[side],
                        .dynamic = joint->dynamic[side],
                        .tumbles = tumbles(entry->body),
                        .round = entry->body->cache.round != 0};
    set_spin_axes(pose, &s->context.bodies[joint->bodies[side]]);
    vertex->pose = joint->dynamic[side] ? index : NO_INDEX;
    return index;
}

/* One end of a joint. A static one has no arm, and its centre is the anchor. */
typedef struct lane_end {
    const body_record *body;
    bool moves;
    rtk_fine3 center;
    rtk_fine3 anchor;
    rtk_fine3 arm; /* in the mass frame */
    rtk_fine_quat rotation;
} lane_end;

static ALWAYS_INLINE void find_end(lane_end *end, const body_entry *entry, const rtk_pose *frame,
                                   bool turns) {
    end->body = entry->body;
    end->moves = entry->type != RTK_BODY_STATIC;
    end->arm = local_arm(frame->position, entry->body);
    end->center = entry->motion->center;
    end->anchor = fine3_add(end->center, turned_arm(&entry->motion->cache.axes, end->arm));
    if (turns) {
        end->rotation = rtk_local_rotation(frame->rotation, entry->body);
    }
    if (!end->moves) {
        end->center = end->anchor;
        end->arm = (rtk_fine3){0, 0, 0};
    }
}

static int64_t squared(int64_t value) {
    return value * value;
}

/* The square of the longest lever about any of the body's axes, with 28 fractional bits. */
static int64_t squared_lever(vec3 arm, vec3 inverse_radii) {
    rtk_fine3 a = {squared(arm.x), squared(arm.y), squared(arm.z)};
    return max64(max64(mul_high(a.y + a.z, squared(inverse_radii.x)),
                       mul_high(a.z + a.x, squared(inverse_radii.y))),
                 mul_high(a.x + a.y, squared(inverse_radii.z)));
}

/* The pull on an arm is a spring that turns its body, and the lanes are stable only while that is
 * slow: while impulse * arm is well below the radius of gyration squared. */
static ALWAYS_INLINE bool end_suits(const lane_end *end, vec3 arm, vec3 impulse, unit share) {
    if (!end->moves) {
        return true;
    }
    const body_cache *cache = &end->body->cache;
    int64_t pull = fine_scale(fine3_largest(vec3_widen(impulse)), share);
    int64_t radius = fine3_largest(vec3_widen(cache->radii));
    return squared_lever(arm, cache->inverse_radii) <= squared(LONGEST_LANE_LEVER) * FINE_ONE &&
           (pull >> (FINE_BITS - ANCHOR_BITS)) * fine3_largest(vec3_widen(arm)) <= squared(radius);
}

static int32_t lane_impulse(int64_t recorded, int64_t inverse_ratio) {
    int64_t bounded =
        clamp64(shift_down(recorded, RECORD_SHIFT), -MAX_LANE_IMPULSE, MAX_LANE_IMPULSE);
    return (int32_t)clamp64(shift_down(bounded * inverse_ratio, RATIO_BITS), -MAX_LANE_IMPULSE,
                            MAX_LANE_IMPULSE);
}

static int64_t recorded_impulse(int32_t impulse, int32_t ratio) {
    return shift_down((int64_t)impulse * ratio, RATIO_BITS - RECORD_SHIFT);
}

static int64_t inverse_of(int32_t ratio) {
    return (INT64_C(1) << 2 * RATIO_BITS) / max32(ratio, 1);
}

/* Where a turning row keeps its impulse. The cone's row points inwards, and its record outwards. */
static int64_t *recorded_turn(const solver_joint *joint, int row) {
    joint_extras *kept = extras_of(joint->result);
    bool hinge = joint->record->kind == RTK_JOINT_HINGE;
    int64_t *const places[TURNING_ROWS] = {&kept->drives[DRIVE_MOTOR],
                                           hinge ? &kept->angular.y : &kept->drives[DRIVE_MOTOR_Y],
                                           hinge ? &kept->angular.z : &kept->drives[DRIVE_MOTOR_Z],
                                           &kept->drives[DRIVE_CONE], &kept->drives[DRIVE_LIMIT]};
    return places[row];
}

static void load_bounds(lane_turning *turning, const joint_record *joint) {
    int32_t sine = 0;
    int32_t cosine = 0;
    if (joint->limited) {
        rtk_sin_cos_fine(fine_from_fix16((int64_t)joint->upper - joint->lower) / 4,
                         &turning->limit_sine, &turning->limit_cosine);
    }
    if (joint->limited && joint->lower != -joint->upper) {
        rtk_sin_cos_fine(fine_from_fix16((int64_t)joint->upper + joint->lower) / 4, &sine, &cosine);
        turning->frames[SIDE_B] =
            quat_multiply(turning->frames[SIDE_B], (rtk_fine_quat){-sine, 0, 0, cosine});
    }
    if (joint->kind == RTK_JOINT_BALL && joint->cone != 0) {
        rtk_sin_cos_fine(fine_from_fix16(joint->cone), &sine, &cosine);
        turning->cone_cosine = (unit)shift_down(cosine, QUAT_BITS - UNIT_BITS);
        turning->cone_cosecant = (unit)(shift_up(UNIT_ONE, QUAT_BITS) / sine);
    }
}

/* False if the bodies' radii of gyration are too large, or too unlike. */
static bool find_lever(lane_turning *turning, const lane_end ends[SIDES]) {
    int32_t least = INT32_MAX;
    int32_t most = 0;
    for (int side = 0; side < SIDES; side++) {
        vec3 radii = ends[side].body->cache.radii;
        if (ends[side].moves) {
            least = min32(least, min32(min32(radii.x, radii.y), radii.z));
            most = max32(most, max32(max32(radii.x, radii.y), radii.z));
        }
    }
    turning->lever = least;
    turning->inverse_lever = saturate32(shift_up(1, ANCHOR_BITS + INVERSE_RADIUS_BITS) / least);
    return least <= LARGEST_LEVER && most <= MAX_RADIUS_RATIO * least;
}

static int32_t lane_turn(const lane_turning *turning, int64_t recorded, int64_t inverse_ratio) {
    const int64_t most = INT64_C(1) << 48;
    return lane_impulse(
        fine_multiply(clamp64(recorded, -most, most), turning->inverse_lever, INVERSE_RADIUS_BITS),
        inverse_ratio);
}

static bool load_turning(joint_solver *s, lane_joint *loaded, const lane_end ends[SIDES]) {
    const joint_record *joint = s->joints.items[loaded->number].record;
    loaded->turning = s->lanes.turnings.count++;
    lane_turning *turning = &s->lanes.turnings.items[loaded->turning];
    *turning = (lane_turning){.frames = {ends[SIDE_A].rotation, ends[SIDE_B].rotation},
                              .hinge = joint->kind == RTK_JOINT_HINGE ? -1 : 0};
    if (!find_lever(turning, ends)) {
        return false;
    }
    load_bounds(turning, joint);
    int64_t inverse_ratio = inverse_of(loaded->mass_ratio);
    int64_t friction =
        impulse_of_force(joint->motor_force, loaded->mass_bits, s->context.timing->substep_rate);
    turning->friction = lane_turn(turning, friction, inverse_ratio);
    for (int row = 0; row < TURNING_ROWS; row++) {
        int32_t impulse = lane_turn(turning, *recorded_turn(&s->joints.items[loaded->number], row),
                                    inverse_ratio);
        turning->impulses[row] = row == TURN_CONE ? -impulse : impulse;
    }
    return true;
}

static void load_masses(lane_joint *loaded, const joint_result *joint, const lane_end ends[SIDES]) {
    const body_record *a = ends[SIDE_A].body;
    const body_record *b = ends[SIDE_B].body;
    loaded->share_a = share_of(a, b);
    loaded->mass_bits = mass_bits_of(a, b);
    bool by_a = loaded->share_a >= UNIT_ONE / 2;
    int64_t lighter = rescaled((by_a ? a : b)->cache.mass, RATIO_BITS - loaded->mass_bits);
    loaded->mass_ratio =
        (int32_t)fine_scale(lighter, by_a ? loaded->share_a : UNIT_ONE - loaded->share_a);
    int64_t inverse_ratio = inverse_of(loaded->mass_ratio);
    rtk_fine3 kept = joint->linear;
    loaded->impulse =
        (vec3){lane_impulse(kept.x, inverse_ratio), lane_impulse(kept.y, inverse_ratio),
               lane_impulse(kept.z, inverse_ratio)};
}

static bool load_anchors(lane_joint *loaded, const lane_end ends[SIDES], bool in_net) {
    const int to_anchor = FINE_BITS - ANCHOR_BITS;
    rtk_fine arms = fine3_largest(ends[SIDE_A].arm) + fine3_largest(ends[SIDE_B].arm);
    rtk_fine gap = fine3_largest(fine3_sub(ends[SIDE_B].anchor, ends[SIDE_A].anchor));
    if (arms >> to_anchor > LONGEST_LANE_ARM ||
        gap > arms >> (in_net ? NET_STRAIN_BITS : FIGURE_STRAIN_BITS)) {
        return false;
    }
    loaded->offset = fine3_truncate(
        fine3_shift_down(fine3_sub(ends[SIDE_B].center, ends[SIDE_A].center), to_anchor));
    for (int side = 0; side < SIDES; side++) {
        loaded->arms[side] = fine3_truncate(fine3_shift_down(ends[side].arm, to_anchor));
    }
    return end_suits(&ends[SIDE_A], loaded->arms[SIDE_A], loaded->impulse, loaded->share_a) &&
           end_suits(&ends[SIDE_B], loaded->arms[SIDE_B], loaded->impulse,
                     UNIT_ONE - loaded->share_a);
}

static bool load_joint(joint_solver *s, uint32_t number, bool in_net) {
    const solver_joint *joint = &s->joints.items[number];
    const joint_record *record = joint->record;
    if (!settings_suit(record, in_net)) {
        return false;
    }
    bool turns = joint->turns;
    lane_end ends[SIDES];
    find_end(&ends[SIDE_A], &s->context.entries[joint->slots[SIDE_A]], &record->frame_a, turns);
    find_end(&ends[SIDE_B], &s->context.entries[joint->slots[SIDE_B]], &record->frame_b, turns);
    lane_joint *loaded = &s->lanes.joints.items[s->lanes.joints.count++];
    loaded->number = number;
    loaded->turning = NO_TURNING;
    loaded->poses[SIDE_A] = pose_for(s, joint, SIDE_A);
    loaded->poses[SIDE_B] = pose_for(s, joint, SIDE_B);
    load_masses(loaded, joint->result, ends);
    return load_anchors(loaded, ends, in_net) && (!turns || load_turning(s, loaded, ends));
}

static void prefetch_joint(const joint_solver *s, uint32_t number) {
    const solver_joint *joint = &s->joints.items[number];
    const body_entry *entry = &s->context.entries[joint->slots[SIDE_B]];
    prefetch(joint->record, sizeof(joint_record) / CACHE_LINE + 1);
    prefetch(&entry->body->cache, sizeof(body_cache) / CACHE_LINE + 1);
    prefetch(entry->motion, 3);
    prefetch(&s->context.bodies[joint->bodies[SIDE_B]].frame, 1);
}

bool rtk_load_lanes(joint_solver *s, const joint_set *set) {
    joint_lanes *lanes = &s->lanes;
    uint32_t poses = lanes->poses.count;
    uint32_t joints = lanes->joints.count;
    uint32_t turnings = lanes->turnings.count;
    bool in_net = is_net(set);
    uint32_t done = 0;
    while (done < set->joint_count && load_joint(s, set->joints[done], in_net)) {
        done++;
        prefetch_joint(s, set->joints[min64(done + LOOK_AHEAD, set->joint_count - 1)]);
    }
    if (done == set->joint_count) {
        return true;
    }
    for (uint32_t i = poses; i < lanes->poses.count; i++) {
        s->vertices.items[lanes->poses.items[i].solver_index].pose = NO_INDEX;
    }
    lanes->poses.count = poses;
    lanes->joints.count = joints;
    lanes->turnings.count = turnings;
    return false;
}

static rtk_fine3 recorded_vector(vec3 impulse, int32_t ratio) {
    return (rtk_fine3){recorded_impulse(impulse.x, ratio), recorded_impulse(impulse.y, ratio),
                       recorded_impulse(impulse.z, ratio)};
}

void rtk_unload_lane_joint(const joint_solver *s, const lane_joint *solved) {
    joint_result *joint = s->joints.items[solved->number].result;
    int32_t ratio = solved->mass_ratio;
    joint->linear = recorded_vector(solved->impulse, ratio);
    joint->force = reaction_of(fine3_times(recorded_vector(solved->force, ratio), 1 << SUM_SHIFT),
                               solved->mass_bits, s->context.timing);
    if (solved->turning == NO_TURNING) {
        return;
    }
    const lane_turning *turning = &s->lanes.turnings.items[solved->turning];
    for (int row = 0; row < TURNING_ROWS; row++) {
        int64_t impulse = fine_multiply(recorded_impulse(turning->impulses[row], ratio),
                                        turning->lever, ANCHOR_BITS);
        *recorded_turn(&s->joints.items[solved->number], row) =
            row == TURN_CONE ? -impulse : impulse;
    }
    rtk_fine3 torque = fine3_scale(recorded_vector(turning->torque, ratio),
                                   turning->lever << (UNIT_BITS - ANCHOR_BITS));
    extras_of(joint)->torque =
        reaction_of(fine3_times(torque, 1 << SUM_SHIFT), solved->mass_bits, s->context.timing);
}
