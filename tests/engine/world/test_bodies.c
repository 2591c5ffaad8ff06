/* Creating and changing bodies: ids, mass, forces and valid ranges. */
#include "tests/engine/lab.h"

static rtk_shape_def box_at(double x, double y, double z, rtk_vec3 half) {
    rtk_shape_def shape = rtk_box(half);
    shape.pose.position = rtk_vec3_from_doubles(x, y, z);
    return shape;
}

static rtk_id create(rtk_world *world, rtk_body_def def, const rtk_shape_def *shapes,
                     uint32_t count) {
    rtk_id id = 0;
    assert_ok(rtk_body_create(world, &def, shapes, count, &id));
    return id;
}

START_TEST(each_seat_counts_its_own_ids) {
    rtk_world *world = world_from(NO_GRAVITY);
    rtk_body_def def = rtk_body_defaults();
    ck_assert_uint_eq(create(world, def, NULL, 0), 1);
    def.properties.owner = 2;
    ck_assert_uint_eq(create(world, def, NULL, 0), UINT64_C(3) << RTK_ID_COUNTER_BITS | 1);
    def.id = 40;
    ck_assert_uint_eq(create(world, def, NULL, 0), 40);
    ck_assert_int_eq(rtk_body_create(world, &def, NULL, 0, NULL), RTK_ID_IN_USE);
    ck_assert_uint_eq(rtk_world_next_id(world, RTK_NO_SEAT), 41);
    assert_ok(rtk_world_set_next_id(world, 1));
    ck_assert_uint_eq(rtk_world_next_id(world, RTK_NO_SEAT), 2);
    rtk_id ids[3];
    ck_assert_uint_eq(rtk_world_bodies(world, ids, 3), 3);
    ck_assert(ids[0] == 1 && ids[1] == 40);
    rtk_id lowest[2] = {0};
    ck_assert_uint_eq(rtk_world_bodies(world, lowest, 2), 3);
    ck_assert(lowest[0] == 1 && lowest[1] == 40);
    finish(world);
}
END_TEST

/* From 5 mm to 50 m, and from a gram to ten thousand tonnes. */
START_TEST(pushes_and_twists_follow_newton_at_every_mass_and_size) {
    const double half = rtk_fix16_to_double(rtk_fix16_from_double(0.005 * pow(10, _i % 5)));
    const double mass = rtk_wide_to_double(rtk_wide_from_double(0.001 * pow(100, floor(_i / 5.0))));
    const double inertia = mass * half * half * 2 / 3;
    rtk_world *world =
        world_from(NO_GRAVITY "box half=%.7f,%.7f,%.7f mass=%.7f", half, half, half, mass);
    rtk_wide3 force = wide_of(3 * mass, 0, 0);
    rtk_wide3 torque = {0, rtk_wide_from_double(inertia) + 1, 0};
    double turning = rtk_wide_to_double(torque.y) / inertia;
    int frames = turning > 20 ? 1 : 60;
    for (int frame = 0; frame < frames; frame++) {
        assert_ok(rtk_body_add_force(world, 1, force));
        assert_ok(rtk_body_add_torque(world, 1, torque));
        run(world, 1);
    }
    run(world, 5);
    assert_near(velocity_of(world, 1).x, 3.0 * frames / 60, 1e-3);
    assert_near(spin_of(world, 1).y / (turning * frames / 60), 1, 0.03);

    assert_ok(rtk_body_set_velocity(world, 1, (rtk_vec3){0, 0, 0}, (rtk_vec3){0, 0, 0}));
    rtk_pose origin = rtk_pose_identity();
    assert_ok(rtk_body_teleport(world, 1, origin));
    rtk_wide3 blow = wide_of(0, 0, mass / 16);
    assert_ok(rtk_body_add_impulse_at(world, 1, blow, rtk_vec3_from_doubles(half, 0, 0)));
    assert_near(velocity_of(world, 1).z * mass / rtk_wide_to_double(blow.z), 1, 1e-5);
    assert_near(spin_of(world, 1).y * inertia / (half * rtk_wide_to_double(blow.z)), -1, 1e-3);
    finish(world);
}
END_TEST

