#include "engine/systems/sensors.h"
#include "tests/engine/query/stage.h"
#include "tests/engine/snapshot/coverage.h"

typedef struct gate {
    rtk_world *world;
    rtk_id sensor;
    rtk_id visitor;
} gate;

static rtk_shape_def sensing(rtk_shape_def shape) {
    shape.sensor = true;
    shape.tag = 11;
    return shape;
}

static uint32_t events_of(const rtk_world *world, rtk_event_kind kind, rtk_event *last) {
    uint32_t count = 0;
    uint32_t found = 0;
    const rtk_event *events = rtk_world_events(world, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (events[i].kind == kind) {
            *last = events[i];
            found++;
        }
    }
    return found;
}

static uint32_t visitors(const rtk_world *world, rtk_id sensor) {
    uint32_t count = 0;
    assert_ok(rtk_sensor_visitors(world, sensor, 0, NULL, 0, &count));
    return count;
}

/* Steps once, and checks the gate's events. */
static void expect_step(const gate *g, uint32_t enters, uint32_t exits) {
    play(g->world, 1);
    rtk_event event = {.a = {.body = g->sensor}, .b = {.body = g->visitor}};
    ck_assert_uint_eq(events_of(g->world, RTK_EVENT_SENSOR_ENTER, &event), enters);
    ck_assert_uint_eq(events_of(g->world, RTK_EVENT_SENSOR_EXIT, &event), exits);
    ck_assert(event.a.body == g->sensor && event.b.body == g->visitor);
    assert_ok(rtk_world_validate(g->world, NULL));
}

/* A ball at rest in the side of a static sensor, which has not noticed yet. */
static gate make_gate(void) {
    gate g = {.world = empty_stage()};
    add_ground(g.world);
    g.sensor = add_at(g.world, RTK_BODY_STATIC, sensing(rtk_box(xyz(1, 1, 1))), xyz(0, 0.5, 0));
    g.visitor = add_at(g.world, RTK_BODY_DYNAMIC, rtk_sphere(RTK_HALF), xyz(1.25, 0.5, 0));
    return g;
}

START_TEST(a_falling_ball_enters_and_exits_when_theory_says) {
    gate g = {.world = empty_stage()};
    g.sensor = add_at(g.world, RTK_BODY_STATIC, sensing(rtk_box(xyz(1, 1, 1))), xyz(0, 0, 0));
    g.visitor = add_at(g.world, RTK_BODY_DYNAMIC, rtk_sphere(RTK_HALF), xyz(0, 6.4, 0));
    /* It falls 4.9 m in 59.4 frames, and 7.9 m in 75.4. */
    for (int frame = 1; frame < 90; frame++) {
        expect_step(&g, frame == 60, frame == 76);
        ck_assert_uint_eq(visitors(g.world, g.sensor), frame >= 60 && frame < 76);
    }
    rtk_world_destroy(g.world);
}
END_TEST

typedef enum separation {
    DESTROYED,
    DISABLED,
    SHRUNK,
    REFILTERED,
    MOVED,
    SHAPE_REMOVED,
    ROLE_SWAPPED,
    SEPARATIONS
} separation;

static void part(rtk_world *world, rtk_id id, separation how) {
    rtk_shape_def shape;
    assert_ok(rtk_body_get_shape(world, id, 0, &shape));
    shape.geometry = how == SHRUNK ? rtk_sphere(fix(0.1)).geometry : shape.geometry;
    shape.mask = how == REFILTERED ? 2 : shape.mask;
    shape.sensor = shape.sensor != (how == ROLE_SWAPPED);
    if (how == DESTROYED) {
        assert_ok(rtk_body_destroy(world, id));
    } else if (how == DISABLED) {
        set_enabled(world, id, false);
    } else if (how == MOVED) {
        assert_ok(rtk_body_teleport(world, id, placed_at(xyz(20, 0.5, 0))));
    } else if (how == SHAPE_REMOVED) {
        assert_ok(rtk_body_remove_shape(world, id, 0));
    } else {
        assert_ok(rtk_body_set_shape(world, id, 0, &shape));
    }
}

