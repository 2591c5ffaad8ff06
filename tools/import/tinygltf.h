/* tinygltf, for C. Nothing here is checked but the index that a call is given, for which it returns
 * false. An index that a file leaves out is -1. Pointers last until gltf_close(). */
#ifndef RETICK_TOOLS_IMPORT_TINYGLTF_H
#define RETICK_TOOLS_IMPORT_TINYGLTF_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gltf gltf;

typedef struct gltf_indices {
    const int *items;
    size_t count;
} gltf_indices;

typedef struct gltf_summary {
    const char *failure; /* null if the file was read */
    const char *version;
    const char *extensions; /* in JSON, as are all extensions and extras here; or empty */
    size_t node_count, mesh_count, material_count, scene_count;
    int scene;
} gltf_summary;

typedef struct gltf_scene {
    const char *extras;
    gltf_indices nodes;
} gltf_scene;

typedef struct gltf_node {
    const char *name, *extras, *extensions;
    const double *matrix, *translation, *rotation, *scale; /* each may be null */
    gltf_indices children;
    int mesh, camera, skin;
} gltf_node;

typedef struct gltf_material {
    const char *name, *extras;
} gltf_material;

typedef struct gltf_primitive {
    int mode, material;
    int positions, indices; /* accessors */
} gltf_primitive;

typedef struct gltf_morph {
    int offsets; /* an accessor */
    double weight;
} gltf_morph;

/* Where an accessor's numbers start. */
typedef struct gltf_array {
    int view;
    size_t offset;
    int component_type;
} gltf_array;

typedef struct gltf_accessor {
    gltf_array dense, sparse_indices, sparse_values;
    size_t count, sparse_count;
    int width; /* the numbers in an element */
    bool normalized;
} gltf_accessor;

typedef struct gltf_view {
    const uint8_t *buffer;
    size_t buffer_size, offset, size, stride;
} gltf_view;

/* Gives the bytes of a buffer that is in a file of its own, to free(); or else null. */
typedef uint8_t *gltf_buffer_reader(void *context, size_t index, size_t *size);

bool gltf_is_binary(const uint8_t *bytes, size_t size);

/* Reads JSON or GLB, and none of its images. Null only if memory runs out. */
gltf *gltf_open(const uint8_t *bytes, size_t size, gltf_buffer_reader *reader, void *context,
                gltf_summary *summary);
void gltf_close(gltf *file);

/* The name of an extension, or null past the last. These are known even after a failure. */
const char *gltf_extension(const gltf *file, bool required, size_t index);

const char *gltf_mesh_name(const gltf *file, int mesh);
bool gltf_get_scene(const gltf *file, int index, gltf_scene *scene);
bool gltf_get_node(const gltf *file, int index, gltf_node *node);
bool gltf_get_bones(const gltf *file, int skin, gltf_indices *nodes);
bool gltf_get_material(const gltf *file, int index, gltf_material *material);
bool gltf_get_primitive(const gltf *file, int mesh, int index, gltf_primitive *primitive);
bool gltf_get_morph(const gltf *file, int mesh, int primitive, int index, gltf_morph *morph);
bool gltf_get_accessor(const gltf *file, int index, gltf_accessor *accessor);
bool gltf_get_view(const gltf *file, int index, gltf_view *view);

#ifdef __cplusplus
}
#endif

#endif
