#include "ordeal.h"

#include <retick/shortcuts.h>
#include <retick/vehicle.h>

#include <math.h>
#include <stdlib.h>

#include <retick/character.h>
#include <retick/floats.h>
#include <retick/hull.h>
#include <retick/sync_test.h>

#include "tests/engine/collide/polytope.h"
#include "tests/support/suite.h"

enum {
    LEVEL_LAYER = 1,
    VISITOR_LAYER = 2,
    HZ = 60,
    SHOWER_FRAMES = 2 * HZ,
    MOST_RAIN_FRAMES = 90 * HZ,
};

static const point ORIGIN = {0, 0, 0};
static const point UP = {0, 1, 0};

static rtk_vec3 rounded(point p) {
    return rtk_vec3_from_doubles(p.x, p.y, p.z);
}

static point unrounded(rtk_vec3 v) {
    return (point){rtk_fix16_to_double(v.x), rtk_fix16_to_double(v.y), rtk_fix16_to_double(v.z)};
}

static rtk_filter level_filter(void) {
    rtk_filter filter = rtk_filter_defaults();
    filter.mask = LEVEL_LAYER;
    return filter;
}

static rtk_ray ray_between(point from, point to) {
    point way = point_add(to, from, -1);
    double length = point_length(way);
    return (rtk_ray){rounded(from), rounded(point_add(ORIGIN, way, 1000 / length)),
                     rtk_fix16_from_double(length)};
}

/* Whether a line meets the level from its front. */
static bool meets_level(const level *l, point from, point to, rtk_cast_hit *hit) {
    rtk_filter filter = level_filter();
    *hit = (rtk_cast_hit){0};
    return point_length(point_add(to, from, -1)) > 1e-4 &&
           rtk_world_cast_ray(l->world, ray_between(from, to), &filter, hit) == RTK_OK &&
           hit->shape.body != 0;
}

static void expect_no_crossing(const level *l, rtk_id id, point from, point to, int frame) {
    rtk_cast_hit hit;
    expect(
        !meets_level(l, from, to, &hit),
        "%s: in frame %d, body %u crosses part %u of body %u from %.3f %.3f %.3f to %.3f %.3f %.3f",
        l->name, frame, (unsigned)id, hit.shape.part, (unsigned)hit.shape.body, from.x, from.y,
        from.z, to.x, to.y, to.z);
}

static bool is_free(const level *l, rtk_shape_def shape, point place) {
    uint32_t count = 0;
    rtk_pose pose = {rounded(place), {0, 0, 0, RTK_ONE}};
    return rtk_world_overlap(l->world, &shape.geometry, pose, NULL, NULL, 0, &count) == RTK_OK &&
           count == 0;
}

/* A place that is some way over level ground, indoors or out, with room for a ball. In a crowd it
 * is higher. */
static point find_room(const level *l, dice *d, double least_height, double most_height,
                       double radius) {
    for (int tries = 0;; tries++) {
        expect(tries < 100000, "%s has no room", l->name);
        point top = {roll(d, l->low.x, l->high.x), roll(d, l->low.y, l->high.y + 2),
                     roll(d, l->low.z, l->high.z)};
        rtk_cast_hit hit;
        if (meets_level(l, top, (point){top.x, l->low.y - 1, top.z}, &hit) &&
            hit.normal.y > RTK_MILLI(800)) {
            point place = point_add(unrounded(hit.point), UP,
                                    roll(d, least_height, most_height + tries / 100.0));
            if (is_free(l, ball(radius), place)) {
                return place;
            }
        }
    }
}

static rtk_shape_def roll_rock(dice *d, double size) {
    rtk_vec3 points[24];
    roll_cloud(d, (cloud_style)roll(d, 0, CLOUD_STYLES), size, points, 24);
    rtk_baked *rock = bake_points(points, 24);
    rtk_shape_def shape = rtk_baked_shape(rock, (rtk_vec3){RTK_ONE, RTK_ONE, RTK_ONE});
    rtk_vec3 center = rock->center;
    shape.pose.position = (rtk_vec3){-center.x, -center.y, -center.z};
    return shape;
}

/* No point of it is further than twice its size from its centre. */
static rtk_shape_def roll_shape(dice *d, int number, double size) {
    double other = size * roll(d, 0.3, 1);
    switch (number % 5) {
    case 0:
        return ball(size);
    case 1:
        return pill(other, size);
    case 2:
        return brick(size, other, size * roll(d, 0.2, 1));
    case 3:
        return number % 2 == 0
                   ? rtk_cylinder(rtk_fix16_from_double(size), rtk_fix16_from_double(other))
                   : rtk_cylinder(rtk_fix16_from_double(other), rtk_fix16_from_double(size));
    default:
        return roll_rock(d, size);
    }
}

