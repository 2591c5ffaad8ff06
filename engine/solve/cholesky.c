#include "engine/solve/cholesky.h"

#include <stddef.h>

enum {
    /* L^-1 can multiply a vector's length by 2^24, since no pivot is below 2^-48. */
    VECTOR_BITS = 34,
    SQUARED_BITS = 22, /* so that a million squares can be added */
};

inverse_root rtk_inverse_root(long_unit pivot) {
    pivot = clamp64(pivot, LEAST_PIVOT, (INT64_C(1) << LONG_UNIT_BITS) - 1);
    int shift = (LONG_UNIT_BITS - bit_length((uint64_t)pivot)) / 2;
    long_unit scaled = shift_up(pivot, 2 * shift);

    /* A guess of 30 bits, and one step of Newton's method. */
    int64_t guess = shift_up((INT64_C(1) << 61) / rtk_sqrt64((uint64_t)scaled), 31);
    int64_t error = (INT64_C(1) << 58) - mul_high(shift_up(mul_high(scaled, guess), 2), guess);
    return (inverse_root){guess + mul_high(guess, shift_up(error, 5)), shift};
}

static long_unit *entries_of(const block_matrix *m, const matrix_block *block) {
    return m->entries + block->first_entry;
}

/* The diagonal of L holds the mantissa of its own inverse. */
static int64_t over_pivot(int64_t value, const long_unit *pivot_row, const matrix_unknown *unknowns,
                          uint32_t index) {
    return times_inverse_root(value, (inverse_root){pivot_row[index], unknowns[index].pivot_shift});
}

/* Turns the first `count` entries of a row of A into those of L. */
static ALWAYS_INLINE void reduce_row(long_unit *row, uint32_t count, const long_unit *diagonal,
                                     uint32_t size, const matrix_unknown *unknowns) {
    UNROLLED_IF_FIXED
    for (uint32_t k = 0; k < count; k++, diagonal += size) {
        row[k] =
            over_pivot(wrapping_sub64(row[k], long_dot(row, diagonal, k)), diagonal, unknowns, k);
    }
}

/* Those below the diagonal that are in use. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a name that is declared needs none. */
#define FOR_EACH_BLOCK(block, m, column)                                                           \
    for (const matrix_block *block = (m)->blocks + (column)->first_block + 1,                      \
                            *end_ = (block)-1 + (column)->block_count;                             \
         (block) < end_; (block)++)                                                                \
        if ((block)->in_use)
/* NOLINTEND(bugprone-macro-parentheses) */

static ALWAYS_INLINE void factor_column(const block_matrix *m, const matrix_column *column,
                                        uint32_t size) {
    const matrix_block *blocks = m->blocks + column->first_block;
    matrix_unknown *unknowns = m->unknowns + column->first_unknown;
    long_unit *diagonal = entries_of(m, blocks);
    long_unit *row = diagonal;
    for (uint32_t i = 0; i < size; i++, row += size) {
        reduce_row(row, i, diagonal, size, unknowns);
        inverse_root root = rtk_inverse_root(wrapping_sub64(row[i], long_dot(row, row, i)));
        row[i] = root.mantissa;
        unknowns[i].pivot_shift = root.shift;
    }
    FOR_EACH_BLOCK (block, m, column) {
        row = entries_of(m, block);
        for (uint32_t i = 0; i < m->columns[block->row].size; i++, row += size) {
            reduce_row(row, size, diagonal, size, unknowns);
        }
    }
}

/* target -= left * right^T, where both are `depth` wide. */
static ALWAYS_INLINE void subtract_product(const block_matrix *m, matrix_block *target,
                                           const matrix_block *left, const matrix_block *right,
                                           uint32_t depth) {
    uint32_t width = m->columns[right->row].size;
    long_unit *row = use_block(m, target, width);
    const long_unit *of_left = entries_of(m, left);
    for (uint32_t i = 0; i < m->columns[left->row].size; i++, row += width, of_left += depth) {
        const long_unit *of_right = entries_of(m, right);
        for (uint32_t k = 0; k < (left == right ? i + 1 : width); k++, of_right += depth) {
            row[k] = wrapping_sub64(row[k], long_dot(of_left, of_right, depth));
        }
    }
}

static ALWAYS_INLINE void update_later_columns(const block_matrix *m, const matrix_column *column,
                                               uint32_t size) {
    const matrix_block *used[MAX_BLOCKS];
    uint32_t count = 0;
    FOR_EACH_BLOCK (block, m, column) {
        used[count++] = block;
    }
    for (uint32_t right = 0; right < count; right++) {
        matrix_block *target = m->blocks + m->columns[used[right]->row].first_block;
        for (uint32_t left = right; left < count; left++) {
            while (target->row != used[left]->row) {
                target++;
            }
            subtract_product(m, target, used[left], used[right], size);
        }
    }
}

static ALWAYS_INLINE void eliminate_column(const block_matrix *m, const matrix_column *column,
                                           uint32_t size) {
    factor_column(m, column, size);
    update_later_columns(m, column, size);
}

