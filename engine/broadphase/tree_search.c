/* Finding the leaves of a tree that a box overlaps or sweeps through. */
#include "engine/broadphase/tree_node.h"

/* A stack entry is a node, or a leaf with this bit set. */
#define LEAF_BIT (UINT32_C(1) << 31)

static uint32_t entry_of(const tree_node *node, uint32_t side) {
    return node->children[side] | (node->heights[side] == 0 ? LEAF_BIT : 0);
}

void rtk_tree_query(const tree *t, const bounds *box, tree_visitor *visit, void *context) {
    if (t->leaf_count == 0 || !bounds_overlap(&t->nodes.items[0].boxes[ROOT_SEAT], box)) {
        return;
    }
    const bounds wanted = *box;
    uint32_t stack[MAX_HEIGHT + 2];
    uint32_t count = 0;
    stack[count++] = entry_of(&t->nodes.items[0], ROOT_SEAT);
    while (count > 0) {
        uint32_t entry = stack[--count];
        if ((entry & LEAF_BIT) == 0) {
            /* Both are written and the count decides, since these tests defeat prediction. */
            const tree_node *node = &t->nodes.items[entry];
            stack[count] = entry_of(node, 0);
            count += bounds_overlap(&node->boxes[0], &wanted);
            stack[count] = entry_of(node, 1);
            count += bounds_overlap(&node->boxes[1], &wanted);
        } else if (!visit(context, entry & ~LEAF_BIT)) {
            return;
        }
    }
}

/* Progress along the axis of greatest travel, with SLOPE_BITS more fractional bits than bounds. */
typedef int64_t sweep_time;

enum {
    SLOPE_BITS = 16
};

typedef struct sweep_axis {
    int64_t low, high; /* of the swept box at the start */
    sweep_time slope;  /* for each step along this axis */
} sweep_axis;

typedef struct sweep {
    sweep_axis x, y, z;
    int64_t longest; /* travel on any axis */
    sweep_time limit;
} sweep;

typedef struct pending {
    sweep_time time;
    uint32_t entry;
} pending;

/* The slope is rounded, and finite even without travel. The padding makes up for both. */
static sweep_axis axis_of(int32_t low, int32_t high, int32_t travel, int64_t longest) {
    int64_t padding = 2 + (longest >> (SLOPE_BITS - 1));
    int64_t steps = max64(abs64(travel), (longest >> SLOPE_BITS) + 1);
    sweep_time slope = shift_up(longest, SLOPE_BITS) / steps;
    return (sweep_axis){low - padding, high + padding, travel < 0 ? -slope : slope};
}

static void set_limit(sweep *path, unit fraction) {
    path->limit = (path->longest * fraction) >> (UNIT_BITS - SLOPE_BITS);
}

static ALWAYS_INLINE void clip(const sweep_axis *axis, int32_t low, int32_t high, sweep_time *enter,
                               sweep_time *leave) {
    sweep_time at_low = (low - axis->high) * axis->slope;
    sweep_time at_high = (high - axis->low) * axis->slope;
    *enter = max64(*enter, min64(at_low, at_high));
    *leave = min64(*leave, max64(at_low, at_high));
}

/* When the sweep meets a child; INT64_MAX if not within its limit. */
static ALWAYS_INLINE pending meet(const sweep *path, const tree_node *node, uint32_t side) {
    const bounds *box = &node->boxes[side];
    sweep_time enter = 0;
    sweep_time leave = path->limit;
    clip(&path->x, box->low.x, box->high.x, &enter, &leave);
    clip(&path->y, box->low.y, box->high.y, &enter, &leave);
    clip(&path->z, box->low.z, box->high.z, &enter, &leave);
    return (pending){enter <= leave ? enter : INT64_MAX, entry_of(node, side)};
}

void rtk_tree_sweep(const tree *t, const bounds *box, vec3 travel, unit limit,
                    tree_sweep_visitor *visit, void *context) {
    if (t->leaf_count == 0) {
        return;
    }
    int64_t longest = max64(fine3_largest(vec3_widen(travel)), 1);
    sweep path = {axis_of(box->low.x, box->high.x, travel.x, longest),
                  axis_of(box->low.y, box->high.y, travel.y, longest),
                  axis_of(box->low.z, box->high.z, travel.z, longest), longest, 0};
    set_limit(&path, limit);
    pending stack[MAX_HEIGHT + 2];
    uint32_t count = 0;
    stack[count++] = meet(&path, &t->nodes.items[0], ROOT_SEAT);
    while (count > 0) {
        pending next = stack[--count];
        while (next.time <= path.limit && (next.entry & LEAF_BIT) == 0) {
            pending first = meet(&path, &t->nodes.items[next.entry], 0);
            pending second = meet(&path, &t->nodes.items[next.entry], 1);
            next = second.time < first.time ? second : first;
            stack[count] = second.time < first.time ? first : second;
            count += stack[count].time <= path.limit;
        }
        if (next.time <= path.limit) {
            set_limit(&path, visit(context, next.entry & ~LEAF_BIT));
        }
    }
}
