/* A mesh's memory and stored form, and what is derived from that. */
#include <inttypes.h>

#include "engine/base/error.h"
#include "engine/shape/mesh.h"

enum {
    STORED_VERTEX = 3 * sizeof(uint32_t),
    STORED_TRIANGLE = 4 * sizeof(uint32_t) + 1,
};

triangle_mesh *rtk_new_mesh(const rtk_allocator *allocator) {
    triangle_mesh *mesh = rtk_allocate(allocator, 1, sizeof *mesh);
    if (mesh != NULL) {
        mesh->set.baked.kind = RTK_SHAPE_MESH;
        mesh->set.get = rtk_get_mesh_triangle;
    }
    return mesh;
}

bool rtk_size_mesh(triangle_mesh *mesh, const rtk_allocator *allocator, uint32_t vertex_count,
                   uint32_t triangle_count) {
    mesh->vertex_count = vertex_count;
    mesh->set.part_count = triangle_count;
    mesh->vertices = rtk_allocate(allocator, vertex_count, sizeof *mesh->vertices);
    mesh->triangles = rtk_allocate(allocator, triangle_count, sizeof *mesh->triangles);
    mesh->sources = rtk_allocate(allocator, triangle_count, sizeof *mesh->sources);
    return mesh->vertices != NULL && mesh->triangles != NULL && mesh->sources != NULL;
}

static void destroy(rtk_baked *baked, const rtk_allocator *allocator) {
    triangle_mesh *mesh = (void *)baked;
    RELEASE_ALL(allocator, mesh->set.materials.entries, mesh->vertices, mesh->triangles,
                mesh->sources, mesh->normals, mesh->tree.memory, mesh);
}

/* Cells are cubes, cut short where the mesh is thinner than one. Returns the bits of their side. */
static int lay_grid(triangle_mesh *mesh) {
    rtk_vec3 low = mesh->vertices[0];
    rtk_vec3 high = low;
    for (uint32_t i = 1; i < mesh->vertex_count; i++) {
        low = lower_on_each_axis(low, mesh->vertices[i]);
        high = higher_on_each_axis(high, mesh->vertices[i]);
    }
    rtk_bound_set(&mesh->set, low, high);
    rtk_fine3 size = side_between(low, high);
    int bits = cell_bits_for(fine3_largest(size));
    int64_t side = INT64_C(1) << bits;
    mesh->set.grid.cell_size =
        (rtk_vec3){(fix16_t)min64(side, size.x + 1), (fix16_t)min64(side, size.y + 1),
                   (fix16_t)min64(side, size.z + 1)};
    return bits;
}

static void find_cell(rtk_vec3 point, rtk_vec3 origin, int bits, int16_t cell[3]) {
    cell[0] = (int16_t)((point.x - origin.x) >> bits);
    cell[1] = (int16_t)((point.y - origin.y) >> bits);
    cell[2] = (int16_t)((point.z - origin.z) >> bits);
}

grid_box *rtk_bound_mesh(triangle_mesh *mesh, const rtk_allocator *allocator) {
    const int bits = lay_grid(mesh);
    const rtk_vec3 origin = mesh->set.grid.origin;
    grid_box *boxes = rtk_allocate(allocator, mesh->set.part_count, sizeof *boxes);
    for (uint32_t i = 0; boxes != NULL && i < mesh->set.part_count; i++) {
        rtk_vec3 at[3];
        get_corners(mesh->vertices, &mesh->triangles[i], at);
        find_cell(least_corner(at), origin, bits, boxes[i].low);
        find_cell(greatest_corner(at), origin, bits, boxes[i].high);
    }
    return boxes;
}

bool rtk_derive_mesh(triangle_mesh *mesh, const rtk_allocator *allocator, rtk_mesh_report *report) {
    grid_box *boxes = rtk_bound_mesh(mesh, allocator);
    bool has_tree =
        boxes != NULL && rtk_mesh_tree_build(allocator, boxes, mesh->set.part_count, &mesh->tree);
    rtk_release(allocator, boxes);
    return has_tree && rtk_find_internal_edges(mesh, allocator, report);
}

