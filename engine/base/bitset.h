/* Sets of slots, one bit each. */
#ifndef RETICK_ENGINE_BASE_BITSET_H
#define RETICK_ENGINE_BASE_BITSET_H

#include "engine/base/memory.h"
#include "fixed/arith.h"

#define NO_SLOT UINT32_MAX

enum {
    WORD_BITS = 64
};

typedef struct bitset {
    uint64_t *items;
    uint32_t count; /* the words up to the highest one that was ever used */
    uint32_t capacity;
} bitset;

static inline bool bitset_reserve(bitset *set, const rtk_allocator *allocator, uint32_t slots) {
    uint32_t words = (slots + WORD_BITS - 1) / WORD_BITS;
    if (!array_reserve(allocator, set, words)) {
        return false;
    }
    set->count = words > set->count ? words : set->count;
    return true;
}

static inline uint64_t bit_of(uint32_t slot) {
    return UINT64_C(1) << (slot % WORD_BITS);
}

static inline bool bitset_has(const bitset *set, uint32_t slot) {
    return (set->items[slot / WORD_BITS] & bit_of(slot)) != 0;
}

static inline void bitset_add(bitset *set, uint32_t slot) {
    set->items[slot / WORD_BITS] |= bit_of(slot);
}

static inline void bitset_remove(bitset *set, uint32_t slot) {
    set->items[slot / WORD_BITS] &= ~bit_of(slot);
}

static inline void bitset_put(bitset *set, uint32_t slot, bool member) {
    uint64_t *word = &set->items[slot / WORD_BITS];
    *word = (*word & ~bit_of(slot)) | (member ? bit_of(slot) : 0);
}

static inline void bitset_clear(bitset *set) {
    for (uint32_t i = 0; i < set->count; i++) {
        set->items[i] = 0;
    }
}

/* The first member from `slot` on, or NO_SLOT. */
static inline uint32_t bitset_next(const bitset *set, uint32_t slot) {
    uint64_t wanted = ~(bit_of(slot) - 1);
    for (uint32_t i = slot / WORD_BITS; i < set->count; i++) {
        if ((set->items[i] & wanted) != 0) {
            return i * WORD_BITS + lowest_bit(set->items[i] & wanted);
        }
        wanted = UINT64_MAX;
    }
    return NO_SLOT;
}

/* Slot order is not state: what the loop does must not depend on it. The set may change meanwhile.
 */
#define FOR_EACH_SLOT(slot, set)                                                                   \
    for (uint32_t slot = bitset_next((set), 0); (slot) != NO_SLOT;                                 \
         (slot) = bitset_next((set), (slot) + 1))

#endif
