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

static void write_if_used(FILE *out, const char *label, const int64_t *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (values[i] != 0) {
            write_line(out, label, values, count);
            return;
        }
    }
}

#define VALUES(...)                                                                                \
    (const int64_t[]){__VA_ARGS__}, sizeof((const int64_t[]){__VA_ARGS__}) / sizeof(int64_t)
#define LINE(out, label, ...) write_line(out, label, VALUES(__VA_ARGS__))
#define LINE_IF_USED(out, label, ...) write_if_used(out, label, VALUES(__VA_ARGS__))
#define XYZ(v) (v).x, (v).y, (v).z
#define XYZW(q) XYZ(q), (q).w
#define POSE(p) XYZ((p).position), XYZW((p).rotation)

static void write_baked(const rtk_baked *baked, FILE *out) {
    for (uint32_t i = 0; baked != NULL && i < rtk_baked_triangle_count(baked); i++) {
        rtk_triangle t;
        if (rtk_baked_get_triangle(baked, i, &t) == RTK_OK) {
            LINE(out, "    triangle", i, XYZ(t.corners[0]), XYZ(t.corners[1]), XYZ(t.corners[2]),
                 t.material.friction, t.material.restitution, t.material.number);
        }
    }
}

static void write_shape(const rtk_world *world, rtk_id id, uint32_t index, FILE *out) {
    rtk_shape_def s = {0};
    rtk_body_get_shape(world, id, index, &s);
    LINE(out, "  shape", s.geometry.kind, s.geometry.radius, s.geometry.half_height,
         XYZ(s.geometry.half_extents), POSE(s.pose), s.friction, s.restitution,
         s.rolling_resistance, s.density, s.layers, s.mask, s.sensor, (int64_t)s.tag);
    write_baked(s.geometry.baked, out);
    rtk_surface rules = {0};
    rtk_body_get_surface(world, id, index, &rules);
    LINE_IF_USED(out, "    surface", XYZ(rules.velocity), XYZ(rules.solid_side), rules.one_way,
                 rules.material);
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
        LINE_IF_USED(out, "    grip", s.full_grip, now.knocked_frames);
    }
}

static void write_vehicle(const rtk_world *world, rtk_id id, FILE *out) {
    rtk_vehicle_settings s = {0};
    rtk_vehicle_controls c = {0};
    rtk_vehicle_get_settings(world, id, &s);
    rtk_vehicle_get_controls(world, id, &c);
    LINE_IF_USED(out, "  vehicle", s.acceleration, s.braking, s.top_speed, s.reverse_speed,
                 s.steering_rate, s.rolling_resistance, s.assisted, c.throttle, c.steering, c.brake,
                 c.handbrake);
    for (uint32_t i = 0; i < rtk_vehicle_wheel_count(world, id); i++) {
        rtk_wheel w = {0};
        rtk_vehicle_get_wheel(world, id, i, &w);
        LINE(out, "    wheel", XYZ(w.mount), w.radius, w.travel, w.hertz, w.damping_ratio,
             w.anti_roll, w.friction, w.material, w.slip, w.steering, w.drive, w.handbrake);
    }
}

static void write_body_rules(const rtk_world *world, rtk_id id, FILE *out) {
    int32_t dominance = 0;
    rtk_body_get_dominance(world, id, &dominance);
    LINE_IF_USED(out, "  dominance", dominance);
    rtk_id others[MOST_LISTED];
    for (uint32_t i = 0, count = rtk_world_bodies(world, others, MOST_LISTED); i < count; i++) {
        if (rtk_body_ignores(world, id, others[i])) {
            LINE(out, "  ignores", (int64_t)others[i]);
        }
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
    write_vehicle(world, id, out);
    write_body_rules(world, id, out);
}

static void write_joint(const rtk_world *world, rtk_id id, FILE *out) {
    rtk_joint_def j = {0};
    rtk_joint_get(world, id, &j);
    LINE(out, "joint", (int64_t)id, j.kind, (int64_t)j.body_a, (int64_t)j.body_b, (int64_t)j.tag,
         j.owner, POSE(j.frame_a), POSE(j.frame_b), j.limit.enabled, j.limit.lower, j.limit.upper,
         j.motor.max_force, j.motor.speed, j.spring.hertz, j.spring.damping_ratio, j.spring.rest,
         j.cone, j.break_force, j.break_torque, j.collide);
    LINE_IF_USED(out, "  drive", j.max_spring_force, XYZW(j.target), j.ratio, j.count_turns);
    for (rtk_axis axis = RTK_AXIS_X; j.kind == RTK_JOINT_GENERAL && axis <= RTK_AXIS_SWING_Z;
         axis++) {
        rtk_joint_axis a = {0};
        rtk_joint_get_axis(world, id, axis, &a);
        LINE(out, "  axis", a.limit.enabled, a.limit.lower, a.limit.upper, a.motor.max_force,
             a.motor.speed, a.spring.hertz, a.spring.damping_ratio, a.spring.rest,
             a.max_spring_force);
    }
}

static void write_materials(const rtk_world *world, FILE *out) {
    rtk_combine friction = RTK_COMBINE_DEFAULT;
    rtk_combine restitution = RTK_COMBINE_DEFAULT;
    rtk_world_get_combine(world, &friction, &restitution);
    LINE_IF_USED(out, "combine", friction, restitution);
    for (uint32_t a = 0; a < RTK_MAX_MATERIALS; a++) {
        for (uint32_t b = a; b < RTK_MAX_MATERIALS; b++) {
            rtk_material_pair pair;
            if (rtk_world_get_material_pair(world, a, b, &pair) == RTK_OK) {
                LINE(out, "materials", a, b, pair.friction, pair.restitution);
            }
        }
    }
}

void write_inventory(const rtk_world *world, FILE *out) {
    rtk_world_settings s = rtk_world_get_settings(world);
    LINE(out, "world", (int64_t)rtk_world_frame(world), (int64_t)s.seed, XYZ(s.gravity), s.hz,
         s.max_bodies, s.sleep_speed, s.hit_speed, s.sleep, s.continuous,
         (int64_t)rtk_world_next_id(world, RTK_NO_SEAT));
    write_materials(world, out);
    rtk_id ids[MOST_LISTED];
    for (uint32_t i = 0, count = rtk_world_bodies(world, ids, MOST_LISTED); i < count; i++) {
        write_body(world, ids[i], out);
    }
    for (uint32_t i = 0, count = rtk_world_joints(world, ids, MOST_LISTED); i < count; i++) {
        write_joint(world, ids[i], out);
    }
}
