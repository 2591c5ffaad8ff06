/* Bodies with more neighbours than a list holds, and more contacts than a record does. */
#include "tests/engine/lab.h"

enum {
    CROWD = 300,
    CONTACTS_PER_SHAPE = 64,
    FIRST_ID = 100,
};

static void add_ball(rtk_world *world, rtk_id id, rtk_body_type type, fix16_t radius,
                     rtk_vec3 position) {
    rtk_body_def def = rtk_body_defaults();
    def.id = id;
    def.properties.type = type;
    def.pose.position = position;
    rtk_shape_def shape = rtk_sphere(radius);
    assert_ok(rtk_body_create(world, &def, &shape, 1, NULL));
}

/* The stride is prime to CROWD, and decides only which slot each body gets. */
static rtk_world *crowded_world(uint32_t stride) {
    rtk_world *world = world_from(FLOOR);
    for (uint32_t i = 0; i < CROWD; i++) {
        int32_t n = (int32_t)(i * stride % CROWD);
        rtk_vec3 position = {RTK_MILLI(90) * (n % 7), RTK_HALF, RTK_MILLI(60) * (n % 11)};
        add_ball(world, FIRST_ID + (rtk_id)n, RTK_BODY_DYNAMIC, RTK_HALF + n % 3, position);
    }
    return world;
}

START_TEST(the_order_of_creation_does_not_change_a_crowd) {
    rtk_world *in_order = crowded_world(1);
    rtk_world *shuffled = crowded_world(77);
    for (int frame = 0; frame < 6; frame++) {
        run(in_order, 1);
        run(shuffled, 1);
        ck_assert_uint_eq(rtk_world_hash(shuffled), rtk_world_hash(in_order));
    }
    finish(in_order);
    finish(shuffled);
}
END_TEST

static bool touches(const rtk_world *world, rtk_id id, rtk_id other) {
    rtk_contact contacts[CONTACTS_PER_SHAPE];
    uint32_t count = 0;
    assert_ok(rtk_body_contacts(world, id, contacts, CONTACTS_PER_SHAPE, &count));
    ck_assert_uint_le(count, CONTACTS_PER_SHAPE);
    bool found = false;
    for (uint32_t i = 0; i < count; i++) {
        found = found || contacts[i].other.body == other;
    }
    return found;
}

/* Both lie on the side from which nothing else pushes, and have the last ids. */
START_TEST(a_wall_and_a_deep_contact_displace_any_number_of_shallow_ones) {
    const rtk_id deep = FIRST_ID + CROWD;
    const rtk_id wall = deep + 1;
    rtk_world *world = world_from(NO_GRAVITY "sphere radius=0.25");
    for (rtk_id id = FIRST_ID; id < deep; id++) {
        add_ball(world, id, RTK_BODY_DYNAMIC, RTK_HALF, (rtk_vec3){RTK_MILLI(749), 0, 0});
    }
    add_ball(world, deep, RTK_BODY_DYNAMIC, RTK_HALF, (rtk_vec3){RTK_MILLI(-600), 0, 0});
    add_ball(world, wall, RTK_BODY_STATIC, RTK_HALF, (rtk_vec3){0, RTK_MILLI(-700), 0});
    run(world, 1);
    ck_assert(touches(world, 1, deep));
    ck_assert(touches(world, 1, wall));
    finish(world);
}
END_TEST

START_TEST(a_wall_displaces_any_number_of_deep_contacts) {
    const rtk_id wall = FIRST_ID + CROWD;
    rtk_world *world = world_from(NO_GRAVITY "sphere radius=0.25");
    for (rtk_id id = FIRST_ID; id < wall; id++) {
        add_ball(world, id, RTK_BODY_DYNAMIC, RTK_HALF, (rtk_vec3){RTK_HALF, 0, 0});
    }
    add_ball(world, wall, RTK_BODY_STATIC, RTK_HALF, (rtk_vec3){0, RTK_MILLI(-700), 0});
    run(world, 1);
    ck_assert(touches(world, 1, wall));
    ck_assert(touches(world, 1, FIRST_ID));
    ck_assert(!touches(world, 1, wall - 1));
    finish(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_order_of_creation_does_not_change_a_crowd);
    tcase_add_test(tests, a_wall_and_a_deep_contact_displace_any_number_of_shallow_ones);
    tcase_add_test(tests, a_wall_displaces_any_number_of_deep_contacts);
}