/* What is round would roll for ever without some resistance. */
static rtk_id add_drop(const level *l, dice *d, int number) {
    double size = roll_size(d, 0.08, 0.5);
    actor a = {roll_shape(d, number, size), .place = find_room(l, d, 1, 8, 2 * size + 0.05)};
    a.shape.layers = VISITOR_LAYER;
    a.shape.rolling_resistance = RTK_MILLI(200);
    a.shape.restitution = number % 7 == 0 ? RTK_ONE / 2 : 0;
    a.turn = point_add(ORIGIN, roll_direction(d), roll(d, 0, 3));
    a.spin = point_add(ORIGIN, roll_direction(d), roll(d, 0, 10));
    point aim = point_add((point){0, -1, 0}, roll_direction(d), 0.9);
    double speed = roll(d, 0, 1) < 0.2 ? 100 : roll(d, 0, 10);
    a.velocity = point_add(ORIGIN, aim, speed / point_length(aim));
    return a.shape.geometry.kind == RTK_SHAPE_HULL ? add_surface(l->world, RTK_BODY_DYNAMIC, a)
                                                   : add_actor(l->world, RTK_BODY_DYNAMIC, a);
}

typedef struct drop {
    rtk_id id; /* 0 once it has fallen off the level */
    point place;
} drop;

/* Returns one that is awake, or null. */
static const drop *follow_drops(const level *l, drop *drops, int count, int frame) {
    const drop *awake = NULL;
    for (drop *each = drops; each < drops + count; each++) {
        if (each->id == 0) {
            continue;
        }
        point place = place_of(l->world, each->id);
        expect_no_crossing(l, each->id, each->place, place, frame);
        each->place = place;
        if (place.y < l->low.y - 2) {
            expect(rtk_body_destroy(l->world, each->id) == RTK_OK, "a body is gone");
            each->id = 0;
        } else if (!is_sleeping(l->world, each->id)) {
            awake = each;
        }
    }
    return awake;
}

void expect_rain_to_settle(const level *l, int count, uint64_t seed) {
    dice d = {seed};
    drop *drops = calloc((size_t)count, sizeof *drops);
    int added = 0;
    for (int frame = 0;; frame++) {
        for (; added < count && added * SHOWER_FRAMES <= frame * count; added++) {
            drops[added].id = add_drop(l, &d, added);
            drops[added].place = place_of(l->world, drops[added].id);
        }
        run_frames(l->world, 1);
        const drop *awake = follow_drops(l, drops, added, frame);
        if (awake == NULL && added == count) {
            break;
        }
        expect(frame < MOST_RAIN_FRAMES, "%s: body %u at %.3f %.3f %.3f does not sleep", l->name,
               (unsigned)awake->id, awake->place.x, awake->place.y, awake->place.z);
    }
    int stayed = 0;
    for (int i = 0; i < count; i++) {
        stayed += drops[i].id != 0 && rtk_body_destroy(l->world, drops[i].id) == RTK_OK;
    }
    free(drops);
    expect(stayed > 0, "%s: nothing stayed", l->name);
}

static const double HALF_HEIGHT = 0.9; /* of the usual character */
static const double STEP = 0.35;

static rtk_id add_walker(const level *l, dice *d) {
    rtk_character_def def = rtk_character_defaults();
    def.shape.layers = VISITOR_LAYER;
    def.body.pose.position = rounded(find_room(l, d, 1.2, 1.3, 0.92));
    rtk_id id = 0;
    assert_ok(rtk_character_create(l->world, &def, &id));
    return id;
}

static bool can_pass(const level *l, point from, point to) {
    rtk_filter filter = level_filter();
    rtk_shape_def wide = pill(0.32, 0.58);
    rtk_cast_hit hit;
    return rtk_world_cast_shape(l->world, &wide.geometry, (rtk_quat){0, 0, 0, RTK_ONE},
                                ray_between(from, to), &filter, &hit) == RTK_OK &&
           hit.shape.body == 0;
}

/* There is room to rise by a step and go on, and all the ground there is of less than 40 degrees,
 * and less than a step above the lowest that the character stands over. */
