#include <math.h>

#include <retick/floats.h>

#include "polytope.h"
#include "stage.h"
#include "tests/support/suite.h"

static const double QUARTER_TURN = 1.5707963267948966;

enum {
    TILES = 100
};

/* A prism with that many sides, one metre high and about two across. It lasts for the whole test.
 */
static rtk_shape_def prism(int sides, point scale) {
    static const rtk_vec3 wedge[] = {{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}};
    static const rtk_vec3 hexagon[] = {{-1, 0, -1}, {0, 0, -1}, {1, 0, 0},
                                       {1, 0, 1},   {0, 0, 1},  {-1, 0, 0}};
    static rtk_baked *baked[2];
    rtk_vec3 points[12];
    for (int i = 0; i < 2 * sides; i++) {
        rtk_vec3 corner = (sides == 3 ? wedge : hexagon)[i / 2];
        points[i] = (rtk_vec3){RTK_INT(corner.x), i % 2 * RTK_ONE - RTK_ONE / 2, RTK_INT(corner.z)};
    }
    rtk_baked **kept = &baked[sides != 3];
    *kept = *kept != NULL ? *kept : bake_points(points, 2 * (uint32_t)sides);
    return rtk_baked_shape(*kept, rtk_vec3_from_doubles(scale.x, scale.y, scale.z));
}

typedef enum paving {
    SLAB,
    BOXES,
    WEDGES /* hulls, each of which is half of two tiles */
} paving;

static void add_tile(rtk_world *world, paving kind, int number, double z) {
    actor tile = {brick(0.5, 0.5, 2), .place = {number + 0.5, -0.5, z}};
    if (kind == WEDGES) {
        tile = (actor){prism(3, (point){1, 1, 2}), .place = {number | 1, -0.5, z},
                       .turn = {0, 2 * QUARTER_TURN * (number % 2), 0}};
    }
    add_actor(world, RTK_BODY_STATIC, tile);
}

/* The floor runs from x = 0 to 100, in two rows that meet at z = 0. Its top is at y = 0. */
static rtk_world *make_floor(paving kind) {
    rtk_world *world = make_world(10);
    if (kind == SLAB) {
        add_actor(world, RTK_BODY_STATIC, (actor){brick(50, 0.5, 4), .place = {50, -0.5, 0}});
    }
    for (int i = 0; kind != SLAB && i < TILES; i++) {
        add_tile(world, kind, i, -2);
        add_tile(world, kind, i, 2);
    }
    return world;
}

typedef struct journey {
    actor traveller;
    int rest;     /* frames before the push */
    double force; /* along x */
    int frames;   /* at most: it ends with the floor */
    paving tiles;
} journey;

/* Makes the journey on both floors at once. A snag would change the speed within one frame. */
static void compare_floors(const journey *j, int number) {
    rtk_world *worlds[2] = {make_floor(SLAB), make_floor(j->tiles)};
    rtk_id ids[2];
    for (int i = 0; i < 2; i++) {
        ids[i] = add_actor(worlds[i], RTK_BODY_DYNAMIC, j->traveller);
        run_frames(worlds[i], j->rest);
    }
    for (int frame = 0; frame < j->frames && place_of(worlds[0], ids[0]).x < TILES - 5; frame++) {
        for (int i = 0; i < 2; i++) {
            push(worlds[i], ids[i], (point){j->force, 0, 0});
            run_frames(worlds[i], 1);
        }
        point wanted = velocity_of(worlds[0], ids[0]);
        double astray = point_length(point_add(velocity_of(worlds[1], ids[1]), wanted, -1));
        double higher = place_of(worlds[1], ids[1]).y - place_of(worlds[0], ids[0]).y;
        expect_within(astray, 0, 0.1 + 0.01 * point_length(wanted), number);
        expect_near(higher, 0, 0.003, number);
    }
    double distance = place_of(worlds[0], ids[0]).x - j->traveller.place.x;
    expect_within(distance, 0.2, TILES, number);
    expect_near(place_of(worlds[1], ids[1]).x - j->traveller.place.x, distance,
                0.02 + 0.01 * distance, number);
    rtk_world_destroy(worlds[0]);
    rtk_world_destroy(worlds[1]);
}

enum {
    TRAVELLERS = 7,
    JOURNEYS = 2 * TRAVELLERS /* each on both kinds of tile */
};

