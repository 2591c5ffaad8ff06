/* A model: what a file holds, whatever its format. It is a tree of objects, and the meshes that
 * they show, in the file's own units and axes. The readers fill one in. */
#ifndef RETICK_TOOLS_IMPORT_MODEL_H
#define RETICK_TOOLS_IMPORT_MODEL_H

#include <cJSON.h>
#include <retick/mesh.h>

#include "tools/import/job.h"
#include "tools/import/space.h"

#define NO_INDEX SIZE_MAX

enum {
    MOST_TRIANGLES = 1 << 23, /* in a file, where a loose point counts as one */
    MOST_OBJECTS = 1000000,
    NO_MATERIAL = 0 /* the first of a model's materials, for faces that name none */
};

typedef struct face {
    xyz corners[3]; /* anticlockwise from the front */
    uint8_t material;
} face;

typedef struct mesh {
    const char *name;
    LIST(face) faces;
    LIST(xyz) loose_points;      /* of points and lines, which only a hull can use */
    rtk_height_field_def *field; /* in place of faces */
    uint64_t field_triangles;
    extent bounds;
    bool has_nan;
    LIST(struct baking) bakings; /* what bake.c has made of it */
} mesh;

typedef struct model_material {
    const char *name;
    rtk_material values;
    bool is_used; /* by a mesh that is baked */
} model_material;

typedef struct object {
    const char *name;
    affine place;            /* from its own frame to the file's */
    size_t parent;           /* an earlier object, or NO_INDEX */
    int node;                /* the number by which a glTF extension names it */
    mesh *mesh;              /* may be null */
    bool is_empty;           /* a mere place: not a mesh, a camera, a light or a bone */
    const cJSON *properties; /* custom ones; this and `extensions` may be null */
    const cJSON *extensions;
} object;

typedef struct model {
    LIST(object) objects;
    LIST(model_material) materials;
    mesh *meshes; /* those that a glTF extension may name by number */
    size_t mesh_count;
    const cJSON *properties; /* of the whole scene */
    const cJSON *extensions; /* of the whole file */
    cJSON *documents;        /* an array that owns all the JSON */
    uint64_t triangles;
    bool is_converted; /* it is in metres with y up, whatever the options say */
} model;

model model_open(import_job *job);
void model_close(model *file);

/* JSON that lasts as long as the model; null unless the text is an object. */
const cJSON *model_parse_json(model *file, const char *text);

bool model_add_object(import_job *job, model *file, object added);

/* Returns the material's index for faces, which is NO_MATERIAL if it changes nothing. */
uint8_t model_add_material(import_job *job, model *file, const char *name, const cJSON *properties);

/* Counts triangles before they are made, and fails if there are too many. */
bool model_reserve(import_job *job, model *file, uint64_t triangles);

/* An object that shows a mesh at the origin, under the mesh's name. */
object lone_object(mesh *shown);

mesh *mesh_create(import_job *job, const char *name);
void mesh_add_face(import_job *job, mesh *to, face added);
void mesh_add_point(import_job *job, mesh *to, xyz point);

/* Its faces' corners, and then its loose points. */
size_t mesh_point_count(const mesh *of);
xyz mesh_point(const mesh *of, size_t index);

typedef bool model_reader(import_job *job, byte_span source, model *file);
model_reader read_gltf, read_obj, read_png;

/* A member of a JSON object, or null. Either way, the object may be null. */
static inline const cJSON *json_member(const cJSON *parent, const char *name) {
    return cJSON_GetObjectItemCaseSensitive(parent, name);
}

double json_number(const cJSON *parent, const char *name, double otherwise);
const char *json_text(const cJSON *parent, const char *name); /* "" if there is none */

#endif
