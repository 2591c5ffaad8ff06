/* Checkpoints: all that a timeline needs to go on from a frame. docs/formats.md has the bytes. */
#ifndef RETICK_ROLLBACK_CHECKPOINT_H
#define RETICK_ROLLBACK_CHECKPOINT_H

#include "engine/base/bytes.h"
#include "engine/base/error.h"
#include "engine/snapshot/geometry.h"
#include "rollback/timeline.h"

/* Points into the bytes that it was read from. */
typedef struct checkpoint {
    uint64_t game_id;
    uint64_t state_signature;
    uint64_t frame;
    rtk_seats taken; /* in the frame before */
    const uint8_t *state;
    size_t state_size;
    stored_world world;
} checkpoint;

bool rtk_is_checkpoint(const void *data, size_t size);

/* Checks all but the snapshot within it, which it leaves with no source of geometry. */
rtk_status rtk_checkpoint_read(const void *data, size_t size, checkpoint *point, rtk_error *error);

/* Whether the game has the id and the state of the one that wrote it. */
bool rtk_checkpoint_suits(const checkpoint *point, const rtk_game *game);

/* rtk_timeline_save() in either form; and the same into a growing writer. */
rtk_status rtk_checkpoint_save(rtk_timeline *timeline, uint64_t frame, geometry_form form,
                               void *buffer, size_t capacity, size_t *size);
rtk_status rtk_checkpoint_append(rtk_timeline *timeline, uint64_t frame, geometry_form form,
                                 byte_writer *out);

/* rtk_timeline_restore() for either form. */
rtk_status rtk_checkpoint_restore(rtk_timeline *timeline, const void *data, size_t size,
                                  geometry_source geometry, rtk_error *error);

/* Starts the timeline afresh. A null `state` keeps the confirmed one. `event` is what observers are
 * told. */
rtk_status rtk_timeline_restart(rtk_timeline *timeline, const checkpoint *point, const void *state,
                                timeline_event event, rtk_error *error);

/* The same with the checkpoint's own state. */
rtk_status rtk_checkpoint_load(rtk_timeline *timeline, const checkpoint *point,
                               timeline_event event, rtk_error *error);

#endif
