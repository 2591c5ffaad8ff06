/* Any text is refused with a message, or makes a valid world that can be stepped. */
#include <retick/snapshot.h>

#include "match/match.h"
#include "tests/support/fuzz.h"

enum {
    FRAMES = 3
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    rtk_scene *scene = NULL;
    rtk_error error = {0};
    match game = {0};
    rtk_status status = rtk_scene_parse(data, size, "fuzz", NULL, &scene, &error);
    status = status == RTK_OK ? match_create(scene, NULL, &game, &error) : status;
    require(status == RTK_OK || (status == RTK_BAD_SCENE && error.message[0] != '\0'));
    for (int frame = 0; status == RTK_OK && frame < FRAMES; frame++) {
        require(match_step(&game, 1) == RTK_OK);
        require(rtk_world_validate(game.world, NULL) == RTK_OK);
    }
    rtk_world_destroy(game.world);
    rtk_scene_destroy(scene);
    return 0;
}
