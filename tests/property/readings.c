/* The calls that only read a world. */
#include "tests/property/calls.h"

enum {
    ROOM = 4 /* often too little for the answer */
};

static uint32_t written(uint32_t count) {
    return count < ROOM ? count : ROOM;
}

static void read_motion(call *c, rtk_id id) {
    rtk_pose pose = {0};
    rtk_vec3 velocities[3] = {0};
    (void)rtk_body_get_pose(c->world, id, &pose);
    (void)rtk_body_get_velocity(c->world, id, &velocities[0], &velocities[1]);
    (void)rtk_body_get_velocity_at(c->world, id, any_point(&c->d), &velocities[2]);
    note(c, pose);
    note(c, velocities);
}

static void read_shapes(call *c, rtk_id id) {
    uint32_t shape_count = 0;
    (void)rtk_body_get_shape_count(c->world, id, &shape_count);
    for (uint32_t i = 0; i <= shape_count; i++) {
        rtk_shape_def shape = {0};
        rtk_shape_ref visitors[ROOM];
        uint32_t count = 0;
        (void)rtk_body_get_shape(c->world, id, i, &shape);
        (void)rtk_sensor_visitors(c->world, id, i, visitors, ROOM, &count);
        note(c, shape.pose);
        note_bytes(c, visitors, written(count) * sizeof *visitors);
    }
}

static void read_character(call *c, rtk_id id) {
    rtk_character_state state = {0};
    rtk_character_settings settings = {0};
    (void)rtk_character_get_state(c->world, id, &state);
    (void)rtk_character_get_settings(c->world, id, &settings);
    note(c, state);
    note(c, settings);
}

rtk_status read_body(call *c) {
    rtk_id id = any_body(c);
    read_motion(c, id);
    read_shapes(c, id);
    read_character(c, id);
    rtk_contact contacts[ROOM];
    uint32_t count = 0;
    rtk_status status = rtk_body_contacts(c->world, id, contacts, ROOM, &count);
    note_bytes(c, contacts, written(count) * sizeof *contacts);
    return status;
}

rtk_status read_joint(call *c) {
    rtk_joint_state state = {0};
    rtk_id id = any_joint(c);
    rtk_status status = rtk_joint_get_state(c->world, id, &state);
    note(c, state.force);
    note(c, state.torque);
    note(c, state.anchor_b);
    note(c, state.position);
    note(c, state.speed);
    note(c, state.swing);
    note(c, state.turns);
    rtk_axis axis = any_axis(c);
    rtk_joint_axis settings = {.max_spring_force = 0};
    (void)rtk_joint_get_axis(c->world, id, axis, &settings);
    (void)rtk_joint_measure_axis(c->world, id, axis, &state.position, &state.speed);
    note(c, settings.spring);
    note(c, state.position);
    note(c, state.speed);
    return status;
}

static rtk_filter any_filter(call *c) {
    rtk_filter filter = rtk_filter_defaults();
    filter.ignore = one_in(&c->d, 4) ? any_body(c) : 0;
    filter.mask = one_in(&c->d, 8) ? 2 : UINT32_MAX;
    filter.sensors = one_in(&c->d, 2);
    return filter;
}

static rtk_ray any_ray(dice *d) {
    rtk_ray ray = {.origin = any_point(d)};
    ray.direction =
        one_in(d, 2) ? rtk_vec3_sub(any_point(d), ray.origin) : any_vector(d, RTK_ONE, INT32_MAX);
    ray.length = one_in(d, 3) ? INT32_MAX : any_amount(d, 0, 8 * d->style.size, INT32_MAX);
    return ray;
}

static void note_hits(call *c, const rtk_cast_hit *hits, uint32_t count) {
    note(c, count);
    for (uint32_t i = 0; i < written(count); i++) {
        note(c, hits[i].shape);
        note(c, hits[i].point);
        note(c, hits[i].normal);
        note(c, hits[i].distance);
    }
}

rtk_status cast_ray(call *c) {
    rtk_filter filter = any_filter(c);
    rtk_ray ray = any_ray(&c->d);
    rtk_cast_hit hits[ROOM];
    uint32_t count = 1;
    rtk_status status = one_in(&c->d, 2)
                            ? rtk_world_cast_ray(c->world, ray, &filter, hits)
                            : rtk_world_cast_ray_all(c->world, ray, &filter, hits, ROOM, &count);
    note_hits(c, hits, status == RTK_OK ? count : 0);
    return status;
}

rtk_status cast_shape(call *c) {
    rtk_filter filter = any_filter(c);
    rtk_ray ray = any_ray(&c->d);
    rtk_geometry geometry = any_geometry(&c->d, true);
    rtk_quat turn = any_rotation(&c->d);
    rtk_cast_hit hits[ROOM];
    uint32_t count = 1;
    rtk_status status =
        one_in(&c->d, 2)
            ? rtk_world_cast_shape(c->world, &geometry, turn, ray, &filter, hits)
            : rtk_world_cast_shape_all(c->world, &geometry, turn, ray, &filter, hits, ROOM, &count);
    note_hits(c, hits, status == RTK_OK ? count : 0);
    return status;
}

rtk_status find_overlaps(call *c) {
    rtk_filter filter = any_filter(c);
    rtk_geometry geometry = any_geometry(&c->d, true);
    rtk_shape_ref shapes[ROOM];
    uint32_t count = 0;
    rtk_status status =
        rtk_world_overlap(c->world, &geometry, any_pose(&c->d), &filter, shapes, ROOM, &count);
    note_bytes(c, shapes, written(count) * sizeof *shapes);
    return status;
}

/* Drawing has no order, so its parts are summed. */
static void draw_point(void *user, rtk_vec3 at, uint32_t color) {
    call part = {0};
    note(&part, at);
    note(&part, color);
    ((call *)user)->answers += part.answers;
}

static void draw_line(void *user, rtk_vec3 from, rtk_vec3 to, uint32_t color) {
    draw_point(user, from, color);
    draw_point(user, to, color);
}

static void draw_shape(void *user, const rtk_shape_ref *shape, const rtk_geometry *geometry,
                       rtk_pose pose, uint32_t color) {
    draw_point(user, pose.position, color + shape->shape + (uint32_t)geometry->kind);
}

rtk_status draw_world(call *c) {
    rtk_drawer drawer = rtk_drawer_defaults();
    drawer.shape = draw_shape;
    drawer.line = draw_line;
    drawer.point = draw_point;
    drawer.user = c;
    return rtk_world_draw(c->world, &drawer);
}
