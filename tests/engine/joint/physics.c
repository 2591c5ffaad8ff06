/* Each kind of joint against theory. */
#include "tests/engine/joint/rig.h"

static const uint32_t rates[] = {60, 30, 120};

enum {
    RATES = sizeof rates / sizeof rates[0],
    KINDS = RTK_JOINT_WELD + 1,
};

static double x_of(const rtk_world *world, rtk_id body) {
    return real(pose_of(world, body).position.x);
}

static double y_of(const rtk_world *world, rtk_id body) {
    return real(pose_of(world, body).position.y);
}

/* Hangs a ball from the origin. On a rod it does not turn with the swing. */
static rtk_id add_pendulum(rtk_world *world, rtk_joint_kind kind, double radius, double length,
                           double angle) {
    rtk_vec3 center = vec(length * sin(angle), -length * cos(angle), 0);
    rtk_id bob = add_ball(world, radius, center, 2);
    add_joint(world, kind == RTK_JOINT_DISTANCE ? spanned(world, GROUND, bob, ORIGIN, center)
                                                : placed(world, kind, GROUND, bob, ORIGIN, Z_AXIS));
    return bob;
}

static double pendulum_period(double length, double gyration_squared, double angle) {
    double amplitude_factor = 1 + pow(angle, 2) / 16 + 11 * pow(angle, 4) / 3072;
    return 2 * PI * sqrt((length + gyration_squared / length) / GRAVITY) * amplitude_factor;
}

static const rtk_joint_kind swinging[] = {RTK_JOINT_BALL, RTK_JOINT_HINGE, RTK_JOINT_DISTANCE};

START_TEST(a_pendulum_has_the_period_of_theory) {
    rtk_joint_kind kind = swinging[_i / RATES];
    rtk_world *world = new_rig(rates[_i % RATES], GRAVITY);
    rtk_id bob = add_pendulum(world, kind, 0.5, 1, 0.3);
    double theory = pendulum_period(1, kind == RTK_JOINT_DISTANCE ? 0 : 0.4 * 0.5 * 0.5, 0.3);
    assert_near(period_of(world, bob, x_of, 12), theory, theory * 0.001);
    rtk_world_destroy(world);
}

START_TEST(a_bead_on_an_arm_of_3000_radii_has_the_period_of_theory) {
    rtk_world *world = new_rig(60, GRAVITY);
    rtk_id bob = add_pendulum(world, swinging[_i], 0.005, 10, 0.3);
    double theory = pendulum_period(10, 0, 0.3);
    assert_near(period_of(world, bob, x_of, 25), theory, theory * 0.001);
    rtk_world_destroy(world);
}

static double highest_in(rtk_world *world, rtk_id body, int seconds) {
    double highest = -INFINITY;
    for (int i = 0; i < 30 * seconds; i++) {
        run_for(world, 1.0 / 30);
        highest = fmax(highest, y_of(world, body));
    }
    return highest;
}

/* Height is the measure, since positions and velocities are half a substep apart. */
START_TEST(a_pendulum_gains_no_energy_and_loses_little) {
    rtk_world *world = new_rig(rates[_i % RATES], GRAVITY);
    rtk_id bob = add_pendulum(world, swinging[_i / RATES], 0.1, 1, PI / 2);
    ck_assert_double_le(highest_in(world, bob, 57), 0);
    assert_near(highest_in(world, bob, 3), 0, 0.01);
    rtk_world_destroy(world);
}

START_TEST(a_fast_orbit_keeps_its_radius_and_gains_no_speed) {
    rtk_world *world = new_rig(60, 0);
    rtk_id ball = add_ball(world, 0.1, vec(5, 0, 0), 3);
    add_joint(world, swinging[_i] == RTK_JOINT_DISTANCE
                         ? spanned(world, GROUND, ball, ORIGIN, vec(5, 0, 0))
                         : placed(world, swinging[_i], GROUND, ball, ORIGIN, Y_AXIS));
    assert_ok(rtk_body_set_velocity(world, ball, vec(0, 0, 100), vec(0, -20, 0)));
    run_for(world, 5);
    assert_near(real(rtk_vec3_length(pose_of(world, ball).position)), 5, 0.025);
    assert_near(speed_of(world, ball), 95, 5);
    rtk_world_destroy(world);
}

