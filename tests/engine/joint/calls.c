/* The joint calls, and joints as state. */

#include <retick/snapshot.h>

#include "engine/joint/record.h"
#include "engine/state/describe.h"
#include "tests/engine/joint/rig.h"
#include "tests/engine/snapshot/coverage.h"

/* A cube on a hinge with every setting in use. */
static rtk_joint_def full_hinge(rtk_world *world) {
    rtk_id cube = add_cube(world, 0.2, X_AXIS, 2);
    rtk_joint_def def = placed(world, RTK_JOINT_HINGE, GROUND, cube, ORIGIN, Z_AXIS);
    def.tag = 99;
    def.limit = (rtk_joint_limit){fix(-1), fix(2), true};
    def.motor = (rtk_joint_motor){wide(3), fix(0.5)};
    def.spring = (rtk_joint_spring){fix(0.5), fix(0.25), fix(0.125)};
    def.cone = fix(1);
    def.break_force = wide(5000);
    def.break_torque = wide(6000);
    def.collide = true;
    return def;
}

START_TEST(a_definition_read_back_makes_the_same_joint) {
    rtk_world *world = new_rig(60, GRAVITY);
    rtk_joint_def def = full_hinge(world);
    def.owner = 3;
    rtk_id id = add_joint(world, def);
    uint64_t hash = rtk_world_hash(world);
    def = def_of(world, id);
    ck_assert(def.id == id && def.tag == 99 && def.spring.rest == fix(0.125));

    assert_ok(rtk_joint_destroy(world, id));
    ck_assert_uint_ne(rtk_world_hash(world), hash);
    ck_assert_uint_eq(add_joint(world, def), id);
    ck_assert_uint_eq(rtk_world_hash(world), hash);
    rtk_world_destroy(world);
}

START_TEST(joints_take_their_owners_ids_and_are_listed_in_order) {
    rtk_world *world = new_rig(60, GRAVITY);
    rtk_joint_def def = full_hinge(world);
    def.owner = 2;
    rtk_id of_seat = rtk_world_next_id(world, 2);
    ck_assert_uint_eq(add_joint(world, def), of_seat);
    def.id = 500;
    ck_assert_uint_eq(add_joint(world, def), 500);
    def.id = 0;
    def.owner = RTK_NO_SEAT;
    rtk_id of_match = add_joint(world, def);

    rtk_id ids[3] = {0};
    ck_assert_uint_eq(rtk_world_joints(world, NULL, 0), 3);
    ck_assert_uint_eq(rtk_world_joints(world, ids, 3), 3);
    ck_assert(ids[0] < ids[1] && ids[2] == of_seat);
    ck_assert_uint_eq(ids[0] + ids[1], of_match + 500);
    rtk_world_destroy(world);
}

START_TEST(placing_puts_the_frames_on_the_point_and_the_axis) {
    static const double axes[][3] = {{1, 0, 0}, {-1, 0, 0}, {0, 9, 0}, {-3, 4, 5}, {2, -1, 1}};
    rtk_vec3 axis = vec(axes[_i][0], axes[_i][1], axes[_i][2]);
    rtk_world *world = new_rig(60, GRAVITY);
    rtk_shape_def shape = rtk_box(vec(0.1, 0.2, 0.3));
    shape.pose = (rtk_pose){vec(0.3, 0.1, 0), rtk_quat_from_axis_angle(vec(1, 1, 0), fix(1))};
    rtk_id body = add_body(world, RTK_BODY_DYNAMIC, shape, ORIGIN, 1);
    rtk_pose pose = {vec(4, 5, 6), rtk_quat_from_axis_angle(vec(3, 1, 2), fix(2))};
    assert_ok(rtk_body_teleport(world, body, pose));

    rtk_joint_def def = placed(world, RTK_JOINT_HINGE, GROUND, body, vec(4, 6, 7), axis);
    rtk_pose frame = rtk_pose_mul(pose, def.frame_b);
    rtk_vec3 x = rtk_quat_rotate(frame.rotation, X_AXIS);
    assert_near(real(rtk_vec3_distance(frame.position, vec(4, 6, 7))), 0, 1e-4);
    assert_near(real(rtk_vec3_distance(x, rtk_vec3_normalize(axis))), 0, 1e-4);
    rtk_joint_state state = state_of(world, add_joint(world, def));
    assert_near(real(state.position), 0, 1e-4);
    assert_near(real(state.swing), 0, 1e-4);
    rtk_world_destroy(world);
}

