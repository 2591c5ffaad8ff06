/* What the back ends of four lanes share. Each first defines transpose(a, b, c, d, result). */
#ifndef RETICK_FIXED_LANE_FOUR_H
#define RETICK_FIXED_LANE_FOUR_H

enum {
    LANES = 4,
    ROW_WORDS = 8,
    PACKED_WORDS = 4,
};

static ALWAYS_INLINE lane lane_load_packed(const void *words) {
    return lane_load(words);
}

static ALWAYS_INLINE void lane_store_packed(void *words, lane a) {
    lane_store(words, a);
}

static ALWAYS_INLINE lane load_words(const void *row, int first) {
    return lane_load((const int32_t *)row + first);
}

static ALWAYS_INLINE void gather_four(const void *const rows[LANES], int first, lane *columns) {
    transpose(load_words(rows[0], first), load_words(rows[1], first), load_words(rows[2], first),
              load_words(rows[3], first), columns + first);
}

static ALWAYS_INLINE void lane_gather(const void *const rows[LANES], lane columns[ROW_WORDS]) {
    gather_four(rows, 0, columns);
    gather_four(rows, LANES, columns);
}

static ALWAYS_INLINE void scatter_four(void *const rows[LANES], int first, const lane *columns) {
    lane words[LANES];
    transpose(columns[first], columns[first + 1], columns[first + 2], columns[first + 3], words);
    lane_store((int32_t *)rows[0] + first, words[0]);
    lane_store((int32_t *)rows[1] + first, words[1]);
    lane_store((int32_t *)rows[2] + first, words[2]);
    lane_store((int32_t *)rows[3] + first, words[3]);
}

static ALWAYS_INLINE void lane_scatter(void *const rows[LANES], const lane columns[ROW_WORDS]) {
    scatter_four(rows, 0, columns);
    scatter_four(rows, LANES, columns);
}

#endif
