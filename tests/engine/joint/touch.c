/* Jointed things that touch others. What is welded must behave as one body would, however light the
 * part that touches. */
#include "tests/engine/joint/rig.h"

static const uint32_t rates[] = {60, 30, 120};
static const double loads[] = {1, 100, 1000, 100000};

enum {
    RATES = sizeof rates / sizeof rates[0],
    LOADS = sizeof loads / sizeof loads[0],
    LEGS = 4,
};

#define LEG_MASS 0.5
#define LEG_LENGTH 0.375
#define TABLE_HEIGHT (LEG_LENGTH + 0.0625) /* of the top's centre */
#define FRICTION 0.6

/* A lone body's contact is a spring of 60 Hz, and gives by g / omega^2. */
#define LONE_SAG (GRAVITY / pow(2 * PI * 60, 2))

typedef struct table {
    rtk_id top;
    rtk_id legs[LEGS];
    rtk_id welds[LEGS];
    double mass;
} table;

/* Its feet are at `height`. */
static table add_table(rtk_world *world, double load, double height, double restitution) {
    table made = {.mass = load + LEGS * LEG_MASS};
    made.top = add_body(world, RTK_BODY_DYNAMIC, rtk_box(vec(1, 0.0625, 0.5)),
                        vec(0, height + TABLE_HEIGHT, 0), load);
    rtk_shape_def leg = rtk_box(vec(0.03125, LEG_LENGTH / 2, 0.03125));
    leg.restitution = fix(restitution);
    for (int i = 0; i < LEGS; i++) {
        double x = i < 2 ? -0.875 : 0.875;
        double z = i % 2 == 0 ? -0.375 : 0.375;
        made.legs[i] =
            add_body(world, RTK_BODY_DYNAMIC, leg, vec(x, height + LEG_LENGTH / 2, z), LEG_MASS);
        made.welds[i] = add_joint(world, placed(world, RTK_JOINT_WELD, made.top, made.legs[i],
                                                vec(x, height + LEG_LENGTH, z), X_AXIS));
    }
    return made;
}

static void throw_table(rtk_world *world, const table *thrown, rtk_vec3 velocity) {
    assert_ok(rtk_body_set_velocity(world, thrown->top, velocity, ORIGIN));
    for (int i = 0; i < LEGS; i++) {
        assert_ok(rtk_body_set_velocity(world, thrown->legs[i], velocity, ORIGIN));
    }
}

static double height_of(const rtk_world *world, rtk_id body) {
    return real(pose_of(world, body).position.y);
}

static double force_on(const rtk_world *world, rtk_id body) {
    rtk_contact contact;
    uint32_t count = 0;
    assert_ok(rtk_body_contacts(world, body, &contact, 1, &count));
    return count == 1 ? real(contact.force) : 0;
}

static rtk_world *new_room(int variant) {
    rtk_world *world = new_rig(rates[variant % RATES], GRAVITY);
    add_floor(world);
    return world;
}

START_TEST(a_dropped_table_stands_as_high_as_one_body_and_sleeps) {
    rtk_world *world = new_room(_i);
    allow_sleep(world);
    table dropped = add_table(world, loads[_i / RATES], 1, 0);
    double lowest = INFINITY;
    for (int i = 0; i < 60; i++) {
        run_for(world, 1.0 / 30);
        lowest = fmin(lowest, height_of(world, dropped.top));
    }
    assert_near(lowest, TABLE_HEIGHT, 0.001);
    assert_near(height_of(world, dropped.top), TABLE_HEIGHT, LONE_SAG);
    ck_assert(sleeps(world, dropped.top));
    for (int i = 0; i < LEGS; i++) {
        assert_near(force_on(world, dropped.legs[i]) / (dropped.mass * GRAVITY), 0.25, 0.01);
    }
    rtk_world_destroy(world);
}

START_TEST(a_landing_reports_the_whole_momentum) {
    const double speed = 8;
    rtk_world *world = new_rig(60, 0);
    add_floor(world);
    table thrown = add_table(world, loads[_i], 0.05, 0);
    throw_table(world, &thrown, vec(0, -speed, 0));
    assert_ok(rtk_world_step(world));
    uint32_t count = 0;
    const rtk_event *events = rtk_world_events(world, &count);
    double impulse = 0;
    for (const rtk_event *event = events; event < events + count; event++) {
        if (event->kind == RTK_EVENT_HIT) {
            impulse += real(event->impulse);
            assert_near(real(event->speed), speed, speed / 100);
        }
    }
    assert_near(impulse / thrown.mass, speed, speed / 100);
    assert_near(speed_of(world, thrown.top), 0, speed / 100);
    rtk_world_destroy(world);
}