START_TEST(a_free_pair_keeps_its_momentum) {
    rtk_world *world = new_rig(60, 0);
    rtk_id a = add_cube(world, 0.3, vec(-1, 0, 0), 1);
    rtk_id b = add_cube(world, 0.4, vec(1, 0, 0), 3);
    rtk_joint_def def = _i == RTK_JOINT_DISTANCE
                            ? spanned(world, a, b, vec(-0.7, 0.1, 0), vec(0.6, 0, 0))
                            : placed(world, (rtk_joint_kind)_i, a, b, ORIGIN, vec(1, 2, 3));
    add_joint(world, def);
    assert_ok(rtk_body_set_velocity(world, a, vec(1, 2, -1), vec(0, 1, 2)));
    double energy = energy_of(world, a) + energy_of(world, b);
    run_for(world, 5);
    rtk_vec3 momentum =
        rtk_vec3_add(velocity_of(world, a), rtk_vec3_scale(velocity_of(world, b), fix(3)));
    assert_near(real(rtk_vec3_distance(momentum, vec(1, 2, -1))), 0, 0.003);
    ck_assert_double_lt(energy_of(world, a) + energy_of(world, b), energy);
    rtk_world_destroy(world);
}

START_TEST(a_slider_on_a_slope_accelerates_at_g_sine) {
    rtk_world *world = new_rig(rates[_i], GRAVITY);
    rtk_id cube = add_cube(world, 0.2, vec(0, 0, 1), 5);
    rtk_id joint =
        add_joint(world, placed(world, RTK_JOINT_SLIDER, GROUND, cube, ORIGIN, vec(4, -3, 0)));
    run_for(world, 2);
    assert_near(real(state_of(world, joint).speed), 12, 0.01);
    assert_near(position_of(world, joint), 12, 0.04);
    assert_near(real(rtk_quat_angle(pose_of(world, cube).rotation)), 0, 0.001);
    rtk_world_destroy(world);
}

START_TEST(a_weld_reports_the_weight_and_its_moment) {
    rtk_world *world = new_rig(rates[_i], GRAVITY);
    rtk_id cube = add_cube(world, 0.2, vec(2, 0, 0), 5);
    rtk_id joint =
        add_joint(world, placed(world, RTK_JOINT_WELD, GROUND, cube, ORIGIN, vec(-1, 2, 3)));
    run_for(world, 1);
    rtk_joint_state state = state_of(world, joint);
    assert_near(real(state.force.y), 50, 0.05);
    assert_near(real(state.force.x), 0, 0.05);
    assert_near(real(state.torque.z), 100, 0.1);
    assert_near(y_of(world, cube), 0, 0.0002);
    rtk_world_destroy(world);
}

START_TEST(a_rod_reports_the_centripetal_force) {
    rtk_world *world = new_rig(rates[_i], 0);
    rtk_id ball = add_ball(world, 0.1, vec(2, 0, 0), 3);
    rtk_id joint = add_joint(world, spanned(world, GROUND, ball, ORIGIN, vec(2, 0, 0)));
    assert_ok(rtk_body_set_velocity(world, ball, vec(0, 0, 4), ORIGIN));
    run_for(world, 1);
    double force = real(rtk_vec3_length(rtk_vec3_from_wide3(state_of(world, joint).force)));
    assert_near(force, 3 * 4 * 4 / 2.0, 0.1);
    rtk_world_destroy(world);
}

