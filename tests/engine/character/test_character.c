#include <math.h>

#include <retick/character.h>

#include "engine/systems/character.h"
#include "tests/engine/query/stage.h"
#include "tests/engine/snapshot/coverage.h"

static const double half_height = 0.9;
static const double degree = 0.017453292519943295;
static const double paces[] = {0.3, 1.5, 4, 8};

static rtk_world *world;
static rtk_id hero;

static rtk_id add_character(double x, double feet, double z) {
    rtk_character_def def = rtk_character_defaults();
    def.body.pose.position = xyz(x, feet + half_height, z);
    rtk_id id = 0;
    assert_ok(rtk_character_create(world, &def, &id));
    return id;
}

static void open_stage(void) {
    world = empty_stage();
    add_ground(world);
    hero = add_character(0, 0, 0);
}

static void close_stage(void) {
    rtk_error error;
    ck_assert_msg(rtk_world_validate(world, &error) == RTK_OK, "%s", error.message);
    rtk_world_destroy(world);
}

static double hero_x(void) {
    return real(where(world, hero).x);
}

static double feet(void) {
    return real(where(world, hero).y) - half_height;
}

static rtk_character_state state(void) {
    rtk_character_state result;
    assert_ok(rtk_character_get_state(world, hero, &result));
    return result;
}

static bool sleeps(rtk_id id) {
    rtk_body_state body;
    assert_ok(rtk_body_get_state(world, id, &body));
    return body.asleep;
}

static void walk(double x, double z) {
    assert_ok(rtk_character_walk(world, hero, xyz(x, 0, z)));
}

static void put_hero(double x, double height) {
    assert_ok(rtk_body_teleport(world, hero, placed_at(xyz(x, height + half_height, 0))));
}

typedef struct journey {
    double highest;
    int frames_off_ground;
} journey;

static journey travel(double seconds) {
    journey log = {-1e9, 0};
    for (int frame = 0; frame < (int)(seconds * rtk_world_get_settings(world).hz); frame++) {
        play(world, 1);
        log.highest = fmax(log.highest, feet());
        log.frames_off_ground += state().footing != RTK_FOOTING_GROUND;
    }
    return log;
}

/* A block that stands on the ground from x on. */
static rtk_id add_ledge(double x, double height) {
    return add_at(world, RTK_BODY_STATIC, rtk_box(xyz(20, height / 2, 20)),
                  xyz(x + 20, height / 2, 0));
}

/* A slope that rises from the ground at x, towards +x for a positive angle. */
static void add_slope(double x, double degrees) {
    double angle = degrees * degree;
    rtk_pose pose = {xyz(x + sin(angle), -cos(angle), 0),
                     rtk_quat_from_axis_angle(xyz(0, 0, 1), fix(angle))};
    add_posed(world, RTK_BODY_STATIC, rtk_box(xyz(30, 1, 30)), pose);
}

START_TEST(it_reaches_its_speed_and_stops_as_its_acceleration_says) {
    walk(3, 4);
    ck_assert_int_eq(travel(2).frames_off_ground, 0);
    /* Reaching 5 m/s at 40 m/s^2 loses v^2 / 2a, less the half frame by which a step leads. */
    double lost = 25.0 / 80 - 5.0 / 120;
    ck_assert_double_eq_tol(hero_x(), 0.6 * (10 - lost), 0.01);
    walk(0, 0);
    travel(1);
    ck_assert_double_eq_tol(hero_x(), 6, 0.01);
    ck_assert_double_eq_tol(feet(), 0, 0.002);
    ck_assert(sleeps(hero));
    walk(-1, 0);
    travel(1);
    ck_assert_double_eq_tol(hero_x(), 5, 0.02);
}
END_TEST

