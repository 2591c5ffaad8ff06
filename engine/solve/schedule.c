/* Colours contacts greedily, in id order, so that an island's colours depend on it alone. */
#include <string.h>

#include "engine/solve/solver.h"

/* Within a colour, contacts with more points come first, so that a batch wastes little. */
enum {
    SIZE_CLASSES = 3,
    BUCKETS = COLORS * SIZE_CLASSES,
};

enum {
    CACHED_ROW_BYTES = 1 << 20,
    CACHED_CONTACTS = 4096,
};

#define DYNAMIC_MASK ((UINT32_C(1) << DYNAMIC_COLORS) - 1)

static uint32_t take_color(uint32_t *used, const constraint *member) {
    bool dynamic = (member->needs & NEEDS_DYNAMIC_B) != 0;
    uint32_t *of_a = &used[member->body_a];
    uint32_t *of_b = dynamic ? &used[member->body_b] : of_a;
    uint32_t unused = ~(*of_a | *of_b) & (dynamic ? DYNAMIC_MASK : ~DYNAMIC_MASK);
    uint32_t bit = unused & (0 - unused);
    *of_a |= bit;
    *of_b |= bit;
    return unused != 0 ? 1 + lowest_bit(unused) : SERIAL_COLOR;
}

/* Fills in each constraint's bucket, and counts them. Returns the colours in use, one bit each. */
static uint64_t assign_buckets(solver *s, uint32_t sizes[BUCKETS]) {
    static const uint8_t class_of[MAX_POINTS + 1] = {0, 2, 1, 0, 0};
    uint64_t in_use = 0;
    memset(s->colors.items, 0, s->body_count * sizeof *s->colors.items);
    for (uint32_t i = 0; i < s->constraints.count; i++) {
        const constraint *member = s->constraints.items[i];
        uint32_t color = take_color(s->colors.items, member);
        uint32_t bucket =
            color == SERIAL_COLOR ? 0 : color * SIZE_CLASSES + class_of[member->points];
        s->buckets.items[i] = (uint8_t)bucket;
        sizes[bucket]++;
        in_use |= UINT64_C(1) << color;
    }
    return in_use;
}

static bool has_several_colors(uint32_t used) {
    return (used & (used - 1) & DYNAMIC_MASK) != 0;
}

/* A body's colours count its dynamic contacts. */
static void mark_buried(solver *s) {
    for (uint32_t i = 0; i < s->constraints.count; i++) {
        constraint *c = s->constraints.items[i];
        if (c->in_pile && !c->bounces) {
            c->buried =
                has_several_colors(s->colors.items[c->body_a]) &&
                (c->body_b == GROUND_BODY || has_several_colors(s->colors.items[c->body_b]));
        }
    }
}

/* Turns each size of the colours in use into where that bucket ends. */
static void sort_by_bucket(solver *s, uint64_t in_use, uint32_t sizes[BUCKETS]) {
    uint32_t begin = 0;
    for (; in_use != 0; in_use &= in_use - 1) {
        uint32_t first = lowest_bit(in_use) * SIZE_CLASSES;
        for (uint32_t bucket = first; bucket < first + SIZE_CLASSES; bucket++) {
            uint32_t size = sizes[bucket];
            sizes[bucket] = begin;
            begin += size;
        }
    }
    for (uint32_t i = 0; i < s->constraints.count; i++) {
        s->by_color.items[sizes[s->buckets.items[i]]++] = s->constraints.items[i];
    }
}

static batch_plan plan_batch(constraint *const *members, uint32_t count) {
    uint8_t points = members[0]->points;
    batch_plan plan = {members, 0, (uint8_t)count, points > 2 ? MAX_POINTS : points, 0};
    for (uint32_t i = 0; i < count; i++) {
        plan.needs |= members[i]->needs;
    }
    return plan;
}

/* Returns the bytes of rows, rounded up to BATCH_ALIGNMENT, that the plans take in all. */
static uint64_t plan_color(solver *s, uint32_t color, uint32_t begin, uint32_t end,
                           uint64_t bytes) {
    const kernels *kernel_set = color == SERIAL_COLOR ? &rtk_scalar_kernels : s->kernel_set;
    for (uint32_t first = begin; first < end; first += kernel_set->lanes) {
        uint32_t count = (uint32_t)min64(end - first, kernel_set->lanes);
        batch_plan plan = plan_batch(s->by_color.items + first, count);
        plan.rows = (uint32_t)(bytes / BATCH_ALIGNMENT);
        bytes += kernel_set->rows_size(plan.points, plan.needs) + BATCH_ALIGNMENT - 1;
        bytes -= bytes % BATCH_ALIGNMENT;
        array_append(&s->all.plans, plan);
        s->overlaps.any |= (plan.needs & NEEDS_PARTING) != 0;
    }
    s->all.color_end[color] = s->all.plans.count;
    return bytes;
}

static uint64_t plan_colors(solver *s, uint64_t in_use, const uint32_t ends[BUCKETS]) {
    s->all.plans.count = 0;
    memset(s->all.color_end, 0, sizeof s->all.color_end);
    uint64_t bytes = 0;
    uint32_t begin = 0;
    for (; in_use != 0; in_use &= in_use - 1) {
        uint32_t color = lowest_bit(in_use);
        uint32_t end = ends[(color + 1) * SIZE_CLASSES - 1];
        bytes = plan_color(s, color, begin, end, bytes);
        begin = end;
    }
    return bytes;
}

bool rtk_solver_schedule(solver *s, const rtk_allocator *allocator) {
    s->jointed.contacts = s->constraints.items;
    s->jointed.contact_count = s->constraints.count;
    if (!rtk_joints_schedule(&s->jointed, allocator, s->body_count)) {
        return false;
    }
    uint32_t count = s->constraints.count;
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): it is an array of pointers. */
    if (!array_reserve(allocator, &s->by_color, count) ||
        !array_reserve(allocator, &s->buckets, count) ||
        !array_reserve(allocator, &s->colors, s->body_count)) {
        return false;
    }
    uint32_t ends[BUCKETS] = {0};
    uint64_t in_use = assign_buckets(s, ends);
    if (s->has_large_island) {
        mark_buried(s);
    }
    rtk_mark_lane_contacts(&s->jointed);
    sort_by_bucket(s, in_use, ends);
    uint32_t most_plans = ends[0] + count / s->kernel_set->lanes + COLORS;
    if (!array_reserve(allocator, &s->all.plans, most_plans)) {
        return false;
    }
    uint64_t bytes = plan_colors(s, in_use, ends);
    s->context.cold_rows = bytes > CACHED_ROW_BYTES;
    s->context.cold_records = count > CACHED_CONTACTS;
    s->context.rows =
        bytes < INT32_MAX ? rtk_aligned_room(&s->row_bytes, allocator, (size_t)bytes) : NULL;
    return s->context.rows != NULL;
}
