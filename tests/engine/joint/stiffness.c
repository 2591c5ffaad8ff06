/* Welded things are one body, and chains carry their loads, whatever the masses and sizes. */
#include "tests/engine/joint/rig.h"

static const uint32_t rates[] = {60, 30, 120};

enum {
    RATES = sizeof rates / sizeof rates[0],
    MAX_LINKS = 50,
};

static void weld(rtk_world *world, rtk_id a, rtk_id b, rtk_vec3 anchor) {
    add_joint(world, placed(world, RTK_JOINT_WELD, a, b, anchor, X_AXIS));
}

static double distance_from(const rtk_world *world, rtk_id body, rtk_vec3 point) {
    return real(rtk_vec3_distance(pose_of(world, body).position, point));
}

START_TEST(two_small_welded_balls_stay_still) {
    static const double radii[] = {0.005, 0.02, 0.1};
    rtk_world *world = new_rig(rates[_i % RATES], GRAVITY);
    rtk_id near = add_ball(world, radii[_i / RATES], vec(1, 0, 0), 0.03);
    rtk_id far = add_ball(world, radii[_i / RATES], vec(2, 0, 0), 0.03);
    weld(world, GROUND, near, vec(0.5, 0, 0));
    weld(world, near, far, vec(1.5, 0, 0));
    run_for(world, 10);
    assert_near(distance_from(world, far, vec(2, 0, 0)), 0, 0.001);
    assert_near(speed_of(world, far), 0, 0.001);
    rtk_world_destroy(world);
}

START_TEST(an_l_of_thin_bars_keeps_its_shape) {
    rtk_world *world = new_rig(rates[_i], GRAVITY);
    rtk_id out = add_ghost(world, rtk_box(vec(0.5, 0.01, 0.01)), vec(0.5, 0, 0), 0.4);
    rtk_id across = add_ghost(world, rtk_box(vec(0.01, 0.01, 0.5)), vec(1, 0, 0.5), 0.4);
    weld(world, GROUND, out, ORIGIN);
    weld(world, out, across, X_AXIS);
    run_for(world, 5);
    assert_near(distance_from(world, across, vec(1, 0, 0.5)), 0, 0.001);
    rtk_world_destroy(world);
}

START_TEST(a_cantilever_of_ten_bars_does_not_sag) {
    static const double lengths[] = {0.02, 1, 5};
    static const double loads[] = {0.01, 1000};
    double bar = lengths[_i % 3];
    rtk_world *world = new_rig(60, GRAVITY);
    rtk_id last = GROUND;
    for (int i = 0; i < 10; i++) {
        rtk_id next = add_ghost(world, rtk_box(vec(bar / 2, 0.01, 0.01)),
                                vec(bar * (i + 0.5), 0, 0), i < 9 ? 0.01 : loads[_i / 3]);
        weld(world, last, next, vec(bar * i, 0, 0));
        last = next;
    }
    for (int i = 0; i < 90; i++) {
        run_for(world, 1.0 / 30);
        assert_near(distance_from(world, last, vec(9.5 * bar, 0, 0)), 0, 10 * bar / 100);
    }
    rtk_world_destroy(world);
}

START_TEST(a_welded_dumbbell_keeps_spinning) {
    const double spin = 5;
    rtk_world *world = new_rig(rates[_i], 0);
    rtk_id balls[3];
    for (int i = 0; i < 3; i++) {
        balls[i] = add_ball(world, 0.02, vec(i - 1, 0, 0), i == 1 ? 0.01 : 100);
        assert_ok(
            rtk_body_set_velocity(world, balls[i], vec(0, spin * (i - 1), 0), vec(0, 0, spin)));
    }
    weld(world, balls[0], balls[1], vec(-0.5, 0, 0));
    weld(world, balls[1], balls[2], vec(0.5, 0, 0));
    run_for(world, 10);
    for (int i = 0; i < 3; i++) {
        assert_near(real(spin_of(world, balls[i]).z), spin, spin / 100);
        assert_near(distance_from(world, balls[i], ORIGIN), i != 1, 0.001);
    }
    rtk_world_destroy(world);
}

/* About the origin, of a body whose principal axes are its own. */
static void add_angular_momentum(const rtk_world *world, rtk_id body, double sum[3]) {
    rtk_body_properties properties = properties_of(world, body);
    rtk_pose pose = pose_of(world, body);
    rtk_vec3 spin = rtk_quat_unrotate(pose.rotation, spin_of(world, body));
    rtk_vec3 radii = properties.inertia.radii;
    rtk_vec3 own = vec(real(spin.x) * pow(real(radii.x), 2), real(spin.y) * pow(real(radii.y), 2),
                       real(spin.z) * pow(real(radii.z), 2));
    rtk_vec3 all = rtk_vec3_add(rtk_quat_rotate(pose.rotation, own),
                                rtk_vec3_cross(pose.position, velocity_of(world, body)));
    sum[0] += real(properties.mass) * real(all.x);
    sum[1] += real(properties.mass) * real(all.y);
    sum[2] += real(properties.mass) * real(all.z);
}

