/* The order of a mesh's triangles: by extended Morton codes (Vinkler, Bittner and Havran, 2017).
 * A code has a digit for each level of an octree, which says in which octant a box's middle lies,
 * and before that whether the box is small enough for one. So a large triangle does not end up
 * among small ones, whose boxes in the tree it would swell. */
#include "engine/base/sort.h"
#include "engine/shape/mesh_tree.h"

enum {
    CODE_BITS = 4 * GRID_BITS,
    RADIX_BITS = 10,
    RADIX = 1 << RADIX_BITS,
};

_Static_assert(CODE_BITS % (2 * RADIX_BITS) == 0, "the sort must end in the array it began in");

/* Moves bit i of a 16-bit number to bit 4i. */
static uint64_t spread_bits(uint64_t bits) {
    bits = (bits | bits << 24) & UINT64_C(0x000000ff000000ff);
    bits = (bits | bits << 12) & UINT64_C(0x000f000f000f000f);
    bits = (bits | bits << 6) & UINT64_C(0x0303030303030303);
    return (bits | bits << 3) & UINT64_C(0x1111111111111111);
}

static uint64_t code_of(const grid_box *box) {
    uint64_t code = 0;
    int32_t size = 0;
    for (int axis = 0; axis < 3; axis++) {
        code = code << 1 | spread_bits((uint64_t)(box->low[axis] + box->high[axis]) / 2);
        size = max32(size, box->high[axis] - box->low[axis]);
    }
    uint64_t levels_that_fit =
        (UINT64_C(1) << GRID_BITS) - (UINT64_C(1) << bit_length((uint64_t)size));
    return code | spread_bits(levels_that_fit) << 3;
}

/* One pass of a radix sort. It is stable. */
static void sort_by_digit(const keyed_slot *from, keyed_slot *to, uint32_t count, int shift) {
    uint32_t places[RADIX] = {0};
    for (uint32_t i = 0; i < count; i++) {
        places[(from[i].key >> shift) % RADIX]++;
    }
    uint32_t before = 0;
    for (uint32_t digit = 0; digit < RADIX; digit++) {
        before += places[digit];
        places[digit] = before - places[digit];
    }
    for (uint32_t i = 0; i < count; i++) {
        to[places[(from[i].key >> shift) % RADIX]++] = from[i];
    }
}

bool rtk_order_for_tree(const rtk_allocator *allocator, const grid_box *boxes, uint32_t count,
                        uint32_t *order) {
    keyed_slot *items = rtk_allocate(allocator, count, 2 * sizeof *items);
    if (items == NULL) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        items[i] = (keyed_slot){code_of(&boxes[i]), i};
    }
    for (int shift = 0; shift < CODE_BITS; shift += 2 * RADIX_BITS) {
        sort_by_digit(items, items + count, count, shift);
        sort_by_digit(items + count, items, count, shift + RADIX_BITS);
    }
    for (uint32_t i = 0; i < count; i++) {
        order[i] = items[i].slot;
    }
    rtk_release(allocator, items);
    return true;
}
