/* Finding the leaves of a tree that a box overlaps or sweeps through. */
#include "engine/broadphase/tree_node.h"

enum {
    MOST_BREADTH = 128,
    QUEUE_SIZE = 256,
    LEAVES_AT_ONCE = 32,
};

_Static_assert(QUEUE_SIZE > MOST_BREADTH + MAX_HEIGHT + 2, "depth adds a node for each level");

/* The nodes that a query has yet to open, in a ring, and the leaves that it has yet to visit. */
typedef struct frontier {
    const tree_node *all;
    uint32_t first;
    uint32_t end;
    uint32_t leaf_count;
    uint32_t *nodes;
    uint32_t *leaves;
} frontier;

/* The child is written to both lists and the counts decide, since the tests defeat prediction. */
static ALWAYS_INLINE void try_child(frontier *ahead, const tree_node *node, uint32_t side,
                                    const bounds *wanted) {
    uint32_t child = node->children[side];
    uint32_t overlaps = bounds_overlap(&node->boxes[side], wanted);
    uint32_t is_leaf = node->heights[side] == 0;
    ahead->nodes[ahead->end % QUEUE_SIZE] = child;
    ahead->end += overlaps & ~is_leaf;
    prefetch(ahead->all + (size_t)child * (overlaps & ~is_leaf), 2);
    ahead->leaves[ahead->leaf_count] = child;
    ahead->leaf_count += overlaps & is_leaf;
}

/* Breadth first, so that no node waits for the one before, unless that would overfill the ring. */
static ALWAYS_INLINE uint32_t next_node(frontier *ahead) {
    bool has_room = ahead->end - ahead->first < MOST_BREADTH;
    return ahead->nodes[(has_room ? ahead->first++ : --ahead->end) % QUEUE_SIZE];
}

void rtk_tree_query(const tree *t, const bounds *box, tree_visitor *visit, void *context) {
    if (t->leaf_count == 0) {
        return;
    }
    const bounds wanted = *box;
    uint32_t nodes[QUEUE_SIZE];
    uint32_t leaves[LEAVES_AT_ONCE + 2];
    frontier ahead = {.all = t->nodes.items, .nodes = nodes, .leaves = leaves};
    try_child(&ahead, ahead.all, ROOT_SEAT, &wanted);
    do {
        while (ahead.first != ahead.end && ahead.leaf_count < LEAVES_AT_ONCE) {
            const tree_node *node = &ahead.all[next_node(&ahead)];
            try_child(&ahead, node, 0, &wanted);
            try_child(&ahead, node, 1, &wanted);
        }
        for (uint32_t i = 0; i < ahead.leaf_count; i++) {
            if (!visit(context, leaves[i])) {
                return;
            }
        }
        ahead.leaf_count = 0;
    } while (ahead.first != ahead.end);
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

/* A stack entry is a node, or a leaf with this bit set. */
#define LEAF_BIT (UINT32_C(1) << 31)

static uint32_t entry_of(const tree_node *node, uint32_t side) {
    return node->children[side] | (node->heights[side] == 0 ? LEAF_BIT : 0);
}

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
