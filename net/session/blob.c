#include "net/session/blob.h"

#include <string.h>

#include <retick/snapshot.h>

#include "engine/snapshot/digest.h"
#include "net/session/terms.h"
#include "rollback/checkpoint.h"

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

rtk_status rtk_save_checkpoint(blob *out, const rtk_allocator *allocator, rtk_timeline *timeline,
                               geometry_form form) {
    uint64_t frame = rtk_timeline_get_frames(timeline).confirmed;
    size_t size = 0;
    rtk_status status = rtk_checkpoint_save(timeline, frame, form, NULL, 0, &size);
    if (status == RTK_BUFFER_TOO_SMALL) {
        status = array_reserve(allocator, out, size)
                     ? rtk_checkpoint_save(timeline, frame, form, out->items, size, &size)
                     : RTK_NO_MEMORY;
    }
    out->count = status == RTK_OK ? (uint32_t)size : 0;
    return status;
}

rtk_status rtk_take_checkpoint(const blob *saved, geometry_source geometry,
                               rtk_timeline *timeline) {
    return rtk_checkpoint_restore(timeline, saved->items, saved->count, geometry, NULL);
}

rtk_seats rtk_checkpoint_seats(const blob *saved) {
    checkpoint point;
    return rtk_checkpoint_read(saved->items, saved->count, &point, NULL) == RTK_OK ? point.taken
                                                                                   : 0;
}

uint64_t rtk_level_name(const blob *level) {
    return level->count > 0 ? rtk_checksum(level->items, level->count) | 1 : 0;
}

rtk_status rtk_save_level(blob *out, const rtk_allocator *allocator, const rtk_game *game,
                          const rtk_world *world, const void *state) {
    size_t head = 1 + (state != NULL ? rtk_fields_encoded_size(game->state) : 0);
    size_t size = rtk_snapshot_size(world, NAMES_ONLY);
    if (!array_reserve(allocator, out, head + size)) {
        return RTK_NO_MEMORY;
    }
    out->items[0] = state != NULL;
    if (state != NULL) {
        rtk_fields_encode(game->state, state, out->items + 1);
    }
    rtk_status status = rtk_snapshot_write(world, NAMES_ONLY, out->items + head, size);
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

static bool has_state(const blob *level) {
    return level->count > 0 && level->items[0] != 0;
}

/* Destroy the world even if this fails. */
static rtk_status open_level(const blob *level, geometry_source geometry, const rtk_game *game,
                             const rtk_allocator *allocator, rtk_world **world) {
    size_t head = 1 + (has_state(level) ? rtk_fields_encoded_size(game->state) : 0);
    if (level->count < head) {
        return RTK_TRUNCATED_DATA;
    }
    rtk_world_def def = rtk_world_defaults();
    def.allocator = *allocator;
    rtk_status status = rtk_world_create(&def, world);
    stored_world snapshot = {level->items + head, level->count - head, geometry};
    return status == RTK_OK ? rtk_snapshot_restore(*world, snapshot, NULL) : status;
}

rtk_status rtk_gather_level_geometry(const blob *level, geometry_source geometry,
                                     const rtk_game *game, baked_set *set,
                                     const rtk_allocator *allocator) {
    rtk_world *world = NULL;
    rtk_status status = open_level(level, geometry, game, allocator, &world);
    status = status == RTK_OK ? rtk_gather_geometry(world, set, allocator) : status;
    rtk_world_destroy(world);
    return status;
}

rtk_status rtk_enter_level(const blob *level, geometry_source geometry, rtk_timeline *timeline,
                           const rtk_game *game, const rtk_sharing *sharing) {
    rtk_allocator allocator = rtk_world_get_allocator(rtk_timeline_world(timeline));
    rtk_world *world = NULL;
    void *state = NULL;
    rtk_status status = open_level(level, geometry, game, &allocator, &world);
    if (status == RTK_OK && has_state(level)) {
        state = rtk_allocate(&allocator, struct_size(game->state) + 1, 1);
        status = state != NULL ? rtk_fields_decode(game->state, level->items + 1,
                                                   rtk_fields_encoded_size(game->state), state)
                               : RTK_NO_MEMORY;
    }
    if (status == RTK_OK && state != NULL) {
        status = keep_confirmed(timeline, sharing->kept, state, &allocator);
    }
    if (status == RTK_OK) {
        status = rtk_timeline_replace(timeline, world, state);
    }
    rtk_world_destroy(world);
    rtk_release(&allocator, state);
    return status;
}
