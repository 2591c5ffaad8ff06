/* However a floor is cut up, things slide and roll on it as on one slab. */
#include <math.h>

#include "soup.h"
#include "tests/support/suite.h"

enum {
    LENGTH = 60 /* of each floor along x, from 0. It is 8 m wide, with its top at y = 0 */
};

typedef enum floor_kind {
    A_SLAB,
    COARSE_GRID,
    FINE_GRID,
    LONG_SLIVERS,
    VAST_SQUARE, /* two triangles, 30 km wide */
    TURNED_GRID, /* baked upright, and then scaled and laid down */
    HEIGHT_FIELD,
    T_JUNCTIONS,  /* one mesh of patches whose vertices do not meet */
    OPEN_PATCHES, /* the same, each a body */
    CLOSED_TILES, /* blocks whose sides are buried against each other, each a body */
    FUSED_TILES,  /* the same in one mesh */
    MIXED_TILES,  /* boxes and meshes in turn */
    FLOOR_KINDS
} floor_kind;

static void add_tiles(rtk_world *world, floor_kind kind) {
    const point half = {1, 0.5, 2};
    soup s = {0};
    for (int i = 0; i < LENGTH; i++) {
        int column = i / 2;
        point center = {2 * column + 1, -0.5, i % 2 == 0 ? -2 : 2};
        if (kind == MIXED_TILES && (column + i) % 2 == 0) {
            add_actor(world, RTK_BODY_STATIC, (actor){brick(1, 0.5, 2), .place = center});
        } else if (kind == CLOSED_TILES || kind == FUSED_TILES) {
            add_block(&s, center, half);
        } else {
            add_grid(&s, (point){center.x - 1, 0, center.z - 2},
                     (point){center.x + 1, 0, center.z + 2}, 0.3 + 0.23 * (i % 7), NULL);
        }
        if (s.count > 0 && (i == LENGTH - 1 || (kind != T_JUNCTIONS && kind != FUSED_TILES))) {
            add_level(world, &s);
        }
    }
}

/* A third of a turn about (1, 1, 1) takes x to y, y to z and z to x, and is exact. */
static void add_turned_grid(rtk_world *world) {
    const double third = 4 * QUARTER_TURN / 3 / sqrt(3);
    soup s = {0};
    for (int i = 0; i < 8 * LENGTH; i++) {
        int row = i / 8;
        point at = {0, i % 8 - 4, row};
        add_quad(&s, at, (point){0, at.y + 1, at.z}, (point){0, at.y + 1, at.z + 1},
                 (point){0, at.y, at.z + 1});
    }
    actor grid = {bake(&s, NULL, 0), .turn = {third, third, third}};
    grid.shape.geometry.half_extents = (rtk_vec3){RTK_INT(3), RTK_MILLI(700), RTK_MILLI(1300)};
    add_surface(world, RTK_BODY_STATIC, grid);
}

static rtk_world *make_floor(floor_kind kind) {
    const point line[] = {{0, 0, 0}, {LENGTH, 0, 0}};
    rtk_world *world = make_world(10);
    soup s = {0};
    if (kind == A_SLAB) {
        add_actor(world, RTK_BODY_STATIC,
                  (actor){brick(LENGTH / 2.0, 0.5, 4), .place = {LENGTH / 2.0, -0.5, 0}});
    } else if (kind == COARSE_GRID || kind == FINE_GRID) {
        double width = kind == FINE_GRID ? 2 : 4;
        add_grid(&s, (point){0, 0, -width}, (point){LENGTH, 0, width}, width * width / 16, NULL);
        add_level(world, &s);
    } else if (kind == LONG_SLIVERS) {
        add_profile(&s, line, 2, 4, 40);
        add_level(world, &s);
    } else if (kind == VAST_SQUARE) {
        add_grid(&s, (point){-14990, 0, -15000}, (point){15010, 0, 15000}, 30000, NULL);
        add_level(world, &s);
    } else if (kind == TURNED_GRID) {
        add_turned_grid(world);
    } else if (kind == HEIGHT_FIELD) {
        add_surface(world, RTK_BODY_STATIC,
                    (actor){bake_field(2 * LENGTH + 1, 17, 0.5, NULL, NULL), .place = {0, 0, -4}});
    } else {
        add_tiles(world, kind);
    }
    return world;
}

typedef struct floors {
    rtk_world *worlds[2]; /* a slab, and the floor on trial */
    bool is_one_body;
} floors;