static void assert_refused(rtk_world *world, rtk_joint_def def, rtk_status status) {
    uint64_t hash = rtk_world_hash(world);
    ck_assert_int_eq(rtk_joint_create(world, &def, NULL), status);
    ck_assert_uint_eq(rtk_world_hash_from_scratch(world), hash);
}

/* NOLINTBEGIN(bugprone-macro-parentheses): a member's name cannot be in parentheses. */
#define assert_refused_with(member, value, status)                                                 \
    def = good;                                                                                    \
    def.member = (value);                                                                          \
    assert_refused(world, def, status)
/* NOLINTEND(bugprone-macro-parentheses) */

START_TEST(a_bad_definition_is_refused_and_changes_nothing) {
    rtk_world *world = new_rig(60, GRAVITY);
    const rtk_joint_def good = full_hinge(world);
    rtk_id taken = add_joint(world, good);
    rtk_joint_def def;
    assert_refused_with(body_a, good.body_b, RTK_BAD_JOINT_BODIES);
    assert_refused_with(body_a, 0, RTK_UNKNOWN_BODY);
    assert_refused_with(body_b, taken, RTK_UNKNOWN_BODY);
    assert_refused_with(id, taken, RTK_ID_IN_USE);
    assert_refused_with(id, GROUND, RTK_ID_IN_USE);
    assert_refused_with(kind, (rtk_joint_kind)(RTK_JOINT_GEAR + 1), RTK_BAD_ARGUMENT);
    assert_refused_with(owner, RTK_MAX_SEATS, RTK_BAD_ARGUMENT);
    assert_refused_with(max_spring_force, -1, RTK_BAD_JOINT_SETTING);
    assert_refused_with(limit.lower, fix(2.5), RTK_BAD_JOINT_LIMITS);
    assert_refused_with(limit.upper, fix(3.2), RTK_BAD_JOINT_LIMITS);
    assert_refused_with(kind, RTK_JOINT_DISTANCE, RTK_BAD_JOINT_LIMITS);
    assert_refused_with(cone, -1, RTK_BAD_JOINT_LIMITS);
    assert_refused_with(motor.max_force, -1, RTK_BAD_JOINT_SETTING);
    assert_refused_with(motor.speed, INT32_MIN, RTK_BAD_JOINT_SETTING);
    assert_refused_with(spring.hertz, fix(121), RTK_BAD_JOINT_SETTING);
    assert_refused_with(spring.damping_ratio, -1, RTK_BAD_JOINT_SETTING);
    assert_refused_with(spring.rest, fix(4), RTK_BAD_JOINT_SETTING);
    assert_refused_with(break_force, INT64_MIN, RTK_BAD_JOINT_SETTING);
    assert_refused_with(break_torque, INT64_MAX, RTK_BAD_JOINT_SETTING);
    assert_refused_with(frame_b.position.x, fix(65), RTK_BAD_JOINT_SETTING);
    assert_refused_with(frame_a.position.x, INT32_MIN, RTK_BAD_POSITION);
    assert_refused_with(frame_a.rotation, (rtk_quat){0}, RTK_BAD_ROTATION);
    rtk_world_destroy(world);
}

