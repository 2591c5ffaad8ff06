/* Powered ragdolls. */
#include "tests/engine/ragdoll/doll.h"

static const double heights[] = {0.3, 1.8, 30};
static const int rates[] = {10, 60, 240};

/* Without friction, which would stop a limb short of where its spring draws it. */
static rtk_ragdoll add_smooth_doll(rtk_world *world, double height) {
    rtk_bone bones[BONES];
    assert_ok(rtk_humanoid(rtk_fix16_from_double(height), rtk_wide_from_double(13 * pow(height, 3)),
                           bones));
    for (int i = 0; i < BONES; i++) {
        bones[i].friction = 0;
    }
    rtk_ragdoll doll;
    assert_ok(rtk_ragdoll_create(world, NULL, bones, BONES, &doll));
    return doll;
}

static void hold_still(rtk_world *world, rtk_ragdoll doll, uint32_t bone) {
    rtk_body_properties properties;
    assert_ok(rtk_body_get_properties(world, rtk_ragdoll_body(doll, bone), &properties));
    properties.type = RTK_BODY_KINEMATIC;
    assert_ok(rtk_body_set_properties(world, rtk_ragdoll_body(doll, bone), &properties));
}

static double droop_of(const rtk_world *world, rtk_ragdoll doll) {
    return angle_between(posture_of(world, doll).bones[RTK_BONE_LEFT_ARM].rotation,
                         rtk_quat_identity());
}

static rtk_quat on_pelvis(const posture *pose, int bone) {
    return rtk_quat_mul(rtk_quat_inverse(pose->bones[0].rotation), pose->bones[bone].rotation);
}

START_TEST(a_weightless_ragdoll_takes_a_posture_and_its_centre_stays) {
    double height = heights[_i / LENGTH_OF(rates)];
    int hz = rates[_i % LENGTH_OF(rates)];
    rtk_world *world = world_from("world gravity=0,0,0 sleep=off hz=%d", hz);
    rtk_ragdoll doll = add_smooth_doll(world, height);
    triple center = totals_of(world, doll).center;
    posture wanted = posture_of(world, doll);
    bend(&wanted, RTK_BONE_LEFT_SHIN, turn_about(1, 0, 0, 1.2));
    bend(&wanted, RTK_BONE_LEFT_THIGH, turn_about(-1, 0, 0.2, 1));
    bend(&wanted, RTK_BONE_RIGHT_FOREARM, turn_about(0, 1, 0, 1));
    bend(&wanted, RTK_BONE_RIGHT_ARM, turn_about(0.5, 1, 1, 0.8));
    bend(&wanted, RTK_BONE_HEAD, turn_about(0.3, 1, 0, 0.7));
    bend(&wanted, RTK_BONE_BELLY, turn_about(1, 0, 0, 0.3));
    rtk_muscle muscle = rtk_muscle_defaults();
    muscle.hertz = RTK_INT(2);
    assert_ok(rtk_ragdoll_drive(world, doll, wanted.bones, &muscle));
    run(world, 4 * hz);
    posture found = posture_of(world, doll);
    for (int i = 1; i < BONES; i++) {
        ck_assert_double_lt(angle_between(on_pelvis(&found, i), on_pelvis(&wanted, i)), DEGREE);
    }
    triple moved = totals_of(world, doll).center;
    ck_assert_double_lt(
        length_of((triple){moved.x - center.x, moved.y - center.y, moved.z - center.z}),
        0.005 * height);
    finish(world);
}
END_TEST

/* A rod of length L, on a spring of angular frequency w at one end, droops by 3 g / (2 L w^2). The
 * arm is nearly such a rod: its own moments give 5% more. */
START_TEST(an_arm_droops_as_its_frequency_says) {
    double height = heights[_i];
    double hertz = 4 / sqrt(height / 1.8);
    rtk_world *world = world_from("world sleep=off");
    rtk_ragdoll doll = add_smooth_doll(world, height);
    hold_still(world, doll, RTK_BONE_CHEST);
    rtk_muscle muscle = rtk_muscle_defaults();
    muscle.hertz = rtk_fix16_from_double(hertz);
    assert_ok(rtk_ragdoll_drive(world, doll, posture_of(world, doll).bones, &muscle));
    run(world, 600);
    double rod = 3 * GRAVITY / (2 * 0.375 * height * pow(2 * PI * hertz, 2));
    assert_near(droop_of(world, doll) / rod, 1.05, 0.1);
    finish(world);
}
END_TEST

/* The weight of the arm and forearm has a moment of 10.6 N m about the shoulder. */
START_TEST(a_muscle_yields_beyond_its_torque) {
    const int torques[] = {7, 14};
    rtk_world *world = world_from("world sleep=off");
    rtk_ragdoll doll = add_smooth_doll(world, 1.8);
    hold_still(world, doll, RTK_BONE_CHEST);
    rtk_muscle muscle = rtk_muscle_defaults();
    muscle.max_torque = RTK_WIDE_INT(torques[_i]);
    assert_ok(rtk_ragdoll_drive(world, doll, posture_of(world, doll).bones, &muscle));
    run(world, 60);
    ck_assert((droop_of(world, doll) > 20 * DEGREE) == (torques[_i] < 10));
    finish(world);
}
END_TEST

START_TEST(the_same_posture_again_lets_it_sleep) {
    rtk_world *world = world_from(FLOOR);
    rtk_ragdoll doll = add_doll(world, "pos=0,0.3,0 turn=1,0,0,-90deg");
    posture rest = posture_of(world, doll);
    for (int frame = 0; frame < 300; frame++) {
        assert_ok(rtk_ragdoll_drive(world, doll, rest.bones, NULL));
        run(world, 1);
    }
    ck_assert(totals_of(world, doll).asleep);
    assert_ok(rtk_ragdoll_relax(world, doll));
    ck_assert(!totals_of(world, doll).asleep);
    finish(world);
}
END_TEST

START_TEST(a_relaxed_ragdoll_is_as_it_was_made) {
    rtk_world *limp = world_from("ragdoll");
    rtk_world *world = world_from("ragdoll muscle_hz=5 muscle_torque=50");
    const rtk_ragdoll doll = {1, BONES};
    uint64_t powered = rtk_world_hash(world);
    ck_assert_uint_ne(powered, rtk_world_hash(limp));
    rtk_muscle bad = rtk_muscle_defaults();
    bad.hertz = 0;
    posture pose = posture_of(world, doll);
    ck_assert_int_eq(rtk_ragdoll_drive(world, doll, pose.bones, &bad), RTK_BAD_JOINT_SETTING);
    ck_assert_uint_eq(rtk_world_hash(world), powered);
    assert_ok(rtk_ragdoll_relax(world, doll));
    ck_assert_uint_eq(rtk_world_hash(world), rtk_world_hash(limp));
    finish(limp);
    finish(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_weightless_ragdoll_takes_a_posture_and_its_centre_stays, 0,
                        LENGTH_OF(heights) * LENGTH_OF(rates));
    tcase_add_loop_test(tests, an_arm_droops_as_its_frequency_says, 0, LENGTH_OF(heights));
    tcase_add_loop_test(tests, a_muscle_yields_beyond_its_torque, 0, 2);
    tcase_add_test(tests, the_same_posture_again_lets_it_sleep);
    tcase_add_test(tests, a_relaxed_ragdoll_is_as_it_was_made);
}