typedef struct journey {
    actor traveller;
    int rest;     /* frames before the push */
    double force; /* along x */
    int frames;   /* at most: it ends with the floor */
} journey;

/* Makes the journey on both floors at once. A snag would change the speed within one frame. Where
 * bodies abut, each has a contact of its own, and the bounds are those for tiles that are boxes. */
static void compare(const floors *f, const journey *j, int number) {
    rtk_id ids[2];
    for (int i = 0; i < 2; i++) {
        ids[i] = add_actor(f->worlds[i], RTK_BODY_DYNAMIC, j->traveller);
        run_frames(f->worlds[i], j->rest);
    }
    double fastest = 0;
    for (int frame = 0; frame < j->frames && place_of(f->worlds[0], ids[0]).x < LENGTH - 5;
         frame++) {
        for (int i = 0; i < 2; i++) {
            push(f->worlds[i], ids[i], (point){j->force, 0, 0});
            run_frames(f->worlds[i], 1);
        }
        point wanted = velocity_of(f->worlds[0], ids[0]);
        fastest = fmax(fastest, point_length(wanted));
        double astray = point_length(point_add(velocity_of(f->worlds[1], ids[1]), wanted, -1));
        double higher = place_of(f->worlds[1], ids[1]).y - place_of(f->worlds[0], ids[0]).y;
        expect_within(astray, 0, (f->is_one_body ? 0.005 : 0.1) + 0.01 * fastest, number);
        expect_near(higher, 0, f->is_one_body ? 0.001 : 0.003, number);
    }
    point end = place_of(f->worlds[0], ids[0]);
    double distance = end.x - j->traveller.place.x;
    expect_within(distance, 0.05, LENGTH, number);
    expect_within(point_length(point_add(place_of(f->worlds[1], ids[1]), end, -1)), 0,
                  (f->is_one_body ? 0 : 0.02) + 0.01 * distance, number);
    for (int i = 0; i < 2; i++) {
        expect(rtk_body_destroy(f->worlds[i], ids[i]) == RTK_OK, "a body is gone");
    }
}

static floors open_floors(int kind) {
    return (floors){{make_floor(A_SLAB), make_floor((floor_kind)kind)},
                    kind <= T_JUNCTIONS || kind == FUSED_TILES};
}

static void close_floors(const floors *f) {
    rtk_world_destroy(f->worlds[0]);
    rtk_world_destroy(f->worlds[1]);
}

/* On a seam or beside it, and square to the seams or not. */
static actor roll_traveller(dice *d, int number) {
    traveller_kind kind = (traveller_kind)(number % TRAVELLER_KINDS);
    actor a = traveller(kind, roll_size(d, 0.04, 0.5));
    a.place.x = roll(d, 0, 1) < 0.3 ? 2 : roll(d, 2, 4);
    a.place.z = roll(d, 0, 1) < 0.5 ? 0 : roll(d, -0.4, 0.4);
    if (kind != A_LOG && kind != A_WHEEL && roll(d, 0, 1) < 0.5) {
        a.turn.y = roll(d, 0, 3);
    }
    a.mass = 1;
    return a;
}

/* One that is not round turns at 47 rad/s at most, so it is given no speed that would need more. */
START_TEST(coasting_is_as_on_a_slab) {
    floors f = open_floors(_i);
    dice d = {(uint64_t)_i};
    for (int number = 0; number < trial_count(2 * TRAVELLER_KINDS); number++) {
        journey j = {roll_traveller(&d, number), .frames = 120};
        j.traveller.shape.friction = roll(&d, 0, 1) < 0.5 ? RTK_MILLI(5) : RTK_MILLI(300);
        j.traveller.velocity.x = roll_size(&d, 1, 100);
        compare(&f, &j, number);
    }
    close_floors(&f);
}
END_TEST

START_TEST(a_push_from_rest_is_as_on_a_slab) {
    floors f = open_floors(_i);
    dice d = {20U + (uint64_t)_i};
    for (int number = 0; number < trial_count(TRAVELLER_KINDS); number++) {
        journey j = {roll_traveller(&d, number), .rest = 20, .force = 1.5, .frames = 180};
        j.traveller.shape.friction = RTK_MILLI(20);
        compare(&f, &j, number);
    }
    close_floors(&f);
}
END_TEST

