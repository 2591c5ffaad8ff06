/* Vehicles against mechanics. */
#include "tests/engine/lab.h"

enum {
    GROUND = 1,
    CAR = 2,
    RATES = 4
};

static const int rates[RATES] = {10, 30, 60, 240};

/* Tyres and road are one pair of materials, so the friction is known. */
#define ROAD                                                                                       \
    "world hz=%d\nmaterials a=0 b=0 friction=%f\nbox half=4000,1,4000 pos=0,-1,0 type=static\n"

/* The spring gives way by g / (2 pi f)^2. */
#define SAG (GRAVITY / pow(2 * 3.14159265 * 1.5, 2))
#define RIDE_HEIGHT (0.055 + 0.3 - SAG + 0.35)

static void control(rtk_world *world, double throttle, double steering, double brake) {
    rtk_vehicle_controls controls = {.throttle = rtk_fix16_from_double(throttle),
                                     .steering = rtk_fix16_from_double(steering),
                                     .brake = rtk_fix16_from_double(brake)};
    assert_ok(rtk_vehicle_set_controls(world, CAR, &controls));
}

static rtk_wheel_state wheel_of(const rtk_world *world, uint32_t index) {
    rtk_wheel_state state;
    assert_ok(rtk_vehicle_get_wheel_state(world, CAR, index, &state));
    return state;
}

static double speed_of(const rtk_world *world) {
    return length_of(velocity_of(world, CAR));
}

static double upness_of(const rtk_world *world) {
    return rotate_by(world, CAR, (triple){0, 1, 0}, false).y;
}

/* Settled on its springs, with its wheels up to speed. */
static rtk_world *rolling_at(int hz, double friction, double speed, const char *keys) {
    rtk_world *world = world_from(ROAD "vehicle pos=0,%f,0 vel=0,0,%f wheel_resistance=0 %s", hz,
                                  friction, RIDE_HEIGHT, speed, keys);
    pass_time(world, 2);
    return world;
}

START_TEST(a_car_of_any_mass_settles_on_its_springs_and_sleeps) {
    for (int i = 0; i < 3; i++) {
        double mass = (double[]){0.5, 1200, 40000}[i];
        rtk_world *world = world_from(ROAD "vehicle pos=0,1,0 mass=%f", rates[_i], 1.0, mass);
        pass_time(world, 6);
        ck_assert(state_of(world, CAR).asleep);
        assert_near(position_of(world, CAR).y, RIDE_HEIGHT, 0.002);
        for (uint32_t k = 0; k < RTK_CAR_WHEELS; k++) {
            rtk_wheel_state wheel = wheel_of(world, k);
            assert_near(rtk_wide_to_double(wheel.load), mass * GRAVITY / 4, mass * 0.02);
            assert_near(rtk_fix16_to_double(wheel.length), 0.3 - SAG, 0.002);
            ck_assert_uint_eq(wheel.ground.body, GROUND);
        }
        finish(world);
    }
}
END_TEST

START_TEST(its_wheels_find_the_ground_when_shape_0_is_a_sensor_or_is_gone) {
    rtk_world *world = world_from(ROAD "vehicle pos=0,1,0 sensor=on mask=5\n"
                                       "shape box half=0.9,0.3,2 mask=all",
                                  60, 1.0);
    if (_i == 1) {
        assert_ok(rtk_body_remove_shape(world, CAR, 0));
    }
    pass_time(world, 6);
    assert_near(position_of(world, CAR).y, RIDE_HEIGHT, 0.002);
    finish(world);
}
END_TEST