/* Compiles a function for each common size, so that its loops unroll. */
#define FOR_ITS_SIZE(function, m, column)                                                          \
    switch ((column)->size) {                                                                      \
    case 0:                                                                                        \
        break;                                                                                     \
    case 1:                                                                                        \
        function(m, column, 1);                                                                    \
        break;                                                                                     \
    case 3:                                                                                        \
        function(m, column, 3);                                                                    \
        break;                                                                                     \
    case 4:                                                                                        \
        function(m, column, 4);                                                                    \
        break;                                                                                     \
    case 5:                                                                                        \
        function(m, column, 5);                                                                    \
        break;                                                                                     \
    case 6:                                                                                        \
        function(m, column, 6);                                                                    \
        break;                                                                                     \
    default:                                                                                       \
        function(m, column, (column)->size);                                                       \
        break;                                                                                     \
    }

void rtk_cholesky_factor(const block_matrix *m) {
    for (uint32_t i = m->column_count; i-- > 0;) {
        prefetch_entries(m, i - COLUMNS_AHEAD);
        FOR_ITS_SIZE(eliminate_column, m, &m->columns[i])
    }
}

#define FOR_EACH_UNKNOWN(unknown, m)                                                               \
    for (const matrix_column *in_ = (m)->columns; in_ < (m)->columns + (m)->column_count; in_++)   \
        for (matrix_unknown * (unknown) = (m)->unknowns + in_->first_unknown,                      \
                              *end_ = (unknown) + in_->size;                                       \
             (unknown) < end_; (unknown)++)

static int vector_bits(const block_matrix *m) {
    uint64_t bits = 0;
    FOR_EACH_UNKNOWN (unknown, m) {
        bits |= magnitude64(unknown->value);
    }
    return bit_length(bits);
}

static void normalize(block_matrix *m) {
    int excess = vector_bits(m) - VECTOR_BITS;
    FOR_EACH_UNKNOWN (unknown, m) {
        unknown->value = excess > 0 ? unknown->value >> excess : shift_up(unknown->value, -excess);
    }
    m->exponent += excess;
}

static ALWAYS_INLINE int64_t row_times(const long_unit *row, const matrix_unknown *unknowns,
                                       uint32_t count) {
    int64_t sum = 0;
    UNROLLED_IF_FIXED
    for (uint32_t k = 0; k < count; k++) {
        sum = wrapping_add64(sum, mul_high(unknowns[k].value, row[k]));
    }
    return shift_up(sum, 64 - LONG_UNIT_BITS);
}

static ALWAYS_INLINE void forward_column(const block_matrix *m, const matrix_column *column,
                                         uint32_t size) {
    const matrix_block *blocks = m->blocks + column->first_block;
    matrix_unknown *own = m->unknowns + column->first_unknown;
    const long_unit *row = entries_of(m, blocks);
    UNROLLED_IF_FIXED
    for (uint32_t i = 0; i < size; i++, row += size) {
        own[i].value =
            over_pivot(wrapping_sub64(own[i].value, row_times(row, own, i)), row, own, i);
    }
    FOR_EACH_BLOCK (block, m, column) {
        const matrix_column *later = &m->columns[block->row];
        matrix_unknown *others = m->unknowns + later->first_unknown;
        row = entries_of(m, block);
        for (uint32_t i = 0; i < later->size; i++, row += size) {
            others[i].value = wrapping_sub64(others[i].value, row_times(row, own, size));
        }
    }
}

void rtk_cholesky_forward(block_matrix *m) {
    m->exponent = 0;
    normalize(m);
    for (uint32_t i = m->column_count; i-- > 0;) {
        prefetch_entries(m, i - COLUMNS_AHEAD);
        FOR_ITS_SIZE(forward_column, m, &m->columns[i])
    }
}

static ALWAYS_INLINE void subtract_row(matrix_unknown *unknowns, const long_unit *row,
                                       uint32_t count, int64_t amount) {
    UNROLLED_IF_FIXED
    for (uint32_t k = 0; k < count; k++) {
        unknowns[k].value = wrapping_sub64(unknowns[k].value, long_scale(amount, row[k]));
    }
}

static ALWAYS_INLINE void backward_column(const block_matrix *m, const matrix_column *column,
                                          uint32_t size) {
    const matrix_block *blocks = m->blocks + column->first_block;
    matrix_unknown *own = m->unknowns + column->first_unknown;
    FOR_EACH_BLOCK (block, m, column) {
        const matrix_column *later = &m->columns[block->row];
        const long_unit *row = entries_of(m, block);
        for (uint32_t i = 0; i < later->size; i++, row += size) {
            subtract_row(own, row, size, m->unknowns[later->first_unknown + i].value);
        }
    }
    for (uint32_t i = size; i-- > 0;) {
        const long_unit *row = entries_of(m, blocks) + (size_t)i * size;
        own[i].value = over_pivot(own[i].value, row, own, i);
        subtract_row(own, row, i, own[i].value);
    }
}

void rtk_cholesky_backward(block_matrix *m) {
    normalize(m);
    for (uint32_t i = 0; i < m->column_count; i++) {
        prefetch_entries(m, i + COLUMNS_AHEAD);
        FOR_ITS_SIZE(backward_column, m, &m->columns[i])
    }
}

int64_t rtk_cholesky_length(block_matrix *m) {
    int excess = max32(vector_bits(m) - SQUARED_BITS, 0);
    uint64_t squares = 0;
    FOR_EACH_UNKNOWN (unknown, m) {
        int64_t value = shift_down(unknown->value, excess);
        squares += (uint64_t)(value * value);
    }
    return rescaled(rtk_sqrt64(squares), excess + m->exponent);
}
