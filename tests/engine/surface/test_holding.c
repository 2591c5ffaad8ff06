/* A surface holds whatever comes from its front, and lets it come to rest. */
#include <math.h>

#include "ordeal.h"
#include "tests/support/suite.h"

static const point ORIGIN = {0, 0, 0};

static rtk_world *make_sheet(double gravity, double cell) {
    rtk_world *world = make_world(gravity);
    soup s = {0};
    add_grid(&s, (point){-20, 0, -20}, (point){20, 0, 20}, cell, NULL);
    add_level(world, &s);
    return world;
}

START_TEST(nothing_passes_a_sheet_from_the_front) {
    rtk_world *world = make_sheet(0, _i == 0 ? 40 : 0.4);
    dice d = {(uint64_t)_i};
    for (int number = 0; number < trial_count(10 * TRAVELLER_KINDS); number++) {
        double half = roll_size(&d, 0.01, 0.6);
        actor a = traveller((traveller_kind)(number % TRAVELLER_KINDS), half);
        double speed = roll_size(&d, 5, 230);
        a.place = (point){roll(&d, -1, 1), 3.1 * half + roll(&d, 0, 2) * speed / 60, 0};
        a.turn = point_add(ORIGIN, roll_direction(&d), roll(&d, 0, 3));
        a.spin = point_add(ORIGIN, roll_direction(&d), roll(&d, 0, 1) < 0.5 ? 0 : roll(&d, 0, 40));
        a.velocity = (point){speed * roll(&d, -0.25, 0.25), -speed, speed * roll(&d, -0.25, 0.25)};
        a.mass = 1;
        rtk_id id = add_actor(world, RTK_BODY_DYNAMIC, a);
        for (int frame = 0; frame < 12; frame++) {
            run_frames(world, 1);
            expect_within(place_of(world, id).y, half / 4, INFINITY, number);
        }
        assert_ok(rtk_body_destroy(world, id));
    }
    rtk_world_destroy(world);
}
END_TEST

START_TEST(a_body_passes_from_behind_and_lands_on_the_front) {
    rtk_world *world = make_sheet(10, 1);
    actor a = traveller((traveller_kind)_i, 0.25);
    a.place = (point){0.3, -2, 0.2};
    a.velocity.y = 10;
    rtk_id id = add_actor(world, RTK_BODY_DYNAMIC, a);
    run_frames(world, 60);
    expect_within(place_of(world, id).y, 2.9, 3.3, _i);
    run_frames(world, 180);
    expect_near(place_of(world, id).y, 0.25, 0.002, _i);
    expect(is_sleeping(world, id), "it is awake");
    rtk_world_destroy(world);
}
END_TEST

/* The floor and the wall are one mesh, so the ball has a contact with it before it is struck. */
START_TEST(a_ball_that_is_struck_does_not_pass_the_wall) {
    const point line[] = {{-20, 0, 0}, {1, 0, 0}, {1, 20, 0}};
    dice d = {10};
    for (int number = 0; number < trial_count(20); number++) {
        rtk_world *world = make_world(10);
        soup s = {0};
        add_profile(&s, line, 3, 20, 9);
        add_level(world, &s);
        actor target = traveller((traveller_kind)(number % TRAVELLER_KINDS), 0.1);
        target.place.x = roll(&d, 0, 0.7);
        target.shape.restitution = RTK_ONE / 2;
        rtk_id id = add_actor(world, RTK_BODY_DYNAMIC, target);
        double speed = roll_size(&d, 20, 150);
        add_actor(world, RTK_BODY_DYNAMIC,
                  (actor){ball(0.1), .place = {-1 - roll(&d, 0, speed / 60), 0.1, 0},
                          .velocity = {speed, 0, 0}, .mass = 20});
        for (int frame = 0; frame < 10; frame++) {
            run_frames(world, 1);
            expect_within(place_of(world, id).x, -INFINITY, 0.98, number);
            expect_within(place_of(world, id).y, 0.02, INFINITY, number);
        }
        rtk_world_destroy(world);
    }
}
END_TEST