START_TEST(it_climbs_and_descends_a_step_without_leaving_the_ground) {
    double pace = paces[_i % 4];
    rtk_world_settings settings = rtk_world_get_settings(world);
    settings.hz = 30U << (_i / 4);
    assert_ok(rtk_world_set_settings(world, &settings));
    add_ledge(1, 0.3);
    walk(pace, 0);
    journey up = travel(3 / pace);
    ck_assert_double_eq_tol(feet(), 0.3, 0.005);
    ck_assert_double_le(up.highest, 0.31);
    ck_assert_double_ge(hero_x(), 2.8 - pace * pace / 80);
    walk(-pace, 0);
    journey down = travel(0.5 + 3 / pace);
    ck_assert_double_eq_tol(feet(), 0, 0.005);
    ck_assert_int_eq(up.frames_off_ground + down.frames_off_ground, 0);
}
END_TEST

static double roll(rtk_random *dice, double low, double high) {
    return real(rtk_random_between(dice, fix(low), fix(high)));
}

START_TEST(any_build_takes_any_low_step_at_any_pace_angle_and_rate) {
    static const uint32_t rates[] = {20, 30, 50, 60, 64, 120, 240};
    rtk_random dice = rtk_random_stream(1, (uint64_t)_i);
    rtk_world_settings settings = rtk_world_get_settings(world);
    settings.hz = rates[_i % 7];
    assert_ok(rtk_world_set_settings(world, &settings));
    double radius = roll(&dice, 0.15, 0.6);
    rtk_shape_def build = rtk_capsule(fix(radius), fix(half_height - radius));
    build.friction = 0;
    assert_ok(rtk_body_set_shape(world, hero, 0, &build));
    double height = roll(&dice, 0.01, 0.34);
    double pace = roll(&dice, 0.5, 9);
    add_ledge(1.5, height);
    walk(pace, roll(&dice, -3, 3));
    journey up = travel(0.2 + 3 / pace);
    ck_assert_double_eq_tol(feet(), height, 0.005);
    walk(-pace, 0);
    journey down = travel(0.6 + 3.5 / pace);
    ck_assert_double_eq_tol(feet(), 0, 0.005);
    ck_assert_double_le(fmax(up.highest, down.highest), height + 0.02);
    ck_assert_int_eq(up.frames_off_ground + down.frames_off_ground, 0);
}
END_TEST

START_TEST(a_step_too_high_is_a_wall_to_slide_along) {
    add_ledge(1, 0.38);
    walk(paces[_i], 1);
    ck_assert_double_le(travel(4).highest, 0.005);
    ck_assert_double_eq_tol(hero_x(), 0.7, 0.02);
    ck_assert_double_ge(real(where(world, hero).z), 3.5);
}
END_TEST

/* A kerb from x = 1 on, whose front is a bevel of that slope. */
static void add_kerb(double height, double degrees) {
    double angle = degrees * degree;
    double half = height / sin(angle) / 2;
    double thick = 0.005;
    rtk_pose pose = {
        xyz(1 + half * cos(angle) + thick * sin(angle), height / 2 - thick * cos(angle), 0),
        rtk_quat_from_axis_angle(xyz(0, 0, 1), fix(angle))};
    add_posed(world, RTK_BODY_STATIC, rtk_box(xyz(half, thick, 20)), pose);
    add_ledge(1 + height / tan(angle), height);
}

START_TEST(a_bevel_is_a_step_if_it_is_as_low_as_one) {
    static const uint32_t rates[] = {20, 30, 60, 120, 240};
    rtk_random dice = rtk_random_stream(2, (uint64_t)_i);
    rtk_world_settings settings = rtk_world_get_settings(world);
    settings.hz = rates[_i % 5];
    assert_ok(rtk_world_set_settings(world, &settings));
    bool is_low = _i % 4 != 0;
    double height = is_low ? roll(&dice, 0.03, 0.34) : roll(&dice, 0.37, 0.8);
    double pace = roll(&dice, 0.5, 8);
    add_kerb(height, roll(&dice, 47, 85));
    walk(pace, roll(&dice, -2, 2));
    journey up = travel(0.3 + 3 / pace);
    ck_assert_double_eq_tol(feet(), is_low ? height : 0, 0.005);
    walk(-pace, 0);
    journey down = travel(0.6 + 3.5 / pace);
    ck_assert_double_eq_tol(feet(), 0, 0.005);
    ck_assert_double_le(fmax(up.highest, down.highest), (is_low ? height : 0) + 0.02);
    ck_assert_int_eq(up.frames_off_ground + down.frames_off_ground, 0);
}
END_TEST

