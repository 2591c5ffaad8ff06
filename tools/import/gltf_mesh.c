/* A mesh is a list of primitives, each of which joins its vertices in one way. Its morph targets
 * (Blender's shape keys) are applied at their stored weights. */
#include "tools/import/gltf_mesh.h"

#include "tools/import/accessor.h"

/* The modes below these are points and lines. */
enum {
    TRIANGLE_LIST = 4,
    TRIANGLE_STRIP = 5,
    TRIANGLE_FAN = 6
};

typedef struct morph {
    accessor offsets;
    double weight;
} morph;

typedef struct primitive {
    gltf_primitive given;
    accessor positions, indices;
    LIST(morph) morphs;
    size_t length; /* of the sequence of vertices that it joins */
    uint8_t material;
} primitive;

static bool open_morphs(import_job *job, const gltf *source, int mesh_index, int index,
                        primitive *part) {
    gltf_morph given;
    for (int i = 0; gltf_get_morph(source, mesh_index, index, i, &given); i++) {
        morph target = {.weight = given.weight};
        if (given.weight == 0 || given.offsets < 0) {
            continue;
        }
        if (!accessor_open(job, source, given.offsets, 3, &target.offsets)) {
            return false;
        }
        if (target.offsets.count < part->positions.count) {
            return job_fail(job, "accessor %d is shorter than the mesh that it morphs",
                            given.offsets);
        }
        LIST_ADD(job, &part->morphs, target);
    }
    return true;
}

static bool open_vertices(import_job *job, const gltf *source, primitive *part) {
    bool is_indexed = part->given.indices >= 0;
    if (!accessor_open(job, source, part->given.positions, 3, &part->positions) ||
        (is_indexed && !accessor_open(job, source, part->given.indices, 1, &part->indices))) {
        return false;
    }
    part->length = is_indexed ? part->indices.count : part->positions.count;
    return part->positions.dense.first != NULL || part->positions.sparse_count > 0 ||
           part->length == 0 ||
           job_fail(job, "accessor %d has no data, so the mesh may be compressed",
                    part->given.positions);
}

static bool read_vertex(const primitive *part, size_t place, xyz *vertex) {
    double index = (double)place;
    if (part->given.indices >= 0) {
        accessor_read(&part->indices, place, &index);
    }
    if (!(index >= 0 && index < (double)part->positions.count)) {
        return false;
    }
    *vertex = accessor_vector(&part->positions, (size_t)index);
    for (size_t i = 0; i < part->morphs.count; i++) {
        const morph *target = &part->morphs.items[i];
        xyz offset = accessor_vector(&target->offsets, (size_t)index);
        *vertex = xyz_add(*vertex, xyz_times(offset, target->weight));
    }
    return true;
}

static size_t count_triangles(const primitive *part) {
    if (part->given.mode == TRIANGLE_LIST) {
        return part->length / 3;
    }
    return part->length > 2 ? part->length - 2 : 0;
}

/* Every second triangle of a strip is turned over, so that all face one way. */
static size_t place_of_corner(int mode, size_t triangle, size_t corner) {
    if (mode == TRIANGLE_STRIP) {
        return triangle + (triangle % 2 == 0 || corner == 0 ? corner : 3 - corner);
    }
    if (mode == TRIANGLE_FAN) {
        return corner == 0 ? 0 : triangle + corner;
    }
    return 3 * triangle + corner;
}

static bool add_triangles(import_job *job, const primitive *part, mesh *into) {
    for (size_t i = 0; i < count_triangles(part); i++) {
        face triangle = {.material = part->material};
        for (size_t corner = 0; corner < 3; corner++) {
            size_t place = place_of_corner(part->given.mode, i, corner);
            if (!read_vertex(part, place, &triangle.corners[corner])) {
                return false;
            }
        }
        mesh_add_face(job, into, triangle);
    }
    return true;
}

static bool add_points(import_job *job, const primitive *part, mesh *into) {
    for (size_t i = 0; i < part->length; i++) {
        xyz point;
        if (!read_vertex(part, i, &point)) {
            return false;
        }
        mesh_add_point(job, into, point);
    }
    return true;
}

static bool add_primitive(import_job *job, const primitive *part, model *file, mesh *into) {
    bool is_surface = part->given.mode >= TRIANGLE_LIST && part->given.mode <= TRIANGLE_FAN;
    if (!model_reserve(job, file, is_surface ? count_triangles(part) : part->length)) {
        return false;
    }
    return (is_surface ? add_triangles(job, part, into) : add_points(job, part, into)) ||
           job_fail_in(job, into->name, "an index in accessor %d names no vertex",
                       part->given.indices);
}

bool read_gltf_mesh(import_job *job, const gltf *source, int index, const uint8_t *materials,
                    size_t material_count, model *file, mesh *into) {
    gltf_primitive given;
    for (int i = 0; gltf_get_primitive(source, index, i, &given); i++) {
        bool has_material = (size_t)given.material < material_count;
        primitive part = {.given = given,
                          .material = has_material ? materials[given.material] : NO_MATERIAL};
        if (given.positions >= 0 &&
            !(open_vertices(job, source, &part) && open_morphs(job, source, index, i, &part) &&
              add_primitive(job, &part, file, into))) {
            return false;
        }
    }
    return true;
}