START_TEST(it_brakes_within_the_distance_that_friction_gives) {
    for (int i = 0; i < 12; i++) {
        double friction = (double[]){0.1, 0.5, 1}[i % 3];
        rtk_world *world =
            rolling_at(rates[_i], friction, i / 3 % 2 == 0 ? 12 : 40, i < 6 ? "" : "assisted=off");
        double speed = speed_of(world);
        double start = position_of(world, CAR).z;
        double expected = speed * speed / (2 * friction * GRAVITY);
        control(world, 0, 0, 1);
        pass_time(world, 2 * expected / speed + 3);
        ck_assert_msg(fabs(position_of(world, CAR).z - start - expected) < expected * 0.1,
                      "case %d: %f m, not %f", i, position_of(world, CAR).z - start, expected);
        assert_near(position_of(world, CAR).x, 0, expected * 0.02);
        assert_near(speed_of(world), 0, 0.01);
        finish(world);
    }
}
END_TEST

/* The acceleration across its path, over a second. */
static double cornering_of(rtk_world *world) {
    triple before = velocity_of(world, CAR);
    pass_time(world, 1);
    triple after = velocity_of(world, CAR);
    double turn = atan2(cross_of(before, after).y, before.x * after.x + before.z * after.z);
    return turn * (length_of(before) + length_of(after)) / 2;
}

START_TEST(it_corners_as_hard_as_friction_allows) {
    for (int i = 0; i < 6; i++) {
        double friction = (double[]){0.3, 0.6, 1}[i % 3];
        rtk_world *world = rolling_at(rates[_i], friction, i < 3 ? 20 : 35, "");
        /* As on a skid pad, the throttle makes up for the tyres' drag. */
        control(world, friction * friction / 4, 1, 0);
        pass_time(world, 1);
        double most = 0;
        for (int second = 0; second < 3; second++) {
            most = fmax(most, cornering_of(world));
            ck_assert_double_gt(upness_of(world), 0.98);
        }
        ck_assert_msg(fabs(most - friction * GRAVITY) < friction, "case %d: %f m/s^2", i, most);
        finish(world);
    }
}
END_TEST

/* Three times the weight, by gravity alone or with downforce, is three times the grip. */
START_TEST(a_car_that_is_pressed_down_harder_corners_harder) {
    const int hz = 60;
    const double friction = 0.6;
    const double downforce = _i * 2 * GRAVITY;
    rtk_world *world = world_from(ROAD, hz, friction);
    rtk_world_settings settings = rtk_world_get_settings(world);
    settings.gravity.y = rtk_fix16_from_double(downforce - 3 * GRAVITY);
    assert_ok(rtk_world_set_settings(world, &settings));

    rtk_vec3 half = {RTK_MILLI(900), RTK_MILLI(300), RTK_INT(2)};
    rtk_wheel wheels[RTK_CAR_WHEELS];
    rtk_car_wheels(half, wheels);
    for (int i = 0; i < RTK_CAR_WHEELS; i++) {
        wheels[i].hertz = RTK_MILLI(2600);
        wheels[i].slip /= 3;
        wheels[i].friction = rtk_fix16_from_double(friction);
    }
    rtk_body_def def = rtk_body_defaults();
    def.pose.position.y = rtk_fix16_from_double(RIDE_HEIGHT);
    def.velocity.z = RTK_INT(35);
    rtk_shape_def chassis = rtk_box(half);
    assert_ok(rtk_body_create(world, &def, &chassis, 1, NULL));
    assert_ok(rtk_vehicle_attach(world, CAR, NULL, wheels, RTK_CAR_WHEELS));

    control(world, 0.1, 1, 0);
    double most = 0;
    for (int frame = 0; frame < 2 * hz; frame++) {
        triple before = velocity_of(world, CAR);
        assert_ok(
            rtk_body_add_force(world, CAR, (rtk_wide3){0, -rtk_wide_from_double(downforce), 0}));
        assert_ok(rtk_world_step(world));
        double across = cross_of(before, velocity_of(world, CAR)).y / length_of(before) * hz;
        most = frame < hz ? 0 : fmax(most, across);
    }
    assert_near(most, 3 * friction * GRAVITY, 0.3 * friction * GRAVITY);
    finish(world);
}
END_TEST