START_TEST(a_table_bounces_as_high_as_its_feet_say) {
    const double restitution = 0.7;
    const double drop = 1.03;
    rtk_world *world = new_room(_i);
    table dropped = add_table(world, loads[_i / RATES], drop, restitution);
    run_for(world, 0.6);
    double rise = real(velocity_of(world, dropped.top).y);
    double peak = height_of(world, dropped.top) - TABLE_HEIGHT + rise * rise / (2 * GRAVITY);
    assert_near(peak, restitution * restitution * drop, drop / 50);
    rtk_world_destroy(world);
}

START_TEST(a_table_slides_as_far_as_friction_allows) {
    const double speed = 5;
    rtk_world *world = new_room(_i);
    table thrown = add_table(world, loads[_i / RATES], 0, 0);
    throw_table(world, &thrown, vec(speed * cos(0.3 * _i), 0, speed * sin(0.3 * _i)));
    run_for(world, 1.2);
    double distance = speed * speed / (2 * FRICTION * GRAVITY);
    rtk_vec3 end = vec(distance * cos(0.3 * _i), TABLE_HEIGHT, distance * sin(0.3 * _i));
    assert_near(real(rtk_vec3_distance(pose_of(world, thrown.top).position, end)), 0,
                distance / 50);
    assert_near(speed_of(world, thrown.top), 0, 0.001);
    rtk_world_destroy(world);
}

/* The slope is 5% less steep, or steeper, than friction can hold. */
START_TEST(a_table_slips_down_only_a_steep_slope) {
    double pull = FRICTION * GRAVITY * (_i % 2 == 0 ? 0.95 : 1.05);
    rtk_world *world = new_room(_i);
    table standing = add_table(world, loads[_i / 2], 0, 0);
    run_for(world, 0.1);
    rtk_world_settings settings = rtk_world_get_settings(world);
    settings.gravity = vec(0.8 * pull, -GRAVITY, 0.6 * pull);
    assert_ok(rtk_world_set_settings(world, &settings));
    run_for(world, 2);
    double speed = 2 * fmax(pull - FRICTION * GRAVITY, 0);
    assert_near(speed_of(world, standing.top), speed, 0.001 + speed / 20);
    rtk_world_destroy(world);
}

START_TEST(a_table_rides_a_lift_that_moves_sideways_too) {
    rtk_world *world = new_rig(60, GRAVITY);
    rtk_id lift = add_body(world, RTK_BODY_KINEMATIC, rtk_box(vec(3, 1, 3)), vec(0, -1, 0), 1);
    table riding = add_table(world, loads[_i], 0, 0);
    assert_ok(rtk_body_set_velocity(world, lift, vec(1, 0.5, 0), vec(0, 0.5, 0)));
    run_for(world, 1);
    assert_near(height_of(world, riding.top), TABLE_HEIGHT + 0.5, 0.001);
    assert_near(real(spin_of(world, riding.top).y), 0.5, 0.005);
    rtk_world_destroy(world);
}

/* Light legs stand on a pallet or on another table, and a heavy crate stands on a leg. */
START_TEST(light_parts_bear_heavy_things_that_can_move) {
    double load = loads[1 + _i / 3];
    rtk_world *world = new_room(0);
    allow_sleep(world);
    rtk_id upper = 0;
    double height = 0;
    if (_i % 3 == 0) {
        add_body(world, RTK_BODY_DYNAMIC, rtk_box(vec(1, 0.125, 1)), vec(0, 0.125, 0), load / 5);
        upper = add_table(world, load, 0.5, 0).top;
        height = 0.25 + TABLE_HEIGHT;
    } else if (_i % 3 == 1) {
        add_table(world, load, 0, 0);
        upper = add_table(world, load, 0.75, 0).top;
        height = 0.5 + TABLE_HEIGHT;
    } else {
        rtk_id shelf = add_body(world, RTK_BODY_DYNAMIC, rtk_box(vec(0.5, 0.0625, 0.5)),
                                vec(0, 1, 0), LEG_MASS);
        add_joint(world, placed(world, RTK_JOINT_WELD, GROUND, shelf, vec(0.5, 1, 0), X_AXIS));
        upper = add_cube(world, 0.25, vec(0, 1.5, 0), load);
        height = 1.3125;
    }
    run_for(world, 2);
    assert_near(height_of(world, upper), height, 3 * LONE_SAG);
    ck_assert(sleeps(world, upper));
    rtk_world_destroy(world);
}

