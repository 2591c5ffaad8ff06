/* Joints at the edges of the envelope. The world must stay valid, and the sanitizers quiet. */
#include <stdlib.h>

#include <retick/snapshot.h>

#include "tests/engine/joint/rig.h"

enum {
    BODIES = 4,
    JOINTS = 5,
    FRAMES = 40,
};

/* One of the two ends, or something between them on a logarithmic scale. */
static double draw(rtk_random *random, double least, double most) {
    double place = rtk_random_between(random, -25, 125) / 100.0;
    return place >= 1 ? most : least * pow(most / least, fmax(place, 0));
}

static bool one_in(rtk_random *random, uint32_t count) {
    return rtk_random_below(random, count) == 0;
}

static fix16_t draw_signed(rtk_random *random, double most) {
    fix16_t value = fix(draw(random, 1e-6, most));
    return one_in(random, 2) ? value : -value;
}

static rtk_vec3 draw_vector(rtk_random *random, double most) {
    rtk_vec3 v;
    v.x = draw_signed(random, most);
    v.y = draw_signed(random, most);
    v.z = draw_signed(random, most);
    return v;
}

static rtk_pose draw_pose(rtk_random *random, double most) {
    rtk_vec3 axis = draw_vector(random, 1);
    rtk_quat rotation = rtk_quat_from_axis_angle(axis, draw_signed(random, PI));
    return (rtk_pose){draw_vector(random, most), rotation};
}

static void draw_properties(rtk_random *random, rtk_world *world, rtk_id body) {
    rtk_body_properties properties = properties_of(world, body);
    properties.type =
        one_in(random, 3) ? (rtk_body_type)rtk_random_below(random, 2) : RTK_BODY_DYNAMIC;
    properties.mass = wide(draw(random, 0.0011, 1e7));
    properties.locks = one_in(random, 3) ? rtk_random_below(random, RTK_LOCK_ALL + 1) : 0;
    properties.enabled = !one_in(random, 20);
    assert_ok(rtk_body_set_properties(world, body, &properties));
    if (properties.type != RTK_BODY_STATIC) {
        rtk_vec3 velocity = draw_vector(random, 239);
        assert_ok(rtk_body_set_velocity(world, body, velocity, draw_vector(random, 0.5)));
    }
}

static rtk_id draw_body(rtk_random *random, rtk_world *world) {
    rtk_vec3 half;
    half.x = fix(draw(random, 0.0051, 50));
    half.y = fix(draw(random, 0.0051, 50));
    half.z = fix(draw(random, 0.0051, 50));
    rtk_shape_def shape = one_in(random, 2) ? rtk_box(half) : rtk_sphere(half.x);
    shape.mask = one_in(random, 4) ? 1 : 0;
    shape.restitution = RTK_HALF;
    rtk_id body = add_body(world, RTK_BODY_DYNAMIC, shape, draw_vector(random, 50), 1);
    draw_properties(random, world, body);
    return body;
}

static void draw_drives(rtk_random *random, rtk_joint_def *def) {
    bool counts = def->kind == RTK_JOINT_HINGE && def->count_turns;
    double range = def->kind <= RTK_JOINT_HINGE && !counts ? PI : RTK_WORLD_EXTENT;
    fix16_t bounds[3];
    for (int i = 0; i < 3; i++) {
        bounds[i] = draw_signed(random, range);
        bounds[i] = def->kind == RTK_JOINT_DISTANCE ? abs(bounds[i]) : bounds[i];
    }
    def->limit = (rtk_joint_limit){fix16_min(bounds[0], bounds[1]), fix16_max(bounds[0], bounds[1]),
                                   one_in(random, 2)};
    def->cone = one_in(random, 2) ? 0 : fix(draw(random, 1e-4, PI));
    def->motor.max_force = one_in(random, 2) ? 0 : wide(draw(random, 1e-4, 0x1p40));
    def->motor.speed = draw_signed(random, RTK_MAX_SPEED);
    def->spring.hertz = one_in(random, 2) ? 0 : fix(draw(random, 0.05, 120));
    def->spring.damping_ratio = fix(draw(random, 1e-6, 100));
    def->spring.rest = bounds[2];
    def->max_spring_force = one_in(random, 2) ? 0 : wide(draw(random, 1e-4, 0x1p40));
    def->break_force = one_in(random, 8) ? wide(draw(random, 1, 0x1p40)) : 0;
}

static void draw_axes(rtk_random *random, rtk_world *world, rtk_id joint) {
    for (int axis = 0; axis < RTK_JOINT_AXES; axis++) {
        rtk_joint_def like = {.kind = axis < RTK_AXIS_TWIST ? RTK_JOINT_SLIDER : RTK_JOINT_HINGE};
        draw_drives(random, &like);
        like.limit.upper = one_in(random, 3) ? like.limit.lower : like.limit.upper;
        rtk_joint_axis settings = {.limit = like.limit,
                                   .motor = like.motor,
                                   .spring = like.spring,
                                   .max_spring_force = like.max_spring_force};
        assert_ok(rtk_joint_set_axis(world, joint, (rtk_axis)axis, &settings));
    }
}

