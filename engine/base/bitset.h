/* Sets of slots, one bit each. A second level passes over the empty words, so that a few members
 * cost little to visit among a million slots. */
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
    uint64_t
        *summary;   /* a bit for each word that may not be zero; it follows the items in memory */
    uint32_t count; /* of words */
    uint32_t capacity;
} bitset;

/* The slow halves of the calls below. */
bool rtk_bitset_grow(bitset *set, const rtk_allocator *allocator, uint32_t words);
uint32_t rtk_bitset_next_from_word(const bitset *set, uint32_t first);
void rtk_bitset_clear(bitset *set);

static inline uint32_t words_for(uint32_t bits) {
    return (bits + WORD_BITS - 1) / WORD_BITS;
}

static inline bool bitset_reserve(bitset *set, const rtk_allocator *allocator, uint32_t slots) {
    uint32_t words = words_for(slots);
    if (words > set->capacity && !rtk_bitset_grow(set, allocator, words)) {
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
    set->summary[slot / WORD_BITS / WORD_BITS] |= bit_of(slot / WORD_BITS);
}

static inline void bitset_remove(bitset *set, uint32_t slot) {
    set->items[slot / WORD_BITS] &= ~bit_of(slot);
}

static inline void bitset_put(bitset *set, uint32_t slot, bool member) {
    if (member) {
        bitset_add(set, slot);
    } else {
        bitset_remove(set, slot);
    }
}

static inline void bitset_clear(bitset *set) {
    if (set->count == 1) {
        set->items[0] = 0;
    } else if (set->count > 1) {
        rtk_bitset_clear(set);
    }
}

/* The first member from `slot` on, or NO_SLOT. */
static inline uint32_t bitset_next(const bitset *set, uint32_t slot) {
    const uint32_t word = slot / WORD_BITS;
    const uint64_t rest = word < set->count ? set->items[word] >> slot % WORD_BITS : 0;
    if (rest != 0) {
        return slot + lowest_bit(rest);
    }
    return word + 1 < set->count ? rtk_bitset_next_from_word(set, word + 1) : NO_SLOT;
}

/* Slot order is not state: what the loop does must not depend on it. The set may change meanwhile.
 */
#define FOR_EACH_SLOT(slot, set)                                                                   \
    for (uint32_t slot = bitset_next((set), 0); (slot) != NO_SLOT;                                 \
         (slot) = bitset_next((set), (slot) + 1))

#endif
