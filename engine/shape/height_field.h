/* A height field: a grid of samples, whose cells are two triangles each.
 *
 *     row + 1   +---+     Part 2 * cell is the triangle that has the corner at (column, row + 1),
 *               | / |     and the next part is the other. Cells are numbered row by row.
 *     row       +---+
 *            column  column + 1
 *
 * height_field_bake.c makes and stores one, and height_field.c is its shape_type. */
#ifndef RETICK_ENGINE_SHAPE_HEIGHT_FIELD_H
#define RETICK_ENGINE_SHAPE_HEIGHT_FIELD_H

#include "engine/shape/triangle_set.h"

enum {
    /* Of a sample: which of the edges that lead from it are internal, and whether it is itself. */
    INTERNAL_ALONG_X = 1,
    INTERNAL_ALONG_Z = 2,
    INTERNAL_DIAGONAL = 4,
    INTERNAL_SAMPLE = 8,

    MOST_LEVELS = 13,
};

_Static_assert(RTK_MAX_HEIGHT_FIELD_SIDE - 1 <= 1 << (MOST_LEVELS - 1), "the top is one block");

/* In the grid's cells along y. Over nothing but holes, `low` is above `high`. */
typedef struct height_range {
    int16_t low;
    int16_t high;
} height_range;

typedef struct height_field {
    triangle_set set; /* along x and z, its grid is the field's */
    int32_t columns;  /* of cells; there is one more of samples */
    int32_t rows;
    fix16_t *heights;   /* by sample */
    uint8_t *materials; /* by cell, or RTK_HOLE */

    /* Derived. A block of level n is 2^n cells square. The ranges of the blocks form a pyramid, or
     * maximum mipmap (Tevs, Ihrke and Seidel, 2008), which leaves out level 0. */
    uint8_t *internal; /* by sample */
    int height_bits;   /* of a cell of the grid along y */
    int top_level;
    height_range *ranges;
    uint32_t level_starts[MOST_LEVELS];
} height_field;

extern const shape_type rtk_height_field_type;
extern const baked_type rtk_baked_height_field_type;

triangle_getter rtk_get_field_triangle;

/* Derives all that follows from the content. False if memory runs out. */
bool rtk_derive_height_field(height_field *field, const rtk_allocator *allocator);

/* The range of a block, which is given by its own column and row. */
height_range rtk_range_of_block(const height_field *field, int level, int32_t column, int32_t row);

static inline int32_t sample_at(const height_field *field, int32_t column, int32_t row) {
    return row * (field->columns + 1) + column;
}

static inline int32_t cell_at(const height_field *field, int32_t column, int32_t row) {
    return row * field->columns + column;
}

/* How many blocks of a level it takes to cover that many cells. */
static inline int32_t blocks_over(int32_t cells, int level) {
    return ((cells - 1) >> level) + 1;
}

#endif
