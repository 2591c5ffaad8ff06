/* Reads a grey PNG as a height field, centred on the origin. Its rows run along x, from the least z
 * at the top. A cell is a hole if any of its four pixels is mostly transparent. */
#include <setjmp.h>
#include <string.h>

#include <png.h>
#include <retick/floats.h>

#include "tools/import/model.h"

enum {
    WHITE = 0xFFFF,
    CHANNELS = 4, /* libpng turns every pixel into red, green, blue and alpha, of 16 bits each */
    ALPHA = 3,
    PIXEL_BYTES = 2 * CHANNELS
};

typedef struct image {
    import_job *job;
    byte_span unread;
    uint32_t columns, rows;
    uint8_t *pixels;
} image;

static void on_error(png_structp png, png_const_charp cause) {
    const image *picture = png_get_error_ptr(png);
    job_fail(picture->job, "this is damaged, or is not a PNG: %.200s", cause);
    png_longjmp(png, 1);
}

/* Its warnings are of colour profiles and the like. */
static void on_warning(png_structp png, png_const_charp cause) {
    (void)png;
    (void)cause;
}

static void take_bytes(png_structp png, png_bytep bytes, size_t size) {
    image *picture = png_get_io_ptr(png);
    if (size > picture->unread.size) {
        png_error(png, "it is cut short");
    }
    memcpy(bytes, picture->unread.bytes, size);
    picture->unread.bytes += size;
    picture->unread.size -= size;
}

static bool is_valid_side(uint32_t samples) {
    return samples >= 2 && samples <= RTK_MAX_HEIGHT_FIELD_SIDE;
}

/* No gamma is applied: the numbers are heights, and not light. */
static bool read_pixels(png_structp png, png_infop info, image *picture) {
    png_read_info(png, info);
    picture->columns = png_get_image_width(png, info);
    picture->rows = png_get_image_height(png, info);
    if (!is_valid_side(picture->columns) || !is_valid_side(picture->rows)) {
        return job_fail(picture->job, "it is %u by %u pixels, and a height field's side is 2 to %d",
                        (unsigned)picture->columns, (unsigned)picture->rows,
                        RTK_MAX_HEIGHT_FIELD_SIDE);
    }
    job_warn(picture->job, "read an image of 8 bits or fewer, so slopes will have steps",
             png_get_bit_depth(png, info) < 16, "");
    png_set_expand(png);
    png_set_expand_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, WHITE, PNG_FILLER_AFTER);
    png_set_interlace_handling(png);
    png_read_update_info(png, info);

    size_t row_bytes = (size_t)picture->columns * PIXEL_BYTES;
    picture->pixels = job_allocate(picture->job, picture->rows, row_bytes);
    png_bytep *rows = job_allocate(picture->job, picture->rows, sizeof *rows);
    for (uint32_t i = 0; i < picture->rows; i++) {
        rows[i] = picture->pixels + i * row_bytes;
    }
    png_read_image(png, rows);
    return true;
}

/* libpng reports an error by a jump to here. */
static bool read_or_jump(png_structp png, png_infop info, image *picture) {
    if (setjmp(png_jmpbuf(png)) != 0) {
        return false;
    }
    return read_pixels(png, info, picture);
}

static bool decode(image *picture) {
    png_structp png =
        cli_require(png_create_read_struct(PNG_LIBPNG_VER_STRING, picture, on_error, on_warning));
    png_infop info = cli_require(png_create_info_struct(png));
    png_set_read_fn(png, picture, take_bytes);
    bool decoded = read_or_jump(png, info, picture);
    png_destroy_read_struct(&png, &info, NULL);
    return decoded;
}

static uint32_t channel(const image *picture, size_t pixel, size_t index) {
    const uint8_t *bytes = picture->pixels + pixel * PIXEL_BYTES + 2 * index;
    return (uint32_t)bytes[0] << 8 | bytes[1];
}

static bool is_opaque(const image *picture, size_t pixel) {
    return channel(picture, pixel, ALPHA) > WHITE / 2;
}

static bool read_heights(const image *picture, double white, fix16_t *heights) {
    for (size_t i = 0; i < (size_t)picture->columns * picture->rows; i++) {
        uint32_t grey = channel(picture, i, 0);
        bool is_grey = grey == channel(picture, i, 1) && grey == channel(picture, i, 2);
        if (!is_grey && is_opaque(picture, i)) {
            return job_fail(picture->job, "it has colours, and a height field must be grey");
        }
        heights[i] = rtk_fix16_from_double(white * grey / WHITE);
    }
    return true;
}

/* Gives the mesh the bounds and the count of the cells that are not holes. */
static void find_holes(const image *picture, uint8_t *cells, mesh *terrain) {
    const rtk_height_field_def *field = terrain->field;
    double spacing = rtk_fix16_to_double(field->spacing_x);
    size_t columns = field->columns;
    for (size_t row = 0; row + 1 < field->rows; row++) {
        for (size_t column = 0; column + 1 < columns; column++) {
            size_t first = row * columns + column;
            const size_t corners[] = {first, first + 1, first + columns, first + columns + 1};
            bool is_solid = true;
            extent cell = EXTENT_EMPTY;
            for (size_t i = 0; i < COUNT_OF(corners); i++) {
                size_t x = column + i % 2;
                size_t z = row + i / 2;
                is_solid = is_solid && is_opaque(picture, corners[i]);
                cell = extent_with(cell, (xyz){(double)x * spacing,
                                               rtk_fix16_to_double(field->heights[corners[i]]),
                                               (double)z * spacing});
            }
            *cells++ = is_solid ? NO_MATERIAL : RTK_HOLE;
            terrain->bounds = is_solid ? extent_union(terrain->bounds, cell) : terrain->bounds;
            terrain->field_triangles += is_solid ? 2 : 0;
        }
    }
}

bool read_png(import_job *job, byte_span source, model *file) {
    image picture = {.job = job, .unread = source};
    if (!decode(&picture)) {
        return false;
    }
    size_t samples = (size_t)picture.columns * picture.rows;
    fix16_t *heights = job_allocate(job, samples, sizeof *heights);
    uint8_t *cells = job_allocate(job, samples, 1);
    if (!read_heights(&picture, job->def->height * job->def->scale, heights)) {
        return false;
    }
    rtk_height_field_def *field = job_allocate(job, 1, sizeof *field);
    *field = rtk_height_field_defaults();
    field->heights = heights;
    field->material_indices = cells;
    field->columns = picture.columns;
    field->rows = picture.rows;
    field->spacing_x = rtk_fix16_from_double(job->def->spacing * job->def->scale);
    field->spacing_z = field->spacing_x;

    mesh *terrain = mesh_create(job, "terrain");
    terrain->field = field;
    find_holes(&picture, cells, terrain);
    object centered = lone_object(terrain);
    centered.place.origin = xyz_times((xyz){picture.columns - 1, 0, picture.rows - 1},
                                      -rtk_fix16_to_double(field->spacing_x) / 2);
    file->is_converted = true;
    return model_add_object(job, file, centered);
}
