/* The importer: it turns a glTF or OBJ file, or a height field in a PNG, into a scene with baked
 * geometry. docs/levels.md gives its rules.
 *
 * A reader makes a model of the file (model.h). bodies.c decides what each object is, which gives a
 * level (level.h). fit.c rounds that to fixed point, and bake.c bakes it. scene_text.c describes
 * it, and has the scene's reader check the result. Only then does output.c write anything. */
#ifndef RETICK_TOOLS_IMPORT_H
#define RETICK_TOOLS_IMPORT_H

#include <retick/scene.h>

typedef struct import_def {
    const char *source;
    const char *output;     /* the scene's path, or null to write nothing */
    double scale;           /* metres in one of the file's units */
    char up;                /* 'x', 'y' or 'z': the file's axis that becomes y */
    double height;          /* of a PNG's white above its black, in units */
    double spacing;         /* of its pixels */
    bool numbers_materials; /* from 1, in the order of the file */
} import_def;

#define IMPORT_DEFAULTS ((import_def){.scale = 1, .up = 'y', .height = 100, .spacing = 1})

typedef struct import_result {
    rtk_scene *scene;
    uint64_t bodies, markers;
    uint64_t triangles, hulls; /* in the world: each instance counts */
    uint64_t dropped_triangles;
    double bounds[2][3]; /* the least corner and the greatest */
    char **warnings;
    size_t warning_count;
} import_result;

/* Whether the path ends as a file that the importer reads. */
bool import_knows(const char *path);

/* After a failure there is nothing to free, and no file has changed. */
bool import_level(const import_def *def, import_result *result, rtk_error *error);
void import_free(import_result *result);

#endif
