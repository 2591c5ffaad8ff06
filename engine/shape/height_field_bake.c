/* Makes a height field from a game's arrays or from stored bytes, which must pass the same checks.
 */
#include <inttypes.h>

#include "engine/base/error.h"
#include "engine/base/memory.h"
#include "engine/shape/height_field.h"

rtk_height_field_def rtk_height_field_defaults(void) {
    return (rtk_height_field_def){.spacing_x = RTK_ONE, .spacing_z = RTK_ONE};
}

static size_t sample_count(const rtk_height_field_def *def) {
    return (size_t)def->columns * def->rows;
}

static size_t cell_count(const rtk_height_field_def *def) {
    return (size_t)(def->columns - 1) * (def->rows - 1);
}

static bool side_fits(uint32_t samples, fix16_t spacing) {
    return spacing >= LEAST_SIZE && (int64_t)(samples - 1) * spacing <= 2 * (int64_t)LARGEST_SIZE;
}

static rtk_status check_size(const rtk_height_field_def *def, rtk_error *error) {
    bool too_many =
        def->columns > RTK_MAX_HEIGHT_FIELD_SIDE || def->rows > RTK_MAX_HEIGHT_FIELD_SIDE;
    if (too_many || def->columns < 2 || def->rows < 2) {
        return fail_with(error, too_many ? RTK_LIMIT_REACHED : RTK_BAD_GEOMETRY,
                         "the height field has %" PRIu32 " by %" PRIu32
                         " samples, but each must be from 2 to %d",
                         def->columns, def->rows, RTK_MAX_HEIGHT_FIELD_SIDE);
    }
    if (!side_fits(def->columns, def->spacing_x) || !side_fits(def->rows, def->spacing_z)) {
        return fail_with(error, RTK_BAD_SIZE,
                         "the height field's samples must be at least 5 mm apart, and span at "
                         "most 32,000 m");
    }
    return RTK_OK;
}

static rtk_status check_values(const height_field *field, rtk_error *error) {
    for (int32_t i = 0; i <= sample_at(field, field->columns, field->rows); i++) {
        if (!within(field->heights[i], -LARGEST_SIZE, LARGEST_SIZE)) {
            return fail_with(error, RTK_BAD_SIZE,
                             "height %" PRId32 " is more than 16,000 m from the origin", i);
        }
    }
    bool has_cell = false;
    for (int32_t i = 0; i < cell_at(field, 0, field->rows); i++) {
        uint8_t material = field->materials[i];
        if (material != RTK_HOLE && material >= field->set.materials.count) {
            return fail_with(error, RTK_BAD_MATERIAL,
                             "cell %" PRId32 " names material %d, which is not in the table", i,
                             material);
        }
        has_cell = has_cell || material != RTK_HOLE;
    }
    return has_cell ? RTK_OK
                    : fail_with(error, RTK_BAD_GEOMETRY, "the height field has nothing but holes");
}

static height_field *new_field(const rtk_allocator *allocator) {
    height_field *field = rtk_allocate(allocator, 1, sizeof *field);
    if (field != NULL) {
        field->set.baked.kind = RTK_SHAPE_HEIGHT_FIELD;
        field->set.get = rtk_get_field_triangle;
    }
    return field;
}

static void destroy(rtk_baked *baked, const rtk_allocator *allocator) {
    height_field *field = (void *)baked;
    RELEASE_ALL(allocator, field->set.materials.entries, field->heights, field->materials,
                field->internal, field->ranges, field);
}

/* For a size that has been checked. False if memory runs out. */
static bool make_room(height_field *field, const rtk_height_field_def *def,
                      const rtk_allocator *allocator) {
    field->columns = (int32_t)def->columns - 1;
    field->rows = (int32_t)def->rows - 1;
    field->set.part_count = 2 * (uint32_t)cell_count(def);
    field->set.grid.cell_size = (rtk_vec3){def->spacing_x, 0, def->spacing_z};
    field->heights = rtk_allocate(allocator, sample_count(def), sizeof *field->heights);
    field->materials = rtk_allocate(allocator, cell_count(def), sizeof *field->materials);
    return field->heights != NULL && field->materials != NULL;
}

