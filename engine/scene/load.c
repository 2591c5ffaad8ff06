/* Scenes from files. */
#include "engine/base/file.h"
#include "engine/scene/contents.h"

static bool may_be_scene(const void *text, size_t size) {
    (void)text;
    return size <= (size_t)RTK_SCENE_MAX_BYTES;
}

static rtk_status report(const char *path, rtk_status status, const char *cause, rtk_error *error) {
    if (error != NULL) {
        place file = {path, 0, error};
        rtk_refuse(&file, "%s", cause);
        error->status = status;
    }
    return status;
}

rtk_status rtk_scene_load(const char *path, const rtk_allocator *allocator, rtk_scene **scene,
                          rtk_error *error) {
    if (path == NULL) {
        return report("scene", RTK_BAD_ARGUMENT, rtk_status_message(RTK_BAD_ARGUMENT), error);
    }
    rtk_allocator hooks = allocator != NULL ? *allocator : (rtk_allocator){0};
    byte_writer text = growing_writer(&hooks);
    const char *cause = NULL;
    rtk_status status = rtk_read_file(path, may_be_scene, &text, &cause);
    status = status == RTK_OK ? rtk_scene_parse(text.bytes, text.size, path, &hooks, scene, error)
                              : report(path, status, cause, error);
    rtk_release(&hooks, text.bytes);
    return status;
}