START_TEST(bad_placings_changes_and_ids_are_refused) {
    rtk_world *world = new_rig(60, GRAVITY);
    rtk_joint_def def = full_hinge(world);
    rtk_id id = add_joint(world, def);
    uint64_t hash = rtk_world_hash(world);
    rtk_joint_state state;
    ck_assert_int_eq(rtk_joint_place(world, ORIGIN, ORIGIN, &def), RTK_BAD_DIRECTION);
    ck_assert_int_eq(rtk_joint_place(world, vec(-32700, 0, 0), X_AXIS, &def), RTK_BAD_POSITION);
    ck_assert_int_eq(rtk_joint_get(world, GROUND, &def), RTK_UNKNOWN_JOINT);
    ck_assert_int_eq(rtk_joint_get_state(world, 0, &state), RTK_UNKNOWN_JOINT);
    ck_assert_int_eq(rtk_joint_set(world, id + 1, &def), RTK_UNKNOWN_JOINT);
    ck_assert_int_eq(rtk_joint_destroy(world, id + 1), RTK_UNKNOWN_JOINT);
    ck_assert_int_eq(rtk_joint_create(world, NULL, NULL), RTK_BAD_ARGUMENT);
    ck_assert_int_eq(rtk_joint_set(world, id, NULL), RTK_BAD_ARGUMENT);
    ck_assert_int_eq(rtk_joint_get(world, id, NULL), RTK_BAD_ARGUMENT);
    ck_assert_int_eq(rtk_joint_get_state(world, id, NULL), RTK_BAD_ARGUMENT);
    ck_assert_int_eq(rtk_joint_span(world, ORIGIN, X_AXIS, NULL), RTK_BAD_ARGUMENT);
    def.limit.lower = fix(3);
    ck_assert_int_eq(rtk_joint_set(world, id, &def), RTK_BAD_JOINT_LIMITS);
    def.kind = RTK_JOINT_SLIDER;
    ck_assert_int_eq(rtk_joint_set(world, id, &def), RTK_BAD_JOINT_SETTING);
    def.body_a = 1234;
    ck_assert_int_eq(rtk_joint_set(world, id, &def), RTK_BAD_JOINT_BODIES);
    ck_assert_int_eq(rtk_joint_span(world, ORIGIN, X_AXIS, &def), RTK_UNKNOWN_BODY);
    ck_assert_uint_eq(rtk_world_hash_from_scratch(world), hash);
    rtk_world_destroy(world);
}

START_TEST(only_a_real_change_wakes_the_bodies) {
    rtk_world *world = new_rig(60, GRAVITY);
    allow_sleep(world);
    rtk_joint_def def = full_hinge(world);
    rtk_id id = add_joint(world, def);
    run_for(world, 10);
    assert_ok(rtk_joint_set(world, id, &def));
    ck_assert(sleeps(world, def.body_b));
    def.limit.lower = fix(-0.1);
    assert_ok(rtk_joint_set(world, id, &def));
    ck_assert(!sleeps(world, def.body_b));

    run_for(world, 5);
    assert_near(position_of(world, id), -0.1, 0.001);
    ck_assert(sleeps(world, def.body_b));
    assert_ok(rtk_joint_destroy(world, id));
    run_for(world, 1);
    assert_near(speed_of(world, def.body_b), GRAVITY, 0.01);
    rtk_world_destroy(world);
}

START_TEST(destroying_a_body_removes_its_joints) {
    rtk_world *world = new_rig(60, GRAVITY);
    rtk_id bodies[RAGDOLL_BODIES];
    rtk_id joints[RAGDOLL_JOINTS];
    add_ragdoll(world, ORIGIN, bodies, joints);
    assert_ok(rtk_body_destroy(world, bodies[0]));
    ck_assert(!rtk_joint_exists(world, joints[0]) && rtk_joint_exists(world, joints[3]));
    ck_assert_uint_eq(rtk_world_joints(world, NULL, 0), 4);
    assert_ok(rtk_world_validate(world, NULL));
    rtk_world_destroy(world);
}

START_TEST(the_description_covers_the_record) {
    assert_part_covers(&rtk_joint_description.head, 0, 0);
    assert_part_covers(rtk_joint_description.head.item, 0, 0);
}

/* A falling ragdoll, and a hinge that breaks when it reaches its limit. */
static rtk_world *busy_rig(rtk_id *hinge) {
    rtk_world *world = new_rig(60, GRAVITY);
    add_body(world, RTK_BODY_STATIC, rtk_box(vec(5, 1, 5)), vec(20, -1, 0), 1);
    rtk_id bodies[RAGDOLL_BODIES];
    rtk_id joints[RAGDOLL_JOINTS];
    add_ragdoll(world, vec(20, 0.2, 0), bodies, joints);
    assert_ok(rtk_body_set_velocity(world, bodies[0], vec(1, 0, 2), Y_AXIS));
    rtk_joint_def def = full_hinge(world);
    def.spring.hertz = 0;
    def.break_torque = wide(100);
    *hinge = add_joint(world, def);
    run_for(world, 0.3);
    return world;
}

