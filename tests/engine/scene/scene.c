/* What a scene's keys mean, how a game looks things up, and filling worlds. */
#include <stdlib.h>

#include <retick/character.h>
#include <retick/ragdoll.h>

#include "tests/engine/scene/reading.h"

#define assert_vec3(v, want_x, want_y, want_z)                                                     \
    ck_assert_msg((v).x == (want_x) && (v).y == (want_y) && (v).z == (want_z),                     \
                  #v " is %d, %d, %d", (v).x, (v).y, (v).z)

START_TEST(a_scene_equals_the_same_calls) {
    rtk_world_def def = rtk_world_defaults();
    def.settings.gravity = rtk_vec3_make(RTK_ONE, 0, 0);
    def.settings.hz = 30;
    def.settings.seed = UINT64_MAX;
    def.settings.continuous = false;
    rtk_body_def body = rtk_body_defaults();
    body.pose.position.z = RTK_INT(-3);
    body.velocity.x = RTK_INT(2);
    body.spin.y = RTK_PI;
    body.properties.mass = RTK_WIDE_INT(100000);
    body.properties.linear_damping = RTK_HALF;
    body.properties.angular_damping = RTK_ONE;
    body.properties.gravity_scale = RTK_INT(2);
    body.properties.locks = RTK_LOCK_Y | RTK_LOCK_SPIN_X;
    body.properties.tag = 255;
    body.properties.can_sleep = false;
    rtk_shape_def shape = rtk_capsule(RTK_HALF, RTK_INT(2));
    shape.friction = RTK_MILLI(100);
    shape.restitution = RTK_MILLI(200);
    shape.rolling_resistance = RTK_MILLI(300);
    shape.layers = 0x80000002;
    shape.mask = 0;
    shape.tag = 7;
    rtk_world *world = NULL;
    assert_ok(rtk_world_create(&def, &world));
    assert_ok(rtk_body_create(world, &body, &shape, 1, NULL));

    rtk_world *read = into_world(read_text(
        "world gravity=1,0,0 hz=30 seed=18446744073709551615 continuous=off\n"
        "capsule radius=.5 half_height=2 pos=0,0,-3 vel=2,0,0 spin=0,180deg,0 mass=1e5 "
        "linear_damping=.5 angular_damping=1 gravity_scale=2 lock=y,spin_x tag=0xff can_sleep=no "
        "friction=.1 restitution=.2 rolling_resistance=.3 layers=1,31 mask=none shape_tag=7"));
    rtk_difference difference;
    ck_assert_msg(!rtk_worlds_differ(world, read, &difference), "%s", difference.message);
    rtk_world_destroy(world);
    rtk_world_destroy(read);
}
END_TEST

START_TEST(further_shapes_take_the_material_and_densities_give_the_mass) {
    rtk_world *world = into_world(read_text("body friction=0.25\n"
                                            "shape box half=.5,.5,.5 pos=0,1,0 density=10\n"
                                            "shape box half=.5,.5,.5 density=30 friction=1\n"
                                            "shape sphere radius=2 sensor=on\n"));
    rtk_wide mass = 0;
    rtk_body_properties properties;
    rtk_shape_def shape;
    assert_ok(rtk_body_get_mass(world, 1, &mass));
    assert_ok(rtk_body_get_properties(world, 1, &properties));
    ck_assert_int_le(llabs(mass - RTK_WIDE_INT(40)), 16);
    ck_assert_int_le(abs(properties.inertia.center.y - RTK_MILLI(250)), 2);
    assert_ok(rtk_body_get_shape(world, 1, 0, &shape));
    ck_assert_int_eq(shape.friction, RTK_MILLI(250));
    assert_vec3(shape.pose.position, 0, RTK_ONE, 0);
    assert_ok(rtk_body_get_shape(world, 1, 2, &shape));
    ck_assert(shape.sensor && shape.geometry.kind == RTK_SHAPE_SPHERE);
    rtk_world_destroy(world);
}
END_TEST

START_TEST(inertia_can_be_given) {
    rtk_world *world = into_world(read_text("sphere radius=1 center=0,-.5,0 gyration=.5,.75,1"));
    rtk_body_properties properties;
    assert_ok(rtk_body_get_properties(world, 1, &properties));
    assert_vec3(properties.inertia.center, 0, -RTK_HALF, 0);
    assert_vec3(properties.inertia.radii, RTK_HALF, RTK_MILLI(750), RTK_ONE);
    rtk_world_destroy(world);
}
END_TEST

static const char jointed[] =
    "body name=post type=static\n"
    "sphere radius=1 name=bob pos=3,4,0 player=2 drive=50\n"
    "joint hinge name=axle a=post b=BOB anchor=0,1,0 axis=0,0,1 limit=-90deg,45deg "
    "motor_speed=2 motor_force=1e6 break_force=9 collide=on\n"
    "joint distance a=0 b=1\n"
    "joint distance a=0 b=1 limit=0,6\n"
    "joint distance a=0 b=1 spring_hz=2 game.note=x\n"
    "character pos=9,0,0 max_slope=30deg radius=0.25\n";

START_TEST(joints_are_placed_in_the_world_and_numbered_after_the_bodies) {
    rtk_scene *scene = read_text(jointed);
    ck_assert_uint_eq(rtk_scene_find(scene, "axle")->id, 4);
    rtk_world *world = into_world(scene);
    rtk_joint_def def;
    assert_ok(rtk_joint_get(world, 4, &def));
    ck_assert(def.kind == RTK_JOINT_HINGE && def.body_a == 1 && def.body_b == 2 && def.collide);
    assert_vec3(def.frame_b.position, RTK_INT(-3), RTK_INT(-3), 0);
    ck_assert(def.limit.enabled && def.limit.lower == -RTK_HALF_PI &&
              def.limit.upper == RTK_DEGREES(45));
    ck_assert(def.motor.speed == RTK_INT(2) && def.motor.max_force == RTK_WIDE_INT(1000000));
    assert_ok(rtk_joint_get(world, 5, &def));
    ck_assert(def.limit.enabled && def.limit.lower == RTK_INT(5) && def.limit.upper == RTK_INT(5));
    assert_ok(rtk_joint_get(world, 6, &def));
    ck_assert(def.limit.enabled && def.limit.lower == 0 && def.limit.upper == RTK_INT(6));
    assert_ok(rtk_joint_get(world, 7, &def));
    ck_assert(!def.limit.enabled && def.spring.hertz == RTK_INT(2) &&
              def.spring.rest == RTK_INT(5));
    ck_assert_uint_eq(rtk_world_next_id(world, RTK_NO_SEAT), 8);
    rtk_world_destroy(world);
}
END_TEST

START_TEST(a_player_owns_its_body_and_a_character_keeps_its_defaults) {
    rtk_world *world = into_world(read_text(jointed));
    rtk_body_properties properties;
    rtk_character_settings settings;
    assert_ok(rtk_body_get_properties(world, 2, &properties));
    ck_assert_int_eq(properties.owner, 2);
    assert_ok(rtk_character_get_settings(world, 3, &settings));
    ck_assert_int_eq(settings.max_slope, RTK_DEGREES(30));
    ck_assert_int_eq(settings.step_height, rtk_character_defaults().settings.step_height);
    rtk_world_destroy(world);
}
END_TEST

START_TEST(markers_and_properties_are_found_and_are_in_no_world) {
    rtk_scene *scene =
        read_text("sphere radius=1\n"
                  "marker name=\"Red Spawn\" pos=1,2,3 game.title=\"No. #1\" game.tint = 1, .5,0");
    const rtk_scene_item *spawn = rtk_scene_find(scene, "red spawn");
    ck_assert(spawn != NULL && spawn->kind == RTK_SCENE_MARKER && spawn->line == 2 &&
              spawn->id == 0);
    ck_assert_ptr_null(rtk_scene_find(scene, "red"));
    ck_assert_ptr_null(rtk_scene_find(scene, ""));
    assert_vec3(spawn->pose.position, RTK_INT(1), RTK_INT(2), RTK_INT(3));
    ck_assert_str_eq(rtk_scene_text(spawn, "Game.Title"), "No. #1");

    fix16_t tint[3] = {0};
    rtk_error error;
    assert_ok(rtk_scene_numbers(scene, spawn, "game.tint", tint, 3, &error));
    ck_assert_int_eq(rtk_scene_numbers(scene, spawn, "game.size", tint, 3, &error), RTK_NOT_FOUND);
    ck_assert_int_eq(rtk_scene_numbers(scene, spawn, "game.title", tint, 1, &error), RTK_BAD_SCENE);
    ck_assert_uint_eq(error.line, 2);
    ck_assert(tint[0] == RTK_ONE && tint[1] == RTK_HALF && tint[2] == 0);
    ck_assert_uint_eq(into_hash(scene), into_hash(read_text("sphere radius=1")));
}
END_TEST

START_TEST(a_game_can_have_its_own_keys_checked) {
    static const char *const known[] = {"game.team", "game.points"};
    rtk_scene *scene = read_text("marker game.team=1 editor.hidden=on\nmarker game.pionts=2");
    rtk_error error;
    assert_ok(rtk_scene_check_keys(scene, "game.t", known, 2, &error));
    ck_assert_int_eq(rtk_scene_check_keys(scene, "game.", known, 2, &error), RTK_BAD_SCENE);
    ck_assert_str_eq(error.message,
                     "test.scene:2: unknown key 'game.pionts'; did you mean 'game.points'?");
    rtk_scene_destroy(scene);
}
END_TEST

START_TEST(a_scene_fills_a_world_again_under_new_ids) {
    rtk_scene *scene = read_text(jointed);
    rtk_world *world = NULL;
    rtk_id offset = 0;
    rtk_joint_def def;
    assert_ok(rtk_scene_create_world(scene, NULL, &world));
    assert_ok(rtk_scene_fill(scene, world, &offset));
    ck_assert_uint_eq(rtk_world_bodies(world, NULL, 0), 6);
    assert_ok(rtk_joint_get(world, rtk_scene_find(scene, "axle")->id + offset, &def));
    ck_assert_uint_eq(def.body_b, rtk_scene_find(scene, "bob")->id + 7);
    rtk_world_destroy(world);
    rtk_scene_destroy(scene);
}
END_TEST

#define SLEEPERS "sphere radius=1 asleep=on\nsphere radius=1 pos=3,0,0 asleep=on\n"

static const char *const sleepy_scenes[] = {
    SLEEPERS "joint hinge a=0 b=1",
    SLEEPERS "joint general a=0 b=1 lock=all\naxis x limit=0,1",
    SLEEPERS "ignore a=0 b=1",
    SLEEPERS "box half=9,1,9 pos=0,-2,0 type=static material=1",
    "box half=1,1,1 asleep=on dominance=1 surface_velocity=1,0,0",
    "ragdoll asleep=on muscle_hz=5 material=1",
    "character asleep=on up=1,0,0",
    "character asleep=on\nshape sphere radius=0.1",
    "vehicle asleep=on brake=1",
};

START_TEST(a_body_starts_asleep_whatever_else_is_said_of_it) {
    rtk_world *world = into_world(read_text(sleepy_scenes[_i]));
    assert_ok(rtk_world_validate(world, NULL));
    assert_ok(rtk_world_step(world));
    for (rtk_id id = 1; id <= rtk_world_bodies(world, NULL, 0); id++) {
        rtk_body_state state;
        assert_ok(rtk_body_get_state(world, id, &state));
        ck_assert_msg(state.asleep, "body %d is awake", (int)id);
    }
    rtk_world_destroy(world);
}
END_TEST

START_TEST(a_fill_that_does_not_fit_changes_nothing) {
    rtk_scene *scene = read_text(jointed);
    rtk_world *world = into_world(read_text("world max_bodies=3\nsphere radius=1 asleep=on"));
    uint64_t hash = rtk_world_hash(world);
    ck_assert_int_eq(rtk_scene_fill(scene, world, NULL), RTK_LIMIT_REACHED);
    ck_assert_uint_eq(rtk_world_hash(world), hash);
    assert_ok(rtk_world_validate(world, NULL));
    rtk_world_destroy(world);
    rtk_scene_destroy(scene);
}
END_TEST

typedef struct ration {
    int until_failure; /* the allocation that takes this to zero fails, and no other */
    int live;
} ration;

static void *allocate_rationed(void *user, size_t size) {
    ration *memory = user;
    if (--memory->until_failure == 0) {
        return NULL;
    }
    memory->live++;
    return malloc(size);
}

static void release_rationed(void *user, void *block) {
    ((ration *)user)->live -= block != NULL;
    free(block);
}

START_TEST(any_allocation_of_a_load_may_fail) {
    rtk_status status = RTK_NO_MEMORY;
    for (int failing = 1; status != RTK_OK; failing++) {
        ration memory = {failing, 0};
        rtk_allocator allocator = {allocate_rationed, release_rationed, &memory};
        rtk_scene *scene = NULL;
        status = rtk_scene_load(source_path("tests/engine/scene/corpus/everything.scene"),
                                &allocator, &scene, NULL);
        ck_assert_int_eq(status, memory.until_failure > 0 ? RTK_OK : RTK_NO_MEMORY);
        rtk_scene_destroy(scene);
        ck_assert_int_eq(memory.live, 0);
    }
}
END_TEST

START_TEST(any_allocation_of_a_fill_may_fail) {
    rtk_scene *scene = read_text(jointed);
    rtk_status status = RTK_NO_MEMORY;
    for (int failing = 1; status != RTK_OK; failing++) {
        ration memory = {0};
        rtk_world_def def = rtk_world_defaults();
        def.allocator = (rtk_allocator){allocate_rationed, release_rationed, &memory};
        rtk_world *world = NULL;
        assert_ok(rtk_world_create(&def, &world));
        uint64_t empty = rtk_world_hash(world);
        memory.until_failure = failing;
        status = rtk_scene_fill(scene, world, NULL);
        ck_assert(status == RTK_OK || (status == RTK_NO_MEMORY && rtk_world_hash(world) == empty));
        rtk_world_destroy(world);
        ck_assert_int_eq(memory.live, 0);
    }
    rtk_scene_destroy(scene);
}
END_TEST

static void assert_points_along(rtk_quat rotation, rtk_vec3 axis, rtk_vec3 expected) {
    const rtk_wide rounding = 8;
    ck_assert_int_le(rtk_vec3_distance(rtk_quat_rotate(rotation, axis), expected), rounding);
}

static const rtk_vec3 x_axis = {RTK_ONE, 0, 0};
static const rtk_vec3 y_axis = {0, RTK_ONE, 0};
static const rtk_vec3 z_axis = {0, 0, RTK_ONE};

START_TEST(a_general_joint_takes_its_locks_and_the_axes_below_it) {
    rtk_scene *scene =
        read_text("body\nbody pos=1,0,0\n"
                  "joint general a=0 b=1 lock=all turn=0,0,1,90deg\n"
                  "axis swing_z name=lid limit=0,1 motor_force=2 spring_hz=3 spring_force=4\n"
                  "joint general a=0 b=1 lock=y\n"
                  "axis swing_z");
    ck_assert_uint_eq(rtk_scene_find(scene, "lid")->id, 3);
    rtk_world *world = into_world(scene);
    rtk_joint_def joint;
    assert_ok(rtk_joint_get(world, 3, &joint));
    assert_points_along(joint.frame_b.rotation, x_axis, y_axis);
    rtk_joint_axis axis;
    for (rtk_axis each = RTK_AXIS_X; each <= RTK_AXIS_SWING_Z; each++) {
        assert_ok(rtk_joint_get_axis(world, 4, each, &axis));
        ck_assert(axis.limit.enabled == (each == RTK_AXIS_Y));
        assert_ok(rtk_joint_get_axis(world, 3, each, &axis));
        ck_assert(axis.limit.enabled && (axis.limit.upper == 0) == (each != RTK_AXIS_SWING_Z));
    }
    ck_assert(axis.motor.max_force == RTK_INT(2) && axis.spring.hertz == RTK_INT(3) &&
              axis.max_spring_force == RTK_INT(4));
    rtk_world_destroy(world);
}
END_TEST

START_TEST(gears_targets_and_counted_turns_are_given_in_the_world) {
    rtk_world *world =
        into_world(read_text("body turn=1,2,3,1\nbody pos=1,0,0\n"
                             "joint gear a=0 b=1 axis=0,0,1 ratio=-2\n"
                             "joint gear a=0 b=1 axis=0,0,1 axis_b=0,1,0 ratio=0.5\n"
                             "joint ball a=0 b=1 axis=0,1,0 target=1,0,0,90deg spring_hz=1\n"
                             "joint hinge a=0 b=1 count_turns=on limit=0,720deg"));
    rtk_joint_def joints[4];
    for (rtk_id i = 0; i < 4; i++) {
        assert_ok(rtk_joint_get(world, 3 + i, &joints[i]));
    }
    ck_assert(joints[0].ratio == RTK_INT(-2) && rtk_vec3_length(joints[0].frame_a.position) == 0);
    assert_points_along(joints[0].frame_b.rotation, x_axis, z_axis);
    assert_points_along(joints[1].frame_b.rotation, x_axis, y_axis);
    assert_points_along(rtk_quat_mul(joints[2].frame_b.rotation, joints[2].target), x_axis, z_axis);
    ck_assert(joints[3].count_turns && joints[3].limit.upper == RTK_DEGREES(720));
    rtk_world_destroy(world);
}
END_TEST

START_TEST(ragdolls_follow_the_joints_and_their_bones_can_be_joined) {
    rtk_scene *scene = read_text("ragdoll name=ann friction=0.25\n"
                                 "body name=hook\n"
                                 "ragdoll name=mr.bo height=1 mass=10 pos=5,0,0\n"
                                 "joint ball a=0 b=Mr.Bo.Head\n"
                                 "joint distance a=ann.left_foot b=mr.bo.pelvis");
    rtk_world *world = NULL;
    rtk_id offset = 0;
    assert_ok(rtk_scene_create_world(scene, NULL, &world));
    assert_ok(rtk_scene_fill(scene, world, &offset));
    ck_assert_uint_eq(offset, 3 + 2 * (2 * RTK_HUMANOID_BONES - 1));
    ck_assert_int_eq(rtk_scene_find(scene, "ann")->kind, RTK_SCENE_RAGDOLL);
    ck_assert_uint_eq(rtk_scene_find(scene, "ann")->id, 4);
    rtk_ragdoll bo = {rtk_scene_find(scene, "mr.bo")->id + offset, RTK_HUMANOID_BONES};

    rtk_joint_def joint;
    assert_ok(rtk_joint_get(world, 2 + offset, &joint));
    ck_assert(joint.body_a == 1 + offset && joint.body_b == rtk_ragdoll_body(bo, RTK_BONE_HEAD));
    ck_assert_int_eq(rtk_vec3_length(joint.frame_b.position), 0);
    assert_ok(rtk_joint_get(world, 3, &joint));
    rtk_shape_def shape;
    assert_ok(rtk_body_get_shape(world, joint.body_a, 0, &shape));
    ck_assert(shape.geometry.kind == RTK_SHAPE_BOX && shape.friction == RTK_ONE / 4);
    rtk_world_destroy(world);
    rtk_scene_destroy(scene);
}
END_TEST

START_TEST(a_missing_file_is_named) {
    rtk_scene *scene = NULL;
    rtk_error error;
    ck_assert_int_eq(rtk_scene_load("no-such.scene", NULL, &scene, &error), RTK_IO_FAILED);
    ck_assert_ptr_eq(strstr(error.message, "no-such.scene: "), error.message);
    ck_assert_int_eq(rtk_scene_load(NULL, NULL, &scene, NULL), RTK_BAD_ARGUMENT);
    ck_assert_int_eq(rtk_scene_parse("body", 4, NULL, NULL, NULL, NULL), RTK_BAD_ARGUMENT);
}
END_TEST

START_TEST(a_game_can_object_to_an_item_or_to_the_whole_scene) {
    rtk_scene *scene = read_text("sphere radius=1\n\nsphere radius=2 name=big");
    uint32_t count = 0;
    const rtk_scene_item *items = rtk_scene_items(scene, &count);
    ck_assert(count == 2 && &items[1] == rtk_scene_find(scene, "big"));
    rtk_error error;
    ck_assert_int_eq(rtk_scene_reject(scene, &items[1], "too big", &error), RTK_BAD_SCENE);
    ck_assert_str_eq(error.message, "test.scene:3: too big");
    rtk_scene_reject(scene, rtk_scene_find(scene, "goal"), "there is no goal", &error);
    ck_assert_str_eq(error.message, "test.scene: there is no goal");
    rtk_scene_destroy(scene);
}
END_TEST

START_TEST(a_bad_argument_fills_in_the_error_too) {
    rtk_scene *scene = read_text("sphere radius=1");
    rtk_error errors[2] = {0};
    fix16_t value = 0;
    rtk_scene_numbers(scene, NULL, "game.size", &value, 0, &errors[0]);
    rtk_scene_check_keys(scene, NULL, NULL, 0, &errors[1]);
    for (int i = 0; i < LENGTH_OF(errors); i++) {
        ck_assert_int_eq(errors[i].status, RTK_BAD_ARGUMENT);
        ck_assert_str_eq(errors[i].message, rtk_status_message(RTK_BAD_ARGUMENT));
    }
    rtk_scene_destroy(scene);
}
END_TEST

void add_tests(TCase *tests) {
    add_text_tests(tests);
    tcase_add_test(tests, a_scene_equals_the_same_calls);
    tcase_add_test(tests, further_shapes_take_the_material_and_densities_give_the_mass);
    tcase_add_test(tests, inertia_can_be_given);
    tcase_add_test(tests, joints_are_placed_in_the_world_and_numbered_after_the_bodies);
    tcase_add_test(tests, a_player_owns_its_body_and_a_character_keeps_its_defaults);
    tcase_add_test(tests, markers_and_properties_are_found_and_are_in_no_world);
    tcase_add_test(tests, a_game_can_have_its_own_keys_checked);
    tcase_add_test(tests, a_scene_fills_a_world_again_under_new_ids);
    tcase_add_loop_test(tests, a_body_starts_asleep_whatever_else_is_said_of_it, 0,
                        sizeof sleepy_scenes / sizeof sleepy_scenes[0]);
    tcase_add_test(tests, a_fill_that_does_not_fit_changes_nothing);
    tcase_add_test(tests, any_allocation_of_a_load_may_fail);
    tcase_add_test(tests, any_allocation_of_a_fill_may_fail);
    tcase_add_test(tests, a_general_joint_takes_its_locks_and_the_axes_below_it);
    tcase_add_test(tests, gears_targets_and_counted_turns_are_given_in_the_world);
    tcase_add_test(tests, ragdolls_follow_the_joints_and_their_bones_can_be_joined);
    tcase_add_test(tests, a_missing_file_is_named);
    tcase_add_test(tests, a_game_can_object_to_an_item_or_to_the_whole_scene);
    tcase_add_test(tests, a_bad_argument_fills_in_the_error_too);
}
