/* Random trees and loops of joints, with masses from 0.01 to 1,000 kg and links from 2 cm to 5 m.
 * None may gain energy or come apart, in free space or when it crashes on a floor. */
#include "tests/engine/joint/rig.h"
#include "tests/support/size.h"

enum {
    MAX_LINKS = 20,
    MAX_LOOPS = 4,
    SECONDS = 3,
    SEEDS_OF_A_CASE = 9,
    CRASHES_OF_A_CASE = 3,
    LINK_LAYER = 2,
};

/* Links that share a joint always pass through each other. This is about the others. */
typedef enum company {
    FILTERED,    /* they touch the floor, but not each other */
    MEETING,     /* they collide, but for the pairs that are created in one another */
    OVERLAPPING, /* they all collide, as by default */
    COMPANIES
} company;

typedef enum build {
    TREE,
    LOOPS,
    FIGURE, /* a free tree of stout limbs on limited joints, such as the lanes take */
} build;

typedef struct contraption {
    rtk_world *world;
    rtk_random dice;
    build form;
    company links_are;
    bool alike; /* in mass, so that no link is pinched between much heavier ones */
    rtk_id links[MAX_LINKS];
    rtk_vec3 tips[MAX_LINKS];
    rtk_id joints[MAX_LINKS + MAX_LOOPS];
    int link_count;
    int joint_count;
    double length; /* of all the links */
    double lowest; /* no link reaches below this at first */
} contraption;

static double draw(contraption *c, double least, double most) {
    return least * pow(most / least, rtk_random_between(&c->dice, 0, 1000) / 1000.0);
}

static int below(contraption *c, int count) {
    return (int)rtk_random_below(&c->dice, (uint32_t)count);
}

static rtk_vec3 draw_vector(contraption *c, double length) {
    return rtk_vec3_scale(rtk_random_direction(&c->dice), fix(length));
}

static rtk_shape_def draw_shape(contraption *c, double length, double radius) {
    rtk_shape_def shapes[] = {rtk_sphere(fix(radius)), rtk_box(vec(radius, length / 2, radius)),
                              rtk_capsule(fix(radius), fix(length / 2))};
    rtk_shape_def shape = shapes[below(c, 3)];
    if (c->links_are == FILTERED) {
        shape.layers = LINK_LAYER;
        shape.mask = ~(uint32_t)LINK_LAYER;
    }
    return shape;
}

static rtk_joint_def draw_joint(contraption *c, rtk_id a, rtk_id b, rtk_vec3 anchor) {
    static const rtk_joint_kind kinds[] = {RTK_JOINT_BALL,  RTK_JOINT_BALL, RTK_JOINT_HINGE,
                                           RTK_JOINT_HINGE, RTK_JOINT_WELD, RTK_JOINT_SLIDER};
    rtk_joint_kind kind = kinds[below(c, c->form == FIGURE ? 4 : 6)];
    rtk_joint_def def = placed(c->world, kind, a, b, anchor, draw_vector(c, 1));
    if (kind == RTK_JOINT_SLIDER || c->form == FIGURE || below(c, 3) == 0) {
        fix16_t range = fix(kind == RTK_JOINT_SLIDER ? draw(c, 0.01, 0.5) : draw(c, 0.1, 1.5));
        def.limit = (rtk_joint_limit){-range, range, true};
        def.cone = kind == RTK_JOINT_BALL ? fix(draw(c, c->form == FIGURE ? 0.3 : 0.2, 1.5)) : 0;
    }
    def.motor.max_force = below(c, 6) == 0 ? wide(draw(c, 0.01, 100)) : 0;
    return def;
}

/* A rod or a rope. */
static rtk_joint_def draw_tie(contraption *c, rtk_id a, rtk_id b, rtk_vec3 from, rtk_vec3 to) {
    rtk_joint_def def = spanned(c->world, a, b, from, to);
    def.limit.lower = below(c, 2) == 0 ? 0 : def.limit.lower;
    c->length += real(def.limit.upper);
    return def;
}

