/* What the calls on a ragdoll make, refuse and leave alone. */
#include "tests/engine/ragdoll/doll.h"
#include "tests/support/meter.h"

#define CLOSE 5e-4 /* a few roundings of Q15.16 for each bone on the way from the root */

enum {
    TAIL_BONES = 4
};

/* Capsules end to end along x. Each is `length` long between the centres of its caps. */
static void fill_tail(rtk_bone *bones, uint32_t count, double length) {
    for (uint32_t i = 0; i < count; i++) {
        bones[i] = rtk_bone_defaults();
        bones[i].shape = rtk_capsule(RTK_MILLI(100), rtk_fix16_from_double(length / 2));
        bones[i].shape.pose = (rtk_pose){vec(length / 2, 0, 0), turn_about(0, 0, 1, PI / 2)};
        bones[i].pose.position = vec(length * i, 0, 0);
        bones[i].parent = i - 1;
    }
}

static double distance(rtk_pose a, rtk_pose b) {
    return real(rtk_vec3_distance(a.position, b.position));
}

static void assert_same_posture(const posture *a, const posture *b) {
    for (int i = 0; i < BONES; i++) {
        ck_assert_double_lt(distance(a->bones[i], b->bones[i]), CLOSE);
        ck_assert_double_lt(angle_between(a->bones[i].rotation, b->bones[i].rotation), CLOSE);
    }
}

START_TEST(one_call_makes_the_same_humanoid_as_a_line_of_scene_text) {
    rtk_world *called = world_from("world");
    rtk_world *written = world_from("ragdoll");
    rtk_ragdoll doll;
    assert_ok(rtk_ragdoll_create(called, NULL, NULL, 0, &doll));
    ck_assert_uint_eq(rtk_world_hash(called), rtk_world_hash(written));
    ck_assert(doll.root == 1 && doll.bone_count == BONES);
    ck_assert_uint_eq(rtk_ragdoll_joint(doll, RTK_BONE_BELLY), BONES + 1);
    ck_assert(rtk_ragdoll_joint(doll, 0) == 0 && rtk_ragdoll_body(doll, BONES) == 0);
    ck_assert_str_eq(rtk_humanoid_bone_name(RTK_BONE_RIGHT_FOREARM), "right_forearm");
    ck_assert_ptr_null(rtk_humanoid_bone_name(BONES));
    finish(called);
    finish(written);
}
END_TEST

START_TEST(every_part_has_the_owner_and_tag_and_the_whole_has_the_motion) {
    rtk_world *world = world_from("world");
    rtk_body_def def = rtk_body_defaults();
    def.properties.owner = 3;
    def.properties.tag = 77;
    def.velocity = vec(1, 2, 3);
    def.spin = vec(0, 4, 0);
    rtk_id next = rtk_world_next_id(world, 3);
    rtk_ragdoll doll;
    assert_ok(rtk_ragdoll_create(world, &def, NULL, 0, &doll));
    ck_assert(doll.root == next && rtk_world_next_id(world, 3) == next + BONES + (BONES - 1));
    for (uint32_t i = 1; i < BONES; i++) {
        rtk_body_properties body;
        rtk_joint_def joint;
        assert_ok(rtk_body_get_properties(world, rtk_ragdoll_body(doll, i), &body));
        assert_ok(rtk_joint_get(world, rtk_ragdoll_joint(doll, i), &joint));
        ck_assert(body.owner == 3 && body.tag == 77 && joint.owner == 3 && joint.tag == 77);
    }
    totals whole = totals_of(world, doll);
    assert_near(whole.velocity.x, 1, CLOSE);
    assert_near(whole.velocity.z, 3, CLOSE);
    rtk_id hand = rtk_ragdoll_body(doll, RTK_BONE_LEFT_FOREARM);
    assert_near(velocity_of(world, hand).z, 3 - 4 * position_of(world, hand).x, CLOSE);

    assert_ok(rtk_ragdoll_set_velocity(world, doll, vec(0, 0, 0), vec(0, 0, 0)));
    assert_near(length_of(velocity_of(world, hand)), 0, 1e-12);
    finish(world);
}
END_TEST