START_TEST(it_steps_over_a_low_pipe_but_not_a_high_one) {
    double radius = 0.04 + 0.04 * (_i % 6);
    rtk_pose lying = {xyz(1.5, radius, 0), rtk_quat_from_axis_angle(xyz(1, 0, 0), RTK_PI / 2)};
    add_posed(world, RTK_BODY_STATIC, rtk_capsule(fix(radius), RTK_INT(5)), lying);
    walk(paces[_i / 6], 0);
    journey log = travel(0.3 + 3 / paces[_i / 6]);
    bool is_low = 2 * radius < 0.35;
    ck_assert_int_eq(hero_x() > 2.5, is_low);
    /* Over a crest it follows a tangent, of at most 45 degrees, for a frame. */
    ck_assert_double_le(log.highest, is_low ? 2 * radius + paces[_i / 6] / 60 : 0.02);
}
END_TEST

START_TEST(it_climbs_stairs_while_leaning_on_a_wall) {
    for (int i = 0; i < 10; i++) {
        add_ledge(1 + 0.28 * i, 0.18 * (i + 1));
    }
    add_at(world, RTK_BODY_STATIC, rtk_box(xyz(20, 5, 0.5)), xyz(0, 5, 0.8));
    walk(paces[_i], paces[_i] / 2);
    ck_assert_int_eq(travel(0.5 + 5 / paces[_i]).frames_off_ground, 0);
    ck_assert_double_eq_tol(feet(), 1.8, 0.005);
    walk(-paces[_i], 0);
    ck_assert_int_eq(travel(1 + 6 / paces[_i]).frames_off_ground, 0);
    ck_assert_double_eq_tol(feet(), 0, 0.005);
}
END_TEST

START_TEST(a_low_ceiling_keeps_it_off_a_step) {
    add_ledge(1, 0.3);
    add_at(world, RTK_BODY_STATIC, rtk_box(xyz(20, 0.5, 20)), xyz(0, 2.4, 0));
    walk(3, 0);
    ck_assert_double_le(travel(2).highest, 0.105);
    ck_assert_double_le(hero_x(), 0.8);
}
END_TEST

START_TEST(it_walks_up_forty_degrees_sleeps_there_and_walks_down) {
    add_slope(1, 40);
    walk(paces[_i], 0);
    ck_assert_int_eq(travel(5 / paces[_i]).frames_off_ground, 0);
    walk(0, 0);
    travel(0.3);
    double x = hero_x();
    ck_assert_double_eq_tol(x, 5, 0.15);
    ck_assert_double_eq_tol(feet(), (x - 1) * tan(40 * degree) + 0.3 / cos(40 * degree) - 0.3,
                            0.005);
    travel(2);
    ck_assert_double_eq_tol(hero_x(), x, 0.001);
    ck_assert(sleeps(hero));
    ck_assert_double_eq_tol(real(state().ground_normal.y), cos(40 * degree), 0.001);
    walk(-paces[_i], 0);
    ck_assert_int_eq(travel(6 / paces[_i]).frames_off_ground, 0);
    ck_assert_double_eq_tol(feet(), 0, 0.005);
}
END_TEST

START_TEST(it_cannot_walk_or_hop_up_fifty_degrees) {
    add_slope(1, 50);
    walk(paces[_i], 0);
    ck_assert_double_le(travel(5).highest, 0.01);
    ck_assert_double_ge(hero_x(), 0.8);
    for (int frame = 0; frame < 300; frame++) {
        assert_ok(rtk_character_jump(world, hero, RTK_INT(4)));
        play(world, 1);
        ck_assert_double_le(feet(), 0.85);
    }
}
END_TEST

START_TEST(it_slides_down_fifty_degrees_however_it_struggles) {
    add_slope(1, 50);
    put_hero(1 + 3 / tan(50 * degree), 3.17);
    walk(_i * 5, 0);
    travel(0.5);
    ck_assert_int_eq(state().footing, RTK_FOOTING_STEEP);
    travel(1.5);
    ck_assert_double_eq_tol(feet(), 0, 0.005);
}
END_TEST