/* Half of the links go on from the last one, which makes long chains. */
static void add_link(contraption *c, bool anchored) {
    int index = c->link_count++;
    int parent = index == 0 || below(c, 2) == 0 ? index - 1 : below(c, index);
    bool limb = c->form == FIGURE;
    bool tied = !limb && below(c, 6) == 0;
    rtk_vec3 from = parent < 0 ? ORIGIN : c->tips[parent];
    rtk_vec3 root = tied ? rtk_vec3_add(from, draw_vector(c, draw(c, 0.02, 5))) : from;
    double length = limb ? draw(c, 0.2, 0.5) : draw(c, 0.02, 5);
    rtk_quat turn = rtk_quat_from_axis_angle(draw_vector(c, 1), fix(draw(c, 0.5, PI)));
    rtk_vec3 half = rtk_quat_rotate(turn, vec(0, length / 2, 0));
    rtk_pose pose = {rtk_vec3_add(root, half), turn};
    double radius = fmax(length * draw(c, limb ? 0.2 : 0.01, 0.3), 0.0051);
    rtk_shape_def shape = draw_shape(c, length, radius);
    double mass = c->alike ? draw(c, 1, 8) : draw(c, 0.01, 1000);
    rtk_id link = add_body(c->world, RTK_BODY_DYNAMIC, shape, ORIGIN, mass);
    assert_ok(rtk_body_teleport(c->world, link, pose));
    assert_ok(rtk_body_set_velocity(c->world, link, draw_vector(c, draw(c, 0.1, 3)), ORIGIN));
    c->links[index] = link;
    c->tips[index] = rtk_vec3_add(pose.position, half);
    c->length += length;
    c->lowest = fmin(c->lowest, real(pose.position.y) - fabs(real(half.y)) - 2 * radius);
    if (parent >= 0 || anchored) {
        rtk_id other = parent < 0 ? GROUND : c->links[parent];
        c->joints[c->joint_count++] =
            add_joint(c->world, tied ? draw_tie(c, other, link, from, root)
                                     : draw_joint(c, other, link, root));
    }
}

static void close_loop(contraption *c, bool anchored) {
    int first = below(c, c->link_count);
    int second = (first + 1 + below(c, c->link_count - 1)) % c->link_count;
    rtk_id a = anchored && below(c, 3) == 0 ? GROUND : c->links[first];
    rtk_id b = c->links[second];
    c->joints[c->joint_count++] =
        add_joint(c->world, below(c, 2) == 0 ? draw_tie(c, a, b, c->tips[first], c->tips[second])
                                             : draw_joint(c, a, b, c->tips[second]));
}

static void ignore_overlaps(const contraption *c, rtk_id link) {
    rtk_shape_def shape;
    assert_ok(rtk_body_get_shape(c->world, link, 0, &shape));
    rtk_shape_ref found[MAX_LINKS];
    uint32_t count = 0;
    assert_ok(rtk_world_overlap(c->world, &shape.geometry, pose_of(c->world, link), NULL, found,
                                MAX_LINKS, &count));
    for (uint32_t i = 0; i < count; i++) {
        if (found[i].body != link) {
            assert_ok(rtk_body_set_ignored(c->world, link, found[i].body, true));
        }
    }
}

static contraption draw_contraption(uint64_t seed, build form, company links_are) {
    static const uint32_t rates[] = {60, 60, 30, 120};
    bool anchored = form != FIGURE && seed % 4 != 0;
    contraption c = {.dice = rtk_random_stream(seed, form),
                     .form = form,
                     .links_are = links_are,
                     .alike = form == FIGURE || (links_are != FILTERED && seed % 3 == 1)};
    c.world = new_rig(rates[below(&c, 4)], anchored ? GRAVITY : 0);
    for (int left = 2 + below(&c, MAX_LINKS - 1); left > 0; left--) {
        add_link(&c, anchored);
    }
    for (int left = form == LOOPS ? 1 + below(&c, MAX_LOOPS) : 0; left > 0; left--) {
        close_loop(&c, anchored);
    }
    for (int i = 0; i < c.link_count && links_are == MEETING; i++) {
        ignore_overlaps(&c, c.links[i]);
    }
    return c;
}

/* A body's position is half a substep ahead of its velocity, so its height is taken from then. */
static double total_energy(const contraption *c) {
    const double half_substep = 0.5 / 240;
    double gravity = real(rtk_world_get_settings(c->world).gravity.y);
    double energy = 0;
    for (int i = 0; i < c->link_count; i++) {
        double weight = real(properties_of(c->world, c->links[i]).mass) * gravity;
        energy += energy_of(c->world, c->links[i]) +
                  weight * half_substep * real(velocity_of(c->world, c->links[i]).y);
    }
    return energy;
}

static double kinetic_energy(const contraption *c) {
    double energy = 0;
    for (int i = 0; i < c->link_count; i++) {
        energy += real(properties_of(c->world, c->links[i]).mass) *
                  pow(speed_of(c->world, c->links[i]), 2) / 2;
    }
    return energy;
}