START_TEST(a_restored_world_goes_on_with_the_same_bits) {
    rtk_id hinge = 0;
    rtk_world *world = busy_rig(&hinge);
    rtk_world *copy = copy_of(world);
    ck_assert(rtk_joint_exists(copy, hinge));
    run_for(world, 1.5);
    run_for(copy, 1.5);
    ck_assert(!rtk_joint_exists(copy, hinge));
    ck_assert_uint_eq(rtk_world_hash(copy), rtk_world_hash_from_scratch(world));
    rtk_world_destroy(copy);
    rtk_world_destroy(world);
}

START_TEST(a_difference_names_the_joint_and_the_field) {
    rtk_id hinge = 0;
    rtk_world *world = busy_rig(&hinge);
    rtk_world *copy = copy_of(world);
    rtk_joint_def def = def_of(copy, hinge);
    def.motor.speed = fix(0.75);
    assert_ok(rtk_joint_set(copy, hinge, &def));
    rtk_difference difference;
    ck_assert(rtk_worlds_differ(world, copy, &difference));
    ck_assert_uint_eq(difference.key, hinge);
    ck_assert_str_eq(difference.field.path, "motor_speed");
    ck_assert_uint_ne(rtk_world_hash(copy), rtk_world_hash(world));
    rtk_world_destroy(copy);
    rtk_world_destroy(world);
}

static void run_marked(rtk_world *world, int frames) {
    for (int i = 0; i < frames; i++) {
        assert_ok(rtk_world_mark(world));
        assert_ok(rtk_world_step(world));
    }
}

static void change_joints(rtk_world *world, rtk_id hinge, int how) {
    rtk_joint_def def = def_of(world, hinge);
    def.id = 0;
    def.break_torque = 0;
    if (how == 1) {
        assert_ok(rtk_joint_set(world, hinge, &def));
    } else if (how == 2) {
        assert_ok(rtk_joint_destroy(world, hinge));
    } else if (how == 3) {
        add_joint(world, def);
    }
}

/* The first timeline makes one change, or none, and the second another. */
START_TEST(a_rewind_undoes_changes_and_breaks) {
    rtk_id hinge = 0;
    rtk_world *world = busy_rig(&hinge);
    rtk_world *straight = copy_of(world);
    uint64_t frame = rtk_world_frame(world);
    run_marked(world, 1);
    change_joints(world, hinge, _i / 4);
    run_marked(world, 60);

    assert_ok(rtk_world_rewind(world, frame));
    ck_assert(!rtk_worlds_differ(world, straight, NULL));
    rtk_world *both[] = {world, straight};
    for (int i = 0; i < 2; i++) {
        run_marked(both[i], 1);
        change_joints(both[i], hinge, _i % 4);
        run_marked(both[i], 60);
    }
    ck_assert_uint_eq(rtk_world_hash(world), rtk_world_hash_from_scratch(straight));
    rtk_world_destroy(straight);
    rtk_world_destroy(world);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_definition_read_back_makes_the_same_joint);
    tcase_add_test(tests, joints_take_their_owners_ids_and_are_listed_in_order);
    tcase_add_loop_test(tests, placing_puts_the_frames_on_the_point_and_the_axis, 0, 5);
    tcase_add_test(tests, a_bad_definition_is_refused_and_changes_nothing);
    tcase_add_test(tests, bad_placings_changes_and_ids_are_refused);
    tcase_add_test(tests, only_a_real_change_wakes_the_bodies);
    tcase_add_test(tests, destroying_a_body_removes_its_joints);
    tcase_add_test(tests, the_description_covers_the_record);
    tcase_add_test(tests, a_restored_world_goes_on_with_the_same_bits);
    tcase_add_test(tests, a_difference_names_the_joint_and_the_field);
    tcase_add_loop_test(tests, a_rewind_undoes_changes_and_breaks, 0, 16);
}