START_TEST(it_can_jump_out_of_a_steep_gully) {
    add_slope(-2, 60);
    add_slope(2, -60);
    put_hero(0, 4);
    travel(1);
    double bottom = feet();
    ck_assert_int_eq(state().footing, RTK_FOOTING_GROUND);
    assert_ok(rtk_character_jump(world, hero, RTK_INT(4)));
    ck_assert_double_eq_tol(travel(1).highest, bottom + 0.8, 0.02);
}
END_TEST

START_TEST(a_jump_is_as_high_as_theory_says_and_only_from_the_ground) {
    travel(1);
    assert_ok(rtk_character_jump(world, hero, RTK_INT(5)));
    travel(0.25);
    ck_assert_int_eq(state().footing, RTK_FOOTING_AIR);
    assert_ok(rtk_character_jump(world, hero, RTK_INT(5)));
    ck_assert_double_eq_tol(travel(1).highest, 1.25, 0.015);
    ck_assert_int_eq(travel(0.5).frames_off_ground, 0);
}
END_TEST

START_TEST(a_blow_from_below_throws_it) {
    travel(1);
    assert_ok(rtk_body_add_impulse(world, hero, (rtk_wide3){0, RTK_WIDE_INT(80 * 5), 0}));
    ck_assert_double_eq_tol(travel(1).highest, 1.25, 0.015);
}
END_TEST

START_TEST(it_falls_from_a_cliff_in_an_arc) {
    add_ledge(1, 5);
    put_hero(4, 5);
    walk(-5, 0);
    while (feet() > 0.01) {
        play(world, 1);
    }
    ck_assert_double_eq_tol(hero_x(), 1 - 5, 0.25);
}
END_TEST

static rtk_id add_platform(rtk_vec3 velocity, rtk_vec3 spin) {
    rtk_id platform = add_at(world, RTK_BODY_KINEMATIC, rtk_box(xyz(5, 0.25, 5)), xyz(0, 19.75, 0));
    assert_ok(rtk_body_set_velocity(world, platform, velocity, spin));
    put_hero(3, 20);
    return platform;
}

static rtk_vec3 place_on(rtk_id platform) {
    rtk_pose pose;
    assert_ok(rtk_body_get_pose(world, platform, &pose));
    return rtk_pose_to_local(pose, where(world, hero));
}

START_TEST(it_stays_put_on_a_turning_platform_for_a_minute) {
    static const double spins[] = {0.01, 1, 3};
    rtk_id platform = add_platform(xyz(0.5 * _i, 0.1 * _i, 0), xyz(0, spins[_i], 0));
    travel(2);
    rtk_vec3 start = place_on(platform);
    play(world, 3600);
    ck_assert_double_le(rtk_wide_to_double(rtk_vec3_distance(start, place_on(platform))), 0.005);
    ck_assert_uint_eq(state().ground, platform);
    ck_assert_double_eq_tol(real(state().ground_spin), spins[_i], 0.001);
}
END_TEST

START_TEST(a_lift_wakes_it_and_carries_it_both_ways) {
    rtk_id platform = add_platform(xyz(0, 0, 0), xyz(0, 0, 0));
    travel(1);
    ck_assert(sleeps(hero));
    assert_ok(rtk_body_move_to(world, platform, placed_at(xyz(1, 25.75, 0)), 120));
    ck_assert_int_eq(travel(2.2).frames_off_ground, 0);
    ck_assert_double_eq_tol(feet(), 26, 0.005);
    assert_ok(rtk_body_move_to(world, platform, placed_at(xyz(0, 19.75, 0)), 120));
    ck_assert_int_eq(travel(2.2).frames_off_ground, 0);
    ck_assert_double_eq_tol(feet(), 20, 0.005);
    ck_assert_double_eq_tol(hero_x(), 3, 0.03);
}
END_TEST