START_TEST(every_way_of_separating_exits_once_and_rolls_back) {
    gate g = make_gate();
    expect_step(&g, 1, 0);
    play(g.world, 60);
    assert_ok(rtk_world_mark(g.world));
    uint64_t hash = rtk_world_hash(g.world);
    for (int round = 0; round < 2; round++) {
        part(g.world, _i % 2 == 0 ? g.sensor : g.visitor, (separation)(_i / 2));
        play(g.world, 1);
        rtk_event event = {0};
        ck_assert_uint_eq(events_of(g.world, RTK_EVENT_SENSOR_EXIT, &event), 1);
        ck_assert(event.a.body == g.sensor && event.b.body == g.visitor);
        ck_assert(event.a.shape_tag == 11 || _i == 2 * SHAPE_REMOVED);
        play(g.world, 1);
        ck_assert_uint_eq(events_of(g.world, RTK_EVENT_SENSOR_EXIT, &event), 0);

        assert_ok(rtk_world_rewind(g.world, 61));
        ck_assert_uint_eq(rtk_world_hash(g.world), hash);
        ck_assert_uint_eq(visitors(g.world, g.sensor), 1);
    }
    expect_step(&g, 0, 0);
    rtk_world_destroy(g.world);
}
END_TEST

START_TEST(an_undone_enter_happens_again_although_nothing_moves) {
    gate g = {.world = empty_stage()};
    g.sensor = add_at(g.world, RTK_BODY_KINEMATIC, sensing(rtk_sphere(RTK_ONE)), xyz(0, 0, 0));
    g.visitor = add_at(g.world, RTK_BODY_STATIC, rtk_sphere(RTK_ONE), xyz(0, 0, 0));
    assert_ok(rtk_world_mark(g.world));
    for (int round = 0; round < 3; round++) {
        expect_step(&g, 1, 0);
        expect_step(&g, 0, 0);
        assert_ok(rtk_world_rewind(g.world, 0));
    }
    rtk_world_destroy(g.world);
}
END_TEST

START_TEST(overlaps_are_saved_hashed_and_compared) {
    gate g = make_gate();
    play(g.world, 60);
    gate copy = {late_joiner(g.world), g.sensor, g.visitor};
    ck_assert_uint_eq(rtk_world_hash(copy.world), rtk_world_hash(g.world));
    expect_step(&copy, 0, 0);
    play(g.world, 1);

    transaction work = rtk_begin(copy.world);
    sensor_record *record =
        rtk_edit(copy.world, RECORD_SENSOR, g.sensor, sizeof *record + sizeof(sensor_overlap));
    record->overlaps[0].shape = _i == 0 ? 5 : RTK_MAX_SHAPES;
    assert_ok(rtk_finish(copy.world, work, RTK_OK));
    rtk_difference difference;
    ck_assert(rtk_worlds_differ(g.world, copy.world, &difference));
    ck_assert_str_eq(difference.field.path, "overlaps[0].shape");
    ck_assert_uint_ne(rtk_world_hash(copy.world), rtk_world_hash(g.world));
    ck_assert_int_eq(rtk_world_validate(copy.world, NULL), _i == 0 ? RTK_OK : RTK_DAMAGED_DATA);
    assert_part_covers(&rtk_sensor_description.head, 0, 0);
    assert_part_covers(rtk_sensor_description.head.item, 0, 0);
    rtk_world_destroy(copy.world);
    rtk_world_destroy(g.world);
}
END_TEST

START_TEST(a_steady_overlap_adds_nothing_to_history) {
    size_t growth[2];
    for (int sensors = 0; sensors < 2; sensors++) {
        gate g = make_gate();
        if (sensors == 0) {
            assert_ok(rtk_body_destroy(g.world, g.sensor));
        }
        play(g.world, 60);
        for (int frame = 0; frame < 10; frame++) {
            assert_ok(rtk_world_mark(g.world));
            play(g.world, 1);
        }
        growth[sensors] = rtk_world_history_bytes(g.world);
        rtk_world_destroy(g.world);
    }
    ck_assert_uint_eq(growth[0], growth[1]);
}
END_TEST

