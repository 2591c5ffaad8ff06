/* Joints among other things: chains, ragdolls, movers, and bodies that change under them. */
#include "tests/engine/joint/rig.h"

static const uint32_t rates[] = {60, 30, 120};

enum {
    RATES = sizeof rates / sizeof rates[0],
    KINDS = RTK_JOINT_WELD + 1,
    LINKS = 20,
    WEIGHT = 10,
};

/* Links of 1 kg in a line from the origin, then a weight. */
typedef struct chain {
    rtk_id bodies[LINKS + 1];
    rtk_id joints[LINKS + 1];
    double length;
} chain;

static chain add_chain(rtk_world *world, double link, double angle) {
    chain made = {.length = LINKS * link};
    rtk_vec3 step = vec(link * sin(angle), -link * cos(angle), 0);
    rtk_vec3 half = vec(link / 8, link / 2, link / 8);
    for (int i = 0; i <= LINKS; i++) {
        rtk_vec3 center = rtk_vec3_scale(step, fix(i + 0.5));
        made.bodies[i] = i < LINKS ? add_body(world, RTK_BODY_DYNAMIC, rtk_box(half), center, 1)
                                   : add_ball(world, link / 2, center, WEIGHT);
        rtk_pose pose = {center, rtk_quat_from_axis_angle(Z_AXIS, fix(angle))};
        assert_ok(rtk_body_teleport(world, made.bodies[i], pose));
        made.joints[i] =
            add_joint(world, placed(world, RTK_JOINT_BALL, i == 0 ? GROUND : made.bodies[i - 1],
                                    made.bodies[i], rtk_vec3_scale(step, fix(i)), step));
    }
    return made;
}

static double stretch_of(const rtk_world *world, const chain *links) {
    double gaps = 0;
    for (int i = 0; i <= LINKS; i++) {
        gaps += gap_of(world, links->joints[i]);
    }
    return gaps / links->length;
}

static double total_energy(const rtk_world *world, const chain *links) {
    double energy = 0;
    for (int i = 0; i <= LINKS; i++) {
        energy += energy_of(world, links->bodies[i]);
    }
    return energy;
}

/* Nothing damps the nudge of 11 mm/s, but it must spread and not grow. */
START_TEST(a_hanging_chain_stretches_little_and_is_calm) {
    rtk_world *world = new_rig(rates[_i % RATES], GRAVITY);
    chain links = add_chain(world, _i < RATES ? 0.5 : 0.2, 0);
    assert_ok(rtk_body_set_velocity(world, links.bodies[7], vec(0.01, 0, 0.005), ORIGIN));
    run_for(world, 10);
    assert_near(stretch_of(world, &links), 0, 0.02);
    for (int i = 0; i <= LINKS; i++) {
        assert_near(speed_of(world, links.bodies[i]), 0, 0.005);
    }
    assert_near(real(state_of(world, links.joints[0]).force.y), (LINKS + WEIGHT) * GRAVITY, 0.5);
    rtk_world_destroy(world);
}

START_TEST(a_chain_holds_a_hundred_times_the_mass_of_a_link) {
    rtk_world *world = new_rig(60, GRAVITY);
    chain links = add_chain(world, 0.5, 0);
    rtk_body_properties properties = properties_of(world, links.bodies[LINKS]);
    properties.mass = wide(100);
    assert_ok(rtk_body_set_properties(world, links.bodies[LINKS], &properties));
    assert_ok(rtk_body_set_velocity(world, links.bodies[7], vec(0.01, 0, 0.005), ORIGIN));
    run_for(world, 12);
    assert_near(stretch_of(world, &links), 0, 0.035);
    assert_near(speed_of(world, links.bodies[LINKS]), 0, 0.05);
    rtk_world_destroy(world);
}

/* Dropped from level, a chain cracks like a whip, and for that moment stretches more. */
START_TEST(a_swinging_chain_stretches_little_and_gains_no_energy) {
    bool level = _i >= RATES;
    rtk_world *world = new_rig(rates[_i % RATES], GRAVITY);
    chain links = add_chain(world, 0.5, level ? PI / 2 : PI / 4);
    double energy = total_energy(world, &links);
    double most_stretch = 0;
    for (int i = 0; i < 300; i++) {
        run_for(world, 1.0 / 30);
        most_stretch = fmax(most_stretch, stretch_of(world, &links));
        ck_assert_double_lt(total_energy(world, &links), energy);
    }
    assert_near(most_stretch, 0, level ? 0.06 : 0.02);
    rtk_world_destroy(world);
}

