#include "tools/import/model.h"

#include <retick/floats.h>

model model_open(import_job *job) {
    model file = {.documents = cli_require(cJSON_CreateArray())};
    LIST_ADD(job, &file.materials, ((model_material){"", rtk_numbered_material(0), false}));
    return file;
}

void model_close(model *file) {
    cJSON_Delete(file->documents);
}

const cJSON *model_parse_json(model *file, const char *text) {
    cJSON *document = *text == '{' ? cJSON_Parse(text) : NULL;
    cJSON_AddItemToArray(file->documents, document);
    return document;
}

bool model_add_object(import_job *job, model *file, object added) {
    if (file->objects.count == MOST_OBJECTS) {
        return job_fail(job, "it has more than %d objects", MOST_OBJECTS);
    }
    if (!affine_is_finite(added.place)) {
        return job_fail_in(job, added.name, "its transform holds NaN or infinity");
    }
    LIST_ADD(job, &file->objects, added);
    return true;
}

/* A value out of range is passed on, for the builder to refuse. */
static fix16_t material_value(const cJSON *properties, const char *name) {
    const cJSON *value = json_member(properties, name);
    return cJSON_IsNumber(value) ? rtk_fix16_from_double(value->valuedouble) : RTK_FROM_SHAPE;
}

uint8_t model_add_material(import_job *job, model *file, const char *name,
                           const cJSON *properties) {
    size_t index = file->materials.count;
    const cJSON *number = json_member(properties, "material");
    rtk_material values = rtk_numbered_material(job->def->numbers_materials ? (uint32_t)index : 0);
    values.number = cJSON_IsNumber(number) ? (uint32_t)number->valueint : values.number;
    values.friction = material_value(properties, "friction");
    values.restitution = material_value(properties, "restitution");
    if (values.number == 0 && values.friction == RTK_FROM_SHAPE &&
        values.restitution == RTK_FROM_SHAPE) {
        return NO_MATERIAL;
    }
    if (index == RTK_MAX_BAKED_MATERIALS) {
        job_warn(job, "left out materials beyond the first 254", 1, name);
        return NO_MATERIAL;
    }
    LIST_ADD(job, &file->materials, ((model_material){name, values, false}));
    return (uint8_t)index;
}

bool model_reserve(import_job *job, model *file, uint64_t triangles) {
    if (triangles > MOST_TRIANGLES - file->triangles) {
        return job_fail(job, "it has more than %d triangles", MOST_TRIANGLES);
    }
    file->triangles += triangles;
    return true;
}

object lone_object(mesh *shown) {
    return (object){.name = shown->name,
                    .place = AFFINE_IDENTITY,
                    .parent = NO_INDEX,
                    .node = -1,
                    .mesh = shown};
}

mesh *mesh_create(import_job *job, const char *name) {
    mesh *made = job_allocate(job, 1, sizeof *made);
    made->name = name;
    made->bounds = EXTENT_EMPTY;
    return made;
}

static void include_point(mesh *in, xyz point) {
    in->bounds = extent_with(in->bounds, point);
    in->has_nan |= !xyz_is_finite(point);
}

void mesh_add_face(import_job *job, mesh *to, face added) {
    LIST_ADD(job, &to->faces, added);
    for (int i = 0; i < 3; i++) {
        include_point(to, added.corners[i]);
    }
}

void mesh_add_point(import_job *job, mesh *to, xyz point) {
    LIST_ADD(job, &to->loose_points, point);
    include_point(to, point);
}

size_t mesh_point_count(const mesh *of) {
    return 3 * of->faces.count + of->loose_points.count;
}

xyz mesh_point(const mesh *of, size_t index) {
    size_t corners = 3 * of->faces.count;
    return index < corners ? of->faces.items[index / 3].corners[index % 3]
                           : of->loose_points.items[index - corners];
}

double json_number(const cJSON *parent, const char *name, double otherwise) {
    const cJSON *value = json_member(parent, name);
    return cJSON_IsNumber(value) ? value->valuedouble : otherwise;
}

const char *json_text(const cJSON *parent, const char *name) {
    const char *text = cJSON_GetStringValue(json_member(parent, name));
    return text != NULL ? text : "";
}
