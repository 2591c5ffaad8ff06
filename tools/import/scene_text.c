/* Describes a level in scene text, and has the scene's reader check that. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include <retick/scalar.h>

#include "tools/import/level.h"
#include "tools/import/names.h"
#include "tools/import/primitives.h"

#define PLAIN_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.,+-"

typedef struct line_owner {
    const char *name;
} line_owner;

typedef struct writer {
    import_job *job;
    level *made;
    LIST(line_owner) lines;
} writer;

static void put(writer *out, const char *text) {
    for (; *text != '\0'; text++) {
        LIST_ADD(out->job, &out->made->text, *text);
    }
}

/* `owner` is named if the reader refuses the line. */
static void end_line(writer *out, const char *owner) {
    put(out, "\n");
    LIST_ADD(out->job, &out->lines, ((line_owner){owner}));
}

static void put_pair(writer *out, const char *key, const char *value) {
    size_t plain = strspn(value, PLAIN_CHARACTERS);
    bool needs_quotes =
        plain == 0 || value[plain] != '\0' || *value == ',' || value[plain - 1] == ',';
    const char *quote = needs_quotes ? "\"" : "";
    const char *parts[] = {" ", key, "=", quote, value, quote};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        put(out, parts[i]);
    }
}

static void put_keys(writer *out, const key_list *keys) {
    for (size_t i = 0; i < keys->count; i++) {
        put_pair(out, keys->items[i].key, keys->items[i].value);
    }
}

static void put_name(writer *out, const char *name) {
    if (*name != '\0') {
        put_pair(out, "name", name);
    }
}

static bool is_moved(rtk_pose pose) {
    return pose.position.x != 0 || pose.position.y != 0 || pose.position.z != 0;
}

static bool is_turned(rtk_pose pose) {
    return pose.rotation.x != 0 || pose.rotation.y != 0 || pose.rotation.z != 0;
}

static void put_pose(writer *out, rtk_pose pose) {
    if (is_moved(pose)) {
        put_pair(out, "pos", vector_text(out->job, pose.position));
    }
    if (is_turned(pose)) {
        put_pair(out, "rot", rotation_text(out->job, pose.rotation));
    }
}

static void put_geometry(writer *out, const rtk_geometry *geometry) {
    rtk_vec3 sizes = geometry->half_extents;
    put(out,
        geometry->kind == RTK_SHAPE_HEIGHT_FIELD ? "height_field" : shape_words[geometry->kind]);
    if (!is_primitive(geometry->kind)) {
        put_pair(out, "file", baked_file_name(out->job, geometry->baked));
        if (sizes.x != RTK_ONE || sizes.y != RTK_ONE || sizes.z != RTK_ONE) {
            put_pair(out, "scale", vector_text(out->job, sizes));
        }
    } else if (geometry->kind == RTK_SHAPE_BOX) {
        put_pair(out, "half", vector_text(out->job, sizes));
    } else {
        put_pair(out, "radius", fixed_text(geometry->radius).text);
    }
    if (geometry->kind == RTK_SHAPE_CAPSULE || geometry->kind == RTK_SHAPE_CYLINDER) {
        put_pair(out, "half_height", fixed_text(geometry->half_height).text);
    }
}

static void put_item(writer *out, const item *described, const char *name) {
    put_name(out, name);
    put_pose(out, described->pose);
    if (described->kind == ITEM_BODY) {
        put_pair(out, "type", body_type_words[described->type]);
    }
    put_keys(out, &described->keys);
    out->made->result->bodies += described->kind != ITEM_MARKER;
    out->made->result->markers += described->kind == ITEM_MARKER;
}

static bool fits_one_line(const item *body) {
    const collider *only = body->colliders.count == 1 ? body->colliders.items : NULL;
    return only != NULL && only->source == body->source && body->kind == ITEM_BODY &&
           !is_moved(only->fitted.pose) && !is_turned(only->fitted.pose);
}

