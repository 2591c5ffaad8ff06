/* Bodies that are knocked off their course within a step, and bodies that static shapes turn. */
#include <stdio.h>

#include "tests/engine/sweep.h"

#define WEIGHTLESS "world gravity=0,0,0 hz=%d\n"

static const double PI = 3.14159265358979;

typedef enum plate_kind {
    STATIC_PLATE,
    KINEMATIC_PLATE,
    HEAVY_PLATE,
    SLEEPING_PLATE,
    PLATE_KINDS
} plate_kind;

static uint32_t hits_between(const rtk_world *world, rtk_id a, rtk_id b) {
    uint32_t total = 0;
    const rtk_event *events = rtk_world_events(world, &total);
    uint32_t count = 0;
    for (uint32_t i = 0; i < total; i++) {
        count += events[i].kind == RTK_EVENT_HIT && events[i].a.body == a && events[i].b.body == b;
    }
    return count;
}

/* Body 1 strikes body 2, which is at rest half a frame's flight from a plate 1 cm thick. */
static rtk_world *shoot_at_a_plate(const trial *t, const char *plate, double restitution,
                                   double *face) {
    *face = t->half + 0.03 + t->speed / t->hz / 2;
    return world_from(WEIGHTLESS "%s pos=%f,0,0 vel=%f,0,0 restitution=%f\n%s\n"
                                 "box half=0.005,20,20 pos=%f,0,0 %s",
                      t->hz, shape_text(t->shape, t->half), -2 * t->half - run_up(t, t->speed),
                      t->speed, restitution, shape_text(t->shape, t->half), *face + 0.005, plate);
}

static void knock_at_a_plate(const trial *t) {
    static const char *const plates[PLATE_KINDS] = {"type=static", "type=kinematic", "mass=1000000",
                                                    "mass=1000000 asleep=on"};
    double face = 0;
    rtk_world *world = shoot_at_a_plate(t, plates[t->variant], 1, &face);
    uint32_t hits[2] = {0, 0};
    for (int frame = 0; frame < 5 + (0.03 / t->speed + 0.1) * t->hz; frame++) {
        run(world, 1);
        hits[0] += hits_between(world, 1, 2);
        hits[1] += hits_between(world, 2, 3);
    }
    expect_trial(t, position_of(world, 2).x + t->half, face, 0.001);
    expect_trial(t, velocity_of(world, 2).x, 0, t->speed / 100);
    if (t->speed > 1) {
        expect_trial(t, hits[0], 1, 0);
        expect_trial(t, hits[1], 1, 0);
    }
    rtk_world_destroy(world);
}

START_TEST(a_struck_body_stops_at_a_thin_plate_with_a_hit) {
    sweep(knock_at_a_plate, (trial_shape)(_i % 3), _i / 3);
}
END_TEST

/* The struck body carries a small one on a joint. It may sink into the plate, but not its centre.
 */
static void knock_a_jointed_body_at_a_plate(const trial *t) {
    char plate[128];
    (void)snprintf(plate, sizeof plate,
                   "%s\nsphere radius=0.05 mass=0.001 mask=none\njoint ball a=1 b=3 anchor=0,0,0",
                   t->variant == 0 ? "type=static" : "mass=10000000");
    double face = 0;
    rtk_world *world = shoot_at_a_plate(t, plate, 1, &face);
    for (int frame = 0; frame < 6; frame++) {
        run(world, 1);
        double plate_face = position_of(world, 3).x - 0.005;
        expect_trial(t, fmax(position_of(world, 2).x - plate_face, 0), 0, 0.001);
    }
    rtk_world_destroy(world);
}

START_TEST(a_struck_jointed_body_stays_before_a_thin_plate) {
    sweep(knock_a_jointed_body_at_a_plate, (trial_shape)(_i % 3), _i / 3);
}
END_TEST

/* Without a bounce the striker follows, and must stay behind what it pushes. */
static void shove_at_a_plate(const trial *t) {
    double face = 0;
    rtk_world *world =
        shoot_at_a_plate(t, t->variant == 0 ? "type=static" : "mass=1000000", 0, &face);
    for (int frame = 0; frame < 6; frame++) {
        run(world, 1);
        double ahead = position_of(world, 2).x;
        expect_trial(t, fmax(ahead + t->half - face, 0), 0, t->half / 2);
        expect_trial(t, fmax(position_of(world, 1).x + 2 * t->half - ahead, 0), 0, t->half);
    }
    rtk_world_destroy(world);
}