static void assert_within_limits(const rtk_world *world, rtk_id joint, double tolerance) {
    rtk_joint_def def = def_of(world, joint);
    rtk_joint_state state = state_of(world, joint);
    ck_assert_double_gt(real(state.position), real(def.limit.lower) - tolerance);
    ck_assert_double_lt(real(state.position), real(def.limit.upper) + tolerance);
    ck_assert_double_lt(real(state.swing), real(def.cone) + tolerance);
}

START_TEST(a_thrown_ragdoll_comes_to_rest_and_sleeps) {
    rtk_world *world = new_rig(rates[_i % RATES], GRAVITY);
    allow_sleep(world);
    add_floor(world);
    rtk_id bodies[RAGDOLL_BODIES];
    rtk_id joints[RAGDOLL_JOINTS];
    add_ragdoll(world, vec(0, 1, 0), bodies, joints);
    assert_ok(rtk_body_set_velocity(world, bodies[0], vec(6 * cos(_i), 2, 6 * sin(_i)),
                                    vec(_i % 5, 3, _i % 4)));
    run_for(world, 6);
    for (int i = 0; i < RAGDOLL_BODIES; i++) {
        ck_assert(sleeps(world, bodies[i]));
        assert_near(real(pose_of(world, bodies[i]).position.y), 0.3, 0.26);
    }
    for (int i = 0; i < RAGDOLL_JOINTS; i++) {
        assert_near(gap_of(world, joints[i]), 0, 0.005);
        assert_within_limits(world, joints[i], 0.06);
    }
    rtk_world_destroy(world);
}

START_TEST(a_kinematic_body_carries_what_is_jointed_to_it) {
    rtk_world *world = new_rig(rates[_i], GRAVITY);
    allow_sleep(world);
    rtk_id crane = add_body(world, RTK_BODY_KINEMATIC, rtk_sphere(fix(0.1)), ORIGIN, 1);
    rtk_id load = add_cube(world, 0.2, vec(3, 0, 0), 50);
    rtk_id joint =
        add_joint(world, placed(world, RTK_JOINT_WELD, crane, load, vec(2, 0, 0), X_AXIS));
    run_for(world, 1);
    ck_assert(sleeps(world, load));

    assert_ok(rtk_body_set_velocity(world, crane, vec(0, 1, 0), vec(0, PI / 2, 0)));
    run_for(world, 5);
    assert_near(real(rtk_vec3_distance(pose_of(world, load).position, vec(0, 5, -3))), 0, 0.003);
    assert_near(real(spin_of(world, load).y), PI / 2, 0.001);
    assert_near(real(state_of(world, joint).force.z), 50 * 3 * PI * PI / 4, 2);
    rtk_world_destroy(world);
}

/* Ball wheels on motors: at 20 m/s each turns more than a radian in a step. */
START_TEST(a_cart_drives_straight_at_the_speed_of_its_wheels) {
    rtk_world *world = new_rig(rates[_i], GRAVITY);
    add_floor(world);
    rtk_id cart =
        add_body(world, RTK_BODY_DYNAMIC, rtk_box(vec(1, 0.1, 0.5)), vec(0, 0.25, 0), 100);
    rtk_id axles[4];
    for (int i = 0; i < 4; i++) {
        rtk_vec3 hub = vec(i < 2 ? -0.8 : 0.8, 0.25, i % 2 == 0 ? -0.7 : 0.7);
        rtk_id wheel = add_ball(world, 0.25, hub, 10);
        rtk_joint_def def = placed(world, RTK_JOINT_HINGE, cart, wheel, hub, Z_AXIS);
        def.motor = (rtk_joint_motor){.max_force = wide(35), .speed = fix(-80)};
        axles[i] = add_joint(world, def);
    }
    run_for(world, 8);
    assert_near(real(velocity_of(world, cart).x), 20, 0.1);
    assert_near(real(pose_of(world, cart).position.z), 0, 0.5);
    for (int i = 0; i < 4; i++) {
        assert_near(real(state_of(world, axles[i]).swing), 0, 0.01);
    }
    rtk_world_destroy(world);
}