static void write_mesh(const rtk_baked *baked, byte_writer *out) {
    const triangle_mesh *mesh = (const void *)baked;
    rtk_write_materials(&mesh->set.materials, out);
    write_u32(out, mesh->vertex_count);
    write_u32(out, mesh->set.part_count);

    /* In one span, so that measuring takes no time. */
    size_t size =
        (size_t)mesh->vertex_count * STORED_VERTEX + (size_t)mesh->set.part_count * STORED_TRIANGLE;
    byte_writer arrays = writer_of(write_span(out, size), size);
    if (arrays.bytes == NULL) {
        return;
    }
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        write_u32(&arrays, (uint32_t)mesh->vertices[i].x);
        write_u32(&arrays, (uint32_t)mesh->vertices[i].y);
        write_u32(&arrays, (uint32_t)mesh->vertices[i].z);
    }
    for (uint32_t i = 0; i < mesh->set.part_count; i++) {
        for (int corner = 0; corner < 3; corner++) {
            write_u32(&arrays, mesh->triangles[i].corners[corner]);
        }
        write_u32(&arrays, mesh->sources[i]);
        write_u8(&arrays, mesh->triangles[i].material);
    }
}

static rtk_status read_vertices(byte_reader *in, triangle_mesh *mesh, rtk_error *error) {
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        rtk_vec3 *vertex = &mesh->vertices[i];
        vertex->x = (fix16_t)read_u32(in);
        vertex->y = (fix16_t)read_u32(in);
        vertex->z = (fix16_t)read_u32(in);
        if (!vertex_is_in_range(*vertex)) {
            return fail_with(error, RTK_DAMAGED_DATA,
                             "vertex %" PRIu32 " of the baked mesh is out of range", i);
        }
    }
    return RTK_OK;
}

static rtk_status read_triangles(byte_reader *in, triangle_mesh *mesh, rtk_error *error) {
    for (uint32_t i = 0; i < mesh->set.part_count; i++) {
        mesh_triangle *triangle = &mesh->triangles[i];
        bool sound = true;
        for (int corner = 0; corner < 3; corner++) {
            triangle->corners[corner] = read_u32(in);
            sound = sound && triangle->corners[corner] < mesh->vertex_count;
        }
        mesh->sources[i] = read_u32(in);
        triangle->material = read_u8(in);
        if (!sound || mesh->sources[i] >= RTK_MAX_MESH_TRIANGLES ||
            triangle->material >= mesh->set.materials.count) {
            return fail_with(error, RTK_DAMAGED_DATA,
                             "triangle %" PRIu32 " of the baked mesh has an index out of range", i);
        }
    }
    return RTK_OK;
}

static rtk_status read_arrays(byte_reader *in, const rtk_allocator *allocator, triangle_mesh *mesh,
                              rtk_error *error) {
    uint32_t vertices = read_u32(in);
    uint32_t triangles = read_u32(in);
    if (!within(triangles, 1, RTK_MAX_MESH_TRIANGLES) ||
        !within(vertices, 3, 3 * (int64_t)triangles) ||
        (uint64_t)vertices * STORED_VERTEX + (uint64_t)triangles * STORED_TRIANGLE !=
            reader_left(in)) {
        return fail_with(error, RTK_DAMAGED_DATA,
                         "the baked mesh cannot have the %" PRIu32 " vertices and %" PRIu32
                         " triangles that it claims",
                         vertices, triangles);
    }
    if (!rtk_size_mesh(mesh, allocator, vertices, triangles)) {
        return report_status(error, RTK_NO_MEMORY);
    }
    rtk_status status = read_vertices(in, mesh, error);
    return status == RTK_OK ? read_triangles(in, mesh, error) : status;
}

static rtk_status read_mesh(byte_reader *in, const rtk_allocator *allocator, rtk_baked **made,
                            rtk_error *error) {
    triangle_mesh *mesh = rtk_new_mesh(allocator);
    if (mesh == NULL) {
        return report_status(error, RTK_NO_MEMORY);
    }
    rtk_status status = rtk_read_materials(in, allocator, &mesh->set.materials, error);
    status = status == RTK_OK ? read_arrays(in, allocator, mesh, error) : status;
    if (status == RTK_OK && !rtk_derive_mesh(mesh, allocator, &(rtk_mesh_report){0})) {
        status = report_status(error, RTK_NO_MEMORY);
    }
    if (status != RTK_OK) {
        destroy(&mesh->set.baked, allocator);
        return status;
    }
    *made = &mesh->set.baked;
    return RTK_OK;
}

const baked_type rtk_baked_mesh_type = {write_mesh, read_mesh, destroy};