/* The rear axle's centre keeps to a circle of the wheelbase over the tangent of the lock. */
START_TEST(at_a_crawl_it_turns_as_its_wheels_point) {
    rtk_world *world = rolling_at(rates[_i], 1, 0, "top_speed=2");
    control(world, 1, -1, 0);
    pass_time(world, 3);
    double radius = rotate_by(world, CAR, velocity_of(world, CAR), true).z / spin_of(world, CAR).y;
    assert_near(radius, -2.8 / tan(32 * 3.14159265 / 180), 0.45);
    finish(world);
}
END_TEST

START_TEST(it_accelerates_as_told_or_as_the_road_allows_up_to_its_top_speed) {
    for (int i = 0; i < 4; i++) {
        double friction = i % 2 == 0 ? 0.2 : 1.5;
        rtk_world *world = rolling_at(rates[_i], friction, 0,
                                      i < 2 ? "top_speed=20" : "top_speed=20 assisted=off");
        control(world, 1, 0, 0);
        pass_time(world, 2);
        double expected = 2 * fmin(7, friction * GRAVITY);
        assert_near(velocity_of(world, CAR).z, expected, expected * 0.05);
        ck_assert((wheel_of(world, 0).skid > RTK_INT(3)) == (i == 2));
        pass_time(world, 12);
        assert_near(velocity_of(world, CAR).z, 20, 0.1);
        control(world, -1, 0, 0);
        pass_time(world, 22);
        assert_near(velocity_of(world, CAR).z, -12, 0.1);
        finish(world);
    }
}
END_TEST

/* The handbrake and a kerb aside, nothing that a player does with the defaults spins it or rolls
 * it. */
START_TEST(the_defaults_forgive_a_driver_on_a_keyboard) {
    rtk_world *world = world_from("world hz=%d\nbox half=4000,1,4000 pos=0,-1,0 type=static\n"
                                  "vehicle pos=0,0.6,0 vel=0,0,30",
                                  rates[_i]);
    rtk_random dice = rtk_random_stream(1, 2);
    for (int turn = 0; turn < 100; turn++) {
        bool brakes = rtk_random_below(&dice, 5) == 0;
        control(world, rtk_random_below(&dice, 4) > 0, rtk_random_below(&dice, 3) - 1.0, brakes);
        pass_time(world, 0.2 + 0.2 * rtk_random_below(&dice, 6));
        triple velocity = rotate_by(world, CAR, velocity_of(world, CAR), true);
        ck_assert_msg(fabs(velocity.x) < 1 + 0.6 * velocity.z, "turn %d: %f across at %f", turn,
                      velocity.x, velocity.z);
        ck_assert_double_gt(upness_of(world), 0.95);
    }
    finish(world);
}
END_TEST

START_TEST(braked_it_holds_on_a_slope_and_sleeps_and_unbraked_it_rolls) {
    for (int heading = 0; heading < 180; heading += 45) {
        rtk_world *world = world_from("world hz=%d gravity=0,-9.4,-3.4\n" FLOOR
                                      "vehicle pos=0,0.6,0 turn=0,1,0,%ddeg brake=1",
                                      rates[_i], heading);
        pass_time(world, 3);
        triple held = position_of(world, CAR);
        pass_time(world, 7);
        ck_assert_msg(state_of(world, CAR).asleep, "awake at heading %d", heading);
        assert_near(position_of(world, CAR).z, held.z, 0.002);
        control(world, 0, 0, 0);
        pass_time(world, 2);
        double expected = 2 * fmax(3.4 * fabs(cos(heading * 3.14159265 / 180)) - 0.02 * 9.4, 0);
        assert_near(speed_of(world), expected, 0.02 + expected * 0.05);
        finish(world);
    }
}
END_TEST

