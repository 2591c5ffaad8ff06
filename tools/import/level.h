/* A level: the bodies and markers that a model's objects stand for, in metres with y up. */
#ifndef RETICK_TOOLS_IMPORT_LEVEL_H
#define RETICK_TOOLS_IMPORT_LEVEL_H

#include "tools/import/keys.h"
#include "tools/import/model.h"

enum {
    LAYERS = 32
};

/* A shape, as the file has it. */
typedef struct collider {
    rtk_shape_kind kind;
    affine place; /* from its own frame to the world, with any scale, shear or mirror */
    xyz half;     /* of a box. A round shape has its radius in x and z, and its half_height in y */
    mesh *mesh;   /* of a baked kind */
    const object *source;
    const char *name;
    key_list keys;
    rtk_shape_def fitted; /* its geometry and its pose on the body, once they are rounded */
} collider;

typedef enum item_kind {
    ITEM_BODY,
    ITEM_CHARACTER,
    ITEM_MARKER
} item_kind;

/* How a body's mass is spread, if the file says. */
typedef struct given_inertia {
    bool is_given;
    affine frame; /* from the centre of mass and the principal axes to the world */
    xyz radii;    /* of gyration; zero leaves them and the axes to the shapes */
} given_inertia;

typedef struct item {
    item_kind kind;
    rtk_body_type type;
    affine frame; /* of which only the origin and the rotation count */
    const object *source;
    const char *name;
    key_list keys;
    LIST(collider) colliders;
    given_inertia inertia;
    rtk_pose pose; /* once it is rounded */
} item;

typedef struct baked_file {
    const char *name;
    rtk_baked *baked;
} baked_file;

typedef struct level {
    const model *file;
    affine to_world; /* from the file's units and axes */
    key_list world_keys;
    const char *layer_names[LAYERS]; /* null for those that the file does not name */
    LIST(item) items;
    LIST(baked_file) baked_files; /* each holds a reference */
    uint64_t baked_triangles;
    LIST(char) text;
    import_result *result;
} level;

/* The stages, in order. */
bool find_bodies(import_job *job, level *made);
bool fit_level(import_job *job, level *made);
bool describe_level(import_job *job, level *made);
bool write_level(import_job *job, const level *made);

/* An object's own axes are converted like the file's, so that one which was not turned is not. */
affine object_frame(const level *made, const object *source);

/* The name of a geometry's file, beside the scene. */
const char *baked_file_name(import_job *job, const rtk_baked *baked);

#endif
