#include "inventory.h"

#include <inttypes.h>

enum {
    MOST_LISTED = 64
};

static void write_line(FILE *out, const char *label, const int64_t *values, size_t count) {
    (void)fputs(label, out);
    for (size_t i = 0; i < count; i++) {
        (void)fprintf(out, " %" PRId64, values[i]);
    }
    (void)fputc('\n', out);
}

#define LINE(out, label, ...)                                                                      \
    write_line(out, label, (const int64_t[]){__VA_ARGS__},                                         \
               sizeof((const int64_t[]){__VA_ARGS__}) / sizeof(int64_t))
#define XYZ(v) (v).x, (v).y, (v).z
#define XYZW(q) XYZ(q), (q).w
#define POSE(p) XYZ((p).position), XYZW((p).rotation)

static void write_shape(const rtk_world *world, rtk_id id, uint32_t index, FILE *out) {
    rtk_shape_def s = {0};
    rtk_body_get_shape(world, id, index, &s);
    LINE(out, "  shape", s.geometry.kind, s.geometry.radius, s.geometry.half_height,
         XYZ(s.geometry.half_extents), POSE(s.pose), s.friction, s.restitution,
         s.rolling_resistance, s.density, s.layers, s.mask, s.sensor, (int64_t)s.tag);
    rtk_shape_ref visitors[MOST_LISTED];
    uint32_t count = 0;
    rtk_sensor_visitors(world, id, index, visitors, MOST_LISTED, &count);
    for (uint32_t i = 0; i < count; i++) {
        LINE(out, "    visitor", (int64_t)visitors[i].body, visitors[i].shape);
    }
}

static void write_character(const rtk_world *world, rtk_id id, FILE *out) {
    rtk_character_settings s;
    rtk_character_state now;
    if (rtk_character_get_settings(world, id, &s) == RTK_OK &&
        rtk_character_get_state(world, id, &now) == RTK_OK) {
        LINE(out, "  character", s.max_slope, s.step_height, s.acceleration, s.air_acceleration,
             now.footing, (int64_t)now.ground, XYZ(now.ground_normal), XYZ(now.ground_velocity),
             XYZ(now.walk));
    }
}

static void write_body(const rtk_world *world, rtk_id id, FILE *out) {
    rtk_body_properties p = {0};
    rtk_body_state s = {0};
    uint32_t shapes = 0;
    rtk_body_get_properties(world, id, &p);
    rtk_body_get_state(world, id, &s);
    rtk_body_get_shape_count(world, id, &shapes);
    LINE(out, "body", (int64_t)id, p.type, p.owner, (int64_t)p.tag, p.mass, XYZ(p.inertia.radii),
         p.linear_damping, p.angular_damping, p.gravity_scale, p.locks, p.custom_inertia, p.enabled,
         p.can_sleep);
    LINE(out, "  motion", XYZ(s.center), XYZW(s.rotation), XYZ(s.velocity), XYZ(s.spin),
         s.teleports);
    for (uint32_t i = 0; i < shapes; i++) {
        write_shape(world, id, i, out);
    }
    write_character(world, id, out);
}

static void write_joint(const rtk_world *world, rtk_id id, FILE *out) {
    rtk_joint_def j = {0};
    rtk_joint_get(world, id, &j);
    LINE(out, "joint", (int64_t)id, j.kind, (int64_t)j.body_a, (int64_t)j.body_b, (int64_t)j.tag,
         j.owner, POSE(j.frame_a), POSE(j.frame_b), j.limit.enabled, j.limit.lower, j.limit.upper,
         j.motor.max_force, j.motor.speed, j.spring.hertz, j.spring.damping_ratio, j.spring.rest,
         j.cone, j.break_force, j.break_torque, j.collide);
}

void write_inventory(const rtk_world *world, FILE *out) {
    rtk_world_settings s = rtk_world_get_settings(world);
    LINE(out, "world", (int64_t)rtk_world_frame(world), (int64_t)s.seed, XYZ(s.gravity), s.hz,
         s.max_bodies, s.sleep_speed, s.hit_speed, s.sleep, s.continuous,
         (int64_t)rtk_world_next_id(world, RTK_NO_SEAT));
    rtk_id ids[MOST_LISTED];
    for (uint32_t i = 0, count = rtk_world_bodies(world, ids, MOST_LISTED); i < count; i++) {
        write_body(world, ids[i], out);
    }
    for (uint32_t i = 0, count = rtk_world_joints(world, ids, MOST_LISTED); i < count; i++) {
        write_joint(world, ids[i], out);
    }
}