static paving paving_of(int number) {
    return number < TRAVELLERS ? BOXES : WEDGES;
}

static actor traveller(int kind) {
    const actor all[TRAVELLERS] = {
        {ball(0.25), .place = {2, 0.25, 1}},
        {ball(0.03), .place = {2, 0.03, 0}},
        {pill(0.25, 0.5), .place = {2, 0.25, 0.1}, .turn = {QUARTER_TURN, 0, 0}},
        {brick(0.4, 0.25, 0.4), .place = {2, 0.25, 1}},
        {brick(0.4, 0.25, 0.4), .place = {2, 0.25, 0.1}, .turn = {0, 0.5, 0}},
        {brick(1.5, 0.25, 1), .place = {2, 0.25, 0}},
        {prism(6, (point){0.4, 0.5, 0.5}), .place = {2, 0.25, 0.1}},
    };
    actor a = all[kind % TRAVELLERS];
    a.shape.friction = RTK_MILLI(20);
    return a;
}

START_TEST(coasting_over_tiles_is_as_over_a_slab) {
    const double speeds[] = {1, 3, 8, 20, 60};
    for (int number = 0; number < 5; number++) {
        journey j = {traveller(_i), .frames = 900, .tiles = paving_of(_i)};
        j.traveller.velocity.x = speeds[number];
        compare_floors(&j, number);
    }
}
END_TEST

START_TEST(a_push_over_tiles_is_as_over_a_slab) {
    journey j = {traveller(_i), .rest = 20, .force = 2, .frames = 1200, .tiles = paving_of(_i)};
    compare_floors(&j, 0);
}
END_TEST

START_TEST(a_box_at_rest_flush_with_a_seam_can_be_pushed_over_it) {
    const double gaps[] = {0, 0.0001, -0.0001, 0.002, 0.015};
    const double forces[] = {6.5, 9};
    for (int number = 0; number < 10; number++) {
        actor box = {brick(0.5, 0.25, 0.5), .place = {2.5 - gaps[number / 2], 0.25, 0.5}};
        journey j = {box, .rest = _i % 2 == 0 ? 20 : 120, .force = forces[number % 2],
                     .frames = 240, .tiles = _i < 2 ? BOXES : WEDGES};
        compare_floors(&j, number);
    }
}
END_TEST

static void expect_level_contacts(const rtk_world *world, rtk_id id, int number) {
    rtk_contact contacts[64];
    uint32_t count = 0;
    expect(rtk_body_contacts(world, id, contacts, 64, &count) == RTK_OK && count <= 64, "contacts");
    for (uint32_t i = 0; i < count; i++) {
        if (contacts[i].force > 0) {
            expect_within(contacts[i].normal.y, RTK_MILLI(998), RTK_ONE, number);
        }
    }
}

START_TEST(a_landing_on_a_seam_meets_no_edge) {
    dice d = {(uint64_t)_i};
    for (int number = 0; number < trial_count(25); number++) {
        actor a = traveller(_i);
        a.place.x += roll(&d, 0, 1);
        a.place.y += roll(&d, 0.1, 0.5);
        a.velocity.x = roll(&d, 2, 25);
        a.velocity.y = -roll(&d, 0, 20);
        double speeds[2];
        for (int tiled = 0; tiled < 2; tiled++) {
            rtk_world *world = make_floor(tiled == 1 ? paving_of(_i) : SLAB);
            rtk_id id = add_actor(world, RTK_BODY_DYNAMIC, a);
            for (int frame = 0; frame < 90; frame++) {
                run_frames(world, 1);
                expect_level_contacts(world, id, number);
            }
            speeds[tiled] = velocity_of(world, id).x;
            rtk_world_destroy(world);
        }
        expect_near(speeds[1], speeds[0], 0.01 * point_length(a.velocity), number);
    }
}
END_TEST

/* The box's leading corner comes to the side of a tile just as it lands, or a little before or
 * after. */
START_TEST(a_steep_landing_at_the_brink_of_a_seam_meets_no_edge) {
    const point velocity = {5, -12, 0};
    const double height = 0.03;
    const double lead = 0.4 * (cos(0.5) + sin(0.5));
    rtk_world *world = make_floor(BOXES);
    for (int number = 0; number < 40; number++) {
        actor a = traveller(4);
        a.shape.friction = 0;
        a.place.x = 3 - lead + height * velocity.x / velocity.y + 5e-5 * (number - 20);
        a.place.y += height;
        a.velocity = velocity;
        rtk_id id = add_actor(world, RTK_BODY_DYNAMIC, a);
        run_frames(world, 5);
        expect_near(velocity_of(world, id).x, velocity.x, 0.01 * point_length(velocity), number);
        assert_ok(rtk_body_destroy(world, id));
    }
    rtk_world_destroy(world);
}
END_TEST

