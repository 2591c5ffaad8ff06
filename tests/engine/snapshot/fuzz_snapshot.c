/* Any bytes, given a correct checksum, are refused or make a sound world. */
#include <stdlib.h>

#include <retick/snapshot.h>

#include "engine/snapshot/format.h"
#include "tests/support/fuzz.h"

static void require(bool promise) {
    if (!promise) {
        abort();
    }
}

static void load_into_new_world(const uint8_t *data, size_t size) {
    rtk_world_def def = rtk_world_defaults();
    rtk_world *world = NULL;
    require(rtk_world_create(&def, &world) == RTK_OK);
    uint64_t expected = rtk_world_hash(world);
    rtk_snapshot_info info;
    if (rtk_world_restore(world, data, size, NULL) == RTK_OK) {
        require(rtk_snapshot_inspect(data, size, &info, NULL) == RTK_OK);
        expected = info.revision == RTK_SIMULATION_REVISION ? info.hash : rtk_world_hash(world);
    }
    require(rtk_world_hash_from_scratch(world) == expected);
    require(rtk_world_validate(world, NULL) == RTK_OK);
    rtk_world_destroy(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < SNAPSHOT_OVERHEAD) {
        load_into_new_world(data, size);
        return 0;
    }
    uint8_t *sealed = malloc(size);
    require(sealed != NULL);
    memcpy(sealed, data, size);
    rtk_snapshot_seal(sealed, size);
    load_into_new_world(sealed, size);
    free(sealed);
    return 0;
}
