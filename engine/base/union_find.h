/* Disjoint sets of numbers, as an array of parents. A number that is alone is its own parent. The
 * root of a set is always its least number, so it does not depend on the order of the unions. */
#ifndef RETICK_ENGINE_BASE_UNION_FIND_H
#define RETICK_ENGINE_BASE_UNION_FIND_H

#include <stdint.h>

static inline uint32_t find_root(uint32_t *parents, uint32_t item) {
    while (parents[item] != item) {
        parents[item] = parents[parents[item]];
        item = parents[item];
    }
    return item;
}

/* Returns the root of the union. */
static inline uint32_t unite_roots(uint32_t *parents, uint32_t a, uint32_t b) {
    uint32_t root = a > b ? b : a;
    parents[a > b ? a : b] = root;
    return root;
}

static inline void unite_sets(uint32_t *parents, uint32_t a, uint32_t b) {
    uint32_t root = find_root(parents, a);
    unite_roots(parents, root, find_root(parents, b));
}

#endif