START_TEST(a_rope_is_slack_until_it_is_taut) {
    rtk_world *world = new_rig(rates[_i], GRAVITY);
    rtk_id ball = add_ball(world, 0.1, vec(0, -1, 0), 1);
    rtk_joint_def def = spanned(world, GROUND, ball, ORIGIN, vec(0, -1, 0));
    def.limit = (rtk_joint_limit){0, fix(3), true};
    rtk_id rope = add_joint(world, def);
    run_for(world, 0.5);
    assert_near(speed_of(world, ball), 5, 0.001);
    for (int i = 0; i < 30; i++) {
        run_for(world, 1.0 / 30);
        ck_assert_double_lt(position_of(world, rope), 3.001);
    }
    assert_near(position_of(world, rope), 3, 0.001);
    assert_near(real(state_of(world, rope).force.y), GRAVITY, 0.01);
    rtk_world_destroy(world);
}

/* A 4 kg cube, one metre from the origin along x, free to slide along x or to swing about z. */
static rtk_joint_def arm_on(rtk_world *world, rtk_joint_kind kind) {
    rtk_id cube = add_cube(world, 0.3, X_AXIS, 4);
    if (kind == RTK_JOINT_DISTANCE) {
        rtk_joint_def def = spanned(world, GROUND, cube, ORIGIN, X_AXIS);
        def.limit.enabled = false;
        return def;
    }
    return placed(world, kind, GROUND, cube, ORIGIN, kind == RTK_JOINT_SLIDER ? X_AXIS : Z_AXIS);
}

/* The mass, or the moment of inertia, that the joint's position moves. */
static double inertia_on(rtk_joint_kind kind) {
    return kind == RTK_JOINT_SLIDER || kind == RTK_JOINT_DISTANCE ? 4 : 4 * (1 + 0.6 * 0.6 / 6);
}

static double stretch_of(const rtk_world *world, rtk_id joint) {
    return position_of(world, joint) - real(def_of(world, joint).spring.rest);
}

START_TEST(a_spring_has_its_frequency) {
    rtk_world *world = new_rig(rates[_i % RATES], 0);
    rtk_joint_def def = arm_on(world, (rtk_joint_kind)(_i / RATES));
    def.spring.hertz = fix(2);
    def.spring.rest += fix(0.3);
    assert_near(period_of(world, add_joint(world, def), stretch_of, 3), 0.5, 0.002);
    rtk_world_destroy(world);
}

START_TEST(a_damped_spring_sags_by_g_over_omega_squared) {
    rtk_world *world = new_rig(rates[_i], GRAVITY);
    rtk_id ball = add_ball(world, 0.1, vec(0, -1, 0), 7);
    rtk_joint_def def = spanned(world, GROUND, ball, ORIGIN, vec(0, -1, 0));
    def.limit.enabled = false;
    def.spring.hertz = fix(1);
    def.spring.damping_ratio = fix(1);
    rtk_id spring = add_joint(world, def);
    const double omega = 2 * PI;
    const double sag = GRAVITY / (omega * omega);
    run_for(world, 0.3);
    double critical = sag * (1 - (1 + omega * 0.3) * exp(-omega * 0.3));
    assert_near(stretch_of(world, spring), critical, 0.003);
    run_for(world, 3);
    assert_near(stretch_of(world, spring), sag, 0.0002);
    rtk_world_destroy(world);
}

START_TEST(a_motor_accelerates_by_its_force_then_keeps_its_speed) {
    rtk_joint_kind kind = (rtk_joint_kind)(_i / RATES);
    rtk_world *world = new_rig(rates[_i % RATES], 0);
    rtk_joint_def def = arm_on(world, kind);
    def.motor = (rtk_joint_motor){.max_force = wide(10), .speed = fix(3)};
    rtk_id joint = add_joint(world, def);
    run_for(world, 0.5);
    assert_near(real(state_of(world, joint).speed), 10 * 0.5 / inertia_on(kind), 0.005);
    run_for(world, 4);
    assert_near(real(state_of(world, joint).speed), 3, 0.002);
    rtk_world_destroy(world);
}

