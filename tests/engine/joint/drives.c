/* General joints, targets, gears and counted turns, against theory and as state. */

#include <retick/snapshot.h>

#include "tests/engine/joint/rig.h"

/* A cube of 4 kg at the origin, on a general joint whose x is the world's. */
static rtk_id add_general(rtk_world *world, rtk_id *cube) {
    *cube = add_cube(world, 0.3, ORIGIN, 4);
    return add_joint(world, placed(world, RTK_JOINT_GENERAL, GROUND, *cube, ORIGIN, X_AXIS));
}

#define CUBE_INERTIA (4 * 0.6 * 0.6 / 6)

static void set_axis(rtk_world *world, rtk_id joint, int axis, rtk_joint_axis settings) {
    assert_ok(rtk_joint_set_axis(world, joint, (rtk_axis)axis, &settings));
}

static void lock_all_but(rtk_world *world, rtk_id joint, int free_axis) {
    for (int axis = 0; axis < RTK_JOINT_AXES; axis++) {
        set_axis(world, joint, axis, (rtk_joint_axis){.limit.enabled = axis != free_axis});
    }
}

static double axis_position(const rtk_world *world, rtk_id joint, int axis) {
    fix16_t position = 0;
    assert_ok(rtk_joint_measure_axis(world, joint, (rtk_axis)axis, &position, NULL));
    return real(position);
}

static double axis_speed(const rtk_world *world, rtk_id joint, int axis) {
    fix16_t speed = 0;
    assert_ok(rtk_joint_measure_axis(world, joint, (rtk_axis)axis, NULL, &speed));
    return real(speed);
}

START_TEST(one_free_axis_moves_as_far_as_its_limit) {
    rtk_world *world = new_rig(60, 0);
    rtk_id cube = 0;
    rtk_id joint = add_general(world, &cube);
    lock_all_but(world, joint, _i);
    set_axis(world, joint, _i, (rtk_joint_axis){.limit = {fix(-0.2), fix(1.2), true}});
    assert_ok(rtk_body_set_velocity(world, cube, vec(1, 1, 1), vec(1, 1, 1)));
    run_for(world, 1);
    for (int axis = 0; axis < RTK_JOINT_AXES; axis++) {
        assert_near(axis_position(world, joint, axis), axis == _i, 0.001);
        assert_near(axis_speed(world, joint, axis), axis == _i, 0.001);
    }
    run_for(world, 1);
    assert_near(axis_position(world, joint, _i), 1.2, 0.001);
    rtk_world_destroy(world);
}

START_TEST(an_axis_has_a_motor_and_a_spring) {
    double inertia = _i < RTK_AXIS_TWIST ? 4 : CUBE_INERTIA;
    rtk_world *world = new_rig(60, 0);
    rtk_id cube = 0;
    rtk_id joint = add_general(world, &cube);
    set_axis(world, joint, _i, (rtk_joint_axis){.motor = {wide(inertia), fix(2)}});
    run_for(world, 0.5);
    assert_near(axis_speed(world, joint, _i), 0.5, 0.002);
    set_axis(world, joint, _i, (rtk_joint_axis){.spring = {fix(2), fix(1), fix(-0.7)}});
    run_for(world, 2);
    assert_near(axis_position(world, joint, _i), -0.7, 0.001);
    rtk_world_destroy(world);
}

/* Springs on all six axes, to a frame that the game moves. */
START_TEST(a_general_joint_carries_only_what_it_is_strong_enough_for) {
    bool strong = _i == 0;
    rtk_world *world = new_rig(60, GRAVITY);
    rtk_id cube = 0;
    rtk_id joint = add_general(world, &cube);
    for (int axis = 0; axis < RTK_JOINT_AXES; axis++) {
        set_axis(world, joint, axis,
                 (rtk_joint_axis){.spring = {fix(5), fix(1), 0},
                                  .max_spring_force = wide(strong ? 400 : 30)});
    }
    rtk_joint_def def = def_of(world, joint);
    def.frame_a = (rtk_pose){vec(1, 2, 0), rtk_quat_from_axis_angle(Y_AXIS, fix(1))};
    assert_ok(rtk_joint_set(world, joint, &def));
    run_for(world, 2);
    rtk_pose pose = pose_of(world, cube);
    if (strong) {
        double sag = GRAVITY / pow(2 * PI * 5, 2);
        assert_near(real(rtk_vec3_distance(pose.position, vec(1, 2 - sag, 0))), 0, 0.001);
        assert_near(real(rtk_quat_angle(pose.rotation)), 1, 0.001);
    } else {
        assert_near(real(velocity_of(world, cube).y), 2 * (30.0 / 4 - GRAVITY), 0.01);
    }
    rtk_world_destroy(world);
}

