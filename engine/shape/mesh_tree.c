/* Builds a mesh's tree from the top down. Each run of triangles is cut where the surface area
 * heuristic (MacDonald and Booth, 1990) says that searches will cost least. */
#include "engine/shape/mesh_tree.h"

#include <string.h>

#include <retick/mesh.h>

enum {
    NO_CELL = LAST_CELL + 1, /* as the low corner of a box, no search reaches it */
};

_Static_assert(LEAF_SIZE < 1 << LEAF_COUNT_BITS, "a leaf's count must fit");
_Static_assert(RTK_MAX_MESH_TRIANGLES <= (int64_t)LEAF_SIZE << 2 * MESH_TREE_DEPTH,
               "even cuts must be able to keep any tree within its depth");

static const grid_box no_box = {{NO_CELL, NO_CELL, NO_CELL}, {0, 0, 0}};

typedef struct run {
    uint32_t first;
    uint32_t end;
} run;

typedef struct tree_builder {
    const rtk_allocator *allocator;
    const grid_box *boxes;
    uint32_t *tail_areas; /* of the boxes from each one to the end of the run being cut */
    ARRAY(mesh_node) nodes;
} tree_builder;

static uint32_t length_of(run r) {
    return r.end - r.first;
}

static ALWAYS_INLINE void enclose(grid_box *outer, const grid_box *inner) {
    UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        outer->low[axis] = (int16_t)min32(outer->low[axis], inner->low[axis]);
        outer->high[axis] = (int16_t)max32(outer->high[axis], inner->high[axis]);
    }
}

/* Half of the surface area. */
static ALWAYS_INLINE uint32_t area_of(const grid_box *box) {
    uint32_t x = (uint32_t)(box->high[0] - box->low[0] + 1);
    uint32_t y = (uint32_t)(box->high[1] - box->low[1] + 1);
    uint32_t z = (uint32_t)(box->high[2] - box->low[2] + 1);
    return x * (y + z) + y * z;
}

/* The middle, unless another cut is better. */
static uint32_t best_cut(const tree_builder *builder, run r) {
    grid_box tail = no_box;
    for (uint32_t i = r.end - 1; i > r.first; i--) {
        enclose(&tail, &builder->boxes[i]);
        builder->tail_areas[i] = area_of(&tail);
    }
    const uint32_t middle = r.first + length_of(r) / 2;
    uint32_t best = middle;
    uint64_t least = UINT64_MAX;
    grid_box head = no_box;
    for (uint32_t cut = r.first + 1; cut < r.end; cut++) {
        enclose(&head, &builder->boxes[cut - 1]);
        uint64_t cost = (uint64_t)area_of(&head) * (cut - r.first) +
                        (uint64_t)builder->tail_areas[cut] * (r.end - cut);
        if (cost < least || (cost == least && cut == middle)) {
            least = cost;
            best = cut;
        }
    }
    return best;
}

static void cut_evenly(run whole, run parts[BRANCHES]) {
    for (uint32_t i = 0; i < BRANCHES; i++) {
        parts[i] = (run){whole.first + length_of(whole) * i / BRANCHES,
                         whole.first + length_of(whole) * (i + 1) / BRANCHES};
    }
}

/* Three times over, cuts the longest part in two. */
static void cut_by_area(const tree_builder *builder, run whole, run parts[BRANCHES]) {
    parts[0] = whole;
    for (uint32_t count = 1; count < BRANCHES; count++) {
        uint32_t longest = 0;
        for (uint32_t i = 1; i < count; i++) {
            longest = length_of(parts[i]) > length_of(parts[longest]) ? i : longest;
        }
        memmove(&parts[longest + 1], &parts[longest], (count - longest) * sizeof *parts);
        parts[longest].end = best_cut(builder, parts[longest]);
        parts[longest + 1].first = parts[longest].end;
    }
}

static void set_child(mesh_node *node, uint32_t lane, uint32_t child, const grid_box *box) {
    node->children[lane] = child;
    for (int axis = 0; axis < 3; axis++) {
        node->low[axis] |= (uint64_t)box->low[axis] << lane * LANE_BITS;
        node->high[axis] |= (uint64_t)box->high[axis] << lane * LANE_BITS;
    }
}

static uint32_t make_leaf(const tree_builder *builder, run r, grid_box *box) {
    for (uint32_t i = r.first; i < r.end; i++) {
        enclose(box, &builder->boxes[i]);
    }
    return length_of(r) > 0 ? r.first << LEAF_COUNT_BITS | length_of(r) : 0;
}

/* Appends a node and all below it, at most `levels` deep, and grows `box` around them. */
static bool add_node(tree_builder *builder, run whole, int levels, grid_box *box) {
    const uint32_t index = builder->nodes.count;
    if (!array_push(builder->allocator, &builder->nodes, (mesh_node){0})) {
        return false;
    }
    run parts[BRANCHES];
    uint64_t most_in_a_child = (uint64_t)LEAF_SIZE << 2 * (levels - 1);
    if (length_of(whole) <= BRANCHES * LEAF_SIZE || length_of(whole) > most_in_a_child) {
        cut_evenly(whole, parts);
    } else {
        cut_by_area(builder, whole, parts);
    }
    for (uint32_t lane = 0; lane < BRANCHES; lane++) {
        grid_box around = no_box;
        uint32_t child = builder->nodes.count << LEAF_COUNT_BITS;
        if (length_of(parts[lane]) <= LEAF_SIZE) {
            child = make_leaf(builder, parts[lane], &around);
        } else if (!add_node(builder, parts[lane], levels - 1, &around)) {
            return false;
        }
        set_child(&builder->nodes.items[index], lane, child, &around);
        enclose(box, &around);
    }
    return true;
}

/* The builder's array has room to spare, and is not aligned. */
static bool keep_nodes(const tree_builder *builder, mesh_tree *built) {
    const size_t size = builder->nodes.count * sizeof(mesh_node);
    uint8_t *memory = rtk_allocate(builder->allocator, size + CACHE_LINE, 1);
    if (memory == NULL) {
        return false;
    }
    uint8_t *start = memory + CACHE_LINE - (uintptr_t)memory % CACHE_LINE;
    *built = (mesh_tree){memcpy(start, builder->nodes.items, size), memory};
    return true;
}

bool rtk_mesh_tree_build(const rtk_allocator *allocator, const grid_box *boxes, uint32_t count,
                         mesh_tree *built) {
    tree_builder builder = {
        allocator, boxes, rtk_allocate(allocator, count, sizeof(uint32_t)), {NULL, 0, 0}};
    grid_box all = no_box;
    bool has_room = builder.tail_areas != NULL &&
                    add_node(&builder, (run){0, count}, MESH_TREE_DEPTH, &all) &&
                    keep_nodes(&builder, built);
    RELEASE_ALL(allocator, builder.tail_areas, builder.nodes.items);
    return has_room;
}
