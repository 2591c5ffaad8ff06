/* Colours the lanes' joints greedily, packs them into batches, and runs the stages on threads. */
#include <string.h>

#include "engine/solve/solver.h"

enum {
    /* A quarter of the substep rate. From about 75 Hz, long chains begin to shake. */
    JOINT_HERTZ = 60 << FIX16_BITS,
    JOINT_DAMPING_RATIO = 4 << FIX16_BITS,

    MANY_JOINTS = 64, /* enough to fill wide batches */
    CACHED_ROW_BYTES = 1 << 19,
    BATCHES_PER_THREAD = 16,
    ITEMS_PER_THREAD = 256,
    BUCKETS = 2 * JOINT_COLORS, /* within a colour, the joints that resist turning go apart */
};

bool rtk_reserve_lanes(joint_lanes *lanes, const rtk_allocator *allocator, const joint_set *set) {
    return array_reserve(allocator, &lanes->poses,
                         (size_t)lanes->poses.count + set->body_count + set->anchor_count) &&
           array_reserve(allocator, &lanes->joints,
                         (size_t)lanes->joints.count + set->joint_count) &&
           array_reserve(allocator, &lanes->turnings,
                         (size_t)lanes->turnings.count + set->turning_count);
}

/* Fills in `order`, and where each bucket ends in it. */
static void sort_by_color(joint_lanes *lanes, uint32_t ends[BUCKETS]) {
    lane_joint *joints = lanes->joints.items;
    for (uint32_t i = 0; i < lanes->joints.count; i++) {
        uint32_t *of_a = &lanes->poses.items[joints[i].poses[SIDE_A]].colors;
        uint32_t *of_b = &lanes->poses.items[joints[i].poses[SIDE_B]].colors;
        uint32_t color = lowest_bit(~(*of_a | *of_b));
        *of_a |= 1U << color;
        *of_b |= 1U << color;
        joints[i].bucket = 2 * color + (joints[i].turning != NO_TURNING);
        ends[joints[i].bucket]++;
    }
    uint32_t begin = 0;
    for (int bucket = 0; bucket < BUCKETS; bucket++) {
        uint32_t size = ends[bucket];
        ends[bucket] = begin;
        begin += size;
    }
    for (uint32_t i = 0; i < lanes->joints.count; i++) {
        lanes->order.items[ends[joints[i].bucket]++] = i;
    }
}

/* Returns the bytes that the batches' rows take. */
static size_t plan_batches(joint_lanes *lanes, uint32_t width, const uint32_t ends[BUCKETS]) {
    uint32_t used = 0;
    uint32_t first = 0;
    lanes->batches.count = 0;
    for (int bucket = 0; bucket < BUCKETS; bucket++) {
        bool turning = bucket % 2 != 0;
        size_t size = turning ? lanes->kernel_set->turning_size : lanes->kernel_set->plain_size;
        while (first < ends[bucket]) {
            joint_batch batch = {first, used, (uint16_t)min64(ends[bucket] - first, width),
                                 turning};
            array_append(&lanes->batches, batch);
            first += batch.count;
            used += (uint32_t)((size + BATCH_ALIGNMENT - 1) / BATCH_ALIGNMENT);
        }
        lanes->color_end[bucket / 2] = lanes->batches.count;
    }
    return (size_t)used * BATCH_ALIGNMENT;
}

bool rtk_schedule_lanes(joint_solver *s, const rtk_allocator *allocator) {
    joint_lanes *lanes = &s->lanes;
    uint32_t count = lanes->joints.count;
    const kernels *set = s->usual_kernels;
    set = count > MANY_JOINTS && set->wider != NULL ? set->wider : set;
    lanes->kernel_set = set->joints;
    if (!array_reserve(allocator, &lanes->order, count) ||
        !array_reserve(allocator, &lanes->batches, count / set->lanes + BUCKETS)) {
        return false;
    }
    uint32_t ends[BUCKETS] = {0};
    sort_by_color(lanes, ends);
    size_t row_bytes = plan_batches(lanes, set->lanes, ends);
    lanes->context =
        (lane_context){.velocities = rtk_aligned_room(&lanes->velocity_bytes, allocator,
                                                      lanes->poses.count * sizeof(solver_velocity)),
                       .poses = lanes->poses.items,
                       .joints = lanes->joints.items,
                       .turnings = lanes->turnings.items,
                       .order = lanes->order.items,
                       .beyond_cache = row_bytes > CACHED_ROW_BYTES,
                       .stiffness = softness_of(JOINT_HERTZ, JOINT_DAMPING_RATIO,
                                                s->context.timing->substep_rate)};
    lanes->context.rows = rtk_aligned_room(&lanes->row_bytes, allocator, row_bytes);
    return lanes->context.velocities != NULL && lanes->context.rows != NULL;
}

