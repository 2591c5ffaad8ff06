/* Scenes from files. */
#include <retick/baked.h>

#include "engine/base/error.h"
#include "engine/base/file.h"
#include "engine/base/file_system.h"
#include "engine/scene/contents.h"

static bool may_be_scene(const void *text, size_t size, void *user) {
    (void)text;
    (void)user;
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

typedef struct scene_folder {
    const char *scene_path;
    const rtk_allocator *allocator;
} scene_folder;

static rtk_status load_from_folder(void *user, const char *path, rtk_baked **baked,
                                   rtk_error *error) {
    const scene_folder *folder = user;
    size_t folder_length = rtk_os_name_start(folder->scene_path);
    size_t path_size = strlen(path) + 1;
    char whole[PATH_CAPACITY];
    if (folder_length + path_size > sizeof whole) {
        return fail_with(error, RTK_IO_FAILED, "the path of the file is too long");
    }
    memcpy(whole, folder->scene_path, folder_length);
    memcpy(whole + folder_length, path, path_size);
    return rtk_baked_load_file(whole, folder->allocator, baked, error);
}

rtk_status rtk_scene_load(const char *path, const rtk_allocator *allocator, rtk_scene **scene,
                          rtk_error *error) {
    if (path == NULL || !accept_allocator(&allocator)) {
        return report("scene", RTK_BAD_ARGUMENT, rtk_status_message(RTK_BAD_ARGUMENT), error);
    }
    byte_writer text = growing_writer(allocator);
    const char *cause = NULL;
    rtk_status status = rtk_read_file(path, may_be_scene, NULL, &text, &cause);
    rtk_scene_files files = {load_from_folder, &(scene_folder){path, allocator}};
    status = status == RTK_OK ? rtk_scene_parse_with_files(text.bytes, text.size, path, files,
                                                           allocator, scene, error)
                              : report(path, status, cause, error);
    rtk_release(allocator, text.bytes);
    return status;
}
