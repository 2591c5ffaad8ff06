#include <math.h>

#include <retick/scene.h>

#include "stage.h"
#include "tests/support/suite.h"

static const point ORIGIN = {0, 0, 0};
static const double FULL_TURN = 6.283185307179586;

enum {
    PHASES = 48
};

START_TEST(small_balls_collide_head_on_at_top_speed) {
    for (int phase = 0; phase < PHASES; phase++) {
        rtk_world *world = make_world(0);
        double start = 10 + 4.0 * phase / PHASES;
        actor left = {ball(0.01), .place = {-start, 0, 0}, .velocity = {RTK_MAX_SPEED, 0, 0}};
        actor right = {ball(0.01), .place = {start, 0, 0}, .velocity = {-RTK_MAX_SPEED, 0, 0}};
        rtk_id a = add_actor(world, RTK_BODY_DYNAMIC, left);
        rtk_id b = add_actor(world, RTK_BODY_DYNAMIC, right);
        run_frames(world, 10);
        expect_within(place_of(world, b).x - place_of(world, a).x, 0.015, 0.5, phase);
        expect_near(point_length(velocity_of(world, a)), 0, 1, phase);
        rtk_world_destroy(world);
    }
}
END_TEST

/* The ball passes the edge of a unit cube with 1 mm to 5 cm to spare. */
START_TEST(a_fast_ball_just_clear_of_a_corner_flies_straight) {
    dice d = {1};
    for (int number = 0; number < 300; number++) {
        double angle = roll(&d, 0.1, 1.4);
        point normal = {cos(angle), sin(angle), 0};
        point heading = {-normal.y, normal.x, 0};
        point abreast = point_add((point){0.5, 0.5, 0}, normal, 0.1 + roll_size(&d, 0.001, 0.05));
        double speed = roll(&d, 20, 230);
        actor shot = {ball(0.1),
                      .place = point_add(abreast, heading, -speed * roll(&d, 0.04, 0.06)),
                      .velocity = point_add(ORIGIN, heading, speed)};
        rtk_world *world = make_world(0);
        add_actor(world, _i == 0 ? RTK_BODY_STATIC : RTK_BODY_DYNAMIC,
                  (actor){.shape = brick(0.5, 0.5, 0.5)});
        rtk_id id = add_actor(world, RTK_BODY_DYNAMIC, shot);
        run_frames(world, 8);
        double change = point_length(point_add(velocity_of(world, id), shot.velocity, -1));
        expect_near(change, 0, 0.001, number);
        rtk_world_destroy(world);
    }
}
END_TEST

/* The ball stays ahead of the blade until it has slid off the end. */
static void expect_in_front(rtk_world *world, rtk_id id, double spin, int number) {
    for (int frame = 0; frame < 60 && point_length(place_of(world, id)) < 1.9; frame++) {
        double angle = spin * (double)rtk_world_frame(world) / 60;
        double ahead = point_dot(place_of(world, id), (point){-sin(angle), cos(angle), 0});
        expect_within(ahead, 0.02, INFINITY, number);
        run_frames(world, 1);
    }
}

/* The blade is 4 cm thick, and at the ball it moves up to 1.3 m in a frame. */
START_TEST(a_spinning_paddle_hits_a_ball_at_every_phase) {
    const double spins[] = {10, 25, 45};
    for (int number = 0; number < 4 * PHASES; number++) {
        double angle = 0.3 + (FULL_TURN / 2 - 0.6) * number / (4 * PHASES);
        double arm = 0.5 + 0.4 * (number % 4);
        point place = {arm * cos(angle), arm * sin(angle), 0};
        rtk_world *world = make_world(0);
        add_actor(world, RTK_BODY_KINEMATIC,
                  (actor){brick(2, 0.02, 0.5), .spin = {0, 0, spins[_i]}});
        rtk_id id = add_actor(world, RTK_BODY_DYNAMIC, (actor){ball(0.05), .place = place});

        int frames = (int)(angle / spins[_i] * 60) + 2;
        run_frames(world, frames);
        point velocity = point_add(ORIGIN, velocity_of(world, id), 1 / (spins[_i] * arm));
        expect_within(point_dot(velocity, (point){-sin(angle), cos(angle), 0}), 0.5, INFINITY,
                      number);

        /* A bead on a smooth rod that has turned by x is sqrt(cosh 2x) times as fast as at first.
         */
        double turned_since = spins[_i] * frames / 60 - angle + asin(0.07 / arm);
        expect_within(point_length(velocity) / sqrt(cosh(2 * turned_since)), 0, 1.3, number);
        expect_in_front(world, id, spins[_i], number);
        rtk_world_destroy(world);
    }
}
END_TEST

