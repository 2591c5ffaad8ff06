#include <math.h>
#include <string.h>

#include <retick/random.h>

#include "engine/broadphase/tree_node.h"
#include "tests/support/suite.h"

enum {
    LEAVES = 5000,
    METRE = 1 << BOUNDS_BITS
};

static const rtk_allocator heap;
static tree forest;
static bounds boxes[LEAVES];
static bool present[LEAVES];
static uint32_t visits[LEAVES];
static rtk_random dice;

static void plant(void) {
    rtk_tree_release(&forest, &heap);
    memset(present, 0, sizeof present);
    dice = rtk_random_stream(1, 1);
    ck_assert(rtk_tree_reserve(&forest, &heap, LEAVES));
}

static void place(uint32_t leaf, bounds box) {
    boxes[leaf] = box;
    present[leaf] = true;
    rtk_tree_place(&forest, leaf, &box);
}

static bounds cube(vec3 at, int32_t half) {
    return (bounds){{at.x - half, at.y - half, at.z - half},
                    {at.x + half, at.y + half, at.z + half}};
}

static vec3 random_point(int32_t range) {
    vec3 point;
    point.x = rtk_random_between(&dice, -range, range);
    point.y = rtk_random_between(&dice, -range, range);
    point.z = rtk_random_between(&dice, -range, range);
    return point;
}

static bounds random_cube(int32_t range, int32_t largest) {
    vec3 at = random_point(range);
    return cube(at, rtk_random_between(&dice, 0, largest));
}

static double area(const bounds *box) {
    double x = (double)box->high.x - box->low.x;
    double y = (double)box->high.y - box->low.y;
    double z = (double)box->high.z - box->low.z;
    return x * y + y * z + z * x;
}

/* Checks links, heights and boxes below a seat, and returns the total area of the nodes. */
static double check_below(tree_seat seat) {
    const tree_node *parent = &forest.nodes.items[seat / 2];
    const bounds *box = &parent->boxes[seat % 2];
    uint32_t index = parent->children[seat % 2];
    if (parent->heights[seat % 2] == 0) {
        ck_assert(forest.leaf_seats.items[index] == seat &&
                  memcmp(box, &boxes[index], sizeof *box) == 0);
        return 0;
    }
    const tree_node *node = &forest.nodes.items[index];
    bounds both = bounds_union(&node->boxes[0], &node->boxes[1]);
    int32_t height = max32(node->heights[0], node->heights[1]) + 1;
    ck_assert(node->seat == seat && memcmp(box, &both, sizeof both) == 0 &&
              parent->heights[seat % 2] == height &&
              (height <= FREE_HEIGHT || within(node->heights[0] - node->heights[1], -1, 1)));
    return area(box) + check_below(2 * index) + check_below(2 * index + 1);
}

static int height(void) {
    return forest.nodes.items[0].heights[ROOT_SEAT];
}

static bool count_visit(void *context, uint32_t leaf) {
    (void)context;
    visits[leaf]++;
    return true;
}

static unit count_sweep_visit(void *context, uint32_t leaf) {
    visits[leaf]++;
    return *(const unit *)context;
}

static void check_query(bounds box) {
    memset(visits, 0, sizeof visits);
    rtk_tree_query(&forest, &box, count_visit, NULL);
    uint32_t wrong = 0;
    for (uint32_t leaf = 0; leaf < LEAVES; leaf++) {
        wrong += visits[leaf] != (present[leaf] && bounds_overlap(&box, &boxes[leaf]));
    }
    ck_assert_uint_eq(wrong, 0);
}

START_TEST(queries_match_brute_force_while_leaves_come_move_and_go) {
    plant();
    check_query(cube((vec3){0, 0, 0}, METRE));
    for (int round = 0; round < 100; round++) {
        for (int i = 0; i < round * 10; i++) {
            uint32_t leaf = rtk_random_below(&dice, LEAVES);
            if (present[leaf] && i % 3 == 0) {
                rtk_tree_remove(&forest, leaf);
                present[leaf] = false;
            } else {
                place(leaf, random_cube(50 * METRE, i % 100 == 0 ? 16000 * METRE : 2 * METRE));
            }
        }
        check_query(random_cube(50 * METRE, 20 * METRE));
    }
    check_below(ROOT_SEAT);
    check_query(cube((vec3){0, 0, 0}, 100 * METRE)); /* far more than its queue holds */
    for (uint32_t leaf = 0; leaf < LEAVES; leaf++) {
        if (present[leaf]) {
            rtk_tree_remove(&forest, leaf);
            present[leaf] = false;
        }
    }
    check_query(cube((vec3){0, 0, 0}, 100 * METRE));
}
END_TEST

