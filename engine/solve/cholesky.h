/* Cholesky's factorisation, A = L L^T, of a sparse matrix of dense blocks.
 *
 * A is positive definite, and its diagonal is below 1. Every entry of L is then below 1 too, so
 * both are held as Q1.62 fractions, which resolve more than a double would. A vector has one binary
 * exponent for all its entries (block floating point).
 *
 * Columns are eliminated from the last to the first. */
#ifndef RETICK_ENGINE_SOLVE_CHOLESKY_H
#define RETICK_ENGINE_SOLVE_CHOLESKY_H

#include <string.h>

#include "engine/base/memory.h"
#include "fixed/arith_high.h"

/* The least pivot, 2^-48. Added to the diagonal, it makes any Gram matrix definite. */
#define LEAST_PIVOT (INT64_C(1) << (LONG_UNIT_BITS - 48))

enum {
    MAX_BLOCKS = 64, /* in one column */

    CACHED_COLUMNS = 1024, /* with more, a loop prefetches what it will need */
    COLUMNS_AHEAD = 8,
};

/* As many rows as column `row` has unknowns, each as long as the block's own column has. */
typedef struct matrix_block {
    uint32_t row;
    uint32_t first_entry;
    bool in_use; /* if not, it is zero or has no size, and its entries are not looked at */
} matrix_block;

/* Its first block is on the diagonal, where only the lower triangle is used. The others follow in
 * order of elimination, and include those that elimination fills in. */
typedef struct matrix_column {
    uint32_t first_block;
    uint32_t block_count;
    uint32_t first_unknown;
    uint32_t size; /* how many unknowns it has now */
} matrix_column;

typedef struct matrix_unknown {
    int64_t value;
    int pivot_shift;
} matrix_unknown;

typedef struct block_matrix {
    matrix_column *columns;
    uint32_t column_count;
    matrix_block *blocks;
    long_unit *entries;
    matrix_unknown *unknowns;
    int exponent; /* the vector is the unknowns' values times 2^exponent */
} block_matrix;

/* 1 / sqrt(pivot) is `mantissa` * 2^shift. The mantissa is from 1 to 2, in Q2.61. */
typedef struct inverse_root {
    int64_t mantissa;
    int shift;
} inverse_root;

inverse_root rtk_inverse_root(long_unit pivot);

static inline int64_t times_inverse_root(int64_t value, inverse_root root) {
    return shift_up(mul_high(shift_up(value, root.shift), root.mantissa), 3);
}

/* The entries of a block of a column of that width. They are cleared if it was not in use. */
static ALWAYS_INLINE long_unit *use_block(const block_matrix *m, matrix_block *block,
                                          uint32_t width) {
    long_unit *entries = m->entries + block->first_entry;
    if (!block->in_use) {
        block->in_use = true;
        memset(entries, 0, sizeof *entries * width * m->columns[block->row].size);
    }
    return entries;
}

/* Of any column but the first, in a large matrix. The entries lie in order of elimination. */
static ALWAYS_INLINE void prefetch_entries(const block_matrix *m, uint32_t index) {
    if (m->column_count > CACHED_COLUMNS && index > 0 && index < m->column_count) {
        uint32_t first = m->blocks[m->columns[index].first_block].first_entry;
        uint32_t end = m->blocks[m->columns[index - 1].first_block].first_entry;
        prefetch(m->entries + first, (end - first) * sizeof(long_unit) / CACHE_LINE + 1);
    }
}

/* Replaces A with L. */
void rtk_cholesky_factor(const block_matrix *m);

/* The two halves of solving A x = b. The first takes b from the unknowns, with an exponent of 0,
 * and leaves y = L^-1 b there. The second turns y into x. */
void rtk_cholesky_forward(block_matrix *m);
void rtk_cholesky_backward(block_matrix *m);

/* The length of the vector, within MAX_RESCALED. */
int64_t rtk_cholesky_length(block_matrix *m);

#endif
