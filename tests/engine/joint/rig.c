#include "tests/engine/joint/rig.h"

#include <stdlib.h>

rtk_world *new_rig(uint32_t hz, double gravity) {
    return new_rig_from(rtk_world_defaults(), hz, gravity);
}

rtk_world *new_rig_from(rtk_world_def def, uint32_t hz, double gravity) {
    def.settings.hz = hz;
    def.settings.gravity = vec(0, -gravity, 0);
    def.settings.sleep = false;
    rtk_world *world = NULL;
    assert_ok(rtk_world_create(&def, &world));

    rtk_body_def ground = rtk_body_defaults();
    ground.properties.type = RTK_BODY_STATIC;
    rtk_id id = 0;
    assert_ok(rtk_body_create(world, &ground, NULL, 0, &id));
    ck_assert_uint_eq(id, GROUND);
    return world;
}

void allow_sleep(rtk_world *world) {
    rtk_world_settings settings = rtk_world_get_settings(world);
    settings.sleep = true;
    assert_ok(rtk_world_set_settings(world, &settings));
}

static int frames_in(const rtk_world *world, double seconds) {
    return (int)lround(seconds * rtk_world_get_settings(world).hz);
}

rtk_world *copy_of(const rtk_world *world) {
    size_t size = rtk_world_snapshot_size(world);
    void *bytes = malloc(size);
    assert_ok(rtk_world_save(world, bytes, size, NULL));
    rtk_world *copy = new_rig(30, 0);
    assert_ok(rtk_world_restore(copy, bytes, size, NULL));
    free(bytes);
    return copy;
}

void run_for(rtk_world *world, double seconds) {
    rtk_status status = RTK_OK;
    for (int left = frames_in(world, seconds); left > 0 && status == RTK_OK; left--) {
        status = rtk_world_step(world);
    }
    assert_ok(status);
}

rtk_id add_body(rtk_world *world, rtk_body_type type, rtk_shape_def shape, rtk_vec3 position,
                double mass) {
    rtk_body_def def = rtk_body_defaults();
    def.properties.type = type;
    def.properties.mass = wide(mass);
    def.pose.position = position;
    rtk_id id = 0;
    assert_ok(rtk_body_create(world, &def, &shape, 1, &id));
    return id;
}

rtk_id add_ghost(rtk_world *world, rtk_shape_def shape, rtk_vec3 position, double mass) {
    shape.mask = 0;
    return add_body(world, RTK_BODY_DYNAMIC, shape, position, mass);
}

rtk_id add_ball(rtk_world *world, double radius, rtk_vec3 position, double mass) {
    return add_body(world, RTK_BODY_DYNAMIC, rtk_sphere(fix(radius)), position, mass);
}

rtk_id add_cube(rtk_world *world, double half, rtk_vec3 position, double mass) {
    return add_body(world, RTK_BODY_DYNAMIC, rtk_box(vec(half, half, half)), position, mass);
}

void add_floor(rtk_world *world) {
    add_body(world, RTK_BODY_STATIC, rtk_box(vec(200, 1, 200)), vec(0, -1, 0), 1);
}

rtk_joint_def placed(const rtk_world *world, rtk_joint_kind kind, rtk_id a, rtk_id b,
                     rtk_vec3 anchor, rtk_vec3 axis) {
    rtk_joint_def def = rtk_joint_defaults();
    def.kind = kind;
    def.body_a = a;
    def.body_b = b;
    assert_ok(rtk_joint_place(world, anchor, axis, &def));
    return def;
}

rtk_joint_def spanned(const rtk_world *world, rtk_id a, rtk_id b, rtk_vec3 anchor_a,
                      rtk_vec3 anchor_b) {
    rtk_joint_def def = rtk_joint_defaults();
    def.body_a = a;
    def.body_b = b;
    assert_ok(rtk_joint_span(world, anchor_a, anchor_b, &def));
    return def;
}

rtk_id add_joint(rtk_world *world, rtk_joint_def def) {
    rtk_id id = 0;
    assert_ok(rtk_joint_create(world, &def, &id));
    return id;
}

/* An upright capsule, and its joint to an earlier limb. A limb with no cone is on a hinge. */
typedef struct limb {
    double x, y, radius, half_height, mass;
    int parent;
    double joint_y, cone, lower, upper;
} limb;

static const limb limbs[RAGDOLL_BODIES] = {
    {0, 1.18, 0.15, 0.15, 30, 0, 0, 0, 0, 0},             /* trunk */
    {0, 1.60, 0.10, 0.00, 5, 0, 1.49, 0.6, -0.8, 0.8},    /* head */
    {-0.1, 0.68, 0.07, 0.14, 8, 0, 0.90, 1.0, -0.4, 0.4}, /* thighs */
    {+0.1, 0.68, 0.07, 0.14, 8, 0, 0.90, 1.0, -0.4, 0.4},
    {-0.1, 0.24, 0.06, 0.16, 4, 2, 0.46, 0, 0, 2.2}, /* shins */
    {+0.1, 0.24, 0.06, 0.16, 4, 3, 0.46, 0, 0, 2.2},
    {-0.22, 1.27, 0.05, 0.10, 2.5, 0, 1.42, 1.5, -0.8, 0.8}, /* upper arms */
    {+0.22, 1.27, 0.05, 0.10, 2.5, 0, 1.42, 1.5, -0.8, 0.8},
    {-0.22, 0.96, 0.045, 0.11, 2, 6, 1.12, 0, -2.2, 0}, /* forearms */
    {+0.22, 0.96, 0.045, 0.11, 2, 7, 1.12, 0, -2.2, 0},
};