START_TEST(a_strong_motor_stops_at_either_limit) {
    rtk_world *world = new_rig(rates[_i % RATES], GRAVITY);
    rtk_joint_def def = arm_on(world, (rtk_joint_kind)(RTK_JOINT_HINGE + _i / RATES));
    def.limit = (rtk_joint_limit){fix(-0.5), fix(3.14), true};
    def.motor = (rtk_joint_motor){.max_force = wide(1e6), .speed = fix(5)};
    rtk_id joint = add_joint(world, def);
    run_for(world, 2);
    assert_near(position_of(world, joint), 3.14, 0.001);
    assert_near(real(state_of(world, joint).speed), 0, 0.001);
    def.motor.speed = fix(-5);
    assert_ok(rtk_joint_set(world, joint, &def));
    run_for(world, 2);
    assert_near(position_of(world, joint), -0.5, 0.001);
    rtk_world_destroy(world);
}

START_TEST(a_motor_at_rest_holds_only_what_it_is_rated_for) {
    rtk_world *world = new_rig(60, GRAVITY);
    rtk_joint_def def = arm_on(world, RTK_JOINT_HINGE);
    def.motor.max_force = wide(41);
    rtk_id joint = add_joint(world, def);
    run_for(world, 5);
    assert_near(position_of(world, joint), 0, 0.001);
    assert_near(real(state_of(world, joint).torque.z), 40, 0.05);
    def.motor.max_force = wide(39);
    assert_ok(rtk_joint_set(world, joint, &def));
    run_for(world, 0.5);
    assert_near(real(state_of(world, joint).speed), -0.5 / inertia_on(RTK_JOINT_HINGE), 0.003);
    rtk_world_destroy(world);
}

START_TEST(a_limit_stops_a_fall) {
    rtk_world *world = new_rig(rates[_i], GRAVITY);
    rtk_joint_def def = arm_on(world, RTK_JOINT_HINGE);
    def.limit = (rtk_joint_limit){fix(-1), fix(1), true};
    rtk_id joint = add_joint(world, def);
    for (int i = 0; i < 60; i++) {
        run_for(world, 1.0 / 30);
        ck_assert_double_gt(position_of(world, joint), -1.002);
    }
    assert_near(position_of(world, joint), -1, 0.001);
    assert_near(real(state_of(world, joint).torque.z), 40 * cos(1), 0.05);
    rtk_world_destroy(world);
}

START_TEST(a_ball_joint_keeps_within_its_cone_and_twist) {
    rtk_world *world = new_rig(rates[_i], GRAVITY);
    rtk_id cube = add_cube(world, 0.2, X_AXIS, 4);
    rtk_joint_def def = placed(world, RTK_JOINT_BALL, GROUND, cube, ORIGIN, X_AXIS);
    def.cone = fix(0.7);
    def.limit = (rtk_joint_limit){fix(-0.2), fix(0.4), true};
    rtk_id joint = add_joint(world, def);
    assert_ok(rtk_body_set_velocity(world, cube, vec(0, 2, 5), vec(9, -5, 2)));
    double most_swing = 0;
    double most_twist = 0;
    for (int i = 0; i < 150; i++) {
        assert_ok(rtk_body_add_torque(world, cube, wide3(0.5, 0, 0)));
        assert_ok(rtk_world_step(world));
        most_swing = fmax(most_swing, real(state_of(world, joint).swing));
        most_twist = fmax(most_twist, position_of(world, joint));
    }
    assert_near(most_swing, 0.7, 0.005);
    assert_near(most_twist, 0.4, 0.005);
    rtk_world_destroy(world);
}

START_TEST(a_ball_joints_spring_draws_the_frames_together) {
    rtk_world *world = new_rig(60, 0);
    rtk_id cube = add_cube(world, 0.2, X_AXIS, 4);
    rtk_joint_def def = placed(world, RTK_JOINT_BALL, GROUND, cube, ORIGIN, X_AXIS);
    def.spring = (rtk_joint_spring){.hertz = fix(2), .damping_ratio = fix(0.7)};
    rtk_id joint = add_joint(world, def);
    assert_ok(rtk_body_set_velocity(world, cube, vec(0, 4, 8), vec(9, -8, 4)));
    run_for(world, 0.1);
    ck_assert_double_gt(real(state_of(world, joint).swing), 0.2);
    run_for(world, 2);
    assert_near(real(rtk_quat_angle(pose_of(world, cube).rotation)), 0, 0.001);
    rtk_world_destroy(world);
}