START_TEST(a_spinning_paddle_misses_a_ball_beyond_its_tip) {
    for (int phase = 0; phase < PHASES; phase++) {
        double angle = FULL_TURN * phase / PHASES;
        point place = {2.1 * cos(angle), 2.1 * sin(angle), 0};
        rtk_world *world = make_world(0);
        add_actor(world, RTK_BODY_KINEMATIC, (actor){brick(2, 0.02, 0.5), .spin = {0, 0, 45}});
        rtk_id id = add_actor(world, RTK_BODY_DYNAMIC, (actor){ball(0.05), .place = place});
        run_frames(world, 25);
        expect_near(point_length(velocity_of(world, id)), 0, 0.001, phase);
        rtk_world_destroy(world);
    }
}
END_TEST

START_TEST(a_thrown_bat_hits_a_ball_at_every_phase) {
    for (int phase = 0; phase < PHASES; phase++) {
        double angle = 0.3 + 2.5 * phase / PHASES;
        point forwards = {-sin(angle), cos(angle), 0};
        rtk_world *world = make_world(0);
        add_actor(
            world, RTK_BODY_DYNAMIC,
            (actor){pill(0.03, 1), .turn = {0, 0, FULL_TURN / 4}, .spin = {0, 0, 30}, .mass = 100});
        rtk_id id =
            add_actor(world, RTK_BODY_DYNAMIC,
                      (actor){ball(0.04), .place = {0.9 * cos(angle), 0.9 * sin(angle), 0}});
        run_frames(world, (int)(angle / 30 * 60) + 2);
        expect_within(point_dot(velocity_of(world, id), forwards) / (30 * 0.9), 0.5, 2, phase);
        rtk_world_destroy(world);
    }
}
END_TEST

static rtk_shape_def roll_missile(dice *d, int kind) {
    double x = roll_size(d, 0.02, 0.5);
    double y = roll_size(d, 0.02, 0.5);
    double z = roll_size(d, 0.02, 0.5);
    if (kind == 0) {
        return ball(x);
    }
    return kind == 1 ? pill(x, y) : brick(x, y, z);
}

static actor roll_shot(dice *d, int kind) {
    actor shot = {.shape = roll_missile(d, kind)};
    shot.place.x = roll(d, -6, -2);
    shot.turn = point_add(ORIGIN, roll_direction(d), 2);
    shot.spin = point_add(ORIGIN, roll_direction(d), 20);
    point heading = point_add((point){1, 0, 0}, roll_direction(d), 0.5);
    shot.velocity = point_add(ORIGIN, heading, roll(d, 20, 160));
    return shot;
}

/* How far the shape reaches beyond x = -0.005, in its own least half extents. */
static double depth_in_wall(const rtk_world *world, rtk_id id, const rtk_geometry *geometry) {
    rtk_body_state state;
    expect(rtk_body_get_state(world, id, &state) == RTK_OK, "a body is gone");
    solid s = {.center = state.center,
               .axes = mat3_from_quat(state.rotation),
               .half = {0, geometry->half_height, 0},
               .radius = geometry->radius,
               .kind = geometry->kind};
    if (geometry->kind == RTK_SHAPE_BOX) {
        s.half = geometry->half_extents;
    }
    solid wall = make_box((point){0.005, 50, 50}, ORIGIN);
    return -reference_gap_along(&s, &wall, (point){1, 0, 0}) / thickness_of(&s);
}

START_TEST(nothing_passes_a_thin_wall) {
    dice d = {(uint64_t)_i};
    for (int number = 0; number < trial_count(200); number++) {
        rtk_world *world = make_world(0);
        rtk_body_type type = _i / 3 == 0 ? RTK_BODY_STATIC : RTK_BODY_KINEMATIC;
        add_actor(world, type, (actor){.shape = brick(0.005, 50, 50)});
        actor shot = roll_shot(&d, _i % 3);
        rtk_id id = add_actor(world, RTK_BODY_DYNAMIC, shot);
        for (int frame = 0; frame < 30; frame++) {
            run_frames(world, 1);
            expect_within(place_of(world, id).x, -INFINITY, 0, number);
            if (type == RTK_BODY_STATIC) {
                expect_within(depth_in_wall(world, id, &shot.shape.geometry), -INFINITY, 1, number);
            }
        }
        rtk_world_destroy(world);
    }
}
END_TEST

