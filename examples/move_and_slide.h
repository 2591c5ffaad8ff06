/* Moving a shape through a world by casts alone. docs/queries.md explains it. */
#ifndef RETICK_EXAMPLES_MOVE_AND_SLIDE_H
#define RETICK_EXAMPLES_MOVE_AND_SLIDE_H

#include <retick/fixed.h>
#include <retick/query.h>

/* Returns where a shape ends up that tries to move by `move`. */
static inline rtk_vec3 move_and_slide(const rtk_world *world, const rtk_geometry *shape,
                                      const rtk_filter *filter, rtk_vec3 position, rtk_vec3 move) {
    rtk_vec3 last_normal = {0, 0, 0};
    for (int i = 0; i < 4 && rtk_vec3_length(move) > 0; i++) {
        rtk_ray path = {position, move, (fix16_t)rtk_vec3_length(move)};
        rtk_cast_hit hit = {0};
        rtk_world_cast_shape(world, shape, rtk_quat_identity(), path, filter, &hit);
        if (hit.shape.body == 0) {
            return rtk_vec3_add(position, move);
        }
        /* Go as far as the surface, and out of it if the shape started in it. */
        rtk_vec3 done = rtk_vec3_scale(rtk_vec3_normalize(move), hit.distance);
        position = rtk_vec3_add(position, done);
        position = rtk_vec3_add(position, rtk_vec3_scale(hit.normal, hit.depth));
        /* Slide along it with the rest, or along the crease between it and the last one. */
        move = rtk_vec3_sub(move, done);
        fix16_t into = fix16_min((fix16_t)rtk_vec3_dot(move, hit.normal), 0);
        move = rtk_vec3_sub(move, rtk_vec3_scale(hit.normal, into));
        if (rtk_vec3_dot(move, last_normal) < -RTK_ONE / 10000) {
            rtk_vec3 crease = rtk_vec3_normalize(rtk_vec3_cross(last_normal, hit.normal));
            move = rtk_vec3_scale(crease, (fix16_t)rtk_vec3_dot(move, crease));
        }
        last_normal = hit.normal;
    }
    return position;
}

#endif
