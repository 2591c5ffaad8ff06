/* A height field as a shape: its triangles along a ray, and within a box. */
#include "engine/shape/height_field.h"

#include "engine/shape/beam.h"

typedef struct sample_step {
    int32_t column;
    int32_t row;
} sample_step;

/* The corners of a cell's two triangles, from its least. */
static const sample_step corner_steps[2][3] = {{{0, 0}, {0, 1}, {1, 1}}, {{0, 0}, {1, 1}, {1, 0}}};

/* For each of their edges, the corner whose sample has its flag, and which flag that is. */
static const uint8_t edge_keepers[2][3] = {{0, 1, 0}, {0, 2, 0}};
static const uint8_t edge_flags[2][3] = {{INTERNAL_ALONG_Z, INTERNAL_ALONG_X, INTERNAL_DIAGONAL},
                                         {INTERNAL_DIAGONAL, INTERNAL_ALONG_Z, INTERNAL_ALONG_X}};

static const height_field *field_of(const triangle_set *set) {
    return (const height_field *)(const void *)set;
}

static uint32_t part_at(const height_field *field, row_walk at) {
    return 2 * (uint32_t)cell_at(field, at.column, at.row) + at.half;
}

static ALWAYS_INLINE void get_corners(const height_field *field, row_walk at, rtk_vec3 corners[3]) {
    const rtk_vec3 spacing = field->set.grid.cell_size;
    UNROLLED
    for (int i = 0; i < 3; i++) {
        int32_t column = at.column + corner_steps[at.half][i].column;
        int32_t row = at.row + corner_steps[at.half][i].row;
        corners[i] = (rtk_vec3){column * spacing.x, field->heights[sample_at(field, column, row)],
                                row * spacing.z};
    }
}

static ALWAYS_INLINE int32_t sample_of_corner(const height_field *field, row_walk at, int corner) {
    sample_step step = corner_steps[at.half][corner];
    return sample_at(field, at.column + step.column, at.row + step.row);
}

/* The material and the flags. In a hole it gives the first material. */
static void get_features(const height_field *field, row_walk at, stored_triangle *triangle) {
    uint8_t flags[3];
    for (int i = 0; i < 3; i++) {
        flags[i] = field->internal[sample_of_corner(field, at, i)];
    }
    uint8_t material = field->materials[cell_at(field, at.column, at.row)];
    triangle->material = material != RTK_HOLE ? material : 0;
    triangle->normal = (vec3){0, 0, 0};
    triangle->internal_edges = 0;
    triangle->internal_corners = 0;
    triangle->bends = 0;
    for (int i = 0; i < 3; i++) {
        bool edge = (flags[edge_keepers[at.half][i]] & edge_flags[at.half][i]) != 0;
        triangle->internal_edges |= (uint8_t)(edge ? 1 << i : 0);
        triangle->internal_corners |= (uint8_t)((flags[i] & INTERNAL_SAMPLE) != 0 ? 1 << i : 0);
    }
}

uint32_t rtk_get_field_triangle(const triangle_set *set, uint32_t part, stored_triangle *triangle) {
    const height_field *field = field_of(set);
    const int32_t cell = (int32_t)(part / 2);
    const row_walk at = {cell % field->columns, cell / field->columns, part % 2};
    get_corners(field, at, triangle->corners);
    get_features(field, at, triangle);
    for (int i = 0; i < 3; i++) {
        triangle->vertices[i] = (uint32_t)sample_of_corner(field, at, i);
    }
    return field->materials[cell] != RTK_HOLE ? (uint32_t)cell : NO_SOURCE;
}

/* Whether a block has any triangles, and lies along a ray, unless that is null. */
static bool lies_along(const height_field *field, int level, int32_t column, int32_t row,
                       height_range range, const grid_ray *ray) {
    if (range.low > range.high) {
        return false;
    }
    if (ray == NULL) {
        return true;
    }
    int32_t last_column = min32((column + 1) << level, field->columns) - 1;
    int32_t last_row = min32((row + 1) << level, field->rows) - 1;
    grid_box box = {{(int16_t)(column << level), range.low, (int16_t)(row << level)},
                    {(int16_t)last_column, range.high, (int16_t)last_row}};
    return grid_ray_entry(ray, &box) <= ray->length;
}

/* Rays */