START_TEST(a_jump_on_a_moving_platform_lands_on_the_same_spot) {
    rtk_id platform = add_platform(xyz(4, 0, 0), xyz(0, 0, 0));
    travel(1);
    rtk_vec3 start = place_on(platform);
    assert_ok(rtk_character_jump(world, hero, RTK_INT(5)));
    ck_assert_int_gt(travel(1.5).frames_off_ground, 55);
    ck_assert_int_le(rtk_vec3_distance(start, place_on(platform)), RTK_MILLI(5));
}
END_TEST

static rtk_id add_crate(double x, int kilograms) {
    rtk_body_def def = rtk_body_defaults();
    def.pose.position = xyz(x, 0.5, 0);
    def.properties.mass = RTK_WIDE_INT(kilograms);
    rtk_shape_def shape = rtk_box(xyz(1, 0.5, 1));
    rtk_id id = 0;
    assert_ok(rtk_body_create(world, &def, &shape, 1, &id));
    return id;
}

/* Its push is 3,200 N, and a crate's friction 6 N for each kilogram. */
START_TEST(it_pushes_what_friction_lets_it) {
    rtk_id crate = add_crate(2, _i == 0 ? 20 : 5000);
    walk(2, 0);
    ck_assert_double_le(travel(3).highest, 0.005);
    double expected = _i == 0 ? 2 * 3 + 1.3 : 2;
    double tolerance = _i == 0 ? 0.15 : 0.02;
    ck_assert_double_eq_tol(real(where(world, crate).x), expected, tolerance);
}
END_TEST

START_TEST(it_kicks_a_ball_and_steps_onto_a_plank) {
    rtk_id ball = add_at(world, RTK_BODY_DYNAMIC, rtk_sphere(fix(0.11)), xyz(1.5, 0.11, 0));
    walk(paces[_i], 0);
    ck_assert_double_le(travel(0.2 + 2 / paces[_i]).highest, 0.02);
    ck_assert_double_gt(real(where(world, ball).x), hero_x());
    assert_ok(rtk_body_destroy(world, ball));

    double start = hero_x() + 1;
    rtk_body_def def = rtk_body_defaults();
    def.properties.mass = RTK_WIDE_INT(20);
    def.pose.position = xyz(start + 2, 0.1, 0);
    rtk_shape_def shape = rtk_box(xyz(2, 0.1, 1));
    rtk_id plank = 0;
    assert_ok(rtk_body_create(world, &def, &shape, 1, &plank));
    ck_assert_int_eq(travel(3 / paces[_i]).frames_off_ground, 0);
    ck_assert_double_eq_tol(feet(), 0.2, 0.005);
    ck_assert_double_eq_tol(real(where(world, plank).x), start + 2, 0.02);
}
END_TEST

START_TEST(a_heavy_body_or_another_character_pushes_it) {
    travel(1);
    if (_i == 0) {
        assert_ok(rtk_body_set_velocity(world, add_crate(-2, 2000), xyz(8, 0, 0), xyz(0, 0, 0)));
    } else {
        assert_ok(rtk_character_walk(world, add_character(-1, 0, 0), xyz(3, 0, 0)));
    }
    ck_assert_int_eq(travel(3).frames_off_ground, 0);
    ck_assert_double_ge(hero_x(), 1);
}
END_TEST

START_TEST(it_rests_on_a_crate_and_falls_when_that_goes) {
    rtk_id crate = add_crate(5, 10);
    put_hero(5.3, 1.5);
    travel(3);
    ck_assert(sleeps(hero) && state().ground == crate);
    ck_assert_double_eq_tol(hero_x(), 5.3, 0.02);
    assert_ok(rtk_body_destroy(world, crate));
    travel(1);
    ck_assert_double_eq_tol(feet(), 0, 0.005);
}
END_TEST

static void keep_line(void *user, rtk_vec3 from, rtk_vec3 to, uint32_t color) {
    if (color == 0xFFFFFF) {
        *(rtk_vec3 *)user = rtk_vec3_sub(to, from);
    }
}

