/* Scenes from files. */
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "engine/scene/contents.h"

enum {
    CHUNK = 64 * 1024
};

typedef ARRAY(uint8_t) byte_array;

/* Reads in chunks, so that a pipe works too, and stops once the text is too long to be a scene. */
static rtk_status read_all(FILE *file, const rtk_allocator *allocator, byte_array *text) {
    size_t got = CHUNK;
    while (got == CHUNK && text->count <= RTK_SCENE_MAX_BYTES) {
        if (!array_reserve(allocator, text, (size_t)text->count + CHUNK)) {
            return RTK_NO_MEMORY;
        }
        got = fread(text->items + text->count, 1, CHUNK, file);
        text->count += (uint32_t)got;
    }
    return ferror(file) ? RTK_IO_FAILED : RTK_OK;
}

static rtk_status report(const char *path, rtk_status status, rtk_error *error) {
    if (error != NULL) {
        place file = {path != NULL ? path : "scene", 0, error};
        const char *cause = status == RTK_IO_FAILED ? strerror(errno) : rtk_status_message(status);
        rtk_refuse(&file, "%s", cause);
        error->status = status;
    }
    return status;
}

rtk_status rtk_scene_load(const char *path, const rtk_allocator *allocator, rtk_scene **scene,
                          rtk_error *error) {
    if (path == NULL) {
        return report(path, RTK_BAD_ARGUMENT, error);
    }
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return report(path, RTK_IO_FAILED, error);
    }
    rtk_allocator hooks = allocator != NULL ? *allocator : (rtk_allocator){0};
    byte_array text = {0};
    rtk_status status = read_all(file, &hooks, &text);
    status = status == RTK_OK ? rtk_scene_parse(text.items, text.count, path, &hooks, scene, error)
                              : report(path, status, error);
    rtk_release(&hooks, text.items);
    fclose(file);
    return status;
}
