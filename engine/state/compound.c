/* The tree is built from the top down: each node halves its shapes along the axis on which their
 * centres are spread the widest. A body of n shapes has n - 1 nodes, and the root is the first. */
#include "engine/state/compound.h"

#include "engine/base/bitset.h"
#include "engine/base/sort.h"
#include "engine/base/triple.h"

enum {
    FIRST_NODE = RTK_MAX_SHAPES, /* a child is a shape, or this plus the index of a node */
    MOST_LEVELS = 9,
    COARSE_BOX_BITS = 14, /* and room to round outward */

    /* What rounding can add to twice a length of bounds, and the share that it can add to any. */
    POSE_SLACK = 8,
    POSE_SLACK_BITS = 23,
};

_Static_assert(RTK_MAX_SHAPES < 1 << MOST_LEVELS, "a search must have room for its stack");

static const coarse_box *box_of(const body_record *body, uint32_t child) {
    return child < FIRST_NODE ? &body->shapes[child].cache.leaf
                              : &body->shapes[child - FIRST_NODE].cache.node.box;
}

static bounds widened(const body_record *body, const coarse_box *box) {
    const int32_t step = 1 << body->cache.tree_shift;
    return (bounds){{box->low[0] * step, box->low[1] * step, box->low[2] * step},
                    {box->high[0] * step, box->high[1] * step, box->high[2] * step}};
}

static coarse_box coarsened(const bounds *box, int shift) {
    const int32_t up = (1 << shift) - 1;
    return (coarse_box){{(int16_t)(box->low.x >> shift), (int16_t)(box->low.y >> shift),
                         (int16_t)(box->low.z >> shift)},
                        {(int16_t)((box->high.x + up) >> shift),
                         (int16_t)((box->high.y + up) >> shift),
                         (int16_t)((box->high.z + up) >> shift)}};
}

static bounds exact_leaf(const body_record *body, const shape_record *shape) {
    if (shape->kind == RTK_SHAPE_NONE) {
        return (bounds){{0, 0, 0}, {0, 0, 0}};
    }
    motion_record at_rest = {.cache.axes = mat3_from_quat(body->cache.axes),
                             .rotation = body->cache.axes};
    solid placed = solid_of(shape, &at_rest);
    return solid_bounds(&placed);
}

static void make_leaves(body_record *body) {
    bounds exact[RTK_MAX_SHAPES];
    int64_t reach = 0;
    for (uint32_t i = 0; i < body->shape_count; i++) {
        exact[i] = exact_leaf(body, &body->shapes[i]);
        reach = max64(reach, max64(fine3_largest(vec3_widen(exact[i].low)),
                                   fine3_largest(vec3_widen(exact[i].high))));
    }
    body->cache.tree_shift = (uint8_t)excess_bits(reach, COARSE_BOX_BITS);
    for (uint32_t i = 0; i < body->shape_count; i++) {
        body->shapes[i].cache.leaf = coarsened(&exact[i], body->cache.tree_shift);
    }
}

static int32_t twice_center(const body_record *body, uint32_t shape, int axis) {
    return box_of(body, shape)->low[axis] + box_of(body, shape)->high[axis];
}

static int widest_axis(const body_record *body, const keyed_slot *shapes, uint32_t count) {
    triple spread;
    for (int axis = 0; axis < 3; axis++) {
        int32_t least = INT32_MAX;
        int32_t most = INT32_MIN;
        for (uint32_t i = 0; i < count; i++) {
            least = min32(least, twice_center(body, shapes[i].slot, axis));
            most = max32(most, twice_center(body, shapes[i].slot, axis));
        }
        spread.at[axis] = (int64_t)most - least;
    }
    return triple_main_axis(spread);
}

/* Takes the nodes from `index` on, and returns the child that holds the shapes. */
static uint16_t build(body_record *body, keyed_slot *shapes, uint32_t count, uint32_t index) {
    if (count == 1) {
        return (uint16_t)shapes[0].slot;
    }
    const int axis = widest_axis(body, shapes, count);
    for (keyed_slot *shape = shapes; shape < shapes + count; shape++) {
        int64_t place = (int64_t)twice_center(body, shape->slot, axis) - INT32_MIN;
        shape->key = (uint64_t)place * RTK_MAX_SHAPES + shape->slot;
    }
    rtk_sort_keyed(shapes, count);

    const uint32_t half = count / 2;
    shape_node *node = &body->shapes[index].cache.node;
    node->children[0] = build(body, shapes, half, index + 1);
    node->children[1] = build(body, shapes + half, count - half, index + half);
    const coarse_box *first = box_of(body, node->children[0]);
    const coarse_box *second = box_of(body, node->children[1]);
    for (int i = 0; i < 3; i++) {
        node->box.low[i] = (int16_t)min32(first->low[i], second->low[i]);
        node->box.high[i] = (int16_t)max32(first->high[i], second->high[i]);
    }
    return (uint16_t)(FIRST_NODE + index);
}

void rtk_build_shape_tree(body_record *body) {
    if (!is_compound(body)) {
        return;
    }
    make_leaves(body);
    keyed_slot shapes[RTK_MAX_SHAPES];
    for (uint32_t i = 0; i < body->shape_count; i++) {
        shapes[i].slot = i;
    }
    build(body, shapes, body->shape_count, 0);
}

bounds rtk_bounds_of_tree(const body_record *body) {
    return widened(body, box_of(body, FIRST_NODE));
}