/* Without friction, nothing but an edge can change the speed along the floor. */
START_TEST(a_tumbling_landing_meets_no_edge) {
    rtk_world *world = make_floor((floor_kind)_i);
    dice d = {40U + (uint64_t)_i};
    for (int number = 0; number < trial_count(2 * TRAVELLER_KINDS); number++) {
        actor a = roll_traveller(&d, number);
        a.shape.friction = 0;
        a.place.y = 3.1 * a.place.y + roll(&d, 0, 0.5);
        a.turn = point_add((point){0, 0, 0}, roll_direction(&d), roll_size(&d, 0.001, 3));
        a.velocity = (point){roll_size(&d, 0.5, 40), -roll_size(&d, 0.1, 20), 0};
        rtk_id id = add_actor(world, RTK_BODY_DYNAMIC, a);
        run_frames(world, 70);
        point v = velocity_of(world, id);
        expect_within(hypot(v.x - a.velocity.x, v.z), 0, 0.01 * point_length(a.velocity), number);
        expect_within(place_of(world, id).y, 0, INFINITY, number);
        assert_ok(rtk_body_destroy(world, id));
    }
    rtk_world_destroy(world);
}
END_TEST

/* The mesh is baked at a slant, so rounding makes each of its edges a little convex or concave. */
static double slant(double x, double z) {
    return -0.2137 * x + 0.0731 * z;
}

START_TEST(a_ball_rolls_down_a_slanted_grid_at_five_sevenths) {
    soup s = {0};
    add_grid(&s, (point){-1, 0, -12}, (point){30, 0, 2}, _i == 0 ? 0.2 : 1.5, slant);
    rtk_world *world = make_world(10);
    add_level(world, &s);
    const double tangent = hypot(slant(1, 0), slant(0, 1));
    actor a = {ball(0.3), .place = {0, 0.3 * hypot(1, tangent), 0}};
    rtk_id id = add_actor(world, RTK_BODY_DYNAMIC, a);
    for (int second = 1; second <= 5; second++) {
        run_frames(world, 60);
        double speed = second * 10 * sin(atan(tangent)) * 5 / 7;
        expect_near(point_length(velocity_of(world, id)), speed, 0.01 * speed, second);
    }
    rtk_world_destroy(world);
}
END_TEST

/* The ramp starts at x = 20. It is part of the floor's mesh, or a mesh that lies on a floor. */
static rtk_world *make_ramp(int build, double angle) {
    const point line[] = {{0, 0, 0}, {20, 0, 0}, {20 + 60 * cos(angle), 60 * sin(angle), 0}};
    rtk_world *world = build == 0 ? make_world(10) : make_floor(build == 1 ? A_SLAB : COARSE_GRID);
    soup s = {0};
    add_profile(&s, build == 0 ? line : line + 1, build == 0 ? 3 : 2, 4, 7);
    add_level(world, &s);
    return world;
}

/* The ramp to compare with is a box whose foot is buried. Nor may it climb higher than its energy
 * allows. */
START_TEST(the_foot_of_a_ramp_stops_nothing) {
    dice d = {60U + (uint64_t)_i};
    for (int number = 0; number < trial_count(3 * TRAVELLER_KINDS); number++) {
        double angle = roll(&d, 0.03, 0.4);
        floors f = {{make_floor(A_SLAB), make_ramp(_i, angle)}, _i == 0};
        add_actor(f.worlds[0], RTK_BODY_STATIC,
                  (actor){brick(60, 1, 4), .place = {20 + sin(angle), -cos(angle), 0},
                          .turn = {0, 0, angle}});
        actor a = roll_traveller(&d, number);
        a.shape.friction = 0;
        a.velocity.x = roll_size(&d, 0.5, 20);
        a.place.x = 19.2 - a.velocity.x * roll(&d, 0.2, 0.3);
        double furthest[2] = {0, 0};
        for (int i = 0; i < 2; i++) {
            rtk_id id = add_actor(f.worlds[i], RTK_BODY_DYNAMIC, a);
            for (int frame = 0; frame < 100; frame++) {
                run_frames(f.worlds[i], 1);
                furthest[i] = fmax(furthest[i], place_of(f.worlds[i], id).x - a.place.x);
            }
        }
        double top = 20 - a.place.x + a.velocity.x * a.velocity.x / (20 * tan(angle));
        expect_within(furthest[1], 0.99 * furthest[0], 1.01 * top, number);
        close_floors(&f);
    }
}
END_TEST