START_TEST(the_striker_stays_behind_what_it_pushes) {
    sweep(shove_at_a_plate, (trial_shape)(_i % 3), _i / 3);
}
END_TEST

/* The plate turns away from the ball or towards it, by up to a quarter of a radian a frame. */
static void knock_at_a_turning_plate(const trial *t) {
    double away = t->half + 0.03 + t->speed / t->hz / 2;
    double height = fmin(4 * t->half + 2 * away, 50);
    double spin = (t->variant == 0 ? 1 : -1) * fmin(fmin(t->hz / 4.0, 45), t->speed / 3 / height);
    double arrival = (1.5 + t->phase) / t->hz;
    rtk_world *world = world_from(
        WEIGHTLESS
        "%s pos=%f,0,0 vel=%f,0,0 restitution=1 mask=0\n%s layers=0,1\n"
        "box half=0.005,%f,%f pos=%f,%f,0 type=kinematic turn=0,0,1,%f spin=0,0,%f layers=1",
        t->hz, shape_text(t->shape, t->half), -2 * t->half - run_up(t, t->speed), t->speed,
        shape_text(t->shape, t->half), height, height, away, t->half / 2, -spin * arrival, spin);
    for (int frame = 0; frame < 5; frame++) {
        run(world, 1);
        triple at = position_of(world, 2);
        triple local = rotate_by(world, 3, (triple){at.x - away, at.y - t->half / 2, 0}, true);
        if (fabs(local.y) > height) {
            break;
        }
        expect_trial(t, fmax(local.x, 0), 0, 0);
    }
    rtk_world_destroy(world);
}

START_TEST(a_struck_body_stays_before_a_turning_plate) {
    sweep(knock_at_a_turning_plate, (trial_shape)(_i % 3), _i / 3);
}
END_TEST

/* Neither has any contact with the other when the step begins. */
static void knock_two_together(const trial *t) {
    double apart = t->half + 0.02 + t->speed / t->hz / 8;
    double behind = apart + 2 * t->half + run_up(t, t->speed);
    const char *shape = shape_text(t->shape, t->half);
    rtk_world *world = world_from(WEIGHTLESS "%s pos=%f,0,0\n%s pos=%f,0,0\n"
                                             "%s pos=%f,0,0 vel=%f,0,0 restitution=1\n"
                                             "%s pos=%f,0,0 vel=%f,0,0 restitution=1",
                                  t->hz, shape, -apart, shape, apart, shape, -behind, t->speed,
                                  shape, behind, -t->speed);
    run(world, 5 + (int)((0.02 / t->speed + 0.2) * t->hz));
    expect_trial(t, position_of(world, 2).x - position_of(world, 1).x, 2 * t->half, 0.002);
    expect_trial(t, velocity_of(world, 1).x, 0, t->speed / 100);
    rtk_world_destroy(world);
}

START_TEST(two_struck_bodies_meet) {
    sweep(knock_two_together, (trial_shape)_i, 0);
}
END_TEST

/* The cue ball was heading for the far ball too, until the near one turned it by 60 degrees. */
static void glance_past(const trial *t) {
    double r = t->half;
    if (t->speed < 2) {
        return; /* the approach would be too slow to bounce */
    }
    rtk_world *world =
        world_from(WEIGHTLESS "sphere radius=%f pos=%f,0,0 vel=%f,0,0 restitution=1 friction=0\n"
                              "sphere radius=%f pos=%f,%f,0 friction=0\n"
                              "sphere radius=%f pos=%f,0,0 friction=0",
                   t->hz, r, -run_up(t, t->speed), t->speed, r, sqrt(3) * r, r, r, 6 * r);
    run(world, 4);
    expect_trial(t, velocity_of(world, 1).x, t->speed / 4, t->speed / 50);
    expect_trial(t, velocity_of(world, 1).y, -t->speed * sqrt(3) / 4, t->speed / 50);
    expect_trial(t, length_of(velocity_of(world, 3)), 0, 0);
    rtk_world_destroy(world);
}

START_TEST(a_deflected_ball_misses_what_it_was_heading_for) {
    sweep(glance_past, TRIAL_SPHERE, 0);
}
END_TEST

