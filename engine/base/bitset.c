#include "engine/base/bitset.h"

#include <string.h>

bool rtk_bitset_grow(bitset *set, const rtk_allocator *allocator, uint32_t words) {
    const uint32_t capacity = words + words / 2;
    uint64_t *items = rtk_allocate(allocator, capacity + words_for(capacity), sizeof *items);
    if (items == NULL) {
        return false;
    }
    if (set->items != NULL) {
        memcpy(items, set->items, set->count * sizeof *items);
        memcpy(items + capacity, set->summary, words_for(set->count) * sizeof *items);
    }
    rtk_release(allocator, set->items);
    *set = (bitset){items, items + capacity, set->count, capacity};
    return true;
}

uint32_t rtk_bitset_next_from_word(const bitset *set, uint32_t first) {
    uint64_t wanted = ~(bit_of(first) - 1);
    for (uint32_t i = first / WORD_BITS; i < words_for(set->count); i++) {
        for (uint64_t used = set->summary[i] & wanted; used != 0; used &= used - 1) {
            const uint32_t word = i * WORD_BITS + lowest_bit(used);
            if (set->items[word] != 0) {
                return word * WORD_BITS + lowest_bit(set->items[word]);
            }
        }
        wanted = UINT64_MAX;
    }
    return NO_SLOT;
}

void rtk_bitset_clear(bitset *set) {
    for (uint32_t i = 0; i < words_for(set->count); i++) {
        for (uint64_t used = set->summary[i]; used != 0; used &= used - 1) {
            set->items[i * WORD_BITS + lowest_bit(used)] = 0;
        }
        set->summary[i] = 0;
    }
}
