/* Small worlds for the tests that go through the public API, measured in doubles. */
#ifndef RETICK_TESTS_COLLIDE_STAGE_H
#define RETICK_TESTS_COLLIDE_STAGE_H

#include <retick/engine.h>
#include <retick/scalar.h>

#include "reference.h"

typedef struct actor {
    rtk_shape_def shape;
    point place;
    point turn; /* a rotation vector */
    point velocity;
    point spin;
    double mass; /* 0 for the default */
} actor;

rtk_shape_def ball(double radius);
rtk_shape_def pill(double radius, double half_height);
rtk_shape_def brick(double x, double y, double z);

/* `gravity` is downwards. */
rtk_world *make_world(double gravity);
rtk_id add_actor(rtk_world *world, rtk_body_type type, actor a);
void run_frames(rtk_world *world, int frames);
void push(rtk_world *world, rtk_id body, point force);

point place_of(const rtk_world *world, rtk_id body);
point velocity_of(const rtk_world *world, rtk_id body);
point spin_of(const rtk_world *world, rtk_id body);

#endif
