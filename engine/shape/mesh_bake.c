/* Bakes a mesh from a game's arrays. A draft takes the triangles as they are given, and is cleaned
 * up in place. The mesh is a copy of what is left, in the order that suits its tree. */
#include <inttypes.h>

#include "engine/base/error.h"
#include "engine/shape/mesh_weld.h"

enum {
    USUAL_WELD_DISTANCE = RTK_ONE / 4096
};

rtk_mesh_def rtk_mesh_defaults(void) {
    return (rtk_mesh_def){.weld_distance = USUAL_WELD_DISTANCE};
}

static rtk_status check_def(const rtk_mesh_def *def, rtk_error *error) {
    if (def == NULL || !reserved_is_zero(def) || (def->vertices == NULL && def->vertex_count > 0)) {
        return report_status(error, RTK_BAD_ARGUMENT);
    }
    if (def->triangle_count > RTK_MAX_MESH_TRIANGLES || def->vertex_count > RTK_MAX_MESH_VERTICES) {
        return fail_with(error, RTK_LIMIT_REACHED,
                         "the mesh has %" PRIu32 " triangles and %" PRIu32
                         " vertices, but the limits are %d and %d",
                         def->triangle_count, def->vertex_count, RTK_MAX_MESH_TRIANGLES,
                         RTK_MAX_MESH_VERTICES);
    }
    return within(def->weld_distance, 0, RTK_ONE)
               ? RTK_OK
               : fail_with(error, RTK_BAD_SIZE, "the weld distance is not from 0 to 1 m");
}

static rtk_status take_triangle(const rtk_mesh_def *def, uint32_t index, uint32_t material_count,
                                mesh_triangle *triangle, rtk_error *error) {
    for (uint32_t corner = 0; corner < 3; corner++) {
        uint32_t place = 3 * index + corner;
        uint32_t vertex = def->indices != NULL ? def->indices[place] : place;
        if (vertex >= def->vertex_count) {
            return fail_with(error, RTK_BAD_GEOMETRY,
                             "triangle %" PRIu32 " names vertex %" PRIu32
                             ", but there are only %" PRIu32,
                             index, vertex, def->vertex_count);
        }
        if (!vertex_is_in_range(def->vertices[vertex])) {
            return fail_with(error, RTK_BAD_SIZE,
                             "vertex %" PRIu32 " is more than 16,000 m from the origin", vertex);
        }
        triangle->corners[corner] = vertex;
    }
    triangle->material = def->material_indices != NULL ? def->material_indices[index] : 0;
    if (triangle->material >= material_count) {
        return fail_with(error, RTK_BAD_MATERIAL,
                         "triangle %" PRIu32 " names material %d, but there are only %" PRIu32,
                         index, triangle->material, def->material_count);
    }
    return RTK_OK;
}

static rtk_status make_draft(const rtk_mesh_def *def, uint32_t material_count,
                             const rtk_allocator *allocator, triangle_mesh *draft,
                             rtk_mesh_report *report, rtk_error *error) {
    if (!rtk_size_mesh(draft, allocator, def->vertex_count, def->triangle_count)) {
        return report_status(error, RTK_NO_MEMORY);
    }
    for (uint32_t i = 0; i < def->triangle_count; i++) {
        rtk_status status = take_triangle(def, i, material_count, &draft->triangles[i], error);
        if (status != RTK_OK) {
            return status;
        }
        draft->sources[i] = i;
    }
    if (!rtk_weld_vertices(draft, def, allocator, report) ||
        !rtk_drop_needless_triangles(draft, allocator, report)) {
        return report_status(error, RTK_NO_MEMORY);
    }
    return draft->set.part_count > 0
               ? RTK_OK
               : fail_with(error, RTK_BAD_GEOMETRY, "the mesh has no triangle with an area");
}

/* Numbers the vertices that are still in use by their first use, so that neighbours in space are
 * neighbours in memory too. An entry is one more than a number. Returns how many there are. */
static uint32_t renumber_vertices(const triangle_mesh *draft, const uint32_t *order,
                                  uint32_t *entries) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < draft->set.part_count; i++) {
        for (int corner = 0; corner < 3; corner++) {
            uint32_t *entry = &entries[draft->triangles[order[i]].corners[corner]];
            *entry = *entry != 0 ? *entry : ++count;
        }
    }
    return count;
}

static void copy_triangles(const triangle_mesh *draft, const uint32_t *order,
                           const uint32_t *entries, triangle_mesh *mesh) {
    for (uint32_t i = 0; i < draft->set.part_count; i++) {
        mesh_triangle triangle = draft->triangles[order[i]];
        for (int corner = 0; corner < 3; corner++) {
            uint32_t vertex = triangle.corners[corner];
            triangle.corners[corner] = entries[vertex] - 1;
            mesh->vertices[entries[vertex] - 1] = draft->vertices[vertex];
        }
        mesh->triangles[i] = triangle;
        mesh->sources[i] = draft->sources[order[i]];
    }
}

/* False if memory runs out. */
static bool copy_in_order(triangle_mesh *draft, const rtk_allocator *allocator,
                          triangle_mesh *mesh) {
    const uint32_t count = draft->set.part_count;
    grid_box *boxes = rtk_bound_mesh(draft, allocator);
    uint32_t *order = rtk_allocate(allocator, count, sizeof *order);
    uint32_t *entries = rtk_allocate(allocator, draft->vertex_count, sizeof *entries);
    bool has_room = boxes != NULL && order != NULL && entries != NULL &&
                    rtk_order_for_tree(allocator, boxes, count, order) &&
                    rtk_size_mesh(mesh, allocator, renumber_vertices(draft, order, entries), count);
    if (has_room) {
        copy_triangles(draft, order, entries, mesh);
    }
    RELEASE_ALL(allocator, boxes, order, entries);
    return has_room;
}

static rtk_status fill_mesh(const rtk_mesh_def *def, const rtk_allocator *allocator,
                            triangle_mesh *mesh, rtk_mesh_report *report, rtk_error *error) {
    material_table *materials = &mesh->set.materials;
    rtk_status status =
        rtk_take_materials(def->materials, def->material_count, allocator, materials, error);
    if (status != RTK_OK) {
        return status;
    }
    triangle_mesh draft = {0};
    status = make_draft(def, materials->count, allocator, &draft, report, error);
    bool copied = status == RTK_OK && copy_in_order(&draft, allocator, mesh);
    RELEASE_ALL(allocator, draft.vertices, draft.triangles, draft.sources);
    if (status == RTK_OK && !(copied && rtk_derive_mesh(mesh, allocator, report))) {
        return report_status(error, RTK_NO_MEMORY);
    }
    report->vertex_count = mesh->vertex_count;
    report->triangle_count = mesh->set.part_count;
    return status;
}

rtk_status rtk_bake_mesh(const rtk_mesh_def *def, const rtk_allocator *allocator, rtk_baked **baked,
                         rtk_mesh_report *report, rtk_error *error) {
    if (baked == NULL || !accept_allocator(&allocator)) {
        return report_status(error, RTK_BAD_ARGUMENT);
    }
    rtk_status status = check_def(def, error);
    if (status != RTK_OK) {
        return status;
    }
    triangle_mesh *made = rtk_new_mesh(allocator);
    if (made == NULL) {
        return report_status(error, RTK_NO_MEMORY);
    }
    rtk_mesh_report counts = {0};
    status = fill_mesh(def, allocator, made, &counts, error);
    status = rtk_finish_set(&made->set, status, allocator, baked, error);
    if (status == RTK_OK && report != NULL) {
        *report = counts;
    }
    return status;
}
