/* Scenes from files. */
#include <errno.h>
#include <string.h>

#include "engine/base/file.h"
#include "engine/scene/contents.h"

static bool may_be_scene(const void *text, size_t size) {
    (void)text;
    return size <= (size_t)RTK_SCENE_MAX_BYTES;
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
    rtk_allocator hooks = allocator != NULL ? *allocator : (rtk_allocator){0};
    byte_array text = {0};
    rtk_status status = rtk_read_file(path, may_be_scene, &hooks, &text);
    status = status == RTK_OK ? rtk_scene_parse(text.items, text.count, path, &hooks, scene, error)
                              : report(path, status, error);
    rtk_release(&hooks, text.items);
    return status;
}
