/* A world's memory of its recent past, kept as the records that changed. A timeline
 * (retick/timeline.h) drives these calls; a game needs them only to build its own. */
#ifndef RETICK_HISTORY_H
#define RETICK_HISTORY_H

#include <stddef.h>

#include <retick/world.h>

/* Remembers the present state under the present frame number, and records every change from here
 * on. Marking a frame again moves its mark. Restoring a snapshot forgets all marks. */
RTK_API rtk_status rtk_world_mark(rtk_world *world);

/* Goes back to a marked frame, whose mark stays; RTK_OUTSIDE_HISTORY if there is none. The frames
 * undone are kept as the old timeline: each later step takes from it the islands that no difference
 * has reached, until it runs out or the next rewind. Never runs out of memory. */
RTK_API rtk_status rtk_world_rewind(rtk_world *world, uint64_t frame);

/* Drops the marks before `frame`, and their memory, and ends any visit. With no mark left,
 * recording stops. */
RTK_API void rtk_world_forget(rtk_world *world, uint64_t frame);

/* Shows the world as it was at a marked frame to every call that only reads it (poses, queries,
 * hash, snapshot), until rtk_world_end_visit(). Meanwhile changes, and another visit, give
 * RTK_BAD_STATE. RTK_OUTSIDE_HISTORY for a frame with no mark. */
RTK_API rtk_status rtk_world_visit(rtk_world *world, uint64_t frame);
RTK_API void rtk_world_end_visit(rtk_world *world);

/* Switches island reuse (on at first). It never changes a result. */
RTK_API void rtk_world_set_reuse(rtk_world *world, bool reuse);

/* The bytes that the marked frames hold. */
RTK_API size_t rtk_world_history_bytes(const rtk_world *world);

/* Lists the bodies created, destroyed, moved or changed since a marked frame, by id; none if it has
 * no mark. The cost follows the answer, not the size of the world. */
RTK_API uint32_t rtk_world_changed_bodies(rtk_world *world, uint64_t frame, rtk_id *ids,
                                          uint32_t capacity);

#endif