START_TEST(the_normal_of_its_ground_is_drawn) {
    add_slope(1, 30);
    put_hero(4, 2);
    travel(1);
    rtk_vec3 line = {0, 0, 0};
    rtk_drawer drawer = rtk_drawer_defaults();
    drawer.line = keep_line;
    drawer.user = &line;
    assert_ok(rtk_world_draw(world, &drawer));
    ck_assert_double_eq_tol(real(line.x) / real(line.y), -tan(30 * degree), 0.001);
}
END_TEST

static void play_script(rtk_world *stage, const rtk_id *cast, int frames) {
    for (int i = 0; i < frames; i++) {
        uint64_t frame = rtk_world_frame(stage);
        for (uint64_t who = 0; who < 4; who++) {
            rtk_random dice = rtk_random_stream(frame / 30, who);
            rtk_vec3 aim = rtk_vec3_sub(rtk_vec3_scale(rtk_random_direction(&dice), RTK_INT(3)),
                                        where(stage, cast[who]));
            rtk_character_walk(stage, cast[who], aim);
            rtk_character_jump(stage, cast[who], frame % 50 == 10 * who ? RTK_INT(4) : 0);
        }
        play(stage, 1);
    }
}

START_TEST(a_scuffle_survives_snapshots_and_rollbacks) {
    add_ledge(1, 0.25);
    add_slope(-1.5, -30);
    add_crate(3, 10);
    /* Ids against the order of creation, so that a restored world has other slots. */
    rtk_id cast[4] = {hero};
    for (int i = 1; i < 4; i++) {
        assert_ok(rtk_world_set_next_id(world, (rtk_id)(50 - i)));
        cast[i] = add_character(0, 0, i);
    }
    for (int round = 0; round < 30; round++) {
        rtk_world *copy = late_joiner(world);
        uint64_t start = rtk_world_frame(world);
        assert_ok(rtk_world_mark(world));
        walk(5, 5);
        play(world, 8);
        assert_ok(rtk_world_rewind(world, start));
        play_script(world, cast, 20);
        play_script(copy, cast, 20);
        rtk_difference difference;
        ck_assert_msg(!rtk_worlds_differ(world, copy, &difference), "%s", difference.message);
        ck_assert_uint_eq(rtk_world_hash(world), rtk_world_hash_from_scratch(copy));
        rtk_world_destroy(copy);
    }
}
END_TEST

START_TEST(intent_is_hashed_and_compared) {
    rtk_world *copy = late_joiner(world);
    walk(0, 2);
    rtk_difference difference;
    ck_assert(rtk_worlds_differ(world, copy, &difference));
    ck_assert_str_eq(difference.field.path, "walk_z");
    ck_assert_uint_ne(rtk_world_hash(world), rtk_world_hash(copy));
    assert_part_covers(&rtk_character_description.head, 0, 0);

    transaction work = rtk_begin(copy);
    character_record *record = rtk_edit(copy, RECORD_CHARACTER, hero, sizeof *record);
    record->max_slope = RTK_PI;
    assert_ok(rtk_finish(copy, work, RTK_OK));
    ck_assert_int_eq(rtk_world_validate(copy, NULL), RTK_DAMAGED_DATA);
    rtk_world_destroy(copy);
}
END_TEST

START_TEST(it_waits_while_its_body_does_not_suit_and_goes_with_it) {
    walk(1, 0);
    set_enabled(world, hero, false);
    travel(0.5);
    ck_assert(hero_x() == 0 && state().footing == RTK_FOOTING_AIR);
    set_enabled(world, hero, true);
    travel(1);
    ck_assert_double_eq_tol(hero_x(), 1, 0.02);
    assert_ok(rtk_body_remove_shape(world, hero, 0));
    ck_assert_int_eq(travel(0.5).frames_off_ground, 30);
    assert_ok(rtk_body_destroy(world, hero));
    ck_assert(!rtk_character_exists(world, hero));
    ck_assert_int_eq(rtk_character_jump(world, hero, RTK_ONE), RTK_UNKNOWN_BODY);
    play(world, 1);
}
END_TEST