/* It turns about its centre of mass, the origin, a hundred radians and more. */
START_TEST(a_tumbling_welded_l_keeps_its_energy_and_angular_momentum) {
    static const double thicknesses[] = {0.01, 0.1};
    double thickness = thicknesses[_i % 2];
    rtk_vec3 spin = _i % 4 < 2 ? vec(7.5, 6, 8) : vec(8.8, 0.5, -8.8);
    rtk_world *world = new_rig(rates[_i % RATES], 0);
    const rtk_vec3 centers[] = {vec(-0.25, 0, -0.25), vec(0.25, 0, 0.25)};
    const rtk_id bars[] = {
        add_ghost(world, rtk_box(vec(0.5, thickness, thickness)), centers[0], 0.4),
        add_ghost(world, rtk_box(vec(thickness, thickness, 0.5)), centers[1], 0.4)};
    weld(world, bars[0], bars[1], vec(0.25, 0, -0.25));
    double before[3] = {0};
    double after[3] = {0};
    for (int i = 0; i < 2; i++) {
        assert_ok(rtk_body_set_velocity(world, bars[i], rtk_vec3_cross(spin, centers[i]), spin));
        add_angular_momentum(world, bars[i], before);
    }
    double energy = energy_of(world, bars[0]) + energy_of(world, bars[1]);
    run_for(world, 10);
    assert_near((energy_of(world, bars[0]) + energy_of(world, bars[1])) / energy, 0.99, 0.01);
    add_angular_momentum(world, bars[0], after);
    add_angular_momentum(world, bars[1], after);
    for (int k = 0; k < 3; k++) {
        assert_near(after[k], before[k], hypot(hypot(before[0], before[1]), before[2]) / 50);
    }
    rtk_world_destroy(world);
}

/* Links of 1 kg in a line from the origin, then 200 kg. Returns the most that it stretches. */
static double stretch_of_chain(int links, double link, rtk_vec3 direction, rtk_joint_kind kind) {
    rtk_world *world = new_rig(60, GRAVITY);
    rtk_id joints[MAX_LINKS + 1];
    rtk_id last = GROUND;
    for (int i = 0; i <= links; i++) {
        rtk_vec3 center = rtk_vec3_scale(direction, fix(link * (i + 0.5)));
        rtk_id next =
            add_ghost(world, rtk_sphere(fix(fmax(link / 4, 0.005))), center, i < links ? 1 : 200);
        rtk_vec3 anchor = rtk_vec3_scale(direction, fix(link * i));
        joints[i] = add_joint(world, placed(world, kind, last, next, anchor, Z_AXIS));
        last = next;
    }
    double most = 0;
    for (int frame = 0; frame < 180; frame++) {
        assert_ok(rtk_world_step(world));
        double gaps = 0;
        for (int i = 0; i <= links; i++) {
            gaps += gap_of(world, joints[i]);
        }
        most = fmax(most, gaps / (links * link));
    }
    rtk_world_destroy(world);
    return most;
}

START_TEST(a_chain_carries_200_times_a_link) {
    static const int counts[] = {10, 20, MAX_LINKS};
    static const double lengths[] = {0.02, 0.1, 1};
    int links = counts[_i % 3];
    double link = lengths[_i / 3];
    rtk_joint_kind kind = _i % 2 == 0 ? RTK_JOINT_BALL : RTK_JOINT_HINGE;
    assert_near(stretch_of_chain(links, link, vec(0, -1, 0), kind), 0, 0.02);
    assert_near(stretch_of_chain(links, link, X_AXIS, kind), 0, 0.05);
}

START_TEST(a_string_of_beads_on_ropes_catches_a_weight) {
    const int beads = 20;
    const double apart = 0.1;
    rtk_world *world = new_rig(rates[_i], GRAVITY);
    rtk_id last = GROUND;
    for (int i = 1; i <= beads; i++) {
        rtk_id next =
            add_ghost(world, rtk_sphere(fix(0.02)), vec(apart * i, 0, 0), i < beads ? 1 : 200);
        rtk_joint_def rope =
            spanned(world, last, next, vec(apart * (i - 1), 0, 0), vec(apart * i, 0, 0));
        rope.limit.lower = 0;
        add_joint(world, rope);
        last = next;
    }
    for (int i = 0; i < 90; i++) {
        run_for(world, 1.0 / 30);
        ck_assert_double_lt(distance_from(world, last, ORIGIN), 1.05 * beads * apart);
    }
    rtk_world_destroy(world);
}