static rtk_id draw_joint(rtk_random *random, rtk_world *world, const rtk_id bodies[BODIES]) {
    rtk_joint_def def = rtk_joint_defaults();
    uint32_t first = rtk_random_below(random, BODIES);
    def.body_a = bodies[first];
    def.body_b = bodies[(first + 1 + rtk_random_below(random, BODIES - 1)) % BODIES];
    def.kind = (rtk_joint_kind)rtk_random_below(random, RTK_JOINT_GEAR + 1);
    bool fixed = properties_of(world, def.body_a).type == RTK_BODY_STATIC;
    def.frame_a = draw_pose(random, fixed ? RTK_WORLD_EXTENT : 64);
    def.frame_b = draw_pose(random, 64);
    def.collide = one_in(random, 2);
    def.count_turns = one_in(random, 2);
    def.ratio = fix(draw(random, 1.0 / 64, 64));
    def.ratio *= one_in(random, 2) ? 1 : -1;
    def.target = one_in(random, 2) ? draw_pose(random, 1).rotation : def.target;
    draw_drives(random, &def);
    rtk_id joint = add_joint(world, def);
    if (def.kind == RTK_JOINT_GENERAL) {
        draw_axes(random, world, joint);
    }
    return joint;
}

static void disturb(rtk_random *random, rtk_world *world, rtk_id body) {
    if (one_in(random, 10)) {
        assert_ok(rtk_body_teleport(world, body, draw_pose(random, 31000)));
    }
    if (one_in(random, 10)) {
        draw_properties(random, world, body);
    }
}

static void play(uint64_t seed) {
    rtk_random random = rtk_random_stream(seed, 0);
    uint32_t hz = (uint32_t)draw(&random, 10, 240);
    rtk_world *world = new_rig(hz, draw(&random, 1, 1000));
    rtk_id bodies[BODIES];
    rtk_id joints[JOINTS];
    for (int i = 0; i < BODIES; i++) {
        bodies[i] = draw_body(&random, world);
    }
    for (int i = 0; i < JOINTS; i++) {
        joints[i] = draw_joint(&random, world, bodies);
    }
    for (int frame = 0; frame < FRAMES; frame++) {
        disturb(&random, world, bodies[frame % BODIES]);
        assert_ok(rtk_world_step(world));
        if (rtk_joint_exists(world, joints[frame % JOINTS])) {
            ck_assert_int_ge(state_of(world, joints[frame % JOINTS]).swing, 0);
        }
        rtk_error error;
        ck_assert_msg(rtk_world_validate(world, &error) == RTK_OK, "%s", error.message);
    }
    rtk_world_destroy(world);
}

START_TEST(joints_that_cannot_be_met_leave_a_valid_world) {
    uint64_t seeds = (uint64_t)test_size(200, 3000);
    for (uint64_t seed = 0; seed < seeds; seed++) {
        play(seed);
    }
}

/* A limp ragdoll is solved in lanes, until a blow strains it. */
START_TEST(a_ragdoll_survives_any_blow) {
    rtk_random random = rtk_random_stream((uint64_t)_i, 2);
    rtk_world *world = new_rig(60, 0);
    rtk_id bodies[RAGDOLL_BODIES];
    rtk_id joints[RAGDOLL_JOINTS];
    add_ragdoll(world, ORIGIN, bodies, joints);
    rtk_id struck = bodies[rtk_random_below(&random, RAGDOLL_BODIES)];
    rtk_vec3 velocity = rtk_vec3_scale(rtk_random_direction(&random), fix(draw(&random, 1, 239)));
    assert_ok(rtk_body_set_velocity(world, struck, velocity, ORIGIN));
    double energy = energy_of(world, struck);
    run_for(world, 2);
    for (int i = 0; i < RAGDOLL_BODIES; i++) {
        energy -= energy_of(world, bodies[i]);
    }
    ck_assert_double_gt(energy, 0);
    for (int i = 0; i < RAGDOLL_JOINTS; i++) {
        assert_near(gap_of(world, joints[i]), 0, 0.02);
    }
    rtk_world_destroy(world);
}

/* One joint has one exact solution, so no mass, size or arm may make it run away. */
START_TEST(a_lone_joint_holds_whatever_the_masses_and_arms) {
    rtk_random random = rtk_random_stream((uint64_t)_i, 1);
    rtk_world *world = new_rig(60, 0);
    rtk_id pair[2];
    double energy = 0;
    for (int i = 0; i < 2; i++) {
        double half = draw(&random, 0.01, 20);
        double arm = draw(&random, half / 10, fmin(100 * half, 30));
        rtk_vec3 center = rtk_vec3_scale(rtk_random_direction(&random), fix(arm));
        pair[i] = add_cube(world, half, center, draw(&random, 0.01, 1e6));
        rtk_vec3 velocity = rtk_vec3_scale(rtk_random_direction(&random), fix(fmin(half, arm)));
        assert_ok(rtk_body_set_velocity(world, pair[i], velocity, ORIGIN));
        energy += energy_of(world, pair[i]);
    }
    static const rtk_joint_kind kinds[] = {RTK_JOINT_BALL, RTK_JOINT_HINGE, RTK_JOINT_WELD};
    rtk_id joint = add_joint(world, placed(world, kinds[_i % 3], pair[0], pair[1], ORIGIN, Y_AXIS));
    run_for(world, 3);
    ck_assert_double_lt(energy_of(world, pair[0]) + energy_of(world, pair[1]), energy * 1.02);
    assert_near(gap_of(world, joint), 0, 0.01);
    rtk_world_destroy(world);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, joints_that_cannot_be_met_leave_a_valid_world);
    tcase_add_loop_test(tests, a_ragdoll_survives_any_blow, 0, 30);
    tcase_add_loop_test(tests, a_lone_joint_holds_whatever_the_masses_and_arms, 0, 90);
}
