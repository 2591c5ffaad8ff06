/* What debug drawing shows of a joint's limits and drives. */
#include "tests/engine/lab.h"

#define MARK 0.25 /* the length of a drawn axis */
#define PAIR "body type=static pos=0,5,0\nbody pos=0,5,0\n"

/* Looks for the line whose end is nearest to a point. */
typedef struct search {
    rtk_vec3 point;
    double distance;
} search;

static void note_line(void *user, rtk_vec3 from, rtk_vec3 to, uint32_t color) {
    (void)color;
    search *found = user;
    double nearer = fmin(rtk_wide_to_double(rtk_vec3_distance(from, found->point)),
                         rtk_wide_to_double(rtk_vec3_distance(to, found->point)));
    found->distance = fmin(found->distance, nearer);
}

static bool reaches(const char *lines, triple point) {
    rtk_world *world = world_from(PAIR "%s", lines);
    search found = {rtk_vec3_from_doubles(point.x, 5 + point.y, point.z), INFINITY};
    rtk_drawer drawer = {.line = note_line, .user = &found, .flags = RTK_DRAW_JOINTS};
    assert_ok(rtk_world_draw(world, &drawer));
    finish(world);
    return found.distance < 1e-3;
}

START_TEST(limits_are_drawn_where_the_joint_stops) {
    const triple twisted = {0, MARK * cos(1), MARK * sin(1)};
    ck_assert(reaches("joint hinge a=0 b=1 limit=-0.5,1", twisted));
    ck_assert(!reaches("joint hinge a=0 b=1 limit=-1,0.5", twisted));
    ck_assert(reaches("joint ball a=0 b=1 cone=1", (triple){MARK * cos(1), 0, -MARK * sin(1)}));
    ck_assert(reaches("joint slider a=0 b=1 axis=0,0,1 limit=-2,3", (triple){0, 0, -2}));
    ck_assert(reaches("joint general a=0 b=1\naxis y limit=0,3", (triple){0, 3, 0}));
    ck_assert(reaches("joint general a=0 b=1\naxis swing_y limit=0,1",
                      (triple){MARK * cos(1), 0, -MARK * sin(1)}));
    ck_assert(reaches("joint hinge a=0 b=1 count_turns=on limit=1,32000", twisted));
}
END_TEST

START_TEST(a_target_and_the_wheels_of_a_gear_are_drawn) {
    ck_assert(reaches("joint ball a=0 b=1 target=0,0,1,1 spring_hz=1",
                      (triple){MARK * cos(1), MARK * sin(1), 0}));
    /* The faster wheel is the smaller, and the two touch. */
    ck_assert(reaches("joint gear a=0 b=1 anchor_b=0,8,0 ratio=-2", (triple){0, -2, 0}));
    ck_assert(reaches("joint gear a=0 b=1 anchor_b=0,8,0 ratio=-2", (triple){0, 4, 0}));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, limits_are_drawn_where_the_joint_stops);
    tcase_add_test(tests, a_target_and_the_wheels_of_a_gear_are_drawn);
}
