/* A compound's tree against trying every shape, and bodies that share their memory. */
#include <string.h>

#include <retick/engine.h>
#include <retick/fixed.h>

#include "engine/collide/cast.h"
#include "engine/state/compound.h"
#include "engine/step/contact.h"
#include "engine/world/world.h"
#include "tests/support/suite.h"

static rtk_random dice;

static rtk_vec3 random_point(fix16_t reach) {
    rtk_vec3 point;
    point.x = rtk_random_between(&dice, -reach, reach);
    point.y = rtk_random_between(&dice, -reach, reach);
    point.z = rtk_random_between(&dice, -reach, reach);
    return point;
}

static rtk_pose random_pose(rtk_vec3 about, fix16_t reach) {
    rtk_vec3 axis = rtk_random_direction(&dice);
    rtk_quat turn = {axis.x, axis.y, axis.z, rtk_random_between(&dice, -RTK_ONE, RTK_ONE)};
    return (rtk_pose){rtk_vec3_add(about, random_point(reach)), rtk_quat_normalize(turn)};
}

static rtk_shape_def random_shape(fix16_t size) {
    fix16_t width = rtk_random_between(&dice, size / 4, size);
    fix16_t height = rtk_random_between(&dice, size / 4, size);
    const rtk_shape_def kinds[] = {rtk_sphere(width), rtk_capsule(width, height),
                                   rtk_cylinder(width, height),
                                   rtk_box((rtk_vec3){width, height, size})};
    return kinds[rtk_random_below(&dice, COUNT_OF(kinds))];
}

typedef struct recipe {
    rtk_body_type type;
    uint32_t shapes;
    fix16_t reach;
    fix16_t place; /* along each axis */
} recipe;

/* Some of its shapes are removed ones. */
static rtk_id add_compound(rtk_world *world, recipe wanted) {
    static rtk_shape_def shapes[RTK_MAX_SHAPES];
    for (uint32_t i = 0; i < wanted.shapes; i++) {
        shapes[i] = random_shape(wanted.reach / 8);
        shapes[i].pose = random_pose((rtk_vec3){0, 0, 0}, wanted.reach);
        shapes[i].geometry.kind = i % 7 == 3 ? RTK_SHAPE_NONE : shapes[i].geometry.kind;
    }
    rtk_body_def def = rtk_body_defaults();
    def.properties.type = wanted.type;
    def.pose = random_pose((rtk_vec3){wanted.place, -wanted.place, wanted.place}, wanted.reach / 2);
    if (wanted.type != RTK_BODY_STATIC) {
        def.velocity = random_point(8 * wanted.reach);
        def.spin = random_point(RTK_ONE);
    }
    rtk_id id = 0;
    assert_ok(rtk_body_create(world, &def, shapes, wanted.shapes, &id));
    return id;
}

static rtk_world *empty_world(void) {
    rtk_world_def def = rtk_world_defaults();
    rtk_world *world = NULL;
    assert_ok(rtk_world_create(&def, &world));
    return world;
}

static const recipe targets[] = {
    {RTK_BODY_DYNAMIC, 2, RTK_INT(2), 0},
    {RTK_BODY_DYNAMIC, 23, RTK_MILLI(400), RTK_INT(30000)},
    {RTK_BODY_DYNAMIC, RTK_MAX_SHAPES, RTK_INT(10), RTK_INT(-100)},
    {RTK_BODY_KINEMATIC, 100, RTK_INT(5), RTK_INT(9000)},
    {RTK_BODY_STATIC, RTK_MAX_SHAPES, RTK_INT(8000), RTK_INT(15000)},
};

static uint32_t count_hits(const body_entry *entry, rtk_ray ray) {
    cast_path path = cast_path_of(fine3_from_fix16(ray.direction));
    path.length = fine_from_fix16(ray.length);
    uint32_t hits = 0;
    for (uint32_t i = 0; i < entry->body->shape_count; i++) {
        solid placed = solid_of(&entry->body->shapes[i], entry->motion);
        cast_hit hit;
        hits += placed.kind != RTK_SHAPE_NONE &&
                rtk_cast_ray(&placed, fine3_from_fix16(ray.origin), path, &hit);
    }
    return hits;
}

START_TEST(a_ray_hits_each_shape_that_it_would_hit_alone) {
    const recipe wanted = targets[_i];
    dice = rtk_random_stream(1, (uint64_t)_i);
    rtk_world *world = empty_world();
    const body_entry *entry = find_body(world, add_compound(world, wanted));
    uint32_t total = 0;
    for (int trial = 0; trial < 1000; trial++) {
        rtk_ray ray = {
            rtk_vec3_add(fine3_to_fix16(entry->motion->center), random_point(wanted.reach)),
            rtk_random_direction(&dice), wanted.reach};
        uint32_t count = 0;
        assert_ok(rtk_world_cast_ray_all(world, ray, NULL, NULL, 0, &count));
        ck_assert_uint_eq(count, count_hits(entry, ray));
        total += count;
    }
    ck_assert_uint_gt(total, 0);
    rtk_world_destroy(world);
}
END_TEST