START_TEST(a_capsule_has_the_mass_and_inertia_of_theory) {
    rtk_world *world = world_from(NO_GRAVITY);
    rtk_body_def def = rtk_body_defaults();
    def.properties.mass = 0;
    rtk_shape_def capsule = rtk_capsule(RTK_HALF, RTK_ONE);
    rtk_id id = create(world, def, &capsule, 1);
    const double cylinder = 500 * acos(-1);
    const double caps = 500 * acos(-1) / 3;
    rtk_wide mass = 0;
    assert_ok(rtk_body_get_mass(world, id, &mass));
    assert_near(rtk_wide_to_double(mass), cylinder + caps, 0.01);
    assert_ok(rtk_body_add_angular_impulse(world, id, wide_of(1000, 100, 0)));
    assert_near(1000 / spin_of(world, id).x, cylinder * (0.0625 + 1.0 / 3) + caps * (0.1 + 1.375),
                0.01);
    assert_near(100 / spin_of(world, id).y, cylinder * 0.125 + caps * 0.1, 0.01);
    finish(world);
}
END_TEST

/* Two unit cubes on a diagonal, so that the principal axes are not the body's. */
START_TEST(a_compound_has_the_centre_and_inertia_of_its_parts) {
    rtk_world *world = world_from(NO_GRAVITY);
    const rtk_vec3 half = {RTK_HALF, RTK_HALF, RTK_HALF};
    const rtk_shape_def shapes[] = {box_at(0, 0, 0, half), box_at(2, 2, 0, half)};
    rtk_id id = create(world, rtk_body_defaults(), shapes, 2);
    assert_near(position_of(world, id).x, 1, 1e-6);
    assert_ok(rtk_body_add_angular_impulse(world, id, wide_of(1, 0, 0)));
    double along = 0.5 / (1.0 / 6);
    double across = 0.5 / (1.0 / 6 + 2);
    assert_near(spin_of(world, id).x, along + across, 1e-4);
    assert_near(spin_of(world, id).y, along - across, 1e-4);

    assert_ok(rtk_body_remove_shape(world, id, 0));
    rtk_pose pose;
    assert_ok(rtk_body_get_pose(world, id, &pose));
    ck_assert(pose.position.x == 0 && pose.position.y == 0 && pose.rotation.w == RTK_ONE);
    assert_near(position_of(world, id).y, 2, 1e-6);
    uint32_t index = 9;
    assert_ok(rtk_body_add_shape(world, id, &shapes[0], &index));
    ck_assert_uint_eq(index, 0);
    finish(world);
}
END_TEST

START_TEST(a_body_with_a_gap_among_its_shapes_rests_on_the_others) {
    rtk_world *world =
        world_from(FLOOR "body pos=0,1,0\nshape sphere radius=1\nshape sphere radius=0.5");
    assert_ok(rtk_body_remove_shape(world, 2, 0));
    run(world, 60);
    assert_near(position_of(world, 2).y, 0.5, 0.001);
    finish(world);
}
END_TEST

START_TEST(a_table_stands_on_its_legs_unless_its_centre_is_beyond_them) {
    rtk_world *world = world_from(FLOOR);
    rtk_shape_def shapes[5] = {box_at(0, 1.1, 0, rtk_vec3_from_doubles(2, 0.1, 1))};
    for (int i = 0; i < 4; i++) {
        shapes[i + 1] =
            box_at(i % 2 - 0.5, 0.5, i < 2 ? -0.8 : 0.8, rtk_vec3_from_doubles(0.1, 0.5, 0.1));
    }
    rtk_body_def def = rtk_body_defaults();
    def.properties.custom_inertia = _i == 1;
    def.properties.inertia.center = (rtk_vec3){RTK_ONE, RTK_ONE, 0};
    def.properties.inertia.radii = (rtk_vec3){RTK_HALF, RTK_ONE, RTK_ONE};
    rtk_id id = create(world, def, shapes, 5);
    run(world, 300);
    rtk_pose pose;
    assert_ok(rtk_body_get_pose(world, id, &pose));
    ck_assert(state_of(world, id).asleep);
    ck_assert_int_eq(rtk_quat_angle(pose.rotation) > RTK_DEGREES(1), _i == 1);
    finish(world);
}
END_TEST

