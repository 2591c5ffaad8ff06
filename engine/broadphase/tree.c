/* Changing a tree. A leaf goes where it adds the least surface area, and on the way back up each
 * node trades a child for a grandchild if that saves more (Kensler, "Tree Rotations for Improving
 * Bounding Volume Hierarchies"). */
#include "engine/broadphase/tree_node.h"

#include <string.h>

/* A leaf or a node, as its parent sees it. */
typedef struct subtree {
    bounds box;
    uint32_t index;
    uint16_t height;
} subtree;

static tree_node *parent_of(const tree *t, tree_seat seat) {
    return &t->nodes.items[seat / 2];
}

static const bounds *box_at(const tree *t, tree_seat seat) {
    return &parent_of(t, seat)->boxes[seat % 2];
}

static uint16_t height_at(const tree *t, tree_seat seat) {
    return parent_of(t, seat)->heights[seat % 2];
}

static uint32_t index_at(const tree *t, tree_seat seat) {
    return parent_of(t, seat)->children[seat % 2];
}

static subtree subtree_at(const tree *t, tree_seat seat) {
    return (subtree){*box_at(t, seat), index_at(t, seat), height_at(t, seat)};
}

static void hang(tree *t, tree_seat seat, const subtree *child) {
    tree_node *parent = parent_of(t, seat);
    parent->boxes[seat % 2] = child->box;
    parent->children[seat % 2] = child->index;
    parent->heights[seat % 2] = child->height;
    if (child->height == 0) {
        t->leaf_seats.items[child->index] = seat;
    } else {
        t->nodes.items[child->index].seat = seat;
    }
}

/* Coarse enough that four areas of any size can be summed. */
static uint64_t span(int32_t low, int32_t high) {
    return ((uint32_t)high - (uint32_t)low) >> 2;
}

static ALWAYS_INLINE uint64_t area_of(const bounds *box) {
    uint64_t x = span(box->low.x, box->high.x);
    uint64_t y = span(box->low.y, box->high.y);
    uint64_t z = span(box->low.z, box->high.z);
    return x * (y + z) + y * z;
}

static ALWAYS_INLINE uint64_t joint_area(const bounds *a, const bounds *b) {
    bounds both = bounds_union(a, b);
    return area_of(&both);
}

static uint16_t height_of(const tree_node *node) {
    return (uint16_t)(max32(node->heights[0], node->heights[1]) + 1);
}

/* Brings what a node's parent knows of it up to date. False if it already was. */
static bool refit(tree *t, uint32_t index) {
    const tree_node *node = &t->nodes.items[index];
    tree_node *parent = parent_of(t, node->seat);
    uint32_t side = node->seat % 2;
    bounds box = bounds_union(&node->boxes[0], &node->boxes[1]);
    uint16_t height = height_of(node);
    const bounds *old = &parent->boxes[side];
    bool same =
        height == parent->heights[side] && bounds_contain(old, &box) && bounds_contain(&box, old);
    parent->boxes[side] = box;
    parent->heights[side] = height;
    return !same;
}

/* Trades a grandchild for its parent's sibling. */
static void promote(tree *t, tree_seat grandchild) {
    tree_seat uncle = parent_of(t, grandchild)->seat ^ 1U;
    subtree rising = subtree_at(t, grandchild);
    subtree sinking = subtree_at(t, uncle);
    hang(t, uncle, &rising);
    hang(t, grandchild, &sinking);
    refit(t, grandchild / 2);
}

/* The grandchild whose promotion saves the most area, or NO_SEAT. */
static tree_seat best_promotion(const tree *t, const tree_node *node) {
    tree_seat best = NO_SEAT;
    int64_t best_saving = 0;
    for (uint32_t side = 0; side < 2; side++) {
        if (node->heights[side] == 0) {
            continue;
        }
        const tree_node *child = &t->nodes.items[node->children[side]];
        int64_t area = (int64_t)area_of(&node->boxes[side]);
        for (uint32_t rising = 0; rising < 2; rising++) {
            int64_t saving =
                area - (int64_t)joint_area(&node->boxes[side ^ 1U], &child->boxes[rising ^ 1U]);
            best = saving > best_saving ? 2 * node->children[side] + rising : best;
            best_saving = max64(saving, best_saving);
        }
    }
    return best;
}

static uint32_t taller_side(const tree_node *node) {
    return node->heights[1] > node->heights[0] ? 1 : 0;
}

static void balance(tree *t, uint32_t index) {
    const tree_node *node = &t->nodes.items[index];
    while (height_of(node) > FREE_HEIGHT && !within(node->heights[0] - node->heights[1], -1, 1)) {
        uint32_t child = node->children[taller_side(node)];
        promote(t, 2 * child + taller_side(&t->nodes.items[child]));
        balance(t, child);
        refit(t, child);
    }
}