/* A contact gives under a load of many times its body's weight. */
START_TEST(a_small_body_comes_up_again_from_under_a_heavy_load) {
    rtk_world *world = make_sheet(10, 1);
    actor small = traveller((traveller_kind)_i, 0.02);
    small.mass = 0.05;
    rtk_id id = add_actor(world, RTK_BODY_DYNAMIC, small);
    rtk_id load = add_actor(world, RTK_BODY_DYNAMIC,
                            (actor){brick(1, 0.5, 1), .place = {0, 0.54, 0}, .mass = 5000});
    run_frames(world, 120);
    assert_ok(rtk_body_destroy(world, load));
    run_frames(world, 120);
    expect_near(place_of(world, id).y, 0.02, 0.002, _i);
    rtk_world_destroy(world);
}
END_TEST

/* It is far wider than the triangles, so each alone would push it out sideways. */
START_TEST(a_body_that_is_placed_in_a_fine_mesh_rises_out) {
    rtk_world *world = make_world(10);
    soup s = {0};
    add_grid(&s, (point){-2, 0, -2}, (point){2, 0, 2}, 0.1, NULL);
    add_level(world, &s);
    actor a = traveller((traveller_kind)_i, 0.3);
    a.place = (point){0.013, 0.05, 0.027};
    rtk_id id = add_actor(world, RTK_BODY_DYNAMIC, a);
    run_frames(world, 120);
    expect_near(point_length(point_add(place_of(world, id), (point){0.013, 0.3, 0.027}, -1)), 0,
                0.01, _i);
    rtk_world_destroy(world);
}
END_TEST

/* The mesh is a plateau that ends at x = 0, with a cliff or an open edge. */
START_TEST(a_box_stays_on_a_ledge_just_while_its_centre_is_over_it) {
    const point line[] = {{-5, 0, 0}, {-0.3, 0, 0}, {0, 0, 0}, {0, -5, 0}};
    for (int side = -1; side <= 1; side += 2) {
        rtk_world *world = make_world(10);
        soup s = {0};
        add_profile(&s, line, 3 + _i % 2, 3, 13);
        add_level(world, &s);
        actor a = traveller(_i < 2 ? A_CRATE : A_NUT, 0.3);
        a.place.x = side * 0.03;
        a.turn.y = 0.4;
        rtk_id id = add_actor(world, RTK_BODY_DYNAMIC, a);
        run_frames(world, 180);
        expect(side < 0 ? is_sleeping(world, id) && place_of(world, id).y > 0.298
                        : place_of(world, id).y < -1,
               "on side %d it ends at a height of %f", side, place_of(world, id).y);
        rtk_world_destroy(world);
    }
}
END_TEST

/* Its centre is soon below the mesh, while its tail still slides over the edge. */
START_TEST(a_plank_tips_over_an_open_edge_as_over_a_box) {
    const point line[] = {{-5, 0, 0}, {-0.3, 0, 0}, {0, 0, 0}};
    rtk_world *worlds[2] = {make_world(10), make_world(10)};
    soup s = {0};
    add_profile(&s, line, 3, 3, 13);
    add_level(worlds[0], &s);
    add_actor(worlds[1], RTK_BODY_STATIC,
              (actor){brick(2.5, 0.005, 3), .place = {-2.5, -0.005, 0}});
    actor plank = {brick(1, 0.03, 0.4), .place = {0.1 + 0.2 * _i, 0.03, 0}};
    point spins[2];
    for (int i = 0; i < 2; i++) {
        rtk_id id = add_actor(worlds[i], RTK_BODY_DYNAMIC, plank);
        run_frames(worlds[i], 45 + 15 * (_i == 0));
        spins[i] = spin_of(worlds[i], id);
        rtk_world_destroy(worlds[i]);
    }
    expect_within(point_length(point_add(spins[0], spins[1], -1)), 0, 0.02 * point_length(spins[1]),
                  _i);
}
END_TEST