START_TEST(a_ragdoll_may_start_asleep_or_static) {
    rtk_world *world = world_from("world");
    rtk_ragdoll sleeper = add_doll(world, "asleep=on");
    rtk_ragdoll statue = add_doll(world, "type=static pos=9,0,0");
    run(world, 5);
    ck_assert(totals_of(world, sleeper).asleep);
    posture pose = posture_of(world, statue);
    assert_ok(rtk_ragdoll_teleport(world, statue, rtk_pose_identity()));
    assert_ok(rtk_ragdoll_set_posture(world, statue, pose.bones, NULL));
    posture back = posture_of(world, statue);
    assert_same_posture(&pose, &back);
    finish(world);
}
END_TEST

START_TEST(its_ids_pass_over_those_in_use) {
    rtk_world *world = world_from("world");
    rtk_body_def def = rtk_body_defaults();
    def.id = 20;
    assert_ok(rtk_body_create(world, &def, NULL, 0, NULL));
    assert_ok(rtk_world_set_next_id(world, 1));
    def.id = 1;
    ck_assert_int_eq(rtk_ragdoll_create(world, &def, NULL, 0, NULL), RTK_ID_IN_USE);
    def.id = (UINT64_C(1) << RTK_ID_COUNTER_BITS) - 3;
    ck_assert_int_eq(rtk_ragdoll_create(world, &def, NULL, 0, NULL), RTK_LIMIT_REACHED);
    rtk_ragdoll doll;
    assert_ok(rtk_ragdoll_create(world, NULL, NULL, 0, &doll));
    ck_assert_uint_eq(doll.root, 21);
    finish(world);
}
END_TEST

START_TEST(bones_that_overlap_at_rest_do_not_push_each_other) {
    rtk_world *world = world_from(NO_GRAVITY);
    rtk_bone bones[TAIL_BONES];
    fill_tail(bones, TAIL_BONES, 0.15); /* so that each reaches the next but one */
    rtk_ragdoll tail;
    assert_ok(rtk_ragdoll_create(world, NULL, bones, TAIL_BONES, &tail));
    run(world, 1);
    ck_assert_uint_eq(count_events(world, RTK_EVENT_CONTACT_BEGIN, NULL), 0);
    run(world, 60);
    assert_near(position_of(world, rtk_ragdoll_body(tail, 3)).x, 3.5 * 0.15, CLOSE);
    assert_ok(rtk_ragdoll_destroy(world, tail));
    ck_assert(rtk_world_bodies(world, NULL, 0) == 0 && rtk_world_joints(world, NULL, 0) == 0);
    finish(world);
}
END_TEST

START_TEST(the_longest_table_is_made) {
    static rtk_bone bones[RTK_MAX_BONES + 1];
    fill_tail(bones, RTK_MAX_BONES + 1, 0.5);
    rtk_world *world = world_from("world");
    ck_assert_int_eq(rtk_ragdoll_create(world, NULL, bones, RTK_MAX_BONES + 1, NULL),
                     RTK_LIMIT_REACHED);
    ck_assert_int_eq(rtk_ragdoll_create(world, NULL, bones, 0, NULL), RTK_LIMIT_REACHED);
    ck_assert_int_eq(rtk_ragdoll_create(world, NULL, NULL, 1, NULL), RTK_BAD_ARGUMENT);
    rtk_ragdoll tail;
    rtk_pose poses[RTK_MAX_BONES];
    assert_ok(rtk_ragdoll_create(world, NULL, bones, RTK_MAX_BONES, &tail));
    assert_ok(rtk_ragdoll_get_posture(world, tail, poses));
    assert_ok(rtk_ragdoll_set_posture(world, tail, poses, NULL));
    ck_assert_double_lt(gaps_of(world, tail), CLOSE);
    finish(world);
}
END_TEST

