/* Events, contacts, sleep and movers. */
#include "tests/engine/lab.h"

#define CRATE "box half=0.5,0.5,0.5 "

static uint32_t count_over(rtk_world *world, int frames, rtk_event_kind kind, rtk_event *last) {
    uint32_t count = 0;
    for (int frame = 0; frame < frames; frame++) {
        run(world, 1);
        count += count_events(world, kind, last);
    }
    return count;
}

START_TEST(a_hit_tells_where_how_fast_and_how_hard) {
    rtk_world *world =
        world_from("world gravity=0,0,0 hz=%d\n"
                   "box half=9,1,9 pos=0,-1,0 type=static tag=11\n"
                   "sphere radius=0.5 pos=0,4.5,0 vel=3,-40,0 mass=2 restitution=0.5 tag=22",
                   30 * _i);
    rtk_event hit;
    ck_assert_uint_eq(count_over(world, 20, RTK_EVENT_HIT, &hit), 1);
    ck_assert(hit.a.body == 1 && hit.a.body_tag == 11 && hit.b.body == 2 && hit.b.body_tag == 22);
    ck_assert_int_eq(hit.normal.y, RTK_ONE);
    assert_near(rtk_fix16_to_double(hit.point.x), 0.3, 0.01);
    assert_near(rtk_fix16_to_double(hit.point.y), 0, 0.01);
    assert_near(rtk_fix16_to_double(hit.speed), 40, 0.01);
    assert_near(rtk_wide_to_double(hit.impulse), 2 * 40 * 1.5, 0.1);
    finish(world);
}
END_TEST

START_TEST(begins_and_ends_alternate) {
    rtk_world *world =
        world_from("world hz=%d\n" FLOOR "sphere radius=0.5 pos=0,3,0 restitution=0.7", 10 * _i);
    int touching = 0;
    int begins = 0;
    for (int frame = 0; frame < 100 * _i; frame++) {
        run(world, 1);
        int began = (int)count_events(world, RTK_EVENT_CONTACT_BEGIN, NULL);
        ck_assert(began == 0 || touching == 0);
        begins += began;
        touching += began - (int)count_events(world, RTK_EVENT_CONTACT_END, NULL);
        ck_assert(touching == 0 || touching == 1);
    }
    ck_assert_int_ge(begins, 4);
    ck_assert_int_eq(touching, 1);
    finish(world);
}
END_TEST

START_TEST(a_resting_body_lists_its_contacts_and_their_forces) {
    rtk_world *world = world_from(FLOOR CRATE "pos=0,0.5,0 mass=2\n" CRATE "pos=0,1.5,0 mass=3");
    ck_assert_uint_eq(count_over(world, 120, RTK_EVENT_BODY_SLEPT, NULL), 2);
    rtk_contact contacts[2];
    uint32_t count = 0;
    assert_ok(rtk_body_contacts(world, 2, contacts, 1, &count));
    ck_assert_uint_eq(count, 2);
    ck_assert_uint_eq(contacts[0].other.body, 1);
    assert_ok(rtk_body_contacts(world, 2, contacts, 2, &count));
    ck_assert(contacts[0].normal.y > RTK_MILLI(999) && contacts[1].normal.y < -RTK_MILLI(999));
    assert_near(rtk_wide_to_double(contacts[0].force), 50, 0.5);
    assert_near(rtk_wide_to_double(contacts[1].force), 30, 0.5);
    assert_near(rtk_fix16_to_double(contacts[1].point.y), 1, 0.01);
    finish(world);
}
END_TEST

static void take_away(rtk_world *world, rtk_id id, int way) {
    rtk_body_properties properties;
    rtk_shape_def shape;
    assert_ok(rtk_body_get_properties(world, id, &properties));
    assert_ok(rtk_body_get_shape(world, id, 0, &shape));
    properties.enabled = false;
    shape.mask = 0;
    rtk_pose away = {{RTK_INT(9), RTK_INT(9), 0}, rtk_quat_identity()};
    assert_ok(way == 0   ? rtk_body_destroy(world, id)
              : way == 1 ? rtk_body_set_properties(world, id, &properties)
              : way == 2 ? rtk_body_set_shape(world, id, 0, &shape)
              : way == 3 ? rtk_body_remove_shape(world, id, 0)
                         : rtk_body_teleport(world, id, away));
}

START_TEST(taking_a_support_away_ends_its_contacts_and_wakes_its_load) {
    rtk_world *world =
        world_from(FLOOR CRATE "pos=0,0.5,0 tag=7\nbox half=0.4,0.4,0.4 pos=0,1.4,0");
    run(world, 120);
    ck_assert(state_of(world, 3).asleep);
    take_away(world, 2, _i);
    run(world, 1);
    rtk_event end;
    ck_assert_uint_eq(count_events(world, RTK_EVENT_CONTACT_END, &end), 2);
    ck_assert(end.a.body == 1 && end.b.body == 2 && end.b.body_tag == 7);
    ck_assert_uint_ge(count_events(world, RTK_EVENT_BODY_WOKE, NULL), 1);
    run(world, 60);
    assert_near(position_of(world, 3).y, 0.4, 0.01);
    finish(world);
}
END_TEST

START_TEST(a_touch_wakes_a_whole_island_and_no_other) {
    rtk_world *world =
        world_from(FLOOR CRATE "pos=0,0.5,0\n" CRATE "pos=0,1.5,0\n" CRATE "pos=5,0.5,0");
    run(world, 120);
    assert_ok(rtk_body_add_force(world, 4, wide_of(0, 0, 0)));
    assert_ok(rtk_body_add_impulse(world, 2, wide_of(0.1, 0, 0)));
    run(world, 1);
    ck_assert_uint_eq(count_events(world, RTK_EVENT_BODY_WOKE, NULL), 2);
    ck_assert(!state_of(world, 3).asleep && state_of(world, 4).asleep);
    finish(world);
}
END_TEST