START_TEST(a_light_hub_carries_many_heavy_things) {
    const int spokes = 60;
    rtk_world *world = new_rig(60, GRAVITY);
    rtk_id hub = add_ghost(world, rtk_sphere(fix(0.1)), ORIGIN, 0.01);
    rtk_id top = add_joint(world, placed(world, RTK_JOINT_BALL, GROUND, hub, Y_AXIS, Y_AXIS));
    for (int i = 0; i < spokes; i++) {
        rtk_vec3 rim = vec(cos(2 * PI * i / spokes), 0, sin(2 * PI * i / spokes));
        rtk_id weight = add_ghost(world, rtk_sphere(fix(0.1)), rtk_vec3_sub(rim, Y_AXIS), 100);
        add_joint(world, placed(world, RTK_JOINT_BALL, hub, weight, rim, Y_AXIS));
    }
    run_for(world, 1);
    assert_near(distance_from(world, hub, ORIGIN), 0, 0.001);
    assert_near(real(state_of(world, top).force.y), spokes * 100 * GRAVITY, 60);
    rtk_world_destroy(world);
}

/* The two axes are rounded differently, so rigid hinges would jam. */
START_TEST(a_door_on_two_hinges_swings_freely_and_loads_both) {
    rtk_world *world = new_rig(rates[_i], GRAVITY);
    rtk_id door = add_ghost(world, rtk_box(vec(0.5, 1, 0.02)), ORIGIN, 20);
    rtk_quat ajar = rtk_quat_from_axis_angle(Y_AXIS, fix(0.3));
    rtk_vec3 center = rtk_quat_rotate(ajar, vec(0.5, 0, 0));
    assert_ok(rtk_body_teleport(world, door, (rtk_pose){center, ajar}));
    rtk_id hinges[2];
    for (int i = 0; i < 2; i++) {
        hinges[i] = add_joint(world, placed(world, RTK_JOINT_HINGE, GROUND, door,
                                            vec(0, 1.6 * i - 0.8, 0), vec(3e-5 * i, 1, 0)));
    }
    assert_ok(rtk_body_set_velocity(world, door, rtk_vec3_cross(Y_AXIS, center), Y_AXIS));
    run_for(world, 5);
    assert_near(real(spin_of(world, door).y), 1, 0.01);
    for (int i = 0; i < 2; i++) {
        assert_near(real(state_of(world, hinges[i]).force.y), 20 * GRAVITY / 2, 5);
    }
    rtk_world_destroy(world);
}

/* Level planks of half a metre, hinged from the origin along x. Returns the middle one. */
static rtk_id add_bridge(rtk_world *world, int planks, double mass, double middle_mass) {
    rtk_id last = GROUND;
    rtk_id middle = 0;
    for (int i = 0; i <= planks; i++) {
        rtk_id next =
            i == planks ? GROUND
                        : add_body(world, RTK_BODY_DYNAMIC, rtk_box(vec(0.24, 0.05, 1)),
                                   vec(0.5 * i + 0.25, 0, 0), i == planks / 2 ? middle_mass : mass);
        add_joint(world, placed(world, RTK_JOINT_HINGE, last, next, vec(0.5 * i, 0, 0), Z_AXIS));
        middle = i == planks / 2 ? next : middle;
        last = next;
    }
    return middle;
}

static double sum_of_gaps(const rtk_world *world) {
    rtk_id joints[MAX_LINKS];
    double gaps = 0;
    for (uint32_t i = rtk_world_joints(world, joints, MAX_LINKS); i-- > 0;) {
        gaps += gap_of(world, joints[i]);
    }
    return gaps;
}

/* A tonne is one of the planks, or lands on them. It may go on bouncing, but over the last second
 * it must have moved as its velocity says: a weight that is held up cannot seem to fall. */
START_TEST(a_taut_bridge_of_light_planks_stops_a_tonne) {
    static const int counts[] = {20, 8, 13};
    int planks = counts[_i % 3];
    double mass = _i % 4 < 2 ? 5 : 0.2;
    bool lands = _i % 2 != 0;
    rtk_world *world = new_rig(60, GRAVITY);
    rtk_id weight = add_bridge(world, planks, mass, lands ? mass : 1000);
    weight = lands ? add_cube(world, 0.4, vec(0.25 * planks, 0.6, 0), 1000) : weight;
    assert_ok(rtk_body_set_velocity(world, weight, vec(0, -0.8 * _i, 0), ORIGIN));
    double expected = 0;
    for (int frame = 0; frame < 180; frame++) {
        expected = frame == 120 ? real(pose_of(world, weight).position.y) : expected;
        double before = real(velocity_of(world, weight).y);
        assert_ok(rtk_world_step(world));
        expected += (before + real(velocity_of(world, weight).y)) / 2 / 60;
        assert_near(sum_of_gaps(world) / (0.5 * planks), 0, 0.02);
    }
    assert_near(real(pose_of(world, weight).position.y), expected, 0.02);
    rtk_world_destroy(world);
}

