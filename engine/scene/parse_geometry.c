/* The baked geometry of a line: a hull of its points, or the file that it names. */
#include <string.h>

#include <retick/hull.h>

#include "engine/base/error.h"
#include "engine/scene/parser.h"
#include "engine/scene/values.h"
#include "engine/shape/baked_file.h"

enum {
    MAX_COORDINATES = RTK_SCENE_MAX_LINE / 2 /* each takes a digit and a comma */
};

static const char *const kind_names[] = {
    [RTK_SHAPE_HULL] = "hull",
    [RTK_SHAPE_MESH] = "mesh",
    [RTK_SHAPE_HEIGHT_FIELD] = "height field",
};

static bool refuse_for(const parser *reader, rtk_status status, const rtk_error *cause) {
    if (status == RTK_NO_MEMORY) {
        return stored(reader, false);
    }
    return rtk_refuse(&reader->at, "%s", cause->message);
}

static bool bake_points(const parser *reader, rtk_baked **hull) {
    const rtk_allocator *allocator = &reader->scene->allocator;
    rtk_vec3 points[MAX_COORDINATES / 3];
    rtk_hull_def def = rtk_hull_defaults();
    def.points = points;
    rtk_scene_property pair = {"points", reader->line.points};
    if (!rtk_read_cloud(&reader->at, pair, points, COUNT_OF(points), &def.point_count)) {
        return false;
    }
    rtk_error cause = {0};
    rtk_status status = rtk_bake_hull(&def, allocator, hull, NULL, &cause);
    return status == RTK_OK || refuse_for(reader, status, &cause);
}

static bool find_file(const parser *reader, rtk_baked **baked) {
    if (reader->files.find == NULL) {
        return rtk_refuse(&reader->at, "this text has no folder in which to find " QUOTED,
                          reader->line.file);
    }
    /* A scene must mean the same on every machine, whichever one it was written on. */
    char path[RTK_SCENE_MAX_LINE + 1];
    memcpy(path, reader->line.file, strlen(reader->line.file) + 1);
    for (char *slash = strchr(path, '\\'); slash != NULL; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    if (path[0] == '/' || (path[1] == ':' && path[2] == '/')) {
        return rtk_refuse(&reader->at, "'file' takes a path from the scene's folder, not " QUOTED,
                          reader->line.file);
    }
    rtk_error cause = {0};
    rtk_status status = reader->files.find(reader->files.user, path, baked, &cause);
    status = status == RTK_OK && *baked == NULL ? RTK_NOT_FOUND : status;
    if (status != RTK_OK && cause.message[0] == '\0') {
        report_error(&cause, status, "cannot get " QUOTED ": %s", path, rtk_status_message(status));
    }
    return status == RTK_OK || refuse_for(reader, status, &cause);
}

/* Takes over the reference. Returns the scene's geometry of that name, or null after a refusal. */
static const rtk_baked *keep(const parser *reader, rtk_baked *made) {
    rtk_scene *scene = reader->scene;
    rtk_status status = rtk_baked_set_add(&scene->geometry, &scene->allocator, made);
    const rtk_baked *kept = rtk_baked_set_find(&scene->geometry, rtk_baked_name(made));
    rtk_baked_release(made);
    if (status != RTK_OK) {
        rtk_refuse_status(&reader->at, status);
    }
    return kept;
}

/* Many lines may give the same path or points, which are read or baked only the first time. */
static const rtk_baked *find_geometry(parser *reader) {
    const rtk_allocator *allocator = &reader->scene->allocator;
    bool from_file = reader->line.file != NULL;
    const char *text = from_file ? reader->line.file : reader->line.points;
    id_map *seen = from_file ? &reader->geometry_of_path : &reader->geometry_of_points;
    uint64_t key = rtk_name_content((const uint8_t *)text, strlen(text)).low;
    const baked_set *geometry = &reader->scene->geometry;
    uint32_t member = rtk_id_map_find(seen, key);
    if (member != NO_SLOT) {
        return geometry->members.items[member].baked;
    }
    rtk_baked *made = NULL;
    if (!(from_file ? find_file(reader, &made) : bake_points(reader, &made))) {
        return NULL;
    }
    const rtk_baked *kept = keep(reader, made);
    if (kept == NULL) {
        return NULL;
    }
    member = rtk_baked_set_place(geometry, rtk_baked_name(kept));
    return stored(reader, rtk_id_map_insert(seen, allocator, key, member)) ? kept : NULL;
}

bool rtk_parse_geometry(parser *reader) {
    const draft *line = &reader->line;
    rtk_geometry *geometry = &reader->line.shape.geometry;
    if (!is_baked_kind(geometry->kind)) {
        return true;
    }
    if ((line->file == NULL) == (line->points == NULL)) {
        return rtk_refuse(&reader->at, "a hull needs the key 'points' or the key 'file'%s",
                          line->file != NULL ? ", not both" : "");
    }
    geometry->baked = find_geometry(reader);
    if (geometry->baked == NULL) {
        return false;
    }
    rtk_shape_kind found = rtk_baked_kind(geometry->baked);
    return found == geometry->kind ||
           rtk_refuse(&reader->at, QUOTED " holds a %s, not a %s", line->file, kind_names[found],
                      kind_names[geometry->kind]);
}
