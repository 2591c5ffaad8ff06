/* The humanoid against mechanics, at several sizes and tick rates. As with a hanging chain, joints
 * may give 2% at rest: of the height for their gaps, and of a half turn for their limits. */
#include <retick/snapshot.h>

#include "tests/engine/ragdoll/doll.h"

#define RESTING_GIVE 0.02
#define PEAK_OVERBEND (54 * DEGREE) /* the most that Box3D or Jolt allows in the throws below */

typedef struct figure {
    double height;
    double mass;
    double peak_gaps; /* in heights: the most that Box3D or Jolt opens in the throws below */
} figure;

static const figure figures[] = {
    {0.3, 0.35, 0.32}, {1, 14, 0.19}, {1.8, 75, 0.11}, {6, 2800, 0.06}, {30, 350000, 0.016}};
static const int rates[] = {10, 30, 60, 144, 240};

/* Things of another size fall in a time that goes with its root. */
static double seconds_for(figure size, double human_seconds) {
    return human_seconds * sqrt(fmax(size.height / 1.8, 1));
}

START_TEST(the_humanoid_has_its_height_and_mass_and_stands_on_the_origin) {
    figure size = figures[_i];
    rtk_world *world = world_from(NO_GRAVITY);
    rtk_ragdoll doll = add_doll(world, "height=%f mass=%f", size.height, size.mass);
    totals whole = totals_of(world, doll);
    assert_near(whole.mass, size.mass, BONES / 65536.0);
    assert_near(whole.center.x, 0, 1e-4 * size.height);
    /* A person's centre of mass is at 55% to 60% of the height, with the arms held out. */
    assert_near(whole.center.y / size.height, 0.575, 0.025);

    rtk_cast_hit hit;
    rtk_ray down = {vec(0, 2 * size.height, 0), vec(0, -1, 0), RTK_INT(100)};
    assert_ok(rtk_world_cast_ray(world, down, NULL, &hit));
    assert_near(real(hit.point.y), size.height, 1e-3 * size.height);
    rtk_ray up = {vec(0.055 * size.height, -1, 0), vec(0, 1, 0), RTK_INT(100)};
    assert_ok(rtk_world_cast_ray(world, up, NULL, &hit));
    assert_near(real(hit.point.y), 0, 1e-3 * size.height);
    ck_assert_uint_eq(hit.shape.body, rtk_ragdoll_body(doll, RTK_BONE_LEFT_FOOT));
    finish(world);
}
END_TEST

START_TEST(nothing_in_the_rest_pose_pushes) {
    figure size = figures[_i];
    rtk_world *world = world_from(NO_GRAVITY);
    rtk_ragdoll doll = add_doll(world, "height=%f mass=%f turn=1,2,3,1", size.height, size.mass);
    ck_assert_uint_eq(rtk_world_joints(world, NULL, 0), BONES - 1);
    posture before = posture_of(world, doll);
    run(world, 120);
    posture after = posture_of(world, doll);
    for (int i = 0; i < BONES; i++) {
        ck_assert_double_lt(angle_between(before.bones[i].rotation, after.bones[i].rotation),
                            DEGREE / 10);
    }
    finish(world);
}
END_TEST

START_TEST(a_thrown_ragdoll_holds_together_gains_no_energy_and_sleeps) {
    figure size = figures[_i / LENGTH_OF(rates)];
    int hz = rates[_i % LENGTH_OF(rates)];
    double pace = sqrt(size.height / 1.8);
    rtk_world *world = world_from("world hz=%d\n" FLOOR, hz);
    rtk_ragdoll doll = add_doll(
        world, "height=%f mass=%f pos=0,%f,0 turn=1,0,%d,%f vel=%f,0,0 spin=0,%f,%f", size.height,
        size.mass, size.height, _i % 3, 0.1 * _i, 2 * pace, 1 / pace, 2 / pace);
    double start = totals_of(world, doll).energy;
    for (int frame = 0; frame < hz * seconds_for(size, 10) && !totals_of(world, doll).asleep;
         frame++) {
        run(world, 1);
        ck_assert_double_le(totals_of(world, doll).energy, 1.001 * start);
        ck_assert_double_lt(gaps_of(world, doll), size.peak_gaps * size.height);
        ck_assert_double_lt(overbend_of(world, doll), PEAK_OVERBEND);
    }
    ck_assert(totals_of(world, doll).asleep);
    ck_assert_double_lt(gaps_of(world, doll), RESTING_GIVE * size.height);
    ck_assert_double_lt(overbend_of(world, doll), RESTING_GIVE * PI);
    finish(world);
}
END_TEST

