#include "stage.h"

#include <math.h>

#include "tests/support/suite.h"

static fix16_t fixed(double value) {
    return (fix16_t)lround(value * 65536);
}

static rtk_vec3 fixed3(point p) {
    return (rtk_vec3){fixed(p.x), fixed(p.y), fixed(p.z)};
}

rtk_shape_def ball(double radius) {
    return rtk_sphere(fixed(radius));
}

rtk_shape_def pill(double radius, double half_height) {
    return rtk_capsule(fixed(radius), fixed(half_height));
}

rtk_shape_def brick(double x, double y, double z) {
    return rtk_box(fixed3((point){x, y, z}));
}

rtk_world *make_world(double gravity) {
    rtk_world_def def = rtk_world_defaults();
    def.settings.gravity.y = fixed(-gravity);
    rtk_world *world = NULL;
    expect(rtk_world_create(&def, &world) == RTK_OK, "a world was refused");
    return world;
}

static rtk_quat rotation_of(point turn) {
    double angle = point_length(turn);
    double scale = angle > 0 ? sin(angle / 2) / angle : 0;
    return (rtk_quat){fixed(turn.x * scale), fixed(turn.y * scale), fixed(turn.z * scale),
                      fixed(cos(angle / 2))};
}

rtk_id add_actor(rtk_world *world, rtk_body_type type, actor a) {
    rtk_body_def def = rtk_body_defaults();
    def.properties.type = type;
    if (a.mass > 0) {
        def.properties.mass = llround(a.mass * 65536);
    }
    def.pose = (rtk_pose){fixed3(a.place), rotation_of(a.turn)};
    def.velocity = fixed3(a.velocity);
    def.spin = fixed3(a.spin);
    rtk_id id = 0;
    expect(rtk_body_create(world, &def, &a.shape, 1, &id) == RTK_OK, "a body was refused");
    return id;
}

void run_frames(rtk_world *world, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        expect(rtk_world_step(world) == RTK_OK, "a step failed");
    }
}

void push(rtk_world *world, rtk_id body, point force) {
    rtk_wide3 wide = {fixed(force.x), fixed(force.y), fixed(force.z)};
    expect(rtk_body_add_force(world, body, wide) == RTK_OK, "a force was refused");
}

static rtk_body_state state_of(const rtk_world *world, rtk_id body) {
    rtk_body_state state;
    expect(rtk_body_get_state(world, body, &state) == RTK_OK, "a body is gone");
    return state;
}

point place_of(const rtk_world *world, rtk_id body) {
    return point_from_fine(state_of(world, body).center);
}

point velocity_of(const rtk_world *world, rtk_id body) {
    return point_from_fine(state_of(world, body).velocity);
}

point spin_of(const rtk_world *world, rtk_id body) {
    return point_from_fine(state_of(world, body).spin);
}
