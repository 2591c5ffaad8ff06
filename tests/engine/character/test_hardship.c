/* Characters and sensors at the ends of their ranges, and when memory runs out. */
#include <retick/character.h>
#include <retick/draw.h>

#include "tests/engine/query/stage.h"

/* Refuses the allocation with that number, counting from 1. */
typedef struct miser {
    uint32_t calls;
    uint32_t refused;
} miser;

static void *allocate(void *user, size_t size) {
    miser *budget = user;
    return ++budget->calls == budget->refused ? NULL : malloc(size);
}

static void release(void *user, void *memory) {
    (void)user;
    free(memory);
}

/* Twenty characters walk through a row of sensors. */
static rtk_world *make_parade(miser *budget) {
    rtk_world_def world_def = rtk_world_defaults();
    world_def.allocator = (rtk_allocator){allocate, release, budget};
    rtk_world *world = NULL;
    assert_ok(rtk_world_create(&world_def, &world));
    add_ground(world);
    rtk_shape_def gate = rtk_box(xyz(0.25, 2, 20));
    gate.sensor = true;
    for (int i = 0; i < 20; i++) {
        add_at(world, RTK_BODY_STATIC, gate, xyz(2 * i, 0, 0));
        rtk_character_def def = rtk_character_defaults();
        def.body.pose.position = xyz(0, 0.9, i);
        rtk_id id = 0;
        assert_ok(rtk_character_create(world, &def, &id));
        assert_ok(rtk_character_walk(world, id, xyz(6, 0, 0)));
    }
    return world;
}

/* Returns a digest of the states and the number of events, trying again where a step fails. */
static uint64_t march(rtk_world *world, int frames) {
    uint64_t digest = 0;
    for (int frame = 0; frame < frames; frame++) {
        uint64_t before = rtk_world_hash(world);
        if (rtk_world_step(world) != RTK_OK) {
            ck_assert_uint_eq(rtk_world_hash_from_scratch(world), before);
            play(world, 1);
        }
        uint32_t events = 0;
        rtk_world_events(world, &events);
        digest = digest * 31 + rtk_world_hash(world) + events;
    }
    return digest;
}

START_TEST(a_step_that_runs_out_of_memory_can_be_taken_again) {
    miser budget = {0};
    rtk_world *world = make_parade(&budget);
    uint32_t first = budget.calls + 1;
    uint64_t expected = march(world, 30);
    uint32_t last = budget.calls;
    rtk_world_destroy(world);
    ck_assert_uint_gt(last, first);
    for (uint32_t refused = first; refused <= last; refused++) {
        budget = (miser){0, refused};
        world = make_parade(&budget);
        ck_assert_uint_eq(march(world, 30), expected);
        rtk_world_destroy(world);
    }
}
END_TEST

static void march_there_and_back(rtk_world *world) {
    rtk_id ids[41];
    uint32_t count = rtk_world_bodies(world, ids, 41);
    for (int pace = 6; pace >= -6; pace -= 12) {
        for (uint32_t i = 0; i < count; i++) {
            if (rtk_character_exists(world, ids[i])) {
                assert_ok(rtk_character_walk(world, ids[i], xyz(pace, 0, 0)));
            }
        }
        play(world, 100);
    }
}

START_TEST(steady_steps_and_queries_allocate_nothing) {
    miser budget = {0};
    rtk_world *world = make_parade(&budget);
    march_there_and_back(world);
    uint32_t calls = budget.calls;
    march_there_and_back(world);
    rtk_geometry all = rtk_sphere(RTK_INT(100)).geometry;
    uint32_t count = 0;
    assert_ok(rtk_world_overlap(world, &all, rtk_pose_identity(), NULL, NULL, 0, &count));
    ck_assert_uint_eq(count, 21);
    ck_assert_uint_eq(budget.calls, calls);

    budget.refused = calls + 1;
    rtk_drawer drawer = rtk_drawer_defaults();
    ck_assert_int_eq(rtk_world_draw(world, &drawer), RTK_NO_MEMORY);
    rtk_world_destroy(world);
}
END_TEST

/* Either end of the range, or a value spread evenly over its orders of magnitude. */
static fix16_t extreme(rtk_random *dice, fix16_t low, fix16_t high) {
    uint32_t choice = rtk_random_below(dice, 20);
    return choice == 19 ? low : low + ((high - low) >> choice);
}