START_TEST(type_and_size_change_mid_match) {
    rtk_world *world = world_from(FLOOR "box half=0.5,0.5,0.5 pos=0,3,0 type=static");
    run(world, 10);
    rtk_body_properties properties;
    assert_ok(rtk_body_get_properties(world, 2, &properties));
    properties.type = RTK_BODY_DYNAMIC;
    assert_ok(rtk_body_set_properties(world, 2, &properties));
    run(world, 120);
    assert_near(position_of(world, 2).y, 0.5, 0.01);
    rtk_shape_def ball = rtk_sphere(RTK_MILLI(200));
    assert_ok(rtk_body_set_shape(world, 2, 0, &ball));
    run(world, 60);
    assert_near(position_of(world, 2).y, 0.2, 0.01);
    properties.type = RTK_BODY_STATIC;
    assert_ok(rtk_body_set_properties(world, 2, &properties));
    run(world, 1);
    ck_assert_uint_eq(count_events(world, RTK_EVENT_CONTACT_END, NULL), 1);
    run(world, 1);
    ck_assert_uint_eq(rtk_world_get_stats(world).simulated_bodies, 0);
    finish(world);
}
END_TEST

START_TEST(writing_back_a_state_changes_nothing) {
    rtk_world *world = world_from(FLOOR "box half=0.5,0.2,0.9 pos=0,2,0 spin=40,30,45 vel=1,0,2");
    for (int frame = 0; frame < 400; frame++) {
        run(world, 1);
        uint64_t hash = rtk_world_hash(world);
        rtk_body_state state = state_of(world, 2);
        assert_ok(rtk_body_set_state(world, 2, &state));
        ck_assert_uint_eq(rtk_world_hash(world), hash);
    }
    finish(world);
}
END_TEST

static rtk_status create_spoiled(rtk_world *world, int fault) {
    rtk_body_def def = rtk_body_defaults();
    rtk_shape_def shape = rtk_box((rtk_vec3){RTK_ONE, RTK_ONE, RTK_ONE});
    int32_t *const fields[] = {&shape.geometry.half_extents.x,
                               &shape.geometry.half_extents.y,
                               &shape.pose.position.x,
                               &def.pose.position.y,
                               &def.velocity.z,
                               &def.spin.x,
                               &def.pose.rotation.w,
                               &shape.friction,
                               &shape.restitution,
                               &def.properties.linear_damping,
                               &def.properties.owner};
    const int32_t values[] = {RTK_MILLI(4), RTK_INT(51), RTK_INT(100), RTK_INT(32001), RTK_INT(241),
                              RTK_INT(48),  0,           -1,           RTK_INT(2),     -1,
                              RTK_MAX_SEATS};
    *fields[fault] = values[fault];
    return rtk_body_create(world, &def, &shape, 1, NULL);
}

START_TEST(a_body_outside_the_valid_range_is_refused_and_changes_nothing) {
    const rtk_status expected[] = {RTK_BAD_SIZE,     RTK_BAD_SIZE,     RTK_BAD_SIZE,
                                   RTK_BAD_POSITION, RTK_BAD_SPEED,    RTK_BAD_SPEED,
                                   RTK_BAD_ROTATION, RTK_BAD_MATERIAL, RTK_BAD_MATERIAL,
                                   RTK_BAD_DAMPING,  RTK_BAD_ARGUMENT};
    rtk_world *world = world_from(FLOOR);
    uint64_t hash = rtk_world_hash(world);
    ck_assert_int_eq(create_spoiled(world, _i), expected[_i]);
    ck_assert_uint_eq(rtk_world_hash(world), hash);
    finish(world);
}
END_TEST