START_TEST(it_rides_a_platform_a_belt_and_a_turntable) {
    static const char *const grounds[] = {"type=kinematic vel=3,0.5,1",
                                          "type=static surface_velocity=3,0,1",
                                          "type=kinematic spin=0,0.3,0"};
    for (int i = 0; i < 3; i++) {
        rtk_world *world =
            world_from("world hz=%d\nbox half=45,1,45 pos=0,-1,0 %s\nvehicle pos=8,0.6,0 brake=1",
                       rates[_i], grounds[i]);
        pass_time(world, 3);
        triple start = position_of(world, CAR);
        pass_time(world, 5);
        triple end = position_of(world, CAR);
        if (i < 2) {
            assert_near(end.x - start.x, 15, 0.05);
            assert_near(end.z - start.z, 5, 0.05);
        } else {
            assert_near(hypot(end.x, end.z), hypot(start.x, start.z), 0.1);
            assert_near(spin_of(world, CAR).y, 0.3, 0.01);
        }
        finish(world);
    }
}
END_TEST

START_TEST(a_raft_takes_the_opposite_momentum_and_the_weight) {
    for (int i = 0; i < 2; i++) {
        double mass = i == 0 ? 600 : 6000;
        rtk_world *world = world_from("world hz=%d\nbox half=9,0.5,30 pos=0,-0.5,0 mass=%f\n"
                                      "vehicle pos=0,0.6,0\n"
                                      "box half=99,1,99 pos=0,-2,0 type=static friction=0",
                                      rates[_i], mass);
        pass_time(world, 2);
        rtk_contact contact;
        uint32_t count = 0;
        assert_ok(rtk_body_contacts(world, GROUND, &contact, 1, &count));
        assert_near(rtk_wide_to_double(contact.force), (mass + 1200) * GRAVITY, 120);
        control(world, 0.5, 0, 0);
        pass_time(world, 1);
        assert_near(velocity_of(world, CAR).z, 3.5, 0.35);
        assert_near(velocity_of(world, GROUND).z * mass, -velocity_of(world, CAR).z * 1200, 20);
        finish(world);
    }
}
END_TEST

START_TEST(asleep_it_notices_that_its_ground_has_changed) {
    rtk_world *world = world_from("box half=9,1,9 pos=0,-1,0 type=kinematic\nvehicle pos=0,0.6,0");
    pass_time(world, 5);
    ck_assert(state_of(world, CAR).asleep);
    switch (_i) {
    case 0:
        assert_ok(rtk_body_destroy(world, GROUND));
        break;
    case 1:
        assert_ok(rtk_body_set_enabled(world, GROUND, false));
        break;
    case 2:
        assert_ok(rtk_body_set_filter(world, GROUND, 0, 0));
        break;
    case 3:
        assert_ok(rtk_body_set_ignored(world, GROUND, CAR, true));
        break;
    default:
        assert_ok(
            rtk_body_set_velocity(world, GROUND, (rtk_vec3){0, RTK_INT(-20), 0}, (rtk_vec3){0}));
    }
    pass_time(world, 1);
    assert_near(velocity_of(world, CAR).y, -GRAVITY, 0.3);
    ck_assert_uint_eq(wheel_of(world, 0).ground.body, 0);
    finish(world);
}
END_TEST

/* A bar as stiff as a spring resists a difference in compression twice over. */
START_TEST(an_anti_roll_bar_divides_the_roll) {
    double rolls[2];
    for (int bar = 0; bar < 2; bar++) {
        rtk_world *world = rolling_at(60, 1, 0, "brake=1");
        rtk_wheel wheels[RTK_CAR_WHEELS];
        for (uint32_t i = 0; i < RTK_CAR_WHEELS; i++) {
            assert_ok(rtk_vehicle_get_wheel(world, CAR, i, &wheels[i]));
            wheels[i].anti_roll = RTK_INT(bar);
        }
        assert_ok(rtk_vehicle_attach(world, CAR, NULL, wheels, RTK_CAR_WHEELS));
        for (int frame = 0; frame < 180; frame++) {
            assert_ok(rtk_body_add_torque(world, CAR, wide_of(0, 0, 1000)));
            run(world, 1);
        }
        rolls[bar] = rotate_by(world, CAR, (triple){1, 0, 0}, false).y;
        finish(world);
    }
    assert_near(rolls[0] / rolls[1], 3, 0.3);
}
END_TEST

