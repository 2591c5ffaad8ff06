/* Colours the lanes' joints greedily, packs them into batches, and runs the stages on threads. */
#include "engine/solve/solver.h"

enum {
    /* A quarter of the substep rate. From about 75 Hz, long chains begin to shake. */
    JOINT_HERTZ = 60 << FIX16_BITS,
    JOINT_DAMPING_RATIO = 4 << FIX16_BITS,

    MANY_JOINTS = 64, /* enough to fill wide batches */
    CACHED_ROW_BYTES = 1 << 19,
    BATCHES_PER_THREAD = 16,
    ITEMS_PER_THREAD = 256,
    BUCKETS = LANE_SORTS * JOINT_COLORS,
};

/* Constants that no joint uses any more are dropped with all the rest, once they may be many. */
void rtk_reset_lanes(joint_lanes *lanes, const settings_cache *timing) {
    lanes->bodies.count = lanes->members.count = lanes->figures.count = 0;
    if (timing->substep_rate != lanes->timing.substep_rate ||
        timing->pass_rate != lanes->timing.pass_rate) {
        lanes->timing = *timing;
        lanes->context.spring = softness_of(JOINT_HERTZ, JOINT_DAMPING_RATIO, timing->substep_rate);
        rtk_forget_lane_joints(lanes);
    } else if (lanes->joints.count / 2 > lanes->places.capacity) {
        rtk_forget_lane_joints(lanes);
    }
}

static bool find_constants(joint_solver *s, const rtk_allocator *allocator, const joint_set *set) {
    joint_lanes *lanes = &s->lanes;
    for (uint32_t i = 0; i < set->joint_count; i++) {
        const solver_joint *joint = &s->joints.items[set->joints[i]];
        if (!array_reserve(allocator, &lanes->places, (size_t)joint->slot + 1) ||
            (lanes->places.items[joint->slot] == 0 &&
             !rtk_fit_to_lanes(lanes, allocator, joint, &s->context))) {
            return false;
        }
    }
    return true;
}

bool rtk_reserve_lanes(joint_solver *s, const rtk_allocator *allocator, const joint_set *set) {
    joint_lanes *lanes = &s->lanes;
    size_t bodies = (size_t)lanes->bodies.count + set->body_count + set->anchor_count;
    size_t members = (size_t)lanes->members.count + set->joint_count;
    return find_constants(s, allocator, set) && array_reserve(allocator, &lanes->bodies, bodies) &&
           array_reserve(allocator, &lanes->poses, bodies) &&
           array_reserve(allocator, &lanes->members, members) &&
           (set->turning_count == 0 ||
            (array_reserve(allocator, &lanes->turning_members, members) &&
             array_reserve(allocator, &lanes->figures, (size_t)lanes->figures.count + 1)));
}

/* Fills in `order`, and where each bucket ends in it. A member's bucket starts as its sort. */
static void sort_by_color(joint_lanes *lanes, uint32_t ends[BUCKETS]) {
    lane_member *members = lanes->members.items;
    for (uint32_t i = 0; i < lanes->members.count; i++) {
        uint16_t *of_a = &lanes->bodies.items[members[i].before.poses[SIDE_A]].colors;
        uint16_t *of_b = &lanes->bodies.items[members[i].before.poses[SIDE_B]].colors;
        uint32_t color = lowest_bit(~(uint32_t)(*of_a | *of_b));
        *of_a |= (uint16_t)(1U << color);
        *of_b |= (uint16_t)(1U << color);
        color += members[i].before.bucket >= FORM_TURNING ? NET_COLORS : 0;
        members[i].before.bucket += LANE_SORTS * color;
        ends[members[i].before.bucket]++;
    }
    uint32_t begin = 0;
    for (int bucket = 0; bucket < BUCKETS; bucket++) {
        uint32_t size = ends[bucket];
        ends[bucket] = begin;
        begin += size;
    }
    for (uint32_t i = 0; i < lanes->members.count; i++) {
        lanes->order.items[ends[members[i].before.bucket]++] = i;
    }
}

/* Returns the bytes that the batches' rows take. */
static size_t plan_batches(joint_lanes *lanes, uint32_t width, const uint32_t ends[BUCKETS]) {
    uint32_t used = 0;
    uint32_t first = 0;
    lanes->batches.count = 0;
    for (int color = 0; color < JOINT_COLORS; color++) {
        for (int form = 0; form < LANE_FORMS; form++) {
            uint32_t end = ends[LANE_SORTS * color + (form == FORM_TURNING ? SORT_HINGE : form)];
            size_t size = lanes->kernel_set->sizes[form];
            while (first < end) {
                joint_batch batch = {first, used, (uint16_t)min64(end - first, width),
                                     (uint8_t)form};
                array_append(&lanes->batches, batch);
                first += batch.count;
                used += (uint32_t)((size + BATCH_ALIGNMENT - 1) / BATCH_ALIGNMENT);
            }
        }
        lanes->color_end[color] = lanes->batches.count;
    }
    return (size_t)used * BATCH_ALIGNMENT;
}