/* How far the anchors are from where the joint allows them. */
static double opening_of(const rtk_world *world, rtk_id joint) {
    rtk_joint_def def = def_of(world, joint);
    double gap = gap_of(world, joint);
    if (def.kind != RTK_JOINT_DISTANCE && def.kind != RTK_JOINT_SLIDER) {
        return gap;
    }
    double position = position_of(world, joint);
    double beyond =
        fmax(fmax(position - real(def.limit.upper), real(def.limit.lower) - position), 0);
    fix16_t off_rail[2] = {0, 0};
    for (int i = 0; i < 2 && def.kind == RTK_JOINT_SLIDER; i++) {
        assert_ok(
            rtk_joint_measure_axis(world, joint, (rtk_axis)(RTK_AXIS_Y + i), &off_rail[i], NULL));
    }
    return hypot(beyond, hypot(real(off_rail[0]), real(off_rail[1])));
}

static double stretch_of(const contraption *c) {
    double openings = 0;
    for (int i = 0; i < c->joint_count; i++) {
        openings += opening_of(c->world, c->joints[i]);
    }
    return openings / c->length;
}

/* How far the lowest point of any link is below `lowest`. */
static double depth_of(const contraption *c) {
    double depth = 0;
    for (int i = 0; i < c->link_count; i++) {
        rtk_shape_def shape;
        assert_ok(rtk_body_get_shape(c->world, c->links[i], 0, &shape));
        rtk_pose pose = pose_of(c->world, c->links[i]);
        rtk_vec3 up = rtk_quat_unrotate(pose.rotation, Y_AXIS);
        rtk_vec3 half = shape.geometry.half_extents;
        double reach = real(shape.geometry.radius) + fabs(real(up.x) * real(half.x)) +
                       fabs(real(up.y) * real(half.y + shape.geometry.half_height)) +
                       fabs(real(up.z) * real(half.z));
        depth = fmax(depth, c->lowest + reach - real(pose.position.y));
    }
    return depth;
}

/* The floor is thick or thin, rough or smooth, and dead or bouncy. */
static void put_floor_below(contraption *c) {
    double half_height = below(c, 2) == 0 ? 1 : 0.01;
    rtk_shape_def floor = rtk_box(vec(200, half_height, 200));
    floor.friction = fix(draw(c, 0.05, 4));
    floor.restitution = fix(below(c, 3) == 0 ? draw(c, 0.1, 0.9) : 0);
    add_body(c->world, RTK_BODY_STATIC, floor, vec(0, c->lowest - half_height, 0), 1);
    rtk_world_settings settings = rtk_world_get_settings(c->world);
    settings.gravity = vec(0, -GRAVITY, 0);
    assert_ok(rtk_world_set_settings(c->world, &settings));
}

typedef struct outcome {
    double gain; /* of energy, over the most that was kinetic */
    double stretch;
    double depth; /* in the floor */
} outcome;

/* A joint may hold a little energy for a moment, so each second's most is compared with that of the
 * one before. A link that is whipped into the floor is out again within a few steps, so a second's
 * depth is its least. */
static outcome play(contraption *c, bool crashes) {
    if (crashes) {
        put_floor_below(c);
    }
    double earlier_peak = total_energy(c);
    double most_kinetic = kinetic_energy(c);
    outcome worst = {0, 0, 0};
    for (int second = 0; second < SECONDS; second++) {
        double peak = -INFINITY;
        double depth = crashes ? INFINITY : 0;
        for (int i = 0; i < 30; i++) {
            run_for(c->world, 1.0 / 30);
            peak = fmax(peak, total_energy(c));
            most_kinetic = fmax(most_kinetic, kinetic_energy(c));
            worst.stretch = fmax(worst.stretch, stretch_of(c));
            depth = fmin(depth, depth_of(c));
        }
        worst.depth = fmax(worst.depth, depth);
        worst.gain = fmax(worst.gain, peak - earlier_peak);
        earlier_peak = peak;
    }
    worst.gain /= most_kinetic;
    return worst;
}

/* The stretch is held to what a swinging chain is allowed, and the depth to the millimetre by which
 * a contact may give. */
static void check(int seed, build form, company links_are, bool crashes) {
    contraption c = draw_contraption((uint64_t)seed, form, links_are);
    outcome worst = play(&c, crashes);
    ck_assert_msg(worst.depth <= 0.001, "seed %d stays %g m in the floor", seed, worst.depth);
    ck_assert_msg(worst.gain <= 0.01, "seed %d gains %g of its energy", seed, worst.gain);
    ck_assert_msg(worst.stretch <= 0.05, "seed %d stretches by %g", seed, worst.stretch);
    rtk_world_destroy(c.world);
}