static bool is_clear_ahead(const level *l, point place, point heading) {
    const double reach = 0.6;
    const point aside = {heading.z, 0, -heading.x};
    point raised = point_add(place, UP, STEP);
    if (!can_pass(l, point_add(place, UP, 0.02), point_add(raised, UP, 0.01)) &&
        !can_pass(l, raised, point_add(raised, UP, 0.01))) {
        return false;
    }
    double lowest = INFINITY;
    double highest = -INFINITY;
    for (int i = 0; i < 7 * 13; i++) {
        int row = i / 7;
        point top =
            point_add(point_add(place, heading, row * reach / 12), aside, 0.1 * (i % 7 - 3));
        rtk_cast_hit hit;
        if (meets_level(l, top, point_add(top, UP, -3), &hit)) {
            lowest = fmin(lowest, unrounded(hit.point).y);
            highest =
                fmax(highest, hit.normal.y < RTK_MILLI(766) ? INFINITY : unrounded(hit.point).y);
        }
    }
    lowest = fmin(lowest, place.y - HALF_HEIGHT);
    return highest < lowest + STEP - 0.01 && can_pass(l, raised, point_add(raised, heading, reach));
}

typedef struct walk {
    const level *l;
    rtk_id id;
    int frame;
    double distance;
} walk;

/* False if it falls off the level. */
static bool walk_a_leg(walk *w, dice *d) {
    const int patience = 20; /* frames: it turns about in 18 at most */
    double angle = roll(d, 0, 4 * QUARTER_TURN);
    point heading = {cos(angle), 0, sin(angle)};
    double speed = roll(d, 1, 6);
    assert_ok(rtk_character_walk(w->l->world, w->id, rounded(point_add(ORIGIN, heading, speed))));
    int stalled = 0;
    for (int end = w->frame + (int)roll(d, HZ, 3 * HZ); w->frame < end; w->frame++) {
        point from = place_of(w->l->world, w->id);
        run_frames(w->l->world, 1);
        point to = place_of(w->l->world, w->id);
        expect_no_crossing(w->l, w->id, from, to, w->frame);
        if (to.y < w->l->low.y - 2) {
            return false;
        }
        rtk_character_state state;
        expect(rtk_character_get_state(w->l->world, w->id, &state) == RTK_OK, "it is gone");
        point moved = point_add(to, from, -1);
        bool is_falling = state.footing != RTK_FOOTING_GROUND && fabs(moved.y) * HZ > 0.1;
        w->distance += hypot(moved.x, moved.z);
        stalled = point_dot(moved, heading) * HZ < speed / 4 && !is_falling ? stalled + 1 : 0;
        expect(stalled != patience || !is_clear_ahead(w->l, to, heading),
               "%s: in frame %d it sticks at %.4f %.4f %.4f, going %.3f %.3f", w->l->name, w->frame,
               to.x, to.y, to.z, speed * heading.x, speed * heading.z);
    }
    return true;
}

void expect_a_free_walk(const level *l, int seconds, uint64_t seed) {
    dice d = {seed};
    walk w = {l, add_walker(l, &d), 0, 0};
    while (w.frame < seconds * HZ) {
        if (!walk_a_leg(&w, &d)) {
            assert_ok(rtk_body_destroy(l->world, w.id));
            w.id = add_walker(l, &d);
        }
    }
    assert_ok(rtk_body_destroy(l->world, w.id));
    expect(w.distance > 0.5 * seconds, "%s: it is trapped, and walks %.1f m", l->name, w.distance);
}

typedef struct heading_input {
    rtk_vec3 walk;
} heading_input;

static void steer(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)state;
    const heading_input *input = rtk_frame_input(frame, 0);
    if (input != NULL) {
        (void)rtk_character_walk(world, *(const rtk_id *)user, input->walk);
    }
}

void expect_sync_test_to_pass(const level *l, int frames) {
    static const rtk_field members[] = {RTK_FIELD(heading_input, walk, RTK_FIELD_VEC3)};
    static const rtk_fields fields = RTK_FIELDS(heading_input, members);
    dice d = {1};
    rtk_id walker = add_walker(l, &d);
    for (int i = 0; i < 20; i++) {
        add_drop(l, &d, i);
    }
    rtk_timeline_def def = rtk_timeline_defaults();
    def.world = l->world;
    def.depth = 0;
    def.game.tick = steer;
    def.game.input = &fields;
    def.game.seats = 1;
    def.game.user = &walker;
    rtk_timeline *timeline = NULL;
    rtk_sync_test *test = NULL;
    assert_ok(rtk_timeline_create(&def, &timeline));
    assert_ok(rtk_sync_test_create(timeline, NULL, &test));
    for (int frame = 0; frame < frames; frame++) {
        heading_input input = {rounded((point){4 * cos(frame * 0.03), 0, 4 * sin(frame * 0.03)})};
        assert_ok(rtk_timeline_set_input(timeline, (uint64_t)frame, 0, &input));
        assert_ok(rtk_timeline_advance(timeline));
    }
    rtk_sync_test_report report;
    expect(rtk_sync_test_result(test, &report) == RTK_OK, "%s: %s", l->name, report.first.message);
    ck_assert_uint_eq(report.frames, (uint64_t)frames);
    rtk_sync_test_destroy(test);
    rtk_timeline_destroy(timeline);
}

