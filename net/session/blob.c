#include "net/session/blob.h"

#include <string.h>

#include <retick/snapshot.h>

#include "net/session/terms.h"

bool rtk_blob_append(blob *to, const rtk_allocator *allocator, const void *bytes, size_t size) {
    if (!array_reserve(allocator, to, to->count + size)) {
        return false;
    }
    if (size > 0) {
        memcpy(to->items + to->count, bytes, size);
        to->count += (uint32_t)size;
    }
    return true;
}

void rtk_blob_free(blob *bytes, const rtk_allocator *allocator) {
    rtk_release(allocator, blob_take(bytes).items);
}

rtk_status rtk_save_checkpoint(blob *out, const rtk_allocator *allocator, rtk_timeline *timeline) {
    uint64_t frame = rtk_timeline_get_frames(timeline).confirmed;
    size_t size = 0;
    rtk_status status = rtk_timeline_save(timeline, frame, NULL, 0, &size);
    if (status == RTK_BUFFER_TOO_SMALL) {
        status = array_reserve(allocator, out, size)
                     ? rtk_timeline_save(timeline, frame, out->items, size, &size)
                     : RTK_NO_MEMORY;
    }
    out->count = status == RTK_OK ? (uint32_t)size : 0;
    return status;
}

rtk_status rtk_save_level(blob *out, const rtk_allocator *allocator, const rtk_game *game,
                          const rtk_world *world, const void *state) {
    size_t head = 1 + (state != NULL ? rtk_fields_encoded_size(game->state) : 0);
    size_t size = rtk_world_snapshot_size(world);
    if (!array_reserve(allocator, out, head + size)) {
        return RTK_NO_MEMORY;
    }
    out->items[0] = state != NULL;
    if (state != NULL) {
        rtk_fields_encode(game->state, state, out->items + 1);
    }
    rtk_status status = rtk_world_save(world, out->items + head, size, NULL);
    out->count = status == RTK_OK ? (uint32_t)(head + size) : 0;
    return status;
}

rtk_status rtk_copy_fields(const rtk_fields *fields, const void *from, void *to,
                           const rtk_allocator *allocator) {
    size_t size = rtk_fields_encoded_size(fields);
    uint8_t *bytes = rtk_allocate(allocator, size + 1, 1);
    if (bytes == NULL) {
        return RTK_NO_MEMORY;
    }
    rtk_fields_encode(fields, from, bytes);
    rtk_status status = rtk_fields_decode(fields, bytes, size, to);
    rtk_release(allocator, bytes);
    return status;
}

static rtk_status keep_confirmed(rtk_timeline *timeline, const rtk_fields *kept, void *state,
                                 const rtk_allocator *allocator) {
    rtk_status status = rtk_timeline_visit(timeline, rtk_timeline_get_frames(timeline).confirmed);
    if (status == RTK_OK) {
        status = rtk_copy_fields(kept, rtk_timeline_state(timeline), state, allocator);
        rtk_timeline_end_visit(timeline);
    }
    return status;
}

static rtk_status replace_world(rtk_timeline *timeline, const uint8_t *snapshot, size_t size,
                                const void *state, const rtk_allocator *allocator) {
    rtk_world_def def = rtk_world_defaults();
    def.allocator = *allocator;
    rtk_world *world = NULL;
    rtk_status status = rtk_world_create(&def, &world);
    if (status == RTK_OK) {
        status = rtk_world_restore(world, snapshot, size, NULL);
    }
    if (status == RTK_OK) {
        status = rtk_timeline_replace(timeline, world, state);
    }
    rtk_world_destroy(world);
    return status;
}

rtk_status rtk_enter_level(const blob *level, rtk_timeline *timeline, const rtk_game *game,
                           const rtk_sharing *sharing) {
    rtk_allocator allocator = rtk_world_get_allocator(rtk_timeline_world(timeline));
    bool has_state = level->count > 0 && level->items[0] != 0;
    size_t head = 1 + (has_state ? rtk_fields_encoded_size(game->state) : 0);
    if (level->count < head) {
        return RTK_TRUNCATED_DATA;
    }
    if (!has_state) {
        return replace_world(timeline, level->items + head, level->count - head, NULL, &allocator);
    }
    void *state = rtk_allocate(&allocator, struct_size(game->state) + 1, 1);
    rtk_status status = state != NULL
                            ? rtk_fields_decode(game->state, level->items + 1, head - 1, state)
                            : RTK_NO_MEMORY;
    if (status == RTK_OK) {
        status = keep_confirmed(timeline, sharing->kept, state, &allocator);
    }
    if (status == RTK_OK) {
        status =
            replace_world(timeline, level->items + head, level->count - head, state, &allocator);
    }
    rtk_release(&allocator, state);
    return status;
}