/* The deck rises at 1 m/s, and what slides on it without friction keeps its speed. */
START_TEST(the_shapes_of_a_moving_deck_are_one_surface) {
    enum {
        PLANKS = 40
    };
    rtk_shape_def planks[PLANKS];
    for (int i = 0; i < PLANKS; i++) {
        planks[i] = brick(0.5, 0.5, 4);
        planks[i].pose.position = (rtk_vec3){RTK_INT(i), -RTK_ONE / 2, 0};
    }
    rtk_body_def deck = rtk_body_defaults();
    deck.properties.type = RTK_BODY_KINEMATIC;
    deck.velocity.y = RTK_ONE;
    rtk_world *world = make_world(10);
    assert_ok(rtk_body_create(world, &deck, planks, PLANKS, NULL));

    actor a = traveller(_i);
    a.shape.friction = 0;
    a.velocity = (point){7, 1, 0};
    rtk_id id = add_actor(world, RTK_BODY_DYNAMIC, a);
    for (int frame = 0; frame < 240; frame++) {
        run_frames(world, 1);
        expect_near(point_length(point_add(velocity_of(world, id), a.velocity, -1)), 0, 0.1, frame);
    }
    rtk_world_destroy(world);
}
END_TEST

/* What hides a seam must not hide a kerb. */
START_TEST(a_low_kerb_stops_a_sliding_box) {
    const double speeds[] = {0.5, 2, 3};
    rtk_world *world = make_floor(BOXES);
    add_actor(world, RTK_BODY_STATIC, (actor){brick(0.5, 0.5, 4), .place = {4.5, -0.48, 0}});
    actor box = {brick(1, 0.1, 1), .place = {2.5, 0.1, 0}, .velocity = {speeds[_i], 0, 0}};
    box.shape.friction = 0;
    rtk_id id = add_actor(world, RTK_BODY_DYNAMIC, box);
    run_frames(world, 120);
    expect_within(place_of(world, id).x, 2, 3.005, _i);
    rtk_world_destroy(world);
}
END_TEST

/* Friction takes 30 N of the 100, which leaves 14 m/s^2. */
START_TEST(a_driven_cube_crosses_a_kilometre_without_a_snag) {
    rtk_world *world = make_world(10);
    add_actor(world, RTK_BODY_STATIC, (actor){brick(510, 1, 510), .place = {0, -1, 0}});
    rtk_id id = add_actor(world, RTK_BODY_DYNAMIC,
                          (actor){brick(1, 1, 1), .place = {-500, 1, 0}, .mass = 5});
    int frame = 0;
    while (place_of(world, id).x < 500) {
        push(world, id, (point){100, 0, 0});
        run_frames(world, 1);
        frame++;
        expect_near(velocity_of(world, id).x, 14.0 * frame / 60, 0.1 + 0.002 * frame / 60 * 14,
                    frame);
        expect_near(place_of(world, id).y, 1, 0.005, frame);
        expect_near(point_length(spin_of(world, id)), 0, 0.1, frame);
    }
    rtk_world_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, coasting_over_tiles_is_as_over_a_slab, 0, JOURNEYS);
    tcase_add_loop_test(tests, a_push_over_tiles_is_as_over_a_slab, 0, JOURNEYS);
    tcase_add_loop_test(tests, a_box_at_rest_flush_with_a_seam_can_be_pushed_over_it, 0, 4);
    tcase_add_loop_test(tests, a_landing_on_a_seam_meets_no_edge, 0, JOURNEYS);
    tcase_add_test(tests, a_steep_landing_at_the_brink_of_a_seam_meets_no_edge);
    tcase_add_loop_test(tests, the_shapes_of_a_moving_deck_are_one_surface, 0, TRAVELLERS);
    tcase_add_loop_test(tests, a_low_kerb_stops_a_sliding_box, 0, 3);
    tcase_add_test(tests, a_driven_cube_crosses_a_kilometre_without_a_snag);
}