/* The spike passes between the corners of the box, which has sunk a little into the floor. */
START_TEST(a_box_does_not_pass_through_a_narrow_spike) {
    const double speeds[] = {0.3, 2, 10, 50};
    const point tip = {10.3, 0.6, 0};
    const point base[] = {{10, 0, 0}, {10.3, 0, 0.1}, {10.6, 0, 0}, {10.3, 0, -0.1}};
    rtk_world *world = make_floor(_i % 2 == 0 ? A_SLAB : COARSE_GRID);
    soup s = {0};
    for (int i = 0; i < 4; i++) {
        add_triangle(&s, base[i], base[(i + 1) % 4], tip);
    }
    rtk_id spike = add_level(world, &s);
    double speed = speeds[_i / 2];
    actor a = {brick(0.5, 0.25, 0.5), .place = {9.45 - speed * 0.123, 0.25, 0}};
    a.shape.friction = 0;
    a.velocity.x = speed;
    rtk_id id = add_actor(world, RTK_BODY_DYNAMIC, a);
    rtk_shape_def core = brick(0.49, 0.24, 0.49);
    rtk_filter filter = rtk_filter_defaults();
    filter.ignore = id;
    for (int frame = 0; frame < 60; frame++) {
        run_frames(world, 1);
        rtk_pose pose;
        rtk_shape_ref inside[2];
        uint32_t count = 0;
        assert_ok(rtk_body_get_pose(world, id, &pose));
        assert_ok(rtk_world_overlap(world, &core.geometry, pose, &filter, inside, 2, &count));
        expect(count == 0 || inside[count - 1].body != spike, "it is inside in frame %d", frame);
    }
    expect_within(velocity_of(world, id).x, -speed, 0.8 * speed, _i);
    rtk_world_destroy(world);
}
END_TEST

/* What hides a seam must not hide a kerb. */
START_TEST(a_low_kerb_stops_a_sliding_box) {
    const double speeds[] = {0.5, 2, 3};
    const point line[] = {{0, 0, 0}, {4, 0, 0}, {4, 0.02, 0}, {8, 0.02, 0}};
    rtk_world *world = make_world(10);
    soup s = {0};
    add_profile(&s, line, 4, 4, 11);
    add_level(world, &s);
    actor box = {brick(1, 0.1, 1), .place = {2.5, 0.1, 0}, .velocity = {speeds[_i], 0, 0}};
    box.shape.friction = 0;
    rtk_id id = add_actor(world, RTK_BODY_DYNAMIC, box);
    run_frames(world, 120);
    expect_within(place_of(world, id).x, 2, 3.005, _i);
    rtk_world_destroy(world);
}
END_TEST

/* Each of the ring's bends takes the cosine of its angle from the speed of a ball. */
START_TEST(a_ball_rides_round_a_ring_of_facets) {
    enum {
        FACETS = 180
    };
    const double speeds[] = {3, 20, 60, 150};
    const double bend = 4 * QUARTER_TURN / FACETS;
    point line[FACETS + 1];
    for (int i = 0; i <= FACETS; i++) {
        line[i] = (point){10 * sin((i - 0.5) * bend), -10 * cos((i - 0.5) * bend), 0};
    }
    rtk_world *world = make_world(0);
    soup s = {0};
    add_profile(&s, line, FACETS + 1, 2, 3);
    add_level(world, &s);
    const double track = 10 * cos(bend / 2) - 0.25;
    actor a = {_i % 2 == 0 ? ball(0.25) : pill(0.25, 0.5), .place = {0, -track, 0},
               .turn = {QUARTER_TURN, 0, 0}, .velocity = {speeds[_i / 2], 0, 0}};
    a.shape.friction = 0;
    rtk_id id = add_actor(world, RTK_BODY_DYNAMIC, a);
    double angle = 0;
    for (int frame = 0; frame < 200 && angle < 5; frame++) {
        run_frames(world, 1);
        point p = place_of(world, id);
        angle = 2 * QUARTER_TURN - atan2(p.x, p.y);
        double speed = a.velocity.x * pow(cos(bend), angle / bend);
        expect_near(hypot(p.x, p.y), track, 0.01, frame);
        expect_near(point_length(velocity_of(world, id)), speed, 0.02 * speed, frame);
    }
    rtk_world_destroy(world);
}
END_TEST