/* Raises a load on the cube by 1 N or 1 N m each half second, and returns the one that broke it. */
static double breaking_load(rtk_world *world, rtk_id joint, rtk_id cube, bool torque) {
    for (int frame = 0; frame < 100000; frame++) {
        double load = 2.0 * frame / rtk_world_get_settings(world).hz;
        assert_ok(torque ? rtk_body_add_torque(world, cube, wide3(0, load, 0))
                         : rtk_body_add_force(world, cube, wide3(0, 0.6 * load, 0.8 * load)));
        assert_ok(rtk_world_step(world));
        if (!rtk_joint_exists(world, joint)) {
            return load;
        }
    }
    return 0;
}

START_TEST(a_joint_breaks_at_its_force_or_torque) {
    bool torque = _i >= RATES;
    rtk_world *world = new_rig(rates[_i % RATES], 0);
    rtk_id cube = add_cube(world, 0.3, ORIGIN, 4);
    rtk_joint_def def = placed(world, RTK_JOINT_WELD, GROUND, cube, ORIGIN, X_AXIS);
    def.break_force = wide(50);
    def.break_torque = wide(20);
    def.tag = 77;
    rtk_id joint = add_joint(world, def);
    assert_near(breaking_load(world, joint, cube, torque), torque ? 20 : 50, 0.1);

    uint32_t count = 0;
    const rtk_event *event = rtk_world_events(world, &count);
    ck_assert_uint_eq(count, 1);
    ck_assert_int_eq(event->kind, RTK_EVENT_JOINT_BROKE);
    ck_assert(event->joint == joint && event->joint_tag == 77);
    ck_assert(event->a.body == GROUND && event->b.body == cube);
    rtk_world_destroy(world);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_pendulum_has_the_period_of_theory, 0, 3 * RATES);
    tcase_add_loop_test(tests, a_bead_on_an_arm_of_3000_radii_has_the_period_of_theory, 0, 3);
    tcase_add_loop_test(tests, a_pendulum_gains_no_energy_and_loses_little, 0, 3 * RATES);
    tcase_add_loop_test(tests, a_fast_orbit_keeps_its_radius_and_gains_no_speed, 0, 3);
    tcase_add_loop_test(tests, a_free_pair_keeps_its_momentum, 0, KINDS);
    tcase_add_loop_test(tests, a_slider_on_a_slope_accelerates_at_g_sine, 0, RATES);
    tcase_add_loop_test(tests, a_weld_reports_the_weight_and_its_moment, 0, RATES);
    tcase_add_loop_test(tests, a_rod_reports_the_centripetal_force, 0, RATES);
    tcase_add_loop_test(tests, a_rope_is_slack_until_it_is_taut, 0, RATES);
    tcase_add_loop_test(tests, a_spring_has_its_frequency, 0, 4 * RATES);
    tcase_add_loop_test(tests, a_damped_spring_sags_by_g_over_omega_squared, 0, RATES);
    tcase_add_loop_test(tests, a_motor_accelerates_by_its_force_then_keeps_its_speed, 0, 4 * RATES);
    tcase_add_loop_test(tests, a_strong_motor_stops_at_either_limit, 0, 2 * RATES);
    tcase_add_test(tests, a_motor_at_rest_holds_only_what_it_is_rated_for);
    tcase_add_loop_test(tests, a_limit_stops_a_fall, 0, RATES);
    tcase_add_loop_test(tests, a_ball_joint_keeps_within_its_cone_and_twist, 0, RATES);
    tcase_add_test(tests, a_ball_joints_spring_draws_the_frames_together);
    tcase_add_loop_test(tests, a_joint_breaks_at_its_force_or_torque, 0, 2 * RATES);
}