START_TEST(a_bad_change_is_refused_and_changes_nothing) {
    rtk_world *world = world_from(FLOOR "sphere radius=1 pos=0,1,0\nsphere radius=1 pos=5,1,0");
    rtk_world_settings settings = rtk_world_get_settings(world);
    settings.max_bodies = 2;
    assert_ok(rtk_world_set_settings(world, &settings));
    assert_ok(rtk_body_destroy(world, 3));
    uint64_t hash = rtk_world_hash(world);
    rtk_body_def def = rtk_body_defaults();
    ck_assert_int_eq(rtk_body_create(world, &def, NULL, 0, NULL), RTK_LIMIT_REACHED);
    ck_assert_int_eq(rtk_body_set_properties(world, 1, &def.properties), RTK_BAD_SIZE);
    def.properties.mass = RTK_WIDE_INT(10000001);
    ck_assert_int_eq(rtk_body_set_properties(world, 2, &def.properties), RTK_BAD_MASS);
    ck_assert_int_eq(rtk_body_destroy(world, 3), RTK_UNKNOWN_BODY);
    ck_assert_int_eq(rtk_body_wake(world, 0), RTK_UNKNOWN_BODY);
    ck_assert_int_eq(rtk_body_remove_shape(world, 2, 1), RTK_UNKNOWN_SHAPE);
    ck_assert_int_eq(rtk_body_add_force(world, 1, wide_of(1, 0, 0)), RTK_WRONG_BODY_TYPE);
    ck_assert_int_eq(rtk_body_add_force(world, 2, (rtk_wide3){INT64_MIN, 0, 0}), RTK_BAD_FORCE);
    ck_assert_int_eq(rtk_body_move_to(world, 2, def.pose, 1), RTK_WRONG_BODY_TYPE);
    settings.hz = 9;
    ck_assert_int_eq(rtk_world_set_settings(world, &settings), RTK_BAD_TICK_RATE);
    ck_assert_uint_eq(rtk_world_hash(world), hash);
    finish(world);
}
END_TEST

START_TEST(a_short_list_holds_the_lowest_ids) {
    enum {
        BODIES = 61,
        STRIDE = 23
    };
    rtk_world *world = NULL;
    assert_ok(rtk_world_create(NULL, &world));
    rtk_body_def def = rtk_body_defaults();
    for (rtk_id i = 0; i < BODIES; i++) {
        def.id = BODIES - i * STRIDE % BODIES;
        assert_ok(rtk_body_create(world, &def, NULL, 0, NULL));
    }
    for (uint32_t capacity = 0; capacity <= BODIES; capacity++) {
        rtk_id ids[BODIES + 1] = {0};
        ck_assert_uint_eq(rtk_world_bodies(world, ids, capacity), BODIES);
        for (uint32_t i = 0; i <= capacity; i++) {
            ck_assert_uint_eq(ids[i], i < capacity ? i + 1 : 0);
        }
    }
    finish(world);
}
END_TEST

START_TEST(only_what_changed_since_a_mark_is_listed) {
    rtk_world *world = world_from(FLOOR "sphere radius=1 pos=0,9,0\n"
                                        "sphere radius=1 pos=9,9,0 asleep=on\n"
                                        "sphere radius=1 pos=18,9,0 asleep=on");
    assert_ok(rtk_world_mark(world));
    run(world, 1);
    assert_ok(rtk_body_destroy(world, 4));
    rtk_id ids[4] = {0};
    ck_assert_uint_eq(rtk_world_changed_bodies(world, 0, ids, 4), 2);
    ck_assert(ids[0] == 2 && ids[1] == 4);
    ck_assert_uint_eq(rtk_world_changed_bodies(world, 1, ids, 4), 0);
    finish(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, each_seat_counts_its_own_ids);
    tcase_add_loop_test(tests, pushes_and_twists_follow_newton_at_every_mass_and_size, 0, 30);
    tcase_add_test(tests, a_capsule_has_the_mass_and_inertia_of_theory);
    tcase_add_test(tests, a_compound_has_the_centre_and_inertia_of_its_parts);
    tcase_add_test(tests, a_body_with_a_gap_among_its_shapes_rests_on_the_others);
    tcase_add_loop_test(tests, a_table_stands_on_its_legs_unless_its_centre_is_beyond_them, 0, 2);
    tcase_add_test(tests, type_and_size_change_mid_match);
    tcase_add_test(tests, writing_back_a_state_changes_nothing);
    tcase_add_loop_test(tests, a_body_outside_the_valid_range_is_refused_and_changes_nothing, 0,
                        11);
    tcase_add_test(tests, a_bad_change_is_refused_and_changes_nothing);
    tcase_add_test(tests, a_short_list_holds_the_lowest_ids);
    tcase_add_test(tests, only_what_changed_since_a_mark_is_listed);
}