static rtk_status check_and_derive(height_field *field, const rtk_allocator *allocator,
                                   rtk_error *error) {
    rtk_status status = check_values(field, error);
    if (status == RTK_OK && !rtk_derive_height_field(field, allocator)) {
        return report_status(error, RTK_NO_MEMORY);
    }
    return status;
}

static rtk_status take_def(const rtk_height_field_def *def, const rtk_allocator *allocator,
                           height_field *field, rtk_error *error) {
    rtk_status status = check_size(def, error);
    if (status == RTK_OK) {
        status = rtk_take_materials(def->materials, def->material_count, allocator,
                                    &field->set.materials, error);
    }
    if (status != RTK_OK) {
        return status;
    }
    if (!make_room(field, def, allocator)) {
        return report_status(error, RTK_NO_MEMORY);
    }
    memcpy(field->heights, def->heights, sample_count(def) * sizeof *field->heights);
    if (def->material_indices != NULL) {
        memcpy(field->materials, def->material_indices, cell_count(def));
    }
    return check_and_derive(field, allocator, error);
}

rtk_status rtk_bake_height_field(const rtk_height_field_def *def, const rtk_allocator *allocator,
                                 rtk_baked **baked, rtk_error *error) {
    if (def == NULL || def->heights == NULL || def->unused != 0 || !reserved_is_zero(def) ||
        baked == NULL || !accept_allocator(&allocator)) {
        return report_status(error, RTK_BAD_ARGUMENT);
    }
    height_field *made = new_field(allocator);
    if (made == NULL) {
        return report_status(error, RTK_NO_MEMORY);
    }
    return rtk_finish_set(&made->set, take_def(def, allocator, made, error), allocator, baked,
                          error);
}

/* The stored form */

static void write_field(const rtk_baked *baked, byte_writer *out) {
    const height_field *field = (const void *)baked;
    rtk_write_materials(&field->set.materials, out);
    write_u32(out, (uint32_t)field->columns + 1);
    write_u32(out, (uint32_t)field->rows + 1);
    write_u32(out, (uint32_t)field->set.grid.cell_size.x);
    write_u32(out, (uint32_t)field->set.grid.cell_size.z);
    for (int32_t i = 0; i <= sample_at(field, field->columns, field->rows); i++) {
        write_u32(out, (uint32_t)field->heights[i]);
    }
    write_bytes(out, field->materials, field->set.part_count / 2);
}

static rtk_status read_grid(byte_reader *in, const rtk_allocator *allocator, height_field *field,
                            rtk_error *error) {
    rtk_height_field_def size = {0};
    size.columns = read_u32(in);
    size.rows = read_u32(in);
    size.spacing_x = (fix16_t)read_u32(in);
    size.spacing_z = (fix16_t)read_u32(in);
    rtk_status status = check_size(&size, error);
    if (status != RTK_OK) {
        return status;
    }
    if (sample_count(&size) * sizeof(uint32_t) + cell_count(&size) != reader_left(in)) {
        return fail_with(error, RTK_DAMAGED_DATA,
                         "the baked height field's length does not agree with its size");
    }
    if (!make_room(field, &size, allocator)) {
        return report_status(error, RTK_NO_MEMORY);
    }
    for (size_t i = 0; i < sample_count(&size); i++) {
        field->heights[i] = (fix16_t)read_u32(in);
    }
    read_bytes(in, field->materials, cell_count(&size));
    return check_and_derive(field, allocator, error);
}

static rtk_status read_field(byte_reader *in, const rtk_allocator *allocator, rtk_baked **made,
                             rtk_error *error) {
    height_field *field = new_field(allocator);
    if (field == NULL) {
        return report_status(error, RTK_NO_MEMORY);
    }
    rtk_error cause;
    rtk_status status = rtk_read_materials(in, allocator, &field->set.materials, &cause);
    status = status == RTK_OK ? read_grid(in, allocator, field, &cause) : status;
    if (status != RTK_OK) {
        destroy(&field->set.baked, allocator);
        status = status == RTK_NO_MEMORY ? status : RTK_DAMAGED_DATA;
        return fail_with(error, status, "%s", cause.message);
    }
    *made = &field->set.baked;
    return RTK_OK;
}

const baked_type rtk_baked_height_field_type = {write_field, read_field, destroy};