START_TEST(a_bad_last_bone_leaves_nothing_behind) {
    const rtk_status causes[] = {RTK_BAD_JOINT_BODIES,  RTK_BAD_JOINT_SETTING, RTK_BAD_DIRECTION,
                                 RTK_BAD_SIZE,          RTK_BAD_MASS,          RTK_BAD_JOINT_LIMITS,
                                 RTK_BAD_JOINT_SETTING, RTK_BAD_ROTATION,      RTK_BAD_POSITION,
                                 RTK_BAD_ARGUMENT,      RTK_BAD_ARGUMENT};
    rtk_bone bones[TAIL_BONES];
    fill_tail(bones, TAIL_BONES, 0.5);
    rtk_bone bad[LENGTH_OF(causes)];
    for (int i = 0; i < LENGTH_OF(causes); i++) {
        bad[i] = bones[TAIL_BONES - 1];
    }
    bad[0].parent = TAIL_BONES - 1;
    bad[1].joint = RTK_JOINT_SLIDER;
    bad[2].axis = vec(0, 0, 0);
    bad[3].shape = rtk_bone_defaults().shape;
    bad[4].mass = -1;
    bad[5].limit = (rtk_joint_limit){RTK_ONE, 0, true};
    bad[6].friction = -1;
    bad[7].pose.rotation = (rtk_quat){0, 0, 0, 0};
    bad[8].pose.position.x = INT32_MAX;
    bad[9].reserved[3] = 1;
    bad[10].shape.geometry.kind = RTK_SHAPE_NONE;
    rtk_world *world = world_from(FLOOR);
    uint64_t hash = rtk_world_hash(world);
    for (int i = 0; i < LENGTH_OF(causes); i++) {
        bones[TAIL_BONES - 1] = bad[i];
        ck_assert_int_eq(rtk_ragdoll_create(world, NULL, bones, TAIL_BONES, NULL), causes[i]);
        ck_assert_uint_eq(rtk_world_hash(world), hash);
    }
    finish(world);
}
END_TEST

START_TEST(what_one_bone_cannot_do_none_does) {
    rtk_world *world = world_from("world max_bodies=20");
    rtk_ragdoll doll = add_doll(world, "");
    uint64_t hash = rtk_world_hash(world);
    ck_assert_int_eq(rtk_ragdoll_create(world, NULL, NULL, 0, NULL), RTK_LIMIT_REACHED);
    rtk_pose at_edge = {vec(RTK_WORLD_EXTENT - 0.5, 0, 0), rtk_quat_identity()};
    ck_assert_int_eq(rtk_ragdoll_teleport(world, doll, at_edge), RTK_BAD_POSITION);
    ck_assert_int_eq(rtk_ragdoll_set_velocity(world, doll, vec(0, 0, 235), vec(0, 10, 0)),
                     RTK_BAD_SPEED);
    posture previous = posture_of(world, doll);
    posture kicked = previous;
    bend(&kicked, RTK_BONE_RIGHT_SHIN, turn_about(1, 0, 0, 2));
    ck_assert_int_eq(rtk_ragdoll_set_posture(world, doll, kicked.bones, previous.bones),
                     RTK_BAD_SPEED);
    ck_assert_uint_eq(rtk_world_hash(world), hash);

    rtk_bone bones[BONES];
    ck_assert_int_eq(rtk_humanoid(RTK_MILLI(299), RTK_ONE, bones), RTK_BAD_SIZE);
    ck_assert_int_eq(rtk_humanoid(RTK_ONE, 0, bones), RTK_BAD_MASS);
    finish(world);
}
END_TEST