START_TEST(bad_calls_change_nothing) {
    uint64_t hash = rtk_world_hash(world);
    rtk_character_def def = rtk_character_defaults();
    def.settings.max_slope = RTK_DEGREES(81);
    ck_assert_int_eq(rtk_character_create(world, &def, NULL), RTK_BAD_CHARACTER);
    ck_assert_int_eq(rtk_character_set_settings(world, hero, &def.settings), RTK_BAD_CHARACTER);
    def = rtk_character_defaults();
    def.shape.geometry.radius = 0;
    ck_assert_int_eq(rtk_character_create(world, &def, NULL), RTK_BAD_SIZE);
    def.shape = rtk_sphere(RTK_ONE);
    ck_assert_int_eq(rtk_character_create(world, &def, NULL), RTK_BAD_CHARACTER);
    ck_assert_int_eq(rtk_character_walk(world, hero, xyz(241, 0, 0)), RTK_BAD_SPEED);
    ck_assert_int_eq(rtk_character_jump(world, hero, -1), RTK_BAD_SPEED);
    ck_assert_int_eq(rtk_character_jump(world, 1, RTK_ONE), RTK_WRONG_BODY_TYPE);
    ck_assert_int_eq(rtk_character_get_state(world, hero, NULL), RTK_BAD_ARGUMENT);
    assert_ok(rtk_character_get_settings(world, hero, &def.settings));
    assert_ok(rtk_character_set_settings(world, hero, &def.settings));
    ck_assert_uint_eq(rtk_world_hash(world), hash);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, open_stage, close_stage);
    tcase_add_test(tests, it_reaches_its_speed_and_stops_as_its_acceleration_says);
    tcase_add_loop_test(tests, it_climbs_and_descends_a_step_without_leaving_the_ground, 0, 12);
    tcase_add_loop_test(tests, any_build_takes_any_low_step_at_any_pace_angle_and_rate, 0, 70);
    tcase_add_loop_test(tests, a_step_too_high_is_a_wall_to_slide_along, 0, 4);
    tcase_add_loop_test(tests, a_bevel_is_a_step_if_it_is_as_low_as_one, 0, 80);
    tcase_add_loop_test(tests, it_steps_over_a_low_pipe_but_not_a_high_one, 0, 24);
    tcase_add_loop_test(tests, it_climbs_stairs_while_leaning_on_a_wall, 0, 4);
    tcase_add_test(tests, a_low_ceiling_keeps_it_off_a_step);
    tcase_add_loop_test(tests, it_walks_up_forty_degrees_sleeps_there_and_walks_down, 0, 4);
    tcase_add_loop_test(tests, it_cannot_walk_or_hop_up_fifty_degrees, 0, 4);
    tcase_add_loop_test(tests, it_slides_down_fifty_degrees_however_it_struggles, 0, 2);
    tcase_add_test(tests, it_can_jump_out_of_a_steep_gully);
    tcase_add_test(tests, a_jump_is_as_high_as_theory_says_and_only_from_the_ground);
    tcase_add_test(tests, a_blow_from_below_throws_it);
    tcase_add_test(tests, it_falls_from_a_cliff_in_an_arc);
    tcase_add_loop_test(tests, it_stays_put_on_a_turning_platform_for_a_minute, 0, 3);
    tcase_add_test(tests, a_lift_wakes_it_and_carries_it_both_ways);
    tcase_add_test(tests, a_jump_on_a_moving_platform_lands_on_the_same_spot);
    tcase_add_loop_test(tests, it_pushes_what_friction_lets_it, 0, 2);
    tcase_add_loop_test(tests, it_kicks_a_ball_and_steps_onto_a_plank, 0, 4);
    tcase_add_loop_test(tests, a_heavy_body_or_another_character_pushes_it, 0, 2);
    tcase_add_test(tests, it_rests_on_a_crate_and_falls_when_that_goes);
    tcase_add_test(tests, the_normal_of_its_ground_is_drawn);
    tcase_add_test(tests, a_scuffle_survives_snapshots_and_rollbacks);
    tcase_add_test(tests, intent_is_hashed_and_compared);
    tcase_add_test(tests, it_waits_while_its_body_does_not_suit_and_goes_with_it);
    tcase_add_test(tests, bad_calls_change_nothing);
}