START_TEST(a_gram_follows_a_thousand_tonnes) {
    rtk_world *world = new_rig(60, 0);
    rtk_id ship = add_cube(world, 20, ORIGIN, 1e6);
    rtk_id bead = add_cube(world, 0.01, vec(25, 0, 0), _i < 2 ? 0.01 : 0.001);
    rtk_id a = _i % 2 == 0 ? ship : bead;
    rtk_id b = _i % 2 == 0 ? bead : ship;
    rtk_id joint = add_joint(world, placed(world, RTK_JOINT_WELD, a, b, vec(20, 0, 0), X_AXIS));
    assert_ok(rtk_body_set_velocity(world, ship, vec(3, 0, 0), vec(0, 0.2, 0)));
    run_for(world, 5);
    assert_near(speed_of(world, ship), 3, 0.001);
    assert_near(real(spin_of(world, bead).y), 0.2, 0.001);
    assert_near(gap_of(world, joint), 0, 0.001);
    rtk_world_destroy(world);
}

/* The frames are a little off the free axis, as those of a turned body always are. */
START_TEST(a_hinge_swings_freely_in_a_locked_plane) {
    rtk_world *world = new_rig(60, GRAVITY);
    rtk_id cube = add_cube(world, 0.3, X_AXIS, 1);
    rtk_body_properties properties = properties_of(world, cube);
    properties.locks = RTK_LOCK_Z | RTK_LOCK_SPIN_X | RTK_LOCK_SPIN_Y;
    assert_ok(rtk_body_set_properties(world, cube, &properties));
    add_joint(world, placed(world, RTK_JOINT_HINGE, GROUND, cube, ORIGIN, vec(1e-4, 5e-5, 1)));
    double lowest = 0;
    for (int i = 0; i < 120; i++) {
        assert_ok(rtk_world_step(world));
        lowest = fmin(lowest, real(pose_of(world, cube).position.y));
    }
    assert_near(lowest, -1, 0.002);
    assert_near(energy_of(world, cube), 0, 0.1);
    ck_assert_int_eq(pose_of(world, cube).position.z, 0);
    rtk_world_destroy(world);
}

START_TEST(a_joint_does_not_move_a_body_along_a_locked_axis) {
    rtk_world *world = new_rig(60, GRAVITY);
    rtk_id trolley = add_cube(world, 0.2, ORIGIN, 3);
    rtk_body_properties properties = properties_of(world, trolley);
    properties.locks = RTK_LOCK_ALL & ~RTK_LOCK_X;
    assert_ok(rtk_body_set_properties(world, trolley, &properties));
    rtk_id bob = add_ball(world, 0.1, X_AXIS, 1);
    rtk_id joint = add_joint(world, placed(world, RTK_JOINT_BALL, trolley, bob, ORIGIN, X_AXIS));
    run_for(world, 0.6);
    rtk_vec3 place = pose_of(world, trolley).position;
    ck_assert(place.x > fix(0.1) && place.y == 0 && place.z == 0);
    assert_near(3 * real(place.x) + real(pose_of(world, bob).position.x), 1, 0.001);
    assert_near(gap_of(world, joint), 0, 0.001);
    rtk_world_destroy(world);
}

START_TEST(a_joint_stays_put_when_the_centre_of_mass_moves) {
    rtk_world *world = new_rig(60, GRAVITY);
    rtk_id cube = add_cube(world, 0.2, X_AXIS, 2);
    rtk_id joint = add_joint(world, placed(world, RTK_JOINT_WELD, GROUND, cube, ORIGIN, Y_AXIS));
    run_for(world, 0.5);
    rtk_shape_def extra = rtk_box(vec(0.2, 0.2, 0.2));
    extra.pose.position = vec(1, 0.6, 0.4);
    assert_ok(rtk_body_add_shape(world, cube, &extra, NULL));
    assert_near(gap_of(world, joint), 0, 0.0002);
    run_for(world, 0.5);
    assert_near(real(rtk_vec3_distance(pose_of(world, cube).position, X_AXIS)), 0, 0.0005);
    assert_near(real(state_of(world, joint).torque.z), 1.5 * 2 * GRAVITY, 0.05);
    assert_near(real(state_of(world, joint).torque.x), -0.2 * 2 * GRAVITY, 0.05);
    rtk_world_destroy(world);
}