START_TEST(a_ball_falls_through_a_hole_in_a_height_field) {
    uint8_t cells[4 * 4] = {0};
    cells[2 * 4 + 1] = RTK_HOLE;
    rtk_world *world = make_world(10);
    add_surface(world, RTK_BODY_STATIC, (actor){bake_field(5, 5, 1, NULL, cells), .mass = 0});
    const double radius = _i == 0 ? 0.45 : 0.7;
    rtk_id id = add_actor(world, RTK_BODY_DYNAMIC, (actor){ball(radius), .place = {1.5, 1, 2.5}});
    run_frames(world, 120);
    expect_near(place_of(world, id).y, _i == 0 ? -19 : sqrt(0.7 * 0.7 - 0.25),
                _i == 0 ? 0.1 : 0.002, _i);
    rtk_world_destroy(world);
}
END_TEST

/* The drum turns at 1 rad/s, and tumbles what is in it. */
START_TEST(a_turning_drum_keeps_its_load) {
    enum {
        SIDES = 7,
        LOAD = 2 * TRAVELLER_KINDS
    };
    point line[SIDES + 1];
    for (int i = 0; i <= SIDES; i++) {
        line[i] = (point){3 * sin(4 * QUARTER_TURN * i / SIDES),
                          -3 * cos(4 * QUARTER_TURN * i / SIDES), 0};
    }
    soup s = {0};
    add_profile(&s, line, SIDES + 1, 1.5, 3);
    for (int i = 0; i < SIDES; i++) {
        add_triangle(&s, (point){0, 0, -1.5}, (point){line[i].x, line[i].y, -1.5},
                     (point){line[i + 1].x, line[i + 1].y, -1.5});
        add_triangle(&s, (point){0, 0, 1.5}, (point){line[i + 1].x, line[i + 1].y, 1.5},
                     (point){line[i].x, line[i].y, 1.5});
    }
    rtk_world *world = make_world(10);
    add_surface(world, RTK_BODY_KINEMATIC,
                (actor){bake(&s, NULL, 0), .spin = {0, 0, _i == 0 ? 1 : 5}});
    rtk_id ids[LOAD];
    for (int i = 0; i < LOAD; i++) {
        actor a = traveller((traveller_kind)(i % TRAVELLER_KINDS), 0.2);
        a.place = (point){1.8 * cos(i * 0.52), 1.8 * sin(i * 0.52), 0};
        ids[i] = add_actor(world, RTK_BODY_DYNAMIC, a);
    }
    for (int frame = 0; frame < 400; frame++) {
        run_frames(world, 1);
        for (int i = 0; i < LOAD; i++) {
            point p = place_of(world, ids[i]);
            expect(hypot(p.x, p.y) < 2.85 && fabs(p.z) < 1.35, "body %d is out in frame %d", i,
                   frame);
        }
    }
    rtk_world_destroy(world);
}
END_TEST

static double hills(double x, double z) {
    return 0.8 * sin(0.5 * x) * sin(0.35 * z) + 0.15 * sin(2.3 * x + 1.1 * z);
}

/* Each sample has a height of its own. */
static double rubble(double x, double z) {
    dice d = {(uint64_t)llround(x * 100 + 1e5) * 7919 + (uint64_t)llround(z * 100 + 1e5)};
    return roll(&d, -0.08, 0.08);
}

/* Stairs, ramps, thin walls and blocks that pass through the floor and through each other. */
static void add_yard(soup *s) {
    dice d = {7};
    add_grid(s, ORIGIN, (point){30, 0, 30}, 3.3, NULL);
    for (int i = 0; i < 8; i++) {
        add_block(s, (point){6 + 0.15 * i, 0.17 * i, 5}, (point){1.5 - 0.15 * i, 0.17, 2});
    }
    for (int i = 0; i < 30; i++) {
        point at = {roll(&d, 2, 28), roll(&d, -0.5, 0.5), roll(&d, 9, 28)};
        point half = {roll_size(&d, 0.02, 2), roll_size(&d, 0.1, 1.5), roll_size(&d, 0.02, 2)};
        add_block(s, at, half);
    }
    for (int i = 0; i < 6; i++) {
        point tip = {12 + 3 * i, 0.3 + 0.4 * i, 5};
        for (int k = 0; k < 5; k++) {
            double from = k * QUARTER_TURN * 4 / 5;
            double to = (k + 1) * QUARTER_TURN * 4 / 5;
            add_triangle(s, tip, (point){tip.x + 1.4 * sin(from), 0, 5 + 1.4 * cos(from)},
                         (point){tip.x + 1.4 * sin(to), 0, 5 + 1.4 * cos(to)});
        }
    }
}

