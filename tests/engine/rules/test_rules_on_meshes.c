/* Conveyors, one-way shapes and wheels, on meshes. */
#include "tests/engine/lab.h"

enum {
    VISITOR = 1,
    RATES = 4,
    DECK_WIDTH = 4, /* metres along z; its length along x is three times that */
    CORNERS_PER_CELL = 6,
};

static const int rates[RATES] = {10, 30, 60, 240};

static const rtk_surface ONE_WAY = {.one_way = true, .solid_side = {0, RTK_ONE, 0}};

/* A level strip of square cells. */
typedef struct deck {
    double x; /* where it begins */
    double y;
    int cells_per_metre;
    bool faces_down;
} deck;

static uint32_t lay_deck(deck d, rtk_vec3 *corners) {
    static const int offsets[CORNERS_PER_CELL][2] = {{0, 0}, {0, 1}, {1, 1},
                                                     {0, 0}, {1, 1}, {1, 0}};
    int rows = DECK_WIDTH * d.cells_per_metre;
    int count = 3 * rows * rows * CORNERS_PER_CELL;
    for (int i = 0; i < count; i++) {
        const int *offset = offsets[i % CORNERS_PER_CELL];
        int column = i / CORNERS_PER_CELL / rows + offset[d.faces_down];
        int row = i / CORNERS_PER_CELL % rows + offset[!d.faces_down];
        corners[i] = rtk_vec3_from_doubles(d.x + (double)column / d.cells_per_metre, d.y,
                                           (double)row / d.cells_per_metre - DECK_WIDTH / 2.0);
    }
    return (uint32_t)count;
}

/* As one static mesh. */
static void add_decks(rtk_world *world, const deck *decks, int count, rtk_surface surface) {
    static rtk_vec3 corners[8192];
    rtk_mesh_def def = rtk_mesh_defaults();
    def.vertices = corners;
    for (int i = 0; i < count; i++) {
        def.vertex_count += lay_deck(decks[i], corners + def.vertex_count);
    }
    def.triangle_count = def.vertex_count / 3;
    rtk_baked *mesh = NULL;
    assert_ok(rtk_bake_mesh(&def, NULL, &mesh, NULL, NULL));
    rtk_id id = 0;
    rtk_shape_def shape = rtk_baked_shape(mesh, (rtk_vec3){RTK_ONE, RTK_ONE, RTK_ONE});
    assert_ok(rtk_body_spawn(world, RTK_BODY_STATIC, shape, (rtk_vec3){0}, &id));
    rtk_baked_release(mesh);
    assert_ok(rtk_body_set_surface(world, id, 0, &surface));
}

/* Each is 1 m tall. */
static const char *const visitors[] = {
    "box half=0.5,0.5,0.5",
    "cylinder radius=0.5 half_height=0.5",
    "capsule radius=0.2 half_height=0.3 lock=spin",
    "character half_height=0.2",
};

START_TEST(a_mesh_conveys) {
    for (int i = 0; i < 4; i++) {
        rtk_world *world = world_from("world hz=%d\n%s pos=1,0.5,0.1", rates[_i], visitors[i]);
        add_decks(world, &(deck){0, 0, 1, false}, 1, (rtk_surface){.velocity.x = RTK_INT(2)});
        pass_time(world, 2);
        assert_near(velocity_of(world, VISITOR).x, 2, 0.01);
        finish(world);
    }
}
END_TEST

/* The last is a dumbbell whose two balls are under different triangles. */
START_TEST(a_body_that_gets_only_part_of_the_way_through_a_mesh_falls_back) {
    for (int i = 0; i < 25; i++) {
        double apex = (double[]){2.1, 2.4, 2.6, 2.9, 3.2}[i % 5];
        bool is_dumbbell = i >= 20;
        rtk_world *world = world_from("world hz=%d\n%s pos=%f,0.5,0.1 vel=0,%f,0\n%s\n" FLOOR,
                                      rates[_i], is_dumbbell ? "body lock=spin" : visitors[i / 5],
                                      2 + 0.07 * i, sqrt(2 * GRAVITY * apex),
                                      is_dumbbell ? "shape sphere radius=0.1 pos=0.3,0.4,0\n"
                                                    "shape sphere radius=0.1 pos=-0.3,-0.4,0"
                                                  : "");
        add_decks(world, &(deck){0, 3, i % 2 == 0 ? 1 : 3, false}, 1, ONE_WAY);
        pass_time(world, 2.5);
        double bottom = position_of(world, VISITOR).y - 0.5;
        ck_assert_msg(fabs(bottom - (apex > 3 ? 3 : 0)) < 0.01, "case %d ends at %f", i, bottom);
        finish(world);
    }
}
END_TEST

START_TEST(what_one_storey_of_a_mesh_holds_passes_through_the_side_of_another) {
    for (int i = 0; i < 32; i++) {
        rtk_world *world =
            world_from("world hz=%d\n%s pos=%f,0.5,0.1 vel=%d,0,0 turn=0,1,0,%ddeg friction=0",
                       rates[_i], visitors[i / 8], -1 - 0.013 * i, 1 + i % 3, 10 * i);
        const deck decks[] = {{-3, 0, 1, false}, {0, 0.36 + 0.04 * (i % 4), 1 + i % 2, false}};
        add_decks(world, decks, 2, ONE_WAY);
        if (rtk_character_exists(world, VISITOR)) {
            assert_ok(rtk_character_walk(world, VISITOR, (rtk_vec3){RTK_INT(3), 0, 0}));
        }
        pass_time(world, 3);
        triple end = position_of(world, VISITOR);
        ck_assert_msg(fabs(end.y - 0.5) < 0.01 && end.x > 1.5, "case %d: %f, %f", i, end.x, end.y);
        finish(world);
    }
}
END_TEST

START_TEST(wheels_stand_on_the_front_of_a_triangle_only) {
    rtk_world *world = world_from("vehicle pos=6,0.6,0");
    add_decks(world, &(deck){0, 0, 1, _i == 1}, 1, (rtk_surface){0});
    pass_time(world, 2);
    assert_near(velocity_of(world, VISITOR).y, _i == 1 ? -2 * GRAVITY : 0, 0.01);
    finish(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_mesh_conveys, 0, RATES);
    tcase_add_loop_test(tests, a_body_that_gets_only_part_of_the_way_through_a_mesh_falls_back, 0,
                        RATES);
    tcase_add_loop_test(tests, what_one_storey_of_a_mesh_holds_passes_through_the_side_of_another,
                        0, RATES);
    tcase_add_loop_test(tests, wheels_stand_on_the_front_of_a_triangle_only, 0, 2);
}
