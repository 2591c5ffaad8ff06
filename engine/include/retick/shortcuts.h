/* One call each for things that games do all the time. Each happens whole or not at all, and fails
 * as the calls of <retick/body.h> do. */
#ifndef RETICK_SHORTCUTS_H
#define RETICK_SHORTCUTS_H

#include <retick/query.h>

/* An explosion. Start from zero. */
typedef struct rtk_blast {
    rtk_vec3 center;
    fix16_t radius;       /* above 0, to 16,000 m */
    fix16_t speed;        /* that it adds at the centre, falling to 0 at the radius; to 240 m/s */
    rtk_wide max_impulse; /* N s on one body at the centre, so heavy ones move less; 0: no limit */
    uint64_t reserved[4];
} rtk_blast;

/* Creates a body of one shape, not turned. A dynamic one takes its mass from the shape's density.
 * `id` may be null. */
RTK_API rtk_status rtk_body_spawn(rtk_world *world, rtk_body_type type, rtk_shape_def shape,
                                  rtk_vec3 position, rtk_id *id);

/* Takes a body out of play, or puts it back. */
RTK_API rtk_status rtk_body_set_enabled(rtk_world *world, rtk_id id, bool enabled);

/* Gives every shape of a body these layers and this mask. */
RTK_API rtk_status rtk_body_set_filter(rtk_world *world, rtk_id id, uint32_t layers, uint32_t mask);

/* Pushes each dynamic body that the filter sees away from the centre, once, at its nearest point.
 * Walls give no shelter. A null `filter` means the defaults. RTK_BAD_SIZE, RTK_BAD_SPEED or
 * RTK_BAD_FORCE for a radius, a speed or an impulse out of range. */
RTK_API rtk_status rtk_world_blast(rtk_world *world, const rtk_blast *blast,
                                   const rtk_filter *filter);

#endif