/* The smallest and the largest bodies, far from the origin, on cells that are far larger or
 * smaller.
 */
START_TEST(any_size_of_body_rests_on_any_size_of_cell) {
    const double halves[] = {0.005, 0.005, 1, 20, 20};
    const double cells[] = {0.01, 4000, 0.15, 5, 4000};
    const point far = {11000, -9000, -11000};
    for (int number = 0; number < 5; number++) {
        double half = halves[number];
        double width = fmax(4 * half, cells[number]);
        soup s = {0};
        add_grid(&s, (point){-width, 0, -width}, (point){width, 0, width}, cells[number], NULL);
        rtk_world *world = make_world(10);
        add_surface(world, RTK_BODY_STATIC, (actor){bake(&s, NULL, 0), .place = far});
        actor a = traveller((traveller_kind)_i, half + 0.0001);
        a.place = point_add(far, a.place, 1.5);
        a.velocity.y = -3;
        a.mass = 1;
        rtk_id id = add_actor(world, RTK_BODY_DYNAMIC, a);
        run_frames(world, 150);
        expect_near(place_of(world, id).y - far.y, half, 0.0005, number);
        expect(is_sleeping(world, id), "trial %d is awake", number);
        rtk_world_destroy(world);
    }
}
END_TEST

enum {
    LEVELS = 3
};

static level make_level(int number) {
    static const char *const names[LEVELS] = {"hills", "rubble", "yard"};
    level l = {names[number], make_world(10), {0, -1, 0}, {30, 3, 30}};
    soup s = {0};
    if (number == 0) {
        add_surface(l.world, RTK_BODY_STATIC,
                    (actor){bake_field(61, 61, 0.5, hills, NULL), .mass = 0});
        return l;
    }
    if (number == 1) {
        add_grid(&s, ORIGIN, (point){30, 0, 30}, 0.4, rubble);
    } else {
        add_yard(&s);
    }
    add_level(l.world, &s);
    return l;
}

START_TEST(rain_settles) {
    level l = make_level(_i);
    expect_rain_to_settle(&l, long_tests() ? 500 : 50, (uint64_t)_i);
    rtk_world_destroy(l.world);
}
END_TEST

START_TEST(a_character_walks_freely) {
    level l = make_level(_i);
    expect_a_free_walk(&l, long_tests() ? 300 : 20, (uint64_t)_i);
    rtk_world_destroy(l.world);
}
END_TEST

START_TEST(the_sync_test_passes) {
    level l = make_level(_i);
    expect_sync_test_to_pass(&l, long_tests() ? 300 : 30);
    rtk_world_destroy(l.world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, nothing_passes_a_sheet_from_the_front, 0, 2);
    tcase_add_loop_test(tests, a_body_passes_from_behind_and_lands_on_the_front, 0,
                        TRAVELLER_KINDS);
    tcase_add_test(tests, a_ball_that_is_struck_does_not_pass_the_wall);
    tcase_add_loop_test(tests, a_small_body_comes_up_again_from_under_a_heavy_load, 0,
                        TRAVELLER_KINDS);
    tcase_add_loop_test(tests, a_body_that_is_placed_in_a_fine_mesh_rises_out, 0, TRAVELLER_KINDS);
    tcase_add_loop_test(tests, a_box_stays_on_a_ledge_just_while_its_centre_is_over_it, 0, 4);
    tcase_add_loop_test(tests, a_plank_tips_over_an_open_edge_as_over_a_box, 0, 3);
    tcase_add_loop_test(tests, a_ball_falls_through_a_hole_in_a_height_field, 0, 2);
    tcase_add_loop_test(tests, a_turning_drum_keeps_its_load, 0, 2);
    tcase_add_loop_test(tests, any_size_of_body_rests_on_any_size_of_cell, 0, TRAVELLER_KINDS);
    tcase_add_loop_test(tests, rain_settles, 0, LEVELS);
    tcase_add_loop_test(tests, a_character_walks_freely, 0, LEVELS);
    tcase_add_loop_test(tests, the_sync_test_passes, 0, LEVELS);
}