static void rattle(const trial *t) {
    double room = t->half + t->speed / t->hz / 10 + 0.02;
    rtk_world *world = world_from(WEIGHTLESS "%s pos=%f,0,0 vel=%f,0,0 restitution=1\n"
                                             "box half=0.005,20,20 pos=%f,0,0 type=static\n"
                                             "box half=0.005,20,20 pos=%f,0,0 type=static",
                                  t->hz, shape_text(t->shape, t->half), t->phase * (room - t->half),
                                  t->speed, room + 0.005, -room - 0.005);
    for (int frame = 0; frame < 8; frame++) {
        run(world, 1);
        expect_trial(t, position_of(world, 1).x, 0, room - t->half + t->half / 4);
        expect_trial(t, fabs(velocity_of(world, 1).x), t->speed, t->speed / 100);
    }
    rtk_world_destroy(world);
}

START_TEST(a_perfect_body_keeps_its_speed_between_close_walls) {
    sweep(rattle, (trial_shape)_i, 0);
}
END_TEST

typedef struct pipe_ride {
    double radius;
    double speed;
    int facets;
    int hz;
} pipe_ride;

/* A floor, a quarter pipe of radius 3 m, and a wall. Returns the speed at which the ball leaves. */
static double ride(pipe_ride r, double phase) {
    rtk_world *world = world_from(WEIGHTLESS "sphere radius=%f pos=%f,%f,0 vel=%f,0,0 friction=0\n"
                                             "box half=50,0.5,2 pos=-50,-0.5,0 type=static\n"
                                             "box half=0.5,50,2 pos=3.5,53,0 type=static",
                                  r.hz, r.radius, -1 - r.speed * phase / r.hz, r.radius, r.speed);
    double step = PI / 2 / r.facets;
    for (int i = 0; i < r.facets; i++) {
        double angle = (i + 0.5) * step;
        double middle = 3 * cos(step / 2) + 0.25;
        add_bodies(world, "box half=%f,0.25,2 pos=%f,%f,0 turn=0,0,1,%f type=static",
                   3.5 * tan(step / 2), middle * sin(angle), 3 - middle * cos(angle), angle);
    }
    /* It must also be on time: no slower than the least speed that is allowed. */
    run(world, 2 + (int)((1 + (3 - r.radius) * PI / 2) / (0.9 * r.speed) * r.hz + 1));
    triple velocity = velocity_of(world, 1);
    ck_assert_double_gt(position_of(world, 1).y, 3);
    ck_assert_double_lt(position_of(world, 1).x, 3 - r.radius + 0.005);
    rtk_world_destroy(world);
    return length_of(velocity);
}

/* Each of n facets leaves cos(pi / 2n) of the speed: 98% in all for 64. The solver turns a body at
 * least once in 1/240 s, which at 30 m/s leaves 95%. */
START_TEST(a_fast_ball_follows_a_faceted_pipe) {
    static const double radii[] = {0.9, 0.2, 0.02};
    static const double speeds[] = {3, 10, 30, 100, 240};
    static const int rates[] = {60, 10, 240};
    pipe_ride r = {radii[_i % 3], 0, _i / 3 % 2 == 0 ? 64 : 256, rates[_i / 6]};
    for (int k = 0; k < 5; k++) {
        r.speed = speeds[k];
        double least = INFINITY;
        double most = 0;
        for (int phase = 0; phase < (r.speed == 30 ? 6 : 2); phase++) {
            double kept = ride(r, 0.17 * phase) / r.speed;
            least = fmin(least, kept);
            most = fmax(most, kept);
        }
        ck_assert_msg(least >= 28.0 / 30 && most <= 1 && most - least <= 0.02,
                      "at %g m/s it keeps %g to %g", r.speed, least, most);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_struck_body_stops_at_a_thin_plate_with_a_hit, 0, 3 * PLATE_KINDS);
    tcase_add_loop_test(tests, a_struck_jointed_body_stays_before_a_thin_plate, 0, 6);
    tcase_add_loop_test(tests, the_striker_stays_behind_what_it_pushes, 0, 6);
    tcase_add_loop_test(tests, a_struck_body_stays_before_a_turning_plate, 0, 6);
    tcase_add_loop_test(tests, two_struck_bodies_meet, 0, 3);
    tcase_add_test(tests, a_deflected_ball_misses_what_it_was_heading_for);
    tcase_add_loop_test(tests, a_perfect_body_keeps_its_speed_between_close_walls, 0, 3);
    tcase_add_loop_test(tests, a_fast_ball_follows_a_faceted_pipe, 0, 18);
}