START_TEST(only_sensors_have_visitors) {
    gate g = make_gate();
    uint32_t count = 0;
    ck_assert_int_eq(rtk_sensor_visitors(g.world, 99, 0, NULL, 0, &count), RTK_UNKNOWN_BODY);
    ck_assert_int_eq(rtk_sensor_visitors(g.world, g.sensor, 1, NULL, 0, &count), RTK_UNKNOWN_SHAPE);
    ck_assert_int_eq(rtk_sensor_visitors(g.world, g.visitor, 0, NULL, 0, &count),
                     RTK_UNKNOWN_SHAPE);
    play(g.world, 1);
    assert_ok(rtk_body_destroy(g.world, g.visitor));
    rtk_shape_ref gone;
    assert_ok(rtk_sensor_visitors(g.world, g.sensor, 0, &gone, 1, &count));
    ck_assert(count == 1 && gone.body == g.visitor);
    rtk_world_destroy(g.world);
}
END_TEST

enum {
    CAST_SIZE = 24
};

static rtk_vec3 random_place(rtk_random *dice) {
    rtk_vec3 place = rtk_vec3_scale(rtk_random_direction(dice), RTK_INT(3));
    place.y += RTK_INT(3);
    return place;
}

static void meddle(rtk_world *world, rtk_random *dice) {
    rtk_body_def def = rtk_body_defaults();
    def.id = 100 + rtk_random_below(dice, CAST_SIZE);
    def.pose.position = random_place(dice);
    def.properties.type = (rtk_body_type)rtk_random_below(dice, 3);
    rtk_shape_def shapes[2] = {rtk_sphere(RTK_ONE), rtk_box(xyz(0.5, 1.5, 0.5))};
    shapes[0].sensor = rtk_random_below(dice, 2) == 0;
    shapes[1].sensor = rtk_random_below(dice, 4) == 0;
    uint32_t choice = rtk_random_below(dice, 8);
    if (!rtk_body_exists(world, def.id)) {
        assert_ok(rtk_body_create(world, &def, shapes, 1 + choice % 2, NULL));
    } else if (choice < 2) {
        assert_ok(rtk_body_destroy(world, def.id));
    } else if (choice < 4) {
        set_enabled(world, def.id, choice == 2);
    } else if (choice < 6) {
        assert_ok(rtk_body_set_shape(world, def.id, 0, &shapes[0]));
    } else {
        assert_ok(rtk_body_teleport(world, def.id, def.pose));
    }
}

/* A restored world has to look at every sensor, so it shows what skipping most of them missed. */
START_TEST(looking_only_near_changes_misses_nothing) {
    rtk_world *world = empty_stage();
    add_ground(world);
    rtk_random dice = rtk_random_stream(3, 0);
    uint32_t enters = 0;
    for (int round = 0; round < 600; round++) {
        assert_ok(rtk_world_mark(world));
        if (round % 7 == 6) {
            assert_ok(
                rtk_world_rewind(world, rtk_world_frame(world) - 1 - rtk_random_below(&dice, 4)));
        }
        meddle(world, &dice);
        rtk_world *fresh = late_joiner(world);
        play(world, 1);
        play(fresh, 1);
        rtk_difference difference;
        ck_assert_msg(!rtk_worlds_differ(world, fresh, &difference), "%s", difference.message);
        rtk_event event;
        uint32_t count = events_of(world, RTK_EVENT_SENSOR_ENTER, &event);
        ck_assert_uint_eq(count, events_of(fresh, RTK_EVENT_SENSOR_ENTER, &event));
        enters += count;
        rtk_world_destroy(fresh);
    }
    ck_assert_uint_gt(enters, 200);
    rtk_world_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_falling_ball_enters_and_exits_when_theory_says);
    tcase_add_loop_test(tests, every_way_of_separating_exits_once_and_rolls_back, 0,
                        2 * SEPARATIONS);
    tcase_add_test(tests, an_undone_enter_happens_again_although_nothing_moves);
    tcase_add_loop_test(tests, overlaps_are_saved_hashed_and_compared, 0, 2);
    tcase_add_test(tests, a_steady_overlap_adds_nothing_to_history);
    tcase_add_test(tests, only_sensors_have_visitors);
    tcase_add_test(tests, looking_only_near_changes_misses_nothing);
}