START_TEST(it_crosses_kerbs_and_logs_at_speed_without_snagging) {
    for (int i = 0; i < 12; i++) {
        double speed = (double[]){3, 15, 40}[i % 3];
        rtk_world *world = rolling_at(rates[_i], 1, speed, "");
        double ahead = position_of(world, CAR).z + 4 + 0.13 * i;
        add_bodies(
            world,
            i < 6 ? "box half=9,0.12,0.5 pos=0,0,%f type=static"
                  : "capsule radius=0.12 half_height=9 turn=0,0,1,90deg pos=0,0,%f type=static",
            ahead);
        pass_time(world, 4);
        ck_assert_double_gt(velocity_of(world, CAR).z, speed * 0.9);
        ck_assert_double_gt(upness_of(world), 0.99);
        finish(world);
    }
}
END_TEST

START_TEST(any_number_of_wheels_of_any_size_share_the_load) {
    uint32_t count = (uint32_t[]){4, 6, 18, RTK_MAX_WHEELS}[_i];
    double scale = (double[]){0.1, 1, 3, 8}[_i];
    rtk_world *world = world_from(FLOOR "box half=%f,%f,%f pos=0,%f,0 mass=100", 0.9 * scale,
                                  0.3 * scale, 2 * scale, 0.6 * scale);
    rtk_wheel wheels[RTK_MAX_WHEELS];
    rtk_car_wheels(rtk_vec3_from_doubles(0.9 * scale, 0.3 * scale, 2 * scale), wheels);
    for (uint32_t i = RTK_CAR_WHEELS; i < count; i++) {
        wheels[i] = wheels[i % 2];
        wheels[i].mount.z = 0;
    }
    assert_ok(rtk_vehicle_attach(world, CAR, NULL, wheels, count));
    ck_assert_uint_eq(rtk_vehicle_wheel_count(world, CAR), count);
    pass_time(world, 10);
    for (uint32_t i = 0; i < count; i++) {
        assert_near(rtk_wide_to_double(wheel_of(world, i).load) * count, 1000, 20);
    }
    assert_ok(rtk_vehicle_detach(world, CAR));
    pass_time(world, 2);
    assert_near(position_of(world, CAR).y, 0.3 * scale, 0.005);
    finish(world);
}
END_TEST

START_TEST(the_handbrake_locks_the_rear_wheels_and_swings_the_tail) {
    rtk_world *world = rolling_at(60, 1, 20, "");
    rtk_vehicle_controls controls;
    assert_ok(rtk_vehicle_get_controls(world, CAR, &controls));
    controls.handbrake = true;
    controls.steering = RTK_ONE;
    assert_ok(rtk_vehicle_set_controls(world, CAR, &controls));
    pass_time(world, 1);
    ck_assert_int_eq(wheel_of(world, 2).speed, 0);
    triple velocity = rotate_by(world, CAR, velocity_of(world, CAR), true);
    ck_assert_double_gt(-velocity.x, 0.5 * velocity.z);
    finish(world);
}
END_TEST

START_TEST(a_wheel_rolls_by_the_distance_that_it_covers) {
    rtk_world *world = rolling_at(60, 1, 5, "");
    rtk_quat before = wheel_of(world, 3).pose.rotation;
    double speed = speed_of(world);
    run(world, 6);
    rtk_quat turn = rtk_quat_mul(rtk_quat_inverse(before), wheel_of(world, 3).pose.rotation);
    assert_near(rtk_fix16_to_double(rtk_quat_angle(turn)), speed * 0.1 / 0.35, 0.01);
    ck_assert_int_gt(rtk_quat_axis(turn).x, RTK_MILLI(999));
    finish(world);
}
END_TEST