START_TEST(bad_axes_are_refused_and_change_nothing) {
    rtk_world *world = new_rig(60, GRAVITY);
    allow_sleep(world);
    rtk_id cube = 0;
    rtk_id joint = add_general(world, &cube);
    rtk_id ball = add_joint(world, placed(world, RTK_JOINT_BALL, GROUND, cube, ORIGIN, X_AXIS));
    rtk_joint_axis good = {.limit = {fix(-1), fix(4), true}, .max_spring_force = wide(7)};
    set_axis(world, joint, RTK_AXIS_Y, good);
    run_for(world, 1);
    uint64_t hash = rtk_world_hash(world);

    rtk_joint_axis read;
    assert_ok(rtk_joint_get_axis(world, joint, RTK_AXIS_Y, &read));
    ck_assert(read.limit.upper == fix(4) && read.max_spring_force == wide(7));
    set_axis(world, joint, RTK_AXIS_Y, read);
    ck_assert_int_eq(rtk_joint_set_axis(world, joint, RTK_AXIS_TWIST, &good), RTK_BAD_JOINT_LIMITS);
    ck_assert_int_eq(rtk_joint_set_axis(world, ball, RTK_AXIS_Y, &good), RTK_BAD_JOINT_SETTING);
    ck_assert_int_eq(rtk_joint_set_axis(world, cube, RTK_AXIS_Y, &good), RTK_UNKNOWN_JOINT);
    ck_assert_int_eq(rtk_joint_set_axis(world, joint, RTK_AXIS_Y, NULL), RTK_BAD_ARGUMENT);
    ck_assert_int_eq(rtk_joint_get_axis(world, joint, (rtk_axis)RTK_JOINT_AXES, &read),
                     RTK_BAD_ARGUMENT);
    good.max_spring_force = -1;
    ck_assert_int_eq(rtk_joint_set_axis(world, joint, RTK_AXIS_Y, &good), RTK_BAD_JOINT_SETTING);
    ck_assert(sleeps(world, cube));
    ck_assert_uint_eq(rtk_world_hash_from_scratch(world), hash);
    rtk_world_destroy(world);
}

static double angle_between(rtk_quat a, rtk_quat b) {
    return real(rtk_quat_angle(rtk_quat_mul(rtk_quat_inverse(a), b)));
}

START_TEST(a_ball_joint_turns_to_its_target) {
    rtk_random dice = rtk_random_stream((uint64_t)_i, 0);
    rtk_world *world = new_rig(60, 0);
    rtk_id bar = add_body(world, RTK_BODY_DYNAMIC, rtk_box(vec(0.5, 0.03, 0.1)), X_AXIS, 4);
    rtk_joint_def def = placed(world, RTK_JOINT_BALL, GROUND, bar, ORIGIN, X_AXIS);
    def.spring = (rtk_joint_spring){.hertz = fix(3), .damping_ratio = fix(1)};
    def.target = rtk_quat_from_axis_angle(rtk_random_direction(&dice), fix(0.5 * (_i + 1)));
    add_joint(world, def);
    run_for(world, 3);
    assert_near(angle_between(pose_of(world, bar).rotation, def.target), 0, 0.002);
    rtk_world_destroy(world);
}