bounds rtk_bounds_of_leaf(const body_record *body, uint32_t shape) {
    return widened(body, box_of(body, shape));
}

tree_pose rtk_tree_pose(const body_record *body, const motion_record *motion) {
    if (quat_is_identity(body->cache.axes)) {
        return (tree_pose){motion->center, motion->cache.axes};
    }
    rtk_fine_quat rotation = quat_multiply(motion->rotation, quat_conjugate(body->cache.axes));
    return (tree_pose){motion->center, mat3_from_quat(rotation)};
}

tree_pose rtk_inverse_pose(const tree_pose *pose) {
    return (tree_pose){fine3_negate(fine3_to_local(&pose->axes, pose->origin)),
                       mat3_transpose(&pose->axes)};
}

/* Arvo's method, on twice the centre and twice the half extents. */
bounds rtk_posed_bounds(const tree_pose *pose, const bounds *box) {
    const mat3 *axes = &pose->axes;
    const mat3 spread = mat3_abs(axes);
    vec3 size = mat3_to_world(&spread, vec3_sub(box->high, box->low));
    vec3 center =
        vec3_add(mat3_to_world(axes, vec3_add(box->low, box->high)),
                 fine3_truncate(fine3_shift_down(pose->origin, FINE_BITS - BOUNDS_BITS - 1)));
    int32_t slack = POSE_SLACK + ((size.x | size.y | size.z) >> POSE_SLACK_BITS) +
                    (int32_t)(fine3_largest(vec3_widen(center)) >> POSE_SLACK_BITS);
    size = vec3_add(size, (vec3){slack, slack, slack});
    return (bounds){vec3_scale(vec3_sub(center, size), 1, 1),
                    vec3_scale(vec3_add(center, size), 1, 1)};
}

/* A box that travels, in the tree's own steps. */
typedef struct probe {
    triple low; /* of the whole sweep */
    triple high;
    triple size; /* of the box */
    triple travel;
    bool is_long; /* so that its bounds say little */
} probe;

static probe probe_of(const bounds *box, vec3 travel, int shift) {
    const int64_t rounding = 4;
    const bounds swept = bounds_sweep(box, 0, travel);
    probe made = {triple_from_fine(vec3_widen(swept.low), shift),
                  triple_negate(triple_from_fine(vec3_widen(vec3_negate(swept.high)), shift)),
                  triple_from_fine(vec3_widen(vec3_sub(box->high, box->low)), shift),
                  triple_from_fine(vec3_widen(travel), shift), false};
    made.size = triple_add(made.size, (triple){{rounding, rounding, rounding}});
    made.is_long = triple_largest(made.travel) > triple_largest(made.size);
    return made;
}

/* The separating axis test, on the three axes that are square to the travel and to an edge. */
static bool passes_by(const probe *p, const coarse_box *box) {
    triple apart;
    triple sizes;
    for (int axis = 0; axis < 3; axis++) {
        apart.at[axis] = p->low.at[axis] + p->high.at[axis] - box->low[axis] - box->high[axis];
        sizes.at[axis] = p->size.at[axis] + box->high[axis] - box->low[axis];
    }
    const int64_t *along = p->travel.at;
    bool passes = false;
    UNROLLED
    for (int u = 0; u < 3; u++) {
        const int v = next_axis(u);
        passes |= abs64(apart.at[u] * along[v] - apart.at[v] * along[u]) >
                  sizes.at[u] * abs64(along[v]) + sizes.at[v] * abs64(along[u]);
    }
    return passes;
}

static ALWAYS_INLINE bool meets(const probe *p, const coarse_box *box) {
    bool overlaps = true;
    UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        overlaps &= (p->low.at[axis] <= box->high[axis]) & (box->low[axis] <= p->high.at[axis]);
    }
    return overlaps && !(p->is_long && passes_by(p, box));
}

void rtk_search_shape_tree(const body_record *body, const bounds *box, vec3 travel,
                           shape_list *found) {
    const probe p = probe_of(box, travel, body->cache.tree_shift);
    uint64_t met[RTK_MAX_SHAPES / WORD_BITS] = {0};
    uint16_t stack[MOST_LEVELS + 1] = {FIRST_NODE};
    for (uint32_t height = 1; height > 0;) {
        const uint32_t child = stack[--height];
        if (!meets(&p, box_of(body, child))) {
            continue;
        }
        if (child < FIRST_NODE) {
            met[child / WORD_BITS] |= bit_of(child);
        } else {
            const shape_node *node = &body->shapes[child - FIRST_NODE].cache.node;
            stack[height++] = node->children[0];
            stack[height++] = node->children[1];
        }
    }
    found->count = 0;
    for (uint32_t word = 0; word < COUNT_OF(met); word++) {
        for (uint64_t bits = met[word]; bits != 0; bits &= bits - 1) {
            found->items[found->count++] = (uint8_t)(word * WORD_BITS + lowest_bit(bits));
        }
    }
}

void rtk_search_compound(const body_record *body, const motion_record *motion, const bounds *box,
                         vec3 travel, shape_list *found) {
    tree_pose pose = rtk_tree_pose(body, motion);
    pose = rtk_inverse_pose(&pose);
    bounds local = rtk_posed_bounds(&pose, box);
    rtk_search_shape_tree(body, &local, mat3_to_world(&pose.axes, travel), found);
}