/* A static body with too many shapes goes on in further bodies, which have no name. */
static void write_item(writer *out, const item *described) {
    static const char *const keywords[] = {"body", "character", "marker"};
    if (fits_one_line(described)) {
        put_geometry(out, &described->colliders.items->fitted.geometry);
        put_item(out, described, described->name);
        put_keys(out, &described->colliders.items->keys);
        end_line(out, described->name);
        return;
    }
    put(out, keywords[described->kind]);
    put_item(out, described, described->name);
    end_line(out, described->name);
    for (size_t i = 0; i < described->colliders.count; i++) {
        const collider *shape = &described->colliders.items[i];
        if (i > 0 && i % RTK_MAX_SHAPES == 0 && described->type == RTK_BODY_STATIC) {
            put(out, "body");
            put_item(out, described, "");
            end_line(out, described->name);
        }
        put(out, "shape ");
        put_geometry(out, &shape->fitted.geometry);
        put_name(out, shape->source != described->source ? shape->name : "");
        put_pose(out, shape->fitted.pose);
        put_keys(out, &shape->keys);
        end_line(out, shape->name);
    }
}

static void write_comment(writer *out, const char *kind, uint32_t number, const char *name) {
    if (name != NULL && *name != '\0') {
        put(out, job_format(out->job, "# %s %" PRIu32 " is %s", kind, number,
                            as_value(out->job, name, LONGEST_NAME)));
        end_line(out, "");
    }
}

static void write_heading(writer *out) {
    const level *made = out->made;
    put(out, "# Imported from ");
    put(out, as_value(out->job, file_name_in(out->job->def->source), LONGEST_NAME));
    end_line(out, "");
    for (size_t i = 0; i < made->file->materials.count; i++) {
        const model_material *material = &made->file->materials.items[i];
        write_comment(out, "Material", material->values.number,
                      material->is_used && material->values.number != 0 ? material->name : NULL);
    }
    for (uint32_t layer = 0; layer < LAYERS; layer++) {
        write_comment(out, "Layer", layer, made->layer_names[layer]);
    }
    if (made->world_keys.count > 0) {
        put(out, "world");
        put_keys(out, &made->world_keys);
        end_line(out, "");
    }
}

/* Bodies and markers have first claim to a name, before shapes. */
static void settle_names(import_job *job, level *made) {
    size_t count = made->items.count;
    for (size_t i = 0; i < made->items.count; i++) {
        count += made->items.items[i].colliders.count;
    }
    const char ***names = job_allocate(job, count, sizeof *names);
    count = made->items.count;
    for (size_t i = 0; i < made->items.count; i++) {
        item *body = &made->items.items[i];
        names[i] = &body->name;
        for (size_t k = 0; k < body->colliders.count; k++) {
            if (body->colliders.items[k].source != body->source) {
                names[count++] = &body->colliders.items[k].name;
            }
        }
    }
    make_unique(job, names, count);
}

static int compare_files(const void *a, const void *b) {
    return strcmp(((const baked_file *)a)->name, ((const baked_file *)b)->name);
}

/* The scene names only files that the level has, and those are sorted. */
static rtk_status find_baked(void *user, const char *path, rtk_baked **baked, rtk_error *error) {
    (void)error;
    const level *made = user;
    const baked_file *file = bsearch(&(baked_file){.name = path}, made->baked_files.items,
                                     made->baked_files.count, sizeof *file, compare_files);
    *baked = file->baked;
    rtk_baked_retain(*baked);
    return RTK_OK;
}

/* The reader's message starts with the file and the line, which the user has never seen. */
static bool check_text(const writer *out) {
    level *made = out->made;
    if (made->baked_files.count > 0) {
        qsort(made->baked_files.items, made->baked_files.count, sizeof(baked_file), compare_files);
    }
    rtk_error error;
    if (rtk_scene_parse_with_files(made->text.items, made->text.count, "scene",
                                   (rtk_scene_files){find_baked, made}, NULL, &made->result->scene,
                                   &error) == RTK_OK) {
        return true;
    }
    const char *cause = strstr(error.message, ": ");
    return job_fail_in(out->job, error.line > 0 ? out->lines.items[error.line - 1].name : "", "%s",
                       cause != NULL ? cause + 2 : error.message);
}

bool describe_level(import_job *job, level *made) {
    writer out = {.job = job, .made = made};
    settle_names(job, made);
    write_heading(&out);
    for (size_t i = 0; i < made->items.count; i++) {
        write_item(&out, &made->items.items[i]);
    }
    return check_text(&out);
}