bool rtk_schedule_lanes(joint_solver *s, const rtk_allocator *allocator) {
    joint_lanes *lanes = &s->lanes;
    uint32_t count = lanes->members.count;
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
    lanes->context = (lane_context){
        .solver_bodies = s->context.bodies,
        .bodies = lanes->bodies.items,
        .poses = lanes->poses.items,
        .velocities = rtk_aligned_room(&lanes->velocity_bytes, allocator,
                                       lanes->bodies.count * sizeof(solver_velocity)),
        .joints = lanes->joints.items,
        .turnings = lanes->turnings.items,
        .members = lanes->members.items,
        .turning_members = lanes->turning_members.items,
        .order = lanes->order.items,
        .spring = lanes->context.spring,
        .beyond_cache = row_bytes > CACHED_ROW_BYTES};
    lanes->context.rows = rtk_aligned_room(&lanes->row_bytes, allocator, row_bytes);
    return lanes->context.velocities != NULL && lanes->context.rows != NULL;
}

/* Some batches, bodies or members, cut into parts for threads. */
typedef struct shared_range {
    const joint_solver *s;
    void (*job)(const struct shared_range *range, uint32_t first, uint32_t end);
    int stage; /* a lane_stage or a lane_body_stage */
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

static void run_color(const joint_solver *s, lane_stage stage, int color) {
    uint32_t first = color > 0 ? s->lanes.color_end[color - 1] : 0;
    uint32_t count = s->lanes.color_end[color] - first;
    if (count > 0) {
        share_range((shared_range){s, run_batches, (int)stage, first, count, 0},
                    BATCHES_PER_THREAD);
    }
}

/* Figures take the second sweep in reverse. */
static void run_figure_colors(const joint_solver *s, lane_stage stage) {
    for (int i = 0; i < NET_COLORS; i++) {
        run_color(s, stage, stage == LANES_RELAX ? JOINT_COLORS - 1 - i : NET_COLORS + i);
    }
}

static void run_colors(const joint_solver *s, lane_stage stage) {
    for (int color = 0; color < NET_COLORS; color++) {
        run_color(s, stage, color);
    }
    run_figure_colors(s, stage);
}

static void run_bodies(const shared_range *range, uint32_t first, uint32_t end) {
    const joint_lanes *lanes = &range->s->lanes;
    lanes->kernel_set->body_stages[range->stage](&lanes->context, first, end);
}

static void run_on_bodies(const joint_solver *s, lane_body_stage stage) {
    share_range((shared_range){s, run_bodies, (int)stage, 0, s->lanes.bodies.count, 0},
                ITEMS_PER_THREAD);
}

static void unload_members(const shared_range *range, uint32_t first, uint32_t end) {
    rtk_unload_lanes(range->s, first, end);
}

void rtk_correct_figures(const joint_solver *s) {
    run_on_bodies(s, LANES_TAKE_MOVES);
    run_figure_colors(s, LANES_CORRECT);
    run_on_bodies(s, LANES_RETURN_MOVES);
}

void rtk_measure_figures(const joint_solver *s) {
    run_figure_colors(s, LANES_MEASURE);
}

void rtk_run_lanes(joint_solver *s, joint_stage stage) {
    switch (stage) {
    case JOINTS_PREPARE:
        run_colors(s, LANES_PREPARE);
        break;
    case JOINTS_BEFORE_MOVE:
        run_on_bodies(s, LANES_TAKE_VELOCITIES);
        run_colors(s, LANES_WARM_START);
        run_colors(s, LANES_PUSH);
        run_on_bodies(s, LANES_RETURN_VELOCITIES);
        break;
    case JOINTS_AFTER_MOVE:
        run_on_bodies(s, LANES_FOLLOW_MOVE);
        run_colors(s, LANES_RELAX);
        run_on_bodies(s, LANES_RETURN_VELOCITIES);
        break;
    case JOINTS_FINISH:
        run_colors(s, LANES_FINISH);
        share_range((shared_range){.s = s, .job = unload_members, .count = s->lanes.members.count},
                    ITEMS_PER_THREAD);
        break;
    default:
        break;
    }
}

void rtk_release_lanes(const joint_lanes *lanes, const rtk_allocator *allocator) {
    RELEASE_ALL(allocator, lanes->places.items, lanes->joints.items, lanes->turnings.items,
                lanes->figures.items, lanes->bodies.items, lanes->poses.items, lanes->members.items,
                lanes->turning_members.items, lanes->order.items, lanes->batches.items,
                lanes->velocity_bytes.items, lanes->row_bytes.items);
}