START_TEST(a_body_that_leaves_the_world_is_stopped_and_reported) {
    rtk_world *world = world_from("sphere radius=1 pos=31990,0,0 vel=200,0,0");
    rtk_event left;
    ck_assert_uint_eq(count_over(world, 30, RTK_EVENT_BODY_LEFT, &left), 1);
    rtk_body_properties properties;
    assert_ok(rtk_body_get_properties(world, 1, &properties));
    ck_assert(left.a.body == 1 && !properties.enabled);
    assert_near(position_of(world, 1).x, RTK_WORLD_EXTENT, 1e-9);
    assert_near(length_of(velocity_of(world, 1)), 0, 1e-9);
    finish(world);
}
END_TEST

START_TEST(a_platform_wakes_and_carries_its_load_and_stops_at_its_target) {
    rtk_world *world = world_from("box half=3,0.5,3 type=kinematic\n" CRATE "pos=1,1,0");
    run(world, 120);
    ck_assert(state_of(world, 2).asleep);
    rtk_pose target = {{RTK_INT(2), RTK_ONE, 0},
                       rtk_quat_from_axis_angle((rtk_vec3){0, RTK_ONE, 0}, RTK_HALF_PI)};
    assert_ok(rtk_body_move_to(world, 1, target, 600));
    run(world, 720);
    assert_near(position_of(world, 1).x, 2, 1e-5);
    assert_near(rotate_by(world, 1, (triple){1, 0, 0}, false).z, -1, 1e-6);
    triple load = position_of(world, 2);
    ck_assert_double_lt(length_of((triple){load.x - 2, load.y - 2, load.z + 1}), 0.03);
    ck_assert(state_of(world, 1).asleep && state_of(world, 2).asleep);
    finish(world);
}
END_TEST

START_TEST(a_mover_pushes_what_is_in_its_way) {
    rtk_world *world = world_from(FLOOR CRATE "pos=0,0.5,0 mass=500\n" CRATE
                                              "pos=-3,0.5,0 vel=1,0,0 type=kinematic");
    run(world, 300);
    assert_near(position_of(world, 3).x, 2, 1e-5);
    assert_near(position_of(world, 2).x, 3, 0.02);
    finish(world);
}
END_TEST

static void set_mask(rtk_world *world, rtk_id id, uint32_t mask) {
    rtk_shape_def shape;
    assert_ok(rtk_body_get_shape(world, id, 0, &shape));
    shape.mask = mask;
    assert_ok(rtk_body_set_shape(world, id, 0, &shape));
}

START_TEST(layers_decide_what_collides) {
    rtk_world *world = world_from(FLOOR "sphere radius=0.5 pos=0,1,0\nsphere radius=0.5 pos=3,1,0");
    set_mask(world, 3, 2);
    run(world, 60);
    assert_near(position_of(world, 2).y, 0.5, 0.01);
    assert_near(position_of(world, 3).y, -4, 0.05);
    finish(world);
}
END_TEST

/* Neither body moves, so only the change itself can tell the broad phase. */
START_TEST(a_body_that_met_nothing_meets_its_neighbours_once_it_may) {
    const rtk_id ghost = 1 + (rtk_id)_i;
    rtk_world *world = world_from("world gravity=0,0,0\nsphere radius=0.5\n"
                                  "sphere radius=0.5 pos=0.9,0,0");
    set_mask(world, ghost, 0);
    run(world, 60);
    assert_near(position_of(world, 2).x - position_of(world, 1).x, 0.9, 0.001);
    set_mask(world, ghost, UINT32_MAX);
    run(world, 60);
    assert_near(position_of(world, 2).x - position_of(world, 1).x, 1, 0.002);
    finish(world);
}
END_TEST

START_TEST(a_raft_carries_more_bodies_than_any_cap) {
    rtk_world *world = world_from(FLOOR "box half=12,0.5,12 pos=0,0.5,0 mass=1000");
    for (int i = 0; i < 400; i++) {
        add_bodies(world, "sphere radius=0.4 pos=%d,1.4,%d", i % 20 - 10, i / 20 - 10);
    }
    run(world, 90);
    uint32_t count = 0;
    assert_ok(rtk_body_contacts(world, 2, NULL, 0, &count));
    ck_assert_uint_eq(count, 401);
    assert_near(position_of(world, 402).y, 1.4, 0.01);
    finish(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_hit_tells_where_how_fast_and_how_hard, 1, 3);
    tcase_add_loop_test(tests, begins_and_ends_alternate, 1, 7);
    tcase_add_test(tests, a_resting_body_lists_its_contacts_and_their_forces);
    tcase_add_loop_test(tests, taking_a_support_away_ends_its_contacts_and_wakes_its_load, 0, 5);
    tcase_add_test(tests, a_touch_wakes_a_whole_island_and_no_other);
    tcase_add_test(tests, a_body_that_leaves_the_world_is_stopped_and_reported);
    tcase_add_test(tests, a_platform_wakes_and_carries_its_load_and_stops_at_its_target);
    tcase_add_test(tests, a_mover_pushes_what_is_in_its_way);
    tcase_add_test(tests, layers_decide_what_collides);
    tcase_add_loop_test(tests, a_body_that_met_nothing_meets_its_neighbours_once_it_may, 0, 2);
    tcase_add_test(tests, a_raft_carries_more_bodies_than_any_cap);
}
