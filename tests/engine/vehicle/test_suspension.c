/* A vehicle's suspension at the ends of its travel, and asleep. */
#include "tests/engine/lab.h"

enum {
    GROUND = 1,
    CAR = 2,
    RATES = 4
};

static const int rates[RATES] = {10, 30, 60, 240};

/* Of the default wheel. Its spring gives way by g over the square of its angular frequency. */
#define RADIUS 0.35
#define TRAVEL 0.3
#define ANGULAR_FREQUENCY (2 * 3.14159265 * 1.5)
#define REST_LENGTH (TRAVEL - GRAVITY / pow(ANGULAR_FREQUENCY, 2))

static rtk_wheel_state first_wheel(const rtk_world *world) {
    rtk_wheel_state state;
    assert_ok(rtk_vehicle_get_wheel_state(world, CAR, 0, &state));
    return state;
}

/* Its stops do not bounce, so only the springs can throw it, with what they hold at full travel. */
START_TEST(a_hard_landing_does_not_throw_it_back) {
    for (int i = 0; i < 40; i++) {
        double speed = (double[]){10, 20, 30, 80}[i % 4];
        rtk_world *world =
            world_from("world hz=%d\n" FLOOR "vehicle pos=0,%f,0 vel=0,%f,10 turn=1,0,0,%ddeg",
                       rates[_i], 1.2 + speed / rates[_i] * (i % 5) / 5, -speed, i < 20 ? 0 : 10);
        for (int frame = 0; frame < rates[_i] / 2; frame++) {
            run(world, 1);
            double rise = velocity_of(world, CAR).y;
            ck_assert_msg(rise < ANGULAR_FREQUENCY * TRAVEL, "case %d rises at %f m/s", i, rise);
        }
        finish(world);
    }
}
END_TEST

START_TEST(wheels_that_are_mounted_under_the_chassis_lift_it_off_the_ground) {
    for (int i = 0; i < 4; i++) {
        rtk_world *world = world_from("world hz=%d\n" FLOOR "vehicle pos=0,%f,0 vel=0,%d,0\n"
                                      "wheel pos=1,-0.6,1.4\nwheel pos=-1,-0.6,1.4\n"
                                      "wheel pos=1,-0.6,-1.4\nwheel pos=-1,-0.6,-1.4",
                                      rates[_i], i == 0 ? 0.3 : 3.1, -25 * i);
        pass_time(world, 4);
        assert_near(position_of(world, CAR).y, 0.6 + REST_LENGTH + RADIUS, 0.005);
        finish(world);
    }
}
END_TEST

/* As on a client in state mode, where one that is only interpolated is kinematic. */
START_TEST(one_that_arrives_asleep_puts_its_wheels_on_the_ground) {
    rtk_world *world = world_from("world hz=%d\n" FLOOR "vehicle pos=0,%f,0 asleep=on",
                                  rates[_i / 2], 0.055 + REST_LENGTH + RADIUS);
    ck_assert(state_of(world, CAR).asleep);
    if (_i % 2 == 1) {
        rtk_body_properties properties;
        assert_ok(rtk_body_get_properties(world, CAR, &properties));
        properties.type = RTK_BODY_KINEMATIC;
        assert_ok(rtk_body_set_properties(world, CAR, &properties));
    }
    run(world, 2);
    ck_assert(state_of(world, CAR).asleep);
    ck_assert_uint_eq(first_wheel(world).ground.body, GROUND);
    assert_near(rtk_fix16_to_double(first_wheel(world).length), REST_LENGTH, 0.001);
    assert_ok(rtk_body_destroy(world, GROUND));
    run(world, 1);
    ck_assert_uint_eq(first_wheel(world).ground.body, 0);
    finish(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_hard_landing_does_not_throw_it_back, 0, RATES);
    tcase_add_loop_test(tests, wheels_that_are_mounted_under_the_chassis_lift_it_off_the_ground, 0,
                        RATES);
    tcase_add_loop_test(tests, one_that_arrives_asleep_puts_its_wheels_on_the_ground, 0, 2 * RATES);
}
