/* The broad phase's lists, against a test of every pair of leaves. */
#include <retick/history.h>
#include <retick/random.h>

#include "engine/step/neighbours.h"
#include "tests/support/suite.h"

enum {
    BALLS = 60,
    ROOM = RTK_INT(3), /* half the width of the cube in which they are put */
    FRAMES = 400,
    DEEPEST_REWIND = 6,
};

static rtk_random dice;

static rtk_vec3 any_vector(fix16_t range) {
    rtk_vec3 v;
    v.x = rtk_random_between(&dice, -range, range);
    v.y = rtk_random_between(&dice, -range, range);
    v.z = rtk_random_between(&dice, -range, range);
    return v;
}

static void add_ball(rtk_world *world, rtk_id id) {
    rtk_body_def def = rtk_body_defaults();
    def.id = id;
    def.properties.gravity_scale = 0;
    def.pose.position = any_vector(ROOM);
    def.velocity = any_vector(id % 2 == 0 ? RTK_INT(3) : 0);
    rtk_shape_def ball = rtk_sphere(RTK_HALF);
    assert_ok(rtk_body_create(world, &def, &ball, 1, NULL));
}

static void disturb(rtk_world *world, rtk_id id) {
    rtk_body_properties properties;
    rtk_shape_def ball = rtk_sphere(RTK_HALF);
    assert_ok(rtk_body_get_properties(world, id, &properties));
    switch (rtk_random_below(&dice, 4)) {
    case 0:
        assert_ok(rtk_body_destroy(world, id));
        add_ball(world, id);
        break;
    case 1:
        properties.enabled = !properties.enabled;
        assert_ok(rtk_body_set_properties(world, id, &properties));
        break;
    case 2:
        ball.mask = rtk_random_below(&dice, 2) * ball.mask;
        assert_ok(rtk_body_set_shape(world, id, 0, &ball));
        break;
    default:
        assert_ok(rtk_body_teleport(world, id, (rtk_pose){any_vector(ROOM), {.w = RTK_ONE}}));
    }
}

/* Its leaf has not moved since the last pass began. */
static bool is_settled(const rtk_world *world, uint32_t slot) {
    const body_entry *entry = body_at(world, slot);
    return entry->placed && entry->collides && !bitset_has(&world->index.unpaired, slot);
}

static bool lists(const vicinity *around, uint32_t slot) {
    bool found = false;
    for (uint32_t i = 0; i < around->neighbours.count; i++) {
        found = found || around->neighbours.items[i] == slot;
    }
    return found;
}

/* Returns how many pairs overlap. */
static uint32_t check_lists(const rtk_world *world) {
    uint32_t pairs = 0;
    uint32_t missing = 0;
    for (uint32_t a = 0; a < world->index.bodies.count; a++) {
        for (uint32_t b = 0; b < world->index.bodies.count; b++) {
            if (a != b && is_settled(world, a) && is_settled(world, b) &&
                bounds_overlap(leaf_at(&world->index, a), leaf_at(&world->index, b))) {
                pairs++;
                missing += !lists(vicinity_at(world, a), b);
            }
        }
    }
    ck_assert_uint_eq(missing, 0);
    return pairs;
}

START_TEST(bodies_whose_leaves_overlap_list_each_other) {
    dice = rtk_random_stream((uint64_t)_i, 0);
    rtk_world_def def = rtk_world_defaults();
    rtk_world *world = NULL;
    assert_ok(rtk_world_create(&def, &world));
    for (rtk_id id = 1; id <= BALLS; id++) {
        add_ball(world, id);
    }
    uint32_t pairs = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        assert_ok(rtk_world_mark(world));
        if (rtk_world_frame(world) > DEEPEST_REWIND && rtk_random_below(&dice, 10) == 0) {
            uint64_t back = rtk_random_below(&dice, DEEPEST_REWIND);
            assert_ok(rtk_world_rewind(world, rtk_world_frame(world) - back));
        }
        disturb(world, 1 + rtk_random_below(&dice, BALLS));
        assert_ok(rtk_world_step(world));
        pairs += check_lists(world);
    }
    ck_assert_uint_gt(pairs, FRAMES);
    rtk_world_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, bodies_whose_leaves_overlap_list_each_other, 0, 4);
}