START_TEST(identical_boxes_make_a_balanced_tree) {
    plant();
    for (uint32_t leaf = 0; leaf < 2 * LEAVES; leaf++) {
        place(leaf % LEAVES, cube((vec3){0, 0, 0}, METRE));
    }
    check_below(ROOT_SEAT);
    ck_assert_int_le(height(), (int)(1.45 * log2(LEAVES)));
}
END_TEST

START_TEST(nested_boxes_keep_the_height_bounded) {
    plant();
    for (uint32_t leaf = 0; leaf < LEAVES; leaf++) {
        place(leaf, cube((vec3){0, 0, 0}, (int32_t)(8 * leaf * leaf)));
    }
    check_below(ROOT_SEAT);
    ck_assert_int_le(height(), FREE_HEIGHT + 19);
    check_query(cube((vec3){0, 0, 0}, 1));
}
END_TEST

static bounds grid_cell(uint32_t leaf) {
    vec3 at = {(int32_t)(leaf % 16) * METRE, (int32_t)(leaf / 256) * METRE,
               (int32_t)(leaf / 16 % 16) * METRE};
    return cube(at, METRE / 2);
}

/* The total area of the best tree over a 16 x 16 x 16 grid, which halves each axis in turn. */
static double best_grid_area(void) {
    double total = 0;
    for (int level = 1; level <= 12; level++) {
        bounds node = {{0, 0, 0},
                       {METRE << (level + 2) / 3, METRE << (level + 1) / 3, METRE << level / 3}};
        total += area(&node) * (4096 >> level);
    }
    return total;
}

START_TEST(quality_survives_sorted_insertion_and_long_wandering) {
    plant();
    for (uint32_t leaf = 0; leaf < 4096; leaf++) {
        place(leaf, grid_cell(leaf));
    }
    ck_assert_double_le(check_below(ROOT_SEAT), 1.5 * best_grid_area());
    for (int32_t step = 1; step <= 64; step++) {
        for (uint32_t leaf = 0; leaf < 4096; leaf++) {
            vec3 from = grid_cell(leaf).low;
            vec3 to = grid_cell(leaf * 1237 % 4096).low;
            place(leaf, cube(vec3_add(from, vec3_scale(vec3_sub(to, from), step, 6)), METRE / 2));
        }
    }
    ck_assert_double_le(check_below(ROOT_SEAT), 1.5 * best_grid_area());
}
END_TEST

static void clip_reference(double gap_low, double gap_high, double travel, double *span) {
    if (travel != 0) {
        span[0] = fmax(span[0], fmin(gap_low / travel, gap_high / travel));
        span[1] = fmin(span[1], fmax(gap_low / travel, gap_high / travel));
    } else if (gap_low > 0 || gap_high < 0) {
        span[1] = -1;
    }
}

static bool sweeps_through(const bounds *box, vec3 travel, double limit, const bounds *target) {
    double span[2] = {0, limit};
    clip_reference(target->low.x - box->high.x, target->high.x - box->low.x, travel.x, span);
    clip_reference(target->low.y - box->high.y, target->high.y - box->low.y, travel.y, span);
    clip_reference(target->low.z - box->high.z, target->high.z - box->low.z, travel.z, span);
    return span[0] <= span[1];
}

START_TEST(sweeps_miss_nothing_and_visit_little_else) {
    int32_t range = _i == 0 ? 20 * METRE : 30000 * METRE;
    plant();
    for (uint32_t leaf = 0; leaf < LEAVES; leaf++) {
        place(leaf, random_cube(range, range / 20));
    }
    uint32_t expected = 0;
    uint32_t visited = 0;
    uint32_t missed = 0;
    for (int round = 0; round < 300; round++) {
        bounds box = random_cube(range, round % 2 * range / 20);
        vec3 travel = random_point(round % 10 == 0 ? 0 : range);
        travel.y = round % 3 == 0 ? 0 : travel.y;
        unit limit = rtk_random_between(&dice, 0, UNIT_ONE);
        memset(visits, 0, sizeof visits);
        rtk_tree_sweep(&forest, &box, travel, UNIT_ONE, count_sweep_visit, &limit);
        for (uint32_t leaf = 0; leaf < LEAVES; leaf++) {
            bool hit = sweeps_through(&box, travel, (double)limit / UNIT_ONE, &boxes[leaf]);
            expected += hit;
            visited += visits[leaf];
            missed += hit && visits[leaf] != 1;
        }
    }
    ck_assert_uint_eq(missed, 0);
    ck_assert_uint_gt(expected, 500);
    ck_assert_uint_le(visited, expected + 300);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, queries_match_brute_force_while_leaves_come_move_and_go);
    tcase_add_test(tests, identical_boxes_make_a_balanced_tree);
    tcase_add_test(tests, nested_boxes_keep_the_height_bounded);
    tcase_add_test(tests, quality_survives_sorted_insertion_and_long_wandering);
    tcase_add_loop_test(tests, sweeps_miss_nothing_and_visit_little_else, 0, 2);
}