static void try_cell(const height_field *field, int32_t column, int32_t row, beam *b) {
    for (row_walk at = {column, row, 0}; at.half < 2; at.half++) {
        rtk_vec3 corners[3];
        get_corners(field, at, corners);
        rtk_try_triangle(b, corners, part_at(field, at));
    }
}

/* Takes a block's quarters in the order in which the ray meets them. */
static void try_block(const height_field *field, int level, int32_t column, int32_t row, beam *b) {
    if (!lies_along(field, level, column, row, rtk_range_of_block(field, level, column, row),
                    &b->path)) {
        return;
    }
    if (level == 0) {
        try_cell(field, column, row, b);
        return;
    }
    const int32_t nearest =
        (runs_backward(&b->path, 0) ? 1 : 0) | (runs_backward(&b->path, 2) ? 2 : 0);
    for (int32_t i = 0; i < 4; i++) {
        int32_t quarter = i ^ nearest;
        try_block(field, level - 1, 2 * column + quarter % 2, 2 * row + quarter / 2, b);
    }
}

static bool enter(const solid *s, const local_ray *ray, ray_entry *entry) {
    const height_field *field = field_of(set_of(s));
    beam b;
    rtk_aim_beam(s, ray, &b);
    try_block(field, field->top_level, 0, 0, &b);
    return rtk_beam_entry(&b, entry);
}

/* Walks */

/* Whether the block of a level that holds the walk's cell has anything for it. */
static bool is_worth_a_look(const height_field *field, int level, part_cursor *at) {
    const triangle_walk *walk = &at->walk;
    int32_t column = walk->rows.column >> level;
    int32_t row = walk->rows.row >> level;
    height_range range = rtk_range_of_block(field, level, column, row);
    return range.low <= walk->cells.high[1] && range.high >= walk->cells.low[1] &&
           lies_along(field, level, column, row, range, path_of(at));
}

/* Moves on from a cell that has nothing, past the largest block around it that has nothing. */
static void pass_over(const height_field *field, part_cursor *at) {
    row_walk *next = &at->walk.rows;
    int level = 0;
    while (level < field->top_level &&
           (next->column | ((1 << level) - 1)) < at->walk.cells.high[0] &&
           !is_worth_a_look(field, level + 1, at)) {
        level++;
    }
    next->column = (next->column | ((1 << level) - 1)) + 1;
}

static bool next_in_row(const height_field *field, part_cursor *at) {
    row_walk *next = &at->walk.rows;
    while (next->column <= at->walk.cells.high[0]) {
        if (next->half == 0 && !is_worth_a_look(field, 0, at)) {
            pass_over(field, at);
            continue;
        }
        const row_walk here = *next;
        *next = (row_walk){here.column + (int32_t)here.half, here.row, 1 - here.half};
        stored_triangle triangle;
        get_corners(field, here, triangle.corners);
        if (cursor_reaches(at, triangle.corners)) {
            get_features(field, here, &triangle);
            rtk_arrive_at(at, part_at(field, here), &triangle);
            return true;
        }
    }
    return false;
}

static bool next_part(part_cursor *at) {
    const height_field *field = field_of(set_of(at->shape));
    grid_box *cells = &at->walk.cells;
    row_walk *next = &at->walk.rows;
    if (!at->started) {
        if (!rtk_start_triangle_walk(at)) {
            return false;
        }
        cells->high[0] = (int16_t)min32(cells->high[0], field->columns - 1);
        cells->high[2] = (int16_t)min32(cells->high[2], field->rows - 1);
        *next = (row_walk){cells->low[0], cells->low[2], 0};
    }
    for (; next->row <= cells->high[2]; *next = (row_walk){cells->low[0], next->row + 1, 0}) {
        if (next_in_row(field, at)) {
            return true;
        }
    }
    return false;
}

static bool is_valid(const solid *s, fix16_t largest) {
    rtk_vec3 spacing = scaled_point(s, set_of(s)->grid.cell_size);
    return rtk_set_is_valid(s, largest) && min32(spacing.x, spacing.z) >= LEAST_SIZE;
}

const shape_type rtk_height_field_type = {
    .take_geometry = rtk_take_baked,
    .geometry = rtk_baked_geometry,
    .is_valid = is_valid,
    .measures = rtk_set_measures,
    .extents = rtk_set_extents,
    .enter = enter,
    .next_part = next_part,
    .part = rtk_set_part,
};
