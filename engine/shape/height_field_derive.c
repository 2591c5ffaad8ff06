/* What follows from a height field's heights and holes: its bounds, its pyramid of ranges, and its
 * internal edges. */
#include "engine/base/memory.h"
#include "engine/shape/height_field.h"

static const height_range no_range = {INT16_MAX, 0};

static bool has_cell(const height_field *field, int32_t column, int32_t row) {
    return within(column, 0, field->columns - 1) && within(row, 0, field->rows - 1) &&
           field->materials[cell_at(field, column, row)] != RTK_HOLE;
}

static void find_bounds(height_field *field) {
    fix16_t low = field->heights[0];
    fix16_t high = low;
    for (int32_t i = 1; i <= sample_at(field, field->columns, field->rows); i++) {
        low = min32(low, field->heights[i]);
        high = max32(high, field->heights[i]);
    }
    rtk_vec3 *cell_size = &field->set.grid.cell_size;
    rtk_bound_set(&field->set, (rtk_vec3){0, low, 0},
                  (rtk_vec3){field->columns * cell_size->x, high, field->rows * cell_size->z});
    field->height_bits = cell_bits_for(high - low);
    cell_size->y = 1 << field->height_bits;
}

/* Ranges */

static height_range range_of_cell(const height_field *field, int32_t column, int32_t row) {
    if (field->materials[cell_at(field, column, row)] == RTK_HOLE) {
        return no_range;
    }
    const fix16_t *first = &field->heights[sample_at(field, column, row)];
    const fix16_t *second = &field->heights[sample_at(field, column, row + 1)];
    fix16_t low = min32(min32(first[0], first[1]), min32(second[0], second[1]));
    fix16_t high = max32(max32(first[0], first[1]), max32(second[0], second[1]));
    return (height_range){(int16_t)((low - field->set.grid.origin.y) >> field->height_bits),
                          (int16_t)((high - field->set.grid.origin.y) >> field->height_bits)};
}

height_range rtk_range_of_block(const height_field *field, int level, int32_t column, int32_t row) {
    int32_t columns = blocks_over(field->columns, level);
    if (column >= columns || row >= blocks_over(field->rows, level)) {
        return no_range;
    }
    return level == 0
               ? range_of_cell(field, column, row)
               : field->ranges[field->level_starts[level] + (uint32_t)(row * columns + column)];
}

static height_range range_of_quarters(const height_field *field, int level, int32_t column,
                                      int32_t row) {
    height_range all = no_range;
    for (int32_t i = 0; i < 4; i++) {
        height_range quarter =
            rtk_range_of_block(field, level - 1, 2 * column + i % 2, 2 * row + i / 2);
        all = (height_range){(int16_t)min32(all.low, quarter.low),
                             (int16_t)max32(all.high, quarter.high)};
    }
    return all;
}

static bool build_pyramid(height_field *field, const rtk_allocator *allocator) {
    field->top_level = bit_length((uint64_t)max32(field->columns, field->rows) - 1);
    uint32_t count = 0;
    for (int level = 1; level <= field->top_level; level++) {
        field->level_starts[level] = count;
        count += (uint32_t)(blocks_over(field->columns, level) * blocks_over(field->rows, level));
    }
    field->ranges = rtk_allocate(allocator, count, sizeof *field->ranges);
    height_range *next = field->ranges;
    for (int level = 1; next != NULL && level <= field->top_level; level++) {
        for (int32_t row = 0; row < blocks_over(field->rows, level); row++) {
            for (int32_t column = 0; column < blocks_over(field->columns, level); column++) {
                *next++ = range_of_quarters(field, level, column, row);
            }
        }
    }
    return field->ranges != NULL;
}

/* Edges */

/* Seen from above, the two triangles at an edge form a parallelogram. The edge is convex if its
 * middle lies above that of the other diagonal. The corners are in samples from the edge's start.
 */
static bool is_internal(const fix16_t *start, int32_t end, int32_t left, int32_t right) {
    return (int64_t)start[0] + start[end] - start[left] - start[right] <= FLAT_ENOUGH;
}

static uint8_t internal_edges_from(const height_field *field, int32_t column, int32_t row) {
    if (!has_cell(field, column, row)) {
        return 0;
    }
    const fix16_t *start = &field->heights[sample_at(field, column, row)];
    const int32_t x = 1;
    const int32_t z = sample_at(field, 0, 1);
    bool along_x = has_cell(field, column, row - 1) && is_internal(start, x, x + z, -z);
    bool along_z = has_cell(field, column - 1, row) && is_internal(start, z, x + z, -x);
    return (uint8_t)((along_x ? INTERNAL_ALONG_X : 0) | (along_z ? INTERNAL_ALONG_Z : 0) |
                     (is_internal(start, x + z, x, z) ? INTERNAL_DIAGONAL : 0));
}

/* Six edges meet at a sample: its own three, and one of each of three earlier samples. */
static bool is_internal_sample(const height_field *field, int32_t column, int32_t row) {
    const uint8_t *own = &field->internal[sample_at(field, column, row)];
    const int32_t z = sample_at(field, 0, 1);
    return *own == (INTERNAL_ALONG_X | INTERNAL_ALONG_Z | INTERNAL_DIAGONAL) &&
           (own[-1] & INTERNAL_ALONG_X) != 0 && (own[-z] & INTERNAL_ALONG_Z) != 0 &&
           (own[-z - 1] & INTERNAL_DIAGONAL) != 0;
}

static bool find_internal_edges(height_field *field, const rtk_allocator *allocator) {
    field->internal = rtk_allocate(allocator, (size_t)sample_at(field, 0, field->rows + 1), 1);
    for (int32_t row = 0; field->internal != NULL && row < field->rows; row++) {
        for (int32_t column = 0; column < field->columns; column++) {
            uint8_t *flags = &field->internal[sample_at(field, column, row)];
            *flags = internal_edges_from(field, column, row);
            *flags |= (uint8_t)(is_internal_sample(field, column, row) ? INTERNAL_SAMPLE : 0);
        }
    }
    return field->internal != NULL;
}

bool rtk_derive_height_field(height_field *field, const rtk_allocator *allocator) {
    find_bounds(field);
    return build_pyramid(field, allocator) && find_internal_edges(field, allocator);
}
