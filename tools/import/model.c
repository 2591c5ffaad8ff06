#include "tools/import/model.h"

#include <retick/decimal.h>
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

/* As on an object, a property may be in any case, and a number may have been typed as text. */
static bool find_number(const cJSON *properties, const char *key, fix16_t *number) {
    const cJSON *value = cJSON_GetObjectItem(properties, key);
    if (cJSON_IsNumber(value)) {
        *number = rtk_fix16_from_double(value->valuedouble);
        return true;
    }
    return cJSON_IsString(value) && rtk_fix16_parse(value->valuestring, number) == RTK_OK;
}

/* A value out of range is passed on, for the builder to refuse. */
static rtk_material material_from(import_job *job, const char *name, const cJSON *properties,
                                  uint32_t usual_number) {
    static const char *const keys[] = {"friction", "restitution", "material"};
    fix16_t values[] = {RTK_FROM_SHAPE, RTK_FROM_SHAPE, fix16_from_int((int)usual_number)};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        bool is_unread = !find_number(properties, keys[i], &values[i]) &&
                         cJSON_HasObjectItem(properties, keys[i]);
        job_warn(job, "left out materials' custom properties that are not numbers", is_unread,
                 name);
    }
    uint32_t number = values[2] % fix16_one == 0 ? (uint32_t)(values[2] / fix16_one) : UINT32_MAX;
    return (rtk_material){.friction = values[0], .restitution = values[1], .number = number};
}

uint8_t model_add_material(import_job *job, model *file, const char *name,
                           const cJSON *properties) {
    size_t index = file->materials.count;
    rtk_material values =
        material_from(job, name, properties, job->def->numbers_materials ? (uint32_t)index : 0);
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