/* Repairs a node whose children changed, and its ancestors as far as they can tell. */
static void repair(tree *t, uint32_t index) {
    while (index != 0) {
        const tree_node *node = &t->nodes.items[index];
        tree_seat rising = height_of(node) < FREE_HEIGHT ? best_promotion(t, node) : NO_SEAT;
        if (rising != NO_SEAT) {
            promote(t, rising);
        } else {
            balance(t, index);
        }
        index = refit(t, index) ? node->seat / 2 : 0;
    }
}

/* Follows the children that grow least, and returns the cheapest sibling for `box` on that path. */
static tree_seat find_sibling(const tree *t, tree_seat seat, const bounds *box) {
    uint64_t own_area = area_of(box);
    uint64_t best_cost = joint_area(box_at(t, seat), box);
    uint64_t inherited = best_cost - area_of(box_at(t, seat));
    tree_seat best = seat;
    while (height_at(t, seat) > 0 && inherited + own_area <= best_cost) {
        tree_seat first = 2 * index_at(t, seat);
        const tree_node *node = parent_of(t, first);
        uint64_t joined[2];
        uint64_t growth[2];
        uint64_t bound[2]; /* on the cost of going that way */
        for (uint32_t side = 0; side < 2; side++) {
            joined[side] = joint_area(&node->boxes[side], box);
            growth[side] = joined[side] - area_of(&node->boxes[side]);
            bound[side] = node->heights[side] == 0 ? joined[side] : growth[side] + own_area;
        }
        uint32_t side = bound[1] < bound[0] ? 1 : 0;
        if (bound[0] == bound[1]) {
            side = joined[0] == joined[1] ? taller_side(node) ^ 1U : joined[1] < joined[0];
        }
        seat = first + side;
        if (inherited + joined[side] <= best_cost) {
            best_cost = inherited + joined[side];
            best = seat;
        }
        inherited += growth[side];
    }
    return best;
}

static uint32_t take_node(tree *t) {
    uint32_t index = t->first_free;
    if (index == 0) {
        return ++t->nodes.count;
    }
    t->first_free = t->nodes.items[index].seat;
    return index;
}

static void insert_below(tree *t, tree_seat start, const subtree *leaf) {
    if (t->leaf_count++ == 0) {
        hang(t, ROOT_SEAT, leaf);
        return;
    }
    tree_seat seat = find_sibling(t, start, &leaf->box);
    subtree sibling = subtree_at(t, seat);
    uint32_t index = take_node(t);
    hang(t, 2 * index, &sibling);
    hang(t, 2 * index + 1, leaf);
    parent_of(t, seat)->children[seat % 2] = index;
    parent_of(t, seat)->heights[seat % 2] = UINT16_MAX; /* so that the repair goes on upward */
    t->nodes.items[index].seat = seat;
    repair(t, index);
}

/* Returns the node that lost a grandchild, or 0. */
static uint32_t detach(tree *t, uint32_t leaf) {
    tree_seat seat = t->leaf_seats.items[leaf];
    t->leaf_seats.items[leaf] = NO_SEAT;
    t->leaf_count--;
    if (seat == ROOT_SEAT) {
        return 0;
    }
    tree_node *parent = parent_of(t, seat);
    tree_seat vacant = parent->seat;
    subtree sibling = subtree_at(t, seat ^ 1U);
    hang(t, vacant, &sibling);
    parent->seat = t->first_free;
    t->first_free = seat / 2;
    repair(t, vacant / 2);
    return vacant / 2;
}

/* The seat of the lowest node, from this one up, that holds the box; else the root's. */
static tree_seat enclosing_seat(const tree *t, uint32_t index, const bounds *box) {
    tree_seat seat = index == 0 ? ROOT_SEAT : t->nodes.items[index].seat;
    while (seat != ROOT_SEAT && !bounds_contain(box_at(t, seat), box)) {
        seat = parent_of(t, seat)->seat;
    }
    return seat;
}

bool rtk_tree_reserve(tree *t, const rtk_allocator *allocator, uint32_t leaf_count) {
    /* n leaves need n - 1 nodes, and node 0. */
    return leaf_count <= MAX_LEAVES && array_reserve(allocator, &t->nodes, leaf_count) &&
           array_reserve(allocator, &t->leaf_seats, leaf_count);
}

void rtk_tree_release(tree *t, const rtk_allocator *allocator) {
    rtk_release(allocator, t->nodes.items);
    rtk_release(allocator, t->leaf_seats.items);
    memset(t, 0, sizeof *t);
}

void rtk_tree_place(tree *t, uint32_t leaf, const bounds *box) {
    subtree placed = {*box, leaf, 0};
    /* Most moves are short, so the search starts near the old place. */
    uint32_t nearby = t->leaf_seats.items[leaf] != NO_SEAT ? detach(t, leaf) : 0;
    insert_below(t, enclosing_seat(t, nearby, box), &placed);
}

void rtk_tree_remove(tree *t, uint32_t leaf) {
    detach(t, leaf);
}