/* It may stretch by 5% of its bones' length, as a swinging chain may. That is 2.2 times its height.
 */
START_TEST(a_ragdoll_that_crashes_at_any_speed_holds_together) {
    const double height = 1.8;
    rtk_world *world = world_from(FLOOR);
    rtk_ragdoll doll =
        add_doll(world, "pos=0,2.5,0 turn=1,0,%d,%f vel=1,%d,0", _i % 3, 0.4 * _i, -12 * (_i + 1));
    double start = totals_of(world, doll).energy;
    for (int frame = 0; frame < 30; frame++) {
        run(world, 1);
        ck_assert_double_le(totals_of(world, doll).energy, 1.001 * start);
        ck_assert_double_lt(gaps_of(world, doll), 0.05 * 2.2 * height);
        ck_assert_double_lt(overbend_of(world, doll), PEAK_OVERBEND);
    }
    finish(world);
}
END_TEST

/* A limb that is held back for one step is left behind by that step's travel, and no more. */
START_TEST(ragdolls_that_tumble_down_stairs_among_planks_lose_no_limb) {
    enum {
        STEPS = 40,
        DOLLS = 10
    };
    rtk_world *world = world_from(FLOOR);
    for (int i = 0; i < STEPS; i++) {
        add_bodies(world, "box half=4,0.5,0.5 pos=0,%f,%f type=static", 0.25 * (STEPS - i) - 0.5,
                   0.3 * i - 0.5);
        add_bodies(world, "box half=0.1,0.02,0.15 pos=%f,%f,%f vel=0,0,3", sin(i + _i),
                   0.25 * (STEPS - i) + 0.5, 0.3 * i);
    }
    rtk_ragdoll dolls[DOLLS];
    for (int i = 0; i < DOLLS; i++) {
        dolls[i] = add_doll(world, "pos=%f,%f,%f vel=0,0,%f spin=2,%f,0", 2.0 * (i % 2) - 1,
                            10.8 - 0.5 * i, 0.6 * i - 0.15, 3 + sin(i + _i), cos(i));
    }
    double top_speed = sqrt(2 * GRAVITY * 13 + 4 * 4);
    for (int frame = 0; frame < 200; frame++) {
        run(world, 1);
        for (uint32_t i = 0; i < DOLLS * (BONES - 1); i++) {
            rtk_joint_state joint = joint_state_of(world, dolls[i % DOLLS], 1 + i / DOLLS);
            ck_assert_double_lt(real(rtk_vec3_distance(joint.anchor_a, joint.anchor_b)),
                                top_speed / 60);
        }
    }
    finish(world);
}
END_TEST

/* For a moment, a blow spins its limbs by many turns in a substep. */
START_TEST(a_small_ragdoll_that_bounces_at_top_speed_stays_valid) {
    rtk_world *world = world_from(FLOOR);
    for (int i = 0; i < 8; i++) {
        (void)add_doll(world, "height=0.3 pos=%d,0.5,0 turn=1,%d,2,%d vel=0,%d,0 restitution=1",
                       9 * i, i, i, -30 * (i + 1));
    }
    for (int frame = 0; frame < 5; frame++) {
        run(world, 1);
        assert_ok(rtk_world_validate(world, NULL));
    }
    finish(world);
}
END_TEST

START_TEST(a_struck_ragdoll_keeps_its_momentum) {
    rtk_world *world = world_from("world gravity=0,0,0 hz=%d", rates[_i]);
    rtk_ragdoll doll = add_doll(world, "mass=75");
    rtk_id head = rtk_ragdoll_body(doll, RTK_BONE_HEAD);
    assert_ok(rtk_body_add_impulse(world, head, wide_of(15, 0, -30)));
    run(world, 3 * rates[_i]);
    triple velocity = totals_of(world, doll).velocity;
    assert_near(velocity.x, 15 / 75.0, 1e-3);
    assert_near(velocity.y, 0, 1e-3);
    assert_near(velocity.z, -30 / 75.0, 1e-3);
    finish(world);
}
END_TEST

START_TEST(a_ragdoll_hung_by_one_hand_weighs_its_mass) {
    rtk_world *world = world_from("world hz=%d\nbody type=static name=hook\n"
                                  "ragdoll name=ann linear_damping=2 angular_damping=2\n"
                                  "joint ball a=hook b=ann.left_forearm anchor=0.85,1.458,0",
                                  rates[_i]);
    const rtk_id hook_joint = 2;
    const rtk_ragdoll doll = {3, BONES};
    run(world, 12 * rates[_i]);
    rtk_joint_state state;
    assert_ok(rtk_joint_get_state(world, hook_joint, &state));
    assert_near(real(state.force.y), 75 * GRAVITY, 0.01 * 75 * GRAVITY);
    assert_near(totals_of(world, doll).center.x, 0.85, 0.02);
    ck_assert_double_lt(gaps_of(world, doll), RESTING_GIVE * 1.8);
    ck_assert_double_lt(overbend_of(world, doll), RESTING_GIVE * PI);
    finish(world);
}
END_TEST