START_TEST(any_allocation_of_a_creation_may_fail) {
    rtk_status status = RTK_NO_MEMORY;
    uint64_t failing = 0;
    while (status != RTK_OK) {
        meter memory = {0};
        rtk_world_def def = rtk_world_defaults();
        def.allocator = metered_allocator(&memory);
        rtk_world *world = NULL;
        assert_ok(rtk_world_create(&def, &world));
        uint64_t empty = rtk_world_hash(world);
        memory.fail_at = memory.calls + ++failing;
        status = rtk_ragdoll_create(world, NULL, NULL, 0, NULL);
        memory.fail_at = 0;
        ck_assert(status == RTK_OK || (status == RTK_NO_MEMORY && rtk_world_hash(world) == empty));
        finish(world);
        ck_assert_uint_eq(memory.bytes, 0);
    }
    ck_assert_uint_gt(failing, 1);
}
END_TEST

START_TEST(a_rewind_takes_back_every_call) {
    rtk_world *world = world_from(FLOOR);
    rtk_ragdoll doomed = add_doll(world, "pos=3,1,0 spin=1,0,0");
    assert_ok(rtk_world_mark(world));
    uint64_t start = rtk_world_hash(world);
    uint64_t ends[2];
    for (int i = 0; i < 2; i++) {
        rtk_ragdoll doll;
        assert_ok(rtk_ragdoll_create(world, NULL, NULL, 0, &doll));
        run(world, 10);
        posture pose = posture_of(world, doomed);
        assert_ok(rtk_ragdoll_destroy(world, doomed));
        assert_ok(rtk_ragdoll_set_posture(world, doll, pose.bones, NULL));
        run(world, 10);
        ends[i] = rtk_world_hash(world);
        assert_ok(rtk_world_rewind(world, 0));
        ck_assert_uint_eq(rtk_world_hash(world), start);
    }
    ck_assert_uint_eq(ends[0], ends[1]);
    finish(world);
}
END_TEST

START_TEST(elbows_and_knees_bend_the_human_way_on_both_sides) {
    rtk_world *world = world_from(NO_GRAVITY);
    rtk_ragdoll doll = add_doll(world, "");
    posture pose = posture_of(world, doll);
    bend(&pose, RTK_BONE_LEFT_FOREARM, turn_about(0, -1, 0, 1)); /* the hands come forward */
    bend(&pose, RTK_BONE_RIGHT_FOREARM, turn_about(0, 1, 0, 1));
    bend(&pose, RTK_BONE_LEFT_ARM, turn_about(0, 0, -1, 80 * DEGREE)); /* the arms hang */
    bend(&pose, RTK_BONE_RIGHT_ARM, turn_about(0, 0, 1, 80 * DEGREE));
    for (uint32_t thigh = RTK_BONE_LEFT_THIGH; thigh < BONES;
         thigh += RTK_BONE_RIGHT_THIGH - RTK_BONE_LEFT_THIGH) {
        bend(&pose, thigh + 1, turn_about(1, 0, 0, PI / 2)); /* it sits */
        bend(&pose, thigh, turn_about(-1, 0, 0, PI / 2));
    }
    bend(&pose, RTK_BONE_PELVIS, turn_about(1, 2, 3, 2));
    assert_ok(rtk_ragdoll_set_posture(world, doll, pose.bones, NULL));
    posture found = posture_of(world, doll);
    assert_same_posture(&found, &pose);
    finish(world);
}
END_TEST

START_TEST(any_posture_is_fitted_to_the_joints) {
    rtk_world *world = world_from(NO_GRAVITY);
    rtk_ragdoll doll = add_doll(world, "");
    rtk_random random = rtk_random_stream(1, 0);
    for (int round = 0; round < 200; round++) {
        posture pose;
        for (int i = 0; i < BONES; i++) {
            pose.bones[i].position = rtk_random_direction(&random);
            rtk_vec3 axis = rtk_random_direction(&random);
            pose.bones[i].rotation =
                rtk_quat_from_axis_angle(axis, rtk_random_between(&random, 0, RTK_PI));
        }
        assert_ok(rtk_ragdoll_set_posture(world, doll, pose.bones, NULL));
        ck_assert_double_lt(distance(posture_of(world, doll).bones[0], pose.bones[0]), CLOSE);
        ck_assert_double_lt(gaps_of(world, doll), CLOSE);
        ck_assert_double_lt(overbend_of(world, doll), CLOSE);
    }
    finish(world);
}
END_TEST