START_TEST(nothing_leaves_a_room_of_thin_walls) {
    dice d = {10U + (uint64_t)_i};
    for (int number = 0; number < trial_count(40); number++) {
        rtk_world *world = make_world(10);
        for (int side = -7; side <= 7; side += 14) {
            add_actor(world, RTK_BODY_STATIC, (actor){brick(0.01, 7, 7), .place = {side, 0, 0}});
            add_actor(world, RTK_BODY_STATIC, (actor){brick(7, 0.01, 7), .place = {0, side, 0}});
            add_actor(world, RTK_BODY_STATIC, (actor){brick(7, 7, 0.01), .place = {0, 0, side}});
        }
        actor shot = roll_shot(&d, _i);
        shot.shape.restitution = RTK_MILLI(900);
        rtk_id id = add_actor(world, RTK_BODY_DYNAMIC, shot);
        for (int frame = 0; frame < 120; frame++) {
            run_frames(world, 1);
            point p = place_of(world, id);
            expect_within(fmax(fmax(fabs(p.x), fabs(p.y)), fabs(p.z)), 0, 7, number);
        }
        rtk_world_destroy(world);
    }
}
END_TEST

/* No pair is found for the struck ball before it is already on its way. */
START_TEST(a_ball_knocked_at_a_wall_stays_before_it) {
    for (int phase = 0; phase < PHASES; phase++) {
        rtk_world *world = make_world(0);
        add_actor(world, RTK_BODY_STATIC, (actor){.shape = brick(0.005, 5, 5)});
        actor cue = {ball(0.1), .place = {-5 - 3.0 * phase / PHASES, 0, 0},
                     .velocity = {180, 0, 0}};
        rtk_id first = add_actor(world, RTK_BODY_DYNAMIC, cue);
        rtk_id second =
            add_actor(world, RTK_BODY_DYNAMIC, (actor){ball(0.1), .place = {-0.5, 0, 0}});
        run_frames(world, 20);
        expect_within(place_of(world, first).x, -INFINITY, -0.09, phase);
        expect_within(place_of(world, second).x, -INFINITY, -0.09, phase);
        rtk_world_destroy(world);
    }
}
END_TEST

/* Runs a scene, and returns the box that holds every centre at every frame. */
static void run_scene(const char *path, int frames, point *low, point *high) {
    enum {
        MOST_BODIES = 1024
    };
    rtk_scene *scene = NULL;
    rtk_world *world = NULL;
    assert_ok(rtk_scene_load(source_path(path), NULL, &scene, NULL));
    assert_ok(rtk_scene_create_world(scene, NULL, &world));
    rtk_id ids[MOST_BODIES];
    uint32_t count = rtk_world_bodies(world, ids, MOST_BODIES);
    ck_assert_uint_le(count, MOST_BODIES);
    *low = (point){INFINITY, INFINITY, INFINITY};
    *high = (point){-INFINITY, -INFINITY, -INFINITY};
    for (int frame = 0; frame < frames; frame++) {
        run_frames(world, 1);
        for (uint32_t i = 0; i < count; i++) {
            rtk_body_properties properties;
            if (rtk_body_get_properties(world, ids[i], &properties) == RTK_OK &&
                properties.type == RTK_BODY_DYNAMIC) {
                point p = place_of(world, ids[i]);
                *low = (point){fmin(low->x, p.x), fmin(low->y, p.y), fmin(low->z, p.z)};
                *high = (point){fmax(high->x, p.x), fmax(high->y, p.y), fmax(high->z, p.z)};
            }
        }
    }
    rtk_world_destroy(world);
    rtk_scene_destroy(scene);
}

START_TEST(every_bullet_stops_at_the_wall) {
    point low;
    point high;
    run_scene("scenes/bullets.scene", 60, &low, &high);
    ck_assert_double_eq_tol(high.x, -0.15, 0.005);
}
END_TEST

/* The bin is 15 m wide, and nothing in it is thinner than 0.6 m. */
START_TEST(the_pile_stays_in_its_bin) {
    point low;
    point high;
    run_scene("scenes/pile.scene", min32(trial_count(180), 3600), &low, &high);
    ck_assert_double_gt(low.y, 0.14);
    ck_assert_double_gt(fmin(low.x, low.z), -7.36);
    ck_assert_double_lt(fmax(high.x, high.z), 7.36);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, small_balls_collide_head_on_at_top_speed);
    tcase_add_loop_test(tests, a_fast_ball_just_clear_of_a_corner_flies_straight, 0, 2);
    tcase_add_loop_test(tests, a_spinning_paddle_hits_a_ball_at_every_phase, 0, 3);
    tcase_add_test(tests, a_spinning_paddle_misses_a_ball_beyond_its_tip);
    tcase_add_test(tests, a_thrown_bat_hits_a_ball_at_every_phase);
    tcase_add_loop_test(tests, nothing_passes_a_thin_wall, 0, 6);
    tcase_add_loop_test(tests, nothing_leaves_a_room_of_thin_walls, 0, 3);
    tcase_add_test(tests, a_ball_knocked_at_a_wall_stays_before_it);
    tcase_add_test(tests, every_bullet_stops_at_the_wall);
    tcase_add_test(tests, the_pile_stays_in_its_bin);
}
