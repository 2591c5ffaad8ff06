/* Reads glTF and GLB: the nodes of the default scene become objects. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "tools/import/accessor.h"
#include "tools/import/gltf_mesh.h"
#include "tools/import/names.h"

enum {
    MOST_DEPTH = 1000, /* of nodes within nodes */
    GLB_JSON_SIZE_OFFSET = 12,
    GLB_JSON_OFFSET = 20
};

typedef struct node_marks {
    bool is_child, is_bone;
    bool is_open; /* the walk is within it */
    const cJSON *extras, *extensions;
} node_marks;

typedef struct gltf_reader {
    import_job *job;
    model *file;
    const gltf *source;
    gltf_summary summary;
    node_marks *marks;
    byte_span json;
    const cJSON *buffers; /* parsed when the first is read from a file */
    const char *buffer_failure;
} gltf_reader;

/* All of a .gltf, or the first chunk of a .glb. */
static byte_span json_in(byte_span source) {
    if (!gltf_is_binary(source.bytes, source.size) || source.size < GLB_JSON_OFFSET) {
        return source;
    }
    size_t size = 0;
    for (size_t i = 0; i < sizeof(uint32_t); i++) {
        size |= (size_t)source.bytes[GLB_JSON_SIZE_OFFSET + i] << (8 * i);
    }
    size_t room = source.size - GLB_JSON_OFFSET;
    return (byte_span){source.bytes + GLB_JSON_OFFSET, size < room ? size : room};
}

/* glTF allows an index to be written as "1.0", but tinygltf would pass over such a member. */
static void blank_zero_fractions(byte_span json) {
    bool quoted = false;
    for (size_t i = 0; i < json.size; i++) {
        uint8_t letter = json.bytes[i];
        quoted = quoted != (letter == '"');
        i += quoted && letter == '\\';
        if (quoted || letter != '.') {
            continue;
        }
        size_t end = i + 1;
        while (end < json.size && json.bytes[end] == '0') {
            end++;
        }
        if (end > i + 1 && end < json.size && !isalnum(json.bytes[end])) {
            memset(json.bytes + i, ' ', end - i);
        }
    }
}

/* Undoes percent-encoding. Some exporters on Windows also write backslashes. */
static const char *path_of_uri(import_job *job, const char *uri) {
    char *path = job_allocate(job, strlen(uri) + 1, 1);
    for (char *end = path; *uri != '\0'; end++) {
        if (uri[0] == '%' && isxdigit((uint8_t)uri[1]) && isxdigit((uint8_t)uri[2])) {
            *end = (char)strtol((char[]){uri[1], uri[2], '\0'}, NULL, 16);
            uri += 3;
        } else {
            *end = (char)(*uri == '\\' ? '/' : *uri);
            uri++;
        }
    }
    return job_format(job, "%s%s", folder_of(job, job->def->source), path);
}

/* tinygltf would take a plus sign in a buffer's name for a space, and refuse a file that is longer
 * than its buffer, which the format allows. So the buffer's entry is read here. */
static uint8_t *read_buffer(void *context, size_t index, size_t *size) {
    gltf_reader *reader = context;
    if (reader->buffers == NULL) {
        cJSON *whole = cJSON_ParseWithLength((const char *)reader->json.bytes, reader->json.size);
        cJSON_AddItemToArray(reader->file->documents, whole);
        reader->buffers = json_member(whole, "buffers");
    }
    const cJSON *entry = cJSON_GetArrayItem(reader->buffers, (int)index);
    const char *path = path_of_uri(reader->job, json_text(entry, "uri"));
    double length = json_number(entry, "byteLength", 0);
    byte_span buffer = {0};
    rtk_error error;
    if (!job_read(reader->job, path, &buffer, &error)) {
        reader->buffer_failure = job_format(reader->job, "is missing: %s", error.message);
        return NULL;
    }
    if ((double)buffer.size < length) {
        reader->buffer_failure = job_format(reader->job, "is cut short: %s has %zu bytes of %.0f",
                                            path, buffer.size, length);
        free(buffer.bytes);
        return NULL;
    }
    *size = (size_t)length;
    return buffer.bytes;
}

static const char *find_compression(const gltf *source, bool required) {
    const char *name = NULL;
    for (size_t i = 0; (name = gltf_extension(source, required, i)) != NULL; i++) {
        if (strstr(name, "draco") != NULL || strstr(name, "meshopt") != NULL) {
            break;
        }
    }
    return name;
}

/* tinygltf's last line is what stopped it. */
static const char *last_line(import_job *job, const char *text) {
    size_t end = strlen(text);
    while (end > 0 && text[end - 1] == '\n') {
        end--;
    }
    size_t start = end;
    while (start > 0 && text[start - 1] != '\n') {
        start--;
    }
    return job_format(job, "%.*s", (int)(end - start), text + start);
}