static bool visited[RTK_MAX_SHAPES][RTK_MAX_SHAPES];

static bool note_visit(void *context, shape_pair *pair) {
    ++*(uint32_t *)context;
    visited[pair->key.shape_a][pair->key.shape_b] = true;
    return true;
}

/* Whether two shapes overlap at the start of the pass, in its middle or at its end. */
static bool meet_in_flight(const rtk_world *world, const shape_pair *pair, uint32_t i, uint32_t k) {
    const body_entry *entries[] = {pair->a, pair->b};
    const shape_record *shapes[] = {&pair->a->body->shapes[i], &pair->b->body->shapes[k]};
    bool meet = false;
    for (unit time = 0; time <= UNIT_ONE && shapes_can_meet(shapes[0], shapes[1]);
         time += UNIT_ONE / 2) {
        solid placed[2];
        for (int side = 0; side < 2; side++) {
            motion_record pose = *entries[side]->motion;
            rtk_fine3 turn = fine3_scale(pose.spin, world->index.settings->cache.pass_time);
            pose.center =
                fine3_add(pose.center, fine3_scale(fine3_from_anchor(pose.cache.travel), time));
            turn_in_world(&pose, fine3_scale(turn, time));
            pose.cache.axes = mat3_from_quat(pose.rotation);
            placed[side] = solid_of(shapes[side], &pose);
        }
        meet = meet || rtk_solids_overlap(&placed[0], &placed[1]);
    }
    return meet;
}

START_TEST(two_bodies_try_each_pair_of_shapes_that_meets_and_few_others) {
    const uint32_t counts[][2] = {{60, 60}, {1, RTK_MAX_SHAPES}, {RTK_MAX_SHAPES, 1}};
    const uint32_t *shapes = counts[_i];
    dice = rtk_random_stream(2, (uint64_t)_i);
    uint32_t meetings = 0;
    uint32_t visits = 0;
    const uint32_t trials = 12;
    for (uint32_t trial = 0; trial < trials; trial++) {
        rtk_world *world = empty_world();
        const fix16_t place = (fix16_t)trial * RTK_INT(2500);
        rtk_id a = add_compound(world, (recipe){RTK_BODY_DYNAMIC, shapes[0], RTK_INT(3), place});
        rtk_id b =
            add_compound(world, (recipe){(rtk_body_type)(trial % 3), shapes[1], RTK_INT(3), place});
        shape_pair pair = {.a = find_body(world, a), .b = find_body(world, b)};
        memset(visited, 0, sizeof visited);
        rtk_visit_each_pair(&pair, note_visit, note_visit, &visits);
        for (uint32_t n = 0; n < shapes[0] * shapes[1]; n++) {
            if (meet_in_flight(world, &pair, n / shapes[1], n % shapes[1])) {
                ck_assert(visited[n / shapes[1]][n % shapes[1]]);
                meetings++;
            }
        }
        rtk_world_destroy(world);
    }
    ck_assert_uint_gt(meetings, 0);
    ck_assert_uint_lt(visits, trials * shapes[0] * shapes[1] / 4);
}
END_TEST

static fix16_t friction_of(const rtk_world *world, rtk_id id) {
    rtk_shape_def shape;
    assert_ok(rtk_body_get_shape(world, id, 0, &shape));
    return shape.friction;
}

START_TEST(equal_bodies_share_a_record_until_one_changes) {
    rtk_world *world = empty_world();
    rtk_body_def def = rtk_body_defaults();
    rtk_shape_def ball = rtk_sphere(RTK_ONE);
    const fix16_t usual = ball.friction;
    for (int i = 0; i < 3; i++) {
        assert_ok(rtk_body_create(world, &def, &ball, 1, NULL));
    }
    ck_assert_ptr_eq(find_body(world, 1)->body, find_body(world, 3)->body);

    ball.friction = RTK_ONE;
    assert_ok(rtk_body_set_shape(world, 2, 0, &ball));
    assert_ok(rtk_body_destroy(world, 1));
    assert_ok(rtk_world_step(world));
    ck_assert_int_eq(friction_of(world, 2), RTK_ONE);
    ck_assert_int_eq(friction_of(world, 3), usual);
    assert_ok(rtk_world_validate(world, NULL));
    rtk_world_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_ray_hits_each_shape_that_it_would_hit_alone, 0, COUNT_OF(targets));
    tcase_add_loop_test(tests, two_bodies_try_each_pair_of_shapes_that_meets_and_few_others, 0, 3);
    tcase_add_test(tests, equal_bodies_share_a_record_until_one_changes);
}