void add_ragdoll(rtk_world *world, rtk_vec3 feet, rtk_id bodies[RAGDOLL_BODIES],
                 rtk_id joints[RAGDOLL_JOINTS]) {
    for (int i = 0; i < RAGDOLL_BODIES; i++) {
        const limb *part = &limbs[i];
        bodies[i] = add_body(world, RTK_BODY_DYNAMIC,
                             rtk_capsule(fix(part->radius), fix(part->half_height)),
                             rtk_vec3_add(feet, vec(part->x, part->y, 0)), part->mass);
    }
    for (int i = 1; i < RAGDOLL_BODIES; i++) {
        const limb *part = &limbs[i];
        bool hinge = part->cone == 0;
        rtk_joint_def def =
            placed(world, hinge ? RTK_JOINT_HINGE : RTK_JOINT_BALL, bodies[part->parent], bodies[i],
                   rtk_vec3_add(feet, vec(part->x, part->joint_y, 0)), hinge ? X_AXIS : Y_AXIS);
        def.cone = fix(part->cone);
        def.limit = (rtk_joint_limit){fix(part->lower), fix(part->upper), true};
        def.motor.max_force = wide(1);
        joints[i - 1] = add_joint(world, def);
    }
}

rtk_joint_def def_of(const rtk_world *world, rtk_id joint) {
    rtk_joint_def def;
    assert_ok(rtk_joint_get(world, joint, &def));
    return def;
}

rtk_joint_state state_of(const rtk_world *world, rtk_id joint) {
    rtk_joint_state state;
    assert_ok(rtk_joint_get_state(world, joint, &state));
    return state;
}

double position_of(const rtk_world *world, rtk_id joint) {
    return real(state_of(world, joint).position);
}

double gap_of(const rtk_world *world, rtk_id joint) {
    rtk_joint_state state = state_of(world, joint);
    return real(rtk_vec3_distance(state.anchor_a, state.anchor_b));
}

rtk_body_properties properties_of(const rtk_world *world, rtk_id body) {
    rtk_body_properties properties;
    assert_ok(rtk_body_get_properties(world, body, &properties));
    return properties;
}

rtk_pose pose_of(const rtk_world *world, rtk_id body) {
    rtk_pose pose;
    assert_ok(rtk_body_get_pose(world, body, &pose));
    return pose;
}

rtk_vec3 velocity_of(const rtk_world *world, rtk_id body) {
    rtk_vec3 velocity;
    assert_ok(rtk_body_get_velocity(world, body, &velocity, NULL));
    return velocity;
}

rtk_vec3 spin_of(const rtk_world *world, rtk_id body) {
    rtk_vec3 spin;
    assert_ok(rtk_body_get_velocity(world, body, NULL, &spin));
    return spin;
}

double speed_of(const rtk_world *world, rtk_id body) {
    return real(rtk_vec3_length(velocity_of(world, body)));
}

bool sleeps(const rtk_world *world, rtk_id body) {
    rtk_body_state state;
    assert_ok(rtk_body_get_state(world, body, &state));
    return state.asleep;
}

double energy_of(const rtk_world *world, rtk_id body) {
    rtk_body_properties properties = properties_of(world, body);
    rtk_pose pose = pose_of(world, body);
    rtk_vec3 spin = rtk_quat_unrotate(pose.rotation, spin_of(world, body));
    rtk_vec3 radii = properties.inertia.radii;
    double squares = pow(speed_of(world, body), 2) + pow(real(spin.x) * real(radii.x), 2) +
                     pow(real(spin.y) * real(radii.y), 2) + pow(real(spin.z) * real(radii.z), 2);
    double gravity = real(rtk_world_get_settings(world).gravity.y);
    return real(properties.mass) * (squares / 2 - gravity * real(pose.position.y));
}

double period_of(rtk_world *world, rtk_id id, double (*read)(const rtk_world *, rtk_id),
                 double seconds) {
    double first = 0;
    double last = 0;
    int zeros = 0;
    double before = read(world, id);
    for (int frame = 0; frame < frames_in(world, seconds); frame++) {
        assert_ok(rtk_world_step(world));
        double after = read(world, id);
        if (before < 0 && after >= 0) {
            last = frame + before / (before - after);
            first = zeros++ == 0 ? last : first;
        }
        before = after;
    }
    ck_assert_int_ge(zeros, 3);
    return (last - first) / (zeros - 1) / rtk_world_get_settings(world).hz;
}