START_TEST(a_blend_swings_limbs_in_arcs) {
    rtk_world *world = world_from(NO_GRAVITY);
    rtk_ragdoll doll = add_doll(world, "pos=100,0,0");
    posture rest = posture_of(world, doll);
    posture raised = rest;
    posture halfway = rest;
    bend(&raised, RTK_BONE_LEFT_THIGH, turn_about(-1, 0, 0, PI / 2));
    bend(&halfway, RTK_BONE_LEFT_THIGH, turn_about(-1, 0, 0, PI / 4));
    posture blended;
    assert_ok(rtk_ragdoll_blend(world, doll, raised.bones, rest.bones, 0, blended.bones));
    assert_same_posture(&blended, &raised);
    assert_ok(rtk_ragdoll_blend(world, doll, raised.bones, NULL, RTK_INT(2), blended.bones));
    assert_same_posture(&blended, &rest);
    assert_ok(rtk_ragdoll_blend(world, doll, raised.bones, NULL, RTK_HALF, raised.bones));
    assert_same_posture(&raised, &halfway);
    finish(world);
}
END_TEST

START_TEST(lost_parts_are_passed_over) {
    rtk_world *world = world_from(NO_GRAVITY);
    rtk_ragdoll doll = add_doll(world, "");
    posture pose = posture_of(world, doll);
    assert_ok(rtk_body_destroy(world, rtk_ragdoll_body(doll, RTK_BONE_LEFT_SHIN)));
    assert_ok(rtk_joint_destroy(world, rtk_ragdoll_joint(doll, RTK_BONE_HEAD)));
    assert_ok(rtk_ragdoll_teleport(world, doll, rtk_pose_identity()));
    assert_ok(rtk_ragdoll_set_velocity(world, doll, vec(1, 0, 0), vec(0, 0, 0)));
    pose.bones[RTK_BONE_HEAD].position = vec(5, 0, 0);
    assert_ok(rtk_ragdoll_set_posture(world, doll, pose.bones, NULL));
    assert_near(position_of(world, rtk_ragdoll_body(doll, RTK_BONE_HEAD)).x, 5, CLOSE);

    assert_ok(rtk_body_destroy(world, doll.root));
    ck_assert_int_eq(rtk_ragdoll_get_posture(world, doll, pose.bones), RTK_UNKNOWN_BODY);
    assert_ok(rtk_ragdoll_destroy(world, doll));
    ck_assert_uint_eq(rtk_world_bodies(world, NULL, 0), 0);
    ck_assert_int_eq(rtk_ragdoll_destroy(world, doll), RTK_UNKNOWN_BODY);
    finish(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, one_call_makes_the_same_humanoid_as_a_line_of_scene_text);
    tcase_add_test(tests, every_part_has_the_owner_and_tag_and_the_whole_has_the_motion);
    tcase_add_test(tests, a_ragdoll_may_start_asleep_or_static);
    tcase_add_test(tests, its_ids_pass_over_those_in_use);
    tcase_add_test(tests, bones_that_overlap_at_rest_do_not_push_each_other);
    tcase_add_test(tests, the_longest_table_is_made);
    tcase_add_test(tests, a_bad_last_bone_leaves_nothing_behind);
    tcase_add_test(tests, what_one_bone_cannot_do_none_does);
    tcase_add_test(tests, any_allocation_of_a_creation_may_fail);
    tcase_add_test(tests, a_rewind_takes_back_every_call);
    tcase_add_test(tests, elbows_and_knees_bend_the_human_way_on_both_sides);
    tcase_add_test(tests, any_posture_is_fitted_to_the_joints);
    tcase_add_test(tests, a_blend_swings_limbs_in_arcs);
    tcase_add_test(tests, lost_parts_are_passed_over);
}