/* Turned about the vertical and moved, it must go on as its twin does. */
START_TEST(a_teleported_ragdoll_moves_on_as_if_nothing_had_happened) {
    const rtk_vec3 places[] = {vec(20, 0, 0), vec(-30000, 0, 31000)};
    rtk_world *world = world_from("world sleep=off");
    rtk_ragdoll twin = add_doll(world, "spin=3,1,2 mask=none");
    rtk_ragdoll doll = add_doll(world, "spin=3,1,2 mask=none");
    run(world, 20);
    rtk_pose move = {places[_i], turn_about(0, 1, 0, 2.5)};
    assert_ok(
        rtk_ragdoll_teleport(world, doll, rtk_pose_mul(move, posture_of(world, doll).bones[0])));
    ck_assert_uint_eq(state_of(world, rtk_ragdoll_body(doll, RTK_BONE_HEAD)).teleports, 1);
    run(world, 20);
    posture expected = posture_of(world, twin);
    posture found = posture_of(world, doll);
    for (int i = 0; i < BONES; i++) {
        rtk_pose moved = rtk_pose_mul(move, expected.bones[i]);
        ck_assert_double_lt(real(rtk_vec3_distance(moved.position, found.bones[i].position)),
                            0.005);
    }
    finish(world);
}
END_TEST

START_TEST(a_posed_ragdoll_carries_on_the_motion_of_its_animation) {
    int hz = rates[_i];
    rtk_world *world = world_from("world gravity=0,0,0 hz=%d", hz);
    rtk_ragdoll doll = add_doll(world, "");
    posture previous = posture_of(world, doll);
    posture pose = previous;
    bend(&pose, RTK_BONE_LEFT_SHIN, turn_about(1, 0, 0, 2.0 / hz));
    for (int i = 0; i < BONES; i++) {
        pose.bones[i].position.z += RTK_RATIO(3, hz);
    }
    assert_ok(rtk_ragdoll_set_posture(world, doll, pose.bones, previous.bones));
    double rounding = 4.0 * hz / 65536;
    assert_near(velocity_of(world, rtk_ragdoll_body(doll, RTK_BONE_HEAD)).z, 3, rounding);
    assert_near(real(joint_state_of(world, doll, RTK_BONE_LEFT_SHIN).speed), 2, 2 * rounding);
    assert_near(real(joint_state_of(world, doll, RTK_BONE_LEFT_FOOT).speed), 0, 2 * rounding);

    assert_ok(rtk_ragdoll_set_posture(world, doll, pose.bones, NULL));
    assert_near(totals_of(world, doll).energy, 0, 1e-12);
    finish(world);
}
END_TEST

void add_tests(TCase *tests) {
    const int sizes = LENGTH_OF(figures);
    tcase_add_loop_test(tests, the_humanoid_has_its_height_and_mass_and_stands_on_the_origin, 0,
                        sizes);
    tcase_add_loop_test(tests, nothing_in_the_rest_pose_pushes, 0, sizes);
    tcase_add_loop_test(tests, a_thrown_ragdoll_holds_together_gains_no_energy_and_sleeps, 0,
                        sizes * LENGTH_OF(rates));
    tcase_add_loop_test(tests, a_ragdoll_that_crashes_at_any_speed_holds_together, 0, 6);
    tcase_add_loop_test(tests, ragdolls_that_tumble_down_stairs_among_planks_lose_no_limb, 0, 2);
    tcase_add_test(tests, a_small_ragdoll_that_bounces_at_top_speed_stays_valid);
    tcase_add_loop_test(tests, a_struck_ragdoll_keeps_its_momentum, 0, LENGTH_OF(rates));
    tcase_add_loop_test(tests, a_ragdoll_hung_by_one_hand_weighs_its_mass, 0, LENGTH_OF(rates));
    tcase_add_loop_test(tests, a_teleported_ragdoll_moves_on_as_if_nothing_had_happened, 0, 2);
    tcase_add_loop_test(tests, a_posed_ragdoll_carries_on_the_motion_of_its_animation, 0,
                        LENGTH_OF(rates));
}