/* Some batches, poses or joints, cut into parts for threads. */
typedef struct shared_range {
    const joint_solver *s;
    void (*job)(const struct shared_range *range, uint32_t first, uint32_t end);
    lane_stage stage;
    uint32_t first;
    uint32_t count;
    uint32_t parts;
} shared_range;

static void run_range_part(void *context, uint32_t part) {
    const shared_range *range = context;
    uint64_t count = range->count;
    range->job(range, range->first + (uint32_t)(count * part / range->parts),
               range->first + (uint32_t)(count * (part + 1) / range->parts));
}

static void share_range(shared_range range, uint32_t worth_a_thread) {
    range.parts = (uint32_t)clamp64(range.count / worth_a_thread, 1, range.s->tasks->threads);
    run_tasks(range.s->tasks, run_range_part, &range, range.parts);
}

static void run_batches(const shared_range *range, uint32_t first, uint32_t end) {
    const joint_lanes *lanes = &range->s->lanes;
    lanes->kernel_set->stages[range->stage](&lanes->context, lanes->batches.items + first,
                                            end - first);
}

static void run_colors(const joint_solver *s, lane_stage stage) {
    const uint32_t *ends = s->lanes.color_end;
    for (uint32_t color = 0, first = 0; first < s->lanes.batches.count; first = ends[color++]) {
        share_range((shared_range){s, run_batches, stage, first, ends[color] - first, 0},
                    BATCHES_PER_THREAD);
    }
}

static void copy_velocities(const shared_range *range, uint32_t first, uint32_t end) {
    const lane_context *lanes = &range->s->lanes.context;
    for (uint32_t i = first; i < end; i++) {
        lanes->velocities[i] = range->s->context.bodies[lanes->poses[i].solver_index].velocity;
    }
}

static void follow_bodies(const shared_range *range, uint32_t first, uint32_t end) {
    const lane_context *lanes = &range->s->lanes.context;
    for (uint32_t i = first; i < end; i++) {
        prefetch(
            &range->s->context.bodies[lanes->poses[min64(i + LOOK_AHEAD, end - 1)].solver_index],
            4);
        rtk_follow_body(&lanes->poses[i], &range->s->context);
        lanes->velocities[i] = range->s->context.bodies[lanes->poses[i].solver_index].velocity;
    }
}

/* The base takes the change too, or the next substep would add it again. */
static void return_velocities(const shared_range *range, uint32_t first, uint32_t end) {
    const lane_context *lanes = &range->s->lanes.context;
    for (uint32_t i = first; i < end; i++) {
        prefetch(
            &range->s->context.bodies[lanes->poses[min64(i + LOOK_AHEAD, end - 1)].solver_index],
            2);
        if (lanes->poses[i].dynamic) {
            solver_body *body = &range->s->context.bodies[lanes->poses[i].solver_index];
            body->base =
                velocity_add(body->base, velocity_sub(lanes->velocities[i], body->velocity));
            body->velocity = lanes->velocities[i];
        }
    }
}

static void unload_joints(const shared_range *range, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        const lane_joint *coming = &range->s->lanes.joints.items[min64(i + LOOK_AHEAD, end - 1)];
        prefetch(range->s->joints.items[coming->number].result, 1);
        rtk_unload_lane_joint(range->s, &range->s->lanes.joints.items[i]);
    }
}

void rtk_run_lanes(joint_solver *s, joint_stage stage) {
    shared_range poses = {.s = s, .count = s->lanes.poses.count};
    switch (stage) {
    case JOINTS_PREPARE:
        run_colors(s, LANES_PREPARE);
        return;
    case JOINTS_BEFORE_MOVE:
        poses.job = copy_velocities;
        share_range(poses, ITEMS_PER_THREAD);
        run_colors(s, LANES_WARM_START);
        run_colors(s, LANES_PUSH);
        break;
    case JOINTS_CORRECT:
        return;
    case JOINTS_AFTER_MOVE:
        poses.job = follow_bodies;
        share_range(poses, ITEMS_PER_THREAD);
        run_colors(s, LANES_RELAX);
        break;
    default:
        run_colors(s, LANES_FINISH);
        share_range((shared_range){.s = s, .job = unload_joints, .count = s->lanes.joints.count},
                    ITEMS_PER_THREAD);
        return;
    }
    poses.job = return_velocities;
    share_range(poses, ITEMS_PER_THREAD);
}