static bool check_loaded(gltf_reader *reader) {
    import_job *job = reader->job;
    const char *failure = reader->summary.failure;
    const char *compression = find_compression(reader->source, true);
    if (compression == NULL && failure != NULL && reader->buffer_failure == NULL) {
        compression = find_compression(reader->source, false);
    }
    if (compression != NULL) {
        return job_fail(job, "its meshes are compressed with %.60s; export it without compression",
                        compression);
    }
    if (reader->summary.version[0] == '1') {
        return job_fail(job, "this is glTF 1, and only glTF 2 is read");
    }
    if (reader->buffer_failure != NULL) {
        return job_fail(job, "a buffer %s", reader->buffer_failure);
    }
    return failure == NULL ||
           job_fail(job, "this is damaged, or is not glTF: %.240s", last_line(job, failure));
}

static void warn_of_other_physics(gltf_reader *reader) {
    const char *name = NULL;
    for (size_t i = 0; (name = gltf_extension(reader->source, false, i)) != NULL; i++) {
        bool is_read =
            strcmp(name, "OMI_physics_body") == 0 || strcmp(name, "OMI_physics_shape") == 0;
        if (!is_read && (strstr(name, "physics") != NULL || strstr(name, "rigid") != NULL)) {
            job_warn(reader->job, job_format(reader->job, "ignored the extension %.60s", name), 1,
                     "");
        }
    }
}

static bool read_meshes(gltf_reader *reader) {
    import_job *job = reader->job;
    size_t material_count = reader->summary.material_count;
    uint8_t *materials = job_allocate(job, material_count, 1);
    gltf_material given;
    for (int i = 0; gltf_get_material(reader->source, i, &given); i++) {
        materials[i] = model_add_material(job, reader->file, job_format(job, "%s", given.name),
                                          model_parse_json(reader->file, given.extras));
    }
    reader->file->mesh_count = reader->summary.mesh_count;
    reader->file->meshes = job_allocate(job, reader->summary.mesh_count, sizeof(mesh));
    const char *name = NULL;
    for (int i = 0; (name = gltf_mesh_name(reader->source, i)) != NULL; i++) {
        mesh *into = &reader->file->meshes[i];
        *into = (mesh){.name = job_format(job, "%s", name), .bounds = EXTENT_EMPTY};
        if (!read_gltf_mesh(job, reader->source, i, materials, material_count, reader->file,
                            into)) {
            return false;
        }
    }
    return true;
}

static node_marks *marks_of(const gltf_reader *reader, int node) {
    return (size_t)node < reader->summary.node_count ? &reader->marks[node] : NULL;
}

static void mark_nodes(gltf_reader *reader) {
    reader->marks = job_allocate(reader->job, reader->summary.node_count, sizeof(node_marks));
    gltf_node node;
    for (int i = 0; gltf_get_node(reader->source, i, &node); i++) {
        reader->marks[i].extras = model_parse_json(reader->file, node.extras);
        reader->marks[i].extensions = model_parse_json(reader->file, node.extensions);
        for (size_t k = 0; k < node.children.count; k++) {
            node_marks *child = marks_of(reader, node.children.items[k]);
            if (child != NULL) {
                child->is_child = true;
            }
        }
    }
    gltf_indices bones;
    for (int skin = 0; gltf_get_bones(reader->source, skin, &bones); skin++) {
        for (size_t k = 0; k < bones.count; k++) {
            node_marks *bone = marks_of(reader, bones.items[k]);
            if (bone != NULL) {
                bone->is_bone = true;
            }
        }
    }
}

static xyz vector_or(const double *numbers, double otherwise) {
    return numbers != NULL ? (xyz){numbers[0], numbers[1], numbers[2]}
                           : (xyz){otherwise, otherwise, otherwise};
}

static affine transform_of(const gltf_node *node) {
    static const double unturned[4] = {0, 0, 0, 1};
    const double *m = node->matrix; /* by columns */
    if (m != NULL) {
        return (affine){vector_or(m, 0), vector_or(m + 4, 0), vector_or(m + 8, 0),
                        vector_or(m + 12, 0)};
    }
    return affine_from_parts(vector_or(node->translation, 0),
                             node->rotation != NULL ? node->rotation : unturned,
                             vector_or(node->scale, 1));
}

/* EXT_mesh_gpu_instancing puts a node's mesh at many places, in up to three arrays. */
static bool add_instances(gltf_reader *reader, object first, const cJSON *attributes) {
    static const char *const names[] = {"TRANSLATION", "ROTATION", "SCALE"};
    accessor arrays[3] = {0};
    size_t count = 0;
    for (int i = 0; i < 3; i++) {
        const cJSON *index = json_member(attributes, names[i]);
        if (index != NULL && !accessor_open(reader->job, reader->source, index->valueint,
                                            i == 1 ? 4 : 3, &arrays[i])) {
            return false;
        }
        count = arrays[i].count > count ? arrays[i].count : count;
    }
    bool added = true;
    for (size_t k = 0; added && k < count; k++) {
        double parts[3][4] = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
        for (int i = 0; i < 3; i++) {
            if (k < arrays[i].count) {
                accessor_read(&arrays[i], k, parts[i]);
            }
        }
        gltf_node own = {.translation = parts[0], .rotation = parts[1], .scale = parts[2]};
        object instance = first;
        instance.place = affine_after(first.place, transform_of(&own));
        added = model_add_object(reader->job, reader->file, instance);
    }
    return added;
}

