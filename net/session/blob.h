/* Runs of bytes too long for one message: checkpoints and levels.
 *
 * A level is a byte that says whether a game state follows, that state's encoding, and a snapshot
 * of the world. The host changes level from the same bytes as its clients. Neither holds
 * baked geometry, which travels apart. */
#ifndef RETICK_NET_BLOB_H
#define RETICK_NET_BLOB_H

#include <retick/session.h>

#include "engine/base/memory.h"
#include "engine/snapshot/geometry.h"

/* All zero is an empty one. */
typedef ARRAY(uint8_t) blob;

bool rtk_blob_append(blob *to, const rtk_allocator *allocator, const void *bytes, size_t size);
void rtk_blob_free(blob *bytes, const rtk_allocator *allocator);

static inline blob blob_take(blob *from) {
    blob taken = *from;
    *from = (blob){0};
    return taken;
}

/* These two replace what the blob held. */
rtk_status rtk_save_checkpoint(blob *out, const rtk_allocator *allocator, rtk_timeline *timeline,
                               geometry_form form);
rtk_status rtk_save_level(blob *out, const rtk_allocator *allocator, const rtk_game *game,
                          const rtk_world *world, const void *state);

rtk_status rtk_take_checkpoint(const blob *saved, geometry_source geometry, rtk_timeline *timeline);

/* The seats that were taken in the frame before a checkpoint's. */
rtk_seats rtk_checkpoint_seats(const blob *saved);

/* Tells one level's bytes from another's. It is 0 only if there are none. */
uint64_t rtk_level_name(const blob *level);

/* Adds the geometry that a level names to a set. */
rtk_status rtk_gather_level_geometry(const blob *level, geometry_source geometry,
                                     const rtk_game *game, baked_set *set,
                                     const rtk_allocator *allocator);

/* Changes the timeline to the level at its confirmed frame. */
rtk_status rtk_enter_level(const blob *level, geometry_source geometry, rtk_timeline *timeline,
                           const rtk_game *game, const rtk_sharing *sharing);

/* Copies the members that `fields` lists from one struct to another. */
rtk_status rtk_copy_fields(const rtk_fields *fields, const void *from, void *to,
                           const rtk_allocator *allocator);

#endif
