/* Any bytes, given a correct checksum, are refused or make a world that is sound, and stays so
 * when it is stepped. */
#include <stdio.h>
#include <stdlib.h>

#include <retick/engine.h>

#include "engine/snapshot/format.h"
#include "tests/support/fuzz.h"

enum {
    MOST_IDS = 64
};

static rtk_world *create_world(rtk_simd simd) {
    rtk_world_def def = rtk_world_defaults();
    def.simd = simd;
    rtk_world *world = NULL;
    require(rtk_world_create(&def, &world) == RTK_OK);
    return world;
}

static void require_sound(const rtk_world *world) {
    rtk_error error;
    if (rtk_world_validate(world, &error) != RTK_OK) {
        fprintf(stderr, "%s\n", error.message);
        abort();
    }
}

/* Reads what only the state holds, and wakes the bodies so that a step reads the rest. */
static void disturb(rtk_world *world) {
    rtk_id ids[MOST_IDS];
    uint32_t count = rtk_world_bodies(world, ids, MOST_IDS);
    for (uint32_t i = 0; count <= MOST_IDS && i < count; i++) {
        rtk_contact contact;
        uint32_t contacts = 0;
        require(rtk_body_contacts(world, ids[i], &contact, 1, &contacts) == RTK_OK);
        require(rtk_body_wake(world, ids[i]) == RTK_OK);
    }
    count = rtk_world_joints(world, ids, MOST_IDS);
    for (uint32_t i = 0; count <= MOST_IDS && i < count; i++) {
        rtk_joint_state state;
        require(rtk_joint_get_state(world, ids[i], &state) == RTK_OK);
    }
}

static uint64_t hash_after_steps(rtk_world *world) {
    require(rtk_world_step(world) == RTK_OK);
    require_sound(world);
    disturb(world);
    require(rtk_world_step(world) == RTK_OK);
    require_sound(world);
    return rtk_world_hash(world);
}

static void step_on_both_paths(const uint8_t *data, size_t size, rtk_world *loaded) {
    rtk_world *scalar = create_world(RTK_SIMD_SCALAR);
    require(rtk_world_restore(scalar, data, size, NULL) == RTK_OK);
    require(hash_after_steps(scalar) == hash_after_steps(loaded));
    rtk_world_destroy(scalar);
}

static void load_into_new_world(const uint8_t *data, size_t size) {
    rtk_world *world = create_world(RTK_SIMD_AUTO);
    uint64_t expected = rtk_world_hash(world);
    bool loaded = rtk_world_restore(world, data, size, NULL) == RTK_OK;
    if (loaded) {
        rtk_snapshot_info info;
        require(rtk_snapshot_inspect(data, size, &info, NULL) == RTK_OK);
        expected = info.revision == RTK_SIMULATION_REVISION ? info.hash : rtk_world_hash(world);
    }
    require(rtk_world_hash_from_scratch(world) == expected);
    require_sound(world);
    if (loaded) {
        step_on_both_paths(data, size, world);
    }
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
