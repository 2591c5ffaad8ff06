/* A triangle that belongs to no mesh. */
#ifndef RETICK_TESTS_COLLIDE_LONE_TRIANGLE_H
#define RETICK_TESTS_COLLIDE_LONE_TRIANGLE_H

#include "engine/shape/triangle.h"

/* Its corners lie so from the centre of `frame`, in its axes. Nothing of it is internal. */
static inline solid make_triangle(const solid *frame, const rtk_vec3 corners[3]) {
    solid made;
    prepare_triangle(&made, frame);
    made.triangle = (solid_triangle){.normal = rtk_normal_of(corners)};
    move_triangle(&made, frame, is_turned(frame), corners, (rtk_vec3){0, 0, 0});
    return made;
}

#endif