/* A car's drive */

static const double CLEARANCE = 0.29; /* of the usual car's floor over the road */

static rtk_id add_car(const level *l, dice *d) {
    rtk_vec3 half = rounded((point){0.9, 0.3, 2});
    rtk_shape_def shape = rtk_box(half);
    shape.layers = VISITOR_LAYER;
    rtk_id id = 0;
    rtk_vec3 place = rounded(find_room(l, d, 2.6, 2.7, 2.3));
    assert_ok(rtk_body_spawn(l->world, RTK_BODY_DYNAMIC, shape, place, &id));
    rtk_wheel wheels[RTK_CAR_WHEELS];
    rtk_car_wheels(half, wheels);
    rtk_vehicle_settings settings = rtk_vehicle_defaults();
    settings.top_speed = RTK_INT(15);
    assert_ok(rtk_vehicle_attach(l->world, id, &settings, wheels, RTK_CAR_WHEELS));
    return id;
}

static point on_car(const level *l, rtk_id id, point local) {
    rtk_pose pose;
    assert_ok(rtk_body_get_pose(l->world, id, &pose));
    return unrounded(rtk_pose_to_world(pose, rounded(local)));
}

/* How far the way is free of walls, at an angle to the left. */
static double room_ahead(const level *l, rtk_id id, double angle) {
    const double sight = 14;
    rtk_cast_hit hit;
    point ahead = {sight * sin(angle), 0.2, sight * cos(angle)};
    bool blocked = meets_level(l, on_car(l, id, ORIGIN), on_car(l, id, ahead), &hit) &&
                   hit.normal.y < RTK_MILLI(800);
    return blocked ? rtk_fix16_to_double(hit.distance) : sight;
}

/* It turns to the side with more room, and wanders where there is plenty. */
static void steer_car(const level *l, rtk_id id, double wander) {
    double bias = (room_ahead(l, id, 0.4) - room_ahead(l, id, -0.4)) / 4;
    double steering =
        fmax(-1, fmin(1, room_ahead(l, id, 0) < 14 ? bias + 2 * wander : bias + wander));
    rtk_vehicle_controls controls = {.throttle = RTK_HALF,
                                     .steering = rtk_fix16_from_double(steering)};
    assert_ok(rtk_vehicle_set_controls(l->world, id, &controls));
}

static bool hits_anything(const level *l, rtk_id id) {
    uint32_t events = 0;
    uint32_t contacts = 0;
    (void)rtk_world_events(l->world, &events);
    assert_ok(rtk_body_contacts(l->world, id, NULL, 0, &contacts));
    return events + contacts > 0;
}

/* A wheel may throw the car up a ramp, but that costs it little of its speed along the ground. */
static bool drive_a_second(const level *l, rtk_id id, double wander, int *frame, double *distance) {
    double covered = 0;
    for (int i = 0; i < HZ; i++, (*frame)++) {
        point from = place_of(l->world, id);
        point before = velocity_of(l->world, id);
        steer_car(l, id, wander);
        run_frames(l->world, 1);
        point after = velocity_of(l->world, id);
        expect_no_crossing(l, id, from, place_of(l->world, id), *frame);
        double speed = hypot(before.x, before.z);
        expect(hypot(after.x, after.z) > speed * 0.75 - 1 || hits_anything(l, id),
               "%s: a wheel snags in frame %d", l->name, *frame);
        covered += speed / HZ;
    }
    *distance += covered;
    point floor = on_car(l, id, (point){0, -0.3 - CLEARANCE, 0});
    if (covered < 0.2 && floor.y < place_of(l->world, id).y - 0.5) {
        expect(hits_anything(l, id), "%s: it stops on a free road in frame %d", l->name, *frame);
    }
    return covered >= 0.2 && place_of(l->world, id).y > l->low.y - 1;
}

void expect_a_free_drive(const level *l, int seconds, uint64_t seed) {
    dice d = {seed};
    rtk_id id = add_car(l, &d);
    double distance = 0;
    for (int frame = 0; frame < seconds * HZ;) {
        if (!drive_a_second(l, id, roll(&d, -0.3, 0.3), &frame, &distance)) {
            assert_ok(rtk_body_destroy(l->world, id));
            id = add_car(l, &d);
        }
    }
    assert_ok(rtk_body_destroy(l->world, id));
    expect(distance > 3 * seconds, "%s: it drives only %.0f m", l->name, distance);
}