static rtk_vec3 extreme_vector(rtk_random *dice, fix16_t longest) {
    rtk_vec3 direction = rtk_random_direction(dice);
    return rtk_vec3_scale(direction, extreme(dice, 0, longest));
}

static void add_extreme_obstacle(rtk_world *world, rtk_random *dice, rtk_vec3 origin) {
    rtk_body_def def = rtk_body_defaults();
    def.properties.type = (rtk_body_type)rtk_random_below(dice, 3);
    fix16_t largest = RTK_INT(def.properties.type == RTK_BODY_STATIC ? 16000 : 50);
    fix16_t size = extreme(dice, RTK_MILLI(5), largest);
    rtk_shape_def shapes[3] = {rtk_sphere(size), rtk_capsule(size, size),
                               rtk_box(rtk_vec3_make(size, size, size))};
    def.pose.position = origin;
    def.pose.position.y -= size;
    def.pose.rotation = rtk_quat_from_axis_angle(xyz(1, 0, 1), extreme(dice, 0, RTK_PI));
    rtk_id id = 0;
    assert_ok(rtk_body_create(world, &def, &shapes[rtk_random_below(dice, 3)], 1, &id));
    rtk_vec3 velocity = extreme_vector(dice, RTK_INT(239));
    /* Refused for a static body and for too fast a spin, which is as good. */
    rtk_body_set_velocity(world, id, velocity, extreme_vector(dice, RTK_INT(1000)));
}

static rtk_id add_extreme_character(rtk_world *world, rtk_random *dice, rtk_vec3 origin) {
    rtk_character_def def = rtk_character_defaults();
    def.shape.geometry.radius = extreme(dice, RTK_MILLI(5), RTK_INT(25));
    def.shape.geometry.half_height = extreme(dice, 0, RTK_INT(25));
    def.body.pose.position = origin;
    def.body.pose.position.y += def.shape.geometry.radius + def.shape.geometry.half_height;
    def.body.properties.gravity_scale = extreme(dice, 0, RTK_INT(100));
    def.settings.max_slope = RTK_DEGREES(80) - extreme(dice, 0, RTK_DEGREES(80));
    def.settings.step_height = extreme(dice, 0, RTK_INT(10));
    def.settings.acceleration = extreme(dice, 0, RTK_INT(1000));
    def.settings.air_acceleration = extreme(dice, 0, RTK_INT(1000));
    rtk_id id = 0;
    assert_ok(rtk_character_create(world, &def, &id));
    return id;
}

START_TEST(extreme_characters_leave_a_valid_world) {
    for (uint64_t seed = 0; seed < (long_tests() ? 20000U : 300U); seed++) {
        rtk_random dice = rtk_random_stream(seed, 0);
        rtk_world *world = empty_stage();
        rtk_world_settings settings = rtk_world_get_settings(world);
        settings.hz = (uint32_t)rtk_random_between(&dice, 10, 240);
        settings.gravity.y = -extreme(&dice, 0, RTK_INT(1000));
        assert_ok(rtk_world_set_settings(world, &settings));
        rtk_vec3 origin = seed % 4 == 0 ? xyz(31999, 0, -31999) : xyz(0, 0, 0);
        add_extreme_obstacle(world, &dice, origin);
        add_extreme_obstacle(world, &dice, origin);
        rtk_id id = add_extreme_character(world, &dice, origin);
        for (int round = 0; round < 4; round++) {
            assert_ok(rtk_character_walk(world, id, extreme_vector(&dice, RTK_INT(239))));
            play(world, 5);
            assert_ok(
                rtk_character_jump(world, id, round == 2 ? extreme(&dice, 0, RTK_INT(240)) : 0));
            rtk_error error;
            ck_assert_msg(rtk_world_validate(world, &error) == RTK_OK, "seed %u: %s",
                          (unsigned)seed, error.message);
        }
        rtk_world_destroy(world);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_step_that_runs_out_of_memory_can_be_taken_again);
    tcase_add_test(tests, steady_steps_and_queries_allocate_nothing);
    tcase_add_test(tests, extreme_characters_leave_a_valid_world);
}
