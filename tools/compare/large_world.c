/* The floor of Box3D's large_world benchmark, which is too much for scene text. */
#include <retick/fixed.h>

#include "tools/compare/contender.h"

enum {
    TILES_ACROSS = 1000,
    TILE_HALF_WIDTH = RTK_INT(5),
    TILE_HALF_HEIGHT = RTK_MILLI(250),
};

static fix16_t middle_of_tile(uint32_t place) {
    return (2 * (fix16_t)place + 1 - TILES_ACROSS) * TILE_HALF_WIDTH;
}

/* A world holds a million bodies, so as many tiles as there are balls are left out of one corner.
 */
rtk_status lay_large_floor(rtk_world *world) {
    const uint32_t tiles = RTK_MAX_BODIES - rtk_world_bodies(world, NULL, 0);
    rtk_shape_def tile = rtk_box((rtk_vec3){TILE_HALF_WIDTH, TILE_HALF_HEIGHT, TILE_HALF_WIDTH});
    rtk_body_def def = rtk_body_defaults();
    def.properties.type = RTK_BODY_STATIC;
    rtk_status status = RTK_OK;
    for (uint32_t i = 0; status == RTK_OK && i < tiles; i++) {
        def.pose.position.x = middle_of_tile(i / TILES_ACROSS);
        def.pose.position.z = middle_of_tile(i % TILES_ACROSS);
        status = rtk_body_create(world, &def, &tile, 1, NULL);
    }
    return status;
}