/* The weight's moment is 40 N m. */
START_TEST(a_spring_gives_no_more_than_its_bound) {
    rtk_world *world = new_rig(60, GRAVITY);
    rtk_id cube = add_cube(world, 0.3, X_AXIS, 4);
    rtk_joint_def def =
        placed(world, _i == 0 ? RTK_JOINT_BALL : RTK_JOINT_HINGE, GROUND, cube, ORIGIN, Z_AXIS);
    def.spring = (rtk_joint_spring){.hertz = fix(30), .damping_ratio = fix(1)};
    def.target = rtk_quat_identity();
    def.max_spring_force = wide(41);
    rtk_id joint = add_joint(world, def);
    run_for(world, 1);
    assert_near(position_of(world, joint), 0, 0.001);
    def.max_spring_force = wide(39);
    assert_ok(rtk_joint_set(world, joint, &def));
    run_for(world, 0.5);
    assert_near(real(state_of(world, joint).speed), -0.5 / (4 + CUBE_INERTIA), 0.003);
    rtk_world_destroy(world);
}

typedef struct gear_train {
    rtk_id wheels[2];
    rtk_id axles[2];
    rtk_id gear;
} gear_train;

/* The second axle may stand across the first, as a bevel gear's does. */
static gear_train add_gears(rtk_world *world, rtk_id carrier, double ratio, rtk_vec3 second_axle) {
    const rtk_vec3 centers[] = {ORIGIN, vec(1, 0, 1)};
    const rtk_vec3 axes[] = {Z_AXIS, second_axle};
    gear_train made;
    for (int i = 0; i < 2; i++) {
        made.wheels[i] = add_cube(world, 0.3, centers[i], 4);
        rtk_joint_def def =
            placed(world, RTK_JOINT_HINGE, carrier, made.wheels[i], centers[i], axes[i]);
        def.count_turns = true;
        def.motor = (rtk_joint_motor){i == 0 ? wide(1) : 0, fix(100)};
        made.axles[i] = add_joint(world, def);
    }
    rtk_joint_def def = rtk_joint_defaults();
    def.body_a = made.wheels[0];
    def.body_b = made.wheels[1];
    def.ratio = fix(ratio);
    assert_ok(rtk_joint_place_gear(world, centers[0], axes[0], centers[1], axes[1], &def));
    made.gear = add_joint(world, def);
    return made;
}

START_TEST(a_gear_keeps_its_ratio_and_passes_on_its_inertia) {
    static const double ratios[] = {-3, -0.25, 1, 20};
    double ratio = ratios[_i % 4];
    rtk_world *world = new_rig(60, GRAVITY);
    gear_train train = add_gears(world, GROUND, ratio, _i < 4 ? Z_AXIS : X_AXIS);
    run_for(world, 3);
    double speed = 3 / (CUBE_INERTIA * (1 + ratio * ratio));
    assert_near(real(state_of(world, train.axles[0]).speed), speed, speed / 100);
    assert_near(position_of(world, train.axles[1]), ratio * position_of(world, train.axles[0]),
                0.005);
    rtk_world_destroy(world);
}

START_TEST(a_gear_works_on_a_turning_carrier) {
    rtk_world *world = new_rig(60, 0);
    rtk_id carrier = add_body(world, RTK_BODY_KINEMATIC, rtk_sphere(fix(0.1)), vec(0, 3, 0), 1);
    gear_train train = add_gears(world, carrier, -2, Z_AXIS);
    assert_ok(rtk_body_set_velocity(world, carrier, X_AXIS, vec(0.3, 0.2, 1)));
    run_for(world, 5);
    ck_assert_double_gt(position_of(world, train.axles[0]), 2 * PI);
    assert_near(position_of(world, train.axles[1]), -2 * position_of(world, train.axles[0]), 0.01);
    rtk_world_destroy(world);
}

START_TEST(a_gear_needs_a_ratio) {
    rtk_world *world = new_rig(60, 0);
    rtk_id gear = add_gears(world, GROUND, 2, Z_AXIS).gear;
    rtk_joint_def def = def_of(world, gear);
    def.ratio = _i == 0 ? 0 : fix(-65);
    ck_assert_int_eq(rtk_joint_set(world, gear, &def), RTK_BAD_JOINT_SETTING);
    ck_assert_int_eq(rtk_joint_place_gear(world, ORIGIN, X_AXIS, ORIGIN, ORIGIN, &def),
                     RTK_BAD_DIRECTION);
    rtk_world_destroy(world);
}