/* A ball joint may be left swinging by the start and the end of the pull. */
START_TEST(a_teleported_body_is_drawn_back) {
    rtk_world *world = new_rig(60, 0);
    allow_sleep(world);
    rtk_id cube = add_cube(world, 0.2, X_AXIS, 2);
    rtk_joint_def def = _i == RTK_JOINT_DISTANCE
                            ? spanned(world, GROUND, cube, ORIGIN, X_AXIS)
                            : placed(world, (rtk_joint_kind)_i, GROUND, cube, ORIGIN, X_AXIS);
    add_joint(world, def);
    rtk_pose far = {vec(1, 30, -40), rtk_quat_from_axis_angle(vec(1, 2, 3), fix(2.5))};
    assert_ok(rtk_body_teleport(world, cube, far));
    run_for(world, 15);
    assert_near(real(rtk_vec3_length(pose_of(world, cube).position)), 1, 0.3);
    ck_assert_double_lt(speed_of(world, cube), _i == RTK_JOINT_BALL ? 2 * 3.75 * sqrt(2) : 0.01);
    rtk_world_destroy(world);
}

START_TEST(a_joint_far_from_the_origin_gives_the_same_motion) {
    rtk_vec3 ends[2];
    for (int i = 0; i < 2; i++) {
        rtk_world *world = new_rig(60, GRAVITY);
        rtk_vec3 pivot = vec(30000 * i, 20000 * i, -30000 * i);
        rtk_id bob = add_cube(world, 0.1, rtk_vec3_add(pivot, X_AXIS), 1);
        add_joint(world, placed(world, RTK_JOINT_HINGE, GROUND, bob, pivot, vec(1, 1, 4)));
        run_for(world, 3);
        ends[i] = rtk_vec3_sub(pose_of(world, bob).position, pivot);
        rtk_world_destroy(world);
    }
    ck_assert_int_lt(ends[0].y, 0);
    ck_assert_int_eq(rtk_vec3_distance(ends[0], ends[1]), 0);
}

START_TEST(jointed_bodies_collide_only_if_asked) {
    rtk_world *world = new_rig(60, GRAVITY);
    rtk_id base = add_body(world, RTK_BODY_STATIC, rtk_box(vec(1, 1, 1)), ORIGIN, 1);
    rtk_id cube = add_cube(world, 0.5, vec(0, 2, 0), 1);
    rtk_joint_def def = placed(world, RTK_JOINT_SLIDER, base, cube, ORIGIN, Y_AXIS);
    def.collide = true;
    rtk_id joint = add_joint(world, def);
    run_for(world, 1);
    assert_near(position_of(world, joint), -0.5, 0.01);
    def.collide = false;
    assert_ok(rtk_joint_set(world, joint, &def));
    run_for(world, 1);
    assert_near(position_of(world, joint), -5.5, 0.05);
    rtk_world_destroy(world);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_hanging_chain_stretches_little_and_is_calm, 0, 2 * RATES);
    tcase_add_loop_test(tests, a_swinging_chain_stretches_little_and_gains_no_energy, 0, 2 * RATES);
    tcase_add_test(tests, a_chain_holds_a_hundred_times_the_mass_of_a_link);
    tcase_add_loop_test(tests, a_thrown_ragdoll_comes_to_rest_and_sleeps, 0, 4 * RATES);
    tcase_add_loop_test(tests, a_kinematic_body_carries_what_is_jointed_to_it, 0, RATES);
    tcase_add_loop_test(tests, a_cart_drives_straight_at_the_speed_of_its_wheels, 0, RATES);
    tcase_add_loop_test(tests, a_gram_follows_a_thousand_tonnes, 0, 4);
    tcase_add_test(tests, a_hinge_swings_freely_in_a_locked_plane);
    tcase_add_test(tests, a_joint_does_not_move_a_body_along_a_locked_axis);
    tcase_add_test(tests, a_joint_stays_put_when_the_centre_of_mass_moves);
    tcase_add_loop_test(tests, a_teleported_body_is_drawn_back, 0, KINDS);
    tcase_add_test(tests, a_joint_far_from_the_origin_gives_the_same_motion);
    tcase_add_test(tests, jointed_bodies_collide_only_if_asked);
}