static bool add_object(gltf_reader *reader, const gltf_node *node, object added) {
    if (node->mesh >= 0 && (size_t)node->mesh >= reader->file->mesh_count) {
        return job_fail_in(reader->job, added.name, "it names mesh %d, and there is no such",
                           node->mesh);
    }
    if (node->mesh >= 0 && node->skin >= 0) {
        job_warn(reader->job, "left out meshes that bones deform", 1, added.name);
    } else if (node->mesh >= 0) {
        added.mesh = &reader->file->meshes[node->mesh];
    }
    added.is_empty = node->mesh < 0 && node->camera < 0 && !reader->marks[added.node].is_bone &&
                     json_member(added.extensions, "KHR_lights_punctual") == NULL;
    const cJSON *instancing = json_member(added.extensions, "EXT_mesh_gpu_instancing");
    if (instancing == NULL || added.mesh == NULL) {
        return model_add_object(reader->job, reader->file, added);
    }
    /* The node itself stays, as nothing but its children's parent. */
    object holder = {.name = added.name, .place = added.place, .parent = added.parent, .node = -1};
    added.parent = reader->file->objects.count;
    return model_add_object(reader->job, reader->file, holder) &&
           add_instances(reader, added, json_member(instancing, "attributes"));
}

static bool add_tree(gltf_reader *reader, int index, size_t parent, int depth) {
    gltf_node node;
    if (!gltf_get_node(reader->source, index, &node)) {
        return job_fail(reader->job, "it names node %d, and has no such", index);
    }
    node_marks *marks = &reader->marks[index];
    if (marks->is_open || depth == MOST_DEPTH) {
        return job_fail_in(reader->job, node.name, "node %d %s", index,
                           marks->is_open ? "is its own ancestor" : "is 1,000 nodes deep");
    }
    size_t own = reader->file->objects.count;
    affine outer = parent != NO_INDEX ? reader->file->objects.items[parent].place : AFFINE_IDENTITY;
    object added = {.name = job_format(reader->job, "%s", node.name),
                    .place = affine_after(outer, transform_of(&node)),
                    .parent = parent,
                    .node = index,
                    .properties = marks->extras,
                    .extensions = marks->extensions};
    bool fine = add_object(reader, &node, added);
    marks->is_open = true;
    for (size_t i = 0; fine && i < node.children.count; i++) {
        fine = add_tree(reader, node.children.items[i], own, depth + 1);
    }
    marks->is_open = false;
    return fine;
}

/* A file with no scene is a library. It gives all its nodes, or failing those its meshes. */
static bool add_library(gltf_reader *reader) {
    bool fine = true;
    for (size_t i = 0; fine && i < reader->summary.node_count; i++) {
        fine = reader->marks[i].is_child || add_tree(reader, (int)i, NO_INDEX, 0);
    }
    for (size_t i = 0; fine && reader->summary.node_count == 0 && i < reader->file->mesh_count;
         i++) {
        mesh *shown = &reader->file->meshes[i];
        fine = model_add_object(reader->job, reader->file, lone_object(shown));
    }
    return fine;
}

static bool add_scene(gltf_reader *reader) {
    int index = reader->summary.scene >= 0 ? reader->summary.scene : 0;
    gltf_scene scene;
    if (!gltf_get_scene(reader->source, index, &scene)) {
        return reader->summary.scene_count == 0
                   ? add_library(reader)
                   : job_fail(reader->job, "it names scene %d, and has no such", index);
    }
    job_warn(reader->job, "left out scenes other than the default one",
             reader->summary.scene_count - 1, "");
    reader->file->properties = model_parse_json(reader->file, scene.extras);
    bool fine = true;
    for (size_t i = 0; fine && i < scene.nodes.count; i++) {
        fine = add_tree(reader, scene.nodes.items[i], NO_INDEX, 0);
    }
    return fine;
}

bool read_gltf(import_job *job, byte_span source, model *file) {
    gltf_reader reader = {.job = job, .file = file, .json = json_in(source)};
    blank_zero_fractions(reader.json);
    gltf *opened =
        cli_require(gltf_open(source.bytes, source.size, read_buffer, &reader, &reader.summary));
    reader.source = opened;
    bool fine = check_loaded(&reader) && read_meshes(&reader);
    if (fine) {
        file->extensions = model_parse_json(file, reader.summary.extensions);
        warn_of_other_physics(&reader);
        mark_nodes(&reader);
        fine = add_scene(&reader);
    }
    gltf_close(opened);
    return fine;
}