START_TEST(a_table_that_is_placed_in_the_floor_rises_without_speed) {
    rtk_world *world = new_room(_i);
    table sunk = add_table(world, loads[_i], -0.15, 0);
    for (int i = 0; i < 30; i++) {
        run_for(world, 1.0 / 30);
        assert_near(speed_of(world, sunk.top), 0, 0.05);
        assert_near(gap_of(world, sunk.welds[0]), 0, 0.001);
    }
    assert_near(height_of(world, sunk.top), TABLE_HEIGHT, LONE_SAG);
    rtk_world_destroy(world);
}

START_TEST(a_leg_that_loses_its_table_reports_its_own_weight) {
    rtk_world *world = new_room(0);
    table broken = add_table(world, 100000, 0, 0);
    run_for(world, 0.2);
    assert_ok(rtk_body_destroy(world, broken.top));
    run_for(world, 0.5);
    assert_near(force_on(world, broken.legs[0]), LEG_MASS * GRAVITY, 0.05);
    assert_near(height_of(world, broken.legs[0]), LEG_LENGTH / 2, LONE_SAG);
    rtk_world_destroy(world);
}

/* The resistance is a torque of its coefficient times the radius and the load. */
START_TEST(a_heavy_cart_on_light_wheels_rolls_to_a_stop) {
    const double resistance = 0.1;
    const double radius = 0.25;
    rtk_world *world = new_room(_i);
    rtk_id cart = add_ghost(world, rtk_box(vec(1, 0.1, 0.5)), vec(0, radius, 0), 1000);
    assert_ok(rtk_body_set_velocity(world, cart, X_AXIS, ORIGIN));
    rtk_shape_def tyre = rtk_sphere(fix(radius));
    tyre.rolling_resistance = fix(resistance);
    for (int i = 0; i < 4; i++) {
        rtk_vec3 hub = vec(i < 2 ? -0.8 : 0.8, radius, i % 2 == 0 ? -0.7 : 0.7);
        rtk_id wheel = add_body(world, RTK_BODY_DYNAMIC, tyre, hub, 0.1);
        assert_ok(rtk_body_set_velocity(world, wheel, X_AXIS, vec(0, 0, -1 / radius)));
        add_joint(world, placed(world, RTK_JOINT_HINGE, cart, wheel, hub, Z_AXIS));
    }
    run_for(world, 1.5);
    assert_near(real(pose_of(world, cart).position.x), 1 / (2 * resistance * GRAVITY), 0.01);
    assert_near(height_of(world, cart), radius, LONE_SAG);
    rtk_world_destroy(world);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_dropped_table_stands_as_high_as_one_body_and_sleeps, 0,
                        LOADS * RATES);
    tcase_add_loop_test(tests, a_landing_reports_the_whole_momentum, 0, LOADS);
    tcase_add_loop_test(tests, a_table_bounces_as_high_as_its_feet_say, 0, LOADS * RATES);
    tcase_add_loop_test(tests, a_table_slides_as_far_as_friction_allows, 0, LOADS * RATES);
    tcase_add_loop_test(tests, a_table_slips_down_only_a_steep_slope, 0, 2 * LOADS);
    tcase_add_loop_test(tests, a_table_rides_a_lift_that_moves_sideways_too, 0, LOADS);
    tcase_add_loop_test(tests, light_parts_bear_heavy_things_that_can_move, 0, 3 * (LOADS - 1));
    tcase_add_loop_test(tests, a_table_that_is_placed_in_the_floor_rises_without_speed, 0, LOADS);
    tcase_add_test(tests, a_leg_that_loses_its_table_reports_its_own_weight);
    tcase_add_loop_test(tests, a_heavy_cart_on_light_wheels_rolls_to_a_stop, 0, RATES);
}