static void check_case(int number, build form) {
    for (int i = 0; i < SEEDS_OF_A_CASE; i++) {
        check(number / COMPANIES * SEEDS_OF_A_CASE + i, form, (company)(number % COMPANIES), false);
    }
}

START_TEST(a_random_tree_gains_no_energy_and_stays_together) {
    check_case(_i, TREE);
}

START_TEST(random_loops_gain_no_energy_and_stay_together) {
    check_case(_i, LOOPS);
}

START_TEST(a_random_figure_gains_no_energy_and_stays_together) {
    check_case(_i, FIGURE);
}

START_TEST(a_crash_on_a_floor_gives_no_energy_and_tears_nothing) {
    int number = _i / COMPANIES;
    for (int i = 0; i < CRASHES_OF_A_CASE; i++) {
        check(number * CRASHES_OF_A_CASE + i, (number + i) % 2 != 0 ? LOOPS : TREE,
              (company)(_i % COMPANIES), true);
        check(number * CRASHES_OF_A_CASE + i, FIGURE, (company)(_i % COMPANIES), true);
    }
}

/* Of the long test's seeds, those in which the joints are wedged, and one in which
 * a link spins in the floor. */
START_TEST(wedged_links_gain_no_energy) {
    check(34, TREE, OVERLAPPING, false);
    check(80, LOOPS, MEETING, false);
    check(96, LOOPS, OVERLAPPING, false);
    check(514, LOOPS, MEETING, false);
    check(74, FIGURE, OVERLAPPING, false);
    check(118, FIGURE, OVERLAPPING, false);
    check(28, TREE, MEETING, true);
}

/* A link of 12 g is whipped about inside one of 500 kg. */
START_TEST(no_link_is_held_back_by_its_own_assembly) {
    check(293, TREE, OVERLAPPING, true);
}

/* A blow sets a slider against a hinge on the same light link, which then leaves the floor. */
START_TEST(a_loop_keeps_no_strain_from_a_blow) {
    check(80, LOOPS, MEETING, true);
}

/* Of the long test's seeds, those whose figures the lanes alone would stretch or excite. */
START_TEST(figures_that_are_hard_for_the_lanes_hold_together) {
    check(52, FIGURE, FILTERED, false);
    check(107, FIGURE, FILTERED, false);
    check(37, FIGURE, FILTERED, true);
    check(98, FIGURE, FILTERED, true);
    check(53, FIGURE, MEETING, true);
}

/* Two balls hang from a third, and are created half in one another. */
START_TEST(links_come_out_of_each_other_without_speed) {
    static const uint32_t rates[] = {30, 60, 120};
    const double radius = 0.1;
    rtk_world *world = new_rig(rates[_i], 0);
    rtk_id hub = add_ball(world, radius, Y_AXIS, 5);
    rtk_id balls[2];
    for (int i = 0; i < 2; i++) {
        balls[i] = add_ball(world, radius, vec((i - 0.5) * radius, 0, 0), 1);
        add_joint(world, placed(world, RTK_JOINT_BALL, hub, balls[i], Y_AXIS, X_AXIS));
    }
    run_for(world, 0.5);
    rtk_vec3 first = pose_of(world, balls[0]).position;
    assert_near(real(rtk_vec3_distance(first, pose_of(world, balls[1]).position)), 2 * radius,
                0.001);
    assert_near(speed_of(world, balls[0]), 0, 0.01);
    assert_near(speed_of(world, balls[1]), 0, 0.01);
    rtk_world_destroy(world);
}

void add_tests(TCase *tests) {
    int cases = COMPANIES * test_size(4, 112);
    tcase_add_loop_test(tests, a_random_tree_gains_no_energy_and_stays_together, 0, cases);
    tcase_add_loop_test(tests, random_loops_gain_no_energy_and_stay_together, 0, cases);
    tcase_add_loop_test(tests, a_random_figure_gains_no_energy_and_stays_together, 0, cases);
    tcase_add_loop_test(tests, a_crash_on_a_floor_gives_no_energy_and_tears_nothing, 0, cases);
    tcase_add_test(tests, wedged_links_gain_no_energy);
    tcase_add_test(tests, a_loop_keeps_no_strain_from_a_blow);
    tcase_add_test(tests, no_link_is_held_back_by_its_own_assembly);
    tcase_add_test(tests, figures_that_are_hard_for_the_lanes_hold_together);
    tcase_add_loop_test(tests, links_come_out_of_each_other_without_speed, 0, 3);
}
