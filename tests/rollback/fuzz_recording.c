/* Reads any bytes as a replay, a trace or a checkpoint, and then again with their checksums put
 * right, so that the fuzzer gets past those. */
#include <stdlib.h>

#include "rollback/record/format.h"
#include "sample_game.h"
#include "tests/support/fuzz.h"

enum {
    CHECKPOINT_HEADER_SIZE = 56,
    CHECKSUM_SIZE = 8,
    MAX_STEPS = 64,
};

static void seal_checkpoints(uint8_t *bytes, size_t size) {
    for (size_t at = 0; at + CHECKPOINT_HEADER_SIZE + CHECKSUM_SIZE <= size; at++) {
        uint64_t head = CHECKPOINT_HEADER_SIZE + load_little(bytes + at + PREAMBLE_SIZE, 4);
        if (rtk_is_checkpoint(bytes + at, size - at) && head + CHECKSUM_SIZE <= size - at) {
            store_little(bytes + at + head, rtk_checksum(bytes + at, (size_t)head), CHECKSUM_SIZE);
        }
    }
}

static void seal_blocks(uint8_t *bytes, size_t size) {
    for (size_t at = PREAMBLE_SIZE; at + BLOCK_HEADER_SIZE <= size;) {
        uint64_t length = BLOCK_HEADER_SIZE + load_little(bytes + at + 1, 4);
        store_little(bytes + at + BLOCK_GUARDED_SIZE, block_guard(bytes + at), 4);
        if (length + CHECKSUM_SIZE > size - at) {
            return;
        }
        store_little(bytes + at + length, rtk_checksum(bytes + at, (size_t)length), CHECKSUM_SIZE);
        at += (size_t)length + CHECKSUM_SIZE;
    }
}

static void play(const uint8_t *bytes, size_t size, const rtk_game *game) {
    rtk_replay_def def = rtk_replay_defaults();
    def.data = bytes;
    def.size = size;
    def.game = game;
    rtk_replay *replay = NULL;
    if (rtk_replay_create(&def, &replay, NULL) != RTK_OK) {
        return;
    }
    for (uint32_t step = 0; step < MAX_STEPS; step++) {
        (void)rtk_replay_step(replay, NULL);
    }
    rtk_recording_info info = rtk_replay_get_info(replay);
    uint64_t frame = rtk_replay_get_progress(replay).frame;
    if (frame < info.first_frame || frame > info.last_frame) {
        abort();
    }
    (void)rtk_replay_seek(replay, info.first_frame + (frame - info.first_frame) / 2, NULL);
    rtk_replay_destroy(replay);
}

static void restore(const uint8_t *bytes, size_t size) {
    sample_state state = {0};
    rtk_world_def world = rtk_world_defaults();
    rtk_timeline_def def = rtk_timeline_defaults();
    def.game = sample_game();
    def.state = &state;
    rtk_timeline *timeline = NULL;
    if (rtk_world_create(&world, &def.world) != RTK_OK ||
        rtk_timeline_create(&def, &timeline) != RTK_OK) {
        abort();
    }
    (void)rtk_timeline_restore(timeline, bytes, size, NULL);
    if (rtk_timeline_advance(timeline) != RTK_OK) {
        abort();
    }
    rtk_timeline_destroy(timeline);
    rtk_world_destroy(def.world);
}

static bool differ(const uint8_t *a, const uint8_t *b, size_t size, const rtk_game *game) {
    rtk_compare_def def = {a, size, b, size, game, {0}, {0}};
    rtk_mismatch found;
    return rtk_compare(&def, &found, NULL) == RTK_OK && found.found;
}

static void seal(uint8_t *bytes, size_t size) {
    seal_checkpoints(bytes, size);
    if (!rtk_is_checkpoint(bytes, size)) {
        seal_blocks(bytes, size);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    rtk_game game = sample_game();
    (void)rtk_recording_inspect(data, size, NULL, NULL);
    uint8_t *sealed = size > 0 ? malloc(2 * size) : NULL;
    if (sealed == NULL) {
        return 0;
    }
    uint8_t *changed = sealed + size;
    memcpy(sealed, data, size);
    seal(sealed, size);
    play(sealed, size, &game);
    play(sealed, size, NULL);
    restore(sealed, size);
    if (differ(sealed, sealed, size, &game)) {
        abort();
    }
    memcpy(changed, data, size);
    changed[rtk_checksum(data, size) % size] ^= 1;
    seal(changed, size);
    (void)differ(sealed, changed, size, &game);
    free(sealed);
    return 0;
}