/* The deck rises at 1 m/s, and what slides on it without friction keeps its speed. */
START_TEST(a_moving_mesh_is_one_surface) {
    soup s = {0};
    add_grid(&s, (point){-2, 0, -3}, (point){40, 0, 3}, 0.7, NULL);
    rtk_world *world = make_world(10);
    add_surface(world, RTK_BODY_KINEMATIC, (actor){bake(&s, NULL, 0), .velocity = {-1, 1, 0}});
    actor a = traveller((traveller_kind)_i, 0.25);
    a.shape.friction = 0;
    a.velocity = (point){7, 1, 0};
    rtk_id id = add_actor(world, RTK_BODY_DYNAMIC, a);
    for (int frame = 0; frame < 240; frame++) {
        run_frames(world, 1);
        expect_near(point_length(point_add(velocity_of(world, id), a.velocity, -1)), 0, 0.07,
                    frame);
    }
    rtk_world_destroy(world);
}
END_TEST

/* It slides from ice onto ground with a friction of 0.5, which takes 5 m/s^2. */
START_TEST(each_triangle_has_its_own_friction) {
    rtk_material materials[2] = {rtk_numbered_material(0), rtk_numbered_material(1)};
    materials[0].friction = 0;
    materials[1].friction = RTK_ONE / 2;
    soup s = {0};
    add_grid(&s, (point){0, 0, -2}, (point){10, 0, 2}, 1, NULL);
    s.material = 1;
    add_grid(&s, (point){10, 0, -2}, (point){30, 0, 2}, 1, NULL);
    rtk_world *world = make_world(10);
    add_surface(world, RTK_BODY_STATIC, (actor){bake(&s, materials, 2), .mass = 0});
    actor a = {brick(0.2, 0.02, 0.2), .place = {2, 0.02, 0.3}, .velocity = {10, 0, 0}};
    a.shape.friction = RTK_ONE / 2;
    rtk_id id = add_actor(world, RTK_BODY_DYNAMIC, a);
    run_frames(world, 40);
    expect_near(velocity_of(world, id).x, 10, 0.001, 0);
    run_frames(world, 180);
    expect_near(place_of(world, id).x, 20, 0.25, 0);
    rtk_world_destroy(world);
}
END_TEST

/* A contact is named after a triangle, so it ends and another begins as the body moves on. */
START_TEST(a_sliding_body_has_one_contact_and_its_events_pair_up) {
    rtk_world *world = make_floor(COARSE_GRID);
    actor a = traveller((traveller_kind)_i, 0.4);
    a.shape.friction = 0;
    a.place.x = 2;
    a.velocity = (point){4, 0, 0.3};
    rtk_id id = add_actor(world, RTK_BODY_DYNAMIC, a);
    int touching = 0;
    for (int frame = 0; frame < 120; frame++) {
        run_frames(world, 1);
        uint32_t count = 0;
        const rtk_event *events = rtk_world_events(world, &count);
        for (const rtk_event *e = events; e < events + count; e++) {
            expect(e->kind != RTK_EVENT_HIT, "a hit in frame %d", frame);
            touching += (e->kind == RTK_EVENT_CONTACT_BEGIN) - (e->kind == RTK_EVENT_CONTACT_END);
        }
        expect(rtk_body_contacts(world, id, NULL, 0, &count) == RTK_OK && count == 1 &&
                   touching == 1,
               "frame %d has %u contacts, and %d by its events", frame, count, touching);
    }
    rtk_world_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, coasting_is_as_on_a_slab, COARSE_GRID, FLOOR_KINDS);
    tcase_add_loop_test(tests, a_push_from_rest_is_as_on_a_slab, COARSE_GRID, FLOOR_KINDS);
    tcase_add_loop_test(tests, a_tumbling_landing_meets_no_edge, COARSE_GRID, FLOOR_KINDS);
    tcase_add_loop_test(tests, a_ball_rolls_down_a_slanted_grid_at_five_sevenths, 0, 2);
    tcase_add_loop_test(tests, the_foot_of_a_ramp_stops_nothing, 0, 3);
    tcase_add_loop_test(tests, a_box_does_not_pass_through_a_narrow_spike, 0, 8);
    tcase_add_loop_test(tests, a_low_kerb_stops_a_sliding_box, 0, 3);
    tcase_add_loop_test(tests, a_ball_rides_round_a_ring_of_facets, 0, 8);
    tcase_add_loop_test(tests, a_moving_mesh_is_one_surface, 0, TRAVELLER_KINDS);
    tcase_add_test(tests, each_triangle_has_its_own_friction);
    tcase_add_loop_test(tests, a_sliding_body_has_one_contact_and_its_events_pair_up, 0,
                        TRAVELLER_KINDS);
}