START_TEST(a_crate_comes_to_rest_on_a_bridge_of_light_planks) {
    int planks = _i == 0 ? 20 : 8;
    rtk_world *world = new_rig(60, GRAVITY);
    add_bridge(world, planks, 5, 5);
    rtk_id crate = add_cube(world, 0.4, vec(0.25 * planks, 0.6, 0), 500);
    run_for(world, 4);
    assert_near(real(pose_of(world, crate).position.y), 0.45, 0.5 * planks / 100);
    assert_near(speed_of(world, crate), 0, 0.02);
    rtk_world_destroy(world);
}

/* Throws a ball of 1 kg at 10 m/s along z, at x = 0.8. Returns its speed after the blow. */
static double rebound(rtk_world *world, double restitution) {
    rtk_shape_def shape = rtk_sphere(fix(0.05));
    shape.restitution = fix(restitution);
    shape.friction = 0;
    rtk_id ball = add_body(world, RTK_BODY_DYNAMIC, shape, vec(0.8, 0, -1), 1);
    assert_ok(rtk_body_set_velocity(world, ball, vec(0, 0, 10), ORIGIN));
    run_for(world, 0.2);
    return real(velocity_of(world, ball).z);
}

/* A plate of 3 kg, 1 m wide, held at x = 0: by a weld, by a hinge, or by one at its limit. */
START_TEST(a_ball_bounces_off_a_plate_and_all_that_holds_it) {
    const double restitution = 0.8;
    int hold = _i / RATES;
    rtk_world *world = new_rig(rates[_i % RATES], 0);
    rtk_id plate =
        add_body(world, RTK_BODY_DYNAMIC, rtk_box(vec(0.5, 0.5, 0.02)), vec(0.5, 0, 0), 3);
    rtk_joint_def def =
        placed(world, hold == 0 ? RTK_JOINT_WELD : RTK_JOINT_HINGE, GROUND, plate, ORIGIN, Y_AXIS);
    def.limit = (rtk_joint_limit){0, fix(1), hold == 2};
    add_joint(world, def);
    double inverse_mass = hold == 1 ? 0.8 * 0.8 / (3 * (1.0 / 3 + 0.02 * 0.02 / 3)) : 0;
    assert_near(rebound(world, restitution), 10 - 10 * (1 + restitution) / (1 + inverse_mass), 0.1);
    rtk_world_destroy(world);
}

/* 18 N s within a step of 1/60 s is 1,080 N. */
START_TEST(a_bounce_counts_towards_breaking) {
    rtk_world *world = new_rig(60, 0);
    rtk_id plate =
        add_body(world, RTK_BODY_DYNAMIC, rtk_box(vec(0.5, 0.5, 0.02)), vec(0.5, 0, 0), 3);
    rtk_joint_def def = placed(world, RTK_JOINT_WELD, GROUND, plate, ORIGIN, Y_AXIS);
    def.break_force = wide(_i == 0 ? 1050 : 1110);
    rtk_id joint = add_joint(world, def);
    rebound(world, 0.8);
    ck_assert_int_eq(rtk_joint_exists(world, joint), _i != 0);
    rtk_world_destroy(world);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, two_small_welded_balls_stay_still, 0, 3 * RATES);
    tcase_add_loop_test(tests, an_l_of_thin_bars_keeps_its_shape, 0, RATES);
    tcase_add_loop_test(tests, a_cantilever_of_ten_bars_does_not_sag, 0, 6);
    tcase_add_loop_test(tests, a_welded_dumbbell_keeps_spinning, 0, RATES);
    tcase_add_loop_test(tests, a_tumbling_welded_l_keeps_its_energy_and_angular_momentum, 0, 4);
    tcase_add_loop_test(tests, a_chain_carries_200_times_a_link, 0, 9);
    tcase_add_loop_test(tests, a_string_of_beads_on_ropes_catches_a_weight, 0, RATES);
    tcase_add_test(tests, a_light_hub_carries_many_heavy_things);
    tcase_add_loop_test(tests, a_door_on_two_hinges_swings_freely_and_loads_both, 0, RATES);
    tcase_add_loop_test(tests, a_taut_bridge_of_light_planks_stops_a_tonne, 0, 6);
    tcase_add_loop_test(tests, a_crate_comes_to_rest_on_a_bridge_of_light_planks, 0, 2);
    tcase_add_loop_test(tests, a_ball_bounces_off_a_plate_and_all_that_holds_it, 0, 3 * RATES);
    tcase_add_loop_test(tests, a_bounce_counts_towards_breaking, 0, 2);
}