/* At 10 Hz the wheel turns more than once in a step. */
START_TEST(a_hinge_counts_turns_up_to_its_limit_and_back) {
    static const uint32_t rates[] = {10, 60, 240};
    rtk_world *world = new_rig(rates[_i], GRAVITY);
    rtk_id wheel = add_ball(world, 0.2, ORIGIN, 1);
    rtk_joint_def def = placed(world, RTK_JOINT_HINGE, GROUND, wheel, ORIGIN, vec(1, 2, 3));
    def.count_turns = true;
    def.limit = (rtk_joint_limit){fix(-100), fix(150), true};
    def.motor = (rtk_joint_motor){wide(1e4), fix(100)};
    rtk_id joint = add_joint(world, def);
    run_for(world, 1);
    assert_near(position_of(world, joint), 100, 0.01);
    ck_assert_int_eq(state_of(world, joint).turns, 16);
    run_for(world, 1);
    assert_near(position_of(world, joint), 150, 0.001);
    def.motor.max_force = 0;
    def.spring = (rtk_joint_spring){fix(1), fix(1), fix(-20)};
    assert_ok(rtk_joint_set(world, joint, &def));
    run_for(world, 4);
    assert_near(position_of(world, joint), -20, 0.001);
    rtk_world_destroy(world);
}

START_TEST(a_restored_world_goes_on_with_its_axes_gears_and_turns) {
    rtk_world *world = new_rig(60, GRAVITY);
    gear_train train = add_gears(world, GROUND, -0.5, Z_AXIS);
    rtk_id cube = add_cube(world, 0.2, vec(0, -5, 0), 1);
    rtk_id joint =
        add_joint(world, placed(world, RTK_JOINT_GENERAL, GROUND, cube, vec(1, -5, 0), X_AXIS));
    lock_all_but(world, joint, RTK_AXIS_SWING_Z);
    run_for(world, 2);
    rtk_world *copy = copy_of(world);
    run_for(world, 1);
    run_for(copy, 1);
    ck_assert_int_gt(state_of(copy, train.axles[0]).turns, 1);
    ck_assert_uint_eq(rtk_world_hash(copy), rtk_world_hash_from_scratch(world));

    set_axis(copy, joint, RTK_AXIS_SWING_Z, (rtk_joint_axis){.motor.speed = RTK_ONE});
    rtk_difference difference;
    ck_assert(rtk_worlds_differ(world, copy, &difference));
    ck_assert_str_eq(difference.field.path, "axes[5].motor_speed");
    rtk_world_destroy(copy);
    rtk_world_destroy(world);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, one_free_axis_moves_as_far_as_its_limit, 0, RTK_JOINT_AXES);
    tcase_add_loop_test(tests, an_axis_has_a_motor_and_a_spring, 0, RTK_JOINT_AXES);
    tcase_add_loop_test(tests, a_general_joint_carries_only_what_it_is_strong_enough_for, 0, 2);
    tcase_add_test(tests, bad_axes_are_refused_and_change_nothing);
    tcase_add_loop_test(tests, a_ball_joint_turns_to_its_target, 0, 6);
    tcase_add_loop_test(tests, a_spring_gives_no_more_than_its_bound, 0, 2);
    tcase_add_loop_test(tests, a_gear_keeps_its_ratio_and_passes_on_its_inertia, 0, 8);
    tcase_add_test(tests, a_gear_works_on_a_turning_carrier);
    tcase_add_loop_test(tests, a_gear_needs_a_ratio, 0, 2);
    tcase_add_loop_test(tests, a_hinge_counts_turns_up_to_its_limit_and_back, 0, 3);
    tcase_add_test(tests, a_restored_world_goes_on_with_its_axes_gears_and_turns);
}