START_TEST(bad_vehicles_are_refused_and_change_nothing) {
    rtk_world *world = world_from(FLOOR "vehicle pos=0,1,0\ncharacter pos=9,1,0");
    uint64_t before = rtk_world_hash(world);
    rtk_wheel wheel = rtk_wheel_defaults();
    ck_assert_int_eq(rtk_vehicle_attach(world, 9, NULL, &wheel, 1), RTK_UNKNOWN_BODY);
    ck_assert_int_eq(rtk_vehicle_attach(world, GROUND, NULL, &wheel, 1), RTK_WRONG_BODY_TYPE);
    ck_assert_int_eq(rtk_vehicle_attach(world, 3, NULL, &wheel, 1), RTK_WRONG_BODY_TYPE);
    ck_assert_int_eq(rtk_vehicle_attach(world, CAR, NULL, &wheel, 0), RTK_BAD_ARGUMENT);
    rtk_vehicle_settings settings;
    assert_ok(rtk_vehicle_get_settings(world, CAR, &settings));
    ck_assert_int_eq(settings.braking, rtk_vehicle_defaults().braking);
    settings.top_speed = -1;
    ck_assert_int_eq(rtk_vehicle_attach(world, CAR, &settings, &wheel, 1), RTK_BAD_VEHICLE);
    wheel.material = RTK_MAX_MATERIALS;
    ck_assert_int_eq(rtk_vehicle_attach(world, CAR, NULL, &wheel, 1), RTK_UNKNOWN_MATERIAL);
    wheel = rtk_wheel_defaults();
    wheel.radius = 0;
    ck_assert_int_eq(rtk_vehicle_attach(world, CAR, NULL, &wheel, 1), RTK_BAD_WHEEL);
    ck_assert_int_eq(rtk_vehicle_get_wheel(world, CAR, RTK_CAR_WHEELS, &wheel), RTK_BAD_WHEEL);
    rtk_vehicle_controls controls = {.throttle = RTK_ONE + 1};
    ck_assert_int_eq(rtk_vehicle_set_controls(world, CAR, &controls), RTK_BAD_VEHICLE);
    ck_assert_int_eq(rtk_vehicle_detach(world, GROUND), RTK_WRONG_BODY_TYPE);
    ck_assert_uint_eq(rtk_world_hash(world), before);
    finish(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_car_of_any_mass_settles_on_its_springs_and_sleeps, 0, RATES);
    tcase_add_loop_test(tests, its_wheels_find_the_ground_when_shape_0_is_a_sensor_or_is_gone, 0,
                        2);
    tcase_add_loop_test(tests, it_brakes_within_the_distance_that_friction_gives, 0, RATES);
    tcase_add_loop_test(tests, it_corners_as_hard_as_friction_allows, 0, RATES);
    tcase_add_loop_test(tests, a_car_that_is_pressed_down_harder_corners_harder, 0, 2);
    tcase_add_loop_test(tests, at_a_crawl_it_turns_as_its_wheels_point, 0, RATES);
    tcase_add_loop_test(tests, it_accelerates_as_told_or_as_the_road_allows_up_to_its_top_speed, 0,
                        RATES);
    tcase_add_loop_test(tests, the_defaults_forgive_a_driver_on_a_keyboard, 0, RATES);
    tcase_add_loop_test(tests, braked_it_holds_on_a_slope_and_sleeps_and_unbraked_it_rolls, 0,
                        RATES);
    tcase_add_loop_test(tests, it_rides_a_platform_a_belt_and_a_turntable, 0, RATES);
    tcase_add_loop_test(tests, a_raft_takes_the_opposite_momentum_and_the_weight, 0, RATES);
    tcase_add_loop_test(tests, asleep_it_notices_that_its_ground_has_changed, 0, 5);
    tcase_add_test(tests, an_anti_roll_bar_divides_the_roll);
    tcase_add_loop_test(tests, it_crosses_kerbs_and_logs_at_speed_without_snagging, 0, RATES);
    tcase_add_loop_test(tests, any_number_of_wheels_of_any_size_share_the_load, 0, 4);
    tcase_add_test(tests, the_handbrake_locks_the_rear_wheels_and_swings_the_tail);
    tcase_add_test(tests, a_wheel_rolls_by_the_distance_that_it_covers);
    tcase_add_test(tests, bad_vehicles_are_refused_and_change_nothing);
}
