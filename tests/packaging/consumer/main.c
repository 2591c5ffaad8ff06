/* Plays a scene for ten seconds, as another project would, and prints the world's hash. */
#include <inttypes.h>
#include <stdio.h>

#include <retick/scene.h>
#include <retick/snapshot.h>
#include <retick/version.h>

enum {
    FRAMES = 600
};

static rtk_status play(const char *path, uint64_t *hash) {
    rtk_scene *scene = NULL;
    rtk_world *world = NULL;
    rtk_status status = rtk_scene_load(path, NULL, &scene, NULL);
    if (status == RTK_OK) {
        status = rtk_scene_create_world(scene, NULL, &world);
    }
    while (status == RTK_OK && rtk_world_frame(world) < FRAMES) {
        status = rtk_world_step(world);
    }
    if (status == RTK_OK) {
        *hash = rtk_world_hash(world);
    }
    rtk_world_destroy(world);
    rtk_scene_destroy(scene);
    return status;
}

int main(int argc, char **argv) {
    uint64_t hash = 0;
    rtk_status status = argc == 2 ? rtk_version_check(RTK_VERSION) : RTK_BAD_ARGUMENT;
    if (status == RTK_OK) {
        status = play(argv[1], &hash);
    }
    if (status != RTK_OK) {
        fprintf(stderr, "%s\n", rtk_status_message(status));
        return 1;
    }
    printf("%016" PRIx64 "\n", hash);
    return 0;
}
